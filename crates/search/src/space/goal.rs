//! A goal as amounts that groups of jugs must hold, in the puzzle's lowest terms, and the goal test.

use waterjug_model::{Goal, Place, Setup};

use super::packing::{Packing, Pattern};
use crate::State;

/// An amount that one of some jugs must hold, or else all of them together. No state meets the
/// default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand {
    /// The amount, in units.
    pub amount: u64,
    /// A bit for each of those jugs. It is 0 if no state can hold the amount.
    pub jugs: u32,
    is_total: bool,
}

impl Demand {
    /// The demands that a state must all meet to meet `goal`, which is one alternative.
    #[inline]
    pub fn from_goal(goal: &Goal, setup: &Setup) -> impl Iterator<Item = Self> {
        goal.demands().filter_map(|(place, amount)| Self::new(setup, place, amount))
    }

    /// `None` for 0 in a jug of capacity 0, which every state meets.
    #[inline]
    fn new(setup: &Setup, place: Place, amount: u64) -> Option<Self> {
        let reduced = setup.reduced();
        if amount == 0 && place == Place::Any && reduced.jugs.len() < setup.jugs() {
            return None;
        }
        if !amount.is_multiple_of(reduced.unit) {
            return Some(Self::default());
        }
        let amount = amount / reduced.unit;
        let can_hold_amount = |&index: &usize| match place {
            Place::Any => amount <= reduced.capacities[index],
            Place::Total => amount <= reduced.capacities.iter().sum(),
            Place::Jug(jug) => amount <= reduced.capacities[index] && reduced.jugs[index] == jug,
        };
        let jugs = (0..reduced.jugs.len()).filter(can_hold_amount).map(|index| 1 << index).sum();
        let is_total = place == Place::Total && jugs != 0;
        (jugs != 0 || amount != 0).then_some(Self { amount, jugs, is_total })
    }

    /// The groups that could hold the amount, as bit sets: all the jugs together, or each alone.
    #[inline]
    pub fn iter_groups(self) -> impl Iterator<Item = u32> {
        let mut remaining = self.jugs;
        std::iter::from_fn(move || {
            let group = if self.is_total { remaining } else { remaining.isolate_lowest_one() };
            remaining ^= group;
            (group != 0).then_some(group)
        })
    }

    /// Whether the state with these levels meets it.
    #[inline]
    pub fn is_met_by(self, levels: &[u64]) -> bool {
        if self.is_total {
            return levels.iter().sum::<u64>() == self.amount;
        }
        let mut remaining = self.jugs;
        while remaining != 0 && levels[remaining.trailing_zeros() as usize] != self.amount {
            remaining &= remaining - 1;
        }
        remaining != 0
    }
}

/// A goal, with a filter that rejects most packed states without unpacking them.
#[derive(Debug, Default)]
pub(crate) struct GoalTest {
    /// Those of the first alternative, and of each other.
    demands: Vec<Demand>,
    other_alternatives: Vec<Vec<Demand>>,
    /// Every goal state matches this.
    pattern: Pattern,
}

impl GoalTest {
    #[inline]
    pub(super) fn reset(&mut self, goal: &Goal, setup: &Setup, packing: Option<&Packing>) {
        let (first, others) = goal.alternatives().split_first().expect("a puzzle has a goal");
        self.demands.clear();
        match *first {
            // This is most goals, and a tiny puzzle's time shows the general iterator.
            Goal::Amount(place, amount) => self.demands.extend(Demand::new(setup, place, amount)),
            _ => self.demands.extend(Demand::from_goal(first, setup)),
        }
        self.other_alternatives.clear();
        for other in others {
            self.other_alternatives.push(Demand::from_goal(other, setup).collect());
        }
        let iter_levels = |&demand: &Demand| {
            demand.iter_groups().map(move |group| (group.trailing_zeros() as usize, demand.amount))
        };
        self.pattern = match (packing.filter(|_| others.is_empty()), &self.demands[..]) {
            (None, _) | (_, [Demand { is_total: true, .. }]) => Pattern::ANYTHING,
            (Some(packing), [demand]) => packing.create_any_pattern(iter_levels(demand)),
            (Some(packing), demands) => {
                packing.create_all_pattern(demands.iter().flat_map(iter_levels))
            }
        };
    }

    /// Makes every state a possible goal and none an actual one, for a search that has a
    /// [`GoalSet`](crate::goal_set::GoalSet).
    pub(crate) fn defer_to_goal_set(&mut self) {
        self.demands.clear();
        self.demands.push(Demand::default());
        self.other_alternatives.clear();
        self.pattern = Pattern::ANYTHING;
    }

    /// False for a state that is certainly no goal.
    #[inline]
    pub(crate) fn may_be_met_by(&self, state: State) -> bool {
        self.pattern.matches(state)
    }

    #[inline]
    pub(super) fn is_met_by(&self, levels: &[u64]) -> bool {
        let are_met = |demands: &Vec<Demand>| demands.iter().all(|demand| demand.is_met_by(levels));
        are_met(&self.demands) || self.other_alternatives.iter().any(are_met)
    }
}
