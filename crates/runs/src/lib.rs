//! A run's directory: writing, reading, comparing and merging its files.
//!
//! A run is what `sweep`, `bench` or `check` found: a row for each puzzle and algorithm.
//! `docs/runs.md` describes the format. A [`RunWriter`] makes a run and a [`Run`] reads one. Both
//! stream, so memory does not grow with the number of rows. [`diff()`] compares two runs, and
//! [`Shards`] joins the parts of one.
//!
//! ```
//! use waterjug_runs::{Run, Summary};
//!
//! let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../../results/baseline");
//! let run = Run::open(directory.as_ref())?;
//! let mut summary = Summary::default();
//! let mut rows = run.open_rows()?;
//! while let Some(finding) = rows.read_row()? {
//!     summary.add(&finding);
//! }
//! assert_eq!(summary.compute_total().rows(), run.manifest().rows);
//! assert_eq!(summary.compute_total().failed(), 0);
//! # Ok::<(), waterjug_runs::RunError>(())
//! ```
//!
//! # Overwriting
//!
//! Every command changes files through this crate, which removes or replaces a file only if it
//! matches its recorded checksum, and replaces it by renaming a new one over it.
//!
//! | To | First check with | Then call |
//! | --- | --- | --- |
//! | write or replace a run | [`ensure_usable`] | [`RunWriter::open`] |
//! | remove a run and its report | [`ensure_usable`] | [`remove_run`] |
//! | replace a report | [`Inventory::ensure_writable`] | [`replace_report`] |
//! | replace a single file | [`Inventory::ensure_writable`] | [`write_recorded_file`] |
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod audits;
mod cells;
mod diff;
mod directory;
mod error;
mod growth;
mod layout;
mod machine;
mod manifest;
mod merge;
mod reader;
mod results;
mod resume;
mod rows;
mod run;
mod shard;
mod slowdown;
mod storage;
mod summary;
mod timing;
mod writer;

pub use cells::{guard_formula, unguard_formula};
pub use diff::{Change, ChangeKind, Diff, TimeRatio, Tolerances, diff};
pub use directory::{
    OverwritePolicy, create_numbered_directory, ensure_input_is_kept, ensure_usable,
    is_directory_empty, is_run, remove_run,
};
pub use error::RunError;
pub use growth::{Growth, GrowthPoint, MAX_FITTED_COUNT, MIN_SIZE_COUNT};
pub use layout::{PAGE, SCALING, format_chart_path, format_table_path, is_report_file};
pub use machine::Machine;
pub use manifest::{
    FORMAT, FailureFeedback, Feedback, Kind, Manifest, OptionalColumn, ScalingCounts,
};
pub use merge::Shards;
pub use results::RowFormat;
pub use resume::open_finished_run;
pub use rows::Rows;
pub use run::{Integrity, Run};
pub use shard::Shard;
pub use slowdown::{Bound, Gate, Slowdown};
pub use storage::{
    Inventory, Replacement, compute_checksum, compute_file_checksum, compute_value_checksum,
    is_file, replace_file, replace_report, write_recorded_file,
};
pub use summary::{RunStatus, Summary, Tally};
pub use timing::{Timing, is_dominated, quantile};
pub use writer::RunWriter;
