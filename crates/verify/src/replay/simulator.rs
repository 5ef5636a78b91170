//! The jugs during a replay, and what the moves so far have cost.

use waterjug_model::{Cost, Costs, Jug, Levels, Move, Puzzle, Step, format_tuple};

use crate::{Fault, Verdict, reference::rules};

pub(super) struct Simulator<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) levels: Levels,
    pub(super) costs: Costs,
}

impl<'a> Simulator<'a> {
    pub(super) fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, levels: *puzzle.setup().start(), costs: Costs::default() }
    }

    /// Applies steps until one is illegal or misstates its amount, and then says why.
    pub(super) fn try_apply(&mut self, steps: impl Iterator<Item = Step>) -> Result<(), String> {
        // Each case gets a loop of its own, so that the usual one has no test for forbidden states.
        let setup = self.puzzle.setup();
        if setup.avoided().is_empty() {
            self.apply_avoiding(steps, |_| false)
        } else {
            self.apply_avoiding(steps, |levels| rules::is_forbidden(setup, levels))
        }
    }

    #[inline(never)]
    fn apply_avoiding(
        &mut self,
        steps: impl Iterator<Item = Step>,
        is_forbidden: impl Fn(&[u64]) -> bool,
    ) -> Result<(), String> {
        let capacities = &self.puzzle.setup().capacities()[..];
        let allowed = self.puzzle.setup().rules();
        let levels = &mut self.levels[..capacities.len()];
        let costs = &mut self.costs;
        for Step { action, amount } in steps {
            let result = rules::apply_move(capacities, allowed, levels, action);
            if result != Ok(amount) || (amount > 0 && is_forbidden(levels)) {
                return Err(describe_illegal_step(action, result, amount, levels));
            }
            costs.moves += 1;
            costs.moved += u128::from(amount);
            match action {
                Move::Fill(_) => {
                    costs.fills += 1;
                    costs.water += u128::from(amount);
                }
                Move::Empty(_) => costs.empties += 1,
                Move::Pour(..) => {}
            }
        }
        Ok(())
    }

    /// As [`Simulator::try_apply`], with the number of the step that is at fault.
    pub(super) fn apply_steps(&mut self, steps: impl Iterator<Item = Step>) -> Result<(), Fault> {
        self.try_apply(steps)
            .map_err(|reason| create_illegal_fault(self.costs.moves + 1, None, &reason))
    }

    /// Goes on from a state that a plan says it reaches after some `moves`.
    pub(super) fn jump_to(&mut self, state: &[u64], moves: u128) -> Result<(), Fault> {
        let state: Vec<i128> = state.iter().map(|&level| level.into()).collect();
        let levels = self.check_bounds(&state);
        self.levels = levels.map_err(|reason| create_illegal_fault(moves, None, &reason))?;
        self.costs.moves = moves;
        Ok(())
    }

    /// The levels of a state that fits in the jugs.
    pub(super) fn check_bounds(&self, state: &[i128]) -> Result<Levels, String> {
        let capacities = self.puzzle.setup().capacities();
        let mut levels = Levels::new();
        for (jug, &level) in Jug::first(capacities.len()).zip(state) {
            let capacity = capacities[jug.index()];
            let Some(level) = u64::try_from(level).ok().filter(|&level| level <= capacity) else {
                let bounds = format!("jug {jug} holds from 0 to {capacity}");
                return Err(format!("{} is out of bounds: {bounds}", format_tuple(state)));
            };
            levels.push(level);
        }
        Ok(levels)
    }
}

#[inline]
pub(super) fn check_goal(puzzle: &Puzzle, levels: &[u64]) -> Result<(), Fault> {
    if rules::meets_goal(puzzle.goal(), levels) {
        return Ok(());
    }
    let goal = puzzle.goal().describe();
    let reason = format!("the plan ends at {}, which does not have {goal}", format_tuple(levels));
    Err(Fault::new(Verdict::MissedGoal, reason))
}

pub(super) fn check_count(costs: &Costs, cost: Cost, claimed: u128) -> Result<(), Fault> {
    let counted = costs.get(cost);
    if claimed == counted {
        return Ok(());
    }
    let [claimed, counted] = [claimed, counted].map(|amount| cost.format_amount(amount));
    Err(Fault::new(Verdict::Miscounted, format!("the plan claims {claimed} but takes {counted}")))
}

#[cold]
fn describe_illegal_step(
    action: Move,
    result: Result<u64, rules::Forbidden>,
    claimed: u64,
    after: &[u64],
) -> String {
    match result {
        Ok(amount) if amount == claimed => {
            format!("{action} leads to {}, which must be avoided", format_tuple(after))
        }
        Ok(amount) => format!("{action} moves {amount}, not {claimed}"),
        Err(forbidden) => format!("{action}: {forbidden}"),
    }
}

pub(super) fn create_illegal_fault(step: u128, line: Option<usize>, reason: &str) -> Fault {
    let location = line.map_or_default(|line| format!(" (line {line})"));
    Fault { line, ..Fault::new(Verdict::Illegal, format!("step {step}{location}: {reason}")) }
}
