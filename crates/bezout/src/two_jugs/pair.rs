//! The two jugs of a puzzle that can hold water.

use tinyvec::ArrayVec;
use waterjug_model::{Goal, Jug, MAX_JUGS, Move, Place, Setup, Step};

/// The levels of the two jugs.
pub(crate) type State = [u64; 2];

/// The two jugs that can hold water, among any number that cannot.
///
/// Within this crate they are A and B. If there are fewer than two, the rest have capacity 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) capacities: State,
    pub(crate) start: State,
    names: [Option<Jug>; 2],
    jug_count: usize,
}

impl Pair {
    #[inline(always)]
    pub(crate) fn new(setup: &Setup) -> Self {
        let jugs = &setup.reduced().jugs;
        let names = [jugs.first().copied(), jugs.get(1).copied()];
        let get_level =
            |levels: &[u64], name: Option<Jug>| name.map_or(0, |jug| levels[jug.index()]);
        let select_pair = |levels| [get_level(levels, names[0]), get_level(levels, names[1])];
        Self {
            capacities: select_pair(setup.capacities()),
            start: select_pair(setup.start()),
            names,
            jug_count: setup.jugs(),
        }
    }

    /// A value for each jug of the whole puzzle: `values` for the pair, and 0 for the others.
    pub(crate) fn expand_values<T: Copy + Default>(
        &self,
        values: [T; 2],
    ) -> ArrayVec<[T; MAX_JUGS]> {
        let mut expanded = ArrayVec::from_array_len([T::default(); _], self.jug_count);
        for (name, value) in self.names.into_iter().zip(values) {
            if let Some(jug) = name {
                expanded[jug.index()] = value;
            }
        }
        expanded
    }

    /// Applies a move of the pair to `state`, and returns it as a step of the whole puzzle.
    #[inline(always)]
    pub(crate) fn take_step(&self, action: Move, state: &mut State) -> Step {
        let amount = action.apply(&self.capacities, state);
        Step { action: action.rename(|jug| self.names[jug.index()].unwrap_or(jug)), amount }
    }

    /// Whether a state of the pair meets `goal`.
    #[inline]
    pub(crate) fn meets_goal(&self, goal: &Goal, [x, y]: State) -> bool {
        match *goal {
            Goal::Amount(Place::Any, amount @ 1..) => x == amount || y == amount,
            _ => goal.is_met_by(&self.expand_values([x, y])),
        }
    }
}
