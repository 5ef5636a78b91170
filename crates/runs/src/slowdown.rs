//! How much slower one solver is than another at each size, and whether that is beyond the noise.

use serde::{Deserialize, Serialize};

use crate::{RunStatus, Timing, growth::group_by_size, quantile};

/// The chance that the true median lies beyond one end of an interval.
const TAIL_PROBABILITY: f64 = 0.025;
/// A process on a core whose sibling is busy can run this many times as slowly, for a whole size.
const MAX_NOISE_FACTOR: f64 = 2.0;

/// A solver's time over its baseline's, at one size.
///
/// Each puzzle gives one ratio, of the two fastest rounds, since noise only adds time. Rounds of one
/// puzzle are not independent samples, but puzzles are.
#[derive(Clone, Debug, PartialEq)]
pub struct Slowdown {
    pub algorithm: String,
    pub jugs: usize,
    pub size: u64,
    pub median: f64,
    /// A 95% confidence interval for the median. With fewer than six puzzles, it is their range.
    pub interval: [f64; 2],
    pub bound: Option<Bound>,
}

/// What a ratio is, if overhead dominates one of its two times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The baseline's time is dominated, so the true ratio may be higher.
    Lower,
    /// The solver's own time is dominated, so the true ratio may be lower.
    Upper,
}

impl Slowdown {
    /// Compares two solvers, each given by its name and its run's timings, at every size that both
    /// reached. A size is omitted if overhead dominates some time of each.
    pub fn list(old: (&str, &[Timing]), new: (&str, &[Timing])) -> Vec<Self> {
        let old_groups = group_by_size(old.1, old.0);
        let compare_size = |(key @ (jugs, size), group): ((usize, u64), Vec<&Timing>)| {
            let (mut ratios, mut is_lower_bound, mut is_upper_bound) = (Vec::new(), false, false);
            for timing in group {
                let baseline = old_groups.get(&key)?.iter().find(|it| it.case == timing.case)?;
                let [before, after] = [*baseline, timing].map(|it| it.subtract_overhead(it.min_ns));
                ratios.push(after as f64 / before as f64);
                is_lower_bound |= baseline.is_dominated();
                is_upper_bound |= timing.is_dominated();
            }
            let bound = match (is_lower_bound, is_upper_bound) {
                (true, true) => return None,
                (true, false) => Some(Bound::Lower),
                (false, true) => Some(Bound::Upper),
                (false, false) => None,
            };
            ratios.sort_by(f64::total_cmp);
            let trimmed = count_trimmed(ratios.len());
            let interval = [ratios[trimmed], ratios[ratios.len() - 1 - trimmed]];
            let (algorithm, median) = (new.0.to_owned(), quantile(ratios, 0.5)?);
            Some(Self { algorithm, jugs, size, median, interval, bound })
        };
        group_by_size(new.1, new.0).into_iter().filter_map(compare_size).collect()
    }

    /// Whether the whole interval is above `limit`.
    pub fn exceeds(&self, limit: Option<f64>) -> bool {
        self.bound != Some(Bound::Upper) && limit.is_some_and(|limit| self.interval[0] > limit)
    }

    /// Whether it is evidence about `limit`. A lower bound must exceed it, and an upper one not.
    pub fn is_evidence(&self, limit: Option<f64>) -> bool {
        match self.bound {
            None => true,
            Some(Bound::Lower) => self.exceeds(limit),
            Some(Bound::Upper) => !self.is_inconclusive(limit),
        }
    }

    /// Whether the interval reaches above `limit`, without showing that the ratio does.
    pub fn is_inconclusive(&self, limit: Option<f64>) -> bool {
        !self.exceeds(limit) && limit.is_some_and(|limit| self.interval[1] > limit)
    }

    /// Whether some of the interval is above `limit`, by no more than noise could explain.
    pub fn needs_confirmation(&self, limit: Option<f64>) -> bool {
        let [low, high] = self.interval;
        self.bound != Some(Bound::Upper)
            && limit.is_some_and(|limit| high > limit && low <= limit * MAX_NOISE_FACTOR)
    }
}

/// How many of `count` sorted samples to drop at each end for the interval. The number of samples
/// below the true median is binomial, whatever their distribution.
fn count_trimmed(count: usize) -> usize {
    let mut probability = 0.5_f64.powf(count as f64);
    let mut cumulative = probability;
    let is_within_tail = |&below: &usize| {
        probability *= (count + 1 - below) as f64 / below as f64;
        cumulative += probability;
        cumulative <= TAIL_PROBABILITY
    };
    (1..count / 2).take_while(is_within_tail).count()
}

/// A benchmark's `--baseline` and `--max-slowdown`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    pub baseline: String,
    pub max_slowdown: Option<f64>,
}

impl Gate {
    /// Compares each of the other `algorithms` with the baseline.
    pub fn list_slowdowns(&self, algorithms: &[String], timings: &[Timing]) -> Vec<Slowdown> {
        let others = algorithms.iter().filter(|name| **name != self.baseline);
        others.flat_map(|name| Slowdown::list((&self.baseline, timings), (name, timings))).collect()
    }

    /// The other `algorithms` that could not be compared with the baseline at any size.
    pub fn list_uncompared<'a>(
        &self,
        algorithms: &'a [String],
        timings: &[Timing],
    ) -> Vec<&'a str> {
        let is_uncompared = |name: &&str| {
            let slowdowns = Slowdown::list((&self.baseline, timings), (name, timings));
            *name != self.baseline && !slowdowns.iter().any(|it| it.is_evidence(self.max_slowdown))
        };
        algorithms.iter().map(String::as_str).filter(is_uncompared).collect()
    }

    /// Whether the times pass. It is unsettled if a solver has no size to compare with `max_slowdown`.
    pub fn compute_status(&self, algorithms: &[String], timings: &[Timing]) -> RunStatus {
        if self.list_slowdowns(algorithms, timings).iter().any(|it| it.exceeds(self.max_slowdown)) {
            RunStatus::Failed
        } else if self.max_slowdown.is_some()
            && !self.list_uncompared(algorithms, timings).is_empty()
        {
            RunStatus::Unsettled
        } else {
            RunStatus::Passed
        }
    }
}
