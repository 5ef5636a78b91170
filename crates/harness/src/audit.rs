//! Auditing heuristics on many puzzles, in parallel.

use waterjug::{HeuristicError, Tuning};
use waterjug_verify::{Audit, Case};

use crate::{
    Settings,
    batches::{Batch, Batches},
    scheduler::run_in_order,
};

/// [Audits](waterjug::audit) each heuristic of `tuning` on all the `cases`. The result does not
/// depend on the number of threads. `on_progress` gets the number of puzzles in each finished batch.
pub fn audit_all(
    cases: impl Iterator<Item = Case>,
    tuning: &Tuning,
    settings: &Settings,
    on_progress: impl Fn(u64),
) -> Result<Vec<Audit>, HeuristicError> {
    let work = |batch: Batch| {
        let cases: Vec<Case> = batch.into_iter().flat_map(|(_, cases)| cases).collect();
        (cases.len() as u64, waterjug::audit(&cases, tuning))
    };
    let mut totals = waterjug::audit(&[], tuning)?;
    let batches = Batches::new(cases, settings, false);
    run_in_order(batches, settings.threads.get(), work, |(puzzle_count, audits)| {
        totals.iter_mut().zip(audits?).for_each(|(total, audit)| total.merge(audit));
        on_progress(puzzle_count);
        Ok(())
    })?;
    Ok(totals)
}
