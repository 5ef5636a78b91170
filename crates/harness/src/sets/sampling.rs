//! A sample of the puzzles within some ranges, in which each is as likely as any other.

use std::collections::BTreeMap;

use waterjug_model::Levels;
use waterjug_verify::Case;

use super::{MAX_FILTERED, PuzzleSet, Ranges, SetError, hardest::check_scan_size, select_sample};

/// Drawing ends after this many draws in a row that give no new puzzle.
const MAX_MISSES: f64 = 2e7;
/// A puzzle that the reference rejects counts as this many misses, since it takes much longer.
const MISSES_PER_REJECTION: f64 = 200.0;

impl Ranges {
    /// `size` puzzles in order, or all if there are no more.
    pub(super) fn sample(&self, size: usize, seed: u64) -> Result<Vec<Case>, SetError> {
        let max_target_count = self.count_targets(&self.get_max_capacities());
        if max_target_count == 0.0 {
            return Ok(Vec::new());
        }
        let unfiltered = if self.is_hardest_only {
            check_scan_size(max_target_count * self.setup_count().min(size as f64))?;
            self.setup_count()
        } else {
            Self { filter: super::Filter::default(), ..self.clone() }.estimate_count()
        };
        let is_much_larger = unfiltered > 4.0 * size as f64;
        // In a small range, drawing stops early, since listing every puzzle is quicker.
        let max_misses = MAX_MISSES.min(unfiltered * MISSES_PER_REJECTION);
        if is_much_larger && let Some(drawn) = self.draw(size, seed, max_misses)? {
            return Ok(drawn);
        }
        if is_much_larger && unfiltered > MAX_FILTERED as f64 {
            return Err(SetError::TooRare(size));
        }
        let all = PuzzleSet::from_ranges(self.clone())?;
        Ok(select_sample(all.cases(), all.count(), size, seed))
    }

    /// Draws capacities and a target uniformly, and rejects those that are outside the set.
    /// `None` if it misses too often.
    fn draw(&self, size: usize, seed: u64, max_misses: f64) -> Result<Option<Vec<Case>>, SetError> {
        let all_targets = self.list_target_spans(&self.get_max_capacities());
        let mut random = fastrand::Rng::with_seed(seed);
        let mut reference = None;
        // By their capacities, followed by their amounts.
        let mut drawn = BTreeMap::new();
        let mut misses = 0.0;
        while drawn.len() < size {
            if misses > max_misses {
                return Ok(None);
            }
            misses += 1.0;
            let capacities = self.pick_capacities(&mut random);
            let amounts: Levels = all_targets.iter().map(|span| span.pick(&mut random)).collect();
            let spans = self.list_target_spans(&capacities);
            let is_in_range = self.is_hardest_only
                || spans.iter().zip(amounts).all(|(span, it)| span.contains(it));
            if !is_in_range || !self.filter.keeps_capacities(&capacities) {
                continue;
            }
            let setup = self.create_setup(&capacities);
            let (kept, query_count) = if self.is_hardest_only {
                (self.find_hardest(&setup)?, self.count_targets(&capacities))
            } else {
                let case = self.create_case(&setup, &amounts);
                (self.filter.keeps(&case, &mut reference)?.then_some(case), 1.0)
            };
            let Some(case) = kept else {
                misses += MISSES_PER_REJECTION + query_count - 1.0;
                continue;
            };
            let key = Vec::from_iter(capacities.into_iter().chain(case.puzzle.goal().amounts()));
            if drawn.insert(key, case).is_none() {
                misses = 0.0;
            }
        }
        Ok(Some(drawn.into_values().collect()))
    }
}
