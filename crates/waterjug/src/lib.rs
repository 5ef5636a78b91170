//! Solves water jug puzzles, and verifies the answers.
//!
//! State a [`Puzzle`], [`solve`] it, [`verify`] any plan, list the [`amounts`] that the jugs can
//! measure, or walk their [`graph`] of states:
//!
//! ```
//! use waterjug::{Cost, Options, Place, Puzzle, Verdict};
//!
//! let puzzle = Puzzle::classic(&[5, 3], 4)?;
//! let plan = waterjug::solve(&puzzle).into_plan().expect("4 can be measured");
//! assert_eq!(plan.costs().moves, 6);
//! for (step, levels) in plan.walk(puzzle.setup()) {
//!     println!("{}: {levels}", step.action);
//! }
//!
//! // The shortest plan is not the one that draws the least water.
//! let row = waterjug::verify(&puzzle, plan, Some(Cost::Water));
//! assert_eq!(row.finding.verdict, Verdict::Suboptimal);
//!
//! let amounts = waterjug::amounts(puzzle.setup(), Place::Any, &Options::default())?;
//! assert_eq!(amounts.least.len(), 6);
//! assert_eq!(waterjug::graph(puzzle.setup())?.states().len(), 16);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Request`] names one of the [`ALGORITHMS`], another [`Cost`] or a limit. A [`Setup`] and a
//! [`Goal`] state puzzles with another start, fewer rules, forbidden states or another kind of goal.
//! A [`Tuning`] gives the searches another order of moves, a limit on depth or a [`Heuristic`], which
//! [`audit`] holds against the true distances. Beyond one plan, [`find_optimal_plans`] counts and lists
//! the best ones, and [`find_pareto_front`] trades moves against water.

mod algorithms;
mod amounts;
mod choice;
mod graph;
mod peers;
mod search_lists;
mod solve;
mod trace_tree;
mod tree;
mod tuning;
mod verify;

pub use algorithms::{ALGORITHMS, Algorithm, ChartStyle, Marker, UnknownAlgorithm, find, names};
pub use amounts::{Amounts, amounts, measures_every_multiple};
pub use choice::choose_for_huge_jugs;
pub use graph::{GraphError, GraphRequest, MarkedGraph, SearchRecord, graph};
pub use search_lists::SearchLists;
pub use solve::{Request, SolveError, create_move_counter, solve, solve_with};
pub use trace_tree::{NodeStatus, TraceNode, TraceTree};
pub use tree::{TracedSearch, search_tree};
pub use tuning::{TunedAlgorithm, Tuning, TuningError};
pub use verify::{audit, verify, verify_pareto_front, verify_plan_count};
pub use waterjug_astar::{Heuristic, HeuristicError, OptimalPlans, find_optimal_plans};
pub use waterjug_model::{
    Answer, Avoid, BezoutIdentity, Cost, Costs, Counters, Direction, Event, FrontierEntry, Goal,
    Impossibility, Jug, Levels, Move, MoveOrder, OptimalityGuarantee, OptimalityProof, Options,
    Outcome, PathCost, PerCost, Place, Plan, Prices, ProductionRule, ProductionRules, Progress,
    Puzzle, PuzzleError, Rules, Setup, Solution, Solver, Start, Status, Step, Visit,
};
pub use waterjug_ucs::find_pareto_front;
pub use waterjug_verify::{Audit, Case, Claim, Finding, Method, ResultRow, StateGraph, Verdict};

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
struct Readme;

/// So do those of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
