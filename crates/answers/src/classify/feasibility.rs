//! Finding whether a line claims that a plan exists.

use std::ops::Range;

use super::tokens::{TokenizedLine, has_letters};
use crate::{
    Dialect,
    line::FeasibilityToken::{self, BareNone, EmptyList, LabelledNone, No, PartialNo, Yes},
    vocabulary::{
        AFFIRMATION, ANSWER_LABEL, DENIAL, FEASIBILITY_LABEL, HYPOTHETICAL, PARTIAL,
        SEARCH_STATISTIC, SOLUTION, TRACE, matches_any, pattern,
    },
};

/// Matches `--impossible` and `--possible`. Of two overlapping phrases, the longer one applies.
pub fn find_in_dialect(line: &str, dialect: &Dialect) -> Option<FeasibilityToken> {
    if dialect.impossible.is_empty() && dialect.possible.is_empty() {
        return None;
    }
    let line = line.to_lowercase();
    let no = find_longest_phrase(&dialect.impossible, &line);
    let Some(yes) = find_longest_phrase(&dialect.possible, &line) else { return no.map(|_| No) };
    // The user's "reachable" must not turn "not reachable" into a yes.
    let denial = no.or_else(|| DENIAL.find(&line).map(|denial| denial.range()));
    let is_denied = denial.is_some_and(|denial| denial.start < yes.start || denial.end > yes.end);
    Some(if is_denied { No } else { Yes })
}

/// The span of the longest of `phrases` in a lower-case `line`. A phrase with letters matches whole
/// words. One without, such as `0`, must be the whole line, or it would match inside every state.
fn find_longest_phrase(phrases: &[String], line: &str) -> Option<Range<usize>> {
    let is_whole_words = |span: &Range<usize>| {
        !line[..span.start].ends_with(char::is_alphanumeric)
            && !line[span.end..].starts_with(char::is_alphanumeric)
    };
    let find = |phrase: &String| {
        let phrase = phrase.trim().to_lowercase();
        let mut spans = line.match_indices(&phrase).map(|(start, _)| start..start + phrase.len());
        (has_letters(&phrase) || phrase == line).then(|| spans.find(is_whole_words))?
    };
    phrases.iter().filter_map(find).max_by_key(Range::len)
}

/// Matches the built-in spellings against the words that remain after tokenization.
pub fn find_builtin(line: &TokenizedLine) -> Option<FeasibilityToken> {
    let words = line.text.trim();
    if !line.has_steps() {
        return parse_value(words).or_else(|| parse_sentence(words));
    }
    // "Cannot pour A B" is about that move, and "(4, 3) is reachable" is a step like any other.
    let denial = parse_sentence(words).filter(|token| token.is_denial())?;
    Some(if line.has_move() { PartialNo } else { denial })
}

fn parse_sentence(words: &str) -> Option<FeasibilityToken> {
    if HYPOTHETICAL.is_match(words) {
        None
    } else if DENIAL.is_match(words) {
        Some(if PARTIAL.is_match(words) { PartialNo } else { No })
    } else {
        AFFIRMATION.is_match(words).then_some(Yes)
    }
}

/// Parses a line such as `False`, `Solvable: 1` or `path = None`. The value must be unlabelled or
/// labelled as the answer, so `debug = true` is not a claim.
fn parse_value(words: &str) -> Option<FeasibilityToken> {
    let (label, value) = split_label_and_value(words)?;
    let is_question = FEASIBILITY_LABEL.is_match(label) || words.contains('?');
    let is_answer_label = || {
        matches_any(label, [&ANSWER_LABEL, &SOLUTION])
            && !matches_any(label, [&SEARCH_STATISTIC, &TRACE])
    };
    if has_letters(label) && !is_question && !is_answer_label() {
        return None;
    }
    match value {
        "0" | "1" if !is_question || is_count(words, label, value) => None,
        "yes" | "true" | "да" | "#t" | "1" => interpret_boolean(label, true),
        "no" | "false" | "нет" | "#f" | "0" => interpret_boolean(label, false),
        "[]" | "()" | "{}" => Some(EmptyList),
        "none" | "null" | "nil" | "nothing" if words == value => Some(BareNone),
        "none" | "null" | "nil" | "nothing" => Some(LabelledNone),
        // The remaining values, -1 and infinity, are sentinels for a missing cost.
        _ => Some(No),
    }
}

/// Splits a line that ends in a value, or that opens with one as `No, it can't` does.
fn split_label_and_value(words: &str) -> Option<(&str, &str)> {
    const VALUE: &str = r"yes|true|да|#t|no|false|нет|#f|none|null|nil|nothing|inf|infinity|-1(?:\.0)?|\[\]|\(\)|\{\}|[01]";
    pattern!(VALUE_LAST = r#"(?s)^(?:(.*)[\s:=?>])??[\s'"(\[{{]*?({VALUE})[\s'".!)\]}}]*$"#);
    pattern!(VALUE_FIRST = r"^(yes|да|no|нет)\s*[,.!:;-](?:\s|$)");
    if let Some(captures) = VALUE_LAST.captures(words) {
        let label = captures.get(1).map_or("", |label| label.as_str());
        return Some((label, captures.get(2)?.as_str()));
    }
    let value = VALUE_FIRST.captures(words)?.get(1)?.as_str();
    (!words.starts_with("no. of")).then_some(("", value))
}

/// A digit after a question is a count in `Solved in 1` and in `Steps to measure it: 1`.
fn is_count(words: &str, label: &str, digit: &str) -> bool {
    let is_reply = words.trim_end_matches(digit).trim_end().ends_with([':', '=', '?']);
    let has_plural = SOLUTION.find(label).is_some_and(|noun| noun.as_str().ends_with('s'));
    !is_reply || has_plural
}

fn interpret_boolean(label: &str, is_true: bool) -> Option<FeasibilityToken> {
    pattern!(NEGATIVE_LABEL = r"^\W*(?:impossible|unsolvable)\W*$");
    if NEGATIVE_LABEL.is_match(label) {
        Some(if is_true { No } else { Yes })
    } else if is_true {
        (!DENIAL.is_match(label)).then_some(Yes)
    } else {
        // "Goal reached: False" may be printed after each step.
        Some(if label.contains("reached") { PartialNo } else { No })
    }
}
