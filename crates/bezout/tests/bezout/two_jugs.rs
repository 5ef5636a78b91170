//! The closed forms for two jugs, exhaustively on small jugs and by samples on huge ones.

use fastrand::Rng;
use waterjug_model::{Cost, Goal, Jug, MAX_CAPACITY, Place, Puzzle, Setup};
use waterjug_verify::{Reference, Verdict};

use crate::{
    assert_all_pass, assert_identity_equals_target, assert_random_access_matches_walk,
    create_puzzles, create_setup, iter_amount_goals, iter_grid_points, solve, verify_answer,
};

/// Tests every start, goal and standard cost.
fn assert_two_jugs_match_the_reference(max_capacity: u64) {
    let places = [Place::Any, Place::Total, Place::Jug(Jug::A), Place::Jug(Jug::B)];
    for capacities in iter_grid_points(&[max_capacity; 2]) {
        for start in iter_grid_points(&capacities) {
            let setup = create_setup(&capacities, &start);
            let amounts = places.iter().flat_map(|&place| iter_amount_goals(place, &capacities));
            let states = iter_grid_points(&capacities).map(Goal::State);
            let puzzles = create_puzzles(&setup, amounts.chain(states));
            let mut reference = Reference::new(&setup);
            for cost in Cost::STANDARD {
                assert_all_pass(&puzzles, cost, &mut reference);
            }
        }
    }
}

#[test]
fn two_jugs_up_to_6_match_the_reference() {
    assert_two_jugs_match_the_reference(6);
}

#[test]
#[ignore = "exhaustive"]
fn two_jugs_up_to_12_match_the_reference() {
    assert_two_jugs_match_the_reference(12);
}

#[test]
fn plan_of_10_to_the_18_moves_has_exact_costs() {
    let (a, b, target) = (999_999_999_999_999_989_u64, 999_999_999_999_999_877_u64, 123_456_789);
    let puzzle = Puzzle::classic(&[a, b], target).unwrap();
    let costs = solve(&puzzle, Cost::Moves).outcome.plan().unwrap().costs();
    // It ends with B full and the target in A, so the rest of the water went down the drain.
    let (a, b) = (u128::from(a), u128::from(b));
    let (fills, drained) = (costs.water / a, costs.water - b - u128::from(target));
    assert_eq!((costs.water % a, drained % b), (0, 0));
    assert_eq!(costs.moves, 2 * (fills + drained / b));
    assert_eq!(costs.moved, costs.water + (drained + b) + drained);
    assert_eq!(costs.moves, 1_678_571_428_575_837_628);
}

/// The spot check replays 65 segments of the plan, and its last step must meet the goal.
#[test]
fn huge_plans_pass_spot_checks() {
    let mut random = Rng::with_seed(1);
    for cost in Cost::STANDARD.repeat(8) {
        let capacities = [(); 2].map(|()| MAX_CAPACITY - random.u64(..1_000_000));
        let [a, b, target] = [(); 3].map(|()| random.u64(..1 << 59));
        let unit = Setup::classic(&capacities).unwrap().reduced().unit;
        let goal = Goal::Amount(Place::Any, target / unit * unit);
        let puzzle = Puzzle::new(create_setup(&capacities, &[a, b]), goal).unwrap();
        let mut reference = Reference::new(puzzle.setup());
        let finding = verify_answer(&puzzle, cost, solve(&puzzle, cost), &mut reference);
        // The reference knows the fewest moves at any size, but not the least water.
        let expected = if cost == Cost::Moves { Verdict::SpotChecked } else { Verdict::Unverified };
        assert_eq!(finding.verdict, expected, "{puzzle}");
        assert!(finding.costs.get(Cost::Moves) > Some(20_000_000), "{puzzle}");
    }
}

#[test]
fn lazy_plans_have_the_right_steps_and_identity() {
    let mut random = Rng::with_seed(1);
    let mut solved_count = 0;
    for _ in 0..3000 {
        let capacities = [0, random.u64(1..20), random.u64(1..20)];
        let start = capacities.map(|capacity| random.u64(..=capacity));
        let setup = create_setup(&capacities, &start);
        let place: Place = random.choice(["any", "total", "B", "C"]).unwrap().parse().unwrap();
        let goal = Goal::Amount(place, random.u64(..=place.get_capacity(&capacities)));
        let puzzle = Puzzle::new(setup, goal).unwrap();
        let cost = random.choice(Cost::STANDARD).unwrap();
        if let Some(plan) = solve(&puzzle, cost).outcome.plan() {
            assert_random_access_matches_walk(plan, puzzle.setup());
            assert_identity_equals_target(plan, &puzzle);
            solved_count += 1;
        }
    }
    assert!(solved_count > 2000, "{solved_count}");
}
