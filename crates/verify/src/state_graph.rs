//! The complete state graph on `petgraph`, for the library, the pictures and the audit. It is
//! built from the reference's rules, so it shares no code with the searches that it is shown with.

use std::{cmp::Reverse, collections::BinaryHeap};

use petgraph::{
    Direction, Graph,
    algo::dijkstra,
    graph::{EdgeReference, NodeIndex},
    visit::EdgeRef,
};
use waterjug_model::{Cost, Goal, Levels, PathCost, Plan, Setup, Step};

use crate::reference::{rules, states::States};

/// A cost in the high bits and the moves, its tie-break, in the low 32.
type Distance = u128;
const UNREACHED: Distance = u128::MAX;

fn compute_edge_length(cost: Cost, step: Step) -> Distance {
    (rules::compute_cost(cost, step.action, step.amount) << 32) + 1
}

/// The states that can be reached and the moves between them.
///
/// States are numbered in breadth-first order, so the start is 0.
#[derive(Debug)]
pub struct StateGraph {
    setup: Setup,
    states: States,
    /// A node's weight is the fewest moves that lead to it.
    graph: Graph<u32, Step>,
}

/// The optimal path from a state to a goal.
#[derive(Clone, Copy, Debug)]
pub struct PathToGoal {
    /// Its cost and its number of moves.
    pub length: PathCost,
    /// The index of the next state; for a goal, the goal itself.
    pub next: usize,
}

impl StateGraph {
    /// The whole graph, unless it has more states or edges than these.
    pub fn build(setup: &Setup, max_state_count: usize, max_edge_count: usize) -> Option<Self> {
        let mut graph = Graph::new();
        graph.add_node(0);
        let mut states = States::new(setup);
        let moves = rules::list_moves(setup);
        let mut index = 0;
        while index < states.len() {
            let from = NodeIndex::new(index);
            let levels: Levels = states.get(index).iter().copied().collect();
            rules::for_each_move(setup, &moves, levels, |action, amount, next| {
                if amount == 0 {
                    return;
                }
                let to =
                    NodeIndex::new(states.find(next).unwrap_or_else(|| states.add(next) as usize));
                if to.index() == graph.node_count() {
                    graph.add_node(graph[from] + 1);
                }
                graph.add_edge(from, to, Step { action, amount });
            });
            if states.len() > max_state_count || graph.edge_count() > max_edge_count {
                return None;
            }
            index += 1;
        }
        Some(Self { setup: setup.clone(), states, graph })
    }

    /// The setup whose graph it is.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The states, in order of their distance from the start.
    pub fn states(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.states.iter()
    }

    /// The state at `index`.
    pub fn state(&self, index: usize) -> &[u64] {
        self.states.get(index)
    }

    /// The index of a state.
    pub fn find(&self, state: &[u64]) -> Option<usize> {
        self.states.find(state)
    }

    /// The index of each state that a legal plan passes through, from the start.
    pub fn list_plan_states(&self, plan: &Plan) -> Vec<usize> {
        let successors = plan.walk(&self.setup).filter_map(|(_, state)| self.find(&state));
        std::iter::once(0).chain(successors).collect()
    }

    /// The fewest moves that lead to the state at `index`.
    pub fn get_depth(&self, index: usize) -> u32 {
        self.graph[NodeIndex::new(index)]
    }

    /// The number of moves that change something.
    pub fn edge_count(&self) -> usize {
        self.graph.edge_count()
    }

    /// Each edge: the index of the state that it leaves, its step, and the index of the next state.
    pub fn edges(&self) -> impl Iterator<Item = (usize, Step, usize)> {
        let edges = self.graph.edge_references();
        edges.map(|edge| (edge.source().index(), *edge.weight(), edge.target().index()))
    }

    /// The least `cost` of each state.
    pub fn compute_least_costs(&self, cost: Cost) -> Vec<u128> {
        self.compute_distances(cost).into_iter().map(|distance| distance >> 32).collect()
    }

    fn compute_distances(&self, cost: Cost) -> Vec<Distance> {
        if cost == Cost::Moves {
            let moves = self.graph.node_weights().map(|&moves| u128::from(moves));
            return moves.map(|moves| (moves << 32) + moves).collect();
        }
        let mut distances = vec![UNREACHED; self.states.len()];
        let get_length = |edge: EdgeReference<Step>| compute_edge_length(cost, *edge.weight());
        for (node, distance) in dijkstra(&self.graph, NodeIndex::new(0), None, get_length) {
            distances[node.index()] = distance;
        }
        distances
    }

    /// The least `cost` from each state to a goal, unless it can reach none.
    pub fn compute_costs_to_goal(&self, goal: &Goal, cost: Cost) -> Vec<Option<u128>> {
        let paths = self.find_paths_to_goal(goal, cost);
        paths.into_iter().map(|path| Some(path?.length.cost)).collect()
    }

    /// From each state, a path of least `cost` to a goal, unless it can reach none.
    pub fn find_paths_to_goal(&self, goal: &Goal, cost: Cost) -> Vec<Option<PathToGoal>> {
        // This is Dijkstra's algorithm, backward from all the goals at once.
        let goals = self.states().enumerate().filter(|(_, state)| rules::meets_goal(goal, state));
        let mut queue: BinaryHeap<_> = goals.map(|(index, _)| Reverse((0, index, index))).collect();
        let mut paths = vec![None; self.states.len()];
        while let Some(Reverse((distance, index, next))) = queue.pop() {
            if paths[index].is_some() {
                continue;
            }
            let length = PathCost { cost: distance >> 32, moves: distance & u128::from(u32::MAX) };
            paths[index] = Some(PathToGoal { length, next });
            for edge in self.graph.edges_directed(NodeIndex::new(index), Direction::Incoming) {
                let from = edge.source().index();
                if paths[from].is_none() {
                    let distance = distance + compute_edge_length(cost, *edge.weight());
                    queue.push(Reverse((distance, from, index)));
                }
            }
        }
        paths
    }

    /// The steps of a path of least `cost` to a goal, if there is one.
    pub fn find_best_path(&self, goal: &Goal, cost: Cost) -> Option<Vec<Step>> {
        let distances = self.compute_distances(cost);
        let goals = self.states().enumerate().filter(|(_, state)| rules::meets_goal(goal, state));
        let (mut index, _) = goals.min_by_key(|&(index, _)| distances[index])?;
        let mut steps = Vec::new();
        while index != 0 {
            let is_on_shortest_path = |edge: &EdgeReference<Step>| {
                distances[edge.source().index()] + compute_edge_length(cost, *edge.weight())
                    == distances[index]
            };
            let incoming = self.graph.edges_directed(NodeIndex::new(index), Direction::Incoming);
            let edge = incoming.filter(is_on_shortest_path).min_by_key(EdgeRef::id)?;
            steps.push(*edge.weight());
            index = edge.source().index();
        }
        steps.reverse();
        Some(steps)
    }
}
