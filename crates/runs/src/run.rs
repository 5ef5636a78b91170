//! Reading a run that is on disk.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use waterjug_model::{Cost, Puzzle, format_thousands};
use waterjug_verify::{Audit, Case, Finding};

use crate::{
    Inventory, Kind, Manifest, RowFormat, Rows, RunError, Timing, audits,
    layout::{RESULTS, SCALING, TIMING},
    reader::CsvReader,
    storage::checksum::LineChecksum,
    timing,
};

/// The maximum number of rows held until the other rows of their puzzles arrive. It is twice what
/// a spreadsheet can sort.
const MAX_PENDING_ROWS: usize = 1 << 21;

/// How the rows of `results.csv` compare with those that the run wrote. Their order and any added
/// columns make no difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Integrity {
    #[default]
    Intact,
    /// Only this many rows are left.
    RowsMissing(u64),
    ValuesEdited,
}

/// A stored run, open for reading.
#[derive(Clone, Debug)]
pub struct Run {
    directory: PathBuf,
    manifest: Manifest,
}

impl Run {
    /// Opens the run in `directory`, which must be complete.
    pub fn open(directory: &Path) -> Result<Self, RunError> {
        let manifest = Manifest::read(directory)?;
        if !manifest.complete {
            return Err(RunError::Incomplete(directory.to_owned()));
        }
        Ok(Self { directory: directory.to_owned(), manifest })
    }

