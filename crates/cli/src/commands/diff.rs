use std::path::PathBuf;

use anyhow::Result;
use waterjug_report::format_diff;
use waterjug_runs::{Run, Tolerances};

use crate::{args, console, exit::Exit, status};

/// Find regressions between two runs
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  waterjug diff results/baseline results/sweep-002
  waterjug diff old new --tolerance 5 --max-slowdown 1.5 --format markdown")]
pub struct Diff {
    /// The run to compare with
    old: PathBuf,

    /// The run under test
    new: PathBuf,

    /// How far a row's expanded states may rise, in percent
    #[arg(long, value_name = "PERCENT", default_value = "0", value_parser = parse_percent)]
    tolerance: f64,

    /// Fail if an algorithm's times on solvable or on impossible puzzles grow by more than this factor [default: times never fail]
    #[arg(long, value_name = "FACTOR", value_parser = args::parse_positive)]
    max_slowdown: Option<f64>,

    /// How to write the differences
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Markdown,
}

fn parse_percent(text: &str) -> Result<f64, String> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number: &f64| *number >= 0.0);
    number.ok_or_else(|| "write a percentage of 0 or more, such as 5".to_owned())
}

impl Diff {
    pub fn run(&self) -> Result<Exit> {
        let tolerances =
            Tolerances { expanded_percent: self.tolerance, max_slowdown: self.max_slowdown };
        status::begin("Comparing the runs");
        let diff = waterjug_runs::diff(&Run::open(&self.old)?, &Run::open(&self.new)?, tolerances)?;
        console::print(format_diff(&diff, self.format == Format::Markdown))?;
        Ok(diff.compute_status().into())
    }
}
