//! Each failure has its own error variant, with the offending values.

use std::assert_matches;

use waterjug_answers::{
    AnswerForm, Dialect, DialectError, Expect, JugNames, ParseErrorKind::*, read_answer,
};

use crate::create_case;

/// Asserts the line and the kind of the error for a text, on jugs 5 and 3 with target 2.
macro_rules! assert_error {
    ($text:expr, $expect:expr, $line:expr, $($kind:tt)+) => {
        let reading = read_answer($text, &create_case(&[5, 3], 2), &Dialect::default(), $expect);
        let error = reading.claim.unwrap_err();
        assert_eq!(error.line, $line, "{error}");
        assert_matches!(error.kind, $($kind)+);
    };
}

#[test]
fn free_text_errors_name_their_cause() {
    use Expect::{AnyAnswer, AtLeast, WrittenPlan};
    assert_error!(" \n", AnyAnswer, None, EmptyOutput);
    assert_error!("hello", AnyAnswer, None, MissingAnswer);
    assert_error!("5\n6", AnyAnswer, None, AmbiguousCost);
    assert_error!("yes", AtLeast(AnswerForm::Moves), None, MissingPlan);
    assert_error!("yes", AtLeast(AnswerForm::Cost), None, MissingCost);
    assert_error!("hello", AtLeast(AnswerForm::YesNo), None, MissingFeasibility);
    assert_error!("fill A\nimpossible", WrittenPlan, Some(2), DeniedPlan);
    assert_error!("fill A\nN = 99", AnyAnswer, Some(2), UncheckedNumber(text) if text == "N = 99");
    assert_error!("fill A\nstir", WrittenPlan, Some(2), UnrecognizedLine { text, .. } if text == "stir");
}

#[test]
fn json_errors_name_the_step() {
    let expect = Expect::WrittenPlan;
    assert_error!(r#"{"steps": ["#, expect, None, InvalidJson(_));
    assert_error!(r#"{"status": "odd"}"#, expect, None, InvalidJsonStatus(text) if text == "odd");
    assert_error!(r#"{"status": "solved"}"#, expect, None, MissingJsonSteps);
    assert_error!(
        r#"{"steps": [{"move": "stir"}]}"#,
        expect,
        None,
        InvalidJsonMove { step: 1, .. }
    );
    assert_error!(r#"{"steps": [{"state": [5]}]}"#, expect, None, InvalidJsonState { step: 1 });
    assert_error!(r#"{"steps": [{"state": [5, 0]}, {}]}"#, expect, None, EmptyJsonStep { step: 2 });
}

#[test]
fn table_errors_name_the_line() {
    let expect = Expect::WrittenPlan;
    assert_error!("step,move,amount,a,b", expect, Some(1), MissingRows);
    assert_error!("step,move,amount,a,b\n1,fill A", expect, Some(2), InvalidRow(_));
    assert_error!("step,move,amount,a,b\n… 9 steps …", expect, Some(2), OmittedRows(_));
    assert_error!("step,move,amount,a,b\n0,start,,1,0", expect, Some(2), WrongStartRow);
}

#[test]
fn kumir_errors_name_the_line() {
    let expect = Expect::WrittenPlan;
    assert_error!("алг\nнач\nнаполни A", expect, None, IncompleteProgram);
    assert_error!("наполни A\nесли да", expect, Some(2), UnsupportedStatement(_));
    assert_error!("наполни A\nнц 2 раза", expect, Some(2), UnclosedLoop);
    assert_error!("наполни A\nкц", expect, Some(2), UnmatchedLoopEnd);
    assert_error!("нц 9999999 раз\nнаполни A\nкц", expect, Some(1), TooManyMoves);
}

#[test]
fn dialect_errors_carry_the_counts() {
    let names = Dialect { jug_names: "red,blue".parse().ok(), ..Dialect::default() };
    assert_eq!(names.check(3), Err(DialectError::WrongNameCount { name_count: 2, jug_count: 3 }));
    let pattern = Dialect { state_pattern: r"(\d+)".parse().ok(), ..Dialect::default() };
    assert_eq!(
        pattern.check(2),
        Err(DialectError::WrongGroupCount { group_count: 1, jug_count: 2 })
    );
    assert_eq!("red,Red".parse::<JugNames>(), Err(DialectError::InvalidJugNames));
}
