//! Aggregates that are computed in one pass over a run's rows, in constant memory.

mod grid;
mod measures;
mod outcomes;
mod times;
mod trade_off;

use std::{cmp::Reverse, collections::BTreeSet};

pub(crate) use grid::{Grid, GridCell};
pub(crate) use measures::{Measure, Measures};
pub(crate) use outcomes::{GAP_LIMITS, Gaps, UnsolvedCounts, get_accepted_status, is_correct};
pub(crate) use times::{Overhead, Times, format_overhead_note};
pub(crate) use trade_off::TradeOff;
use waterjug_model::{Cost, PerCost, Prices, Status, keep_leading_digits};
use waterjug_runs::{Growth, Integrity, Manifest, OptionalColumn, Run, Summary, Timing};
use waterjug_verify::{Audit, Case, Finding};

use self::times::TimedSample;
use crate::ReportError;

const MAX_HARDEST_COUNT: usize = 10;
const MAX_FAILURE_COUNT: usize = 25;
/// Statistics by capacity round it to three significant digits, which bounds their number.
const CAPACITY_DIGITS: u128 = 1000;

/// The findings for one puzzle, by algorithm.
type Findings<'a> = [Option<&'a Finding>];

#[derive(Default)]
pub(crate) struct RunStatistics {
    pub(crate) manifest: Manifest,
    /// The algorithms that the report is about. Everything else here is indexed by these.
    pub(crate) algorithms: Vec<String>,
    pub(crate) summary: Summary,
    pub(crate) unsolved: Vec<UnsolvedCounts>,
    /// For each of the run's algorithms, the answers that failed, if the report omits it.
    pub(crate) omitted_failure_counts: Vec<u64>,
    pub(crate) integrity: Integrity,
    pub(crate) puzzles: u64,
    /// The cost that every puzzle asks to minimise, if they agree.
    minimize: Option<Cost>,
    pub(crate) solvable: u64,
    pub(crate) impossible: u64,
    pub(crate) jug_counts: BTreeSet<usize>,
    pub(crate) measures: Measures,
    /// The distances from the optimum in moves, in water, and in any other cost that the run asked for.
    pub(crate) gaps: Vec<(Cost, Vec<Gaps>)>,
    pub(crate) audits: Vec<Audit>,
    pub(crate) trade_off: TradeOff,
    pub(crate) grid: Grid,
    /// The puzzles whose shortest plans are longest, hardest first.
    pub(crate) hardest: Vec<(Case, PerCost<Option<u128>>)>,
    /// The failures on the smallest puzzles, smallest first.
    pub(crate) failures: Vec<(Case, usize, Finding)>,
    pub(crate) timings: Vec<Timing>,
    pub(crate) times: Times,
    pub(crate) scaling: Vec<Timing>,
}

impl RunStatistics {
    /// Reads the rows of the `selected` algorithms, or of all if none is selected.
    pub(crate) fn read(run: &Run, selected: &[String]) -> Result<Self, ReportError> {
        let manifest = run.manifest();
        let algorithms = select_algorithms(&manifest.algorithms, selected)?;
        let count = algorithms.len();
        let timings = run.read_timings()?;
        let mut sample = TimedSample::new(&algorithms, &timings);
        // `Cost::Price` only selects the column of prices here, so these zeros are never used.
        let price = Cost::Price(Prices { fill: 0, empty: 0, pour: 0 });
        let price = manifest.has(OptionalColumn::Price).then_some(price);
        let costs = Cost::STANDARD.into_iter().chain(price);
        let mut stats = Self {
            manifest: manifest.clone(),
            unsolved: vec![UnsolvedCounts::default(); count],
            omitted_failure_counts: vec![0; manifest.algorithms.len()],
            gaps: costs.map(|cost| (cost, vec![Gaps::default(); count])).collect(),
            audits: run.read_audits()?,
            scaling: run.read_scaling_timings()?,
            algorithms: algorithms.clone(),
            timings,
            ..Self::default()
        };
        let find_index = |name: &String| algorithms.iter().position(|selected| selected == name);
        let indices: Vec<Option<usize>> = manifest.algorithms.iter().map(find_index).collect();

        let integrity = run.for_each_puzzle(|case, rows| {
            let mut findings = vec![None; count];
            for finding in rows {
                match indices[finding.algorithm] {
                    Some(index) => findings[index] = Some(finding),
                    None if get_accepted_status(finding).is_none() => {
                        stats.omitted_failure_counts[finding.algorithm] += 1;
                    }
                    None => {}
                }
            }
            stats.add(case, &findings);
            sample.add(case, &findings, rows);
        })?;
        Ok(Self { integrity, times: sample.finish(count), ..stats })
    }

