//! Amounts and lists as text: how they are parsed, and how messages show them.

use std::fmt::Display;

use itertools::join;

use crate::PuzzleError;

/// The largest capacity of one jug. Sixteen such jugs still sum to a `u64`.
pub const MAX_CAPACITY: u64 = 1_000_000_000_000_000_000;

/// Reads a whole amount. `5.0` is 5, but `5.000` is refused, since it may mean five thousand.
pub fn parse_amount(text: &str) -> Result<u64, PuzzleError> {
    let text = text.trim();
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
    if let Some((digits, power)) = text
        .split_once(['E', 'e'])
        .filter(|(digits, _)| is_digits(&digits.replacen(['.', ','], "", 1)))
        .and_then(|(digits, power)| Some((digits, power.parse::<usize>().ok()?)))
    {
        // Only where every digit is shown can a spreadsheet not have rounded it.
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let exact = [whole, decimals].concat().parse().ok().filter(|_| decimals.len() == power);
        return exact.ok_or_else(|| PuzzleError::Rounded(text.to_owned()));
    }
    let (whole, decimals) = text.split_once(['.', ',']).unwrap_or((text, "0"));
    let is_grouped = decimals.split(['.', ',']).all(|group| group.len() == 3 && is_digits(group))
        && (1..=3).contains(&whole.len())
        && !whole.starts_with('0');
    let is_ratio = || text.split_once('/').is_some_and(|(_, denominator)| is_digits(denominator));

    let problem = match (is_digits(whole), is_digits(decimals)) {
        (true, _) if is_grouped => PuzzleError::Grouped,
        (true, true) if decimals.bytes().any(|digit| digit != b'0') => PuzzleError::Fraction,
        (true, true) => return whole.parse().map_err(|_| PuzzleError::TooLarge(text.to_owned())),
        _ => match text.replace('−', "-").parse::<f64>() {
            Ok(number) if number < 0.0 => PuzzleError::Negative,
            Ok(number) if number.fract() > 0.0 => PuzzleError::Fraction,
            _ if is_ratio() => PuzzleError::Fraction,
            _ => PuzzleError::NotANumber,
        },
    };
    Err(problem(text.to_owned()))
}

/// Reads a capacity: an amount up to [`MAX_CAPACITY`].
pub fn parse_capacity(text: &str) -> Result<u64, PuzzleError> {
    match parse_amount(text)? {
        capacity @ 0..=MAX_CAPACITY => Ok(capacity),
        capacity => Err(PuzzleError::TooLarge(capacity.to_string())),
    }
}

/// The items of a list, which commas, semicolons or spaces separate. Brackets may enclose it.
pub(crate) fn list_items(text: &str) -> impl Iterator<Item = &str> {
    text.trim()
        .trim_start_matches(['(', '['])
        .trim_end_matches([')', ']'])
        .split(|c: char| c == ',' || c == ';' || c.is_whitespace())
        .filter(|item| !item.is_empty())
}

/// Refuses a list such as `1,000`, which is more likely one number than the levels 1 and 0.
pub(crate) fn reject_digit_groups(text: &str) -> Result<(), PuzzleError> {
    let is_group = |item: &str| item.len() == 3 && item.starts_with('0') && !item.contains('.');
    // Some locales group digits with a space that does not break.
    let mut after_hard_spaces = text.trim().split(['\u{A0}', '\u{202F}']).skip(1);
    let is_grouped = list_items(text).skip(1).any(is_group)
        || after_hard_spaces.any(|rest| rest.len() == 3 && rest.parse::<u16>().is_ok());
    if is_grouped { Err(PuzzleError::Grouped(text.trim().to_owned())) } else { Ok(()) }
}

/// A state's levels in brackets: `(3, 0)`.
pub fn format_tuple(levels: &[impl Display]) -> String {
    format!("({})", join(levels, ", "))
}

/// A whole number with its digits in groups of three: `18,445`.
pub fn format_thousands(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    join(groups, ",")
}

/// A count and its noun: `1 move`, `1,200 moves`.
pub fn format_count(count: impl Display, noun: &str) -> String {
    let count = format_thousands(count);
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A number to three decimal places at most: `4`, `0.667`.
pub fn format_decimal(number: f64) -> String {
    format!("{number:.3}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Keeps a number's leading digits, as many as make it less than `limit`, and zeroes the rest.
pub fn keep_leading_digits(number: u128, limit: u128) -> u128 {
    let mut scale = 1;
    while number / scale >= limit {
        scale *= 10;
    }
    number / scale * scale
}
