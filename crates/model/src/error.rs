//! Why a puzzle is not valid.

use crate::{Jug, MAX_JUGS, format_count, goal::MAX_ALTERNATIVES};

/// Why a puzzle, or a part of one, is not valid. Each message ends with its remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum PuzzleError {
    #[error("{0:?} is not a whole number; write it in plain digits, such as 5")]
    NotANumber(String),
    #[error("{0:?} is negative; amounts of water are 0 or more")]
    Negative(String),
    #[error("{0:?} is a fraction; scale every amount in the puzzle until all are whole numbers")]
    Fraction(String),
    #[error(
        "{0:?} is ambiguous; write a large number in plain digits (1000), and for a fraction \
         scale every amount in the puzzle until all are whole numbers"
    )]
    Grouped(String),
    #[error("{0:?} may have been rounded; write it in plain digits, in a cell formatted as text")]
    Rounded(String),
    #[error("{0} is too large; a jug holds at most 10^18, so divide every amount by a common unit")]
    TooLarge(String),
    #[error("a puzzle cannot have {0} jugs; give 1 to {MAX_JUGS} capacities")]
    JugCount(usize),
    #[error("{0:?} is not a jug; jugs are named A to P")]
    NotAJug(String),
    #[error("there is no jug {jug} among {}; jugs are named from A, in the order of their capacities", format_count(.jugs, "jug"))]
    NoSuchJug { jug: Jug, jugs: usize },
    #[error("the target names jug {0} twice; give each jug one amount")]
    RepeatedJug(Jug),
    #[error("the {part} has {} for {}; give one amount for each jug", format_count(.given, "amount"), format_count(.jugs, "jug"))]
    WrongLength { part: &'static str, given: usize, jugs: usize },
    #[error(
        "jug {jug} starts with {level} but holds only {capacity}; start it with at most {capacity}"
    )]
    Overfull { jug: Jug, level: u64, capacity: u64 },
    #[error(
        "{0:?} is not a target; write 4 (in any jug), A=2, A=4,B=4, total=7, a whole state such as 4,4,0, or alternatives such as 2,0|0,2"
    )]
    NotAGoal(String),
    #[error(
        "a target cannot have these alternatives; give 1 to {MAX_ALTERNATIVES}, with no alternatives of their own"
    )]
    InvalidAlternatives,
    #[error(
        "the state to avoid has {level} in jug {jug}, which holds only {capacity}; write at most {capacity}, or full"
    )]
    AvoidsNothing { jug: Jug, level: u64, capacity: u64 },
    #[error("{0:?} is not a state; write a level for each jug, such as 0,full")]
    NotAState(String),
    #[error(
        "{0:?} is not a move; write fill, empty or pour, or one move such as fill B or pour B A, with commas between"
    )]
    NotAMove(String),
    #[error("{0:?} is not a place; write any, total or a jug's letter")]
    NotAPlace(String),
    #[error("{0:?} is not a kind of goal; write any, total, a jug's letter, or state")]
    NotAGoalKind(String),
    #[error("{0:?} is not a set of rules; choose one or more of fill, empty and pour")]
    NotRules(String),
    #[error(
        "{0:?} is not a cost; choose moves, water or moved, or write prices such as fill=2,empty=1,pour=1"
    )]
    NotACost(String),
    #[error(
        "{0:?} is not a list of prices; give fill, empty and pour each a whole price from 0 to 4294967295, as in fill=2,empty=1,pour=1"
    )]
    NotPrices(String),
}
