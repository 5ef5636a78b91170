//! Timing, on one thread, apart from the parallel sweep.

use std::{
    collections::HashMap,
    hint::black_box,
    time::{Duration, Instant},
};

use waterjug_model::{Goal, Options, Puzzle, Setup, Status};
use waterjug_runs::{Timing, is_dominated};
use waterjug_verify::Case;

use crate::{BoxedSolver, PuzzleSet, SolverFactory};

const SAMPLE_SIZE: usize = 300;
/// No further puzzle of the sample is begun after this long.
const SAMPLE_TIME_LIMIT: Duration = Duration::from_secs(2);
/// A timed batch lasts at least this long, which is a thousand times the clock's resolution.
const BATCH_NS: u64 = 50_000;
/// A solve that lasts this long gains nothing from a warm-up, so the first one counts as a round.
const WARM_NS: u64 = 10_000_000;

/// The rounds for a solver whose batch lasts this long. A long one averages out the noise by itself.
fn count_rounds(batch_ns: u64) -> usize {
    match batch_ns {
        ..WARM_NS => 5,
        WARM_NS..100_000_000 => 3,
        _ => 1,
    }
}

/// Times solvers side by side.
pub(crate) struct Stopwatch<'a> {
    /// Nanoseconds since a fixed instant.
    clock: Box<dyn Fn() -> u64 + 'a>,
    /// The overhead of each external program, by its name and the number of jugs.
    overheads_ns: HashMap<(String, usize), u64>,
}

impl Default for Stopwatch<'_> {
    fn default() -> Self {
        let origin = Instant::now();
        let clock =
            Box::new(move || u64::try_from(origin.elapsed().as_nanos()).unwrap_or(u64::MAX));
        Self { clock, overheads_ns: HashMap::new() }
    }
}

impl Stopwatch<'_> {
    /// Times each solver that answers `case` every time.
    ///
    /// Each is warmed up, and given a batch size that is well above the clock's resolution. Rounds then
    /// take the solvers in turn, so that a change in the machine's speed falls on all alike.
    pub(crate) fn time(
        &mut self,
        case: &Case,
        solvers: &mut [BoxedSolver],
        options: &Options,
    ) -> Vec<Timing> {
        let options = Options { minimize: case.minimize, ..*options };
        let warm_up = |solver| self.warm_up(solver, &case.puzzle, &options);
        let mut samples: Vec<Samples> = solvers.iter_mut().filter_map(warm_up).collect();

        while samples.iter().any(Samples::is_unfinished) {
            samples.retain_mut(|samples| {
                if !samples.is_unfinished() {
                    return true;
                }
                let (elapsed, status) =
                    self.run(samples.solver, &case.puzzle, &options, samples.batch);
                samples.solve_ns.push(elapsed.div_ceil(samples.batch));
                status == Some(samples.status)
            });
        }
        samples.into_iter().map(|samples| samples.into_timing(case)).collect()
    }

    /// Finds the solver's batch size. `None` if it gives no answer, and so has nothing to time.
    fn warm_up<'s, 'e>(
        &mut self,
        solver: &'s mut BoxedSolver<'e>,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Option<Samples<'s, 'e>> {
        let (mut batch_ns, status) = self.run(solver, puzzle, options, 1);
        let status =
            status.filter(|status| matches!(status, Status::Solved | Status::Impossible))?;
        let external_time = solver.get_external_time();
        let mut overhead_ns = None;
        if external_time.is_some_and(|time| time.includes_overhead) {
            overhead_ns = Some(self.measure_overhead(solver, puzzle, options)?);
        }
        // More rounds would only measure the overhead more exactly.
        let is_dominated = is_dominated(batch_ns, overhead_ns);
        let solve_ns = Vec::from_iter((is_dominated || batch_ns >= WARM_NS).then_some(batch_ns));
        // An external program times each solve by itself, so a batch would gain nothing.
        let mut batch = 1;
        // The first solve was cold, so unless it was long it says little about the next.
        if external_time.is_none() && batch_ns < 20 * BATCH_NS {
            (batch_ns, _) = self.run(solver, puzzle, options, batch);
        }
        while external_time.is_none() && batch_ns < BATCH_NS {
            batch *= 2;
            (batch_ns, _) = self.run(solver, puzzle, options, batch);
        }
        let rounds = if is_dominated { 1 } else { count_rounds(batch_ns) };
        Some(Samples { solver, status, batch, rounds, solve_ns, overhead_ns })
    }

    /// The solver's fastest time on a trivial puzzle of the same shape as `puzzle`. `None` if it
    /// gives no answer, since the time of a crash or a timeout is not its overhead.
    fn measure_overhead(
        &mut self,
        solver: &mut BoxedSolver,
        puzzle: &Puzzle,
        options: &Options,
    ) -> Option<u64> {
        let key = (solver.name().to_owned(), puzzle.setup().jugs());
        if let Some(&overhead_ns) = self.overheads_ns.get(&key) {
            return Some(overhead_ns);
        }
        let trivial = create_trivial_puzzle(puzzle);
        let mut run_once = || {
            let (elapsed_ns, status) = self.run(solver, &trivial, options, 1);
            status.filter(|&status| status != Status::GaveUp).map(|_| elapsed_ns)
        };
        let mut overhead_ns = run_once()?;
        for _ in 1..count_rounds(overhead_ns) {
            overhead_ns = overhead_ns.min(run_once()?);
        }
        Some(*self.overheads_ns.entry(key).or_insert(overhead_ns))
    }

    /// The nanoseconds that `batch` solves take, and what the last one answered.
    fn run(
        &self,
        solver: &mut BoxedSolver,
        puzzle: &Puzzle,
        options: &Options,
        batch: u64,
    ) -> (u64, Option<Status>) {
        let start_time = (self.clock)();
        let mut status = None;
        for _ in 0..batch {
            solver.clear_cache();
            status = black_box(solver.solve(black_box(puzzle), options)).0.status();
        }
        let elapsed = (self.clock)() - start_time;
        (solver.get_external_time().map_or(elapsed, |time| time.nanoseconds), status)
    }
}

