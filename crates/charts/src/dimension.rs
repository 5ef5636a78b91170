//! The quantity on an axis: its name, unit and scale, and the formatting of its values.

use waterjug_model::format_thousands;

#[derive(Clone, Debug)]
pub struct Dimension {
    pub(crate) name: String,
    pub(crate) unit: Unit,
    pub scale: Scale,
    pub(crate) required_values: Vec<f64>,
}

impl Dimension {
    pub fn linear(name: impl Into<String>, unit: Unit) -> Self {
        Self { name: name.into(), unit, scale: Scale::Linear, required_values: Vec::new() }
    }

    pub fn log(name: impl Into<String>, unit: Unit) -> Self {
        Self { scale: Scale::Log, ..Self::linear(name, unit) }
    }

    /// Extends the axis to `value`, even if no point reaches it.
    #[must_use]
    pub fn extend_to(mut self, value: f64) -> Self {
        self.required_values.push(value);
        self
    }
}

/// The mapping from values to distances along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Linear,
    /// The logarithm to base 10.
    Log,
}

impl Scale {
    /// Whether `value` is in the scale's domain.
    pub fn contains(self, value: f64) -> bool {
        self == Self::Linear || value > 0.0
    }

    /// Maps `value` to its distance along the axis.
    pub fn apply(self, value: f64) -> f64 {
        if self == Self::Log { value.log10() } else { value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Percent,
    Factor,
    Nanoseconds,
    Bytes,
}

impl Unit {
    pub(crate) fn format(self, value: f64) -> String {
        match self {
            Self::Count => format_compact(value),
            Self::Percent => format!("{}%", format_compact(value)),
            Self::Factor => format!("{}×", format_compact(value)),
            Self::Nanoseconds => format_duration(value),
            Self::Bytes => format_bytes(value),
        }
    }
}

/// Formats `value` to about three significant digits: `0.25`, `12.3`, `1,235`, `4.50e18`.
pub fn format_rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        ..1e12 => format_thousands(format!("{value:.0}")),
        _ => format!("{value:.2e}"),
    }
}

/// As [`format_rounded`], without trailing zeros.
pub fn format_compact(value: f64) -> String {
    let text = format_rounded(value);
    if text.contains('.') && !text.contains('e') {
        return text.trim_end_matches('0').trim_end_matches('.').to_owned();
    }
    text.replace(".00e", "e").replace("0e", "e")
}

/// Formats `nanoseconds` with an SI prefix: `1.2 µs`.
pub fn format_duration(nanoseconds: f64) -> String {
    format_with_unit(nanoseconds, ["ns", "µs", "ms", "s"])
}

/// Formats `bytes` with an SI prefix: `35.2 MB`.
pub fn format_bytes(bytes: f64) -> String {
    format_with_unit(bytes, ["B", "kB", "MB", "GB"])
}

fn format_with_unit(mut value: f64, units: [&str; 4]) -> String {
    let mut index = 0;
    while value >= 999.5 && index + 1 < units.len() {
        value /= 1000.0;
        index += 1;
    }
    format!("{} {}", format_compact(value), units[index])
}
