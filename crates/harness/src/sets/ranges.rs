//! Every puzzle within some ranges: listed or counted.

use waterjug_model::{
    Avoid, Cost, GoalKind, Jug, Levels, Place, Puzzle, PuzzleError, Rules, Setup, Start,
};
use waterjug_verify::Case;

use super::{Filter, SetError, Span, span::map_product};

/// Every ordered choice of capacities from some ranges, each with a range of targets.
#[derive(Clone, Debug, Default)]
pub struct Ranges {
    /// The capacities of each jug. Those too small for `start` are left out.
    pub capacities: Vec<Span>,
    /// The kind of goal.
    pub goal: GoalKind,
    /// The amounts, or each jug's levels in a whole state. By default, an amount is from 1 to the
    /// most that its place can hold, and a level is any that fits.
    pub targets: Option<Span>,
    /// Without `targets`, whether an amount goes from 0 to one more than all the jugs together hold.
    pub with_out_of_range_targets: bool,
    /// Whether to keep only each setup's target with the highest optimum, and the first of equals.
    pub is_hardest_only: bool,
    /// The start.
    pub start: Start,
    /// The rules.
    pub rules: Rules,
    /// The states that a plan may not enter.
    pub avoid: Avoid,
    /// The cost to minimise.
    pub minimize: Option<Cost>,
    /// Which of the puzzles are kept.
    pub filter: Filter,
}

impl Ranges {
    /// `jugs` jugs of capacity 1 to `max`: from empty, with all rules, each amount in any jug.
    pub fn up_to(max: u64, jugs: usize) -> Self {
        Self { capacities: vec![Span { first: 1, last: max }; jugs], ..Self::default() }
    }

    /// Drops the capacities that cannot hold the start, and checks that all the rest make puzzles.
    pub(super) fn validate(mut self) -> Result<Self, SetError> {
        let largest = self.get_max_capacities();
        Setup::classic(&largest)?;
        for (jug, span) in Jug::first(largest.len()).zip(&mut self.capacities) {
            let level = self.start.get_min_capacity(jug);
            span.first = span.first.max(level);
            if span.count() == 0 {
                return Err(SetError::StartNeverFits { jug, level });
            }
        }
        // A state to avoid that fits in none of the jugs is a mistake.
        let setup = self.try_create_setup(&largest)?.avoiding_exactly(&self.avoid)?;
        Puzzle::new(setup, self.goal.create_goal(&largest))?;
        Ok(self)
    }

    /// The largest capacity of each jug.
    pub(super) fn get_max_capacities(&self) -> Vec<u64> {
        self.capacities.iter().map(|span| span.last).collect()
    }

    /// The range of each amount in a goal for jugs of these `capacities`.
    pub(super) fn list_target_spans(&self, capacities: &[u64]) -> Vec<Span> {
        match (self.goal, self.targets) {
            (GoalKind::State, targets) => {
                let Span { first, last } = targets.unwrap_or(Span { first: 0, last: u64::MAX });
                capacities
                    .iter()
                    .map(|&capacity| Span { first, last: last.min(capacity) })
                    .collect()
            }
            (_, Some(targets)) => vec![targets],
            _ if self.with_out_of_range_targets => {
                vec![Span { first: 0, last: Place::Total.get_capacity(capacities) + 1 }]
            }
            (GoalKind::Amount(place), None) => {
                vec![Span { first: 1, last: place.get_capacity(capacities) }]
            }
        }
    }

    pub(super) fn count_targets(&self, capacities: &[u64]) -> f64 {
        self.list_target_spans(capacities).iter().map(|span| span.count() as f64).product()
    }

    /// Each choice of capacities that the filter keeps, with the last jug's changing fastest.
    pub(super) fn iter_capacities(&self) -> impl Iterator<Item = Levels> + Send {
        let all = map_product(self.capacities.clone(), |capacities| *capacities);
        all.filter(|capacities| self.filter.keeps_capacities(capacities))
    }

    pub(super) fn pick_capacities(&self, random: &mut fastrand::Rng) -> Levels {
        self.capacities.iter().map(|span| span.pick(random)).collect()
    }

    #[inline(always)]
    pub(super) fn create_case(&self, setup: &Setup, amounts: &[u64]) -> Case {
        let puzzle = Puzzle::new(setup.clone(), self.goal.create_goal(amounts));
        Case::new(puzzle.expect("the ranges were checked"), self.minimize)
    }

    pub(super) fn try_create_setup(&self, capacities: &[u64]) -> Result<Setup, PuzzleError> {
        Setup::new(capacities, &self.start, self.rules)?.avoiding(&self.avoid)
    }

    pub(super) fn create_setup(&self, capacities: &[u64]) -> Setup {
        self.try_create_setup(capacities).expect("the ranges were checked")
    }

    /// The puzzles of the choices of capacities, before the reference is asked about them.
    pub(super) fn cases(&self) -> impl Iterator<Item = Case> + Send {
        self.iter_capacities()
            .flat_map(|capacities| self.iter_setup_cases(self.create_setup(&capacities)))
    }

    /// A case for each target of `setup`.
    pub(super) fn iter_setup_cases(&self, setup: Setup) -> impl Iterator<Item = Case> + Send {
        map_product(self.list_target_spans(setup.capacities()), move |amounts| {
            self.create_case(&setup, amounts)
        })
    }

    pub(super) fn setup_count(&self) -> f64 {
        self.capacities.iter().map(|span| span.count() as f64).product()
    }

    /// The number of puzzles, to within a percent or so, however many there are.
    pub(super) fn estimate_count(&self) -> f64 {
        const PROBES: u32 = 1 << 14;
        let count_targets = |capacities: Levels| self.count_targets(&capacities);
        if self.setup_count() <= PROBES.into() {
            return self.iter_capacities().map(count_targets).sum();
        }
        let mut random = fastrand::Rng::with_seed(0);
        let probes = (0..PROBES).map(|_| self.pick_capacities(&mut random));
        let kept = probes.filter(|capacities| self.filter.keeps_capacities(capacities));
        kept.map(count_targets).sum::<f64>() / f64::from(PROBES) * self.setup_count()
    }

    /// The exact number of puzzles. This takes a pass over the setups.
    pub(super) fn count(&self) -> u64 {
        let count_targets = |capacities: Levels| {
            self.list_target_spans(&capacities)
                .into_iter()
                .map(Span::count)
                .fold(1, u128::saturating_mul)
        };
        let count = self.iter_capacities().map(count_targets).fold(0, u128::saturating_add);
        count.try_into().unwrap_or(u64::MAX)
    }
}
