//! The lock that keeps two processes from writing one directory.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{
    RunError,
    error::WithPath,
    layout::{EXCLUSIVE_LOCK, LOCK},
    storage::replace::is_file,
};

/// Dropping it releases the lock.
#[derive(Debug)]
pub(crate) enum DirectoryLock {
    /// The operating system's lock, which is also released if the process is killed.
    System { _file: File },
    /// A file that was created exclusively, on a file system without locks.
    ExclusiveFile(PathBuf),
}

impl DirectoryLock {
    pub(crate) fn acquire(directory: &Path) -> Result<Self, RunError> {
        Self::acquire_with(directory, File::try_lock)
    }

    fn acquire_with(
        directory: &Path,
        try_lock: fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Self, RunError> {
        // The lock has a file of its own, since on Windows a locked file cannot be read.
        let path = directory.join(LOCK);
        is_file(&path)?;
        let file = File::options().create(true).truncate(false).write(true).open(&path);
        let file = file.with_path(directory)?;
        let fallback_path = directory.join(EXCLUSIVE_LOCK);
        match try_lock(&file) {
            // Another node may mount the same directory without locks.
            Ok(()) if fallback_path.exists() => Err(RunError::LockFileExists(fallback_path)),
            Ok(()) => Ok(Self::System { _file: file }),
            Err(TryLockError::WouldBlock) => Err(RunError::Locked(directory.to_owned())),
            Err(TryLockError::Error(_)) => match File::create_new(&fallback_path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    Err(RunError::LockFileExists(fallback_path))
                }
                Err(error) => Err(RunError::Io { path: fallback_path, error }),
                Ok(_) => Ok(Self::ExclusiveFile(fallback_path)),
            },
        }
    }
}

impl Drop for DirectoryLock {
    fn drop(&mut self) {
        if let Self::ExclusiveFile(path) = self {
            // If this fails, the next process names the file in its error.
            fs::remove_file(path).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use super::*;

    #[test]
    fn acquire_falls_back_to_an_exclusive_file_without_system_locks() {
        let directory = tempfile::tempdir().unwrap();
        let fail = |_: &File| Err(TryLockError::Error(ErrorKind::Unsupported.into()));
        let acquire = || DirectoryLock::acquire_with(directory.path(), fail);

        let lock = acquire().unwrap();
        assert_matches!(acquire(), Err(RunError::LockFileExists(_)));
        assert_matches!(DirectoryLock::acquire(directory.path()), Err(RunError::LockFileExists(_)));
        drop(lock);
        assert_matches!(acquire(), Ok(DirectoryLock::ExclusiveFile(_)));
    }
}
