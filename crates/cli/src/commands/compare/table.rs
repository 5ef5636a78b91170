//! The table of a comparison, when it is finished and while its rows come in.

use waterjug_harness::Compared;
use waterjug_model::{Counters, Status, get_objective_name};
use waterjug_report::{Cell, Table};
use waterjug_verify::Finding;

const COUNTER_HEADINGS: [&str; 4] = ["expanded", "generated", "stored", "max frontier"];

pub fn create(results: &[Compared]) -> Table {
    let has_prices = results.iter().any(|result| result.finding.costs.price.is_some());
    let headings = ["algorithm", "objective", "status", "moves", "water", "moved"].into_iter();
    let has_overhead =
        results.iter().any(|it| it.timing.as_ref().is_some_and(|it| it.overhead_ns.is_some()));
    let time_headings = &["time", "overhead", "dominated by"][..if has_overhead { 3 } else { 1 }];
    let rest = [&COUNTER_HEADINGS, time_headings, &["verdict", "branching"]].concat();
    let mut table = Table::new(headings.chain(has_prices.then_some("price")).chain(rest));
    for Compared { name, finding, timing } in results {
        let mut row = vec![
            Cell::text(name),
            Cell::text(get_objective_name(finding.objective)),
            Cell::text(finding.status.map_or("", Status::name)),
        ];
        row.extend(finding.costs.standard().map(Cell::count));
        row.extend(has_prices.then(|| Cell::count(finding.costs.price)));
        row.extend(Counters::columns(finding.counters).map(Cell::count));
        let time_cells = timing.as_ref().map_or_default(|timing| {
            let overhead = timing.overhead_ns.map(|overhead_ns| overhead_ns as f64);
            Cell::time_with_overhead(
                Some(timing.compute_solve_ns()),
                overhead,
                timing.is_dominated(),
            )
        });
        row.extend(time_cells.into_iter().take(time_headings.len()));
        row.push(Cell::text(finding.verdict));
        row.push(Cell::mean(compute_branching_factor(finding)));
        table.push(row);
    }
    table
}

/// The answers and the work as two tables, since side by side they are too wide for a page.
pub fn split_by_topic(table: Table) -> (Table, Table) {
    let time_headings = ["time", "overhead", "dominated by", "branching"];
    table.without_blank_columns().split_off(&[COUNTER_HEADINGS, time_headings].concat())
}

pub fn compute_branching_factor(finding: &Finding) -> Option<f64> {
    finding.counters?.compute_branching_factor(finding.costs.moves?)
}

/// The few columns that fit a terminal. A solver that has not answered yet has no finding.
pub fn format_partial(rows: &[(String, Option<Finding>)]) -> String {
    let mut table = Table::new(["algorithm", "status", "moves", "water", "expanded"]);
    for (name, finding) in rows {
        let finding = finding.as_ref();
        let status = finding.map_or("…", |finding| finding.status.map_or("", Status::name));
        let costs = finding.map_or_default(|finding| finding.costs);
        let expanded = finding.and_then(|finding| Some(finding.counters?.expanded));
        table.push([
            Cell::text(name),
            Cell::text(status),
            Cell::count(costs.moves),
            Cell::count(costs.water),
            Cell::count(expanded),
        ]);
    }
    table.to_text()
}
