//! States as they are written: the start, and those that a plan may not enter.

use std::{fmt, str::FromStr};

use itertools::join;

use crate::{
    Jug, Levels, MAX_JUGS, PuzzleError, parse_amount,
    text::{list_items, reject_digit_groups},
};

/// A start as it is written, such as `full,0,0`, which suits many capacities.
///
/// The default is every jug empty, for any number of jugs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start(Vec<Filling>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Filling {
    #[strum(transparent)]
    Amount(u64),
    Full,
}

impl Start {
    /// A start with these amounts.
    pub fn at(levels: &[u64]) -> Self {
        Self(levels.iter().copied().map(Filling::Amount).collect())
    }

    /// How many jugs it is written for, unless it is the default.
    pub fn jugs(&self) -> Option<usize> {
        Some(self.0.len()).filter(|&jugs| jugs > 0)
    }

    /// The minimum capacity that can hold the start of `jug`.
    pub fn get_min_capacity(&self, jug: Jug) -> u64 {
        if let Some(&Filling::Amount(amount)) = self.0.get(jug.index()) { amount } else { 0 }
    }

    pub(crate) fn levels(&self, capacities: &[u64]) -> Result<Levels, PuzzleError> {
        let jugs = capacities.len();
        if let Some(given) = self.jugs().filter(|&given| given != jugs) {
            return Err(PuzzleError::WrongLength { part: "start", given, jugs });
        }
        let level = |(jug, &capacity): (Jug, &u64)| match self.0.get(jug.index()) {
            None => Ok(0),
            Some(Filling::Full) => Ok(capacity),
            Some(&Filling::Amount(level)) if level <= capacity => Ok(level),
            Some(&Filling::Amount(level)) => Err(PuzzleError::Overfull { jug, level, capacity }),
        };
        Jug::first(jugs).zip(capacities).map(level).collect()
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.0, ","))
    }
}

impl FromStr for Start {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        reject_digit_groups(text)?;
        let filling = |item: &str| match item {
            "full" => Ok(Filling::Full),
            "empty" => Ok(Filling::Amount(0)),
            amount => parse_amount(amount).map(Filling::Amount),
        };
        let fillings: Vec<_> =
            list_items(&text.to_lowercase()).map(filling).collect::<Result<_, _>>()?;
        match fillings.len() {
            1..=MAX_JUGS => Ok(Self(fillings)),
            jugs => Err(PuzzleError::JugCount(jugs)),
        }
    }
}

/// Forbidden states as they are written, such as `0,full`, which suits many capacities.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Avoid(Vec<Start>);

impl Avoid {
    /// Whether it forbids nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each state in jugs of these capacities, or why it is not one.
    pub(crate) fn states(
        &self,
        capacities: &[u64],
    ) -> impl Iterator<Item = Result<Levels, PuzzleError>> {
        let reword_error = |error| match error {
            PuzzleError::WrongLength { given, jugs, .. } => {
                PuzzleError::WrongLength { part: "state to avoid", given, jugs }
            }
            PuzzleError::Overfull { jug, level, capacity } => {
                PuzzleError::AvoidsNothing { jug, level, capacity }
            }
            other => other,
        };
        self.0.iter().map(move |state| state.levels(capacities).map_err(reword_error))
    }
}

impl FromIterator<Self> for Avoid {
    fn from_iter<I: IntoIterator<Item = Self>>(lists: I) -> Self {
        Self(lists.into_iter().flat_map(|list| list.0).collect())
    }
}

impl fmt::Display for Avoid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(&self.0, "|"))
    }
}

impl FromStr for Avoid {
    type Err = PuzzleError;

    /// Reads one state, or several that are in brackets or have `|` or `;` between them.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let has_levels = |state: &&str| state.contains(|c: char| c != ',' && !c.is_whitespace());
        let states = text.split(['|', ';', '(', ')', '[', ']']).filter(has_levels);
        let states: Vec<Start> = states.map(str::parse).collect::<Result<_, _>>()?;
        (!states.is_empty()).ok_or_else(|| PuzzleError::NotAState(text.to_owned()))?;
        Ok(Self(states))
    }
}
