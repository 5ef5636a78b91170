//! One table model, for every markup. Text stays text in each of them.

mod latex;

use askama::Template;
use comfy_table::{CellAlignment, presets};
use itertools::join;
use waterjug_charts::{format_duration, format_rounded};
use waterjug_model::format_thousands;
use waterjug_runs::guard_formula;

type Formatter = fn(&Table) -> String;

/// The file extension and the formatter of each markup that a report's tables are saved in.
pub(crate) const MARKUPS: [(&str, Formatter); 3] =
    [("md", Table::to_markdown), ("tex", Table::to_latex), ("csv", Table::to_csv)];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    /// The displayed text.
    text: String,
    /// For a number, what CSV holds: no unit and no separators.
    raw_value: Option<String>,
}

impl Cell {
    pub fn text(text: impl std::fmt::Display) -> Self {
        Self { text: text.to_string().replace(char::is_control, " "), raw_value: None }
    }

    /// A number, as displayed and as written to CSV.
    pub fn number(text: String, raw_value: impl std::fmt::Display) -> Self {
        Self { text, raw_value: Some(raw_value.to_string()) }
    }

    /// A whole number, or nothing.
    pub fn count(count: Option<impl Into<u128>>) -> Self {
        count.map(Into::into).map_or_default(|count| Self::number(format_thousands(count), count))
    }

    /// An average, or nothing.
    pub fn mean(mean: Option<f64>) -> Self {
        mean.map_or_default(|mean| Self::number(format_rounded(mean), format!("{mean:.3}")))
    }

    /// A time in nanoseconds, or nothing. In CSV, a column whose heading ends in "time" or is "overhead" says `_ns`.
    pub fn time(nanoseconds: Option<f64>) -> Self {
        nanoseconds.map_or_default(|time| Self::number(format_duration(time), format!("{time:.0}")))
    }

