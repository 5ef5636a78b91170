//! Giving one process many puzzles and then the end of its input, as a contest's judge does.

use std::time::Instant;

use waterjug_answers::{Expect, read_answer};
use waterjug_model::format_count;
use waterjug_verify::{Case, Claim, Verdict};

use crate::{
    CheckError, Program,
    program::{Response, Termination},
    template::{list_placeholders, unescape_line_breaks},
};

/// The most puzzles that one process gets. Judges seldom allow more.
const PUZZLES_PER_PROCESS: usize = 100;
/// Each puzzle that hangs takes several timeouts to find, so the search stops after this many.
const MAX_TIMEOUTS: usize = 3;

/// The text around the puzzles, and between the answers.
#[derive(Clone, Debug, Default)]
pub struct MultiCase {
    /// Read before the puzzles, with `{count}` for their number.
    header: Option<String>,
    /// Read after them.
    footer: Option<String>,
    /// The lines that end an answer. With none, each answer is one line.
    answer_ends: Vec<String>,
}

/// An answer to each puzzle, or the whole response of a process that failed or did not give those.
type GroupResult = Result<Vec<String>, Response>;

impl MultiCase {
    /// It fails on a misspelt placeholder, for which the program would otherwise fail.
    pub fn new(
        header: Option<String>,
        footer: Option<String>,
        answer_ends: Vec<String>,
    ) -> Result<Self, CheckError> {
        for text in header.iter().chain(&footer) {
            if let Some(unknown) = list_placeholders(text).find(|&name| name != "count") {
                return Err(CheckError::UnknownFramePlaceholder(unknown.to_owned()));
            }
        }
        Ok(Self { header, footer, answer_ends })
    }

    /// The program's response to each case.
    pub(crate) fn ask_all(
        &self,
        program: &Program,
        cases: &[Case],
    ) -> Result<Vec<Response>, CheckError> {
        let mut responses = Vec::new();
        for group in cases.chunks(PUZZLES_PER_PROCESS) {
            let start_time = Instant::now();
            self.ask_group(program, group, &mut responses)?;
            // One process answers them all, so each gets an equal share of its time.
            let elapsed = start_time.elapsed().div_f64(group.len() as f64);
            responses.iter_mut().rev().take(group.len()).for_each(|it| it.elapsed = elapsed);
        }
        Ok(responses)
    }

    /// Appends a response for each case. If the process fails, no answer of it can be
    /// trusted to be for the right puzzle, so each half is asked by itself to find the cause.
    fn ask_group(
        &self,
        program: &Program,
        cases: &[Case],
        responses: &mut Vec<Response>,
    ) -> Result<(), CheckError> {
        let timeouts =
            responses.iter().filter(|response| response.termination.is_timeout()).count();
        if timeouts >= MAX_TIMEOUTS {
            let not_asked = Response::new(String::new(), Termination::NotAsked);
            responses.extend(cases.iter().map(|_| not_asked.clone()));
            return Ok(());
        }
        let mut failure = match self.run(program, cases)? {
            Ok(answers) => {
                let create_response = |output: String| Response {
                    statistics: program.parse_statistics(&output),
                    ..Response::new(output, Termination::Answered)
                };
                responses.extend(answers.into_iter().map(create_response));
                return Ok(());
            }
            Err(response) if cases.len() == 1 => {
                responses.push(response);
                return Ok(());
            }
            Err(response) => response,
        };

        let first = responses.len();
        let start_time = Instant::now();
        let (front, back) = cases.split_at(cases.len() / 2);
        self.ask_group(program, front, responses)?;
        self.ask_group(program, back, responses)?;
        let do_halves_pass =
            responses[first..].iter().all(|r| matches!(r.termination, Termination::Answered));
        let was_only_slow =
            failure.termination.is_timeout() && start_time.elapsed() > program.timeout / 2;
        // The group fails though both halves pass, so the fault is recorded on its last puzzle.
        let fails_only_together = do_halves_pass && !was_only_slow;
        if let Some(fault) = failure.termination.fault().filter(|_| fails_only_together) {
            let puzzles = format_count(cases.len(), "puzzle");
            let reason =
                format!("given {puzzles} at once, of which this is the last, {}", fault.reason);
            failure.termination = Termination::fail(fault.verdict, reason);
            responses.pop();
            responses.push(failure);
        }
        Ok(())
    }

