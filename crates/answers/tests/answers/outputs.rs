//! What programs print for jugs 5 and 3, with target 4 unless another is named.

mod claims;
mod steps;

use waterjug_answers::Expect::AnyAnswer;

use crate::{assert_verdicts, create_case};

const STATES: &str = "(0, 0)\n(5, 0)\n(2, 3)\n(2, 0)\n(0, 2)\n(5, 2)\n(4, 3)";
const LIST: &str = "[(0, 0), (5, 0), (2, 3), (2, 0), (0, 2), (5, 2), (4, 3)]";
const MOVES: &str = "fill A\npour A B\nempty B\npour A B\nfill A\npour A B";
const LONGER: &str = "(0,0)\n(0,3)\n(3,0)\n(3,3)\n(5,1)\n(0,1)\n(1,0)\n(1,3)\n(4,0)";
const TRACE: &str = "(0, 0)\n(5, 0)\n(0, 3)\n(5, 3)\n(2, 3)\n(4, 3)";

/// Each text, with the plans above substituted for their names, must get this verdict.
#[track_caller]
fn assert_output_verdicts(expected: &str, texts: &[&str]) {
    let plans = [
        ("STATES", STATES),
        ("LIST", LIST),
        ("MOVES", MOVES),
        ("LONGER", LONGER),
        ("TRACE", TRACE),
    ];
    let substitute = |text: &&str| {
        plans.iter().fold((*text).to_owned(), |text, (name, plan)| text.replace(name, plan))
    };
    let texts: Vec<String> = texts.iter().map(substitute).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    assert_verdicts(expected, &create_case(&[5, 3], 4), AnyAnswer, &texts);
}

/// The optimal plan, with each step formatted by `write`, from its number, move and state.
fn format_steps(write: impl Fn(usize, &str, u64, u64) -> String) -> String {
    let states = [(5, 0), (2, 3), (2, 0), (0, 2), (5, 2), (4, 3)];
    let steps = MOVES.lines().zip(states).enumerate();
    steps.map(|(index, (action, (x, y)))| write(index + 1, action, x, y) + "\n").collect()
}
