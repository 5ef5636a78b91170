//! The peak memory of a program's process.

use waterjug_verify::Case;

use crate::{Program, Protocol, Template, process::StopReason, session::Session};

impl Program {
    /// Gives a new process just `case`, under the command `wrapper`. That must run its arguments,
    /// and end its standard error with a line that has their peak memory in bytes.
    pub fn measure_peak_memory(&self, case: &Case, wrapper: &[&str]) -> Option<u64> {
        let mut program = self.clone();
        program.command.splice(0..0, wrapper.iter().copied().map(Template::literal));
        let mut process = Session::default().take_process(&program, case).ok()?;
        process.send(&match &self.protocol {
            Protocol::MultiCase(format) => format.format_input(self, std::slice::from_ref(case)),
            _ => self.format_input(case),
        });
        process.close_input();
        let Err(StopReason::Ended(_)) = process.read_until(self.timeout, |_| false) else {
            return None;
        };
        process.stderr().lines().last()?.parse().ok()
    }
}