    /// All that a process reads for `cases`.
    pub(crate) fn format_input(&self, program: &Program, cases: &[Case]) -> String {
        let fill_frame = |text: &Option<String>| {
            let count = cases.len().to_string();
            text.as_ref()
                .map_or_default(|text| unescape_line_breaks(&text.replace("{count}", &count)))
        };
        let puzzles: String = cases.iter().map(|case| program.format_input(case)).collect();
        fill_frame(&self.header) + &puzzles + &fill_frame(&self.footer)
    }

    fn run(&self, program: &Program, cases: &[Case]) -> Result<GroupResult, CheckError> {
        let input = self.format_input(program, cases);
        // A group that needs longer is halved, which keeps the wait for a program that hangs short.
        let timeout = if cases.len() > 1 { 2 * program.timeout } else { program.timeout };
        let mut response = program.run_to_end(program.start(&cases[0], &[])?, &input, timeout);
        if response.termination.fault().is_some() {
            return Ok(Err(response));
        }
        let answers = self.split(&response.output, program, cases);
        if answers.len() == cases.len() {
            return Ok(Ok(answers));
        }
        let reason = format!(
            "it printed {} for {}; --answer-end names the line that ends an answer, and --header and \
             --footer what it reads around the puzzles",
            format_count(answers.len(), "answer"),
            format_count(cases.len(), "puzzle")
        );
        response.termination = Termination::fail(Verdict::Unreadable, reason);
        Ok(Err(response))
    }

    fn split(&self, output: &str, program: &Program, cases: &[Case]) -> Vec<String> {
        if self.answer_ends.is_empty() {
            // An empty line is a plan of no moves if it is needed to make up the number.
            let has_line_each = output.lines().count() == cases.len();
            let lines = output.lines().filter(|line| has_line_each || !line.trim().is_empty());
            return lines.map(str::to_owned).collect();
        }
        let is_end = |line: &str| {
            let line = line.trim().to_lowercase();
            self.answer_ends.iter().any(|end| end.trim().to_lowercase() == line)
        };
        let is_impossible_line = |line: &str| {
            let reading = read_answer(line, &cases[0], &program.dialect, Expect::AnyAnswer);
            matches!(reading.claim, Ok(Claim::Impossible))
        };
        // Some programs print the end marker after "no solution", and some omit it.
        let mut answers = split_at_ends(output, is_end, |_| false);
        if answers.len() != cases.len() {
            answers = split_at_ends(output, is_end, is_impossible_line);
        }
        // A line such as END is no part of the answer, but one such as "impossible" is.
        for answer in &mut answers {
            let last_line = answer.lines().last().unwrap_or_default();
            if is_end(last_line) && !is_impossible_line(last_line) {
                answer.truncate(answer.len() - last_line.len() - 1);
            }
        }
        answers
    }
}

/// Cuts the output after each line that `is_end`, and after each that `is_whole_answer` by itself.
fn split_at_ends(
    output: &str,
    is_end: impl Fn(&str) -> bool,
    is_whole_answer: impl Fn(&str) -> bool,
) -> Vec<String> {
    let mut answers = Vec::new();
    let mut answer = String::new();
    for line in output.lines() {
        let is_whole = answer.trim().is_empty() && is_whole_answer(line);
        answer = answer + line + "\n";
        if is_whole || is_end(line) {
            answers.push(std::mem::take(&mut answer));
        }
    }
    if !answer.trim().is_empty() {
        answers.push(answer);
    }
    answers
}
