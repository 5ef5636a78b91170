//! The amounts that some jugs can measure.

use waterjug_model::{Cost, Goal, Options, Place, Puzzle, PuzzleError, Setup};
pub use waterjug_ucs::Amounts;

use crate::algorithms::get_built_in;

/// Finds every amount that can stand in `place`, and its least cost: moves, unless `options` asks
/// for another. Fails if `place` is a jug that does not exist.
pub fn amounts(setup: &Setup, place: Place, options: &Options) -> Result<Amounts, PuzzleError> {
    Puzzle::new(setup.clone(), Goal::Amount(place, 0))?;
    let amounts = compute_by_closed_form(setup, place, options);
    amounts.map_or_else(|| waterjug_ucs::find_amounts(setup, place, options), Ok)
}

/// The closed form for each amount in turn. That is quicker than one search wherever it gives the
/// fewest moves, unless it gives up, or few of the amounts that fit can be measured.
fn compute_by_closed_form(setup: &Setup, place: Place, options: &Options) -> Option<Amounts> {
    let unit = setup.reduced().unit;
    let multiples = place.get_capacity(setup.capacities()) / unit;
    let is_faster = options.minimize.unwrap_or_default() == Cost::Moves
        && place != Place::Total
        && measures_every_multiple(setup)
        && multiples < options.get_state_limit(setup).into();
    if !is_faster {
        return None;
    }
    let mut solver = get_built_in("bezout").solver();
    let fewest_moves = |multiple: u64| {
        let puzzle = Puzzle::new(setup.clone(), Goal::Amount(place, multiple * unit)).ok()?;
        let costs = solver.solve(&puzzle, options).outcome.plan()?.costs();
        Some((multiple * unit, costs.path_cost(Cost::Moves)))
    };
    let least = (0..=multiples).map(fewest_moves).collect::<Option<_>>()?;
    Some(Amounts { least, is_complete: true })
}

/// Whether the jugs are known, without a search, to measure every multiple of their gcd that fits.
///
/// By Bézout's identity all three rules measure those if no state is forbidden, and nothing else
/// if the start is made of such multiples too.
pub fn measures_every_multiple(setup: &Setup) -> bool {
    let from_empty = Setup::classic(setup.capacities());
    let has_same_unit = from_empty.is_ok_and(|empty| empty.reduced().unit == setup.reduced().unit);
    setup.is_unrestricted() && has_same_unit
}
