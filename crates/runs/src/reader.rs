//! Reading a run's CSV files, whose rows each begin with a puzzle.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    str::FromStr,
};

use csv::StringRecord;
use waterjug_model::{Jug, Levels, MAX_JUGS, Puzzle, PuzzleError, Setup, parse_capacity};
use waterjug_verify::{Case, Claim};

use crate::{RunError, cells::unguard_formula, error::WithPath};

/// Small enough that a merge can have one for each of a thousand shards.
const BUFFER_BYTES: usize = 1 << 14;

/// One of a run's CSV files, being read. Columns are found by name, and unknown ones are ignored.
pub(crate) struct CsvReader {
    path: PathBuf,
    reader: csv::Reader<Box<dyn Read + Send>>,
    header: StringRecord,
    record: StringRecord,
    previous: StringRecord,
    puzzle_columns: PuzzleColumns,
    case: Option<Case>,
    /// Whether the current row's puzzle differs from that of the row before.
    pub(crate) is_new_case: bool,
}

/// The index of each column that describes the puzzle.
#[derive(Default)]
struct PuzzleColumns {
    capacities: Vec<usize>,
    start: usize,
    rules: usize,
    avoid: Option<usize>,
    target: usize,
    minimize: usize,
    name: Option<usize>,
    expected: Option<usize>,
}

impl CsvReader {
    pub(crate) fn open(path: &Path) -> Result<Self, RunError> {
        Self::new(path, Box::new(File::open(path).with_path(path)?))
    }

    /// Reads `source`, which has the contents of the file at `path`.
    pub(crate) fn new(path: &Path, source: Box<dyn Read + Send>) -> Result<Self, RunError> {
        let mut reader =
            csv::ReaderBuilder::new().buffer_capacity(BUFFER_BYTES).from_reader(source);
        let header = reader.headers().with_path(path)?.clone();
        let mut file = Self {
            path: path.to_owned(),
            reader,
            header,
            record: StringRecord::new(),
            previous: StringRecord::new(),
            puzzle_columns: PuzzleColumns::default(),
            case: None,
            is_new_case: false,
        };
        let [_first_jug, start, rules, target, minimize] =
            file.find_columns(["a", "start", "rules", "target", "minimize"])?;
        let find_capacity = |jug: Jug| file.find_column(&jug.capacity_name());
        file.puzzle_columns = PuzzleColumns {
            capacities: Jug::first(MAX_JUGS).map_while(find_capacity).collect(),
            start,
            rules,
            avoid: file.find_column("avoid"),
            target,
            minimize,
            name: file.find_column("name"),
            expected: file.find_column("expected"),
        };
        Ok(file)
    }

    pub(crate) fn find_column(&self, name: &str) -> Option<usize> {
        self.header.iter().position(|column| column == name)
    }

    pub(crate) fn find_columns<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<[usize; N], RunError> {
        let mut columns = [0; N];
        for (column, name) in columns.iter_mut().zip(names) {
            let missing = || RunError::damaged(&self.path, format!("there is no column {name:?}"));
            *column = self.find_column(name).ok_or_else(missing)?;
        }
        Ok(columns)
    }

    /// Moves to the next row, and tells whether there was one.
    pub(crate) fn advance(&mut self) -> Result<bool, RunError> {
        std::mem::swap(&mut self.record, &mut self.previous);
        if !self.reader.read_record(&mut self.record).with_path(&self.path)? {
            return Ok(false);
        }

        // Neighbouring rows mostly share their puzzle, or its setup, which is then parsed only once.
        let PuzzleColumns { ref capacities, start, rules, avoid, target, minimize, name, expected } =
            self.puzzle_columns;
        let is_same = |&column: &usize| self.record.get(column) == self.previous.get(column);
        let is_same_setup =
            capacities.iter().all(is_same) && [start, rules].iter().chain(&avoid).all(is_same);
        let is_same_task =
            [Some(target), Some(minimize), name, expected].iter().flatten().all(is_same);
        self.is_new_case = !(is_same_setup && is_same_task);
        if self.is_new_case {
            let mut case =
                self.read_case(is_same_setup).map_err(|error| self.create_row_error(error))?;
            if let Some(column) = expected.filter(|&column| !self.get_text(column).is_empty()) {
                case.expected = Some(self.parse_with(column, Claim::from_key)?.into());
            }
            self.case = Some(case);
        }
        Ok(true)
    }

    fn read_case(&self, is_same_setup: bool) -> Result<Case, PuzzleError> {
        let columns = &self.puzzle_columns;
        let setup = match &self.case {
            Some(last) if is_same_setup => last.puzzle.setup().clone(),
            _ => self.read_setup()?,
        };
        let name = columns.name.and_then(|column| self.get_non_empty(column));
        Ok(Case {
            puzzle: Puzzle::new(setup, self.get_text(columns.target).parse()?)?,
            minimize: self.get_non_empty(columns.minimize).map(str::parse).transpose()?,
            name: name.map(|name| unguard_formula(name).into()),
            expected: None,
        })
    }

    fn read_setup(&self) -> Result<Setup, PuzzleError> {
        let columns = &self.puzzle_columns;
        let capacities = columns.capacities.iter().map_while(|&column| self.get_non_empty(column));
        let capacities: Levels = capacities.map(parse_capacity).collect::<Result<_, _>>()?;
        let start = self.get_text(columns.start).parse()?;
        let rules = self.get_text(columns.rules).parse()?;
        let avoid = columns.avoid.and_then(|column| self.get_non_empty(column));
        let avoid = avoid.map(str::parse).transpose()?.unwrap_or_default();
        Setup::new(&capacities, &start, rules)?.avoiding(&avoid)
    }

    pub(crate) fn case(&self) -> &Case {
        self.case.as_ref().expect("a row has been read")
    }

    /// The byte offset of the current row.
    pub(crate) fn offset(&self) -> u64 {
        self.record.position().map_or(0, csv::Position::byte)
    }

    #[inline]
    pub(crate) fn get_text(&self, column: usize) -> &str {
        &self.record[column]
    }

    fn get_non_empty(&self, column: usize) -> Option<&str> {
        Some(self.get_text(column)).filter(|text| !text.is_empty())
    }

    /// The cell in `column`, as `parse` reads it.
    #[inline]
    pub(crate) fn parse_with<T>(
        &self,
        column: usize,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, RunError> {
        parse(self.get_text(column)).ok_or_else(|| self.create_cell_error(column))
    }

    #[inline]
    pub(crate) fn parse<T: FromStr>(&self, column: usize) -> Result<T, RunError> {
        self.parse_with(column, |text| text.parse().ok())
    }

    /// The value of a cell that may be empty, in a column that the file may lack.
    #[inline]
    pub(crate) fn parse_optional<T: FromStr>(
        &self,
        column: impl Into<Option<usize>>,
    ) -> Result<Option<T>, RunError> {
        let column = column.into().filter(|&column| !self.get_text(column).is_empty());
        column.map(|column| self.parse(column)).transpose()
    }

    #[cold]
    fn create_cell_error(&self, column: usize) -> RunError {
        let (text, name) = (self.get_text(column), &self.header[column]);
        self.create_row_error(format!("{text:?} is not a valid {name}"))
    }

    fn create_row_error(&self, problem: impl std::fmt::Display) -> RunError {
        let row = self.record.position().map_or(0, csv::Position::record) + 1;
        RunError::damaged(&self.path, format!("row {row}: {problem}"))
    }
}
