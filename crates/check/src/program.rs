//! A program to check, and how to talk to it.

use std::{path::PathBuf, process::Command, time::Duration};

use waterjug_answers::{AnswerForm, Dialect, Statistics};
use waterjug_model::{ExternalTime, Puzzle};
use waterjug_verify::{Case, Fault, Verdict};

use crate::{
    CheckError, MultiCase, OnlineJudge, PythonCall, Template,
    placeholders::validate_placeholders,
    process::{MAX_OUTPUT_BYTES, Process, StopReason},
    stderr::find_error_line,
    template::format_json_puzzle,
};

/// A program to check.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// What it is called in messages and results.
    pub name: String,
    /// The executable and its arguments. No shell is involved.
    pub command: Vec<Template>,
    /// What it reads for one puzzle. By default, the capacities and then the target.
    pub input: Option<Template>,
    /// How it is given its puzzles.
    pub protocol: Protocol,
    /// Whether it follows `--protocol json`.
    pub uses_json: bool,
    /// How long it may take over one puzzle.
    pub timeout: Duration,
    /// Its own spellings.
    pub dialect: Dialect,
    /// The form of its answers. By default it is settled from the first few.
    pub form: Option<AnswerForm>,
    pub allow_suboptimal: bool,
    /// The exit code with which it says that there is no plan.
    pub impossible_exit: Option<i32>,
    /// The depth to which it searches, if it is a depth-limited search.
    pub max_depth: Option<u32>,
    /// Its source, if it is one of a class's. An interpreter starts even if that is missing.
    pub file: Option<PathBuf>,
    /// The online judge whose rules for an answer apply.
    pub judge: Option<&'static OnlineJudge>,
}

/// How a program is given its puzzles.
#[derive(Clone, Debug, Default)]
pub enum Protocol {
    /// It is started once for each.
    #[default]
    PerPuzzle,
    /// It keeps running, and answers each with one line.
    Batch,
    /// It reads many and then the end of its input, as for a contest's judge.
    MultiCase(MultiCase),
    /// It is a Python function, and the command is the interpreter.
    Python {
        /// The path of the module to load.
        file: String,
        call: PythonCall,
    },
}

/// A program's response to one puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Response {
    /// What it printed, or what the function returned.
    pub(crate) output: String,
    pub(crate) termination: Termination,
    /// Its wall time, process overhead included.
    pub(crate) elapsed: Duration,
    /// What was measured inside its process.
    pub(crate) statistics: Statistics,
}

impl Response {
    pub(crate) fn new(output: String, termination: Termination) -> Self {
        Self { output, termination, ..Self::default() }
    }

