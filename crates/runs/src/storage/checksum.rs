//! Checksums that detect edits. They are not meant to resist forgery.

use std::{
    fs::File,
    hash::Hash,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::{layout::RESULTS, storage::inventory::Record};

/// The XXH3 hash of `bytes`, in hexadecimal.
pub fn compute_checksum(bytes: &[u8]) -> String {
    format_hash(xxh3_64(bytes))
}

/// A checksum of `values`, which is the same only for the same build of the program.
pub fn compute_value_checksum(values: impl Iterator<Item = impl Hash>) -> String {
    let mut hasher = Xxh3Default::new();
    for value in values {
        value.hash(&mut hasher);
    }
    format_hash(hasher.digest())
}

/// The checksum of the file at `path`, or of its first `prefix_length` bytes.
pub fn compute_file_checksum(path: &Path, prefix_length: Option<u64>) -> io::Result<String> {
    let mut hasher = Xxh3Default::new();
    io::copy(&mut File::open(path)?.take(prefix_length.unwrap_or(u64::MAX)), &mut hasher)?;
    Ok(format_hash(hasher.digest()))
}

fn format_hash(hash: u64) -> String {
    format!("{hash:016x}")
}

/// A checksum of some lines that does not depend on their order: the sum of their hashes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineChecksum(u64);

impl LineChecksum {
    /// `lines` must end with a line break.
    pub(crate) fn add_lines(&mut self, lines: &[u8]) {
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', lines) {
            self.0 = self.0.wrapping_add(xxh3_64(&lines[start..end]));
            start = end + 1;
        }
    }

    pub(crate) fn to_hex(self) -> String {
        format_hash(self.0)
    }
}

/// The checksums of `results.csv`, updated as it is written.
#[derive(Default)]
pub(crate) struct ResultsHasher {
    file_hasher: Xxh3Default,
    length: u64,
    pub(crate) line_checksum: LineChecksum,
}

impl ResultsHasher {
    /// `lines` must end with a line break.
    pub(crate) fn add_lines(&mut self, lines: &[u8]) {
        self.file_hasher.update(lines);
        self.length += lines.len() as u64;
        self.line_checksum.add_lines(lines);
    }

    /// Adds the bytes of the file at `path` that follow those already added, up to `length`.
    pub(crate) fn add_file(&mut self, path: &Path, length: u64) -> io::Result<()> {
        let mut reader = BufReader::new(File::open(path)?.take(length));
        io::copy(&mut reader.by_ref().take(self.length), &mut io::sink())?;
        let mut line = Vec::new();
        while reader.read_until(b'\n', &mut line)? > 0 {
            self.add_lines(&line);
            line.clear();
        }
        Ok(())
    }

    /// The record of the bytes so far, as the whole file.
    pub(crate) fn create_file_record(&self) -> Record {
        let checksum = format_hash(self.file_hasher.digest());
        Record { name: RESULTS.to_owned(), prefix_length: None, checksum }
    }

    /// The record of the bytes so far, as a prefix of the file.
    pub(crate) fn create_prefix_record(&self) -> Record {
        Record { prefix_length: Some(self.length), ..self.create_file_record() }
    }
}
