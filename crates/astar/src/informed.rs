//! A* and greedy search: best-first search with a key that uses a heuristic.

use waterjug_model::Cost;
use waterjug_search::{
    BestFirst, CostNode, CostTree, Observer, Priority, Problem, Search, SearchResult, StateSpace,
};

use crate::{Heuristic, estimator::Estimator};

/// A\* search, which finds a plan of the least cost, and among those one with the fewest moves.
pub fn astar() -> impl Search {
    Informed::new(g_plus_h, None)
}

/// A\* search that reopens states. It finds the least cost if `heuristic` is admissible, and
/// otherwise a legal plan.
pub fn astar_with(heuristic: Heuristic) -> impl Search {
    Informed { reopens: true, ..Informed::new(g_plus_h, Some(heuristic)) }
}

/// Greedy best-first search, which finds a legal plan of any length.
pub fn greedy() -> impl Search {
    // The estimate is the tie-break, because the open list is fastest when `value` never falls.
    Informed::new(|node, _| Priority { value: 0, tie_break: node.estimate().moves().into() }, None)
}

/// Greedy best-first search by `heuristic`, which finds a legal plan.
pub fn greedy_with(heuristic: Heuristic) -> impl Search {
    let f: Key = |node, _| Priority { value: node.estimate().add_to_cost(0), tie_break: 0 };
    Informed::new(f, Some(heuristic))
}

/// The key of a best-first search, given its objective.
type Key = fn(CostNode, Cost) -> Priority;

/// f = g + h, the key of A\*.
fn g_plus_h(node: CostNode, cost: Cost) -> Priority {
    let g = node.path_cost();
    let h = node.estimate();
    let tie_break = if cost == Cost::Moves {
        // Ties go to the deeper node, or A* would explore every optimal plan.
        u128::from(u32::MAX) - g.moves
    } else {
        // Among plans of equal cost the fewest moves win, so this is g + h again, in moves.
        g.moves + u128::from(h.moves())
    };
    Priority { value: h.add_to_cost(g.cost), tie_break }
}

#[derive(Clone)]
struct Informed {
    f: Key,
    estimator: Estimator,
    reopens: bool,
    best_first: BestFirst,
}

impl Informed {
    fn new(f: Key, heuristic: Option<Heuristic>) -> Self {
        let (estimator, best_first) = (Estimator::new(heuristic), BestFirst::default());
        Self { f, estimator, reopens: false, best_first }
    }
}

impl Search for Informed {
    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let (puzzle, cost) = (problem.puzzle(), problem.objective());
        self.estimator.run_with_heuristic(puzzle, cost, |h, error| {
            // `find_goal` has no exit for an error, so after one the goal test accepts the next node.
            let is_done =
                |tree: &mut CostTree<S, O>, node| error.get().is_some() || tree.is_goal(node);
            let mut tree = CostTree::informed(problem, h).with_reopening(self.reopens);
            let goal =
                self.best_first.find_goal(&mut tree, |node| (self.f)(node, cost), is_done)?;
            Ok(goal.map(|node| tree.create_plan(node)))
        })
    }

    fn clear_cache(&mut self) {
        self.estimator.clear_cache();
    }
}
