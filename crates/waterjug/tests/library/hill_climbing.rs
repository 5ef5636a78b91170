//! Hill climbing against its textbook form.

use waterjug::{
    Claim, Jug, Levels, Move, MoveOrder, Options, Outcome, Plan, Puzzle, Request, Tuning, Verdict,
};
use waterjug_test_support::{create_random_puzzle, list_successors, parse_puzzle};

/// The states along the climb, and whether the last is a goal.
fn climb(puzzle: &Puzzle, order: &MoveOrder, h: impl Fn(&Levels) -> u64) -> (Vec<Levels>, bool) {
    let (mut state, mut path) = (*puzzle.setup().start(), Vec::new());
    while !puzzle.goal().is_met_by(&state) {
        let successors = || list_successors(puzzle, order, state).into_iter().map(|(_, next)| next);
        let better = successors().min_by_key(&h).filter(|best| h(best) < h(&state));
        let goals = successors().filter(|next| puzzle.goal().is_met_by(next));
        let Some(next) = goals.min_by_key(&h).or(better) else { return (path, false) };
        state = *path.push_mut(next);
    }
    (path, true)
}

#[test]
fn hill_climbing_follows_the_steepest_descent() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut counts = [0, 0];
    for _ in 0..1000 {
        let puzzle = create_random_puzzle(&mut random);
        let (aim, last) =
            (random.u64(..=puzzle.setup().capacities()[0]), Jug::at(puzzle.setup().jugs() - 1));
        let heuristics =
            Tuning::parse_heuristics(&[format!("2*abs(A-{aim}) + {last} % 3")]).unwrap();
        let order: MoveOrder = random.choice(["fill", "pour,empty"]).unwrap().parse().unwrap();
        let expected =
            climb(&puzzle, &order, |state| 2 * state[0].abs_diff(aim) + state[last.index()] % 3);

        let tuning = Tuning { order, heuristics, ..Tuning::default() };
        let options = Options { precheck: false, ..Options::default() };
        let request = Request { algorithm: waterjug::find("hill-climbing").ok(), options, tuning };
        let outcome = request.solve(&puzzle).unwrap().answer.outcome;
        let (Outcome::Solved(path) | Outcome::LocalMinimum(path)) = &outcome else {
            panic!("{outcome:?}")
        };
        let states = path.walk(puzzle.setup()).map(|(_, state)| state).collect();
        assert_eq!((states, outcome.plan().is_some()), expected, "{puzzle}");

        let final_state = (!expected.1).then(|| path.compute_final_state(puzzle.setup()).into());
        let finding = waterjug::verify(&puzzle, outcome.clone(), None).finding;
        assert!(!finding.verdict.is_failure(), "{puzzle}: {finding:?}");
        assert_eq!(finding.local_minimum, final_state);
        counts[usize::from(expected.1)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn reference_refutes_a_local_minimum_that_is_illegal_or_a_goal() {
    let puzzle = parse_puzzle(&[5, 3], "", "fill,pour", "3");
    let get_verdict = |action| {
        let claim = Claim::LocalMinimum(Plan::from_moves(puzzle.setup(), [action]));
        waterjug::verify(&puzzle, claim, None).finding.verdict
    };
    let verdicts = [Move::Fill(Jug::A), Move::Fill(Jug::B), Move::Empty(Jug::A)].map(get_verdict);
    assert_eq!(verdicts, [Verdict::Skipped, Verdict::FalseImpossible, Verdict::Illegal]);
}
