//! The table that `bench` prints: a row for each algorithm and size.

use waterjug_charts::format_bytes;
use waterjug_harness::SizeGroup;
use waterjug_report::{Cell, Table, format_ratio};
use waterjug_runs::{Growth, Timing, quantile};

const NOTE: &str = "Speed over peer is the time of the pathfinding crate's search over ours: \
                        the median, minimum and maximum for each size.";

/// A larger size is written as a power of ten.
const MAX_PLAIN_SIZE: u64 = 1_000_000;

pub fn create(groups: &[SizeGroup], algorithms: &[String], timings: &[Timing]) -> Table {
    let time_headings =
        ["jugs", "capacity", "algorithm", "median time", "overhead", "dominated by"];
    let other_headings = ["peak memory", "speed over peer", "min", "max"];
    let mut table = Table::new(time_headings.into_iter().chain(other_headings));
    for group in groups {
        add_rows(&mut table, group, algorithms, timings);
    }
    table
}

/// What the columns about peers mean, if any algorithm is run beside its peer.
pub fn get_note(algorithms: &[String]) -> Option<&'static str> {
    let mut peers = algorithms.iter().filter_map(|name| find_peer(name));
    peers.any(|peer| algorithms.iter().any(|name| name == peer)).then_some(NOTE)
}

fn find_peer(name: &str) -> Option<&'static str> {
    waterjug::find(name).ok()?.peer
}

fn add_rows(table: &mut Table, group: &SizeGroup, algorithms: &[String], timings: &[Timing]) {
    let get_timings = |name| {
        let is_in_group = |timing: &&Timing| {
            timing.rung == Some(group.size) && timing.case.puzzle.setup().jugs() == group.jugs
        };
        timings.iter().filter(is_in_group).filter(move |timing| timing.algorithm == name)
    };
    let get_times = |name| get_timings(name).map(Timing::compute_solve_ns);
    for name in algorithms.iter().map(String::as_str) {
        let growth = Growth::measure_time(timings, name, group.jugs);
        let Some(point) = growth.find_point(group.size) else { continue };
        let compute_median = |get_value: fn(&Timing) -> Option<u64>| {
            quantile(get_timings(name).filter_map(get_value).map(|value| value as f64), 0.5)
        };
        let overhead = compute_median(|timing| timing.overhead_ns);
        let peer_times = find_peer(name).into_iter().flat_map(get_times);
        let speedups: Vec<f64> =
            peer_times.zip(get_times(name)).map(|(peer, own)| peer / own).collect();

        let mut row =
            vec![Cell::count(Some(group.jugs as u64)), format_size(group.size), Cell::text(name)];
        row.extend(Cell::time_with_overhead(Some(point.median), overhead, point.is_dominated));
        row.push(compute_median(|timing| timing.peak_bytes).map_or_default(format_memory));
        let spread = [0.5, 0.0, 1.0].map(|fraction| quantile(speedups.iter().copied(), fraction));
        row.extend(spread.map(|it| it.map_or_default(|it| Cell::number(format_ratio(it), it))));
        table.push(row);
    }
}

fn format_size(size: u64) -> Cell {
    if size > MAX_PLAIN_SIZE {
        Cell::number(format!("{size:e}"), size)
    } else {
        Cell::count(Some(size))
    }
}

/// Memory is counted in pages, so none means less than one.
fn format_memory(memory: f64) -> Cell {
    Cell::number(if memory > 0.0 { format_bytes(memory) } else { "< 4 kB".to_owned() }, memory)
}
