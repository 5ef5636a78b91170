//! A chart as plain data.

use std::fmt;

use itertools::Itertools;
use plotters::style::RGBColor;
use waterjug::{ChartStyle, Marker};

use crate::{Dimension, Point, Unit};

#[derive(Clone, Debug)]
pub struct Chart {
    /// The title; may be empty.
    pub title: String,
    /// The text under the title; may be empty.
    pub note: String,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub enum Body {
    /// Line or scatter plots in a grid.
    Panels(Vec<Panel>),
    /// A value for each pair of capacities.
    Heatmap(Heatmap),
    /// Plots side by side, with a row for each algorithm.
    Rows(Vec<RowPanel>),
    /// Bodies one below another.
    Stack(Vec<Body>),
}

/// A plot with one pair of axes.
#[derive(Clone, Debug)]
pub struct Panel {
    /// The panel's title; may be empty.
    pub heading: String,
    pub series: Vec<Series>,
    pub x: Dimension,
    pub y: Dimension,
    pub kind: PanelKind,
}

impl Panel {
    pub fn new(heading: &str, series: Vec<Series>, x: Dimension, y: Dimension) -> Self {
        Self { heading: heading.to_owned(), series, x, y, kind: PanelKind::Lines }
    }

    /// Small multiples: a panel for each group of indices into `series`, all on the same axes.
    pub fn split(&self, groups: &[Vec<usize>]) -> Vec<Self> {
        let points = self.series.iter().flat_map(|series| series.points.iter().copied());
        let bands =
            self.series.iter().flat_map(|series| &series.band).flat_map(|&(min, max)| [min, max]);
        let (xs, ys): (Vec<f64>, Vec<f64>) = points.unzip();
        let extend = |dimension: &Dimension, values: Vec<f64>| {
            let visible = values
                .into_iter()
                .filter(|&value| value.is_finite() && dimension.scale.contains(value));
            let ends = visible.minmax().into_option().into_iter().flat_map(<[f64; 2]>::from);
            ends.fold(dimension.clone(), Dimension::extend_to)
        };
        let (x, y) = (extend(&self.x, xs), extend(&self.y, ys.into_iter().chain(bands).collect()));
        let create_panel = |group: &Vec<usize>| {
            let series = group.iter().map(|&index| self.series[index].clone()).collect();
            Self { kind: self.kind, ..Self::new(&self.heading, series, x.clone(), y.clone()) }
        };
        groups.iter().map(create_panel).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelKind {
    Lines,
    /// The points of lines, unjoined, since nothing is known between them.
    Markers,
    Scatter,
    /// A few points, each labelled with its coordinates, on linear axes that fit them closely.
    LabelledPoints,
    /// A scatter plot on equal axes, with the line y = x.
    ScatterWithDiagonal,
}

/// One labelled sequence of points.
#[derive(Clone, Debug)]
pub struct Series {
    pub label: Label,
    /// The points. An infinite coordinate is drawn at the end of its axis.
    pub points: Vec<Point>,
    /// The minimum and maximum y at each point, drawn as a band; may be empty.
    pub band: Vec<(f64, f64)>,
    /// How often each point occurs, which a scatter plot draws as its area; may be empty.
    pub counts: Vec<u64>,
}

impl Series {
    /// A series with no band.
    pub fn new(label: Label, points: Vec<Point>) -> Self {
        Self { label, points, band: Vec::new(), counts: Vec::new() }
    }
}

/// A grid of values over two jugs' capacities.
#[derive(Clone, Debug)]
pub struct Heatmap {
    /// Each cell's lowest capacities, and its value if it has one.
    pub cells: Vec<([u64; 2], Option<f64>)>,
    /// The number of capacities in a cell, along each axis.
    pub cell_size: [u64; 2],
    /// The quantity on the colour bar.
    pub value: Dimension,
}

/// A plot of one quantity, with a row for each algorithm.
#[derive(Clone, Debug)]
pub struct RowPanel {
    /// The panel's title; may be empty.
    pub heading: String,
    /// Each row's label and values. A row with no data has no values.
    pub rows: Vec<(Label, Vec<f64>)>,
    /// The meaning of the values.
    pub kind: RowKind,
}

impl RowPanel {
    pub fn has_values(&self) -> bool {
        self.rows.iter().any(|(_, values)| !values.is_empty())
    }
}

/// How a [`RowPanel`] draws the values of a row.
#[derive(Clone, Debug)]
pub enum RowKind {
    /// One value, as a labelled bar.
    Bars(Unit),
    /// Five quantiles, as a box plot.
    Boxes(Dimension),
    /// A percentage for each of these classes, as a stacked bar.
    StackedBars(Vec<Label>),
}

/// For algorithms that are not in the registry.
const FALLBACK_STYLES: [ChartStyle; 8] = [
    ChartStyle::solid(0x00_0000, Marker::TriangleRight),
    ChartStyle::hollow(0xAA_4499, Marker::Diamond),
    ChartStyle::hollow(0x11_7733, Marker::TriangleDown),
    ChartStyle::hollow(0xCC_3311, Marker::TriangleRight),
    ChartStyle::solid(0x66_1100, Marker::Star),
    ChartStyle::solid(0x33_2288, Marker::Diamond),
    ChartStyle::solid(0x99_9933, Marker::Square),
    ChartStyle::solid(0x44_AA99, Marker::Cross),
];

/// The name and style of a series or a row.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The name. A series with an empty name has no legend entry.
    pub name: String,
    /// A qualification that follows the name, such as `gave up on 12`; often empty.
    pub caveat: String,
    /// The colour and marker.
    pub style: ChartStyle,
}

impl Label {
    /// The label of a series that belongs to no algorithm.
    pub const NONE: Self = Self::new(String::new(), ChartStyle::solid(0x3E_4C59, Marker::Circle));

    pub const fn new(name: String, style: ChartStyle) -> Self {
        Self { name, caveat: String::new(), style }
    }

    /// The label of an algorithm, in the registry's style. Any other algorithm gets a fallback
    /// style, by its position in `all_names`.
    pub fn for_algorithm(name: &str, all_names: &[String]) -> Self {
        let find_style = |name: &str| {
            let entry = waterjug::ALGORITHMS.iter().find(|algorithm| algorithm.name == name);
            entry.map(|algorithm| algorithm.style)
        };
        let earlier_names = all_names.iter().take_while(|other| *other != name);
        let fallback_index = earlier_names.filter(|other| find_style(other).is_none()).count();
        let fallback = FALLBACK_STYLES[fallback_index % FALLBACK_STYLES.len()];
        Self::new(name.to_owned(), find_style(name).unwrap_or(fallback))
    }

    pub(crate) fn color(&self) -> RGBColor {
        let [_, red, green, blue] = self.style.color.to_be_bytes();
        RGBColor(red, green, blue)
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.caveat.as_str() {
            "" => f.write_str(&self.name),
            caveat => write!(f, "{} ({caveat})", self.name),
        }
    }
}
