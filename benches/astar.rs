//! Prints how far A* reaches, and how many states its bound saves.

use std::time::Instant;

use waterjug_benches::{hardest, solver, three_jug_sets};
use waterjug_model::{Goal, Options, Puzzle, Rules, Setup, Start};

fn main() {
    reach();
    let (sets, mut random) = (three_jug_sets(), fastrand::Rng::with_seed(3));
    let setup = |capacities: &[u64], start: &Start| {
        Setup::new(capacities, start, Rules::ALL).expect("a valid setup")
    };
    saving(
        "hardest targets from empty",
        sets.iter().map(|set| hardest(&setup(set, &Start::default()))),
    );
    saving(
        "hardest targets from a random start",
        sets.iter().map(|set| {
            hardest(&setup(set, &Start::at(&set.map(|capacity| random.u64(..=capacity)))))
        }),
    );
    let whole_state = |set: &[u64; 3]| {
        let setup = setup(set, &Start::default());
        let unit = setup.reduced().unit;
        let mut state = set.map(|capacity| random.u64(..=capacity / unit) * unit);
        state[random.usize(..3)] = 0;
        Puzzle::new(setup, Goal::State(state.into())).expect("a valid puzzle")
    };
    saving("random whole states from empty", sets.iter().map(whole_state));
}

/// 100 seeded puzzles of 3 to 6 jugs up to 10^6. Half have a target that only the largest jug holds.
fn reach() {
    let (mut random, mut slowest, mut most_stored) = (fastrand::Rng::with_seed(4), 0_f64, 0);
    for index in 0..100 {
        let puzzle = loop {
            let mut capacities: Vec<u64> =
                (0..3 + index / 2 % 4).map(|_| random.u64(1..=1_000_000)).collect();
            capacities.sort_unstable_by(|a, b| b.cmp(a));
            let least = if index % 2 == 0 { 1 } else { capacities[1] + 1 };
            let target = random.u64(least..=capacities[0].max(least));
            random.shuffle(&mut capacities);
            if let Some(puzzle) =
                Puzzle::classic(&capacities, target).ok().filter(|puzzle| puzzle.precheck().is_ok())
            {
                break puzzle;
            }
        };
        let began = Instant::now();
        let answer = solver("astar").solve(&puzzle, &Options::default());
        slowest = slowest.max(began.elapsed().as_secs_f64());
        most_stored = most_stored.max(answer.counters.stored.unwrap_or_default());
        let plan = answer.outcome.plan().unwrap_or_else(|| panic!("no plan for {puzzle}"));
        assert!(puzzle.goal().is_met_by(&plan.state_after(puzzle.setup(), plan.costs().moves)));
    }
    println!(
        "100 puzzles up to 10^6: all solved, the slowest in {slowest:.2} s, with at most {most_stored} states stored"
    );
}

fn saving(name: &str, puzzles: impl Iterator<Item = Puzzle>) {
    let log_ratio = |puzzle: Puzzle| {
        let [bfs, astar] =
            ["bfs", "astar"].map(|name| solver(name).solve(&puzzle, &Options::default()));
        let [by_bfs, by_astar] =
            [&bfs, &astar].map(|answer| answer.outcome.plan().map(|plan| plan.costs().moves));
        assert!(by_bfs.is_some() && by_bfs == by_astar, "the two disagree on {puzzle}");
        (bfs.counters.expanded as f64 / astar.counters.expanded as f64).ln()
    };
    let logs: Vec<f64> = puzzles.map(log_ratio).collect();
    let mean = (logs.iter().sum::<f64>() / logs.len() as f64).exp();
    println!(
        "{name}: bfs expands {mean:.1}× the states that astar does (geometric mean of {})",
        logs.len()
    );
}
