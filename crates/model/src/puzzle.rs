//! A puzzle, and the arithmetic that can prove it impossible.

use std::fmt;

use crate::{Goal, Place, PuzzleError, Setup};

/// A valid puzzle, though not always a solvable one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    setup: Setup,
    goal: Goal,
}

impl Puzzle {
    /// Checks that the goal speaks only of jugs that the setup has.
    #[inline]
    pub fn new(setup: Setup, goal: Goal) -> Result<Self, PuzzleError> {
        goal.check(setup.jugs())?;
        Ok(Self { setup, goal })
    }

    /// The usual puzzle: from empty, with all three rules, measure `target` in any jug.
    pub fn classic(capacities: &[u64], target: u64) -> Result<Self, PuzzleError> {
        Self::new(Setup::classic(capacities)?, Goal::Amount(Place::Any, target))
    }

    /// Capacities, start and rules.
    #[inline]
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What must be true at the end.
    #[inline]
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// A puzzle for each [alternative](Goal::alternatives) of the goal.
    pub fn split_alternatives(&self) -> impl Iterator<Item = Self> {
        let create = |goal: &Goal| Self { setup: self.setup.clone(), goal: goal.clone() };
        self.goal.alternatives().iter().map(create)
    }

    /// The puzzle with its goal as `--target` takes it: "jugs 4 1, target 4".
    pub fn describe_briefly(&self) -> String {
        format!("{}, target {}", self.setup.describe(), self.goal)
    }

    /// Whether each alternative of the goal gives the level of every jug.
    pub fn has_whole_state_goal(&self) -> bool {
        self.goal.alternatives().iter().all(|goal| goal.to_state(self.setup.jugs()).is_some())
    }

    /// Whether the plan of no moves solves it.
    #[inline]
    pub fn is_solved_at_start(&self) -> bool {
        self.goal.is_met_by(self.setup.start())
    }

    /// Proves the puzzle impossible by arithmetic alone, where that can be done.
    ///
    /// `Ok` proves nothing in general. From empty, with no restriction and one amount in any jug or
    /// in total, it does mean that a plan exists.
    pub fn precheck(&self) -> Result<(), Impossibility> {
        if matches!(self.goal, Goal::AnyOf(_)) {
            let may_be_solvable = self.split_alternatives().any(|puzzle| puzzle.precheck().is_ok());
            return may_be_solvable.ok_or(Impossibility::NoAlternative);
        }
        let unit = self.setup.reduced().unit;
        for (place, amount) in self.goal.demands() {
            let capacity = place.get_capacity(self.setup.capacities());
            (amount <= capacity).ok_or(Impossibility::TooLarge { amount, place, capacity })?;
            (amount % unit == 0).ok_or(Impossibility::NotAMultiple { amount, unit })?;
        }
        self.check_total()?;
        self.check_some_jug_is_empty_or_full()
    }

    fn check_total(&self) -> Result<(), Impossibility> {
        let rules = self.setup.rules();
        let capacities = self.setup.capacities();
        if rules.fill() && rules.empty() {
            return Ok(());
        }
        let total = Place::Total.get_capacity(self.setup.start());
        let needed = self.goal.demands().map(|(_, amount)| amount).sum();
        let unused = |(place, amount): (Place, u64)| {
            place.amounts(capacities).filter_map(|c| c.checked_sub(amount)).min().unwrap_or(0)
        };
        let unused_room: u64 = self.goal.demands().map(unused).sum();
        let room = Place::Total.get_capacity(capacities) - unused_room;
        (rules.fill() || needed <= total).ok_or(Impossibility::NoTap { total, needed })?;
        (rules.empty() || total <= room).ok_or(Impossibility::NoDrain { total, room })
    }

    fn check_some_jug_is_empty_or_full(&self) -> Result<(), Impossibility> {
        if matches!(self.goal, Goal::Amount(Place::Any | Place::Total, _)) {
            return Ok(());
        }
        let is_partly_full = |&(place, amount): &(Place, u64)| {
            0 < amount && amount < place.get_capacity(self.setup.capacities())
        };
        let partly_full = self.goal.demands().filter(is_partly_full).count();
        let allows_empty_or_full = partly_full != self.setup.reduced().jugs.len();
        (allows_empty_or_full || self.is_solved_at_start()).ok_or(Impossibility::NoJugEmptyOrFull)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, target {}", self.setup.describe(), self.goal.describe())
    }
}

/// Why no plan exists. It displays as a sentence in the puzzle's own numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum Impossibility {
    #[error("{amount} does not fit {}: the most is {capacity}", place.describe())]
    TooLarge { amount: u64, place: Place, capacity: u64 },
    #[error(
        "every amount is a multiple of {unit}, the gcd of the capacities and the start, \
         and {amount} is not"
    )]
    NotAMultiple { amount: u64, unit: u64 },
    #[error("without a tap the total cannot rise above {total}, and the target needs {needed}")]
    NoTap { total: u64, needed: u64 },
    #[error(
        "without a drain the total cannot fall below {total}, and the target has room for {room}"
    )]
    NoDrain { total: u64, room: u64 },
    #[error("after any move some jug is empty or full, and in the target none is")]
    NoJugEmptyOrFull,
    #[error("no alternative of the target can be reached; solve one alone for its reason")]
    NoAlternative,
    #[error("the search visited all reachable states ({states}), and none meets the target")]
    Exhausted { states: u64 },
    #[error("the search followed every path, and none meets the target")]
    NoPath,
    #[error(
        "the searches from the start and from the target have no state in common, and one of them is complete"
    )]
    NoMeeting,
    #[error("no move can lead to the target, since it is forbidden or fails the precheck")]
    NoGoalState,
    #[error(
        "a best plan is at most two moves and then pouring in one direction, and no such plan meets the target"
    )]
    NoRun,
    #[error(
        "no integer combination of the capacities, added to the start levels of some jugs, equals {amount}"
    )]
    NoIdentity { amount: u64 },
}
