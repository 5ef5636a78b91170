//! One `plotters` coordinate type for linear and logarithmic axes, with finite, round bounds.

use std::ops::Range;

use plotters::{
    coord::{
        ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter},
        types::RangedCoordf64,
    },
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{
    Canvas, Dimension, DrawResult, Font, Point, Scale, Unit,
    canvas::{create_stroke, to_units},
    colors::{DARK_GRAY, LIGHT_GRAY},
    font::sanitize_text,
};

const TICK_LENGTH: f64 = 4.0;
/// The height of the tick labels and title below a plot.
pub(super) const X_LABEL_AREA: f64 = 44.0;

pub(super) type Plot<'a> = ChartContext<'a, SVGBackend<'a>, Cartesian2d<Axis, Axis>>;

#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub(super) dimension: Dimension,
    pub(super) range: Range<f64>,
    /// An axis with no ticks is not drawn.
    ticks: Vec<f64>,
}

impl Axis {
    /// An axis that contains `values`, and begins and ends at a tick. A linear one begins at 0.
    pub(super) fn rounded(dimension: &Dimension, values: &[f64], max_intervals: f64) -> Self {
        let (min, max) = find_bounds(dimension, values);
        let max_intervals = max_intervals.max(2.0);
        let ticks = match dimension.scale {
            Scale::Linear => {
                let mut ticks = compute_linear_ticks(0.0..max.max(1.0), max_intervals);
                let (step, last) = (ticks[1], ticks[ticks.len() - 1]);
                ticks.extend((last < max).then_some(last + step));
                ticks
            }
            Scale::Log if min > 0.0 => compute_log_ticks(min, max, max_intervals),
            Scale::Log => compute_log_ticks(1.0, max.max(1.0), max_intervals),
        };
        Self { dimension: dimension.clone(), range: ticks[0]..ticks[ticks.len() - 1], ticks }
    }

    /// A linear axis, `length` pixels long, that contains `values` with a thin margin.
    pub(super) fn padded(dimension: &Dimension, values: &[f64], length: f64) -> Self {
        let (min, max) = find_bounds(dimension, values);
        let margin = ((max - min) * 0.02).max(0.5);
        Self::exact(dimension, (min - margin).max(0.0)..max + margin, length)
    }

    /// The same with a wide margin, which has room for the labels of points.
    pub(super) fn spacious(dimension: &Dimension, values: &[f64], length: f64) -> Self {
        let (min, max) = find_bounds(dimension, values);
        let margin = ((max - min) * 0.2).max(1.0);
        Self::exact(dimension, (min - margin).max(0.0)..max + margin, length)
    }

    /// A linear axis, `length` pixels long, over `start..end`.
    pub(super) fn exact(
        dimension: &Dimension,
        Range { start, end }: Range<f64>,
        length: f64,
    ) -> Self {
        // Near 10^18, neighbouring capacities are the same float.
        let end = end.max(start + 1.0).max(start * (1.0 + 1e-9));
        let label_width = Font::NOTE.measure_width(&dimension.unit.format(end)).max(20.0);
        let mut ticks = compute_linear_ticks(start..end, length / (label_width + 24.0));
        // Even the minimum number of ticks may be too many for long labels.
        let min_step = (end - start) * 1.25 * label_width / length;
        ticks.dedup_by(|next, previous| *next - *previous < min_step);
        Self { dimension: dimension.clone(), range: start..end, ticks }
    }

    /// A linear axis that is not drawn.
    pub(super) fn hidden(range: Range<f64>) -> Self {
        Self { dimension: Dimension::linear("", Unit::Count), range, ticks: Vec::new() }
    }

    pub(super) fn measure_label_width(&self) -> f64 {
        Font::NOTE.measure_max_width(self.ticks.iter().map(|tick| self.format_ext(tick)))
    }

    /// The width of the tick labels and title of a vertical axis.
    pub(super) fn measure_label_area(&self) -> f64 {
        if self.ticks.is_empty() { 0.0 } else { self.measure_label_width() + TICK_LENGTH + 28.0 }
    }

    fn format_title(&self, max_width: f64) -> String {
        let suffix = if self.dimension.scale == Scale::Log { ", log scale" } else { "" };
        Font::LABEL.truncate(&(sanitize_text(&self.dimension.name) + suffix), max_width)
    }
}

/// The finite minimum and maximum. `plotters` panics on a NaN bound, and hangs on an infinite one.
fn find_bounds(dimension: &Dimension, values: &[f64]) -> (f64, f64) {
    let values = values.iter().chain(&dimension.required_values).copied();
    let finite_values = values.filter(|value| value.is_finite());
    let max = finite_values.clone().fold(0.0, f64::max);
    (finite_values.fold(max, f64::min), max)
}

