//! Well-known puzzles, for every algorithm that promises their answer.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use waterjug::{ALGORITHMS, Algorithm};

use waterjug_model::{Cost, Options, Place, Puzzle, Status};
use waterjug_test_support::{parse_puzzle, solve};
use waterjug_verify::StateGraph;

#[track_caller]
fn assert_optimum(puzzle: &Puzzle, cost: Cost, expected: Option<(u128, u128)>) {
    let mut answered = 0;
    for mut solver in ALGORITHMS.iter().map(Algorithm::solver) {
        let outcome = solver.solve(puzzle, &Options::minimizing(cost)).outcome;
        if solver.objective(Some(cost)) == Some(cost) && outcome.status() != Status::Unsupported {
            let found = outcome.plan().map(|plan| (plan.costs().get(cost), plan.costs().moves));
            assert_eq!(found, expected, "{} on {puzzle}", solver.name());
            answered += 1;
        }
    }
    assert!(answered >= 2);
}

#[test]
fn fewest_moves_are_the_known_ones() {
    let known = [
        (parse_puzzle(&[5, 3], "", "", "4"), 6),
        (parse_puzzle(&[5, 3], "", "", "A=4"), 6),
        (parse_puzzle(&[4, 3], "", "", "2"), 4),
        (parse_puzzle(&[4, 3], "", "", "A=2"), 6),
        (parse_puzzle(&[7, 5], "", "", "1"), 8),
        (parse_puzzle(&[5, 3], "", "", "5,3"), 2),
        (parse_puzzle(&[8, 5, 3], "full,0,0", "pour", "4,4,0"), 7),
        (parse_puzzle(&[8, 5, 3], "full,0,0", "pour", "4"), 6),
        // Tartaglia's puzzle, from Dudeney's Amusements in Mathematics.
        (parse_puzzle(&[24, 13, 11, 5], "full,0,0,0", "pour", "8,8,8,0"), 6),
        (parse_puzzle(&[0], "", "", "0"), 0),
    ];
    for (puzzle, moves) in known {
        assert_optimum(&puzzle, Cost::Moves, Some((moves, moves)));
    }
}

#[test]
fn shortest_plan_can_use_more_water() {
    let puzzle = parse_puzzle(&[5, 3], "", "", "4");
    assert_eq!(
        solve("bfs", &puzzle, &Options::default()).outcome.plan().unwrap().costs().water,
        10
    );
    assert_optimum(&puzzle, Cost::Water, Some((9, 8)));
    assert_optimum(&puzzle, Cost::Moved, Some((19, 6)));
}

#[test]
fn even_jugs_measure_no_odd_amount() {
    for goal in ["3", "5"] {
        assert_optimum(&parse_puzzle(&[4, 6], "", "", goal), Cost::Moves, None);
    }
}

#[test]
fn graphs_have_their_known_sizes() {
    let size = |puzzle: Puzzle| {
        let graph = StateGraph::build(puzzle.setup(), 100, 1000).unwrap();
        (graph.states().len(), graph.edge_count())
    };
    assert_eq!(size(parse_puzzle(&[5, 3], "", "", "0")), (16, 58));
    assert_eq!(size(parse_puzzle(&[4, 3], "", "", "0")), (14, 50));
    assert_eq!(size(parse_puzzle(&[8, 5, 3], "full,0,0", "pour", "0")).0, 16);
}

#[test]
fn astar_solves_puzzles_beyond_bfs() {
    let known: [(&[u64], u64, u64); 6] = [
        (&[401, 557, 709], 496, 65),
        (&[401, 557, 709, 997], 707, 31),
        (&[4001, 5557, 7109], 7052, 198),
        (&[40_009, 55_579, 71_011], 55_510, 1097),
        (&[4001, 5557, 7109, 8111, 9973], 3919, 38),
        (&[400_009, 555_589, 710_009], 330_935, 2036),
    ];
    for (capacities, target, moves) in known {
        let puzzle = Puzzle::classic(capacities, target).unwrap();
        let answer = solve("astar", &puzzle, &Options::default());
        assert_eq!(answer.outcome.plan().unwrap().costs().moves, moves.into());
        assert_eq!(answer.counters.expanded, moves);
        assert_eq!(waterjug::solve(&puzzle).into_plan().unwrap().costs().moves, moves.into());
    }
}

#[test]
fn astar_stays_cheap_on_easy_puzzles_of_huge_or_many_jugs() {
    let huge =
        parse_puzzle(&[1, 1000, 1_000_000, 1_000_000_000_000], "", "", "0,999,999999,999999999999");
    let many = parse_puzzle(&[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], "", "", "1,0,0,0,0,0,0,2,0,0,0");
    for (puzzle, moves) in [(huge, 9), (many, 4)] {
        let answer =
            solve("astar", &puzzle, &Options { max_states: Some(50_000), ..Options::default() });
        assert_eq!(answer.outcome.plan().map(|plan| plan.costs().moves), Some(moves), "{puzzle}");
    }
}

#[test]
fn one_search_gives_every_amount_with_its_least_cost() {
    let setup = parse_puzzle(&[5, 3], "", "", "0").setup().clone();
    let found = waterjug::amounts(&setup, Place::Any, &Options::minimizing(Cost::Water)).unwrap();
    let least: Vec<_> = found
        .least
        .iter()
        .map(|(amount, path_cost)| (*amount, path_cost.cost, path_cost.moves))
        .collect();
    assert_eq!(least, [(0, 0, 0), (1, 6, 4), (2, 5, 2), (3, 3, 1), (4, 9, 8), (5, 5, 1)]);
    assert!(found.is_complete);
}

#[test]
fn automatic_choice_takes_the_faster_solver() {
    for (capacities, goal, cost, expected) in [
        (&[749, 514, 957][..], "0,444,623", "moves", "bfs"),
        (&[3, 5, 6, 8, 9, 11, 14], "1,0,4,0,0,2,0", "moves", "bidirectional"),
        (&[1009, 1433, 2087, 2711, 3313], "0,424,0,0,1009", "moves", "astar"),
        (&[1_000_000_007, 999_999_937], "12345", "fill=2,empty=2,pour=2", "bezout"),
        (&[5, 3], "4", "fill=2,empty=2,pour=1", "ucs"),
    ] {
        let cost: Cost = cost.parse().unwrap();
        let request =
            waterjug::Request { options: Options::minimizing(cost), ..Default::default() };
        let solution = request.solve(&parse_puzzle(capacities, "", "", goal)).unwrap();
        assert_eq!((solution.algorithm.as_str(), solution.objective), (expected, Some(cost)));
        assert!(solution.into_plan().is_some());
    }
}

#[test]
fn default_state_limit_is_higher_for_a_compact_search() {
    static MAX_STATES: AtomicU64 = AtomicU64::new(0);
    let options = Options {
        on_progress: Some(|progress| MAX_STATES.store(progress.max_states, Relaxed)),
        precheck: false,
        ..Options::default()
    };
    for (algorithm, expected) in [("bfs", 50_000_000), ("dfs", 50_000_000), ("ucs", 18_000_000)] {
        solve(algorithm, &parse_puzzle(&[40_009, 30_011], "", "", "50000"), &options);
        assert_eq!(MAX_STATES.swap(0, Relaxed), expected, "{algorithm}");
    }
}
