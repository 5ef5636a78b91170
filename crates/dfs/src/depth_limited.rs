use waterjug_search::{Observer, Problem, Search, SearchPath, SearchResult, StateSpace, Stopped};

use crate::DepthFirst;

/// Depth-limited search: depth-first search that backtracks at a given depth.
///
/// It finds a plan whenever one is within the limit, unless it gives up first. If it finds none, it
/// reports whether there may be a deeper one, or whether every state is nearer than the limit.
#[derive(Clone, Copy, Debug)]
pub struct DepthLimited {
    /// The maximum number of moves.
    pub limit: u32,
}

impl Search for DepthLimited {
    const IS_GOAL_INDEPENDENT: bool = true;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        // No path is long enough to reach such a limit, so no state need be entered twice.
        if u64::from(self.limit) >= problem.puzzle().setup().max_state_count() {
            return DepthFirst.search(problem);
        }
        let mut path = SearchPath::to_depth(problem, self.limit);
        match search_to_depth(&mut path, self.limit) {
            // If every state was finally reached in fewer moves than the limit, all were expanded,
            // and so there is no plan at any depth.
            Err(Stopped::CutOff(limit)) if path.compute_max_depth() < limit.into() => Ok(None),
            result => result,
        }
    }

    fn max_depth(&self) -> Option<u32> {
        Some(self.limit)
    }
}

/// Searches to depth `limit`. It fails with [`Stopped::CutOff`] if there may be a deeper goal.
pub(crate) fn search_to_depth(
    path: &mut SearchPath<impl StateSpace, impl Observer>,
    limit: u32,
) -> SearchResult {
    let mut is_cut_off = false;
    while !path.is_empty() {
        if path.is_at_goal() {
            return Ok(Some(path.create_plan()));
        }
        if path.depth() == limit as usize {
            is_cut_off = true;
            path.pop();
        } else if let Some(child) = path.find_next_child()? {
            path.push(child);
        } else {
            path.pop();
        }
    }
    if is_cut_off { Err(Stopped::CutOff(limit)) } else { Ok(None) }
}
