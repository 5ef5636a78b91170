//! Tables of puzzles, as spreadsheets and people save them.

mod columns;

use std::collections::HashSet;

use csv::{StringRecord, StringRecordsIntoIter};
use waterjug_model::{format_thousands, parse_amount};

use self::columns::{Columns, normalize_headings};
use crate::{Defaults, PuzzleFile, ReadError, format_encoding_hint};

const MAX_PUZZLES: usize = 1_000_000;
const MAX_LINE_BYTES: usize = 1 << 20;
/// The header must be among this many rows. Those above it are titles and notes.
const MAX_HEADER_ROWS: usize = 100;
const TOTAL_LABELS: [&str; 5] = ["total", "totals", "grand total", "sum", "итого"];

/// Parses a comma-, semicolon- or tab-delimited table with the columns `a`, `b`, … and `target`.
pub fn read_puzzle_table(text: &str, defaults: &Defaults) -> Result<PuzzleFile, ReadError> {
    if let Some(index) = text.lines().position(|line| line.len() > MAX_LINE_BYTES) {
        let message = "it is longer than 1 MiB; put one puzzle on each line";
        return Err(ReadError::new(message).at_line(index + 1));
    }
    let locate = |error: ReadError, record: &_| error.at_line(find_line_number(record, text));
    let (header, mut records) = find_header(text).ok_or_else(|| {
        let message = "no row has the headings a and target; begin with a row such as a,b,target";
        ReadError::new(format!("{message}{}", format_encoding_hint(text)))
    })?;
    let columns = Columns::new(&header).map_err(|error| locate(error, &header))?;
    let mut cases = Vec::new();
    let mut setups = HashSet::new();
    let mut totals = Totals::default();
    while let Some(record) = records.next() {
        let record = record.map_err(ReadError::new)?;
        let is_last = records.reader().position().byte() == text.len() as u64;
        if is_last && has_unclosed_quote(&record, text) {
            let message = "a quote is opened here and never closed; close or remove it";
            return Err(locate(ReadError::new(message), &record));
        }
        if record.iter().all(str::is_empty) || totals.matches_row(&record) {
            continue;
        }
        totals.add_row(&record);
        if cases.len() == MAX_PUZZLES {
            let limit = format_thousands(MAX_PUZZLES);
            return Err(ReadError::new(format!("it has more than {limit} puzzles; split it")));
        }
        let case = columns.parse_row(&record, defaults, &mut setups);
        cases.push(case.map_err(|error| locate(error, &record))?);
    }
    if cases.is_empty() {
        let message = "no puzzles follow the header; add a row for each";
        return Err(locate(ReadError::new(message), &header));
    }
    Ok(PuzzleFile { cases, ignored_columns: columns.ignored })
}

/// An unclosed quote makes one cell of all the lines after it.
fn has_unclosed_quote(last_record: &StringRecord, text: &str) -> bool {
    let spans_lines = last_record.iter().any(|cell| cell.contains('\n'));
    spans_lines && text[get_offset(last_record)..].matches('"').count() % 2 == 1
}

fn get_offset(record: &StringRecord) -> usize {
    record.position().and_then(|position| usize::try_from(position.byte()).ok()).unwrap_or(0)
}

fn find_line_number(record: &StringRecord, text: &str) -> usize {
    // A record's offset is before any blank lines that the CSV reader skipped.
    let (before, after) = text.split_at(get_offset(record));
    let blank_line_count = after.bytes().take_while(|&byte| byte == b'\n').count();
    before.matches('\n').count() + blank_line_count + 1
}

/// The delimiter is the first under which some row has the required headings.
fn find_header(text: &str) -> Option<(StringRecord, StringRecordsIntoIter<&[u8]>)> {
    let is_header = |record: &StringRecord| {
        let headings = normalize_headings(record);
        ["a", "target"].iter().all(|&name| headings.iter().any(|heading| heading == name))
    };
    b",;\t".iter().find_map(|&delimiter| {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true).trim(csv::Trim::All);
        let mut records = builder.from_reader(text.as_bytes()).into_records();
        let header = records.by_ref().take(MAX_HEADER_ROWS).flatten().find(is_header)?;
        Some((header, records))
    })
}

/// The sum of the integers in each column so far. A spreadsheet puts a row of these under a table.
#[derive(Default)]
struct Totals(Vec<u128>);

impl Totals {
    fn add_row(&mut self, row: &StringRecord) {
        self.0.resize(self.0.len().max(row.len()), 0);
        for (sum, cell) in self.0.iter_mut().zip(row) {
            *sum += u128::from(parse_amount(cell).unwrap_or(0));
        }
    }

    /// Whether `row` has a label such as "Total", and nothing else but these sums. A puzzle that is
    /// merely named so has other numbers.
    fn matches_row(&self, row: &StringRecord) -> bool {
        let is_label =
            |cell: &str| TOTAL_LABELS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
        let is_sum = |column: usize, cell: &str| {
            parse_amount(cell).is_ok_and(|number| self.0.get(column) == Some(&number.into()))
        };
        let is_match = |(column, cell): (usize, &str)| {
            cell.is_empty() || is_sum(column, cell) || is_label(cell)
        };
        row.iter().enumerate().all(is_match) && row.iter().any(is_label)
    }
}
