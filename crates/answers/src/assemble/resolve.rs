//! Reclassifying the lines whose meaning depends on other lines.

use std::{collections::HashMap, hash::Hash, rc::Rc};

use itertools::Itertools;
use waterjug_model::Cost;
use waterjug_verify::WrittenState;

use super::grouping::find_start_successor;
use crate::{
    AnswerForm, Expect,
    context::{Context, has_levels},
    line::{Content, Count, CountKind, ExtraNumbers, Line, LineKind, StepToken, Steps, Topic},
};

/// Text that repeats this many times with different numbers is treated as a list of states.
const MIN_REPETITIONS: usize = 3;

pub fn resolve_lines(lines: &mut [Line], context: Context) {
    merge_levels(lines, context);
    // A trace and the plan after it may write their states differently.
    for section in lines.chunk_by_mut(|_, next| !next.is_solution_heading()) {
        resolve_numbers(section, context);
    }
    if !context.is_strict() {
        mark_capacity_echo(lines, context);
    }
    if context.parses_builtin_states() {
        mark_unknown_states(lines, context);
    }
    if context.expect != Expect::Only(AnswerForm::Moves) {
        mark_unknown_moves(lines);
    }
    if context.dialect.is_backwards {
        reverse_steps(lines);
    }
}

/// A memoised copy-on-write, so that lines with shared content and equal edits still share it.
#[derive(Default)]
struct Editor<Key>(HashMap<(*const Content, Key), Rc<Content>>);

impl<Key: Eq + Hash> Editor<Key> {
    /// `key` must hold every input of `change` other than `line`.
    fn edit(&mut self, line: &mut Line, key: Key, change: impl FnOnce(&mut Content)) {
        if let Some(content) = Rc::get_mut(&mut line.content) {
            return change(content);
        }
        let edited = self.0.entry((Rc::as_ptr(&line.content), key)).or_insert_with(|| {
            let mut content = Content::clone(&line.content);
            change(&mut content);
            Rc::new(content)
        });
        line.content = Rc::clone(edited);
    }
}

fn reverse_steps(lines: &mut [Line]) {
    let mut step_lines = lines.iter_mut().filter(|line| line.steps().is_some());
    while let Some((first, last)) = step_lines.next().zip(step_lines.next_back()) {
        std::mem::swap(&mut first.content, &mut last.content);
    }
    for line in lines.iter_mut().filter(|line| line.steps().is_some()) {
        if let LineKind::Steps(steps) = &mut Rc::make_mut(&mut line.content).kind {
            steps.tokens.reverse();
        }
    }
}

/// Merges each run of lines with one level for each jug into a state.
fn merge_levels(lines: &mut [Line], context: Context) {
    let mut editor = Editor::default();
    let mut next_index = 0;
    for index in 0..lines.len() {
        let Some(level) = lines[index].level().filter(|_| index >= next_index) else { continue };
        let run = lines.get(index..index + context.jug_count());
        let state = run.and_then(|run| combine_levels(run, context));
        next_index = index + state.as_ref().map_or(1, |state| state.len());
        editor.edit(&mut lines[index], state.clone(), |content| {
            if let Some(state) = state {
                content.kind = LineKind::from_state(state);
            } else {
                content.kind =
                    if context.is_strict() { LineKind::Ambiguous } else { LineKind::Metadata };
                content.extra_numbers =
                    Some(Box::new(ExtraNumbers { levels: vec![level], unlabelled: vec![] }));
            }
        });
    }
}

fn combine_levels(lines: &[Line], context: Context) -> Option<WrittenState> {
    let mut levels = vec![None; lines.len()];
    for line in lines {
        let (name, level) = line.level()?;
        let jugs = name.jugs(context.capacities());
        let jug = jugs.iter().find(|jug| levels[jug.index()].is_none())?;
        levels[jug.index()] = Some(level);
    }
    levels.into_iter().collect()
}

/// A line such as `a = 5, b = 3` before the first step is metadata.
fn mark_capacity_echo(lines: &mut [Line], context: Context) {
    let mut step_lines = lines.iter_mut().filter(|line| line.steps().is_some());
    let Some(first) = step_lines.next() else { return };
    let Some([StepToken::State(state)]) = first.steps().map(|steps| &steps.tokens[..]) else {
        return;
    };
    let may_be_step =
        context.is_start(state) || find_start_successor(state, context.puzzle).is_some();
    let next_state = step_lines.next().and_then(|next| next.steps()?.tokens[0].state());
    let precedes_plan = next_state.is_none_or(|state| context.is_start(state));
    if has_levels(state, context.capacities()) && !may_be_step && precedes_plan {
        Rc::make_mut(&mut first.content).kind = LineKind::Metadata;
    }
}

