//! The Pareto front and the optimal plans, against brute force.

use itertools::Itertools;
use waterjug::{Cost, Move, MoveOrder, Options, Plan, Puzzle, Verdict};
use waterjug_test_support::{choose_cost, create_random_puzzle, parse_puzzle};

use crate::oracle::{count_plans, find_optimum, list_improvements};

fn list_moves(plan: &Plan) -> Vec<Move> {
    plan.steps_after(0).map(|step| step.action).collect()
}

/// Returns the number of its points.
fn assert_front_matches_oracle(puzzle: &Puzzle, precheck: bool) -> usize {
    let front =
        waterjug::find_pareto_front(puzzle, &Options { precheck, ..Options::default() }).unwrap();
    let points = front.iter().map(|plan| plan.costs().path_cost(Cost::Water)).collect_vec();
    assert_eq!(points, list_improvements(puzzle, Cost::Water), "{puzzle}");
    assert!(waterjug::verify_pareto_front(puzzle, &front).is_pass(), "{puzzle}");
    front.len()
}

#[test]
fn pareto_front_matches_brute_force() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        assert_front_matches_oracle(&create_random_puzzle(&mut random), random.bool());
    }
    let sizes = (1..20).map(|target| {
        assert_front_matches_oracle(&Puzzle::classic(&[13, 17, 20], target).unwrap(), true)
    });
    assert!(sizes.max() > Some(2));
}

#[test]
fn reference_refutes_an_incomplete_or_illegal_front() {
    let puzzle = parse_puzzle(&[11, 11, 12], "", "", "6");
    let front = waterjug::find_pareto_front(&puzzle, &Options::default()).unwrap();
    assert_eq!(waterjug::verify_pareto_front(&puzzle, &front[1..]), Verdict::Suboptimal);
    let unfinished = Plan::from_moves(puzzle.setup(), list_moves(&front[0]).into_iter().take(3));
    assert_eq!(waterjug::verify_pareto_front(&puzzle, &[unfinished]), Verdict::MissedGoal);
}

#[test]
fn optimal_plans_match_brute_force() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut several_count = 0;
    for _ in 0..1000 {
        let (puzzle, cost) = (create_random_puzzle(&mut random), choose_cost(&mut random));
        let options = Options { precheck: random.bool(), ..Options::minimizing(cost) };
        let plans = waterjug::find_optimal_plans(&puzzle, &MoveOrder::default(), &options).unwrap();
        let optimum = find_optimum(&puzzle, cost);
        let count = optimum.map_or(0, |optimum| count_plans(&puzzle, cost, optimum));
        assert_eq!(*plans.count(), count.into(), "{puzzle}, {cost}");
        assert_eq!(
            waterjug::verify_plan_count(&puzzle, cost, &plans),
            Verdict::Valid,
            "{puzzle}, {cost}"
        );

        let listed = plans.iter().take(200).collect_vec();
        assert_eq!(listed.len() as u128, count.min(200));
        assert!(
            listed.iter().map(list_moves).is_sorted_by(|first, second| first < second),
            "{puzzle}"
        );
        for plan in listed {
            let is_legal = plan
                .walk(puzzle.setup())
                .all(|(_, state)| !puzzle.setup().avoided().contains(&state));
            assert!(is_legal && puzzle.goal().is_met_by(&plan.compute_final_state(puzzle.setup())));
            assert_eq!(Some(plan.costs().path_cost(cost)), optimum);
        }
        several_count += u32::from(count > 1);
    }
    assert!(several_count > 100, "{several_count}");
}

#[test]
fn plan_count_is_exact_beyond_128_bits() {
    // Each of 140 fills may use either of the two small jugs.
    let puzzle = parse_puzzle(&[1, 1, 1000], "", "", "C=140");
    let plans =
        waterjug::find_optimal_plans(&puzzle, &MoveOrder::default(), &Options::default()).unwrap();
    assert!(plans.count().bits() > 140);
    assert_eq!(waterjug::verify_plan_count(&puzzle, Cost::Moves, &plans), Verdict::Valid);
    assert_eq!(plans.iter().nth(5).unwrap().costs().moves, 280);
    let other = parse_puzzle(&[1, 1, 1000], "", "", "C=139");
    assert_eq!(waterjug::verify_plan_count(&other, Cost::Moves, &plans), Verdict::Miscounted);
}

#[test]
fn both_searches_give_up_at_their_limit() {
    let (puzzle, options) = (
        parse_puzzle(&[101, 97], "", "", "50"),
        Options { max_states: Some(20), ..Options::default() },
    );
    assert!(waterjug::find_pareto_front(&puzzle, &options).is_none());
    assert!(waterjug::find_optimal_plans(&puzzle, &MoveOrder::default(), &options).is_none());
}
