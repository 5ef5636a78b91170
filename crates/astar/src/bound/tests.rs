use itertools::Itertools;
use waterjug_model::{Jug, Move, Setup, Start};

use super::*;

/// Every list that is at most `bounds`, item by item, in sorted order.
fn list_grid_points(bounds: &[u64]) -> Vec<Vec<u64>> {
    bounds.iter().map(|&bound| 0..=bound).multi_cartesian_product().collect()
}

fn list_goals(capacities: &[u64], states: &[Vec<u64>]) -> Vec<Goal> {
    let jugs = Jug::first(capacities.len()).map(Place::Jug);
    let places = [Place::Any, Place::Total].into_iter().chain(jugs);
    let amounts = places.flat_map(|place| {
        (0..=place.get_capacity(capacities) + 1).map(move |t| Goal::Amount(place, t))
    });
    let sample_states = || states.iter().step_by(states.len() / 40 + 1);
    let pairs = sample_states()
        .filter(|state| state.len() > 2)
        .map(|state| Goal::Jugs(vec![(Jug::A, state[0]), (Jug::C, state[2])]));
    amounts.chain(sample_states().cloned().map(Goal::State)).chain(pairs).collect()
}

/// Checks one form of the bound on every state, reachable or not, and every move from it.
fn assert_consistent(configure: impl Fn(&mut Bound)) {
    let small = [&[6][..], &[6, 6], &[3, 3, 3], &[1, 1, 2, 2], &[1, 1, 1, 1, 1]]
        .into_iter()
        .flat_map(list_grid_points)
        .map(|less_one| less_one.iter().map(|c| c + 1).collect::<Vec<_>>());
    let larger = [vec![13, 8], vec![5, 7, 9], vec![2, 3, 4, 5], vec![1, 2, 2, 3, 4]];
    let mut max_estimate = 0;

    for capacities in small.chain(larger) {
        // A start of 1 keeps the unit at 1, so that every state of the grid can be estimated.
        let mut start = vec![0; capacities.len()];
        start[0] = 1;
        let setup = Setup::new(&capacities, &Start::at(&start), Rules::ALL).unwrap();
        let jugs = Jug::first(capacities.len());
        let pours = jugs.clone().permutations(2).map(|pair| Move::Pour(pair[0], pair[1]));
        let moves = jugs.flat_map(|j| [Move::Fill(j), Move::Empty(j)]).chain(pours).collect_vec();
        let states = list_grid_points(&capacities);

        for goal in list_goals(&capacities, &states) {
            let puzzle = Puzzle::new(setup.clone(), goal).unwrap();
            let mut table = CoefficientTable::default();
            let mut bound = Bound::new(&puzzle, &mut table);
            bound.uses_arithmetic = true;
            configure(&mut bound);
            let estimates: Vec<u32> =
                states.iter().map(|state| bound.estimate_moves(state)).collect();

            for (state, &estimate) in states.iter().zip(&estimates) {
                assert!(estimate == 0 || !puzzle.goal().is_met_by(state), "{puzzle}: {state:?}");
                for action in &moves {
                    let mut next = state.clone();
                    action.apply(&capacities, &mut next);
                    let next_estimate = estimates[states.binary_search(&next).unwrap()];
                    assert!(estimate <= next_estimate + 1, "{puzzle}: {action} from {state:?}");
                }
                max_estimate = max_estimate.max(estimate);
            }
        }
    }
    assert!(max_estimate >= 3, "a bound that is always 0 would pass the other checks");
}

#[test]
fn bound_without_ceiling_is_consistent() {
    assert_consistent(|bound| bound.ceiling = UNREACHABLE);
}

#[test]
fn bound_with_default_ceiling_is_consistent() {
    assert_consistent(|_| {});
}

#[test]
fn bound_with_low_ceiling_is_consistent() {
    assert_consistent(|bound| bound.ceiling = 3);
}

#[test]
fn bound_with_truncated_table_is_consistent() {
    assert_consistent(|bound| {
        bound.table.clear_cache();
        bound.table.prepare(&bound.capacities.iter().copied().collect());
        bound.table.max_entry_count = 12;
    });
}

#[test]
fn bound_without_arithmetic_is_consistent() {
    assert_consistent(|bound| bound.uses_arithmetic = false);
}

#[test]
fn table_stays_small_for_an_easy_puzzle_of_large_jugs() {
    let start = Start::at(&[123_456, 0, 0]);
    let setup = Setup::new(&[400_009, 555_589, 710_009], &start, Rules::ALL).unwrap();
    let puzzle = Puzzle::new(setup, Goal::Amount(Place::Any, 523_465)).unwrap();
    let mut table = CoefficientTable::default();
    assert_eq!(Bound::new(&puzzle, &mut table).estimate_moves(&[0, 0, 0]), 20);
    assert!(table.get_missing_lower_bound() <= 12);
}
