//! The three kinds of move, and what each does to the water.

use crate::Jug;

/// One move. Moves sort in the order in which searches try them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Move {
    /// Fills a jug from the tap.
    #[strum(to_string = "fill {0}")]
    Fill(Jug),
    /// Empties a jug down the drain.
    #[strum(to_string = "empty {0}")]
    Empty(Jug),
    /// Pours the first jug into the second, until the first is empty or the second is full.
    #[strum(to_string = "pour {0} {1}")]
    Pour(Jug, Jug),
}

impl Move {
    /// The move that displays exactly as `text`, such as `pour A B`.
    pub fn parse_exactly(text: &str) -> Option<Self> {
        let words: Vec<&str> = text.split(' ').collect();
        let action = match words[..] {
            ["fill", jug] => Self::Fill(jug.parse().ok()?),
            ["empty", jug] => Self::Empty(jug.parse().ok()?),
            ["pour", from, to] => Self::Pour(from.parse().ok()?, to.parse().ok()?),
            _ => return None,
        };
        (action.to_string() == text).then_some(action)
    }

    /// Makes the move on `levels`, and returns how much water moved: 0 if nothing changed.
    #[inline(always)]
    pub fn apply(self, capacities: &[u64], levels: &mut [u64]) -> u64 {
        match self {
            Self::Fill(jug) => {
                let room = capacities[jug.index()] - levels[jug.index()];
                levels[jug.index()] += room;
                room
            }
            Self::Empty(jug) => std::mem::take(&mut levels[jug.index()]),
            Self::Pour(from, to) => {
                let room = capacities[to.index()] - levels[to.index()];
                let poured = levels[from.index()].min(room);
                levels[from.index()] -= poured;
                levels[to.index()] += poured;
                poured
            }
        }
    }

    /// The same move on other jugs.
    #[inline(always)]
    #[must_use]
    pub fn rename(self, new_name: impl Fn(Jug) -> Jug) -> Self {
        match self {
            Self::Fill(jug) => Self::Fill(new_name(jug)),
            Self::Empty(jug) => Self::Empty(new_name(jug)),
            Self::Pour(from, to) => Self::Pour(new_name(from), new_name(to)),
        }
    }
}

/// A move and how much water it moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move.
    pub action: Move,
    /// How much water it moved.
    pub amount: u64,
}

impl Step {
    /// Makes a move on `levels` and records it.
    #[inline]
    pub fn take(action: Move, capacities: &[u64], levels: &mut [u64]) -> Self {
        Self { action, amount: action.apply(capacities, levels) }
    }

    /// Repeats the step on `levels`, which must be those that it was taken from.
    #[inline(always)]
    pub fn apply(self, levels: &mut [u64]) {
        if let Move::Empty(from) | Move::Pour(from, _) = self.action {
            levels[from.index()] -= self.amount;
        }
        if let Move::Fill(to) | Move::Pour(_, to) = self.action {
            levels[to.index()] += self.amount;
        }
    }

    /// Takes the step back from `levels`, which must be those that it led to.
    #[inline(always)]
    pub fn undo(self, levels: &mut [u64]) {
        let action = match self.action {
            Move::Fill(jug) => Move::Empty(jug),
            Move::Empty(jug) => Move::Fill(jug),
            Move::Pour(from, to) => Move::Pour(to, from),
        };
        Self { action, ..self }.apply(levels);
    }
}
