//! Draws charts with `plotters`, and exports them as SVG, PNG and PDF.
//!
//! A [`Chart`] is plain data, so its values can be tested without rendering it. [`Chart::to_svg`]
//! draws it, and [`Format::export`] converts any SVG. Diagrams without axes use [`Heading`] and
//! [`Canvas`] directly.
//!
//! ```
//! use waterjug_charts::{Body, Chart, Format, Label, RowKind, RowPanel, Size, Unit};
//!
//! let rows = vec![(Label::for_algorithm("mine", &[]), vec![6.0])];
//! let panel = RowPanel { heading: "Moves".into(), rows, kind: RowKind::Bars(Unit::Count) };
//! let chart = Chart { title: "Jugs".into(), note: String::new(), body: Body::Rows(vec![panel]) };
//! let svg = chart.to_svg(Size::default())?;
//! assert!(Format::Pdf.export(&svg)?.starts_with(b"%PDF"));
//! # Ok::<(), waterjug_charts::DrawError>(())
//! ```
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod canvas;
mod chart;
pub mod colors;
mod data;
mod dimension;
mod draw;
mod error;
mod export;
mod font;

pub use canvas::{Canvas, Heading, Point};
pub use chart::{Body, Chart, Heatmap, Label, Panel, PanelKind, RowKind, RowPanel, Series};
pub use dimension::{
    Dimension, Scale, Unit, format_bytes, format_compact, format_duration, format_rounded,
};
pub use draw::Size;
pub use error::{DrawError, DrawResult};
pub use export::Format;
pub use font::Font;
pub use plotters::style::{RGBColor, text_anchor::HPos};
