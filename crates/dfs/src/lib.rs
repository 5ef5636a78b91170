//! Depth-first search and its depth-limited form, which find a legal plan, and iterative deepening,
//! which finds a shortest one.
//!
//! ```
//! use waterjug_dfs::{DepthFirst, IterativeDeepening};
//! use waterjug_model::{Answer, Options, Puzzle};
//! use waterjug_search::solve;
//!
//! let puzzle = Puzzle::classic(&[5, 3], 4)?;
//! let moves = |answer: Answer| answer.outcome.plan().map(|plan| plan.costs().moves);
//! assert_eq!(moves(solve(IterativeDeepening, &puzzle, &Options::default())), Some(6));
//! assert!(moves(solve(DepthFirst, &puzzle, &Options::default())) > Some(6));
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod depth_limited;
mod dfs;
mod iddfs;

pub use depth_limited::DepthLimited;
pub use dfs::DepthFirst;
pub use iddfs::IterativeDeepening;
