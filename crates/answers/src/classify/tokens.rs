//! A line with the tokens that have been extracted from it, and the tokenizer's string primitives.

use std::ops::Range;

use waterjug_verify::{JugName, WrittenState};

use crate::{Context, line::StepToken, vocabulary::pattern};

/// Replaces an extracted move or state. Patterns write it as `\x01`.
pub const PLACEHOLDER: char = '\u{1}';

/// A state and its span in the line.
pub type StateMatch = (Range<usize>, WrittenState);

#[derive(Default)]
pub struct TokenizedLine {
    /// The normalised line. Extracted spans are overwritten, so byte offsets are stable.
    pub text: String,
    pub step_number: Option<u64>,
    /// The moves and states, each with its byte offset.
    pub steps: Vec<(usize, StepToken)>,
    /// Whether the steps are in one list, as in `[(0, 0), (5, 0)]`.
    pub is_list: bool,
    pub levels: Vec<(JugName, i128)>,
    /// The line's numbers, if it has nothing else.
    pub bare_numbers: Option<WrittenState>,
    pub has_malformed_state: bool,
    /// Whether a move has more operands or conditions than were parsed, as in "fill A and B".
    pub has_ambiguous_move: bool,
}

impl TokenizedLine {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    pub fn has_move(&self) -> bool {
        self.steps.iter().any(|(_, token)| token.is_move())
    }

    pub fn has_state(&self) -> bool {
        self.steps.iter().any(|(_, token)| token.is_state())
    }

    /// The words that describe the whole line. Those inside a program's list describe single steps.
    pub fn label(&self, context: Context) -> &str {
        if self.is_list && !context.is_strict() {
            self.text.split(['[', PLACEHOLDER]).next().unwrap_or_default()
        } else {
            &self.text
        }
    }

    pub fn add_step(&mut self, span: Range<usize>, token: StepToken) {
        self.steps.push((span.start, token));
        self.erase(span.clone());
        self.text.replace_range(span.start..=span.start, PLACEHOLDER.encode_utf8(&mut [0]));
    }

    /// Skipped states are erased too, so that their numbers are not parsed as anything else.
    pub fn add_states(&mut self, matches: impl IntoIterator<Item = StateMatch>, context: Context) {
        for (span, state) in matches {
            if context.parses_states() {
                self.add_step(span, StepToken::State(state));
            } else {
                self.erase(span);
            }
        }
    }

    pub fn erase(&mut self, span: Range<usize>) {
        self.text.replace_range(span.clone(), &" ".repeat(span.len()));
    }

    /// Extracts a leading `1.` or `Step 1:`.
    pub fn extract_step_number(&mut self) {
        pattern!(
            NUMBERING = r"^(?:(?:step|шаг) *[#:]? *([0-9]+) *[.:)]?|(?:move|state|rule|action) *#? *([0-9]+) *[.:)]|([0-9]+)[.:)])(?:\s|$)"
        );
        // As a whole line, these are counts.
        pattern!(COUNT = r"^(?:[0-9]+[.:)]|step *: *[0-9]+)$");
        if let Some(captures) =
            NUMBERING.captures(&self.text).filter(|_| !COUNT.is_match(&self.text))
        {
            let (numbering, [digits]) = captures.extract();
            self.step_number = digits.parse().ok();
            self.erase(0..numbering.len());
        }
    }
}

pub fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

pub fn has_digits(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// About the last `byte_count` bytes. A bounded look-behind keeps the scan of a long line linear.
pub fn get_suffix(text: &str, byte_count: usize) -> &str {
    &text[text.floor_char_boundary(text.len().saturating_sub(byte_count))..]
}

/// Parses an integer, which may be written `5.0`.
pub fn parse_integer(text: &str) -> Option<i128> {
    let (integer, decimals) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    integer.parse().ok().filter(|_| decimals.bytes().all(|digit| digit == b'0'))
}

/// Every integer in `text`, without its sign.
pub fn find_integers(text: &str) -> Vec<i128> {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '.');
    words.filter_map(|word| parse_integer(word.trim_matches('.'))).collect()
}
