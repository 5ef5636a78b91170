//! Converting sequences into plans, by pairing each move with its state.

use itertools::{Itertools, chain};
use waterjug_verify::{WrittenPlan, WrittenStep};

use super::{
    Document,
    grouping::{Entry, StepSequence},
};
use crate::line::{Line, LineKind, StepToken};

/// The error is the index of a line that is part of a plan but cannot be parsed.
pub fn build_plans(
    sequences: Vec<StepSequence>,
    document: &Document,
) -> Result<Vec<WrittenPlan>, usize> {
    let plans = sequences.into_iter().peekable().batching(|sequences| {
        let mut sequence = sequences.next()?;
        if let Some(complement) = sequences.next_if(|next| sequence.complements(next)) {
            sequence.interleave(complement);
        }
        Some(build_plan(&sequence, document))
    });
    plans.collect()
}

fn build_plan(sequence: &StepSequence, document: &Document) -> Result<WrittenPlan, usize> {
    let Document { lines, context, .. } = *document;
    let StepSequence { ref entries, ref line_indices, lists_start, .. } = *sequence;
    // A step is a move, a state, or one of each.
    let is_state_first = is_state_first(entries);
    let is_leading = |entry: &Entry| entry.token.is_state() == is_state_first;
    let all_steps = || entries.chunk_by(|first, second| is_leading(first) && !is_leading(second));
    let is_bare_verb = |step: &[Entry]| matches!(step, [entry] if entry.token.is_bare_verb());
    let steps = || all_steps().filter(|step| !is_bare_verb(step));

    let has_every_state = steps().all(|step| step.iter().any(|entry| entry.token.is_state()));
    let is_trivial = lists_start && context.puzzle.is_solved_at_start();
    // If a program's states determine its whole plan, other step-like text is only commentary.
    let allows_commentary =
        has_every_state && (steps().next().is_some() || is_trivial) && !context.is_strict();
    let is_invalid = |&&index: &&usize| match lines[index].kind {
        LineKind::Ambiguous => !allows_commentary,
        LineKind::Malformed => true,
        _ => false,
    };
    let invalid_line = line_indices.iter().find(is_invalid).copied();
    let bare_verb = all_steps().find(|step| !allows_commentary && is_bare_verb(step));
    if let Some(index) = chain!(invalid_line, bare_verb.map(|step| step[0].index)).min() {
        return Err(index);
    }

    // Programs name their jugs arbitrarily, so their states are more reliable than their labels.
    let trusts_letters =
        context.is_strict() || !has_every_state || context.dialect.jug_names.is_some();
    let mut written_steps = Vec::with_capacity(entries.len());
    written_steps.extend(steps().map(|step| convert_step(step, trusts_letters, lines)));
    Ok(WrittenPlan { steps: written_steps, lists_start, counts: Vec::new() })
}

/// A move usually precedes the state that it leads to, but in "(5, 0)  fill A" it follows.
fn is_state_first(entries: &[Entry]) -> bool {
    let [first, second, rest @ ..] = entries else { return false };
    let ends_with_move = rest.last().unwrap_or(second).token.is_move();
    let have_own_line =
        first.index == second.index && rest.first().is_none_or(|third| third.index != second.index);
    first.token.is_state() && second.token.is_move() && (ends_with_move || have_own_line)
}

fn convert_step(entries: &[Entry], trusts_letters: bool, lines: &[Line]) -> WrittenStep {
    let mut step = WrittenStep::at_line(lines[entries[0].index].number());
    step.state = entries.iter().find_map(|entry| entry.token.state()).cloned();
    let mut tokens = entries.iter().map(|entry| entry.token);
    let Some(StepToken::Move(token)) = tokens.find(|token| token.is_move()) else { return step };
    if step.state.is_none() || (trusts_letters && token.is_by_letter) {
        step.action = Some(token.action);
    } else {
        step.action = Some(token.action.on_any_jugs());
        step.details.get_or_insert_default().jug_names = token.jug_names;
    }
    step.with_amount(token.amount)
}
