//! Euclid's algorithm. The solvers take theirs from `num-integer`, so the reference does not.

/// The greatest common divisor of `numbers`, or 1 if all are 0.
pub(in crate::reference) fn compute_gcd(numbers: impl IntoIterator<Item = i128>) -> i128 {
    fn gcd(a: i128, b: i128) -> i128 {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    numbers.into_iter().fold(0, gcd).max(1)
}

/// The x from 0 to `modulus` with x·number ≡ 1 (mod `modulus`).
pub(super) fn invert_modulo(number: i128, modulus: i128) -> i128 {
    let mut remainders = [modulus, number % modulus];
    let mut coefficients = [0, 1];
    while remainders[1] != 0 {
        let quotient = remainders[0] / remainders[1];
        remainders = [remainders[1], remainders[0] - quotient * remainders[1]];
        coefficients = [coefficients[1], coefficients[0] - quotient * coefficients[1]];
    }
    coefficients[0].rem_euclid(modulus)
}
