//! The plan for some cheapest counts, with as many moves as they cost.
//!
//! A jug with a positive count is a *source*, and one with a negative count a *sink*. The plan
//! always pours from the current source into the current sink, so each *side* goes through its
//! portions in order. The volume poured so far thus determines the position of both, and any step
//! can be computed without those before it.
//!
//! Emptying a sink mirrors filling a source, so the same code serves both. A jug's *supply* is its
//! level for a source, and its free capacity for a sink. A *reset* restores the supply to the
//! capacity: it fills a source, or empties a sink.

use num_integer::Integer;
use tinyvec::ArrayVec;
use waterjug_model::{
    BezoutIdentity, Costs, Jug, LazyPlan, Levels, MAX_JUGS, Move, OptimalityProof, Plan, Setup,
    Step,
};

use super::formula::Counts;

/// The plan for `counts`, which must be the cheapest.
#[inline]
pub(super) fn create_plan(setup: &Setup, counts: Counts) -> Plan {
    let plan = CountPlan { setup: setup.clone(), counts };
    let costs = plan.compute_costs();
    Plan::lazy(plan, costs)
}

/// A plan of any length, as a count for each jug.
#[derive(Debug)]
struct CountPlan {
    setup: Setup,
    counts: Counts,
}

impl CountPlan {
    /// Each jug's share, with the goal jug's last. Its last portion is never finished.
    #[inline(always)]
    fn iter_shares(&self) -> impl Iterator<Item = Share> {
        let Counts { by_jug, goal_jug } = &self.counts;
        let others = by_jug.iter().enumerate().filter(move |(index, _)| index != goal_jug);
        let others = others.map(|(index, &count)| Share::new(&self.setup, index, count));

        // Unless the goal jug is a source, it ends as a sink that receives the surplus.
        let count = by_jug[*goal_jug];
        let surplus: i128 = others.clone().map(Share::get_signed_volume).sum();
        let is_source = count > 1 || (count == 1 && surplus < 0);
        let count = if is_source { count } else { count - 2 };
        others.chain([Share::new(&self.setup, *goal_jug, count)])
    }

    #[inline]
    fn compute_costs(&self) -> Costs {
        let mut costs = Costs::default();
        let (mut moves, mut drained, mut source_volume, mut sink_volume) = (0, 0, 0, 0);
        self.iter_shares().for_each(|share| {
            moves += share.move_count;
            if share.is_source {
                source_volume += share.get_volume();
                costs.fills += share.count_resets();
                costs.water += share.get_reset_volume();
            } else {
                sink_volume += share.get_volume();
                costs.empties += share.count_resets();
                drained += share.get_reset_volume();
            }
        });
        let moved = costs.water + source_volume.min(sink_volume) + drained;
        Costs { moves: (moves - 1).into(), moved, ..costs }
    }

    /// A generator of the steps after the first `moves`, which must not exceed the plan's length.
    fn seek(&self, moves: u128) -> StepGenerator<'_> {
        let shares = self.iter_shares().filter(|share| share.move_count > 0);
        let sides: [Vec<Share>; 2] = shares.partition(|share| share.is_source).into();
        let count_moves = |poured| {
            let shares = sides.iter().flat_map(|side| iter_progress(side, poured));
            u128::from(shares.map(|progress| progress.moves).sum::<u64>())
        };

        // Bisection finds the maximum volume, below the total, that `moves` moves can have poured.
        let sum_volumes = |side: &[Share]| side.iter().map(|share| share.get_volume()).sum();
        let mut poured = 0;
        let mut upper_bound = u128::min(sum_volumes(&sides[0]), sum_volumes(&sides[1]));
        while moves > 0 && poured + 1 < upper_bound {
            let middle = poured.midpoint(upper_bound);
            if count_moves(middle) <= moves { poured = middle } else { upper_bound = middle }
        }
        // That may be in the middle of a pour, which began with the later of the two portions.
        let find_offset = |side| iter_progress(side, poured).map(|progress| progress.offset).sum();
        poured -= u128::from(u64::min(find_offset(&sides[0]), find_offset(&sides[1])));

        let mut levels = *self.setup.start();
        let mut remaining_moves = moves;
        let cursors = sides.map(|side| {
            let mut moves_made = 0;
            for progress in iter_progress(&side, poured) {
                levels[progress.share.jug.index()] = progress.compute_level();
                moves_made += progress.moves;
            }
            remaining_moves -= u128::from(moves_made);
            let mut cursor = Cursor { jug: Jug::A, remaining_moves: 0, later: side.into_iter() };
            cursor.advance(moves_made);
            cursor
        });
        let mut generator = StepGenerator { capacities: self.setup.capacities(), cursors, levels };
        for _ in 0..remaining_moves {
            generator.take_step();
        }
        generator
    }
}

/// Generates the steps in order, in constant time each.
struct StepGenerator<'a> {
    capacities: &'a [u64],
    /// The sources and the sinks.
    cursors: [Cursor; 2],
    levels: Levels,
}

