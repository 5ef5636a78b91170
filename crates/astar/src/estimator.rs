//! The heuristic of an informed search: the user's own, or else the built-in bound.

use std::cell::OnceCell;

use waterjug_model::{Cost, Puzzle};
use waterjug_search::{Estimate, HeuristicFn, SearchResult, Stopped};

use crate::{CoefficientTable, Heuristic, HeuristicError, bound::CostBound};

#[derive(Clone, Default)]
pub(crate) struct Estimator {
    /// `None` selects the built-in bound.
    heuristic: Option<Heuristic>,
    table: CoefficientTable,
}

impl Estimator {
    pub(crate) fn new(heuristic: Option<Heuristic>) -> Self {
        Self { heuristic, ..Self::default() }
    }

    /// Calls `search` with h for `puzzle`, and with a cell for h's first error. After an error the
    /// search should end soon, and that error replaces its result.
    #[inline(always)]
    pub(crate) fn run_with_heuristic(
        &mut self,
        puzzle: &Puzzle,
        cost: Cost,
        search: impl FnOnce(HeuristicFn, &OnceCell<HeuristicError>) -> SearchResult,
    ) -> SearchResult {
        let first_error = &OnceCell::new();
        let h: HeuristicFn = if let Some(heuristic) = &self.heuristic {
            let mut evaluator = heuristic.create_evaluator(puzzle, cost, &mut self.table)?;
            &mut move |levels| {
                let value = evaluator.estimate(levels).map_err(|error| first_error.set(error));
                Estimate::real(value.unwrap_or_default())
            }
        } else {
            let mut bound = CostBound::new(puzzle, cost, &mut self.table);
            &mut move |levels| bound.estimate(levels)
        };
        let result = search(h, first_error);
        first_error.get().map_or(result, |error| Err(error.clone().into()))
    }

    pub(crate) fn clear_cache(&mut self) {
        self.table.clear_cache();
    }
}

impl From<HeuristicError> for Stopped {
    fn from(error: HeuristicError) -> Self {
        Self::Error(error.to_string())
    }
}
