//! Rendering of unusual data.

use std::collections::BTreeSet;

use waterjug_charts::{
    Body, Chart, Dimension, Format, Heatmap, Label, Panel, Point, RowKind, RowPanel, Series, Size,
    Unit,
};

fn create_line(name: &str, points: &[Point]) -> Series {
    Series::new(Label::for_algorithm(name, &[]), points.to_vec())
}

fn render_lines(series: Vec<Series>, dimension: Dimension) -> String {
    let body = Body::Panels(vec![Panel::new("", series, dimension.clone(), dimension)]);
    Chart { title: String::new(), note: String::new(), body }.to_svg(Size::default()).unwrap()
}

/// The contents of the `text` elements, each of which `plotters` writes on its own line.
fn list_texts(svg: &str) -> Vec<&str> {
    svg.lines().filter(|line| !line.starts_with('<') && !line.is_empty()).collect()
}

#[test]
fn extreme_values_give_finite_axes() {
    let values = [0.0, 0.25, 1.0, 1.5, 2.0, 1e18, 3e38, f64::INFINITY, f64::NAN];
    for dimension in [Dimension::linear("x", Unit::Count), Dimension::log("x", Unit::Count)] {
        for first in values {
            for last in values {
                let line = create_line("bfs", &[(first, first), (last, last)]);
                let svg = render_lines(vec![line], dimension.clone());
                assert!(!svg.contains("NaN") && !svg.contains("inf"), "{first} to {last}");
            }
        }
    }
}

#[test]
fn linear_ticks_are_integers() {
    let line = create_line("", &[(1.0, 0.5), (2.0, 1.5)]);
    let svg = render_lines(vec![line], Dimension::linear("count", Unit::Count));
    assert_eq!(list_texts(&svg), ["count", "count", "0", "1", "2", "1", "2"]);
}

#[test]
fn long_tick_labels_are_thinned() {
    let line = create_line("", &[(3e10, 1e11), (9.5e10, 1e11)]);
    let dimension = Dimension::linear("x", Unit::Count);
    let body = Body::Panels(vec![Panel::new("", vec![line], dimension.clone(), dimension)]);
    let chart = Chart { title: String::new(), note: String::new(), body };
    let svg = chart.to_svg(Size::preferred(480, 300)).unwrap();
    assert!(list_texts(&svg).ends_with(&["40,000,000,000", "80,000,000,000"]));
}

#[test]
fn coinciding_lines_share_a_legend_entry() {
    let lines = [("bfs", 100.0), ("dfs", 50.0), ("astar", 100.5), ("bezout", 100.0)];
    let lines = lines.map(|(name, y)| create_line(name, &[(0.0, 0.0), (1.0, y)]));
    let svg = render_lines(lines.into(), Dimension::linear("x", Unit::Count));
    assert_eq!(list_texts(&svg)[..2], ["bfs = bezout ≈ astar", "dfs"]);
}

#[test]
fn legend_and_axis_text_is_escaped() {
    let name = "<b>&\u{1}";
    let line = create_line(name, &[(1.0, 1.0)]);
    let svg = render_lines(vec![line], Dimension::linear(name, Unit::Count));
    assert_eq!(svg.matches("&lt;b&gt;&amp; ").count(), 3);
    assert!(Format::Png.export(&svg).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn heatmap_cells_share_their_edges() {
    let cells = (1..=30).map(|a| ([a, 1], None)).collect();
    let value = Dimension::linear("", Unit::Count);
    let body = Body::Heatmap(Heatmap { cells, cell_size: [1, 1], value });
    let chart = Chart { title: String::new(), note: String::new(), body };
    for width in 400..440 {
        let svg = chart.to_svg(Size::preferred(width, 480)).unwrap();
        let path = svg.lines().find(|line| line.starts_with(r##"<path fill="#E3E6EA""##)).unwrap();
        // The x coordinates follow the commands `M` and `H`.
        let commands = path.split(['M', 'H']).skip(1);
        let edges: BTreeSet<_> = commands.map(|rest| rest.split([' ', 'V', 'z']).next()).collect();
        assert_eq!(edges.len(), 31, "at a width of {width}");
    }
}

#[test]
fn exact_size_holds_for_every_kind_of_body() {
    let dimension = Dimension::linear("x", Unit::Count);
    let panel = Panel::new(
        "Mean",
        vec![create_line("bfs", &[(0.0, 0.0), (1.0, 2.0)])],
        dimension.clone(),
        dimension.clone(),
    );
    let rows = vec![(Label::for_algorithm("bfs", &[]), vec![6.0]); 30];
    let bars = Body::Rows(vec![RowPanel {
        heading: "Moves".into(),
        rows,
        kind: RowKind::Bars(Unit::Count),
    }]);
    let heatmap = Heatmap {
        cells: vec![([1, 1], Some(1.0)), ([2, 1], None)],
        cell_size: [1, 1],
        value: dimension,
    };
    let stack = Body::Stack(vec![bars.clone(), Body::Panels(vec![panel.clone()])]);
    for body in [Body::Panels(vec![panel; 5]), bars, Body::Heatmap(heatmap), stack] {
        let chart = Chart { title: "Title".into(), note: "A long note. ".repeat(40), body };
        for (width, height) in [(420, 320), (4000, 300), (400, 4000)] {
            let svg = chart.to_svg(Size::exact(width, height)).unwrap();
            assert!(
                svg.contains(&format!(r#"width="{width}" height="{height}" viewBox"#)),
                "{}",
                &svg[..120]
            );
        }
    }
}
