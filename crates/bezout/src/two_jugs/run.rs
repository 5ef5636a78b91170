//! A run: pours from one jug into the other, with a fill or an empty between each two.

use num_integer::Integer;
use waterjug_model::{Cost, Costs, Jug, Move, PathCost};

use super::pair::State;

/// A capacity or a level for each jug, by the jug's role in the run.
#[derive(Clone, Copy, Debug)]
struct Roles {
    /// The jug that is filled.
    source: u64,
    /// The jug that is emptied.
    sink: u64,
}

impl Roles {
    fn new([a, b]: State, is_from_a: bool) -> Self {
        if is_from_a { Self { source: a, sink: b } } else { Self { source: b, sink: a } }
    }
}

/// A run of a known length.
///
/// Pours and turns strictly alternate. A run through the corner where the source is empty and the
/// sink is full therefore has one pour of 0; such a run is legal, but never optimal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub(crate) is_from_a: bool,
    capacities: Roles,
    start: Roles,
    pub(crate) moves: u64,
}

impl Run {
    /// The run that goes from `start` to `end` in `turns` fills and empties, where `end` has one
    /// jug partly full. `None` if that would take a whole cycle through every total.
    #[inline]
    pub(crate) fn new(
        capacities: State,
        is_from_a: bool,
        start: State,
        end: State,
        turns: u64,
    ) -> Option<Self> {
        let [capacities, start, end] =
            [capacities, start, end].map(|pair| Roles::new(pair, is_from_a));
        let run = Self { is_from_a, capacities, start, moves: 0 };
        let last_phase = 2 * turns + u64::from(!run.can_pour(end));
        let moves = last_phase.checked_sub(run.get_first_phase())?;
        (moves > 0).then_some(Self { moves, ..run })
    }

    /// The first `moves` moves of the run that begins with both jugs empty.
    #[inline]
    pub(crate) fn from_empty(capacities: State, is_from_a: bool, moves: u64) -> Self {
        let start = Roles { source: 0, sink: 0 };
        Self { is_from_a, capacities: Roles::new(capacities, is_from_a), start, moves }
    }

    fn can_pour(&self, levels: Roles) -> bool {
        levels.source > 0 && levels.sink < self.capacities.sink
    }

    /// Phase 2n is the state after turn n, and phase 2n + 1 the state after the pour that follows.
    fn get_first_phase(&self) -> u64 {
        u64::from(!self.can_pour(self.start))
    }

    /// The levels after `moves` moves, and the fills and empties among them.
    #[inline]
    fn compute_progress(&self, moves: u64) -> (Roles, u64, u64) {
        if moves == 0 {
            return (self.start, 0, 0);
        }
        let Roles { source, sink } = self.capacities;
        let phase = moves + self.get_first_phase();
        let turns = phase / 2;
        let (empties, total) =
            multiply_add_divide(turns, source, self.start.source + self.start.sink, source + sink);
        // After a turn the source holds all that it can; after a pour the sink does.
        let in_source =
            if phase.is_multiple_of(2) { total.min(source) } else { total.saturating_sub(sink) };
        (Roles { source: in_source, sink: total - in_source }, turns - empties, empties)
    }

    pub(crate) fn compute_state_after(&self, moves: u64) -> State {
        let (Roles { source, sink }, ..) = self.compute_progress(moves);
        if self.is_from_a { [source, sink] } else { [sink, source] }
    }

    #[inline]
    pub(crate) fn compute_costs(&self) -> Costs {
        let (end, fills, empties) = self.compute_progress(self.moves);
        let filled = u128::from(fills) * u128::from(self.capacities.source);
        let emptied = u128::from(empties) * u128::from(self.capacities.sink);
        let poured = emptied + u128::from(end.sink) - u128::from(self.start.sink);
        let moved = filled + poured + emptied;
        Costs { moves: self.moves.into(), water: filled, moved, fills, empties }
    }

