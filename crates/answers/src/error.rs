//! Why a text cannot be parsed.

use waterjug_formats::{format_encoding_hint, format_excerpt};
use waterjug_model::{format_thousands, format_tuple};

/// The maximum length of a plan, after its loops are unrolled.
pub const MAX_PLAN_MOVES: usize = 5_000_000;

#[derive(Debug, thiserror::Error)]
#[error("{}{kind}", line.map_or_default(|line| format!("line {line}: ")))]
pub struct ParseError {
    /// The 1-based line number, unless the error is about the whole text.
    pub line: Option<usize>,
    pub kind: ParseErrorKind,
}

#[derive(Debug, thiserror::Error)]
pub enum ParseErrorKind {
    #[error(
        "the plan has more than {} moves; give a shorter one",
        format_thousands(MAX_PLAN_MOVES)
    )]
    TooManyMoves,
    #[error("it printed nothing; print a plan, a cost, or yes or no")]
    EmptyOutput,
    #[error("there is no plan, cost, yes or no; print one")]
    MissingAnswer,
    #[error(
        "there are no moves such as pour A B, no states such as (2, 3), and no word for impossible"
    )]
    MissingPlan,
    #[error("there is no cost, and no word for impossible; print one, as in Steps: 6")]
    MissingCost,
    #[error("there is no yes or no; print one")]
    MissingFeasibility,
    #[error("there are several unlabelled numbers; print the cost with a label, as in Steps: 6")]
    AmbiguousCost,
    #[error(
        "this says that there is no plan, but gives steps or a cost too; remove one or the other"
    )]
    DeniedPlan,
    #[error(
        "cannot read {}; write a move with the jugs' letters, such as pour A B, or a state such as {}{}{}",
        format_excerpt(text), format_tuple(start), format_remedies(*is_strict), format_encoding_hint(text)
    )]
    UnrecognizedLine { text: String, start: Vec<u64>, is_strict: bool },
    #[error(
        "a number in {} is not a count, a level or a value of the puzzle, so it cannot be checked; \
         label it, as in Steps: 6, or skip it with --ignore-pattern",
        format_excerpt(.0)
    )]
    UncheckedNumber(String),

    #[error("{0}; give the JSON as solve writes it")]
    InvalidJson(serde_json::Error),
    #[error("the status is {}; expected solved or impossible", format_excerpt(.0))]
    InvalidJsonStatus(String),
    #[error("the JSON has no steps; a long plan needs --all-steps")]
    MissingJsonSteps,
    #[error("step {step} has the move {}; write one such as pour A B", format_excerpt(text))]
    InvalidJsonMove { step: usize, text: String },
    #[error("step {step} has a state of the wrong length; give one level for each jug")]
    InvalidJsonState { step: usize },
    #[error("step {step} has neither a move nor a state; give one")]
    EmptyJsonStep { step: usize },

    #[error(r#"it printed no JSON object; print only one, such as {{"status": "impossible"}}"#)]
    MissingProtocolObject,
    #[error("its JSON does not follow --protocol json: {0}")]
    InvalidProtocolObject(serde_json::Error),
    #[error("it has no \"{0}\", which its other answers have; add that key")]
    MissingProtocolKey(&'static str),
    #[error(
        "step {step} is {}; write a move such as \"pour A B\", or an array with each jug's level",
        format_excerpt(text)
    )]
    InvalidProtocolStep { step: usize, text: String },

    #[error(
        "cannot read {}; a row is a step's number, its move, its amount and each jug's level; \
         begin a comment with #",
        format_excerpt(.0)
    )]
    InvalidRow(String),
    #[error("cannot read {}; steps are omitted; write them with --all-steps", format_excerpt(.0))]
    OmittedRows(String),
    #[error("this is not the puzzle's start; give the same puzzle that the plan is for")]
    WrongStartRow,
    #[error("no steps follow the header; add them, or write impossible")]
    MissingRows,

    #[error("this table is a list of plans; keep the rows of one, without the column plan")]
    NumberedPlans,

    #[error(
        "cannot read {}; only наполни A, вылей A, перелей из A в B and loops нц N раз … кц can be replayed",
        format_excerpt(.0)
    )]
    UnsupportedStatement(String),
    #[error("this loop is never closed; add кц")]
    UnclosedLoop,
    #[error("this кц closes no loop; remove it or add нц N раз")]
    UnmatchedLoopEnd,
    #[error("the program is incomplete; put its body between нач and кон")]
    IncompleteProgram,
}

impl ParseErrorKind {
    pub(crate) fn at_line(self, line: usize) -> ParseError {
        ParseError { line: Some(line), kind: self }
    }
}

impl From<ParseErrorKind> for ParseError {
    fn from(kind: ParseErrorKind) -> Self {
        Self { line: None, kind }
    }
}

fn format_remedies(is_strict: bool) -> &'static str {
    if is_strict {
        ", and begin a comment with #; --state-pattern, --impossible and --possible add other spellings"
    } else {
        "; --state-pattern, --jug-names and --ignore-pattern describe other spellings"
    }
}
