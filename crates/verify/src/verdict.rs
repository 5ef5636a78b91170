//! What verification can conclude.

use strum::{Display, EnumCount, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// What verification made of an answer. They sort from best to worst.
#[derive(Display, EnumCount, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The answer's objective equals the reference's optimum.
    Optimal,
    /// The reference agrees that the puzzle is impossible.
    Confirmed,
    /// The plan replays, or the "yes" is right; nothing more was promised.
    Valid,
    /// The plan is too long to replay. Its cost equals the optimum, and its spot checks pass.
    SpotChecked,
    /// Nothing wrong was found, but the puzzle or the plan is too large to check whole.
    #[default]
    Unverified,
    /// The algorithm gave up or does not apply.
    Skipped,
    /// A better plan exists.
    Suboptimal,
    /// A step breaks the rules.
    Illegal,
    /// The plan does not end at a goal.
    MissedGoal,
    /// The stated cost is not the plan's, or is below the optimum.
    Miscounted,
    /// A solvable puzzle was called impossible.
    FalseImpossible,
    /// An impossible puzzle was called solvable.
    FalsePossible,
    /// The puzzle file's answer key is wrong.
    WrongKey,
    /// The solver panicked, or the program ended with an error.
    Crashed,
    /// The program did not answer in time.
    Timeout,
    /// The program's output holds no answer.
    Unreadable,
}

impl Verdict {
    /// The name in files and on the command line.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether something is known to be wrong.
    pub fn is_failure(self) -> bool {
        self >= Self::Suboptimal
    }

    /// Whether the answer passed every check that it calls for.
    pub fn is_pass(self) -> bool {
        self <= Self::SpotChecked
    }

    /// Whether there is an answer, and it is not known to be wrong.
    pub fn is_unrefuted_answer(self) -> bool {
        self < Self::Skipped
    }

    /// Every verdict that is a failure.
    pub fn failures() -> impl Iterator<Item = Self> {
        Self::iter().filter(|verdict| verdict.is_failure())
    }
}

/// Something wrong with an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The failing verdict.
    pub verdict: Verdict,
    /// What is wrong, in words.
    pub reason: String,
    /// The line of a written answer that is at fault, from 1.
    pub line: Option<usize>,
}

impl Fault {
    /// A fault with this verdict and reason.
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: reason.into(), line: None }
    }

    /// The fault of a solver that panicked, given what `catch_unwind` caught.
    pub fn from_panic(panic: &(dyn std::any::Any + Send)) -> Self {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
        Self::new(Verdict::Crashed, format!("it panicked: {message}"))
    }
}
