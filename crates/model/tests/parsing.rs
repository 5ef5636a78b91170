//! How the parts of a puzzle are read, and what cannot be built.

use proptest::{prelude::*, test_runner::RngSeed};
use waterjug_model::{
    Goal, Impossibility, Jug, MAX_CAPACITY, Place, Puzzle, PuzzleError, Rules, Setup, Start,
    parse_amount,
};

fn puzzle(capacities: &[u64], start: &str, rules: &str, goal: &str) -> Result<Puzzle, PuzzleError> {
    Puzzle::new(Setup::new(capacities, &start.parse()?, rules.parse()?)?, goal.parse()?)
}

#[test]
fn whole_number_may_have_zero_decimals() {
    for text in ["5", " 5 ", "5.0", "5.00", "5,0", "005", "5E+00"] {
        assert_eq!(parse_amount(text), Ok(5), "{text}");
    }
}

#[test]
fn any_other_number_is_refused_with_its_cause() {
    type Cause = fn(String) -> PuzzleError;
    let refusals: [(&[&str], Cause); 6] = [
        (&["1E+18", "1.5e3"], PuzzleError::Rounded),
        (&["2.5", "2,5", "0.125", ".5", "1/2"], PuzzleError::Fraction),
        (&["1,000", "5.000", "1,234,567"], PuzzleError::Grouped),
        (&["-3", "−3", "-0.5"], PuzzleError::Negative),
        (&["", "five", "5 L"], PuzzleError::NotANumber),
        (&["99999999999999999999"], PuzzleError::TooLarge),
    ];
    for (texts, cause) in refusals {
        for &text in texts {
            assert_eq!(parse_amount(text), Err(cause(text.to_owned())));
        }
    }
}

#[test]
fn every_form_of_goal_is_read() {
    let goals = [
        ("4", Goal::Amount(Place::Any, 4)),
        ("a = 2", Goal::Amount(Place::Jug(Jug::A), 2)),
        ("Total=7", Goal::Amount(Place::Total, 7)),
        ("B=4,A=3", Goal::Jugs(vec![(Jug::A, 3), (Jug::B, 4)])),
        ("A=3 B=4", Goal::Jugs(vec![(Jug::A, 3), (Jug::B, 4)])),
        ("(4, 4, 0)", Goal::State(vec![4, 4, 0])),
    ];
    for (text, goal) in goals {
        assert_eq!(text.parse(), Ok(goal));
    }
    for text in ["", "A=", "total=7,A=1", "4,A=1", "1,000", "1 000", "Z=1"] {
        assert!(text.parse::<Goal>().is_err(), "{text}");
    }
}

#[test]
fn invalid_puzzle_cannot_be_built() {
    let error =
        |capacities: &[u64], start, goal| puzzle(capacities, start, "pour", goal).unwrap_err();
    assert_eq!(Setup::classic(&[]), Err(PuzzleError::JugCount(0)));
    assert_eq!(Setup::classic(&[1; 17]), Err(PuzzleError::JugCount(17)));
    std::assert_matches!(error(&[MAX_CAPACITY + 1], "0", "1"), PuzzleError::TooLarge(_));
    std::assert_matches!(error(&[5, 3], "0,4", "1"), PuzzleError::Overfull { jug: Jug::B, .. });
    std::assert_matches!(error(&[5, 3], "0", "1"), PuzzleError::WrongLength { part: "start", .. });
    std::assert_matches!(
        error(&[5, 3], "0,0", "1,2,3"),
        PuzzleError::WrongLength { part: "target", .. }
    );
    assert_eq!(error(&[5, 3], "0,0", "C=1"), PuzzleError::NoSuchJug { jug: Jug::C, jugs: 2 });
    assert_eq!(error(&[5, 3], "0,0", "A=1,A=2"), PuzzleError::RepeatedJug(Jug::A));
}

#[test]
fn arithmetic_names_the_reason_that_a_puzzle_is_impossible() {
    let reason = |capacities: &[u64], start, rules, goal| {
        puzzle(capacities, start, rules, goal).unwrap().precheck().err()
    };
    let all = "fill,empty,pour";
    assert_eq!(
        reason(&[4, 6], "0,0", all, "3"),
        Some(Impossibility::NotAMultiple { amount: 3, unit: 2 })
    );
    assert_eq!(reason(&[4, 6], "1,0", all, "3"), None);
    assert_eq!(
        reason(&[5, 3], "0,0", all, "6"),
        Some(Impossibility::TooLarge { amount: 6, place: Place::Any, capacity: 5 })
    );
    assert_eq!(
        reason(&[5, 3], "2,0", "pour", "3"),
        Some(Impossibility::NoTap { total: 2, needed: 3 })
    );
    assert_eq!(
        reason(&[5, 3], "5,2", "pour", "A=1"),
        Some(Impossibility::NoDrain { total: 7, room: 4 })
    );
    assert_eq!(reason(&[5, 3, 0], "0,0,0", all, "1,1,0"), Some(Impossibility::NoJugEmptyOrFull));
    assert_eq!(reason(&[5, 3], "1,1", all, "1,1"), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn parsed_values_round_trip(text in r"([0-9]{1,21}|[AbcВ]=|total=|full|pour|fill|[ ,.;=()\-]|\PC){0,7}") {
        if let Ok(goal) = text.parse::<Goal>() {
            prop_assert_eq!(goal.to_string().parse(), Ok(goal));
        }
        if let Ok(start) = text.parse::<Start>() {
            prop_assert_eq!(start.to_string().parse(), Ok(start));
        }
        if let Ok(rules) = text.parse::<Rules>() {
            prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }
}
