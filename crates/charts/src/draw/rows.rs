//! Bar charts, box plots and stacked bars, with a row for each algorithm beside its name.

use plotters::{prelude::*, style::text_anchor::HPos};

use super::{
    Block, Spacing,
    axis::{Axis, Plot, X_LABEL_AREA, build_plot, draw_annotation},
    legend::{Legend, Symbol},
    marker::draw_marker,
};
use crate::{
    Canvas, Dimension, DrawResult, Font, Label, Point, RowKind, RowPanel, Unit,
    canvas::{create_stroke, to_units},
    colors::{FOREGROUND, LIGHT_GRAY},
};

const HEADING_HEIGHT: f64 = 26.0;
const MIN_PANEL_WIDTH: f64 = 124.0;
const BAR_HEIGHT: f64 = 20.0;
const BOX_HEIGHT: f64 = 12.0;
/// Space for the half of the last tick label that extends past the axis.
const RIGHT_MARGIN: f64 = 20.0;

type Row = (Label, Vec<f64>);

/// Puts the panels in groups that fit side by side, one group below another.
pub(super) fn lay_out_rows(panels: &[RowPanel], width: f64, spacing: Spacing) -> Block<'_> {
    let classes = match panels.first().map(|panel| &panel.kind) {
        Some(RowKind::StackedBars(classes)) => classes.clone(),
        _ => Vec::new(),
    };
    let legend = Legend::new(classes, Symbol::Swatch, width);
    let fits = |&count: &usize| count as f64 * MIN_PANEL_WIDTH <= 0.75 * width;
    let groups = panels.chunks((1..=panels.len()).rfind(fits).unwrap_or(1));

    let has_heading = panels.iter().any(|panel| !panel.heading.is_empty());
    let has_axis = panels.iter().any(|panel| !matches!(panel.kind, RowKind::Bars(_)));
    let heading_height = if has_heading { HEADING_HEIGHT } else { 0.0 };
    let margin_height = heading_height + if has_axis { X_LABEL_AREA } else { 0.0 };
    let rows = panels.first().map_or(&[][..], |panel| &panel.rows);
    let has_two_lines = rows.iter().any(|(label, _)| !label.caveat.is_empty())
        || panels.iter().any(|panel| matches!(panel.kind, RowKind::Boxes(_)));
    let row_height = match spacing {
        Spacing::Wide => 36.0,
        Spacing::Tight if has_two_lines => 31.0,
        Spacing::Tight => BAR_HEIGHT + 3.0,
    };
    let group_count = groups.len() as f64;
    Block::new(
        legend.height + (margin_height + row_height * rows.len() as f64) * group_count,
        move |canvas| {
            let group_height = (canvas.height - legend.height) / group_count;
            let plot_height = group_height - margin_height;
            legend.draw(canvas)?;
            let mut top = legend.height + heading_height;
            for group in groups {
                draw_group(&canvas.crop((0.0, top), canvas.width, plot_height), group)?;
                top += group_height;
            }
            Ok(())
        },
    )
}

fn draw_group(canvas: &Canvas, panels: &[RowPanel]) -> DrawResult {
    let canvas = canvas.inset(0.0, 0.0, 0.0, draw_labels(canvas, &panels[0].rows)?);
    for (index, panel) in panels.iter().enumerate() {
        let frame = canvas.crop_column(index, panels.len(), 16.0);
        let heading = Font::HEADING.truncate(&panel.heading, frame.width + 12.0);
        frame.draw_text(&heading, (0.0, -HEADING_HEIGHT / 2.0), Font::HEADING, HPos::Left)?;
        draw_plot(&frame, panel)?;
    }
    Ok(())
}

/// Pairs each row with the y coordinate of its middle, in a plot of this `height`.
fn locate_rows(rows: &[Row], height: f64) -> impl Iterator<Item = (f64, &Row)> {
    (0..).map(move |index| height / rows.len() as f64 * (f64::from(index) + 0.5)).zip(rows)
}

/// Draws each row's name, caveat and marker at the left of `canvas`, and returns their width.
fn draw_labels(canvas: &Canvas, rows: &[Row]) -> DrawResult<f64> {
    let max_width = (canvas.width / 4.0).max(130.0);
    let name_width = Font::LABEL.measure_max_width(rows.iter().map(|(label, _)| &label.name));
    let caveat_width = Font::NOTE.measure_max_width(rows.iter().map(|(label, _)| &label.caveat));
    let right = name_width.max(caveat_width).min(max_width) + 4.0;
    for (y, (label, _)) in locate_rows(rows, canvas.height) {
        let name_y = if label.caveat.is_empty() { y } else { y - 7.0 };
        let lines = [(&label.name, name_y, Font::LABEL), (&label.caveat, y + 8.0, Font::NOTE)];
        for (text, y, font) in lines {
            canvas.draw_text(&font.truncate(text, max_width), (right, y), font, HPos::Right)?;
        }
        draw_marker(&canvas.to_drawing_area(), (to_units(right + 12.0), to_units(y)), label)?;
    }
    Ok(right + 28.0)
}

