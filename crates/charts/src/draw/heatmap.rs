//! A heatmap with its colour bar.

use std::ops::Range;

use plotters::{
    chart::LabelAreaPosition::{Left, Right},
    style::{RGBColor, colors::colormaps::ViridisRGB},
};

use super::axis::{Axis, X_LABEL_AREA, build_plot};
use crate::{Canvas, Dimension, DrawResult, Heatmap, Unit, colors::LIGHT_GRAY};

/// Cells of one colour share an SVG path, so few colours keep the file small.
const COLOR_COUNT: u8 = 64;
const COLOR_BAR_WIDTH: f64 = 16.0;
const GAP: f64 = 20.0;

pub(super) fn draw_heatmap(canvas: &Canvas, heatmap: &Heatmap) -> DrawResult {
    let canvas = canvas.inset(8.0, 0.0, X_LABEL_AREA, 0.0);
    let values: Vec<f64> = heatmap.cells.iter().filter_map(|&(_, value)| value).collect();
    let color_axis = Axis::rounded(&heatmap.value, &values, canvas.height / 50.0);
    let [columns, rows] = [0, 1].map(|axis| find_capacity_range(heatmap, axis));

    let y = create_capacity_axis("B", &rows, canvas.height);
    let right_margin = GAP + COLOR_BAR_WIDTH + color_axis.measure_label_area();
    let frame = canvas.inset(0.0, right_margin, 0.0, y.measure_label_area());
    build_plot(&frame, &create_capacity_axis("A", &columns, frame.width), &y, Left)?;

    // Offsets are computed in integers, since neighbouring huge capacities are the same float.
    let x_scale = frame.width / (columns.end - columns.start) as f64;
    let y_scale = frame.height / (rows.end - rows.start) as f64;
    let locate =
        |a: u64, b: u64| ((a - columns.start) as f64 * x_scale, (rows.end - b) as f64 * y_scale);
    let [width, height] = heatmap.cell_size;
    for &([a, b], value) in &heatmap.cells {
        let color = value.map_or(LIGHT_GRAY, |value| get_color(value / color_axis.range.end));
        frame.fill_tile([locate(a, b + height), locate(a + width, b)], color);
    }
    let color_bar = frame.crop((frame.width + GAP, 0.0), COLOR_BAR_WIDTH, frame.height);
    draw_color_bar(&color_bar, &color_axis)
}

fn find_capacity_range(heatmap: &Heatmap, axis: usize) -> Range<u64> {
    let starts = heatmap.cells.iter().map(|(start, _)| start[axis]);
    starts.clone().min().unwrap_or(0)..starts.max().unwrap_or(0) + heatmap.cell_size[axis]
}

/// An axis with each capacity at the middle of its cell.
fn create_capacity_axis(jug: &str, range: &Range<u64>, length: f64) -> Axis {
    let dimension = Dimension::linear(format!("capacity of {jug} (units)"), Unit::Count);
    Axis::exact(&dimension, range.start as f64 - 0.5..range.end as f64 - 0.5, length)
}

fn draw_color_bar(frame: &Canvas, axis: &Axis) -> DrawResult {
    build_plot(frame, &Axis::hidden(0.0..1.0), axis, Right)?;
    let height = frame.height / f64::from(COLOR_COUNT);
    for index in (0..COLOR_COUNT).map(f64::from) {
        let color = get_color(1.0 - index / f64::from(COLOR_COUNT - 1));
        frame.fill_tile([(0.0, height * index), (frame.width, height * (index + 1.0))], color);
    }
    Ok(())
}

fn get_color(fraction: f64) -> RGBColor {
    let step_count = f64::from(COLOR_COUNT - 1);
    ViridisRGB::get_color((fraction * step_count).round() / step_count)
}
