//! The searches do exactly what their textbook forms do, whatever state and table they use.

use std::{
    collections::{BTreeSet, HashMap, HashSet, VecDeque},
    sync::atomic::{AtomicU64, Ordering},
};

use proptest::prelude::*;
use waterjug::{ALGORITHMS, Algorithm, MoveOrder, Tuning};
use waterjug_model::{
    Cost, Event, Goal, Levels, MAX_CAPACITY, Options, Place, Puzzle, Setup, Start, Status,
};

use waterjug_test_support::{create_config, list_successors, parse_puzzle, solve};

use crate::{
    properties::any_puzzle,
    tuning::{any_cost, any_order, puzzle_with_avoided_states},
};

const NO_PRECHECK: Options = Options {
    minimize: None,
    max_states: None,
    max_work: None,
    precheck: false,
    on_progress: None,
};
/// The searches are compared until they hold this many states, so that any space will do.
const MAX_STATES: usize = 400;

/// 1 to 16 jugs, each of any magnitude up to a random one, so that every shape of state turns up.
fn puzzle_of_any_shape() -> impl Strategy<Value = Puzzle> {
    let jugs = prop_oneof![3 => 1..=4_usize, 1 => 5..=16_usize];
    let bits = prop::sample::select(&[2_u32, 4, 16, 17, 21, 22, 32, 33, 60][..]);
    let capacities = (jugs, bits).prop_flat_map(|(jugs, bits)| {
        let largest = MAX_CAPACITY.min((1 << bits) - 1);
        prop::collection::vec(
            (prop_oneof![1..=largest, 1..=3_u64, Just(largest)], any::<u64>()),
            jugs,
        )
    });
    let rules = ["fill,empty,pour", "fill,empty,pour", "pour", "fill,pour", "empty,pour"];
    (capacities, prop::sample::select(rules.to_vec()), any::<bool>()).prop_map(
        |(jugs, rules, from_empty)| {
            let capacities: Vec<u64> = jugs.iter().map(|jug| jug.0).collect();
            let levels: Vec<u64> = jugs.iter().map(|jug| jug.1 % (jug.0 + 1)).collect();
            let start = if from_empty { Start::default() } else { Start::at(&levels) };
            let setup = Setup::new(&capacities, &start, rules.parse().unwrap()).unwrap();
            let target = capacities[0].abs_diff(2 * capacities[capacities.len() - 1]);
            Puzzle::new(setup, Goal::Amount(Place::Any, target)).unwrap()
        },
    )
}

/// Returns whether the search is over, at a goal or at the limit.
fn recursive_dfs(
    puzzle: &Puzzle,
    moves: &MoveOrder,
    state: Levels,
    reached: &mut HashSet<Levels>,
    order: &mut Vec<Levels>,
) -> bool {
    if reached.len() > MAX_STATES || puzzle.goal().is_met_by(&state) {
        return true;
    }
    order.push(state);
    list_successors(puzzle, moves, state)
        .into_iter()
        .any(|(_, next)| reached.insert(next) && recursive_dfs(puzzle, moves, next, reached, order))
}

fn textbook_dfs(puzzle: &Puzzle, moves: &MoveOrder) -> Vec<Levels> {
    let start = *puzzle.setup().start();
    let mut order = Vec::new();
    recursive_dfs(puzzle, moves, start, &mut HashSet::from([start]), &mut order);
    order
}

fn textbook_bfs(puzzle: &Puzzle, moves: &MoveOrder) -> Vec<Levels> {
    let start = *puzzle.setup().start();
    let mut reached = HashSet::from([start]);
    let mut frontier = VecDeque::from([start]);
    let mut order = Vec::new();
    while reached.len() <= MAX_STATES
        && !reached.iter().any(|state| puzzle.goal().is_met_by(state))
        && let Some(state) = frontier.pop_front()
    {
        order.push(state);
        let children = list_successors(puzzle, moves, state).into_iter().map(|(_, next)| next);
        frontier.extend(children.filter(|&next| reached.insert(next)));
    }
    order
}

