//! A parser for the answers to water jug puzzles that programs and people print.
//!
//! [`read_answer`] parses free text in two passes. The first classifies each line independently.
//! The second assembles the lines into plans, counts and a feasibility claim. KuMir programs, and
//! the JSON and the table of `solve`, have their own parsers. `docs/answers.md` has the spellings.
//!
//! ```
//! use waterjug_answers::{Dialect, Expect, read_answer};
//! use waterjug_model::{Cost, Puzzle};
//! use waterjug_verify::{Case, Claim};
//!
//! let case = Case::new(Puzzle::classic(&[5, 3], 2)?, None);
//! let output = "Found in 2 steps:\nFill the 5L jug\nPOUR(1,2)\nNodes expanded: 5";
//! let reading = read_answer(output, &case, &Dialect::default(), Expect::AnyAnswer);
//! assert_eq!(reading.describe_lines(|_| true)[&3], "pour A B");
//! let Claim::Written(plan) = reading.claim? else { panic!("the output holds a plan") };
//! assert_eq!(plan.counts, [(Cost::Moves, 2)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod assemble;
mod classify;
mod context;
mod dialect;
mod error;
mod kumir;
mod line;
mod protocol;
mod reading;
mod solve_output;
mod vocabulary;

use waterjug_verify::{Case, Claim};

use self::context::Context;
pub use self::{
    context::Expect,
    dialect::{Dialect, DialectError, JugNames, Pattern},
    error::{ParseError, ParseErrorKind},
    protocol::{Statistics, read_json_answer},
    reading::{AnswerForm, Reading},
    vocabulary::SEARCH_STATISTIC_WORDS,
};

pub fn read_answer(text: &str, case: &Case, dialect: &Dialect, expect: Expect) -> Reading {
    let context = Context { puzzle: &case.puzzle, case, dialect, expect };
    let text = &*dialect.remove_ignored_text(text);
    match parse_structured_format(text, context) {
        Some(claim) => Reading::without_lines(claim),
        None => assemble::parse_free_text(text, context),
    }
}

/// Returns `None` unless `text` is JSON, KuMir or a step table.
fn parse_structured_format(text: &str, context: Context) -> Option<Result<Claim, ParseError>> {
    if context.dialect.state_pattern.is_some() || !context.parses_moves() {
        return None;
    }
    match solve_output::parse_json(text, context) {
        Some(result) => (result.is_ok() || context.is_strict()).then_some(result),
        None => kumir::parse_program(text).or_else(|| solve_output::parse_table(text, context)),
    }
}
