//! Keeping only some of a set's puzzles.

use strum::{Display, EnumIter, EnumString, IntoStaticStr};
use waterjug_model::Cost;
use waterjug_verify::{Case, Reference};

use super::{SetError, Span};

/// Something that a puzzle can be required to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Property {
    /// It has a plan.
    Solvable,
    /// No number above 1 divides all its capacities.
    Coprime,
    /// Its capacities do not decrease.
    Sorted,
    /// No two of its capacities are equal.
    Distinct,
}

/// Which puzzles are kept. The default keeps all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// What each must be.
    pub only: Vec<Property>,
    /// How many moves its shortest plan must have.
    pub moves: Option<Span>,
}

impl Filter {
    /// Whether it keeps every puzzle.
    pub fn keeps_all(&self) -> bool {
        self.only.is_empty() && self.moves.is_none()
    }

    /// The cases that it keeps, in order.
    pub fn apply(&self, cases: impl IntoIterator<Item = Case>) -> Result<Vec<Case>, SetError> {
        let mut reference = None;
        let select = |case: Case| {
            if !self.keeps_capacities(case.puzzle.setup().capacities()) {
                return None;
            }
            self.keeps(&case, &mut reference).map(|is_kept| is_kept.then_some(case)).transpose()
        };
        // Collecting reuses the memory of a vector of cases.
        cases.into_iter().filter_map(select).collect()
    }

    pub(super) fn keeps_capacities(&self, capacities: &[u64]) -> bool {
        self.only.iter().all(|property| match property {
            Property::Solvable => true,
            Property::Coprime => capacities.iter().copied().fold(0, num_integer::gcd) == 1,
            Property::Sorted => capacities.is_sorted(),
            Property::Distinct => {
                (1..capacities.len()).all(|jug| !capacities[..jug].contains(&capacities[jug]))
            }
        })
    }

    /// Whether it needs the reference.
    pub(super) fn needs_reference(&self) -> bool {
        self.moves.is_some() || self.only.contains(&Property::Solvable)
    }

    /// The part of the filter that queries the reference. `last_reference` is that of the latest
    /// setup, which the next puzzle is likely to share.
    pub(super) fn keeps(
        &self,
        case: &Case,
        last_reference: &mut Option<Reference>,
    ) -> Result<bool, SetError> {
        if !self.needs_reference() {
            return Ok(true);
        }
        let moves = self.moves.map(|span| u128::from(span.first)..=span.last.into());
        let max_moves = moves.as_ref().map(|moves| *moves.end());
        let reference = Reference::reuse(last_reference, case.puzzle.setup());
        let result = reference.query_feasibility(case.puzzle.goal(), max_moves);
        let is_kept = match (moves, result.best(Cost::Moves)) {
            (None, _) => result.is_possible(),
            (Some(moves), Some(best)) => Some(moves.contains(&best.cost)),
            (Some(moves), None) => {
                let is_ruled_out =
                    result.is_possible() == Some(false) || result.min_moves() > *moves.end();
                is_ruled_out.then_some(false)
            }
        };
        is_kept.ok_or_else(|| SetError::Unsettled(case.to_string()))
    }
}
