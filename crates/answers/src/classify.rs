//! The first pass: classifying each line independently of the others.
//!
//! States are extracted from the line first, then moves. The remaining words determine the role of
//! those steps, and may contain counts and a feasibility token.

mod feasibility;
mod kind;
mod moves;
mod normalize;
mod numbers;
mod rows;
mod split;
mod states;
mod tokens;

use std::{collections::HashMap, rc::Rc};

use waterjug_formats::enumerate_nonblank_lines;

use self::tokens::TokenizedLine;
pub use self::{
    moves::parse_single_move,
    numbers::find_counts,
    split::{is_solve_heading, strip_comment},
};
use crate::{
    Context,
    error::{MAX_PLAN_MOVES, ParseError, ParseErrorKind},
    line::{Content, CountKind, ExtraNumbers, FeasibilityToken, Line, LineKind, Steps, Topic},
    vocabulary::find_algorithm,
};

/// The exact limit applies to each plan. This one allows for starts and recaps.
const MAX_TOKENS_PER_KIND: usize = MAX_PLAN_MOVES + 100;
/// The number of distinct lines whose classification is cached.
const MAX_CACHED_LINES: usize = 1 << 14;

pub fn classify_lines(text: &str, context: Context) -> Result<Vec<Line>, ParseError> {
    let text = split::preprocess_text(text, context);
    // Growing a large vector leaves its earlier buffers in the allocator's heap.
    let mut lines = Vec::<Line>::with_capacity(text.lines().count().min(MAX_TOKENS_PER_KIND));
    let classify = |field: &str| Rc::new(classify_field(field.trim(), context));
    // Maps a line's text to its classified fields.
    let mut cache = HashMap::<&str, Vec<Rc<Content>>>::new();
    let [mut move_count, mut state_count, mut other_count] = [0; 3];
    for (number, text) in enumerate_nonblank_lines(&text) {
        if context.is_strict() && move_count + state_count == 0 && is_solve_heading(text) {
            continue;
        }
        if cache.len() > MAX_CACHED_LINES {
            cache.clear();
        }
        let classify_fields =
            || split::split_fields(text, context).into_iter().map(classify).collect();
        for field in cache.entry(text).or_insert_with(classify_fields) {
            lines.push(Line::new(number, Rc::clone(field)));
            other_count += usize::from(field.steps().is_none());
            for token in field.steps().iter().flat_map(|steps| &steps.tokens) {
                *(if token.is_move() { &mut move_count } else { &mut state_count }) += 1;
            }
        }
        if move_count.max(state_count).max(other_count) > MAX_TOKENS_PER_KIND {
            return Err(ParseErrorKind::TooManyMoves.at_line(number));
        }
    }
    Ok(lines)
}

fn classify_field(text: &str, context: Context) -> Content {
    let feasibility = feasibility::find_in_dialect(text, context.dialect);
    let mut content = Content { feasibility, ..Content::default() };
    if feasibility.is_some_and(FeasibilityToken::is_denial) {
        return content;
    }
    let mut line = tokenize_line(text, context);
    // A number that `--possible` declares to be a yes is not a count as well.
    if feasibility.is_some() && line.bare_numbers.is_some() {
        return content;
    }

    content.feasibility = feasibility.or_else(|| feasibility::find_builtin(&line));
    let counts = find_counts(line.label(context), context.case.get_objective_cost());
    content.counts = counts.valid.into();
    if content.feasibility.is_some_and(FeasibilityToken::is_denial) {
        return content;
    }
    // Beside a step, a fraction is more likely the value of a heuristic than a cost.
    let is_malformed =
        counts.invalid.iter().any(|&kind| kind == CountKind::MOVES || !line.has_steps());
    content.algorithm = find_algorithm(line.label(context));
    let has_feasibility = content.feasibility.is_some();
    let unlabelled = numbers::find_unlabelled(&line, &counts.offsets, has_feasibility, context);
    let levels = std::mem::take(&mut line.levels);
    content.kind = kind::infer_kind(line, content.has_claim(), context);
    if !matches!(content.kind, LineKind::Level(_)) && levels.len() + unlabelled.len() > 0 {
        content.extra_numbers = Some(Box::new(ExtraNumbers { levels, unlabelled }));
    }
    if let Some(Steps { topic: Topic::Trace, .. }) = content.steps() {
        content.counts = Box::default();
    } else if is_malformed {
        content.kind = LineKind::Malformed;
    }
    content
}

fn tokenize_line(text: &str, context: Context) -> TokenizedLine {
    let mut line = TokenizedLine::new(normalize::normalize_line(text, context));
    line.extract_step_number();
    states::extract_states(&mut line, context);
    states::extract_levels(&mut line, context);
    moves::extract_moves(&mut line, context);
    rows::extract_rows(&mut line, context);
    line.steps.sort_by_key(|&(offset, _)| offset);
    line.is_list = line.has_steps() && split::find_list(text).is_some();
    line
}
