//! The neutral colours of every chart and diagram.

use plotters::style::RGBColor;
pub use plotters::style::WHITE;

/// Titles, labels and outlines.
pub const FOREGROUND: RGBColor = RGBColor(0x1F, 0x29, 0x33);
/// Notes and axes.
pub const DARK_GRAY: RGBColor = RGBColor(0x5B, 0x66, 0x70);
/// Grid lines and missing values.
pub const LIGHT_GRAY: RGBColor = RGBColor(0xE3, 0xE6, 0xEA);
