//! The classic puzzle, by one extended gcd: two empty jugs, one amount, the fewest moves.
//!
//! A run that fills A x times and pours B full y times leaves x·a − y·b. The least such x solves a
//! congruence, and the run from B to A traverses the same cycle in reverse. The shorter of the two
//! is optimal. Evaluating every opening gives the same plan, but takes several times as long.

use std::sync::Arc;

use num_integer::Integer;
use waterjug_model::{OptimalityProof, Place, Plan, PlanTree, Setup};

use super::{
    pair::Pair,
    plan::{OpeningAndRun, Subject},
    run::{Run, multiply_add_divide},
};

/// A longer run keeps a lazy plan of its own, since a tree lists its steps.
const MAX_LISTED_MOVES: u64 = 1 << 20;

/// `None` unless there are two jugs, both empty, and `amount` is above 0 and can be measured.
#[inline]
pub(crate) fn find_plan(setup: &Setup, place: Place, amount: u64) -> Option<Plan> {
    let run = Some(find_run(setup, place, amount)?);
    let (pair, subject) = (Pair::new(setup), Subject::Level(amount));
    let proof = OptimalityProof::CheapestIdentity;
    Some(OpeningAndRun { pair, opening: [None; 2], run, subject, proof }.into_plan())
}

/// For each of `goals`, its plan if it is a classic puzzle of `setup` whose moves are at most
/// [`MAX_LISTED_MOVES`]. Each plan is a prefix of one of two runs, so all are paths in one tree.
/// Their costs still come from arithmetic.
pub(crate) fn create_plans(
    setup: &Setup,
    goals: impl Iterator<Item = Option<(Place, u64)>>,
) -> impl Iterator<Item = Option<Plan>> {
    let find_short_run = |goal: Option<(Place, u64)>| {
        let (place, amount) = goal?;
        find_run(setup, place, amount).filter(|run| run.moves <= MAX_LISTED_MOVES)
    };
    let runs: Vec<Option<Run>> = goals.map(find_short_run).collect();
    let get_key =
        |(index, run): (usize, &Option<Run>)| run.map(|run| (run.is_from_a, run.moves, index));
    let mut order: Vec<_> = runs.iter().enumerate().filter_map(get_key).collect();
    order.sort_unstable();

    let pair = Pair::new(setup);
    let mut tree = PlanTree::with_capacity(order.len());
    let mut nodes = vec![PlanTree::ROOT; runs.len()];
    for same_direction in order.chunk_by(|first, second| first.0 == second.0) {
        let (mut node, mut state, mut listed_moves) = (PlanTree::ROOT, pair.start, 0);
        for &(is_from_a, moves, index) in same_direction {
            let run = Run::from_empty(pair.capacities, is_from_a, moves);
            let take_step =
                |moves_before| pair.take_step(run.get_next_move(moves_before, state), &mut state);
            node = tree.add_node(node, (listed_moves..moves).map(take_step));
            (nodes[index], listed_moves) = (node, moves);
        }
    }
    let tree = Arc::new(tree);
    runs.into_iter()
        .zip(nodes)
        .map(move |(run, node)| Some(Plan::from_tree(&tree, node, run?.compute_costs())))
}

/// The run that is the whole plan of [`find_plan`].
#[inline(always)]
fn find_run(setup: &Setup, place: Place, amount: u64) -> Option<Run> {
    let reduced = setup.reduced();
    let (&[a, b], [0, 0]) = (&reduced.capacities[..], &reduced.start[..]) else { return None };
    let in_units = if reduced.unit == 1 { (amount, 0) } else { amount.div_rem(&reduced.unit) };
    let (target @ 1.., 0) = in_units else { return None };
    let may_end_in = |jug: usize, capacity: u64| {
        target <= capacity && (place == Place::Any || place == Place::Jug(reduced.jugs[jug]))
    };
    let ends = [may_end_in(0, a), may_end_in(1, b)];
    if ends == [false; 2] {
        return None;
    }

    // The target is x·a − y·b with x from 1 to b, and so it is also (a − y)·b − (b − x)·a.
    let (_, before_x) = multiply_add_divide(invert_modulo(a, b), target, b - 1, b);
    let x = before_x + 1;
    let y = multiply_add_divide(before_x, a, a + b - target, b).0 - 1;
    let from_a = count_moves(x, y, ends[0]);
    let from_b = count_moves(a - y, b - x, ends[1]);

    let pair = Pair::new(setup);
    // This breaks a tie in the same way as `two_jugs::find_plan`.
    let is_from_a = from_a < from_b + u64::from(ends[1]);
    Some(Run::from_empty(pair.capacities, is_from_a, from_a.min(from_b)))
}

/// The length of a run that fills its source from the tap, and its sink by pouring, this many
/// times. Ending in the source saves the last pour, and the empty before it.
#[inline]
fn count_moves(source_fills: u64, sink_fills: u64, ends_in_source: bool) -> u64 {
    let saved = if ends_in_source { 1 + u64::from(sink_fills > 0) } else { 0 };
    2 * (source_fills + sink_fills) - saved
}

/// The x with x·a = 1 modulo b, for coprime a and b.
#[inline]
fn invert_modulo(a: u64, b: u64) -> u64 {
    // This is the extended Euclidean algorithm, without the coefficient of b. `extended_gcd`
    // computes that too, and this loop dominates the time of a classic puzzle.
    let mut remainders = [a, b];
    let mut coefficients = [1_i64, 0];
    while remainders[1] > 1 {
        let (quotient, remainder) = remainders[0].div_rem(&remainders[1]);
        remainders = [remainders[1], remainder];
        coefficients =
            [coefficients[1], coefficients[0] - quotient.cast_signed() * coefficients[1]];
    }
    let x = coefficients[1];
    (if x < 0 { x + b.cast_signed() } else { x }).cast_unsigned()
}
