//! A program that has been started, as a solver for the harness.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use waterjug_harness::{CountedClaim, SolverFactory, lock};
use waterjug_model::{Cost, ExternalTime, Options, Puzzle, Solver};
use waterjug_verify::{Case, Claim};

use crate::{
    CheckError, Program, Protocol,
    feedback::describe_scope,
    grade::{MAX_CONSECUTIVE_TIMEOUTS, MAX_TIMEOUTS},
    program::Response,
    reading::{Probe, ResponseReader, run_probes},
    session::Session,
};

/// A program that is known to start, and whose form of answer is settled. Its processes end when it
/// and its factories are dropped.
pub struct ProgramRunner {
    pub(crate) reader: ResponseReader,
    pub(crate) probes: Vec<Probe>,
    /// What the program's author should know about how it was loaded and read.
    pub(crate) notes: Vec<String>,
    idle_sessions: Mutex<Vec<Session>>,
    timeout_count: AtomicU64,
    consecutive_timeout_count: AtomicU64,
}

impl ProgramRunner {
    /// Starts `program`, and settles the form of its answers on the first few suitable `cases`.
    pub fn start(program: &Program, cases: &[Case]) -> Result<Arc<Self>, CheckError> {
        // The probes have a session of their own, so that a kept process gets each puzzle once.
        let mut session = Session::default();
        let needs_probes =
            program.form.is_none() || matches!(program.protocol, Protocol::Python { .. });
        let probes = if needs_probes { run_probes(program, &mut session, cases)? } else { vec![] };
        if let Some(case) = cases.first().filter(|_| probes.is_empty()) {
            // A program that cannot be started is an error, and not a failure on every puzzle.
            session.take_process(program, case)?;
        }
        let reader = ResponseReader::from_probes(program.clone(), &probes);
        let loading = session.note.map(|note| format!("While loading, {note}."));
        Ok(Arc::new(Self {
            notes: loading.into_iter().chain(reader.list_notes(&probes)).collect(),
            reader,
            probes,
            idle_sessions: Mutex::default(),
            timeout_count: AtomicU64::new(0),
            consecutive_timeout_count: AtomicU64::new(0),
        }))
    }

    pub fn program(&self) -> &Program {
        &self.reader.program
    }

    /// What its author should know about how it was loaded and read, and what is not verified.
    pub fn list_notes(&self) -> impl Iterator<Item = String> {
        let form = self.reader.form().filter(|form| !form.is_plan());
        let scope = form.map(|form| describe_scope(Some(form), self.program().allow_suboptimal));
        scope.into_iter().chain(self.notes.iter().cloned())
    }

    pub fn create_factory(self: &Arc<Self>) -> SolverFactory<'static> {
        let runner = Arc::clone(self);
        Box::new(move || {
            let (runner, time) = (Arc::clone(&runner), ExternalTime::default());
            Box::new(ProgramSolver { runner, time, last_answer: None })
        })
    }

    /// Whether it has timed out so often that its solvers give up on any further puzzle.
    pub fn is_stopped(&self) -> bool {
        self.timeout_count.load(Relaxed) >= MAX_TIMEOUTS
            || self.consecutive_timeout_count.load(Relaxed) >= MAX_CONSECUTIVE_TIMEOUTS.into()
    }

    /// Asks a process that no other thread is using.
    pub(crate) fn ask(&self, case: &Case) -> Response {
        let mut session = lock(&self.idle_sessions).pop().unwrap_or_default();
        let response = session.ask(self.program(), case);
        lock(&self.idle_sessions).push(session);
        if response.termination.is_timeout() {
            self.timeout_count.fetch_add(1, Relaxed);
            self.consecutive_timeout_count.fetch_add(1, Relaxed);
        } else if !self.is_stopped() {
            self.consecutive_timeout_count.store(0, Relaxed);
        }
        response
    }
}

struct ProgramSolver {
    runner: Arc<ProgramRunner>,
    time: ExternalTime,
    /// A timer asks one puzzle many times, and parsing a long plan takes longer than finding it.
    last_answer: Option<(Case, String, Claim)>,
}

impl Solver<CountedClaim> for ProgramSolver {
    fn name(&self) -> &str {
        &self.runner.program().name
    }

    fn objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        self.runner.reader.get_objective(minimize)
    }

    fn max_depth(&self) -> Option<u32> {
        self.runner.program().max_depth
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> CountedClaim {
        if self.runner.is_stopped() {
            return (Claim::GaveUp, None);
        }
        let case = Case::new(puzzle.clone(), options.minimize);
        let response = self.runner.ask(&case);
        self.time = response.get_time();
        let is_answer = response.termination.fault().is_none() && !response.output.is_empty();
        let claim = match self.last_answer.take() {
            Some((last, output, claim))
                if is_answer && last == case && output == response.output =>
            {
                claim
            }
            _ => self.runner.reader.parse_response(&response, &case),
        };
        self.last_answer = is_answer.then(|| (case, response.output, claim.clone()));
        (claim, response.statistics.to_counters())
    }

    fn get_external_time(&self) -> Option<ExternalTime> {
        Some(self.time)
    }
}
