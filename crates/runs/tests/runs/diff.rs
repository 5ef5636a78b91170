use waterjug_model::{Cost, Counters, PerCost, Status};
use waterjug_runs::{ChangeKind, Diff, Timing, Tolerances, diff};
use waterjug_verify::{Finding, Verdict};

use crate::{OPTIMAL, case, write_run};

type Rows<'a> = &'a [(u64, Finding)];

/// `nanoseconds` gives each target's old and new time.
fn compare(old: Rows, new: Rows, nanoseconds: fn(u64) -> [u64; 2], tolerances: Tolerances) -> Diff {
    let directory = tempfile::tempdir().unwrap();
    let write = |name: &str, rows: Rows, side: usize| {
        let timing = |&(target, ref finding): &(u64, Finding)| Timing {
            case: case(target),
            algorithm: "bfs".to_owned(),
            status: finding.status.unwrap(),
            median_ns: nanoseconds(target)[side],
            min_ns: 0,
            max_ns: 0,
            batch: 1,
            rounds: 1,
            rung: None,
            peak_bytes: None,
            overhead_ns: None,
        };
        let timings: Vec<Timing> = rows.iter().map(timing).collect();
        let rows: Vec<_> =
            rows.iter().map(|(target, finding)| (case(*target), finding.clone())).collect();
        write_run(&directory.path().join(name), &rows, &timings)
    };
    diff(&write("old", old, 0), &write("new", new, 1), tolerances).unwrap()
}

#[track_caller]
fn assert_changes(old: Rows, new: Rows, kinds: &[ChangeKind], is_regression: bool) {
    let diff =
        compare(old, new, |_| [1, 1], Tolerances { expanded_percent: 10.0, max_slowdown: None });
    assert_eq!(diff.changes.keys().map(|(kind, _)| *kind).collect::<Vec<_>>(), kinds);
    assert_eq!(diff.regressions() > 0, is_regression);
}

fn create_finding(verdict: Verdict) -> Finding {
    Finding { verdict, ..OPTIMAL }
}

fn with_costs(objective: Option<Cost>, moves: u128, water: u128) -> Finding {
    Finding {
        objective,
        costs: PerCost { moves: Some(moves), water: Some(water), moved: Some(0), price: None },
        ..OPTIMAL
    }
}

fn with_expanded(expanded: u64) -> Finding {
    Finding { counters: Some(Counters { expanded, ..Counters::default() }), ..OPTIMAL }
}

#[test]
fn rows_match_in_any_order_and_with_repeats() {
    assert_changes(
        &[(1, OPTIMAL), (1, OPTIMAL), (2, with_expanded(5))],
        &[(2, with_expanded(5)), (1, OPTIMAL), (1, OPTIMAL)],
        &[],
        false,
    );
}

#[test]
fn any_failing_verdict_is_a_regression() {
    let failing = create_finding(Verdict::Illegal);
    assert_changes(&[(1, OPTIMAL)], &[(1, failing.clone())], &[ChangeKind::Failing], true);
    assert_changes(&[(1, failing.clone())], &[(1, failing.clone())], &[ChangeKind::Failing], true);
    assert_changes(
        &[(1, OPTIMAL)],
        &[(1, OPTIMAL), (2, failing.clone())],
        &[ChangeKind::Failing],
        true,
    );
}

#[test]
fn worse_verdict_is_a_regression() {
    for verdict in [Verdict::Valid, Verdict::Unverified] {
        assert_changes(
            &[(1, OPTIMAL)],
            &[(1, create_finding(verdict))],
            &[ChangeKind::WorseVerdict],
            true,
        );
    }
}

#[test]
fn missing_or_newly_skipped_row_is_a_regression() {
    assert_changes(&[(1, OPTIMAL), (2, OPTIMAL)], &[(2, OPTIMAL)], &[ChangeKind::Missing], true);
    assert_changes(
        &[(1, OPTIMAL)],
        &[(1, create_finding(Verdict::Skipped))],
        &[ChangeKind::NewlySkipped],
        true,
    );
}

#[test]
fn only_a_higher_objective_is_a_regression() {
    let water = Some(Cost::Water);
    assert_changes(
        &[(1, with_costs(water, 8, 9))],
        &[(1, with_costs(water, 6, 10))],
        &[ChangeKind::HigherCost],
        true,
    );
    assert_changes(
        &[(1, with_costs(None, 8, 9))],
        &[(1, with_costs(None, 9, 1))],
        &[ChangeKind::HigherCost],
        true,
    );
    assert_changes(&[(1, with_costs(None, 8, 9))], &[(1, with_costs(None, 8, 99))], &[], false);
}

