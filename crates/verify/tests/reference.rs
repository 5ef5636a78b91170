//! What the reference settles within its budget, and what it leaves open.

use waterjug_model::{Cost, Goal, Options, Place, Plan, Puzzle, Setup};
use waterjug_test_support::{
    choose_cost, choose_place, create_random_setup, parse_puzzle, solve, verify_algorithm,
};
use waterjug_verify::{
    Case, Claim, Method, Reference, ReferenceResult, StateGraph, Verdict, verify_claim,
};

#[test]
fn huge_puzzle_with_a_shallow_answer_is_verified() {
    let case = Case::new(parse_puzzle(&[1, 1_000_000_000_000], "", "", "999999999997"), None);
    let finding = verify_algorithm("bfs", &case);
    assert_eq!(finding.verdict, Verdict::Optimal);
    // The least water takes 2·10^12 moves, so the first plan found must not be passed off as it.
    assert_eq!(finding.best.standard(), [Some(6), None, None]);
}

#[test]
fn arithmetic_confirms_each_kind_of_impossibility_at_any_size() {
    let large = [2_000_000_014, 1_996_488_706, 1_234_567_890];
    let impossible = [
        parse_puzzle(&large, "", "", "1"),
        parse_puzzle(&large, "", "", "2000000016"),
        parse_puzzle(&large, "", "", "total=6000000000"),
        parse_puzzle(&large, "", "", "2,2,2"),
        parse_puzzle(&large, "full,0,0", "pour", "total=2000000016"),
        parse_puzzle(&large, "full,full,0", "fill,pour", "total=2"),
        parse_puzzle(&[3_000_000_021, 2_994_733_059], "1,0", "", "2"),
    ];
    for puzzle in impossible {
        let finding = waterjug::verify(&puzzle, Claim::Impossible, None).finding;
        let found = (finding.verdict, finding.settled_by);
        assert_eq!(found, (Verdict::Confirmed, Some(Method::Arithmetic)), "{puzzle}");
    }
}

#[test]
fn goal_beyond_arithmetic_is_unverified() {
    let large = [1_000_000_007, 998_244_353];
    let open = [
        (parse_puzzle(&large, "", "", "total=123456"), Claim::Cost(1 << 40), None),
        (parse_puzzle(&large, "", "", "123456"), Claim::Cost(1 << 70), Some(Cost::Water)),
        (parse_puzzle(&large, "", "", "123456,0"), Claim::Impossible, None),
    ];
    for (puzzle, claim, minimize) in open {
        let case = Case::new(puzzle.clone(), minimize);
        let reference = &mut Reference::new(puzzle.setup());
        let finding = verify_claim(&case, Some(case.get_objective_cost()), claim, reference);
        assert_eq!((finding.verdict, finding.settled_by), (Verdict::Unverified, None), "{puzzle}");
    }
}

#[test]
fn arithmetic_agrees_with_the_graph() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut settled = 0;
    for rules in ["pour", "fill,pour", "empty,pour", "fill,empty", "fill,empty,pour"].repeat(12) {
        // With a jug this large, the reference cannot be sure that the graph is small.
        let huge = if rules.contains("fill") { 6000 } else { 1 << 40 };
        let capacities = [2 * random.u64(1..4), 2 * random.u64(1..3), huge];
        let start =
            format!("{},{},{}", random.u64(..=capacities[0]), random.u64(..3), random.u64(..9));
        let setup = parse_puzzle(&capacities, &start, rules, "0").setup().clone();
        let graph = StateGraph::build(&setup, 1 << 22, 1 << 24).unwrap();
        let mut reference = Reference::quick(&setup);
        for amount in 0..12 {
            let goals = [
                format!("{amount}"),
                format!("total={amount}"),
                format!("1,1,{amount}"),
                format!("A=2,C={amount}"),
            ];
            for goal in goals.map(|goal| goal.parse::<Goal>().unwrap()) {
                let nearest = graph.states().position(|state| goal.is_met_by(state));
                let moves = nearest.map(|index| u128::from(graph.get_depth(index)));
                let result = reference.query(&goal, &[]);
                assert!(
                    result.is_possible().is_none_or(|is| is == moves.is_some()),
                    "{setup:?} {goal}"
                );
                assert!(moves.is_none_or(|moves| result.min_moves() <= moves), "{setup:?} {goal}");
                settled += u32::from(result.method(Cost::Moves) == Some(Method::Arithmetic));
            }
        }
    }
    assert!(settled > 500);
}

