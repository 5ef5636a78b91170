//! The algorithms side by side on one puzzle.

use std::collections::BTreeMap;

use itertools::join;
use waterjug_charts::{
    Body, Chart, Dimension, Label, Panel, PanelKind, RowKind, RowPanel, Series, Unit,
};
use waterjug_model::{Plan, Puzzle, Status};
use waterjug_runs::Timing;
use waterjug_verify::{Finding, Verdict};

use crate::statistics::{get_accepted_status, is_correct};

const PANELS: [(&str, Unit); 5] = [
    ("Moves", Unit::Count),
    ("Water (units)", Unit::Count),
    ("Expanded", Unit::Count),
    ("Max frontier", Unit::Count),
    ("Time", Unit::Nanoseconds),
];

type AlgorithmResult<'a> = (&'a str, &'a Finding, Option<&'a Timing>);

/// A bar chart of each algorithm's name, finding and timing on one puzzle.
pub fn build_comparison_chart(puzzle: &Puzzle, results: &[AlgorithmResult]) -> Chart {
    let names: Vec<String> = results.iter().map(|&(name, ..)| name.to_owned()).collect();
    let mut panels = Vec::from(PANELS.map(|(heading, unit)| RowPanel {
        heading: heading.to_owned(),
        rows: Vec::new(),
        kind: RowKind::Bars(unit),
    }));
    for (name, finding, timing) in results {
        let caveat = match get_accepted_status(finding) {
            None => "failed",
            Some(Status::GaveUp) => "gave up",
            Some(Status::CutOff) => "cut off",
            Some(Status::LocalMinimum) => "local minimum",
            _ if timing.is_some_and(Timing::is_dominated) => "time: upper bound",
            Some(Status::Solved | Status::Impossible | Status::Unsupported) => "",
        };
        let label = Label { caveat: caveat.to_owned(), ..Label::for_algorithm(name, &names) };
        // The short bar of a search that stopped early would look like the best.
        let values = if is_correct(finding) { list_values(finding, *timing) } else { [None; 5] };
        for (panel, value) in panels.iter_mut().zip(values) {
            panel.rows.push((label.clone(), Vec::from_iter(value)));
        }
    }
    // If there are no values at all, one panel stays to carry the names.
    if panels.iter().any(RowPanel::has_values) {
        panels.retain(RowPanel::has_values);
    } else {
        panels.truncate(1);
    }

    let title = format!("Algorithms on {puzzle}");
    Chart { title, note: describe_verdicts(results), body: Body::Rows(panels) }
}

/// The Pareto front of `puzzle`, whose plans are `front`. `note` says whether it was verified.
pub fn build_pareto_chart(puzzle: &Puzzle, front: &[Plan], note: String) -> Chart {
    let points = front.iter().map(|plan| (plan.costs().moves as f64, plan.costs().water as f64));
    let series = vec![Series::new(Label::NONE, points.collect())];
    let [x, y] = ["moves", "water (units)"].map(|title| Dimension::linear(title, Unit::Count));
    let panel =
        Panel { kind: PanelKind::LabelledPoints, ..Panel::new("Pareto front", series, x, y) };
    Chart {
        title: format!("Moves against water on {puzzle}"),
        note,
        body: Body::Panels(vec![panel]),
    }
}

/// A value for each of the [`PANELS`].
fn list_values(finding: &Finding, timing: Option<&Timing>) -> [Option<f64>; 5] {
    [
        finding.costs.moves.map(|moves| moves as f64),
        finding.costs.water.map(|water| water as f64),
        finding.counters.map(|work| work.expanded as f64),
        finding.counters.and_then(|work| work.max_frontier).map(|size| size as f64),
        timing.map(Timing::compute_solve_ns),
    ]
}

fn describe_verdicts(results: &[AlgorithmResult]) -> String {
    let mut by_verdict = BTreeMap::<Verdict, Vec<&str>>::new();
    for (name, finding, _) in results {
        by_verdict.entry(finding.verdict).or_default().push(name);
    }
    let groups =
        by_verdict.iter().map(|(verdict, names)| format!("{verdict} ({})", names.join(", ")));
    format!("Verdicts, each for the algorithm's own promise: {}.", join(groups, "; "))
}
