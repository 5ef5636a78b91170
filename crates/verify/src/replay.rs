//! Replaying a plan move by move under the reference's rules.

mod simulator;
mod tree;
mod written;

use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::join;
use waterjug_model::{Cost, Costs, Levels, Move, Plan, Puzzle, format_tuple};

pub use self::written::Remarks;
use self::{
    simulator::{Simulator, check_count, check_goal, create_illegal_fault},
    tree::TreeReplay,
    written::replay_written,
};
use crate::{Claim, Fault, Finding, Verdict};

/// A longer plan is left out of [`Finding::plan`].
const MAX_MOVES_KEPT: u128 = 10_000;
/// A lazy plan with more moves than this is only spot-checked.
const MAX_MOVES_REPLAYED: u128 = 20_000_000;
const SPOT_CHECK_COUNT: u128 = 64;
const MOVES_PER_SPOT_CHECK: u8 = 32;

/// A plan that is legal and ends at a goal. Only replaying a plan makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replayed {
    /// Its costs, recounted if it was replayed whole.
    pub(crate) costs: Costs,
    /// False if it was too long for that, and only parts of it were.
    pub(crate) is_whole: bool,
    /// Whether it must have the fewest moves among the plans of least cost.
    pub(crate) requires_min_moves: bool,
}

#[derive(Debug)]
pub(crate) struct Replayer {
    keeps_plans: bool,
    tree_replay: TreeReplay,
}

impl Replayer {
    pub(crate) fn new(keeps_plans: bool) -> Self {
        Self { keeps_plans, tree_replay: TreeReplay::default() }
    }

    /// Replaces each plan in `claim` by the result of replaying it, which frees its memory. Sets
    /// the `plan`, `local_minimum` and `remarks` of `finding`.
    #[inline]
    pub(crate) fn replay_plans(
        &mut self,
        puzzle: &Puzzle,
        claim: &mut Claim,
        finding: &mut Finding,
    ) {
        match claim {
            Claim::Plan(plan) => {
                // A lazy plan runs its solver's code as it is replayed, and that may panic.
                let result = catch_unwind(AssertUnwindSafe(|| self.replay(puzzle, plan, finding)));
                *claim = match result {
                    Ok(Ok(is_whole)) => {
                        let costs = plan.costs();
                        Claim::Replayed(Replayed { costs, is_whole, requires_min_moves: true })
                    }
                    Ok(Err(fault)) => Claim::Faulty(*fault),
                    Err(panic) => Claim::Faulty(Fault::from_panic(panic.as_ref())),
                };
            }
            Claim::Written(plan) => {
                let result = replay_written(puzzle, plan, finding.remarks.get_or_insert_default());
                *claim = result.map_or_else(Claim::Faulty, |(costs, moves)| {
                    self.keep_plan(&costs, || moves, finding);
                    Claim::Replayed(Replayed { costs, is_whole: true, requires_min_moves: false })
                });
            }
            Claim::LocalMinimum(path) => match replay_to_local_minimum(puzzle, path) {
                Ok(state) => finding.local_minimum = Some(Box::new(state)),
                Err(fault) => *claim = Claim::Faulty(fault),
            },
            Claim::All(parts) => {
                for mut part in std::mem::take(parts) {
                    self.replay_plans(puzzle, &mut part, finding);
                    parts.extend_from_slice(part.parts());
                }
            }
            _ => {}
        }
    }

    /// Replays a solver's plan, and checks the costs that it claims. Tells whether it was replayed
    /// whole. The fault is boxed so that the result fits in registers.
    #[inline]
    fn replay(
        &mut self,
        puzzle: &Puzzle,
        plan: &Plan,
        finding: &mut Finding,
    ) -> Result<bool, Box<Fault>> {
        let claimed = plan.costs();
        match plan.get_tree_node() {
            Some((tree, node)) => {
                check_costs(&claimed, self.tree_replay.replay_path(puzzle, tree, node)?)?;
            }
            None if claimed.moves > MAX_MOVES_REPLAYED && plan.listed().is_none() => {
                spot_check(puzzle, plan)?;
                return Ok(false);
            }
            None => check_costs(&claimed, &replay_steps(puzzle, plan)?)?,
        }
        self.keep_plan(&claimed, || plan.steps_after(0).map(|step| step.action).collect(), finding);
        Ok(true)
    }

    #[inline]
    fn keep_plan(
        &self,
        costs: &Costs,
        list_moves: impl FnOnce() -> Vec<Move>,
        finding: &mut Finding,
    ) {
        if self.keeps_plans && costs.moves <= MAX_MOVES_KEPT {
            finding.plan = Some(join(list_moves(), ", "));
        }
    }
}

#[inline]
fn check_costs(claimed: &Costs, counted: &Costs) -> Result<(), Box<Fault>> {
    if claimed == counted {
        return Ok(());
    }
    for cost in Cost::STANDARD {
        check_count(counted, cost, claimed.get(cost))?;
    }
    // A price is computed from these two counts.
    Err(Fault::new(Verdict::Miscounted, "the plan miscounts its fills or its empties").into())
}

/// The costs of `plan`, if it is legal and ends at a goal.
fn replay_steps(puzzle: &Puzzle, plan: &Plan) -> Result<Costs, Fault> {
    let mut simulator = Simulator::new(puzzle);
    if let Some(steps) = plan.listed() {
        simulator.apply_steps(steps.iter().copied())?;
    } else {
        // One step past the claim is enough to show it false, and a faulty plan may never end.
        let max_step_count = usize::try_from(plan.costs().moves + 1).unwrap_or(usize::MAX);
        simulator.apply_steps(plan.steps_after(0).take(max_step_count))?;
    }
    check_goal(puzzle, &simulator.levels)?;
    Ok(simulator.costs)
}

/// The state that `path` leads to, if it is legal and that is no goal. The reference has no
/// heuristic, so it cannot tell whether some successor is better.
#[cold]
fn replay_to_local_minimum(puzzle: &Puzzle, path: &Plan) -> Result<Levels, Fault> {
    let mut simulator = Simulator::new(puzzle);
    simulator.apply_steps(path.steps_after(0))?;
    if check_goal(puzzle, &simulator.levels).is_err() {
        return Ok(simulator.levels);
    }
    let reason =
        format!("it stops with no plan at {}, which is a goal", format_tuple(&simulator.levels));
    Err(Fault::new(Verdict::FalseImpossible, reason))
}

/// Replays short segments, evenly spaced from the first move to the last. Each must lead from one
/// state that the plan gives to another.
fn spot_check(puzzle: &Puzzle, plan: &Plan) -> Result<(), Fault> {
    let mut simulator = Simulator::new(puzzle);
    let last_segment = plan.costs().moves - u128::from(MOVES_PER_SPOT_CHECK);
    let spacing = last_segment / SPOT_CHECK_COUNT;
    let later_segments =
        (0..SPOT_CHECK_COUNT).rev().map(|from_end| last_segment - spacing * from_end);
    for moves_before in [0].into_iter().chain(later_segments) {
        if moves_before > 0 {
            let state = plan.state_after(puzzle.setup(), moves_before);
            simulator.jump_to(&state, moves_before)?;
        }
        simulator.apply_steps(plan.steps_after(moves_before).take(MOVES_PER_SPOT_CHECK.into()))?;
        let moves_after = moves_before + u128::from(MOVES_PER_SPOT_CHECK);
        if simulator.levels != plan.state_after(puzzle.setup(), moves_after) {
            let reason = "the moves do not lead to the state that the plan gives";
            return Err(create_illegal_fault(moves_after, None, reason));
        }
    }
    check_goal(puzzle, &simulator.levels)
}
