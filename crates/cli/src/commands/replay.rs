use std::path::PathBuf;

use anyhow::{Context, Result};
use itertools::join;
use waterjug_answers::{Expect, read_answer};
use waterjug_formats::read_text;
use waterjug_model::{Cost, Goal, format_count, format_thousands};
use waterjug_runs::Tally;
use waterjug_verify::{Case, Finding, Remarks, Verdict};

use crate::{
    args::{DialectArgs, PuzzleArgs, TARGET_HELP},
    console,
    exit::Exit,
    status,
};

const MAX_LISTED_COUNT: usize = 10;

/// Grade a plan: is it legal, does it reach the goal, how far is it from the best
#[derive(Debug, clap::Args)]
#[command(after_help = "\
A legal plan that reaches the goal passes. With --minimize it must also have the least of that cost.

Examples:
  waterjug replay 5 3 --target 4 --plan homework.txt --minimize moves
  waterjug solve 5 3 --target 4 | waterjug replay 5 3 --target 4 --plan -")]
pub struct Replay {
    #[arg(long, help = TARGET_HELP, value_name = "GOAL", allow_hyphen_values = true)]
    target: Option<Goal>,

    /// A file of moves or states, a KuMir program, or the output of solve; - for standard input
    #[arg(long, value_name = "FILE")]
    plan: PathBuf,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    dialect: DialectArgs,
}

impl Replay {
    pub fn run(&self) -> Result<Exit> {
        let case = self.puzzle.create_case(self.target.as_ref())?;
        let dialect = self.dialect.create_dialect();
        dialect.check(case.puzzle.setup().jugs())?;
        // The user may be typing the plan.
        let text = status::suspend(|| read_text(&self.plan))?;
        status::begin("Reading the plan");
        let reading = read_answer(&text, &case, &dialect, Expect::WrittenPlan);
        let skipped_lines = reading.list_ignored_lines();
        let claim = reading.claim.with_context(|| self.plan.display().to_string())?;
        status::begin("Verifying");
        let finding = waterjug::verify(&case.puzzle, claim, case.minimize).finding;

        let mut lines = vec![format!("Puzzle:  {}", case.puzzle)];
        lines.push(format!("Verdict: {}", finding.verdict));
        lines.push(match (&finding.explanation, finding.verdict) {
            _ if finding.is_sound_solution() => describe_plan(&case, &finding),
            (Some(why), _) => format!("Fault:   {why}."),
            (None, Verdict::Confirmed) => "The puzzle is indeed impossible.".to_owned(),
            (None, _) => "The puzzle is too large to confirm that it is impossible.".to_owned(),
        });
        let remarks = finding.remarks.clone().unwrap_or_default();
        lines.extend(describe_remarks(&remarks, &skipped_lines));
        console::print_line(lines.join("\n"))?;

        Ok(Tally::from_iter([&finding]).compute_status().into())
    }
}

fn describe_plan(case: &Case, finding: &Finding) -> String {
    let cost = case.get_objective_cost();
    let costs = finding.costs;
    let format_cost = |cost: Cost| Some(cost.format_amount(costs.get(cost)?));
    let all = join(Cost::measured(case.minimize).filter_map(format_cost), ", ");
    let distance = match costs.get(cost).zip(finding.best.get(cost)) {
        Some((own, best)) if own == best => format!("It has {}.", cost.describe_optimum()),
        Some((own, best)) if cost.is_price() => {
            let [excess, best] = [own - best, best].map(format_thousands);
            format!("That is {excess} more than the lowest price of {best}.")
        }
        Some((own, best)) => {
            let [excess, best] = [own - best, best].map(|amount| cost.format_amount(amount));
            format!("That is {excess} more than the optimum of {best}.")
        }
        None => "The puzzle is too large to settle its optimum, so that was not checked.".into(),
    };
    format!("The plan is legal and reaches the goal: {all}.\n{distance}")
}

fn describe_remarks(remarks: &Remarks, skipped_lines: &[usize]) -> impl Iterator<Item = String> {
    let idle_steps = match &remarks.idle_steps[..] {
        [] => None,
        [step] => Some(format!("Step {step} changes nothing, and counts as a move.")),
        all => Some(format!("Steps {} change nothing, and count as moves.", format_truncated(all))),
    };
    let early_goal = remarks.early_goal.map(|moves| format_count(moves, "move"));
    let early_goal = early_goal.map(|moves| format!("The goal was already met after {moves}."));
    let counts_states = "Its count is of the states listed, start included, not of the moves.";
    let counts_states = remarks.counts_states.then(|| counts_states.to_owned());
    let skipped_lines = match skipped_lines {
        [] => None,
        [line] => Some(format!("Line {line} was not read as a step.")),
        lines => Some(format!("Lines {} were not read as steps.", format_truncated(lines))),
    };
    [idle_steps, early_goal, counts_states, skipped_lines].into_iter().flatten()
}

/// The first few numbers, and how many more there are.
fn format_truncated(numbers: &[impl std::fmt::Display]) -> String {
    let named = join(numbers.iter().take(MAX_LISTED_COUNT), ", ");
    match numbers.len().saturating_sub(MAX_LISTED_COUNT) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