/// The frontier is ordered by cost, then moves, then the order in which states were first reached.
fn textbook_ucs(puzzle: &Puzzle, moves: &MoveOrder, objective: Cost) -> Vec<Levels> {
    let start = *puzzle.setup().start();
    let mut reached = HashMap::from([(start, (0_u128, 0, 0))]);
    let mut frontier = BTreeSet::from([(reached[&start], start)]);
    let mut order = Vec::new();
    while reached.len() <= MAX_STATES
        && let Some(((cost, depth, _), state)) = frontier.pop_first()
        && !puzzle.goal().is_met_by(&state)
    {
        order.push(state);
        for (step, next) in list_successors(puzzle, moves, state) {
            let known = reached.get(&next).copied();
            let age = known.map_or(reached.len(), |(_, _, age)| age);
            let key = (cost + u128::from(objective.of(step)), depth + 1, age);
            if known.is_none_or(|known| key < known) {
                frontier.remove(&(known.unwrap_or(key), next));
                frontier.insert((key, next));
                reached.insert(next, key);
            }
        }
    }
    order
}

fn expansions(
    algorithm: &str,
    puzzle: &Puzzle,
    moves: &MoveOrder,
    minimize: Option<Cost>,
) -> Vec<Levels> {
    let options = Options { minimize, max_states: MAX_STATES.try_into().ok(), ..NO_PRECHECK };
    let mut order = Vec::new();
    let tuning = Tuning { order: moves.clone(), ..Tuning::default() };
    tuning.algorithms(&[algorithm]).unwrap()[0].solver().trace(puzzle, &options, &mut |event| {
        if let Event::Expand { state, .. } = event {
            order.push(state);
        }
    });
    order
}

proptest! {
    #![proptest_config(create_config(1000))]

    #[test]
    fn searches_expand_states_in_textbook_order(
        puzzle in prop_oneof![any_puzzle(), puzzle_of_any_shape(), puzzle_with_avoided_states()],
        moves in prop_oneof![Just(MoveOrder::default()), any_order()],
        asked in any_cost(),
    ) {
        prop_assert_eq!(expansions("dfs", &puzzle, &moves, None), textbook_dfs(&puzzle, &moves));
        prop_assert_eq!(expansions("bfs", &puzzle, &moves, None), textbook_bfs(&puzzle, &moves));
        for cost in Cost::measured(Some(asked)) {
            prop_assert_eq!(expansions("ucs", &puzzle, &moves, Some(cost)), textbook_ucs(&puzzle, &moves, cost));
        }
    }
}

proptest! {
    #![proptest_config(create_config(300))]

    /// Neither a trace nor the tables that earlier puzzles left may change a search.
    #[test]
    fn counters_depend_only_on_the_puzzle(earlier in puzzle_of_any_shape(), puzzle in any_puzzle(), limit in 1..2000_u32) {
        let options = Options { max_states: Some(limit), ..NO_PRECHECK };
        let other_goal = Puzzle::new(puzzle.setup().clone(), "total=1".parse().unwrap()).unwrap();
        let is_our_search = |algorithm: &&Algorithm| !algorithm.is_peer() && algorithm.name != "bezout";
        for &Algorithm { name, .. } in ALGORITHMS.iter().filter(is_our_search) {
            let fresh = solve(name, &puzzle, &options);
            prop_assert!(fresh.counters.stored.is_some_and(|stored| stored <= limit.into()));
            let mut solver = waterjug::find(name).unwrap().solver();
            solver.solve(&earlier, &options);
            solver.solve(&other_goal, &options);
            for answer in [solver.solve(&puzzle, &options), solver.trace(&puzzle, &options, &mut |_| {}).unwrap()] {
                prop_assert_eq!((answer.outcome.status(), answer.counters), (fresh.outcome.status(), fresh.counters), "{}", name);
            }
        }
    }
}

