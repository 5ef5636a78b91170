//! Searches without a visited set, and the size of every search's frontier, against textbook forms.

use std::collections::BTreeSet;

use waterjug::{
    Answer, Cost, Event, Levels, MoveOrder, Options, Puzzle, SearchLists, Status, Tuning,
};
use waterjug_test_support::{choose_cost, create_random_puzzle, list_successors, parse_puzzle};

const MAX_NODES: u32 = 300;
const OPTIONS: Options = Options {
    minimize: None,
    max_states: Some(MAX_NODES),
    max_work: Some(2000),
    precheck: false,
    on_progress: None,
};

/// What a search did: the states that it expanded, and the largest size of its frontier.
#[derive(Debug, Default, PartialEq)]
struct Observed {
    expansions: Vec<Levels>,
    max_frontier: u64,
}

/// The answer, and what the trace shows. Tracing must not change the answer.
fn observe(
    name: &str,
    is_tree_search: bool,
    puzzle: &Puzzle,
    options: &Options,
) -> (Answer, Observed) {
    let mut solver =
        Tuning { is_tree_search, ..Tuning::default() }.algorithms(&[name]).unwrap()[0].solver();
    let (mut observed, mut lists) = (Observed::default(), SearchLists::default());
    let traced = solver.trace(puzzle, options, &mut |event| {
        // A bidirectional search's frontier has the start before any event says so.
        let has_start = matches!(event, Event::AddGoal(..));
        lists.update(&event);
        let size = lists.queue().len() + lists.stack().len() + usize::from(has_start);
        observed.max_frontier = observed.max_frontier.max(size as u64);
        if let Event::Expand { state, .. } = event {
            observed.max_frontier = observed.max_frontier.max(1);
            observed.expansions.push(state);
        }
    });
    let answer = solver.solve(puzzle, options);
    assert_eq!(traced.unwrap().counters, answer.counters, "{name} on {puzzle}");
    (answer, observed)
}

/// Expands the cheapest node, for at most `MAX_NODES`. Returns whether it ended by itself.
fn search_tree_by_cost(
    puzzle: &Puzzle,
    cost: Cost,
    tests_on_generation: bool,
    order: &mut Vec<Levels>,
) -> bool {
    let mut frontier = BTreeSet::from([(0, 0, 0, *puzzle.setup().start())]);
    let mut node_count = 1;
    while let Some((g, moves, _, state)) =
        frontier.pop_first().filter(|node| !puzzle.goal().is_met_by(&node.3))
    {
        order.push(state);
        for (step, next) in list_successors(puzzle, &MoveOrder::default(), state) {
            node_count += 1;
            if node_count > MAX_NODES || (tests_on_generation && puzzle.goal().is_met_by(&next)) {
                return node_count <= MAX_NODES;
            }
            frontier.insert((g + cost.of(step), moves + 1, node_count, next));
        }
    }
    true
}

/// Recursive depth-limited search that checks only `path`. Returns whether it found a goal.
fn search_paths(puzzle: &Puzzle, path: &[Levels], limit: usize, observed: &mut Observed) -> bool {
    let state = *path.last().unwrap();
    observed.max_frontier = observed.max_frontier.max(path.len() as u64);
    if puzzle.goal().is_met_by(&state) || path.len() > limit {
        return puzzle.goal().is_met_by(&state);
    }
    observed.expansions.push(state);
    list_successors(puzzle, &MoveOrder::default(), state).into_iter().any(|(_, next)| {
        !path.contains(&next) && search_paths(puzzle, &[path, &[next]].concat(), limit, observed)
    })
}

fn iter_unsolved_puzzles(count: usize) -> impl Iterator<Item = (Puzzle, Cost)> {
    let mut random = fastrand::Rng::with_seed(1);
    let all = std::iter::repeat_with(move || {
        (create_random_puzzle(&mut random), choose_cost(&mut random))
    });
    all.filter(|(puzzle, _)| !puzzle.is_solved_at_start()).take(count)
}

