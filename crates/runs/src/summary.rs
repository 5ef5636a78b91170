//! `summary.csv`: one row for each algorithm.

use strum::{EnumCount, IntoEnumIterator};
use waterjug_model::{Accumulator, Cost, PerCost, Status, get_objective_name};
use waterjug_verify::{Finding, Verdict};

use crate::guard_formula;

/// The objective that some rows have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Objective {
    #[default]
    NoRows,
    Always(Option<Cost>),
    Mixed,
}

impl Objective {
    #[inline]
    fn merge(&mut self, other: Self) {
        if *self != other && other != Self::NoRows {
            *self = if *self == Self::NoRows { other } else { Self::Mixed };
        }
    }
}

/// The rows of one algorithm, added up. Means are over the puzzles that it solved soundly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    objective: Objective,
    statuses: [u64; Status::COUNT],
    verdicts: [u64; Verdict::COUNT],
    solved: u64,
    costs: PerCost<Accumulator>,
    expanded: Accumulator,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, finding: &Finding) {
        self.objective.merge(Objective::Always(finding.objective));
        self.verdicts[finding.verdict as usize] += 1;
        if let Some(status) = finding.status {
            self.statuses[status as usize] += 1;
        }
        if finding.is_sound_solution() {
            self.solved += 1;
            let PerCost { moves, water, moved, price } = &mut self.costs;
            moves.extend(finding.costs.moves);
            water.extend(finding.costs.water);
            moved.extend(finding.costs.moved);
            price.extend(finding.costs.price);
            self.expanded.extend(finding.counters.map(|counters| counters.expanded.into()));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.objective.merge(other.objective);
        for (count, other_count) in self.statuses.iter_mut().zip(other.statuses) {
            *count += other_count;
        }
        for (count, other_count) in self.verdicts.iter_mut().zip(other.verdicts) {
            *count += other_count;
        }
        for cost in Cost::STANDARD {
            self.costs[cost].merge(other.costs[cost]);
        }
        self.costs.price.merge(other.costs.price);
        self.solved += other.solved;
        self.expanded.merge(other.expanded);
    }

    /// What the algorithm promised, or `mixed` if that varied from puzzle to puzzle.
    pub fn objective(&self) -> &'static str {
        match self.objective {
            Objective::NoRows => "",
            Objective::Always(objective) => get_objective_name(objective),
            Objective::Mixed => "mixed",
        }
    }

    pub fn rows(&self) -> u64 {
        self.verdicts.iter().sum()
    }

    pub fn count_status(&self, status: Status) -> u64 {
        self.statuses[status as usize]
    }

    pub fn count_verdict(&self, verdict: Verdict) -> u64 {
        self.verdicts[verdict as usize]
    }

    /// The rows that have a legal path to the goal, and not just a claim to one.
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// The rows that passed every check that they call for.
    pub fn passed(&self) -> u64 {
        Verdict::iter().filter(|v| v.is_pass()).map(|v| self.count_verdict(v)).sum()
    }

    /// The rows that are known to be wrong.
    pub fn failed(&self) -> u64 {
        Verdict::failures().map(|verdict| self.count_verdict(verdict)).sum()
    }

    /// The mean of each cost.
    pub fn means(&self) -> PerCost<Option<f64>> {
        let [moves, water, moved] = self.costs.standard().map(|values| values.mean());
        PerCost { moves, water, moved, price: self.costs.price.mean() }
    }

    pub fn mean_expanded(&self) -> Option<f64> {
        self.expanded.mean()
    }

    pub fn compute_status(&self) -> RunStatus {
        let unsettled_count =
            self.count_verdict(Verdict::Unverified) + self.count_status(Status::GaveUp);
        if self.failed() > 0 {
            RunStatus::Failed
        } else if unsettled_count > 0 || self.passed() == 0 {
            RunStatus::Unsettled
        } else {
            RunStatus::Passed
        }
    }
}

/// The overall result of a set of answers. The greater of two is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunStatus {
    /// Every answer was verified.
    Passed,
    /// A solver gave up, an answer is unverified, or nothing was checked.
    Unsettled,
    /// Some answer is wrong.
    Failed,
}

impl RunStatus {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            Self::Unsettled => 4,
        }
    }
}

/// A [`Tally`] for each algorithm, in the run's order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary(Vec<Tally>);

impl Summary {
    #[inline]
    pub fn get_tally_mut(&mut self, algorithm: usize) -> &mut Tally {
        if algorithm >= self.0.len() {
            self.0.resize_with(algorithm + 1, Tally::default);
        }
        &mut self.0[algorithm]
    }

    #[inline]
    pub fn add(&mut self, finding: &Finding) {
        self.get_tally_mut(finding.algorithm).add(finding);
    }

    pub fn merge(&mut self, other: &Self) {
        for (algorithm, tally) in other.0.iter().enumerate() {
            self.get_tally_mut(algorithm).merge(tally);
        }
    }

    pub fn get_tally(&self, algorithm: usize) -> Tally {
        self.0.get(algorithm).cloned().unwrap_or_default()
    }

    pub fn compute_total(&self) -> Tally {
        let mut total = Tally::default();
        self.0.iter().for_each(|tally| total.merge(tally));
        total
    }

    pub(crate) fn to_csv(&self, algorithms: &[String]) -> Vec<u8> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let header = list_cells("", &Tally::default()).into_iter().map(|(column, _)| column);
        writer.write_record(header).expect("writing to memory");
        for (index, name) in algorithms.iter().enumerate() {
            let cells = list_cells(name, &self.get_tally(index)).into_iter().map(|(_, cell)| cell);
            writer.write_record(cells).expect("writing to memory");
        }
        writer.into_inner().expect("writing to memory")
    }
}

/// Each column's name beside its cell, so that the two cannot drift apart.
fn list_cells(algorithm: &str, tally: &Tally) -> Vec<(String, String)> {
    let mut cells = Vec::new();
    let mut push = |column: &str, cell: String| cells.push((column.to_owned(), cell));
    push("algorithm", guard_formula(algorithm).into_owned());
    push("objective", tally.objective().to_owned());
    push("puzzles", tally.rows().to_string());
    for status in Status::iter() {
        push(status.name(), tally.count_status(status).to_string());
    }
    for verdict in Verdict::iter().filter(|verdict| !verdict.is_failure()) {
        push(verdict.name(), tally.count_verdict(verdict).to_string());
    }
    push("failed", tally.failed().to_string());
    let costs = Cost::STANDARD.map(Cost::name).into_iter().zip(tally.costs.standard());
    for (name, total) in costs.chain([("expanded", tally.expanded), ("price", tally.costs.price)]) {
        push(&format!("mean_{name}"), total.mean().map_or_default(|mean| format!("{mean:.3}")));
        push(&format!("max_{name}"), total.max().map_or_default(|max| max.to_string()));
    }
    cells
}

impl<'a> FromIterator<&'a Finding> for Tally {
    fn from_iter<I: IntoIterator<Item = &'a Finding>>(findings: I) -> Self {
        let mut tally = Self::default();
        findings.into_iter().for_each(|finding| tally.add(finding));
        tally
    }
}
