//! Heatmaps with a cell for each pair of capacities.

use waterjug_charts::{Body, Dimension, Heatmap, Unit};
use waterjug_runs::Kind;

use super::Content;
use crate::statistics::{Grid, GridCell, RunStatistics};

const MAX_CELLS_PER_SIDE: u64 = 200;

pub(super) fn build_hardest(stats: &RunStatistics) -> Content {
    if stats.solvable == 0 {
        return Err("no puzzle is known to be solvable".to_owned());
    }
    let value = Dimension::linear("moves", Unit::Count);
    let note = "The most moves that any of the run's targets needs, by the reference.";
    build_heatmap(stats, value, note, |cell| cell.hardest.map(|moves| moves as f64))
}

pub(super) fn build_measurable(stats: &RunStatistics) -> Content {
    let options = &stats.manifest.options;
    if options.contains_key("moves")
        || options.get("targets").is_some_and(|targets| targets == "hardest")
        || options.get("only").is_some_and(|only| only.contains("solvable"))
    {
        return Err("the run keeps only solvable puzzles".to_owned());
    }
    let value = Dimension::linear("targets", Unit::Percent).extend_to(100.0);
    let note = "Of the run's targets, the share that has a plan, by the reference.";
    build_heatmap(stats, value, note, |cell| {
        Some(100.0 * cell.solvable as f64 / (cell.solvable + cell.impossible) as f64)
    })
}

fn build_heatmap(
    stats: &RunStatistics,
    value: Dimension,
    note: &str,
    get_value: fn(&GridCell) -> Option<f64>,
) -> Content {
    let grid = prepare_grid(stats)?;
    let cell_size = grid.shifts.map(|shift| 1 << shift);
    let mut cells = Vec::new();
    for (key, cell) in &grid.cells {
        let capacities = [0, 1].map(|axis| key[axis] * cell_size[axis]);
        cells.push((capacities, if cell.unsettled == 0 { get_value(cell) } else { None }));
    }
    cells.sort_by_key(|&(capacities, _)| capacities);
    if cells.iter().all(|(_, value)| value.is_none()) {
        return Err("no pair of capacities has all its targets settled".to_owned());
    }

    let mut note = note.to_owned();
    if let Some(only) = stats.manifest.options.get("only") {
        note = format!("{note} White: left out by --only {only}.");
    }
    if cell_size != [1, 1] {
        note = format!("{note} Each cell covers {} × {} pairs.", cell_size[0], cell_size[1]);
    }
    if cells.iter().any(|(_, value)| value.is_none()) {
        note += " Grey: no target has a plan, or some are not settled.";
    }
    Ok((Body::Heatmap(Heatmap { cells, cell_size, value }), note))
}

/// The run's grid with few enough cells to draw, or why it makes no heatmap.
fn prepare_grid(stats: &RunStatistics) -> Result<Grid, &'static str> {
    let mut grid = stats.grid.clone();
    if !stats.jug_counts.iter().eq(&[2]) {
        return Err("it needs a run of two-jug puzzles");
    }
    let options = &stats.manifest.options;
    let is_selection = options.contains_key("sample") || options.contains_key("puzzles");
    let has_holes = (grid.cells.len() as u128)
        < u128::from(grid.measure_side(0)) * u128::from(grid.measure_side(1));
    // A filter's gaps, such as the half that `--only sorted` drops, are left blank.
    let is_filtered = stats.manifest.kind == Kind::Sweep && options.contains_key("only");
    if is_selection || (has_holes && !is_filtered) {
        return Err("it needs every pair of capacities in a range, not a selection");
    }
    if grid.cells.len() < 2 {
        return Err("the run has only one pair of capacities");
    }
    while grid.measure_side(0).max(grid.measure_side(1)) > MAX_CELLS_PER_SIDE {
        grid.coarsen();
    }
    Ok(grid)
}
