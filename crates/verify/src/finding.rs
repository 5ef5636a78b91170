//! A row of `results.csv` is a [`Case`] and a [`Finding`]: one algorithm's answer, with its verdict.

use waterjug_model::{Cost, Counters, Levels, PerCost, Status};

use crate::{Case, Method, Remarks, Verdict};

/// A puzzle, and the verified answer to it.
#[derive(Clone, Debug)]
pub struct ResultRow {
    /// The puzzle.
    pub case: Case,
    /// The answer and its verdict.
    pub finding: Finding,
}

/// The cells of a row that follow the puzzle's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Finding {
    /// The algorithm's index in its run.
    pub algorithm: usize,
    /// What the algorithm promised to minimise.
    pub objective: Option<Cost>,
    /// The kind of answer; `None` after a crash, a timeout or unreadable output.
    pub status: Option<Status>,
    /// The costs of its plan.
    pub costs: PerCost<Option<u128>>,
    /// Its work, if it reports any.
    pub counters: Option<Counters>,
    /// The reference's optimum of each cost.
    pub best: PerCost<Option<u128>>,
    /// The least water among the plans with the fewest moves, if the reference settled it.
    pub shortest_plan_water: Option<u128>,
    /// The result of verification.
    pub verdict: Verdict,
    /// What settled the verdict, if anything did.
    pub settled_by: Option<Method>,
    /// The plan's moves, such as `fill A, pour A B`, if they were requested.
    pub plan: Option<String>,
    /// The state at which a local search stopped, if its path was legal.
    pub local_minimum: Option<Box<Levels>>,
    /// For a failure, the reason. It is not stored in a run.
    pub explanation: Option<String>,
    /// For an answer that was parsed from text, further details. They are not stored in a run.
    pub remarks: Option<Box<Remarks>>,
}

impl Finding {
    /// Whether its verdict rests on the puzzle having no plan at all.
    pub fn shows_impossible(&self) -> bool {
        let is_confirmed =
            self.verdict == Verdict::Confirmed && self.status == Some(Status::Impossible);
        is_confirmed || self.verdict == Verdict::FalsePossible
    }

    /// Whether this is a plan of least water, and of fewest moves among those. Only a built-in
    /// solver is held to that tie-break, and only a built-in solver has counters.
    pub fn is_least_water_plan(&self) -> bool {
        self.objective == Some(Cost::Water)
            && self.verdict == Verdict::Optimal
            && self.counters.is_some()
    }

    /// Whether the algorithm gave a legal path to the goal, so that its costs are meaningful.
    pub fn is_sound_solution(&self) -> bool {
        let is_sound = !self.verdict.is_failure()
            || matches!(self.verdict, Verdict::Suboptimal | Verdict::WrongKey);
        self.status == Some(Status::Solved) && is_sound
    }
}
