//! The value of a heuristic in a state.

/// The number of fractional bits in an estimate's cost.
const FRACTION_BITS: u32 = 32;
const ONE: f64 = (1_u64 << FRACTION_BITS) as f64;
/// No path costs 2^92, so a sum with this cannot overflow.
const MAX_SCALED_COST: u128 = 1 << 126;

/// An estimate of the remaining cost, which textbooks call h.
///
/// Its cost is a fixed-point number, so that an integer is exact however large it is, and a
/// user's fraction still compares as an integer does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Estimate {
    scaled_cost: u128,
    moves: u32,
}

impl Estimate {
    /// An integer `cost`, with a lower bound on the remaining `moves`.
    #[inline]
    pub fn integer(cost: u64, moves: u32) -> Self {
        Self { scaled_cost: u128::from(cost) << FRACTION_BITS, moves }
    }

    /// A cost that may have a fraction, and must not be negative.
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    pub fn real(cost: f64) -> Self {
        Self { scaled_cost: ((cost * ONE) as u128).min(MAX_SCALED_COST), moves: 0 }
    }

    /// The cost.
    pub fn cost(self) -> f64 {
        self.scaled_cost as f64 / ONE
    }

    /// A lower bound on the remaining moves, or 0 if none is known.
    #[inline]
    pub fn moves(self) -> u32 {
        self.moves
    }

    /// g + h as a fixed-point number, where g is `path_cost`.
    #[inline]
    pub fn add_to_cost(self, path_cost: u128) -> u128 {
        (path_cost << FRACTION_BITS) + self.scaled_cost
    }
}
