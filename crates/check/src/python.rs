//! Talking to `adapter.py`, which serves a Python function.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use waterjug_answers::{SEARCH_STATISTIC_WORDS, Statistics};
use waterjug_verify::{Case, Fault, Verdict};

use crate::{
    CheckError, Program, Template,
    process::{MAX_OUTPUT_BYTES, Process, StopReason, has_line},
    program::{Response, Termination, create_output_limit_fault},
};

/// Python gets at least this long to start and to load the file's imports.
const MIN_LOAD_TIMEOUT: Duration = Duration::from_secs(10);

/// The modules that `adapter.py` loads, each after those that it imports.
const MODULES: [(&str, &str); 5] = [
    ("waterjug_capture", include_str!("adapter/waterjug_capture.py")),
    ("waterjug_values", include_str!("adapter/waterjug_values.py")),
    ("waterjug_names", include_str!("adapter/waterjug_names.py")),
    ("waterjug_loader", include_str!("adapter/waterjug_loader.py")),
    ("waterjug_server", include_str!("adapter/waterjug_server.py")),
];

/// What to run in a Python file for each puzzle.
#[derive(Clone, Debug)]
pub enum PythonCall {
    /// The name of a function or `Class.method`, which gets the words of the program's input as its arguments.
    Function(String),
    /// Statements, of which the last expression is the answer.
    Code(Template),
}

/// One line from the adapter.
#[derive(Deserialize)]
struct Reply {
    message: Message,
    statistics: Statistics,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Message {
    /// The file is loaded. The text is empty unless it was cut short.
    Ready(String),
    Returned {
        text: String,
        has_printed: bool,
    },
    /// The call returned `None`, and printed this.
    Printed(String),
    Exited(i32),
    Failed(String),
}

impl PythonCall {
    /// Starts the adapter and waits for it to load the file. Also returns what it noticed.
    pub(crate) fn start(
        &self,
        file: &str,
        program: &Program,
        case: &Case,
    ) -> Result<(Process, Option<String>), CheckError> {
        let function = if let Self::Function(name) = self { name } else { "" };
        let settings = json!({
            "modules": MODULES,
            "file": file,
            "function": function,
            "sample_call": self.format_call(program, case),
            "work_words": SEARCH_STATISTIC_WORDS,
            "max_bytes": MAX_OUTPUT_BYTES,
            "is_judged_verbatim": program.judge.is_some(),
            "uses_json": program.uses_json,
            "imports": program.judge.map_or_default(|judge| judge.python_imports),
            "impossible_error": program.judge.and_then(|judge| judge.python_impossible_error),
        });
        let arguments = ["-B", "-X", "utf8", "-c", include_str!("adapter.py")];
        let mut process = program.start(case, &arguments)?;
        process.send(&format!("{settings}\n"));
        let reply = receive(&mut process, program.timeout.max(MIN_LOAD_TIMEOUT));
        let problem = match reply.map(|reply| reply.message) {
            Ok(Message::Ready(note)) => return Ok((process, Some(note).filter(|n| !n.is_empty()))),
            Ok(Message::Failed(problem)) => problem,
            Ok(_) => "the interpreter did not answer as Python does; check --interpreter".to_owned(),
            Err(StopReason::Timeout) => {
                "the file does not finish loading; put its own calls under if __name__ == \"__main__\""
                    .to_owned()
            }
            Err(stop) => {
                let termination = program.classify_stop(stop, &process);
                let reason = termination.fault().map_or("it ended", |fault| &fault.reason);
                format!("{reason}; --interpreter must be Python 3.8 or later")
            }
        };
        Err(CheckError::CannotStart { program: program.name.clone(), problem })
    }

    /// The line that asks the adapter for `case`.
    pub(crate) fn format_request(&self, program: &Program, case: &Case) -> String {
        let input = match (self, &program.input) {
            (Self::Code(_), Some(input)) => input.fill(case),
            _ => String::new(),
        };
        format!("{}\n", json!({ "call": self.format_call(program, case), "input": input }))
    }

    /// Waits for the answer to a request. Fails if the adapter itself has stopped.
    pub(crate) fn receive_response(
        program: &Program,
        process: &mut Process,
    ) -> Result<Response, StopReason> {
        let Reply { message, statistics } = receive(process, program.timeout)?;
        let (output, termination) = match message {
            Message::Returned { text, .. } if text.len() > MAX_OUTPUT_BYTES => {
                (String::new(), Termination::Failed(create_output_limit_fault()))
            }
            Message::Returned { text, has_printed } => {
                (text, Termination::Returned { has_printed })
            }
            Message::Printed(output) => (output, Termination::ReturnedNone),
            Message::Exited(code) => {
                let fault = Fault::new(Verdict::Crashed, format!("it called exit({code})"));
                (String::new(), program.classify_exit_code(code, fault))
            }
            Message::Failed(reason) | Message::Ready(reason) => {
                (String::new(), Termination::fail(Verdict::Crashed, reason))
            }
        };
        Ok(Response { statistics, ..Response::new(output, termination) })
    }

    /// The function's arguments, or the code to run.
    fn format_call(&self, program: &Program, case: &Case) -> String {
        match self {
            Self::Function(_) => program.input().fill(case),
            Self::Code(code) => code.fill(case),
        }
    }
}

fn receive(process: &mut Process, timeout: Duration) -> Result<Reply, StopReason> {
    // The adapter limits what it passes on, but JSON may write six bytes for each.
    process.max_output_bytes = 7 * MAX_OUTPUT_BYTES;
    process.read_until(timeout, has_line)?;
    let line = process.take_output();
    Ok(serde_json::from_str(&line).unwrap_or_else(|_| {
        let message = Message::Failed(format!("it said {line:?}"));
        Reply { message, statistics: Statistics::default() }
    }))
}
