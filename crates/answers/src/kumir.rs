//! Straight-line programs, with counted loops, for KuMir's executor Водолей.

use std::str::SplitWhitespace;

use itertools::Itertools;
use waterjug_formats::enumerate_nonblank_lines;
use waterjug_model::Move;
use waterjug_verify::{Claim, WrittenPlan, WrittenStep};

use crate::error::{MAX_PLAN_MOVES, ParseError, ParseErrorKind};

struct Loop {
    line: usize,
    iteration_count: usize,
    first_step: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// Before `нач`.
    Header,
    Body,
    /// After `кон`.
    End,
    /// A bare list of commands, which has neither keyword.
    CommandList,
}

/// Returns `None` unless `text` begins like a program or a bare list of commands.
pub fn parse_program(text: &str) -> Option<Result<Claim, ParseError>> {
    let section = match split_statements(text).next()?.1.split_whitespace().next()? {
        "использовать" | "алг" | "нач" => Section::Header,
        "наполни" | "вылей" | "перелей" | "нц" => Section::CommandList,
        _ => return None,
    };
    let steps = parse_steps(text, section);
    Some(steps.map(|steps| Claim::Written(WrittenPlan { steps, ..WrittenPlan::default() })))
}

/// Yields each statement in lower case, with its line. `;` ends one and `|` begins a comment.
fn split_statements(text: &str) -> impl Iterator<Item = (usize, String)> {
    enumerate_nonblank_lines(text).flat_map(|(number, line)| {
        let code = line.split('|').next().unwrap_or_default();
        let statements = code.split(';').map(str::trim).filter(|statement| !statement.is_empty());
        statements.map(move |statement| (number, statement.to_lowercase()))
    })
}

/// Unrolls the first algorithm's body. What follows it, such as a course's test, is not the plan.
fn parse_steps(text: &str, mut section: Section) -> Result<Vec<WrittenStep>, ParseError> {
    let mut steps = Vec::new();
    let mut open_loops = Vec::new();
    for (line, statement) in split_statements(text) {
        let unsupported = || ParseErrorKind::UnsupportedStatement(statement.clone()).at_line(line);
        let mut words = statement.split_whitespace();
        while let Some(keyword) = words.next().filter(|_| section != Section::End) {
            match (section, keyword) {
                (Section::Header, "использовать" | "алг" | "дано" | "надо") =>
                {
                    break;
                }
                (Section::Header, "нач") => section = Section::Body,
                (Section::Header, _) => return Err(unsupported()),
                (Section::Body, "кон") => section = Section::End,
                (_, "нц") => {
                    let iteration_count = parse_loop_count(&mut words).ok_or_else(unsupported)?;
                    open_loops.push(Loop { line, iteration_count, first_step: steps.len() });
                }
                (_, "кц") => {
                    let unmatched = ParseErrorKind::UnmatchedLoopEnd.at_line(line);
                    unroll_loop(&mut steps, &open_loops.pop().ok_or(unmatched)?)?;
                }
                _ => {
                    let action = parse_move(keyword, &mut words).ok_or_else(unsupported)?;
                    let action = Some(action.into());
                    steps.push(WrittenStep { action, ..WrittenStep::at_line(line) });
                }
            }
        }
        (steps.len() <= MAX_PLAN_MOVES).ok_or(ParseErrorKind::TooManyMoves.at_line(line))?;
        if section == Section::End {
            break;
        }
    }
    match (open_loops.last(), section) {
        (Some(open_loop), _) => Err(ParseErrorKind::UnclosedLoop.at_line(open_loop.line)),
        (None, Section::End | Section::CommandList) => Ok(steps),
        (None, _) => Err(ParseErrorKind::IncompleteProgram.into()),
    }
}

/// Consumes the `3 раз` after `нц`.
fn parse_loop_count(words: &mut SplitWhitespace) -> Option<usize> {
    let [count, "раз" | "раза"] = words.next_array()? else { return None };
    // A count that overflows is rejected when the loop is unrolled.
    count.bytes().all(|b| b.is_ascii_digit()).then(|| count.parse().unwrap_or(usize::MAX))
}

/// Consumes the operands of `verb`.
fn parse_move(verb: &str, words: &mut SplitWhitespace) -> Option<Move> {
    match verb {
        "наполни" => words.next()?.parse().ok().map(Move::Fill),
        "вылей" => words.next()?.parse().ok().map(Move::Empty),
        "перелей" if let ["из", from, "в", to] = words.next_array()? => {
            Some(Move::Pour(from.parse().ok()?, to.parse().ok()?))
        }
        _ => None,
    }
}

fn unroll_loop(steps: &mut Vec<WrittenStep>, closed: &Loop) -> Result<(), ParseError> {
    let body = closed.first_step..steps.len();
    let end = body.len().saturating_mul(closed.iteration_count).saturating_add(body.start);
    (end <= MAX_PLAN_MOVES).ok_or(ParseErrorKind::TooManyMoves.at_line(closed.line))?;
    steps.truncate(end);
    while steps.len() < end {
        steps.extend_from_within(body.clone());
    }
    Ok(())
}
