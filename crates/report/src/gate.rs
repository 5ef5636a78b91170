//! Slowdowns against a baseline, as a table and as a verdict.

use waterjug_model::{format_count, format_thousands};
use waterjug_runs::{Bound, Gate, Slowdown, Timing};

use crate::{
    Cell, Table,
    format::{format_list, format_ratio},
};

/// A row for each algorithm and size. `limit` is the greatest slowdown that passes.
pub fn build_slowdown_table(slowdowns: &[Slowdown], limit: Option<f64>) -> Table {
    let mut table = Table::default();
    for slowdown in slowdowns {
        let create_cell = |ratio: f64| Cell::number(format_ratio(ratio), format!("{ratio:.3}"));
        let verdict = match limit {
            _ if slowdown.exceeds(limit) => "too slow",
            _ if slowdown.is_inconclusive(limit) => "undecided",
            _ => "",
        };
        table.push_with_headings([
            ("algorithm", Cell::text(&slowdown.algorithm)),
            ("jugs", Cell::count(Some(slowdown.jugs as u64))),
            ("capacity", Cell::count(Some(slowdown.size))),
            ("ratio", create_cell(slowdown.median)),
            ("low", create_cell(slowdown.interval[0])),
            ("high", create_cell(slowdown.interval[1])),
            ("bound", Cell::text(slowdown.bound.map_or_default(describe_bound))),
            ("verdict", Cell::text(verdict)),
        ]);
    }
    table.without_blank_columns()
}

/// What the columns of [`build_slowdown_table`] mean.
pub fn describe_ratios(baseline: &str) -> String {
    format!(
        "A ratio is a time over that of {baseline}: the median for a size's puzzles, with its interval."
    )
}

/// A sentence for each of the `algorithms` but the baseline, if the gate has a limit.
pub fn format_gate_verdicts(gate: &Gate, algorithms: &[String], timings: &[Timing]) -> Vec<String> {
    let Gate { baseline, max_slowdown: Some(limit) } = gate else { return Vec::new() };
    let mut all = gate.list_slowdowns(algorithms, timings);
    all.retain(|slowdown| slowdown.is_evidence(Some(*limit)));
    let mut sentences = Vec::new();
    for slowdowns in all.chunk_by(|one, other| one.algorithm == other.algorithm) {
        let name = &slowdowns[0].algorithm;
        let exceeding = slowdowns.iter().filter(|slowdown| slowdown.exceeds(Some(*limit)));
        let worst = exceeding.max_by(|one, other| one.interval[0].total_cmp(&other.interval[0]));
        sentences.push(if let Some(worst) = worst {
            let slowdown = describe_slowdown(worst, baseline);
            format!("{name} is too slow: {slowdown}, and the limit is {limit}×.")
        } else {
            let sizes = format_count(slowdowns.len(), "size");
            format!(
                "{name} is not over {limit}× as slow as {baseline}, beyond the noise, at any of {sizes}."
            )
        });
    }
    if let names @ [_, ..] = &gate.list_uncompared(algorithms, timings)[..] {
        sentences.push(format!(
            "The speed of {} was not checked: at no size could its time be compared with that of {baseline}, beyond process overhead. \
             Raise --max, or report elapsed_ns with --protocol json.",
            format_list(names)
        ));
    }
    sentences
}

fn describe_slowdown(slowdown: &Slowdown, baseline: &str) -> String {
    let (jugs, size) = (format_count(slowdown.jugs, "jug"), format_thousands(slowdown.size));
    let [low, high] = slowdown.interval.map(format_ratio);
    let bound = slowdown.bound.map_or_default(|bound| format!("{} ", describe_bound(bound)));
    let ratio = format_ratio(slowdown.median);
    format!(
        "with {jugs} of capacity {size} it takes {bound}{ratio} as long as {baseline} (interval {low} to {high})"
    )
}

fn describe_bound(bound: Bound) -> &'static str {
    match bound {
        Bound::Lower => "at least",
        Bound::Upper => "at most",
    }
}
