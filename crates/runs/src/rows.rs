//! Reading `results.csv` row by row.

use std::{num::ParseIntError, str::FromStr};

use waterjug_model::{Cost, Counters, Levels, MAX_JUGS, PerCost, get_objective_name};
use waterjug_verify::{Case, Finding};

use crate::{Manifest, RunError, cells::unguard_formula, reader::CsvReader};

pub struct Rows {
    pub(crate) file: CsvReader,
    columns: Columns,
    algorithms: Vec<String>,
    /// The algorithms seen for the current puzzle. A repeat begins a new puzzle, since a puzzle file
    /// may list one twice.
    seen_algorithms: Vec<usize>,
    count: u64,
}

/// The index of each column. It is optional if an earlier format lacks it, or only some runs have it.
struct Columns {
    algorithm: usize,
    objective: usize,
    status: usize,
    costs: ([usize; 3], Option<usize>),
    counters: [usize; 3],
    best: ([usize; 3], Option<usize>),
    verdict: usize,
    settled_by: Option<usize>,
    shortest_plan_water: Option<usize>,
    max_frontier: Option<usize>,
    plan: Option<usize>,
    local_minimum: Option<usize>,
}

/// A cell that has a level for each jug.
struct State(Box<Levels>);

impl FromStr for State {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        let levels: Result<Levels, _> = text.splitn(MAX_JUGS, ' ').map(u64::from_str).collect();
        Ok(Self(levels?.into()))
    }
}

impl Rows {
    pub(crate) fn new(file: CsvReader, manifest: &Manifest) -> Result<Self, RunError> {
        let [algorithm, objective, status] =
            file.find_columns(["algorithm", "objective", "status"])?;
        let columns = Columns {
            algorithm,
            objective,
            status,
            costs: (file.find_columns(["moves", "water", "moved"])?, file.find_column("price")),
            counters: file.find_columns(["expanded", "generated", "stored"])?,
            best: (
                file.find_columns(["best_moves", "best_water", "best_moved"])?,
                file.find_column("best_price"),
            ),
            verdict: file.find_columns(["verdict"])?[0],
            settled_by: file.find_column("settled_by"),
            shortest_plan_water: file.find_column("shortest_plan_water"),
            max_frontier: file.find_column("max_frontier"),
            plan: file.find_column("plan"),
            local_minimum: file.find_column("local_minimum"),
        };
        let algorithms = manifest.algorithms.clone();
        Ok(Self { file, columns, algorithms, seen_algorithms: Vec::new(), count: 0 })
    }

    /// The manifest's algorithms, followed by any others that the rows have named.
    pub fn algorithms(&self) -> &[String] {
        &self.algorithms
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The puzzle of the latest row.
    pub fn case(&self) -> &Case {
        self.file.case()
    }

    /// Whether the latest row is the first of its puzzle.
    pub(crate) fn begins_case(&self) -> bool {
        self.seen_algorithms.len() == 1
    }

    /// Whether the latest row is the one that belongs at `index` among its puzzle's rows.
    pub(crate) fn is_at(&self, index: usize) -> bool {
        self.seen_algorithms.len() == index + 1 && self.seen_algorithms[index] == index
    }

    /// Reads the next row, and returns its finding, or `None` at the end.
    pub fn read_row(&mut self) -> Result<Option<Finding>, RunError> {
        let Self { file, columns, algorithms, seen_algorithms, count } = self;
        if !file.advance()? {
            return Ok(None);
        }
        *count += 1;
        let name = unguard_formula(file.get_text(columns.algorithm));
        let algorithm = get_or_insert_index(name, algorithms);
        if file.is_new_case || seen_algorithms.contains(&algorithm) {
            seen_algorithms.clear();
        }
        seen_algorithms.push(algorithm);

        let [expanded, generated, stored] = columns.counters;
        let (stored, max_frontier) =
            (file.parse_optional(stored)?, file.parse_optional(columns.max_frontier)?);
        let (expanded, generated) =
            (file.parse_optional(expanded)?, file.parse_optional(generated)?);
        // The prices themselves are in the column `minimize`.
        let parse_objective = |name: &str| {
            let mut objectives = Cost::measured(file.case().minimize).map(Some).chain([None]);
            objectives.find(|&objective| get_objective_name(objective) == name)
        };
        Ok(Some(Finding {
            algorithm,
            objective: file.parse_with(columns.objective, parse_objective)?,
            status: file.parse_optional(columns.status)?,
            costs: read_costs(file, columns.costs)?,
            counters: expanded.map(|expanded| Counters {
                expanded,
                generated,
                stored,
                max_frontier,
            }),
            best: read_costs(file, columns.best)?,
            shortest_plan_water: file.parse_optional(columns.shortest_plan_water)?,
            verdict: file.parse(columns.verdict)?,
            settled_by: file.parse_optional(columns.settled_by)?,
            plan: file.parse_optional(columns.plan)?,
            local_minimum: file
                .parse_optional::<State>(columns.local_minimum)?
                .map(|state| state.0),
            explanation: None,
            remarks: None,
        }))
    }

    /// Reads up to the first row of the next puzzle, and returns that puzzle, or `None` at the end.
    pub fn read_case(&mut self) -> Result<Option<Case>, RunError> {
        while self.read_row()?.is_some() {
            if self.begins_case() {
                return Ok(Some(self.case().clone()));
            }
        }
        Ok(None)
    }
}

/// The index of `name` in `names`, to which it is added if it is new.
pub(crate) fn get_or_insert_index(name: &str, names: &mut Vec<String>) -> usize {
    names.iter().position(|known| known == name).unwrap_or_else(|| {
        names.push(name.to_owned());
        names.len() - 1
    })
}

#[inline]
fn read_costs(
    file: &CsvReader,
    ([moves, water, moved], price): ([usize; 3], Option<usize>),
) -> Result<PerCost<Option<u128>>, RunError> {
    Ok(PerCost {
        moves: file.parse_optional(moves)?,
        water: file.parse_optional(water)?,
        moved: file.parse_optional(moved)?,
        price: file.parse_optional(price)?,
    })
}
