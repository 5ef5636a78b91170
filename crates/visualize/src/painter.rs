//! The nodes and arrows of graphs and trees.

use itertools::join;
use waterjug_charts::{
    Canvas, DrawResult, Font, HPos, Point, RGBColor,
    colors::{DARK_GRAY, FOREGROUND, LIGHT_GRAY, WHITE},
};
use waterjug_model::Setup;

pub(crate) const PLAN_COLOR: RGBColor = RGBColor(0xD5, 0x5E, 0x00);
pub(crate) const TREE_COLOR: RGBColor = RGBColor(0x00, 0x72, 0xB2);
pub(crate) const EDGE_COLOR: RGBColor = RGBColor(0xCB, 0xD2, 0xD9);
const GOAL_COLOR: RGBColor = RGBColor(0xF8, 0xD9, 0x7A);

/// A narrower picture would wrap its heading into many lines.
pub(crate) const MIN_CONTENT_WIDTH: f64 = 524.0;
pub(crate) const NODE_HEIGHT: f64 = 22.0;
const STATE_FONT: Font = Font { size: 11.5, ..Font::LABEL };

#[derive(Clone, Copy)]
pub(crate) struct NodeColors {
    border: RGBColor,
    fill: RGBColor,
    pub(crate) text: RGBColor,
}

impl NodeColors {
    /// The start is dark and any other state is light. A goal has yellow instead of white.
    pub(crate) fn for_state(is_start: bool, is_goal: bool) -> Self {
        let light = if is_goal { GOAL_COLOR } else { WHITE };
        if is_start {
            Self { border: FOREGROUND, fill: FOREGROUND, text: light }
        } else {
            Self { border: DARK_GRAY, fill: light, text: FOREGROUND }
        }
    }

    pub(crate) const fn grayed_out(text: RGBColor) -> Self {
        Self { border: LIGHT_GRAY, fill: LIGHT_GRAY, text }
    }
}

/// The width of a node that can hold any state of `setup`.
pub(crate) fn measure_node_width(setup: &Setup) -> f64 {
    STATE_FONT.measure_width(&join(setup.capacities(), ",")) + 14.0
}

pub(crate) struct NodePainter<'a> {
    pub(crate) canvas: Canvas<'a>,
    pub(crate) node_width: f64,
}

impl NodePainter<'_> {
    pub(crate) fn draw_node(&self, (x, y): Point, state: &[u64], colors: NodeColors) -> DrawResult {
        let node = self.canvas.crop_around((x, y), self.node_width, NODE_HEIGHT);
        node.fill(colors.border)?;
        node.inset(1.0, 1.0, 1.0, 1.0).fill(colors.fill)?;
        let font = Font { color: colors.text, ..STATE_FONT };
        self.canvas.draw_text(&join(state, ","), (x, y + 1.0), font, HPos::Center)
    }

    fn locate_badge(&self, (x, y): Point) -> Point {
        (x + self.node_width / 2.0 + 2.0, y - NODE_HEIGHT / 2.0 - 2.0)
    }

    /// Draws `number` in a circle at the top right corner of a node.
    pub(crate) fn draw_badge(&self, node: Point, number: usize, color: RGBColor) -> DrawResult {
        let (x, y) = self.locate_badge(node);
        self.canvas.fill_circle((x, y), if number < 100 { 8.5 } else { 11.0 }, color)?;
        let font = Font { size: 9.5, is_bold: true, color: WHITE };
        self.canvas.draw_text(&number.to_string(), (x, y + 0.8), font, HPos::Center)
    }

    /// Draws a parabolic arrow, which passes up to `bend` pixels beside any collinear nodes.
    pub(crate) fn draw_arrow(
        &self,
        [from, to]: [Point; 2],
        bend: f64,
        color: RGBColor,
        width: f64,
    ) -> DrawResult {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let curvature = bend * (dx.hypot(dy) / 260.0).min(1.0) / dx.hypot(dy);
        let interpolate = |step: u8| {
            let t = f64::from(step) / 200.0;
            let offset = 4.0 * t * (1.0 - t) * curvature;
            (from.0 + dx * t - dy * offset, from.1 + dy * t + dx * offset)
        };
        let badge = self.locate_badge(to);
        let is_outside_target = |&(x, y): &Point| {
            let is_outside_node = (x - to.0).abs() > self.node_width / 2.0 + 1.0
                || (y - to.1).abs() > NODE_HEIGHT / 2.0 + 1.0;
            is_outside_node && (x - badge.0).hypot(y - badge.1) > 9.0
        };
        // The curve ends at the target node or its badge, and the arrowhead replaces its last part.
        let mut curve: Vec<Point> =
            (0..=200).map(interpolate).take_while(is_outside_target).collect();
        let Some(&tip) = curve.last() else { return Ok(()) };
        let head_length = 5.0 + 2.4 * width;
        curve.retain(|(x, y)| (x - tip.0).hypot(y - tip.1) >= head_length);
        let Some(&(x, y)) = curve.last() else { return Ok(()) };

        let shaft: Vec<Point> = curve.into_iter().step_by(8).chain([(x, y)]).collect();
        self.canvas.draw_line(&shaft, color, width)?;
        let normal = ((tip.1 - y) * 0.42, (x - tip.0) * 0.42);
        let head = [tip, (x + normal.0, y + normal.1), (x - normal.0, y - normal.1)];
        self.canvas.fill_polygon(&head, color)
    }
}
