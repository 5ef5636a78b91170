//! A state and a move as one number each, and the successors of a state.

use waterjug_model::{Jug, Move};

/// A state of a [`StateSpace`](crate::StateSpace).
///
/// It holds the levels side by side in its 64 bits. If they do not fit there, it is their index in
/// a list that the space keeps. No search needs to know which.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub(crate) u64);

/// A state that is one move away.
#[derive(Clone, Copy, Debug, Default)]
pub struct Successor {
    /// The move.
    pub action: Action,
    /// The water that it moves.
    pub amount: u64,
    /// The resulting state.
    pub state: State,
    /// The state's index in a table of states.
    pub rank: u64,
    /// Its position among the successors, counted from 1.
    pub(crate) position: u32,
}

/// The source of a fill, and the destination of an empty.
const OUTSIDE: u8 = u8::MAX;

/// A [`Move`], as one byte for its source and one for its destination.
///
/// A `Move` is stored as separate bytes, and reading them back as one word soon afterwards stalls
/// the processor. One `u16` avoids that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Action(u16);

impl Action {
    /// 0 for a fill, 1 for an empty and 2 for a pour.
    #[inline]
    pub(crate) fn kind_index(self) -> usize {
        self.0.to_le_bytes().iter().position(|&byte| byte == OUTSIDE).unwrap_or(2)
    }
}

impl From<Move> for Action {
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "there are at most 16 jugs")]
    fn from(action: Move) -> Self {
        let to_byte = |jug: Jug| jug.index() as u8;
        Self(u16::from_le_bytes(match action {
            Move::Fill(jug) => [OUTSIDE, to_byte(jug)],
            Move::Empty(jug) => [to_byte(jug), OUTSIDE],
            Move::Pour(from, to) => [to_byte(from), to_byte(to)],
        }))
    }
}

impl From<Action> for Move {
    #[inline]
    fn from(action: Action) -> Self {
        let to_jug = |byte: u8| Jug::at(usize::from(byte % 16));
        match action.0.to_le_bytes() {
            [OUTSIDE, to] => Self::Fill(to_jug(to)),
            [from, OUTSIDE] => Self::Empty(to_jug(from)),
            [from, to] => Self::Pour(to_jug(from), to_jug(to)),
        }
    }
}
