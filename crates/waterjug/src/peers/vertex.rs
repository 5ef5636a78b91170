//! The states that the library is given, and the count of those that it holds.

use std::{cell::Cell, hash::Hash, ops::ControlFlow};

use waterjug_model::Step;
use waterjug_search::{State, StateSpace};

thread_local! {
    /// How many [`Counted`] values exist on this thread.
    pub(super) static LIVE_COUNT: Cell<u64> = const { Cell::new(0) };
}

/// A vertex that is counted for as long as it exists. It is no larger than the vertex.
///
/// The library keeps each new state that it is handed, and drops each duplicate. So the states that
/// have been made and not yet dropped are those that it holds.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Counted<V> {
    pub(super) vertex: V,
}

impl<V> Counted<V> {
    #[inline]
    pub(super) fn new(vertex: V) -> Self {
        LIVE_COUNT.set(LIVE_COUNT.get() + 1);
        Self { vertex }
    }
}

impl<V: Copy> Clone for Counted<V> {
    fn clone(&self) -> Self {
        Self::new(self.vertex)
    }
}

impl<V> Drop for Counted<V> {
    #[inline]
    fn drop(&mut self) {
        LIVE_COUNT.set(LIVE_COUNT.get() - 1);
    }
}

/// A state in a form that is quick to hash and compare.
pub(super) trait Vertex: Copy + Eq + Hash {
    fn start(space: &impl StateSpace) -> Self;

    fn is_goal(self, space: &impl StateSpace) -> bool;

    fn with_levels<T>(self, space: &impl StateSpace, read: impl FnOnce(&[u64]) -> T) -> T;

    fn for_each_successor<B>(
        self,
        space: &impl StateSpace,
        visit: impl FnMut(Step, Self) -> ControlFlow<B>,
    ) -> ControlFlow<B>;
}

/// The best form, where the levels fit in one number.
impl Vertex for State {
    fn start(space: &impl StateSpace) -> Self {
        space.start()
    }

    #[inline(always)]
    fn is_goal(self, space: &impl StateSpace) -> bool {
        space.is_goal(self)
    }

    fn with_levels<T>(self, space: &impl StateSpace, read: impl FnOnce(&[u64]) -> T) -> T {
        space.with_levels(self, read)
    }

    #[inline(always)]
    fn for_each_successor<B>(
        self,
        space: &impl StateSpace,
        mut visit: impl FnMut(Step, Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (_, flow) = space.for_each_successor(
            self,
            #[inline(always)]
            |next| visit(Step { action: next.action.into(), amount: next.amount }, next.state),
        );
        flow
    }
}

/// The levels, padded with zeros. A [`State`] that is not packed would be hashed twice: once to
/// get its number, and again by the library.
impl<const N: usize> Vertex for [u64; N] {
    fn start(space: &impl StateSpace) -> Self {
        let mut start = [0; N];
        space.with_levels(space.start(), |levels| start[..levels.len()].copy_from_slice(levels));
        start
    }

    fn is_goal(self, space: &impl StateSpace) -> bool {
        space.are_goal(&self[..space.jug_count()])
    }

    fn with_levels<T>(self, space: &impl StateSpace, read: impl FnOnce(&[u64]) -> T) -> T {
        read(&self[..space.jug_count()])
    }

    #[inline(always)]
    fn for_each_successor<B>(
        self,
        space: &impl StateSpace,
        mut visit: impl FnMut(Step, Self) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        space.for_each_step(&self[..space.jug_count()], |step| {
            let mut next = self;
            step.apply(&mut next);
            visit(step, next)
        })
    }
}
