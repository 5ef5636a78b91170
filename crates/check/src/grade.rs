//! A program's grade, and when to stop its check early.

use std::{collections::BTreeMap, time::Duration};

use waterjug_answers::AnswerForm;
use waterjug_harness::Failures;
use waterjug_model::{ExternalTime, Status};
use waterjug_runs::Tally;
use waterjug_verify::{Case, Finding, Verdict};

use crate::{program::Response, speed::Speed};

const MAX_CONSECUTIVE_FAILURES: u32 = 100;
/// A timeout counts as this many failures, since it is what makes a check slow.
const TIMEOUT_WEIGHT: u32 = 10;
pub(crate) const MAX_CONSECUTIVE_TIMEOUTS: u32 = MAX_CONSECUTIVE_FAILURES / TIMEOUT_WEIGHT;
pub(crate) const MAX_TIMEOUTS: u64 = 25;
/// A hint needs every response judged again, so there is none if the outputs are larger than this.
const MAX_CAPTURED_BYTES: usize = 4 << 20;

/// The result of checking a program.
#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// Its verdicts, counted. Cases after an early stop are not among them.
    pub tally: Tally,
    /// The form of its answers, if that is known.
    pub form: Option<AnswerForm>,
    /// One example of each kind of failure.
    pub examples: Vec<Example>,
    /// The result of each case that was tried, in order.
    pub(crate) results: Vec<CaseResult>,
    /// Why it was stopped early, if it was.
    pub(crate) stopped: Option<String>,
    /// What else its author should know, in sentences.
    pub(crate) notes: Vec<String>,
    /// It is measured only for a program that has no failure.
    pub(crate) speed: Option<Speed>,
}

#[derive(Clone, Debug)]
pub(crate) struct CaseResult {
    pub(crate) verdict: Verdict,
    /// For a failure, what is wrong.
    pub(crate) explanation: Option<String>,
    pub(crate) elapsed: Duration,
    pub(crate) time: ExternalTime,
}

/// A case that was tried, with the program's response.
pub(crate) struct Attempt<'a> {
    pub(crate) case: &'a Case,
    pub(crate) response: Response,
    pub(crate) verdict: Verdict,
}

/// The puzzle that best shows one kind of failure.
#[derive(Clone, Debug)]
pub struct Example {
    pub case: Case,
    /// The form to name in a command that repeats it, unless naming one would hide the fault.
    pub form_to_repeat: Option<AnswerForm>,
    /// How many puzzles failed in this way.
    pub(crate) count: u64,
    pub(crate) finding: Finding,
    /// The output, with how each line was read.
    pub(crate) annotated_output: Vec<String>,
    /// Whether the program answers it correctly when it is not given other puzzles first.
    pub(crate) passes_alone: bool,
    /// The options under which this kind of failure goes away, if any.
    pub(crate) hint: Option<String>,
}

impl Grade {
    /// The example that is easiest to work through by hand.
    pub fn find_smallest_example(&self) -> Option<&Example> {
        self.examples.iter().min_by_key(|example| example.case.get_example_key())
    }
}

#[derive(Default)]
pub(crate) struct GradeAccumulator {
    pub(crate) grade: Grade,
    pub(crate) failures: Failures,
    /// The weight of the failures since the last pass.
    consecutive_failure_weight: u32,
    /// The plans whose count was of their states rather than of their moves.
    pub(crate) state_count_answers: u64,
    /// The response to each case that was tried, or none if their outputs are too large to keep.
    pub(crate) responses: Vec<Response>,
    pub(crate) example_responses: BTreeMap<Verdict, Response>,
    output_bytes: usize,
}

impl GradeAccumulator {
    pub(crate) fn add(&mut self, case: &Case, finding: &Finding, response: Response) {
        let grade = &mut self.grade;
        let verdict = finding.verdict;
        if finding.status == Some(Status::GaveUp) {
            grade.stopped =
                Some(format!("{} timeouts", grade.tally.count_verdict(Verdict::Timeout)));
            return;
        }
        grade.tally.add(finding);
        let explanation = finding.explanation.clone();
        grade.results.push(CaseResult {
            verdict,
            explanation,
            elapsed: response.elapsed,
            time: response.get_time(),
        });
        self.output_bytes += response.output.len();
        if self.failures.add(case, finding) {
            self.example_responses.insert(verdict, response.clone());
        }
        self.responses.push(response);
        if self.output_bytes > MAX_CAPTURED_BYTES {
            self.responses.clear();
        }
        self.state_count_answers +=
            u64::from(finding.remarks.as_ref().is_some_and(|it| it.counts_states));
        self.consecutive_failure_weight = match verdict {
            Verdict::Timeout => self.consecutive_failure_weight + TIMEOUT_WEIGHT,
            _ if verdict.is_failure() => self.consecutive_failure_weight + 1,
            _ => 0,
        };
        if self.consecutive_failure_weight >= MAX_CONSECUTIVE_FAILURES {
            let latest_first = grade.results.iter().rev();
            let failure_count =
                latest_first.take_while(|result| result.verdict.is_failure()).count();
            grade.stopped = Some(format!("{failure_count} failures in a row"));
        } else if grade.tally.count_verdict(Verdict::Timeout) >= MAX_TIMEOUTS {
            grade.stopped = Some(format!("{MAX_TIMEOUTS} timeouts"));
        }
    }
}
