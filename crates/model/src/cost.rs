//! The cost functions of a plan.

use std::{fmt, str::FromStr};

use itertools::join;
use strum::IntoStaticStr;

use crate::{
    Move, PuzzleError, Step, format_count, format_thousands, parse_amount, text::list_items,
};

/// A cost function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Cost {
    /// The number of moves. Where no cost is named, it is this one.
    #[default]
    Moves,
    /// Water drawn from the tap.
    Water,
    /// All water that moves, by fill, empty or pour.
    Moved,
    /// The sum of a price for each move, by its kind.
    Price(Prices),
}

impl Cost {
    /// The costs that every plan is measured in, in the order in which tables have them.
    pub const STANDARD: [Self; 3] = [Self::Moves, Self::Water, Self::Moved];

    /// The costs that are measured when `minimize` is asked for: the standard ones, and any price.
    #[inline]
    pub fn measured(minimize: Option<Self>) -> impl Iterator<Item = Self> + Clone {
        Self::STANDARD.into_iter().chain(minimize.filter(|cost| cost.is_price()))
    }

    /// Whether it is a [`Cost::Price`].
    #[inline]
    pub fn is_price(self) -> bool {
        matches!(self, Self::Price(_))
    }

    /// Whether it is the same price for every move, and so ranks plans as [`Cost::Moves`] does.
    pub fn is_uniform_price(self) -> bool {
        matches!(self, Self::Price(Prices { fill, empty, pour }) if fill == empty && empty == pour)
    }

    /// The name of its column.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What one step adds to this cost.
    #[inline]
    pub fn of(self, step: Step) -> u64 {
        match (self, step.action) {
            (Self::Moves, _) => 1,
            (Self::Water, Move::Fill(_)) | (Self::Moved, _) => step.amount,
            (Self::Water, _) => 0,
            (Self::Price(prices), Move::Fill(_)) => prices.fill.into(),
            (Self::Price(prices), Move::Empty(_)) => prices.empty.into(),
            (Self::Price(prices), Move::Pour(..)) => prices.pour.into(),
        }
    }

    /// What a best plan has: "the fewest moves".
    pub fn describe_optimum(self) -> &'static str {
        match self {
            Self::Moves => "the fewest moves",
            Self::Water => "the least water",
            Self::Moved => "the least water moved",
            Self::Price(_) => "the lowest price",
        }
    }

    /// An amount of this cost in words: "6 moves", "9 water", "price 8".
    pub fn format_amount(self, amount: u128) -> String {
        match self {
            Self::Moves => format_count(amount, "move"),
            Self::Water | Self::Moved => format!("{} {self}", format_thousands(amount)),
            Self::Price(_) => format!("price {}", format_thousands(amount)),
        }
    }
}

impl fmt::Display for Cost {
    /// Writes the cost as `--minimize` takes it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Self::Price(prices) = self { prices.fmt(f) } else { f.write_str(self.name()) }
    }
}

impl FromStr for Cost {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        if text.contains('=') {
            return text.parse().map(Self::Price);
        }
        let named = Self::STANDARD.into_iter().find(|cost| cost.name().eq_ignore_ascii_case(text));
        named.ok_or_else(|| PuzzleError::NotACost(text.to_owned()))
    }
}

/// An objective as files write it: a cost's name, or `none`.
pub fn get_objective_name(objective: Option<Cost>) -> &'static str {
    objective.map_or("none", Cost::name)
}

/// What each kind of move costs, whatever water it moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Prices {
    /// The price of a fill.
    pub fill: u32,
    /// The price of an empty.
    pub empty: u32,
    /// The price of a pour.
    pub pour: u32,
}

impl fmt::Display for Prices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fill={},empty={},pour={}", self.fill, self.empty, self.pour)
    }
}

impl FromStr for Prices {
    type Err = PuzzleError;

    /// Reads `fill=2,empty=0`. A kind of move that is not named costs 1.
    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let invalid = || PuzzleError::NotPrices(text.to_owned());
        let tight = join(text.to_lowercase().split('=').map(str::trim), "=");
        let mut given = [("fill", None), ("empty", None), ("pour", None)];
        for item in list_items(&tight) {
            let (kind, price) = item.split_once('=').ok_or_else(invalid)?;
            let price = parse_amount(price).ok().and_then(|price| u32::try_from(price).ok());
            let unset = given.iter_mut().find(|(name, price)| *name == kind && price.is_none());
            unset.ok_or_else(invalid)?.1 = Some(price.ok_or_else(invalid)?);
        }
        let [fill, empty, pour] = given.map(|(_, price)| price.unwrap_or(1));
        Ok(Self { fill, empty, pour })
    }
}
