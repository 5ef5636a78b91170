//! Tasks for KuMir's executor Водолей.

use waterjug_model::{Goal, Place, Puzzle, Setup, Start, parse_capacity};

use crate::{Defaults, ReadError, enumerate_nonblank_lines, format_encoding_hint, format_excerpt};

/// Водолей has the jugs A, B and C.
pub const MAX_KUMIR_JUGS: usize = 3;

/// Parses a `.vod` task: three lines of three numbers, for the capacities, the start and the need.
///
/// The goal is the first need in any jug. Trailing jugs of capacity 0 are omitted.
pub fn read_vod(text: &str, defaults: &Defaults) -> Result<Puzzle, ReadError> {
    let mut lines = enumerate_nonblank_lines(text).filter(|(_, line)| !line.starts_with(';'));
    let mut parse_next_row = |name: &str| {
        let remedy = "a .vod file has three lines of three numbers";
        let missing = || ReadError::new(format!("the line with the {name} is missing; {remedy}"));
        let (number, line) = lines.next().ok_or_else(missing)?;
        Ok((number, parse_row(line, name).map_err(|error| error.at_line(number))?))
    };
    let (_, capacities) = parse_next_row("capacities")?;
    let (start_line, start) = parse_next_row("start")?;
    let (_, needs) = parse_next_row("need")?;
    if let Some((number, _)) = lines.next() {
        let message = "a .vod file has only three lines of numbers; begin a comment with ;";
        return Err(ReadError::new(message).at_line(number));
    }

    let is_used = |&index: &usize| capacities[index] > 0 || start[index] > 0;
    let jug_count = (0..MAX_KUMIR_JUGS).rfind(is_used).map_or(1, |index| index + 1);
    Setup::new(&capacities[..jug_count], &Start::at(&start[..jug_count]), defaults.rules)
        .and_then(|setup| setup.avoiding(&defaults.avoid))
        .and_then(|setup| Puzzle::new(setup, Goal::Amount(Place::Any, needs[0])))
        .map_err(|error| ReadError::new(error).at_line(start_line))
}

fn parse_row(line: &str, name: &str) -> Result<Vec<u64>, ReadError> {
    if line.split_whitespace().count() != MAX_KUMIR_JUGS {
        let (excerpt, hint) = (format_excerpt(line), format_encoding_hint(line));
        let message = format!("{excerpt} should be the {name}: three numbers with spaces between");
        return Err(ReadError::new(message + hint));
    }
    line.split_whitespace().map(|word| parse_capacity(word).map_err(ReadError::new)).collect()
}