/// The key points of `plotters`, but few enough to be integers. A range from 0 has at least two.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the count is small")]
fn compute_linear_ticks(range: Range<f64>, max_intervals: f64) -> Vec<f64> {
    let max_count = max_intervals.max(2.0).min(range.end - range.start) + 1.0;
    RangedCoordf64::from(range).key_points(max_count as usize)
}

/// Powers of ten around `min..=max`, with their multiples by 2 and 5 if they fit. The key points of
/// [`LogCoord`] would leave a range within one decade unlabelled.
fn compute_log_ticks(min: f64, max: f64, max_intervals: f64) -> Vec<f64> {
    let decades = (max.log10().ceil() - min.log10().floor()).max(1.0);
    let digits: &[f64] =
        if 3.0 * decades <= max_intervals + 1.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
    let stride = (decades / max_intervals).ceil();
    let mut ticks = Vec::new();
    for index in 0..50 {
        let power = 10_f64.powf(min.log10().floor() + f64::from(index) * stride);
        ticks.extend(digits.iter().map(|digit| digit * power));
    }
    let first = ticks.partition_point(|&tick| tick <= min).saturating_sub(1);
    let last = ticks.partition_point(|&tick| tick < max).clamp(first + 1, ticks.len() - 1);
    ticks[first..=last].to_vec()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limits: (i32, i32)) -> i32 {
        match self.dimension.scale {
            Scale::Linear => RangedCoordf64::from(self.range()).map(value, limits),
            Scale::Log => LogCoord::from(self.range().log_scale()).map(value, limits),
        }
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        if hint.weight().allow_light_points() { Vec::new() } else { self.ticks.clone() }
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Axis {
    /// A logarithmic axis of counts up to a million or more is labelled in powers of ten.
    fn format_ext(&self, &tick: &f64) -> String {
        let Dimension { scale, unit, .. } = self.dimension;
        let uses_powers = scale == Scale::Log && unit == Unit::Count && self.range.end >= 1e6;
        match format!("{tick:.0e}").split_once('e') {
            Some((digit, exponent)) if uses_powers && tick >= 100.0 => {
                let to_superscript = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(c.to_digit(10)? as usize);
                let exponent: String = exponent.chars().filter_map(to_superscript).collect();
                format!("{digit}·10{exponent}").trim_prefix("1·").to_owned()
            }
            _ => unit.format(tick),
        }
    }
}

/// Draws the grid in `frame` and the axes around it. `y_side` is `Left` or `Right`.
pub(super) fn build_plot<'a>(
    frame: &Canvas<'a>,
    x: &Axis,
    y: &Axis,
    y_side: LabelAreaPosition,
) -> DrawResult<Plot<'a>> {
    let bottom = if x.ticks.is_empty() { 0.0 } else { X_LABEL_AREA };
    let side = y.measure_label_area();
    let outer = match y_side {
        LabelAreaPosition::Right => frame.inset(0.0, -side, -bottom, 0.0),
        _ => frame.inset(0.0, 0.0, -bottom, -side),
    };
    let mut plot = ChartBuilder::on(&outer.to_drawing_area())
        .x_label_area_size(to_units(bottom))
        .set_label_area_size(y_side, to_units(side))
        .build_cartesian_2d(x.clone(), y.clone())?;
    plot.configure_mesh()
        .bold_line_style(create_stroke(LIGHT_GRAY, 1.0))
        .axis_style(create_stroke(DARK_GRAY, 1.0))
        .set_all_tick_mark_size(to_units(TICK_LENGTH))
        .label_style(Font::NOTE.to_style())
        .axis_desc_style(Font::LABEL.to_style())
        .x_desc(x.format_title(frame.width + 40.0))
        .y_desc(y.format_title(frame.height + 60.0))
        .draw()?;
    Ok(plot)
}

/// Draws `text` at a data point. Left-aligned text starts a little to the right of it.
pub(super) fn draw_annotation(
    plot: &Plot,
    text: &str,
    anchor: Point,
    font: Font,
    align: HPos,
) -> DrawResult {
    let offset = if matches!(align, HPos::Left) { to_units(5.0) } else { 0 };
    let style = font.to_style().pos(Pos::new(align, VPos::Center));
    let element = EmptyElement::at(anchor) + Text::new(text.to_owned(), (offset, 0), style);
    Ok(plot.plotting_area().draw(&element)?)
}
