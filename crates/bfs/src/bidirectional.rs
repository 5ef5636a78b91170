//! Bidirectional search: breadth-first search from both ends, until the two meet.

use itertools::Itertools;
use waterjug_model::{Direction, Impossibility, Levels, Puzzle};
use waterjug_search::{Observer, Problem, Search, SearchResult, StateSpace, TwoTrees};

/// Finds a plan with the fewest moves to a goal that is a whole state, or one of several.
///
/// Each tree grows by whole layers. If trees of depths f and b have no state in common, every plan
/// has more than f + b moves. So the first meeting, in the next layer, gives a shortest plan.
#[derive(Clone, Copy, Debug)]
pub struct Bidirectional;

impl Search for Bidirectional {
    const IS_COMPACT: bool = true;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let goals = list_goal_states(problem.puzzle());
        let mut trees = TwoTrees::new(problem, &goals)?;
        // The backward tree has only states that follow a move, so the start's own move comes first.
        let mut direction = Direction::Forward;
        while !trees.is_exhausted() {
            for node in trees.begin_layer(direction) {
                if let Some(meeting) = trees.expand(direction, node)? {
                    return Ok(Some(trees.create_plan(meeting)));
                }
            }
            direction = trees.choose_direction();
        }
        Ok(None)
    }

    fn applies_to(&self, puzzle: &Puzzle) -> bool {
        puzzle.has_whole_state_goal()
    }

    fn explain_impossibility(&self, states: u64) -> Impossibility {
        // With only the start stored, the backward tree had no root.
        if states == 1 { Impossibility::NoGoalState } else { Impossibility::NoMeeting }
    }
}

/// The goal states that some move could lead to.
fn list_goal_states(puzzle: &Puzzle) -> Vec<Levels> {
    let setup = puzzle.setup();
    let possible = puzzle.split_alternatives().filter(|alternative| alternative.precheck().is_ok());
    let states = possible.filter_map(|alternative| alternative.goal().to_state(setup.jugs()));
    states.filter(|state| !setup.avoided().contains(state)).unique().collect()
}
