//! A legend above the plots, whose entries wrap like words. The legend of `plotters` is a single
//! column inside the plot, where it would cover data.

use super::marker::draw_marker;
use crate::{Canvas, DrawResult, Font, HPos, Label, Point, canvas::to_units};

/// The width of a series' line, both in its plot and here.
pub(super) const LINE_WIDTH: f64 = 2.0;
const ROW_HEIGHT: f64 = 20.0;
const GAP: f64 = 20.0;

/// The symbol before each entry's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Line,
    Marker,
    Swatch,
}

pub(super) struct Legend {
    /// Each entry's label, lines of text and top left corner.
    entries: Vec<(Label, Vec<String>, Point)>,
    symbol: Symbol,
    symbol_width: f64,
    pub(super) height: f64,
}

impl Legend {
    pub(super) fn new(labels: Vec<Label>, symbol: Symbol, width: f64) -> Self {
        let symbol_width = if symbol == Symbol::Line { 34.0 } else { 18.0 };
        let mut entries = Vec::new();
        let (mut x, mut y) = (0.0, 0.0);
        for label in labels {
            let lines = Font::LABEL.wrap(&label.to_string(), width - symbol_width);
            let extra_lines = lines.len().saturating_sub(1);
            let text_width = Font::LABEL.measure_max_width(&lines);
            let entry_width = if extra_lines > 0 { width } else { symbol_width + text_width };
            if x > 0.0 && x + entry_width > width {
                (x, y) = (0.0, y + ROW_HEIGHT);
            }
            entries.push((label, lines, (x, y)));
            x += entry_width + GAP;
            y += extra_lines as f64 * Font::LABEL.line_height();
        }
        let height = if entries.is_empty() { 0.0 } else { y + ROW_HEIGHT + 6.0 };
        Self { entries, symbol, symbol_width, height }
    }

    /// Draws the legend at the top of `canvas`.
    pub(super) fn draw(&self, canvas: &Canvas) -> DrawResult {
        let y = ROW_HEIGHT / 2.0;
        for (label, lines, corner) in &self.entries {
            let entry = canvas.crop(*corner, self.symbol_width, ROW_HEIGHT);
            if self.symbol == Symbol::Line {
                entry.draw_line(&[(0.0, y), (28.0, y)], label.color(), LINE_WIDTH)?;
                draw_marker(&entry.to_drawing_area(), (to_units(14.0), to_units(y)), label)?;
            } else if self.symbol == Symbol::Marker {
                draw_marker(&entry.to_drawing_area(), (to_units(6.0), to_units(y)), label)?;
            } else {
                entry.crop_around((6.0, y), 12.0, 12.0).fill(label.color())?;
            }
            for (index, line) in lines.iter().enumerate() {
                let anchor = (entry.width, y + index as f64 * Font::LABEL.line_height());
                entry.draw_text(line, anchor, Font::LABEL, HPos::Left)?;
            }
        }
        Ok(())
    }
}
