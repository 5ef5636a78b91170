//! A picture: its heading, and below that a `plotters` drawing area that is measured in CSS pixels.

use std::{cell::RefCell, collections::BTreeMap, fmt::Write};

use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::{DrawResult, Font, font::sanitize_text};

/// A nested `<svg>` clips by default, which costs a renderer a second layer.
const NO_INNER_CLIP: &str = "<style>svg svg{overflow:visible}</style>";
/// Backend coordinates are integers, so whole pixels would make lines and markers jagged.
pub(crate) const UNITS_PER_PIXEL: f64 = 4.0;
const MARGIN: f64 = 18.0;

pub type Point = (f64, f64);

/// The SVG path data of the tiles of each RGB colour.
type TilePaths = BTreeMap<(u8, u8, u8), String>;

#[expect(clippy::cast_possible_truncation, reason = "pictures are far smaller than 2^31 units")]
pub(crate) fn to_units(pixels: f64) -> i32 {
    (pixels * UNITS_PER_PIXEL).round() as i32
}

pub(crate) fn create_stroke(color: RGBColor, width: f64) -> ShapeStyle {
    color.stroke_width(to_units(width).unsigned_abs())
}

/// A title and a note, wrapped to a picture's width.
pub struct Heading {
    lines: Vec<(String, Font)>,
    pub(crate) content_width: f64,
    /// The size at which the picture is shown, unless that is the one at which it is drawn.
    display_size: Option<Point>,
}

impl Heading {
    /// The sum of a picture's left and right margins.
    pub const HORIZONTAL_MARGINS: f64 = 2.0 * MARGIN;

    /// The heading of a picture that is `content_width` wide inside its margins.
    pub fn new(title: &str, note: &str, content_width: f64) -> Self {
        let mut lines = Vec::new();
        for (text, font) in [(title, Font::TITLE), (note, Font::NOTE)] {
            lines.extend(font.wrap(text, content_width).into_iter().map(|line| (line, font)));
        }
        Self { lines, content_width, display_size: None }
    }

    /// Shows the picture at this size, which must have its proportions.
    pub(crate) fn scale_to(self, width: f64, height: f64) -> Self {
        Self { display_size: Some((width, height)), ..self }
    }

    /// The height of the picture apart from its content.
    pub(crate) fn measure_height(&self) -> f64 {
        2.0 * MARGIN + self.lines.iter().map(|(_, font)| font.line_height()).sum::<f64>() + 8.0
    }

    /// Creates an SVG document with this heading above a canvas of `content_height` for `draw`.
    pub fn render_above(
        &self,
        content_height: f64,
        draw: impl FnOnce(&Canvas) -> DrawResult,
    ) -> DrawResult<String> {
        let width = self.content_width + Self::HORIZONTAL_MARGINS;
        render_svg(width, self.measure_height() + content_height, self.display_size, |canvas| {
            let mut top = MARGIN - 4.0;
            for (line, font) in &self.lines {
                let anchor = (MARGIN, top + font.line_height() / 2.0);
                canvas.draw_text(line, anchor, *font, HPos::Left)?;
                top += font.line_height();
            }
            draw(&canvas.crop((MARGIN, top + 12.0), self.content_width, content_height))
        })
    }
}

/// Creates an SVG document with a white background, on which `draw` draws.
fn render_svg(
    width: f64,
    height: f64,
    display_size: Option<Point>,
    draw: impl FnOnce(&Canvas) -> DrawResult,
) -> DrawResult<String> {
    let (width, height) =
        if display_size.is_some() { (width, height) } else { (width.ceil(), height.ceil()) };
    let (display_width, display_height) = display_size.unwrap_or((width, height));
    let size = (to_units(width).unsigned_abs(), to_units(height).unsigned_abs());
    // This outer element scales the backend's document from units to pixels.
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{display_width}" height="{display_height}" viewBox="0 0 {} {}" stroke-linejoin="round">{NO_INNER_CLIP}"#,
        size.0, size.1
    );
    let tile_paths = RefCell::default();
    {
        let root = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        let canvas = Canvas { root, tile_paths: &tile_paths, origin: (0.0, 0.0), width, height };
        canvas.fill(WHITE)?;
        draw(&canvas)?;
        canvas.root.present()?;
    }
    for ((red, green, blue), path) in tile_paths.into_inner() {
        let fill = format!("#{red:02X}{green:02X}{blue:02X}");
        writeln!(svg, r#"<path fill="{fill}" shape-rendering="crispEdges" d="{path}"/>"#)
            .expect("writing to a string");
    }
    Ok(svg + "</svg>\n")
}

