//! Writing a run, so that an interruption at any moment loses little and hides nothing.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use waterjug_verify::{Audit, Case, Finding};

use crate::{
    Feedback, Inventory, Manifest, OverwritePolicy, RowFormat, Run, RunError, ScalingCounts,
    Summary, Tally, Timing, audits,
    directory::{clear_run, ensure_usable},
    error::WithPath,
    layout::{ESTIMATES, HEURISTICS, MANIFEST, RESULTS, SCALING, SUMMARY, TIMING},
    resume::{Progress, ensure_same_run},
    storage::replace::{Durability, open_to_append, remove_if_present},
    storage::{LockedDirectory, checksum::ResultsHasher, inventory::Record},
    timing,
};

/// A run being written. It is marked incomplete until [`RunWriter::finish`], and its directory is
/// locked until the writer is dropped.
pub struct RunWriter {
    manifest: Manifest,
    format: RowFormat,
    results_path: PathBuf,
    results: BufWriter<File>,
    hasher: ResultsHasher,
    /// The checksum of the header, which shows an added column before any row is synced.
    header_record: Record,
    summary: Summary,
    resumed_puzzle_count: u64,
    // Fields are dropped in order, so the last rows are written before the lock is released.
    directory: LockedDirectory,
}

impl RunWriter {
    /// Begins or resumes a run in `directory`. If the directory is refused, nothing in it changes.
    pub fn open(
        directory: &Path,
        manifest: Manifest,
        overwrite_policy: OverwritePolicy,
    ) -> Result<Self, RunError> {
        // The directory is checked twice: first so as not to put a lock in a directory that is not a run's, and
        // again because it may have changed before it was locked.
        read_existing_run(directory, &manifest, overwrite_policy)?;
        let mut locked = LockedDirectory::lock(directory)?;
        let progress = match read_existing_run(directory, &manifest, overwrite_policy)? {
            Some(_) if overwrite_policy == OverwritePolicy::Resume => {
                Progress::read(directory, &manifest)?
            }
            Some(old) => {
                clear_run(&mut locked, old)?;
                Progress::default()
            }
            None => Progress::default(),
        };
        let manifest = Manifest { complete: false, ..manifest };
        manifest.write(directory)?;

        let format = RowFormat::new(&manifest);
        let results_path = directory.join(RESULTS);
        let mut hasher = ResultsHasher::default();
        hasher.add_lines(format.format_header().as_bytes());
        let header_record = hasher.create_prefix_record();
        if progress.bytes > 0 {
            hasher.add_file(&results_path, progress.bytes).with_path(&results_path)?;
        }
        locked.replace_records(vec![header_record.clone(), hasher.create_prefix_record()])?;
        let results = if progress.bytes > 0 {
            open_to_append(&results_path, progress.bytes)?
        } else {
            create_with_header(&results_path, &format.format_header())?
        };
        Ok(Self {
            manifest,
            format,
            results_path,
            results: BufWriter::with_capacity(1 << 16, results),
            hasher,
            header_record,
            summary: progress.summary,
            resumed_puzzle_count: progress.puzzles,
            directory: locked,
        })
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn count_resumed_puzzles(&self) -> u64 {
        self.resumed_puzzle_count
    }

    /// Appends rows that a [`RowFormat`] made, given their summary.
    pub fn append(&mut self, rows: &[u8], summary: &Summary) -> Result<(), RunError> {
        self.summary.merge(summary);
        self.write_rows(rows)
    }

    fn write_rows(&mut self, rows: &[u8]) -> Result<(), RunError> {
        self.hasher.add_lines(rows);
        self.results.write_all(rows).with_path(&self.results_path)
    }

    /// Appends a row for each of the `findings` about `case`.
    pub fn append_case(&mut self, case: &Case, findings: &[Finding]) -> Result<(), RunError> {
        let mut rows = Vec::with_capacity(1024);
        for finding in findings {
            self.summary.add(finding);
        }
        self.format.append_rows(&mut rows, case, findings);
        self.write_rows(&rows)
    }

    /// Puts the rows so far on disk, where a resumed run will find them whatever happens next.
    pub fn save(&mut self) -> Result<(), RunError> {
        self.sync_rows()?;
        self.directory.replace_records(self.create_prefix_records())
    }

    fn create_prefix_records(&self) -> Vec<Record> {
        vec![self.header_record.clone(), self.hasher.create_prefix_record()]
    }

    fn sync_rows(&mut self) -> Result<(), RunError> {
        self.results.flush().with_path(&self.results_path)?;
        self.results.get_ref().sync_data().with_path(&self.results_path)
    }

    /// Stores what `check` tells the program's author, for the report.
    pub fn set_feedback(&mut self, feedback: Feedback) {
        self.manifest.feedback = Some(feedback);
    }

    /// Writes the audits of the run's heuristics, if there are any.
    pub fn write_audits(&mut self, audits: &[Audit]) -> Result<(), RunError> {
        if audits.is_empty() {
            return Ok(());
        }
        self.directory.write(&audits::to_files(audits), Durability::Synced)
    }

    pub fn write_scaling(&mut self, timings: &[Timing], tally: &Tally) -> Result<(), RunError> {
        let (answers, passed, failed) = (tally.rows(), tally.passed(), tally.failed());
        self.manifest.scaling = Some(ScalingCounts { answers, passed, failed });
        let file = (SCALING.to_owned(), timing::to_csv(timings, &self.manifest));
        self.directory.write(&[file], Durability::Synced)
    }

    /// Writes the summary and any timings, and only then marks the run complete and unlocks it.
    pub fn finish(mut self, timings: &[Timing]) -> Result<(Run, Summary), RunError> {
        self.sync_rows()?;
        let mut files = vec![(SUMMARY.to_owned(), self.summary.to_csv(&self.manifest.algorithms))];
        if !timings.is_empty() {
            files.push((TIMING.to_owned(), timing::to_csv(timings, &self.manifest)));
        }
        self.directory.write(&files, Durability::Synced)?;
        self.manifest.rows = self.summary.compute_total().rows();
        self.manifest.rows_checksum = Some(self.hasher.line_checksum.to_hex());
        self.manifest.complete = true;

        let mut records = self.create_prefix_records();
        records.push(self.hasher.create_file_record());
        records.push(Record::from_contents(MANIFEST, self.manifest.to_json().as_bytes()));
        self.directory.replace_records(records)?;
        self.manifest.write(self.directory.path())?;
        Ok((Run::open(self.directory.path())?, self.summary))
    }
}

/// The run that is in `directory`, if any. Fails if the `new` run may not be written there.
fn read_existing_run(
    directory: &Path,
    new: &Manifest,
    overwrite_policy: OverwritePolicy,
) -> Result<Option<Manifest>, RunError> {
    let Some(old) = ensure_usable(directory, overwrite_policy)? else { return Ok(None) };
    if !new.heuristics.is_empty() {
        let inventory = Inventory::read(directory)?;
        [HEURISTICS, ESTIMATES].into_iter().try_for_each(|name| inventory.ensure_writable(name))?;
    }
    if overwrite_policy == OverwritePolicy::Resume {
        ensure_same_run(directory, &old, new)?;
    }
    Ok(Some(old))
}

fn create_with_header(path: &Path, header: &str) -> Result<File, RunError> {
    remove_if_present(path)?;
    let mut file = File::create_new(path).with_path(path)?;
    file.write_all(header.as_bytes()).and_then(|()| file.sync_data()).with_path(path)?;
    Ok(file)
}
