//! Inferring the kind of a line after its moves and states have been extracted.

use waterjug_model::Jug;

use super::{
    states::parse_level_line,
    tokens::{PLACEHOLDER, TokenizedLine, find_integers, has_digits, has_letters},
};
use crate::{
    context::{Context, has_levels},
    line::{LineKind, Steps, Topic, UnknownText},
    vocabulary::{
        IN_PROGRESS, PUZZLE, RECAP, SEARCH_STATISTIC, SOLUTION, STEP_LABEL, TRACE, find_algorithm,
        matches_any, pattern,
    },
};

/// `has_claim` is whether the line has a count or a feasibility token.
pub fn infer_kind(line: TokenizedLine, has_claim: bool, context: Context) -> LineKind {
    if line.has_malformed_state {
        let is_metadata = matches_any(line.label(context), [&TRACE, &PUZZLE]);
        if is_metadata { LineKind::Metadata } else { LineKind::Malformed }
    } else if let Some(level) = parse_level_line(&line.text, context) {
        LineKind::Level(Box::new(level))
    } else if line.has_steps() {
        classify_steps(line, context)
    } else if let Some(numbers) = line.bare_numbers {
        LineKind::Numbers(numbers)
    } else {
        classify_words(&line, has_claim, context)
    }
}

fn classify_steps(line: TokenizedLine, context: Context) -> LineKind {
    pattern!(REPEATED = r"\x01[\s(]*(?:twice|thrice|\w+ times)\b");
    let words = line.label(context);
    let topic = infer_steps_topic(&line, context);
    let is_ambiguous = || {
        line.has_ambiguous_move
            || REPEATED.is_match(&line.text)
            || (context.is_strict() && may_modify_move(words))
    };
    if !line.has_state() && topic != Topic::Trace && is_ambiguous() {
        return LineKind::Ambiguous;
    }
    if topic == Topic::Recap && PUZZLE.is_match(words) && starts_with_capacities(&line, context) {
        return LineKind::Metadata;
    }
    LineKind::Steps(Steps {
        topic,
        is_list: line.is_list,
        is_numbered_first: line.step_number.is_some_and(|number| number <= 1),
        tokens: line.steps.into_iter().map(|(_, token)| token).collect(),
    })
}

/// Whether the words beside a move are more than its label, as "twice" is.
fn may_modify_move(words: &str) -> bool {
    pattern!(MODIFIER = r"\x01.*(?:[0-9]|\b(?:twice|times|again|not|until)\b)");
    let is_label = STEP_LABEL.is_match(words) || SOLUTION.is_match(words);
    (has_letters(words) && !is_label) || MODIFIER.is_match(words)
}

fn infer_steps_topic(line: &TokenizedLine, context: Context) -> Topic {
    let words = line.label(context);
    if !has_letters(words) {
        return Topic::Unknown;
    }
    if !context.is_strict() && is_trace_label(words) {
        return Topic::Trace;
    }
    let is_sequence = match line.steps.len() {
        _ if line.is_list => true,
        1 => false,
        // One step may be a move with the states before and after it.
        2 | 3 if line.has_move() => false,
        // As in "Goal: (4, 0) or (0, 4)".
        2 => !words.contains(" or "),
        _ => true,
    };
    let is_recap = || RECAP.is_match(words) || starts_with_capacities(line, context);
    match is_sequence {
        true if SOLUTION.is_match(words) => Topic::Solution,
        false if !line.has_move() && is_recap() => Topic::Recap,
        _ => Topic::Unknown,
    }
}

/// True of `visiting (5, 0)`, but not of `(5, 0), nodes explored: 3`, which labels a statistic.
fn is_trace_label(words: &str) -> bool {
    pattern!(NUMBER_AFTER_STEP = r"^[^\x01]*\x01[^\x01]*[:=]\s*[0-9]");
    let before_steps = words.split(PLACEHOLDER).next().unwrap_or_default();
    mentions_trace(if NUMBER_AFTER_STEP.is_match(words) { before_steps } else { words })
}

/// Words such as "generated" and "queue" may also describe how the plan was found.
fn mentions_trace(words: &str) -> bool {
    pattern!(
        METHOD = r"^\W*(?:\S+ ){{0,2}}solution\b|(?:\b(?:using|with|via) |\()(?:a )?(?:priority )?(?:queue|stack)"
    );
    TRACE.is_match(words) && !METHOD.is_match(words)
}

fn starts_with_capacities(line: &TokenizedLine, context: Context) -> bool {
    line.steps[0].1.state().is_some_and(|state| has_levels(state, context.capacities()))
}

fn classify_words(line: &TokenizedLine, has_claim: bool, context: Context) -> LineKind {
    pattern!(FRAMED = r"^(?:[-=*#]{{2,}}|\[).*[-=*#\]]$");
    pattern!(JUG_LAST = r"\w (?:[a-dxyz]|jug \w)\W*$");
    let words = line.text.trim();
    if !words.contains(char::is_alphanumeric) {
        return LineKind::Blank;
    }
    if is_table_header(words, context) {
        return LineKind::Metadata;
    }
    let is_about_search = !context.is_strict() && SEARCH_STATISTIC.is_match(words);
    if line.step_number.is_some() && !has_claim && !is_about_search {
        return LineKind::Ambiguous;
    }
    let has_numbers = !has_claim && has_digits(words);
    let is_statistic = has_numbers && is_about_search;
    let has_heading_form = words.ends_with(':') || FRAMED.is_match(words);
    let topic = if has_heading_form {
        infer_heading_topic(words, context)
    } else {
        infer_sentence_topic(words, is_statistic, context)
    };
    match topic {
        Some(topic) => LineKind::Heading(topic),
        None if has_claim && words.contains(' ') => LineKind::Sentence,
        None if has_claim || has_heading_form => LineKind::Blank,
        None if is_statistic || (has_numbers && PUZZLE.is_match(words)) => LineKind::Metadata,
        None => LineKind::Unknown(Box::new(UnknownText {
            template: words.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), ""),
            numbers: find_integers(words),
            ends_with_jug: JUG_LAST.is_match(words),
        })),
    }
}

/// Returns `None` for a label such as `Current state:`, which belongs to one step.
fn infer_heading_topic(words: &str, context: Context) -> Option<Topic> {
    if !context.is_strict() && mentions_trace(words) {
        Some(Topic::Trace)
    } else if announces_solution(words) {
        Some(Topic::Solution)
    } else if find_algorithm(words).is_some() {
        Some(Topic::Unknown)
    } else if RECAP.is_match(words) {
        Some(Topic::Recap)
    } else {
        (context.is_strict() || !STEP_LABEL.is_match(words)).then_some(Topic::Unknown)
    }
}

/// A program's heading needs no colon if it names the solution or an algorithm.
fn infer_sentence_topic(words: &str, is_statistic: bool, context: Context) -> Option<Topic> {
    pattern!(LABELLED_VALUE = r"[:=]\s*[^\s:=]");
    if context.is_strict() || LABELLED_VALUE.is_match(words) {
        None
    } else if announces_solution(words) && !is_statistic {
        Some(Topic::Solution)
    } else {
        find_algorithm(words).map(|_| Topic::Unknown)
    }
}

fn announces_solution(words: &str) -> bool {
    SOLUTION.is_match(words) && !IN_PROGRESS.is_match(words)
}

/// Whether the words only name the jugs in order, as `A,B` does.
fn is_table_header(words: &str, context: Context) -> bool {
    let letters = Jug::first(context.jug_count()).map(|jug| jug.letter().to_ascii_lowercase());
    words.chars().filter(|c| c.is_alphanumeric()).eq(letters)
}
