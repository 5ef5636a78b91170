use std::{
    io,
    path::{Path, PathBuf},
};

use crate::FORMAT;

/// Why a run's directory cannot be written or read.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("{path}: {error}")]
    Io { path: PathBuf, error: io::Error },
    #[error(
        "{0} is not a run's directory: it has no run.json from waterjug; give the directory that sweep, bench or check wrote"
    )]
    NotARun(PathBuf),
    #[error("{0} holds files that are not a run's; choose an empty or new directory for --out")]
    Foreign(PathBuf),
    #[error(
        "{0} already holds a run; choose another directory, or add --overwrite to replace the run"
    )]
    Occupied(PathBuf),
    #[error(
        "{0} holds an incomplete sweep; add --resume to continue it, or --overwrite to start again"
    )]
    Interrupted(PathBuf),
    #[error("another process is writing {0}; wait for it, or choose another directory")]
    Locked(PathBuf),
    #[error(
        "the lock file {0} exists, so another process is writing its directory; wait for it, or delete the file if that process was killed"
    )]
    LockFileExists(PathBuf),
    #[error(
        "{0} is in the way: it has been edited since waterjug wrote it; move it, or choose another --out"
    )]
    Modified(PathBuf),
    #[error(
        "{0} is in the way: waterjug has no checksum for it, so it may be yours; move it, or choose another --out"
    )]
    NoChecksum(PathBuf),
    #[error("{0} is an input, and --overwrite would delete it; copy it, or choose another --out")]
    InputInOutput(PathBuf),
    #[error(
        "{0} is in the way: it is a link, a directory or a device, and waterjug replaces only ordinary files; move it, or write somewhere else"
    )]
    NotAFile(PathBuf),
    #[error(
        "{0} is in the way: it is a link or a file where waterjug needs a directory of its own; move it, or write somewhere else"
    )]
    NotADirectory(PathBuf),
    #[error(
        "{path} is in format {format}, and this release reads up to format {FORMAT}; upgrade waterjug to open it"
    )]
    NewerFormat { path: PathBuf, format: u64 },
    #[error("{path}: {problem}; restore the file as waterjug wrote it, or make the run again")]
    Damaged { path: PathBuf, problem: String },
    #[error("the run in {0} is incomplete; repeat its command (a sweep continues with --resume)")]
    Incomplete(PathBuf),
    #[error(
        "cannot resume {path}: {difference}; repeat what was run before, or start again with --overwrite"
    )]
    CannotResume { path: PathBuf, difference: String },
    #[error("cannot merge: {0}")]
    CannotMerge(String),
    #[error("the runs differ in more than {0} rows; compare runs of the same puzzles")]
    TooDifferent(usize),
}

impl RunError {
    pub(crate) fn damaged(path: &Path, problem: impl std::fmt::Display) -> Self {
        Self::Damaged { path: path.to_owned(), problem: problem.to_string() }
    }
}

pub(crate) trait WithPath<T> {
    fn with_path(self, path: &Path) -> Result<T, RunError>;
}

impl<T> WithPath<T> for io::Result<T> {
    fn with_path(self, path: &Path) -> Result<T, RunError> {
        self.map_err(|error| RunError::Io { path: path.to_owned(), error })
    }
}

impl<T> WithPath<T> for csv::Result<T> {
    fn with_path(self, path: &Path) -> Result<T, RunError> {
        self.map_err(|error| {
            let problem = error.to_string();
            match error.into_kind() {
                csv::ErrorKind::Io(error) => RunError::Io { path: path.to_owned(), error },
                _ => RunError::damaged(path, problem),
            }
        })
    }
}
