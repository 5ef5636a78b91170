//! The lattice of the integer vectors k with Σ kⱼ·cⱼ = 0.
//!
//! Any two vectors of capacity coefficients for the same amount differ by a point of this lattice.
//! Euclid's algorithm finds a basis for it, and the algorithm of Lenstra, Lenstra and Lovász (LLL)
//! makes that basis short and nearly orthogonal.
//!
//! The vectors are exact. Floating point only chooses the integer multiples of one vector that are
//! added to another, and any choice leaves a true basis.

use num_integer::Integer;
use waterjug_model::{Levels, MAX_JUGS};

/// The tolerance for floating-point error in coordinates and distances. With a reduced basis and
/// exact dot products, the real errors are far smaller. It only widens the search: integers decide
/// which point is best.
pub(super) const TOLERANCE: f64 = 1e-3;

/// An integer for each jug. Reduced vectors stay near 10^18 at most, and others near 10^37.
pub(super) type Vector = [i128; MAX_JUGS];

/// A vector's component along each *axis*, as a multiple of that axis. The axes are the
/// Gram–Schmidt orthogonalisation of the basis.
pub(super) type Coordinates = [f64; MAX_JUGS];

/// A vector is reduced when no coordinate is larger than this.
const MAX_COORDINATE: f64 = 0.51;
/// Two basis vectors are swapped if that shrinks the first's squared axis below this fraction.
const LOVASZ_FACTOR: f64 = 0.99;

/// The lattice of some capacities, with a reduced basis.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    /// Empty until `prepare` is called.
    capacities: Levels,
    gcd: i64,
    /// Capacity coefficients that give the gcd.
    bezout_coefficients: Vector,
    /// Shortest first, or nearly so.
    pub(super) basis: Vec<BasisVector>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BasisVector {
    pub(super) coefficients: Vector,
    /// Its coordinates along the axes before its own.
    pub(super) coordinates: Coordinates,
    pub(super) squared_axis: f64,
}

impl Lattice {
    /// Makes the next puzzle reduce the basis again.
    pub(crate) fn clear_cache(&mut self) {
        self.capacities.clear();
    }

    /// Makes this the lattice of `capacities`, unless it is already.
    ///
    /// It adds one jug at a time, and reduces after each, which keeps the numbers small.
    pub(super) fn prepare(&mut self, capacities: &[u64]) {
        if self.capacities[..] == *capacities {
            return;
        }
        self.capacities.clear();
        self.capacities.push(capacities[0]);
        self.gcd = capacities[0].cast_signed();
        self.bezout_coefficients = [0; MAX_JUGS];
        self.bezout_coefficients[0] = 1;
        self.basis.clear();
        for &capacity in &capacities[1..] {
            self.add_jug(capacity);
        }
    }

    fn add_jug(&mut self, capacity: u64) {
        let jug = self.capacities.len();
        self.capacities.push(capacity);
        let bezout = self.gcd.extended_gcd(&capacity.cast_signed());

        // The old jugs and the new one each give the least common multiple of the gcd and capacity.
        let mut new_vector = BasisVector::default();
        let multiple = i128::from(capacity.cast_signed() / bezout.gcd);
        add_multiple(&mut new_vector.coefficients[..jug], multiple, &self.bezout_coefficients);
        new_vector.coefficients[jug] = (-self.gcd / bezout.gcd).into();
        self.basis.push(new_vector);
        self.reduce_basis();

        self.gcd = bezout.gcd;
        let mut coefficients = [0; MAX_JUGS];
        add_multiple(&mut coefficients[..jug], bezout.x.into(), &self.bezout_coefficients);
        coefficients[jug] = bezout.y.into();
        reduce_vector(&mut coefficients[..=jug], &self.basis);
        self.bezout_coefficients = coefficients;
    }

    /// LLL, for a basis in which only the last vector is not reduced yet.
    fn reduce_basis(&mut self) {
        let jug_count = self.capacities.len();
        let mut index = self.basis.len() - 1;
        while let Some((earlier, [vector, ..])) = self.basis.split_at_mut_checked(index) {
            let coefficients = &mut vector.coefficients[..jug_count];
            vector.coordinates = reduce_vector(coefficients, earlier);
            let project =
                |axis: usize| vector.coordinates[axis].powi(2) * earlier[axis].squared_axis;
            vector.squared_axis =
                dot(coefficients, coefficients) - (0..index).map(project).sum::<f64>();

            let must_swap = index > 0
                && vector.squared_axis + project(index - 1)
                    < LOVASZ_FACTOR * earlier[index - 1].squared_axis;
            if must_swap {
                self.basis.swap(index - 1, index);
                index -= 1;
            } else {
                index += 1;
            }
        }
    }

