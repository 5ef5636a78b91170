//! Several solvers side by side on one puzzle.

use std::sync::Mutex;

use waterjug_model::{Options, Setup};
use waterjug_runs::Timing;
use waterjug_verify::{Case, Finding, Verifier};

use crate::{
    Settings, SolverFactory, lock, memory::count_parallel_searches, scheduler::run_all,
    solver::get_contract, timing::Stopwatch,
};

/// The states that a search can store in a few seconds, where its tables are arrays.
const STATES_IN_ARRAYS: u32 = 10_000_000;
/// The same where they are hash tables, or where each state has many successors.
const STATES_IN_HASH_TABLES: u32 = 3_000_000;
const MAX_SPACE_FOR_ARRAYS: u64 = 1 << 28;
const MAX_JUGS_FOR_ARRAYS: usize = 4;

/// One solver's verified answer, and its time.
#[derive(Clone, Debug)]
pub struct Compared {
    /// The solver's name.
    pub name: String,
    /// What it answered, and the verdict.
    pub finding: Finding,
    /// Its times, if it was timed.
    pub timing: Option<Timing>,
}

/// Solvers to compare on one case.
pub struct Comparison<'a> {
    /// The puzzle, and the cost to minimise.
    pub case: &'a Case,
    /// The solvers' options, with the limits of [`Self::new`].
    pub options: Options,
    /// See [`Settings::has_tree_search`].
    pub has_tree_search: bool,
    factories: &'a [SolverFactory<'static>],
}

impl<'a> Comparison<'a> {
    /// Unless `options` sets a limit, the searches get one that ends any search in seconds.
    pub fn new(case: &'a Case, factories: &'a [SolverFactory<'static>], options: Options) -> Self {
        let mut options = Options { minimize: case.minimize, ..options };
        if options.max_states.is_none() {
            let setup = case.puzzle.setup();
            let limit = compute_state_limit(setup);
            options.max_states = Some(limit);
            // In a larger space, a solver that holds few states gets no longer than the others.
            if setup.max_state_count() > limit.into() {
                options.max_work.get_or_insert(limit.into());
            }
        }
        Self { case, options, has_tree_search: false, factories }
    }

    /// Verifies each solver's answer. `on_answer` is as in [`verify_case`].
    pub fn verify(
        &self,
        with_plans: bool,
        on_answer: impl FnMut(&Finding) + Send,
    ) -> Vec<Compared> {
        let Self { options, has_tree_search, .. } = *self;
        let settings = Settings { options, with_plans, has_tree_search, ..Settings::default() };
        let findings = verify_case(self.case, self.factories, &settings, on_answer);
        let names = self.factories.iter().map(|create| create().name().to_owned());
        let create_result = |(name, finding)| Compared { name, finding, timing: None };
        names.zip(findings).map(create_result).collect()
    }

    /// Times the solvers whose `results` are not known to be wrong, one at a time.
    pub fn time(&self, results: &mut [Compared]) {
        let mut solvers = Vec::new();
        for (create, result) in self.factories.iter().zip(&*results) {
            if result.finding.verdict.is_unrefuted_answer() {
                solvers.push(create());
            }
        }
        let timings = Stopwatch::default().time(self.case, &mut solvers, &self.options);
        for result in results {
            result.timing = timings.iter().find(|timing| timing.algorithm == result.name).cloned();
        }
    }
}

/// Runs every solver on one case, and verifies the answers. `on_answer` gets each solver's finding
/// as it finishes, before any verdict.
///
/// As many run at once as fit in memory, even on fewer cores, so that a fast solver does not wait
/// for a slow one.
pub fn verify_case(
    case: &Case,
    factories: &[SolverFactory],
    settings: &Settings,
    on_answer: impl FnMut(&Finding) + Send,
) -> Vec<Finding> {
    let setup = case.puzzle.setup();
    let options = Options { minimize: case.minimize, ..settings.options };
    let shared = Mutex::new((Verifier::new(factories.len(), settings.with_plans), on_answer));
    let thread_count = count_parallel_searches(setup, settings).min(factories.len());
    run_all(factories.iter().enumerate(), thread_count, |(algorithm, create)| {
        let mut solver = create();
        let (claim, counters) = solver.solve(&case.puzzle, &options);
        let contract = get_contract(&solver, &options);
        let (verifier, on_answer) = &mut *lock(&shared);
        on_answer(verifier.add_claim((0, algorithm), case, contract, claim, counters));
    });
    let mut reference = (settings.create_reference)(setup);
    lock(&shared).0.compute_verdicts(0, case, &mut reference).to_vec()
}

/// The number of states that a search of `setup` stores in a few seconds.
fn compute_state_limit(setup: &Setup) -> u32 {
    let uses_arrays = setup.max_state_count() <= MAX_SPACE_FOR_ARRAYS
        && setup.reduced().jugs.len() <= MAX_JUGS_FOR_ARRAYS;
    if uses_arrays { STATES_IN_ARRAYS } else { STATES_IN_HASH_TABLES }
}
