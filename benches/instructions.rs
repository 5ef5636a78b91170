//! Fixed workloads for `scripts/count-instructions.sh`. With no argument it lists their names, and
//! with a name it runs that one.

use std::hint::black_box;

use waterjug_benches::{Workload, solver};
use waterjug_harness::{PuzzleSet, Ranges, Settings, create_factory, sweep};
use waterjug_runs::{Manifest, RowFormat};
use waterjug_verify::{Case, Finding};

const DEFAULT_ALGORITHMS: [&str; 4] = ["bfs", "dfs", "ucs", "bezout"];

/// Solves, verifies and formats the rows of `set` on one thread.
fn run_sweep(set: &PuzzleSet) {
    let factories = DEFAULT_ALGORITHMS.map(|name| create_factory(move || solver(name)));
    let algorithms = DEFAULT_ALGORITHMS.map(str::to_owned).into();
    let format = RowFormat::new(&Manifest { jugs: set.jugs(), algorithms, ..Manifest::default() });
    let settings = Settings { threads: std::num::NonZero::<usize>::MIN, ..Settings::default() };
    let append = |(format, rows): &mut (RowFormat, Vec<u8>), case: &Case, findings: &[Finding]| {
        format.append_rows(rows, case, findings);
    };
    let create_chunk = || (format.clone(), Vec::new());
    let Ok(()) = sweep(set.cases(), &factories, &settings, create_chunk, append, |chunk| {
        black_box(chunk);
        Ok::<(), !>(())
    });
}

fn main() {
    let selected = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let offer = |name: &str, run: &dyn Fn()| match &selected {
        None => println!("{name}"),
        Some(selected) if selected == name => run(),
        Some(_) => {}
    };
    for (max, jug_count) in [(40, 2), (10, 3)] {
        offer(&format!("sweep of {jug_count} jugs up to {max}"), &|| {
            run_sweep(&PuzzleSet::all(Ranges::up_to(max, jug_count), 1.0).expect("a small set"));
        });
    }
    offer("sweep of a sample", &|| {
        run_sweep(&PuzzleSet::sampled(Ranges::up_to(3000, 2), 50, 1).expect("a small set"));
    });
    for name in ["bfs", "dfs", "ucs", "astar", "bezout"] {
        offer(&format!("{name} on small puzzles"), &|| {
            Workload::sweep("", Ranges::up_to(30, 2)).solve(&mut *solver(name), drop);
        });
    }
    for name in ["bfs", "dfs", "ucs"] {
        for capacities in [&[101, 131, 157][..], &[7, 9, 11, 13, 14]] {
            offer(&format!("{name} on a whole space of {} jugs", capacities.len()), &|| {
                Workload::whole_space(capacities).solve(&mut *solver(name), drop);
            });
        }
    }
}
