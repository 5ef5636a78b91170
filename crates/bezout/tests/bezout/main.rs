//! The closed forms against the reference and against breadth-first search.

mod one_amount;
mod two_jugs;

use itertools::Itertools;
use waterjug_model::{
    Answer, Cost, Goal, OptimalityGuarantee, Options, Place, Plan, Puzzle, Rules, Setup, Solver,
    SolverSettings, Start,
};
use waterjug_verify::{Case, Finding, Reference, verify_claim};

fn create_solver() -> impl Solver {
    waterjug_bezout::solver(SolverSettings::new("bezout", OptimalityGuarantee::MinStandardCost))
}

fn solve(puzzle: &Puzzle, cost: Cost) -> Answer {
    create_solver().solve(puzzle, &Options::minimizing(cost))
}

fn solve_batch(mut solver: impl Solver, puzzles: &[Puzzle], cost: Cost) -> Vec<Answer> {
    let mut answers = Vec::new();
    solver.solve_batch(puzzles, &Options::minimizing(cost), &mut |answer| answers.push(answer));
    answers
}

fn create_setup(capacities: &[u64], start: &[u64]) -> Setup {
    Setup::new(capacities, &Start::at(start), Rules::ALL).unwrap()
}

fn create_puzzles(setup: &Setup, goals: impl Iterator<Item = Goal>) -> Vec<Puzzle> {
    goals.map(|goal| Puzzle::new(setup.clone(), goal).unwrap()).collect()
}

/// Every list that is at most `bounds`, item by item.
fn iter_grid_points(bounds: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    bounds.iter().map(|&bound| 0..=bound).multi_cartesian_product()
}

/// Each amount from 0 to one more than `place` can hold.
fn iter_amount_goals(place: Place, capacities: &[u64]) -> impl Iterator<Item = Goal> {
    (0..=place.get_capacity(capacities) + 1).map(move |amount| Goal::Amount(place, amount))
}

fn verify_answer(
    puzzle: &Puzzle,
    cost: Cost,
    answer: Answer,
    reference: &mut Reference,
) -> Finding {
    verify_claim(
        &Case::new(puzzle.clone(), Some(cost)),
        Some(cost),
        answer.outcome.into(),
        reference,
    )
}

/// Solves `puzzles`, which share one setup, as a batch, and verifies each answer.
#[track_caller]
fn assert_all_pass(puzzles: &[Puzzle], cost: Cost, reference: &mut Reference) {
    for (puzzle, answer) in puzzles.iter().zip_eq(solve_batch(create_solver(), puzzles, cost)) {
        let verdict = verify_answer(puzzle, cost, answer, reference).verdict;
        assert!(verdict.is_pass(), "{puzzle}, minimising {cost}: {verdict}");
    }
}

/// Checks each step and state of a lazy plan, computed directly, against `Plan::walk`.
#[track_caller]
fn assert_random_access_matches_walk(plan: &Plan, setup: &Setup) {
    for (index, (step, state)) in (0..).zip(plan.walk(setup)) {
        assert_eq!(plan.steps_after(index).next(), Some(step));
        assert_eq!(plan.state_after(setup, index + 1), state);
    }
}

/// A plan that has moves and ends with an amount above 0 must have an identity for that amount.
#[track_caller]
fn assert_identity_equals_target(plan: &Plan, puzzle: &Puzzle) {
    let setup = puzzle.setup();
    let (_, target) = puzzle.goal().demands().next().unwrap();
    let amount = plan.compute_identity(setup).map(|identity| identity.compute_amount(setup));
    if amount.is_some() || (target > 0 && plan.costs().moves > 0) {
        assert_eq!(amount, Some(target.into()), "{puzzle}");
    }
}
