//! Seeded puzzles whose capacities have the shapes that are hard for the closed form.

use fastrand::Rng;
use waterjug_model::{Goal, Jug, Place, Puzzle, Rules, Setup, Start};

/// How a puzzle's capacities are related.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// They are independent and uniform.
    Random,
    /// Each has a random number of digits.
    LogUniform,
    /// All but one are tiny.
    OneLarge,
    /// They differ by a random number of digits.
    NearlyEqual,
    /// All but one share a factor.
    SharedFactor,
    /// They are near small multiples of one number.
    NearMultiples,
}

impl Shape {
    /// Every shape.
    pub const ALL: [Self; 6] = [
        Self::Random,
        Self::LogUniform,
        Self::OneLarge,
        Self::NearlyEqual,
        Self::SharedFactor,
        Self::NearMultiples,
    ];

    /// A puzzle with all rules and one amount, in any jug or a named one. Half start empty. No
    /// capacity exceeds `max_capacity`, which must be 100 or more.
    pub fn create_puzzle(self, jug_count: usize, max_capacity: u64, random: &mut Rng) -> Puzzle {
        let mut capacities = self.draw_capacities(jug_count, max_capacity, random);
        random.shuffle(&mut capacities);
        let is_empty = random.bool();
        let draw_level = |&capacity: &u64| if is_empty { 0 } else { random.u64(..=capacity) };
        let start = Start::at(&capacities.iter().map(draw_level).collect::<Vec<_>>());
        let setup = Setup::new(&capacities, &start, Rules::ALL).expect("the start fits");

        let place =
            if random.bool() { Place::Any } else { Place::Jug(Jug::at(random.usize(..jug_count))) };
        let unit = setup.reduced().unit;
        let amount = random.u64(..=place.get_capacity(&capacities) / unit) * unit;
        Puzzle::new(setup, Goal::Amount(place, amount)).expect("the jug exists")
    }

    fn draw_capacities(self, jug_count: usize, max_capacity: u64, random: &mut Rng) -> Vec<u64> {
        let scale = draw_log_uniform(max_capacity / 10, random);
        let base = random.u64(max_capacity / 20..=max_capacity / 10);
        let draw_capacity = |jug: usize| match self {
            Self::OneLarge | Self::SharedFactor if jug == 0 => random.u64(1..=max_capacity),
            Self::Random => random.u64(1..=max_capacity),
            Self::LogUniform => draw_log_uniform(max_capacity, random),
            Self::OneLarge => random.u64(1..=10),
            Self::NearlyEqual => max_capacity - random.u64(..=scale),
            Self::SharedFactor => scale * random.u64(1..=max_capacity / scale),
            Self::NearMultiples => base * random.u64(1..=9) + random.u64(..=scale),
        };
        (0..jug_count).map(draw_capacity).collect()
    }
}

/// A number from 1 to `max_capacity`, with each number of bits as likely as any other.
fn draw_log_uniform(max_capacity: u64, random: &mut Rng) -> u64 {
    let upper_bound = max_capacity >> random.u32(..=max_capacity.ilog2());
    random.u64(upper_bound.div_ceil(2)..=upper_bound)
}
