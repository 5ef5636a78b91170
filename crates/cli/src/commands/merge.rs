use std::path::PathBuf;

use anyhow::{Context, Result};
use waterjug::Tuning;
use waterjug_harness::{Failures, Settings};
use waterjug_runs::Shards;

use super::sweep::{audit, print_summary};
use crate::{args::OutputArgs, exit::Exit, provenance, status};

/// Join the shards of one sweep
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  waterjug merge part-1 part-2 part-3 --out whole")]
pub struct Merge {
    /// The directory of every shard, in any order
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Merge {
    pub fn run(&self) -> Result<Exit> {
        let out =
            self.output.out.as_ref().context("the merged run needs a directory; add --out DIR")?;
        status::begin("Reading the shards");
        let shards = Shards::open(&self.shards)?;
        let sweep = shards.manifest();
        let order =
            sweep.options.get("order").map(|order| order.parse()).transpose()?.unwrap_or_default();
        let tuning = Tuning {
            order,
            heuristics: Tuning::parse_heuristics(&sweep.heuristics)?,
            ..Tuning::default()
        };
        self.output.ensure_report_writable(sweep)?;

        // The audit can refuse a heuristic, so it comes before anything is replaced.
        let mut unreadable = Ok(());
        let cases = shards
            .read_cases()?
            .map_while(|case| case.map_err(|error| unreadable = Err(error)).ok());
        let audits = audit(cases, sweep.puzzles, &tuning, &Settings::default())?;
        unreadable?;

        status::begin("Merging");
        let mut writer =
            shards.merge(out, self.output.overwrite, &provenance::format_command_line())?;
        writer.write_audits(&audits)?;
        let (run, summary) = writer.finish(&[])?;
        print_summary(&self.output, &run, &summary, &Failures::default())
    }
}
