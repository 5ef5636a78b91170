//! The estimate for a whole goal, combined from consistent parts.
//!
//! A bound is *consistent* if it is 0 at goals and falls by at most 1 a move. The minimum or the
//! maximum of consistent bounds is consistent, and so is the minimum of one and a constant.

use tinyvec::ArrayVec;
use waterjug_model::{Cost, Goal, MAX_JUGS, Place, Puzzle, Rules};
use waterjug_search::{Demand, Estimate};

use crate::{CoefficientTable, arithmetic::Minimization};

/// The arithmetic bound takes up to 3^jugs look-ups. With more jugs than this it is used only
/// where it is nearly exact, and so is needed for few states.
const MAX_JUGS_FOR_ANY_PUZZLE: usize = 6;
/// A jug that starts partly full has more choices, so such a start allows only this many jugs.
const MAX_JUGS_FOR_ANY_START: usize = 9;
/// It is not used if the states of an optimal plan alone could take more look-ups than this.
const MAX_LOOKUP_COUNT: u64 = 4_000_000_000;
/// The estimate of a state with no path to a goal. Sums with it do not overflow.
const UNREACHABLE: u32 = 1 << 28;

/// A consistent lower bound on the remaining moves, for one puzzle.
pub struct Bound<'a> {
    capacities: &'a [u64],
    table: &'a mut CoefficientTable,
    /// The demands of each alternative of the goal.
    alternatives: Vec<ArrayVec<[Demand; MAX_JUGS]>>,
    uses_arithmetic: bool,
    /// No estimate is higher than this.
    ceiling: u32,
}

impl<'a> Bound<'a> {
    /// The bound for `puzzle`, which grows `table` on demand.
    pub fn new(puzzle: &'a Puzzle, table: &'a mut CoefficientTable) -> Self {
        let reduced = puzzle.setup().reduced();
        table.prepare(&reduced.capacities);
        let list_demands = |goal| Demand::from_goal(goal, puzzle.setup()).collect();
        let mut bound = Self {
            capacities: &reduced.capacities,
            table,
            alternatives: puzzle.goal().alternatives().iter().map(list_demands).collect(),
            uses_arithmetic: is_arithmetic_worthwhile(puzzle),
            ceiling: UNREACHABLE,
        };

        let start_estimate = bound.estimate_moves(&reduced.start);
        // A state that has lost a useful amount can be very far from the goal. The exact distance
        // does not matter, and computing it would grow the table needlessly.
        bound.ceiling = UNREACHABLE.min(4 * start_estimate + 8);

        // If the start is beyond the largest table, every state near it gets the same estimate.
        if start_estimate == bound.get_min_missing_cost() {
            bound.uses_arithmetic &= bound.table.grow();
        }
        let jug_count = reduced.jugs.len();
        let lookup_count = u64::from(start_estimate) * (jug_count.pow(3) << jug_count) as u64;
        bound.uses_arithmetic &= lookup_count <= MAX_LOOKUP_COUNT;
        bound
    }

    /// A lower bound on the moves from `levels`, which are in the puzzle's lowest terms, to a goal.
    pub fn estimate_moves(&mut self, levels: &[u64]) -> u32 {
        let mut min_bound = u32::MAX;
        for alternative in 0..self.alternatives.len() {
            let mut bound = self.compute_counting_bound(levels, &self.alternatives[alternative]);
            if self.uses_arithmetic {
                for index in 0..self.alternatives[alternative].len() {
                    let demand = self.alternatives[alternative][index];
                    bound = bound.max(self.compute_arithmetic_bound(levels, demand, bound));
                }
            }
            min_bound = min_bound.min(bound);
        }
        min_bound
    }

    /// A bound from the demands that are not met, each of which names its own jug. A move changes
    /// at most two jugs, and leaves at most one of those partly full. So the remaining moves
    /// are at least half those demands, and at least as many as need a jug partly full.
    fn compute_counting_bound(&self, levels: &[u64], demands: &[Demand]) -> u32 {
        let mut unmet_count: u32 = 0;
        let mut partial_count = 0;
        for demand in demands.iter().filter(|demand| !demand.is_met_by(levels)) {
            let capacity = self.capacities.get(demand.jugs.trailing_zeros() as usize);
            unmet_count += 1;
            partial_count += u32::from((1..*capacity.unwrap_or(&0)).contains(&demand.amount));
        }
        unmet_count.div_ceil(2).max(partial_count)
    }

