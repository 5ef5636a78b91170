use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use itertools::join;
use num_integer::gcd;
use tinyvec::ArrayVec;

use crate::{
    Avoid, Jug, Levels, MAX_CAPACITY, MAX_JUGS, Move, PuzzleError, Rules, Start, format_tuple,
};

/// Everything about a puzzle but its goal: capacities, start, rules and forbidden states.
/// Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup(Arc<SetupData>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct SetupData {
    capacities: Levels,
    start: Levels,
    rules: Rules,
    /// Sorted, and each once.
    avoided: Vec<Levels>,
    reduced: Reduced,
    max_state_count: u64,
}

impl Hash for SetupData {
    /// The other fields follow from these.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.capacities, &self.start, self.rules, &self.avoided).hash(hasher);
    }
}

/// A setup as solvers use it: without its jugs of capacity 0, and in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reduced {
    /// The jugs that can hold water.
    pub jugs: ArrayVec<[Jug; MAX_JUGS]>,
    /// The gcd of the capacities and the start, of which every amount is a multiple.
    /// It is 1 if no jug can hold water.
    pub unit: u64,
    /// The capacities of `jugs`, in units.
    pub capacities: Levels,
    /// The start of `jugs`, in units.
    pub start: Levels,
}

impl Setup {
    /// Checks the number of jugs, their capacities, and that the start fits in them.
    pub fn new(capacities: &[u64], start: &Start, rules: Rules) -> Result<Self, PuzzleError> {
        if !(1..=MAX_JUGS).contains(&capacities.len()) {
            return Err(PuzzleError::JugCount(capacities.len()));
        }
        if let Some(capacity) = capacities.iter().find(|&&capacity| capacity > MAX_CAPACITY) {
            return Err(PuzzleError::TooLarge(capacity.to_string()));
        }
        let start = start.levels(capacities)?;
        let reduced = Reduced::new(capacities, &start);
        let capacities = capacities.iter().copied().collect();
        let max_state_count = reduced.count_face_states();
        let avoided = Vec::new();
        let data = SetupData { capacities, start, rules, avoided, reduced, max_state_count };
        Ok(Self(Arc::new(data)))
    }

    /// The same setup, in which a plan may not enter these states. One that does not fit in the
    /// jugs cannot be entered anyway, and is left out.
    pub fn avoiding(mut self, avoid: &Avoid) -> Result<Self, PuzzleError> {
        if avoid.is_empty() {
            return Ok(self);
        }
        let parts = Arc::make_mut(&mut self.0);
        for state in avoid.states(&parts.capacities) {
            match state {
                Err(PuzzleError::AvoidsNothing { .. }) => {}
                state => parts.avoided.push(state?),
            }
        }
        parts.avoided.sort_unstable();
        parts.avoided.dedup();
        Ok(self)
    }

    /// As [`Self::avoiding`], for states that were meant for just these jugs, and so must fit them.
    pub fn avoiding_exactly(self, avoid: &Avoid) -> Result<Self, PuzzleError> {
        avoid.states(self.capacities()).try_for_each(|state| state.map(drop))?;
        self.avoiding(avoid)
    }

    /// Empty jugs, with all three rules.
    pub fn classic(capacities: &[u64]) -> Result<Self, PuzzleError> {
        Self::new(capacities, &Start::default(), Rules::ALL)
    }

    /// What each jug can hold.
    #[inline]
    pub fn capacities(&self) -> &Levels {
        &self.0.capacities
    }

    /// What each jug holds at first.
    #[inline]
    pub fn start(&self) -> &Levels {
        &self.0.start
    }

