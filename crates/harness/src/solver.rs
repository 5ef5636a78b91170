//! Solvers as the harness runs them: their answers are claims, which may be wrong in any way.

use std::panic::{AssertUnwindSafe, catch_unwind};

use waterjug::TunedAlgorithm;
use waterjug_model::{Answer, Cost, Counters, Options, Puzzle, Solver};
use waterjug_verify::{Claim, Contract, Fault, Verdict};

/// A claim, with its solver's counters if it reports any.
pub type CountedClaim = (Claim, Option<Counters>);

/// A solver in this process, or an external program. It answers each puzzle of a batch exactly once.
pub type BoxedSolver<'a> = Box<dyn Solver<CountedClaim> + 'a>;

/// Creates a solver for each thread that needs one.
pub type SolverFactory<'a> = Box<dyn Fn() -> BoxedSolver<'a> + Sync + 'a>;

/// A factory for the solvers that `create` returns. A panic in one fails only its own puzzle.
pub fn create_factory<'a>(
    create: impl Fn() -> Box<dyn Solver> + Clone + Send + Sync + 'a,
) -> SolverFactory<'a> {
    Box::new(move || Box::new(PanicGuard { solver: create(), create: create.clone() }))
}

/// A factory for each of the built-in `algorithms`.
pub fn create_factories<'a>(algorithms: &[TunedAlgorithm]) -> Vec<SolverFactory<'a>> {
    algorithms.iter().cloned().map(|algorithm| create_factory(move || algorithm.solver())).collect()
}

/// The same factory, for a list whose other factories do not live as long.
pub fn borrow_factory<'a>(factory: &'a SolverFactory) -> SolverFactory<'a> {
    Box::new(move || factory())
}

pub(crate) fn is_external(factory: &SolverFactory) -> bool {
    factory().get_external_time().is_some()
}

pub(crate) fn get_contract(solver: &BoxedSolver, options: &Options) -> Contract {
    Contract { objective: solver.objective(options.minimize), max_depth: solver.max_depth() }
}

struct PanicGuard<F> {
    solver: Box<dyn Solver>,
    create: F,
}

impl<F: Fn() -> Box<dyn Solver>> PanicGuard<F> {
    /// Runs `call` on the solver. After a panic its buffers may be in any state, so it is replaced.
    fn catch_panic<T>(&mut self, call: impl FnOnce(&mut dyn Solver) -> T) -> Result<T, Fault> {
        catch_unwind(AssertUnwindSafe(|| call(self.solver.as_mut()))).map_err(|panic| {
            self.solver = (self.create)();
            Fault::from_panic(panic.as_ref())
        })
    }
}

#[inline]
fn convert_answer(answer: Answer) -> CountedClaim {
    (answer.outcome.into(), Some(answer.counters))
}

impl<F: Fn() -> Box<dyn Solver> + Send> Solver<CountedClaim> for PanicGuard<F> {
    fn name(&self) -> &str {
        self.solver.name()
    }

    fn objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        self.solver.objective(minimize)
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> CountedClaim {
        let result = self.catch_panic(|solver| solver.solve(puzzle, options));
        result.map_or_else(|fault| (Claim::Faulty(fault), None), convert_answer)
    }

    fn solve_batch(
        &mut self,
        mut puzzles: &[Puzzle],
        options: &Options,
        on_claim: &mut dyn FnMut(CountedClaim),
    ) {
        while !puzzles.is_empty() {
            let batch = puzzles;
            let mut on_answer = |answer| {
                if puzzles.split_off_first().is_some() {
                    on_claim(convert_answer(answer));
                }
            };
            let result =
                self.catch_panic(|solver| solver.solve_batch(batch, options, &mut on_answer));
            // The first puzzle without an answer gets the fault, and the rest are a new batch.
            if puzzles.split_off_first().is_some() {
                let reason = "solve_batch returned with no answer to this puzzle";
                let fault = result.err().unwrap_or_else(|| Fault::new(Verdict::Crashed, reason));
                on_claim((Claim::Faulty(fault), None));
            }
        }
    }

    fn is_batched(&self) -> bool {
        self.solver.is_batched()
    }

    fn max_depth(&self) -> Option<u32> {
        self.solver.max_depth()
    }

    fn clear_cache(&mut self) {
        self.solver.clear_cache();
    }
}
