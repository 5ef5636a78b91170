mod table;

use std::time::Duration;

use anyhow::{Result, ensure};
use itertools::{Itertools, join};
use waterjug::Tuning;
use waterjug_harness::{PuzzleSet, ScalingBenchmark, ScalingResults, ScalingSeries, SizeGroup};
use waterjug_model::{Cost, MAX_CAPACITY, format_count};
use waterjug_report::{
    build_slowdown_table, describe_ratios, format_gate_verdicts, format_verdict,
};
use waterjug_runs::{Gate, Kind, Manifest, Run, RunStatus};

use super::{
    check::SolverArgs,
    peak_memory,
    sweep::{format_failures, format_growth},
};
use crate::{
    args::{self, OutputArgs, SearchArgs},
    console,
    exit::Exit,
    provenance::{self, OptionValues},
    status,
};

const GATE_HEADING: &str = "A speed gate";
const DEFAULT_SAMPLE: u16 = 3;
/// The smallest sample whose confidence interval leaves out an outlier at each end.
const DEFAULT_GATE_SAMPLE: u16 = 9;

/// Measure how time and memory grow, with the size of the puzzles
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Without --out, the run gets a new directory under results/.

Examples:
  waterjug bench
  waterjug bench --jugs 3 --algorithms bfs,astar,pathfinding-bfs --budget 1
  waterjug bench --solver 'mine=--python jugs.py:solve' --baseline bfs")]
pub struct Bench {
    /// The numbers of jugs [default: 2,3,4, or 2 with --solver]
    #[arg(long, value_name = "K", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(2..=16))]
    jugs: Vec<u8>,

    /// The largest size [default: 10^18 for two jugs, 10^6 for more, or 10^7 with --solver]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(10..=MAX_CAPACITY))]
    max: Option<u64>,

    /// The built-in algorithms, all or none [default: those with a peer, and their peers; with --solver, a
    /// sweep's four, or with --baseline too, only the baseline]
    #[arg(long, value_name = "NAMES")]
    algorithms: Option<String>,

    #[command(flatten)]
    solvers: SolverArgs,

    /// The cost to minimise, for the algorithms that have a choice
    #[arg(long, value_name = "COST")]
    minimize: Option<Cost>,

    /// The number of puzzles of each size [default: 3, or 9 with --baseline]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    sample: Option<u16>,

    /// The seed of the puzzles
    #[arg(long, value_name = "S", default_value = "0")]
    seed: u64,

    /// Drop an algorithm from larger sizes once one solve takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "0.02", value_parser = args::parse_seconds)]
    budget: Duration,

    /// Compare each other solver's time with this one's, at each size
    #[arg(long, value_name = "NAME", help_heading = GATE_HEADING)]
    baseline: Option<String>,

    /// Fail if a solver takes more than this many times as long as the baseline, beyond the noise, at any size
    #[arg(long, value_name = "FACTOR", requires = "baseline", value_parser = args::parse_positive, help_heading = GATE_HEADING)]
    max_slowdown: Option<f64>,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    output: OutputArgs,
}

impl Bench {
    pub fn run(&self) -> Result<Exit> {
        let series = self.create_series();
        let tuned = args::parse_algorithms(&self.choose_algorithms(), &Tuning::default())?;
        let minimize = self.minimize.filter(|_| self.solvers.is_empty());
        args::note_unused_tuning(&tuned, &Tuning::default(), minimize);
        let circumstance = "in bench, whose puzzles are all solvable";
        console::note_unused_options([(self.search.no_precheck, "--no-precheck", circumstance)]);
        status::begin("Choosing the puzzles");
        let groups = series.create_groups();
        let set: PuzzleSet =
            groups.iter().flat_map(|group| group.cases.clone()).collect_vec().into();
        let solvers = self.solvers.start(&tuned, &set)?;
        let options = self.collect_option_values(&series);
        let mut manifest =
            provenance::create_manifest(Kind::Bench, options, &set, &solvers.factories)?;
        solvers.record_checksums(&mut manifest);
        let gate = self.create_gate(&manifest)?;
        manifest.gate.clone_from(&gate);
        let mut writer = self.output.open(manifest, self.output.overwrite_policy())?;
        let puzzles = format_count(set.count(), "puzzle");
        console::note(format!("Timing up to {puzzles} of {}.", format_count(groups.len(), "size")));

        let benchmark = ScalingBenchmark {
            factories: &solvers.factories,
            options: self.search.create_options(None),
            time_limit: self.budget,
            measure_peak_memory: &|timing, options| peak_memory::measure(&solvers, timing, options),
            gate: gate.as_ref(),
        };
        status::begin_counted("Timing", 0, set.count());
        let results = benchmark.run(&groups, |case, findings| {
            status::advance(1);
            writer.append_case(case, findings)
        })?;
        status::begin("Saving the run");
        let (run, _) = writer.finish(&results.timings)?;
        self.print_results(&run, &groups, &results)
    }