    fn add(&mut self, case: &Case, findings: &Findings) {
        // Every row of a puzzle repeats the reference's optimum.
        let Some(best) = findings.iter().flatten().next().map(|first| first.best) else { return };
        let agrees = self.puzzles == 0 || self.minimize == case.minimize;
        self.minimize = case.minimize.filter(|_| agrees);
        // Water moved is reported only if the run minimises it.
        if self.minimize != Some(Cost::Moved) {
            self.gaps.retain(|&(cost, _)| cost != Cost::Moved);
        }
        for (algorithm, finding) in findings.iter().enumerate() {
            if let Some(finding) = finding {
                self.add_row(case, algorithm, finding);
            }
        }

        let capacities = case.puzzle.setup().capacities();
        let fewest_moves = best.get(Cost::Moves);
        let is_impossible = findings.iter().flatten().any(|finding| finding.shows_impossible());
        self.puzzles += 1;
        self.solvable += u64::from(fewest_moves.is_some());
        self.impossible += u64::from(is_impossible);
        self.jug_counts.insert(capacities.len());
        if let [a, b] = capacities[..] {
            self.grid.add([a, b], fewest_moves, is_impossible);
        }
        if fewest_moves.is_some() {
            self.add_to_hardest(case, best);
        }

        let largest = capacities.iter().copied().max().unwrap_or(0);
        let largest = keep_leading_digits(largest.into(), CAPACITY_DIGITS);
        self.measures.add(largest, findings, is_impossible);
        self.trade_off.add(largest, findings);
    }

    /// The list does not depend on the order of the rows. Of the same jugs in several orders, it
    /// keeps the first.
    fn add_to_hardest(&mut self, case: &Case, best: PerCost<Option<u128>>) {
        let sort_key = |case: &Case, moves: Option<u128>| {
            (Reverse(moves), *case.puzzle.setup().capacities(), case.size())
        };
        let is_list_full = self.hardest.len() == MAX_HARDEST_COUNT;
        if is_list_full && self.hardest.last().is_some_and(|last| last.1.moves > best.moves) {
            return;
        }
        self.hardest.push((case.clone(), best));
        self.hardest.sort_by_key(|(case, best)| sort_key(case, best.moves));
        let mut seen = BTreeSet::new();
        self.hardest.retain(|(case, best)| seen.insert((best.moves, sort_jugs_and_amounts(case))));
        self.hardest.truncate(MAX_HARDEST_COUNT);
    }

    fn add_row(&mut self, case: &Case, algorithm: usize, finding: &Finding) {
        self.summary.get_tally_mut(algorithm).add(finding);
        self.unsolved[algorithm].add(finding);
        for (cost, gaps) in &mut self.gaps {
            gaps[algorithm].add(finding, *cost);
        }
        if finding.verdict.is_failure() {
            let rank = self.failures.partition_point(|(other, other_algorithm, _)| {
                (other.size(), *other_algorithm) <= (case.size(), algorithm)
            });
            if rank < MAX_FAILURE_COUNT {
                self.failures.insert(rank, (case.clone(), algorithm, finding.clone()));
                self.failures.truncate(MAX_FAILURE_COUNT);
            }
        }
    }

    /// The algorithms that solved any puzzle.
    pub(crate) fn list_successful(&self) -> impl Iterator<Item = usize> {
        (0..self.algorithms.len())
            .filter(|&algorithm| self.summary.get_tally(algorithm).solved() > 0)
    }

    /// The algorithms that apply to any of the puzzles.
    pub(crate) fn list_applicable(&self) -> impl Iterator<Item = usize> {
        (0..self.algorithms.len()).filter(|&algorithm| {
            let tally = self.summary.get_tally(algorithm);
            tally.rows() > tally.count_status(Status::Unsupported)
        })
    }

    /// The index of the program that `check` was given, if the report includes one.
    pub(crate) fn find_checked_program(&self) -> Option<usize> {
        let program = self.manifest.checked_program.as_ref()?;
        self.algorithms.iter().position(|name| name == program)
    }

    /// Whether the run asked its algorithms to minimise `cost`.
    pub(crate) fn is_minimized(&self, cost: Cost) -> bool {
        cost.is_price() || self.minimize == Some(cost)
    }

    /// A sentence to follow the times of these algorithms, if one of them is an external program.
    pub(crate) fn format_overhead_note(&self, algorithms: &[usize]) -> String {
        let names = self.get_names(algorithms.iter().copied());
        format_overhead_note(&self.manifest, &self.timings, &names)
    }

    pub(crate) fn find_overhead(&self, algorithm: usize) -> Option<Overhead> {
        Overhead::find(&self.timings, &self.algorithms[algorithm])
    }

    pub(crate) fn measure_growth(&self, algorithm: usize, jugs: usize) -> Growth {
        Growth::measure_time(&self.scaling, &self.algorithms[algorithm], jugs)
    }

    pub(crate) fn get_names(&self, algorithms: impl IntoIterator<Item = usize>) -> Vec<&str> {
        algorithms.into_iter().map(|algorithm| self.algorithms[algorithm].as_str()).collect()
    }
}

/// The `selected` algorithms in the run's order, or `all` if none is selected.
fn select_algorithms(all: &[String], selected: &[String]) -> Result<Vec<String>, ReportError> {
    if let Some(name) = selected.iter().find(|name| !all.contains(name)) {
        return Err(ReportError::NoSuchAlgorithm { name: name.clone(), known: all.join(", ") });
    }
    Ok(all.iter().filter(|name| selected.is_empty() || selected.contains(name)).cloned().collect())
}

/// Each jug's capacity and start, and the goal's amounts, regardless of the order of the jugs.
fn sort_jugs_and_amounts(case: &Case) -> (Vec<(u64, u64)>, Vec<u64>) {
    let setup = case.puzzle.setup();
    let mut jugs: Vec<_> = setup.capacities().iter().copied().zip(*setup.start()).collect();
    let mut amounts: Vec<u64> = case.puzzle.goal().amounts().collect();
    jugs.sort_unstable();
    amounts.sort_unstable();
    (jugs, amounts)
}
