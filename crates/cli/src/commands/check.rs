mod printer;
mod program;
mod solver_option;

use std::{num::NonZero, path::PathBuf};

use anyhow::{Result, bail, ensure};
use waterjug::{TunedAlgorithm, Tuning};
use waterjug_check::{
    Assignment, Checked, OnlineJudge, Program, Protocol, RunOutput, SubmissionBatch,
    kill_programs_on_signal,
};
use waterjug_harness::{PuzzleSet, Ranges};
use waterjug_model::{Goal, GoalKind, Place, Puzzle};
use waterjug_runs::{Kind, RunStatus};
use waterjug_verify::Case;

pub use self::solver_option::{SolverArgs, Solvers};
use self::{printer::Printer, program::ProgramArgs};
use crate::{
    args::{self, OutputArgs, SetArgs},
    console,
    exit::Exit,
    provenance::{self, OptionValues},
};

const DEFAULT_MAX: u64 = 6;
/// The number of random puzzles at a judge's full size.
const DEFAULT_JUDGE_SAMPLE: u64 = 100;

/// Check your own solver, in any language, and show the smallest puzzles that it gets wrong
#[derive(Debug, clap::Args)]
#[command(after_help = "\
By default the program reads one line, \"a b target\", and prints a plan, the least cost, or yes or no.

