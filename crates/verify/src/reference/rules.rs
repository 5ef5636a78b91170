//! The rules of the puzzle, stated a second time on purpose. Nothing here calls the solvers' rules.

use waterjug_model::{Cost, Goal, Jug, Move, Place, Rules, Setup};

/// Why a move may not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Forbidden {
    #[error("there is no jug {0}")]
    NoSuchJug(Jug),
    #[error("a jug cannot be poured into itself")]
    IntoItself,
    #[error("the rules do not allow filling")]
    NoTap,
    #[error("the rules do not allow emptying")]
    NoDrain,
    #[error("the rules do not allow pouring")]
    NoPouring,
}

/// Makes a move if it is legal, and returns the water moved.
#[inline(always)]
pub(crate) fn apply_move(
    capacities: &[u64],
    rules: Rules,
    levels: &mut [u64],
    action: Move,
) -> Result<u64, Forbidden> {
    let jugs = capacities.len().min(levels.len());
    let index = |jug: Jug| {
        if jug.index() < jugs { Ok(jug.index()) } else { Err(Forbidden::NoSuchJug(jug)) }
    };
    let require = |is_allowed: bool, otherwise| if is_allowed { Ok(()) } else { Err(otherwise) };
    match action {
        Move::Fill(jug) => {
            require(rules.fill(), Forbidden::NoTap)?;
            let jug = index(jug)?;
            let before = levels[jug];
            levels[jug] = capacities[jug];
            Ok(capacities[jug] - before)
        }
        Move::Empty(jug) => {
            require(rules.empty(), Forbidden::NoDrain)?;
            let jug = index(jug)?;
            let before = levels[jug];
            levels[jug] = 0;
            Ok(before)
        }
        Move::Pour(from, to) => {
            require(rules.pour(), Forbidden::NoPouring)?;
            require(from != to, Forbidden::IntoItself)?;
            let from = index(from)?;
            let to = index(to)?;
            let before = levels[to];
            let together = levels[from] + levels[to];
            levels[to] = together.min(capacities[to]);
            levels[from] = together - levels[to];
            Ok(levels[to] - before)
        }
    }
}

/// Whether a move may not lead to these levels.
#[inline]
pub(crate) fn is_forbidden(setup: &Setup, levels: &[u64]) -> bool {
    setup.avoided().iter().any(|state| state[..] == *levels)
}

/// Every move that can be named with the setup's jugs, whether or not its rules allow it.
pub(crate) fn list_moves(setup: &Setup) -> Vec<Move> {
    let jug_count = setup.jugs();
    (0..jug_count * (jug_count + 1)).map(|index| get_move(jug_count, index)).collect()
}

/// Whether the rules allow `action`, and its jugs can hold water.
pub(crate) fn can_move_water(setup: &Setup, action: Move) -> bool {
    let mut levels = *setup.capacities();
    if let Move::Fill(sink) | Move::Pour(_, sink) = action {
        levels[sink.index()] = 0;
    }
    apply_move(setup.capacities(), setup.rules(), &mut levels, action)
        .is_ok_and(|amount| amount > 0)
}

/// The move at `index` among the fills, the empties and then the pours, each in jug order.
#[inline(always)]
fn get_move(jug_count: usize, index: usize) -> Move {
    match index.checked_sub(2 * jug_count) {
        None if index < jug_count => Move::Fill(Jug::at(index)),
        None => Move::Empty(Jug::at(index - jug_count)),
        Some(pour) => {
            let (from, other) = (pour / (jug_count - 1), pour % (jug_count - 1));
            Move::Pour(Jug::at(from), Jug::at(other + usize::from(other >= from)))
        }
    }
}

/// Calls `visit` with each of `moves`, its amount and the next state. A move that is not allowed
/// has the amount 0 and leads to `levels`, so that callers need no branch that depends on the state.
///
/// With an array of up to four levels as `L`, `moves` must be [`list_moves`].
#[inline(always)]
pub(crate) fn for_each_move<L: Copy + AsMut<[u64]>>(
    setup: &Setup,
    moves: &[Move],
    mut levels: L,
    mut visit: impl FnMut(Move, u64, &[u64]),
) {
    let jug_count = levels.as_mut().len();
    let (capacities, allowed) = (&setup.capacities()[..jug_count], setup.rules());
    let has_avoided = !setup.avoided().is_empty();
    macro_rules! try_move {
        ($action:expr) => {
            let (action, mut next) = ($action, levels);
            let mut amount = apply_move(capacities, allowed, next.as_mut(), action).unwrap_or(0);
            if has_avoided && is_forbidden(setup, { next }.as_mut()) {
                (amount, next) = (0, levels);
            }
            visit(action, amount, next.as_mut());
        };
    }
    // The compiler will not unroll a loop with so large a body.
    macro_rules! try_moves {
        ($($index:literal)*) => {
            $(if $index < jug_count * (jug_count + 1) {
                try_move!(get_move(jug_count, $index));
            })*
        };
    }
    if size_of::<L>() <= size_of::<[u64; 4]>() {
        try_moves!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
    } else {
        for &action in moves {
            try_move!(action);
        }
    }
}

/// The water that a legal move would move.
#[inline(always)]
pub(crate) fn compute_amount(capacities: &[u64], levels: &[u64], action: Move) -> u64 {
    let get_room = |jug: Jug| capacities[jug.index()] - levels[jug.index()];
    match action {
        Move::Fill(jug) => get_room(jug),
        Move::Empty(jug) => levels[jug.index()],
        Move::Pour(from, to) => levels[from.index()].min(get_room(to)),
    }
}

/// What a move that moved `amount` adds to a cost.
#[inline]
pub(crate) fn compute_cost(cost: Cost, action: Move, amount: u64) -> u128 {
    match cost {
        Cost::Moves => 1,
        Cost::Water if !matches!(action, Move::Fill(_)) => 0,
        Cost::Water | Cost::Moved => amount.into(),
        Cost::Price(prices) => match action {
            Move::Fill(_) => prices.fill.into(),
            Move::Empty(_) => prices.empty.into(),
            Move::Pour(..) => prices.pour.into(),
        },
    }
}

#[inline(always)]
pub(crate) fn for_each_amount(place: Place, levels: &[u64], mut visit: impl FnMut(u64)) {
    match place {
        Place::Any => {
            for &level in levels {
                visit(level);
            }
        }
        Place::Total => visit(levels.iter().sum()),
        Place::Jug(jug) => visit(levels[jug.index()]),
    }
}

#[inline(always)]
pub(crate) fn has_amount(place: Place, expected: u64, levels: &[u64]) -> bool {
    let mut is_met = false;
    for_each_amount(place, levels, |amount| is_met |= amount == expected);
    is_met
}

#[inline]
pub(crate) fn meets_goal(goal: &Goal, levels: &[u64]) -> bool {
    match goal {
        &Goal::Amount(place, expected) => has_amount(place, expected, levels),
        Goal::Jugs(expected) => expected.iter().all(|&(jug, amount)| levels[jug.index()] == amount),
        Goal::State(expected) => levels == expected,
        Goal::AnyOf(goals) => meets_any_goal(goals, levels),
    }
}

#[inline(never)]
fn meets_any_goal(goals: &[Goal], levels: &[u64]) -> bool {
    goals.iter().any(|goal| meets_goal(goal, levels))
}
