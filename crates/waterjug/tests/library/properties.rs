//! Every solver against the reference, on random puzzles of every form.

use proptest::prelude::*;
use waterjug::ALGORITHMS;
use waterjug_model::{Cost, Goal, Jug, Options, Place, Puzzle, Setup, Start, Status};
use waterjug_test_support::{create_config, solve_and_verify};
use waterjug_verify::{Case, Finding, Reference};

/// 1 to 5 jugs, some of capacity 0, and sometimes with a huge common factor.
pub fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    let jugs = (1..=5_usize).prop_flat_map(|jugs| {
        let largest = [400_u64, 400, 14, 7, 4][jugs - 1];
        prop::collection::vec((0..=largest, 0..=largest, 0..=largest), jugs)
    });
    let rules = prop::sample::select(
        &[
            "fill,empty,pour",
            "fill,empty,pour",
            "fill,empty,pour",
            "pour",
            "fill,pour",
            "empty,pour",
            "fill,empty",
            "fill",
        ][..],
    );
    let scale = prop::sample::select(&[1_u64, 1, 1, 1_000_000_007][..]);
    (jugs, rules, scale, any::<bool>(), 0..5_u8).prop_map(
        |(jugs, rules, scale, from_empty, form)| {
            let column = |pick: fn(&(u64, u64, u64)) -> u64| {
                jugs.iter().map(|jug| pick(jug) * scale).collect::<Vec<_>>()
            };
            let (capacities, levels, wanted) =
                (column(|j| j.0), column(|j| j.1 % (j.0 + 1)), column(|j| j.2 % (j.0 + 2)));
            let start = if from_empty { Start::default() } else { Start::at(&levels) };
            let last = jugs.len() - 1;
            let goal = match form {
                0 => Goal::Amount(Place::Total, wanted.iter().sum()),
                1 => Goal::Amount(Place::Jug(Jug::at(last)), wanted[last]),
                2 => Goal::State([&[0], &wanted[1..]].concat()),
                3 if last > 0 => {
                    Goal::Jugs(vec![(Jug::A, wanted[0]), (Jug::at(last), wanted[last])])
                }
                _ => Goal::Amount(Place::Any, wanted[0]),
            };
            Puzzle::new(Setup::new(&capacities, &start, rules.parse().unwrap()).unwrap(), goal)
                .unwrap()
        },
    )
}

/// Whether `finding` is a way in which the algorithm `name` is allowed to leave `case` unsettled.
pub fn may_have_no_answer(name: &str, case: &Case, finding: &Finding) -> bool {
    match finding.status {
        Some(Status::Unsupported) => {
            name == "bezout" || (name == "bidirectional" && !case.puzzle.has_whole_state_goal())
        }
        Some(Status::LocalMinimum) => {
            name.starts_with("hill-climbing") && !finding.verdict.is_failure()
        }
        _ => false,
    }
}

proptest! {
    #![proptest_config(create_config(1500))]

    #[test]
    fn every_solver_meets_its_guarantee(puzzle in any_puzzle(), cost in 0..4_usize, precheck: bool) {
        let options = Options { precheck, ..Options::default() };
        let mut reference = Reference::new(puzzle.setup());
        let case = Case::new(puzzle, Cost::STANDARD.get(cost).copied());
        for algorithm in ALGORITHMS {
            let name = algorithm.name;
            let finding = solve_and_verify(&mut *algorithm.solver(), &case, options, &mut reference);
            prop_assert!(finding.verdict.is_pass() || may_have_no_answer(name, &case, &finding), "{name} on {case}: {finding:?}");
        }
    }

    #[test]
    fn amounts_agree_with_the_reference(puzzle in any_puzzle(), cost in 0..3_usize) {
        let (setup, cost) = (puzzle.setup(), Cost::STANDARD[cost]);
        let (place, _) = puzzle.goal().demands().next().unwrap();
        let mut reference = waterjug_verify::Reference::new(setup);
        let multiples = (0..=place.get_capacity(setup.capacities())).step_by(usize::try_from(setup.reduced().unit).unwrap());
        let best = |amount| Some((amount, reference.query(&Goal::Amount(place, amount), &[cost]).best(cost)?));
        let expected: Vec<_> = multiples.filter_map(best).collect();
        prop_assert_eq!(waterjug::amounts(setup, place, &Options::minimizing(cost)).unwrap().least, expected);
    }
}
