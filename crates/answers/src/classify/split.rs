//! Splitting a text into the units of classification: its lines, and the fields of a record.

use std::{borrow::Cow, ops::Range};

use itertools::{Itertools, chain};
use regex::{Captures, Regex};

use super::tokens::has_letters;
use crate::{Context, Pattern, vocabulary::pattern};

/// Private-use characters that delimit a state matched by `--state-pattern`.
pub const STATE_OPEN: char = '\u{E000}';
pub const STATE_CLOSE: char = '\u{E001}';

/// Removes colour codes and delimits the matches of `--state-pattern`. Line numbers are preserved,
/// except that pretty-printed JSON becomes one line.
pub fn preprocess_text<'a>(text: &'a str, context: Context) -> Cow<'a, str> {
    pattern!(COLOUR = r"\x1b\[[0-9;]*[a-zA-Z]");
    let plain = COLOUR.replace_all(text, "");
    let is_pretty_json = ["[\n", "{\n"].iter().any(|open| plain.trim_start().starts_with(open));
    match &context.dialect.state_pattern {
        Some(Pattern(regex)) => delimit_states(&plain, regex).into(),
        None if is_pretty_json && !context.is_strict() => plain.replace('\n', " ").into(),
        None => plain,
    }
}

/// Replaces the span of each match's groups by its delimited levels, and keeps the text around it.
fn delimit_states(text: &str, regex: &Regex) -> String {
    let rewrite = |captures: &Captures| {
        let span = captures.get_match().range();
        let groups = || captures.iter().skip(1).flatten();
        let bounds = groups().flat_map(|group| [group.start(), group.end()]).minmax();
        let Some((start, end)) = bounds.into_option() else { return text[span].to_owned() };
        let levels = groups().map(|group| group.as_str()).join(",");
        let line_breaks = text[start..end].replace(|c| c != '\n', "");
        let (before, after) = (&text[span.start..start], &text[end..span.end]);
        format!("{before}{STATE_OPEN}{levels}{STATE_CLOSE}{line_breaks}{after}")
    };
    regex.replace_all(text, rewrite).into_owned()
}

pub fn strip_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// Whether `solve` prints such a line above its answer.
pub fn is_solve_heading(line: &str) -> bool {
    ["Puzzle:", "Solver:", "Bézout:", "Proof: "].iter().any(|label| line.starts_with(label))
}

/// With no terminal to echo the input, a program's prompts run into its first line of output.
fn strip_prompts(line: &str) -> &str {
    pattern!(
        PROMPTS = r"(?i)^(?:(?:(?:please )?enter|input|введите)\b[^:]*:\s*)+|^(?:(?:\p{{L}}[^:]*)?\b(?:capacity|jug ?\w?|target|amount|goal)\b[^:]*:\s*){{3,}}"
    );
    pattern!(VALUE = r":\s*-?[0-9].*:");
    let prompts = PROMPTS.find(line).filter(|prompts| !VALUE.is_match(prompts.as_str()));
    prompts.map_or(line, |prompts| &line[prompts.end()..])
}

/// A record such as `(6, [(0, 0), …])` or `{"found": false, "steps": -1}` has several fields. Any
/// other line has one, unless it is only a comment or prompts.
pub fn split_fields<'a>(line: &'a str, context: Context) -> Vec<&'a str> {
    let mut rest = if context.is_strict() { strip_comment(line) } else { strip_prompts(line) };
    let mut fields = Vec::new();
    while let Some(Range { start, end }) = find_list(rest) {
        // The list keeps its key or label, but not a number that merely precedes it.
        let mut before = split_at_commas(&rest[..start]);
        let label = before.pop_if(|last| has_letters(last)).unwrap_or_default();
        fields.extend(before);
        fields.push(&rest[start - label.len()..end]);
        rest = &rest[end..];
    }
    if fields.is_empty() && !rest.is_empty() && !is_record_without_steps(rest) {
        return vec![rest];
    }
    fields.extend(split_at_commas(rest));
    fields.retain(|field| field.contains(char::is_alphanumeric) || field.contains("[]"));
    fields
}

fn is_record_without_steps(line: &str) -> bool {
    pattern!(RECORD = r"(?i)^\w*[(\[{{].*\b(?:true|false|none|null|steps|moves|cost)\b.*[)\]}}]$");
    pattern!(STEP = r"(?i)fill|empty|pour|.[(\[]\s*[0-9]");
    pattern!(JSON_ANSWER = r#""(?:path|plan|solution|steps|moves)"\s*:\s*(?:null|-1)"#);
    RECORD.is_match(line) && (JSON_ANSWER.is_match(line) || !STEP.is_match(line))
}

/// Splits at each comma that is not inside a value such as `[5, 3]`.
fn split_at_commas(text: &str) -> Vec<&str> {
    pattern!(COMMA_OR_VALUE = r",|[:=]\s*[(\[][-0-9.,\s]*[)\]]");
    let commas = COMMA_OR_VALUE.find_iter(text).filter(|found| found.as_str() == ",");
    let bounds = chain!([0], commas.flat_map(|comma| [comma.start(), comma.end()]), [text.len()]);
    bounds.tuples().map(|(start, end)| &text[start..end]).collect()
}

/// The span of the first list of steps, whose items are in brackets or in quotes.
pub fn find_list(text: &str) -> Option<Range<usize>> {
    pattern!(LIST = r#"\[\s*(?:[\]'"({{{STATE_OPEN}]|\[\s*[-0-9'"]|\w+\()"#);
    let start = LIST.find(text)?.start();
    let mut depth = 0_usize;
    for (offset, character) in text[start..].char_indices() {
        match character {
            '[' => depth += 1,
            ']' if depth == 1 => return Some(start..start + offset + 1),
            ']' => depth -= 1,
            _ => {}
        }
    }
    Some(start..text.len())
}
