//! A search tree as SVG, with its root at the top.

use itertools::{izip, join};
use waterjug::{Direction, NodeStatus, TraceNode, TraceTree};
use waterjug_charts::{
    Canvas, DrawResult, Font, HPos, Heading, Point, RGBColor,
    colors::{DARK_GRAY, FOREGROUND, WHITE},
};
use waterjug_model::{Goal, ProductionRules, Setup};

use crate::{
    format_title,
    painter::{
        EDGE_COLOR, MIN_CONTENT_WIDTH, NODE_HEIGHT, NodeColors, NodePainter, PLAN_COLOR,
        TREE_COLOR, measure_node_width,
    },
    tree_layout::compute_columns,
};

const LABEL_FONT: Font = Font { size: 10.0, ..Font::NOTE };
const LABEL_HEIGHT: f64 = 13.0;
/// The length of the vertical edge segment above a node, which is labelled with the move.
const STEM_LENGTH: f64 = 36.0;
const SKIPPED: NodeColors = NodeColors::grayed_out(RGBColor(0x6F, 0x79, 0x83));

/// Renders `tree`, with `summary` under its title.
pub fn render_tree(
    tree: &TraceTree,
    setup: &Setup,
    goal: Option<&Goal>,
    summary: &str,
    rules: Option<&ProductionRules>,
) -> DrawResult<String> {
    let nodes = tree.nodes();
    let costs = tree.format_cost_labels();
    let node_width = measure_node_width(setup);
    let format_move = |node: &TraceNode| {
        node.parent.map_or_default(|(_, action)| ProductionRules::cite(rules, action))
    };
    let moves: Vec<String> = nodes.iter().map(format_move).collect();
    let label_width = LABEL_FONT
        .measure_max_width(costs.iter().chain(&moves))
        .max(LABEL_FONT.measure_width("pour A B"));
    let column_width = (label_width + 8.0).max(node_width + 16.0);
    let cost_height = if costs.iter().all(String::is_empty) { 0.0 } else { LABEL_HEIGHT };
    let row_height = NODE_HEIGHT + STEM_LENGTH + 12.0 + cost_height;

    let centers: Vec<Point> = nodes
        .iter()
        .zip(compute_columns(&tree.list_roots(), &tree.children()))
        .map(|(node, column)| ((column + 0.5) * column_width, node.depth as f64 * row_height))
        .collect();
    let width = centers.iter().map(|&(x, _)| x).fold(0.0, f64::max) + column_width / 2.0;
    let height = centers.iter().map(|&(_, y)| y).fold(0.0, f64::max) + 2.5 * NODE_HEIGHT;

    let note = format_note(tree, summary);
    let heading = Heading::new(&format_title(setup, goal), &note, width.max(MIN_CONTENT_WIDTH));
    heading.render_above(height, |canvas| {
        let canvas = canvas.crop(((canvas.width - width) / 2.0, NODE_HEIGHT + 4.0), width, height);
        draw_edges(&canvas, nodes, &centers)?;
        let painter = NodePainter { canvas, node_width };
        for (node, &center, action, costs) in izip!(nodes, &centers, &moves, &costs) {
            let is_goal = goal.is_some_and(|goal| goal.is_met_by(&node.state));
            draw_node(&painter, node, is_goal, center, [action, costs])?;
        }
        Ok(())
    })
}

fn format_note(tree: &TraceTree, summary: &str) -> String {
    let legend = [
        (NodeStatus::Duplicate, " Grey nodes are duplicates, which were skipped."),
        (
            NodeStatus::Replaced,
            " A node is also grey if a cheaper way to its state was found before it was expanded.",
        ),
        (NodeStatus::Discarded, " Grey nodes were evaluated and discarded."),
        (NodeStatus::OnPlan, " The plan is orange, and goals are yellow."),
    ];
    let used =
        legend.iter().filter(|(fate, _)| tree.nodes().iter().any(|node| node.status == *fate));
    let legend = join(used.map(|(_, sentence)| sentence), "");
    format!("{summary} Blue numbers are the order of expansion.{legend}")
}

/// Each edge goes down from the parent, across, and down to the child.
fn draw_edges(canvas: &Canvas, nodes: &[TraceNode], centers: &[Point]) -> DrawResult {
    // Siblings share a segment, on which the plan must be drawn last.
    let mut children: Vec<_> = nodes.iter().zip(centers).collect();
    children.sort_by_key(|(node, _)| (node.status == NodeStatus::OnPlan, !node.is_skipped()));
    for (node, &to) in children {
        let Some((parent, _)) = node.parent else { continue };
        let (color, width) = match node.status {
            NodeStatus::OnPlan => (PLAN_COLOR, 2.6),
            NodeStatus::Kept => (DARK_GRAY, 1.2),
            NodeStatus::Duplicate | NodeStatus::Replaced | NodeStatus::Discarded => {
                (EDGE_COLOR, 1.2)
            }
        };
        let (from, y) = (centers[parent], to.1 - NODE_HEIGHT / 2.0 - STEM_LENGTH);
        canvas.draw_line(&[from, (from.0, y), (to.0, y), to], color, width)?;
    }
    Ok(())
}

fn draw_node(
    painter: &NodePainter,
    node: &TraceNode,
    is_goal: bool,
    (x, y): Point,
    [action, costs]: [&str; 2],
) -> DrawResult {
    let (colors, color) = if node.is_skipped() {
        (SKIPPED, SKIPPED.text)
    } else {
        let is_start = node.parent.is_none() && node.direction == Direction::Forward;
        (NodeColors::for_state(is_start, is_goal), FOREGROUND)
    };
    let font = Font { color, ..LABEL_FONT };
    // A label's white background hides the edge behind it.
    let draw_label = |text: &str, y: f64| {
        let canvas = &painter.canvas;
        canvas.crop_around((x, y), font.measure_width(text), LABEL_HEIGHT).fill(WHITE)?;
        canvas.draw_text(text, (x, y + 0.5), font, HPos::Center)
    };
    if !action.is_empty() {
        draw_label(action, y - NODE_HEIGHT / 2.0 - STEM_LENGTH + 15.0)?;
    }
    if !costs.is_empty() {
        draw_label(costs, y + NODE_HEIGHT / 2.0 + LABEL_HEIGHT / 2.0 + 1.0)?;
    }
    painter.draw_node((x, y), &node.state, colors)?;
    node.order.map_or(Ok(()), |order| painter.draw_badge((x, y), order, TREE_COLOR))
}
