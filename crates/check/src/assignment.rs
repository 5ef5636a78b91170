//! Checking one or more programs on the same puzzles, and writing the files that were asked for.

use std::{
    iter::chain,
    num::NonZero,
    path::{Path, PathBuf},
};

use waterjug_harness::{
    PuzzleSet, Settings, SolverFactory, borrow_factory, run_short_benchmark, time_sample,
};
use waterjug_runs::{
    Feedback, Inventory, Manifest, OptionalColumn, OverwritePolicy, RunError, RunStatus, RunWriter,
    SCALING, ensure_usable,
};
use waterjug_verify::Case;

use crate::{
    CheckError, Example, Grade, Program, ProgramRunner, Protocol, SubmissionBatch, check::Check,
    feedback::create_feedback, junit,
};

/// The puzzles to ask, and where to record the answers.
#[derive(Default)]
pub struct Assignment {
    /// The puzzles, in the order in which they are asked.
    pub cases: Vec<Case>,
    /// Whether the user could move the target with `--goal`, so that a hint may offer that.
    pub is_goal_adjustable: bool,
    /// How many copies of a program run at once. By default, one for each core if it is started
    /// for each puzzle, and otherwise one.
    pub threads: Option<NonZero<usize>>,
    /// Whether to time the programs, and whether on a scaling series too.
    pub is_timed: bool,
    pub has_scaling_benchmark: bool,
    /// Where to write a run for each program.
    pub run: Option<RunOutput>,
    /// Where to write a row of grades for each program.
    pub batch: Option<SubmissionBatch>,
    pub junit: Option<PathBuf>,
}

pub struct RunOutput {
    /// The run's directory. A batch has one within it for each program.
    pub directory: PathBuf,
    /// What to do if there is a run in it.
    pub overwrite_policy: OverwritePolicy,
    /// The description of a run of just the `built_ins`.
    pub manifest: Manifest,
    /// The solvers to put beside the program.
    pub built_ins: Vec<SolverFactory<'static>>,
}

/// One program's check.
#[derive(Debug)]
pub struct Checked {
    pub name: String,
    /// Its grade, or why it could not be started.
    pub grade: Result<Grade, String>,
    pub feedback: Feedback,
    /// The directory of its run, if one was written.
    pub run: Option<PathBuf>,
}

impl Checked {
    /// Its status, unless it could not be started.
    pub fn compute_status(&self) -> Option<RunStatus> {
        self.grade.as_ref().ok().map(|grade| grade.tally.compute_status())
    }
}

/// Receives a check's progress. `()` ignores it.
pub trait Observer: Send {
    /// An error of the check or of the observer.
    type Error: From<CheckError>;

    fn begin(&mut self, _program: &Program) {}

    /// It has answered one more puzzle.
    fn advance(&mut self) {}

    /// It has answered them all, and any timing begins.
    fn begin_timing(&mut self) {}

    /// The command that checks the program at `index` on just this example.
    fn format_repeat_command(&self, _index: usize, _example: &Example) -> Option<String> {
        None
    }

    /// The check of the program at `index` has ended.
    fn end(&mut self, _index: usize, _checked: &Checked) -> Result<(), Self::Error> {
        Ok(())
    }
}

impl Observer for () {
    type Error = CheckError;
}

impl Assignment {
    /// An assignment of these puzzles that writes no file. Their answer keys are dropped: a program
    /// is judged by the reference alone, so that a wrong key cannot fail it.
    pub fn new(mut cases: Vec<Case>) -> Self {
        for case in &mut cases {
            case.expected = None;
        }
        Self { cases, ..Self::default() }
    }

    /// Checks each program in turn. No file changes until every option and input is known to be good.
    pub fn check<O: Observer>(
        &self,
        programs: &[Program],
        observer: &mut O,
    ) -> Result<Vec<Checked>, O::Error> {
        let earlier_runs = self.ensure_ready(programs)?;
        let mut all = Vec::new();
        for (index, program) in programs.iter().enumerate() {
            observer.begin(program);
            let directory = self.get_run_directory(index, program);
            let (grade, feedback, run) =
                match self.check_one(index, program, directory.as_deref(), observer) {
                    Ok((grade, feedback)) => (Ok(grade), feedback, directory),
                    // One submission that does not start must not cost the others their grades.
                    Err(error @ CheckError::CannotStart { .. }) if self.batch.is_some() => {
                        (Err(error.to_string()), Feedback::default(), None)
                    }
                    Err(error) => return Err(error.into()),
                };
            all.push(Checked { name: program.name.clone(), grade, feedback, run });
            observer.end(index, &all[index])?;
        }
        if let Some(batch) = &self.batch {
            batch.record(&all, self.cases.len(), earlier_runs)?;
        }
        if let Some(path) = &self.junit {
            junit::write(path, &all, &self.cases)?;
        }
        Ok(all)
    }

