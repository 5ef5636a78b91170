//! A sweep that is written to a run's directory.

use std::time::{Duration, Instant};

use waterjug_runs::{RowFormat, Run, RunError, RunWriter, Summary};
use waterjug_verify::{Case, Finding};

use crate::{Failures, PuzzleSet, Settings, SolverFactory, scaling, sweep, time_sample};

/// Interval between `sync_data` calls on `results.csv`.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// Everything that `waterjug sweep` does between opening its run and drawing the report.
pub struct SweepJob<'a> {
    /// The puzzles of the whole sweep, in all shards.
    pub set: &'a PuzzleSet,
    /// The solvers, in the order of the run's algorithms.
    pub factories: &'a [SolverFactory<'static>],
    /// How they are run.
    pub settings: Settings,
    /// Whether to time a sample of the puzzles.
    pub is_timed: bool,
    /// Whether to add a short scaling benchmark.
    pub has_scaling_benchmark: bool,
}

/// How far a [`SweepJob`] has come.
#[derive(Clone, Copy, Debug)]
pub enum SweepEvent {
    /// This many more puzzles have their rows.
    Solved(u64),
    /// All have, and the timing begins.
    Timing,
    /// The last files are being written.
    Saving,
}

/// The rows of one batch, formatted on the thread that solved it.
struct Chunk {
    format: RowFormat,
    rows: Vec<u8>,
    puzzle_count: u64,
    summary: Summary,
    failures: Failures,
}

impl SweepJob<'_> {
    /// Completes the run of `writer`. The summary includes any rows that a resumed run already had.
    pub fn run(
        &self,
        mut writer: RunWriter,
        on_event: &dyn Fn(SweepEvent),
    ) -> Result<(Run, Summary, Failures), RunError> {
        let Self { set, factories, settings: Settings { options, .. }, .. } = *self;
        let mut failures = self.append_rows(&mut writer, on_event)?;
        on_event(SweepEvent::Timing);
        let timings =
            if self.is_timed { time_sample(set, factories, &options) } else { Vec::new() };
        if self.has_scaling_benchmark
            && let Some(results) =
                scaling::run_short_benchmark(set.jugs(), options.minimize, factories, options)
        {
            failures.merge(&results.failures);
            writer.write_scaling(&results.timings, &results.tally)?;
        }
        on_event(SweepEvent::Saving);
        let (run, summary) = writer.finish(&timings)?;
        Ok((run, summary, failures))
    }

    /// Sweeps the cases that belong in the shard of `writer` and are not there yet.
    fn append_rows(
        &self,
        writer: &mut RunWriter,
        on_event: &dyn Fn(SweepEvent),
    ) -> Result<Failures, RunError> {
        let shard = writer.manifest().shard;
        let is_own = |index: u64| shard.is_none_or(|shard| shard.get_owner(index) == shard.index);
        let own_cases =
            (0..).zip(self.set.cases()).filter_map(|(index, case)| is_own(index).then_some(case));
        let cases =
            own_cases.skip(usize::try_from(writer.count_resumed_puzzles()).unwrap_or(usize::MAX));

        let format = RowFormat::new(writer.manifest());
        let create_chunk = || Chunk {
            format: format.clone(),
            rows: Vec::with_capacity(1 << 16),
            puzzle_count: 0,
            summary: Summary::default(),
            failures: Failures::default(),
        };
        let add_case = |chunk: &mut Chunk, case: &Case, findings: &[Finding]| {
            chunk.format.append_rows(&mut chunk.rows, case, findings);
            chunk.puzzle_count += 1;
            for finding in findings {
                chunk.summary.add(finding);
                chunk.failures.add(case, finding);
            }
        };
        let mut failures = Failures::default();
        let mut last_sync = Instant::now();
        sweep(cases, self.factories, &self.settings, create_chunk, add_case, |chunk| {
            failures.merge(&chunk.failures);
            writer.append(&chunk.rows, &chunk.summary)?;
            on_event(SweepEvent::Solved(chunk.puzzle_count));
            if last_sync.elapsed() >= SYNC_INTERVAL {
                writer.save()?;
                last_sync = Instant::now();
            }
            Ok(())
        })?;
        Ok(failures)
    }
}
