//! A run's statistics, tables and `report.html`.
//!
//! A report is made in three steps. `statistics` reduces a run's files to a few aggregates in one
//! pass. `charts`, `tables` and `findings` compute from those what to show, as plain data that can
//! be tested without rendering. [`Report::write`] then renders it, with [`waterjug_charts`].
//!
//! ```
//! use waterjug_report::{Report, ReportOptions};
//! use waterjug_runs::Run;
//!
//! let directory = concat!(env!("CARGO_MANIFEST_DIR"), "/../../results/baseline");
//! let report = Report::read(&Run::open(directory.as_ref())?, ReportOptions::default())?;
//! assert!(report.findings()[0].claim.starts_with("For the fewest moves, use bfs"));
//! assert_eq!(report.charts()[0].chart.title, "Moves against capacity");
//! # Ok::<(), waterjug_report::ReportError>(())
//! ```
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod audit;
mod charts;
mod diff;
mod error;
mod findings;
mod format;
mod gate;
mod growth;
mod report;
mod statistics;
mod table;
mod tables;
mod verdict;

pub use audit::describe_audit;
pub use charts::{ReportChart, build_comparison_chart, build_pareto_chart};
pub use diff::format_diff;
pub use error::ReportError;
pub use findings::Conclusion;
pub use format::format_ratio;
pub use gate::{build_slowdown_table, describe_ratios, format_gate_verdicts};
pub use growth::describe_growth;
pub use report::{Report, ReportOptions, ensure_report_writable, write_report};
pub use table::{Cell, Table, escape_markdown};
pub use tables::build_sweep_summary;
pub use verdict::{format_scaling_verdict, format_verdict};
