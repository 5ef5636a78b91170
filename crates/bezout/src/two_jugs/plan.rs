//! A lazy plan that consists of an opening and a run.

use waterjug_model::{BezoutIdentity, LazyPlan, Levels, Move, OptimalityProof, Plan, Step};

use super::{
    pair::{Pair, State},
    run::Run,
};

/// The amount that a plan's identity sums to.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Subject {
    /// The final total of both jugs.
    Total,
    /// This final level of one of the jugs.
    Level(u64),
}

/// A plan of any length, in constant memory.
#[derive(Debug)]
pub(crate) struct OpeningAndRun {
    pub(crate) pair: Pair,
    pub(crate) opening: [Option<Move>; 2],
    pub(crate) run: Option<Run>,
    pub(crate) subject: Subject,
    pub(crate) proof: OptimalityProof,
}

impl OpeningAndRun {
    #[inline(always)]
    pub(crate) fn into_plan(self) -> Plan {
        let mut state = self.pair.start;
        let mut costs = self.run.map_or_default(|run| run.compute_costs());
        for action in self.opening.into_iter().flatten() {
            costs.count(Step::take(action, &self.pair.capacities, &mut state));
        }
        Plan::lazy(self, costs)
    }

    fn count_opening_moves(&self) -> u64 {
        self.opening.iter().flatten().count() as u64
    }

    fn count_moves(&self) -> u64 {
        self.count_opening_moves() + self.run.map_or(0, |run| run.moves)
    }

    fn clamp_to_length(&self, moves: u128) -> u64 {
        u64::try_from(moves).unwrap_or(u64::MAX).min(self.count_moves())
    }

    fn compute_state_after(&self, moves: u64) -> State {
        if let Some((run, moves)) = self.run.zip(moves.checked_sub(self.count_opening_moves())) {
            return run.compute_state_after(moves);
        }
        let mut state = self.pair.start;
        for (action, _) in self.opening.iter().flatten().zip(0..moves) {
            action.apply(&self.pair.capacities, &mut state);
        }
        state
    }

    /// The total after the opening is a linear function of the capacities and the start levels.
    /// This evaluates that function, so a unit vector gives one of its coefficients.
    fn evaluate_opening(&self, capacities: [i64; 2], mut levels: [i64; 2]) -> i64 {
        for (move_count, &action) in (1..).zip(self.opening.iter().flatten()) {
            match action {
                Move::Fill(jug) => levels[jug.index()] = capacities[jug.index()],
                Move::Empty(jug) => levels[jug.index()] = 0,
                Move::Pour(from, to) => {
                    let total = levels[0] + levels[1];
                    let is_drained = self.compute_state_after(move_count)[from.index()] == 0;
                    levels[to.index()] = if is_drained { total } else { capacities[to.index()] };
                    levels[from.index()] = total - levels[to.index()];
                }
            }
        }
        levels[0] + levels[1]
    }
}

impl LazyPlan for OpeningAndRun {
    fn state_after(&self, moves: u128) -> Levels {
        self.pair.expand_values(self.compute_state_after(self.clamp_to_length(moves)))
    }

    fn steps_after(&self, moves: u128) -> Box<dyn Iterator<Item = Step> + '_> {
        let first_index = self.clamp_to_length(moves);
        let opening_moves = self.count_opening_moves();
        let mut state = self.compute_state_after(first_index);
        Box::new((first_index..self.count_moves()).map_while(move |index| {
            let action = match index.checked_sub(opening_moves) {
                Some(index_in_run) => self.run.as_ref()?.get_next_move(index_in_run, state),
                None => self.opening[usize::from(index > 0)]?,
            };
            Some(self.pair.take_step(action, &mut state))
        }))
    }

    fn compute_identity(&self) -> Option<BezoutIdentity> {
        const UNITS: [[i64; 2]; 2] = [[1, 0], [0, 1]];
        let by_run = self.run.map_or_default(|run| run.compute_coefficients());
        let mut by_capacity =
            [0, 1].map(|jug| self.evaluate_opening(UNITS[jug], [0; 2]) + by_run[jug]);
        let mut by_start = UNITS.map(|unit| self.evaluate_opening([0; 2], unit));

        if let Subject::Level(amount) = self.subject {
            let end = self.compute_state_after(self.count_moves());
            let jug = end.iter().position(|&level| level == amount && level > 0)?;
            if amount == self.pair.capacities[jug] {
                (by_capacity, by_start) = (UNITS[jug], [0; 2]);
            } else {
                // This jug is partly full, so the other is empty or full.
                by_capacity[1 - jug] -= i64::from(end[1 - jug] > 0);
            }
        }
        (self.count_moves() > 0).then(|| BezoutIdentity {
            capacity_coefficients: self.pair.expand_values(by_capacity),
            start_coefficients: self.pair.expand_values(by_start),
            proof: self.proof,
        })
    }
}
