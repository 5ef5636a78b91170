//! Where a goal's amount must end up, and the kinds of goal that a sweep enumerates.

use std::str::FromStr;

use crate::{Goal, Jug, PuzzleError};

/// Where an amount must end up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Place {
    /// In any one jug.
    #[default]
    Any,
    /// In all the jugs together.
    Total,
    /// In this jug.
    #[strum(transparent)]
    Jug(Jug),
}

impl Place {
    /// The maximum amount that this place can hold; 0 for a jug that does not exist.
    #[inline]
    pub fn get_capacity(self, capacities: &[u64]) -> u64 {
        self.amounts(capacities).max().unwrap_or(0)
    }

    /// The amounts in this place in a state.
    #[inline]
    pub fn amounts(self, levels: &[u64]) -> impl Iterator<Item = u64> {
        let (jugs, total) = match self {
            Self::Any => (levels, None),
            Self::Total => (&[][..], Some(levels.iter().sum())),
            Self::Jug(jug) => (levels.get(jug.index()..=jug.index()).unwrap_or_default(), None),
        };
        jugs.iter().copied().chain(total)
    }

    /// The place in words: "in any jug".
    pub fn describe(self) -> String {
        match self {
            Self::Any => "in any jug".to_owned(),
            Self::Total => "in total".to_owned(),
            Self::Jug(jug) => format!("in {jug}"),
        }
    }
}

impl FromStr for Place {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        match text.trim().to_lowercase().as_str() {
            "any" => Ok(Self::Any),
            "total" => Ok(Self::Total),
            jug => jug.parse().map(Self::Jug).map_err(|_| PuzzleError::NotAPlace(text.to_owned())),
        }
    }
}

/// A family of goals that differ only in their amounts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum GoalKind {
    /// One amount in this place.
    #[strum(transparent)]
    Amount(Place),
    /// A level in every jug.
    State,
}

impl GoalKind {
    /// The goal of this kind with these `amounts`: one, or else one for each jug.
    #[inline(always)]
    pub fn create_goal(self, amounts: &[u64]) -> Goal {
        match self {
            Self::Amount(place) => Goal::Amount(place, amounts[0]),
            // With one jug, only this form is read back as it is written.
            Self::State if amounts.len() == 1 => Goal::Amount(Place::Jug(Jug::A), amounts[0]),
            Self::State => Goal::State(amounts.to_vec()),
        }
    }
}

impl Default for GoalKind {
    fn default() -> Self {
        Self::Amount(Place::Any)
    }
}

impl FromStr for GoalKind {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if text.trim().eq_ignore_ascii_case("state") {
            return Ok(Self::State);
        }
        text.parse().map(Self::Amount).map_err(|_| PuzzleError::NotAGoalKind(text.to_owned()))
    }
}
