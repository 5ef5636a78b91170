//! The JSON that the page's scripts read, as `page/types.d.ts` declares it.

use serde::Serialize;
use waterjug::StateGraph;
use waterjug_model::{Cost, Jug, Move, Setup, format_tuple};

use super::{AlgorithmTrace, ComparisonPage};
use crate::layout::{Layout, Projection, list_levels};

/// Amounts and costs are strings, since JavaScript's numbers have only 53 bits.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageData<'a> {
    jugs: Vec<JugData>,
    /// Every move that changes some state of the graph: fills, then empties, then pours.
    moves: Vec<MoveData>,
    /// The start is first.
    states: Vec<StateData>,
    grid_size: [usize; 2],
    /// For the columns and for the rows.
    axes: [Axis; 2],
    /// The cost to minimise, unless that is moves.
    cost_name: Option<&'static str>,
    impossibility: Option<String>,
    traces: &'a [AlgorithmTrace],
}

#[derive(Serialize)]
struct JugData {
    name: String,
    capacity: String,
}

#[derive(Serialize)]
struct MoveData {
    name: String,
    /// The index of the jug under which it is listed.
    jug: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StateData {
    levels: Vec<String>,
    position: (f64, usize),
    /// Each outgoing edge's index in `moves`, target state, amount and cost.
    edges: Vec<(usize, usize, String, String)>,
    /// Each forbidden move's index in `moves`, and the avoided state that it would lead to.
    forbidden_moves: Vec<(usize, String)>,
    path_to_goal: Option<PathData>,
}

#[derive(Serialize)]
struct PathData {
    moves: u128,
    cost: String,
    next: usize,
}

#[derive(Default, Serialize)]
struct Axis {
    title: String,
    /// One for each column from the left, or each row from the top; empty if they have no meaning.
    labels: Vec<String>,
}

impl<'a> PageData<'a> {
    pub(super) fn new(page: &'a ComparisonPage) -> Self {
        let ComparisonPage { case, graph, .. } = *page;
        let setup = graph.setup();
        let cost = case.get_objective_cost();
        let projection = Projection::for_setup(setup);
        let layout = Layout::new(graph, projection, &[]);
        let moves = list_effective_moves(graph);
        let paths = graph.find_paths_to_goal(case.puzzle.goal(), cost);

        let mut states = Vec::new();
        for ((levels, position), path) in graph.states().zip(layout.positions).zip(paths) {
            states.push(StateData {
                levels: levels.iter().map(u64::to_string).collect(),
                position,
                edges: Vec::new(),
                forbidden_moves: list_forbidden_moves(setup, levels, &moves),
                path_to_goal: path.map(|path| PathData {
                    moves: path.length.moves,
                    cost: path.length.cost.to_string(),
                    next: path.next,
                }),
            });
        }
        for (from, step, to) in graph.edges() {
            let index = moves.binary_search(&step.action).expect("every move is listed");
            let edge = (index, to, step.amount.to_string(), cost.of(step).to_string());
            states[from].edges.push(edge);
        }

        let jugs = Jug::first(setup.jugs()).zip(setup.capacities()).map(|(jug, capacity)| {
            JugData { name: jug.to_string(), capacity: capacity.to_string() }
        });
        let moves = moves.into_iter().map(|action| {
            let (Move::Fill(jug) | Move::Empty(jug) | Move::Pour(jug, _)) = action;
            MoveData { name: action.to_string(), jug: jug.index() }
        });
        Self {
            jugs: jugs.collect(),
            moves: moves.collect(),
            states,
            grid_size: layout.grid_size,
            axes: create_axes(graph, projection, layout.grid_size[1]),
            cost_name: (cost != Cost::Moves).then(|| cost.name()),
            impossibility: page.describe_impossibility(),
            traces: &page.traces,
        }
    }
}

/// The levels after `action`, unless it moves no water.
fn compute_successor(setup: &Setup, levels: &[u64], action: Move) -> Option<Vec<u64>> {
    let mut successor = levels.to_vec();
    (action.apply(setup.capacities(), &mut successor) > 0).then_some(successor)
}

/// The moves that change some state of `graph`, sorted. They include any that is always forbidden,
/// and so is on no edge.
fn list_effective_moves(graph: &StateGraph) -> Vec<Move> {
    let setup = graph.setup();
    let is_effective = |&action: &Move| {
        graph.states().any(|levels| compute_successor(setup, levels, action).is_some())
    };
    setup.rules().list_moves(setup.jugs()).into_iter().filter(is_effective).collect()
}

fn list_forbidden_moves(setup: &Setup, levels: &[u64], moves: &[Move]) -> Vec<(usize, String)> {
    let forbidden_moves = moves.iter().enumerate().filter_map(|(index, &action)| {
        let successor = compute_successor(setup, levels, action)?;
        let is_avoided = setup.avoided().iter().any(|state| state[..] == successor[..]);
        is_avoided.then(|| (index, format_tuple(&successor)))
    });
    forbidden_moves.collect()
}

fn create_axes(graph: &StateGraph, projection: Projection, row_count: usize) -> [Axis; 2] {
    let Some(jug_indices) = projection.get_axis_jugs() else {
        let labels = (0..row_count).map(|depth| depth.to_string()).collect();
        return [Axis::default(), Axis { title: "moves".to_owned(), labels }];
    };
    let [columns, mut rows] = jug_indices.map(|jug_index| Axis {
        title: Jug::at(jug_index).to_string(),
        labels: list_levels(graph.states(), jug_index).iter().map(u64::to_string).collect(),
    });
    rows.labels.reverse();
    [columns, rows]
}
