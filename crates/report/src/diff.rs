//! The comparison of two runs, for people to read.

use waterjug_model::format_count;
use waterjug_runs::{Diff, RunStatus};

use crate::{Cell, Table, build_slowdown_table, format_ratio};

/// The verdict and the tables of changes: for a terminal, or in Markdown for a pull request.
pub fn format_diff(diff: &Diff, is_markdown: bool) -> String {
    let mut parts = vec![format_verdict(diff) + "\n"];
    if diff.scaling_failure_count > 0 {
        let answers = format_count(diff.scaling_failure_count, "wrong answer");
        parts.push(format!("The new run has {answers} in its scaling benchmark.\n"));
    }
    if !diff.uncompared_programs.is_empty() {
        let programs = format_count(diff.uncompared_programs.len(), "program");
        parts.push(format!(
            "Times on large puzzles were not checked for {programs}: the runs' scaling benchmarks have no size to compare.\n"
        ));
    }
    for (title, table) in [
        ("Regressions", build_changes_table(diff, true)),
        ("Other changes", build_changes_table(diff, false)),
        ("Times, new over old", build_times_table(diff)),
        (
            "At the largest size",
            build_slowdown_table(&diff.slowdowns, diff.tolerances.max_slowdown),
        ),
    ] {
        match table.without_blank_columns() {
            table if table.is_empty() => {}
            table if is_markdown => parts.push(format!("### {title}\n\n{}", table.to_markdown())),
            table => parts.push(format!("{title}:\n{}", table.to_text())),
        }
    }
    parts.join("\n")
}

fn format_verdict(diff: &Diff) -> String {
    let rows = format_count(diff.matched, "row");
    match diff.compute_status() {
        RunStatus::Passed => format!("No regressions; {rows} matched."),
        RunStatus::Failed => {
            format!("{}; {rows} matched.", format_count(diff.regressions(), "regression"))
        }
        RunStatus::Unsettled if diff.matched == 0 => {
            "Nothing was checked: the runs have no row in common.".to_owned()
        }
        RunStatus::Unsettled => format!(
            "No regressions in {rows}, but times were not checked: the runs timed no puzzle in common."
        ),
    }
}

/// The regressions, or else the other changes.
fn build_changes_table(diff: &Diff, are_regressions: bool) -> Table {
    let mut table = Table::new(["change", "algorithm", "rows", "smallest puzzle", "detail"]);
    for ((kind, algorithm), change) in &diff.changes {
        if kind.is_regression() == are_regressions {
            table.push([
                Cell::text(kind),
                Cell::text(algorithm),
                Cell::count(Some(change.rows)),
                Cell::text(&change.smallest),
                Cell::text(&change.detail),
            ]);
        }
    }
    table
}

fn build_times_table(diff: &Diff) -> Table {
    let mut table =
        Table::new(["algorithm", "kind", "puzzles", "median", "geometric mean", "verdict"]);
    for time in &diff.times {
        table.push([
            Cell::text(&time.algorithm),
            Cell::text(if time.is_solvable { "solvable" } else { "impossible" }),
            Cell::count(Some(time.puzzles as u64)),
            Cell::number(format_ratio(time.median), time.median),
            Cell::number(format_ratio(time.geometric_mean), time.geometric_mean),
            Cell::text(if time.is_regression { "too slow" } else { "" }),
        ]);
    }
    table
}
