//! The puzzles of a scaling benchmark: a few at each of a series of sizes.

use waterjug_model::{Cost, Goal, Place, Puzzle, Setup};
use waterjug_verify::Case;

const CANDIDATE_TARGET_COUNT: usize = 8;
const MAX_SMALL_STATE_COUNT: u64 = 60_000;

/// Seeded puzzles of increasing size, for each number of jugs.
#[derive(Clone, Debug)]
pub struct ScalingSeries {
    /// The numbers of jugs.
    pub jugs: Vec<usize>,
    /// The maximum size.
    pub max: u64,
    /// The number of puzzles of each size.
    pub group_size: usize,
    /// The seed.
    pub seed: u64,
    /// The cost to minimise.
    pub minimize: Option<Cost>,
    /// Whether external programs take part. They have no limit on states, so each size is only
    /// about three times the last.
    pub has_programs: bool,
}

/// Puzzles of one size.
#[derive(Clone, Debug)]
pub struct SizeGroup {
    /// The number of jugs.
    pub jugs: usize,
    /// The capacities are between half of this and this.
    pub size: u64,
    /// Solvable puzzles, from empty, with the target in any jug.
    pub cases: Vec<Case>,
}

impl ScalingSeries {
    /// The default for `max` with external programs. It is far within a 32-bit integer.
    pub const MAX_PROGRAM_SIZE: u64 = 10_000_000;

    /// The groups, smallest first. Two jugs go up to 10^18, which only the closed form can solve.
    pub fn create_groups(&self) -> Vec<SizeGroup> {
        self.create_groups_of(|jugs| match jugs {
            _ if self.has_programs => iter_close_sizes().collect(),
            2 => [1, 2, 3, 4, 5, 6, 9, 12, 15, 18].map(|power| 10_u64.pow(power)).into(),
            _ => vec![10, 20, 50, 100, 200, 500, 1_000, 10_000, 100_000, 1_000_000],
        })
    }

    /// The groups of the sizes 10, 30, 100, … on which even a search takes only milliseconds.
    pub(crate) fn create_small_groups(&self) -> Vec<SizeGroup> {
        self.create_groups_of(|jugs| {
            let is_small = |&size: &u64| {
                let largest: Vec<u64> = (0..jugs as u64).map(|jug| size - jug.min(1)).collect();
                Setup::classic(&largest)
                    .is_ok_and(|setup| setup.max_state_count() <= MAX_SMALL_STATE_COUNT)
            };
            iter_close_sizes().take_while(is_small).collect()
        })
    }

    fn create_groups_of(&self, list_sizes: impl Fn(usize) -> Vec<u64>) -> Vec<SizeGroup> {
        let mut groups = Vec::new();
        for &jugs in &self.jugs {
            let sizes = list_sizes(jugs).into_iter().filter(|&size| size <= self.max);
            groups.extend(sizes.map(|size| self.create_group(jugs, size)));
        }
        groups
    }

    /// Each puzzle has the hardest of a few targets, so that the groups' times grow steadily.
    fn create_group(&self, jugs: usize, size: u64) -> SizeGroup {
        let mut count_moves = waterjug::create_move_counter();
        // With a seed of its own, a group is the same whichever others are run.
        let mut random = fastrand::Rng::with_seed(self.seed ^ size.rotate_left(8) ^ jugs as u64);
        let cases = (0..self.group_size).map(|_| {
            let setup = draw_setup(jugs, size, &mut random);
            let max_target = Place::Any.get_capacity(setup.capacities());
            let draw_puzzle = |_| {
                let goal = Goal::Amount(Place::Any, random.u64(1..=max_target));
                Puzzle::new(setup.clone(), goal).expect("any amount is a valid goal")
            };
            let hardest = (0..CANDIDATE_TARGET_COUNT).map(draw_puzzle).max_by_key(&mut count_moves);
            Case::new(hardest.expect("some targets were tried"), self.minimize)
        });
        SizeGroup { jugs, size, cases: cases.collect() }
    }
}

/// 10, 30, 100, …
fn iter_close_sizes() -> impl Iterator<Item = u64> {
    (1..=18).flat_map(|power| [1, 3].map(|digit| digit * 10_u64.pow(power)))
}

/// Capacities between half of `size` and `size`. A shared factor would make it a smaller puzzle.
fn draw_setup(jugs: usize, size: u64, random: &mut fastrand::Rng) -> Setup {
    loop {
        let capacities: Vec<u64> = (0..jugs).map(|_| random.u64(size / 2..=size)).collect();
        let setup = Setup::classic(&capacities).expect("a series has 2 to 16 jugs");
        if setup.reduced().unit == 1 {
            return setup;
        }
    }
}
