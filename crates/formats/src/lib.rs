//! Puzzle files, and plans in the formats that other programs read.
//!
//! [`read_puzzles`] reads a table of puzzles or a KuMir task. [`write_json`], [`write_csv`] and
//! [`write_kumir`] write an answer. `docs/files.md` describes the input formats.
//!
//! ```
//! use waterjug_formats::{Defaults, read_puzzle_table};
//!
//! let table = read_puzzle_table("Jug A;Jug B;Goal\n5;3;2", &Defaults::default())?;
//! assert_eq!(table.cases[0].puzzle.setup().capacities()[..], [5, 3]);
//! # Ok::<(), waterjug_formats::ReadError>(())
//! ```
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod error;
mod json;
mod puzzle_table;
mod rule_table;
mod step_table;
mod text;
mod vod;
mod write;

use std::path::Path;

use waterjug_model::{Avoid, Cost, Rules, Start};
use waterjug_verify::Case;

pub use self::{
    error::{FileError, ReadError},
    json::{AnswerKeys, JsonExtras, MoveList, PlanList, PuzzleKeys, write_json},
    puzzle_table::read_puzzle_table,
    rule_table::{is_rule_table_line, write_rule_table},
    step_table::{PLAN_LIST_START, write_step_table},
    text::{decode, enumerate_nonblank_lines, format_encoding_hint, format_excerpt, read_text},
    vod::{MAX_KUMIR_JUGS, read_vod},
    write::{write_csv, write_kumir, write_numbered_csv},
};

/// The values of the fields that a puzzle file omits.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub start: Start,
    pub rules: Rules,
    pub avoid: Avoid,
    pub minimize: Option<Cost>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PuzzleFile {
    /// The puzzles, in the file's order.
    pub cases: Vec<Case>,
    pub ignored_columns: Vec<String>,
}

/// Reads a file of puzzles: a KuMir task if its name ends in `.vod`, and otherwise a table.
pub fn read_puzzles(path: &Path, defaults: &Defaults) -> Result<PuzzleFile, FileError> {
    let text = read_text(path)?;
    let result = if is_vod(path) {
        read_vod(&text, defaults).map(|puzzle| PuzzleFile {
            cases: vec![Case::new(puzzle, defaults.minimize)],
            ignored_columns: Vec::new(),
        })
    } else {
        read_puzzle_table(&text, defaults)
    };
    result.map_err(|error| FileError { path: path.to_owned(), error })
}

/// Whether a path names a KuMir task.
pub fn is_vod(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vod"))
}
