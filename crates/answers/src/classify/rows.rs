//! Extracting the states that are written as bare numbers, with no brackets or labels.

use std::ops::Range;

use regex::Match;
use waterjug_verify::WrittenState;

use super::{
    states::parse_level_line,
    tokens::{PLACEHOLDER, StateMatch, TokenizedLine, find_integers, parse_integer},
};
use crate::{
    Context,
    vocabulary::{NUMBER, PUZZLE, STEP_LABEL, UNIT, matches_any, pattern},
};

/// Extracts states such as `0-0 -> 5-0`, or the `5 0` of `R1 5 0`. A line that is only one row of
/// numbers may be a count, so the second pass resolves it.
pub fn extract_rows(line: &mut TokenizedLine, context: Context) {
    pattern!(ROW = r"{NUMBER}(?:[^\p{{L}}0-9.\x01]+{NUMBER})*");
    pattern!(START = r"\b(?:start|initial)\b");
    pattern!(UNIT_IN_BRACKET = r"^ *{UNIT}\)");
    let (text, jug_count) = (&line.text, context.jug_count());
    let rows: Vec<Row> = ROW.find_iter(text).filter_map(Row::parse).collect();
    if rows.is_empty() || parse_level_line(text, context).is_some() {
        return;
    }
    let may_have_states = context.dialect.state_pattern.is_none() && !line.has_state();
    if may_have_states && let Some(row) = rows.iter().find(|row| row.is_sequence(jug_count)) {
        let matches = row.split_states(text, jug_count);
        line.erase(row.span.clone());
        return line.add_states(matches, context);
    }

    let has_words = text.contains(|c: char| c.is_alphabetic() || c == PLACEHOLDER);
    let is_numbered = line.step_number.is_some();
    if !has_words && !is_numbered && rows[0].levels.len() == find_integers(text).len() {
        line.bare_numbers = Some(rows[0].levels.as_slice().into());
        return;
    }

    let has_label = matches_any(text, [&STEP_LABEL, &START]) && !PUZZLE.is_match(text);
    let is_step = is_numbered || has_label || line.has_move();
    // With one jug, any number in a sentence would be a state.
    if may_have_states && is_step && (jug_count > 1 || !has_words) {
        // In "Jug1(7L)" the numbers are a jug's name and its capacity.
        let is_capacity = |row: &Row| UNIT_IN_BRACKET.is_match(&text[row.span.end..]);
        let rows = rows.iter().filter(|row| !context.is_echo(&row.levels) && !is_capacity(row));
        let matches: Vec<_> = rows.filter_map(|row| row.to_state(jug_count, is_numbered)).collect();
        line.add_states(matches, context);
    }
}

/// Integers separated only by punctuation.
struct Row {
    span: Range<usize>,
    levels: Vec<i128>,
    has_first_separator: Vec<bool>,
}

impl Row {
    fn parse(row: Match) -> Option<Self> {
        pattern!(DIGITS = r"[0-9]+(?:\.[0-9]+)?");
        let mut levels = Vec::new();
        let mut separators = Vec::new();
        let mut offset = 0;
        for digits in DIGITS.find_iter(row.as_str()) {
            let before = &row.as_str()[offset..digits.start()];
            let is_first = offset == 0;
            // The dash in 5-0 is a separator, but the one in "5, -1" is a sign.
            let before_sign = before.strip_suffix('-').filter(|rest| is_first || !rest.is_empty());
            let magnitude = parse_integer(digits.as_str())?;
            levels.push(if before_sign.is_some() { -magnitude } else { magnitude });
            if !is_first {
                separators.push(before_sign.unwrap_or(before).trim());
            }
            offset = digits.end();
        }
        let has_first_separator = separators.iter().map(|text| *text == separators[0]).collect();
        Some(Self { span: row.range(), levels, has_first_separator })
    }

    /// Whether the separators divide the row into two or more states, as in `0,0 5,0`.
    fn is_sequence(&self, jug_count: usize) -> bool {
        let length = self.levels.len();
        let is_inside_state = (1..length).map(|index| !index.is_multiple_of(jug_count));
        let has_whole_states =
            jug_count > 1 && length > jug_count && length.is_multiple_of(jug_count);
        has_whole_states && is_inside_state.eq(self.has_first_separator.iter().copied())
    }

    /// Each state's span is one digit of the row, which keeps the states in order.
    fn split_states(&self, line: &str, jug_count: usize) -> Vec<StateMatch> {
        let digits = self.span.clone().filter(|&offset| line.as_bytes()[offset].is_ascii_digit());
        let states = self.levels.chunks(jug_count).map(WrittenState::from);
        digits.map(|offset| offset..offset + 1).zip(states).collect()
    }

    /// One extra leading number is the number of the step or of the rule.
    fn to_state(&self, jug_count: usize, is_numbered: bool) -> Option<StateMatch> {
        let extra_count = self.levels.len().checked_sub(jug_count)?;
        let is_state = extra_count == 0 || (extra_count == 1 && !is_numbered);
        is_state.then(|| (self.span.clone(), self.levels[extra_count..].into()))
    }
}
