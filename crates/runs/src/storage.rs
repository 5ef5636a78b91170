//! Atomic writes and locks: changing a directory without losing any file of the user's.

pub(crate) mod checksum;
pub(crate) mod inventory;
mod lock;
pub(crate) mod replace;

use std::{fs, path::Path};

pub use self::{
    checksum::{compute_checksum, compute_file_checksum, compute_value_checksum},
    inventory::Inventory,
    replace::{Replacement, is_file, replace_file},
};
use self::{
    inventory::Record,
    lock::DirectoryLock,
    replace::{Durability, remove_if_present},
};
use crate::{
    RunError,
    error::WithPath,
    layout::{SUBDIRECTORIES, is_report_file},
};

/// Writes the file `name` in `directory`, and records its checksum. It replaces only a file that
/// matches its recorded checksum.
pub fn write_recorded_file(
    directory: &Path,
    name: &str,
    contents: Vec<u8>,
) -> Result<(), RunError> {
    LockedDirectory::lock(directory)?.write(&[(name.to_owned(), contents)], Durability::Synced)
}

/// Puts a report in `directory`, in place of any earlier one. Each file is a name and its contents.
///
/// If a file cannot be written, or a user's file has its name, the earlier report stays whole.
pub fn replace_report(directory: &Path, files: &[(String, Vec<u8>)]) -> Result<(), RunError> {
    let mut directory = LockedDirectory::lock(directory)?;
    let is_outdated = |name: &str| is_report_file(name) && files.iter().all(|file| file.0 != name);
    let replaced =
        directory.write(files, Durability::Cached).and_then(|()| directory.remove(is_outdated));
    directory.remove_empty_subdirectories();
    replaced
}

/// A directory that no other waterjug process may change until this is dropped.
#[derive(Debug)]
pub(crate) struct LockedDirectory {
    inventory: Inventory,
    _lock: DirectoryLock,
}

impl LockedDirectory {
    /// Locks the directory, and makes it if need be.
    pub(crate) fn lock(directory: &Path) -> Result<Self, RunError> {
        fs::create_dir_all(directory).with_path(directory)?;
        let lock = DirectoryLock::acquire(directory)?;
        Ok(Self { inventory: Inventory::read(directory)?, _lock: lock })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.inventory.directory
    }

    /// Writes the files and records their checksums. None is put in place until all have been written.
    pub(crate) fn write(
        &mut self,
        files: &[(String, Vec<u8>)],
        durability: Durability,
    ) -> Result<(), RunError> {
        for (name, contents) in files {
            // Whoever wrote a file, nothing is lost in replacing it with the same bytes.
            if self.inventory.read_file(name).as_ref() != Some(contents) {
                self.inventory.ensure_writable(name)?;
            }
        }
        let mut replacements = Vec::new();
        for (name, contents) in files {
            let path = self.path().join(name);
            let replacement = Replacement::write(&path, contents.as_slice(), durability)?;
            replacements.push((replacement, Record::from_contents(name, contents)));
        }
        // Each name has its old and its new checksum, whenever the renaming is interrupted.
        self.inventory.records.extend(replacements.iter().map(|(_, record)| record.clone()));
        self.inventory.save()?;
        for (replacement, record) in replacements {
            replacement.commit()?;
            self.inventory.remove(&record.name);
            self.inventory.records.insert(record);
        }
        Ok(())
    }

    /// Stores `records` in place of all earlier records of the same files.
    pub(crate) fn replace_records(&mut self, records: Vec<Record>) -> Result<(), RunError> {
        for record in &records {
            self.inventory.remove(&record.name);
        }
        self.inventory.records.extend(records);
        self.inventory.save()
    }

    /// Removes the files whose names pass `filter`, if they match their checksums.
    pub(crate) fn remove(&mut self, filter: impl Fn(&str) -> bool) -> Result<(), RunError> {
        for name in self.inventory.list_unmodified(filter) {
            remove_if_present(&self.path().join(&name))?;
            self.inventory.remove(&name);
        }
        self.inventory.save()
    }

    pub(crate) fn remove_empty_subdirectories(&self) {
        for name in SUBDIRECTORIES {
            let path = self.path().join(name);
            if !path.is_symlink() {
                // This fails, as it should, if anything is left in it.
                fs::remove_dir(path).ok();
            }
        }
    }
}