#[test]
fn queue_searches_expand_every_path_in_order() {
    for (puzzle, cost) in iter_unsolved_puzzles(600) {
        for (name, cost) in [("bfs", Cost::Moves), ("ucs", cost)] {
            let (answer, observed) =
                observe(name, true, &puzzle, &Options { minimize: Some(cost), ..OPTIONS });
            let mut expected = Vec::new();
            let has_ended = search_tree_by_cost(&puzzle, cost, name == "bfs", &mut expected);
            assert_eq!(observed.expansions, expected, "{name} on {puzzle}");
            assert_eq!(answer.outcome.status() != Status::GaveUp, has_ended, "{name} on {puzzle}");
        }
    }
}

#[test]
fn depth_first_searches_check_only_their_path() {
    let mut compared_count = 0;
    for (puzzle, _) in iter_unsolved_puzzles(600) {
        for name in ["dfs", "iddfs"] {
            let (answer, observed) = observe(name, true, &puzzle, &OPTIONS);
            if answer.outcome.status() == Status::GaveUp {
                continue;
            }
            let mut expected = Observed::default();
            for limit in if name == "dfs" { usize::MAX..=usize::MAX } else { 1..=usize::MAX } {
                let is_found =
                    search_paths(&puzzle, &[*puzzle.setup().start()], limit, &mut expected);
                if is_found || expected.max_frontier <= limit as u64 {
                    assert_eq!(
                        is_found,
                        answer.outcome.status() == Status::Solved,
                        "{name} on {puzzle}"
                    );
                    break;
                }
            }
            assert_eq!(observed, expected, "{name} on {puzzle}");
            assert_eq!(answer.counters.stored, Some(expected.max_frontier), "{name} on {puzzle}");
            compared_count += 1;
        }
    }
    assert!(compared_count > 800, "{compared_count}");
}

#[test]
fn tree_search_answers_are_verified_or_give_up() {
    for (puzzle, cost) in iter_unsolved_puzzles(400) {
        let tuning = Tuning { is_tree_search: true, max_depth: Some(4), ..Tuning::default() };
        let case = waterjug::Case::new(puzzle, Some(cost));
        let mut reference = waterjug_verify::Reference::new(case.puzzle.setup());
        for algorithm in
            tuning.algorithms(&["bfs", "dfs", "ucs", "astar", "greedy", "iddfs"]).unwrap()
        {
            let finding = waterjug_test_support::solve_and_verify(
                &mut *algorithm.solver(),
                &case,
                OPTIONS,
                &mut reference,
            );
            assert!(
                finding.verdict.is_pass() || finding.status == Some(Status::GaveUp),
                "{} on {case}: {finding:?}",
                algorithm.name()
            );
        }
    }
}

#[test]
fn max_frontier_is_the_largest_frontier_in_the_trace() {
    for (puzzle, cost) in iter_unsolved_puzzles(300) {
        let options = Options { minimize: Some(cost), max_states: None, max_work: None, ..OPTIONS };
        for name in
            ["bfs", "dfs", "ucs", "astar", "greedy", "iddfs", "bidirectional", "hill-climbing"]
        {
            let (answer, observed) = observe(name, false, &puzzle, &options);
            if !observed.expansions.is_empty() {
                assert_eq!(
                    answer.counters.max_frontier,
                    Some(observed.max_frontier),
                    "{name} on {puzzle}"
                );
            }
        }
    }
}

#[test]
fn tree_search_shows_the_memory_that_iterative_deepening_saves() {
    let puzzle = parse_puzzle(&[5, 3], "", "", "4");
    let [bfs, iddfs] =
        ["bfs", "iddfs"].map(|name| observe(name, true, &puzzle, &Options::default()).0.counters);
    assert_eq!((iddfs.stored, iddfs.max_frontier), (Some(7), Some(7)));
    assert!(bfs.max_frontier > Some(200), "{bfs:?}");
}