/// Jugs of 2, 1, 1, … and a goal with as many amounts as that of `puzzle`, so that a program can
/// parse it in the same way.
fn create_trivial_puzzle(puzzle: &Puzzle) -> Puzzle {
    let mut capacities = vec![1; puzzle.setup().jugs()];
    capacities[0] = 2;
    let goal = create_trivial_goal(puzzle.goal());
    let setup = Setup::classic(&capacities).expect("it has as many jugs as a valid setup");
    Puzzle::new(setup, goal).expect("it names the same jugs as a valid goal")
}

fn create_trivial_goal(goal: &Goal) -> Goal {
    match goal {
        &Goal::Amount(place, _) => Goal::Amount(place, 1),
        Goal::Jugs(amounts) => Goal::Jugs(amounts.iter().map(|&(jug, _)| (jug, 1)).collect()),
        Goal::State(levels) => Goal::State(vec![1; levels.len()]),
        Goal::AnyOf(goals) => Goal::AnyOf(goals.iter().map(create_trivial_goal).collect()),
    }
}

/// One solver's times on one puzzle, as they are taken.
struct Samples<'s, 'e> {
    solver: &'s mut BoxedSolver<'e>,
    status: Status,
    /// The solves in a round.
    batch: u64,
    rounds: usize,
    /// The time of one solve in each round so far.
    solve_ns: Vec<u64>,
    overhead_ns: Option<u64>,
}

impl Samples<'_, '_> {
    fn is_unfinished(&self) -> bool {
        self.solve_ns.len() < self.rounds
    }

    fn into_timing(mut self, case: &Case) -> Timing {
        self.solve_ns.sort_unstable();
        let rounds = self.rounds;
        Timing {
            case: Case::new(case.puzzle.clone(), case.minimize),
            algorithm: self.solver.name().to_owned(),
            status: self.status,
            median_ns: self.solve_ns[rounds / 2],
            min_ns: self.solve_ns[0],
            max_ns: self.solve_ns[rounds - 1],
            batch: self.batch,
            rounds: rounds as u64,
            rung: None,
            peak_bytes: None,
            overhead_ns: self.overhead_ns,
        }
    }
}

