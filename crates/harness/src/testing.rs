//! The harness as one call in a user's own test.

use waterjug_model::{Solver, format_count};
use waterjug_runs::{RunStatus, Tally};
use waterjug_verify::{Case, Finding, ResultRow};

use crate::{Failures, PuzzleSet, Ranges, Settings, create_factory, sweep};

/// Sweeps a solver over `set`, and returns its tally and its smallest failures.
pub fn check_solver(
    create: impl Fn() -> Box<dyn Solver> + Sync,
    set: &PuzzleSet,
) -> (Tally, Failures) {
    let mut tally = Tally::default();
    let mut failures = Failures::default();
    let add_case =
        |(tally, failures): &mut (Tally, Failures), case: &Case, findings: &[Finding]| {
            tally.add(&findings[0]);
            failures.add(case, &findings[0]);
        };
    let factories = [create_factory(&create)];
    let Ok(()) =
        sweep(set.cases(), &factories, &Settings::default(), Default::default, add_case, |batch| {
            tally.merge(&batch.0);
            failures.merge(&batch.1);
            Ok::<(), !>(())
        });
    (tally, failures)
}

/// Verifies a solver on every two-jug puzzle up to capacity 20, from empty, with
/// targets from 0 to past the sum. It panics with the smallest puzzle of each kind of failure.
///
/// ```
#[doc = include_str!("../examples/own_solver.rs")]
/// ```
#[track_caller]
pub fn assert_solver<S: Solver + 'static>(create: impl Fn() -> S + Sync) {
    let ranges = Ranges { with_out_of_range_targets: true, ..Ranges::up_to(20, 2) };
    let (tally, failures) =
        check_solver(|| Box::new(create()), &PuzzleSet::all(ranges, 1.0).expect("a small set"));
    let summary = format!("{} of {} passed", tally.passed(), format_count(tally.rows(), "puzzle"));
    let examples = failures.iter().map(|(count, ResultRow { case, finding })| {
        let reason = finding.explanation.as_deref().unwrap_or_default();
        format!("\n{} × {count}, smallest: {case}: {reason}", finding.verdict)
    });
    assert!(
        tally.compute_status() == RunStatus::Passed,
        "{summary}{}",
        String::from_iter(examples)
    );
}
