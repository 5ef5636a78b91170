//! Verification can fail: each fault gets its verdict, and the sweep goes on.

use waterjug_harness::{
    PuzzleSet, Ranges, Settings, assert_solver, check_solver, create_factory, verify_case,
};
use waterjug_model::{
    Answer, Cost, Costs, Impossibility, Jug, LazyPlan, Levels, Move, Options, Outcome, Plan,
    Puzzle, Solver, Step,
};
use waterjug_test_support::{parse_puzzle, solve, verify_algorithm};
use waterjug_verify::{Case, Claim, Verdict};

type Fault = fn(&Puzzle, Plan) -> Outcome;

/// A solver that corrupts the plans of a correct one.
struct Broken(&'static str, Option<Cost>, Fault);

impl Solver for Broken {
    fn name(&self) -> &'static str {
        "broken"
    }

    fn objective(&self, _: Option<Cost>) -> Option<Cost> {
        self.1
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Answer {
        match solve(self.0, puzzle, options).outcome {
            Outcome::Solved(plan) => self.2(puzzle, plan).into(),
            other => other.into(),
        }
    }
}

/// A true plan that claims other costs.
#[derive(Debug)]
struct MisstatedPlan(Plan, Puzzle);

impl LazyPlan for MisstatedPlan {
    fn state_after(&self, moves: u128) -> Levels {
        self.0.state_after(self.1.setup(), moves)
    }

    fn steps_after(&self, moves: u128) -> Box<dyn Iterator<Item = Step> + '_> {
        self.0.steps_after(moves)
    }
}

fn edit_steps(plan: &Plan, edit: impl FnOnce(&mut Vec<Step>)) -> Outcome {
    let mut steps = plan.steps_after(0).collect();
    edit(&mut steps);
    Outcome::Solved(Plan::from_steps(steps))
}

#[track_caller]
fn assert_caught(
    base: &'static str,
    objective: Cost,
    fault: Fault,
    verdict: Verdict,
    smallest: &str,
) {
    let set = PuzzleSet::all(Ranges::up_to(6, 2), 1.0).unwrap();
    let (tally, failures) = check_solver(|| Box::new(Broken(base, Some(objective), fault)), &set);
    assert_eq!((tally.rows(), tally.compute_status().exit_code()), (set.count(), 1));
    assert!(tally.passed() > 0);
    let kinds: Vec<_> =
        failures.iter().map(|(_, row)| (row.finding.verdict, row.case.to_string())).collect();
    assert_eq!(kinds, [(verdict, format!("jugs {smallest} in any jug"))]);
}

#[test]
fn longer_plan_is_suboptimal() {
    assert_caught(
        "dfs",
        Cost::Moves,
        |_, plan| Outcome::Solved(plan),
        Verdict::Suboptimal,
        "1 2, target 2",
    );
}

#[test]
fn plan_of_least_water_with_a_needless_move_is_suboptimal() {
    let idle = |_: &_, plan| {
        edit_steps(&plan, |steps| steps.insert(0, Step { action: Move::Empty(Jug::A), amount: 0 }))
    };
    assert_caught("ucs", Cost::Water, idle, Verdict::Suboptimal, "1 1, target 1");
}

#[test]
fn overflowing_pour_is_illegal() {
    let overflow = |_: &_, plan| {
        edit_steps(&plan, |steps| {
            steps
                .iter_mut()
                .filter(|step| matches!(step.action, Move::Pour(..)))
                .for_each(|step| step.amount += 1);
        })
    };
    assert_caught("bfs", Cost::Moves, overflow, Verdict::Illegal, "1 3, target 2");
}

#[test]
fn move_with_a_jug_that_does_not_exist_is_illegal() {
    let use_missing_jug =
        |_: &_, plan| edit_steps(&plan, |steps| steps[0].action = Move::Fill(Jug::C));
    assert_caught("bfs", Cost::Moves, use_missing_jug, Verdict::Illegal, "1 1, target 1");
}

#[test]
fn plan_that_stops_short_misses_the_goal() {
    assert_caught(
        "bfs",
        Cost::Moves,
        |_, plan| edit_steps(&plan, |steps| steps.truncate(1)),
        Verdict::MissedGoal,
        "1 3, target 2",
    );
}

#[test]
fn false_impossible_is_caught() {
    assert_caught(
        "bfs",
        Cost::Moves,
        |_, _| Outcome::Impossible(Impossibility::NoRun),
        Verdict::FalseImpossible,
        "1 1, target 1",
    );
}

#[test]
fn wrong_cost_is_miscounted() {
    let misstate = |puzzle: &Puzzle, plan: Plan| {
        let costs = Costs { moved: plan.costs().moved + 1, ..plan.costs() };
        Outcome::Solved(Plan::lazy(MisstatedPlan(plan, puzzle.clone()), costs))
    };
    assert_caught("bfs", Cost::Moves, misstate, Verdict::Miscounted, "1 1, target 1");
}

#[test]
fn panic_fails_only_its_puzzle() {
    let panic = |_: &_, plan: Plan| {
        assert!(plan.costs().moves != 6, "six");
        Outcome::Solved(plan)
    };
    assert_caught("bfs", Cost::Moves, panic, Verdict::Crashed, "1 6, target 3");
}

