//! The cheapest counts for three jugs or more, by enumerating the lattice points near 0.
//!
//! This is Schnorr and Euchner's enumeration. It chooses a multiple of each basis vector in turn,
//! from the last to the first. Each choice fixes the point's component along one more axis, and a
//! branch is pruned once those components alone put it too far from 0 to improve on the incumbent.

use waterjug_model::MAX_JUGS;

use super::{
    branch_and_bound::branch_and_bound,
    formula::{Counts, Formula, Incumbent, WorkLimitExceeded},
    lattice::{
        BasisVector, Coordinates, Lattice, TOLERANCE, add_multiple, compute_coordinates,
        round_to_integer, to_float,
    },
};

/// If more multiples of a basis vector than this are within the radius on each side, branch and
/// bound is faster than enumerating them.
const MAX_ENUMERATION_RADIUS: f64 = 12.0;

/// `None` if no counts represent the amount.
pub(super) fn find_cheapest_counts(
    formula: &Formula,
    lattice: &mut Lattice,
    max_steps: u64,
) -> Result<Option<Counts>, WorkLimitExceeded> {
    lattice.prepare(formula.capacities);
    let jug_count = formula.capacities.len();
    let mut incumbent = Incumbent::new(max_steps);
    for odd in formula.iter_odd_sets() {
        // An odd count costs at least 1, except in the goal jug.
        if u128::from(odd.count_ones()) > incumbent.moves {
            continue;
        }
        let Some(coefficients) = lattice.find_coefficients(formula.compute_remainder(odd)) else {
            continue;
        };
        for goal_jug in formula.iter_goal_jugs() {
            let mut offsets = [0; MAX_JUGS];
            let offsets = &mut offsets[..jug_count];
            for (jug, offset) in offsets.iter_mut().enumerate() {
                *offset =
                    4 * coefficients[jug] - i128::from(formula.get_centre(jug, odd, goal_jug));
            }
            incumbent.goal_jug = goal_jug;
            incumbent.update(offsets);
            incumbent.consume_steps(jug_count as u64)?;
            let squared_radius = compute_squared_radius(offsets, &incumbent);
            if squared_radius >= 0.0 {
                let coordinates = compute_coordinates(offsets, &lattice.basis);
                let incumbent = &mut incumbent;
                let mut enumeration = Enumeration { offsets, incumbent, squared_radius };
                enumeration.try_multiples(&lattice.basis, &coordinates, 0.0)?;
            }
        }
    }
    Ok(incumbent.compute_counts(jug_count))
}

/// The enumeration for one choice of odd counts and goal jug.
struct Enumeration<'a> {
    /// The current point. Adding a basis vector to the coefficients adds four times that here.
    offsets: &'a mut [i128],
    incumbent: &'a mut Incumbent,
    /// An upper bound on the squared Euclidean norm of any improvement.
    squared_radius: f64,
}

impl Enumeration<'_> {
    /// Tries each combination of the `free` basis vectors. `squared_distance` is the point's squared
    /// component along the axes of the others, which the free vectors cannot change.
    fn try_multiples(
        &mut self,
        free: &[BasisVector],
        coordinates: &Coordinates,
        squared_distance: f64,
    ) -> Result<(), WorkLimitExceeded> {
        let Some((last, others)) = free.split_last() else {
            let moves_before = self.incumbent.moves;
            self.incumbent.update(self.offsets);
            if self.incumbent.moves < moves_before {
                self.squared_radius = compute_squared_radius(self.offsets, self.incumbent);
            }
            return Ok(());
        };
        let squared_step = 16.0 * last.squared_axis;
        if self.squared_radius - squared_distance > MAX_ENUMERATION_RADIUS.powi(2) * squared_step {
            branch_and_bound(self.offsets, free, self.incumbent)?;
            self.squared_radius = compute_squared_radius(self.offsets, self.incumbent);
            return Ok(());
        }

        let ideal = -coordinates[others.len()] / 4.0;
        for multiple in iter_by_distance(ideal) {
            self.incumbent.consume_steps(1)?;
            let deviation = ((to_float(multiple) - ideal).abs() - TOLERANCE).max(0.0);
            let squared_distance = squared_distance + deviation * deviation * squared_step;
            if squared_distance > self.squared_radius {
                break;
            }
            let mut next_coordinates = *coordinates;
            let changes = &last.coordinates[..others.len()];
            for (coordinate, change) in next_coordinates.iter_mut().zip(changes) {
                *coordinate += 4.0 * to_float(multiple) * change;
            }
            add_multiple(self.offsets, 4 * multiple, &last.coefficients);
            self.try_multiples(others, &next_coordinates, squared_distance)?;
            add_multiple(self.offsets, -4 * multiple, &last.coefficients);
        }
        Ok(())
    }
}

/// The integers, in the order of their distance from `ideal`.
#[inline]
fn iter_by_distance(ideal: f64) -> impl Iterator<Item = i128> {
    let nearest = round_to_integer(ideal);
    let nearer_side = if ideal > to_float(nearest) { 1 } else { -1 };
    let changes =
        std::iter::successors(Some(0), |&change: &i64| Some(i64::from(change <= 0) - change));
    changes.map(move |change| nearest + i128::from(nearer_side * change))
}

/// The maximum squared Euclidean norm of an improvement; negative if there is none.
///
/// Basis vectors change an offset by multiples of 4, so its absolute value is at least 0, 1 or 2.
/// The distance is greatest when all the remaining norm goes to the offset with the largest minimum.
#[inline]
fn compute_squared_radius(offsets: &[i128], incumbent: &Incumbent) -> f64 {
    let mut spare_norm = incumbent.get_max_improving_norm(offsets);
    let mut sum_of_squares = 0;
    let mut largest_minimum = 0;
    for offset in offsets {
        let min_magnitude: u8 = match offset & 3 {
            0 => 0,
            2 => 2,
            _ => 1,
        };
        spare_norm -= i128::from(min_magnitude);
        sum_of_squares += min_magnitude * min_magnitude;
        largest_minimum = largest_minimum.max(min_magnitude);
    }
    if spare_norm < 0 {
        return -1.0;
    }
    let spare = to_float(spare_norm);
    (f64::from(sum_of_squares) + spare * (spare + 2.0 * f64::from(largest_minimum)))
        * (1.0 + TOLERANCE)
}
