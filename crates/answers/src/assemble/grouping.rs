//! Grouping the lines with steps into sequences.

use waterjug_model::{Jug, Levels, MAX_CAPACITY, Move, Puzzle};

use crate::{
    context::{Context, has_levels},
    line::{Count, CountKind, Line, LineKind, StepToken, Steps, Topic},
};

/// The headings and counts since the last line of steps.
#[derive(Default)]
struct Gap {
    heading: Option<Topic>,
    algorithm: Option<u8>,
    counts: Vec<Count>,
}

/// Returns the sequences and the claimed counts, and marks the steps outside them as skipped.
pub fn group_steps<'a>(
    lines: &'a [Line],
    context: Context<'a>,
) -> (Vec<StepSequence<'a>>, Vec<Count>) {
    let mut sequences = Vec::<StepSequence>::new();
    let mut counts = Vec::new();
    let mut has_running_totals = false;
    let mut gap = Gap::default();
    for (index, line) in lines.iter().enumerate() {
        let is_step =
            matches!(line.kind, LineKind::Steps(_) | LineKind::Ambiguous | LineKind::Malformed);
        if let LineKind::Heading(topic) = line.kind {
            gap.add_heading(topic, line.algorithm);
        } else if is_step && (line.topic() == Some(Topic::Trace) || !context.parses_moves()) {
            line.is_skipped.set(true);
        } else if is_step {
            let mut gap = std::mem::take(&mut gap);
            if sequences.last().is_none_or(|last| gap.ends_sequence(last, line.steps())) {
                sequences.push(StepSequence::new(line, &gap, context));
            } else if let Some(current) = sequences.last() {
                has_running_totals |= gap.remove_running_totals(current, line);
            }
            counts.extend(gap.counts);
            sequences.last_mut().expect("a sequence has begun").add_line(index, line, gap.heading);
        }
        gap.counts.extend(&line.counts);
        // A long output is usually one sequence, whose vectors then need not grow.
        if let [sequence] = &mut sequences[..] {
            sequence.line_indices.reserve(lines.len() - index - 1);
            sequence.entries.reserve(lines.len() - index - 1);
        }
    }
    // The first running total precedes any step, where it is indistinguishable from a claim.
    counts.retain(|count| !has_running_totals || count.value > 1);
    counts.extend(gap.counts);
    (sequences, counts)
}

impl Gap {
    fn add_heading(&mut self, topic: Topic, algorithm: Option<u8>) {
        // "Solution:" still applies under a subheading such as "Initial state:".
        let is_subheading = matches!(topic, Topic::Unknown | Topic::Recap);
        if !is_subheading || self.heading != Some(Topic::Solution) {
            self.heading = Some(topic);
        }
        self.algorithm = algorithm.or(self.algorithm);
    }

    /// Removes the counts that are only the cost of `current` so far, and returns whether any were.
    fn remove_running_totals(&mut self, current: &StepSequence, next: &Line) -> bool {
        // A count before "Final state: …" follows the plan, and is not a running total.
        let is_mid_plan = next.steps().is_some_and(|steps| steps.topic != Topic::Recap);
        let totals =
            self.counts.extract_if(.., |count| is_mid_plan && is_running_total(count, current));
        totals.count() > 0
    }

