//! The moves on packed states as a table, for `--order` and `--avoid`.

use std::ops::ControlFlow::{self, Continue};

use waterjug_model::{Jug, Move, Step};

use super::{
    custom_moves::CustomMoves,
    packing::{Field, Packing, Pattern},
    ranking::Ranking,
    steps::{ANY_NUMBER, update_weighted_sum},
};
use crate::{Action, State, Successor};

/// [`CustomMoves`] for packed states. Each move is a transfer from a source to a sink, so that one
/// formula serves all three kinds.
#[derive(Debug, Default)]
pub(super) struct MoveTable {
    rows: Vec<MoveRow>,
    /// Sorted.
    avoided: Vec<State>,
    /// A bit for the hash of each avoided state, which rules out most others without a search.
    avoided_filter: u64,
    /// The states whose rank is 1 more than their weighted sum.
    pub(super) entry_pattern: Pattern,
}

#[derive(Debug)]
struct MoveRow {
    action: Action,
    /// The tap and the drain have empty fields.
    source: Field,
    sink: Field,
    /// `u64::MAX` if the source is the tap, and otherwise 0.
    tap_supply: u64,
    /// `u64::MAX` for the drain.
    sink_capacity: u64,
    /// What each unit of water adds to the state, and to its weighted sum.
    state_delta: u64,
    sum_delta: u64,
}

impl MoveTable {
    pub(super) fn reset(
        &mut self,
        custom: &CustomMoves,
        capacities: &[u64],
        packing: &Packing,
        ranking: &Ranking,
    ) {
        let create_row = |&action: &Move| {
            let (source, sink) = match action {
                Move::Fill(jug) => (None, Some(jug)),
                Move::Empty(jug) => (Some(jug), None),
                Move::Pour(from, to) => (Some(from), Some(to)),
            };
            let get_field = |jug: Jug| packing.fields[jug.index()];
            let get_weight = |jug| ranking.get_weight::<ANY_NUMBER>(jug);
            let unit_step = Step { action, amount: 1 };
            MoveRow {
                action: action.into(),
                source: source.map_or_default(get_field),
                sink: sink.map_or_default(get_field),
                tap_supply: if source.is_some() { 0 } else { u64::MAX },
                sink_capacity: sink.map_or(u64::MAX, |jug| capacities[jug.index()]),
                state_delta: packing.apply_step::<ANY_NUMBER>(State(0), unit_step).0,
                sum_delta: update_weighted_sum(0, unit_step, get_weight),
            }
        };
        self.rows.clear();
        self.rows.extend(custom.moves.iter().map(create_row));
        self.avoided.clear();
        self.avoided.extend(custom.avoided.iter().map(|levels| packing.pack(levels)));
        self.avoided.sort_unstable();
        self.avoided_filter =
            self.avoided.iter().fold(0, |filter, &state| filter | 1 << compute_hash(state));
        let entry_levels = (0..ranking.entry_level_count).zip(ranking.entry_levels);
        self.entry_pattern = packing.create_any_pattern(entry_levels);
    }

    /// As `StateSpace::for_each_successor`, given the weighted `sum` of the levels of `state`.
    #[inline(always)]
    pub(super) fn for_each_successor<B>(
        &self,
        state: State,
        sum: u64,
        mut visit: impl FnMut(Successor) -> ControlFlow<B>,
    ) -> (u32, ControlFlow<B>) {
        let mut position = 0;
        for row in &self.rows {
            let available = row.source.read(state) | row.tap_supply;
            let amount = available.min(row.sink_capacity - row.sink.read(state));
            let state = State(state.0.wrapping_add(amount.wrapping_mul(row.state_delta)));
            if amount == 0 || self.is_avoided(state) {
                continue;
            }
            position += 1;
            let rank = sum.wrapping_add(amount.wrapping_mul(row.sum_delta))
                + u64::from(self.entry_pattern.matches(state));
            let flow = visit(Successor { action: row.action, amount, state, rank, position });
            if flow.is_break() {
                return (position, flow);
            }
        }
        (position, Continue(()))
    }

    #[inline]
    fn is_avoided(&self, state: State) -> bool {
        self.avoided_filter >> compute_hash(state) & 1 != 0 && self.search_avoided(state)
    }

    #[cold]
    fn search_avoided(&self, state: State) -> bool {
        self.avoided.binary_search(&state).is_ok()
    }
}

/// A multiplicative hash of 6 bits.
#[inline]
fn compute_hash(state: State) -> u64 {
    state.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58
}
