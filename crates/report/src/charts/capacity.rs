//! Charts against the largest capacity: a measure's mean and worst case, and the trade-off.

use std::collections::BTreeMap;

use waterjug_charts::{Body, Dimension, Label, Panel, PanelKind, Scale, Series, Unit};
use waterjug_model::{Accumulator, format_count};
use waterjug_runs::Kind;

use super::{Content, create_label, describe_solved_puzzles};
use crate::{
    format::format_list,
    statistics::{Measure, RunStatistics},
};

/// With more capacities than this, neighbours are grouped.
const MAX_POINT_COUNT: usize = 60;
const GROUP_COUNT: f64 = 50.0;
/// Capacities that span this factor get a logarithmic axis.
const LOG_SCALE_CAPACITY_RATIO: f64 = 300.0;
/// So do lines whose peaks span this factor, or one would flatten all the others.
const LOG_SCALE_PEAK_RATIO: f64 = 12.0;

pub(super) fn build(stats: &RunStatistics, measure: Measure) -> Content {
    let mut note = format!("Over {}", describe_solved_puzzles(stats)?);
    note += get_grouping_note(stats.measures.by_capacity.len());
    if stats.unsolved.iter().any(|counts| !counts.is_empty()) {
        note += " A line has no point at a capacity where its algorithm left a solvable puzzle unsolved.";
    }
    let aggregate = |algorithm| stats.measures.aggregate(algorithm, measure);
    let (algorithms, not_reporting): (Vec<usize>, Vec<usize>) =
        stats.list_successful().partition(|&algorithm| aggregate(algorithm).count() > 0);
    if algorithms.is_empty() {
        return Err("no algorithm reports this".to_owned());
    }
    if !not_reporting.is_empty() {
        note = format!("{note} Not reported by {}.", format_list(&stats.get_names(not_reporting)));
    }

    let counts_states =
        matches!(measure, Measure::Expanded | Measure::Stored | Measure::MaxFrontier);
    let is_idle = |&algorithm: &usize| counts_states && aggregate(algorithm).max() == Some(0);
    let (not_searching, algorithms): (Vec<_>, Vec<_>) = algorithms.into_iter().partition(is_idle);
    if !not_searching.is_empty() {
        let names = format_list(&stats.get_names(not_searching));
        note = format!("{note} Left out: {names}, which did not search.");
    }

    let x = choose_capacity_dimension(&stats.measures.by_capacity);
    let mut means = Vec::new();
    let mut worst_cases = Vec::new();
    for algorithm in algorithms {
        let groups =
            group_by_capacity(stats.measures.list_by_capacity(algorithm, measure), x.scale);
        let label = create_label(stats, algorithm);
        if groups.iter().all(|(_, stat)| stat.count() == 0) {
            note = format!("{note} So {label} has no line.");
        }
        means.push(Series::new(label.clone(), to_points(&groups, Accumulator::mean)));
        let maxima = to_points(&groups, |values| values.max().map(|max| max as f64));
        worst_cases.push(Series::new(label, maxima));
    }

    let peaks = || means.iter().map(find_peak).filter(|&peak| peak > 0.0);
    if means.iter().all(|series| series.points.is_empty()) {
        return Err("at no capacity did an algorithm solve every solvable puzzle".to_owned());
    }
    let lowest = peaks().reduce(f64::min).ok_or("it is 0 for every puzzle and algorithm")?;
    let is_wide =
        peaks().any(|peak| peak > LOG_SCALE_PEAK_RATIO * lowest) || x.scale != Scale::Linear;
    let create_dimension = if is_wide { Dimension::log } else { Dimension::linear };
    if is_wide && means.iter().flat_map(|series| &series.points).any(|&(_, y)| y == 0.0) {
        note += " Values of 0 are left out.";
    }
    let y = create_dimension(measure.to_string(), Unit::Count);
    let kind = choose_panel_kind(stats, &mut note);
    let mean_panel = Panel { kind, ..Panel::new("Mean", means, x.clone(), y.clone()) };
    let panels = vec![mean_panel, Panel { kind, ..Panel::new("Worst case", worst_cases, x, y) }];
    Ok((Body::Panels(panels), note))
}

