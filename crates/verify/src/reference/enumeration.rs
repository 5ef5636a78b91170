//! What the graph shows about all of a goal's plans: how many are optimal, and their Pareto front.

use std::{cmp::Reverse, collections::BinaryHeap};

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use waterjug_model::{Cost, Goal};

use super::{graph::Graph, rules};

/// A cost, and then the moves that break a tie.
type Distance = (u128, u32);

/// Each neighbour of the state at `index` with its distance, given that state's own. `None` if the
/// graph cannot grow so far at `stage`.
fn list_neighbors(
    graph: &mut Graph,
    stage: usize,
    cost: Cost,
    (distance, index): (Distance, usize),
) -> Option<impl Iterator<Item = (Distance, usize)>> {
    graph.try_expand(index, stage).then_some(())?;
    let graph = &*graph;
    let edges = graph.iter_edges(index).filter(move |&(_, next)| next != index);
    Some(edges.map(move |(action, next)| {
        let amount =
            rules::compute_amount(graph.setup.capacities(), graph.states.get(index), action);
        ((distance.0 + rules::compute_cost(cost, action, amount), distance.1 + 1), next)
    }))
}

/// Dijkstra's algorithm, in which each state also counts the shortest paths that lead to it.
pub(super) fn count_optimal_plans(
    graph: &mut Graph,
    stage: usize,
    goal: &Goal,
    cost: Cost,
) -> Option<BigUint> {
    let mut paths = FxHashMap::from_iter([(0, ((0, 0), BigUint::from(1_u8)))]);
    let mut queue = BinaryHeap::from([Reverse(((0, 0), 0))]);
    let (mut best, mut total) = (None, BigUint::ZERO);
    while let Some(Reverse((distance, index))) = queue.pop()
        && best.is_none_or(|best| distance == best)
    {
        let (known, count) = paths.get_mut(&index)?;
        if *known != distance {
            continue;
        }
        let count = std::mem::take(count);
        if rules::meets_goal(goal, graph.states.get(index)) {
            best = Some(distance);
            total += count;
            continue;
        }
        for (candidate, next) in list_neighbors(graph, stage, cost, (distance, index))? {
            let (known, next_count) = paths.entry(next).or_insert(((u128::MAX, 0), BigUint::ZERO));
            if candidate < *known {
                (*known, *next_count) = (candidate, BigUint::ZERO);
                queue.push(Reverse((candidate, next)));
            }
            if candidate == *known {
                *next_count += &count;
            }
        }
    }
    Some(total)
}

/// The moves and the water of each point, by rising moves.
///
/// Paths leave the queue by rising water, so one is on a state's front only if it has fewer moves
/// than every earlier path to that state.
pub(super) fn find_pareto_front(
    graph: &mut Graph,
    stage: usize,
    goal: &Goal,
) -> Option<Vec<(u128, u128)>> {
    let mut queue = BinaryHeap::from([Reverse(((0, 0), 0))]);
    let mut min_moves = vec![u32::MAX];
    let mut min_goal_moves = u32::MAX;
    let mut front = Vec::new();
    while let Some(Reverse(path @ ((water, moves), index))) = queue.pop() {
        if moves >= min_moves[index].min(min_goal_moves) {
            continue;
        }
        min_moves[index] = moves;
        if rules::meets_goal(goal, graph.states.get(index)) {
            min_goal_moves = moves;
            front.insert(0, (moves.into(), water));
            continue;
        }
        for (distance, next) in list_neighbors(graph, stage, Cost::Water, path)? {
            min_moves.resize(min_moves.len().max(next + 1), u32::MAX);
            if distance.1 < min_moves[next].min(min_goal_moves) {
                queue.push(Reverse((distance, next)));
            }
        }
    }
    Some(front)
}
