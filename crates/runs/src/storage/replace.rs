//! Replacing a file by writing a new one beside it and renaming that.
//!
//! A rename takes one step, so a failure leaves the old file whole. It also changes only a name,
//! so another name for the old file, such as a hard link in a backup, keeps the old contents.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::{RunError, error::WithPath};

/// The start of the name of every hidden file that waterjug makes.
pub(crate) const HIDDEN_PREFIX: &str = ".waterjug-";

/// Writes a file in one step, and makes its directory if need be. It refuses to replace anything but
/// an ordinary file.
pub fn replace_file(path: &Path, contents: &[u8]) -> Result<(), RunError> {
    Replacement::write(path, contents, Durability::Synced)?.commit()
}

/// Whether there is an ordinary file at `path`. Fails if there is something else, such as a link.
pub fn is_file(path: &Path) -> Result<bool, RunError> {
    match get_file_type(path)? {
        None => Ok(false),
        Some(found) if found.is_file() => Ok(true),
        Some(_) => Err(RunError::NotAFile(path.to_owned())),
    }
}

/// What is at `path`, without following a link there.
pub(crate) fn get_file_type(path: &Path) -> Result<Option<fs::FileType>, RunError> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        metadata => Ok(Some(metadata.with_path(path)?.file_type())),
    }
}

/// Whether a new file must survive a power failure. Waiting for the disk is slow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Durability {
    Synced,
    /// For a file that can be made again from others.
    Cached,
}

/// A file's new contents, under a temporary name. They are deleted if it is dropped uncommitted.
pub struct Replacement {
    temporary_path: TempPath,
    path: PathBuf,
}

impl Replacement {
    /// Creates the temporary file, and the directory of `path` if need be.
    pub fn create(path: &Path) -> Result<(Self, File), RunError> {
        is_file(path)?;
        let directory = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(directory).with_path(directory)?;

        // The library's own way of opening would make a file that only its owner can read.
        let temporary_path = tempfile::Builder::new()
            .prefix(HIDDEN_PREFIX)
            .suffix(".partial")
            .make_in(directory, |temporary_path| File::create_new(temporary_path));
        let (file, temporary_path) = temporary_path.with_path(path)?.into_parts();
        Ok((Self { temporary_path, path: path.to_owned() }, file))
    }

    pub(crate) fn write(
        path: &Path,
        mut contents: impl Read,
        durability: Durability,
    ) -> Result<Self, RunError> {
        let (replacement, mut file) = Self::create(path)?;
        io::copy(&mut contents, &mut file).with_path(path)?;
        if durability == Durability::Synced {
            file.sync_data().with_path(path)?;
        }
        Ok(replacement)
    }

    /// As [`Self::commit`], but it fails if the file exists.
    pub fn commit_new(self) -> Result<(), RunError> {
        self.temporary_path
            .persist_noclobber(&self.path)
            .map_err(io::Error::from)
            .with_path(&self.path)
    }

    /// Gives the new contents the file's name.
    pub fn commit(self) -> Result<(), RunError> {
        self.temporary_path.persist(&self.path).map_err(io::Error::from).with_path(&self.path)
    }
}

/// Opens a file to append to it, after cutting it to `length` bytes.
pub(crate) fn open_to_append(path: &Path, length: u64) -> Result<File, RunError> {
    let old = File::open(path).with_path(path)?;
    if may_have_other_names(&old) {
        Replacement::write(path, old.take(length), Durability::Synced)?.commit()?;
    }
    let mut file = File::options().write(true).open(path).with_path(path)?;
    file.set_len(length).with_path(path)?;
    io::Seek::seek(&mut file, io::SeekFrom::End(0)).with_path(path)?;
    Ok(file)
}

#[cfg(unix)]
fn may_have_other_names(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    !file.metadata().is_ok_and(|metadata| metadata.nlink() == 1)
}

#[cfg(not(unix))]
fn may_have_other_names(_: &File) -> bool {
    true
}

pub(crate) fn remove_if_present(path: &Path) -> Result<(), RunError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_path(path),
    }
}
