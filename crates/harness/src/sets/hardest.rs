//! Keeping only each setup's hardest target.

use std::cmp::Reverse;

use waterjug_model::{Levels, Setup};
use waterjug_verify::{Case, Reference};

use super::{MAX_FILTERED, MAX_LISTED, Ranges, SetError, format_approximately};

impl Ranges {
    /// The case of `setup` whose optimum is highest, and the first of equals. `None` if no target
    /// has a plan, or if the filter drops that case.
    pub(super) fn find_hardest(&self, setup: &Setup) -> Result<Option<Case>, SetError> {
        let cost = self.minimize.unwrap_or_default();
        let mut reference = Reference::new(setup);
        let find_optimum = |case: Case| {
            let result = reference.query(case.puzzle.goal(), &[cost]);
            match result.best(cost) {
                Some(best) => Some(Ok((best, case))),
                None if result.is_possible() == Some(false) => None,
                None => Some(Err(SetError::Unsettled(case.to_string()))),
            }
        };
        let optima = self.iter_setup_cases(setup.clone()).filter_map(find_optimum);
        let hardest = itertools::process_results(optima, |optima| {
            optima.min_by_key(|(best, _)| Reverse(*best))
        })?;
        let Some((_, case)) = hardest else { return Ok(None) };
        Ok(self.filter.keeps(&case, &mut Some(reference))?.then_some(case))
    }

    /// The hardest case of every setup.
    pub(super) fn list_hardest(&self) -> Result<Vec<Case>, SetError> {
        check_scan_size(self.estimate_count())?;
        if self.setup_count() > MAX_LISTED as f64 {
            return Err(SetError::TooManyToList(format_approximately(self.setup_count())));
        }
        let find_hardest =
            |capacities: Levels| self.find_hardest(&self.create_setup(&capacities)).transpose();
        self.iter_capacities().filter_map(find_hardest).collect()
    }
}

/// Fails if the reference would have to settle too many targets.
pub(super) fn check_scan_size(target_count: f64) -> Result<(), SetError> {
    (target_count <= MAX_FILTERED as f64)
        .ok_or_else(|| SetError::TooManyTargets(format_approximately(target_count)))
}
