//! The scaling benchmark: timing each solver on ever larger puzzles, until it fails, gives up or
//! exceeds a time limit.

mod series;

use std::time::Duration;

pub use series::{ScalingSeries, SizeGroup};
use waterjug_model::{Cost, MAX_CAPACITY, Options, Status};
use waterjug_runs::{Gate, Growth, MAX_FITTED_COUNT, MIN_SIZE_COUNT, Tally, Timing};
use waterjug_verify::{Case, Finding, Reference, Verdict};

use crate::{
    Failures, Settings, SolverFactory, affinity::run_on_one_core, borrow_factory,
    scheduler::run_all, solver::is_external, timing::Stopwatch, verify_case,
};

/// The default limit on a search's states, times the moves from each. It is low, so that giving up
/// takes about a second for any number of jugs.
const MAX_EDGE_COUNT: usize = 18_000_000;
/// After a longer plan, a program's next could exceed the limit on its output.
const MAX_PRINTED_MOVES: u128 = 30_000;
/// How often a size is timed again while noise could be what puts it over the gate's limit.
const MAX_RETRY_COUNT: usize = 2;

/// Measures the peak memory of a solve that was timed, where that can be done.
pub type MemoryProbe<'a> = &'a (dyn Fn(&Timing, &Options) -> Option<u64> + Sync);

/// Solvers to time on a [`ScalingSeries`].
pub struct ScalingBenchmark<'a, 'f> {
    /// The solvers, in the order of the run's algorithms.
    pub factories: &'a [SolverFactory<'f>],
    /// Their options.
    pub options: Options,
    /// A solver gets no larger puzzles once one solve takes longer than this.
    pub time_limit: Duration,
    /// It is called for each timing of a built-in solver, and for the first of a program at each size.
    pub measure_peak_memory: MemoryProbe<'a>,
    /// The limit that the times must be exact enough to decide.
    pub gate: Option<&'a Gate>,
}

/// What a [`ScalingBenchmark`] found.
#[derive(Debug, Default)]
pub struct ScalingResults {
    /// The times, by size.
    pub timings: Vec<Timing>,
    /// The verdicts of all the solvers together.
    pub tally: Tally,
    /// The wrong answers.
    pub failures: Failures,
}

impl ScalingBenchmark<'_, '_> {
    /// Verifies and times the solvers on each of `groups`. `on_case` gets each puzzle's findings.
    pub fn run<E>(
        &self,
        groups: &[SizeGroup],
        mut on_case: impl FnMut(&Case, &[Finding]) -> Result<(), E>,
    ) -> Result<ScalingResults, E> {
        let mut results = ScalingResults::default();
        let has_programs = self.factories.iter().any(is_external);
        for series in groups.chunk_by(|smaller, larger| smaller.jugs == larger.jugs) {
            // Indices into `factories` of the solvers that have not failed or exceeded a limit.
            let mut active: Vec<usize> = (0..self.factories.len()).collect();
            for group in series {
                let mut findings = self.verify(group, &mut active);
                results.timings.extend(self.time(group, &mut active, &mut findings));
                for (case, findings) in group.cases.iter().zip(&findings) {
                    on_case(case, findings)?;
                    for finding in findings {
                        results.tally.add(finding);
                        results.failures.add(case, finding);
                    }
                }
                active.retain(|&index| {
                    self.should_run_next_size(index, group, &results.timings, &findings)
                });
                // The built-in solvers are there only for comparison with the programs.
                if has_programs && !active.iter().any(|&index| is_external(&self.factories[index]))
                {
                    break;
                }
            }
        }
        Ok(results)
    }

    fn get_options(&self, group: &SizeGroup) -> Options {
        let default_limit = u32::try_from(MAX_EDGE_COUNT / (group.jugs * (group.jugs + 1))).ok();
        Options { max_states: self.options.max_states.or(default_limit), ..self.options }
    }

    /// The findings for each case. A solver leaves `active` at its first case without an answer: a
    /// group is timed whole or not at all, or its median would be of the easy puzzles.
    fn verify(&self, group: &SizeGroup, active: &mut Vec<usize>) -> Vec<Vec<Finding>> {
        let options = self.get_options(group);
        let settings =
            Settings { options, create_reference: Reference::quick, ..Settings::default() };
        let verify = |case| {
            let factories = active.iter().map(|&index| borrow_factory(&self.factories[index]));
            let mut findings = verify_case(case, &Vec::from_iter(factories), &settings, |_| {});
            for finding in &mut findings {
                finding.algorithm = active[finding.algorithm];
            }
            let answers = findings.iter().filter(|finding| is_timeable(finding));
            *active = answers.map(|finding| finding.algorithm).collect();
            findings
        };
        group.cases.iter().map(verify).collect()
    }