    /// The directory for the run of the program at `index`, if runs are written.
    pub fn get_run_directory(&self, index: usize, program: &Program) -> Option<PathBuf> {
        let directory = &self.run.as_ref()?.directory;
        Some(match self.batch {
            Some(_) => directory.join(SubmissionBatch::format_run_name(index, &program.name)),
            None => directory.clone(),
        })
    }

    /// Checks all that can be checked without running anything. Returns the runs of the batch
    /// that this one replaces, if it replaces one.
    fn ensure_ready(&self, programs: &[Program]) -> Result<Option<Vec<PathBuf>>, CheckError> {
        if let Some(path) = &self.junit {
            junit::ensure_replaceable(path)?;
        }
        let earlier_runs =
            self.batch.as_ref().map_or(Ok(None), |it| it.find_earlier_runs(programs))?;
        for (index, program) in programs.iter().enumerate() {
            program.validate(&self.cases)?;
            let directory = self.get_run_directory(index, program);
            let Some((run, directory)) = self.run.as_ref().zip(directory) else { continue };
            if run.manifest.algorithms.contains(&program.name) {
                return Err(CheckError::NameTaken(program.name.clone()));
            }
            let old = ensure_usable(&directory, run.overwrite_policy)?;
            if self.is_timed && self.has_scaling_benchmark {
                Inventory::read(&directory)?.ensure_writable(SCALING)?;
            }
            let is_earlier_run = earlier_runs.iter().flatten().any(|run| *run == directory);
            let is_foreign =
                old.is_some_and(|old| old.checked_program.as_ref() != Some(&program.name));
            if self.batch.is_some() && is_foreign && !is_earlier_run {
                return Err(CheckError::ForeignRun(directory));
            }
        }
        Ok(earlier_runs)
    }

    fn check_one(
        &self,
        index: usize,
        program: &Program,
        directory: Option<&Path>,
        observer: &mut impl Observer,
    ) -> Result<(Grade, Feedback), CheckError> {
        let runner = ProgramRunner::start(program, &self.cases)?;
        let mut settings = Settings::default();
        if !matches!(program.protocol, Protocol::PerPuzzle) {
            settings.threads = NonZero::<usize>::MIN;
        }
        settings.threads = self.threads.unwrap_or(settings.threads);
        let run = self.run.as_ref().zip(directory);
        let mut writer = run.map(|(run, it)| run.open(it, program, &settings)).transpose()?;
        settings.with_plans =
            writer.as_ref().is_some_and(|it| it.manifest().has(OptionalColumn::Plan));
        let built_ins = self.run.as_ref().map_or_default(|run| &run.built_ins[..]);

        let check = Check::new(&runner, self);
        let factories =
            Vec::from_iter(chain([check.create_factory()], built_ins.iter().map(borrow_factory)));
        let mut grade = check.run(&factories, &settings, writer.as_mut(), || observer.advance())?;

        observer.begin_timing();
        let set = PuzzleSet::from(self.cases.clone());
        let own_factory = grade.stopped.is_none().then(|| runner.create_factory());
        let factories = Vec::from_iter(chain(&own_factory, built_ins).map(borrow_factory));
        let is_sampled = self.is_timed && writer.is_some();
        let timings =
            if is_sampled { time_sample(&set, &factories, &settings.options) } else { vec![] };
        let mut scaling = None;
        if self.is_timed && grade.tally.failed() == 0 {
            if self.has_scaling_benchmark && program.accepts_any_size(set.jugs()) {
                let minimize = self.cases.first().and_then(|case| case.minimize);
                scaling = run_short_benchmark(set.jugs(), minimize, &factories, settings.options);
            }
            grade.add_speed(&program.name, set.jugs(), scaling.as_ref());
        }

        let format_repeat_command =
            |example: &Example| observer.format_repeat_command(index, example);
        let feedback = create_feedback(program, &self.cases, &grade, format_repeat_command);
        if let Some(mut writer) = writer {
            if let Some(scaling) = scaling {
                writer.write_scaling(&scaling.timings, &scaling.tally)?;
            }
            writer.set_feedback(feedback.clone());
            writer.finish(&timings)?;
        }
        Ok((grade, feedback))
    }
}

impl RunOutput {
    fn open(
        &self,
        directory: &Path,
        program: &Program,
        settings: &Settings,
    ) -> Result<RunWriter, RunError> {
        let mut manifest = self.manifest.clone();
        manifest.algorithms.insert(0, program.name.clone());
        manifest.checked_program = Some(program.name.clone());
        manifest.programs.insert(program.name.clone(), program.compute_checksum());
        manifest.machine.threads = settings.threads.get();
        RunWriter::open(directory, manifest, self.overwrite_policy)
    }
}