    /// Whether `current` ends before the `next` line, which is `None` if it could not be parsed.
    fn ends_sequence(&self, current: &StepSequence, next: Option<&Steps>) -> bool {
        let context = current.context;
        let first_state = next.and_then(|steps| steps.tokens[0].state());
        let is_restart = first_state.is_some_and(|state| context.is_start(state));
        let list_length = next.filter(|steps| steps.is_list).map_or(0, |steps| steps.tokens.len());
        // As in "fill A", "Result:", "(5, 0)", where the heading is inside one step.
        let ends_with_move = current.entries.last().is_some_and(|last| last.token.is_move());
        let completes_step = ends_with_move && first_state.is_some() && !is_restart;
        match (self.heading, next) {
            (Some(Topic::Trace), _) | (_, Some(Steps { topic: Topic::Solution, .. })) => true,
            (Some(_), _) if current.topic == Topic::Trace => true,
            (Some(Topic::Solution), _) => list_length > 0 || !completes_step,
            (Some(Topic::Unknown), _) => {
                is_restart || (!current.has_states() && !completes_step) || current.is_complete()
            }
            // A person's plan may pass the goal, and even the start, and still be one plan.
            _ if context.is_strict() || next.is_none() => false,
            (_, Some(next)) if current.is_complete() => {
                let is_counted_move = first_state.is_none() && !self.counts.is_empty();
                is_restart || next.is_numbered_first || is_counted_move || list_length > 1
            }
            _ => {
                // A list of the allowed moves ends where the plan's states begin.
                let ends_rules = current.topic == Topic::Trace && !current.has_states();
                is_restart && (ends_rules || (list_length > 2 && !current.entries.is_empty()))
            }
        }
    }
}

/// Whether a count between two steps of `sequence` is only the cost so far.
fn is_running_total(count: &Count, sequence: &StepSequence) -> bool {
    // It may be printed before its step or after it.
    let matches_step_count = count.value.abs_diff(sequence.step_count() as u128) <= 1;
    if sequence.entries.is_empty() {
        return matches_step_count && sequence.lists_start && !sequence.is_standalone;
    }
    matches_step_count || !matches!(count.kind, CountKind::MOVES | CountKind::Unnamed)
}

/// A move or a state, with the index of its line.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub index: usize,
    pub token: &'a StepToken,
}

/// A run of moves and states, which is one plan or one trace of a search.
pub struct StepSequence<'a> {
    context: Context<'a>,
    pub topic: Topic,
    /// The algorithm that its heading names.
    pub algorithm: Option<u8>,
    /// Its moves and states, without the start.
    pub entries: Vec<Entry<'a>>,
    pub lists_start: bool,
    pub line_indices: Vec<usize>,
    /// A state that was labelled as the goal or the result before any step.
    pub early_recap: Option<Entry<'a>>,
    /// Whether its first line is a recap or a list, rather than one step among others.
    pub is_standalone: bool,
    /// The state after its steps, if that is known.
    final_state: Option<Levels>,
    state_count: usize,
}

impl<'a> StepSequence<'a> {
    /// An empty sequence, for a `first_line` that follows `gap`.
    fn new(first_line: &Line, gap: &Gap, context: Context<'a>) -> Self {
        let steps = first_line.steps();
        let is_solution = steps.is_some_and(|steps| steps.topic == Topic::Solution);
        Self {
            context,
            topic: if is_solution { Topic::Solution } else { gap.heading.unwrap_or_default() },
            algorithm: first_line.algorithm.or(gap.algorithm),
            entries: Vec::new(),
            lists_start: false,
            line_indices: Vec::new(),
            early_recap: None,
            is_standalone: steps.is_some_and(|steps| steps.is_list || steps.topic == Topic::Recap),
            final_state: Some(*context.puzzle.setup().start()),
            state_count: 0,
        }
    }

    /// A step may be written as a move, a state or both.
    fn step_count(&self) -> usize {
        self.state_count.max(self.entries.len() - self.state_count)
    }

    fn has_states(&self) -> bool {
        self.state_count > 0
    }

    pub fn ends_at_goal(&self) -> bool {
        self.final_state.is_some_and(|state| self.context.puzzle.goal().is_met_by(&state))
    }

    fn is_complete(&self) -> bool {
        !self.entries.is_empty() && self.ends_at_goal()
    }

    /// Whether one sequence has the states of a plan, and the other its moves.
    pub fn complements(&self, other: &Self) -> bool {
        let length = self.entries.len();
        let state_counts = [self.state_count, other.state_count];
        length > 0
            && other.entries.len() == length
            && [[length, 0], [0, length]].contains(&state_counts)
    }

