//! A puzzle as a graph, and the trees that searches grow in it.
//!
//! A [`Search`] takes a [`Problem`] and returns a [`SearchResult`]. It hands the problem to one of
//! these helpers, which creates its nodes, records the reached states, counts the work, enforces
//! the limit and notifies the [`Observer`]. What is left is the algorithm as a textbook prints it.
//!
//! | Helper | For a search that | Such as |
//! | --- | --- | --- |
//! | [`SearchTree`] | keeps the first path that it finds to each state | breadth-first search |
//! | [`SearchPath`] | follows one path and backtracks along it | depth-first search |
//! | [`CostTree`] | keeps the cheapest path to each state | [`BestFirst`] search |
//! | [`TwoTrees`] | grows from both ends | bidirectional search |
//! | [`Walk`] | keeps only its current state | hill climbing |
//!
//! This search always expands the newest node:
//!
//! ```
//! use std::ops::ControlFlow::Continue;
//!
//! use waterjug_model::{Options, Puzzle};
//! use waterjug_search::{Observer, Problem, Search, SearchResult, SearchTree, StateSpace};
//!
//! #[derive(Clone)]
//! struct NewestFirst;
//!
//! impl Search for NewestFirst {
//!     fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
//!         let mut tree = SearchTree::new(problem);
//!         let mut frontier = vec![tree.root()];
//!         while let Some(node) = frontier.pop() {
//!             if node.is_goal() {
//!                 return Ok(Some(tree.create_plan(node)));
//!             }
//!             tree.expand::<()>(node, |child| {
//!                 frontier.push(child);
//!                 Continue(())
//!             })?;
//!         }
//!         Ok(None)
//!     }
//! }
//!
//! let puzzle = Puzzle::classic(&[5, 3], 4)?;
//! let answer = waterjug_search::solve(NewestFirst, &puzzle, &Options::default());
//! assert_eq!(answer.outcome.plan().map(|plan| plan.costs().moves), Some(8));
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```
//!
//! [`Searcher`] makes a [`Solver`](waterjug_model::Solver) of a search. The speed comes
//! from [`StateSpace`], in which a state is one number.

mod best_first;
mod cost_tree;
mod estimate;
mod goal_set;
mod open_list;
mod open_nodes;
mod parents;
mod path;
mod plans;
mod problem;
mod radix_heap;
mod search;
mod searcher;
mod space;
mod sparse_array;
mod state;
mod state_set;
mod statistics;
mod tree;
mod two_trees;
mod walk;

pub use best_first::BestFirst;
pub use cost_tree::{CostNode, CostTree, HeuristicFn};
pub use estimate::Estimate;
pub use open_list::Priority;
pub use path::SearchPath;
pub use plans::create_plan;
pub use problem::{Observer, PathNode, Problem};
pub use search::{Search, SearchResult, Stopped};
pub use searcher::{Searcher, run_search, solve};
pub use space::{Demand, StateSpace};
pub use sparse_array::SparseArray;
pub use state::{Action, State, Successor};
pub use statistics::{GaveUp, Statistics};
pub use tree::{Node, SearchTree};
pub use two_trees::TwoTrees;
pub use walk::{Walk, WalkNode};
