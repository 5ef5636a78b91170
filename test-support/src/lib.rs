//! Puzzles and helpers that the tests of several crates share.

mod shapes;

pub use shapes::Shape;
use waterjug_model::{
    Answer, Cost, Goal, Jug, Levels, Move, MoveOrder, Options, Place, Puzzle, Setup, Solver, Start,
    Step,
};
use waterjug_verify::{Case, Contract, Finding, Reference, verify_claim};

/// A puzzle from the words of a command line. Empty words stand for the defaults.
pub fn parse_puzzle(capacities: &[u64], start: &str, rules: &str, goal: &str) -> Puzzle {
    let start = if start.is_empty() { Start::default() } else { start.parse().unwrap() };
    let rules = if rules.is_empty() { "fill,empty,pour" } else { rules };
    Puzzle::new(
        Setup::new(capacities, &start, rules.parse().unwrap()).unwrap(),
        goal.parse().unwrap(),
    )
    .unwrap()
}

/// A setup of one to five small jugs, with a random start, rules and states to avoid.
pub fn create_random_setup(random: &mut fastrand::Rng) -> Setup {
    let jug_count = random.usize(1..=5);
    let max_capacity = [40, 40, 12, 6, 4][jug_count - 1];
    let unit = *random.choice(&[1, 1, 1, 2, 1 << 40]).unwrap();
    let capacities: Vec<u64> = (0..jug_count).map(|_| random.u64(0..=max_capacity)).collect();
    let mut create_state = |probability: f64| -> Vec<u64> {
        let create_level =
            |&capacity| u64::from(random.f64() < probability) * random.u64(0..=capacity) * unit;
        capacities.iter().map(create_level).collect()
    };
    let (start, avoided) = (create_state(0.3), create_state(0.5));
    let capacities: Vec<u64> = capacities.iter().map(|capacity| capacity * unit).collect();
    let rules = random
        .choice(["fill,empty,pour", "fill,empty,pour", "pour", "fill,pour", "empty,pour"])
        .unwrap();
    let setup = Setup::new(&capacities, &Start::at(&start), rules.parse().unwrap()).unwrap();
    if random.bool() {
        return setup;
    }
    setup.avoiding(&itertools::join(avoided, " ").parse().unwrap()).unwrap()
}

/// A standard cost, or prices.
pub fn choose_cost(random: &mut fastrand::Rng) -> Cost {
    random.choice(["moves", "water", "moved", "fill=3,empty=0,pour=1"]).unwrap().parse().unwrap()
}

/// Any jug, the total or one jug of `setup`.
pub fn choose_place(random: &mut fastrand::Rng, setup: &Setup) -> Place {
    let jug = Jug::at(random.usize(..setup.jugs()));
    random.choice([Place::Any, Place::Total, Place::Jug(jug)]).unwrap()
}

/// One to three whole states of `setup`. Most have some jug empty or full, and a few do not fit.
pub fn choose_states(random: &mut fastrand::Rng, setup: &Setup) -> Goal {
    let state_count = random.usize(..5).saturating_sub(2) + 1;
    let unit = setup.reduced().unit;
    let mut choose_level = |capacity: &u64| match random.u8(..40) {
        0 => capacity + 1,
        1..8 => 0,
        8..15 => *capacity,
        _ => random.u64(0..=capacity / unit) * unit,
    };
    let mut choose_state =
        |_| Goal::State(setup.capacities().iter().map(&mut choose_level).collect());
    if state_count == 1 {
        choose_state(0)
    } else {
        Goal::AnyOf((0..state_count).map(choose_state).collect())
    }
}

/// A puzzle of a [random setup](create_random_setup), whose goal is one amount, or one or more
/// whole states, or a choice of both kinds.
pub fn create_random_puzzle(random: &mut fastrand::Rng) -> Puzzle {
    let setup = create_random_setup(random);
    let (place, unit) = (choose_place(random, &setup), setup.reduced().unit);
    let amount =
        Goal::Amount(place, random.u64(0..=place.get_capacity(setup.capacities()) / unit) * unit);
    let states = choose_states(random, &setup);
    let goal = match random.u8(..4) {
        0 | 1 => amount,
        2 => states,
        _ => Goal::AnyOf(states.alternatives().iter().cloned().chain([amount]).collect()),
    };
    Puzzle::new(setup, goal).unwrap()
}

/// The answer of the built-in `algorithm`.
pub fn solve(algorithm: &str, puzzle: &Puzzle, options: &Options) -> Answer {
    waterjug::find(algorithm).unwrap().solver().solve(puzzle, options)
}

/// A reproducible configuration for a property test of this many `cases`.
pub fn create_config(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// Solves `case`, and verifies the answer against `reference`.
pub fn solve_and_verify(
    solver: &mut dyn Solver,
    case: &Case,
    options: Options,
    reference: &mut Reference,
) -> Finding {
    let answer = solver.solve(&case.puzzle, &Options { minimize: case.minimize, ..options });
    let contract =
        Contract { objective: solver.objective(case.minimize), max_depth: solver.max_depth() };
    verify_claim(case, contract, answer.outcome.into(), reference)
}

/// As [`solve_and_verify`], for a built-in `algorithm` with the default options.
pub fn verify_algorithm(algorithm: &str, case: &Case) -> Finding {
    let mut solver = waterjug::find(algorithm).unwrap().solver();
    solve_and_verify(
        &mut *solver,
        case,
        Options::default(),
        &mut Reference::new(case.puzzle.setup()),
    )
}

/// The moves that change `state`, in `order`, and where they lead.
pub fn list_successors(puzzle: &Puzzle, order: &MoveOrder, state: Levels) -> Vec<(Step, Levels)> {
    let rules = puzzle.setup().rules();
    let jugs = || Jug::first(state.len());
    let fills = jugs().filter(|_| rules.fill()).map(Move::Fill);
    let empties = jugs().filter(|_| rules.empty()).map(Move::Empty);
    let pours = jugs().flat_map(|from| {
        jugs().filter(move |&to| rules.pour() && to != from).map(move |to| Move::Pour(from, to))
    });
    let after = |action: Move| {
        let mut next = state;
        let step = Step::take(action, puzzle.setup().capacities(), &mut next);
        (step.amount > 0 && !puzzle.setup().avoided().contains(&next)).then_some((step, next))
    };
    let mut moves: Vec<Move> = fills.chain(empties).chain(pours).collect();
    moves.sort_by_key(|&action| order.rank(action));
    moves.into_iter().filter_map(after).collect()
}