    pub(crate) fn get_time(&self) -> ExternalTime {
        let wall_ns = u64::try_from(self.elapsed.as_nanos()).unwrap_or(u64::MAX);
        let inside_ns = self.statistics.elapsed_ns;
        ExternalTime {
            nanoseconds: inside_ns.unwrap_or(wall_ns),
            includes_overhead: inside_ns.is_none(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Termination {
    #[default]
    Answered,
    /// A function returned the output. What it printed, if anything, is not judged.
    Returned {
        has_printed: bool,
    },
    /// A function returned `None`, and the output is what it printed.
    ReturnedNone,
    /// It ended with the code that means impossible.
    ExitedImpossible,
    /// It ended with another code, which is a fault.
    Exited(i32, Fault),
    Failed(Fault),
    /// It was not asked, since it had already timed out too often.
    NotAsked,
}

impl Termination {
    pub(crate) fn fail(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self::Failed(Fault::new(verdict, reason))
    }

    pub(crate) fn fault(&self) -> Option<&Fault> {
        match self {
            Self::Exited(_, fault) | Self::Failed(fault) => Some(fault),
            _ => None,
        }
    }

    pub(crate) fn is_timeout(&self) -> bool {
        self.fault().is_some_and(|fault| fault.verdict == Verdict::Timeout)
    }
}

impl Program {
    /// A program with the default input, time and spellings.
    pub fn new(name: &str, command: Vec<Template>, protocol: Protocol) -> Self {
        let timeout = Duration::from_secs(5);
        Self { name: name.to_owned(), command, protocol, timeout, ..Self::default() }
    }

    /// Fails unless its placeholders cover everything in which the cases differ, and its dialect fits them.
    pub fn validate(&self, cases: &[Case]) -> Result<(), CheckError> {
        let is_started_for_each = matches!(self.protocol, Protocol::PerPuzzle);
        if !is_started_for_each && self.command.iter().flat_map(Template::fields).count() > 0 {
            return Err(CheckError::PuzzleInArguments);
        }
        for case in cases {
            self.dialect.check(case.puzzle.setup().jugs())?;
        }
        let (code, input) = match &self.protocol {
            _ if self.reads_json() => return Ok(()),
            Protocol::Python { call: PythonCall::Code(code), .. } => {
                (Some(code), self.input.as_ref())
            }
            _ => (None, Some(self.input())),
        };
        validate_placeholders(self.command.iter().chain(code).chain(input), cases)
    }

    /// Whether it can be given any classic puzzle of `jug_count` jugs, as a scaling benchmark does.
    pub fn accepts_any_size(&self, jug_count: usize) -> bool {
        let cases = [2, 3].map(|size| Puzzle::classic(&vec![size; jug_count], size).ok());
        let cases = Vec::from_iter(cases.into_iter().flatten().map(|it| Case::new(it, None)));
        self.judge.is_none() && self.max_depth.is_none() && self.validate(&cases).is_ok()
    }

    /// A Python function gets its arguments as usual, and only answers in JSON.
    fn reads_json(&self) -> bool {
        self.uses_json && !matches!(self.protocol, Protocol::Python { .. })
    }

    /// What its process reads for one puzzle.
    pub(crate) fn format_input(&self, case: &Case) -> String {
        match &self.protocol {
            Protocol::Python { call, .. } => call.format_request(self, case),
            _ if self.uses_json => format_json_puzzle(case),
            _ => self.input().fill(case),
        }
    }

    pub(crate) fn parse_statistics(&self, output: &str) -> Statistics {
        if self.uses_json { Statistics::from_json(output) } else { Statistics::default() }
    }

    pub(crate) fn input(&self) -> &Template {
        self.input.as_ref().unwrap_or_else(|| Template::get_default_input())
    }

    /// Starts it for `case`, with `arguments` after its own.
    pub(crate) fn start(&self, case: &Case, arguments: &[&str]) -> Result<Process, CheckError> {
        if let Some(file) = self.file.as_ref().filter(|file| !file.exists()) {
            let problem = "there is no such file".to_owned();
            return Err(CheckError::CannotStart { program: file.display().to_string(), problem });
        }
        let mut words = self.command.iter().map(|word| word.fill(case));
        let executable = words.next().unwrap_or_default();
        let mut command = Command::new(&executable);
        // On Windows, Python would write to a pipe in a code page that lacks signs such as →.
        command.args(words).args(arguments).env("PYTHONIOENCODING", "utf-8");
        Process::start(command).map_err(|error| {
            let remedy = if matches!(self.protocol, Protocol::Python { .. }) {
                "install Python 3.8 or later, or give its path with --interpreter"
            } else {
                "write ./name for a file in this directory, put a script's interpreter first, and do \
                 not quote the whole command"
            };
            CheckError::CannotStart { program: executable, problem: format!("{error}; {remedy}") }
        })
    }

    /// Gives a new process all its input, and reads until it ends.
    pub(crate) fn run_to_end(
        &self,
        mut process: Process,
        input: &str,
        timeout: Duration,
    ) -> Response {
        process.send(input);
        process.close_input();
        let termination = match process.read_until(timeout, |_| false) {
            Err(StopReason::Ended(status)) if status.success() => Termination::Answered,
            Err(StopReason::Timeout) => create_timeout(timeout),
            Err(stop) => self.classify_stop(stop, &process),
            Ok(()) => Termination::Answered,
        };
        Response::new(process.take_output(), termination)
    }

    /// What it means that a process stopped before it had answered.
    pub(crate) fn classify_stop(&self, stop: StopReason, process: &Process) -> Termination {
        let status = match stop {
            StopReason::Timeout => return create_timeout(self.timeout),
            StopReason::OutputLimitExceeded => {
                return Termination::Failed(create_output_limit_fault());
            }
            StopReason::Ended(status) => status,
        };
        let error = find_error_line(&process.stderr()).map_or_default(|line| format!(": {line}"));
        let fault = Fault::new(Verdict::Crashed, format!("it ended with {status}{error}"));
        let Some(code) = status.code() else { return Termination::Failed(fault) };
        self.classify_exit_code(code, fault)
    }

    pub(crate) fn classify_exit_code(&self, code: i32, otherwise: Fault) -> Termination {
        if self.impossible_exit == Some(code) {
            Termination::ExitedImpossible
        } else {
            Termination::Exited(code, otherwise)
        }
    }
}

fn create_timeout(timeout: Duration) -> Termination {
    Termination::fail(Verdict::Timeout, format!("no answer within {timeout:?}"))
}

pub(crate) fn create_output_limit_fault() -> Fault {
    Fault::new(Verdict::Unreadable, format!("it printed more than {} MiB", MAX_OUTPUT_BYTES >> 20))
}
