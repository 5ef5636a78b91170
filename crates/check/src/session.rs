//! Asking a program one puzzle after another. A process that breaks down is started again.

use std::time::{Duration, Instant};

use waterjug_verify::{Case, Verdict};

use crate::{
    CheckError, Program, Protocol, PythonCall,
    process::{Process, StopReason, has_line},
    program::{Response, Termination},
};

/// How long to wait, after a kept program's first few answers, for lines that should not follow.
const EXTRA_LINE_DELAY: Duration = Duration::from_millis(20);
const DELAYED_ANSWER_COUNT: u32 = 3;
/// How long to wait for an answer that may have been stuck in the program's buffer.
const FLUSH_TIMEOUT: Duration = Duration::from_millis(300);

/// Each call must be given the same program.
#[derive(Default)]
pub(crate) struct Session {
    /// A process that is kept running.
    kept: Option<Process>,
    answers: u32,
    /// What was noticed when the program was started.
    pub(crate) note: Option<String>,
}

impl Session {
    /// A process that is ready for `case`: the kept one, or else a new one.
    pub(crate) fn take_process(
        &mut self,
        program: &Program,
        case: &Case,
    ) -> Result<Process, CheckError> {
        if let Some(mut process) = self.kept.take() {
            process.inherit_affinity();
            return Ok(process);
        }
        self.answers = 0;
        let Protocol::Python { file, call } = &program.protocol else {
            return program.start(case, &[]);
        };
        let (process, note) = call.start(file, program, case)?;
        self.note = note;
        Ok(process)
    }

    /// A program that started once and then does not has failed that puzzle.
    pub(crate) fn ask(&mut self, program: &Program, case: &Case) -> Response {
        self.try_ask(program, case).unwrap_or_else(|error| {
            Response::new(String::new(), Termination::fail(Verdict::Crashed, error.to_string()))
        })
    }

    pub(crate) fn try_ask(
        &mut self,
        program: &Program,
        case: &Case,
    ) -> Result<Response, CheckError> {
        if let Protocol::MultiCase(format) = &program.protocol {
            return Ok(format.ask_all(program, std::slice::from_ref(case))?.remove(0));
        }
        let (input, start_time) = (program.format_input(case), Instant::now());
        let mut process = self.take_process(program, case)?;
        let mut response = match &program.protocol {
            Protocol::Batch => {
                let response = self.ask_for_line(program, &mut process, &input);
                self.answers = self.answers.saturating_add(1);
                self.kept = response.termination.fault().is_none().then_some(process);
                response
            }
            Protocol::Python { .. } => {
                process.send(&input);
                let response = PythonCall::receive_response(program, &mut process);
                let fail =
                    |stop| Response::new(String::new(), program.classify_stop(stop, &process));
                let response = response.map_err(fail);
                self.kept = response.is_ok().then_some(process);
                let (Ok(response) | Err(response)) = response;
                return Ok(Response { elapsed: start_time.elapsed(), ..response });
            }
            _ => program.run_to_end(process, &input, program.timeout),
        };
        // An answer's own time leaves out any wait for extra lines.
        if response.elapsed.is_zero() {
            response.elapsed = start_time.elapsed();
        }
        response.statistics = program.parse_statistics(&response.output);
        Ok(response)
    }

    fn ask_for_line(&self, program: &Program, process: &mut Process, input: &str) -> Response {
        let extra_lines = || {
            let reason = "it printed extra lines; with --batch it must print exactly one line for each puzzle";
            Termination::fail(Verdict::Unreadable, reason)
        };
        process.poll();
        let unread_output = process.take_output();
        if !unread_output.trim().is_empty() {
            return Response::new(unread_output, extra_lines());
        }

        let start_time = Instant::now();
        process.send(input);
        if let Err(stop) = process.read_until(program.timeout, has_line) {
            let termination = Self::classify_missing_line(program, stop, process);
            return Response::new(process.take_output(), termination);
        }
        let elapsed = start_time.elapsed();
        if self.answers < DELAYED_ANSWER_COUNT {
            std::thread::sleep(EXTRA_LINE_DELAY);
            process.poll();
        }
        let output = process.take_output();
        let has_extra_lines = output.lines().skip(1).any(|line| !line.trim().is_empty());
        let termination = if has_extra_lines { extra_lines() } else { Termination::Answered };
        Response { elapsed, ..Response::new(output, termination) }
    }

    fn classify_missing_line(
        program: &Program,
        stop: StopReason,
        process: &mut Process,
    ) -> Termination {
        match stop {
            StopReason::Ended(status) if status.success() => {
                let reason = "it ended without a line of answer; with --batch it must read until its input closes";
                return Termination::fail(Verdict::Crashed, reason);
            }
            StopReason::Timeout => {
                process.close_input();
                if process.read_until(FLUSH_TIMEOUT, has_line).is_ok() {
                    let reason = "it answered only when its input was closed; with --batch it must read line by \
                                  line and flush each answer, which --multi-case does not need";
                    return Termination::fail(Verdict::Timeout, reason);
                }
            }
            _ => {}
        }
        program.classify_stop(stop, process)
    }
}
