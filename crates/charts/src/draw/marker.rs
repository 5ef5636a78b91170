//! The markers that distinguish series without colour. `plotters` has only three shapes.

use std::f64::consts::TAU;

use plotters::{coord::CoordTranslate, prelude::*};
use waterjug::Marker;

use crate::{DrawResult, Label, canvas::to_units};

/// A regular polygon or a star.
#[derive(Clone, Copy)]
struct Shape {
    vertex_count: u8,
    /// In turns. At 0, a vertex is at the top.
    rotation: f64,
    /// The relative radius of every second vertex. Below 1 it makes a star.
    inner_ratio: f64,
    /// Pointed shapes need a larger radius to look the same size.
    radius: f64,
    border: f64,
}

impl From<Marker> for Shape {
    fn from(marker: Marker) -> Self {
        let circle =
            Self { vertex_count: 16, rotation: 0.0, inner_ratio: 1.0, radius: 4.2, border: 1.5 };
        let diamond = Self { vertex_count: 4, radius: 5.3, border: 2.1, ..circle };
        let triangle = Self { vertex_count: 3, radius: 6.0, border: 3.0, ..circle };
        let star = Self { vertex_count: 10, inner_ratio: 0.5, radius: 6.4, border: 2.0, ..circle };
        match marker {
            Marker::Circle => circle,
            Marker::Diamond => diamond,
            Marker::Square => Self { rotation: 0.125, ..diamond },
            Marker::TriangleUp => triangle,
            Marker::TriangleDown => Self { rotation: 0.5, ..triangle },
            Marker::TriangleRight => Self { rotation: 0.25, ..triangle },
            Marker::TriangleLeft => Self { rotation: 0.75, ..triangle },
            Marker::Pentagon => Self { vertex_count: 5, radius: 5.0, border: 1.9, ..circle },
            Marker::Star => star,
            Marker::Cross => Self { vertex_count: 8, rotation: 0.125, inner_ratio: 0.4, ..star },
        }
    }
}

impl Shape {
    fn to_polygon(self, radius: f64, color: RGBColor) -> Polygon<(i32, i32)> {
        let vertices = (0..self.vertex_count).map(|index| {
            let radius = if index % 2 == 1 { radius * self.inner_ratio } else { radius };
            let angle = TAU * (self.rotation + f64::from(index) / f64::from(self.vertex_count));
            (to_units(radius * angle.sin()), to_units(-radius * angle.cos()))
        });
        Polygon::new(Vec::from_iter(vertices), color.filled())
    }
}

/// Draws the marker of `label` at `center`, with a white outline that separates it from lines.
pub(super) fn draw_marker<Coordinates: CoordTranslate<From: Copy>>(
    area: &DrawingArea<SVGBackend, Coordinates>,
    center: Coordinates::From,
    label: &Label,
) -> DrawResult {
    let shape = Shape::from(label.style.marker);
    let layers = [(shape.radius + shape.border / 2.0, WHITE), (shape.radius, label.color())];
    let hole = label.style.is_hollow.then_some((shape.radius - shape.border, WHITE));
    for (radius, color) in layers.into_iter().chain(hole) {
        area.draw(&(EmptyElement::at(center) + shape.to_polygon(radius, color)))?;
    }
    Ok(())
}
