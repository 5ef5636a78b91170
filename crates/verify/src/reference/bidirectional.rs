//! The fewest moves to a whole state, by layers from both ends, where the graph would be large.

use rustc_hash::FxHashSet;
use waterjug_model::{Cost, Goal, Levels, Move, PathCost, Rules, Setup};

use super::{Method, ReferenceResult, arithmetic::compute_gcd, rules};

/// A state's levels, divided by their gcd and side by side.
type Key = u128;

/// The states within some number of moves of one end.
#[derive(Default)]
struct SearchSide {
    states: FxHashSet<Key>,
    /// Those that are furthest from that end.
    layer: Vec<Key>,
}

/// Adds to `result` what a search of at most `max_state_count` states shows about `goal`. It shows
/// nothing unless each alternative is a whole state, none of which the start may be.
pub(super) fn settle_moves(
    setup: &Setup,
    goal: &Goal,
    max_state_count: usize,
    result: &mut ReferenceResult,
) {
    let goals = goal.alternatives().iter().map(|goal| goal.to_state(setup.jugs()));
    let Some((space, goals)) = Space::new(setup).zip(goals.collect::<Option<Vec<_>>>()) else {
        return;
    };
    let mut sides = [&[*setup.start()][..], &goals].map(|states| {
        let layer: Vec<Key> = states.iter().filter_map(|state| space.try_encode(state)).collect();
        SearchSide { states: layer.iter().copied().collect(), layer }
    });
    sides[1].layer.retain(|goal| !space.avoided.contains(goal));
    sides[1].states.retain(|goal| !space.avoided.contains(goal));

    // No plan is shorter than `moves`. Only the start need have no jug empty or full, so once it is
    // expanded, the other side can do without such states.
    for moves in 1.. {
        if sides.iter().any(|side| side.layer.is_empty()) {
            return result.set_possible(false, Method::Bidirectional);
        }
        result.raise_least_moves(moves, Method::Bidirectional);
        let [forward, backward] = &mut sides;
        let is_backward = moves > 1 && space.is_backward_cheaper(&forward.layer, &backward.layer);
        let (side, other) = if is_backward { (backward, &*forward) } else { (forward, &*backward) };
        for key in std::mem::take(&mut side.layer) {
            let visit = |next| {
                if !side.states.insert(next) {
                    return Ok(());
                }
                side.layer.push(next);
                (!other.states.contains(&next)).ok_or(End::Meeting)?;
                (side.states.len() + other.states.len() < max_state_count).ok_or(End::Limit)
            };
            let end = if is_backward {
                space.visit_predecessors(key, visit)
            } else {
                space.visit_successors(key, visit)
            };
            match end {
                Ok(()) => {}
                Err(End::Limit) => return,
                Err(End::Meeting) => {
                    return result.set_best(
                        Cost::Moves,
                        PathCost { cost: moves, moves },
                        Method::Bidirectional,
                    );
                }
            }
        }
    }
}

enum End {
    Meeting,
    Limit,
}

/// A setup whose amounts are divided by their gcd.
struct Space {
    unit: u64,
    capacities: Levels,
    rules: Rules,
    moves: Vec<Move>,
    avoided: Vec<Key>,
}

impl Space {
    /// `None` if the levels do not fit in a key.
    fn new(setup: &Setup) -> Option<Self> {
        let amounts = setup.capacities().iter().chain(setup.start());
        let unit = u64::try_from(compute_gcd(amounts.map(|&amount| amount.into()))).ok()?.max(1);
        let capacities: Levels =
            setup.capacities().iter().map(|capacity| capacity / unit).collect();
        let mut moves = rules::list_moves(setup);
        moves.retain(|&action| rules::can_move_water(setup, action));
        let space = Self { unit, capacities, rules: setup.rules(), moves, avoided: Vec::new() };
        let avoided = setup.avoided().iter().filter_map(|state| space.try_encode(state)).collect();
        let fits = capacities.iter().map(|capacity| capacity.bit_width()).sum::<u32>() <= Key::BITS;
        fits.then_some(Self { avoided, ..space })
    }

    /// The key of a state in the setup's own amounts, unless no move could give those.
    fn try_encode(&self, state: &[u64]) -> Option<Key> {
        let divide = |(&level, &capacity): (&u64, &u64)| {
            (level % self.unit == 0 && level / self.unit <= capacity).then(|| level / self.unit)
        };
        let levels: Option<Levels> = state.iter().zip(&self.capacities).map(divide).collect();
        Some(self.encode(&levels?))
    }