impl StepGenerator<'_> {
    #[inline]
    fn take_step(&mut self) -> Step {
        let [source, sink] = &mut self.cursors;
        let action = if source.remaining_moves.is_even() {
            Move::Fill(source.jug)
        } else if sink.remaining_moves.is_even() {
            Move::Empty(sink.jug)
        } else {
            Move::Pour(source.jug, sink.jug)
        };
        let step = Step::take(action, self.capacities, &mut self.levels);
        match action {
            Move::Fill(_) => source.advance(1),
            Move::Pour(from, _) if self.levels[from.index()] == 0 => source.advance(1),
            Move::Pour(..) | Move::Empty(_) => sink.advance(1),
        }
        step
    }
}

/// A position in a side.
struct Cursor {
    jug: Jug,
    /// Resets and pours alternate, so `jug` needs a reset if this is even.
    remaining_moves: u64,
    /// The shares after that of `jug`.
    later: std::vec::IntoIter<Share>,
}

impl Cursor {
    #[inline]
    fn advance(&mut self, mut moves: u64) {
        while moves >= self.remaining_moves {
            moves -= self.remaining_moves;
            // A side that is finished needs no reset, so it gets an odd number of moves.
            let next = self.later.next().map(|share| (share.jug, share.move_count));
            (self.jug, self.remaining_moves) = next.unwrap_or((self.jug, u64::MAX));
        }
        self.remaining_moves -= moves;
    }
}

impl LazyPlan for CountPlan {
    fn state_after(&self, moves: u128) -> Levels {
        self.seek(moves.min(self.compute_costs().moves)).levels
    }

    fn steps_after(&self, moves: u128) -> Box<dyn Iterator<Item = Step> + '_> {
        let length = self.compute_costs().moves;
        let mut generator = self.seek(moves.min(length));
        Box::new((moves..length).map(move |_| generator.take_step()))
    }

    fn compute_identity(&self) -> Option<BezoutIdentity> {
        let mut counts = ArrayVec::from_array_len([0; MAX_JUGS], self.setup.jugs());
        for (jug, count) in self.setup.reduced().jugs.iter().zip(self.counts.by_jug) {
            counts[jug.index()] = count;
        }
        Some(BezoutIdentity {
            capacity_coefficients: counts.iter().map(|count| count.div_euclid(2)).collect(),
            start_coefficients: counts.iter().map(|count| count.rem_euclid(2)).collect(),
            proof: OptimalityProof::CheapestIdentity,
        })
    }
}

/// What one jug pours or receives, as *portions* that each end with a pour. If its count is odd,
/// the first is its initial supply. Each other portion is its capacity, and begins with a reset.
#[derive(Clone, Copy, Debug)]
struct Share {
    jug: Jug,
    is_source: bool,
    capacity: u64,
    initial_supply: u64,
    /// Its resets, and a pour for each portion.
    move_count: u64,
}

impl Share {
    /// The share of the jug at `index` in the reduced setup.
    #[inline(always)]
    fn new(setup: &Setup, index: usize, count: i64) -> Self {
        let jug = setup.reduced().jugs[index];
        let (capacity, level) = (setup.capacities()[jug.index()], setup.start()[jug.index()]);
        let is_source = count > 0;
        let initial_supply = if is_source { level } else { capacity - level };
        Self { jug, is_source, capacity, initial_supply, move_count: count.unsigned_abs() }
    }

    fn count_resets(self) -> u64 {
        self.move_count / 2
    }

    /// The volume before the first reset.
    fn get_initial_volume(self) -> u128 {
        if self.move_count.is_odd() { self.initial_supply.into() } else { 0 }
    }

    /// The volume of all its portions.
    fn get_volume(self) -> u128 {
        self.get_initial_volume() + u128::from(self.count_resets()) * u128::from(self.capacity)
    }

    /// The volume, negated for a sink.
    fn get_signed_volume(self) -> i128 {
        let volume = self.get_volume().cast_signed();
        if self.is_source { volume } else { -volume }
    }

    /// The water that its resets move. The first moves less if the initial supply is still there.
    fn get_reset_volume(self) -> u128 {
        self.get_volume().saturating_sub(self.initial_supply.into())
    }
}

/// A position in a share, before any reset that comes next.
#[derive(Clone, Copy)]
struct Progress {
    share: Share,
    /// The resets that have been made, and a pour for each finished portion.
    moves: u64,
    /// The volume that has been poured of its unfinished portion.
    offset: u64,
}

impl Progress {
    fn compute_level(self) -> u64 {
        let supply = match (self.moves, self.offset) {
            (0, offset) => self.share.initial_supply - offset,
            (_, 0) => 0,
            (_, offset) => self.share.capacity - offset,
        };
        if self.share.is_source { supply } else { self.share.capacity - supply }
    }
}

/// The progress of each share of `side` once the volume `poured` has been poured.
fn iter_progress(side: &[Share], mut poured: u128) -> impl Iterator<Item = Progress> {
    let to_u64 = |number: u128| u64::try_from(number).expect("it is within one jug's share");
    side.iter().map(move |&share| {
        let (moves, offset) = if poured >= share.get_volume() {
            (share.move_count, 0)
        } else if poured == 0 || poured < share.get_initial_volume() {
            (0, to_u64(poured))
        } else {
            let after_reset = poured - share.get_initial_volume();
            let full_portions = to_u64(after_reset / u128::from(share.capacity));
            let offset = to_u64(after_reset % u128::from(share.capacity));
            (share.move_count % 2 + 2 * full_portions + u64::from(offset > 0), offset)
        };
        poured = poured.saturating_sub(share.get_volume());
        Progress { share, moves, offset }
    })
}