/// The plot's y coordinate is in pixels from the top.
fn draw_plot(canvas: &Canvas, RowPanel { rows, kind, .. }: &RowPanel) -> DrawResult {
    let values: Vec<f64> = rows.iter().flat_map(|(_, values)| values).copied().collect();
    let frame = canvas.inset(0.0, RIGHT_MARGIN, 0.0, 0.0);
    let y = Axis::hidden(frame.height..0.0);
    let build = |frame, x| build_plot(frame, &x, &y, LabelAreaPosition::Left);
    match kind {
        RowKind::Bars(unit) => {
            let text_width = Font::NOTE.measure_max_width(values.iter().map(|&x| unit.format(x)));
            let frame = canvas.inset(0.0, text_width + 6.0, 0.0, 0.0);
            frame.draw_line(&[(0.0, 0.0), (0.0, frame.height)], LIGHT_GRAY, 1.0)?;
            let x = Axis::hidden(0.0..values.into_iter().fold(1.0, f64::max));
            draw_bars(&mut build(&frame, x)?, rows, *unit)
        }
        RowKind::Boxes(dimension) => {
            let x = Axis::rounded(dimension, &values, frame.width / 64.0);
            draw_boxes(&mut build(&frame, x)?, rows, dimension.unit)
        }
        RowKind::StackedBars(classes) => {
            let dimension = Dimension::linear("puzzles", Unit::Percent);
            let x = Axis::exact(&dimension, 0.0..100.0, frame.width);
            draw_stacked_bars(&mut build(&frame, x)?, rows, classes, frame.width)
        }
    }
}

fn draw_bars(plot: &mut Plot, rows: &[Row], unit: Unit) -> DrawResult {
    for (y, (label, values)) in locate_rows(rows, plot.y_range().start) {
        plot.draw_series(values.iter().map(|&value| create_bar(0.0, value, y, label)))?;
        let (x, text) = values.first().map_or((0.0, "–".to_owned()), |&x| (x, unit.format(x)));
        draw_annotation(plot, &text, (x, y), Font::NOTE, HPos::Left)?;
    }
    Ok(())
}

/// The `Boxplot` of `plotters` has Tukey's fences as whiskers, and cannot take other quantiles.
fn draw_boxes(plot: &mut Plot, rows: &[Row], unit: Unit) -> DrawResult {
    for (y, (label, quantiles)) in locate_rows(rows, plot.y_range().start) {
        let [low, lower_quartile, median, upper_quartile, high] = quantiles[..] else {
            let anchor = (plot.x_range().start, y);
            draw_annotation(plot, "solved none", anchor, Font::NOTE, HPos::Left)?;
            continue;
        };
        // The box is in the lower half of its row, below the median's label.
        let middle = y + BOX_HEIGHT / 2.0;
        let median_line = [(median, y), (median, y + BOX_HEIGHT)];
        let lines = [
            ([(low, middle), (high, middle)], label.color(), 2.0),
            ([(lower_quartile, middle), (upper_quartile, middle)], label.color(), BOX_HEIGHT),
            // This keeps a narrow box visible around the median.
            (median_line, label.color(), 6.0),
            (median_line, WHITE, 2.0),
        ];
        for (ends, color, width) in lines {
            plot.draw_series(LineSeries::new(ends, create_stroke(color, width)))?;
        }
        draw_annotation(plot, &unit.format(median), (median, y - 8.0), Font::LABEL, HPos::Center)?;
    }
    Ok(())
}

fn draw_stacked_bars(plot: &mut Plot, rows: &[Row], classes: &[Label], width: f64) -> DrawResult {
    for (y, (_, percentages)) in locate_rows(rows, plot.y_range().start) {
        if percentages.is_empty() {
            draw_annotation(plot, "not reported", (0.0, y), Font::NOTE, HPos::Left)?;
        }
        let mut left = 0.0;
        for (&percent, class) in percentages.iter().zip(classes).filter(|(x, _)| **x > 0.0) {
            plot.draw_series([create_bar(left, left + percent, y, class)])?;
            // A value just below 100% must not be rounded up to it.
            let text = format!("{:.0}%", if percent < 100.0 { percent.min(99.0) } else { percent });
            // The green channel dominates luminance.
            let color = if class.color().1 > 128 { FOREGROUND } else { WHITE };
            let font = Font { size: 11.0, color, ..Font::LABEL };
            if font.measure_width(&text) + 2.0 < width * percent / 100.0 {
                draw_annotation(plot, &text, (left + percent / 2.0, y), font, HPos::Center)?;
            }
            left += percent;
        }
    }
    Ok(())
}

fn create_bar(left: f64, right: f64, y: f64, label: &Label) -> Rectangle<Point> {
    let corners = [(left, y - BAR_HEIGHT / 2.0), (right, y + BAR_HEIGHT / 2.0)];
    Rectangle::new(corners, label.color().filled())
}
