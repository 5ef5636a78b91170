//! Prints how long the closed form and the reference's arithmetic take. An argument picks rows by name.

use std::time::Instant;

use waterjug_benches::{Workload, solver};
use waterjug_harness::Ranges;
use waterjug_model::{Cost, Options, Puzzle, Status};
use waterjug_runs::quantile;
use waterjug_test_support::Shape;
use waterjug_verify::{Case, Reference, verify_claim};

const LARGEST: u64 = 1_000_000_000_000_000_000;

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let seed = std::env::var("SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1);
    let mut random = fastrand::Rng::with_seed(seed);
    let mut draw = |count: usize, jugs: usize, largest: u64, shapes: &[Shape]| -> Vec<Puzzle> {
        (0..count)
            .map(|index| shapes[index % shapes.len()].create_puzzle(jugs, largest, &mut random))
            .collect()
    };

    for (jugs, max) in [(2, 60), (3, 30)] {
        let name = format!("solve every puzzle of {jugs} jugs up to {max}");
        if name.contains(&filter) {
            mean_times(&Workload::sweep(&name, Ranges::up_to(max, jugs)));
        }
    }
    println!("| Work | Puzzles | Not settled | Median (µs) | Slowest (µs) |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    let row = |name: String, puzzles: Vec<Puzzle>, time: fn(&Puzzle) -> Option<f64>| {
        if name.contains(&filter) {
            spread(&name, &puzzles, time);
        }
    };
    for (jugs, count) in [(3, 6000), (4, 6000), (5, 300), (6, 300), (8, 120)] {
        row(
            format!("solve {jugs} jugs of any shape"),
            draw(count, jugs, LARGEST, &Shape::ALL),
            solve,
        );
    }
    for (jugs, count) in [(5, 200), (6, 200), (7, 200), (8, 200), (10, 20), (12, 20)] {
        row(
            format!("solve {jugs} random jugs"),
            draw(count, jugs, LARGEST, &[Shape::Random]),
            solve,
        );
    }
    for power in [2, 4, 6] {
        let puzzles = draw(20, 16, 10_u64.pow(power), &[Shape::Random]);
        row(format!("solve 16 random jugs up to 10^{power}"), puzzles, solve);
    }
    for (jugs, power) in [(2, 18), (3, 12), (4, 6), (5, 6), (8, 6)] {
        let puzzles = draw(100, jugs, 10_u64.pow(power), &[Shape::Random]);
        row(format!("verify {jugs} random jugs up to 10^{power}"), puzzles, verify);
    }
    for jugs in [3, 4, 5] {
        let puzzles = draw(30, jugs, 1_000_000, &Shape::ALL);
        row(format!("verify {jugs} jugs of any shape up to 10^6"), puzzles, verify);
    }
}

/// Each solver's mean time for a puzzle, as the least of five alternating rounds.
fn mean_times(workload: &Workload) {
    let names = ["bezout", "bfs", "dfs", "ucs"];
    let mut least = [f64::INFINITY; 4];
    for _ in 0..5 {
        for (name, least) in names.iter().zip(&mut least) {
            let mut solver = solver(name);
            let began = Instant::now();
            workload.solve(solver.as_mut(), drop);
            *least = least.min(began.elapsed().as_secs_f64() * 1e9 / workload.puzzles.len() as f64);
        }
    }
    let times = names.iter().zip(least).map(|(name, time)| format!("{name} {time:.0} ns"));
    println!("{}: {}\n", workload.name, itertools::join(times, ", "));
}

fn spread(name: &str, puzzles: &[Puzzle], time: fn(&Puzzle) -> Option<f64>) {
    let times: Vec<f64> = puzzles.iter().filter_map(time).collect();
    let at = |fraction| quantile(times.iter().copied(), fraction).unwrap_or(f64::NAN) * 1e6;
    let unsettled = puzzles.len() - times.len();
    println!("| {name} | {} | {unsettled} | {:.1} | {:.1} |", puzzles.len(), at(0.5), at(1.0));
}

/// The seconds that `bezout` takes, unless it gives up. It is the least of a few tries, so that a
/// pause of the machine is not taken for a slow puzzle.
fn solve(puzzle: &Puzzle) -> Option<f64> {
    let mut bezout = solver("bezout");
    let mut once = |_| {
        bezout.clear_cache();
        let began = Instant::now();
        let status = bezout.solve(puzzle, &Options::default()).outcome.status();
        (status != Status::GaveUp).then(|| began.elapsed().as_secs_f64())
    };
    (0..3).try_fold(f64::INFINITY, |least, round| Some(least.min(once(round)?)))
}

/// The seconds until `bezout`'s answer has a passing verdict, if it gets one.
fn verify(puzzle: &Puzzle) -> Option<f64> {
    let answer = solver("bezout").solve(puzzle, &Options::default());
    let case = Case::new(puzzle.clone(), None);
    let began = Instant::now();
    let finding = verify_claim(
        &case,
        Some(Cost::Moves),
        answer.outcome.into(),
        &mut Reference::new(puzzle.setup()),
    );
    assert!(!finding.verdict.is_failure(), "{puzzle}: {finding:?}");
    finding.verdict.is_pass().then(|| began.elapsed().as_secs_f64())
}
