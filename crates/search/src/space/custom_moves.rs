//! Moves in the user's own order, and states that they may not lead to: `--order` and `--avoid`.

use std::ops::ControlFlow::{self, Continue};

use waterjug_model::{Jug, Levels, Move, MoveOrder, Rules, Setup, Step};

/// The moves of a setup in its lowest terms, as a list.
#[derive(Debug, Default)]
pub(super) struct CustomMoves {
    /// Whether the list is in use, as it must be for another order or a forbidden state.
    pub(super) is_active: bool,
    pub(super) moves: Vec<Move>,
    /// The jugs and the rules for which `moves` was sorted. A solver's order never changes.
    sorted_for: (Vec<Jug>, Rules),
    /// Sorted.
    pub(super) avoided: Vec<Levels>,
}

impl CustomMoves {
    #[inline]
    pub(super) fn reset(&mut self, setup: &Setup, order: &MoveOrder, is_required: bool) {
        let reduced = setup.reduced();
        self.is_active = is_required || !order.is_usual() || !setup.avoided().is_empty();
        if self.is_active {
            if self.sorted_for.0 != *reduced.jugs || self.sorted_for.1 != setup.rules() {
                self.sort_moves(setup, order);
            }
            self.avoided.clear();
            self.avoided.extend(setup.avoided().iter().filter_map(|state| reduced.in_units(state)));
        }
    }

    fn sort_moves(&mut self, setup: &Setup, order: &MoveOrder) {
        let reduced = setup.reduced();
        let rules = setup.rules();
        self.moves = rules.list_moves(reduced.jugs.len());
        self.moves.sort_by_key(|&action| order.rank(reduced.name_move(action)));
        self.sorted_for = (reduced.jugs.to_vec(), rules);
    }

    #[inline]
    pub(super) fn is_avoided(&self, levels: &Levels) -> bool {
        self.is_active && self.avoided.binary_search(levels).is_ok()
    }

    /// Calls `visit` with each step that changes `levels` and is allowed, until it breaks.
    #[inline(never)]
    pub(super) fn for_each_step<B>(
        &self,
        capacities: &[u64],
        levels: &[u64],
        visit: &mut dyn FnMut(Step) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut next: Levels = levels.iter().copied().collect();
        for &action in &self.moves {
            let step = Step::take(action, capacities, &mut next);
            let is_allowed = step.amount > 0 && !self.is_avoided(&next);
            step.undo(&mut next);
            if is_allowed {
                visit(step)?;
            }
        }
        Continue(())
    }
}
