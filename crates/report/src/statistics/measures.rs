//! Statistics by capacity, for each algorithm on the puzzles that it solved.

use std::collections::BTreeMap;

use strum::{Display, EnumCount, VariantArray};
use waterjug_model::{Accumulator, Status};
use waterjug_verify::Finding;

use super::{Findings, get_accepted_status};

/// A quantity that is charted against capacity. It displays as its axis title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Measure {
    Moves,
    #[strum(serialize = "water drawn (units)")]
    Water,
    Price,
    #[strum(serialize = "states expanded")]
    Expanded,
    #[strum(serialize = "states stored")]
    Stored,
    #[strum(serialize = "frontier nodes")]
    MaxFrontier,
}

impl Measure {
    fn get_value(self, finding: &Finding) -> Option<u128> {
        match self {
            Self::Moves => finding.costs.moves,
            Self::Water => finding.costs.water,
            Self::Price => finding.costs.price,
            Self::Expanded => finding.counters.map(|counters| counters.expanded.into()),
            Self::Stored => finding.counters?.stored.map(Into::into),
            Self::MaxFrontier => finding.counters?.max_frontier.map(Into::into),
        }
    }
}

/// The measures of each algorithm, by largest capacity. No algorithm's depend on another's answers.
#[derive(Default)]
pub(crate) struct Measures {
    /// The inner index is the algorithm's.
    pub(crate) by_capacity: BTreeMap<u128, Vec<CapacityMeasures>>,
}

/// One algorithm's measures at one capacity.
#[derive(Clone, Copy, Default)]
pub(crate) struct CapacityMeasures {
    stats: [Accumulator; Measure::COUNT],
    /// Whether some solvable puzzle has no legal plan from it, and so is missing from `stats`.
    is_incomplete: bool,
}

impl Measures {
    pub(super) fn add(&mut self, capacity: u128, findings: &Findings, is_impossible: bool) {
        for (algorithm, finding) in findings.iter().enumerate() {
            let Some(finding) = finding else { continue };
            let status = get_accepted_status(finding);
            let is_unsolved = matches!(
                status,
                None | Some(Status::GaveUp | Status::CutOff | Status::LocalMinimum)
            );
            let create = || vec![CapacityMeasures::default(); findings.len()];
            if finding.is_sound_solution() {
                let all = self.by_capacity.entry(capacity).or_insert_with(create);
                for (measure, stat) in Measure::VARIANTS.iter().zip(&mut all[algorithm].stats) {
                    stat.extend(measure.get_value(finding));
                }
            } else if is_unsolved && !is_impossible {
                let all = self.by_capacity.entry(capacity).or_insert_with(create);
                all[algorithm].is_incomplete = true;
            }
        }
    }

    /// One algorithm's statistics at each capacity where it solved every solvable puzzle, in ascending
    /// order. Elsewhere they would cover only the easy puzzles.
    pub(crate) fn list_by_capacity(
        &self,
        algorithm: usize,
        measure: Measure,
    ) -> impl Iterator<Item = (u128, Accumulator)> {
        let complete =
            self.by_capacity.iter().filter(move |(_, all)| !all[algorithm].is_incomplete);
        complete.map(move |(&capacity, all)| (capacity, all[algorithm].stats[measure as usize]))
    }

    /// One algorithm's statistics over all the puzzles that it solved.
    pub(crate) fn aggregate(&self, algorithm: usize, measure: Measure) -> Accumulator {
        self.by_capacity.values().map(|all| all[algorithm].stats[measure as usize]).sum()
    }
}
