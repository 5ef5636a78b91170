//! The closed form for one amount, against the graph and against the reference's arithmetic.

use fastrand::Rng;
use itertools::Itertools;
use waterjug_bfs::BreadthFirst;
use waterjug_model::{
    Answer, Cost, Goal, Jug, MAX_CAPACITY, OptimalityGuarantee, Options, Place, Puzzle, Setup,
    Solver, SolverSettings, Status,
};
use waterjug_search::Searcher;
use waterjug_test_support::Shape;
use waterjug_verify::{Case, Method, Reference, Verdict, verify_claim};

use crate::{
    assert_all_pass, assert_identity_equals_target, assert_random_access_matches_walk,
    create_puzzles, create_setup, create_solver, iter_amount_goals, iter_grid_points, solve,
    solve_batch, verify_answer,
};

/// `None` if the puzzle is impossible.
#[track_caller]
fn get_moves(answer: &Answer) -> Option<u128> {
    assert_ne!(answer.outcome.status(), Status::GaveUp);
    answer.outcome.plan().map(|plan| plan.costs().moves)
}

/// Every amount, in any jug and in each jug.
fn list_puzzles(setup: &Setup) -> Vec<Puzzle> {
    let places = [Place::Any].into_iter().chain(Jug::first(setup.jugs()).map(Place::Jug));
    create_puzzles(setup, places.flat_map(|place| iter_amount_goals(place, setup.capacities())))
}

fn assert_three_jugs_match_the_reference(max_capacity: u64) {
    for capacities in iter_grid_points(&[max_capacity; 3]) {
        for start in iter_grid_points(&capacities) {
            let setup = create_setup(&capacities, &start);
            assert_all_pass(&list_puzzles(&setup), Cost::Moves, &mut Reference::new(&setup));
        }
    }
}

#[test]
fn three_jugs_up_to_4_match_the_reference() {
    assert_three_jugs_match_the_reference(4);
}

#[test]
#[ignore = "exhaustive"]
fn three_jugs_up_to_7_match_the_reference() {
    assert_three_jugs_match_the_reference(7);
}

/// The reference uses arithmetic for the larger of these, so a search checks both.
#[test]
fn four_to_eight_jugs_match_bfs() {
    let mut random = Rng::with_seed(1);
    let sizes = [(4, 150, 12), (5, 60, 6), (6, 40, 4), (7, 30, 3), (8, 24, 2)];
    for ((jug_count, max_large, max_small), round) in sizes.into_iter().cartesian_product(0..8) {
        let mut capacities = (0..jug_count).map(|_| random.u64(1..=max_small)).collect_vec();
        capacities[random.usize(..jug_count)] = random.u64(1..=max_large);
        let draw_level = |&capacity: &u64| if round % 2 == 0 { 0 } else { random.u64(..=capacity) };
        let setup = create_setup(&capacities, &capacities.iter().map(draw_level).collect_vec());
        let puzzles = list_puzzles(&setup);
        let mut reference = Reference::new(&setup);
        assert_all_pass(&puzzles, Cost::Moves, &mut reference);

        let bfs = Searcher::new(
            SolverSettings::new("bfs", OptimalityGuarantee::MinMoves),
            BreadthFirst::default(),
        );
        for (puzzle, answer) in puzzles.iter().zip_eq(solve_batch(bfs, &puzzles, Cost::Moves)) {
            let expected = get_moves(&answer);
            assert_eq!(get_moves(&solve(puzzle, Cost::Moves)), expected, "{puzzle}");
            let best = reference.query(puzzle.goal(), &[Cost::Moves]).best(Cost::Moves);
            assert_eq!(best.map(|best| best.moves), expected, "{puzzle}");
        }
    }
}

#[test]
fn every_shape_matches_the_reference_arithmetic() {
    let mut random = Rng::with_seed(2);
    let mut arithmetic_count = 0;
    let sizes = [(2, MAX_CAPACITY), (3, 300_000), (4, 60_000), (5, 20_000), (6, 3000)];
    for (jug_count, max_capacity) in sizes {
        for shape in Shape::ALL.repeat(4) {
            let puzzle = shape.create_puzzle(jug_count, max_capacity, &mut random);
            let answer = solve(&puzzle, Cost::Moves);
            let mut reference = Reference::new(puzzle.setup());
            let finding = verify_answer(&puzzle, Cost::Moves, answer, &mut reference);
            assert!(finding.verdict.is_pass(), "{puzzle}: {finding:?}");
            arithmetic_count += u32::from(finding.settled_by == Some(Method::Arithmetic));
        }
    }
    assert!(arithmetic_count > 80, "only {arithmetic_count} of 120 were settled by arithmetic");
}

