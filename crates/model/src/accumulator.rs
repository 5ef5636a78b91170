//! The count, mean and range of a stream of numbers.

use std::iter::Sum;

/// A number that an [`Accumulator`] can sum.
pub trait Summand: Copy + Default + PartialOrd {
    /// The sum, and whether it wrapped around at 2^128.
    fn add_with_carry(self, other: Self) -> (Self, bool);

    /// The nearest float.
    fn to_f64(self) -> f64;
}

impl Summand for u128 {
    #[inline]
    fn add_with_carry(self, other: Self) -> (Self, bool) {
        self.overflowing_add(other)
    }

    fn to_f64(self) -> f64 {
        self as f64
    }
}

impl Summand for f64 {
    fn add_with_carry(self, other: Self) -> (Self, bool) {
        (self + other, false)
    }

    fn to_f64(self) -> f64 {
        self
    }
}

/// Running statistics. A sum of integers is exact, so their mean does not depend on their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accumulator<T = u128> {
    count: u64,
    carry_count: u64,
    sum: T,
    min: T,
    max: T,
}

impl<T: Summand> Accumulator<T> {
    /// The statistics of `count` numbers with this `sum`, `min` and `max`.
    #[inline]
    pub fn from_parts(count: u64, sum: T, min: T, max: T) -> Self {
        Self { count, carry_count: 0, sum, min, max }
    }

    /// Adds one number.
    #[inline]
    pub fn add(&mut self, value: T) {
        self.merge(Self::from_parts(1, value, value, value));
    }

    /// Adds all the numbers of `other`.
    #[inline]
    pub fn merge(&mut self, other: Self) {
        if other.count > 0 && (self.count == 0 || other.min < self.min) {
            self.min = other.min;
        }
        if other.count > 0 && (self.count == 0 || other.max > self.max) {
            self.max = other.max;
        }
        let (sum, carry) = self.sum.add_with_carry(other.sum);
        self.sum = sum;
        self.carry_count += other.carry_count + u64::from(carry);
        self.count += other.count;
    }

    /// How many numbers there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Their mean, if there are any.
    pub fn mean(&self) -> Option<f64> {
        let sum = self.carry_count as f64 * u128::MAX as f64 + self.sum.to_f64();
        (self.count > 0).then(|| sum / self.count as f64)
    }

    /// Their minimum, if there are any.
    pub fn min(&self) -> Option<T> {
        (self.count > 0).then_some(self.min)
    }

    /// Their maximum, if there are any.
    pub fn max(&self) -> Option<T> {
        (self.count > 0).then_some(self.max)
    }
}

impl<T: Summand> Extend<T> for Accumulator<T> {
    #[inline]
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.add(value));
    }
}

impl<T: Summand> Sum for Accumulator<T> {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts.for_each(|part| total.merge(part));
        total
    }
}
