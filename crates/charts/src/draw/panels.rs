//! Line and scatter plots in a grid, with their legends.

use itertools::{Itertools, join};
use plotters::prelude::*;

use super::{
    Block, Spacing,
    axis::{Axis, Plot, X_LABEL_AREA, build_plot, draw_annotation},
    legend::{LINE_WIDTH, Legend, Symbol},
    marker::draw_marker,
};
use crate::{
    Canvas, DrawResult, Font, HPos, Label, Panel, PanelKind, Point, Scale, Series,
    canvas::{create_stroke, to_units},
    colors::DARK_GRAY,
};

const GAP: f64 = 12.0;
const MIN_PANEL_WIDTH: f64 = 220.0;
/// As a fraction of the plot's width.
const MAX_DOT_RADIUS: f64 = 0.03;
/// More panels than this are small multiples, which are lower and always side by side.
const MAX_LARGE_PANEL_COUNT: usize = 3;
/// The mean distance at which lines are merged, as a fraction of the y range: about a line's width.
/// No point may be further than three times this.
const MERGE_TOLERANCE: f64 = 0.01;
/// A line with at most this many points has a marker on each.
const MAX_MARKED_POINTS: usize = 12;
const MARKER_SPACING: f64 = 90.0;
const MARKER_SHIFT: f64 = 3.0;

/// Puts the panels in a grid that is `height` high, or higher if they need it.
pub(super) fn lay_out_panels(
    panels: &[Panel],
    width: f64,
    height: f64,
    spacing: Spacing,
) -> Block<'_> {
    let column_count = count_columns(panels, width, spacing);
    let row_count = panels.len().div_ceil(column_count) as f64;
    let panels: Vec<Panel> = panels.iter().map(simplify_panel).collect();

    // If all panels have the same labels, they share a legend, and their own legends are empty.
    let is_shared = panels.iter().map(list_labels).all_equal();
    let shared_labels = panels.first().filter(|_| is_shared).map_or_default(list_labels);
    let has_lines = panels.iter().all(|panel| panel.kind != PanelKind::Markers);
    let symbol = if has_lines { Symbol::Line } else { Symbol::Marker };
    let shared_legend = Legend::new(shared_labels, symbol, width);
    let panel_width = (width + GAP) / column_count as f64 - GAP;
    let create_legend = |panel| {
        let labels = if is_shared { Vec::new() } else { list_labels(panel) };
        Legend::new(labels, symbol, panel_width)
    };
    let legends: Vec<Legend> = panels.iter().map(create_legend).collect();
    let legend_height = legends.iter().map(|legend| legend.height).fold(0.0, f64::max);

    let panel_height = match spacing {
        Spacing::Wide if panels.len() <= MAX_LARGE_PANEL_COUNT => 280.0,
        Spacing::Wide => 210.0,
        Spacing::Tight => 170.0,
    };
    let min_height = shared_legend.height + (panel_height + legend_height + GAP) * row_count - GAP;
    Block::new(height.max(min_height), move |canvas| {
        shared_legend.draw(canvas)?;
        let row_height = (canvas.height - shared_legend.height + GAP) / row_count;
        for (index, (panel, legend)) in panels.iter().zip(legends).enumerate() {
            let top = shared_legend.height + row_height * (index / column_count) as f64;
            let row = canvas.crop((0.0, top), canvas.width, row_height - GAP);
            let mut cell = row.crop_column(index % column_count, column_count, GAP);
            if !panel.heading.is_empty() {
                cell.draw_text(&panel.heading, (0.0, 14.0), Font::HEADING, HPos::Left)?;
                cell = cell.inset(24.0, 0.0, 0.0, 0.0);
            }
            legend.draw(&cell)?;
            let cell = cell.inset(legend_height + 8.0, 0.0, X_LABEL_AREA, 0.0);
            draw_series(&mut draw_axes(&cell, panel)?, panel)?;
        }
        Ok(())
    })
}

/// Removes the points that the panel's scales cannot show, and merges coinciding lines.
fn simplify_panel(panel: &Panel) -> Panel {
    let mut panel = panel.clone();
    for series in &mut panel.series {
        series.points.retain(|&(x, y)| panel.x.scale.contains(x) && panel.y.scale.contains(y));
    }
    panel.series.retain(|series| !series.points.is_empty());
    if matches!(panel.kind, PanelKind::Lines | PanelKind::Markers) {
        panel.series = merge_lines(&panel.series, panel.y.scale);
    }
    panel
}

