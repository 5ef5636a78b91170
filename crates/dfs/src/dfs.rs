use waterjug_search::{Observer, Problem, Search, SearchPath, SearchResult, StateSpace};

/// Depth-first search: follow the first move to an unreached state, and backtrack if there is none.
///
/// It visits states in the order that the recursive algorithm would. The plan that it finds is
/// legal, but may pass through most of them.
#[derive(Clone, Copy, Debug)]
pub struct DepthFirst;

impl Search for DepthFirst {
    const IS_GOAL_INDEPENDENT: bool = true;
    const IS_COMPACT: bool = true;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let mut path = SearchPath::new(problem);
        while !path.is_empty() {
            if path.is_at_goal() {
                return Ok(Some(path.create_plan()));
            }
            match path.find_next_child()? {
                Some(child) => path.push(child),
                None => path.pop(),
            }
        }
        Ok(None)
    }
}