#[test]
fn huge_plan_that_stops_short_fails_its_spot_check() {
    let short = |puzzle: &Puzzle, plan: Plan| {
        let costs = Costs { moves: plan.costs().moves - 2, ..plan.costs() };
        Outcome::Solved(Plan::lazy(MisstatedPlan(plan, puzzle.clone()), costs))
    };
    let case = Case::new(Puzzle::classic(&[1_000_000_007, 998_244_353], 123_456).unwrap(), None);
    let findings = verify_case(
        &case,
        &[create_factory(move || Box::new(Broken("bezout", None, short)))],
        &Settings::default(),
        |_| {},
    );
    assert_eq!(findings[0].verdict, Verdict::MissedGoal);
}

#[test]
fn better_plan_refutes_beyond_the_reference() {
    let case = Case::new(parse_puzzle(&[1_000_003, 700_001], "", "", "total=499999"), None);
    let longer = |_: &_, plan| {
        edit_steps(&plan, |steps| steps.insert(0, Step { action: Move::Empty(Jug::A), amount: 0 }))
    };
    let factories = [
        create_factory(|| waterjug::find("bezout").unwrap().solver()),
        create_factory(move || Box::new(Broken("bezout", Some(Cost::Moves), longer))),
    ];
    let findings = verify_case(
        &case,
        &factories,
        &Settings { create_reference: waterjug_verify::Reference::quick, ..Settings::default() },
        |_| {},
    );
    assert_eq!(
        [0, 1].map(|index| findings[index].verdict),
        [Verdict::Unverified, Verdict::Suboptimal]
    );
}

#[test]
fn wrong_answers_fail_at_sizes_that_no_graph_reaches() {
    let two = Puzzle::classic(&[1_000_000_007, 998_244_353], 123_456).unwrap();
    let three = Puzzle::classic(&[40_000_003, 55_555_553, 71_000_011], 1_234_567).unwrap();
    let five = Puzzle::classic(&[999_983, 777_781, 555_557, 333_331, 123_457], 4242).unwrap();
    for puzzle in [&two, &three, &five] {
        let moves = waterjug::solve(puzzle).into_plan().unwrap().costs().moves;
        let verdict = |claim| waterjug::verify(puzzle, claim, Some(Cost::Moves)).finding.verdict;
        assert_eq!(verdict(Claim::Cost(moves)), Verdict::Optimal);
        assert_eq!(verdict(Claim::Cost(moves + 1)), Verdict::Suboptimal);
        assert_eq!(verdict(Claim::Cost(moves << 30)), Verdict::Suboptimal);
        assert_eq!(verdict(Claim::Cost(moves - 1)), Verdict::Miscounted);
        assert_eq!(verdict(Claim::Possible), Verdict::Unverified);
        assert_eq!(waterjug::verify(puzzle, Claim::Possible, None).finding.verdict, Verdict::Valid);
        assert_eq!(verdict(Claim::Impossible), Verdict::FalseImpossible);
    }

    let even = Puzzle::classic(&[2_000_000_014, 1_996_488_706], 1).unwrap();
    for claim in [Claim::Possible, Claim::Cost(6)] {
        assert_eq!(waterjug::verify(&even, claim, None).finding.verdict, Verdict::FalsePossible);
    }
    // The optimum of this one is beyond the reference, but is known to be far more than 1,000.
    let far = Puzzle::classic(&[999_999_999_989, 777_777_777_773, 555_555_555_557], 123_456_789);
    let finding = waterjug::verify(&far.unwrap(), Claim::Cost(1000), Some(Cost::Moves)).finding;
    assert_eq!(finding.verdict, Verdict::Miscounted);
}

/// The least water here takes the longer direction.
#[test]
fn huge_plan_that_is_legal_but_not_the_shortest_is_suboptimal() {
    let puzzle = Puzzle::classic(&[1, 1_000_000_000], 999_999_997).unwrap();
    let plan = solve("bezout", &puzzle, &Options::minimizing(Cost::Water)).outcome;
    assert_eq!(
        waterjug::verify(&puzzle, plan, Some(Cost::Moves)).finding.verdict,
        Verdict::Suboptimal
    );
}

#[test]
fn only_a_wrong_key_fails() {
    let verdict = |target, key| {
        let case = Case {
            expected: Some(Claim::into(key)),
            ..Case::new(Puzzle::classic(&[5, 3], target).unwrap(), None)
        };
        verify_algorithm("ucs", &case).verdict
    };
    assert_eq!(verdict(4, Claim::Cost(6)), Verdict::Optimal);
    assert_eq!(verdict(4, Claim::Possible), Verdict::Optimal);
    assert_eq!(verdict(6, Claim::Impossible), Verdict::Confirmed);
    for (target, key) in
        [(4, Claim::Cost(5)), (4, Claim::Cost(8)), (4, Claim::Impossible), (6, Claim::Possible)]
    {
        assert_eq!(verdict(target, key), Verdict::WrongKey);
    }
}

#[test]
#[should_panic(
    expected = "smallest: jugs 1 2, target 2 in any jug: the plan takes 2 moves, but the best takes 1 move"
)]
fn assert_solver_panics_with_the_smallest_failure() {
    assert_solver(|| Broken("dfs", Some(Cost::Moves), |_, plan| Outcome::Solved(plan)));
}
