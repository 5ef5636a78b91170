//! The cheapest counts, by trying every count for all but two jugs.
//!
//! A jug's count n represents ⌊n/2⌋ times its capacity, plus its level if n is odd. It costs
//! |n| moves, or |n − 1| in the goal jug. The last two counts follow from one congruence.

use super::{
    euclid::{compute_gcd, invert_modulo},
    jug::{JugInfo, MoveCount},
};

/// There must be two jugs or more, one of them a possible goal, and counts that represent `amount`.
/// Counts that cost more than any `ceiling` are not tried.
pub(super) fn enumerate_counts(
    jugs: &[JugInfo],
    amount: i128,
    ceiling: Option<u128>,
    budget: u64,
) -> MoveCount {
    let mut jugs = jugs.to_vec();
    jugs.sort_by_key(|jug| jug.capacity);
    let (others, pair) = jugs.split_at(jugs.len() - 2);
    let cutoff = ceiling.and_then(|moves| i128::try_from(moves + 1).ok()).unwrap_or(i128::MAX);
    let mut enumeration =
        Enumeration { pair: Pair::new(pair[0], pair[1]), best: cutoff, limit: 0, budget };

    // With three jugs there is one loop, which the best cost so far ends. With more, the search
    // repeats under a rising limit on cost, so that no inner loop is unbounded.
    let mut next_limit = if others.len() > 1 { 2 } else { i128::MAX };
    loop {
        let ruled_out = enumeration.limit;
        enumeration.limit = next_limit;
        let no_counts = PartialCounts { remainder: amount, cost: 0, goal_delta: 1 };
        if let Err(reached) = enumeration.try_counts(others, no_counts) {
            let lower_bound =
                if others.len() == 1 { reached.min(enumeration.best) } else { ruled_out };
            return MoveCount::AtLeast(lower_bound.max(0).unsigned_abs());
        }
        if enumeration.best <= enumeration.limit {
            let create_result =
                if enumeration.best < cutoff { MoveCount::Exactly } else { MoveCount::AtLeast };
            return create_result(enumeration.best.unsigned_abs());
        }
        next_limit += next_limit / others.len() as i128 + 1;
    }
}

/// The counts of some of the jugs.
#[derive(Clone, Copy)]
struct PartialCounts {
    /// The amount minus what they represent.
    remainder: i128,
    /// Their cost if none is the goal jug.
    cost: i128,
    /// The minimum change in cost from making one of them the goal jug, from −1 to 1.
    goal_delta: i128,
}

impl PartialCounts {
    fn add_count(self, jug: JugInfo, count: i128) -> Self {
        let goal_delta = match count {
            _ if !jug.may_be_goal => 1,
            1.. => -1,
            // An empty jug's count 1 also represents 0, and is free in the goal jug.
            0 if jug.level == 0 => 0,
            _ => 1,
        };
        Self {
            remainder: self.remainder - (count >> 1) * jug.capacity - (count & 1) * jug.level,
            cost: self.cost + count.abs(),
            goal_delta: self.goal_delta.min(goal_delta),
        }
    }
}

impl JugInfo {
    fn is_partly_full(self) -> bool {
        0 < self.level && self.level < self.capacity
    }

    /// In an empty or full jug two counts represent each amount. Whether `count` is the cheaper.
    fn is_canonical_count(self, count: i128) -> bool {
        let is_odd = count & 1 == 1;
        self.is_partly_full() || is_odd == if self.level == 0 { count < 0 } else { count > 0 }
    }

    /// The cheapest count for `coefficient` capacities, plus a partial level if it `adds_level`.
    fn get_cheapest_count(self, coefficient: i128, adds_level: bool) -> i128 {
        if self.is_partly_full() {
            2 * coefficient + i128::from(adds_level)
        } else if self.level == 0 {
            2 * coefficient + i128::from(coefficient < 0)
        } else {
            2 * coefficient - i128::from(coefficient > 0)
        }
    }
}

struct Enumeration {
    pair: Pair,
    /// The minimum cost found.
    best: i128,
    /// Every solution that costs less than this is tried.
    limit: i128,
    budget: u64,
}

impl Enumeration {
    /// Tries every count of `others`. If the budget runs out, the error is the cost reached.
    fn try_counts(&mut self, others: &[JugInfo], partial: PartialCounts) -> Result<(), i128> {
        let Some((&jug, others)) = others.split_first() else {
            let congruences = self.pair.level_choices.len() as u64;
            self.budget = self.budget.checked_sub(congruences).ok_or(partial.cost - 1)?;
            self.best = self.pair.find_min_cost(partial, self.best);
            return Ok(());
        };
        let mut magnitude = 0;
        // The goal jug saves one move at most.
        while partial.cost + magnitude - 1 < self.best.min(self.limit) {
            let sign_count = if magnitude == 0 { 1 } else { 2 };
            for count in [magnitude, -magnitude].into_iter().take(sign_count) {
                if jug.is_canonical_count(count) {
                    self.try_counts(others, partial.add_count(jug, count))?;
                }
            }
            magnitude += 1;
        }
        Ok(())
    }
}

/// The two jugs whose coefficients solve x·small + y·large = remainder.
struct Pair {
    small: JugInfo,
    large: JugInfo,
    gcd: i128,
    /// The values of x repeat with this period.
    period: i128,
    /// The x that goes with a remainder of one gcd.
    inverse: i128,
    /// Each choice of whose level is in the sum.
    level_choices: Vec<[bool; 2]>,
}

impl Pair {
    fn new(small: JugInfo, large: JugInfo) -> Self {
        let gcd = compute_gcd([small.capacity, large.capacity]);
        let period = large.capacity / gcd;
        let mut level_choices = vec![[false, false], [true, false], [false, true], [true, true]];
        level_choices.retain(|&[of_small, of_large]| {
            (!of_small || small.is_partly_full()) && (!of_large || large.is_partly_full())
        });
        let inverse = invert_modulo(small.capacity / gcd, period);
        Self { small, large, gcd, period, inverse, level_choices }
    }

    /// The minimum cost of `partial` with counts for these two, or `best` if that is lower.
    fn find_min_cost(&self, partial: PartialCounts, mut best: i128) -> i128 {
        for &[adds_small, adds_large] in &self.level_choices {
            let remainder = partial.remainder
                - i128::from(adds_small) * self.small.level
                - i128::from(adds_large) * self.large.level;
            if self.gcd > 1 && remainder % self.gcd != 0 {
                continue;
            }
            let quotient = if self.gcd > 1 { remainder / self.gcd } else { remainder };
            let min_x = (quotient % self.period * self.inverse).rem_euclid(self.period);

            // A period's change in x costs more than the change in y saves, so the best x is near 0.
            for x in [min_x - self.period, min_x, min_x + self.period] {
                if partial.cost + 2 * x.abs() - 2 < best {
                    let y = (remainder - x * self.small.capacity) / self.large.capacity;
                    let complete = partial
                        .add_count(self.small, self.small.get_cheapest_count(x, adds_small))
                        .add_count(self.large, self.large.get_cheapest_count(y, adds_large));
                    best = best.min(complete.cost + complete.goal_delta);
                }
            }
        }
        best
    }
}
