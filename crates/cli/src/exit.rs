use std::process::ExitCode;

use waterjug_runs::RunStatus;

/// How a command ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(u8);

impl Exit {
    pub const DONE: Self = Self(0);
    pub const BAD_INPUT: Self = Self(2);
    pub const IMPOSSIBLE: Self = Self(3);
}

impl From<RunStatus> for Exit {
    fn from(status: RunStatus) -> Self {
        Self(status.exit_code())
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.0.into()
    }
}
