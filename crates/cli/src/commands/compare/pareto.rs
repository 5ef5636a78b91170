//! The Pareto front of moves against water.

use itertools::join;
use waterjug::{Finding, Options, Plan, Puzzle, Verdict};
use waterjug_model::format_tuple;

pub struct ParetoFront {
    /// A plan for each point, by rising moves.
    pub plans: Vec<Plan>,
    pub verdict: Verdict,
}

impl ParetoFront {
    /// `None` if the search gives up.
    pub fn find(puzzle: &Puzzle, options: &Options) -> Option<Self> {
        let plans = waterjug::find_pareto_front(puzzle, options)?;
        Some(Self { verdict: waterjug::verify_pareto_front(puzzle, &plans), plans })
    }

    /// Whether the front has more than one point, if the optima in `finding` tell.
    pub fn has_trade_off(finding: &Finding) -> Option<bool> {
        if finding.shows_impossible() {
            return Some(false);
        }
        Some(finding.shortest_plan_water? > finding.best.water?)
    }

    pub fn describe(&self) -> String {
        let points =
            self.plans.iter().map(|plan| format_tuple(&[plan.costs().moves, plan.costs().water]));
        let verification = match self.verdict {
            Verdict::Unverified => "not verified",
            verdict if verdict.is_failure() => "which the reference refutes",
            _ => "verified",
        };
        format!("The Pareto front of (moves, water), {verification}: {}.", join(points, ", "))
    }
}