    fn encode(&self, levels: &[u64]) -> Key {
        let fields = levels.iter().zip(&self.capacities).rev();
        fields.fold(0, |key, (&level, capacity)| key << capacity.bit_width() | Key::from(level))
    }

    #[expect(clippy::cast_possible_truncation, reason = "a level is below 2^64")]
    fn decode(&self, mut key: Key) -> Levels {
        let take_level = |capacity: &u64| {
            let level = key as u64 & ((1 << capacity.bit_width()) - 1);
            key >>= capacity.bit_width();
            level
        };
        self.capacities.iter().map(take_level).collect()
    }

    fn count_empty_or_full(&self, levels: &[u64]) -> usize {
        let is_counted =
            |&(&level, &capacity): &(&u64, &u64)| capacity > 0 && (level == 0 || level == capacity);
        levels.iter().zip(&self.capacities).filter(is_counted).count()
    }

    /// An estimate, which affects only the time. A state with two jugs empty or full has about as
    /// many predecessors as the other jugs have levels.
    fn is_backward_cheaper(&self, forward: &[Key], backward: &[Key]) -> bool {
        let [jug_count, level_count] = [self.capacities.len() as u64, self.capacities.iter().sum()];
        let estimate = |&key: &Key| {
            if self.count_empty_or_full(&self.decode(key)) > 1 { level_count } else { jug_count }
        };
        let forward_work = (forward.len() * self.moves.len()) as u64;
        backward.iter().map(estimate).try_fold(forward_work, u64::checked_sub).is_some()
    }

    fn visit_allowed(
        &self,
        levels: &[u64],
        visit: &mut impl FnMut(Key) -> Result<(), End>,
    ) -> Result<(), End> {
        let key = self.encode(levels);
        if self.avoided.contains(&key) { Ok(()) } else { visit(key) }
    }

    fn visit_successors(
        &self,
        key: Key,
        mut visit: impl FnMut(Key) -> Result<(), End>,
    ) -> Result<(), End> {
        let levels = self.decode(key);
        self.moves.iter().try_for_each(|&action| {
            let mut next = levels;
            match rules::apply_move(&self.capacities, self.rules, &mut next, action) {
                Ok(1..) => self.visit_allowed(&next, &mut visit),
                _ => Ok(()),
            }
        })
    }

    /// Visits the predecessors that have some jug empty or full. For each move, it returns as much
    /// water as it can and then ever less, and keeps each state from which that move leads back.
    fn visit_predecessors(
        &self,
        key: Key,
        mut visit: impl FnMut(Key) -> Result<(), End>,
    ) -> Result<(), End> {
        let levels = self.decode(key);
        for &action in &self.moves {
            let (source, sink, opposite) = match action {
                Move::Fill(jug) => (None, Some(jug), Move::Empty(jug)),
                Move::Empty(jug) => (Some(jug), None, Move::Fill(jug)),
                Move::Pour(from, to) => (Some(from), Some(to), Move::Pour(to, from)),
            };
            for amount in (1..=rules::compute_amount(&self.capacities, &levels, opposite)).rev() {
                let mut before = levels;
                source.inspect(|jug| before[jug.index()] += amount);
                sink.inspect(|jug| before[jug.index()] -= amount);
                let leads_back = rules::compute_amount(&self.capacities, &before, action) == amount;
                if !leads_back || self.count_empty_or_full(&before) == 0 {
                    break;
                }
                self.visit_allowed(&before, &mut visit)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use waterjug_test_support::{choose_states, create_random_setup};

    use super::*;
    use crate::StateGraph;

    #[test]
    fn fewest_moves_equal_those_in_the_whole_graph() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let setup = create_random_setup(&mut random);
            let goal = choose_states(&mut random, &setup);
            if goal.is_met_by(setup.start()) {
                continue;
            }
            let graph = StateGraph::build(&setup, 1 << 20, 1 << 24).unwrap();
            let expected = graph.compute_costs_to_goal(&goal, Cost::Moves)[0];
            let mut result = ReferenceResult::default();
            settle_moves(&setup, &goal, usize::MAX, &mut result);
            let moves = result.best(Cost::Moves).map(|best| best.moves);
            assert_eq!(
                (result.is_possible(), moves),
                (Some(expected.is_some()), expected),
                "{setup:?} {goal}"
            );

            let mut limited = ReferenceResult::default();
            settle_moves(&setup, &goal, 10, &mut limited);
            assert!(limited.min_moves() <= expected.unwrap_or(u128::MAX));
            assert_ne!(limited.is_possible(), Some(expected.is_none()));
        }
    }
}
