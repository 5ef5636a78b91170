//! The formula for the fewest moves, in a form that is easy to minimise.
//!
//! Give each jug, of capacity c and level s, an integer *count* n. It represents ⌊n/2⌋·c, plus s
//! if n is odd, and costs |n| moves. In the goal jug, which ends with the amount, it costs |n − 1|.
//! The fewest moves are the minimum cost of any counts that together represent the amount.
//!
//! Once it is chosen which counts are odd, a jug with the coefficient k costs |4k − centre| / 2,
//! rounded down, for a small *centre*. So the task is to minimise the L1 *norm* of the vector of
//! *offsets* 4k − centre, among the coefficients that give the amount.
//! For example, an even count n = 2k outside the goal jug has centre 0, and costs |4k| / 2 = |n|.

use tinyvec::ArrayVec;
use waterjug_model::{MAX_JUGS, Place, Reduced};

use super::lattice::Vector;

/// A set of jugs, one bit each.
pub(super) type JugSet = u32;

/// One puzzle, in its lowest terms.
pub(super) struct Formula<'a> {
    pub(super) capacities: &'a [u64],
    start: &'a [u64],
    amount: u64,
    /// The jugs that may end with the amount.
    goal_jugs: JugSet,
    /// The jugs that start neither empty nor full.
    partly_full: JugSet,
}

/// A count for each jug. Together they represent the amount.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub(super) by_jug: ArrayVec<[i64; MAX_JUGS]>,
    pub(super) goal_jug: usize,
}

impl<'a> Formula<'a> {
    /// `None` if the amount is not a multiple of the unit, or does not fit in `place`.
    #[inline]
    pub(super) fn new(reduced: &'a Reduced, place: Place, amount: u64) -> Option<Self> {
        let in_units = amount / reduced.unit;
        let mut goal_jugs = 0;
        let mut partly_full = 0;
        for (jug, (&capacity, &level)) in reduced.capacities.iter().zip(&reduced.start).enumerate()
        {
            let is_allowed = place == Place::Any || place == Place::Jug(reduced.jugs[jug]);
            goal_jugs |= JugSet::from(is_allowed && in_units <= capacity) << jug;
            partly_full |= JugSet::from(0 < level && level < capacity) << jug;
        }
        (goal_jugs != 0 && in_units * reduced.unit == amount).then_some(Self {
            capacities: &reduced.capacities,
            start: &reduced.start,
            amount: in_units,
            goal_jugs,
            partly_full,
        })
    }

    /// Each jug that may end with the amount.
    #[inline]
    pub(super) fn iter_goal_jugs(&self) -> impl Iterator<Item = usize> {
        iter_members(self.goal_jugs)
    }

    /// Each choice of the jugs whose count is odd, so that their start level is in the sum.
    ///
    /// An empty or full jug is in none. Its level is a multiple of its capacity, so an odd and an
    /// even count represent the same amount, and its centre lies half way between the two.
    #[inline]
    pub(super) fn iter_odd_sets(&self) -> impl Iterator<Item = JugSet> {
        let all = self.partly_full;
        // This enumerates the subsets of `all` in increasing order.
        std::iter::successors(Some(0), move |&set: &JugSet| {
            (set != all).then(|| set.wrapping_sub(all) & all)
        })
    }

    /// The amount minus the start levels of `odd`, which multiples of the capacities must sum to.
    #[inline]
    pub(super) fn compute_remainder(&self, odd: JugSet) -> i128 {
        let start_total: u64 = iter_members(odd).map(|jug| self.start[jug]).sum();
        i128::from(self.amount) - i128::from(start_total)
    }

    /// The centre of `jug`, which is from −2 to 3.
    #[inline]
    pub(super) fn get_centre(&self, jug: usize, odd: JugSet, goal_jug: usize) -> i8 {
        let is_in = |set: JugSet| set & (1 << jug) != 0;
        let as_other_jug = if is_in(self.partly_full) {
            if is_in(odd) { -2 } else { 0 }
        } else if self.start[jug] == 0 {
            -1
        } else {
            1
        };
        as_other_jug + 2 * i8::from(jug == goal_jug)
    }
}

/// The work limit was reached before the incumbent was proved optimal.
#[derive(Clone, Copy, Debug)]
pub(super) struct WorkLimitExceeded;

/// The best counts so far, and the remaining budget of steps.
pub(super) struct Incumbent {
    /// The cost of the best counts.
    pub(super) moves: u128,
    best: Option<(Vector, usize)>,
    /// The goal jug of the offsets that are passed to `update`.
    pub(super) goal_jug: usize,
    remaining_steps: u64,
}

impl Incumbent {
    pub(super) fn new(max_steps: u64) -> Self {
        Self { moves: u128::MAX, best: None, goal_jug: 0, remaining_steps: max_steps }
    }

    /// Keeps these offsets if they are the cheapest yet.
    #[inline]
    pub(super) fn update(&mut self, offsets: &[i128]) {
        if count_moves(offsets) < self.moves {
            self.moves = count_moves(offsets);
            let mut kept = [0; MAX_JUGS];
            kept[..offsets.len()].copy_from_slice(offsets);
            self.best = Some((kept, self.goal_jug));
        }
    }

    /// The maximum L1 norm of cheaper offsets that are odd in the same jugs as `offsets`. `update`
    /// must have been called.
    #[inline]
    pub(super) fn get_max_improving_norm(&self, offsets: &[i128]) -> i128 {
        let odd_count: i128 = offsets.iter().map(|offset| offset & 1).sum();
        2 * (self.moves.cast_signed() - 1) + odd_count
    }

    #[inline]
    pub(super) fn consume_steps(&mut self, steps: u64) -> Result<(), WorkLimitExceeded> {
        self.remaining_steps = self.remaining_steps.checked_sub(steps).ok_or(WorkLimitExceeded)?;
        Ok(())
    }

    /// The counts that the best offsets come from.
    pub(super) fn compute_counts(&self, jug_count: usize) -> Option<Counts> {
        let &(ref offsets, goal_jug) = self.best.as_ref()?;
        let to_count = |(jug, offset): (usize, &i128)| {
            // Division rounds toward 0, which picks the cheaper count of an empty or full jug.
            let count = offset / 2 + i128::from(jug == goal_jug);
            i64::try_from(count).expect("a shortest plan has fewer than 2^63 moves")
        };
        let by_jug = offsets[..jug_count].iter().enumerate().map(to_count).collect();
        Some(Counts { by_jug, goal_jug })
    }
}

/// The cost of these offsets.
#[inline]
fn count_moves(offsets: &[i128]) -> u128 {
    offsets.iter().map(|offset| offset.unsigned_abs() / 2).sum()
}

#[inline]
fn iter_members(mut set: JugSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}