    /// The cells for a solve's time, for its process overhead, and for a mark that the overhead
    /// dominates, in which case the time is an upper bound.
    pub fn time_with_overhead(
        time: Option<f64>,
        overhead: Option<f64>,
        is_dominated: bool,
    ) -> [Self; 3] {
        let mut time = Self::time(time);
        let is_marked = is_dominated && time.raw_value.is_some();
        if is_marked {
            time.text.insert_str(0, "< ");
        }
        [time, Self::time(overhead), Self::text(if is_marked { "overhead" } else { "" })]
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    headings: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

#[derive(Template)]
#[template(path = "table.html")]
struct HtmlTable<'a> {
    table: &'a Table,
}

impl Table {
    pub fn new(headings: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headings: headings.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// The table that `text`, which is CSV with a header, describes. A cell that begins with a digit
    /// is taken for a number.
    pub fn from_csv(text: &[u8]) -> csv::Result<Self> {
        // A column of one letter is a jug's.
        let to_heading =
            |name: &str| if name.len() == 1 { name.to_uppercase() } else { name.replace('_', " ") };
        let to_cell = |text: &str| match text.parse::<u128>() {
            Ok(count) => Cell::count(Some(count)),
            Err(_) if text.starts_with(|c: char| c.is_ascii_digit()) => {
                Cell::number(text.to_owned(), text)
            }
            Err(_) => Cell::text(text),
        };
        let mut reader = csv::Reader::from_reader(text);
        let mut table = Self::new(reader.headers()?.iter().map(to_heading));
        for record in reader.records() {
            table.push(record?.iter().map(to_cell));
        }
        Ok(table)
    }

    /// Adds a row, which has a cell for each heading.
    pub fn push(&mut self, row: impl IntoIterator<Item = Cell>) {
        let row: Vec<Cell> = row.into_iter().collect();
        assert_eq!(row.len(), self.headings.len(), "a row has a cell for each heading");
        self.rows.push(row);
    }

    /// Adds a row that has each cell beside its heading. The first row sets the table's headings.
    pub(crate) fn push_with_headings(
        &mut self,
        row: impl IntoIterator<Item = (&'static str, Cell)>,
    ) {
        let (headings, cells): (Vec<_>, Vec<_>) = row.into_iter().unzip();
        if self.is_empty() {
            *self = Self::new(headings);
        }
        self.push(cells);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    #[must_use]
    pub fn without_blank_columns(self) -> Self {
        self.select_columns(|column| self.rows.iter().any(|row| !row[column].text.is_empty()))
    }

    /// The table without these columns, and a table of them. Both begin with the first column.
    pub fn split_off(self, headings: &[&str]) -> (Self, Self) {
        let is_named = |column: usize| headings.contains(&self.headings[column].as_str());
        (
            self.select_columns(|column| !is_named(column)),
            self.select_columns(|column| column == 0 || is_named(column)),
        )
    }

    fn select_columns(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept: Vec<usize> = (0..self.headings.len()).filter(|&column| is_kept(column)).collect();
        let cells = |row: &Vec<Cell>| kept.iter().map(|&column| row[column].clone()).collect();
        Self {
            headings: kept.iter().map(|&column| self.headings[column].clone()).collect(),
            rows: self.rows.iter().map(cells).collect(),
        }
    }

    fn find_numeric_columns(&self) -> Vec<bool> {
        let is_numeric =
            |column: usize| self.rows.iter().any(|row| row[column].raw_value.is_some());
        (0..self.headings.len()).map(is_numeric).collect()
    }

    /// The heading row and then each row, with `escape` applied to every cell.
    fn escape_rows(&self, escape: fn(&str) -> String) -> impl Iterator<Item = Vec<String>> {
        let headings = self.headings.iter().map(|heading| escape(heading)).collect();
        let rows =
            self.rows.iter().map(move |row| row.iter().map(|cell| escape(&cell.text)).collect());
        std::iter::once(headings).chain(rows)
    }

    /// Aligned columns, for a terminal.
    pub fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).add_rows(self.escape_rows(str::to_owned));
        for (column, is_numeric) in table.column_iter_mut().zip(self.find_numeric_columns()) {
            column.set_padding((0, 2));
            let alignment = if is_numeric { CellAlignment::Right } else { CellAlignment::Left };
            column.set_cell_alignment(alignment);
        }
        table.trim_fmt() + "\n"
    }

    pub fn to_html(&self) -> String {
        HtmlTable { table: self }.to_string()
    }

    pub fn to_markdown(&self) -> String {
        let mut lines: Vec<Vec<String>> = self.escape_rows(escape_markdown).collect();
        let rule = |is_numeric| if is_numeric { "---:" } else { "---" }.to_owned();
        lines.insert(1, self.find_numeric_columns().into_iter().map(rule).collect());
        join(lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))), "")
    }

    /// CSV, with plain numbers.
    pub fn to_csv(&self) -> String {
        let mut writer = csv::Writer::from_writer(Vec::new());
        let name = |heading: &String| {
            let is_time = heading.ends_with("time") || heading == "overhead";
            heading.replace(' ', "_") + if is_time { "_ns" } else { "" }
        };
        writer.write_record(self.headings.iter().map(name)).expect("writing to memory");
        for row in &self.rows {
            let text = |cell: &Cell| {
                cell.raw_value.clone().unwrap_or_else(|| guard_formula(&cell.text).into_owned())
            };
            writer.write_record(row.iter().map(text)).expect("writing to memory");
        }
        String::from_utf8_lossy(&writer.into_inner().expect("writing to memory")).into_owned()
    }
}

/// Escapes the characters of `text` that Markdown would interpret.
pub fn escape_markdown(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let is_within_word = |index: usize| {
        let neighbours = [index.wrapping_sub(1), index + 1];
        neighbours.iter().all(|&next| chars.get(next).is_some_and(|c| c.is_alphanumeric()))
    };
    let escape = |(index, &c): (usize, &char)| match c {
        '_' if is_within_word(index) => c.to_string(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '@' => format!("\\{c}"),
        _ => c.to_string(),
    };
    chars.iter().enumerate().map(escape).collect()
}
