//! A puzzle as a test case.

use std::{fmt, sync::Arc};

use waterjug_model::{Cost, Puzzle};

use crate::Claim;

/// A puzzle, with what a puzzle file may say about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The cost to minimise, if one was asked for.
    pub minimize: Option<Cost>,
    /// Its name in the file.
    pub name: Option<Arc<str>>,
    /// Its answer key.
    pub expected: Option<Arc<Claim>>,
}

impl Case {
    /// A case with no name and no key.
    pub fn new(puzzle: Puzzle, minimize: Option<Cost>) -> Self {
        Self { puzzle, minimize, name: None, expected: None }
    }

    /// The cost by which an answer key, or an external answer, is judged.
    pub fn get_objective_cost(&self) -> Cost {
        self.minimize.unwrap_or_default()
    }

    /// Orders cases from the one that best shows a fault: the smallest, but one that the start
    /// already solves only if there is no other, since its answer has no step to look at.
    pub fn get_example_key(&self) -> impl Ord + use<> {
        (self.puzzle.is_solved_at_start(), self.size())
    }

    /// Orders cases from the easiest to work through by hand.
    pub fn size(&self) -> impl Ord + use<> {
        let capacities = *self.puzzle.setup().capacities();
        let amount = self.puzzle.goal().amounts().fold(0, u64::saturating_add);
        (capacities.len(), capacities.iter().sum::<u64>(), capacities, amount)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(name) = &self.name else { return self.puzzle.fmt(f) };
        write!(f, "{name} ({})", self.puzzle)
    }
}
