use waterjug_search::{Observer, Problem, Search, SearchPath, SearchResult, StateSpace, Stopped};

use crate::depth_limited::search_to_depth;

/// Iterative deepening: depth-first search to depth 1, then 2, then 3, until it finds a goal.
///
/// The plain algorithm stores only its path, and in a graph as full of cycles as this one it
/// reaches each state in exponentially many ways. So here the path stores each state's distance.
/// A state first met in round k is exactly k moves from the start, and later rounds enter it once
/// each, at that depth. A round then takes time in proportion to the states within its depth.
#[derive(Clone, Copy, Debug)]
pub struct IterativeDeepening;

impl Search for IterativeDeepening {
    const IS_GOAL_INDEPENDENT: bool = true;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let mut path = SearchPath::new(problem);
        let mut limit = 1;
        loop {
            path.begin_round(limit)?;
            match search_to_depth(&mut path, limit) {
                Err(Stopped::CutOff(_)) => limit += 1,
                result => return result,
            }
        }
    }
}
