//! `report.html`.

use askama::Template;
use waterjug_charts::Format;
use waterjug_runs::{Feedback, Kind, Manifest, RunStatus, format_chart_path, format_table_path};

use super::{CHART_DATA, Report};
use crate::{Conclusion, ReportChart, findings, table::MARKUPS, tables::TitledTable, verdict};

/// A chart as SVG.
pub(super) struct Drawn {
    pub(super) svg: String,
    /// The chart at a phone's width, since scaling it down would make its text too small.
    pub(super) narrow_svg: String,
}

/// The template escapes everything but the charts and tables, which escape their own text.
#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    report: &'a Report,
    manifest: &'a Manifest,
    title: &'a str,
    status: RunStatus,
    verdict: String,
    feedback: Option<&'a Feedback>,
    summary: &'a [TitledTable],
    /// Each with the links to its evidence.
    findings: Vec<(Conclusion, Vec<Link>)>,
    /// The figures of each topic.
    topics: Vec<&'a [Figure<'a>]>,
    tables: &'a [TitledTable],
    formats: &'a [Format],
}

struct Figure<'a> {
    number: usize,
    source: &'a ReportChart,
    drawn: &'a Drawn,
}

struct Link {
    text: String,
    target: String,
}

/// `drawn` has each chart of `report`, and `tables` begins with the summary.
pub(super) fn render(
    report: &Report,
    drawn: &[Drawn],
    tables: &[TitledTable],
    formats: &[Format],
) -> askama::Result<String> {
    let manifest = &report.stats.manifest;
    let title = report.options.title.as_deref().unwrap_or(match manifest.kind {
        Kind::Sweep => "Water jug sweep",
        Kind::Bench => "Water jug benchmark",
        Kind::Check => "Water jug solver check",
    });
    let (status, verdict) = verdict::assess_run(&report.stats);
    let feedback = report.stats.find_checked_program().and(manifest.feedback.as_ref());
    let shown = report.charts.iter().zip(drawn).filter(|(source, _)| !source.is_trivial());
    let figures = Vec::from_iter((1..).zip(shown).map(|(number, (source, drawn))| Figure {
        number,
        source,
        drawn,
    }));

    let find_link = |id: &&str| {
        let figure = figures.iter().find(|figure| figure.source.name == *id);
        let table = tables.iter().find(|table| id.strip_prefix("table-") == Some(table.name));
        let text = figure
            .map(|figure| format!("Figure {}", figure.number))
            .or(table.map(|table| table.title.into()))?;
        Some(Link { text, target: format!("#{id}") })
    };
    let cited = findings::compute_all(&report.stats).into_iter();
    let findings = cited
        .map(|(conclusion, ids)| (conclusion, ids.iter().filter_map(find_link).collect()))
        .collect();
    let (summary, tables) = tables.split_at(tables.len().min(1));
    let topics = figures.chunk_by(|a, b| a.source.topic == b.source.topic).collect();
    Page {
        report,
        manifest,
        title,
        status,
        verdict,
        feedback,
        summary,
        findings,
        topics,
        tables,
        formats,
    }
    .render()
}

impl Page<'_> {
    fn list_chart_files(&self, name: &str) -> Vec<Link> {
        let extensions = self.formats.iter().map(Into::into).chain([CHART_DATA]);
        extensions
            .map(|it| Link { text: it.to_uppercase(), target: format_chart_path(name, it) })
            .collect()
    }

    fn list_table_files(name: &str) -> Vec<Link> {
        MARKUPS
            .map(|(it, _)| Link { text: it.to_uppercase(), target: format_table_path(name, it) })
            .into()
    }
}