    fn print_results(
        &self,
        run: &Run,
        groups: &[SizeGroup],
        results: &ScalingResults,
    ) -> Result<Exit> {
        let Manifest { algorithms, gate, .. } = run.manifest();
        let ScalingResults { timings, tally, failures } = results;
        let mut lines =
            vec![table::create(groups, algorithms, timings).without_blank_columns().to_text()];
        lines.extend(table::get_note(algorithms).map(str::to_owned));
        let slowdowns = gate.as_ref().map_or_default(|it| it.list_slowdowns(algorithms, timings));
        if let Some(gate) = gate.as_ref().filter(|_| !slowdowns.is_empty()) {
            lines.push(build_slowdown_table(&slowdowns, gate.max_slowdown).to_text());
            lines.push(describe_ratios(&gate.baseline));
        }
        lines.extend(format_growth(run)?);
        lines.push(format_verdict(tally));
        lines.extend(format_failures(algorithms, failures));
        lines.extend(gate.iter().flat_map(|gate| format_gate_verdicts(gate, algorithms, timings)));
        lines.push(self.output.ensure_report(run)?);
        console::print_line(lines.join("\n"))?;
        // Some solvers, and the reference, are expected to give up on the largest sizes.
        Ok(match gate {
            _ if tally.failed() > 0 => RunStatus::Failed.into(),
            Some(gate) => gate.compute_status(algorithms, timings).into(),
            None => Exit::DONE,
        })
    }

    fn choose_algorithms(&self) -> String {
        match (&self.algorithms, &self.baseline) {
            (Some(names), _) => names.clone(),
            _ if self.solvers.is_empty() => {
                args::format_algorithm_names(|it| it.peer.is_some() || it.is_peer())
            }
            (None, None) => args::DEFAULT_ALGORITHMS.to_owned(),
            (None, Some(name))
                if !self.solvers.has_program(name) && waterjug::find(name).is_ok() =>
            {
                name.clone()
            }
            (None, Some(_)) => args::NO_ALGORITHMS.to_owned(),
        }
    }

    fn create_gate(&self, Manifest { algorithms, .. }: &Manifest) -> Result<Option<Gate>> {
        let Some(baseline) = self.baseline.clone() else { return Ok(None) };
        let names = algorithms.join(", ");
        ensure!(
            algorithms.contains(&baseline),
            "--baseline {baseline:?} is not in this run; name one of {names}"
        );
        ensure!(algorithms.len() > 1, "--baseline leaves nothing to compare; add another --solver");
        Ok(Some(Gate { baseline, max_slowdown: self.max_slowdown }))
    }

    fn create_series(&self) -> ScalingSeries {
        let has_programs = !self.solvers.is_empty();
        let default_jugs: &[u8] = if has_programs { &[2] } else { &[2, 3, 4] };
        let jugs = if self.jugs.is_empty() { default_jugs } else { &self.jugs };
        let default_max = if has_programs { ScalingSeries::MAX_PROGRAM_SIZE } else { MAX_CAPACITY };
        let default_sample =
            if self.baseline.is_some() { DEFAULT_GATE_SAMPLE } else { DEFAULT_SAMPLE };
        ScalingSeries {
            jugs: jugs.iter().copied().map(usize::from).sorted().dedup().collect(),
            max: self.max.unwrap_or(default_max),
            group_size: self.sample.unwrap_or(default_sample).into(),
            seed: self.seed,
            minimize: self.minimize,
            has_programs,
        }
    }

    fn collect_option_values(&self, series: &ScalingSeries) -> OptionValues {
        let mut values = OptionValues::default();
        values.record("jugs", Some(join(&series.jugs, ",")));
        values.record("max", Some(series.max));
        values.record("sample", Some(series.group_size));
        values.record("seed", Some(self.seed));
        values.record("budget", Some(format!("{:?}", self.budget)));
        values.record("minimize", self.minimize);
        self.search.record(&mut values);
        values
    }
}
