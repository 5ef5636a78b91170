//! Goals with alternatives, and bidirectional search for whole states, against brute force.

use waterjug::{
    ALGORITHMS, Case, Cost, Method, Options, Outcome, Puzzle, Request, Status, Verdict,
};
use waterjug_test_support::{
    choose_cost, choose_states, create_random_puzzle, create_random_setup, parse_puzzle, solve,
    verify_algorithm,
};

use crate::oracle::find_optimum;

#[test]
fn optimal_algorithms_reach_the_cheapest_alternative() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..600 {
        let (puzzle, cost) = (create_random_puzzle(&mut random), choose_cost(&mut random));
        let options = Options { precheck: random.bool(), ..Options::minimizing(cost) };
        let [fewest_moves, least_cost] =
            [Cost::Moves, cost].map(|cost| find_optimum(&puzzle, cost));
        for algorithm in ALGORITHMS {
            let Some(objective) = algorithm.guarantee.objective(Some(cost)) else { continue };
            let outcome = algorithm.solver().solve(&puzzle, &options).outcome;
            if outcome.status() != Status::Unsupported {
                let optimum = outcome.plan().map(|plan| plan.costs().path_cost(objective));
                let expected = if objective == cost { least_cost } else { fewest_moves };
                assert_eq!(optimum, expected, "{} on {puzzle}, {cost}", algorithm.name);
            }
        }
        assert!(verify_algorithm("ucs", &Case::new(puzzle, Some(cost))).verdict.is_pass());
    }
}

#[test]
fn closed_form_and_arithmetic_settle_huge_alternatives() {
    let capacities = [999_999_999_989, 777_777_777_773];
    let get_moves = |goal| {
        waterjug::solve(&parse_puzzle(&capacities, "", "", goal)).into_plan().unwrap().costs().moves
    };
    let case =
        Case::new(parse_puzzle(&capacities, "", "", "5|A=1000000000000|222222222216|B=7"), None);
    let finding = verify_algorithm("bezout", &case);
    assert_eq!((finding.verdict, finding.costs.moves), (Verdict::Optimal, Some(2)));
    assert_eq!(get_moves("5|B=7"), get_moves("5").min(get_moves("B=7")));
}

#[test]
fn bidirectional_finds_the_fewest_moves() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut long_plan_count = 0;
    for _ in 0..3000 {
        let setup = create_random_setup(&mut random);
        let puzzle = Puzzle::new(setup.clone(), choose_states(&mut random, &setup)).unwrap();
        let outcome = solve(
            "bidirectional",
            &puzzle,
            &Options { precheck: random.bool(), ..Options::default() },
        )
        .outcome;
        let moves = outcome.plan().map(|plan| plan.costs().moves);
        assert_eq!(moves, find_optimum(&puzzle, Cost::Moves).map(|best| best.moves), "{puzzle}");
        assert!(
            waterjug::verify(&puzzle, outcome, Some(Cost::Moves)).finding.verdict.is_pass(),
            "{puzzle}"
        );
        long_plan_count += u32::from(moves > Some(4));
    }
    assert!(long_plan_count > 200, "{long_plan_count}");
}

#[test]
fn bidirectional_handles_states_beyond_64_bits() {
    let puzzle = parse_puzzle(
        &[1 << 59, (1 << 58) + 1, 7, 5],
        "",
        "",
        &format!("{},0,2,5", (1_u64 << 58) - 1),
    );
    let [bfs, bidirectional] =
        ["bfs", "bidirectional"].map(|name| solve(name, &puzzle, &Options::default()).outcome);
    assert_eq!(bidirectional.plan().unwrap().costs().moves, bfs.plan().unwrap().costs().moves);
}

#[test]
fn bidirectional_needs_a_whole_state() {
    let puzzle = parse_puzzle(&[5, 3], "", "", "4,0|A=2");
    assert!(matches!(
        solve("bidirectional", &puzzle, &Options::default()).outcome,
        Outcome::Unsupported
    ));
}

#[test]
fn large_whole_state_is_solved_and_verified_from_both_ends() {
    let puzzle = parse_puzzle(&[60, 57, 48, 41, 44], "", "", "0,18,43,36,39");
    let solution = Request::default().solve(&puzzle).unwrap();
    assert_eq!(solution.algorithm, "bidirectional");
    let finding = waterjug::verify(&puzzle, solution.answer.outcome, Some(Cost::Moves)).finding;
    assert_eq!(
        (finding.verdict, finding.settled_by),
        (Verdict::Optimal, Some(Method::Bidirectional))
    );
}
