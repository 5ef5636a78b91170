//! What a search algorithm is, and what it returns.

use waterjug_model::{Impossibility, Plan, Puzzle};

use crate::{GaveUp, Observer, Problem, StateSpace};

/// A search algorithm, with any settings and buffers of its own.
pub trait Search: Clone + Send {
    /// Whether the order of expansions is the same for every goal, so that one traversal can serve
    /// a batch of puzzles.
    const IS_GOAL_INDEPENDENT: bool = false;
    /// Whether it stores only a bit for each state and a node in one list, as BFS and DFS do. Its
    /// default limit on states is then higher.
    const IS_COMPACT: bool = false;
    /// Whether it is compiled for each number of jugs. If not, it takes its moves from a table,
    /// which generates successors up to twice as slowly, and shortens the build.
    const IS_SPECIALIZED: bool = true;

    /// Searches for a plan.
    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult;

    /// Whether it can search for the goal of `puzzle`.
    fn applies_to(&self, _puzzle: &Puzzle) -> bool {
        true
    }

    /// Why there is no plan, when it has found none among this many `states`.
    fn explain_impossibility(&self, states: u64) -> Impossibility {
        Impossibility::Exhausted { states }
    }

    /// See [`Solver::max_depth`](waterjug_model::Solver::max_depth).
    fn max_depth(&self) -> Option<u32> {
        None
    }

    /// See [`Solver::clear_cache`](waterjug_model::Solver::clear_cache).
    fn clear_cache(&mut self) {}
}

/// A plan, or `None` if the search has shown that there is none. A search that has dropped states
/// has shown nothing, so it ends with [`Stopped::GaveUp`] instead.
pub type SearchResult = Result<Option<Plan>, Stopped>;

/// Why a search ended without settling its puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stopped {
    /// See [`Outcome::GaveUp`](waterjug_model::Outcome::GaveUp).
    GaveUp,
    /// See [`Outcome::CutOff`](waterjug_model::Outcome::CutOff).
    CutOff(u32),
    /// See [`Outcome::LocalMinimum`](waterjug_model::Outcome::LocalMinimum).
    LocalMinimum(Plan),
    /// See [`Outcome::Error`](waterjug_model::Outcome::Error).
    Error(String),
}

impl From<GaveUp> for Stopped {
    fn from(_: GaveUp) -> Self {
        Self::GaveUp
    }
}
