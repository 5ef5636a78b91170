//! How one program's responses are read, which is settled from its first few.

use std::{borrow::Cow, collections::HashSet};

use regex::Regex;
use waterjug_answers::{AnswerForm, Expect, Reading, read_answer, read_json_answer};
use waterjug_model::{Cost, Goal, format_tuple};
use waterjug_verify::{Case, Claim, Fault, Reference, Verdict};

use crate::{
    CheckError, Program,
    process::MAX_OUTPUT_BYTES,
    program::{Response, Termination, create_output_limit_fault},
    session::Session,
};

const PROBE_COUNT: usize = 7;
/// Probes are looked for among this many of the smallest cases.
pub const MAX_CASES_SEARCHED: usize = 2000;

/// Turns a program's responses into claims.
#[derive(Clone)]
pub(crate) struct ResponseReader {
    pub(crate) program: Program,
    expect: Expect,
    /// Whether a function answers by printing. `None` if no probe showed it.
    prints_its_answer: Option<bool>,
    /// The lines, without their digits, that were skipped beside the probes' answers.
    banner: HashSet<String>,
    /// What a whole answer must match, for an online judge.
    answer_pattern: Option<Regex>,
}

/// A response to a puzzle that costs 2 or more, where `1` can only mean "yes".
pub(crate) struct Probe {
    case: Case,
    response: Response,
}

/// Asks a few such puzzles, and keeps the responses that are no faults.
pub(crate) fn run_probes(
    program: &Program,
    session: &mut Session,
    cases: &[Case],
) -> Result<Vec<Probe>, CheckError> {
    let candidates = cases.iter().take(MAX_CASES_SEARCHED).filter(|case| costs_two_or_more(case));
    let mut probes = Vec::new();
    for case in candidates.take(PROBE_COUNT) {
        let response = session.try_ask(program, case)?;
        if response.termination.is_timeout() {
            break;
        }
        if response.termination.fault().is_none() {
            probes.push(Probe { case: case.clone(), response });
        }
    }
    Ok(probes)
}

impl ResponseReader {
    /// The form of the answers is the fullest that any probe has, unless the program names it.
    pub(crate) fn from_probes(program: Program, probes: &[Probe]) -> Self {
        let responses = || probes.iter().map(|probe| &probe.response);
        let always_none =
            responses().all(|response| matches!(response.termination, Termination::ReturnedNone));
        let prints = responses().any(|response| !response.output.trim().is_empty());
        let prints_its_answer = (!probes.is_empty()).then_some(always_none && prints);
        let answer_pattern = program.judge.map(|judge| {
            let pattern = format!(r"^\s*(?:{})\s*$", judge.answer_pattern);
            Regex::new(&pattern).expect("the table's patterns are valid")
        });
        let (expect, banner) = (Expect::AnyAnswer, HashSet::new());
        let mut reader = Self { program, expect, prints_its_answer, banner, answer_pattern };
        let mut forms = Vec::new();
        for probe in probes {
            let text = reader.get_answer_text(&probe.response, &probe.case);
            let reading = reader.read(&text, &probe.case);
            forms.extend(reading.form);
            if reading.claim.is_ok() {
                reader.learn_skipped_lines(&text, &reading);
            }
        }
        reader.expect = match reader.program.form {
            Some(form) => Expect::Only(form),
            None => forms.into_iter().min().map_or(Expect::AnyAnswer, Expect::AtLeast),
        };
        reader
    }

    fn learn_skipped_lines(&mut self, text: &str, reading: &Reading) {
        let skipped_lines = reading.list_ignored_lines();
        let lines = (1..)
            .zip(text.lines())
            .filter(|(number, _)| skipped_lines.binary_search(number).is_ok());
        self.banner.extend(lines.map(|(_, line)| remove_digits(line)));
    }

    /// What the program's author should know about what is judged and what is not, in sentences.
    pub(crate) fn list_notes(&self, probes: &[Probe]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.prints_its_answer == Some(true) {
            notes.push("The function returns None, so what it prints was judged.".to_owned());
        }
        let gives_plans = self.form().is_some_and(AnswerForm::is_plan);
        let also_prints = |probe: &Probe| {
            matches!(probe.response.termination, Termination::Returned { has_printed: true })
        };
        if !gives_plans && probes.iter().any(also_prints) {
            notes.push(
                "The function also prints, which was not judged. To judge that instead, drop its \
                 result, as in --call '_ = solve({a}, {b}, {target})'."
                    .to_owned(),
            );
        }
        notes
    }

    pub(crate) fn form(&self) -> Option<AnswerForm> {
        match self.expect {
            Expect::AtLeast(form) | Expect::Only(form) => Some(form),
            _ => None,
        }
    }

    /// The same, as if `--answer` had named the form.
    pub(crate) fn with_form_given(&self) -> Self {
        Self { expect: self.form().map_or(self.expect, Expect::Only), ..self.clone() }
    }

