//! One program's sweep.

use std::{
    collections::HashMap,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
};

use itertools::izip;
use waterjug_harness::{CountedClaim, Settings, SolverFactory, lock, sweep};
use waterjug_model::{Cost, Options, Puzzle, Solver, Status, format_count};
use waterjug_runs::RunWriter;
use waterjug_verify::{Case, Claim, Finding, ResultRow, Verdict};

use crate::{
    Assignment, CheckError, Example, Grade, MultiCase, Program, ProgramRunner, Protocol, Template,
    feedback::annotate_output,
    format_arguments,
    grade::{Attempt, GradeAccumulator},
    hint::HintSearch,
    jug_names::NameHistory,
    program::Response,
    reading::ResponseReader,
    session::Session,
};

/// The input of a program that reads one number on each line.
const INPUT_BY_LINES: &str = r"{a}\n{b}\n{target}";

type ResponseKey = (Puzzle, Option<Cost>);

/// One program's answers to an assignment's puzzles, each kept with the response behind it.
pub(crate) struct Check<'a> {
    program: &'a Program,
    assignment: &'a Assignment,
    runner: &'a ProgramRunner,
    reader: &'a ResponseReader,
    /// The responses that were given all at once, until each is verified.
    pending_responses: Mutex<HashMap<ResponseKey, Vec<Response>>>,
    /// The response behind each thread's latest claim.
    latest_responses: Mutex<HashMap<ThreadId, Response>>,
    has_stopped: AtomicBool,
}

impl<'a> Check<'a> {
    pub(crate) fn new(runner: &'a ProgramRunner, assignment: &'a Assignment) -> Self {
        Self {
            program: runner.program(),
            assignment,
            runner,
            reader: &runner.reader,
            pending_responses: Mutex::default(),
            latest_responses: Mutex::default(),
            has_stopped: AtomicBool::new(false),
        }
    }