/// Times the solvers on a seeded sample of `set`, for a few seconds at most.
pub fn time_sample(set: &PuzzleSet, factories: &[SolverFactory], options: &Options) -> Vec<Timing> {
    let mut solvers: Vec<_> = factories.iter().map(|create| create()).collect();
    let mut sample: Vec<Case> = set.sample(SAMPLE_SIZE, 0).cases().collect();
    // Shuffled, the part that fits in the budget is a fair sample too.
    fastrand::Rng::with_seed(0).shuffle(&mut sample);
    let mut stopwatch = Stopwatch::default();
    let start_time = Instant::now();
    let in_budget = sample.iter().take_while(|_| start_time.elapsed() < SAMPLE_TIME_LIMIT);
    in_budget.flat_map(|case| stopwatch.time(case, &mut solvers, options)).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use waterjug_model::{Cost, ExternalTime, Solver};
    use waterjug_verify::Claim;

    use super::*;
    use crate::CountedClaim;

    /// Takes `ns` by a fake clock, and a hundred times that when cold and on its 5,000th call.
    struct FakeSolver<'a> {
        now: &'a AtomicU64,
        ns: u64,
        calls: u64,
    }

    impl Solver<CountedClaim> for FakeSolver<'_> {
        fn name(&self) -> &'static str {
            "steady"
        }

        fn objective(&self, _: Option<Cost>) -> Option<Cost> {
            None
        }

        fn solve(&mut self, _: &Puzzle, _: &Options) -> CountedClaim {
            self.calls += 1;
            let factor = if self.calls == 1 || self.calls == 5_000 { 100 } else { 1 };
            self.now.fetch_add(self.ns * factor, Relaxed);
            (Claim::Possible, None)
        }
    }

    #[test]
    fn median_ignores_cold_start_and_outlier() {
        let now = AtomicU64::new(0);
        let mut stopwatch =
            Stopwatch { clock: Box::new(|| now.load(Relaxed)), ..Stopwatch::default() };
        let mut solvers =
            [50, 70_000].map(|ns| Box::new(FakeSolver { now: &now, ns, calls: 0 }) as BoxedSolver);
        let case = Case::new(Puzzle::classic(&[5, 3], 4).unwrap(), None);
        let timings = stopwatch.time(&case, &mut solvers, &Options::default());

        assert_eq!((timings[0].median_ns, timings[0].batch, timings[0].max_ns), (50, 1024, 55));
        assert_eq!((timings[1].median_ns, timings[1].batch, timings[1].rounds), (70_000, 1, 5));
    }

    /// A program that takes 5 ms to start, and 1 µs for each unit of its first capacity.
    struct FakeProgram(ExternalTime);

    impl Solver<CountedClaim> for FakeProgram {
        fn name(&self) -> &'static str {
            "program"
        }

        fn objective(&self, _: Option<Cost>) -> Option<Cost> {
            None
        }

        fn solve(&mut self, puzzle: &Puzzle, _: &Options) -> CountedClaim {
            self.0.nanoseconds = 5_000_000 + 1000 * puzzle.setup().capacities()[0];
            (Claim::Possible, None)
        }

        fn get_external_time(&self) -> Option<ExternalTime> {
            Some(self.0)
        }
    }

    #[test]
    fn overhead_is_subtracted_unless_it_dominates() {
        let measure = |capacity, includes_overhead| {
            let program = FakeProgram(ExternalTime { nanoseconds: 0, includes_overhead });
            let case = Case::new(Puzzle::classic(&[capacity, 3], 1).unwrap(), None);
            let timings =
                Stopwatch::default().time(&case, &mut [Box::new(program)], &Options::default());
            let timing = &timings[0];
            (timing.overhead_ns, timing.is_dominated(), timing.compute_solve_ns(), timing.rounds)
        };
        assert_eq!(measure(10, true), (Some(5_002_000), true, 5_002_000.0, 1));
        assert_eq!(measure(20_002, true), (Some(5_002_000), false, 20_000_000.0, 3));
        assert_eq!(measure(10, false), (None, false, 5_010_000.0, 5));
    }

    #[test]
    fn slow_solver_runs_once_per_round() {
        for (ns, rounds) in [(20_000_000, 3), (2_000_000_000, 1)] {
            let now = AtomicU64::new(0);
            let mut stopwatch =
                Stopwatch { clock: Box::new(|| now.load(Relaxed)), ..Stopwatch::default() };
            let mut solvers: [BoxedSolver; 1] = [Box::new(FakeSolver { now: &now, ns, calls: 1 })];
            let case = Case::new(Puzzle::classic(&[5, 3], 4).unwrap(), None);
            let timings = stopwatch.time(&case, &mut solvers, &Options::default());

            assert_eq!((timings[0].median_ns, timings[0].rounds), (ns, rounds));
            assert_eq!(now.load(Relaxed), ns * rounds);
        }
    }
}
