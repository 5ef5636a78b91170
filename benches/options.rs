//! The time for each generated successor with `--order` or `--avoid`, over that of the plain search.

use std::time::Instant;

use itertools::join;
use waterjug::{Puzzle, Tuning};
use waterjug_benches::Workload;
use waterjug_harness::Ranges;
use waterjug_runs::quantile;

const ROUND_COUNT: usize = 5;

/// An option changes how many successors a search generates, so the time is divided by that.
fn measure(workload: &Workload, tuning: &Tuning, algorithm: &str) -> f64 {
    let mut solver = tuning.algorithms(&[algorithm]).expect("a known algorithm")[0].solver();
    let (start_time, mut generated) = (Instant::now(), 0);
    workload.solve(&mut *solver, |answer| generated += answer.counters.generated.unwrap_or(0));
    start_time.elapsed().as_secs_f64() / generated as f64
}

fn avoid_full_jugs(puzzle: &Puzzle) -> Puzzle {
    let avoid = join(puzzle.setup().capacities(), " ").parse().expect("a state");
    let setup = puzzle.setup().clone().avoiding(&avoid).expect("the state fits");
    Puzzle::new(setup, puzzle.goal().clone()).expect("the jugs are the same")
}

fn main() {
    let usual = Tuning::default();
    let ordered = Tuning { order: "pour,empty".parse().expect("an order"), ..Tuning::default() };
    println!("| Work | Solver | `--order` | `--avoid` |\n| --- | --- | ---: | ---: |");
    for plain in [
        Workload::sweep("every two-jug puzzle up to 60", Ranges::up_to(60, 2)),
        Workload::whole_space(&[800_011, 600_011]),
        Workload::whole_space(&[353, 499, 601]),
        Workload::whole_space(&[31, 43, 59, 67]),
    ] {
        let avoiding = Workload {
            options: plain.options,
            ..Workload::new("", plain.puzzles.iter().map(avoid_full_jugs))
        };
        for algorithm in ["bfs", "dfs", "ucs"] {
            let [order, avoid] =
                [(&plain, &ordered), (&avoiding, &usual)].map(|(workload, tuning)| {
                    let compute_ratio = |()| {
                        measure(workload, tuning, algorithm) / measure(&plain, &usual, algorithm)
                    };
                    quantile([(); ROUND_COUNT].map(compute_ratio), 0.5).unwrap_or_default()
                });
            println!("| {} | `{algorithm}` | {order:.1}× | {avoid:.1}× |", plain.name);
        }
    }
}
