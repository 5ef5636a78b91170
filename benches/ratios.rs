//! Prints each solver's speed over its peer's, as Markdown. An argument picks workloads by name.

use std::time::{Duration, Instant};

use waterjug_benches::{Workload, hardest, solver, three_jug_sets};
use waterjug_harness::{PuzzleSet, Ranges};
use waterjug_model::{Puzzle, Rules, Setup, Solver, Start, Status};
use waterjug_runs::quantile;

const ROUNDS: usize = 5;
const LEAST_BATCH: Duration = Duration::from_millis(20);
const SEARCHES: &[&str] = &["bfs", "dfs", "ucs"];
const SHALLOW: &[&str] = &["bfs", "ucs", "astar"];
const ALL: &[&str] = &["bfs", "dfs", "ucs", "astar"];
const OPTIMAL: &[&str] = &["bfs", "ucs"];

fn one(name: &str, capacities: &[u64], start: &str, rules: Rules, goal: &str) -> Workload {
    let start = if start.is_empty() { Ok(Start::default()) } else { start.parse() };
    let puzzle =
        start.and_then(|start| Puzzle::new(Setup::new(capacities, &start, rules)?, goal.parse()?));
    Workload::new(name, [puzzle.expect("a valid puzzle")])
}

fn classic(name: &str, capacities: &[u64], goal: &str) -> Workload {
    one(name, capacities, "", Rules::ALL, goal)
}

fn hardest_of(name: &str, sets: &[impl AsRef<[u64]>]) -> Workload {
    Workload::new(
        name,
        sets.iter().map(|set| hardest(&Setup::classic(set.as_ref()).expect("valid capacities"))),
    )
}

fn scattered(name: &str, count: usize, jugs: usize, largest: u64) -> Workload {
    let set =
        PuzzleSet::sampled(Ranges::up_to(largest, jugs), count as u64, 2).expect("a small sample");
    Workload::new(name, set.cases().map(|case| case.puzzle))
}
const WITH_BEZOUT: &[&str] = &["bfs", "dfs", "ucs", "bezout", "astar"];

