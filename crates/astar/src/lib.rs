//! A*, greedy search and hill climbing, guided by an arithmetic lower bound or by the user's own [`Heuristic`].
//!
//! For one amount in one jug the bound on the moves is exact, so A* expands little more than
//! the states of its plan, in spaces far too large for breadth-first search.
//!
//! ```
//! use waterjug_astar::astar;
//! use waterjug_model::{Options, Puzzle};
//!
//! let puzzle = Puzzle::classic(&[4001, 5557, 7109], 7052)?;
//! let answer = waterjug_search::solve(astar(), &puzzle, &Options::default());
//! assert_eq!(answer.outcome.plan().map(|plan| plan.costs().moves), Some(198));
//! assert_eq!(answer.counters.expanded, 198);
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod arithmetic;
mod bound;
mod coefficient_table;
mod estimator;
mod heuristic;
mod hill_climbing;
mod informed;
mod optimal_plans;

pub use bound::Bound;
pub use coefficient_table::CoefficientTable;
pub use heuristic::{Evaluator, Heuristic, HeuristicError};
pub use hill_climbing::hill_climbing;
pub use informed::{astar, astar_with, greedy, greedy_with};
pub use optimal_plans::{OptimalPlans, find_optimal_plans};
