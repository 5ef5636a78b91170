//! A set of states, at one bit each.

use std::ops::ControlFlow;

use crate::{SparseArray, State, StateSpace, Successor};

/// A set of states, identified by their ranks.
#[derive(Debug, Default)]
pub(crate) struct StateSet {
    words: SparseArray<u64>,
    candidates: Vec<Successor>,
}

impl StateSet {
    /// Empties the set, for states with ranks below `rank_count`.
    #[inline]
    pub(crate) fn reset(&mut self, rank_count: u64) {
        self.words.reset(rank_count.div_ceil(64));
    }

    /// Empties the set, for the same states as before.
    pub(crate) fn clear(&mut self) {
        self.words.clear();
    }

    #[inline(always)]
    pub(crate) fn contains(&self, rank: u64) -> bool {
        has_bit(self.words.get(rank / 64), rank)
    }

    /// Adds a state, and returns whether it is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, rank: u64) -> bool {
        let word = self.words.get_mut(rank / 64);
        if has_bit(*word, rank) {
            return false;
        }
        // With a shift, the compiler would compute this mask for duplicates too.
        *word |= 1_u64.rotate_left((rank % 64) as u32);
        true
    }

    /// Calls `visit` with this set and each successor of `state` that may be missing from it,
    /// until `visit` breaks. Returns what `StateSpace::for_each_successor` does.
    #[inline(always)]
    pub(crate) fn for_each_candidate<S: StateSpace, B>(
        &mut self,
        space: &S,
        state: State,
        mut visit: impl FnMut(&mut Self, Successor) -> ControlFlow<B>,
    ) -> (u32, ControlFlow<B>) {
        // Two or three jugs have too few successors for filtering to pay.
        if !S::IS_PACKED || space.jug_count() <= 3 {
            return space.for_each_successor(
                state,
                #[inline(always)]
                move |next| visit(self, next),
            );
        }
        let generated = self.filter_unvisited_successors(space, state);
        for index in 0..self.candidates.len() {
            let next = self.candidates[index];
            let flow = visit(self, next);
            if flow.is_break() {
                return (next.position, flow);
            }
        }
        (generated, ControlFlow::Continue(()))
    }

    /// Lists the successors that may be missing from the set, and counts all of them.
    ///
    /// Most successors are duplicates. In a loop that does nothing but filter those out, the processor
    /// can overlap their cache misses, which makes a large search up to 1.5 times as fast.
    #[inline(never)]
    fn filter_unvisited_successors(&mut self, space: &impl StateSpace, state: State) -> u32 {
        let candidates = &mut self.candidates;
        candidates.clear();
        let words = self.words.as_array();
        let (generated, _) = space.for_each_successor::<()>(
            state,
            #[inline(always)]
            move |next| {
                let word = usize::try_from(next.rank / 64).ok().and_then(|index| words.get(index));
                if !word.is_some_and(|&word| has_bit(word, next.rank)) {
                    candidates.push(next);
                }
                ControlFlow::Continue(())
            },
        );
        generated
    }
}

#[inline(always)]
fn has_bit(word: u64, rank: u64) -> bool {
    (word >> (rank % 64)) & 1 != 0
}
