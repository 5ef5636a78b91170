//! Charts of the scaling benchmark.

use itertools::join;
use waterjug_charts::{Body, Dimension, Label, Panel, Series, Unit};
use waterjug_model::{format_count, format_thousands};
use waterjug_runs::{Growth, Timing};

use super::{Content, create_label, split_crowded_panel};
use crate::statistics::RunStatistics;

const SCALING_NOTE: &str = "A line is the median of each size's puzzles, and its band their range. \
    A slope of 1 is growth in proportion to capacity, and 0 is none.";

pub(super) fn build_time_scaling(stats: &RunStatistics) -> Content {
    let y = Dimension::log("time per puzzle", Unit::Nanoseconds);
    let mut note =
        "On one thread; a line ends where its algorithm failed, gave up or passed the time budget."
            .to_owned();
    if stats.scaling.iter().any(|timing| timing.overhead_ns.is_some()) {
        note += " Process overhead is subtracted, and a size at which it dominates has no point.";
    }
    build_against_size(stats, &y, &note, Growth::measure_time)
}

pub(super) fn build_memory_scaling(stats: &RunStatistics) -> Content {
    let y = Dimension::log("peak memory", Unit::Bytes);
    let mut note = "It is how far one solve raises a fresh process's resident memory; less than a page is drawn as 4 kB.".to_owned();
    if !stats.manifest.programs.is_empty() {
        note +=
            " For a program it is the whole process, runtime included, on one puzzle of each size.";
    }
    build_against_size(stats, &y, &note, Growth::measure_memory)
}

fn build_against_size(
    stats: &RunStatistics,
    y: &Dimension,
    note: &str,
    measure: fn(&[Timing], &str, usize) -> Growth,
) -> Content {
    let mut panels = Vec::new();
    for &jugs in &stats.jug_counts {
        let mut series = Vec::new();
        for (algorithm, name) in stats.algorithms.iter().enumerate() {
            let growth = measure(&stats.scaling, name, jugs);
            // The benchmark stops an algorithm at its first give-up, so a count of them says nothing.
            let failed = stats.summary.get_tally(algorithm).failed();
            let failures = (failed > 0).then(|| format!("failed {}", format_thousands(failed)));
            let slope = growth.fit_exponent().map(|slope| format!("slope {slope:.2}"));
            let caveat = join(slope.into_iter().chain(failures), ", ");
            series.push(Series {
                label: Label { caveat, ..create_label(stats, algorithm) },
                points: growth.iter_resolved().map(|it| (it.size as f64, it.median)).collect(),
                band: growth.iter_resolved().map(|it| (it.min, it.max)).collect(),
                counts: Vec::new(),
            });
        }
        series.retain(|series| !series.points.is_empty());
        let x = Dimension::log("capacity (units)", Unit::Count);
        panels.extend(split_crowded_panel(Panel::new(
            &format_count(jugs, "jug"),
            series,
            x,
            y.clone(),
        )));
    }
    panels.retain(|panel| !panel.series.is_empty());
    if panels.is_empty() {
        return Err(
            "it was not measured; bench measures it, for the classic kind of puzzle".to_owned()
        );
    }
    Ok((Body::Panels(panels), format!("{SCALING_NOTE} {note}")))
}