    /// The program as one of a sweep's solvers.
    pub(crate) fn create_factory(&self) -> SolverFactory<'_> {
        Box::new(move || Box::new(self))
    }

    /// Checks every case. `factories` begins with [`Check::create_factory`]; any others go into `run` beside it.
    pub(crate) fn run(
        &self,
        factories: &[SolverFactory],
        settings: &Settings,
        mut run: Option<&mut RunWriter>,
        mut progress: impl FnMut() + Send,
    ) -> Result<Grade, CheckError> {
        self.ask_all_at_once()?;
        let mut accumulator = GradeAccumulator::default();
        let mut names = NameHistory::default();
        let fold = |batch: &mut Vec<_>, case: &Case, findings: &[Finding]| {
            let response = lock(&self.latest_responses).remove(&thread::current().id());
            batch.push((case.clone(), findings.to_vec(), response.unwrap_or_default()));
        };
        // With one case in a batch, `fold` follows its solve on the same thread.
        let settings = Settings { batch_size: 1, ..*settings };
        let cases = self.assignment.cases.iter().cloned();
        sweep(cases, factories, &settings, Vec::new, fold, |batch| {
            batch.into_iter().try_for_each(|(case, mut findings, response)| {
                if accumulator.grade.stopped.is_some() {
                    // Other threads may have got this far, but the results must not depend on that.
                    findings[0] = create_skipped_finding(&findings[0]);
                } else {
                    self.reader.apply_rules(&case, &mut findings[0], &mut names);
                    accumulator.add(&case, &findings[0], response);
                    self.has_stopped.store(accumulator.grade.stopped.is_some(), Relaxed);
                }
                progress();
                run.as_mut().map_or(Ok(()), |run| run.append_case(&case, &findings))
            })
        })?;
        Ok(self.finish(accumulator))
    }

    fn ask_all_at_once(&self) -> Result<(), CheckError> {
        let Protocol::MultiCase(format) = &self.program.protocol else { return Ok(()) };
        let responses = format.ask_all(self.program, &self.assignment.cases)?;
        let mut pending_responses = lock(&self.pending_responses);
        // A puzzle may be listed twice, and its responses are taken from the end.
        for (case, response) in self.assignment.cases.iter().zip(responses).rev() {
            let key = (case.puzzle.clone(), case.minimize);
            pending_responses.entry(key).or_default().push(response);
        }
        Ok(())
    }

    fn ask(&self, case: &Case) -> Response {
        let key = (case.puzzle.clone(), case.minimize);
        let pending = lock(&self.pending_responses).get_mut(&key).and_then(Vec::pop);
        pending.unwrap_or_else(|| self.runner.ask(case))
    }

    fn finish(&self, accumulator: GradeAccumulator) -> Grade {
        let mut grade = accumulator.grade;
        grade.form = self.reader.form();
        let create_example = |(count, row): &(u64, ResultRow)| {
            self.create_example(*count, row, &accumulator.example_responses[&row.finding.verdict])
        };
        grade.examples = accumulator.failures.iter().map(create_example).collect();
        grade.notes.clone_from(&self.runner.notes);
        // A judge fixes every option.
        if self.program.judge.is_none() && !grade.examples.is_empty() {
            self.add_hints(&mut grade, accumulator.responses);
        }
        if accumulator.state_count_answers > 0 {
            grade.notes.push(format!(
                "In {} the count is of the states listed, start included, which is one more than the moves.",
                format_count(accumulator.state_count_answers, "answer")
            ));
        }
        grade
    }

    fn add_hints(&self, grade: &mut Grade, responses: Vec<Response>) {
        let (assignment, reader, probes) = (self.assignment, self.reader, &self.runner.probes);
        let attempts = &izip!(&assignment.cases, responses, &grade.results)
            .map(|(case, response, result)| Attempt { case, response, verdict: result.verdict })
            .collect::<Vec<_>>();
        let hint = HintSearch { assignment, reader, probes, attempts }.find_hint();
        let has_always_crashed = grade.tally.count_verdict(Verdict::Crashed) == grade.tally.rows();
        for example in grade.examples.iter_mut().filter(|example| !example.passes_alone) {
            let verdict = example.finding.verdict;
            let hint = hint.as_ref().filter(|hint| hint.removed_verdicts.contains(&verdict));
            example.hint = hint.map(|hint| hint.text.clone());
            if example.hint.is_none() && has_always_crashed {
                example.hint = self.find_input_hint(&example.case);
            }
        }
    }

    /// Runs a program that always crashes with other usual inputs, until it answers `case` correctly.
    fn find_input_hint(&self, case: &Case) -> Option<String> {
        let Program { protocol, input, uses_json, .. } = self.program;
        if !matches!(protocol, Protocol::PerPuzzle) || input.is_some() || *uses_json {
            return None;
        }
        let counted_cases = MultiCase::new(Some("{count}".to_owned()), None, Vec::new()).ok()?;
        for (has_lines, has_count) in [(true, false), (false, true), (true, true)] {
            let mut program = self.program.clone();
            let mut arguments = Vec::new();
            if has_lines {
                program.input = Template::input(INPUT_BY_LINES).ok();
                arguments.extend(["--stdin", INPUT_BY_LINES].map(String::from));
            }
            if has_count {
                program.protocol = Protocol::MultiCase(counted_cases.clone());
                arguments.extend(["--multi-case", "--header", "{count}"].map(String::from));
            }
            if self.passes_alone(&program, case) {
                let options = format_arguments(&arguments);
                return Some(format!("this puzzle passes with another input: add {options}"));
            }
        }
        None
    }

    fn create_example(&self, count: u64, row: &ResultRow, response: &Response) -> Example {
        let ResultRow { case, finding } = row;
        let verdict = finding.verdict;
        let remarks = finding.remarks.clone().unwrap_or_default();
        let reader = &self.reader;
        let shares_a_process =
            matches!(self.program.protocol, Protocol::Batch | Protocol::MultiCase(_));
        let text = &reader.get_answer_text(response, case);
        // The verdict on a crash or a timeout does not come from the text.
        let is_from_text = !matches!(verdict, Verdict::Crashed | Verdict::Timeout);
        let reading = (is_from_text && !reader.reads_fields()).then(|| reader.read(text, case));
        let annotated_output = annotate_output(text, reading, remarks.fault_line);
        // --answer skips whatever says more than its form, and the fault may lie in just that.
        let claim_in_form = || reader.with_form_given().parse_text(text, case);
        let is_hidden_by_form =
            is_from_text && self.reader.compute_verdict_alone(case, claim_in_form()) != verdict;
        Example {
            case: case.clone(),
            form_to_repeat: reader.form().filter(|_| !is_hidden_by_form),
            count,
            finding: finding.clone(),
            annotated_output,
            passes_alone: shares_a_process
                && !remarks.depends_on_other_answers
                && self.passes_alone(self.program, case),
            hint: None,
        }
    }

    /// Whether `program` passes `case` in a process of its own.
    fn passes_alone(&self, program: &Program, case: &Case) -> bool {
        let claim = self.reader.parse_response(&Session::default().ask(program, case), case);
        self.reader.compute_verdict_alone(case, claim).is_pass()
    }
}

/// The row of a case after an early stop. Only the reference's columns remain.
fn create_skipped_finding(finding: &Finding) -> Finding {
    Finding {
        objective: finding.objective,
        status: Some(Status::GaveUp),
        best: finding.best,
        shortest_plan_water: finding.shortest_plan_water,
        verdict: Verdict::Skipped,
        ..Finding::default()
    }
}

impl Solver<CountedClaim> for &Check<'_> {
    fn name(&self) -> &str {
        &self.program.name
    }

    fn objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        self.reader.get_objective(minimize)
    }

    fn max_depth(&self) -> Option<u32> {
        self.program.max_depth
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> CountedClaim {
        if self.has_stopped.load(Relaxed) {
            return (Claim::GaveUp, None);
        }
        let case = Case::new(puzzle.clone(), options.minimize);
        let response = self.ask(&case);
        let claim = self.reader.parse_response(&response, &case);
        let counters = response.statistics.to_counters();
        lock(&self.latest_responses).insert(thread::current().id(), response);
        (claim, counters)
    }
}
