//! Formatting of numbers and lists in sentences.

use std::fmt::Display;

use itertools::join;
use waterjug_charts::format_rounded;

/// A factor: `6.15×`.
pub fn format_ratio(factor: f64) -> String {
    format!("{}×", format_rounded(factor))
}

/// `part` as a percentage of `whole`, never rounded to 0% or 100%.
pub(crate) fn format_percent(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part == whole => "100%".to_owned(),
        ..0.05 => "under 0.1%".to_owned(),
        99.95.. => "over 99.9%".to_owned(),
        share => format!("{share:.1}%"),
    }
}

/// `a, b and c`.
pub(crate) fn format_list(items: &[impl Display]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", join(rest, ", ")),
        _ => join(items, ""),
    }
}
