//! Gives each reachable state a small number, its *rank*, so that a table of states can be an array.
//!
//! The states are the points of a box, with one axis for each jug. The plain way to number them is
//! to read the levels as the digits of a number in a mixed radix.
//!
//! But after any move some jug is empty or full, so the reachable states lie on the box's surface.
//! With few jugs that is a tiny part of it: 4c of the c² points for two jugs of capacity c. A line
//! along which every level rises together meets the surface twice. It enters where some jug is
//! empty, and leaves where some jug is full. So a state is identified by its line, whose digits are
//! the levels' differences from the smallest jug's, and by one more bit for its end of that line.
//!
//! Where the jugs only pour, the others imply the level of the largest jug, which is therefore no
//! digit. It falls as they rise, so a line also enters where that jug is full.

use waterjug_model::{MAX_JUGS, Move, Rules, Step};

use super::steps::{ANY_NUMBER, compute_weighted_sum, update_weighted_sum};

/// With more jugs than this there are hardly fewer lines than points, so points are numbered.
const MAX_LINE_JUGS: usize = 4;
/// Two jugs' one digit is A − B, whichever is smaller, so that their weights are constants.
const TWO_JUG_WEIGHTS: [u64; 2] = [2, 2_u64.wrapping_neg()];

/// A rank is a weighted sum of the levels, plus 1 at the end where a line enters.
///
/// The methods number by points if `JUGS` is [`ANY_NUMBER`], and by lines if not.
#[derive(Debug, Default)]
pub(super) struct Ranking {
    weights: [u64; MAX_JUGS],
    /// Added to the weighted sum, so that no digit is negative.
    offset: u64,
    /// For each jug, the level at which a line enters the box.
    pub(super) entry_levels: [u64; MAX_LINE_JUGS],
    /// The number of `entry_levels`, which is 0 if states are numbered by points.
    pub(super) entry_level_count: usize,
    /// Every rank is below this.
    pub(super) size: u64,
}

impl Ranking {
    /// Numbers every point of the box.
    pub(super) fn use_points(&mut self, capacities: &[u64], rules: Rules) {
        let implied = find_implied_jug(capacities, rules);
        self.offset = 0;
        self.entry_level_count = 0;
        self.size = self.set_weights(capacities, 1, 0, |jug| Some(jug) != implied);
    }

    /// Numbers the two ends of every line, for two to four jugs that fit in even fields.
    #[inline]
    pub(super) fn use_lines(&mut self, capacities: &[u64], rules: Rules) {
        self.entry_levels = [0; MAX_LINE_JUGS];
        self.entry_level_count = capacities.len();
        if let [a, b] = *capacities {
            self.weights[..2].copy_from_slice(&TWO_JUG_WEIGHTS);
            self.offset = 2 * b;
            self.size = 2 * (a + b + 1) + 1;
            return;
        }
        let implied = find_implied_jug(capacities, rules);
        if let Some(jug) = implied {
            self.entry_levels[jug] = capacities[jug];
        }
        let others = (0..capacities.len()).filter(|&jug| Some(jug) != implied);
        let smallest = others.min_by_key(|&jug| capacities[jug]).expect("there are several jugs");
        let is_digit = |jug| jug != smallest && Some(jug) != implied;
        let ends = self.set_weights(capacities, 2, capacities[smallest], is_digit);

        // The smallest jug's level is subtracted from every digit.
        let multiplier_sum: u64 = self.weights[..capacities.len()].iter().sum();
        self.weights[smallest] = multiplier_sum.wrapping_neg();
        self.offset = capacities[smallest] * multiplier_sum;
        // The last rank is for a start that lies inside the box.
        self.size = ends + 1;
    }

    /// Gives each jug that is a digit its mixed-radix weight, and the others 0. A digit can exceed
    /// its jug's capacity by `extra`. Returns the weight that would come next.
    fn set_weights(
        &mut self,
        capacities: &[u64],
        lowest_multiplier: u64,
        extra: u64,
        is_digit: impl Fn(usize) -> bool,
    ) -> u64 {
        let mut multiplier = lowest_multiplier;
        for (jug, capacity) in capacities.iter().enumerate() {
            self.weights[jug] = 0;
            if is_digit(jug) {
                self.weights[jug] = multiplier;
                multiplier *= capacity + extra + 1;
            }
        }
        multiplier
    }

    #[inline]
    pub(super) fn get_weight<const JUGS: usize>(&self, jug: usize) -> u64 {
        if JUGS == 2 { TWO_JUG_WEIGHTS[jug] } else { self.weights[jug] }
    }

    /// The rank, without the bit for the end of the line.
    #[inline(always)]
    pub(super) fn compute_sum<const JUGS: usize>(&self, levels: impl Iterator<Item = u64>) -> u64 {
        compute_weighted_sum(levels, |jug| self.get_weight::<JUGS>(jug)).wrapping_add(self.offset)
    }

    /// The rank of a state on the box's surface.
    #[inline]
    pub(super) fn compute_rank<const JUGS: usize>(&self, levels: &[u64]) -> u64 {
        self.compute_sum::<JUGS>(levels.iter().copied()) + u64::from(self.is_entry::<JUGS>(levels))
    }

    /// The rank of the start, which is the only state that can be inside the box.
    #[inline]
    pub(super) fn compute_start_rank<const JUGS: usize>(
        &self,
        levels: &[u64],
        capacities: &[u64],
    ) -> u64 {
        let is_partly_full = |jug: usize| 0 < levels[jug] && levels[jug] < capacities[jug];
        let is_inside = JUGS != ANY_NUMBER && (0..JUGS).all(is_partly_full);
        if is_inside { self.size - 1 } else { self.compute_rank::<JUGS>(levels) }
    }

    /// The rank of the state that `step` leads to from `levels`, which have this weighted `sum`.
    #[inline(always)]
    pub(super) fn compute_rank_after<const JUGS: usize>(
        &self,
        levels: &[u64],
        sum: u64,
        step: Step,
    ) -> u64 {
        let sum = update_weighted_sum(sum, step, |jug| self.get_weight::<JUGS>(jug));
        if JUGS == ANY_NUMBER {
            return sum;
        }
        let mut next: [u64; JUGS] = std::array::from_fn(|jug| levels[jug]);
        step.apply(&mut next);
        // Where there is a tap or a drain, no jug is implied, and every entry level is 0.
        let is_entry = match step.action {
            Move::Fill(filled) => any_jug::<JUGS>(|jug| jug != filled.index() && next[jug] == 0),
            Move::Empty(_) => true,
            Move::Pour(..) => self.is_entry::<JUGS>(&next),
        };
        sum + u64::from(is_entry)
    }

    #[inline]
    fn is_entry<const JUGS: usize>(&self, levels: &[u64]) -> bool {
        let get_entry_level = |jug: usize| if JUGS == 2 { 0 } else { self.entry_levels[jug] };
        any_jug::<JUGS>(|jug| levels[jug] == get_entry_level(jug))
    }
}

/// Whether any jug passes `test`. `Iterator::any` would branch unpredictably on each jug.
#[inline]
fn any_jug<const JUGS: usize>(test: impl Fn(usize) -> bool) -> bool {
    let mut any = false;
    for jug in 0..JUGS {
        any |= test(jug);
    }
    any
}

/// The jug whose level follows from the others', because the total never changes.
fn find_implied_jug(capacities: &[u64], rules: Rules) -> Option<usize> {
    let largest = (0..capacities.len()).max_by_key(|&jug| capacities[jug]);
    largest.filter(|_| rules == Rules::POUR_ONLY)
}
