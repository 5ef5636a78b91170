use std::num::NonZero;

use anyhow::Result;
use waterjug::{Audit, Case, ResultRow, Tuning, TuningError};
use waterjug_harness::{Failures, Settings, SweepEvent, SweepJob, audit_all};
use waterjug_model::{format_count, format_thousands};
use waterjug_report::{
    build_sweep_summary, describe_audit, describe_growth, format_scaling_verdict, format_verdict,
};
use waterjug_runs::{
    Kind, OverwritePolicy, Run, RunStatus, RunWriter, Shard, Summary, open_finished_run,
};

use super::check::SolverArgs;
use crate::{
    args::{self, OutputArgs, SearchArgs, SetArgs, TuningArgs},
    console::{self, sanitize_control_characters},
    exit::Exit,
    provenance, status,
};

const DEFAULT_MAX: u64 = 30;
const MAX_SHARDS: u64 = 1000;

/// Solve many puzzles with many algorithms; verify, time and chart them
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Without --out, the run gets a new directory under results/.

Examples:
  waterjug sweep
  waterjug sweep --jugs 3 --max 12 --algorithms bfs,astar
  waterjug sweep --max 12 --solver 'mine=--python jugs.py:solve'
  waterjug sweep --max 10000 --sample 100 --out big
  waterjug sweep --max 12 --heuristic 'near=min(abs(A-target),abs(B-target))'
  waterjug sweep --max 15 --only coprime,sorted --moves 8 --sample 30 --algorithms bfs --with-plans")]
pub struct Sweep {
    /// The built-in algorithms, all or none
    #[arg(long, value_name = "NAMES", default_value = args::DEFAULT_ALGORITHMS)]
    algorithms: String,

    #[command(flatten)]
    solvers: SolverArgs,

    #[command(flatten)]
    set: SetArgs,

    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::parse_threads, help_heading = "Long sweeps")]
    threads: Option<NonZero<usize>>,

    /// Do only part I of N, with no timing and no report; merge joins the parts
    #[arg(long, value_name = "I/N", value_parser = parse_shard, help_heading = "Long sweeps")]
    shard: Option<(u64, u64)>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    tuning: TuningArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Add each plan's moves to results.csv
    #[arg(long)]
    with_plans: bool,

    /// Continue the interrupted run in --out
    #[arg(long, requires = "out", conflicts_with = "overwrite", help_heading = "Long sweeps")]
    resume: bool,

    /// Skip the timing pass
    #[arg(long)]
    no_timing: bool,
}

fn parse_shard(text: &str) -> Result<(u64, u64), String> {
    let advice =
        || format!("write I/N, such as 2/8, with I from 1 to N and N at most {MAX_SHARDS}");
    let (index, count) = text.split_once('/').ok_or_else(advice)?;
    let shard = index.parse().ok().zip(count.parse().ok());
    shard
        .filter(|&(index, count)| 1 <= index && index <= count && count <= MAX_SHARDS)
        .ok_or_else(advice)
}

impl Sweep {
    pub fn run(&self) -> Result<Exit> {
        self.output.ensure_input_is_kept(self.set.puzzles.as_deref())?;
        let tuning = self.tuning.create_tuning()?;
        let algorithms = args::parse_algorithms(&self.algorithms, &tuning)?;
        args::note_unused_tuning(
            &algorithms,
            &tuning,
            self.set.rule.minimize.filter(|_| self.solvers.is_empty()),
        );
        let is_shard = self.shard.is_some();
        console::note_unused_options([
            (is_shard && self.no_timing, "--no-timing", "on a shard, which is never timed"),
            (is_shard && self.output.no_report, "--no-report", "on a shard, which has no report"),
        ]);
        let defaults = Settings::default();
        let settings = Settings {
            options: self.search.create_options(self.set.rule.minimize),
            threads: self.threads.unwrap_or(defaults.threads),
            with_plans: self.with_plans,
            has_tree_search: tuning.is_tree_search,
            ..defaults
        };
        let solver_count = algorithms.len() + self.solvers.count_programs();
        let (set, mut options) =
            self.set.create_set(&self.set.create_ranges(DEFAULT_MAX), solver_count as f64)?;
        tuning.order.check(set.jugs()).map_err(TuningError::Order)?;
        let solvers = self.solvers.start(&algorithms, &set)?;
        let factories = &solvers.factories;
        self.search.record(&mut options);
        self.tuning.record(&mut options);
        options.record("with-plans", self.with_plans.then_some("on"));
        let mut manifest = provenance::create_manifest(Kind::Sweep, options, &set, factories)?;
        solvers.record_checksums(&mut manifest);
        manifest.machine.threads = settings.threads.get();
        manifest.shard = self.shard.map(|(index, count)| Shard::new(index, count, set.count()));
        manifest.heuristics = tuning.heuristics.iter().map(ToString::to_string).collect();

        if self.resume
            && let Some(out) = &self.output.out
            && let Some((run, summary)) = open_finished_run(out, &manifest)?
        {
            console::note("This sweep has already finished, so nothing is solved again.");
            return print_summary(&self.output, &run, &summary, &Failures::default());
        }
        // The audit comes first, since it finds a heuristic that cannot be used. `merge` does a shard's.
        let audits = match self.shard {
            None => audit(set.cases(), set.count(), &tuning, &settings)?,
            Some(_) => Vec::new(),
        };
        let overwrite_policy =
            if self.resume { OverwritePolicy::Resume } else { self.output.overwrite_policy() };
        status::begin("Opening the run");
        let mut writer = self.output.open(manifest, overwrite_policy)?;
        note_size(&writer);
        writer.write_audits(&audits)?;
        let is_timed = !self.no_timing && !is_shard;
        let has_scaling_benchmark = is_timed
            && !self.output.no_report
            && self.set.is_classic()
            && tuning.suits_any_puzzle()
            && solvers.runners.iter().all(|runner| runner.program().accepts_any_size(set.jugs()));
        let job = SweepJob { set: &set, factories, settings, is_timed, has_scaling_benchmark };
        let (run, summary, failures) = job.run(writer, &|event| match event {
            SweepEvent::Solved(puzzle_count) => status::advance(puzzle_count),
            SweepEvent::Timing => status::begin("Timing"),
            SweepEvent::Saving => status::begin("Saving the run"),
        })?;
        solvers.note_stopped_programs();
        print_summary(&self.output, &run, &summary, &failures)
    }
}

