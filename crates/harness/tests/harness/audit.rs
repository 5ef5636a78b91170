//! The audit of a heuristic against a count by brute force.

use std::{collections::BTreeMap, num::NonZero};

use waterjug::{Audit, Levels, MoveOrder, Tuning};
use waterjug_harness::{PuzzleSet, Ranges, Settings, audit_all};
use waterjug_model::Cost;
use waterjug_test_support::list_successors;
use waterjug_verify::Case;

/// A heuristic in Rust, of the two levels and the target.
type Estimate = fn(u64, u64, u64) -> u64;

const HEURISTICS: [(&str, Estimate); 4] = [
    ("min(abs(A-target),abs(B-target))", |x, y, target| x.abs_diff(target).min(y.abs_diff(target))),
    ("A!=target and B!=target", |x, y, target| u64::from(x != target && y != target)),
    ("abs(x-2)+abs(y-2)", |x, y, _| x.abs_diff(2) + y.abs_diff(2)),
    ("2*(x==0)*(y==0)*(target==1)", |x, y, target| 2 * u64::from(x == 0 && y == 0 && target == 1)),
];

/// Each reachable state's moves: what each costs, and where it leads.
fn moves_by_state(case: &Case) -> BTreeMap<Levels, Vec<(u64, Levels)>> {
    let mut moves = BTreeMap::new();
    let mut unseen = vec![*case.puzzle.setup().start()];
    while let Some(state) = unseen.pop() {
        moves.entry(state).or_insert_with(|| {
            let children = list_successors(&case.puzzle, &MoveOrder::default(), state);
            unseen.extend(children.iter().map(|&(_, next)| next));
            children
                .into_iter()
                .map(|(step, next)| (case.get_objective_cost().of(step), next))
                .collect()
        });
    }
    moves
}

/// Whether it is admissible, whether it is consistent, and its ratio to each distance above 0.
fn brute_force(case: &Case, estimate: Estimate) -> (bool, bool, Vec<f64>) {
    let goal = case.puzzle.goal();
    let (_, target) = goal.demands().next().unwrap();
    let estimate = |state: &Levels| estimate(state[0], state[1], target);
    let moves = moves_by_state(case);
    let goals = || moves.keys().filter(|state| goal.is_met_by(state));
    let edges = || {
        moves.iter().flat_map(|(from, moves)| moves.iter().map(move |(cost, to)| (from, *cost, to)))
    };

    let mut distances: BTreeMap<Levels, u64> = goals().map(|&state| (state, 0)).collect();
    for _ in 0..moves.len() {
        for (from, cost, to) in edges() {
            if let Some(way) = distances.get(to).map(|rest| cost + rest) {
                distances.entry(*from).and_modify(|known| *known = way.min(*known)).or_insert(way);
            }
        }
    }
    let is_admissible = distances.iter().all(|(state, &distance)| estimate(state) <= distance);
    let is_consistent = goals().all(|state| estimate(state) == 0)
        && edges().all(|(from, cost, to)| estimate(from) <= cost + estimate(to));
    let away = distances.iter().filter(|&(_, &distance)| distance > 0);
    (
        is_admissible,
        is_consistent,
        away.map(|(state, &distance)| estimate(state) as f64 / distance as f64).collect(),
    )
}

fn audits(set: &PuzzleSet, threads: usize) -> Vec<Audit> {
    let heuristics =
        Tuning::parse_heuristics(&HEURISTICS.map(|(text, _)| text.to_owned())).unwrap();
    let tuning = Tuning { heuristics, ..Tuning::default() };
    let settings =
        Settings { threads: NonZero::new(threads).unwrap(), batch_size: 50, ..Settings::default() };
    audit_all(set.cases(), &tuning, &settings, |_| {}).unwrap()
}

#[test]
fn audit_equals_a_count_by_brute_force() {
    let prices = "fill=2,empty=0,pour=3".parse().unwrap();
    for (minimize, avoid) in [(Cost::Moves, None), (Cost::Water, None), (prices, Some("0,full"))] {
        let avoid = avoid.map_or_default(|text: &str| text.parse().unwrap());
        let set =
            PuzzleSet::all(Ranges { minimize: Some(minimize), avoid, ..Ranges::up_to(7, 2) }, 1.0)
                .unwrap();
        for (audit, (text, estimate)) in audits(&set, 2).iter().zip(HEURISTICS) {
            let facts: Vec<_> = set.cases().map(|case| brute_force(&case, estimate)).collect();
            let inadmissible =
                facts.iter().filter(|(is_admissible, ..)| !is_admissible).count() as u64;
            let inconsistent =
                facts.iter().filter(|(_, is_consistent, _)| !is_consistent).count() as u64;
            let ratios: Vec<f64> = facts.into_iter().flat_map(|(.., ratios)| ratios).collect();
            assert_eq!(
                (audit.puzzles, audit.inadmissible, audit.inconsistent, audit.ratio.count()),
                (set.count(), inadmissible, inconsistent, ratios.len() as u64),
                "{text} for {minimize}"
            );
            assert!(
                (audit.ratio.mean().unwrap_or_default() * ratios.len() as f64
                    - ratios.iter().sum::<f64>())
                .abs()
                    < 1e-6
            );
            assert!(audit.suboptimal <= audit.inadmissible);
        }
    }
}

#[test]
fn audit_does_not_depend_on_the_threads() {
    let set = PuzzleSet::all(Ranges::up_to(9, 2), 1.0).unwrap();
    assert_eq!(format!("{:?}", audits(&set, 1)), format!("{:?}", audits(&set, 3)));
}
