//! Rendering a [`Chart`] as SVG.

mod axis;
mod heatmap;
mod legend;
mod marker;
mod panels;
mod rows;

use crate::{Body, Canvas, Chart, DrawResult, Heading};

const STACK_GAP: f64 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u16,
    pub height: u16,
    /// Whether the picture must have just this size. If not, its content decides its height.
    pub is_exact: bool,
}

impl Size {
    pub const fn exact(width: u16, height: u16) -> Self {
        Self { width, height, is_exact: true }
    }

    pub const fn preferred(width: u16, height: u16) -> Self {
        Self { width, height, is_exact: false }
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::preferred(880, 480)
    }
}

impl Chart {
    /// Renders the chart as an SVG document.
    pub fn to_svg(&self, size: Size) -> DrawResult<String> {
        let (width, height) = (f64::from(size.width), f64::from(size.height));
        if !size.is_exact {
            let width = if matches!(self.body, Body::Heatmap(_)) {
                width.min((height * 4.0 / 3.0).floor())
            } else {
                width
            };
            let heading = self.create_heading(width);
            let block = self.body.lay_out(
                heading.content_width,
                height - heading.measure_height(),
                Spacing::Wide,
            );
            return heading.render_above(block.height, block.draw);
        }
        // What does not fit even at the tightest spacing is drawn larger, and scaled down as a whole.
        let mut scale = 1.0;
        loop {
            let heading = self.create_heading(width * scale).scale_to(width, height);
            let free_height = height * scale - heading.measure_height();
            let block = self.body.lay_out(heading.content_width, free_height, Spacing::Tight);
            if block.height <= free_height + 0.5 {
                return heading.render_above(free_height, block.draw);
            }
            scale *= 1.04;
        }
    }

    fn create_heading(&self, outer_width: f64) -> Heading {
        Heading::new(&self.title, &self.note, outer_width - Heading::HORIZONTAL_MARGINS)
    }
}

/// How much height a body takes if it is offered too little.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    /// What is comfortable to read.
    Wide,
    /// The least in which nothing overlaps.
    Tight,
}

/// A part of a picture, whose height is known before it is drawn. It stretches to a higher canvas.
struct Block<'a> {
    height: f64,
    draw: Box<dyn FnOnce(&Canvas) -> DrawResult + 'a>,
}

impl<'a> Block<'a> {
    fn new(height: f64, draw: impl FnOnce(&Canvas) -> DrawResult + 'a) -> Self {
        Self { height, draw: Box::new(draw) }
    }
}

impl Body {
    fn lay_out(&self, width: f64, free_height: f64, spacing: Spacing) -> Block<'_> {
        match self {
            Self::Panels(panels) => panels::lay_out_panels(panels, width, free_height, spacing),
            Self::Heatmap(heatmap) => {
                let height = match spacing {
                    Spacing::Wide => (free_height + 60.0).clamp(200.0, width.max(200.0)),
                    Spacing::Tight => free_height.max(150.0),
                };
                Block::new(height, |canvas| heatmap::draw_heatmap(canvas, heatmap))
            }
            Self::Rows(panels) => rows::lay_out_rows(panels, width, spacing),
            Self::Stack(bodies) => {
                let share = free_height / (bodies.len() + 1) as f64;
                let blocks =
                    Vec::from_iter(bodies.iter().map(|body| body.lay_out(width, share, spacing)));
                let height = blocks.iter().map(|block| block.height + STACK_GAP).sum::<f64>();
                Block::new(height - STACK_GAP, move |canvas| {
                    let mut top = 0.0;
                    for Block { height, draw } in blocks {
                        draw(&canvas.crop((0.0, top), width, height))?;
                        top += height + STACK_GAP;
                    }
                    Ok(())
                })
            }
        }
    }
}
