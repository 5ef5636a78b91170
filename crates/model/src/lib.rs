//! Water jug puzzles: what they are, how they are written, and what it means to solve one.
//!
//! A [`Puzzle`] is a [`Setup`] (capacities, start and rules) and a [`Goal`]. A [`Solver`] turns
//! it into an [`Answer`], which may hold a [`Plan`].
//!
//! ```
//! use waterjug_model::{Jug, Move, Plan, Puzzle};
//!
//! let puzzle = Puzzle::classic(&[5, 3], 2)?;
//! let plan = Plan::from_moves(puzzle.setup(), [Move::Fill(Jug::A), Move::Pour(Jug::A, Jug::B)]);
//! assert_eq!(plan.costs().water, 5);
//! assert!(puzzle.goal().is_met_by(&plan.state_after(puzzle.setup(), 2)));
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod accumulator;
mod answer;
mod cost;
mod error;
mod goal;
mod identity;
mod jug;
mod moves;
mod options;
mod order;
mod place;
mod plan;
mod plan_tree;
mod production_rules;
mod puzzle;
mod rules;
mod setup;
mod solver;
mod start;
mod text;
mod totals;
mod trace;

pub use accumulator::{Accumulator, Summand};
pub use answer::{Answer, Counters, Outcome, Solution, Status};
pub use cost::{Cost, Prices, get_objective_name};
pub use error::PuzzleError;
pub use goal::Goal;
pub use identity::{BezoutIdentity, OptimalityProof};
pub use jug::{Jug, Levels, MAX_JUGS};
pub use moves::{Move, Step};
pub use options::{Options, Progress};
pub use order::MoveOrder;
pub use place::{GoalKind, Place};
pub use plan::{LazyPlan, Plan};
pub use plan_tree::PlanTree;
pub use production_rules::{ProductionRule, ProductionRules};
pub use puzzle::{Impossibility, Puzzle};
pub use rules::Rules;
pub use setup::{Reduced, Setup};
pub use solver::{ExternalTime, OptimalityGuarantee, Solver, SolverSettings};
pub use start::{Avoid, Start};
pub use text::{
    MAX_CAPACITY, format_count, format_decimal, format_thousands, format_tuple,
    keep_leading_digits, parse_amount, parse_capacity,
};
pub use totals::{Costs, PathCost, PerCost};
pub use trace::{Direction, Event, FrontierEntry, Visit, format_costs};
