//! Every optimal plan. A* goes on past its first goal, until no node is left that could be on one.

use std::{cmp::Reverse, ops::ControlFlow::Continue};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use waterjug_model::{Cost, Move, MoveOrder, Options, PathCost, Plan, Puzzle, Setup, Step};
use waterjug_search::{
    BestFirst, CostNode, CostTree, Observer, Priority, Problem, Search, SearchResult, State,
    StateSpace, create_plan, run_search,
};

use crate::estimator::Estimator;

/// The plans that have the least cost, and among those the fewest moves. They can be very many, so
/// they are held as an acyclic graph, whose paths they are.
#[derive(Clone, Debug)]
pub struct OptimalPlans {
    setup: Setup,
    /// For each node, the moves that continue some plan, each with the index of the next node. A
    /// goal has none, and the start is last.
    edges: Vec<Vec<(Move, usize)>>,
    count: BigUint,
}

/// Finds every plan with the least of the cost that `options` asks for, or else with the fewest
/// moves. They are listed in the `order` of their moves. `None` if the search gives up.
///
/// ```
/// use waterjug_model::{MoveOrder, Options, Puzzle};
///
/// let puzzle = Puzzle::classic(&[2, 2, 3], 1)?;
/// let plans = waterjug_astar::find_optimal_plans(&puzzle, &MoveOrder::default(), &Options::default());
/// assert_eq!(plans.map(|plans| plans.count().to_string()).as_deref(), Some("2"));
/// # Ok::<(), waterjug_model::PuzzleError>(())
/// ```
pub fn find_optimal_plans(
    puzzle: &Puzzle,
    order: &MoveOrder,
    options: &Options,
) -> Option<OptimalPlans> {
    let mut plans =
        OptimalPlans { setup: puzzle.setup().clone(), edges: Vec::new(), count: BigUint::ZERO };
    if !options.precheck || puzzle.precheck().is_ok() {
        // The closed nodes and the graph of plans take as much memory again as A* does.
        let max_states = options.max_states.unwrap_or(options.get_state_limit(puzzle.setup()) / 2);
        run_search(
            &mut plans,
            puzzle,
            order,
            &Options { max_states: Some(max_states), ..*options },
        )
        .ok()?;
    }
    Some(plans)
}

impl OptimalPlans {
    /// The exact number of plans.
    pub fn count(&self) -> &BigUint {
        &self.count
    }

    /// Makes the plans one at a time, each in time proportional to its length.
    pub fn iter(&self) -> impl Iterator<Item = Plan> {
        // Each node that is still to be visited, with its depth and the move that leads to it.
        let mut pending =
            Vec::from_iter(self.edges.len().checked_sub(1).map(|start| (start, 0, None)));
        let mut moves = Vec::new();
        std::iter::from_fn(move || {
            loop {
                let (node, parent_depth, action) = pending.pop()?;
                moves.truncate(parent_depth);
                moves.extend(action);
                if self.edges[node].is_empty() {
                    return Some(create_plan(&self.setup, moves.iter().copied()));
                }
                let edges = self.edges[node].iter().rev();
                pending.extend(edges.map(|&(action, next)| (next, moves.len(), Some(action))));
            }
        })
    }

    /// Finds which of the `closed` states lead to a goal at the cost `best`, from the deepest back.
    fn build_plan_graph(
        &mut self,
        space: impl StateSpace,
        cost: Cost,
        mut closed: Vec<(State, PathCost)>,
        best: PathCost,
    ) {
        let unit = self.setup.reduced().unit;
        closed.sort_unstable_by_key(|(_, g)| Reverse(g.moves));
        // The states on plans that are one move deeper, each with its g, node and count of paths to a goal.
        let mut deeper = FxHashMap::<State, (u128, usize, BigUint)>::default();
        for layer in closed.chunk_by(|first, second| first.1.moves == second.1.moves) {
            let mut on_plans = FxHashMap::default();
            for &(state, g) in layer {
                let mut count = BigUint::from(g == best && space.is_goal(state));
                let mut edges = Vec::new();
                let _ = space.for_each_successor::<()>(state, |next| {
                    let step = Step { action: next.action.into(), amount: next.amount * unit };
                    if let Some((next_g, node, next_count)) = deeper.get(&next.state)
                        && *next_g == g.cost + u128::from(cost.of(step))
                    {
                        edges.push((step.action, *node));
                        count += next_count;
                    }
                    Continue(())
                });
                if count != BigUint::ZERO {
                    on_plans.insert(state, (g.cost, self.edges.len(), count));
                    self.edges.push(edges);
                }
            }
            deeper = on_plans;
        }
        self.count = deeper.into_values().map(|(.., count)| count).sum();
    }
}

impl Search for OptimalPlans {
    const IS_SPECIALIZED: bool = false;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let (space, cost) = (problem.space(), problem.objective());
        let mut closed = Vec::new();
        let mut first_goal = None;
        let result = Estimator::default().run_with_heuristic(problem.puzzle(), cost, |h, _| {
            let is_done = |tree: &mut CostTree<S, O>, node: CostNode| {
                if first_goal
                    .is_some_and(|goal| compute_key(tree.with_estimate(node)) > compute_key(goal))
                {
                    return true;
                }
                closed.push((node.state(), node.path_cost()));
                first_goal = first_goal.or_else(|| tree.is_goal(node).then_some(node));
                false
            };
            BestFirst::default().find_goal(
                &mut CostTree::informed(problem, h),
                compute_key,
                is_done,
            )?;
            Ok(None)
        });
        if let Some(goal) = first_goal.filter(|_| result.is_ok()) {
            self.build_plan_graph(space, cost, closed, goal.path_cost());
        }
        result
    }
}

/// g + h in the cost and then in moves, which on an optimal plan is never above the goal's.
fn compute_key(node: CostNode) -> Priority {
    let (g, h) = (node.path_cost(), node.estimate());
    Priority { value: h.add_to_cost(g.cost), tie_break: g.moves + u128::from(h.moves()) }
}