    pub(crate) fn read(&self, text: &str, case: &Case) -> Reading {
        if self.program.uses_json {
            return read_json_answer(text, case, self.form());
        }
        let read = |text| read_answer(text, case, &self.program.dialect, self.expect);
        let reading = read(text);
        let expects_plan = self.form().is_some_and(AnswerForm::is_plan);
        if reading.claim.is_ok() || !expects_plan || !case.puzzle.is_solved_at_start() {
            return reading;
        }
        // A plan of no moves may leave nothing but the words that come with every plan.
        let is_banner = |line: &str| self.banner.contains(&remove_digits(line));
        if text.lines().all(|line| line.trim().is_empty() || is_banner(line)) {
            read("")
        } else {
            reading
        }
    }

    pub(crate) fn parse_response(&self, response: &Response, case: &Case) -> Claim {
        match &response.termination {
            Termination::Exited(_, fault) | Termination::Failed(fault) => {
                Claim::Faulty(fault.clone())
            }
            Termination::NotAsked => Claim::GaveUp,
            _ => self.parse_text(&self.get_answer_text(response, case), case),
        }
    }

    /// Whether an answer is parsed by the judge's pattern, and not read line by line.
    pub(crate) fn reads_fields(&self) -> bool {
        self.answer_pattern.as_ref().is_some_and(|pattern| pattern.captures_len() > 1)
    }

    /// The claim that `text` makes, given the program's limit on depth.
    pub(crate) fn parse_text(&self, text: &str, case: &Case) -> Claim {
        let claim = self.parse_claim(text, case);
        match self.program.max_depth {
            Some(limit) => claim.within_depth(limit),
            None => claim,
        }
    }

    fn parse_claim(&self, text: &str, case: &Case) -> Claim {
        if text.len() > MAX_OUTPUT_BYTES {
            return Claim::Faulty(create_output_limit_fault());
        }
        let read_claim = |text| {
            self.read(text, case).claim.unwrap_or_else(|error| {
                let fault = Fault::new(Verdict::Unreadable, error.to_string());
                Claim::Faulty(Fault { line: error.line, ..fault })
            })
        };
        let Some((judge, pattern)) = self.program.judge.zip(self.answer_pattern.as_ref()) else {
            return read_claim(text);
        };
        if !pattern.is_match(text) {
            let reason = format!("{} expects {}", judge.name, judge.answer_description);
            return Claim::Faulty(Fault::new(Verdict::Unreadable, reason));
        }
        let parts = self.reads_fields().then(|| pattern.captures(text)).flatten();
        let Some(parts) = parts.filter(|parts| parts.name("moves").is_some()) else {
            return read_claim(text);
        };
        let cost = read_claim(&parts["moves"]);
        match check_final_state(case, &parts["jug"], &parts["other"]) {
            Ok(()) => cost,
            Err(fault) => Claim::All(vec![cost, Claim::Faulty(fault)]),
        }
    }

    /// The text that holds the answer.
    pub(crate) fn get_answer_text<'r>(&self, response: &'r Response, case: &Case) -> Cow<'r, str> {
        match response.termination {
            Termination::ExitedImpossible => {
                let separator = if response.output.is_empty() { "" } else { "\n" };
                format!("{}{separator}impossible, by its exit code", response.output.trim_end())
                    .into()
            }
            Termination::ReturnedNone if !self.is_printed_answer(&response.output, case) => {
                "None".into()
            }
            _ => Cow::from(&response.output),
        }
    }

    /// Whether a function that returned `None` gave its answer in what it `printed`.
    fn is_printed_answer(&self, printed: &str, case: &Case) -> bool {
        let is_blank = printed.trim().is_empty();
        match self.prints_its_answer {
            Some(true) => !is_blank || case.puzzle.is_solved_at_start(),
            Some(false) => false,
            None => !is_blank && self.read(printed, case).claim.is_ok(),
        }
    }
}

/// Fails unless some shortest plan ends with the target in the jug `jug_name`, which is `one` or
/// `two`, and with `other_level` in the other jug.
fn check_final_state(case: &Case, jug_name: &str, other_level: &str) -> Result<(), Fault> {
    let goal = case.puzzle.goal();
    let mut state: Vec<u64> = goal.amounts().collect();
    state.insert(usize::from(jug_name == "one"), other_level.parse().unwrap_or(u64::MAX));
    let reason = format!("no shortest plan ends at {}", format_tuple(&state));
    let mut reference = Reference::new(case.puzzle.setup());
    let mut find_moves = |goal: &Goal| reference.query(goal, &[Cost::Moves]).best(Cost::Moves);
    (find_moves(&Goal::State(state)) == find_moves(goal))
        .ok_or_else(|| Fault::new(Verdict::MissedGoal, reason))
}

fn remove_digits(line: &str) -> String {
    line.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), "")
}

fn costs_two_or_more(case: &Case) -> bool {
    let result = Reference::quick(case.puzzle.setup()).query(case.puzzle.goal(), &[]);
    match result.best(case.get_objective_cost()) {
        Some(best) => best.cost >= 2,
        None => result.is_possible().is_none() && case.puzzle.precheck().is_ok(),
    }
}
