//! The levels of all the jugs, side by side in 64 bits.

use waterjug_model::{MAX_JUGS, Step};

use super::steps::{ANY_NUMBER, compute_weighted_sum, update_weighted_sum};
use crate::State;

/// One bit is left spare, so that the number of ranks fits in 64 bits as well.
pub(super) const MAX_BITS: u32 = 63;

/// A jug's index, and its level.
type JugLevel = (usize, u64);

/// Whether each of these jugs fits in an equal share of the bits.
#[inline]
pub(super) fn fit_in_even_fields<const JUGS: usize>(capacities: &[u64]) -> bool {
    capacities.iter().all(|&capacity| capacity <= create_mask(get_even_width(JUGS)))
}

#[expect(clippy::cast_possible_truncation, reason = "there are at most 16 jugs")]
const fn get_even_width(jug_count: usize) -> u32 {
    u64::BITS / jug_count as u32
}

const fn create_mask(width: u32) -> u64 {
    (1 << width) - 1
}

/// The bits of one jug's level. The default is empty, and reads as 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    shift: u32,
    mask: u64,
}

impl Field {
    #[inline]
    pub(super) fn read(self, state: State) -> u64 {
        (state.0 >> self.shift) & self.mask
    }
}

#[derive(Debug, Default)]
pub(super) struct Packing {
    pub(super) fields: [Field; MAX_JUGS],
    /// The value of each field's lowest bit.
    multipliers: [u64; MAX_JUGS],
}

impl Packing {
    /// Sets the fields, which are even unless `JUGS` is [`ANY_NUMBER`]. Then each is as narrow as
    /// its capacity allows, and their widths must sum to at most [`MAX_BITS`].
    #[inline]
    pub(super) fn reset<const JUGS: usize>(&mut self, capacities: &[u64]) {
        let mut shift = 0;
        for (jug, capacity) in capacities.iter().enumerate() {
            let width =
                if JUGS == ANY_NUMBER { capacity.bit_width() } else { get_even_width(JUGS) };
            self.fields[jug] = Field { shift, mask: create_mask(width) };
            self.multipliers[jug] = 1 << shift;
            shift += width;
        }
    }

    #[inline]
    pub(super) fn pack(&self, levels: &[u64]) -> State {
        State(compute_weighted_sum(levels.iter().copied(), |jug| self.multipliers[jug]))
    }

    /// The level of each jug. Unless `JUGS` is [`ANY_NUMBER`], the fields must be even.
    #[inline(always)]
    pub(super) fn unpack<const JUGS: usize>(
        &self,
        state: State,
        jug_count: usize,
    ) -> [u64; MAX_JUGS] {
        let mut levels = [0; MAX_JUGS];
        for (jug, level) in levels.iter_mut().enumerate().take(jug_count) {
            *level = if JUGS == ANY_NUMBER {
                self.fields[jug].read(state)
            } else {
                (state.0 >> (jug * get_even_width(JUGS) as usize))
                    & create_mask(get_even_width(JUGS))
            };
        }
        levels
    }

    #[inline(always)]
    pub(super) fn apply_step<const JUGS: usize>(&self, state: State, step: Step) -> State {
        let get_multiplier = |jug: usize| match JUGS {
            ANY_NUMBER => self.multipliers[jug],
            _ => 1 << (jug * get_even_width(JUGS) as usize),
        };
        State(update_weighted_sum(state.0, step, get_multiplier))
    }

    /// The pattern that a state matches if one of these jugs has its level.
    #[inline]
    pub(super) fn create_any_pattern(&self, expected: impl Iterator<Item = JugLevel>) -> Pattern {
        let mut pattern = Pattern::default();
        for (jug, level) in expected {
            let Field { shift, mask } = self.fields[jug];
            pattern.levels |= level << shift;
            pattern.all_bits |= mask << shift;
            pattern.lowest_bits |= 1 << shift;
            pattern.highest_bits |= (mask / 2 + 1) << shift;
        }
        pattern
    }

    /// The pattern that a state matches if each of these jugs has its level.
    pub(super) fn create_all_pattern(&self, expected: impl Iterator<Item = JugLevel>) -> Pattern {
        let Pattern { levels, all_bits, .. } = self.create_any_pattern(expected);
        Pattern { levels, all_bits, ..Pattern::ANYTHING }
    }
}

/// Levels for some fields, of which a state must have at least one. It is tested without being
/// unpacked. To ask for all of the levels, a pattern takes the whole state as one field.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pattern {
    levels: u64,
    all_bits: u64,
    lowest_bits: u64,
    highest_bits: u64,
}

impl Pattern {
    pub(super) const ANYTHING: Self =
        Self { levels: 0, all_bits: 0, lowest_bits: 1, highest_bits: 1 << 63 };

    #[inline]
    pub(super) fn matches(&self, state: State) -> bool {
        // A field that has its level is 0 in `difference`. Subtracting 1 from every field sets a
        // highest bit only in such a field, or in one that it borrows from.
        let difference = (state.0 ^ self.levels) & self.all_bits;
        difference.wrapping_sub(self.lowest_bits) & !difference & self.highest_bits != 0
    }
}
