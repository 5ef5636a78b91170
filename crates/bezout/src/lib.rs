//! The closed forms: optimal plans from Bézout's identity, with no search.
//!
//! There are two, and both need all three rules and no forbidden state.
//! `docs/proofs.md` has their proofs.
//!
//! | Module | Jugs | Goal | Cost |
//! | --- | --- | --- | --- |
//! | `one_amount` | three or more | one amount in one jug | moves |
//! | `two_jugs` | two | any | moves, water or moved |
//!
//! ```
//! use waterjug_model::{Options, OptimalityGuarantee, Puzzle, Solver, SolverSettings};
//!
//! let puzzle = Puzzle::classic(&[999_999_999_989, 777_777_777_773, 555_555_555_557], 123_456_789)?;
//! let mut solver = waterjug_bezout::solver(SolverSettings::new("bezout", OptimalityGuarantee::MinMoves));
//! let outcome = solver.solve(&puzzle, &Options::default()).outcome;
//! let plan = outcome.plan().expect("the capacities are coprime");
//! assert_eq!(plan.costs().moves, 594_720_406_676);
//! assert!(plan.state_after(puzzle.setup(), 594_720_406_676).contains(&123_456_789));
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod one_amount;
mod two_jugs;

use waterjug_model::{
    Answer, Cost, Goal, Impossibility, Options, Outcome, Place, Puzzle, Solver, SolverSettings,
};

use crate::one_amount::Lattice;

/// The closed-form solver. It applies where [`applies_to`] says so.
pub fn solver(settings: SolverSettings) -> impl Solver {
    Bezout { settings, lattice: Lattice::default() }
}

/// Whether a closed form minimises `cost` for this puzzle.
#[inline]
pub fn applies_to(puzzle: &Puzzle, cost: Cost) -> bool {
    let setup = puzzle.setup();
    let has_two_jugs = setup.reduced().jugs.len() <= 2;
    let is_single_jug_goal = |goal| get_single_jug_goal(goal, cost).is_some();
    setup.is_unrestricted()
        && ((has_two_jugs && !cost.is_price())
            || puzzle.goal().alternatives().iter().all(is_single_jug_goal))
}

/// The goal's `Place` and amount, if it is one amount in one jug and `cost` is moves.
#[inline]
fn get_single_jug_goal(goal: &Goal, cost: Cost) -> Option<(Place, u64)> {
    match (goal, cost) {
        (&Goal::Amount(place @ (Place::Any | Place::Jug(_)), amount), Cost::Moves) => {
            Some((place, amount))
        }
        _ => None,
    }
}

struct Bezout {
    settings: SolverSettings,
    /// Cached for consecutive puzzles with the same capacities.
    lattice: Lattice,
}

impl Bezout {
    #[inline(always)]
    fn compute_outcome(&mut self, puzzle: &Puzzle, options: &Options) -> Outcome {
        let cost = self.objective(options.minimize).unwrap_or_default();
        if !applies_to(puzzle, cost) {
            return Outcome::Unsupported;
        }
        if let Some((place, amount)) = get_single_jug_goal(puzzle.goal(), cost) {
            if let Some(plan) = two_jugs::classic::find_plan(puzzle.setup(), place, amount) {
                return Outcome::Solved(plan);
            }
            if puzzle.setup().reduced().jugs.len() > 2 {
                return one_amount::solve(puzzle, place, amount, options, &mut self.lattice);
            }
        }
        if matches!(puzzle.goal(), Goal::AnyOf(_)) {
            return self.solve_alternatives(puzzle, options, cost);
        }
        match puzzle.precheck() {
            Err(proof) if options.precheck => Outcome::Impossible(proof),
            _ => two_jugs::find_plan(puzzle, cost)
                .map_or(Outcome::Impossible(Impossibility::NoRun), Outcome::Solved),
        }
    }

    /// The plan of least `cost` to any alternative of the goal.
    #[cold]
    fn solve_alternatives(&mut self, puzzle: &Puzzle, options: &Options, cost: Cost) -> Outcome {
        let mut plans = Vec::new();
        for alternative in puzzle.split_alternatives() {
            match self.solve(&alternative, options).outcome {
                Outcome::Solved(plan) => plans.push(plan),
                Outcome::Impossible(_) => {}
                unsettled => return unsettled,
            }
        }
        let best = plans.into_iter().min_by_key(|plan| plan.costs().path_cost(cost));
        best.map_or(Outcome::Impossible(Impossibility::NoAlternative), Outcome::Solved)
    }
}

impl Solver for Bezout {
    fn name(&self) -> &str {
        &self.settings.name
    }

    fn objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        self.settings.guarantee.objective(minimize)
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Answer {
        self.compute_outcome(puzzle, options).into()
    }

    fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        on_answer: &mut dyn FnMut(Answer),
    ) {
        let cost = self.objective(options.minimize).unwrap_or_default();
        for group in puzzles.chunk_by(|first, second| first.setup() == second.setup()) {
            let setup = group[0].setup();
            if group.len() == 1 || !setup.is_unrestricted() {
                for puzzle in group {
                    on_answer(self.solve(puzzle, options));
                }
                continue;
            }
            let goals = group.iter().map(|puzzle| get_single_jug_goal(puzzle.goal(), cost));
            for (puzzle, plan) in group.iter().zip(two_jugs::classic::create_plans(setup, goals)) {
                on_answer(plan.map_or_else(
                    || self.solve(puzzle, options),
                    |plan| Outcome::Solved(plan).into(),
                ));
            }
        }
    }

    fn is_batched(&self) -> bool {
        true
    }

    fn clear_cache(&mut self) {
        self.lattice.clear_cache();
    }
}
