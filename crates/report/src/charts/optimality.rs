//! How plans compare with the best ones, and a heuristic's estimates with the true distances.

use waterjug::{ChartStyle, Marker};
use waterjug_charts::{Body, Dimension, Label, Panel, RowKind, RowPanel, Series, Unit};
use waterjug_verify::Audit;

use super::{Content, create_label};
use crate::statistics::{GAP_LIMITS, Gaps, RunStatistics};

/// Grey for the optimum, then darker with distance: ColorBrewer's RdPu, which no algorithm uses.
const GAP_COLORS: [u32; GAP_LIMITS.len()] =
    [0xD3_DAE0, 0xFC_C5C0, 0xFA_9FB5, 0xDD_3497, 0xAE_017E, 0x49_006A];
const UNSOLVED_CLASSES: [(&str, u32); 2] =
    [("stopped without a plan", 0x5B_6670), ("failed", 0x00_0000)];

pub(super) fn build_gaps(stats: &RunStatistics) -> Content {
    let is_any_unsolved = stats.unsolved.iter().any(|counts| !counts.is_empty());
    let classes = list_classes(is_any_unsolved);
    let mut panels = Vec::new();
    for (cost, gaps) in &stats.gaps {
        let row = |algorithm| {
            (create_label(stats, algorithm), compute_percentages(&gaps[algorithm], classes.len()))
        };
        panels.push(RowPanel {
            heading: format!("In {}", cost.name()),
            rows: stats.list_applicable().map(row).collect(),
            kind: RowKind::StackedBars(classes.clone()),
        });
    }
    panels.retain(RowPanel::has_values);
    if panels.is_empty() {
        return Err("no plan's cost can be set against an optimum".to_owned());
    }

    let mut note = "Each plan's cost is divided by the reference's optimum, on the puzzles where that is settled.".to_owned();
    if is_any_unsolved {
        note += " Every puzzle that an algorithm failed counts too, as does each give-up, cut-off and local minimum.";
    }
    let mut all_gaps = stats.gaps.iter().flat_map(|(_, gaps)| gaps);
    if all_gaps.any(|gaps| (1..gaps.count_puzzles()).contains(&gaps.unreported)) {
        note += " The rest of a short bar is right answers that do not state the cost.";
    }
    Ok((Body::Rows(panels), note))
}

fn list_classes(with_unsolved: bool) -> Vec<Label> {
    let class = |name: String, color| Label::new(name, ChartStyle::solid(color, Marker::Square));
    let mut classes = Vec::new();
    for (index, (limit, color)) in GAP_LIMITS.into_iter().zip(GAP_COLORS).enumerate() {
        let name = match index {
            0 => "equal to the optimum".to_owned(),
            _ if limit.is_infinite() => format!("over {}×", GAP_LIMITS[index - 1]),
            _ => format!("up to {limit}×"),
        };
        classes.push(class(name, color));
    }
    if with_unsolved {
        classes.extend(UNSOLVED_CLASSES.map(|(name, color)| class(name.to_owned(), color)));
    }
    classes
}

/// The percentage of the puzzles in each class; nothing if no puzzle is in any.
fn compute_percentages(gaps: &Gaps, class_count: usize) -> Vec<f64> {
    if gaps.count_puzzles() == gaps.unreported {
        return Vec::new();
    }
    let counts = gaps.classes.into_iter().chain([gaps.gave_up, gaps.failed]).take(class_count);
    counts.map(|count| 100.0 * count as f64 / gaps.count_puzzles() as f64).collect()
}

const ESTIMATE_LINES: [(&str, ChartStyle); 4] = [
    ("true distance", ChartStyle::solid(0x00_0000, Marker::Cross)),
    ("highest estimate", ChartStyle::solid(0xD5_5E00, Marker::TriangleUp)),
    ("mean estimate", ChartStyle::solid(0x00_72B2, Marker::Circle)),
    ("lowest estimate", ChartStyle::solid(0x00_9E73, Marker::TriangleDown)),
];

pub(super) fn build_estimates(stats: &RunStatistics) -> Content {
    let audited = stats.audits.iter().filter(|audit| !audit.by_distance.is_empty());
    let panels: Vec<Panel> = audited.map(build_estimate_panel).collect();
    if panels.is_empty() {
        return Err("no puzzle that has a plan is small enough to audit".to_owned());
    }
    let note = "Over every reachable state that has a way to the goal. \
        A heuristic is admissible if its highest estimates never pass the true distance.";
    Ok((Body::Panels(panels), note.to_owned()))
}

fn build_estimate_panel(audit: &Audit) -> Panel {
    let mut series = ESTIMATE_LINES
        .map(|(name, style)| Series::new(Label::new(name.to_owned(), style), Vec::new()));
    for (&distance, estimates) in &audit.by_distance {
        let distance = distance as f64;
        let values = [Some(distance), estimates.max(), estimates.mean(), estimates.min()];
        for (series, value) in series.iter_mut().zip(values) {
            series.points.push((distance, value.unwrap_or_default()));
        }
    }
    let x = Dimension::linear("true distance to the goal", Unit::Count);
    Panel::new(&audit.heuristic, series.into(), x, Dimension::linear("estimate", Unit::Count))
}
