//! M(s): the arithmetic lower bound on the moves until a group of jugs G holds t in total.
//!
//! Write t = Σ (kⱼ·cⱼ + eⱼ·sⱼ), with integers kⱼ and each eⱼ 0 or 1: a multiple of each capacity,
//! plus some of the current levels. M is the minimum of Σ |2kⱼ + eⱼ − uⱼ| over all such sums, where
//! uⱼ is 1 for a jug in G. It is 0 at a goal, and one move lowers it by at most 1;
//! `docs/proofs.md` has the proof.
//!
//! Each term is 2 for every multiple of the capacity, plus the weight of one of three choices for
//! its jug. So M is the minimum, over the choices, of their weights plus 2·D(t − their amounts),
//! where D is the [`CoefficientTable`].
//!
//! | Jug | Amount for weight 0 | Amounts for weight 1 |
//! | --- | --- | --- |
//! | in G | its level | 0, or its capacity |
//! | not in G | 0 | its level, or its level minus its capacity |

use waterjug_model::MAX_JUGS;

use crate::CoefficientTable;

/// The branch and bound that computes M for one state.
pub(crate) struct Minimization<'a> {
    pub(crate) table: &'a CoefficientTable,
    /// Their sum must fit in an `i64`.
    pub(crate) capacities: &'a [u64],
    pub(crate) levels: &'a [u64],
    /// The search ends at the first value that is at most this.
    pub(crate) floor: u32,
}

impl Minimization<'_> {
    /// The minimum of `ceiling` and M, over the sums whose D is in the table. `group` has a bit for
    /// each jug in G.
    pub(crate) fn compute_lower_bound(&self, group: u32, amount: u64, ceiling: u32) -> u32 {
        // For each jug, what its two choices of weight 1 add to its choice of weight 0.
        let mut choices = [[0; 2]; MAX_JUGS];
        let mut remainder = amount.cast_signed();
        for (jug, (&capacity, &level)) in self.capacities.iter().zip(self.levels).enumerate() {
            let (level, room) = (level.cast_signed(), (capacity - level).cast_signed());
            if group & (1 << jug) == 0 {
                choices[jug] = [level, -room];
            } else {
                choices[jug] = [-level, room];
                remainder -= level;
            }
        }
        let best = ceiling.min(self.get_cost(remainder, 0));
        self.try_choices(&choices[..self.levels.len()], remainder, 1, best)
    }

    /// Gives one more jug a choice of weight 1, which makes the total `weight`. `remainder` is t
    /// minus the amounts chosen so far. Returns the new value of `best`.
    fn try_choices(
        &self,
        mut choices: &[[i64; 2]],
        remainder: i64,
        weight: u32,
        mut best: u32,
    ) -> u32 {
        while best > self.floor.max(weight)
            && let Some(&changes) = choices.split_off_first()
        {
            for change in changes {
                if change != 0 {
                    best = best.min(self.get_cost(remainder - change, weight));
                    if !choices.is_empty() && weight + 1 < best {
                        best = self.try_choices(choices, remainder - change, weight + 1, best);
                    }
                }
            }
        }
        best
    }

    fn get_cost(&self, remainder: i64, weight: u32) -> u32 {
        self.table.get(remainder).map_or(u32::MAX, |norm| weight + 2 * norm)
    }
}
