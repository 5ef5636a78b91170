//! What one algorithm left unsolved, and how far its answers are from the optimum.

use itertools::join;
use waterjug_model::{Accumulator, Cost, Status, format_thousands};
use waterjug_runs::Kind;
use waterjug_verify::{Finding, Verdict};

/// The upper bounds of the histogram's classes, as a ratio of a plan's cost to the optimum.
pub(crate) const GAP_LIMITS: [f64; 6] = [1.0, 1.25, 1.5, 2.0, 5.0, f64::INFINITY];

/// The status that a row claims, or `None` if its algorithm failed.
pub(crate) fn get_accepted_status(finding: &Finding) -> Option<Status> {
    // A wrong key is the puzzle file's fault, and not the algorithm's.
    finding.status.filter(|_| !finding.verdict.is_failure() || finding.verdict == Verdict::WrongKey)
}

/// Whether a row says if there is a plan, and nothing was found wrong with that.
pub(crate) fn is_correct(finding: &Finding) -> bool {
    matches!(get_accepted_status(finding), Some(Status::Solved | Status::Impossible))
}

/// The puzzles that an algorithm should have answered correctly, and did not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UnsolvedCounts {
    failed: u64,
    gave_up: u64,
    cut_off: u64,
    local_minimum: u64,
}

impl UnsolvedCounts {
    pub(super) fn add(&mut self, finding: &Finding) {
        match get_accepted_status(finding) {
            None => self.failed += 1,
            Some(Status::GaveUp) => self.gave_up += 1,
            Some(Status::CutOff) => self.cut_off += 1,
            Some(Status::LocalMinimum) => self.local_minimum += 1,
            Some(Status::Solved | Status::Impossible | Status::Unsupported) => {}
        }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.failed == 0 && self.gave_up == 0 && self.cut_off == 0 && self.local_minimum == 0
    }

    /// Such as `failed 32 and gave up on 3`; empty if there is none.
    pub(crate) fn describe(self, kind: Kind) -> String {
        // The puzzles after a check's early stop have the status `gave_up`.
        let verb = if kind == Kind::Check { "was not tried on" } else { "gave up on" };
        let counts = [
            ("failed", self.failed),
            (verb, self.gave_up),
            ("was cut off on", self.cut_off),
            ("stalled on", self.local_minimum),
        ];
        let present = counts.into_iter().filter(|&(_, count)| count > 0);
        join(present.map(|(verb, count)| format!("{verb} {}", format_thousands(count))), " and ")
    }
}

/// Counts each puzzle whose optimum is settled, and any other that the algorithm failed or gave
/// up on, so that neither can raise its share of optimal plans.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gaps {
    /// The legal plans in each class of [`GAP_LIMITS`]. Those in the first are optimal.
    pub(crate) classes: [u64; GAP_LIMITS.len()],
    /// This counts a cut-off or a local minimum too, where there is a plan.
    pub(crate) gave_up: u64,
    pub(crate) failed: u64,
    /// The correct answers that do not state this cost.
    pub(crate) unreported: u64,
    /// The costs of the plans in `classes`, and the optima of the same puzzles.
    pub(crate) actual: Accumulator,
    pub(crate) best: Accumulator,
}

impl Gaps {
    pub(super) fn add(&mut self, finding: &Finding, cost: Cost) {
        let actual = finding.costs.get(cost).filter(|_| finding.is_sound_solution());
        match (get_accepted_status(finding), actual, finding.best.get(cost)) {
            (Some(Status::Solved), Some(actual), Some(best)) => self.add_plan(actual, best),
            (Some(Status::Solved), None, Some(_)) => self.unreported += 1,
            // A plan whose fault is that it costs too much is shown by how much.
            (None, Some(actual), Some(best)) if actual > best => self.add_plan(actual, best),
            (None, ..) => self.failed += 1,
            (Some(Status::GaveUp), ..)
            | (Some(Status::CutOff | Status::LocalMinimum), _, Some(_)) => self.gave_up += 1,
            _ => {}
        }
    }

    fn add_plan(&mut self, actual: u128, best: u128) {
        // Integers decide what is optimal, since floats cannot tell huge costs apart.
        let class = if actual <= best {
            0
        } else {
            let ratio = actual as f64 / best as f64;
            GAP_LIMITS.partition_point(|&limit| limit < ratio).max(1)
        };
        self.classes[class] += 1;
        self.actual.add(actual);
        self.best.add(best);
    }

    pub(crate) fn count_optimal(&self) -> u64 {
        self.classes[0]
    }

    /// The puzzles with a settled optimum to which it gave a legal answer.
    pub(crate) fn count_solved(&self) -> u64 {
        self.actual.count() + self.unreported
    }

    pub(crate) fn count_puzzles(&self) -> u64 {
        self.actual.count() + self.gave_up + self.failed + self.unreported
    }
}
