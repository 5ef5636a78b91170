//! The reference's graph of states, which grows in breadth-first order as far as it is needed.

use waterjug_model::{Levels, Move, Setup};

use super::{
    rules,
    states::{ABSENT, States},
};

/// The size at which each stage ends. A graph's size is its edges plus the levels of its states.
///
/// What the reference knows at a stage depends only on the puzzle, however far the graph has grown.
pub(super) const STAGE_SIZES: [usize; 8] =
    [1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24, 1 << 27];
/// The last stage is only for a graph with at most this many states, which takes about 1 GiB.
pub(super) const MAX_STATE_COUNT: u64 = 7_000_000;
/// The minimum number of states that are expanded at a time.
const EXPANSION_CHUNK: usize = 32;

/// States are numbered in breadth-first order, so the start is 0.
#[derive(Debug)]
pub(super) struct Graph {
    pub(super) setup: Setup,
    pub(super) states: States,
    moves: Vec<Move>,
    /// For each expanded state and each of `moves`, the index of the next state. A move that is not
    /// allowed or changes nothing is a loop, which keeps the branches on moves predictable.
    successors: Vec<u32>,
    expanded_count: usize,
    /// The successors that are not loops.
    edge_count: usize,
    /// One for each stage that is complete.
    pub(super) stage_ends: Vec<StageEnd>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct StageEnd {
    expanded_count: usize,
    pub(super) state_count: usize,
    pub(super) size: usize,
}

impl Graph {
    pub(super) fn new(setup: &Setup) -> Self {
        let mut moves = rules::list_moves(setup);
        if setup.jugs() > 4 {
            moves.retain(|&action| rules::can_move_water(setup, action));
        }
        let successors = Vec::with_capacity(estimate_capacity(setup) * moves.len());
        Self {
            setup: setup.clone(),
            states: States::new(setup),
            moves,
            successors,
            expanded_count: 0,
            edge_count: 0,
            stage_ends: Vec::new(),
        }
    }

    /// Expands the state at `index` and all before it, and tells whether `stage` allows that.
    #[inline]
    pub(super) fn try_expand(&mut self, index: usize, stage: usize) -> bool {
        loop {
            if let Some(end) = self.stage_ends.get(stage) {
                return index < end.expanded_count;
            }
            if index < self.expanded_count {
                return true;
            }
            let end = index + EXPANSION_CHUNK;
            match self.setup.jugs() {
                2 => self.expand_until::<[u64; 2]>(end),
                3 => self.expand_until::<[u64; 3]>(end),
                4 => self.expand_until::<[u64; 4]>(end),
                _ => self.expand_until::<Levels>(end),
            }
        }
    }

    /// Expands states up to the index `end`, or to the end of the current stage.
    #[inline(never)]
    #[expect(clippy::cast_possible_truncation, reason = "a graph has fewer than 2^32 states")]
    fn expand_until<L: Copy + AsMut<[u64]> + for<'a> TryFrom<&'a [u64]>>(&mut self, end: usize) {
        let Self { setup, states, moves, successors, expanded_count, edge_count, stage_ends } =
            self;
        let max_size = STAGE_SIZES[stage_ends.len()];
        while *expanded_count < states.len().min(end) {
            let levels =
                L::try_from(states.get(*expanded_count)).ok().expect("L has a level for each jug");
            let first_edge = successors.len();
            successors.resize(first_edge + moves.len(), 0);
            let row = &mut successors[first_edge..];
            let new_edge_count = states.find_successors(moves, *expanded_count as u32, levels, row);
            for (successor, &action) in row.iter_mut().zip(&*moves) {
                if *successor == ABSENT {
                    let mut next = levels;
                    rules::apply_move(setup.capacities(), setup.rules(), next.as_mut(), action)
                        .ok();
                    *successor = states.add(next.as_mut());
                }
            }
            *edge_count += new_edge_count;
            *expanded_count += 1;
            let size = *edge_count + states.len() * setup.jugs();
            if size >= max_size {
                let (expanded_count, state_count) = (*expanded_count, states.len());
                stage_ends.push(StageEnd { expanded_count, state_count, size });
                return;
            }
        }
    }

    /// Each move from the expanded state at `index`, loops included, with the next state's index.
    #[inline]
    pub(super) fn iter_edges(&self, index: usize) -> impl Iterator<Item = (Move, usize)> {
        let successors = &self.successors[index * self.moves.len()..][..self.moves.len()];
        self.moves.iter().zip(successors).map(|(&action, &next)| (action, next as usize))
    }
}

/// The number of states to allocate for at first, which spares a small graph any reallocation.
pub(super) fn estimate_capacity(setup: &Setup) -> usize {
    usize::try_from(setup.max_state_count()).unwrap_or(usize::MAX).min(1 << 10)
}
