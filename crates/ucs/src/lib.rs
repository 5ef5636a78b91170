//! Uniform-cost search: the least water, or the least of any other cost.
//!
//! It is best-first search keyed by the cost so far. No move has a negative cost, so states leave
//! the frontier in order of their least cost, and the first goal to leave it is a cheapest one.
//!
//! ```
//! use waterjug_model::{Cost, Options, Puzzle};
//! use waterjug_ucs::UniformCost;
//!
//! let puzzle = Puzzle::classic(&[5, 3], 4)?;
//! let options = Options::minimizing(Cost::Water);
//! let answer = waterjug_search::solve(UniformCost::default(), &puzzle, &options);
//! let costs = answer.outcome.plan().expect("a plan exists").costs();
//! assert_eq!((costs.water, costs.moves), (9, 8));
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod pareto;

pub use pareto::find_pareto_front;
use rustc_hash::FxHashMap;
use waterjug_model::{Goal, MoveOrder, Options, PathCost, Place, Puzzle, PuzzleError, Setup};
use waterjug_search::{
    BestFirst, CostNode, CostTree, Observer, Priority, Problem, Search, SearchResult, StateSpace,
    run_search,
};

/// Finds a plan of the least cost, and among those one with the fewest moves.
#[derive(Clone, Debug, Default)]
pub struct UniformCost {
    best_first: BestFirst,
}

impl Search for UniformCost {
    const IS_GOAL_INDEPENDENT: bool = true;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let mut tree = CostTree::in_cost_order(problem);
        let goal = self.best_first.find_goal(&mut tree, get_path_cost, CostTree::is_goal)?;
        Ok(goal.map(|node| tree.create_plan(node)))
    }
}

/// f = g, with ties going to fewer moves.
#[inline]
fn get_path_cost(node: CostNode) -> Priority {
    let g = node.path_cost();
    Priority { value: g.cost, tie_break: g.moves }
}

/// The amounts that a setup can measure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Amounts {
    /// Each amount with its minimum cost, smallest amount first.
    pub least: Vec<(u64, PathCost)>,
    /// False if the search gave up, so that costlier amounts may be missing.
    pub is_complete: bool,
}

/// Finds every amount that can be measured in `place`, and its minimum cost: moves, unless
/// `options` asks for another. Fails if `place` is a jug that does not exist.
pub fn find_amounts(
    setup: &Setup,
    place: Place,
    options: &Options,
) -> Result<Amounts, PuzzleError> {
    let puzzle = Puzzle::new(setup.clone(), Goal::Amount(place, 0))?;
    let max_amount_count = place.get_capacity(setup.capacities()) / setup.reduced().unit + 1;
    let mut search = AmountSearch { place, max_amount_count, least: FxHashMap::default() };
    let is_complete = run_search(&mut search, &puzzle, &MoveOrder::default(), options).is_ok();
    let mut least: Vec<_> = search.least.into_iter().collect();
    least.sort_unstable();
    Ok(Amounts { least, is_complete })
}

/// One uniform-cost search that records the first state with each amount.
#[derive(Clone)]
struct AmountSearch {
    place: Place,
    max_amount_count: u64,
    least: FxHashMap<u64, PathCost>,
}

impl Search for AmountSearch {
    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let mut tree = CostTree::in_cost_order(problem);
        // The goal test sees each state once, cheapest first. It ends the search when no amount
        // is left to find.
        BestFirst::default().find_goal(&mut tree, get_path_cost, |tree, node| {
            for amount in self.place.amounts(&tree.get_levels(node)) {
                self.least.entry(amount).or_insert(node.path_cost());
            }
            self.least.len() as u64 == self.max_amount_count
        })?;
        Ok(None)
    }
}
