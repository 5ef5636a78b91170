//! The state graph as SVG.

use waterjug::{MarkedGraph, StateGraph};
use waterjug_charts::{
    DrawResult, Font, HPos, Heading, Point, RGBColor,
    colors::{DARK_GRAY, LIGHT_GRAY},
};
use waterjug_model::format_count;

use crate::{
    format_title,
    layout::{Layout, Projection},
    painter::{
        EDGE_COLOR, MIN_CONTENT_WIDTH, NodeColors, NodePainter, PLAN_COLOR, TREE_COLOR,
        measure_node_width,
    },
};

const UNREACHABLE: NodeColors = NodeColors::grayed_out(RGBColor(0xA5, 0xAE, 0xB7));
const VERTICAL_MARGIN: f64 = 34.0;
/// The largest capacity of a lattice, and the largest total of a triangle.
const MAX_SIDE: u64 = 24;
const MAX_LAYER_COUNT: usize = 60;
const MAX_LAYER_WIDTH: usize = 24;
const MIN_LAYER_SPACING: f64 = 58.0;

/// Renders the graph with its goal, plan and search. Returns `None` if it is too large to read.
pub fn render_graph(marked: &MarkedGraph) -> DrawResult<Option<String>> {
    let setup = marked.graph.setup();
    let node_width = measure_node_width(setup);
    let Some(geometry) = Geometry::new(&marked.graph, (node_width + 30.0).max(72.0)) else {
        return Ok(None);
    };
    let [(left, top), (right, bottom)] = geometry.compute_bounds();
    let width = (right - left + node_width + 52.0).max(MIN_CONTENT_WIDTH);
    let title = format_title(setup, marked.goal.as_ref());
    let heading = Heading::new(&title, &format_note(marked, geometry.projection), width);
    let svg = heading.render_above(bottom - top + 2.0 * VERTICAL_MARGIN, |canvas| {
        let canvas = canvas.inset(VERTICAL_MARGIN - top, 0.0, 0.0, (width - left - right) / 2.0);
        let painter = NodePainter { canvas, node_width };
        draw_background(&painter, marked, &geometry)?;
        draw_arrows(&painter, marked, &geometry)?;
        draw_nodes(&painter, marked, &geometry)
    });
    svg.map(Some)
}

fn format_note(marked: &MarkedGraph, projection: Projection) -> String {
    let state_count = format_count(marked.graph.states().len(), "reachable state");
    let layout_note = match projection {
        Projection::Lattice => "Grey states cannot be reached.",
        Projection::Triangle => {
            "B grows to the right and C upward, and A holds the rest. Grey states cannot be reached."
        }
        Projection::Layers => {
            "Each row is one move further from the start; grey lines are the moves to the next row."
        }
    };
    let mut note = format!("{state_count}; the start is dark. {layout_note}");
    if marked.plan.is_some() {
        let optimum = marked.cost.describe_optimum();
        note = format!("{note} Goals are yellow, and the orange arrows are a plan with {optimum}.");
    } else if marked.goal.is_some() {
        note += " No reachable state meets the target.";
    }
    match marked.search.as_ref().map(|search| &search.algorithm) {
        Some(name) => {
            format!(
                "{note} The blue arrows are the tree of {name}, numbered in order of expansion."
            )
        }
        None if projection == Projection::Layers => note,
        None => note + " Small numbers are the fewest moves.",
    }
}

/// Draws the outline, the labels, the edges and the unreachable states.
fn draw_background(painter: &NodePainter, marked: &MarkedGraph, geometry: &Geometry) -> DrawResult {
    let (canvas, graph, centers) = (&painter.canvas, &marked.graph, &geometry.centers);
    if geometry.projection == Projection::Triangle {
        canvas.draw_line(&geometry.compute_outline(), LIGHT_GRAY, 2.0)?;
    }
    for (label, anchor) in &geometry.labels {
        canvas.draw_text(label, *anchor, Font::NOTE, HPos::Center)?;
    }
    for (from, _, to) in graph.edges() {
        // Between layers, only the forward edges are legible.
        if geometry.projection != Projection::Layers || graph.get_depth(to) > graph.get_depth(from)
        {
            canvas.draw_line(&[centers[from], centers[to]], EDGE_COLOR, 0.8)?;
        }
    }
    for (state, &center) in geometry.unreachable.iter().zip(&centers[graph.states().len()..]) {
        painter.draw_node(center, state, UNREACHABLE)?;
    }
    Ok(())
}

/// Draws the search tree and the plan, curved to opposite sides so that both are visible.
fn draw_arrows(painter: &NodePainter, marked: &MarkedGraph, geometry: &Geometry) -> DrawResult {
    let centers = &geometry.centers;
    let bend = if geometry.projection == Projection::Layers { 7.0 } else { 30.0 };
    for edge in marked.search.iter().flat_map(|search| &search.tree_edges).flatten() {
        painter.draw_arrow(edge.map(|state| centers[state]), -bend, TREE_COLOR, 1.5)?;
    }
    for &[from, to] in marked.plan_states.array_windows() {
        painter.draw_arrow([centers[from], centers[to]], bend, PLAN_COLOR, 2.6)?;
    }
    Ok(())
}

