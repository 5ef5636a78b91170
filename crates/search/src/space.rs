//! A puzzle as a graph, in which every state is one number: the implementations of [`StateSpace`].

mod custom_moves;
mod goal;
mod interner;
mod layout;
mod move_table;
mod packing;
mod predecessors;
mod ranking;
mod state_space;
mod steps;

use std::ops::ControlFlow;

use waterjug_model::{Rules, Step};

use self::interner::Interner;
pub use self::{goal::Demand, state_space::StateSpace};
pub(crate) use self::{
    interner::DuplicateDetection,
    layout::{Layout, Representation},
    predecessors::{count_predecessors, for_each_predecessor},
    steps::ANY_NUMBER,
};
use crate::{State, Successor};

/// States whose levels fit in one number, with the moves in the usual order.
///
/// With `JUGS` from 2 to 4, the fields are at constant offsets and the loops are unrolled. That makes
/// two or three jugs 1.5 to 2 times as fast as with [`ANY_NUMBER`], and four jugs 1.3 times.
#[derive(Clone, Copy)]
pub(crate) struct PackedSpace<'a, const JUGS: usize> {
    layout: &'a Layout,
    /// Copies from the layout, which can stay in registers.
    capacities: [u64; JUGS],
    rules: Rules,
}

impl<'a, const JUGS: usize> PackedSpace<'a, JUGS> {
    #[inline]
    pub(crate) fn new(layout: &'a Layout) -> Self {
        let capacities = std::array::from_fn(|jug| layout.capacities[jug]);
        Self { layout, capacities, rules: layout.rules }
    }
}

impl<const JUGS: usize> StateSpace for PackedSpace<'_, JUGS> {
    const JUG_COUNT: usize = JUGS;
    const IS_PACKED: bool = true;

    #[inline]
    fn layout(&self) -> &Layout {
        self.layout
    }

    #[inline]
    fn with_levels<T>(&self, state: State, read: impl FnOnce(&[u64]) -> T) -> T {
        read(&self.layout.packing.unpack::<JUGS>(state, self.jug_count())[..self.jug_count()])
    }

    #[inline]
    fn compute_rank(&self, state: State) -> u64 {
        self.with_levels(state, |levels| self.layout.ranking.compute_rank::<JUGS>(levels))
    }

    /// A move changes the state and its rank by a multiple of its amount, so the levels are
    /// unpacked once, and those of a successor are never written out.
    #[inline(always)]
    fn for_each_successor<B>(
        &self,
        state: State,
        mut visit: impl FnMut(Successor) -> ControlFlow<B>,
    ) -> (u32, ControlFlow<B>) {
        let Layout { packing, ranking, .. } = self.layout;
        let capacities =
            if JUGS == ANY_NUMBER { &self.layout.capacities[..] } else { &self.capacities[..] };
        let levels = &packing.unpack::<JUGS>(state, self.jug_count())[..self.jug_count()];
        let sum = ranking.compute_sum::<JUGS>(levels.iter().copied());
        let mut count = 0;
        let flow = steps::for_each_step::<JUGS, B>(
            self.rules,
            capacities,
            levels,
            #[inline(always)]
            |step| {
                count += 1;
                visit(Successor {
                    action: step.action.into(),
                    amount: step.amount,
                    state: packing.apply_step::<JUGS>(state, step),
                    rank: ranking.compute_rank_after::<JUGS>(levels, sum, step),
                    position: count,
                })
            },
        );
        (count, flow)
    }
}

/// Packed states whose moves come from a `MoveTable`.
#[derive(Clone, Copy)]
pub(crate) struct TableSpace<'a, const JUGS: usize>(pub(crate) &'a Layout);

impl<const JUGS: usize> TableSpace<'_, JUGS> {
    #[inline(always)]
    fn compute_weighted_sum(self, state: State) -> u64 {
        let Layout { packing, ranking, jug_count, .. } = self.0;
        if JUGS != ANY_NUMBER {
            return ranking
                .compute_sum::<JUGS>(packing.unpack::<JUGS>(state, JUGS).into_iter().take(JUGS));
        }
        let levels = packing.fields[..*jug_count].iter().map(|field| field.read(state));
        ranking.compute_sum::<ANY_NUMBER>(levels)
    }
}

impl<const JUGS: usize> StateSpace for TableSpace<'_, JUGS> {
    const JUG_COUNT: usize = JUGS;
    const IS_PACKED: bool = true;

    #[inline]
    fn layout(&self) -> &Layout {
        self.0
    }

    #[inline]
    fn with_levels<T>(&self, state: State, read: impl FnOnce(&[u64]) -> T) -> T {
        read(&self.0.packing.unpack::<JUGS>(state, self.jug_count())[..self.jug_count()])
    }

    #[inline]
    fn compute_rank(&self, state: State) -> u64 {
        self.compute_weighted_sum(state) + u64::from(self.0.move_table.entry_pattern.matches(state))
    }

    #[inline(always)]
    fn for_each_successor<B>(
        &self,
        state: State,
        visit: impl FnMut(Successor) -> ControlFlow<B>,
    ) -> (u32, ControlFlow<B>) {
        self.0.move_table.for_each_successor(state, self.compute_weighted_sum(state), visit)
    }
}

/// States identified by their index in a list, since their levels do not fit in one number, or
/// since the search is traced or has no visited set.
#[derive(Clone, Copy)]
pub(crate) struct InternedSpace<'a>(pub(crate) &'a Layout);

impl StateSpace for InternedSpace<'_> {
    const JUG_COUNT: usize = ANY_NUMBER;
    const IS_PACKED: bool = false;

    #[inline]
    fn layout(&self) -> &Layout {
        self.0
    }

    fn with_levels<T>(&self, state: State, read: impl FnOnce(&[u64]) -> T) -> T {
        read(self.0.interner.borrow().get_levels(state))
    }

    #[inline]
    fn compute_rank(&self, state: State) -> u64 {
        state.0
    }

    fn for_each_successor<B>(
        &self,
        state: State,
        mut visit: impl FnMut(Successor) -> ControlFlow<B>,
    ) -> (u32, ControlFlow<B>) {
        let levels = self.get_levels(state);
        let hash = Interner::compute_hash(&levels);
        let mut scratch = levels;
        let mut position = 0;
        let flow = self.for_each_step(
            &levels,
            // Hashing costs far more than a call, and each inlined copy lengthens the build.
            #[inline(never)]
            |step| {
                position += 1;
                step.apply(&mut scratch);
                let next_hash = Interner::update_hash(hash, step);
                let state = self.0.interner.borrow_mut().intern(&scratch, next_hash);
                step.undo(&mut scratch);
                let Step { action, amount } = step;
                visit(Successor { action: action.into(), amount, state, rank: state.0, position })
            },
        );
        (position, flow)
    }
}

#[cfg(test)]
mod tests;