    /// Which moves are allowed.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.0.rules
    }

    /// The states that no move may lead to, in order. The start may be one of them.
    #[inline]
    pub fn avoided(&self) -> &[Levels] {
        &self.0.avoided
    }

    /// Whether all three rules hold and no state is forbidden, which the closed forms need.
    #[inline]
    pub fn is_unrestricted(&self) -> bool {
        self.rules() == Rules::ALL && self.avoided().is_empty()
    }

    /// A state of the [lowest terms](Self::reduced), in the setup's own jugs and amounts.
    pub fn levels_from_units(&self, in_units: &[u64]) -> Levels {
        let mut levels = *self.start();
        for (jug, level) in self.reduced().jugs.iter().zip(in_units) {
            levels[jug.index()] = level * self.reduced().unit;
        }
        levels
    }

    /// The number of jugs.
    #[inline]
    pub fn jugs(&self) -> usize {
        self.0.capacities.len()
    }

    /// The same setup in lowest terms.
    #[inline]
    pub fn reduced(&self) -> &Reduced {
        &self.0.reduced
    }

    /// Whether every jug is empty at first.
    pub fn starts_empty(&self) -> bool {
        self.start().iter().all(|&level| level == 0)
    }

    /// An upper bound on the number of reachable states.
    ///
    /// After any move some jug is empty or full, so they lie on the faces of the grid of levels.
    #[inline]
    pub fn max_state_count(&self) -> u64 {
        self.0.max_state_count
    }

    /// How many states hold the start's total. `None` if that total or the count is too large.
    pub fn count_states_with_start_total(&self) -> Option<u128> {
        let total = self.start().iter().sum::<u64>();
        let total = usize::try_from(total).ok().filter(|&total| total <= 1_000_000)?;
        // The number of states with each sum, with one more jug in each iteration.
        let mut counts = vec![0_u128; total + 1];
        counts[0] = 1;
        for &capacity in self.capacities() {
            let before = counts.clone();
            let width = usize::try_from(capacity + 1).unwrap_or(usize::MAX);
            // The count over the sums that this jug's level can complete.
            let mut window = 0_u128;
            for (sum, count) in counts.iter_mut().enumerate() {
                let leaving = sum.checked_sub(width).map_or(0, |index| before[index]);
                window = window.checked_add(before[sum])? - leaving;
                *count = window;
            }
        }
        Some(counts[total])
    }

    /// The setup in words: "jugs 8 5 3, start 8 0 0, rules pour". Defaults are left out.
    pub fn describe(&self) -> String {
        let noun = if self.jugs() == 1 { "jug" } else { "jugs" };
        let mut parts = vec![format!("{noun} {}", join(self.capacities(), " "))];
        if !self.starts_empty() {
            parts.push(format!("start {}", join(self.start(), " ")));
        }
        if self.rules() != Rules::ALL {
            parts.push(format!("{} only", join(self.rules().names(), " and ")));
        }
        if !self.avoided().is_empty() {
            let states = self.avoided().iter().map(|state| format_tuple(state));
            parts.push(format!("avoiding {}", join(states, " and ")));
        }
        parts.join(", ")
    }
}

impl Reduced {
    /// A move among these jugs, under the names that they have in the whole setup.
    #[inline]
    pub fn name_move(&self, action: Move) -> Move {
        action.rename(|jug| self.jugs[jug.index()])
    }

    /// A state of the whole setup in these terms, unless a level is not a multiple of the unit.
    pub fn in_units(&self, levels: &[u64]) -> Option<Levels> {
        let levels = self.jugs.iter().map(|jug| levels[jug.index()]);
        levels.map(|level| level.is_multiple_of(self.unit).then(|| level / self.unit)).collect()
    }

    /// The states on the faces of the grid, and one more for the start. This saturates.
    fn count_face_states(&self) -> u64 {
        let cells = |side: fn(u64) -> u64| {
            let mut sides = self.capacities.iter().map(|&capacity| side(capacity).into());
            sides.try_fold(1, u128::checked_mul)
        };
        let faces = cells(|c| c + 1).zip(cells(|c| c - 1)).map(|(grid, inside)| grid - inside);
        faces.and_then(|faces| u64::try_from(faces + 1).ok()).unwrap_or(u64::MAX)
    }

    fn new(capacities: &[u64], start: &[u64]) -> Self {
        let can_hold_water = |jug: &Jug| capacities[jug.index()] > 0;
        let jugs: ArrayVec<_> = Jug::first(capacities.len()).filter(can_hold_water).collect();
        let unit = capacities.iter().chain(start).copied().fold(0, gcd).max(1);
        let in_units =
            |levels: &[u64]| jugs.iter().map(|jug: &Jug| levels[jug.index()] / unit).collect();
        Self { unit, capacities: in_units(capacities), start: in_units(start), jugs }
    }
}
