//! Which algorithms to try when the user names none.

use waterjug_model::{Cost, Puzzle, Rules};

use crate::algorithms::{Algorithm, find_basic_search, get_built_in};

/// The algorithms that guarantee the least `cost` for this puzzle, from the one that is likely to be
/// fastest. Each later one may settle a puzzle that those before it give up on.
pub(crate) fn list_candidates(puzzle: &Puzzle, cost: Cost) -> impl Iterator<Item = Algorithm> {
    find_closed_form(puzzle, cost).into_iter().chain(
        std::iter::once_with(move || list_searches(puzzle, cost, puzzle.setup().max_state_count()))
            .flatten(),
    )
}

/// The first choice for the least `cost` in a puzzle like this one, but with huge jugs.
pub fn choose_for_huge_jugs(puzzle: &Puzzle, cost: Cost) -> Algorithm {
    find_closed_form(puzzle, cost).unwrap_or_else(|| list_searches(puzzle, cost, u64::MAX)[0])
}

fn find_closed_form(puzzle: &Puzzle, cost: Cost) -> Option<Algorithm> {
    waterjug_bezout::applies_to(puzzle, cost).then(|| get_built_in("bezout"))
}

/// The searches to try if the jugs of `puzzle` had up to `state_count` states.
fn list_searches(puzzle: &Puzzle, cost: Cost, state_count: u64) -> Vec<Algorithm> {
    if cost != Cost::Moves {
        return vec![find_basic_search(cost)];
    }
    let jug_count = puzzle.setup().reduced().jugs.len();
    // With fewer jugs the layers grow slowly, so that half the depth saves too little.
    let suits_bidirectional =
        jug_count > 3 && state_count > 10_000 && puzzle.has_whole_state_goal();
    let names: &[&str] = match (suits_bidirectional, is_astar_faster(puzzle, state_count)) {
        // In so large a space only short plans are in reach, and there the bound prunes more.
        (true, true) if jug_count > 8 || state_count > 100_000_000_000 => {
            &["astar", "bidirectional"]
        }
        (true, true) => &["bidirectional", "astar"],
        (true, false) => &["bidirectional"],
        (false, true) => &["astar"],
        (false, false) => &["bfs"],
    };
    names.iter().map(|name| get_built_in(name)).collect()
}

/// A* pays far more per state than BFS, so it wins only in a large space that its bound prunes
/// well. The bound assumes a tap and a drain, and is sharpest for one amount.
fn is_astar_faster(puzzle: &Puzzle, state_count: u64) -> bool {
    let setup = puzzle.setup();
    let jug_count = setup.reduced().jugs.len();
    let max_states_for_bfs = match puzzle.goal() {
        goal if goal.is_single_amount() => 10_000,
        // With few jugs, BFS is up to ten times as fast wherever it is sure not to give up.
        _ if jug_count <= 5 => 50_000_000,
        _ => 1_000_000,
    };
    setup.rules() == Rules::ALL && jug_count > 2 && state_count > max_states_for_bfs
}