type Race = (&'static str, fn(&str) -> Workload, &'static [&'static str]);

const RACES: &[Race] = &[
    (
        "every two-jug puzzle up to 60",
        |name| Workload::sweep(name, Ranges::up_to(60, 2)),
        &["bfs", "dfs", "ucs", "bezout"],
    ),
    ("whole space of 1000003 700001", |_| Workload::whole_space(&[1_000_003, 700_001]), SEARCHES),
    ("whole space of 401 557 709", |_| Workload::whole_space(&[401, 557, 709]), SEARCHES),
    ("whole space of 37 47 61 73", |_| Workload::whole_space(&[37, 47, 61, 73]), SEARCHES),
    ("whole space of 5 jugs", |_| Workload::whole_space(&[13, 17, 23, 29, 31]), OPTIMAL),
    ("whole space of 7 jugs", |_| Workload::whole_space(&[3, 5, 6, 7, 9, 11, 13]), OPTIMAL),
    (
        "whole space of 11 jugs",
        |_| Workload::whole_space(&[1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5]),
        OPTIMAL,
    ),
    (
        "hardest target of 1000003 700001",
        |name| hardest_of(name, &[[1_000_003, 700_001]]),
        &["bezout"],
    ),
    (
        "hardest targets of 20 three-jug sets",
        |name| hardest_of(name, &three_jug_sets()),
        &["bezout", "astar"],
    ),
    (
        "every three-jug puzzle up to 12",
        |name| Workload::sweep(name, Ranges::up_to(12, 3)),
        WITH_BEZOUT,
    ),
    (
        "100,000 random two-jug puzzles up to 200",
        |name| scattered(name, 100_000, 2, 200),
        WITH_BEZOUT,
    ),
    ("40 random three-jug puzzles up to 500", |name| scattered(name, 40, 3, 500), WITH_BEZOUT),
    ("40 random four-jug puzzles up to 80", |name| scattered(name, 40, 4, 80), WITH_BEZOUT),
    ("5 jugs, a whole state", |name| classic(name, &[11, 11, 4, 10, 21], "2,10,0,8,16"), ALL),
    (
        "7 jugs, a whole state",
        |name| classic(name, &[3, 5, 6, 8, 9, 11, 14], "1,0,4,0,0,2,0"),
        SHALLOW,
    ),
    (
        "11 small jugs, a whole state",
        |name| classic(name, &[1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7], "1,0,0,0,0,0,0,2,0,0,4"),
        SHALLOW,
    ),
    (
        "pour only, 20000 12001 7999",
        |name| one(name, &[20_000, 12_001, 7_999], "full,0,0", Rules::POUR_ONLY, "10000"),
        ALL,
    ),
    (
        "a start that is not empty",
        |name| one(name, &[211, 307, 401], "17,5,123", Rules::ALL, "B=150"),
        WITH_BEZOUT,
    ),
    (
        "a shared factor of 10^9",
        |name| classic(name, &[101, 157, 211].map(|c| c * 1_000_000_000), "77000000000"),
        WITH_BEZOUT,
    ),
    ("lopsided, 1 1000000", |name| classic(name, &[1, 1_000_000], "400000"), WITH_BEZOUT),
    (
        "huge capacities, a shallow goal",
        |name| classic(name, &[1, 1000, 1_000_000, 1_000_000_000_000], "0,999,999999,999999999999"),
        &["bfs", "astar"],
    ),
    (
        "huge capacities, two moves",
        |name| classic(name, &[400_009, 555_589, 710_009], "155580"),
        &["bfs", "bezout", "astar"],
    ),
];

/// Each solver with its peer. A* also meets breadth-first search, which shows what its bound gains.
fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    waterjug_benches::pairs().chain([("astar", "pathfinding-bfs")])
}

/// Seconds for one pass over the workload.
fn time(workload: &Workload, solver: &mut dyn Solver) -> f64 {
    let (began, mut passes) = (Instant::now(), 0);
    while began.elapsed() < LEAST_BATCH {
        (0..=passes).for_each(|_| workload.solve(solver, drop));
        passes = 2 * passes + 1;
    }
    began.elapsed().as_secs_f64() / f64::from(passes)
}

/// What a solver's answers must agree on with its peer's: the status and the promised cost.
fn answers(workload: &Workload, solver: &mut dyn Solver) -> Vec<(Status, Option<u128>)> {
    let (objective, mut answers) = (solver.objective(None), Vec::new());
    workload.solve(solver, |answer| {
        let cost = objective.zip(answer.outcome.plan()).map(|(cost, plan)| plan.costs().get(cost));
        answers.push((answer.outcome.status(), cost));
    });
    answers
}

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    println!(
        "| Work | Solver | Peer | Ours (ms) | Peer (ms) | Ratio | Range |\n| --- | --- | --- | ---: | ---: | ---: | ---: |"
    );
    // The filter is part of a row's name, or one of our algorithms.
    let is_chosen = |name: &str, algorithm: &str| name.contains(&filter) || algorithm == filter;
    let races = RACES.iter().filter(|race| race.2.iter().any(|each| is_chosen(race.0, each)));
    for (name, make, algorithms) in races {
        let mut workload = make(name);
        workload.options.max_states = Some(50_000_000);
        for (ours, peer) in
            pairs().filter(|pair| algorithms.contains(&pair.0) && is_chosen(name, pair.0))
        {
            let mut solvers = [ours, peer].map(solver);
            let [own_answers, peer_answers] =
                solvers.each_mut().map(|solver| answers(&workload, solver.as_mut()));
            assert!(own_answers == peer_answers, "{ours} and {peer} disagree on {name}");
            assert!(
                own_answers.iter().all(|answer| answer.0 != Status::GaveUp),
                "{ours} gave up on {name}"
            );

            let rounds = [(); ROUNDS]
                .map(|()| solvers.each_mut().map(|solver| time(&workload, solver.as_mut())));
            let at = |value: fn([f64; 2]) -> f64, fraction| {
                quantile(rounds.map(value), fraction).unwrap_or_default()
            };
            let [ratio, least, most] =
                [0.5, 0.0, 1.0].map(|fraction| at(|[ours, peer]| peer / ours, fraction));
            let (own_ms, peer_ms) =
                (at(|times| times[0], 0.5) * 1e3, at(|times| times[1], 0.5) * 1e3);
            println!(
                "| {name} | `{ours}` | `{peer}` | {own_ms:.4} | {peer_ms:.4} | {ratio:.1}× | {least:.1}–{most:.1} |"
            );
        }
    }
}
