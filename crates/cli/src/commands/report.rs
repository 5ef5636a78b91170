use std::path::PathBuf;

use anyhow::Result;
use waterjug_charts::{Format, Size};
use waterjug_model::format_count;
use waterjug_report::{ReportOptions, write_report};
use waterjug_runs::Run;

use crate::{
    args::{create_enum_parser, parse_size},
    console,
    exit::Exit,
    status,
};

/// Draw a run's charts, tables and page again, from its files alone
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  waterjug report results/sweep-001 --formats pdf
  waterjug report results/sweep-001 --algorithms bfs,ucs --size 640x400 --out slides")]
pub struct Report {
    /// The run's directory
    #[arg(value_name = "DIR")]
    run: PathBuf,

    /// Show only these algorithms
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    algorithms: Vec<String>,

    /// The page's title, which also goes before each chart's
    #[arg(long)]
    title: Option<String>,

    /// Leave the title and note out of each chart, for a caption to give
    #[arg(long)]
    no_titles: bool,

    /// The exact size of the charts, in pixels; a PNG has twice as many each way [default: about 880x480, as each needs]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,

    /// The formats of the charts; those already in the directory are drawn again too
    #[arg(long, value_delimiter = ',', value_parser = create_enum_parser::<Format>(), default_value = "svg,png")]
    formats: Vec<Format>,

    /// Write the report here, and leave the run's own as it is
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Replace a report that is already in --out
    #[arg(long, requires = "out")]
    overwrite: bool,
}

impl Report {
    pub fn run(&self) -> Result<Exit> {
        let algorithms =
            if self.algorithms == ["all"] { Vec::new() } else { self.algorithms.clone() };
        let options = ReportOptions {
            algorithms,
            title: self.title.clone(),
            with_titles: !self.no_titles,
            size: self.size.unwrap_or_default(),
            formats: self.formats.clone(),
        };
        let directory = self.out.as_ref().unwrap_or(&self.run);
        status::begin("Drawing the report");
        let run = Run::open(&self.run)?;
        let (report, page) = write_report(&run, options, directory, self.overwrite)?;
        let charts = format_count(report.charts().len(), "chart");
        console::print_line(format!("Drew {charts}; open {}.", page.display()))?;
        Ok(Exit::DONE)
    }
}
