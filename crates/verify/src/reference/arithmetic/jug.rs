//! The input and the result of both methods of finding the fewest moves.

use waterjug_model::{Place, Setup};

/// A jug whose capacity is above 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct JugInfo {
    pub(super) capacity: i128,
    pub(super) level: i128,
    /// Whether the goal allows the amount to end in it.
    pub(super) may_be_goal: bool,
}

/// What is known of the fewest moves.
pub(super) enum MoveCount {
    Exactly(u128),
    AtLeast(u128),
}

/// The jugs of `setup` that can hold water, for the goal of `amount` in `place`.
pub(super) fn list_jugs(setup: &Setup, place: Place, amount: u64) -> Vec<JugInfo> {
    let jugs = setup.capacities().iter().zip(setup.start()).enumerate();
    let create_info = |(index, (&capacity, &level)): (usize, (&u64, &u64))| JugInfo {
        capacity: capacity.into(),
        level: level.into(),
        may_be_goal: match place {
            Place::Any => amount <= capacity,
            Place::Total => true,
            Place::Jug(jug) => jug.index() == index,
        },
    };
    jugs.map(create_info).filter(|jug| jug.capacity > 0).collect()
}
