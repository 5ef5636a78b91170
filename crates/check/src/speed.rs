//! A checked program's speed, for its grade.

use waterjug_harness::ScalingResults;
use waterjug_runs::{Growth, quantile};
use waterjug_verify::ResultRow;

use crate::Grade;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Speed {
    /// The median over the checked puzzles. It includes any overhead.
    pub(crate) time_ns: Option<f64>,
    pub(crate) overhead_ns: Option<f64>,
    pub(crate) exponent: Option<f64>,
}

impl Grade {
    /// Adds the program's speed. `scaling` has the program as its first algorithm, called `name`.
    pub(crate) fn add_speed(
        &mut self,
        name: &str,
        jug_count: usize,
        scaling: Option<&ScalingResults>,
    ) {
        let timings = scaling.map_or_default(|scaling| &scaling.timings[..]);
        let own_timings = timings.iter().filter(|timing| timing.algorithm == name);
        self.speed = Some(Speed {
            time_ns: quantile(self.results.iter().map(|it| it.time.nanoseconds as f64), 0.5),
            overhead_ns: quantile(own_timings.filter_map(|it| Some(it.overhead_ns? as f64)), 0.5),
            exponent: Growth::measure_time(timings, name, jug_count).fit_exponent(),
        });
        let failures = scaling.into_iter().flat_map(|scaling| scaling.failures.iter());
        for (_, ResultRow { case, finding }) in failures.filter(|it| it.1.finding.algorithm == 0) {
            let reason = finding.explanation.as_deref().unwrap_or_default();
            self.notes.push(format!(
                "Timing on larger puzzles stopped at {case} ({}: {reason}). That is not graded; --max and --sample check such sizes.",
                finding.verdict
            ));
        }
    }
}