fn reverse_jugs(puzzle: &Puzzle) -> Puzzle {
    let reverse = |levels: &[u64]| levels.iter().rev().copied().collect_vec();
    let setup = puzzle.setup();
    let goal = match *puzzle.goal() {
        Goal::Amount(Place::Jug(jug), amount) => {
            Goal::Amount(Place::Jug(Jug::at(setup.jugs() - 1 - jug.index())), amount)
        }
        ref goal => goal.clone(),
    };
    Puzzle::new(create_setup(&reverse(setup.capacities()), &reverse(setup.start())), goal).unwrap()
}

/// No other method solves these. But reordering the jugs changes the lattice's basis and the whole
/// enumeration, and must not change the answer.
#[test]
fn huge_plans_pass_spot_checks_and_ignore_jug_order() {
    let mut random = Rng::with_seed(3);
    for (jug_count, shape) in (3..=5).cartesian_product(Shape::ALL.repeat(20)) {
        let puzzle = shape.create_puzzle(jug_count, MAX_CAPACITY, &mut random);
        let answer = solve(&puzzle, Cost::Moves);
        let moves = get_moves(&answer);
        assert_eq!(get_moves(&solve(&reverse_jugs(&puzzle), Cost::Moves)), moves, "{puzzle}");

        if moves > Some(20_000_000) {
            let case = Case::new(puzzle.clone(), None);
            let finding = verify_claim(
                &case,
                None,
                answer.outcome.into(),
                &mut Reference::quick(puzzle.setup()),
            );
            assert!(finding.verdict <= Verdict::Unverified, "{puzzle}: {finding:?}");
        }
    }
}

#[test]
fn plans_have_the_known_fewest_moves() {
    const E18: u64 = MAX_CAPACITY;
    const THIRD: u64 = E18 / 3;
    let known: [(&[u64], &[u64], u64, u128); 6] = [
        (&[999_998, 999_999, 1_000_000], &[0; 3], 500_000, 999_996),
        (&[40_000_003, 55_555_553, 71_000_011], &[0; 3], 1_234_567, 6600),
        (
            &[999_999_999_989, 777_777_777_773, 555_555_555_557],
            &[0; 3],
            123_456_789,
            594_720_406_676,
        ),
        (&[1, 2, 3, E18], &[0; 4], THIRD, 222_222_222_222_222_222),
        (&[E18 - 3, E18 - 2, E18 - 1, E18], &[0; 4], THIRD, 444_444_444_444_444_442),
        (
            &[999_999_999_999_999_989, 777_777_777_777_777_773, 555_555_555_555_555_557],
            &[5, 0, 123_456_789],
            E18 / 10,
            86_928_104_524_328_250,
        ),
    ];
    for (capacities, start, target, expected) in known {
        let setup = create_setup(capacities, start);
        let puzzle = Puzzle::new(setup, Goal::Amount(Place::Any, target)).unwrap();
        let answer = solve(&puzzle, Cost::Moves);
        let plan = answer.outcome.plan().unwrap();
        assert_eq!(plan.costs().moves, expected, "{puzzle}");
        assert!(puzzle.goal().is_met_by(&plan.state_after(puzzle.setup(), expected)));
        assert_identity_equals_target(plan, &puzzle);
    }
}

/// The formula can be too low for a total.
#[test]
fn total_of_three_jugs_is_unsupported() {
    let setup = Setup::classic(&[5, 17, 8]).unwrap();
    let puzzle = Puzzle::new(setup, Goal::Amount(Place::Total, 26)).unwrap();
    assert_eq!(solve(&puzzle, Cost::Moves).outcome.status(), Status::Unsupported);
}

#[test]
fn lazy_plans_have_the_right_steps_and_identity() {
    let mut random = Rng::with_seed(4);
    for jug_count in 2..=6 {
        let mut solved_count = 0;
        for shape in Shape::ALL.repeat(20) {
            let puzzle = shape.create_puzzle(jug_count, 300, &mut random);
            if let Some(plan) = solve(&puzzle, Cost::Moves).outcome.plan() {
                assert_random_access_matches_walk(plan, puzzle.setup());
                assert_identity_equals_target(plan, &puzzle);
                solved_count += 1;
            }
        }
        assert!(solved_count > 80, "{solved_count} of 120 puzzles with {jug_count} jugs");
    }
}

#[test]
fn eight_jugs_give_up_at_the_work_limit() {
    let puzzle = Puzzle::classic(&[1009, 1433, 2087, 2711, 3313, 3917, 4391, 4969], 777).unwrap();
    let options = Options { max_work: Some(400), ..Options::default() };
    assert_eq!(create_solver().solve(&puzzle, &options).outcome.status(), Status::GaveUp);
}

#[test]
fn six_huge_nearly_equal_jugs_are_within_the_default_limit() {
    let offsets = [401, 185_073_331, 848_006_532, 908_819, 750_835, 264];
    let capacities = offsets.map(|offset| MAX_CAPACITY - offset);
    let puzzle = Puzzle::classic(&capacities, 703_224_744_794_314_356).unwrap();
    assert_eq!(solve(&puzzle, Cost::Moves).outcome.status(), Status::Solved);
}
