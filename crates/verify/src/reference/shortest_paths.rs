//! Dijkstra's algorithm on the reference's graph, run only as far as each goal requires.

mod goals;

use std::ops::Range;

use waterjug_model::{Cost, Goal, Jug, Move, PathCost, Place, Step};

use super::{
    amount_table::AmountTable,
    bucket_queue::BucketQueue,
    graph::{Graph, estimate_capacity},
    rules,
};

/// For moves: the moves in the high 32 bits, and the water below. For any other cost: the cost, and
/// the moves in the low 32 bits.
type Distance = u128;
const UNREACHED: Distance = u128::MAX;
const MOVES_SHIFT: u32 = 96;

#[derive(Clone, Copy, Debug)]
pub(super) struct Optimum {
    pub(super) path_cost: PathCost,
    /// If the cost is moves, the least water among the plans with that many.
    pub(super) water: u128,
}

/// Where a search had to pause, because the next states are not expanded at some stage.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pause {
    settled_count: usize,
    /// The moves of the last states that were settled, and their number.
    pub(super) moves: u128,
    pub(super) group_size: usize,
}

/// The search for one cost. States with the same key cannot improve each other, so they are settled
/// as a group, and then expanded.
#[derive(Debug, Default)]
pub(super) struct ShortestPaths {
    pub(super) cost: Cost,
    distances: Vec<Distance>,
    queue: BucketQueue,
    /// The indices of the states whose distances are final, in the order of their keys.
    settled: Vec<u32>,
    /// The position in `settled` of the last group, which is not expanded yet.
    group_start: usize,
    /// One for each stage at which it has paused, from the first.
    pub(super) pauses: Vec<Pause>,
    /// For each place that has been asked about, a table once it has been asked twice.
    amount_tables: Vec<(Place, Option<AmountTable>)>,
    /// By state, its position in `settled`, for the first `positioned_count`. Only a goal that is a
    /// whole state needs these.
    positions: Vec<u32>,
    positioned_count: usize,
}