#[test]
fn expanded_may_rise_by_the_tolerance() {
    assert_changes(&[(1, OPTIMAL)], &[(1, with_expanded(110))], &[], false);
    assert_changes(&[(1, OPTIMAL)], &[(1, with_expanded(111))], &[ChangeKind::MoreExpanded], true);
}

#[test]
fn improvements_and_sound_new_rows_are_shown_and_pass() {
    let old = [(1, create_finding(Verdict::Crashed)), (2, with_costs(None, 8, 9)), (3, OPTIMAL)];
    let new = [(1, OPTIMAL), (2, with_costs(None, 7, 9)), (3, with_expanded(99)), (4, OPTIMAL)];
    let kinds = [
        ChangeKind::BetterVerdict,
        ChangeKind::LowerCost,
        ChangeKind::FewerExpanded,
        ChangeKind::Added,
    ];
    assert_changes(&old, &new, &kinds, false);
}

#[test]
fn times_gate_only_on_request() {
    for (max_slowdown, is_regression) in [(None, false), (Some(3.0), false), (Some(2.9), true)] {
        let diff = compare(
            &[(4, OPTIMAL)],
            &[(4, OPTIMAL)],
            |_| [100, 300],
            Tolerances { max_slowdown, ..Tolerances::default() },
        );
        assert_eq!((diff.times[0].median, diff.regressions() > 0), (3.0, is_regression));
    }
}

const MAX_SLOWDOWN_1_5: Tolerances = Tolerances { expanded_percent: 0.0, max_slowdown: Some(1.5) };

#[test]
fn impossible_puzzles_do_not_hide_a_slowdown_on_the_solvable_ones() {
    let impossible =
        Finding { status: Some(Status::Impossible), ..create_finding(Verdict::Confirmed) };
    let rows: Vec<_> = (5..50)
        .map(|target| (target, if target == 5 { OPTIMAL } else { impossible.clone() }))
        .collect();
    let times = |target| if target == 5 { [100, 3500] } else { [100, 100] };
    let diff = compare(&rows, &rows, times, MAX_SLOWDOWN_1_5);
    let found: Vec<_> =
        diff.times.iter().map(|time| (time.is_solvable, time.is_regression)).collect();
    assert_eq!(found, [(true, true), (false, false)]);
}

#[test]
fn partial_slowdown_fails_and_outlier_passes() {
    let rows: Vec<_> = (1..=30).map(|target| (target, OPTIMAL)).collect();
    let hard_third = |target| if target > 20 { [100, 3500] } else { [100, 100] };
    assert_eq!(compare(&rows, &rows, hard_third, MAX_SLOWDOWN_1_5).regressions(), 1);
    let outlier = |target| if target == 30 { [100, 3500] } else { [100, 100] };
    assert_eq!(compare(&rows, &rows, outlier, MAX_SLOWDOWN_1_5).regressions(), 0);
}

#[test]
fn wrong_answer_times_are_ignored() {
    let old = [(4, create_finding(Verdict::MissedGoal))];
    assert!(compare(&old, &[(4, OPTIMAL)], |_| [1, 900], MAX_SLOWDOWN_1_5).times.is_empty());
}

#[test]
fn weaker_answer_is_a_regression() {
    let plan = create_finding(Verdict::Valid);
    let cost = Finding { costs: PerCost::only(Cost::Moves, 6), ..plan.clone() };
    let yes = Finding { costs: PerCost::default(), ..plan.clone() };
    for (more, less) in [(&plan, &cost), (&plan, &yes), (&cost, &yes)] {
        assert_changes(
            &[(1, more.clone())],
            &[(1, less.clone())],
            &[ChangeKind::WeakerAnswer],
            true,
        );
        assert_changes(
            &[(1, less.clone())],
            &[(1, more.clone())],
            &[ChangeKind::FullerAnswer],
            false,
        );
    }
    let kinds = [ChangeKind::WeakerAnswer, ChangeKind::BetterVerdict];
    assert_changes(&[(1, create_finding(Verdict::Suboptimal))], &[(1, yes.clone())], &kinds, true);
}

#[test]
fn unverified_answer_that_contradicts_the_old_one_is_a_regression() {
    let plan = create_finding(Verdict::Unverified);
    let impossible =
        Finding { status: Some(Status::Impossible), costs: PerCost::default(), ..plan.clone() };
    assert_changes(
        &[(1, plan.clone())],
        &[(1, impossible.clone())],
        &[ChangeKind::OppositeAnswer],
        true,
    );
    assert_changes(
        &[(1, impossible.clone())],
        &[(1, plan.clone())],
        &[ChangeKind::OppositeAnswer],
        true,
    );
}
