//! What arithmetic can settle where the graph would be large.
//!
//! It rests on the theorem in `docs/proofs.md`: under all three rules, the fewest moves to one
//! amount in one jug are the minimum cost of any counts that represent it. The `bezout` crate finds
//! those counts by lattice reduction. Here they are found by trying them all, or from a table.

mod counts;
mod euclid;
mod impossibility;
mod jug;
mod table;

use waterjug_model::{Cost, Goal, PathCost, Place, Rules, Setup};

pub(super) use self::euclid::compute_gcd;
use self::{
    counts::enumerate_counts,
    impossibility::{compute_capacity_gcd, is_impossible},
    jug::{JugInfo, MoveCount, list_jugs},
    table::Table,
};
use super::{Method, ReferenceResult, rules};

/// The budget of congruences for a verdict, which takes about half a second.
const MAX_CONGRUENCES: u64 = 1 << 25;
/// The budget where no verdict depends on the result.
const MAX_OPTIONAL_CONGRUENCES: u64 = 1 << 17;

/// How much work to spend on finding the fewest moves.
#[derive(Clone, Copy, Debug)]
pub(super) enum Effort {
    Little,
    /// Enough to test a claim of this many moves, if the budget is likely to suffice.
    ToTest(u128),
    /// Enough to find them if they are no more than this.
    UpTo(u128),
}

/// The arithmetic of one setup. At least two jugs must have a capacity above 0; with fewer, the
/// graph is tiny, and is used instead.
#[derive(Debug, Default)]
pub(super) struct Arithmetic {
    table: Option<Table>,
}

impl Arithmetic {
    /// What arithmetic proves about `goal`. If it cannot settle the moves, it computes a lower bound
    /// on them only with `needs_bound`.
    pub(super) fn evaluate_goal(
        &mut self,
        setup: &Setup,
        goal: &Goal,
        effort: Effort,
        needs_bound: bool,
    ) -> ReferenceResult {
        if let Goal::AnyOf(goals) = goal {
            let evaluate = |goal| self.evaluate_goal(setup, goal, effort, needs_bound);
            return combine_alternatives(&Vec::from_iter(goals.iter().map(evaluate)));
        }
        let mut result = ReferenceResult::default();
        if rules::meets_goal(goal, setup.start()) {
            result.set_best(Cost::Moves, PathCost::default(), Method::Arithmetic);
            return result;
        }
        if is_impossible(setup, goal) {
            result.set_possible(false, Method::Arithmetic);
            return result;
        }
        let is_unrestricted = setup.rules() == Rules::ALL && setup.avoided().is_empty();
        match *goal {
            Goal::Amount(place @ (Place::Any | Place::Jug(_)), amount) if is_unrestricted => {
                result.set_possible(true, Method::Arithmetic);
                let jugs = list_jugs(setup, place, amount);
                match self.find_fewest_moves(&jugs, amount.into(), effort) {
                    MoveCount::Exactly(moves) => {
                        let best = PathCost { cost: moves, moves };
                        result.set_best(Cost::Moves, best, Method::Arithmetic);
                    }
                    MoveCount::AtLeast(moves) => {
                        result.raise_least_moves(moves, Method::Arithmetic);
                    }
                }
                return result;
            }
            // The jugs can be emptied first, and from empty they can make any such total.
            Goal::Amount(Place::Total, amount)
                if is_unrestricted && i128::from(amount) % compute_capacity_gcd(setup) == 0 =>
            {
                result.set_possible(true, Method::Arithmetic);
            }
            _ => {}
        }
        if needs_bound {
            result.raise_least_moves(compute_lower_bound(setup, goal), Method::Arithmetic);
        }
        result
    }

    /// Tries counts until that has cost as much as the table would, and then builds the table.
    fn find_fewest_moves(&mut self, jugs: &[JugInfo], amount: i128, effort: Effort) -> MoveCount {
        let (budget, ceiling) = match effort {
            Effort::ToTest(moves) if is_budget_sufficient(jugs, moves) => (MAX_CONGRUENCES, None),
            Effort::UpTo(moves) => (MAX_CONGRUENCES, Some(moves)),
            _ => (MAX_OPTIONAL_CONGRUENCES, None),
        };
        let Some(table_work) = Table::estimate_work(jugs).filter(|&work| work <= budget) else {
            return enumerate_counts(jugs, amount, ceiling, budget);
        };
        if self.table.is_none() {
            match enumerate_counts(jugs, amount, ceiling, table_work) {
                MoveCount::AtLeast(moves) if ceiling.is_none_or(|ceiling| moves <= ceiling) => {}
                result => return result,
            }
        }
        let table = self.table.get_or_insert_with(|| Table::new(jugs));
        MoveCount::Exactly(table.find_fewest_moves(jugs, amount))
    }
}

/// What follows for a goal from the `results` of its alternatives.
fn combine_alternatives(results: &[ReferenceResult]) -> ReferenceResult {
    let mut combined = ReferenceResult::default();
    let candidates = results.iter().filter(|result| result.is_possible() != Some(false));
    let Some(min_moves) = candidates.map(ReferenceResult::min_moves).min() else {
        combined.set_possible(false, Method::Arithmetic);
        return combined;
    };
    combined.raise_least_moves(min_moves, Method::Arithmetic);
    let mut optima = results.iter().filter_map(|result| result.best(Cost::Moves));
    if let Some(best) = optima.find(|best| best.moves == min_moves) {
        combined.set_best(Cost::Moves, best, Method::Arithmetic);
    } else if results.iter().any(|result| result.is_possible() == Some(true)) {
        combined.set_possible(true, Method::Arithmetic);
    }
    combined
}

/// A plan must meet each part of the goal, and fewer rules or forbidden states only remove plans.
fn compute_lower_bound(setup: &Setup, goal: &Goal) -> u128 {
    let mut bound = 0;
    for (place, amount) in goal.demands() {
        let jugs = list_jugs(setup, place, amount);
        if jugs.iter().any(|jug| jug.may_be_goal) {
            let (MoveCount::Exactly(moves) | MoveCount::AtLeast(moves)) =
                enumerate_counts(&jugs, amount.into(), None, MAX_OPTIONAL_CONGRUENCES);
            // For a total each jug is a goal jug, and so may cost one move less.
            let saved = if place == Place::Total { jugs.len() as u128 + 1 } else { 0 };
            bound = bound.max(moves.saturating_sub(saved));
        }
    }
    bound
}

/// Whether the whole budget is likely to suffice: for `claimed_moves`, or for as many moves as
/// random jugs of this size would need. This only saves time, and decides no verdict.
fn is_budget_sufficient(jugs: &[JugInfo], claimed_moves: u128) -> bool {
    let factorial = |n: usize| (1..=n).map(|factor| factor as f64).product::<f64>();
    let largest = jugs.iter().map(|jug| jug.capacity).max().unwrap_or(1) as f64;
    let free_count = jugs.len().saturating_sub(2);
    let typical_moves = (factorial(free_count + 1) * largest).powf(1.0 / (free_count + 1) as f64);
    let congruences =
        typical_moves.min(claimed_moves as f64).powf(free_count as f64) / factorial(free_count);
    congruences <= 4.0 * MAX_CONGRUENCES as f64
}
