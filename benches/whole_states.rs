//! How long `solve` takes on a whole state of many jugs, where it searches from both ends.

use std::time::Instant;

use fastrand::Rng;
use waterjug::{Goal, Options, Puzzle, Request, Setup, Status};

const PUZZLE_COUNT: usize = 100;
/// More than a second's worth, and far quicker to reach than the default limit.
const MAX_STATES: u32 = 8_000_000;

/// Capacities from half of `size` to `size`, and random levels with one jug empty or full.
fn create_puzzle(random: &mut Rng, jug_count: usize, size: u64) -> Puzzle {
    let capacities: Vec<u64> = (0..jug_count).map(|_| random.u64(size / 2..=size)).collect();
    let mut levels: Vec<u64> = capacities.iter().map(|&capacity| random.u64(..=capacity)).collect();
    let jug = random.usize(..jug_count);
    levels[jug] = capacities[jug] * random.u64(..2);
    Puzzle::new(Setup::classic(&capacities).unwrap(), Goal::State(levels)).unwrap()
}

fn main() {
    let options = Options { max_states: Some(MAX_STATES), ..Options::default() };
    let request =
        Request { algorithm: waterjug::find("bidirectional").ok(), options, ..Request::default() };
    for (jug_count, size) in [(5, 60), (6, 30)] {
        let random = &mut Rng::with_seed(7);
        let measure_seconds = |_| {
            let (puzzle, began) = (create_puzzle(random, jug_count, size), Instant::now());
            let status = request.solve(&puzzle).unwrap().answer.outcome.status();
            if status == Status::GaveUp { f64::INFINITY } else { began.elapsed().as_secs_f64() }
        };
        let mut times: Vec<f64> = (0..PUZZLE_COUNT).map(measure_seconds).collect();
        times.sort_by(f64::total_cmp);
        let (median, count) = (times[PUZZLE_COUNT / 2], times.partition_point(|&time| time <= 1.0));
        println!(
            "{jug_count} jugs up to {size}: median {median:.2} s; {count} of {PUZZLE_COUNT} within a second"
        );
    }
}
