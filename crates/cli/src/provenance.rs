//! What a run records about how it was made.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use waterjug_harness::{PuzzleSet, SolverFactory};
use waterjug_runs::{FORMAT, Kind, Machine, Manifest, OptionalColumn, compute_file_checksum};

use crate::args::CommandLine;

/// The options that decide a run's rows, by name.
#[derive(Default)]
pub struct OptionValues(BTreeMap<String, String>);

impl OptionValues {
    /// Records `option`, unless it has no value.
    pub fn record(&mut self, option: &str, value: Option<impl ToString>) {
        self.0.extend(value.map(|value| (option.to_owned(), value.to_string())));
    }
}

/// The manifest of a run on one thread.
pub fn create_manifest(
    kind: Kind,
    OptionValues(options): OptionValues,
    set: &PuzzleSet,
    factories: &[SolverFactory],
) -> Result<Manifest> {
    let build = std::env::current_exe()
        .and_then(|path| compute_file_checksum(&path, None))
        .context("cannot read this program to identify its build")?;
    let cases = set.list_representative_cases();
    let avoids_states = cases.iter().any(|case| !case.puzzle.setup().avoided().is_empty());
    let has_prices = cases.iter().any(|case| case.get_objective_cost().is_price());
    let algorithms: Vec<String> =
        factories.iter().map(|create| create().name().to_owned()).collect();
    let is_local_search = |name: &String| {
        let base_name = name.split_once(':').map_or(&**name, |(base_name, _)| base_name);
        waterjug::find(base_name).is_ok_and(|algorithm| algorithm.is_local_search())
    };
    let columns = [
        avoids_states.then_some(OptionalColumn::Avoid),
        has_prices.then_some(OptionalColumn::Price),
        options.contains_key("with-plans").then_some(OptionalColumn::Plan),
        algorithms.iter().any(is_local_search).then_some(OptionalColumn::LocalMinimum),
    ];
    Ok(Manifest {
        format: FORMAT,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        build,
        kind,
        command: format_command_line(),
        has_names: options.contains_key("puzzles"),
        optional_columns: columns.into_iter().flatten().collect(),
        options,
        algorithms,
        jugs: set.jugs(),
        puzzles: set.count(),
        machine: Machine::current(1),
        ..Manifest::default()
    })
}

/// This command as it could be typed again.
pub fn format_command_line() -> String {
    let arguments = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    CommandLine(arguments.collect()).to_string()
}
