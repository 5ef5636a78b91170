//! The closed form for one amount in one jug: the fewest moves, with three jugs or more.
//!
//! Write the amount as an integer combination of the capacities, plus the start levels of some
//! jugs: 4 = 2×5 − 2×3. [`formula`] gives each such identity a cost, whose minimum is the fewest
//! moves. [`enumeration`] finds a cheapest identity, and [`plan`] turns it into moves.

mod branch_and_bound;
mod enumeration;
mod formula;
mod lattice;
mod plan;

use waterjug_model::{Impossibility, Options, Outcome, Place, Plan, Puzzle};

use self::formula::{Formula, WorkLimitExceeded};
pub(crate) use self::lattice::Lattice;

/// Up to this many jugs the work is known to be small, so the work limit does not apply.
const MAX_JUGS_WITHOUT_LIMIT: usize = 4;

/// Solves a puzzle whose goal is `amount` in `place`, and in which three jugs or more can hold water.
pub(crate) fn solve(
    puzzle: &Puzzle,
    place: Place,
    amount: u64,
    options: &Options,
    lattice: &mut Lattice,
) -> Outcome {
    let setup = puzzle.setup();
    if puzzle.is_solved_at_start() {
        return Outcome::Solved(Plan::from_steps(Vec::new()));
    }
    let prove_impossible = || {
        Outcome::Impossible(puzzle.precheck().err().unwrap_or(Impossibility::NoIdentity { amount }))
    };
    let Some(formula) = Formula::new(setup.reduced(), place, amount) else {
        return prove_impossible();
    };

    let has_limit = formula.capacities.len() > MAX_JUGS_WITHOUT_LIMIT;
    let max_steps = if has_limit { options.get_work_limit(setup) } else { u64::MAX };
    match enumeration::find_cheapest_counts(&formula, lattice, max_steps) {
        Ok(Some(counts)) => Outcome::Solved(plan::create_plan(setup, counts)),
        Ok(None) => prove_impossible(),
        Err(WorkLimitExceeded) => Outcome::GaveUp,
    }
}