#[expect(clippy::cast_possible_truncation, reason = "a graph has fewer than 2^32 states")]
impl ShortestPaths {
    pub(super) fn new(cost: Cost, graph: &Graph) -> Self {
        let capacity = estimate_capacity(&graph.setup);
        let (mut distances, mut settled) =
            (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        distances.push(0);
        settled.push(0);
        Self { cost, distances, settled, ..Self::default() }
    }

    /// The optimum for `goal`, if `stage` of the graph settles it. Stages must be tried in order.
    pub(super) fn find_optimum(
        &mut self,
        graph: &mut Graph,
        goal: &Goal,
        stage: usize,
    ) -> Option<Optimum> {
        let position = self.find_goal_position(graph, goal, stage)?;
        let distance = self.distances[self.settled[position] as usize];
        if self.cost == Cost::Moves {
            let moves = distance >> MOVES_SHIFT;
            let water = distance ^ moves << MOVES_SHIFT;
            return Some(Optimum { path_cost: PathCost { cost: moves, moves }, water });
        }
        let path_cost = PathCost { cost: distance >> 32, moves: distance & u128::from(u32::MAX) };
        Some(Optimum { path_cost, water: 0 })
    }

    /// The number of states that are settled at `stage`, so far.
    #[inline]
    fn count_settled(&self, stage: usize) -> usize {
        self.pauses.get(stage).map_or(self.settled.len(), |pause| pause.settled_count)
    }

    /// Settles some more states, unless `stage` does not allow that or every state is settled.
    fn settle_more(&mut self, graph: &mut Graph, stage: usize) {
        if stage < self.pauses.len() {
            return;
        }
        // Settling a few more than are needed costs less than a goal test after each group.
        let min_count = self.settled.len() + 16;
        // A constant cost lets the compiler leave out the amounts that it does not need.
        match self.cost {
            Cost::Moves => self.settle_until(graph, stage, min_count, Cost::Moves),
            Cost::Water => self.settle_until(graph, stage, min_count, Cost::Water),
            Cost::Moved => self.settle_until(graph, stage, min_count, Cost::Moved),
            cost @ Cost::Price(_) => self.settle_until(graph, stage, min_count, cost),
        }
    }

    #[inline(always)]
    fn settle_until(&mut self, graph: &mut Graph, stage: usize, min_count: usize, cost: Cost) {
        while self.group_start < self.settled.len() && self.settled.len() < min_count {
            let group = self.group_start..self.settled.len();
            let last_index =
                self.settled[group.clone()].iter().fold(0, |last, &index| last.max(index));
            if !graph.try_expand(last_index as usize, stage) {
                let moves = self.distances[last_index as usize] >> MOVES_SHIFT;
                let pause = Pause { settled_count: group.end, moves, group_size: group.len() };
                self.pauses.resize(stage + 1, pause);
                return;
            }
            if self.distances.len() < graph.states.len() {
                self.distances.resize(graph.states.len(), UNREACHED);
            }
            self.group_start = group.end;
            if cost == Cost::Moves {
                self.relax_layer(graph, group);
                continue;
            }
            for position in group.clone() {
                self.relax_edges(graph, self.settled[position] as usize, cost);
            }

            let Self { queue, distances, settled, .. } = self;
            while settled.len() == group.end && !queue.is_empty() {
                queue.pop_group(|key, index| {
                    // An entry is stale if its state has been reached more cheaply since.
                    if get_key(cost, distances[index as usize]) == key {
                        settled.push(index);
                    }
                });
            }
        }
    }

    /// For moves, a group is a range of the graph's breadth-first order, so the next needs no queue.
    #[inline(always)]
    fn relax_layer(&mut self, graph: &Graph, layer: Range<usize>) {
        let distances = &mut self.distances[..];
        let capacities = &graph.setup.capacities()[..];
        let mut last_index = 0;
        for index in layer.clone() {
            let (distance, levels) = (distances[index], graph.states.get(index));
            for (action, next) in graph.iter_edges(index) {
                let candidate = distance + compute_length(Cost::Moves, capacities, levels, action);
                distances[next] = distances[next].min(candidate);
                last_index = last_index.max(next);
            }
        }
        self.settled.extend((layer.end..=last_index).map(|index| index as u32));
    }

    #[inline(always)]
    fn relax_edges(&mut self, graph: &Graph, index: usize, cost: Cost) {
        let distances = &mut self.distances[..];
        let (distance, levels) = (distances[index], graph.states.get(index));
        let capacities = &graph.setup.capacities()[..];
        for (action, next) in graph.iter_edges(index) {
            let known = distances[next];
            if known <= distance {
                continue;
            }
            let candidate = distance + compute_length(cost, capacities, levels, action);
            if candidate < known {
                distances[next] = candidate;
                if get_key(cost, candidate) < get_key(cost, known) {
                    self.queue.push(get_key(cost, candidate), next as u32);
                }
            }
        }
    }

    /// The steps of a best plan for a `goal` whose optimum has been found. Among equals, it takes the
    /// goal and the predecessors that are first in breadth-first order.
    pub(super) fn trace_best_plan(&self, graph: &Graph, goal: &Goal) -> Option<Vec<Step>> {
        let get_key = |distance| get_key(self.cost, distance);
        let settled = self.settled.iter().map(|&index| index as usize);
        let goals =
            settled.clone().filter(|&index| rules::meets_goal(goal, graph.states.get(index)));
        let (goal_key, mut index) =
            goals.map(|index| (get_key(self.distances[index]), index)).min()?;

        let mut predecessors = vec![(u32::MAX, Move::Fill(Jug::A)); self.distances.len()];
        let capacities = graph.setup.capacities();
        for from in settled.take_while(|&from| get_key(self.distances[from]) < goal_key) {
            for (action, to) in graph.iter_edges(from) {
                let length = compute_length(self.cost, capacities, graph.states.get(from), action);
                let key = get_key(self.distances[from] + length);
                if key == get_key(self.distances[to]) && (from as u32) < predecessors[to].0 {
                    predecessors[to] = (from as u32, action);
                }
            }
        }
        let mut steps = Vec::new();
        while index != 0 {
            let (from, action) = predecessors[index];
            index = from as usize;
            let amount = rules::compute_amount(capacities, graph.states.get(index), action);
            steps.push(Step { action, amount });
        }
        steps.reverse();
        Some(steps)
    }
}

/// What states are settled in the order of. For moves it leaves out the water.
#[inline(always)]
fn get_key(cost: Cost, distance: Distance) -> u128 {
    if cost == Cost::Moves { distance >> MOVES_SHIFT } else { distance }
}

#[inline(always)]
fn compute_length(cost: Cost, capacities: &[u64], levels: &[u64], action: Move) -> Distance {
    // The compiler would keep an unused amount for the sake of its bounds checks.
    let needs_amount = cost == Cost::Moved || matches!(action, Move::Fill(_));
    let amount = if needs_amount { rules::compute_amount(capacities, levels, action) } else { 0 };
    match cost {
        Cost::Moves => (1 << MOVES_SHIFT) + rules::compute_cost(Cost::Water, action, amount),
        _ => (rules::compute_cost(cost, action, amount) << 32) + 1,
    }
}
