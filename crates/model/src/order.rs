//! The order in which a search tries moves.

use std::{fmt, str::FromStr};

use itertools::join;

use crate::{Jug, Move, PuzzleError};

/// Some moves that are tried first, such as `pour,empty` or `fill B,pour B A`.
///
/// The rest follow in the usual order: fills, empties, then pours, each in jug order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveOrder(Vec<Pattern>);

/// A kind of move, on its first jugs or on any.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Pattern {
    verb: &'static str,
    jugs: Vec<Jug>,
}

impl Pattern {
    fn fits(&self, action: Move) -> bool {
        match action {
            Move::Fill(jug) => self.verb == "fill" && [jug].starts_with(&self.jugs),
            Move::Empty(jug) => self.verb == "empty" && [jug].starts_with(&self.jugs),
            Move::Pour(from, to) => self.verb == "pour" && [from, to].starts_with(&self.jugs),
        }
    }
}

impl MoveOrder {
    /// Whether it names no move, and so is the usual order.
    #[inline]
    pub fn is_usual(&self) -> bool {
        self.0.is_empty()
    }

    /// A key by which a stable sort puts moves from the usual order into this one.
    pub fn rank(&self, action: Move) -> usize {
        self.0.iter().position(|pattern| pattern.fits(action)).unwrap_or(self.0.len())
    }

    /// Fails if it names a jug that is not among the first `jugs`.
    pub fn check(&self, jugs: usize) -> Result<(), PuzzleError> {
        let mut named = self.0.iter().flat_map(|pattern| &pattern.jugs);
        named.try_for_each(|&jug| (jug.index() < jugs).ok_or(PuzzleError::NoSuchJug { jug, jugs }))
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |Pattern { verb, jugs }: &Pattern| format!("{verb} {}", join(jugs, " "));
        f.write_str(&join(self.0.iter().map(|pattern| words(pattern).trim_end().to_owned()), ","))
    }
}

impl FromStr for MoveOrder {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let pattern = |item: &str| {
            let lower = item.to_lowercase();
            let mut words = lower.split_whitespace().filter(|word| !matches!(*word, "to" | "into"));
            let first = words.next()?;
            let verb = ["fill", "empty", "pour"].into_iter().find(|&verb| verb == first)?;
            let jugs: Vec<Jug> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
            let is_a_move = match jugs[..] {
                [] | [_] => true,
                [from, to] => verb == "pour" && from != to,
                _ => false,
            };
            is_a_move.then_some(Pattern { verb, jugs })
        };
        let item =
            |item: &str| pattern(item).ok_or_else(|| PuzzleError::NotAMove(item.trim().to_owned()));
        text.split([',', ';']).map(item).collect::<Result<_, _>>().map(Self)
    }
}
