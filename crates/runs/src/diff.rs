//! What changed between two runs.

mod changes;
mod scaling;

use std::collections::{BTreeMap, hash_map::Entry};

pub use changes::ChangeKind;
use rustc_hash::FxHashMap;
use waterjug_model::{Cost, Puzzle, Status};
use waterjug_verify::Case;

use self::changes::{RowDigest, list_changes};
use crate::{Rows, Run, RunError, RunStatus, Slowdown, quantile, rows::get_or_insert_index};

/// Rows that have not met their partner are held in memory, up to this many.
const MAX_PENDING_ROWS: usize = 7_000_000;

/// How much worse a run may get before that is a regression.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tolerances {
    /// The rise in `expanded`, in percent.
    pub expanded_percent: f64,
    /// The new time over the old. Without it, times never fail.
    pub max_slowdown: Option<f64>,
}

/// The rows that changed in one way.
#[derive(Clone, Debug)]
pub struct Change {
    pub rows: u64,
    /// The smallest of their puzzles.
    pub smallest: Case,
    /// What that row was and what it is.
    pub detail: String,
}

/// One algorithm's new times over its old, on the puzzles that both runs timed and got right.
///
/// Solvable and impossible puzzles are kept apart. Most solvers dismiss an impossible puzzle with a
/// little arithmetic, so those times stay the same however slow the search becomes.
#[derive(Clone, Debug)]
pub struct TimeRatio {
    pub algorithm: String,
    /// Whether these are the solvable puzzles, rather than the impossible ones.
    pub is_solvable: bool,
    pub puzzles: usize,
    pub median: f64,
    /// Their geometric mean, which also shows a great slowdown on a minority of the puzzles.
    pub geometric_mean: f64,
    /// Whether either is above [`Tolerances::max_slowdown`].
    pub is_regression: bool,
}

impl TimeRatio {
    /// Summarises the `ratios` of one group. `limit` is the greatest slowdown that passes.
    fn new(algorithm: String, is_solvable: bool, ratios: Vec<f64>, limit: Option<f64>) -> Self {
        let puzzles = ratios.len();
        let mean_log = ratios.iter().map(|ratio| ratio.log2()).sum::<f64>() / puzzles as f64;
        let geometric_mean = mean_log.exp2();
        let median = quantile(ratios, 0.5).expect("a group begins with a ratio");
        // The logarithms are not exact, and a ratio that equals the limit must pass.
        let worst = median.max(geometric_mean * (1.0 - 1e-9));
        let is_regression = limit.is_some_and(|limit| worst > limit);
        Self { algorithm, is_solvable, puzzles, median, geometric_mean, is_regression }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Diff {
    /// The rows that are in both runs.
    pub matched: u64,
    /// The changes, by kind and algorithm.
    pub changes: BTreeMap<(ChangeKind, String), Change>,
    /// The wrong answers in the new run's scaling benchmark, which have no rows.
    pub scaling_failure_count: u64,
    pub times: Vec<TimeRatio>,
    /// Each external program's slowdown at the largest size that it reached in both runs. Separate
    /// runs are not interleaved, so the short solves of smaller sizes would follow the machine's load.
    pub slowdowns: Vec<Slowdown>,
    /// The programs that have no such size to compare with `max_slowdown`.
    pub uncompared_programs: Vec<String>,
    pub tolerances: Tolerances,
}

impl Diff {
    /// How many rows and times got worse, with the failures in the scaling benchmark.
    pub fn regressions(&self) -> u64 {
        let worse = self.changes.iter().filter(|((kind, _), _)| kind.is_regression());
        let rows: u64 = worse.map(|(_, change)| change.rows).sum();
        let slow_samples = self.times.iter().filter(|time| time.is_regression);
        let slow_sizes =
            self.slowdowns.iter().filter(|it| it.exceeds(self.tolerances.max_slowdown));
        rows + self.scaling_failure_count + (slow_samples.count() + slow_sizes.count()) as u64
    }

    /// Whether the new run passes. It is unsettled if what was asked for could not be compared.
    pub fn compute_status(&self) -> RunStatus {
        let lacks_times = self.tolerances.max_slowdown.is_some() && self.times.is_empty();
        if self.regressions() > 0 {
            RunStatus::Failed
        } else if self.matched == 0 || lacks_times {
            RunStatus::Unsettled
        } else {
            RunStatus::Passed
        }
    }
}

/// Compares two runs, matching rows by puzzle and algorithm.
///
/// Both are read in step, so runs in the same order take constant memory.
pub fn diff(old: &Run, new: &Run, tolerances: Tolerances) -> Result<Diff, RunError> {
    let mut diff = Diff { tolerances, ..Diff::default() };
    diff.add_scaling(old, new)?;
    let mut comparison = Comparison { diff, ..Comparison::default() };
    comparison.add_times(Side::Old, old)?;
    comparison.add_times(Side::New, new)?;
    let mut old_rows = old.open_rows()?;
    let mut new_rows = new.open_rows()?;
    loop {
        let old_had_row = comparison.add_next_row(Side::Old, &mut old_rows)?;
        let new_had_row = comparison.add_next_row(Side::New, &mut new_rows)?;
        if !old_had_row && !new_had_row {
            break;
        }
    }
    let diff = comparison.finish();

    // A row that either run has lost could hide a regression.
    old.ensure_no_rows_lost(old_rows.count())?;
    if diff.regressions() == 0 {
        new.ensure_no_rows_lost(new_rows.count())?;
    }
    Ok(diff)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Old,
    New,
}

/// What two rows must share to be partners.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    puzzle: Puzzle,
    minimize: Option<Cost>,
    algorithm: usize,
}

struct PendingRow {
    side: Side,
    digest: RowDigest,
    /// A puzzle file may list a puzzle more than once.
    copies: u32,
}

#[derive(Default)]
struct Comparison {
    diff: Diff,
    /// The algorithms of both runs. A [`Key`] has an index in this list.
    algorithms: Vec<String>,
    pending: FxHashMap<Key, PendingRow>,
    /// The time of each timed row, indexed by [`Side`].
    nanoseconds: FxHashMap<Key, [Option<u64>; 2]>,
    /// The new times over the old, by algorithm and by whether the puzzle is impossible.
    ratios: BTreeMap<(String, bool), Vec<f64>>,
}

impl Comparison {
    fn add_times(&mut self, side: Side, run: &Run) -> Result<(), RunError> {
        for timing in run.read_timings()? {
            let key = self.create_key(&timing.case, &timing.algorithm);
            self.nanoseconds.entry(key).or_default()[side as usize] = Some(timing.median_ns.max(1));
        }
        Ok(())
    }