    /// The arithmetic bound for one demand, or any value up to `floor` if it is at most that.
    ///
    /// The table grows until the result is exact or the table is at its limit, so the result does
    /// not depend on earlier calls.
    fn compute_arithmetic_bound(&mut self, levels: &[u64], demand: Demand, floor: u32) -> u32 {
        if demand.jugs == 0 {
            return self.ceiling;
        }
        loop {
            let missing_cost = self.get_min_missing_cost();
            let minimization =
                Minimization { table: self.table, capacities: self.capacities, levels, floor };
            let mut best = self.ceiling.min(missing_cost.saturating_add(1));
            for group in demand.iter_groups() {
                if best > floor {
                    best = minimization.compute_lower_bound(group, demand.amount, best);
                }
            }
            if best <= missing_cost || !self.table.grow() {
                return best.min(missing_cost);
            }
        }
    }

    /// A lower bound on the cost of a sum whose D is not in the table yet.
    fn get_min_missing_cost(&self) -> u32 {
        self.table.get_missing_lower_bound().saturating_mul(2)
    }
}

/// Whether the arithmetic bound could save more than it costs, judging by the puzzle's form.
fn is_arithmetic_worthwhile(puzzle: &Puzzle) -> bool {
    let setup = puzzle.setup();
    let jug_count = setup.reduced().jugs.len();
    let sum_fits = i64::try_from(Place::Total.get_capacity(&setup.reduced().capacities)).is_ok();
    let is_nearly_exact = puzzle.goal().is_single_amount()
        && setup.rules() == Rules::ALL
        && (setup.starts_empty() || jug_count <= MAX_JUGS_FOR_ANY_START);
    // Three jugs that only pour have few successors to each state, so a bound saves little.
    let has_few_successors = jug_count <= 3 && setup.rules() == Rules::POUR_ONLY;
    let is_cheap = jug_count <= MAX_JUGS_FOR_ANY_PUZZLE && !has_few_successors;
    sum_fits && (is_nearly_exact || is_cheap)
}

/// A consistent lower bound on any cost. It is the maximum of the remaining moves times the minimum
/// cost of a move, and the water that the jugs still lack for the goal, which only the tap can give.
pub(crate) struct CostBound<'a> {
    moves: Bound<'a>,
    min_move_cost: u64,
    /// The water that the goal needs in total; 0 if water costs nothing.
    water_needed: u64,
    unit: u64,
}

impl<'a> CostBound<'a> {
    #[inline]
    pub(crate) fn new(puzzle: &'a Puzzle, cost: Cost, table: &'a mut CoefficientTable) -> Self {
        let unit = puzzle.setup().reduced().unit;
        let sum_amounts = |goal: &Goal| goal.amounts().fold(0, u64::saturating_add);
        let find_min_water =
            || puzzle.goal().alternatives().iter().map(sum_amounts).fold(u64::MAX, u64::min);
        let (min_move_cost, water_needed) = match cost {
            Cost::Moves => (1, 0),
            Cost::Water => (0, find_min_water()),
            Cost::Moved => (unit, find_min_water()),
            Cost::Price(prices) => (prices.fill.min(prices.empty).min(prices.pour).into(), 0),
        };
        Self { moves: Bound::new(puzzle, table), min_move_cost, water_needed, unit }
    }

    /// `levels` are in the puzzle's lowest terms.
    #[inline]
    pub(crate) fn estimate(&mut self, levels: &[u64]) -> Estimate {
        let moves = self.moves.estimate_moves(levels);
        let mut cost = self.min_move_cost.saturating_mul(moves.into());
        if self.water_needed > 0 {
            let water_held = levels.iter().sum::<u64>() * self.unit;
            cost = cost.max(self.water_needed.saturating_sub(water_held));
        }
        Estimate::integer(cost, moves)
    }
}

#[cfg(test)]
mod tests;