    /// Alternates its entries with those of its `complement`.
    pub fn interleave(&mut self, complement: Self) {
        self.entries = itertools::interleave(self.entries.drain(..), complement.entries).collect();
        self.state_count += complement.state_count;
        self.lists_start |= complement.lists_start;
        self.line_indices.extend(complement.line_indices);
    }

    /// Adds the `line` at `index`, which is directly under `heading`.
    fn add_line(&mut self, index: usize, line: &'a Line, heading: Option<Topic>) {
        self.line_indices.push(index);
        let Some(steps) = line.steps() else { return };
        let is_lone_state = matches!(steps.tokens[..], [StepToken::State(_)]);
        let is_recap =
            steps.topic == Topic::Recap || (is_lone_state && heading == Some(Topic::Recap));
        // The first state of an edge such as "(5, 0) -> (2, 3)" repeats the current state.
        let mut is_edge_start = steps.tokens.iter().filter_map(StepToken::state).count() == 2;
        for token in &steps.tokens {
            let entry = Entry { index, token };
            let Some(state) = token.state() else {
                self.push(entry);
                continue;
            };
            let may_repeat = std::mem::take(&mut is_edge_start) || is_recap;
            if self.is_listed_start(state, may_repeat) {
                self.lists_start = true;
                if !may_repeat {
                    // A bare verb before the start was only a word, as in "Empty jugs: (0, 0)".
                    self.entries.clear();
                }
            } else if is_recap && self.entries.is_empty() {
                self.early_recap = Some(entry);
                line.is_skipped.set(true);
                return;
            } else if !may_repeat || !self.is_current_state(state) {
                self.push(entry);
            }
        }
    }

    /// Whether `state` is the start, listed before any step is complete.
    fn is_listed_start(&self, state: &[i128], may_repeat: bool) -> bool {
        let is_bare_verb = |entry: &Entry| entry.token.is_bare_verb();
        if self.has_states() || !self.context.is_start(state) {
            return false;
        }
        // The first move may precede its edge, as in "fill A: (0, 0) -> (5, 0)".
        if may_repeat { self.entries.len() <= 1 } else { self.entries.iter().all(is_bare_verb) }
    }

    /// Whether `state` is the last one listed, and at most one move has followed it.
    fn is_current_state(&self, state: &[i128]) -> bool {
        let last_state = self.entries.iter().rev().take(2).find_map(|entry| entry.token.state());
        last_state.is_some_and(|last| **last == *state)
    }

    pub fn push(&mut self, entry: Entry<'a>) {
        match entry.token {
            StepToken::State(state) => {
                let to_level =
                    |&level| u64::try_from(level).ok().filter(|&level| level <= MAX_CAPACITY);
                self.final_state = state.iter().map(to_level).collect();
                self.state_count += 1;
            }
            StepToken::Move(_) if self.has_states() => {}
            StepToken::Move(token) => {
                let puzzle = self.context.puzzle;
                let action = list_moves(puzzle).find(|&action| token.action.fits(action));
                let transition = self.final_state.zip(action);
                self.final_state =
                    transition.map(|(from, action)| apply_move(action, from, puzzle));
            }
        }
        self.entries.push(entry);
    }
}

/// Every move on the puzzle's jugs, whether or not its rules allow it.
fn list_moves(puzzle: &Puzzle) -> impl Iterator<Item = Move> {
    let jugs = Jug::first(puzzle.setup().jugs());
    jugs.clone().flat_map(move |from| {
        let pours = jugs.clone().filter(move |&to| to != from).map(move |to| Move::Pour(from, to));
        [Move::Fill(from), Move::Empty(from)].into_iter().chain(pours)
    })
}

fn apply_move(action: Move, mut levels: Levels, puzzle: &Puzzle) -> Levels {
    action.apply(puzzle.setup().capacities(), &mut levels);
    levels
}

/// The successor of the start that equals `state`.
pub fn find_start_successor(state: &[i128], puzzle: &Puzzle) -> Option<Levels> {
    let start = *puzzle.setup().start();
    list_moves(puzzle)
        .map(|action| apply_move(action, start, puzzle))
        .find(|levels| has_levels(state, levels))
}
