//! The workloads that the benchmarks share.

use std::hint::black_box;

use waterjug_harness::{PuzzleSet, Ranges};
use waterjug_model::{Answer, Goal, Options, Place, Puzzle, Setup, Solver};

/// Puzzles to solve one after another.
pub struct Workload {
    /// What they are.
    pub name: String,
    /// The puzzles.
    pub puzzles: Vec<Puzzle>,
    /// How they are solved.
    pub options: Options,
}

impl Workload {
    /// These puzzles, with the default options.
    pub fn new(name: &str, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        Self {
            name: name.to_owned(),
            puzzles: puzzles.into_iter().collect(),
            options: Options::default(),
        }
    }

    /// Every puzzle in some ranges.
    pub fn sweep(name: &str, ranges: Ranges) -> Self {
        let set = PuzzleSet::all(ranges, 1.0).expect("a small set");
        Self::new(name, set.cases().map(|case| case.puzzle))
    }

    /// A target that no state meets, with no precheck, so that a search visits every state.
    pub fn whole_space(capacities: &[u64]) -> Self {
        let beyond_every_jug = capacities.iter().sum::<u64>() + 1;
        let puzzle = Puzzle::classic(capacities, beyond_every_jug).expect("a valid puzzle");
        let name = format!("whole space of {}", itertools::join(capacities, " "));
        Self {
            options: Options { precheck: false, ..Options::default() },
            ..Self::new(&name, [puzzle])
        }
    }

    /// Solves each puzzle afresh, and hands over its answer.
    pub fn solve(&self, solver: &mut dyn Solver, mut take: impl FnMut(Answer)) {
        for puzzle in &self.puzzles {
            solver.clear_cache();
            take(black_box(solver.solve(black_box(puzzle), &self.options)));
        }
    }
}

/// A fresh solver of this name.
pub fn solver(name: &str) -> Box<dyn Solver> {
    waterjug::find(name).expect("a known algorithm").solver()
}

/// The name of each algorithm that has a peer, with that peer's.
pub fn pairs() -> impl Iterator<Item = (&'static str, &'static str)> {
    waterjug::ALGORITHMS.iter().filter_map(|ours| Some((ours.name, ours.peer?)))
}

/// The puzzle that asks for the amount that takes the most moves.
pub fn hardest(setup: &Setup) -> Puzzle {
    let found = waterjug::amounts(setup, Place::Any, &Options::default())
        .expect("any jug is a valid place");
    assert!(found.is_complete, "the space is within the limit");
    let (amount, _) =
        found.least.into_iter().max_by_key(|&(_, path_cost)| path_cost).expect("0 is measurable");
    Puzzle::new(setup.clone(), Goal::Amount(Place::Any, amount)).expect("a valid puzzle")
}

/// Twenty seeded sets of three capacities from 300 to 1,000.
pub fn three_jug_sets() -> Vec<[u64; 3]> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..20).map(|_| [(); 3].map(|()| random.u64(300..=1000))).collect()
}
