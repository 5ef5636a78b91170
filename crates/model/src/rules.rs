use std::{fmt, str::FromStr};

use itertools::join;

use crate::{Jug, Move, PuzzleError, text::list_items};

/// Which kinds of move a puzzle allows: at least one of fill, empty and pour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    fill: bool,
    empty: bool,
    pour: bool,
}

impl Rules {
    /// A tap, a drain and pouring.
    pub const ALL: Self = Self { fill: true, empty: true, pour: true };
    /// No tap and no drain.
    pub const POUR_ONLY: Self = Self { fill: false, empty: false, pour: true };

    /// Whether there is a tap.
    #[inline]
    pub fn fill(self) -> bool {
        self.fill
    }

    /// Whether there is a drain.
    #[inline]
    pub fn empty(self) -> bool {
        self.empty
    }

    /// Whether one jug may be poured into another.
    #[inline]
    pub fn pour(self) -> bool {
        self.pour
    }

    /// Every move that is allowed with `jug_count` jugs, in the usual order.
    pub fn list_moves(self, jug_count: usize) -> Vec<Move> {
        let iter_jugs = |is_allowed: bool| Jug::first(if is_allowed { jug_count } else { 0 });
        let pours = iter_jugs(self.pour).flat_map(|from| {
            iter_jugs(true).filter(move |&to| to != from).map(move |to| Move::Pour(from, to))
        });
        let fills = iter_jugs(self.fill).map(Move::Fill);
        fills.chain(iter_jugs(self.empty).map(Move::Empty)).chain(pours).collect()
    }

    /// The names of the allowed kinds of move.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let kinds = [(self.fill, "fill"), (self.empty, "empty"), (self.pour, "pour")];
        kinds.into_iter().filter_map(|(allowed, name)| allowed.then_some(name))
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.names(), ","))
    }
}

impl FromStr for Rules {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let invalid = || PuzzleError::NotRules(text.to_owned());
        let mut rules = Self { fill: false, empty: false, pour: false };
        for name in list_items(&text.to_lowercase()) {
            match name {
                "fill" => rules.fill = true,
                "empty" => rules.empty = true,
                "pour" => rules.pour = true,
                _ => return Err(invalid()),
            }
        }
        (rules.fill || rules.empty || rules.pour).then_some(rules).ok_or_else(invalid)
    }
}
