//! Finds the cheapest point when some basis vectors are much shorter than the solution.
//!
//! With jugs of 1, 2, 3 and 10^18, very many points have a small Euclidean norm, and few are
//! cheap. So this uses integer programming's branch and bound instead: allow fractional multiples of
//! the basis vectors, solve that *relaxation* exactly, and try the integers around its optimum.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{
    formula::{Incumbent, WorkLimitExceeded},
    lattice::{BasisVector, TOLERANCE, add_multiple, divide_euclid, round_to_integer},
};

/// Eliminating one big-integer entry counts as this many steps of the enumeration.
const STEPS_PER_ENTRY: u64 = 3;

/// Updates `incumbent` with the cheapest sum of `offsets` and multiples of the `free` basis vectors,
/// and restores `offsets`. Returns false if not even the relaxation improves on the incumbent.
pub(super) fn branch_and_bound(
    offsets: &mut [i128],
    free: &[BasisVector],
    incumbent: &mut Incumbent,
) -> Result<bool, WorkLimitExceeded> {
    let (last, others) = free.split_last().expect("some basis vector is free");
    if others.is_empty() {
        incumbent.consume_steps(offsets.len() as u64)?;
        return Ok(minimize_along_line(offsets, last, incumbent));
    }
    let optimum = solve_relaxation(offsets, free, incumbent)?;
    if optimum.norm > &optimum.denominator * incumbent.get_max_improving_norm(offsets) {
        return Ok(false);
    }

    // The relaxation is convex, so its value only rises with the distance from its optimum.
    let below = i128::try_from(optimum.last_multiple.div_floor(&(optimum.denominator * 4)))
        .expect("the best vertex is no further from 0 than the offsets were");
    let mut is_open = [true; 2];
    for distance in 0..=compute_proximity_bound(free) {
        for (is_open, multiple) in is_open.iter_mut().zip([below - distance, below + 1 + distance])
        {
            if *is_open {
                add_multiple(offsets, 4 * multiple, &last.coefficients);
                *is_open = branch_and_bound(offsets, others, incumbent)?;
                add_multiple(offsets, -4 * multiple, &last.coefficients);
            }
        }
        if is_open == [false; 2] {
            break;
        }
    }
    Ok(true)
}

/// Some optimal integer multiple of the last vector is within this distance of the relaxation's.
/// That ends the branching even where the relaxation is constant.
///
/// By the proximity theorem of Cook, Gerards, Schrijver and Tardos, the distance is less than the
/// number of vectors times the largest minor of the others. No minor exceeds their volume.
fn compute_proximity_bound(free: &[BasisVector]) -> i128 {
    let others = &free[..free.len() - 1];
    let volume: f64 = others.iter().map(|vector| vector.squared_axis.sqrt()).product();
    round_to_integer(free.len() as f64 * volume * (1.0 + TOLERANCE))
}

/// Handles one free vector. The norm is piecewise linear, with a breakpoint wherever an offset is
/// 0, so the best integer multiple is adjacent to a breakpoint.
fn minimize_along_line(
    offsets: &mut [i128],
    direction: &BasisVector,
    incumbent: &mut Incumbent,
) -> bool {
    let max_improving_norm = incumbent.get_max_improving_norm(offsets);
    let slopes = &direction.coefficients;
    let mut is_promising = false;
    for jug in (0..offsets.len()).filter(|&jug| slopes[jug] != 0) {
        // The norm at this jug's breakpoint, multiplied by its slope to make it an integer.
        let scale = |(offset, slope): (&i128, &i128)| offset * slopes[jug] - offsets[jug] * slope;
        let norm: i128 = offsets.iter().zip(slopes).map(scale).map(i128::abs).sum();
        if norm <= max_improving_norm * slopes[jug].abs() {
            is_promising = true;
            let (below, _) =
                divide_euclid(-offsets[jug] * slopes[jug].signum(), 4 * slopes[jug].abs());
            add_multiple(offsets, 4 * below, slopes);
            incumbent.update(offsets);
            add_multiple(offsets, 4, slopes);
            incumbent.update(offsets);
            add_multiple(offsets, -4 * (below + 1), slopes);
        }
    }
    is_promising
}

/// An entry for each jug, followed by the coefficient of the last basis vector.
type Row = Vec<BigInt>;

/// A point of the relaxation. Its numbers are fractions, with one positive denominator.
struct Vertex {
    norm: BigInt,
    /// The multiple of the last basis vector that is added to the offsets.
    last_multiple: BigInt,
    denominator: BigInt,
}

/// The minimum norm of `offsets` plus fractional multiples of the `free` vectors, computed exactly.
///
/// This is a linear program, so its optimum is at a vertex: with m vectors, a point where m offsets
/// are 0. There are few enough of those to try each. The products can exceed 128 bits.
fn solve_relaxation(
    offsets: &[i128],
    free: &[BasisVector],
    incumbent: &mut Incumbent,
) -> Result<Vertex, WorkLimitExceeded> {
    let create_row = |numbers: &[i128], is_last: bool| -> Row {
        let numbers = numbers[..offsets.len()].iter().copied().chain([is_last.into()]);
        numbers.map(BigInt::from).collect()
    };
    let to_row = |index: usize| create_row(&free[index].coefficients, index + 1 == free.len());
    let vectors: Vec<Row> = (0..free.len()).map(to_row).collect();
    let point = create_row(offsets, false);
    let best = find_best_vertex(&point, &vectors, &BigInt::from(1), 0, incumbent)?;
    Ok(best.expect("basis vectors are independent, so there is a vertex"))
}

/// The best vertex at which `vectors` make the offsets of jugs from `first_jug` on 0.
///
/// Each such jug takes one vector as its pivot in Bareiss's elimination, whose divisions are exact.
fn find_best_vertex(
    point: &Row,
    vectors: &[Row],
    denominator: &BigInt,
    first_jug: usize,
    incumbent: &mut Incumbent,
) -> Result<Option<Vertex>, WorkLimitExceeded> {
    if let ([], [offsets @ .., multiple]) = (vectors, &point[..]) {
        return Ok(Some(Vertex {
            norm: offsets.iter().map(BigInt::magnitude).sum::<BigUint>().into(),
            last_multiple: if *denominator < BigInt::ZERO { -multiple } else { multiple.clone() },
            denominator: denominator.magnitude().clone().into(),
        }));
    }
    let is_shorter = |a: &Vertex, b: &Vertex| &a.norm * &b.denominator < &b.norm * &a.denominator;
    let mut best = None;
    for jug in first_jug..point.len() - vectors.len() {
        let Some(index) = vectors.iter().position(|row| row[jug] != BigInt::ZERO) else { continue };
        let pivot = &vectors[index];
        incumbent.consume_steps(STEPS_PER_ENTRY * (vectors.len() * point.len()) as u64)?;
        let eliminate = |row: &Row| -> Row {
            let combine = |(entry, pivot_entry)| {
                (&pivot[jug] * entry - &row[jug] * pivot_entry) / denominator
            };
            row.iter().zip(pivot).map(combine).collect()
        };
        let others = vectors[..index].iter().chain(&vectors[index + 1..]);
        let others: Vec<Row> = others.map(eliminate).collect();
        if let Some(vertex) =
            find_best_vertex(&eliminate(point), &others, &pivot[jug], jug + 1, incumbent)?
            && best.as_ref().is_none_or(|best| is_shorter(&vertex, best))
        {
            best = Some(vertex);
        }
    }
    Ok(best)
}
