//! The set of puzzles in a sweep.

mod edge_cases;
mod filter;
mod hardest;
mod ranges;
mod sampling;
mod span;

use std::sync::Arc;

pub use filter::{Filter, Property};
pub use ranges::Ranges;
pub use span::Span;
use waterjug_model::{Jug, PuzzleError, format_thousands};
use waterjug_verify::Case;

/// The maximum number of rows in one run.
const MAX_ROWS: u64 = 2_000_000_000;
/// The maximum number of puzzles that are held in memory, as a sample or for a check.
const MAX_LISTED: u64 = 2_000_000;
/// The maximum number of puzzles for which a filter queries the reference.
const MAX_FILTERED: u64 = 20_000_000;

/// Why a set of puzzles cannot be made.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum SetError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("{0:?} runs backwards; write the smaller end first, as in 1..50")]
    Backwards(String),
    #[error(
        "no capacity of jug {jug} can hold its start of {level}; raise the capacities or lower the start"
    )]
    StartNeverFits { jug: Jug, level: u64 },
    #[error("this sweep has about {rows} rows, and the limit is {limit}; take a part of it with --sample N", limit = format_thousands(MAX_ROWS))]
    TooManyRows { rows: String },
    #[error("{0} puzzles are too many to hold; take at most {limit} with --sample N", limit = format_thousands(MAX_LISTED))]
    TooManyToList(String),
    #[error("about {0} puzzles are too many to filter, and the limit is {limit}; take a part with --sample N", limit = format_thousands(MAX_FILTERED))]
    TooManyToFilter(String),
    #[error("finding the hardest takes about {0} targets, and the limit is {limit}; lower the capacities, or take fewer setups with --sample N", limit = format_thousands(MAX_FILTERED))]
    TooManyTargets(String),
    #[error(
        "sampling found fewer than {0} puzzles that pass the filters; lower --max, or relax --only or --moves"
    )]
    TooRare(usize),
    #[error(
        "the reference cannot tell whether to keep {0}; take smaller capacities, or leave out solvable, hardest and --moves"
    )]
    Unsettled(String),
}

/// A sequence of puzzles.
#[derive(Clone, Debug)]
pub struct PuzzleSet(Source);

#[derive(Clone, Debug)]
enum Source {
    /// Generated on demand.
    Ranges {
        ranges: Box<Ranges>,
        count: u64,
        /// Whether each is kept, if the filter needs the reference.
        kept: Option<Arc<[bool]>>,
    },
    Listed(Arc<[Case]>),
}

impl From<Vec<Case>> for PuzzleSet {
    fn from(cases: Vec<Case>) -> Self {
        Self(Source::Listed(cases.into()))
    }
}

impl PuzzleSet {
    /// Every puzzle in `ranges`, unless at `rows_per_puzzle` they would pass the limit on rows.
    pub fn all(ranges: Ranges, rows_per_puzzle: f64) -> Result<Self, SetError> {
        let ranges = ranges.validate()?;
        // Counting takes a pass over the setups, so those are limited too.
        let rows = ranges.estimate_count().max(ranges.setup_count()) * rows_per_puzzle;
        if rows > MAX_ROWS as f64 && !ranges.is_hardest_only {
            return Err(SetError::TooManyRows { rows: format_approximately(rows) });
        }
        Self::from_ranges(ranges)
    }

    fn from_ranges(ranges: Ranges) -> Result<Self, SetError> {
        if ranges.is_hardest_only {
            return Ok(ranges.list_hardest()?.into());
        }
        let mut count = ranges.count();
        let mut kept = None;
        if ranges.filter.needs_reference() {
            if count > MAX_FILTERED {
                return Err(SetError::TooManyToFilter(format_approximately(count as f64)));
            }
            let mut reference = None;
            let flags = ranges.cases().map(|case| ranges.filter.keeps(&case, &mut reference));
            let flags: Arc<[bool]> = flags.collect::<Result<_, _>>()?;
            count = flags.iter().filter(|&&is_kept| is_kept).count() as u64;
            kept = Some(flags);
        }
        Ok(Self(Source::Ranges { ranges: Box::new(ranges), count, kept }))
    }

