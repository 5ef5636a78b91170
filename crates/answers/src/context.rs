//! The read-only inputs that every stage of the parser shares.

use waterjug_model::{Jug, Puzzle};
use waterjug_verify::{Case, JugName};

use crate::{AnswerForm, Dialect, JugNames};

/// What a text is expected to contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// A plan that a person wrote. An unrecognised line is an error.
    WrittenPlan,
    /// A program's answer of any form, among other text.
    AnyAnswer,
    /// A program's answer of this form or a more informative one.
    AtLeast(AnswerForm),
    /// A program's answer of this form. Anything more informative is skipped.
    Only(AnswerForm),
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub case: &'a Case,
    pub puzzle: &'a Puzzle,
    pub dialect: &'a Dialect,
    pub expect: Expect,
}

impl<'a> Context<'a> {
    /// Whether the text is a person's plan, in which every line must be recognised.
    pub fn is_strict(self) -> bool {
        self.expect == Expect::WrittenPlan
    }

    pub fn parses_moves(self) -> bool {
        !matches!(self.expect, Expect::Only(AnswerForm::Cost | AnswerForm::YesNo))
    }

    pub fn parses_states(self) -> bool {
        self.parses_moves() && self.expect != Expect::Only(AnswerForm::Moves)
    }

    pub fn parses_builtin_states(self) -> bool {
        self.parses_states() && self.dialect.state_pattern.is_none()
    }

    pub fn capacities(self) -> &'a [u64] {
        self.puzzle.setup().capacities()
    }

    pub fn jug_count(self) -> usize {
        self.capacities().len()
    }

    /// The capacities, followed by the target amounts.
    pub fn parameters(self) -> impl Iterator<Item = i128> {
        let targets = self.puzzle.goal().amounts();
        self.capacities().iter().copied().chain(targets).map(i128::from)
    }

    /// Whether `numbers` only repeat the puzzle's parameters.
    pub fn is_echo(self, numbers: &[i128]) -> bool {
        self.parameters().eq(numbers.iter().copied())
    }

    pub fn is_start(self, state: &[i128]) -> bool {
        has_levels(state, self.puzzle.setup().start())
    }

    pub fn is_start_level(self, value: i128) -> bool {
        self.puzzle.setup().start().iter().any(|&level| i128::from(level) == value)
    }

    /// The jug that `word` denotes under `--jug-names`.
    pub fn resolve_jug_name(self, word: &str) -> Option<JugName> {
        match self.dialect.jug_names.as_ref()? {
            JugNames::Capacities => {
                let capacity = word.parse().ok()?;
                self.capacities().contains(&capacity).then_some(JugName::Capacity(capacity))
            }
            JugNames::List(names) => {
                let index = names.iter().take(self.jug_count()).position(|name| name == word)?;
                Some(JugName::Letter(Jug::at(index)))
            }
        }
    }
}

/// Whether a parsed state equals `levels`.
pub fn has_levels(state: &[i128], levels: &[u64]) -> bool {
    state.iter().copied().eq(levels.iter().map(|&level| i128::from(level)))
}
