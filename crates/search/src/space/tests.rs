//! Packing and ranking, on seeded setups that cover every representation.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::ControlFlow::Continue,
};

use fastrand::Rng;
use waterjug_model::{Levels, Move, MoveOrder, Setup, Start};

use super::*;
use crate::Successor;

const MAX_EXPANSIONS: usize = 300;

/// A successor, with what the space computes directly from its state.
struct Edge {
    parent_levels: Levels,
    successor: Successor,
    levels: Levels,
    direct_rank: u64,
}

/// The edges from the first [`MAX_EXPANSIONS`] states in breadth-first order.
fn list_edges(space: impl StateSpace) -> Vec<Edge> {
    let unpack = |state| space.with_levels(state, |levels| levels.iter().copied().collect());
    let mut states = vec![space.start()];
    let mut reached = BTreeSet::from([space.start()]);
    let mut edges = Vec::new();
    for index in 0..MAX_EXPANSIONS {
        let Some(&parent) = states.get(index) else { break };
        let _ = space.for_each_successor::<()>(parent, |successor| {
            let (parent_levels, levels) = (unpack(parent), unpack(successor.state));
            let direct_rank = space.compute_rank(successor.state);
            edges.push(Edge { parent_levels, successor, levels, direct_rank });
            if reached.insert(successor.state) {
                states.push(successor.state);
            }
            Continue(())
        });
    }
    edges
}

/// Its capacities are small, or else near the largest that fits in an even field.
fn create_random_setup(random: &mut Rng) -> Setup {
    let jug_count = random.usize(2..=6);
    let field_limit = 1 << (64 / jug_count);
    let range = if random.bool() { 1..8 } else { field_limit - 9..field_limit + 2 };
    let capacities: Vec<u64> = (0..jug_count).map(|_| random.u64(range.clone())).collect();
    let start: Vec<u64> = capacities.iter().map(|&capacity| random.u64(..=capacity)).collect();
    let rules = random.choice(["fill,empty,pour", "pour", "fill,pour", "empty,pour"]).unwrap();
    Setup::new(&capacities, &Start::at(&start), rules.parse().unwrap()).unwrap()
}

fn for_each_layout(check: impl Fn(&Setup, &Layout, &[Edge])) {
    let mut random = Rng::with_seed(1);
    let mut representations = BTreeSet::new();
    for _ in 0..300 {
        let setup = create_random_setup(&mut random);
        for order in [MoveOrder::default(), "pour".parse().unwrap()] {
            let mut layout = Layout::default();
            layout.reset(&setup, &order, false);
            let edges = match layout.representation {
                Representation::TwoJugs => list_edges(PackedSpace::<2>::new(&layout)),
                Representation::ThreeJugs => list_edges(PackedSpace::<3>::new(&layout)),
                Representation::FourJugs => list_edges(PackedSpace::<4>::new(&layout)),
                Representation::Packed => list_edges(PackedSpace::<ANY_NUMBER>::new(&layout)),
                Representation::Table => list_edges(TableSpace::<ANY_NUMBER>(&layout)),
                Representation::TwoJugTable => list_edges(TableSpace::<2>(&layout)),
                Representation::Interned => list_edges(InternedSpace(&layout)),
            };
            check(&setup, &layout, &edges);
            representations.extend(edges.first().map(|_| layout.representation as u8));
        }
    }
    assert_eq!(representations.len(), 7, "every representation is tested");
}

#[test]
fn packing_round_trips() {
    for_each_layout(|setup, layout, edges| {
        if let Some(first) = edges.first() {
            assert_eq!(first.parent_levels, setup.reduced().start, "{setup:?}");
        }
        if layout.representation != Representation::Interned {
            for edge in edges {
                assert_eq!(layout.packing.pack(&edge.levels), edge.successor.state, "{setup:?}");
            }
        }
    });
}

#[test]
fn incremental_state_and_rank_equal_the_direct_ones() {
    for_each_layout(|setup, _, edges| {
        for Edge { parent_levels, successor, levels, direct_rank } in edges {
            let mut expected = *parent_levels;
            let amount =
                Move::from(successor.action).apply(&setup.reduced().capacities, &mut expected);
            assert_eq!((*levels, successor.amount), (expected, amount), "{setup:?}");
            assert_eq!(successor.rank, *direct_rank, "{setup:?}");
        }
    });
}

#[test]
fn reachable_states_have_distinct_ranks_below_the_rank_count() {
    for_each_layout(|setup, layout, edges| {
        let mut ranks = BTreeMap::from([(setup.reduced().start, layout.start_rank)]);
        for Edge { levels, successor, .. } in edges {
            let first_rank = *ranks.entry(*levels).or_insert(successor.rank);
            assert_eq!(first_rank, successor.rank, "{setup:?}");
        }
        let distinct_ranks: BTreeSet<u64> = ranks.values().copied().collect();
        assert_eq!(distinct_ranks.len(), ranks.len(), "{setup:?}");
        let rank_count = layout.get_rank_count().unwrap_or(ranks.len() as u64);
        assert!(distinct_ranks.iter().all(|&rank| rank < rank_count), "{setup:?}");
    });
}
