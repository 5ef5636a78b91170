//! Best-first search. Uniform-cost search, A* and greedy search are this loop with three keys.

use crate::{
    CostNode, CostTree, GaveUp, Observer, Priority, StateSpace,
    open_list::{OpenList, SortedList},
    radix_heap::RadixHeap,
};

/// Expands the node of the frontier with the minimum `f`, until `is_goal` accepts one.
///
/// The goal test waits until a node leaves the frontier, since a cheaper path to the same state
/// may be found until then.
#[inline(always)]
fn search_best_first<'a, S: StateSpace, O: Observer>(
    tree: &mut CostTree<'a, S, O>,
    frontier: &mut impl OpenList,
    f: impl Fn(CostNode) -> Priority,
    mut is_goal: impl FnMut(&mut CostTree<'a, S, O>, CostNode) -> bool,
) -> Result<Option<CostNode>, GaveUp> {
    let root = tree.root();
    frontier.reset(root.id, f(root));
    while let Some(id) = frontier.pop() {
        // A node enters the frontier again with each cheaper path, and all but the best are stale.
        let Some(node) = tree.close(id) else { continue };
        if is_goal(tree, node) {
            return Ok(Some(node));
        }
        tree.expand(
            node,
            &f,
            #[inline(always)]
            |child| frontier.push(child.id, f(child)),
        )?;
    }
    Ok(None)
}

/// Runs best-first searches, and keeps their open lists from one puzzle to the next.
///
/// A key that overestimates, as that of weighted A* does, can give a suboptimal plan.
///
/// ```
/// use waterjug_model::{Options, Puzzle};
/// use waterjug_search::{
///     BestFirst, CostNode, CostTree, Estimate, Observer, Priority, Problem, Search, SearchResult, StateSpace,
/// };
///
/// #[derive(Clone, Default)]
/// struct WeightedAStar(BestFirst);
///
/// impl Search for WeightedAStar {
///     fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
///         let mut heuristic = |levels: &[u64]| Estimate::real(if levels.contains(&4) { 0.0 } else { 3.0 });
///         let f = |node: CostNode| {
///             Priority { value: node.estimate().add_to_cost(node.path_cost().cost), tie_break: 0 }
///         };
///         let mut tree = CostTree::informed(problem, &mut heuristic);
///         let goal = self.0.find_goal(&mut tree, f, CostTree::is_goal)?;
///         Ok(goal.map(|node| tree.create_plan(node)))
///     }
/// }
///
/// let puzzle = Puzzle::classic(&[5, 3], 4)?;
/// let answer = waterjug_search::solve(WeightedAStar::default(), &puzzle, &Options::default());
/// assert_eq!(answer.outcome.plan().map(|plan| plan.costs().moves), Some(6));
/// # Ok::<(), waterjug_model::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct BestFirst {
    sorted_list: SortedList,
    radix_heap: RadixHeap,
}

impl BestFirst {
    /// Expands the nodes of `tree` in the order of `f`, and returns the first that `is_goal` accepts.
    #[inline(always)]
    pub fn find_goal<'a, S: StateSpace, O: Observer>(
        &mut self,
        tree: &mut CostTree<'a, S, O>,
        f: impl Fn(CostNode) -> Priority,
        is_goal: impl FnMut(&mut CostTree<'a, S, O>, CostNode) -> bool,
    ) -> Result<Option<CostNode>, GaveUp> {
        if S::JUG_COUNT == 2 {
            search_best_first(tree, &mut self.sorted_list, f, is_goal)
        } else {
            search_best_first(tree, &mut self.radix_heap, f, is_goal)
        }
    }
}
