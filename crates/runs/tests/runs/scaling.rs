//! Slowdowns and growth exponents, from given times.

use waterjug_model::{Puzzle, Status};
use waterjug_runs::{Bound, Gate, Growth, RunStatus, Slowdown, Timing};
use waterjug_verify::Case;

const MS: u64 = 1_000_000;

/// One puzzle for each of `times_ns`.
fn create_timings(
    name: &str,
    size: u64,
    times_ns: &[u64],
    overhead_ns: Option<u64>,
) -> Vec<Timing> {
    let create = |(target, &time_ns)| Timing {
        case: Case::new(Puzzle::classic(&[size, size], target).unwrap(), None),
        algorithm: name.to_owned(),
        status: Status::Solved,
        median_ns: time_ns,
        min_ns: time_ns,
        max_ns: time_ns,
        batch: 1,
        rounds: 1,
        rung: Some(size),
        peak_bytes: None,
        overhead_ns,
    };
    (0..).zip(times_ns).map(create).collect()
}

fn list_slowdowns(old_ns: &[u64], new_ns: &[u64], overhead_ns: Option<u64>) -> Vec<Slowdown> {
    let [old, new] = [old_ns, new_ns].map(|times| create_timings("mine", 10, times, overhead_ns));
    Slowdown::list(("mine", &old), ("mine", &new))
}

/// The expected ranks are those of the sign test's tables, at 95%.
#[test]
fn interval_has_the_ranks_of_the_sign_test() {
    for (count, low, high) in
        [(1, 1, 1), (8, 1, 8), (9, 2, 8), (12, 3, 10), (20, 6, 15), (100, 40, 61)]
    {
        let ratios = Vec::from_iter((1..=count).rev());
        let slowdowns = list_slowdowns(&vec![1; ratios.len()], &ratios, None);
        assert_eq!(
            slowdowns[0].interval.map(f64::to_bits),
            [low, high].map(|it| f64::from(it).to_bits())
        );
    }
}

#[test]
fn interval_excludes_one_outlier_of_nine() {
    for (usual, outlier, exceeds) in [(100, 900, false), (200, 50, true)] {
        let mut new_ns = [usual; 9];
        new_ns[4] = outlier;
        let slowdown = &list_slowdowns(&[100; 9], &new_ns, None)[0];
        assert_eq!(
            (slowdown.exceeds(Some(1.5)), slowdown.is_inconclusive(Some(1.5))),
            (exceeds, false)
        );
    }
}

#[test]
fn only_a_slowdown_near_the_limit_needs_confirmation() {
    let needs_confirmation =
        |ns| list_slowdowns(&[100], &[ns], None)[0].needs_confirmation(Some(1.5));
    assert_eq!([150, 151, 300, 301].map(needs_confirmation), [false, true, true, false]);
}

#[test]
fn ratio_excludes_overhead_and_is_a_bound_where_that_dominates() {
    let describe = |old_ms: u64, new_ms: u64| {
        let slowdowns = list_slowdowns(&[old_ms * MS], &[new_ms * MS], Some(5 * MS));
        slowdowns.first().map(|slowdown| (slowdown.median, slowdown.bound))
    };
    assert_eq!(describe(15, 25), Some((2.0, None)));
    assert_eq!(describe(6, 25), Some((4.0, Some(Bound::Lower))));
    assert_eq!(describe(25, 6), Some((0.25, Some(Bound::Upper))));
    assert_eq!(describe(6, 9), None);
}

#[test]
fn bound_is_evidence_only_on_one_side_of_the_limit() {
    for (old_ms, new_ms, limit, is_evidence, exceeds) in [
        (6, 25, 1.5, true, true),
        (6, 11, 1.5, false, false),
        (25, 6, 1.5, true, false),
        (25, 6, 0.1, false, false),
    ] {
        let slowdown = &list_slowdowns(&[old_ms * MS], &[new_ms * MS], Some(5 * MS))[0];
        let actual = (slowdown.is_evidence(Some(limit)), slowdown.exceeds(Some(limit)));
        assert_eq!(actual, (is_evidence, exceeds), "{slowdown:?}");
    }
}

#[test]
fn gate_is_unsettled_without_a_common_size() {
    let gate = Gate { baseline: "old".to_owned(), max_slowdown: Some(1.5) };
    let compute_status = |size, time_ns| {
        let old = create_timings("old", 10, &[100], None);
        let timings = [old, create_timings("new", size, &[time_ns], None)].concat();
        gate.compute_status(&["old".to_owned(), "new".to_owned()], &timings)
    };
    assert_eq!(compute_status(10, 150), RunStatus::Passed);
    assert_eq!(compute_status(10, 151), RunStatus::Failed);
    assert_eq!(compute_status(30, 100), RunStatus::Unsettled);
}

#[test]
fn exponent_ignores_overhead_and_the_sizes_that_it_dominates() {
    let fit_exponent = |sizes: &[u64]| {
        let create = |&size: &u64| create_timings("mine", size, &[MS + size * size], Some(MS));
        let timings = Vec::from_iter(sizes.iter().flat_map(create));
        Growth::measure_time(&timings, "mine", 2).fit_exponent().map(|it| format!("{it:.3}"))
    };
    assert_eq!(fit_exponent(&[10, 100, 3000, 10_000]).as_deref(), Some("2.000"));
    assert_eq!(fit_exponent(&[10, 100, 3000]), None);
}