/// Lines that would hide each other become one, whose label names them all.
fn merge_lines(lines: &[Series], scale: Scale) -> Vec<Series> {
    let heights = lines.iter().flat_map(|line| &line.points).map(|&(_, y)| scale.apply(y));
    let span = heights.clone().fold(f64::MIN, f64::max) - heights.fold(f64::MAX, f64::min);

    // Each group has the lines that equal its first, and those that are only close to it.
    let mut groups: Vec<(Vec<&Series>, Vec<&Series>)> = Vec::new();
    for line in lines {
        let is_within = |first, distance| are_lines_within(first, line, scale, distance);
        match groups.iter_mut().find(|(equal, _)| is_within(equal[0], MERGE_TOLERANCE * span)) {
            Some((equal, _)) if is_within(equal[0], 0.0) => equal.push(line),
            Some((_, close)) => close.push(line),
            None => groups.push((vec![line], Vec::new())),
        }
    }
    let merged_lines = groups.into_iter().map(|(equal, close)| {
        let name = join(equal.iter().map(|line| &line.label), " = ")
            + &join(close.iter().map(|line| format!(" ≈ {}", line.label)), "");
        Series { label: Label::new(name, equal[0].label.style), ..equal[0].clone() }
    });
    merged_lines.collect()
}

fn are_lines_within(first: &Series, second: &Series, scale: Scale, distance: f64) -> bool {
    let get_x = |&(x, _): &Point| x;
    let pairs = first.points.iter().zip(&second.points);
    let gaps = pairs.map(|(p, q)| (scale.apply(p.1) - scale.apply(q.1)).abs());
    first.band.is_empty()
        && first.points.iter().map(get_x).eq(second.points.iter().map(get_x))
        && gaps.clone().all(|gap| gap <= 3.0 * distance)
        && gaps.sum::<f64>() <= distance * first.points.len() as f64
}

fn list_labels(panel: &Panel) -> Vec<Label> {
    let labels = panel.series.iter().map(|series| series.label.clone());
    labels.filter(|label| !label.name.is_empty()).collect()
}

fn count_columns(panels: &[Panel], width: f64, spacing: Spacing) -> usize {
    // An axis of many decades needs the whole width.
    let has_log_axis = panels.iter().any(|panel| panel.x.scale == Scale::Log);
    if has_log_axis && panels.len() <= MAX_LARGE_PANEL_COUNT && spacing == Spacing::Wide {
        return 1;
    }
    let min_width = if spacing == Spacing::Wide { MIN_PANEL_WIDTH } else { 0.85 * MIN_PANEL_WIDTH };
    let max_count =
        (1..=panels.len()).rfind(|&count| count as f64 * min_width <= width).unwrap_or(1);
    // Four panels make two rows of two, rather than rows of three and one.
    panels.len().div_ceil(panels.len().div_ceil(max_count).max(1)).max(1)
}

/// Fits axes to the panel's data, and draws them. Only the x labels extend outside `canvas`.
fn draw_axes<'a>(canvas: &Canvas<'a>, panel: &Panel) -> DrawResult<Plot<'a>> {
    let points = panel.series.iter().flat_map(|series| series.points.iter().copied());
    let (xs, mut ys): (Vec<f64>, Vec<f64>) = points.unzip();
    let bands = panel.series.iter().flat_map(|series| &series.band);
    ys.extend(bands.flat_map(|&(min, max)| [min, max]));
    let mut y_length = canvas.height;
    if panel.kind == PanelKind::ScatterWithDiagonal {
        // The axes share their ticks, whose labels need more space horizontally.
        ys.extend(&xs);
        y_length = y_length.min(canvas.width / 2.0);
    }

    let y = match panel.kind {
        PanelKind::LabelledPoints => Axis::spacious(&panel.y, &ys, y_length),
        _ => Axis::rounded(&panel.y, &ys, y_length / 42.0),
    };
    let frame = canvas.inset(0.0, 0.0, 0.0, y.measure_label_area());
    let x = match (panel.kind, panel.x.scale) {
        (PanelKind::ScatterWithDiagonal, _) => Axis::rounded(&panel.x, &ys, y_length / 42.0),
        (PanelKind::LabelledPoints, _) => Axis::spacious(&panel.x, &xs, frame.width),
        (PanelKind::Lines | PanelKind::Markers, Scale::Linear) => {
            Axis::padded(&panel.x, &xs, frame.width)
        }
        _ => Axis::rounded(&panel.x, &xs, frame.width / 58.0),
    };
    let label_overhang = (x.measure_label_width() / 2.0).max(8.0);
    build_plot(&frame.inset(0.0, label_overhang, 0.0, 0.0), &x, &y, LabelAreaPosition::Left)
}

