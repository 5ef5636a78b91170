//! The moves that lead to a state, for a search that runs backward.
//!
//! A fill could have begun at any level, so a state can have as many predecessors as a jug has
//! levels. But every state after the start has some jug empty or full, and only those are needed.

use std::ops::{
    ControlFlow::{self, Continue},
    RangeInclusive,
};

use waterjug_model::{Jug, Move, Step};

use super::{Layout, StateSpace};
use crate::{State, Successor};

/// Calls `visit` with each predecessor of `state` that has some jug empty or full and is not
/// forbidden, until it breaks. Its `action` leads from there to `state`.
#[inline(always)]
pub(crate) fn for_each_predecessor<B>(
    space: &impl StateSpace,
    state: State,
    mut visit: impl FnMut(Successor) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (layout, levels) = (space.layout(), space.get_levels(state));
    let mut before = levels;
    for_each_last_move(layout, &levels, |action, amounts| {
        for amount in amounts {
            let step = Step { action, amount };
            step.undo(&mut before);
            if !layout.custom_moves.is_avoided(&before) {
                let state = space.encode(&before);
                let rank = space.compute_rank(state);
                visit(Successor { action: action.into(), amount, state, rank, position: 0 })?;
            }
            step.apply(&mut before);
        }
        Continue(())
    })
}

/// The number of those predecessors, forbidden ones included. It saturates.
pub(crate) fn count_predecessors(layout: &Layout, levels: &[u64]) -> u64 {
    let mut count = 0_u64;
    let _ = for_each_last_move::<()>(layout, levels, |_, amounts| {
        count = count.saturating_add(amounts.end() - amounts.start() + 1);
        Continue(())
    });
    count
}

/// Calls `visit` with each move that can end in `levels`, and the amounts that it can have moved.
#[inline(always)]
fn for_each_last_move<B>(
    layout: &Layout,
    levels: &[u64],
    mut visit: impl FnMut(Move, RangeInclusive<u64>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let get_level = |jug: Jug| levels[jug.index()];
    let get_room = |jug: Jug| layout.capacities[jug.index()] - get_level(jug);
    let get_bit = |jug: Jug| 1_u32 << jug.index();
    let (mut empty, mut full, all) = (0, 0, (1 << levels.len()) - 1);
    for jug in Jug::first(levels.len()) {
        empty |= get_bit(jug) * u32::from(get_level(jug) == 0);
        full |= get_bit(jug) * u32::from(get_room(jug) == 0);
    }
    // Unless a jug that the move leaves alone is empty or full, one of the move's own jugs must
    // have been, which only the maximum amount achieves.
    let mut visit_up_to = |action, own_jugs: u32, max_amount| {
        let min_amount = if (empty | full) & !own_jugs == 0 { max_amount } else { 1 };
        if max_amount == 0 { Continue(()) } else { visit(action, min_amount..=max_amount) }
    };

    for jug in iter_jugs(if layout.rules.fill() { full } else { 0 }) {
        visit_up_to(Move::Fill(jug), get_bit(jug), get_level(jug))?;
    }
    for jug in iter_jugs(if layout.rules.empty() { empty } else { 0 }) {
        visit_up_to(Move::Empty(jug), get_bit(jug), get_room(jug))?;
    }
    for from in iter_jugs(if layout.rules.pour() { all } else { 0 }) {
        // A pour ends with its source empty or its destination full.
        let destinations = if get_level(from) == 0 { all } else { full };
        for to in iter_jugs(destinations & !get_bit(from)) {
            let max_amount = get_level(to).min(get_room(from));
            visit_up_to(Move::Pour(from, to), get_bit(from) | get_bit(to), max_amount)?;
        }
    }
    Continue(())
}

/// The jugs in a bit set. A test of each jug would be an unpredictable branch.
#[inline]
fn iter_jugs(mut bits: u32) -> impl Iterator<Item = Jug> {
    std::iter::from_fn(move || {
        let jug = (bits != 0).then(|| Jug::at(bits.trailing_zeros() as usize))?;
        bits &= bits - 1;
        Some(jug)
    })
}