    pub fn directory(&self) -> &Path {
        &self.directory
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    pub fn open_rows(&self) -> Result<Rows, RunError> {
        Rows::new(CsvReader::open(&self.directory.join(RESULTS))?, &self.manifest)
    }

    /// Whether `directory` is this run's, under whatever name.
    pub fn is_in(&self, directory: &Path) -> bool {
        let paths = (self.directory.canonicalize(), directory.canonicalize());
        self.directory == directory || matches!(paths, (Ok(own), Ok(other)) if own == other)
    }

    /// Fails if `results.csv` turned out to have fewer rows than the run wrote.
    pub(crate) fn ensure_no_rows_lost(&self, row_count: u64) -> Result<(), RunError> {
        if row_count < self.manifest.rows {
            let problem = format!("it has only {row_count} of its {} rows", self.manifest.rows);
            return Err(self.create_rows_error(problem));
        }
        Ok(())
    }

    /// The audit of each of its heuristics. A shard has none.
    pub fn read_audits(&self) -> Result<Vec<Audit>, RunError> {
        let is_audited = !self.manifest.heuristics.is_empty() && self.manifest.shard.is_none();
        if is_audited { audits::read(&self.directory) } else { Ok(Vec::new()) }
    }

    /// The times of its scaling benchmark, if it has one.
    pub fn read_scaling_timings(&self) -> Result<Vec<Timing>, RunError> {
        match (self.manifest.kind, self.manifest.scaling) {
            (Kind::Bench, _) => self.read_timings(),
            (_, Some(_)) => timing::read(&self.directory.join(SCALING)),
            _ => Ok(Vec::new()),
        }
    }

    /// The rows of `timing.csv`; none if the run was not timed.
    pub fn read_timings(&self) -> Result<Vec<Timing>, RunError> {
        let path = self.directory.join(TIMING);
        if path.exists() { timing::read(&path) } else { Ok(Vec::new()) }
    }

    /// Calls `visit` once for each puzzle, with its findings, even if a spreadsheet has sorted
    /// them apart. Rows in their original order take constant memory.
    pub fn for_each_puzzle(
        &self,
        mut visit: impl FnMut(&Case, &[Finding]),
    ) -> Result<Integrity, RunError> {
        let algorithm_count = self.manifest.algorithms.len();
        let mut puzzle_count = 0;
        let mut visit = |group: &Group| {
            puzzle_count += 1;
            visit(&group.case, &group.findings);
        };
        let mut rows = self.open_rows()?;
        let mut pending = PendingGroups::default();
        let mut current: Option<Group> = None;
        // The vector of the last complete group, which the next one reuses.
        let mut spare_findings = Vec::new();
        while let Some(finding) = rows.read_row()? {
            if finding.algorithm >= algorithm_count {
                let name = &rows.algorithms()[finding.algorithm];
                return Err(self.create_rows_error(format!("run.json has no algorithm {name:?}")));
            }
            let is_ended =
                |group: &mut Group| rows.begins_case() || !group.lacks(finding.algorithm);
            if let Some(group) = current.take_if(is_ended) {
                pending.insert(group);
            }
            if pending.row_count > MAX_PENDING_ROWS {
                let limit = format_thousands(MAX_PENDING_ROWS);
                let problem = format!("over {limit} rows are sorted apart from their puzzles");
                return Err(self.create_rows_error(problem));
            }
            let group = current.get_or_insert_with(|| {
                pending.remove(rows.case(), finding.algorithm).unwrap_or_else(|| Group {
                    case: rows.case().clone(),
                    findings: std::mem::take(&mut spare_findings),
                })
            });
            group.findings.push(finding);
            if let Some(group) = current.take_if(|group| group.findings.len() == algorithm_count) {
                visit(&group);
                spare_findings = group.findings;
                spare_findings.clear();
            }
        }
        // A benchmark has no rows for the algorithms that it has dropped.
        let mut rest: Vec<Group> =
            pending.by_puzzle.into_values().flatten().chain(current).collect();
        rest.sort_by_key(|group| group.case.size());
        rest.iter().for_each(visit);
        self.check_integrity(rows.count(), puzzle_count)
    }

    /// Fails if `results.csv` has more rows or puzzles than the run wrote.
    pub(crate) fn check_integrity(
        &self,
        row_count: u64,
        puzzle_count: u64,
    ) -> Result<Integrity, RunError> {
        let counts = [
            ("rows", row_count, self.manifest.rows),
            ("puzzles", puzzle_count, self.manifest.count_own_puzzles()),
        ];
        for (noun, actual, expected) in counts {
            if actual > expected {
                let problem = format!("it has {actual} {noun}, but the run wrote {expected}");
                return Err(self.create_rows_error(problem));
            }
        }
        Ok(if row_count < self.manifest.rows {
            Integrity::RowsMissing(row_count)
        } else if self.has_edited_values()? {
            Integrity::ValuesEdited
        } else {
            Integrity::Intact
        })
    }

    /// Formats each row again, so that only its values count, and compares their checksum.
    fn has_edited_values(&self) -> Result<bool, RunError> {
        let Some(expected) = &self.manifest().rows_checksum else { return Ok(false) };
        if Inventory::read(self.directory())?.is_unmodified(RESULTS) {
            return Ok(false);
        }
        let mut format = RowFormat::new(self.manifest());
        let mut checksum = LineChecksum::default();
        checksum.add_lines(format.format_header().as_bytes());
        let mut rows = self.open_rows()?;
        let mut line = Vec::new();
        while let Some(finding) = rows.read_row()? {
            line.clear();
            format.append_rows(&mut line, rows.case(), &[finding]);
            checksum.add_lines(&line);
        }
        Ok(checksum.to_hex() != *expected)
    }

    pub(crate) fn create_rows_error(&self, problem: impl std::fmt::Display) -> RunError {
        RunError::damaged(&self.directory().join(RESULTS), problem)
    }
}

/// The rows of one puzzle.
struct Group {
    case: Case,
    findings: Vec<Finding>,
}

impl Group {
    fn lacks(&self, algorithm: usize) -> bool {
        self.findings.iter().all(|finding| finding.algorithm != algorithm)
    }
}

/// The groups that lack a row for some algorithm.
#[derive(Default)]
struct PendingGroups {
    /// A puzzle file may list a puzzle several times.
    by_puzzle: FxHashMap<(Puzzle, Option<Cost>), Vec<Group>>,
    row_count: usize,
}

impl PendingGroups {
    fn insert(&mut self, group: Group) {
        self.row_count += group.findings.len();
        let key = (group.case.puzzle.clone(), group.case.minimize);
        self.by_puzzle.entry(key).or_default().push(group);
    }

    /// Removes the pending group of `case` that lacks `algorithm`, if there is one.
    fn remove(&mut self, case: &Case, algorithm: usize) -> Option<Group> {
        if self.row_count == 0 {
            return None;
        }
        let groups = self.by_puzzle.get_mut(&(case.puzzle.clone(), case.minimize))?;
        let is_match = |group: &mut Group| group.case == *case && group.lacks(algorithm);
        let group = groups.extract_if(.., is_match).next()?;
        self.row_count -= group.findings.len();
        Some(group)
    }
}
