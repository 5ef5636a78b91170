//! What a puzzle asks for.

use std::{fmt, str::FromStr, sync::Arc};

use itertools::{Itertools, join};

use crate::{
    GoalKind, Jug, Levels, MAX_JUGS, Place, PuzzleError, parse_amount,
    text::{list_items, reject_digit_groups},
};

/// The maximum number of alternatives in one goal.
pub(crate) const MAX_ALTERNATIVES: usize = 100;

/// What must be true at the end of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// One amount in one place: `4`, `total=7` or `A=2`.
    Amount(Place, u64),
    /// An amount in each of several jugs: `A=4,B=4`.
    Jugs(Vec<(Jug, u64)>),
    /// An amount in every jug: `4,4,0`.
    State(Vec<u64>),
    /// Any one of several goals of the other kinds: `2,0|0,2`.
    AnyOf(Arc<[Goal]>),
}

impl Goal {
    /// Whether a state meets the goal.
    #[inline]
    pub fn is_met_by(&self, levels: &[u64]) -> bool {
        match self {
            Self::Amount(place, amount) => place.amounts(levels).any(|held| held == *amount),
            _ => self.alternatives().iter().any(|goal| goal.are_demands_met_by(levels)),
        }
    }

    fn are_demands_met_by(&self, levels: &[u64]) -> bool {
        self.demands().all(|(place, amount)| place.amounts(levels).contains(&amount))
    }

    /// The goals of which a state must meet one: those of [`Goal::AnyOf`], or else itself.
    #[inline]
    pub fn alternatives(&self) -> &[Self] {
        if let Self::AnyOf(goals) = self { goals } else { std::slice::from_ref(self) }
    }

    /// The goal as amounts in places, all of which must hold at once. [`Goal::AnyOf`] has none of
    /// its own, so ask each of its [alternatives](Self::alternatives).
    #[inline]
    pub fn demands(&self) -> impl Iterator<Item = (Place, u64)> + Clone {
        let count = match self {
            Self::Amount(..) => 1,
            Self::Jugs(jugs) => jugs.len(),
            Self::State(levels) => levels.len(),
            Self::AnyOf(_) => 0,
        };
        (0..count).map(|index| match self {
            Self::Amount(place, amount) => (*place, *amount),
            Self::Jugs(jugs) => (Place::Jug(jugs[index].0), jugs[index].1),
            Self::State(levels) => (Place::Jug(Jug::at(index)), levels[index]),
            Self::AnyOf(_) => unreachable!("its count is 0"),
        })
    }

    /// Whether each alternative is one amount in one place.
    pub fn is_single_amount(&self) -> bool {
        self.alternatives().iter().all(|goal| matches!(goal, Self::Amount(..)))
    }

    /// The level that it gives `jug` by name or in a whole state.
    pub fn find_level(&self, jug: Jug) -> Option<u64> {
        self.demands().find_map(|(place, amount)| (place == Place::Jug(jug)).then_some(amount))
    }

    /// Its kind, if it has one.
    #[inline]
    pub fn get_kind(&self) -> Option<GoalKind> {
        match *self {
            Self::Amount(place, _) => Some(GoalKind::Amount(place)),
            Self::State(_) => Some(GoalKind::State),
            Self::Jugs(_) | Self::AnyOf(_) => None,
        }
    }

    /// Every amount that the goal names, in any alternative.
    pub fn amounts(&self) -> impl Iterator<Item = u64> {
        self.alternatives().iter().flat_map(Self::demands).map(|(_, amount)| amount)
    }

    /// The one state that meets the goal, if it gives the level of each of `jug_count` jugs.
    pub fn to_state(&self, jug_count: usize) -> Option<Levels> {
        if let (&Self::Amount(_, amount), 1) = (self, jug_count) {
            return Some([amount].into_iter().collect());
        }
        Jug::first(jug_count).map(|jug| self.find_level(jug)).collect()
    }

