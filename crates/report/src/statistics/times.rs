//! How long each algorithm took in the timed sample.

use rustc_hash::FxHashMap;
use waterjug_model::{Cost, Puzzle, Status};
use waterjug_runs::{Manifest, Timing, quantile};
use waterjug_verify::{Case, Finding};

use super::{Findings, get_accepted_status, is_correct};
use crate::format::format_list;

/// One puzzle's time by algorithm, in nanoseconds. An algorithm that did not solve it has none.
type PuzzleTimes = Vec<Option<f64>>;

#[derive(Default)]
pub(crate) struct Times {
    pub(crate) puzzles: Vec<PuzzleTimes>,
}

impl Times {
    /// The times of all rows that are marked solved. The caller removes wrong answers first.
    pub(crate) fn from_solved(algorithms: &[String], timings: &[Timing]) -> Self {
        let solved = timings.iter().filter(|timing| timing.status == Status::Solved);
        Self { puzzles: group_by_puzzle(algorithms, solved).into_values().collect() }
    }

    /// An algorithm's times on the puzzles that it solved.
    pub(crate) fn iter_solved(&self, algorithm: usize) -> impl Iterator<Item = f64> {
        self.puzzles.iter().filter_map(move |times| times[algorithm])
    }

    pub(crate) fn has_solved(&self, algorithm: usize) -> bool {
        self.iter_solved(algorithm).next().is_some()
    }

    pub(crate) fn compute_median(&self, algorithm: usize) -> Option<f64> {
        quantile(self.iter_solved(algorithm), 0.5)
    }
}

/// Joins `timing.csv` with the verdicts, since a wrong answer is timed like any other.
#[derive(Default)]
pub(super) struct TimedSample {
    /// The timed puzzles whose rows have not been read yet.
    pending: FxHashMap<(Puzzle, Option<Cost>), PuzzleTimes>,
    times: Times,
    /// Of all the run's puzzles that count, those that some algorithm answered, and the others.
    answered: usize,
    unanswered: usize,
}

impl TimedSample {
    pub(super) fn new(algorithms: &[String], timings: &[Timing]) -> Self {
        Self { pending: group_by_puzzle(algorithms, timings.iter()), ..Self::default() }
    }

    /// `findings` are those of the report's algorithms, and `rows` those of all in the run.
    pub(super) fn add(&mut self, case: &Case, findings: &Findings, rows: &[Finding]) {
        let mut all = rows.iter();
        // An impossible puzzle is skipped, since its time is mostly that of a gcd.
        let is_excluded = |finding| {
            matches!(get_accepted_status(finding), Some(Status::Impossible | Status::Unsupported))
        };
        if all.clone().any(Finding::shows_impossible)
            || findings.iter().flatten().copied().all(is_excluded)
        {
            return;
        }
        if !all.any(|finding| matches!(finding.status, Some(Status::Solved | Status::Impossible))) {
            self.unanswered += 1;
            return;
        }
        self.answered += 1;

        let timed = self.pending.remove(&(case.puzzle.clone(), case.minimize));
        let Some(mut times) = timed else { return };
        for (time, finding) in times.iter_mut().zip(findings) {
            if !finding.is_some_and(is_correct) {
                *time = None;
            }
        }
        self.times.puzzles.push(times);
    }

    /// A sampled puzzle that no algorithm answered leaves no row in `timing.csv`. The sample is
    /// uniform, so such puzzles are added in the proportion that they have in the whole run.
    pub(super) fn finish(mut self, algorithm_count: usize) -> Times {
        let timed = self.times.puzzles.len();
        let unsolved = (timed * self.unanswered).div_ceil(self.answered.max(1));
        self.times.puzzles.resize(timed + unsolved, vec![None; algorithm_count]);
        self.times
    }
}

fn group_by_puzzle<'a>(
    algorithms: &[String],
    timings: impl Iterator<Item = &'a Timing>,
) -> FxHashMap<(Puzzle, Option<Cost>), PuzzleTimes> {
    let mut puzzles = FxHashMap::default();
    for timing in timings {
        let key = (timing.case.puzzle.clone(), timing.case.minimize);
        let times = puzzles.entry(key).or_insert_with(|| vec![None; algorithms.len()]);
        if let Some(algorithm) = algorithms.iter().position(|name| *name == timing.algorithm) {
            times[algorithm] = Some(timing.compute_solve_ns());
        }
    }
    puzzles
}

/// The process overhead in a program's times on the puzzles that it solved.
#[derive(Clone, Copy)]
pub(crate) struct Overhead {
    pub(crate) median_ns: f64,
    /// Whether it dominates any of them, and whether it dominates their median.
    pub(crate) dominates_any: bool,
    pub(crate) dominates_median: bool,
}

impl Overhead {
    pub(crate) fn find(timings: &[Timing], algorithm: &str) -> Option<Self> {
        let own =
            timings.iter().filter(|it| it.algorithm == algorithm && it.status == Status::Solved);
        let dominated_count = own.clone().filter(|timing| timing.is_dominated()).count();
        Some(Self {
            median_ns: quantile(own.clone().filter_map(|it| Some(it.overhead_ns? as f64)), 0.5)?,
            dominates_any: dominated_count > 0,
            dominates_median: 2 * dominated_count >= own.count(),
        })
    }
}

/// A sentence to follow the times of the algorithms `names`, if process overhead affects any.
pub(crate) fn format_overhead_note(
    manifest: &Manifest,
    timings: &[Timing],
    names: &[&str],
) -> String {
    // A run without `programs` has no measurement of the overhead.
    if let Some(name) = manifest.checked_program.as_deref().filter(|_| manifest.programs.is_empty())
        && names.contains(&name)
    {
        return format!(" The times of {name} include process overhead.");
    }
    let overheads = names.iter().filter_map(|&name| Some((name, Overhead::find(timings, name)?)));
    let dominated = overheads.clone().filter(|(_, it)| it.dominates_any).map(|(name, _)| name);
    match &Vec::from_iter(dominated)[..] {
        [] if overheads.count() == 0 => String::new(),
        [] => " Process overhead is subtracted.".to_owned(),
        names => format!(
            " Process overhead is subtracted; where it dominates, a time of {} is only an upper bound.",
            format_list(names)
        ),
    }
}
