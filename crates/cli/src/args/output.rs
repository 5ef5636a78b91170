//! Where a run is written.

use std::path::{Path, PathBuf};

use anyhow::Result;
use waterjug_report::{Report, ReportOptions, ensure_report_writable};
use waterjug_runs::{
    Inventory, Manifest, OverwritePolicy, PAGE, Run, RunWriter, create_numbered_directory,
};

use crate::{console, status};

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// The run's directory, which must be new or empty
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Replace the run that is in --out; other files there are kept
    #[arg(long)]
    pub overwrite: bool,

    /// Skip the charts, tables and page
    #[arg(long)]
    pub no_report: bool,
}

impl OutputArgs {
    pub fn overwrite_policy(&self) -> OverwritePolicy {
        if self.overwrite { OverwritePolicy::Overwrite } else { OverwritePolicy::Refuse }
    }

    /// Opens `--out`, or else a new directory under `results/`. Call it once all else is known to be valid.
    pub fn open(&self, manifest: Manifest, overwrite_policy: OverwritePolicy) -> Result<RunWriter> {
        let is_unused = self.overwrite && self.out.is_none();
        console::note_unused_options([(is_unused, "--overwrite", "without --out")]);
        let directory = match &self.out {
            Some(directory) => directory.clone(),
            None => create_numbered_directory(Path::new("results"), &manifest.kind.to_string())?,
        };
        if overwrite_policy != OverwritePolicy::Refuse && self.needs_report(&manifest) {
            ensure_report_writable(&directory, &manifest)?;
        }
        Ok(RunWriter::open(&directory, manifest, overwrite_policy)?)
    }

    /// Fails if replacing the run in `--out` would leave no room for the new run's report.
    pub fn ensure_report_writable(&self, new: &Manifest) -> Result<()> {
        match &self.out {
            Some(out) if self.overwrite && !self.no_report => Ok(ensure_report_writable(out, new)?),
            _ => Ok(()),
        }
    }

    /// Fails if `--overwrite` would delete `input`.
    pub fn ensure_input_is_kept(&self, input: Option<&Path>) -> Result<()> {
        match input.zip(self.out.as_ref()) {
            Some((input, out)) if self.overwrite => {
                Ok(waterjug_runs::ensure_input_is_kept(input, out)?)
            }
            _ => Ok(()),
        }
    }

    fn needs_report(&self, manifest: &Manifest) -> bool {
        !self.no_report && manifest.shard.is_none()
    }

    /// Draws the report of a finished run, unless it has one. Returns a line with their paths.
    pub fn ensure_report(&self, run: &Run) -> Result<String> {
        let directory = run.directory();
        let page = directory.join(PAGE);
        if self.needs_report(run.manifest()) && !page.exists() {
            status::begin("Drawing the report");
            Report::read(run, ReportOptions::default())?.write(directory)?;
        }
        Ok(if Inventory::read(directory).is_ok_and(|inventory| inventory.is_unmodified(PAGE)) {
            format!("The run is in {}; open {}.", directory.display(), page.display())
        } else {
            format!("The run is in {}.", directory.display())
        })
    }
}
