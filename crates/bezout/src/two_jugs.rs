//! The closed form for two jugs: an optimal plan to any goal, under any standard cost.
//!
//! From any start and to any goal, some optimal plan is at most two opening moves and then one *run*:
//! fill one jug whenever it is empty, empty the other whenever it is full, and otherwise pour the
//! first into the second. One linear congruence gives the step at which a run reaches a state. So
//! the solver evaluates a few dozen candidates, in O(log capacity) time, and keeps the cheapest.

pub(crate) mod classic;
mod pair;
mod plan;
mod run;

use tinyvec::ArrayVec;
use waterjug_model::{Cost, Goal, Jug, Move, OptimalityProof, PathCost, Place, Plan, Puzzle, Step};

use self::{
    pair::{Pair, State},
    plan::{OpeningAndRun, Subject},
    run::{Position, ResidueCycle, Run},
};

/// An optimal plan, if there is any plan. At most two jugs may have a capacity above 0.
pub(crate) fn find_plan(puzzle: &Puzzle, objective: Cost) -> Option<Plan> {
    let pair = Pair::new(puzzle.setup());
    let cycle = ResidueCycle::new(pair.capacities);
    let ends = list_run_ends(puzzle.goal(), &pair, &cycle);
    let mut best = None;
    let mut min_cost = PathCost { cost: u128::MAX, moves: 0 };

    for_each_opening(&pair, objective, |opening| {
        let mut keep_if_cheaper = |path_cost: PathCost, run: Option<Run>| {
            if path_cost < min_cost {
                best = Some((opening.moves, run));
                min_cost = path_cost;
            }
        };
        if pair.meets_goal(puzzle.goal(), opening.end) {
            return keep_if_cheaper(opening.path_cost(), None);
        }
        let from = cycle.compute_position(opening.end);
        for &(end, to) in &ends {
            let Some([from_a, from_b]) = cycle.count_turns(from, to) else { continue };
            for (is_from_a, turns) in [(true, from_a), (false, from_b)] {
                if let Some(run) = Run::new(pair.capacities, is_from_a, opening.end, end, turns) {
                    let path_cost = opening.path_cost() + run.compute_path_cost(objective);
                    keep_if_cheaper(path_cost, Some(run));
                }
            }
        }
    });
    let (opening, run) = best?;
    let subject = choose_subject(puzzle);
    Some(OpeningAndRun { pair, opening, run, subject, proof: OptimalityProof::BestRun }.into_plan())
}

/// If the goal has several amounts, the subject is the one that leaves its jug partly full.
fn choose_subject(puzzle: &Puzzle) -> Subject {
    let is_partly_full = |&(place, amount): &(Place, u64)| {
        (1..place.get_capacity(puzzle.setup().capacities())).contains(&amount)
    };
    let goal = puzzle.goal();
    match *goal {
        Goal::Amount(Place::Total, _) => Subject::Total,
        Goal::Amount(_, amount) => Subject::Level(amount),
        _ => Subject::Level(goal.demands().find(is_partly_full).map_or(0, |demand| demand.1)),
    }
}

/// The goal states at which a run can end: one jug is empty or full, and the other is partly full.
fn list_run_ends(
    goal: &Goal,
    pair: &Pair,
    cycle: &ResidueCycle,
) -> ArrayVec<[(State, Position); 8]> {
    let [a, b] = pair.capacities;
    let mut ends = ArrayVec::new();
    let mut add_if_goal = |end: State, jug: usize| {
        let is_partly_full = 0 < end[jug] && end[jug] < pair.capacities[jug];
        if is_partly_full && b > 0 && pair.meets_goal(goal, end) {
            ends.push((end, cycle.compute_position(end)));
        }
    };
    for (place, amount) in goal.demands() {
        let get_level_beside =
            |other: u64| if place == Place::Total { amount.saturating_sub(other) } else { amount };
        for (x, y) in [(0, 0), (a, b)] {
            add_if_goal([get_level_beside(y), y], 0);
            add_if_goal([x, get_level_beside(x)], 1);
        }
    }
    ends
}

/// At most two moves from the start.
#[derive(Clone, Copy, Debug)]
struct Opening {
    moves: [Option<Move>; 2],
    end: State,
    /// The cost under the objective. Two moves of 10^18 fit in 64 bits.
    cost: u64,
    move_count: u8,
}

impl Opening {
    fn path_cost(&self) -> PathCost {
        PathCost { cost: self.cost.into(), moves: self.move_count.into() }
    }
}

/// Calls `visit` with each step that changes `state`, and the resulting state.
#[inline(always)]
fn for_each_step(pair: &Pair, state: State, mut visit: impl FnMut(Step, State)) {
    for action in [
        Move::Fill(Jug::A),
        Move::Fill(Jug::B),
        Move::Empty(Jug::A),
        Move::Empty(Jug::B),
        Move::Pour(Jug::A, Jug::B),
        Move::Pour(Jug::B, Jug::A),
    ] {
        let mut end = state;
        let step = Step::take(action, &pair.capacities, &mut end);
        if step.amount > 0 {
            visit(step, end);
        }
    }
}

/// Calls `visit` with each candidate opening: no move, any one move, and the cheapest path to
/// each corner, where every jug is empty or full. Any other second move is a step of a run.
#[inline(always)]
fn for_each_opening(pair: &Pair, objective: Cost, mut visit: impl FnMut(&Opening)) {
    let mut corners: [Option<Opening>; 4] = [None; 4];
    let mut add_candidate = |opening: Opening| {
        let get_corner_bit = |jug: usize| match opening.end[jug] {
            0 => Some(0),
            level => (level == pair.capacities[jug]).then_some(1),
        };
        match get_corner_bit(0).zip(get_corner_bit(1)).map(|(x, y)| &mut corners[2 * y + x]) {
            Some(best)
                if best.as_ref().is_none_or(|best| opening.path_cost() < best.path_cost()) =>
            {
                *best = Some(opening);
            }
            None if opening.move_count < 2 => visit(&opening),
            _ => {}
        }
    };

    add_candidate(Opening { moves: [None; 2], end: pair.start, cost: 0, move_count: 0 });
    for_each_step(pair, pair.start, |first, middle| {
        let cost = objective.of(first);
        let moves = [Some(first.action), None];
        add_candidate(Opening { moves, end: middle, cost, move_count: 1 });
        for_each_step(pair, middle, |second, end| {
            let moves = [Some(first.action), Some(second.action)];
            add_candidate(Opening { moves, end, cost: cost + objective.of(second), move_count: 2 });
        });
    });
    corners.iter().flatten().for_each(visit);
}
