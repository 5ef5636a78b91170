//! PNG and PDF are converted from the SVG, so all three formats show the same picture.

use std::sync::Arc;

use krilla::{Document, geom::Size, page::PageSettings};
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::{tiny_skia, usvg};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};

use crate::{DrawError, DrawResult};

/// PNG pixels per SVG pixel, for print and high-density screens.
const PNG_SCALE: u8 = 2;
/// A PDF has 72 points per inch, and an SVG 96 pixels.
const POINTS_PER_PIXEL: f32 = 0.75;
const EMPTY_PICTURE: &str = "the picture has no area";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    /// For the web and for editing.
    Svg,
    /// For slides and word processors.
    Png,
    /// For LaTeX.
    Pdf,
}

impl Format {
    /// Converts an SVG document to the contents of a file in this format.
    pub fn export(self, svg: &str) -> DrawResult<Vec<u8>> {
        match self {
            Self::Svg => Ok(svg.into()),
            Self::Png => render_png(&parse_svg(svg)?),
            Self::Pdf => render_pdf(&parse_svg(svg)?),
        }
    }
}

fn parse_svg(svg: &str) -> DrawResult<usvg::Tree> {
    let mut options = usvg::Options::default();
    for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
        options.fontdb_mut().load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
    }
    usvg::Tree::from_str(svg, &options).map_err(DrawError::new)
}

fn render_png(tree: &usvg::Tree) -> DrawResult<Vec<u8>> {
    let size = tree.size().to_int_size().scale_by(PNG_SCALE.into());
    let mut pixmap = size
        .and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()))
        .ok_or_else(|| DrawError::new(EMPTY_PICTURE))?;
    let scale = tiny_skia::Transform::from_scale(PNG_SCALE.into(), PNG_SCALE.into());
    resvg::render(tree, scale, &mut pixmap.as_mut());

    // The background is opaque, so the premultiplied pixels need no conversion.
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    // The default level and the adaptive filter would take a third of a report's time.
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(png::Filter::Paeth);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(pixmap.data()));
    written.map_err(DrawError::new)?;
    Ok(bytes)
}

fn render_pdf(tree: &usvg::Tree) -> DrawResult<Vec<u8>> {
    let size = tree.size();
    let size = Size::from_wh(size.width() * POINTS_PER_PIXEL, size.height() * POINTS_PER_PIXEL)
        .ok_or_else(|| DrawError::new(EMPTY_PICTURE))?;
    let mut document = Document::new();
    let mut page = document.start_page_with(PageSettings::new(size));
    page.surface()
        .draw_svg(tree, size, SvgSettings::default())
        .ok_or_else(|| DrawError::new("the SVG could not be converted to PDF"))?;
    page.finish();
    document.finish().map_err(DrawError::new)
}
