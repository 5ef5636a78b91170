//! How one setup's states are represented.

use std::cell::RefCell;

use waterjug_model::{MAX_JUGS, MoveOrder, Puzzle, Rules, Setup};

use super::{
    custom_moves::CustomMoves,
    goal::GoalTest,
    interner::{DuplicateDetection, Interner},
    move_table::MoveTable,
    packing::{MAX_BITS, Packing, fit_in_even_fields},
    ranking::Ranking,
    steps::ANY_NUMBER,
};
use crate::State;

/// Selects the implementation of [`StateSpace`](super::StateSpace).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Representation {
    /// Two fields of 32 bits.
    TwoJugs,
    /// Three fields of 21 bits.
    ThreeJugs,
    /// Four fields of 16 bits.
    FourJugs,
    /// Any number of fields, each as wide as its capacity.
    Packed,
    /// Any of those, with moves in the user's order or with states to avoid.
    Table,
    /// The same, compiled for two fields of 32 bits.
    TwoJugTable,
    /// An index in the [`Interner`]'s list.
    #[default]
    Interned,
}

/// The data behind a [`StateSpace`](super::StateSpace).
#[derive(Debug, Default)]
pub struct Layout {
    pub(crate) representation: Representation,
    pub(crate) start_rank: u64,
    pub(crate) goal: GoalTest,
    pub(super) rules: Rules,
    pub(super) jug_count: usize,
    pub(super) capacities: [u64; MAX_JUGS],
    pub(super) start: State,
    pub(super) packing: Packing,
    pub(super) ranking: Ranking,
    pub(crate) interner: RefCell<Interner>,
    pub(super) custom_moves: CustomMoves,
    pub(super) move_table: MoveTable,
}

impl Layout {
    /// Lays out `setup`. It reuses its buffers, because allocating would dominate a small puzzle.
    /// With `needs_table`, it lists the moves even if they are the usual ones.
    pub(crate) fn reset(&mut self, setup: &Setup, order: &MoveOrder, needs_table: bool) {
        let reduced = setup.reduced();
        let capacities = &reduced.capacities[..];
        self.rules = setup.rules();
        self.jug_count = capacities.len();
        self.capacities = reduced.capacities.into_inner();
        self.custom_moves.reset(setup, order, needs_table);
        let count_bits = || capacities.iter().map(|capacity| capacity.bit_width()).sum::<u32>();
        match capacities.len() {
            2 if fit_in_even_fields::<2>(capacities) => self.pack::<2>(setup),
            3 if fit_in_even_fields::<3>(capacities) => self.pack::<3>(setup),
            4 if fit_in_even_fields::<4>(capacities) => self.pack::<4>(setup),
            _ if count_bits() <= MAX_BITS => self.pack::<ANY_NUMBER>(setup),
            _ => self.intern(setup, DuplicateDetection::All),
        }
    }

    #[inline]
    fn pack<const JUGS: usize>(&mut self, setup: &Setup) {
        let jug_count = if JUGS == ANY_NUMBER { self.jug_count } else { JUGS };
        let capacities = &self.capacities[..jug_count];
        let start = &setup.reduced().start[..jug_count];
        self.packing.reset::<JUGS>(capacities);
        if JUGS == ANY_NUMBER {
            self.ranking.use_points(capacities, self.rules);
        } else {
            self.ranking.use_lines(capacities, self.rules);
        }
        self.start = self.packing.pack(start);
        self.start_rank = self.ranking.compute_start_rank::<JUGS>(start, capacities);
        self.representation = match JUGS {
            2 => Representation::TwoJugs,
            3 => Representation::ThreeJugs,
            4 => Representation::FourJugs,
            _ => Representation::Packed,
        };
        if self.custom_moves.is_active {
            self.move_table.reset(&self.custom_moves, capacities, &self.packing, &self.ranking);
            self.representation =
                if JUGS == 2 { Representation::TwoJugTable } else { Representation::Table };
        }
    }

    /// Switches to interned states, which can represent any setup.
    pub(crate) fn intern(&mut self, setup: &Setup, detection: DuplicateDetection) {
        let start = &setup.reduced().start;
        self.interner.get_mut().reset(self.jug_count);
        self.start = self.interner.get_mut().intern(start, Interner::compute_hash(start));
        self.interner.get_mut().detection = detection;
        self.start_rank = self.start.0;
        self.representation = Representation::Interned;
    }

    pub(crate) fn set_goal(&mut self, puzzle: &Puzzle) {
        let is_packed = self.representation != Representation::Interned;
        self.goal.reset(puzzle.goal(), puzzle.setup(), is_packed.then_some(&self.packing));
    }

    /// An upper bound on every rank, if it does not depend on the number of states that are stored.
    #[inline]
    pub(crate) fn get_rank_count(&self) -> Option<u64> {
        (self.representation != Representation::Interned).then_some(self.ranking.size)
    }
}
