//! Breadth-first search: the fewest moves, for any puzzle.
//!
//! States are expanded in the order in which they were found, so all those k moves from the start
//! come before any that are k + 1 away, and the first goal found is a nearest one. Time and memory
//! grow with the number of states nearer than the goal. [`Bidirectional`] searches from the goal
//! as well, so that each search needs only about half the depth.
//!
//! ```
//! use waterjug_bfs::BreadthFirst;
//! use waterjug_model::{Options, Puzzle};
//!
//! let puzzle = Puzzle::classic(&[5, 3], 4)?;
//! let answer = waterjug_search::solve(BreadthFirst::default(), &puzzle, &Options::default());
//! assert_eq!(answer.outcome.plan().map(|plan| plan.costs().moves), Some(6));
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod bidirectional;

use std::{
    collections::VecDeque,
    ops::ControlFlow::{Break, Continue},
};

pub use bidirectional::Bidirectional;
use waterjug_search::{Node, Observer, Problem, Search, SearchResult, SearchTree, StateSpace};

/// Finds a plan with the fewest moves.
#[derive(Clone, Debug, Default)]
pub struct BreadthFirst {
    frontier: VecDeque<Node>,
}

impl Search for BreadthFirst {
    const IS_GOAL_INDEPENDENT: bool = true;
    const IS_COMPACT: bool = true;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        // The tree holds the set of reached states, and each node's parent.
        let mut tree = SearchTree::new(problem);
        let root = tree.root();
        if root.is_goal() {
            return Ok(Some(tree.create_plan(root)));
        }
        self.frontier.clear();
        self.frontier.push_back(root);
        while let Some(node) = self.frontier.pop_front() {
            // Each child has a state that had not been reached. `?` gives up at the limit on states.
            let goal = tree.expand(node, |child| {
                if child.is_goal() {
                    return Break(child);
                }
                self.frontier.push_back(child);
                Continue(())
            })?;
            if let Some(goal) = goal {
                return Ok(Some(tree.create_plan(goal)));
            }
        }
        Ok(None)
    }
}
