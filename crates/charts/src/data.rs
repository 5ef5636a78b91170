//! The numbers in a chart, as a table with one row for each point or bar.

use crate::{Body, Chart, Dimension, Heatmap, Panel, RowKind, RowPanel, Unit};

/// What the five values of a box are.
const QUANTILE_NAMES: [&str; 5] = ["5%", "25%", "median", "75%", "95%"];

impl Chart {
    /// The header and the rows. An unsolved puzzle's time is `inf`. Of a stack, it is the first body.
    pub fn tabulate(&self) -> Vec<Vec<String>> {
        self.body.tabulate()
    }
}

impl Body {
    fn tabulate(&self) -> Vec<Vec<String>> {
        let (header, rows): (&[&str], Vec<Vec<String>>) = match self {
            Self::Panels(panels) => (
                &["panel", "series", "x_title", "x", "y_title", "y", "y_min", "y_max", "count"],
                panels.iter().flat_map(tabulate_panel).collect(),
            ),
            Self::Heatmap(heatmap) => (&["a", "b", "title", "value"], tabulate_heatmap(heatmap)),
            Self::Rows(panels) => (
                &["panel", "series", "title", "value"],
                panels.iter().flat_map(tabulate_rows).collect(),
            ),
            Self::Stack(bodies) => return bodies.first().map_or_default(Self::tabulate),
        };
        std::iter::once(header.iter().map(|&name| name.to_owned()).collect()).chain(rows).collect()
    }
}

fn tabulate_panel(panel: &Panel) -> Vec<Vec<String>> {
    let [x_title, y_title] = [&panel.x, &panel.y].map(format_title);
    let mut rows = Vec::new();
    for series in &panel.series {
        for (index, (x, y)) in series.points.iter().enumerate() {
            let (min, max) = series
                .band
                .get(index)
                .map_or_default(|(min, max)| (min.to_string(), max.to_string()));
            let count = series.counts.get(index).map_or_default(u64::to_string);
            let (heading, name) = (panel.heading.clone(), series.label.name.clone());
            rows.push(vec![
                heading,
                name,
                x_title.clone(),
                x.to_string(),
                y_title.clone(),
                y.to_string(),
                min,
                max,
                count,
            ]);
        }
    }
    rows
}

fn tabulate_heatmap(heatmap: &Heatmap) -> Vec<Vec<String>> {
    let create_row = |([a, b], value): &([u64; 2], Option<f64>)| {
        vec![
            a.to_string(),
            b.to_string(),
            format_title(&heatmap.value),
            value.map_or_default(|it| it.to_string()),
        ]
    };
    heatmap.cells.iter().map(create_row).collect()
}

fn tabulate_rows(panel: &RowPanel) -> Vec<Vec<String>> {
    let titles: Vec<String> = match &panel.kind {
        RowKind::Bars(unit) => vec![format_title(&Dimension::linear(&*panel.heading, *unit))],
        RowKind::Boxes(dimension) => {
            QUANTILE_NAMES.map(|name| format!("{}, {name}", format_title(dimension))).into()
        }
        RowKind::StackedBars(classes) => {
            classes.iter().map(|class| format!("{} (%)", class.name)).collect()
        }
    };
    let mut rows = Vec::new();
    for (label, values) in &panel.rows {
        for (title, value) in titles.iter().zip(values) {
            rows.push(vec![
                panel.heading.clone(),
                label.name.clone(),
                title.clone(),
                value.to_string(),
            ]);
        }
    }
    rows
}

/// The quantity with the unit of its numbers, which an axis shows in its tick labels instead.
fn format_title(dimension: &Dimension) -> String {
    let unit = match dimension.unit {
        Unit::Count | Unit::Factor => "",
        Unit::Percent => " (%)",
        Unit::Nanoseconds => " (ns)",
        Unit::Bytes => " (bytes)",
    };
    format!("{}{unit}", dimension.name)
}
