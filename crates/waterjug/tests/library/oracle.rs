//! Optima by brute force, which shares nothing with the solvers or the reference.

use std::collections::HashMap;

use waterjug::{Cost, MoveOrder, PathCost, Puzzle};
use waterjug_test_support::list_successors;

/// For each number of moves at which it falls, the least `cost` of any plan that is no longer.
pub fn list_improvements(puzzle: &Puzzle, cost: Cost) -> Vec<PathCost> {
    let mut least = HashMap::from([(*puzzle.setup().start(), 0)]);
    let mut changed = least.clone();
    let mut improvements: Vec<PathCost> = Vec::new();
    for moves in 0.. {
        let goals = changed.iter().filter(|(state, _)| puzzle.goal().is_met_by(state));
        let best = goals.map(|(_, &cost)| PathCost { cost, moves }).min();
        improvements.extend(
            best.filter(|best| improvements.last().is_none_or(|last| best.cost < last.cost)),
        );
        for (state, g) in std::mem::take(&mut changed) {
            for (step, next) in list_successors(puzzle, &MoveOrder::default(), state) {
                let g = g + u128::from(cost.of(step));
                if least.get(&next).is_none_or(|&known| g < known) {
                    least.insert(next, g);
                    changed.insert(next, g);
                }
            }
        }
        if changed.is_empty() {
            break;
        }
    }
    improvements
}

/// The least `cost`, with the fewest moves among equals.
pub fn find_optimum(puzzle: &Puzzle, cost: Cost) -> Option<PathCost> {
    list_improvements(puzzle, cost).pop()
}

/// How many sequences of moves have exactly the cost and the length of `optimum`, and end at a goal.
pub fn count_plans(puzzle: &Puzzle, cost: Cost, optimum: PathCost) -> u128 {
    let mut counts = HashMap::from([((*puzzle.setup().start(), 0), 1)]);
    for _ in 0..optimum.moves {
        for ((state, g), count) in std::mem::take(&mut counts) {
            for (step, next) in list_successors(puzzle, &MoveOrder::default(), state) {
                let g = g + u128::from(cost.of(step));
                if g <= optimum.cost {
                    let total: &mut u128 = counts.entry((next, g)).or_default();
                    *total = total.saturating_add(count);
                }
            }
        }
    }
    counts
        .iter()
        .filter(|((state, _), _)| puzzle.goal().is_met_by(state))
        .map(|(_, count)| count)
        .sum()
}
