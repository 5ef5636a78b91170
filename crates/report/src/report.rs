//! A run's report, and the files that it is written as.

mod page;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use strum::IntoEnumIterator;
use waterjug_charts::{Chart, Format, Size};
use waterjug_runs::{
    Inventory, Kind, Manifest, PAGE, Run, SCALING, format_chart_path, format_table_path,
    is_directory_empty, is_report_file, is_run, replace_report,
};

use self::page::Drawn;
use crate::{
    Cell, Conclusion, ReportChart, ReportError, Table, charts, findings, statistics::RunStatistics,
    table::MARKUPS, tables,
};

/// The extension of the file that has a chart's numbers.
const CHART_DATA: &str = "csv";
const PHONE_SIZE: Size = Size::preferred(360, 440);

#[derive(Clone, Debug)]
pub struct ReportOptions {
    /// The algorithms to show; all if empty.
    pub algorithms: Vec<String>,
    /// The page's title, which also goes before each chart's.
    pub title: Option<String>,
    /// Whether each chart has its title and note in it. If not, they are in the page's caption.
    pub with_titles: bool,
    pub size: Size,
    pub formats: Vec<Format>,
}

impl Default for ReportOptions {
    fn default() -> Self {
        Self {
            algorithms: Vec::new(),
            title: None,
            with_titles: true,
            size: Size::default(),
            formats: vec![Format::Svg, Format::Png],
        }
    }
}

/// Reads a run and writes its report. Returns the report and the path of its page.
///
/// A `directory` other than the run's must be empty or new, unless it holds a report to `overwrite`.
pub fn write_report(
    run: &Run,
    options: ReportOptions,
    directory: &Path,
    overwrite: bool,
) -> Result<(Report, PathBuf), ReportError> {
    if !run.is_in(directory) {
        ensure_variant_writable(directory, overwrite)?;
    }
    let report = Report::read(run, options)?;
    let page = report.write(directory)?;
    Ok((report, page))
}

/// Fails if `directory` holds a run, and a user's file there has a name that the report of the
/// `new` run may need. Call it before the old run is replaced.
pub fn ensure_report_writable(directory: &Path, new: &Manifest) -> Result<(), ReportError> {
    if !is_run(directory) {
        return Ok(());
    }
    let inventory = Inventory::read(directory)?;
    inventory.ensure_writable(PAGE)?;
    if new.kind == Kind::Sweep {
        inventory.ensure_writable(SCALING)?;
    }
    for (_, chart) in charts::list_definitions(new) {
        for extension in
            ReportOptions::default().formats.into_iter().map(Into::into).chain([CHART_DATA])
        {
            inventory.ensure_writable(&format_chart_path(chart.name, extension))?;
        }
    }
    for table in tables::list_names(new) {
        for (extension, _) in MARKUPS {
            inventory.ensure_writable(&format_table_path(table, extension))?;
        }
    }
    Ok(())
}

/// Fails unless `directory` is empty, or holds an earlier variant that may be replaced.
fn ensure_variant_writable(directory: &Path, overwrite: bool) -> Result<(), ReportError> {
    if is_directory_empty(directory)? {
        Ok(())
    } else if is_run(directory) {
        Err(ReportError::AnotherRun(directory.to_owned()))
    } else if Inventory::read(directory)?.list_unmodified(is_report_file).is_empty() {
        Err(ReportError::Foreign(directory.to_owned()))
    } else if !overwrite {
        Err(ReportError::Occupied(directory.to_owned()))
    } else {
        Ok(())
    }
}

/// Everything that is reported about one run.
pub struct Report {
    stats: RunStatistics,
    options: ReportOptions,
    charts: Vec<ReportChart>,
    /// The title of each chart that does not apply, and the reason.
    omitted_charts: Vec<(&'static str, String)>,
}

/// A file's name within the report's directory, and its contents.
type File = (String, Vec<u8>);

impl Report {
    /// Reads a run's files, once.
    pub fn read(run: &Run, options: ReportOptions) -> Result<Self, ReportError> {
        let stats = RunStatistics::read(run, &options.algorithms)?;
        let (mut charts, omitted_charts) = charts::build_all(&stats);
        if let Some(title) = &options.title {
            for ReportChart { chart, .. } in &mut charts {
                chart.title = format!("{title}: {}", chart.title);
            }
        }
        Ok(Self { stats, options, charts, omitted_charts })
    }

    pub fn charts(&self) -> &[ReportChart] {
        &self.charts
    }

    /// What the data show, most important first.
    pub fn findings(&self) -> Vec<Conclusion> {
        findings::compute_all(&self.stats).into_iter().map(|(conclusion, _)| conclusion).collect()
    }

    /// Writes the page, `plots/` and `tables/` in `directory`, replacing any earlier report there,
    /// and returns the page's path. If it fails, the earlier report stays.
    pub fn write(&self, directory: &Path) -> Result<PathBuf, ReportError> {
        let drawn = self.charts.par_iter().map(|source| self.render_figure(source));
        let drawn: Vec<Drawn> = drawn.collect::<Result<_, _>>()?;
        let tables = tables::build_all(&self.stats);

        let formats = self.choose_formats(directory)?;
        let mut files = export_charts(&self.charts, &drawn, &formats)?;
        for ReportChart { name, chart, .. } in &self.charts {
            files.push((format_chart_path(name, CHART_DATA), format_chart_data(chart).into()));
        }
        for titled in &tables {
            for (extension, format) in MARKUPS {
                let contents = format(&titled.table);
                files.push((format_table_path(titled.name, extension), contents.into()));
            }
        }
        files.push((PAGE.to_owned(), page::render(self, &drawn, &tables, &formats)?.into()));
        replace_report(directory, &files)?;
        Ok(directory.join(PAGE))
    }

    fn render_figure(&self, source: &ReportChart) -> Result<Drawn, ReportError> {
        let mut chart = source.chart.clone();
        if !self.options.with_titles {
            chart.title.clear();
            chart.note.clear();
        }
        Ok(Drawn { svg: chart.to_svg(self.options.size)?, narrow_svg: chart.to_svg(PHONE_SIZE)? })
    }

    /// The formats asked for, and those of the earlier report, which a document may still include.
    fn choose_formats(&self, directory: &Path) -> Result<Vec<Format>, ReportError> {
        let names = Inventory::read(directory)?.list_unmodified(is_report_file);
        let was_drawn =
            |format: Format| names.iter().any(|name| name.ends_with(&format!(".{format}")));
        let is_requested =
            |format: &Format| self.options.formats.contains(format) || was_drawn(*format);
        Ok(Format::iter().filter(is_requested).collect())
    }
}

/// Converts each chart's SVG to each format, on all cores.
fn export_charts(
    charts: &[ReportChart],
    drawn: &[Drawn],
    formats: &[Format],
) -> Result<Vec<File>, ReportError> {
    let jobs: Vec<_> = itertools::iproduct!(charts.iter().zip(drawn), formats).collect();
    let export = |((chart, drawn), &format): ((&ReportChart, &Drawn), &Format)| {
        Ok((format_chart_path(chart.name, format.into()), format.export(&drawn.svg)?))
    };
    jobs.into_par_iter().map(export).collect()
}

fn format_chart_data(chart: &Chart) -> String {
    let mut rows = chart.tabulate().into_iter();
    let mut table = Table::new(rows.next().unwrap_or_default());
    rows.for_each(|row| table.push(row.iter().map(Cell::text)));
    table.to_csv()
}