/// Reclassifies each [`LineKind::Numbers`] as a state, as counts or as ambiguous.
fn resolve_numbers(lines: &mut [Line], context: Context) {
    if let Some(first) = lines.iter_mut().find(|line| line.numbers().is_some())
        && first.numbers().is_some_and(|row| context.is_echo(row))
    {
        Rc::make_mut(&mut first.content).kind = LineKind::Metadata;
    }
    let state_column = find_state_column(lines, context);
    let mut editor = Editor::default();
    for index in 0..lines.len() {
        if lines[index].numbers().is_none() {
            continue;
        }
        let is_above_moves = lines.get(index + 1).is_none_or(|next| next.has_only_moves());
        editor.edit(&mut lines[index], is_above_moves, |content| {
            let numbers = content.numbers().unwrap_or_default();
            let state = state_column.and_then(|column| numbers.get(column..));
            if let Some(state) = state.filter(|state| state.len() == context.jug_count()) {
                content.kind = LineKind::from_state(state.into());
                return;
            }
            let counts = convert_to_counts(numbers, is_above_moves && context.parses_moves());
            content.kind = if counts.is_some() { LineKind::Blank } else { LineKind::Ambiguous };
            content.counts = counts.unwrap_or_default();
        });
    }
}

/// One number is a count. Two above a plan of moves are its moves and its water moved, as the
/// online judge CSES requires.
fn convert_to_counts(numbers: &[i128], is_above_moves: bool) -> Option<Box<[Count]>> {
    let kinds: &[CountKind] = match numbers.len() {
        1 => &[CountKind::Unnamed],
        2 if is_above_moves => &[CountKind::MOVES, CountKind::Named(Cost::Moved)],
        _ => return None,
    };
    let to_count = |(&value, &kind)| Some(Count { value: u128::try_from(value).ok()?, kind });
    numbers.iter().zip(kinds).map(to_count).collect()
}

/// If the rows of numbers are states, the column where each begins: 1 after a step number, else 0.
fn find_state_column(lines: &[Line], context: Context) -> Option<usize> {
    let has_plan_state = |steps: &Steps| {
        matches!(steps.topic, Topic::Unknown | Topic::Solution)
            && steps.tokens.iter().any(StepToken::is_state)
    };
    if lines.iter().filter_map(|line| line.steps()).any(has_plan_state)
        || !context.parses_builtin_states()
    {
        return None;
    }
    let list_rows = |width| {
        lines.iter().filter_map(|line| line.numbers()).filter(move |row| row.len() == width)
    };
    match list_rows(context.jug_count()).at_most_one() {
        Ok(None) => is_numbering(list_rows(context.jug_count() + 1).map(|row| row[0])).then_some(1),
        Ok(Some(row)) if is_cost_row(row, lines, context) => None,
        _ => Some(0),
    }
}

/// Whether `numbers` count up from 0 or 1, possibly with restarts.
fn is_numbering(numbers: impl Iterator<Item = i128>) -> bool {
    let mut numbers = numbers.peekable();
    let is_next = |(previous, number): (i128, i128)| number <= 1 || number - 1 == previous;
    numbers.peek().is_some_and(|&first| first <= 1) && numbers.tuple_windows().all(is_next)
}

/// Whether the only row that could be a state is a plan's cost instead.
fn is_cost_row(row: &[i128], lines: &[Line], context: Context) -> bool {
    let first_move_index = lines.iter().position(|line| line.has_only_moves());
    let is_above_moves =
        first_move_index.and_then(|index| lines[..index].last()?.numbers()).is_some();
    // "0 0" is no moves and no water moved. If the jugs start empty it is parsed as the start,
    // which is an empty plan too.
    let puzzle = context.puzzle;
    let is_zero_cost =
        row == [0, 0] && puzzle.is_solved_at_start() && !puzzle.setup().starts_empty();
    is_above_moves || is_zero_cost || (row.len() == 1 && !context.is_strict())
}

/// Marks text as ambiguous if it looks like states in an unknown spelling: one template repeated
/// with different numbers, or one line with enough numbers for a whole plan.
fn mark_unknown_states(lines: &mut [Line], context: Context) {
    let texts =
        lines.iter().zip(0..).filter_map(|(line, index)| Some((line.unknown_text()?, index)));
    let groups =
        texts.map(|(text, index)| ((&text.template, text.numbers.len()), index)).into_group_map();
    // One state may span several lines, each with its own template.
    let repeated = groups.iter().filter(|(_, indices)| indices.len() >= MIN_REPETITIONS);
    let repeats_state = repeated.map(|((_, width), _)| width).sum::<usize>() >= context.jug_count();
    let ambiguous = groups.into_iter().filter(|&((_, width), ref indices)| {
        let is_part_of_state = repeats_state && width > 0 && indices.len() >= MIN_REPETITIONS;
        is_part_of_state || width >= MIN_REPETITIONS * context.jug_count().max(2)
    });
    let mut editor = Editor::default();
    for index in ambiguous.map(|(_, indices)| indices).concat() {
        editor.edit(&mut lines[index], (), |content| content.kind = LineKind::Ambiguous);
    }
}

/// Marks text as ambiguous if it is between two moves and looks like one, as `spill B` does.
fn mark_unknown_moves(lines: &mut [Line]) {
    let mut editor = Editor::default();
    for index in 2..lines.len() {
        let [previous, line, next] = &mut lines[index - 2..=index] else { continue };
        let ends_with_jug = line.unknown_text().is_some_and(|text| text.ends_with_jug);
        if ends_with_jug && previous.has_only_moves() && next.has_only_moves() {
            editor.edit(line, (), |content| content.kind = LineKind::Ambiguous);
        }
    }
}