fn draw_nodes(painter: &NodePainter, marked: &MarkedGraph, geometry: &Geometry) -> DrawResult {
    for (index, (state, &center)) in marked.graph.states().zip(&geometry.centers).enumerate() {
        let colors = NodeColors::for_state(index == 0, marked.is_goal(state));
        painter.draw_node(center, state, colors)?;
        let badge = match &marked.search {
            Some(search) => search.order[index].map(|order| (order, TREE_COLOR)),
            None if geometry.projection == Projection::Layers => None,
            None => Some((marked.graph.get_depth(index) as usize, DARK_GRAY)),
        };
        if let Some((number, color)) = badge {
            painter.draw_badge(center, number, color)?;
        }
    }
    Ok(())
}

/// The graph's [`Layout`] in pixels, with its unreachable states and labels.
struct Geometry {
    projection: Projection,
    /// The centre of each reachable state's node, and then of each of `unreachable`.
    centers: Vec<Point>,
    /// The states that fit the jugs but are not in the graph.
    unreachable: Vec<Vec<u64>>,
    labels: Vec<(String, Point)>,
}

impl Geometry {
    /// Puts columns `spacing` apart. Returns `None` if the graph is too large to read.
    fn new(graph: &StateGraph, spacing: f64) -> Option<Self> {
        let (projection, mut unreachable) = choose_projection(graph);
        unreachable.retain(|state| graph.states().all(|reachable| reachable != state));
        let Layout { positions, grid_size } = Layout::new(graph, projection, &unreachable);
        let [column_count, row_count] = grid_size;

        let mut labels = Vec::new();
        let (shear, row_spacing) = match projection {
            Projection::Lattice => {
                let [width, height] = grid_size.map(|count| (count - 1) as f64 * spacing);
                labels.push(("A →".to_owned(), (width / 2.0, height + 48.0)));
                labels.push(("B ↑".to_owned(), (-spacing, height / 2.0)));
                (0.0, spacing)
            }
            // Neighbouring states form equilateral triangles.
            Projection::Triangle => (0.5, 0.866 * spacing),
            Projection::Layers if column_count > MAX_LAYER_WIDTH || row_count > MAX_LAYER_COUNT => {
                return None;
            }
            Projection::Layers => {
                let row_spacing = MIN_LAYER_SPACING.max(column_count as f64 * spacing / 12.0);
                for row in 0..row_count {
                    labels.push((row.to_string(), (-0.8 * spacing, row as f64 * row_spacing)));
                }
                (0.0, row_spacing)
            }
        };
        let centers = positions.into_iter().map(|(column, row)| {
            ((column - shear * row as f64) * spacing, row as f64 * row_spacing)
        });
        Some(Self { projection, centers: centers.collect(), unreachable, labels })
    }

    /// The top left and bottom right corners of the bounding box of the centres and labels.
    fn compute_bounds(&self) -> [Point; 2] {
        let points = self.centers.iter().chain(self.labels.iter().map(|(_, anchor)| anchor));
        [f64::min, f64::max].map(|select| {
            points.clone().fold(self.centers[0], |a, b| (select(a.0, b.0), select(a.1, b.1)))
        })
    }

    /// The closed polyline through the ends of each row.
    fn compute_outline(&self) -> Vec<Point> {
        let mut centers = self.centers.clone();
        centers.sort_by(|a, b| a.1.total_cmp(&b.1).then(a.0.total_cmp(&b.0)));
        let rows = centers.chunk_by(|a, b| a.1.total_cmp(&b.1).is_eq());
        let left_ends = rows.clone().map(|row| row[0]);
        let right_ends = rows.rev().map(|row| row[row.len() - 1]);
        left_ends.chain(right_ends).chain([centers[0]]).collect()
    }
}

/// A projection that fits in a picture, and all the states that it shows, unless it is by layers.
fn choose_projection(graph: &StateGraph) -> (Projection, Vec<Vec<u64>>) {
    let total: u64 = graph.setup().start().iter().sum();
    let projection = Projection::for_setup(graph.setup());
    match (projection, &graph.setup().capacities()[..]) {
        (Projection::Lattice, &[a, b]) if a.max(b) <= MAX_SIDE => {
            (projection, (0..=a).flat_map(|x| (0..=b).map(move |y| vec![x, y])).collect())
        }
        (Projection::Triangle, &[a, b, c]) if (1..=MAX_SIDE).contains(&total) => {
            let states =
                (0..=total).flat_map(|x| (0..=total - x).map(move |y| [x, y, total - x - y]));
            let fitting = states.filter(|&[x, y, z]| x <= a && y <= b && z <= c);
            (projection, fitting.map(Vec::from).collect())
        }
        _ => (Projection::Layers, Vec::new()),
    }
}