pub(super) fn build_trade_off(stats: &RunStatistics) -> Content {
    let trade_off = &stats.trade_off;
    let puzzles = format_count(trade_off.puzzles, "puzzle");
    if trade_off.puzzles == 0 {
        return Err("no algorithm gave a verified plan of least water".to_owned());
    }
    if trade_off.extra_moves.count() == 0 {
        return Err(format!("the least water never takes an extra move, in {puzzles}"));
    }
    let x = choose_capacity_dimension(&trade_off.by_capacity);
    let groups = group_by_capacity(trade_off.by_capacity.clone(), x.scale);
    let series = vec![Series::new(Label::NONE, to_points(&groups, Accumulator::mean))];
    let y = Dimension::linear("with extra moves", Unit::Percent);
    let mut note = format!("Over the {puzzles} with a verified plan of least water.");
    note += get_grouping_note(trade_off.by_capacity.len());
    let kind = choose_panel_kind(stats, &mut note);
    let mut panels = vec![Panel { kind, ..Panel::new("How often", series, x, y) }];
    if trade_off.points.is_empty() {
        note +=
            " The run does not record the water of the shortest plans, so the saving is not shown.";
    } else {
        let max_count =
            format_count(trade_off.points.values().max().copied().unwrap_or(0), "puzzle");
        note = format!(
            "{note} A dot's area shows how many puzzles it stands for, up to {max_count}; water is saved against the shortest plan that draws the least."
        );
        note += if trade_off.is_rounded() { " Dots are rounded." } else { "" };
        let dots = trade_off.points.keys().map(|&[x, y]| (x as f64, y as f64));
        let series = vec![Series {
            counts: trade_off.points.values().copied().collect(),
            ..Series::new(Label::NONE, dots.collect())
        }];
        let x = Dimension::linear("extra moves", Unit::Count);
        let y = Dimension::linear("units saved", Unit::Count);
        panels.push(Panel { kind: PanelKind::Scatter, ..Panel::new("By how much", series, x, y) });
    }
    Ok((Body::Panels(panels), note))
}

/// Puzzles that were picked one by one differ in more than their size, so a line would show a false trend.
fn choose_panel_kind(stats: &RunStatistics, note: &mut String) -> PanelKind {
    let options = &stats.manifest.options;
    if stats.manifest.kind != Kind::Check && !options.contains_key("puzzles") {
        return PanelKind::Lines;
    }
    *note += " The puzzles are a selection, so the points are not joined. Several series are shifted apart a little.";
    PanelKind::Markers
}

fn find_peak(series: &Series) -> f64 {
    series.points.iter().map(|&(_, y)| y).fold(0.0, f64::max)
}

fn to_points(
    groups: &[(f64, Accumulator)],
    value: fn(&Accumulator) -> Option<f64>,
) -> Vec<(f64, f64)> {
    groups.iter().filter_map(|&(capacity, stat)| Some((capacity, value(&stat)?))).collect()
}

fn choose_capacity_dimension<T>(by_capacity: &BTreeMap<u128, T>) -> Dimension {
    let first = by_capacity.keys().next().map_or(1, |&first| first.max(1));
    let last = by_capacity.keys().next_back().map_or(1, |&last| last);
    let is_wide = last as f64 / first as f64 > LOG_SCALE_CAPACITY_RATIO && last > 1000;
    let create_dimension = if is_wide { Dimension::log } else { Dimension::linear };
    create_dimension("largest capacity (units)", Unit::Count)
}

/// Merges the statistics of neighbouring capacities, if there are too many to draw.
fn group_by_capacity(
    stats: impl IntoIterator<Item = (u128, Accumulator)>,
    scale: Scale,
) -> Vec<(f64, Accumulator)> {
    let stats = stats.into_iter().map(|(capacity, stat)| (capacity as f64, stat));
    let stats: Vec<_> = stats.filter(|&(capacity, _)| scale.contains(capacity)).collect();
    if stats.len() <= MAX_POINT_COUNT {
        return stats;
    }
    let low = scale.apply(stats[0].0);
    let high = scale.apply(stats[stats.len() - 1].0);
    let find_group = |capacity: f64| {
        ((scale.apply(capacity) - low) / (high - low) * GROUP_COUNT).floor().min(GROUP_COUNT - 1.0)
    };
    let groups = stats.chunk_by(|a, b| find_group(a.0).total_cmp(&find_group(b.0)).is_eq());
    groups.map(merge_group).collect()
}

/// One stat for a group, at the mean of its puzzles' capacities.
fn merge_group(group: &[(f64, Accumulator)]) -> (f64, Accumulator) {
    let stat = group.iter().map(|&(_, stat)| stat).sum::<Accumulator>();
    let capacities: f64 = group.iter().map(|(capacity, stat)| capacity * stat.count() as f64).sum();
    (capacities / stat.count().max(1) as f64, stat)
}

fn get_grouping_note(capacity_count: usize) -> &'static str {
    if capacity_count > MAX_POINT_COUNT { " Neighbouring capacities are grouped." } else { "" }
}