    /// Small capacity coefficients that give `amount`, if it is a multiple of the gcd.
    pub(super) fn find_coefficients(&self, amount: i128) -> Option<Vector> {
        let (multiple, 0) = divide_euclid(amount, self.gcd.into()) else { return None };
        let jug_count = self.capacities.len();
        let mut coefficients = [0; MAX_JUGS];
        add_multiple(&mut coefficients[..jug_count], multiple, &self.bezout_coefficients);
        reduce_vector(&mut coefficients[..jug_count], &self.basis);
        Some(coefficients)
    }
}

/// The coordinates of `vector` along the axes of `basis`.
#[inline]
pub(super) fn compute_coordinates(vector: &[i128], basis: &[BasisVector]) -> Coordinates {
    let mut products = [0.0; MAX_JUGS];
    let mut coordinates = [0.0; MAX_JUGS];
    for (axis, basis_vector) in basis.iter().enumerate() {
        let by_earlier_axes: f64 =
            (0..axis).map(|i| basis_vector.coordinates[i] * products[i]).sum();
        products[axis] = dot(vector, &basis_vector.coefficients) - by_earlier_axes;
        coordinates[axis] = products[axis] / basis_vector.squared_axis;
    }
    coordinates
}

/// Shortens `vector` by integer multiples of the basis vectors, and returns its coordinates.
///
/// One round removes only as many digits as a float has, so a long vector needs several.
fn reduce_vector(vector: &mut [i128], basis: &[BasisVector]) -> Coordinates {
    loop {
        let mut coordinates = compute_coordinates(vector, basis);
        if coordinates[..basis.len()].iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE) {
            return coordinates;
        }
        for (axis, basis_vector) in basis.iter().enumerate().rev() {
            let multiple = -round_to_integer(coordinates[axis]);
            add_multiple(vector, multiple, &basis_vector.coefficients);
            for (coordinate, change) in
                coordinates.iter_mut().zip(&basis_vector.coordinates[..axis])
            {
                *coordinate += to_float(multiple) * change;
            }
        }
    }
}

/// Adds `multiple` times `other` to `vector`.
#[inline]
pub(super) fn add_multiple(vector: &mut [i128], multiple: i128, other: &Vector) {
    for (entry, other_entry) in vector.iter_mut().zip(other) {
        *entry += multiple * other_entry;
    }
}

/// The dot product. It is rounded only once, unless a vector is far from reduced.
#[inline]
fn dot(vector: &[i128], other: &[i128]) -> f64 {
    let pairs = || vector.iter().zip(other);
    let exact = pairs().try_fold(0_i128, |sum, (&a, &b)| {
        sum.checked_add(match (i64::try_from(a), i64::try_from(b)) {
            (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
            _ => a.checked_mul(b)?,
        })
    });
    exact.map_or_else(|| pairs().map(|(&a, &b)| a as f64 * b as f64).sum(), to_float)
}

/// The quotient and the remainder, which is not negative. The divisor must be positive.
#[inline]
pub(super) fn divide_euclid(dividend: i128, divisor: i128) -> (i128, i128) {
    // A 128-bit division is several times slower, and seldom needed.
    let quotient = match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor)) => dividend.div_euclid(divisor).into(),
        _ => dividend.div_euclid(divisor),
    };
    (quotient, dividend - quotient * divisor)
}

/// An `i64` converts in one instruction, but an `i128` needs a slow library call.
#[inline]
pub(super) fn to_float(number: i128) -> f64 {
    #[cold]
    #[inline(never)]
    fn convert_i128(number: i128) -> f64 {
        number as f64
    }
    i64::try_from(number).map_or_else(|_| convert_i128(number), |number| number as f64)
}

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "dropping the fraction is the purpose")]
pub(super) fn round_to_integer(number: f64) -> i128 {
    let shifted = number + 0.5_f64.copysign(number);
    if shifted.abs() < 1e18 { (shifted as i64).into() } else { shifted as i128 }
}
