//! `--all-plans`: counting the optimal plans, and listing the first few.

use std::io::{self, Write};

use itertools::join;
use waterjug::{
    Cost, OptimalPlans, Options, Outcome, Plan, ProductionRules, Puzzle, Request, Solution, Verdict,
};
use waterjug_formats::PLAN_LIST_START;
use waterjug_model::format_thousands;
use waterjug_runs::RunStatus;

pub struct AllPlans {
    /// The plans and the verdict on their number, unless the search gave up.
    found: Option<(OptimalPlans, Verdict)>,
    cost: Cost,
    max_listed_count: usize,
}

impl AllPlans {
    /// Finds the plans that are as good as that of `solution`.
    pub fn find(
        puzzle: &Puzzle,
        request: &Request,
        solution: &Solution,
        max_listed_count: usize,
    ) -> Self {
        let cost = solution.objective.unwrap_or_default();
        let options = Options { minimize: Some(cost), ..request.options };
        // The search holds every state of a plan, so it could only give up on a longer one.
        let fits_state_limit = match &solution.answer.outcome {
            Outcome::Solved(plan) => {
                plan.costs().moves < options.get_state_limit(puzzle.setup()).into()
            }
            outcome => matches!(outcome, Outcome::Impossible(_)),
        };
        let found = fits_state_limit
            .then(|| waterjug::find_optimal_plans(puzzle, &request.tuning.order, &options));
        let verify = |plans| {
            let verdict = waterjug::verify_plan_count(puzzle, cost, &plans);
            (plans, verdict)
        };
        Self { found: found.flatten().map(verify), cost, max_listed_count }
    }

    /// Their number in decimal digits, with its verdict.
    pub fn format_count(&self) -> Option<(String, Verdict)> {
        self.found.as_ref().map(|(plans, verdict)| (plans.count().to_string(), *verdict))
    }

    /// The plans that are to be listed.
    pub fn iter(&self) -> impl Iterator<Item = Plan> {
        self.found.iter().flat_map(|(plans, _)| plans.iter()).take(self.max_listed_count)
    }

    pub fn get_status(&self) -> RunStatus {
        match self.found {
            None => RunStatus::Unsettled,
            Some((_, verdict)) if verdict.is_failure() => RunStatus::Failed,
            Some(_) => RunStatus::Passed,
        }
    }

    /// A sentence or two on how many there are, and how many are listed.
    pub fn describe(&self) -> String {
        let tie_break =
            if self.cost == Cost::Moves { "" } else { " and, among those, the fewest moves" };
        let subject = format!("{PLAN_LIST_START} {}{tie_break}", self.cost.describe_optimum());
        let Some((plans, verdict)) = &self.found else {
            return format!(
                "{subject}: unknown, since counting needs more states than --max-states; raise it, or take smaller jugs."
            );
        };
        let verification = match verdict {
            Verdict::Unverified => "not verified: the graph is too large",
            verdict if verdict.is_failure() => "wrong: the reference counts another number",
            _ => "verified",
        };
        let remark = match self.max_listed_count {
            count if *plans.count() <= count.into() => String::new(),
            0 => " None is listed; see --max-plans and --all-steps.".to_owned(),
            count => format!(
                " The list stops at {}; raise --max-plans for more.",
                format_thousands(count)
            ),
        };
        format!("{subject}: {} ({verification}).{remark}", format_thousands(plans.count()))
    }

    pub fn write_text(
        &self,
        out: &mut dyn Write,
        rules: Option<&ProductionRules>,
    ) -> io::Result<()> {
        writeln!(out, "\n{}", self.describe())?;
        for (number, plan) in (1_u64..).zip(self.iter()) {
            let moves = plan.steps_after(0).map(|step| ProductionRules::cite(rules, step.action));
            let moves =
                if plan.costs().moves == 0 { "no moves".to_owned() } else { join(moves, ", ") };
            writeln!(out, "{number:>4}. {moves}")?;
        }
        Ok(())
    }
}