    /// The coefficient of each capacity in the amount that the run adds to the total.
    pub(crate) fn compute_coefficients(&self) -> [i64; 2] {
        let (_, fills, empties) = self.compute_progress(self.moves);
        let (source, sink) = (fills.cast_signed(), -empties.cast_signed());
        if self.is_from_a { [source, sink] } else { [sink, source] }
    }

    /// The same as `compute_costs().path_cost(objective)`, but moves need no division.
    #[inline]
    pub(crate) fn compute_path_cost(&self, objective: Cost) -> PathCost {
        let moves = self.moves.into();
        let cost =
            if objective == Cost::Moves { moves } else { self.compute_costs().get(objective) };
        PathCost { cost, moves }
    }

    /// The move that follows the first `moves` moves, which led to `state`.
    #[inline]
    pub(crate) fn get_next_move(&self, moves: u64, state: State) -> Move {
        let (source, sink) = if self.is_from_a { (Jug::A, Jug::B) } else { (Jug::B, Jug::A) };
        if (moves + self.get_first_phase()).is_multiple_of(2) {
            Move::Pour(source, sink)
        } else if state[sink.index()] == self.capacities.sink {
            Move::Empty(sink)
        } else {
            Move::Fill(source)
        }
    }
}

/// The total amount of water, modulo a + b.
///
/// Call a fill or an empty a *turn*. In a run from A to B a turn adds a or subtracts b, which
/// are congruent modulo a + b. So n turns advance the total by n·a. A run from B to A traverses the
/// same cycle in reverse.
pub(crate) struct ResidueCycle {
    /// gcd(a, b). A run never changes the total's remainder modulo this.
    stride: u64,
    /// The number of turns that bring a total back to itself.
    period: u64,
    /// The number of turns that advance a total by one stride.
    turns_per_stride: u64,
}

/// The position of a total in a [`ResidueCycle`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    remainder: u64,
    /// The turns from A to B that lead here from the smallest total with this remainder.
    turns: u64,
}

impl ResidueCycle {
    pub(crate) fn new([a, b]: State) -> Self {
        // Both are at most 2·10^18, and Bézout's coefficients are smaller still.
        let bezout = a.cast_signed().extended_gcd(&(a + b).cast_signed());
        let stride = bezout.gcd.max(1);
        let period = ((a + b).cast_signed() / stride).max(1);
        Self {
            stride: stride.cast_unsigned(),
            period: period.cast_unsigned(),
            turns_per_stride: bezout.x.rem_euclid(period).cast_unsigned(),
        }
    }

    pub(crate) fn compute_position(&self, [x, y]: State) -> Position {
        let (strides, remainder) = (x + y).div_rem(&self.stride);
        Position {
            remainder,
            turns: multiply_add_divide(strides, self.turns_per_stride, 0, self.period).1,
        }
    }

    /// The fewest turns from one total to another, in a run from A and in a run from B.
    pub(crate) fn count_turns(&self, from: Position, to: Position) -> Option<[u64; 2]> {
        let get_distance = |first: u64, second: u64| match second.checked_sub(first) {
            Some(turns) => turns,
            None => second + self.period - first,
        };
        (from.remainder == to.remainder)
            .then(|| [get_distance(from.turns, to.turns), get_distance(to.turns, from.turns)])
    }
}

/// The quotient and remainder of (factor·other + addend) / divisor. The quotient must fit.
#[inline]
#[expect(clippy::cast_possible_truncation, reason = "callers keep the quotient within a u64")]
pub(crate) fn multiply_add_divide(
    factor: u64,
    other: u64,
    addend: u64,
    divisor: u64,
) -> (u64, u64) {
    let dividend = u128::from(factor) * u128::from(other) + u128::from(addend);
    // A 128-bit division is several times slower, and seldom needed.
    if let Ok(dividend) = u64::try_from(dividend) {
        return dividend.div_rem(&divisor);
    }
    let (quotient, remainder) = dividend.div_rem(&divisor.into());
    (quotient as u64, remainder as u64)
}
