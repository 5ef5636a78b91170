//! How large each kind of puzzle can be if `solve` is to answer within a second.

use std::time::{Duration, Instant};

use fastrand::Rng;
use itertools::join;
use waterjug::{Cost, Goal, Options, Place, Puzzle, Request, Rules, Setup, Start, Status};
use waterjug_model::{MAX_CAPACITY, format_thousands};

const JUGS: [usize; 4] = [2, 3, 4, 6];
const PUZZLES: u64 = 5;
const TIME_LIMIT: Duration = Duration::from_secs(1);
/// More than a second's worth, and far quicker to reach than the default limit.
const MAX_STATES: u32 = 8_000_000;

/// A kind's name, the cost to minimise, and how its puzzle is made from empty jugs and an amount.
type Kind = (&'static str, &'static str, fn(Setup, u64) -> (Setup, Goal));

const KINDS: [Kind; 8] = [
    ("one amount, fewest moves", "moves", one_amount),
    ("a total", "moves", |setup, amount| {
        let total = setup.capacities()[0] + amount;
        (setup, Goal::Amount(Place::Total, total))
    }),
    ("a whole state", "moves", |setup, amount| {
        let level = |(jug, capacity): (usize, &u64)| if jug == 0 { 0 } else { amount % capacity };
        let state = setup.capacities().iter().enumerate().map(level).collect();
        (setup, Goal::State(state))
    }),
    ("one amount, pour only", "moves", |setup, amount| {
        let mut capacities = *setup.capacities();
        capacities[0] = capacities[1..].iter().sum();
        let levels = (0..setup.jugs()).map(|jug| if jug == 0 { capacities[0] } else { 0 });
        let start = Start::at(&levels.collect::<Vec<_>>());
        one_amount(Setup::new(&capacities, &start, Rules::POUR_ONLY).unwrap(), amount)
    }),
    ("one amount, a state to avoid", "moves", |setup, amount| {
        let all_full = join(setup.capacities(), ",").parse().unwrap();
        one_amount(setup.avoiding(&all_full).unwrap(), amount)
    }),
    ("one amount, least water", "water", one_amount),
    ("one amount, least water moved", "moved", one_amount),
    ("one amount, prices", "fill=2,empty=1,pour=1", one_amount),
];

fn one_amount(setup: Setup, amount: u64) -> (Setup, Goal) {
    (setup, Goal::Amount(Place::Any, amount))
}

/// Whether a seeded puzzle, with coprime capacities from half of `size` to `size`, is answered in time.
fn is_answered(&(_, cost, make): &Kind, jugs: usize, size: u64, seed: u64) -> bool {
    let mut random = Rng::with_seed(seed);
    let amount = random.u64(1..size / 2);
    let draw =
        || Setup::classic(&(0..jugs).map(|_| random.u64(size / 2..=size)).collect::<Vec<_>>()).ok();
    let coprime = std::iter::from_fn(draw).find(|setup| setup.reduced().unit == 1).unwrap();
    let (setup, goal) = make(coprime, amount);
    let options = Options {
        max_states: Some(MAX_STATES),
        ..Options::minimizing(cost.parse::<Cost>().unwrap())
    };

    let began = Instant::now();
    let solution =
        Request { options, ..Request::default() }.solve(&Puzzle::new(setup, goal).unwrap());
    solution.unwrap().answer.outcome.status() != Status::GaveUp && began.elapsed() <= TIME_LIMIT
}

fn main() {
    println!("| Kind | {} |", join(JUGS.map(|jugs| format!("{jugs} jugs")), " | "));
    println!("| --- |{}", " ---: |".repeat(JUGS.len()));
    for kind in &KINDS {
        let reach = |jugs| {
            let in_time =
                |&size: &u64| (0..PUZZLES).all(|seed| is_answered(kind, jugs, size, seed));
            let sizes = (1..=18).flat_map(|power| [1, 3].map(|digit| digit * 10_u64.pow(power)));
            sizes
                .filter(|&size| size <= MAX_CAPACITY)
                .take_while(in_time)
                .last()
                .map_or("under 10".to_owned(), format_thousands)
        };
        println!("| {} | {} |", kind.0, join(JUGS.map(reach), " | "));
    }
}
