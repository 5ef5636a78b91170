//! The options that are worth trying as a hint.

use std::sync::LazyLock;

use regex::Regex;
use waterjug_answers::JugNames;
use waterjug_model::{Jug, Place};
use waterjug_verify::Verdict;

use super::HintSearch;
use crate::{Program, grade::Attempt, program::Termination};

/// A longer line is not likely to be a program's own word for its answer.
const MAX_LINE_CHARS: usize = 80;
/// The maximum number of lines of one output that are tried as text to ignore.
const MAX_IGNORED_LINES: usize = 8;

/// One change to how a program is judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Adjustment {
    Goal(Place),
    AllowSuboptimal,
    /// It has no option: the program must be corrected.
    Backwards,
    JugNames(JugNames),
    IgnorePattern(String),
    Impossible(String),
    Possible(String),
    ImpossibleExit(i32),
}

impl Adjustment {
    /// Whether it only adds a spelling, and so cannot make a wrong plan or count pass.
    pub(super) fn is_about_spelling(&self) -> bool {
        !matches!(self, Self::Goal(_) | Self::AllowSuboptimal | Self::IgnorePattern(_))
    }

    pub(super) fn get_place(&self) -> Option<Place> {
        if let Self::Goal(place) = self { Some(*place) } else { None }
    }

    pub(super) fn apply(&self, program: &mut Program) {
        let dialect = &mut program.dialect;
        match self {
            Self::Goal(_) => {}
            Self::AllowSuboptimal => program.allow_suboptimal = true,
            Self::Backwards => dialect.is_backwards = true,
            Self::JugNames(names) => dialect.jug_names = Some(names.clone()),
            Self::IgnorePattern(pattern) => dialect.ignore_patterns.extend(pattern.parse().ok()),
            Self::Impossible(text) => dialect.impossible.push(text.clone()),
            Self::Possible(text) => dialect.possible.push(text.clone()),
            Self::ImpossibleExit(code) => program.impossible_exit = Some(*code),
        }
    }

    /// What must be true for the option to be the right remedy.
    pub(super) fn describe(&self) -> Option<String> {
        Some(match self {
            Self::Goal(place) => format!("the target is meant to end {}", place.describe()),
            Self::AllowSuboptimal => "any legal plan will do".to_owned(),
            Self::Backwards => return None,
            Self::JugNames(JugNames::Capacities) => "jugs are named by capacity".to_owned(),
            Self::JugNames(_) => "jugs are numbered from 0".to_owned(),
            Self::IgnorePattern(_) => "that number is not about the plan".to_owned(),
            Self::Impossible(text) => format!("{text:?} means no solution"),
            Self::Possible(text) => format!("{text:?} means yes"),
            Self::ImpossibleExit(code) => format!("exit code {code} means no solution"),
        })
    }

    pub(super) fn to_arguments(&self) -> Vec<String> {
        let (option, value) = match self {
            Self::Goal(place) => ("--goal", place.to_string()),
            Self::AllowSuboptimal => return vec!["--allow-suboptimal".to_owned()],
            Self::Backwards => return Vec::new(),
            Self::JugNames(names) => ("--jug-names", names.to_string()),
            Self::IgnorePattern(pattern) => ("--ignore-pattern", pattern.clone()),
            Self::Impossible(text) => ("--impossible", text.clone()),
            Self::Possible(text) => ("--possible", text.clone()),
            Self::ImpossibleExit(code) => ("--impossible-exit", code.to_string()),
        };
        vec![option.to_owned(), value]
    }
}

/// The candidates for the failed attempts at `examples`. Of two that remove as many failures, the
/// earlier is offered, so those that give up the least come first.
pub(super) fn list_candidates(search: &HintSearch, examples: &[usize]) -> Vec<Adjustment> {
    let jug_count = search.attempts[0].case.puzzle.setup().jugs();
    let mut candidates = vec![Adjustment::Backwards];
    if search.reader.program.dialect.jug_names.is_none() {
        let from_zero = JugNames::List((0..jug_count).map(|index| index.to_string()).collect());
        candidates.extend([from_zero, JugNames::Capacities].map(Adjustment::JugNames));
    }
    let examples = || examples.iter().map(|&index| &search.attempts[index]);
    for attempt in examples() {
        if let Termination::Exited(code @ 1..=255, _) = attempt.response.termination {
            candidates.push(Adjustment::ImpossibleExit(code));
        }
        candidates.extend(list_answer_words(search, attempt));
    }
    if search.assignment.is_goal_adjustable {
        let places =
            [Place::Any, Place::Total].into_iter().chain(Jug::first(jug_count).map(Place::Jug));
        candidates.extend(places.map(Adjustment::Goal));
    }
    candidates.push(Adjustment::AllowSuboptimal);
    candidates.extend(examples().flat_map(|attempt| list_ignore_patterns(search, attempt)));
    candidates
}

/// The last line of the output as a word for no or for yes, unless it may be a prompt or a heading.
/// Only a line that some other output lacks can be an answer.
fn list_answer_words(search: &HintSearch, attempt: &Attempt) -> Vec<Adjustment> {
    let line = attempt.response.output.trim().lines().last().unwrap_or_default().trim();
    let lacks_line = |other: &Attempt| {
        other.response.termination.fault().is_none()
            && other.response.output.lines().all(|other_line| other_line.trim() != line)
    };
    let is_answer = (1..=MAX_LINE_CHARS).contains(&line.chars().count())
        && !line.ends_with([':', '?', '>'])
        && search.attempts.iter().any(lacks_line);
    let mut words = vec![Adjustment::Impossible(line.to_owned())];
    // A line that was understood, such as a wrong "no solution", must not be turned into a yes.
    if attempt.verdict == Verdict::Unreadable {
        words.push(Adjustment::Possible(line.to_owned()));
    }
    if is_answer { words } else { Vec::new() }
}

/// A pattern for each line with a number that may be no claim. Of a line with steps, it matches
/// only the last number and the word before it.
fn list_ignore_patterns(search: &HintSearch, attempt: &Attempt) -> Vec<Adjustment> {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| compile(r"[0-9]+"));
    static LAST_NUMBER: LazyLock<Regex> = LazyLock::new(|| compile(r"(\p{L}+\W+[0-9]+)\D*$"));
    static MOVE_NOUN: LazyLock<Regex> = LazyLock::new(|| compile(r"(?i)\b(?:moves|steps)\b"));
    let output = &attempt.response.output;
    let generalize = |text: &str| NUMBER.replace_all(&regex::escape(text), r"\d+").into_owned();
    let create_pattern = |(number, has_steps): (usize, bool)| {
        let line = output.lines().nth(number - 1)?.trim();
        let pattern = if has_steps {
            generalize(&LAST_NUMBER.captures(line)?[1])
        } else {
            format!(r"^\s*{}\s*$", generalize(line))
        };
        // To ignore a count of moves would hide a wrong count.
        let is_offered = pattern.len() <= 2 * MAX_LINE_CHARS && !MOVE_NOUN.is_match(&pattern);
        is_offered.then_some(Adjustment::IgnorePattern(pattern))
    };
    let reading = search.reader.read(output, attempt.case);
    let mut lines: Vec<_> = reading.list_lines_with_numbers().collect();
    // The lines around a plan are likelier than those of its steps.
    lines.sort_by_key(|&(_, has_steps)| has_steps);
    lines.into_iter().take(MAX_IGNORED_LINES).filter_map(create_pattern).collect()
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is a constant")
}
