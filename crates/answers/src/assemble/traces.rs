//! Distinguishing plans from the traces of a search.

use super::{
    Document,
    grouping::{Entry, StepSequence, find_start_successor},
};
use crate::{
    Context,
    line::{FeasibilityToken, Topic},
};

/// Returns the sequences that are plans, and marks the lines of the others as skipped.
pub fn remove_traces<'a>(
    sequences: Vec<StepSequence<'a>>,
    document: &Document,
) -> Vec<StepSequence<'a>> {
    let Document { lines, context, .. } = *document;
    let skip = |trace: StepSequence| {
        for index in trace.line_indices {
            lines[index].is_skipped.set(true);
        }
    };
    let mut plans: Vec<StepSequence> = Vec::new();
    let mut sequences = sequences.into_iter().peekable();
    while let Some(mut sequence) = sequences.next() {
        promote_recap(&mut sequence, context);
        if let Some(plan) = plans.last_mut()
            && let Some(goal) = find_announced_goal(&sequence, context)
        {
            if plan.entries.last().and_then(|last| last.token.state()) != goal.token.state() {
                plan.push(goal);
            }
            plan.line_indices.extend(sequence.line_indices);
        } else if is_plan(&sequence, sequences.peek().is_none(), document) {
            if let Some(trace) = plans.pop_if(|last| is_trace_for(last, &sequence, context)) {
                skip(trace);
            }
            plans.push(sequence);
        } else {
            skip(sequence);
        }
    }
    // A recap that became a plan's last step is no longer skipped.
    for entry in plans.iter().filter_map(|plan| plan.entries.last()) {
        lines[entry.index].is_skipped.set(false);
    }
    plans
}

/// Whether `sequence` is a plan, as far as can be decided without the next one.
fn is_plan(sequence: &StepSequence, is_last: bool, document: &Document) -> bool {
    let Document { lines, context, denial, .. } = *document;
    let indices = &sequence.line_indices;
    // `print(solve())` prints None after a function's own output, which does not deny a plan.
    let denial = denial.filter(|&(token, _)| token > FeasibilityToken::BareNone);
    if sequence.topic == Topic::Trace {
        return false;
    }
    if sequence.entries.is_empty() && indices.iter().all(|&index| lines[index].steps().is_some()) {
        // The start alone is an empty plan if it meets the goal, or if it is the final answer.
        let is_final_answer = is_last && !sequence.is_standalone && denial.is_none();
        return sequence.lists_start && (context.puzzle.is_solved_at_start() || is_final_answer);
    }
    // A failed search may print its states before its denial. A heading may precede the search,
    // but a label as in "Path: […]" is printed only after it.
    let precedes_denial = denial.is_some_and(|(_, index)| indices.last() < Some(&index));
    let is_labelled_plan = lines[indices[0]].topic() == Some(Topic::Solution);
    context.is_strict() || !precedes_denial || is_labelled_plan || sequence.ends_at_goal()
}

/// Whether `previous` only shows the search that found `next`.
fn is_trace_for(previous: &StepSequence, next: &StepSequence, context: Context) -> bool {
    let is_announced = next.topic == Topic::Solution && previous.topic != Topic::Solution;
    let is_other_algorithm = previous.algorithm.zip(next.algorithm).is_some_and(|(a, b)| a != b);
    // A person's moves are never a trace.
    let may_be_trace =
        !context.is_strict() || previous.entries.iter().all(|entry| entry.token.is_state());
    is_announced && may_be_trace && !is_other_algorithm && !previous.complements(next)
}

/// `Goal reached: (5, 0)` with only the start before it may be a whole one-move plan.
fn promote_recap(sequence: &mut StepSequence, context: Context) {
    let is_only_start = sequence.lists_start && sequence.entries.is_empty();
    if let Some(recap) = sequence.early_recap.filter(|&recap| is_one_move_plan(recap, context))
        && is_only_start
        && !context.puzzle.is_solved_at_start()
    {
        sequence.push(recap);
    }
}

/// The only state of a sequence such as "Solution found:", "(4, 3)", which ends the previous plan.
fn find_announced_goal<'a>(sequence: &StepSequence<'a>, context: Context) -> Option<Entry<'a>> {
    let entry = sequence.entries.first().copied().or(sequence.early_recap)?;
    let is_lone_state =
        sequence.entries.len() <= 1 && entry.token.is_state() && !sequence.lists_start;
    (is_lone_state && sequence.topic != Topic::Trace && !is_one_move_plan(entry, context))
        .then_some(entry)
}

/// Whether `entry` is a goal state that is one move from the start.
fn is_one_move_plan(entry: Entry, context: Context) -> bool {
    let successor =
        entry.token.state().and_then(|state| find_start_successor(state, context.puzzle));
    successor.is_some_and(|levels| context.puzzle.goal().is_met_by(&levels))
}
