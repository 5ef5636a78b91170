//! What a plan costs, how plans are ranked by one cost, and tables with a value for each cost.

use std::ops::{Add, Index, IndexMut};

use itertools::join;

use crate::{Cost, Move, Step};

/// The totals of a plan, from which each of its costs follows. 10^18 moves of 10^18 each still fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Costs {
    /// See [`Cost::Moves`].
    pub moves: u128,
    /// See [`Cost::Water`].
    pub water: u128,
    /// See [`Cost::Moved`].
    pub moved: u128,
    /// How many of the moves are fills.
    pub fills: u64,
    /// How many of the moves are empties.
    pub empties: u64,
}

impl Costs {
    /// Adds the costs of one more step.
    #[inline(always)]
    pub fn count(&mut self, step: Step) {
        self.moves += 1;
        self.moved += u128::from(step.amount);
        match step.action {
            Move::Fill(_) => {
                self.fills += 1;
                self.water += u128::from(step.amount);
            }
            Move::Empty(_) => self.empties += 1,
            Move::Pour(..) => {}
        }
    }

    /// One cost.
    #[inline]
    pub fn get(&self, cost: Cost) -> u128 {
        match cost {
            Cost::Moves => self.moves,
            Cost::Water => self.water,
            Cost::Moved => self.moved,
            Cost::Price(prices) => {
                let fills = u128::from(self.fills);
                let empties = u128::from(self.empties);
                fills * u128::from(prices.fill)
                    + empties * u128::from(prices.empty)
                    + self.moves.saturating_sub(fills + empties) * u128::from(prices.pour)
            }
        }
    }

    /// Each cost that is [measured](Cost::measured) under `minimize`.
    #[inline]
    pub fn measured(&self, minimize: Option<Cost>) -> PerCost<Option<u128>> {
        PerCost::from_fn(minimize, |cost| Some(self.get(cost)))
    }

    /// The same costs in words: "6 moves, 10 water, 19 moved".
    pub fn describe(&self, minimize: Option<Cost>) -> String {
        join(Cost::measured(minimize).map(|cost| cost.format_amount(self.get(cost))), ", ")
    }

    /// The plan's rank when `cost` is minimised.
    #[inline]
    pub fn path_cost(&self, cost: Cost) -> PathCost {
        PathCost { cost: self.get(cost), moves: self.moves }
    }
}

/// Ranks plans by one cost, with ties going to fewer moves. Lower is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PathCost {
    /// The cost being minimised.
    pub cost: u128,
    /// The tie-break.
    pub moves: u128,
}

impl Add for PathCost {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { cost: self.cost + other.cost, moves: self.moves + other.moves }
    }
}

/// A value for each cost. A puzzle has one set of prices at most, so they have one place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerCost<T> {
    /// See [`Cost::Moves`].
    pub moves: T,
    /// See [`Cost::Water`].
    pub water: T,
    /// See [`Cost::Moved`].
    pub moved: T,
    /// See [`Cost::Price`].
    pub price: T,
}

impl<T: Default> PerCost<T> {
    /// What `value_for` gives for each cost that is [measured](Cost::measured) under `minimize`.
    #[inline]
    pub fn from_fn(minimize: Option<Cost>, mut value_for: impl FnMut(Cost) -> T) -> Self {
        Self {
            moves: value_for(Cost::Moves),
            water: value_for(Cost::Water),
            moved: value_for(Cost::Moved),
            price: minimize.filter(|cost| cost.is_price()).map_or_default(value_for),
        }
    }
}

impl<T: Copy> PerCost<T> {
    /// The value for one cost.
    #[inline]
    pub fn get(&self, cost: Cost) -> T {
        self[cost]
    }

    /// The values for [`Cost::STANDARD`].
    #[inline]
    pub fn standard(&self) -> [T; 3] {
        [self.moves, self.water, self.moved]
    }
}

impl PerCost<Option<u128>> {
    /// Just one cost, with the others unknown.
    pub fn only(cost: Cost, value: u128) -> Self {
        Self::from_fn(Some(cost), |each| (each == cost).then_some(value))
    }
}

impl<T> Index<Cost> for PerCost<T> {
    type Output = T;

    #[inline]
    fn index(&self, cost: Cost) -> &T {
        match cost {
            Cost::Moves => &self.moves,
            Cost::Water => &self.water,
            Cost::Moved => &self.moved,
            Cost::Price(_) => &self.price,
        }
    }
}

impl<T> IndexMut<Cost> for PerCost<T> {
    #[inline]
    fn index_mut(&mut self, cost: Cost) -> &mut T {
        match cost {
            Cost::Moves => &mut self.moves,
            Cost::Water => &mut self.water,
            Cost::Moved => &mut self.moved,
            Cost::Price(_) => &mut self.price,
        }
    }
}
