//! The fewest moves from a table of the integers, for capacities that are not too large.
//!
//! Trying every count takes too long where the answer is long, as with nearly equal jugs. The table
//! costs the same for any jugs of its size.

use std::collections::VecDeque;

use super::{euclid::compute_gcd, jug::JugInfo};

/// A look-up tries three counts for each jug in every combination, which is too slow for more jugs.
const MAX_JUGS: usize = 10;
const UNKNOWN: u32 = u32::MAX;

/// For each multiple of the gcd up to the capacities' sum, the minimum L1 norm of the capacity
/// coefficients that give it.
#[derive(Debug)]
pub(super) struct Table {
    gcd: i128,
    norms: Vec<u32>,
}

impl Table {
    /// About how many congruences take as long as the table does. `None` if it is of no use.
    pub(super) fn estimate_work(jugs: &[JugInfo]) -> Option<u64> {
        let entry_count = sum_capacities(jugs) / compute_gcd(jugs.iter().map(|jug| jug.capacity));
        let work = u64::try_from(entry_count * jugs.len() as i128).ok()?;
        (3..=MAX_JUGS).contains(&jugs.len()).then_some(work)
    }

    /// Breadth-first search from 0. An amount and its negative have the same norm.
    pub(super) fn new(jugs: &[JugInfo]) -> Self {
        let gcd = compute_gcd(jugs.iter().map(|jug| jug.capacity));
        let to_index = |amount: i128| usize::try_from(amount / gcd).expect("the table is small");
        let steps: Vec<usize> = jugs.iter().map(|jug| to_index(jug.capacity)).collect();
        let mut norms = vec![UNKNOWN; to_index(sum_capacities(jugs)) + 1];
        norms[0] = 0;
        let mut queue = VecDeque::from([0_usize]);
        while let Some(amount) = queue.pop_front() {
            for next in steps.iter().flat_map(|&step| [amount + step, amount.abs_diff(step)]) {
                if norms.get(next) == Some(&UNKNOWN) {
                    norms[next] = norms[amount] + 1;
                    queue.push_back(next);
                }
            }
        }
        Self { gcd, norms }
    }

    /// Some counts must represent `amount`.
    pub(super) fn find_fewest_moves(&self, jugs: &[JugInfo], amount: i128) -> u128 {
        let goals = (0..jugs.len()).filter(|&index| jugs[index].may_be_goal);
        let costs = goals.filter_map(|goal| self.find_min_cost(jugs, goal, amount));
        costs.min().expect("some counts represent the amount")
    }

    /// Each jug takes the count that costs nothing (1 in the goal jug, 0 elsewhere), or one to either
    /// side of it at 1 move. The table gives the rest, at 2 moves for each unit of the norm.
    fn find_min_cost(&self, jugs: &[JugInfo], goal: usize, remainder: i128) -> Option<u128> {
        let Some((jug, others)) = jugs.split_last() else {
            let index = usize::try_from(remainder.abs() / self.gcd).ok()?;
            let norm = self.norms.get(index).filter(|_| remainder % self.gcd == 0);
            return norm.map(|&norm| 2 * u128::from(norm));
        };
        let &JugInfo { capacity, level, .. } = jug;
        let choices = if others.len() == goal {
            [(level, 0), (0, 1), (capacity, 1)]
        } else {
            [(0, 0), (level, 1), (level - capacity, 1)]
        };
        let get_total_cost = |(amount, moves): (i128, u128)| {
            Some(moves + self.find_min_cost(others, goal, remainder - amount)?)
        };
        choices.into_iter().filter_map(get_total_cost).min()
    }
}

fn sum_capacities(jugs: &[JugInfo]) -> i128 {
    jugs.iter().map(|jug| jug.capacity).sum()
}
