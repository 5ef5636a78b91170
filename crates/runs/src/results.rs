//! Writing `results.csv`: one row for each puzzle and algorithm.

use itertools::join;
use strum::IntoEnumIterator;
use waterjug_model::{Counters, Status, get_objective_name};
use waterjug_verify::{Case, Finding, Method, Verdict};

use crate::{
    Manifest, OptionalColumn,
    cells::{CellBuffer, PuzzleFormat, WordCell, push_text},
};

/// The columns that follow the puzzle's in every run, in the order in which they are written.
const COLUMNS: &str = "algorithm,objective,status,moves,water,moved,expanded,generated,stored,\
    best_moves,best_water,best_moved,verdict,settled_by,shortest_plan_water,max_frontier";

/// Formats the rows of one run. Each worker thread has a clone.
///
/// Only names and plans can need quoting, so the other cells are copied directly, which is several
/// times faster than passing each through a CSV writer.
#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "the optional columns are independent")]
pub struct RowFormat {
    has_names: bool,
    has_prices: bool,
    has_plans: bool,
    has_local_minima: bool,
    puzzle: PuzzleFormat,
    buffer: CellBuffer,
    /// The cell of each possible value, by its index.
    algorithms: Vec<Vec<u8>>,
    statuses: Vec<WordCell>,
    verdicts: Vec<WordCell>,
    methods: Vec<WordCell>,
}

impl RowFormat {
    pub fn new(manifest: &Manifest) -> Self {
        let create_cell = |name: &String| {
            let mut cell = Vec::new();
            push_text(&mut cell, name);
            cell
        };
        Self {
            has_names: manifest.has_names,
            has_prices: manifest.has(OptionalColumn::Price),
            has_plans: manifest.has(OptionalColumn::Plan),
            has_local_minima: manifest.has(OptionalColumn::LocalMinimum),
            puzzle: PuzzleFormat::new(manifest),
            buffer: CellBuffer::default(),
            algorithms: manifest.algorithms.iter().map(create_cell).collect(),
            statuses: Status::iter().map(|status| WordCell::new(status.into())).collect(),
            verdicts: Verdict::iter().map(|verdict| WordCell::new(verdict.into())).collect(),
            methods: Method::iter().map(|method| WordCell::new(method.into())).collect(),
        }
    }

    pub(crate) fn format_header(&self) -> String {
        let prices = if self.has_prices { ",price,best_price" } else { "" };
        let plan = if self.has_plans { ",plan" } else { "" };
        let state = if self.has_local_minima { ",local_minimum" } else { "" };
        let names = if self.has_names { ",name,expected" } else { "" };
        format!("{},{COLUMNS}{prices}{plan}{state}{names}\n", self.puzzle.format_header())
    }

    /// Appends a row to `rows` for each of the `findings` about `case`.
    pub fn append_rows(&mut self, rows: &mut Vec<u8>, case: &Case, findings: &[Finding]) {
        let puzzle_cells = self.puzzle.format_cells(case);
        let mut name_cells = Vec::new();
        if self.has_names {
            push_text(&mut name_cells, case.name.as_deref().unwrap_or_default());
            push_text(&mut name_cells, &case.expected.as_ref().map_or_default(|key| key.to_key()));
        }
        for finding in findings {
            rows.extend_from_slice(puzzle_cells);
            rows.extend_from_slice(&self.algorithms[finding.algorithm]);
            let mut cells = self.buffer.start();
            cells.push_text(get_objective_name(finding.objective));
            cells.push_word(finding.status.map(|status| &self.statuses[status as usize]));
            cells.push_numbers(finding.costs.standard());
            let [expanded, generated, stored, max_frontier] = Counters::columns(finding.counters);
            cells.push_numbers([expanded, generated, stored]);
            cells.push_numbers(finding.best.standard());
            cells.push_word(Some(&self.verdicts[finding.verdict as usize]));
            cells.push_word(finding.settled_by.map(|method| &self.methods[method as usize]));
            cells.push_numbers([finding.shortest_plan_water]);
            cells.push_numbers([max_frontier]);
            if self.has_prices {
                cells.push_numbers([finding.costs.price, finding.best.price]);
            }
            rows.extend_from_slice(cells.into_bytes());
            if self.has_plans {
                push_text(rows, finding.plan.as_deref().unwrap_or_default());
            }
            if self.has_local_minima {
                push_text(
                    rows,
                    &finding.local_minimum.as_deref().map_or_default(|state| join(state, " ")),
                );
            }
            if self.has_names {
                rows.extend_from_slice(&name_cells);
            }
            // Each cell ends with a comma, and the last must not.
            rows.pop();
            rows.push(b'\n');
        }
    }
}
