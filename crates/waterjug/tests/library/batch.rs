//! `solve_batch` gives exactly the answers of `solve`.

use fastrand::Rng;
use waterjug::Tuning;
use waterjug_model::{Answer, Goal, Options, Puzzle, Setup};
use waterjug_test_support::{choose_cost, choose_place, choose_states, create_random_setup};

/// Everything about an answer that a caller can observe.
fn describe_answer(answer: &Answer) -> String {
    match answer.outcome.plan() {
        Some(plan) => {
            let steps: Vec<_> = plan.steps_after(0).collect();
            format!("{:?} {:?} {steps:?}", answer.counters, plan.costs())
        }
        None => format!("{answer:?}"),
    }
}

/// Amounts or whole states in any order, with repeats, and some that are out of range or not multiples of the gcd.
fn create_puzzles(random: &mut Rng, setup: &Setup) -> Vec<Puzzle> {
    if random.u8(..3) == 0 {
        let create_puzzle =
            |_| Puzzle::new(setup.clone(), choose_states(random, setup).alternatives()[0].clone());
        return (0..12).map(create_puzzle).map(Result::unwrap).collect();
    }
    let place = choose_place(random, setup);
    let unit = setup.reduced().unit;
    let max_level = place.get_capacity(setup.capacities()) / unit + 1;
    let create_puzzle = |_| {
        let amount = random.u64(..=max_level) * unit + u64::from(random.u8(..20) == 0);
        Puzzle::new(setup.clone(), Goal::Amount(place, amount)).unwrap()
    };
    (0..12).map(create_puzzle).collect()
}

#[test]
fn solve_batch_equals_solve_under_every_option() {
    let mut random = Rng::with_seed(1);
    let (mut tree_plan_count, mut gave_up_count) = (0, 0);
    for round in 0..600 {
        let setups = [
            create_random_setup(&mut random),
            Setup::classic(&[random.u64(..30), random.u64(..30)]).unwrap(),
        ];
        let puzzles: Vec<Puzzle> =
            setups.iter().flat_map(|setup| create_puzzles(&mut random, setup)).collect();
        let options = Options {
            minimize: random.bool().then(|| choose_cost(&mut random)),
            max_states: (round % 3 == 0).then(|| random.u32(1..40)),
            max_work: (round % 5 == 0).then(|| random.u64(1..100)),
            precheck: random.bool(),
            ..Options::default()
        };
        let mut tuning = Tuning { is_tree_search: round % 15 == 0, ..Tuning::default() };
        if random.bool() {
            tuning.order =
                random.choice(["pour", "empty,pour A", "fill A"]).unwrap().parse().unwrap();
        }
        for name in ["bfs", "dfs", "ucs", "iddfs", "bezout"] {
            tuning.max_depth = (name == "dfs" && random.bool()).then(|| random.u32(1..12));
            let Ok(algorithms) = tuning.algorithms(&[name]) else { continue };
            let (mut solver, mut answers) = (algorithms[0].solver(), Vec::new());
            solver.solve_batch(&puzzles, &options, &mut |answer| answers.push(answer));
            assert_eq!(answers.len(), puzzles.len());
            for (puzzle, answer) in puzzles.iter().zip(&answers) {
                let expected = describe_answer(&solver.solve(puzzle, &options));
                assert_eq!(describe_answer(answer), expected, "{name}: {puzzle}, {options:?}");
                tree_plan_count +=
                    answer.outcome.plan().and_then(|plan| plan.get_tree_node()).iter().len();
                gave_up_count += usize::from(answer.outcome.status() == waterjug::Status::GaveUp);
            }
        }
    }
    assert!(tree_plan_count > 10_000 && gave_up_count > 1000, "{tree_plan_count} {gave_up_count}");
}