/// A rectangular region of a picture. Points are relative to its top left corner, and are not
/// clipped to it.
#[derive(Clone)]
pub struct Canvas<'a> {
    root: DrawingArea<SVGBackend<'a>, Shift>,
    tile_paths: &'a RefCell<TilePaths>,
    origin: Point,
    pub width: f64,
    pub height: f64,
}

impl<'a> Canvas<'a> {
    /// The region of this size whose top left corner is at `(left, top)`.
    #[must_use]
    pub fn crop(&self, (left, top): Point, width: f64, height: f64) -> Self {
        let origin = (self.origin.0 + left, self.origin.1 + top);
        Self { origin, width, height, ..self.clone() }
    }

    /// The region of this size around `(x, y)`.
    #[must_use]
    pub fn crop_around(&self, (x, y): Point, width: f64, height: f64) -> Self {
        self.crop((x - width / 2.0, y - height / 2.0), width, height)
    }

    /// The region inside these margins, which may be negative.
    #[must_use]
    pub fn inset(&self, top: f64, right: f64, bottom: f64, left: f64) -> Self {
        let width = (self.width - left - right).max(1.0);
        let height = (self.height - top - bottom).max(1.0);
        self.crop((left, top), width, height)
    }

    /// Column `index` of `count` equal columns that are `gap` apart.
    pub(crate) fn crop_column(&self, index: usize, count: usize, gap: f64) -> Self {
        let stride = (self.width + gap) / count as f64;
        self.crop((stride * index as f64, 0.0), stride - gap, self.height)
    }

    pub(crate) fn to_drawing_area(&self) -> DrawingArea<SVGBackend<'a>, Shift> {
        let size = (to_units(self.width), to_units(self.height));
        self.root.clone().shrink(self.to_backend((0.0, 0.0)), size)
    }

    fn to_backend(&self, (x, y): Point) -> (i32, i32) {
        (to_units(self.origin.0 + x), to_units(self.origin.1 + y))
    }

    fn to_backend_path(&self, points: &[Point]) -> Vec<(i32, i32)> {
        points.iter().map(|&point| self.to_backend(point)).collect()
    }

    /// Draws one line of text, centred vertically on `anchor`.
    pub fn draw_text(&self, text: &str, anchor: Point, font: Font, align: HPos) -> DrawResult {
        let style = font.to_style().pos(Pos::new(align, VPos::Center));
        Ok(self.root.draw_text(&sanitize_text(text), &style, self.to_backend(anchor))?)
    }

    pub fn draw_line(&self, points: &[Point], color: RGBColor, width: f64) -> DrawResult {
        let line = PathElement::new(self.to_backend_path(points), create_stroke(color, width));
        Ok(self.root.draw(&line)?)
    }

    pub fn fill_polygon(&self, points: &[Point], color: RGBColor) -> DrawResult {
        Ok(self.root.draw(&Polygon::new(self.to_backend_path(points), color.filled()))?)
    }

    pub fn fill_circle(&self, center: Point, radius: f64, color: RGBColor) -> DrawResult {
        let circle = Circle::new(self.to_backend(center), to_units(radius), color.filled());
        Ok(self.root.draw(&circle)?)
    }

    pub fn fill(&self, color: RGBColor) -> DrawResult {
        let corners = [self.to_backend((0.0, 0.0)), self.to_backend((self.width, self.height))];
        Ok(self.root.draw(&Rectangle::new(corners, color.filled()))?)
    }

    /// Fills a rectangle above everything else. Tiles of one colour share a path, since 40,000
    /// `plotters` rectangles would take four times the bytes and show seams.
    pub(crate) fn fill_tile(&self, corners: [Point; 2], color: RGBColor) {
        let [(left, top), (right, bottom)] = corners.map(|corner| self.to_backend(corner));
        let mut paths = self.tile_paths.borrow_mut();
        let path = paths.entry(color.rgb()).or_default();
        write!(path, "M{left} {top}H{right}V{bottom}H{left}z").expect("writing to a string");
    }
}
