//! Sufficient conditions for a goal to be unreachable. They hold under any rules.

use waterjug_model::{Goal, Jug, Place, Setup};

use super::euclid::compute_gcd;

/// Whether arithmetic rules out a goal that the start does not meet.
pub(super) fn is_impossible(setup: &Setup, goal: &Goal) -> bool {
    let is_ruled_out = |(place, amount)| {
        amount > get_capacity(setup, place) || !has_reachable_residue(setup, amount)
    };
    goal.demands().any(is_ruled_out)
        || needs_every_jug_partly_full(setup, goal)
        || is_total_unreachable(setup, goal)
}

pub(super) fn compute_capacity_gcd(setup: &Setup) -> i128 {
    compute_gcd(setup.capacities().iter().map(|&capacity| capacity.into()))
}

fn get_capacity(setup: &Setup, place: Place) -> u64 {
    let capacities = setup.capacities();
    match place {
        Place::Any => capacities.iter().copied().max().unwrap_or(0),
        Place::Total => capacities.iter().sum(),
        Place::Jug(jug) => capacities[jug.index()],
    }
}

/// A move adds or subtracts capacities, and may merge two levels or discard one. So modulo the gcd
/// of the capacities, every level and total is the sum of a subset of the start levels.
fn has_reachable_residue(setup: &Setup, amount: u64) -> bool {
    let gcd = compute_capacity_gcd(setup);
    let mut sums = vec![0];
    let residues = setup.start().iter().map(|&level| i128::from(level) % gcd);
    for residue in residues.filter(|&residue| residue > 0) {
        let with_this_jug: Vec<i128> = sums.iter().map(|sum| (sum + residue) % gcd).collect();
        sums.extend(with_this_jug);
    }
    sums.contains(&(i128::from(amount) % gcd))
}

/// A move ends with one of its jugs empty or full, so the goal must allow that of some jug.
fn needs_every_jug_partly_full(setup: &Setup, goal: &Goal) -> bool {
    let is_partly_full = |(place, amount)| 0 < amount && amount < get_capacity(setup, place);
    let must_be_partly_full = |jug| {
        goal.demands().filter(|&demand| is_partly_full(demand)).any(|(place, _)| place == jug)
    };
    let mut jugs = Jug::first(setup.jugs()).map(Place::Jug);
    jugs.all(|jug| get_capacity(setup, jug) == 0 || must_be_partly_full(jug))
}

/// Without a tap the total cannot rise, and without a drain it cannot fall.
fn is_total_unreachable(setup: &Setup, goal: &Goal) -> bool {
    let total: u64 = setup.start().iter().sum();
    let mut needed_water = 0;
    let mut needed_room = 0;
    for (place, amount) in goal.demands() {
        needed_water += amount;
        needed_room += match place {
            Place::Any => {
                let fitting = setup.capacities().iter().filter(|&&capacity| capacity >= amount);
                fitting.min().map_or(0, |smallest| smallest - amount)
            }
            _ => get_capacity(setup, place) - amount,
        };
    }
    let room = get_capacity(setup, Place::Total) - total;
    (!setup.rules().fill() && total < needed_water)
        || (!setup.rules().empty() && needed_room > room)
}
