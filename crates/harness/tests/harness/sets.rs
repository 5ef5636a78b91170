//! Ranges and samples of puzzles.

use itertools::Itertools;
use proptest::prelude::*;
use waterjug_harness::{Filter, Property, PuzzleSet, Ranges, SetError, Span};
use waterjug_model::{Cost, Goal, GoalKind, MAX_CAPACITY, Options};
use waterjug_test_support::{choose_cost, choose_place, create_config, create_random_setup, solve};
use waterjug_verify::Case;

#[test]
fn default_sweep_has_18445_puzzles() {
    let set = PuzzleSet::all(Ranges::up_to(30, 2), 4.0).unwrap();
    assert_eq!((set.count(), set.cases().count()), (18_445, 18_445));
}

#[test]
fn sweep_of_absurd_size_is_refused_but_can_be_sampled() {
    let ranges = Ranges::up_to(MAX_CAPACITY, 16);
    std::assert_matches!(PuzzleSet::all(ranges.clone(), 4.0), Err(SetError::TooManyRows { .. }));
    assert_eq!(PuzzleSet::sampled(ranges, 50, 0).unwrap().count(), 50);
}

#[test]
fn sample_is_a_reproducible_part_of_the_whole_in_the_same_order() {
    let all: Vec<Case> = PuzzleSet::all(Ranges::up_to(10, 2), 1.0).unwrap().cases().collect();
    let sample = |size, seed| {
        PuzzleSet::sampled(Ranges::up_to(10, 2), size, seed).unwrap().cases().collect::<Vec<_>>()
    };
    for size in [30, 600] {
        let places: Vec<_> = sample(size, 1)
            .iter()
            .map(|case| all.iter().position(|other| other == case).unwrap())
            .collect();
        assert!(places.len() as u64 == size && places.is_sorted_by(|a, b| a < b));
        assert_eq!(sample(size, 1), sample(size, 1));
        assert_ne!(sample(size, 1), sample(size, 2));
    }
    assert_eq!(sample(10_000, 1), all);
}

/// Larger jugs have more targets, so the mean of the larger is 3/4 of the range, not 2/3.
#[test]
fn every_puzzle_is_as_likely_to_be_sampled() {
    let set = PuzzleSet::sampled(Ranges::up_to(1_000_000, 2), 4000, 0).unwrap();
    let total: u64 =
        set.cases().map(|case| *case.puzzle.setup().capacities().iter().max().unwrap()).sum();
    assert!((740_000..760_000).contains(&(total / 4000)));
}

fn filtered(max: u64, jugs: usize, only: &[Property], moves: Option<&str>) -> Ranges {
    let filter = Filter { only: only.to_vec(), moves: moves.map(|text| text.parse().unwrap()) };
    Ranges { filter, ..Ranges::up_to(max, jugs) }
}

#[test]
fn filter_keeps_just_what_it_says() {
    let moves = |case: &Case| {
        waterjug::solve_with("bfs", &case.puzzle)
            .unwrap()
            .into_plan()
            .map(|plan| plan.costs().moves)
    };
    let jugs = |case: &Case| <[u64; 3]>::try_from(&case.puzzle.setup().capacities()[..]).unwrap();
    let assert_keeps = |only: &[Property], span, is_kept: &dyn Fn(&Case) -> bool| {
        for rules in ["fill,empty,pour", "fill,pour"].map(|rules| rules.parse().unwrap()) {
            let all = PuzzleSet::all(Ranges { rules, ..Ranges::up_to(8, 3) }, 1.0).unwrap();
            let ranges = Ranges { rules, ..filtered(8, 3, only, span) };
            let expected: Vec<Case> = all.cases().filter(is_kept).collect();
            assert_eq!(ranges.filter.apply(all.cases()).unwrap(), expected);
            let set = PuzzleSet::all(ranges, 1.0).unwrap();
            assert_eq!((set.count(), set.cases().collect()), (expected.len() as u64, expected));
        }
    };
    assert_keeps(&[Property::Solvable], None, &|case| moves(case).is_some());
    assert_keeps(&[], Some("4..5"), &|case| matches!(moves(case), Some(4..=5)));
    assert_keeps(&[Property::Coprime], None, &|case| {
        (2..=8).all(|d| jugs(case).iter().any(|c| c % d != 0))
    });
    assert_keeps(
        &[Property::Sorted],
        None,
        &|case| matches!(jugs(case), [a, b, c] if a <= b && b <= c),
    );
    assert_keeps(
        &[Property::Distinct],
        None,
        &|case| matches!(jugs(case), [a, b, c] if a != b && b != c && a != c),
    );
}

#[test]
fn sample_is_drawn_from_what_the_filter_leaves() {
    let ranges = filtered(40, 2, &[Property::Sorted], Some("8"));
    let all: Vec<Case> = PuzzleSet::all(ranges.clone(), 1.0).unwrap().cases().collect();
    let sample =
        |size| PuzzleSet::sampled(ranges.clone(), size, 0).unwrap().cases().collect::<Vec<_>>();
    assert!(sample(30).len() == 30 && sample(30).iter().all(|case| all.contains(case)));
    assert_eq!(sample(all.len() as u64 + 1), all);

    let large = filtered(MAX_CAPACITY, 2, &[Property::Solvable, Property::Sorted], None);
    assert_eq!(PuzzleSet::sampled(large, 50, 0).unwrap().count(), 50);
    let rare = filtered(MAX_CAPACITY, 2, &[], Some("2"));
    assert_eq!(PuzzleSet::sampled(rare, 1, 0).unwrap_err(), SetError::TooRare(1));
}

