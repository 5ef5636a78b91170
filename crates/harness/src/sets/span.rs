//! A range of amounts, as the command line writes it.

use std::{fmt, str::FromStr};

use waterjug_model::{Levels, parse_amount};

use crate::SetError;

/// A range of amounts that includes both ends: `1..50`, or just `7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// The minimum.
    pub first: u64,
    /// The maximum.
    pub last: u64,
}

impl Span {
    /// The number of amounts.
    pub(super) fn count(self) -> u128 {
        (u128::from(self.last) + 1).saturating_sub(self.first.into())
    }

    pub(super) fn contains(self, amount: u64) -> bool {
        (self.first..=self.last).contains(&amount)
    }

    pub(super) fn pick(self, random: &mut fastrand::Rng) -> u64 {
        random.u64(self.first..=self.last)
    }
}

/// Calls `convert` on each choice of one amount from each of `spans`, with the last changing fastest.
pub(super) fn map_product<T>(
    spans: Vec<Span>,
    mut convert: impl FnMut(&Levels) -> T,
) -> impl Iterator<Item = T> {
    let mut amounts: Levels = spans.iter().map(|span| span.first).collect();
    let mut is_done = spans.iter().any(|span| span.count() == 0);
    std::iter::from_fn(move || {
        let item = (!is_done).then(|| convert(&amounts))?;
        let advance = |(amount, span): (&mut u64, &Span)| {
            let carries = *amount == span.last;
            *amount = if carries { span.first } else { *amount + 1 };
            carries
        };
        is_done = amounts.iter_mut().zip(&spans).rev().all(advance);
        Some(item)
    })
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            self.first.fmt(f)
        } else {
            write!(f, "{}..{}", self.first, self.last)
        }
    }
}

impl FromStr for Span {
    type Err = SetError;

    fn from_str(text: &str) -> Result<Self, SetError> {
        let (first, last) =
            text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
        let span = Self { first: parse_amount(first)?, last: parse_amount(last)? };
        if span.count() > 0 { Ok(span) } else { Err(SetError::Backwards(text.to_owned())) }
    }
}
