//! The options that several commands share.

mod algorithms;
mod command_line;
mod dialect;
mod export;
mod output;
mod puzzle;
mod set;
mod tuning;

use std::{num::NonZero, str::FromStr, time::Duration};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::IntoEnumIterator;

pub use algorithms::{
    DEFAULT_ALGORITHMS, NO_ALGORITHMS, SearchArgs, format_algorithm_names, note_unused_tuning,
    note_zero_cost_cycles, parse_algorithms,
};
pub use command_line::CommandLine;
pub use dialect::DialectArgs;
pub use export::{ExportArgs, create_format_parser, parse_size};
pub use output::OutputArgs;
pub use puzzle::{PuzzleArgs, RuleArgs, TARGET_HELP};
pub use set::SetArgs;
pub use tuning::TuningArgs;

/// Reads one of an enum's names, and lists them in `--help`.
pub fn create_enum_parser<T>() -> impl TypedValueParser<Value = T>
where
    T: IntoEnumIterator + Into<&'static str> + FromStr + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::iter().map(Into::into))
        .try_map(|name| name.parse().map_err(|_| "it is not one of the possible values"))
}

pub fn parse_positive(text: &str) -> Result<f64, String> {
    let number = text.parse().ok().filter(|&number: &f64| number > 0.0 && number <= 1e9);
    number.ok_or_else(|| "write a number above 0, such as 1.5".to_owned())
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let (number, scale) =
        text.strip_suffix("ms").map_or((text.trim_end_matches('s'), 1.0), |number| (number, 1e-3));
    parse_positive(number).map(|number| Duration::from_secs_f64(number * scale))
}

pub fn parse_threads(text: &str) -> Result<NonZero<usize>, String> {
    let count = text.parse().ok().filter(|count: &NonZero<usize>| count.get() <= 1024);
    count.ok_or_else(|| "write a whole number from 1 to 1024".to_owned())
}
