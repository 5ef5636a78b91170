//! The checksums of the files that waterjug wrote in a directory.
//!
//! A name proves nothing, since a user may have a `report.html` of their own, or may have edited
//! ours. So a file is replaced or removed only while it matches a checksum in this hidden list.

use std::{
    collections::BTreeSet,
    fs,
    path::{Component, Path, PathBuf},
};

use crate::{
    RunError,
    error::WithPath,
    layout::INVENTORY,
    storage::checksum::{compute_checksum, compute_file_checksum},
    storage::replace::{get_file_type, is_file, replace_file},
};

/// The recorded checksums of one directory. File names are relative, with `/` as the separator.
#[derive(Debug)]
pub struct Inventory {
    pub(super) directory: PathBuf,
    pub(super) records: BTreeSet<Record>,
}

/// One line of the list: `CHECKSUM NAME`, or `CHECKSUM:LENGTH NAME` for a prefix.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Record {
    pub(crate) name: String,
    /// For a file that is being appended to, the number of leading bytes that `checksum` covers.
    pub(crate) prefix_length: Option<u64>,
    pub(crate) checksum: String,
}

impl Inventory {
    /// Reads the list in `directory`. Neither needs to exist.
    pub fn read(directory: &Path) -> Result<Self, RunError> {
        let path = directory.join(INVENTORY);
        let list = if is_file(&path)? { fs::read(&path).with_path(&path)? } else { Vec::new() };
        let records = String::from_utf8_lossy(&list).lines().filter_map(Record::parse).collect();
        Ok(Self { directory: directory.to_owned(), records })
    }

    /// The names that pass `filter`, of the files that match their checksum.
    pub fn list_unmodified(&self, filter: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let names: BTreeSet<&str> = self.records.iter().map(|record| &record.name[..]).collect();
        let names = names.into_iter().filter(|name| filter(name) && self.is_unmodified(name));
        names.map(str::to_owned).collect()
    }

    /// Whether the file `name` exists and matches a recorded checksum.
    pub fn is_unmodified(&self, name: &str) -> bool {
        let mut records = self.get_records(name).filter(|record| record.prefix_length.is_none());
        records.any(|record| self.matches(record))
    }

    /// Fails if writing the file `name` would replace one that does not match its checksum, or
    /// would follow a link.
    pub fn ensure_writable(&self, name: &str) -> Result<(), RunError> {
        if self.has_file(name)? && !self.is_unmodified(name) {
            return Err(self.create_mismatch_error(name));
        }
        Ok(())
    }

    /// As [`Self::ensure_writable`], for a file whose writing was interrupted. It must match each
    /// recorded prefix that it is long enough to contain, and at least one.
    pub(crate) fn ensure_prefixes_match(&self, name: &str) -> Result<(), RunError> {
        if !self.has_file(name)? {
            return Ok(());
        }
        let path = self.directory.join(name);
        let file_length = path.metadata().with_path(&path)?.len();
        let fits = |record: &&Record| record.prefix_length.is_some_and(|end| end <= file_length);
        let prefixes: Vec<&Record> = self.get_records(name).filter(fits).collect();
        let is_match = !prefixes.is_empty() && prefixes.iter().all(|record| self.matches(record));
        (is_match || file_length == 0).ok_or_else(|| self.create_mismatch_error(name))
    }

    fn create_mismatch_error(&self, name: &str) -> RunError {
        let path = self.directory.join(name);
        match self.get_records(name).next() {
            Some(_) => RunError::Modified(path),
            None => RunError::NoChecksum(path),
        }
    }

    fn get_records(&self, name: &str) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(move |record| record.name == name)
    }

    fn matches(&self, Record { name, prefix_length, checksum }: &Record) -> bool {
        self.has_file(name).unwrap_or(false)
            && compute_file_checksum(&self.directory.join(name), *prefix_length)
                .is_ok_and(|actual| actual == *checksum)
    }

    /// Drops every record of the file `name`.
    pub(crate) fn remove(&mut self, name: &str) {
        self.records.retain(|record| record.name != name);
    }

    pub(super) fn save(&self) -> Result<(), RunError> {
        let list: String = self.records.iter().map(Record::to_line).collect();
        replace_file(&self.directory.join(INVENTORY), list.as_bytes())
    }

    /// The contents of the regular file `name`, if it is really inside the directory.
    pub(super) fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        if self.has_file(name).ok()? { fs::read(self.directory.join(name)).ok() } else { None }
    }

    /// Whether the directory has the file `name`. Fails if its path leaves the directory, as it does
    /// through `..` or a link.
    fn has_file(&self, name: &str) -> Result<bool, RunError> {
        let name = Path::new(name);
        if !name.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(RunError::NoChecksum(self.directory.join(name)));
        }
        let mut subdirectory = self.directory.clone();
        for part in name.parent().into_iter().flatten() {
            subdirectory.push(part);
            if get_file_type(&subdirectory)?.is_some_and(|found| !found.is_dir()) {
                return Err(RunError::NotADirectory(subdirectory));
            }
        }
        is_file(&self.directory.join(name))
    }
}

impl Record {
    pub(crate) fn from_contents(name: &str, contents: &[u8]) -> Self {
        Self { name: name.to_owned(), prefix_length: None, checksum: compute_checksum(contents) }
    }

    fn to_line(&self) -> String {
        let length = self.prefix_length.map_or_default(|length| format!(":{length}"));
        format!("{}{length} {}\n", self.checksum, self.name)
    }

    fn parse(line: &str) -> Option<Self> {
        let (key, name) = line.split_once(' ')?;
        let (checksum, prefix_length) = match key.split_once(':') {
            Some((checksum, length)) => (checksum, Some(length.parse().ok()?)),
            None => (key, None),
        };
        Some(Self { name: name.to_owned(), prefix_length, checksum: checksum.to_owned() })
    }
}
