//! The names of the files in a run's directory.

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const RESULTS: &str = "results.csv";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const TIMING: &str = "timing.csv";
/// The times of a sweep's scaling benchmark.
pub const SCALING: &str = "scaling.csv";
pub(crate) const HEURISTICS: &str = "heuristics.csv";
pub(crate) const ESTIMATES: &str = "estimates.csv";
pub(crate) const INVENTORY: &str = ".waterjug-files";
pub(crate) const LOCK: &str = ".waterjug-lock";
pub(crate) const EXCLUSIVE_LOCK: &str = ".waterjug-lock-exclusive";

/// The report's page.
pub const PAGE: &str = "report.html";
const CHARTS: &str = "plots";
const TABLES: &str = "tables";
pub(crate) const SUBDIRECTORIES: [&str; 2] = [CHARTS, TABLES];

/// The name of a chart's file, such as `plots/moves.svg`.
pub fn format_chart_path(chart: &str, extension: &str) -> String {
    format!("{CHARTS}/{chart}.{extension}")
}

/// The name of a table's file, such as `tables/summary.tex`.
pub fn format_table_path(table: &str, extension: &str) -> String {
    format!("{TABLES}/{table}.{extension}")
}

/// Whether a file of this name is part of a report.
pub fn is_report_file(name: &str) -> bool {
    name == PAGE
        || name.split_once('/').is_some_and(|(directory, _)| SUBDIRECTORIES.contains(&directory))
}

/// Whether the file `name` is part of a run or of its report.
pub(crate) fn is_run_file(name: &str) -> bool {
    [MANIFEST, RESULTS, SUMMARY, TIMING, SCALING, HEURISTICS, ESTIMATES].contains(&name)
        || is_report_file(name)
}