    /// Times the `active` solvers. One that does not repeat its answer to a case fails that case.
    fn time(
        &self,
        group: &SizeGroup,
        active: &mut Vec<usize>,
        findings: &mut [Vec<Finding>],
    ) -> Vec<Timing> {
        let mut timings = self.time_until_decided(group, active);
        for (case, findings) in group.cases.iter().zip(findings) {
            for finding in findings {
                let name = self.get_name(finding.algorithm);
                let is_timed = timings.iter().any(|it| it.algorithm == name && it.case == *case);
                if active.contains(&finding.algorithm) && !is_timed {
                    finding.verdict = Verdict::Crashed;
                    finding.explanation = Some(
                        "it answered once, but not when it was timed here or on a trivial puzzle"
                            .into(),
                    );
                    active.retain(|&index| index != finding.algorithm);
                    timings.retain(|timing| timing.algorithm != name);
                }
            }
        }

        let options = self.get_options(group);
        let programs = active.iter().filter(|&&index| is_external(&self.factories[index]));
        let programs: Vec<String> = programs.map(|&index| self.get_name(index)).collect();
        let needs_memory =
            |it: &&mut Timing| it.case == group.cases[0] || !programs.contains(&it.algorithm);
        // Unlike time, memory does not depend on what else is running. Two such solves fit in 4 GiB.
        run_all(timings.iter_mut().filter(needs_memory), 2, |timing| {
            timing.peak_bytes = (self.measure_peak_memory)(timing, &options);
        });
        timings
    }

    fn time_until_decided(&self, group: &SizeGroup, active: &[usize]) -> Vec<Timing> {
        let mut solvers: Vec<_> = active.iter().map(|&index| self.factories[index]()).collect();
        let names: Vec<String> = solvers.iter().map(|solver| solver.name().to_owned()).collect();
        let mut time_once = || -> Vec<Timing> {
            let (mut stopwatch, options) = (Stopwatch::default(), self.get_options(group));
            let timings =
                group.cases.iter().flat_map(|it| stopwatch.time(it, &mut solvers, &options));
            timings.map(|timing| Timing { rung: Some(group.size), ..timing }).collect()
        };
        let mut timings = time_once();
        for retry in 0..MAX_RETRY_COUNT {
            let is_undecided = self.gate.is_some_and(|gate| {
                let slowdowns = gate.list_slowdowns(&names, &timings);
                slowdowns.iter().any(|slowdown| slowdown.needs_confirmation(gate.max_slowdown))
            });
            // A missing time is a failure, which another pass must not hide.
            if !is_undecided || timings.len() < group.cases.len() * names.len() {
                break;
            }
            let earlier = std::mem::replace(&mut timings, run_on_one_core(&mut time_once));
            // The first pass may have had its solvers on cores of different speeds, so it is dropped.
            for timing in timings.iter_mut().filter(|_| retry > 0) {
                let is_same =
                    |it: &&Timing| it.algorithm == timing.algorithm && it.case == timing.case;
                if let Some(faster) =
                    earlier.iter().find(is_same).filter(|it| it.min_ns < timing.min_ns)
                {
                    timing.clone_from(faster);
                }
            }
        }
        timings
    }

    /// Whether the solver at `index` gets the next size. A program goes past the time limit until
    /// its overhead has left enough sizes to fit a slope to.
    fn should_run_next_size(
        &self,
        index: usize,
        group: &SizeGroup,
        timings: &[Timing],
        findings: &[Vec<Finding>],
    ) -> bool {
        let growth = Growth::measure_time(timings, &self.get_name(index), group.jugs);
        let Some(last) = growth.find_point(group.size) else { return false };
        let is_within_limit = last.max <= self.time_limit.as_nanos() as f64;
        if !is_external(&self.factories[index]) {
            return is_within_limit;
        }
        let is_long_plan = |finding: &Finding| {
            let is_plan = finding.costs.water.is_some();
            finding.algorithm == index && is_plan && finding.costs.moves > Some(MAX_PRINTED_MOVES)
        };
        let min_size_count = match last.median {
            ..30e6 => MAX_FITTED_COUNT,
            ..100e6 => MIN_SIZE_COUNT,
            ..500e6 => 2,
            _ => 1,
        };
        let needs_more_sizes = last.is_dominated || growth.iter_resolved().count() < min_size_count;
        (is_within_limit || needs_more_sizes) && !findings.iter().flatten().any(is_long_plan)
    }

    fn get_name(&self, index: usize) -> String {
        self.factories[index]().name().to_owned()
    }
}

fn is_timeable(finding: &Finding) -> bool {
    finding.verdict.is_unrefuted_answer() && finding.status != Some(Status::CutOff)
}

/// The benchmark that a sweep or a check adds, unless too few sizes for `jug_count` jugs would be fast.
pub fn run_short_benchmark(
    jug_count: usize,
    minimize: Option<Cost>,
    factories: &[SolverFactory],
    options: Options,
) -> Option<ScalingResults> {
    let has_programs = factories.iter().any(is_external);
    let series = ScalingSeries {
        jugs: Vec::from_iter((jug_count > 1).then_some(jug_count)),
        max: if has_programs { ScalingSeries::MAX_PROGRAM_SIZE } else { MAX_CAPACITY },
        group_size: 5,
        seed: 0,
        minimize,
        has_programs,
    };
    let small_groups = series.create_small_groups();
    (small_groups.len() >= MIN_SIZE_COUNT).then(|| {
        let groups = if has_programs { series.create_groups() } else { small_groups };
        let (time_limit, measure_peak_memory) =
            (Duration::from_millis(3), &|_: &Timing, _: &Options| None);
        let benchmark =
            ScalingBenchmark { factories, options, time_limit, measure_peak_memory, gate: None };
        let Ok(results) = benchmark.run(&groups, |_, _| Ok::<(), !>(()));
        results
    })
}