proptest! {
    #![proptest_config(create_config(2000))]

    #[test]
    fn any_range_is_refused_or_counted_exactly(texts in [r"[0-9]?(\.{1,3}=?[0-9]{0,2})?|\PC{0,3}|[0-9]{18,21}", r"[0-9]\.\.[0-9]|1844674407370955161[45]"]) {
        if let [Ok(capacities), Ok(targets)] = texts.map(|text| text.parse::<Span>()) {
            prop_assert_eq!(capacities.to_string().parse(), Ok(capacities));
            if let Ok(set) = PuzzleSet::all(Ranges { capacities: vec![capacities], targets: Some(targets), ..Ranges::default() }, 1.0) {
                prop_assert_eq!(set.count(), set.cases().count() as u64);
            }
        }
    }
}

/// Ranges around a random setup, with its start, rules and forbidden states.
fn create_random_ranges(random: &mut fastrand::Rng) -> Ranges {
    let setups = std::iter::repeat_with(|| create_random_setup(random));
    let setup = { setups }
        .find(|setup| setup.reduced().unit < 10 && setup.max_state_count() < 200)
        .unwrap();
    let avoided = setup.avoided().iter().map(|state| state.iter().join(" ")).join("|");
    Ranges {
        capacities: setup
            .capacities()
            .iter()
            .map(|&last| Span { first: last.saturating_sub(1), last })
            .collect(),
        goal: if random.bool() {
            GoalKind::State
        } else {
            GoalKind::Amount(choose_place(random, &setup))
        },
        start: waterjug_model::Start::at(setup.start()),
        rules: setup.rules(),
        avoid: avoided.parse().unwrap_or_default(),
        minimize: random.bool().then(|| choose_cost(random)),
        ..Ranges::default()
    }
}

#[test]
fn state_goals_are_every_state_of_each_setup() {
    let ranges = Ranges { goal: GoalKind::State, ..Ranges::up_to(3, 3) };
    let set = PuzzleSet::all(ranges.clone(), 1.0).unwrap();
    let list_states = |capacities: Vec<u64>| {
        let states = capacities.iter().map(|&capacity| 0..=capacity).multi_cartesian_product();
        states.map(|state| (capacities.clone(), Goal::State(state))).collect_vec()
    };
    let expected = [1..=3, 1..=3, 1..=3]
        .into_iter()
        .multi_cartesian_product()
        .flat_map(list_states)
        .collect_vec();
    let describe =
        |case: Case| (case.puzzle.setup().capacities().to_vec(), case.puzzle.goal().clone());
    assert_eq!((set.count(), set.cases().map(describe).collect_vec()), (729, expected.clone()));

    let sample = PuzzleSet::sampled(ranges, 100, 1).unwrap().cases().map(describe).collect_vec();
    assert!(
        sample.len() == 100
            && sample.iter().all_unique()
            && sample.iter().all(|it| expected.contains(it))
    );
    let huge = Ranges { goal: GoalKind::State, ..Ranges::up_to(MAX_CAPACITY, 5) };
    assert_eq!(PuzzleSet::sampled(huge, 20, 1).unwrap().count(), 20);
}

#[test]
fn hardest_targets_are_those_with_the_highest_optimum() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let ranges = create_random_ranges(&mut random);
        let cost = ranges.minimize.unwrap_or(Cost::Moves);
        let all = PuzzleSet::all(ranges.clone(), 1.0).unwrap().cases().collect_vec();
        let find_hardest = |cases: &[Case]| {
            let find_optimum = |case: &Case| {
                let outcome = solve("ucs", &case.puzzle, &Options::minimizing(cost)).outcome;
                Some((outcome.plan()?.costs().path_cost(cost), case.clone()))
            };
            cases
                .iter()
                .rev()
                .filter_map(find_optimum)
                .max_by_key(|(best, _)| *best)
                .map(|(_, case)| case)
        };
        let expected = all
            .chunk_by(|a, b| a.puzzle.setup() == b.puzzle.setup())
            .filter_map(find_hardest)
            .collect_vec();
        let hardest = Ranges { is_hardest_only: true, ..ranges };
        assert_eq!(PuzzleSet::all(hardest.clone(), 1.0).unwrap().cases().collect_vec(), expected);
        let sample = PuzzleSet::sampled(hardest, 1, 0).unwrap().cases().collect_vec();
        assert!(
            sample.len() == expected.len().min(1)
                && sample.iter().all(|case| expected.contains(case))
        );
    }
}

#[test]
fn hardest_of_too_many_targets_is_refused() {
    let ranges = Ranges { is_hardest_only: true, ..Ranges::up_to(1_000_000_000, 2) };
    std::assert_matches!(PuzzleSet::all(ranges.clone(), 1.0), Err(SetError::TooManyTargets(_)));
    std::assert_matches!(PuzzleSet::sampled(ranges, 1, 0), Err(SetError::TooManyTargets(_)));
}