#[test]
fn partial_graph_is_correct_in_any_query_order() {
    let setup = Setup::classic(&[211, 307, 401]).unwrap();
    let goals = (1..=401).step_by(20).map(|amount| Goal::Amount(Place::Any, amount));
    let mut grown = Reference::new(&setup);
    assert_eq!(
        grown.query(&"0,150,200".parse().unwrap(), &[Cost::Water]).method(Cost::Water),
        Some(Method::Graph)
    );

    let results: Vec<(Goal, ReferenceResult)> =
        goals.map(|goal| (goal.clone(), Reference::new(&setup).query(&goal, &[]))).collect();
    for (goal, result) in &results {
        assert_eq!(*result, grown.query(goal, &[]));
        let puzzle = Puzzle::new(setup.clone(), goal.clone()).unwrap();
        for cost in Cost::STANDARD.into_iter().filter(|&cost| result.best(cost).is_some()) {
            let costs =
                solve("ucs", &puzzle, &Options::minimizing(cost)).outcome.plan().unwrap().costs();
            assert_eq!(result.best(cost), Some(costs.path_cost(cost)));
        }
    }
    let settled = results.iter().filter(|(_, result)| result.best(Cost::Water).is_some()).count();
    assert!(0 < settled && settled < results.len());
}

#[test]
fn result_does_not_depend_on_graph_growth() {
    let [deep, just_past] =
        ["0,25,135", "0,2,179"].map(|goal| parse_puzzle(&[135, 146, 214], "", "", goal));
    let mut grown = Reference::new(deep.setup());
    grown.query(deep.goal(), &[Cost::Moves]);
    let result = |reference: &mut Reference| reference.query(just_past.goal(), &[Cost::Moves]);
    assert_eq!(result(&mut grown), result(&mut Reference::new(deep.setup())));
}

#[test]
fn reference_agrees_with_dijkstra_on_the_petgraph_graph() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut solvable_count = 0;
    for round in 0..400 {
        // The larger setups outgrow the sorted queue, the hash table and the whole grid.
        let setup = match round {
            0 => Setup::classic(&[61, 131, 149]).unwrap(),
            1 => Setup::classic(&[40_009, 30_011]).unwrap(),
            2 => Setup::classic(&[13, 16, 17, 19]).unwrap(),
            _ => create_random_setup(&mut random),
        };
        let graph = StateGraph::build(&setup, 1 << 20, 1 << 24).unwrap();
        let mut reference = Reference::new(&setup);
        for _ in 0..6 {
            let (cost, place) = (choose_cost(&mut random), choose_place(&mut random, &setup));
            let unit = setup.reduced().unit;
            let goal = match random.u8(..4) {
                0 => Goal::State(graph.state(random.usize(..graph.states().len())).to_vec()),
                _ => Goal::Amount(
                    place,
                    random.u64(..=place.get_capacity(setup.capacities()) / unit) * unit,
                ),
            };
            let expected = graph.find_best_path(&goal, cost).map(Plan::from_steps);
            let result = reference.query(&goal, &[Cost::Moves, cost]);
            assert_eq!(result.is_possible(), Some(expected.is_some()), "{setup:?} {goal}");
            assert_eq!(
                result.best(cost),
                expected.as_ref().map(|plan| plan.costs().path_cost(cost))
            );
            if expected.is_some() && result.method(cost) == Some(Method::Graph) {
                assert_eq!(
                    reference.find_best_plan(&goal, cost),
                    expected,
                    "{setup:?} {goal} {cost}"
                );
                solvable_count += 1;
            }
        }
    }
    assert!(solvable_count > 1000, "{solvable_count}");
}