    /// `size` different puzzles from `ranges`, each as likely as any other, without listing the rest.
    pub fn sampled(ranges: Ranges, size: u64, seed: u64) -> Result<Self, SetError> {
        let ranges = ranges.validate()?;
        let valid_size = usize::try_from(size).ok().filter(|_| size <= MAX_LISTED);
        let size = valid_size.ok_or_else(|| SetError::TooManyToList(format_thousands(size)))?;
        Ok(ranges.sample(size, seed)?.into())
    }

    /// `size` of these puzzles, in the same order, or all if there are no more.
    #[must_use]
    pub fn sample(&self, size: usize, seed: u64) -> Self {
        let drawn = match &self.0 {
            Source::Ranges { ranges, kept: None, .. } => ranges.sample(size, seed).ok(),
            _ => None,
        };
        drawn.unwrap_or_else(|| select_sample(self.cases(), self.count(), size, seed)).into()
    }

    /// The number of puzzles.
    pub fn count(&self) -> u64 {
        match &self.0 {
            Source::Ranges { count, .. } => *count,
            Source::Listed(cases) => cases.len() as u64,
        }
    }

    /// The maximum number of jugs in a puzzle.
    pub fn jugs(&self) -> usize {
        let cases = self.list_representative_cases();
        cases.iter().map(|case| case.puzzle.setup().jugs()).max().unwrap_or(1)
    }

    /// Cases that have every feature of the set: all of a list, or the largest of some ranges.
    pub fn list_representative_cases(&self) -> Arc<[Case]> {
        match &self.0 {
            Source::Ranges { ranges, .. } => {
                let capacities = ranges.get_max_capacities();
                let amounts = Vec::from_iter(
                    ranges.list_target_spans(&capacities).iter().map(|span| span.last),
                );
                [ranges.create_case(&ranges.create_setup(&capacities), &amounts)].into()
            }
            Source::Listed(cases) => Arc::clone(cases),
        }
    }

    /// The puzzles, in order.
    pub fn cases(&self) -> Box<dyn Iterator<Item = Case> + Send + '_> {
        match &self.0 {
            Source::Ranges { ranges, kept: None, .. } => Box::new(ranges.cases()),
            Source::Ranges { ranges, kept: Some(kept), .. } => Box::new(
                ranges.cases().zip(&**kept).filter_map(|(case, is_kept)| is_kept.then_some(case)),
            ),
            Source::Listed(cases) => Box::new(cases.iter().cloned()),
        }
    }

    /// These puzzles and `extra`, each once, from the smallest.
    pub fn sort_by_size(&self, extra: Vec<Case>) -> Result<Self, SetError> {
        if self.count() > MAX_LISTED {
            return Err(SetError::TooManyToList(format_thousands(self.count())));
        }
        let mut cases: Vec<Case> = self.cases().chain(extra).collect();
        cases.sort_by_cached_key(|case| (case.size(), case.puzzle.setup().avoided().to_vec()));
        cases.dedup();
        Ok(cases.into())
    }
}

/// Picks `size` of `count` cases in one pass, by selection sampling.
fn select_sample(
    cases: impl Iterator<Item = Case>,
    count: u64,
    size: usize,
    seed: u64,
) -> Vec<Case> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut chosen = Vec::new();
    for (case, remaining_count) in cases.zip((1..=count).rev()) {
        if random.u64(..remaining_count) < (size - chosen.len()) as u64 {
            chosen.push(case);
        }
    }
    chosen
}

/// A large number to three digits.
fn format_approximately(number: f64) -> String {
    let scale = 10_f64.powf(number.log10().floor() - 2.0);
    if number < 1e18 {
        format_thousands(format!("{:.0}", (number / scale).round() * scale))
    } else {
        format!("{number:.2e}")
    }
}
