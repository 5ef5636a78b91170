//! What a sweep that is started again can keep.

use std::{io::ErrorKind, path::Path};

use crate::{
    Integrity, Manifest, Rows, Run, RunError, Summary, layout::RESULTS, reader::CsvReader,
};

/// If `directory` already holds the whole of the run that `expected` describes, that run and its summary.
pub fn open_finished_run(
    directory: &Path,
    expected: &Manifest,
) -> Result<Option<(Run, Summary)>, RunError> {
    let Ok(run) = Run::open(directory) else { return Ok(None) };
    ensure_same_run(directory, run.manifest(), expected)?;
    let mut summary = Summary::default();
    let integrity =
        run.for_each_puzzle(|_, findings| findings.iter().for_each(|it| summary.add(it)))?;
    Ok((integrity == Integrity::Intact).then_some((run, summary)))
}

/// Fails unless the `old` run in `directory` has the rows that the `new` one would have.
pub(crate) fn ensure_same_run(
    directory: &Path,
    old: &Manifest,
    new: &Manifest,
) -> Result<(), RunError> {
    let other_shard = (old.shard != new.shard).then(|| "its --shard differs".to_owned());
    match old.find_difference(new).or(other_shard) {
        Some(difference) => Err(RunError::CannotResume { path: directory.to_owned(), difference }),
        None => Ok(()),
    }
}

/// The part of an interrupted `results.csv` that can be trusted: each puzzle that has all its rows
/// and is followed by another valid row. A truncated last row can still look complete.
#[derive(Default)]
pub(crate) struct Progress {
    pub(crate) bytes: u64,
    pub(crate) puzzles: u64,
    pub(crate) summary: Summary,
}

impl Progress {
    pub(crate) fn read(directory: &Path, manifest: &Manifest) -> Result<Self, RunError> {
        let mut progress = Self::default();
        match progress.scan_rows(&directory.join(RESULTS), manifest) {
            Ok(()) | Err(RunError::Damaged { .. }) => Ok(progress),
            Err(RunError::Io { error, .. }) if error.kind() == ErrorKind::NotFound => Ok(progress),
            Err(error) => Err(error),
        }
    }

    fn scan_rows(&mut self, path: &Path, manifest: &Manifest) -> Result<(), RunError> {
        let mut rows = Rows::new(CsvReader::open(path)?, manifest)?;
        let mut findings = Vec::new();
        while let Some(finding) = rows.read_row()? {
            if findings.len() == manifest.algorithms.len() {
                findings.drain(..).for_each(|finding| self.summary.add(&finding));
                self.puzzles += 1;
                self.bytes = rows.file.offset();
            }
            if !rows.is_at(findings.len()) {
                // Only the last row can have been truncated by an interruption.
                let is_last = rows.read_row()?.is_none();
                return is_last.ok_or_else(|| RunError::Modified(path.to_owned()));
            }
            findings.push(finding);
        }
        Ok(())
    }
}