Examples:
  waterjug check -- ./solver
  waterjug check -- node jugs.js {a} {b} {target}
  waterjug check --python jugs.py:solve --allow-suboptimal
  waterjug check --python jugs.py --call 'Jugs([{a}, {b}]).solve({target})'
  waterjug check --judge spoj-pour1 -- ./pour1
  waterjug check --python {program}:solve --each submissions/*.py")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent flags")]
pub struct Check {
    /// How many copies of the program run at once [default: one for each core, or 1 with --batch or --python; --multi-case always runs 1]
    #[arg(long, value_name = "N", value_parser = args::parse_threads, help_heading = program::RUNNING_HEADING)]
    threads: Option<NonZero<usize>>,

    #[command(flatten)]
    program: ProgramArgs,

    #[command(flatten)]
    set: SetArgs,

    /// Check just one puzzle: this goal, with one value for each jug in --capacities
    #[arg(long, value_name = "GOAL", requires = "capacities", conflicts_with_all = ["targets", "sample", "only", "moves"])]
    target: Option<Goal>,

    /// Add jugs of capacity 0
    #[arg(long, conflicts_with_all = ["capacities", "puzzles"])]
    with_zero: bool,

    /// Add capacities up to 10,007
    #[arg(long, conflicts_with_all = ["capacities", "puzzles"])]
    with_large: bool,

    #[command(flatten)]
    output: OutputArgs,

    /// The built-in algorithms to put beside the program in --out, or none
    #[arg(long, value_name = "NAMES", default_value = args::DEFAULT_ALGORITHMS, requires = "out")]
    algorithms: String,

    /// Add each plan's moves to results.csv in --out
    #[arg(long, requires = "out")]
    with_plans: bool,

    /// Leave the times out of --out and grades.csv
    #[arg(long)]
    no_timing: bool,

    /// Write a JUnit report, with a test for each puzzle
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
}

impl Check {
    pub fn run(&self) -> Result<Exit> {
        self.output.ensure_input_is_kept(self.set.puzzles.as_deref())?;
        let assignment = self.create_assignment()?;
        let programs = self.program.create_programs()?;
        for (index, program) in programs.iter().enumerate() {
            let out = assignment.get_run_directory(index, program);
            if let Some(run) = &assignment.run {
                OutputArgs { out, ..self.output.clone() }.ensure_report_writable(&run.manifest)?;
            }
        }
        self.note_unused_options(&programs);
        kill_programs_on_signal()?;

        let mut printer = Printer { args: self, assignment: &assignment };
        let all = assignment.check(&programs, &mut printer)?;

        if let Some(batch) = &assignment.batch {
            let (overview, path) = (printer::create_overview(&all).to_text(), batch.grades_path());
            console::print_line(format!("\n{overview}\nThe grades are in {}.", path.display()))?;
        }
        let statuses: Option<Vec<RunStatus>> = all.iter().map(Checked::compute_status).collect();
        let worst = statuses.and_then(|statuses| statuses.into_iter().max());
        Ok(worst.map_or(Exit::BAD_INPUT, Exit::from))
    }

    fn note_unused_options(&self, programs: &[Program]) {
        let OutputArgs { out, overwrite, no_report } = &self.output;
        let is_multi_case = |program: &Program| matches!(program.protocol, Protocol::MultiCase(_));
        let has_output = out.is_some() || self.program.has_submissions();
        let ignores_threads = self.threads.is_some() && programs.iter().all(is_multi_case);
        console::note_unused_options([
            (*overwrite && !has_output, "--overwrite", "without --out"),
            (*no_report && out.is_none(), "--no-report", "without --out"),
            (self.no_timing && !has_output, "--no-timing", "without --out"),
            (ignores_threads, "--threads", "on a program that reads many puzzles"),
        ]);
    }

    fn create_assignment(&self) -> Result<Assignment> {
        let (set, options) = self.create_puzzles()?;
        let has_free_goal = |goal: &Goal| matches!(goal, Goal::Amount(Place::Any, _));
        let OutputArgs { out, overwrite, .. } = self.output.clone();
        Ok(Assignment {
            is_goal_adjustable: self.set.puzzles.is_none() && self.target.iter().all(has_free_goal),
            threads: self.threads,
            is_timed: !self.no_timing && (out.is_some() || self.program.has_submissions()),
            has_scaling_benchmark: self.set.is_classic() && self.target.is_none(),
            run: out.clone().map(|out| self.create_run_output(out, &set, options)).transpose()?,
            batch: self
                .program
                .has_submissions()
                .then_some(SubmissionBatch { directory: out, overwrite }),
            junit: self.junit.clone(),
            ..Assignment::new(set.cases().collect())
        })
    }

    fn create_run_output(
        &self,
        directory: PathBuf,
        set: &PuzzleSet,
        mut options: OptionValues,
    ) -> Result<RunOutput> {
        options.record("with-plans", self.with_plans.then_some("on"));
        options.record("answer", self.program.answer);
        options.record("allow-suboptimal", self.program.allow_suboptimal.then_some("on"));
        options.record("judge", self.program.judge.map(|judge| judge.name));
        options.record("with-zero", self.with_zero.then_some("on"));
        options.record("with-large", self.with_large.then_some("on"));
        options.record("max-depth", self.program.max_depth);
        let built_ins = waterjug_harness::create_factories(&self.list_built_in_algorithms()?);
        let manifest = provenance::create_manifest(Kind::Check, options, set, &built_ins)?;
        let overwrite_policy = self.output.overwrite_policy();
        Ok(RunOutput { directory, overwrite_policy, manifest, built_ins })
    }

    /// The built-in algorithms. A `dfs` among them gets the program's limit on depth.
    fn list_built_in_algorithms(&self) -> Result<Vec<TunedAlgorithm>> {
        let plain = args::parse_algorithms(&self.algorithms, &Tuning::default())?;
        let has_dfs = plain.iter().any(|tuned| tuned.algorithm.accepts_depth_limit());
        let max_depth = self.program.max_depth.filter(|_| has_dfs);
        Ok(args::parse_algorithms(&self.algorithms, &Tuning { max_depth, ..Tuning::default() })?)
    }

    /// The puzzles, smallest first. Unless they are named outright, the edge cases are among them.
    fn create_puzzles(&self) -> Result<(PuzzleSet, OptionValues)> {
        let mut ranges =
            Ranges { with_out_of_range_targets: true, ..self.set.create_ranges(DEFAULT_MAX) };
        if let Some(judge) = self.program.judge {
            if self.target.is_none() {
                return self.create_judge_puzzles(judge);
            }
            (ranges.goal, ranges.minimize) = (GoalKind::Amount(judge.place), judge.minimize);
        }
        if let Some(goal) = &self.target {
            ensure!(
                ranges.capacities.iter().all(|span| span.first == span.last),
                "--target is for one puzzle; give one value for each jug, or use --targets"
            );
            let capacities: Vec<u64> = ranges.capacities.iter().map(|span| span.first).collect();
            let goal = match (goal, ranges.goal) {
                (&Goal::Amount(Place::Any, amount), GoalKind::Amount(place)) => {
                    Goal::Amount(place, amount)
                }
                (Goal::State(_), GoalKind::State) => goal.clone(),
                (_, kind) if kind == GoalKind::default() || self.program.judge.is_some() => {
                    goal.clone()
                }
                (_, GoalKind::State) => bail!(
                    "--target {goal} is not a whole state; give each jug's level, or leave out --goal"
                ),
                _ => bail!("--target {goal} already says where the amount goes; leave out --goal"),
            };
            let setup = self.set.rule.create_setup(&capacities, &ranges.start)?;
            let case = Case::new(Puzzle::new(setup, goal)?, ranges.minimize);
            let mut options = OptionValues::default();
            options.record("puzzle", Some(&case));
            return Ok((vec![case].into(), options));
        }
        let mut extra = Vec::new();
        if self.set.puzzles.is_none() && self.set.capacities.is_empty() {
            extra = ranges.create_edge_cases(self.with_zero, self.with_large)?;
            if self.set.sample.is_some() {
                extra.extend(ranges.create_scaled_edge_cases()?);
            }
        }
        let (set, options) = self.set.create_set(&ranges, 1.0)?;
        Ok((set.sort_by_size(extra)?, options))
    }

    fn create_judge_puzzles(&self, judge: &OnlineJudge) -> Result<(PuzzleSet, OptionValues)> {
        let OnlineJudge { name, max_value, .. } = *judge;
        ensure!(
            self.set.capacities.is_empty() && self.set.rule.create_defaults().avoid.is_empty(),
            "--judge chooses the puzzles; add --target to check one, or use --max for smaller ones"
        );
        let max = self.set.max.unwrap_or(max_value);
        ensure!(max <= max_value, "{name} has capacities up to {max_value}; lower --max");
        let sample_size = self.set.sample.unwrap_or(DEFAULT_JUDGE_SAMPLE);
        let seed = self.set.seed.unwrap_or(0);
        let mut options = OptionValues::default();
        options.record("max", Some(max));
        options.record("sample", Some(sample_size));
        options.record("seed", Some(seed));
        let set = PuzzleSet::from(judge.create_cases(max, sample_size, seed)?);
        Ok((set.sort_by_size(Vec::new())?, options))
    }
}
