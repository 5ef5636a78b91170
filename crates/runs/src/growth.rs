//! How time and memory grow with the size of the puzzles.

use std::collections::BTreeMap;

use crate::{Timing, quantile};

/// A slope needs this many sizes to be meaningful.
pub const MIN_SIZE_COUNT: usize = 3;
/// Fixed costs flatten the start of a curve, so only this many of the largest sizes are fitted.
pub const MAX_FITTED_COUNT: usize = 5;

/// One algorithm's values at one size.
#[derive(Clone, Copy, Debug)]
pub struct GrowthPoint {
    pub size: u64,
    /// The median total capacity of its puzzles, which is random within the size.
    total_capacity: f64,
    pub min: f64,
    pub median: f64,
    pub max: f64,
    /// Whether process overhead dominates the median, which is then only an upper bound.
    pub is_dominated: bool,
}

/// One algorithm's values at each size that it reached with one number of jugs, in ascending order.
#[derive(Clone, Debug)]
pub struct Growth(pub Vec<GrowthPoint>);

impl Growth {
    /// The nanoseconds that `algorithm` takes, without process overhead.
    pub fn measure_time(timings: &[Timing], algorithm: &str, jugs: usize) -> Self {
        let get_time = |timing: &Timing| Some((timing.compute_solve_ns(), timing.is_dominated()));
        Self::measure(timings, algorithm, jugs, get_time)
    }

    /// Its peak memory in bytes, which is counted in pages, and so is at least one.
    pub fn measure_memory(timings: &[Timing], algorithm: &str, jugs: usize) -> Self {
        const PAGE_SIZE: u64 = 4096;
        let get_peak = |timing: &Timing| Some((timing.peak_bytes?.max(PAGE_SIZE) as f64, false));
        Self::measure(timings, algorithm, jugs, get_peak)
    }

    fn measure(
        timings: &[Timing],
        algorithm: &str,
        jugs: usize,
        get_value: fn(&Timing) -> Option<(f64, bool)>,
    ) -> Self {
        let mut points = Vec::new();
        for ((_, size), group) in group_by_size(timings, algorithm).range((jugs, 0)..(jugs + 1, 0))
        {
            let values: Vec<(f64, bool)> = group.iter().copied().filter_map(get_value).collect();
            let get_quantile = |at| quantile(values.iter().map(|&(value, _)| value), at);
            if let [Some(min), Some(median), Some(max)] = [0.0, 0.5, 1.0].map(get_quantile) {
                let total_capacity =
                    quantile(group.iter().copied().map(sum_capacities), 0.5).unwrap_or(0.0);
                let is_dominated = 2 * values.iter().filter(|it| it.1).count() >= values.len();
                points.push(GrowthPoint {
                    size: *size,
                    total_capacity,
                    min,
                    median,
                    max,
                    is_dominated,
                });
            }
        }
        Self(points)
    }

    /// The points that are measurements, and not just upper bounds.
    pub fn iter_resolved(&self) -> impl DoubleEndedIterator<Item = &GrowthPoint> {
        self.0.iter().filter(|point| !point.is_dominated)
    }

    pub fn find_point(&self, size: u64) -> Option<&GrowthPoint> {
        self.0.iter().find(|point| point.size == size)
    }

    /// The slope of the medians on log-log axes, by least squares. The quantity grows about as the
    /// size to this power. It is `None` with too few sizes.
    pub fn fit_exponent(&self) -> Option<f64> {
        let largest = self.iter_resolved().rev().take(MAX_FITTED_COUNT);
        let points = Vec::from_iter(largest.map(|it| (it.total_capacity.ln(), it.median.ln())));
        let mean_x = points.iter().map(|&(x, _)| x).sum::<f64>() / points.len() as f64;
        // Any constant can stand for the mean of y, since the deviations of x sum to 0.
        let covariance: f64 = points.iter().map(|&(x, y)| (x - mean_x) * (y - points[0].1)).sum();
        let variance: f64 = points.iter().map(|&(x, _)| (x - mean_x).powi(2)).sum();
        // Where overhead hides the smaller sizes, the rest are large enough for two to suffice.
        (self.0.len() >= MIN_SIZE_COUNT && points.len() >= 2 && variance > 0.0)
            .then(|| covariance / variance)
    }
}

fn sum_capacities(timing: &Timing) -> f64 {
    timing.case.puzzle.setup().capacities().iter().map(|&capacity| capacity as f64).sum()
}

/// The scaling benchmark's timings of `algorithm`, by the number of jugs and the size.
pub(crate) fn group_by_size<'a>(
    timings: &'a [Timing],
    algorithm: &str,
) -> BTreeMap<(usize, u64), Vec<&'a Timing>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for timing in timings.iter().filter(|timing| timing.algorithm == algorithm) {
        if let Some(size) = timing.rung {
            groups
                .entry((timing.case.puzzle.setup().jugs(), size.max(1)))
                .or_default()
                .push(timing);
        }
    }
    groups
}