/// Audits the heuristics of `tuning`, if it has any, on the `count` cases.
pub fn audit(
    cases: impl Iterator<Item = Case>,
    count: u64,
    tuning: &Tuning,
    settings: &Settings,
) -> Result<Vec<Audit>> {
    if tuning.heuristics.is_empty() {
        return Ok(Vec::new());
    }
    console::note(format_args!("Auditing {}.", format_count(tuning.heuristics.len(), "heuristic")));
    status::begin_counted("Auditing", 0, count);
    Ok(audit_all(cases, tuning, settings, status::advance)?)
}

/// A paragraph for each audit, with a sentence to a line.
pub fn format_audits(audits: &[Audit]) -> impl Iterator<Item = String> {
    audits.iter().map(|audit| describe_audit(audit).join("\n  "))
}

/// Announces the sweep that is about to begin.
fn note_size(writer: &RunWriter) {
    let puzzles = writer.manifest().count_own_puzzles();
    let algorithms = writer.manifest().algorithms.len() as u64;
    let size = format!(
        "Sweeping {} × {} = {}",
        format_count(puzzles, "puzzle"),
        format_count(algorithms, "algorithm"),
        format_count(puzzles * algorithms, "row")
    );
    console::note(match writer.count_resumed_puzzles() {
        0 => format!("{size}."),
        kept => format!("{size}, continuing after {}.", format_count(kept, "puzzle")),
    });
    status::begin_counted("Solving", writer.count_resumed_puzzles(), puzzles);
}

/// Draws the report of a finished sweep, and prints its summary.
pub fn print_summary(
    output: &OutputArgs,
    run: &Run,
    summary: &Summary,
    failures: &Failures,
) -> Result<Exit> {
    let manifest = run.manifest();
    let total = summary.compute_total();
    let (table, note) = build_sweep_summary(manifest, summary, &run.read_timings()?);
    let mut lines = vec![table.to_text(), note, format_verdict(&total)];
    lines.extend(format_scaling_verdict(manifest));
    lines.extend(format_failures(&manifest.algorithms, failures));
    lines.extend(format_growth(run)?);
    lines.extend(format_audits(&run.read_audits()?));
    lines.push(output.ensure_report(run)?);
    console::print_line(lines.join("\n"))?;
    // With more shards than puzzles, some shards are empty.
    let is_empty = manifest.count_own_puzzles() == 0;
    let status = if is_empty { RunStatus::Passed } else { total.compute_status() };
    Ok(status.max(manifest.get_scaling_status()).into())
}

/// How the time of each of a run's programs grows.
pub fn format_growth(run: &Run) -> Result<Vec<String>> {
    let manifest = run.manifest();
    if manifest.programs.is_empty() {
        return Ok(Vec::new());
    }
    let growth = describe_growth(manifest, &manifest.algorithms, &run.read_scaling_timings()?);
    let lines = growth.into_iter().flat_map(|conclusion| [conclusion.claim, conclusion.evidence]);
    Ok(lines.map(|line| sanitize_control_characters(&line)).collect())
}

pub fn format_failures(algorithms: &[String], failures: &Failures) -> impl Iterator<Item = String> {
    failures.iter().map(|(count, ResultRow { case, finding })| {
        sanitize_control_characters(&format!(
            "  {}, {} × {}. Smallest: {case}: {}.",
            algorithms[finding.algorithm],
            finding.verdict,
            format_thousands(count),
            finding.explanation.as_deref().unwrap_or_default()
        ))
    })
}
