//! Every solver on every puzzle: in parallel, verified, and reported in order.

use std::num::NonZero;

use waterjug_model::{Options, Setup};
use waterjug_verify::{Case, Finding, Reference, Verifier};

use crate::{
    SolverFactory,
    batches::{Batch, Batches},
    lock,
    scheduler::run_in_order,
    solver::{get_contract, is_external},
};

/// A program takes milliseconds for a puzzle, so a larger batch would delay progress and resuming.
const MAX_PROGRAM_BATCH_SIZE: usize = 64;

/// How a sweep is run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The solvers' options. Each case supplies its own `minimize`.
    pub options: Options,
    /// The number of threads.
    pub threads: NonZero<usize>,
    /// The maximum number of puzzles in one task.
    pub batch_size: usize,
    /// Creates the reference for a setup.
    pub create_reference: fn(&Setup) -> Reference,
    /// Whether each finding has its plan's moves.
    pub with_plans: bool,
    /// Whether some solver keeps no visited set, and so may fill its memory on the smallest puzzle.
    pub has_tree_search: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            options: Options::default(),
            threads: std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            batch_size: 1024,
            create_reference: Reference::new,
            with_plans: false,
            has_tree_search: false,
        }
    }
}

/// Runs every solver on every case, and verifies the answers.
///
/// Cases are taken in batches. On a worker thread, `fold` adds each case's findings to a value that
/// `initialize` created for the batch. `consume` then gets those values in the order of the cases,
/// whatever the number of threads, until it fails.
pub fn sweep<T: Send, E>(
    cases: impl Iterator<Item = Case>,
    factories: &[SolverFactory],
    settings: &Settings,
    initialize: impl Fn() -> T + Sync,
    fold: impl Fn(&mut T, &Case, &[Finding]) + Sync,
    consume: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let work = |batch| {
        let mut value = initialize();
        verify_batch(batch, factories, settings, |case, findings| fold(&mut value, case, findings));
        value
    };
    // A batch's plans are all in memory at once if they are kept.
    let is_batched = !settings.with_plans && factories.iter().all(|create| create().is_batched());
    let mut batching = *settings;
    if factories.iter().any(is_external) {
        batching.batch_size = settings.batch_size.min(MAX_PROGRAM_BATCH_SIZE);
    }
    run_in_order(Batches::new(cases, &batching, is_batched), settings.threads.get(), work, consume)
}

fn verify_batch<'a>(
    batch: Batch<'a>,
    factories: &[SolverFactory<'a>],
    settings: &Settings,
    mut on_case: impl FnMut(&Case, &[Finding]),
) {
    let idle_solvers = lock(&batch[0].0.idle_solvers).pop();
    let mut solvers =
        idle_solvers.unwrap_or_else(|| factories.iter().map(|create| create()).collect());
    let mut verifier = Verifier::new(solvers.len(), settings.with_plans);
    let mut puzzles = Vec::new();
    let mut last_cache = None;
    for (cache, setup_cases) in batch {
        for cases in setup_cases.chunk_by(|first, second| first.minimize == second.minimize) {
            let options = Options { minimize: cases[0].minimize, ..settings.options };
            puzzles.clear();
            puzzles.extend(cases.iter().map(|case| case.puzzle.clone()));
            for (algorithm, solver) in solvers.iter_mut().enumerate() {
                let contract = get_contract(solver, &options);
                let mut index = 0;
                solver.solve_batch(&puzzles, &options, &mut |(claim, counters)| {
                    let case = &cases[index];
                    verifier.add_claim((index, algorithm), case, contract, claim, counters);
                    index += 1;
                });
                assert_eq!(index, cases.len(), "a solver must answer each puzzle of a batch");
            }
            for (index, case) in cases.iter().enumerate() {
                let create_reference = || (settings.create_reference)(case.puzzle.setup());
                let mut slot = lock(&cache.reference);
                let reference = slot.get_or_insert_with(create_reference);
                let findings = verifier.compute_verdicts(index, case, reference);
                drop(slot);
                on_case(case, findings);
            }
        }
        last_cache = Some(cache);
    }
    if let Some(cache) = last_cache {
        lock(&cache.idle_solvers).push(solvers);
    }
}