fn draw_series(plot: &mut Plot, panel: &Panel) -> DrawResult {
    let banded = panel.series.iter().filter(|series| !series.band.is_empty());
    plot.draw_series(banded.map(create_band))?;
    match panel.kind {
        PanelKind::Lines => draw_lines(plot, &panel.series),
        PanelKind::Markers => draw_markers(plot, &panel.series),
        PanelKind::LabelledPoints => draw_labelled_points(plot, panel),
        PanelKind::Scatter | PanelKind::ScatterWithDiagonal => draw_scatter(plot, panel),
    }
}

fn draw_scatter(plot: &mut Plot, panel: &Panel) -> DrawResult {
    if panel.kind == PanelKind::ScatterWithDiagonal {
        let range = plot.x_range();
        let diagonal = [(range.start, range.start), (range.end, range.end)];
        plot.draw_series(LineSeries::new(diagonal, create_stroke(DARK_GRAY, 1.0)))?;
    }
    let width = f64::from(plot.plotting_area().dim_in_pixel().0) / f64::from(to_units(1.0));
    let max_radius = MAX_DOT_RADIUS * width;
    for Series { label, points, counts, .. } in &panel.series {
        let max_count = counts.iter().max().map_or(1.0, |&count| count as f64);
        let get_radius = |index| match counts.get(index) {
            Some(&count) => (max_radius * (count as f64 / max_count.max(10.0)).sqrt()).max(1.2),
            None if points.len() > 1000 => 1.8,
            None => 3.0,
        };
        let style = label.color().mix(0.55).filled();
        plot.draw_series(
            points
                .iter()
                .enumerate()
                .map(|(index, &point)| Circle::new(point, to_units(get_radius(index)), style)),
        )?;
    }
    Ok(())
}

/// Each series is shifted sideways a little, so that markers of equal values stay visible.
fn draw_markers(plot: &Plot, all_series: &[Series]) -> DrawResult {
    let screen = plot.plotting_area().use_screen_coord();
    let middle = (all_series.len() as f64 - 1.0) / 2.0;
    for (index, Series { label, points, .. }) in all_series.iter().enumerate() {
        let shift = to_units(MARKER_SHIFT * (index as f64 - middle));
        for (x, y) in points.iter().map(|point| plot.backend_coord(point)) {
            draw_marker(&screen, (x + shift, y), label)?;
        }
    }
    Ok(())
}

fn draw_labelled_points(plot: &Plot, panel: &Panel) -> DrawResult {
    for Series { label, points, .. } in &panel.series {
        for &(x, y) in points {
            draw_marker(plot.plotting_area(), (x, y), label)?;
            let text = format!("\u{A0}({}, {})", panel.x.unit.format(x), panel.y.unit.format(y));
            draw_annotation(plot, &text, (x, y), Font::LABEL, HPos::Left)?;
        }
    }
    Ok(())
}

fn create_band(series: &Series) -> Polygon<Point> {
    let ranges = series.points.iter().zip(&series.band);
    let lower = ranges.clone().map(|(&(x, _), &(min, _))| (x, min));
    let upper = ranges.rev().map(|(&(x, _), &(_, max))| (x, max));
    Polygon::new(Vec::from_iter(lower.chain(upper)), series.label.color().mix(0.16))
}

fn draw_lines(plot: &mut Plot, lines: &[Series]) -> DrawResult {
    for Series { label, points, .. } in lines {
        let stroke = create_stroke(label.color(), LINE_WIDTH);
        plot.draw_series(LineSeries::new(points.iter().copied(), stroke))?;
    }
    for (index, line) in lines.iter().enumerate() {
        for point in select_marked_points(plot, line, index, lines.len()) {
            draw_marker(plot.plotting_area(), point, &line.label)?;
        }
    }
    Ok(())
}

/// On a long line, markers are evenly spaced, with a phase that differs for each line's `index`.
fn select_marked_points(plot: &Plot, line: &Series, index: usize, line_count: usize) -> Vec<Point> {
    if line.points.len() <= MAX_MARKED_POINTS {
        return line.points.clone();
    }
    if line.label.name.is_empty() {
        return Vec::new();
    }
    let spacing = f64::from(to_units(MARKER_SPACING.max(14.0 * line_count as f64)));
    let phase = (index as f64 + 0.5) / line_count as f64;
    let (left, _) = plot.backend_coord(&line.points[0]);
    let find_interval =
        |point| (f64::from(plot.backend_coord(point).0 - left) / spacing - phase).floor();
    let crossings =
        line.points.array_windows().filter(|[a, b]| find_interval(a) < find_interval(b));
    crossings.map(|&[_, point]| point).collect()
}
