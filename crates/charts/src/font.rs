//! Fonts and text measurement. The fonts are embedded, so that layout is the same on every machine.

use std::sync::Once;

use plotters::style::{FontDesc, FontStyle, RGBColor, TextStyle, register_font};

use crate::{
    canvas::UNITS_PER_PIXEL,
    colors::{DARK_GRAY, FOREGROUND},
};

/// The SVG backend of `plotters` divides a font's size by this.
const FONT_SIZE_FACTOR: f64 = 1.24;
/// The embedded font, and a viewer's fallbacks. Verdana is about as wide.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

#[derive(Clone, Copy, Debug)]
pub struct Font {
    pub size: f64,
    pub is_bold: bool,
    pub color: RGBColor,
}

impl Font {
    pub const TITLE: Self = Self { size: 17.0, is_bold: true, color: FOREGROUND };
    pub const HEADING: Self = Self { size: 13.0, is_bold: true, color: FOREGROUND };
    pub const LABEL: Self = Self { size: 12.5, is_bold: false, color: FOREGROUND };
    pub const NOTE: Self = Self { size: 12.0, is_bold: false, color: DARK_GRAY };

    pub(crate) fn to_style(self) -> TextStyle<'static> {
        static REGISTRATION: Once = Once::new();
        REGISTRATION.call_once(register_fonts);
        let style = if self.is_bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FAMILY.into(), self.size * UNITS_PER_PIXEL * FONT_SIZE_FACTOR, style)
            .color(&self.color)
    }

    pub(crate) fn line_height(self) -> f64 {
        self.size * 1.45
    }

    /// The width of `text` in pixels. It is a slight overestimate, which allows for a fallback font.
    pub fn measure_width(self, text: &str) -> f64 {
        f64::from(self.to_style().font.box_size(text).map_or(0, |size| size.0)) / UNITS_PER_PIXEL
    }

    pub fn measure_max_width(self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
        texts.into_iter().map(|text| self.measure_width(text.as_ref())).fold(0.0, f64::max)
    }

    /// Shortens `text` to `max_width`, with an ellipsis.
    pub(crate) fn truncate(self, text: &str, max_width: f64) -> String {
        if self.measure_width(text) <= max_width {
            return text.to_owned();
        }
        let mut prefix: String = text.chars().take(300).collect();
        while !prefix.is_empty() && self.measure_width(&format!("{prefix}…")) > max_width {
            prefix.pop();
        }
        prefix + "…"
    }

    /// Breaks `text` into lines of at most `max_width`.
    pub(crate) fn wrap(self, text: &str, max_width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.measure_width(&format!("{line} {word}")) <= max_width => {
                    *line = format!("{line} {word}");
                }
                _ => lines.push(self.truncate(word, max_width)),
            }
        }
        lines
    }
}

/// Replaces the characters that XML cannot represent. `plotters` escapes the others.
pub(crate) fn sanitize_text(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
}

fn register_fonts() {
    let faces =
        [(FontStyle::Normal, dejavu::sans::regular()), (FontStyle::Bold, dejavu::sans::bold())];
    for (style, bytes) in faces {
        assert!(register_font(FAMILY, style, bytes).is_ok(), "the embedded font is valid");
    }
}
