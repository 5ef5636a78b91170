//! Each rule's printed condition and result, evaluated as expressions, describe its move.

use waterjug::{Cost, Heuristic, MoveOrder, ProductionRules, Puzzle, Setup};
use waterjug_astar::CoefficientTable;
use waterjug_test_support::{create_random_puzzle, list_successors};

fn evaluate(expression: &str, puzzle: &Puzzle, state: &[u64]) -> f64 {
    let (heuristic, table) =
        (Heuristic::parse(expression, "rule").unwrap(), &mut CoefficientTable::default());
    let in_units = puzzle.setup().reduced().in_units(state).unwrap();
    heuristic.create_evaluator(puzzle, Cost::Moves, table).unwrap().estimate(&in_units).unwrap()
}

/// The expressions in a tuple such as `(max(0, A - 1), B)`.
fn split_tuple(tuple: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    tuple[1..tuple.len() - 1].split(is_separator).collect()
}

#[test]
fn rules_give_exactly_the_successors() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let puzzle = create_random_puzzle(&mut random);
        let (setup, mut state) = (puzzle.setup(), *puzzle.setup().start());
        let to_floats = |state: &[u64]| Vec::from_iter(state.iter().map(|&level| level as f64));
        for _ in 0..3 {
            let rules = ProductionRules::new(setup);
            let applicable =
                rules.list().iter().filter(|rule| evaluate(&rule.condition, &puzzle, &state) > 0.0);
            let results = applicable.map(|rule| {
                (
                    rule.action,
                    Vec::from_iter(
                        split_tuple(&rule.result)
                            .iter()
                            .map(|level| evaluate(level, &puzzle, &state)),
                    ),
                )
            });
            let allowed = results.filter(|(_, next)| {
                !setup.avoided().iter().any(|avoided| to_floats(avoided) == *next)
            });
            let successors = list_successors(&puzzle, &MoveOrder::default(), state);
            assert!(
                allowed.eq(successors.iter().map(|(step, next)| (step.action, to_floats(next)))),
                "{puzzle} at {state}"
            );
            state = random.choice(successors).map_or(state, |(_, next)| next);
        }
    }
}

#[test]
fn two_jugs_have_the_textbook_numbers() {
    let rules = ProductionRules::new(&Setup::classic(&[4, 3]).unwrap());
    let cited = rules.list().iter().map(|rule| ProductionRules::cite(Some(&rules), rule.action));
    assert!(cited.eq([
        "R1 fill A",
        "R2 fill B",
        "R3 empty A",
        "R4 empty B",
        "R5 pour A B",
        "R6 pour B A"
    ]));
}