/// These start out hashed and move to an array, or stay hashed, with each shape of state.
#[test]
fn whole_space_has_the_same_size_for_every_search() {
    let spaces = [
        parse_puzzle(&[50_021, 30_011], "7,9", "", "total=99999"),
        parse_puzzle(&[61, 83, 101], "1,2,3", "", "total=99999"),
        parse_puzzle(&[11, 13, 17, 19], "", "", "total=99999"),
        parse_puzzle(&[3001, 1999, 1009], "full,5,5", "pour", "total=99999"),
        parse_puzzle(&[1 << 40, 301, 199], "0,100,100", "pour", "total=99999"),
        parse_puzzle(&[29, 17, 13, 7], "full,3,3,3", "pour", "total=99999"),
        parse_puzzle(&[1 << 59, 1 << 58, 7, 5], "9,9,0,0", "empty,pour", "total=99999"),
        parse_puzzle(&[300, 2, 3, 4, 5], "", "", "total=99999"),
        parse_puzzle(&[1, 1, 1, 1, 1, 2, 2, 2, 3], "", "", "total=99999"),
        parse_puzzle(&[1 << 40, 1, 1, 2, 3], "9,0,0,0,0", "empty,pour", "total=99999"),
    ];
    for puzzle in spaces {
        let states = waterjug_verify::StateGraph::build(puzzle.setup(), 1 << 20, 1 << 24)
            .unwrap()
            .states()
            .len() as u64;
        assert!(states <= puzzle.setup().max_state_count());
        for name in ["bfs", "dfs", "ucs", "astar", "pathfinding-bfs", "pathfinding-astar"] {
            let answer = solve(name, &puzzle, &NO_PRECHECK);
            assert_eq!(
                (answer.outcome.status(), answer.counters.expanded),
                (Status::Impossible, states),
                "{name} on {puzzle}"
            );
        }
    }
}

#[test]
fn every_search_gives_up_at_its_limit() {
    let puzzle = parse_puzzle(&[1009, 997], "", "", "500,0");
    let options = Options { max_states: Some(20), ..NO_PRECHECK };
    for name in waterjug::names().filter(|&name| name != "bezout") {
        assert_eq!(solve(name, &puzzle, &options).outcome.status(), Status::GaveUp, "{name}");
    }
}

/// A peer generates several times as many successors as it holds states, and is not charged for them.
#[test]
fn every_search_finishes_a_space_that_just_fits_its_limit() {
    let puzzle = parse_puzzle(&[5, 7, 9, 11], "", "", "total=99");
    let states = solve("bfs", &puzzle, &NO_PRECHECK).counters.stored.unwrap().try_into().unwrap();
    for name in waterjug::names()
        .filter(|name| !["bezout", "bidirectional", "hill-climbing"].contains(name))
    {
        let status = |limit| {
            let options = Options { max_states: Some(limit), ..NO_PRECHECK };
            solve(name, &puzzle, &options).outcome.status()
        };
        assert_eq!(status(states), Status::Impossible, "{name}");
        assert_eq!(status(states - 1), Status::GaveUp, "{name}");
    }
}

#[test]
fn long_search_reports_its_progress() {
    static MAX_STORED: AtomicU64 = AtomicU64::new(0);
    let options = Options {
        on_progress: Some(|progress| MAX_STORED.store(progress.stored, Ordering::Relaxed)),
        ..NO_PRECHECK
    };
    let puzzle = parse_puzzle(&[50_021, 30_011], "", "", "total=99999");
    for name in ["bfs", "dfs", "ucs", "pathfinding-bfs"] {
        let states = solve(name, &puzzle, &options).counters.expanded;
        let reported = MAX_STORED.swap(0, Ordering::Relaxed);
        assert!((states / 2..=states).contains(&reported), "{name} reported {reported}");
    }
}