    /// Reads a row from one run, and tells whether there was one.
    fn add_next_row(&mut self, side: Side, rows: &mut Rows) -> Result<bool, RunError> {
        let Some(finding) = rows.read_row()? else { return Ok(false) };
        if self.pending.len() > MAX_PENDING_ROWS {
            return Err(RunError::TooDifferent(MAX_PENDING_ROWS));
        }
        let key = self.create_key(rows.case(), &rows.algorithms()[finding.algorithm]);
        if side == Side::New && finding.verdict.is_failure() {
            self.record(ChangeKind::Failing, &key, finding.verdict.to_string());
        }
        self.pair_row(side, key, RowDigest::from_finding(&finding));
        Ok(true)
    }

    /// Compares a row with its partner if that has come already, and otherwise stores it.
    fn pair_row(&mut self, side: Side, key: Key, digest: RowDigest) {
        let mut entry = match self.pending.entry(key) {
            Entry::Occupied(entry) if entry.get().side != side => entry,
            entry => {
                entry.or_insert(PendingRow { side, digest, copies: 0 }).copies += 1;
                return;
            }
        };
        let pending = entry.get_mut();
        pending.copies -= 1;
        let partner = pending.digest;
        let key = if pending.copies == 0 { entry.remove_entry().0 } else { entry.key().clone() };
        match side {
            Side::Old => self.compare_rows(&key, digest, partner),
            Side::New => self.compare_rows(&key, partner, digest),
        }
    }

    fn compare_rows(&mut self, key: &Key, old: RowDigest, new: RowDigest) {
        self.diff.matched += 1;
        for (kind, detail) in list_changes(old, new, self.diff.tolerances.expanded_percent) {
            self.record(kind, key, detail);
        }
        // A wrong answer's time says nothing.
        if old.is_answered()
            && new.is_answered()
            && let Some(&[Some(before), Some(after)]) = self.nanoseconds.get(key)
        {
            let is_impossible = new.status != Some(Status::Solved);
            let group = (self.algorithms[key.algorithm].clone(), is_impossible);
            self.ratios.entry(group).or_default().push(after as f64 / before as f64);
        }
    }

    fn create_key(&mut self, case: &Case, name: &str) -> Key {
        let algorithm = get_or_insert_index(name, &mut self.algorithms);
        Key { puzzle: case.puzzle.clone(), minimize: case.minimize, algorithm }
    }

    fn record(&mut self, kind: ChangeKind, key: &Key, detail: String) {
        let case = Case::new(key.puzzle.clone(), key.minimize);
        let group = (kind, self.algorithms[key.algorithm].clone());
        match self.diff.changes.get_mut(&group) {
            Some(change) if change.smallest.size() <= case.size() => change.rows += 1,
            Some(change) => *change = Change { rows: change.rows + 1, smallest: case, detail },
            None => _ = self.diff.changes.insert(group, Change { rows: 1, smallest: case, detail }),
        }
    }

    fn finish(mut self) -> Diff {
        for (key, PendingRow { side, digest, copies }) in std::mem::take(&mut self.pending) {
            let (kind, detail) = match side {
                Side::Old => (ChangeKind::Missing, format!("was {}", digest.verdict)),
                Side::New if digest.verdict.is_failure() => continue,
                Side::New => (ChangeKind::Added, digest.verdict.to_string()),
            };
            for detail in std::iter::repeat_n(detail, copies as usize) {
                self.record(kind, &key, detail);
            }
        }
        let limit = self.diff.tolerances.max_slowdown;
        for ((algorithm, is_impossible), ratios) in self.ratios {
            self.diff.times.push(TimeRatio::new(algorithm, !is_impossible, ratios, limit));
        }
        self.diff
    }
}