    /// The goal in words: "4 in any jug".
    pub fn describe(&self) -> String {
        let describe = |(place, amount): (Place, u64)| format!("{amount} {}", place.describe());
        let describe_all = |goal: &Self| {
            let text = join(goal.demands().map(describe), ", ");
            if goal != self && goal.demands().count() > 1 { format!("({text})") } else { text }
        };
        join(self.alternatives().iter().map(describe_all), " or ")
    }

    #[inline]
    pub(crate) fn check(&self, jugs: usize) -> Result<(), PuzzleError> {
        if matches!(self, Self::Amount(Place::Any | Place::Total, _)) {
            Ok(())
        } else {
            self.check_jugs(jugs)
        }
    }

    fn check_jugs(&self, jugs: usize) -> Result<(), PuzzleError> {
        match self {
            Self::State(levels) if levels.len() != jugs => {
                return Err(PuzzleError::WrongLength { part: "target", given: levels.len(), jugs });
            }
            Self::Jugs(named) if named.is_empty() => {
                return Err(PuzzleError::NotAGoal(String::new()));
            }
            Self::AnyOf(goals) => return Self::check_alternatives(goals, jugs),
            _ => {}
        }
        let mut is_named = [false; MAX_JUGS];
        for (place, _) in self.demands() {
            let Place::Jug(jug) = place else { continue };
            if jug.index() >= jugs {
                return Err(PuzzleError::NoSuchJug { jug, jugs });
            }
            if std::mem::replace(&mut is_named[jug.index()], true) {
                return Err(PuzzleError::RepeatedJug(jug));
            }
        }
        Ok(())
    }

    #[cold]
    fn check_alternatives(goals: &[Self], jugs: usize) -> Result<(), PuzzleError> {
        let is_flat = !goals.iter().any(|goal| matches!(goal, Self::AnyOf(_)));
        (is_flat && (1..=MAX_ALTERNATIVES).contains(&goals.len()))
            .ok_or(PuzzleError::InvalidAlternatives)?;
        goals.iter().try_for_each(|goal| goal.check(jugs))
    }
}

impl fmt::Display for Goal {
    /// Writes the goal as `--target` takes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Amount(Place::Any, amount) => write!(f, "{amount}"),
            // One bare number would read back as "in any jug".
            Self::State(levels) if levels.len() > 1 => f.write_str(&join(levels, ",")),
            Self::AnyOf(goals) => f.write_str(&join(goals.iter(), "|")),
            _ => {
                let demands = self.demands().map(|(place, amount)| format!("{place}={amount}"));
                f.write_str(&join(demands, ","))
            }
        }
    }
}

impl FromStr for Goal {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let invalid = || PuzzleError::NotAGoal(text.to_owned());
        if text.contains('|') {
            let parse =
                |part: &str| if part.trim().is_empty() { Err(invalid()) } else { part.parse() };
            let goals: Vec<Self> = text.split('|').map(parse).try_collect()?;
            let goals = goals.into_iter().unique().exactly_one();
            return Ok(goals.unwrap_or_else(|goals| Self::AnyOf(goals.collect())));
        }
        let tight = join(text.split('=').map(str::trim), "=");
        reject_digit_groups(&tight)?;
        let items: Vec<&str> = list_items(&tight).collect();
        if items.is_empty() || items.len() > MAX_JUGS {
            return Err(invalid());
        }
        if !tight.contains('=') {
            let levels = items.into_iter().map(parse_amount).collect::<Result<Vec<_>, _>>();
            return match levels {
                Ok(levels) if levels.len() == 1 => Ok(Self::Amount(Place::Any, levels[0])),
                Ok(levels) => Ok(Self::State(levels)),
                Err(PuzzleError::NotANumber(_)) => Err(invalid()),
                Err(error) => Err(error),
            };
        }

        let mut jugs = Vec::new();
        for item in &items {
            let (place, amount) = item.split_once('=').ok_or_else(invalid)?;
            match (place.parse().map_err(|_| invalid())?, parse_amount(amount)?) {
                (place, amount) if items.len() == 1 => return Ok(Self::Amount(place, amount)),
                (Place::Jug(jug), amount) => jugs.push((jug, amount)),
                _ => return Err(invalid()),
            }
        }
        jugs.sort_unstable();
        Ok(Self::Jugs(jugs))
    }
}
