//! Writing the cells that `results.csv` and `timing.csv` share.

use core::fmt::NumBuffer;
use std::{borrow::Cow, sync::LazyLock};

use itertools::join;
use waterjug_model::{Cost, Goal, Jug, Place, Setup};
use waterjug_verify::Case;

use crate::{Manifest, OptionalColumn};

fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Puts an apostrophe before text that a spreadsheet would otherwise run as a formula.
pub fn guard_formula(text: &str) -> Cow<'_, str> {
    if looks_like_formula(text) { format!("'{text}").into() } else { text.into() }
}

pub fn unguard_formula(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(text)
}

/// Appends a user's text as a cell, and a comma.
pub(crate) fn push_text(line: &mut Vec<u8>, text: &str) {
    if text.is_empty() {
        return line.push(b',');
    }
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(line);
    writer.write_field(guard_formula(text).as_bytes()).expect("writing to memory");
    writer.write_field("").expect("writing to memory");
}

/// A cell and its comma, padded to `N` bytes. Copying a constant length takes no call and no branch.
#[derive(Clone, Debug)]
pub(crate) struct PaddedCell<const N: usize> {
    bytes: [u8; N],
    length: u8,
}

pub(crate) type WordCell = PaddedCell<24>;

impl<const N: usize> PaddedCell<N> {
    pub(crate) fn new(text: &str) -> Self {
        let mut bytes = [b','; N];
        bytes[..text.len()].copy_from_slice(text.as_bytes());
        Self { bytes, length: (text.len() + 1).try_into().expect("N is below 256") }
    }
}

/// The cells of the numbers from 0, which are most of a sweep's.
static SMALL_NUMBERS: LazyLock<Vec<PaddedCell<8>>> = LazyLock::new(|| {
    (0..10_000_u16)
        .map(|number| PaddedCell::new(number.format_into(&mut NumBuffer::new())))
        .collect()
});

/// It has room for 40 cells of the largest number.
const BUFFER_BYTES: usize = 40 * 40;

/// Room for the numbers and words of one row.
#[derive(Clone, Debug)]
pub(crate) struct CellBuffer([u8; BUFFER_BYTES]);

impl Default for CellBuffer {
    fn default() -> Self {
        Self([0; BUFFER_BYTES])
    }
}

impl CellBuffer {
    #[inline]
    pub(crate) fn start(&mut self) -> CellWriter<'_> {
        CellWriter { buffer: &mut self.0, length: 0, small_numbers: &SMALL_NUMBERS }
    }
}

/// Writes cells that need no quoting, each with its comma. `None` is an empty cell.
pub(crate) struct CellWriter<'a> {
    buffer: &'a mut [u8; BUFFER_BYTES],
    length: usize,
    small_numbers: &'a [PaddedCell<8>],
}

impl<'a> CellWriter<'a> {
    #[inline(always)]
    pub(crate) fn push_word<const N: usize>(&mut self, cell: Option<&PaddedCell<N>>) {
        let Some(cell) = cell else { return self.push_text("") };
        self.buffer[self.length..self.length + N].copy_from_slice(&cell.bytes);
        self.length += usize::from(cell.length);
    }

    #[inline(always)]
    pub(crate) fn push_text(&mut self, text: &str) {
        self.buffer[self.length..self.length + text.len()].copy_from_slice(text.as_bytes());
        self.buffer[self.length + text.len()] = b',';
        self.length += text.len() + 1;
    }

    #[inline(always)]
    pub(crate) fn push_numbers(
        &mut self,
        numbers: impl IntoIterator<Item = Option<impl Into<u128>>>,
    ) {
        for number in numbers {
            match number.map(Into::into) {
                None => self.push_text(""),
                Some(number) if let Ok(index) = usize::try_from(number) => {
                    match self.small_numbers.get(index) {
                        None => self.push_text(index.format_into(&mut NumBuffer::new())),
                        cell => self.push_word(cell),
                    }
                }
                Some(number) => self.push_text(number.format_into(&mut NumBuffer::new())),
            }
        }
    }

    #[inline]
    pub(crate) fn into_bytes(self) -> &'a [u8] {
        &self.buffer[..self.length]
    }
}

/// Formats puzzles' cells, doing the work for a setup once for all its targets.
#[derive(Clone, Debug)]
pub(crate) struct PuzzleFormat {
    jugs: usize,
    has_avoid: bool,
    setup: Option<Setup>,
    setup_length: usize,
    cells: Vec<u8>,
}

impl PuzzleFormat {
    pub(crate) fn new(manifest: &Manifest) -> Self {
        let has_avoid = manifest.has(OptionalColumn::Avoid);
        Self { jugs: manifest.jugs, has_avoid, setup: None, setup_length: 0, cells: Vec::new() }
    }

    pub(crate) fn format_header(&self) -> String {
        let capacities = join(Jug::first(self.jugs).map(Jug::capacity_name), ",");
        let avoid = if self.has_avoid { ",avoid" } else { "" };
        format!("{capacities},start,rules{avoid},target,minimize")
    }

    /// The cells of `case`, each followed by a comma.
    pub(crate) fn format_cells(&mut self, case: &Case) -> &[u8] {
        let setup = case.puzzle.setup();
        let cells = &mut self.cells;
        if self.setup.as_ref() != Some(setup) {
            let capacities = (0..self.jugs).map(|jug| join(setup.capacities().get(jug), ""));
            let avoided = setup.avoided().iter().map(|state| join(state, " "));
            cells.clear();
            capacities.for_each(|capacity| push_words(cells, &capacity));
            push_words(cells, &join(setup.start(), " "));
            push_words(cells, &join(setup.rules().names(), " "));
            if self.has_avoid {
                push_words(cells, &join(avoided, "|"));
            }
            self.setup = Some(setup.clone());
            self.setup_length = cells.len();
        }
        cells.truncate(self.setup_length);
        match case.puzzle.goal() {
            Goal::Amount(Place::Any, amount) => {
                push_words(cells, amount.format_into(&mut NumBuffer::new()));
            }
            goal => push_words(cells, &goal.to_string()),
        }
        match case.minimize {
            Some(prices @ Cost::Price(_)) => push_words(cells, &prices.to_string()),
            standard => push_words(cells, standard.map_or("", Cost::name)),
        }
        cells
    }
}

/// Appends `text` with a space for each comma, so that it needs no quoting, and then a comma.
#[inline]
fn push_words(line: &mut Vec<u8>, text: &str) {
    line.extend(text.bytes().map(|byte| if byte == b',' { b' ' } else { byte }));
    line.push(b',');
}
