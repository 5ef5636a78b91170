//! What a solver gives back: how its work ended, and how much work it was.

use strum::{Display, EnumCount, EnumIter, EnumString, IntoStaticStr};

use crate::{Cost, Impossibility, Plan};

/// A solver's result, and the work that it took.
#[derive(Clone, Debug)]
pub struct Answer {
    /// The result.
    pub outcome: Outcome,
    /// The work.
    pub counters: Counters,
}

impl From<Outcome> for Answer {
    /// An answer that took no search.
    #[inline]
    fn from(outcome: Outcome) -> Self {
        let zero = Some(0);
        let counters = Counters { expanded: 0, generated: zero, stored: zero, max_frontier: zero };
        Self { outcome, counters }
    }
}

/// An algorithm's answer to a puzzle. It has not been verified.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The algorithm's name.
    pub algorithm: String,
    /// The cost that it was asked to minimise, if any.
    pub minimize: Option<Cost>,
    /// The cost that it guarantees to minimise, if any.
    pub objective: Option<Cost>,
    /// A plan, a proof that there is none, or neither; and the work that it took.
    pub answer: Answer,
}

impl Solution {
    /// The plan, unless the puzzle is impossible or the algorithm gave no answer.
    pub fn into_plan(self) -> Option<Plan> {
        if let Outcome::Solved(plan) = self.answer.outcome { Some(plan) } else { None }
    }
}

/// How a solver's work ended.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// It found a plan.
    Solved(Plan),
    /// It showed that there is none.
    Impossible(Impossibility),
    /// It reached its limit first.
    GaveUp,
    /// It does not apply to such puzzles.
    Unsupported,
    /// It showed that no plan has this many moves or fewer. There may be a longer one.
    CutOff(u32),
    /// It followed these steps to a state that is no goal, and that has no better successor. There
    /// may be a plan.
    LocalMinimum(Plan),
    /// It could not work with what it was given, such as a heuristic that turned out negative.
    Error(String),
}

impl Outcome {
    /// The plan, if there is one.
    pub fn plan(&self) -> Option<&Plan> {
        if let Self::Solved(plan) = self { Some(plan) } else { None }
    }

    /// The kind of outcome.
    pub fn status(&self) -> Status {
        match self {
            Self::Solved(_) => Status::Solved,
            Self::Impossible(_) => Status::Impossible,
            Self::GaveUp | Self::Error(_) => Status::GaveUp,
            Self::CutOff(_) => Status::CutOff,
            Self::LocalMinimum(_) => Status::LocalMinimum,
            Self::Unsupported => Status::Unsupported,
        }
    }
}

/// The kind of an [`Outcome`].
#[derive(Display, EnumCount, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Status {
    /// See [`Outcome::Solved`].
    Solved,
    /// See [`Outcome::Impossible`].
    Impossible,
    /// See [`Outcome::GaveUp`].
    GaveUp,
    /// See [`Outcome::Unsupported`].
    Unsupported,
    /// See [`Outcome::CutOff`].
    CutOff,
    /// See [`Outcome::LocalMinimum`].
    LocalMinimum,
}

impl Status {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The work of a search, counted in the same way for every algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// States whose successors were made.
    pub expanded: u64,
    /// Successors made, duplicates included, unless an external program omits that.
    pub generated: Option<u64>,
    /// The maximum number of states held at once, unless a library hides that.
    pub stored: Option<u64>,
    /// The maximum number of nodes in the frontier, which for a depth-first search is its path.
    pub max_frontier: Option<u64>,
}

impl Counters {
    /// The effective branching factor of a search whose plan has `moves`: the b for which a tree
    /// of that depth, with b children to a node, has as many nodes below its root as were generated.
    pub fn compute_branching_factor(self, moves: u128) -> Option<f64> {
        let generated = self.generated.filter(|&count| count > 0 && moves > 0)? as f64;
        let nodes = |b: f64| b * (b.powf(moves as f64) - 1.0) / (b - 1.0);
        // A search generates every state of its plan, so b is at least 1.
        let mut low = 1.0;
        let mut high = generated;
        while high - low > 1e-12 * high {
            let middle = f64::midpoint(low, high);
            if nodes(middle) < generated { low = middle } else { high = middle }
        }
        Some(high)
    }

    /// `expanded`, `generated`, `stored` and `max_frontier`, as far as they are known.
    #[inline]
    pub fn columns(counters: Option<Self>) -> [Option<u64>; 4] {
        counters.map_or([None; 4], |Self { expanded, generated, stored, max_frontier }| {
            [Some(expanded), generated, stored, max_frontier]
        })
    }
}
