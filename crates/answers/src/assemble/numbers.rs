//! Attaching the counts and the other numbers to the plans that they describe. A number that cannot
//! be checked makes the answer unreadable, since it may be a false claim.

use itertools::Itertools;
use waterjug_model::Cost;
use waterjug_verify::{Case, JugName, WrittenPlan, WrittenStep};

use crate::{
    AnswerForm, Context, Expect,
    line::{Count, CountKind, ExtraNumbers, Line, LineKind, Topic, UnlabelledNumber},
};

/// `plans` must not be empty.
pub fn assign_counts(plans: &mut [WrittenPlan], counts: &[Count], case: &Case) {
    let lengths = plans.iter().map(list_accepted_lengths).enumerate();
    let pairs = lengths.flat_map(|(index, lengths)| lengths.map(move |length| (length, index)));
    let index_by_length = pairs.into_grouping_map().min();
    let named = Cost::measured(case.minimize).map(CountKind::Named);
    for kind in named.chain([CountKind::AnyCost, CountKind::Answer, CountKind::Unnamed]) {
        let claimed = counts.iter().filter(|count| count.kind == kind && !is_target(count, case));
        let mut values: Vec<u128> = claimed.map(|count| count.value).collect();
        let is_one_per_plan = values.len() == plans.len();
        if kind == CountKind::Unnamed && !is_one_per_plan {
            // Of several bare numbers, as in (6, path, 13), one must be the plan's.
            let matching = values.iter().find(|value| index_by_length.contains_key(value));
            values = matching.or(values.first()).copied().into_iter().collect();
        }
        for (index, value) in values.into_iter().enumerate() {
            let plan_index = if is_one_per_plan {
                index
            } else {
                index_by_length.get(&value).copied().unwrap_or(plans.len() - 1)
            };
            let plan = &mut plans[plan_index];
            let cost = match kind {
                CountKind::Named(cost) => cost,
                _ if list_accepted_lengths(plan).any(|length| length == value) => Cost::Moves,
                _ => case.get_objective_cost(),
            };
            plan.counts.push((cost, value));
        }
    }
}

/// The number of moves, and the number of states if the start is listed.
fn list_accepted_lengths(plan: &WrittenPlan) -> impl Iterator<Item = u128> {
    let moves = plan.steps.len() as u128;
    moves..=moves + u128::from(plan.lists_start)
}

/// Beside a plan, `Result: 4` is more likely the measured amount than a count.
fn is_target(count: &Count, case: &Case) -> bool {
    let mut targets = case.puzzle.goal().amounts().map(u128::from);
    count.kind == CountKind::Answer && targets.any(|target| target == count.value)
}

/// Attaches the levels and amounts in `lines` to the steps that they follow. The error is the
/// number of the first line with an unexplained number.
pub fn assign_extra_numbers(
    plans: &mut [WrittenPlan],
    lines: &[Line],
    context: Context,
) -> Result<(), usize> {
    let mut plan_index = 0;
    let mut is_in_trace = false;
    // An unexplained number after a line of a trace is not an error if the trace continues.
    let mut pending_error = None;
    for line in lines {
        if line.is_skipped.get() || line.topic() == Some(Topic::Trace) {
            (is_in_trace, pending_error) = (true, None);
            continue;
        }
        is_in_trace &= line.steps().is_none();
        let Some(numbers) = &line.extra_numbers else { continue };
        let is_reached =
            |step: &WrittenStep| step.line.is_some_and(|number| number as usize <= line.number());
        let has_begun = |plan: &&WrittenPlan| plan.steps.first().is_none_or(is_reached);
        plan_index += plans[plan_index + 1..].iter().take_while(has_begun).count();
        let has_next_plan = plan_index + 1 < plans.len();
        let plan = &mut plans[plan_index];
        let step_count = plan.steps.partition_point(is_reached);
        let mut cursor = PlanCursor { plan, step_count, has_next_plan, line, context };
        if !cursor.accept_numbers(numbers) {
            pending_error.get_or_insert(line.number());
            if !is_in_trace {
                break;
            }
        }
    }
    pending_error.map_or(Ok(()), Err)
}

/// A line, and its position in a plan.
struct PlanCursor<'a> {
    plan: &'a mut WrittenPlan,
    /// The number of steps on this line and above it.
    step_count: usize,
    has_next_plan: bool,
    line: &'a Line,
    context: Context<'a>,
}

impl PlanCursor<'_> {
    /// Returns whether each number is either correct or now attached to a step for verification.
    fn accept_numbers(&mut self, numbers: &ExtraNumbers) -> bool {
        // With `--answer moves`, unlabelled numbers may be states in an unknown spelling.
        let skips_unlabelled = self.context.expect == Expect::Only(AnswerForm::Moves);
        numbers.levels.iter().all(|&level| self.attach_level(level))
            && numbers.unlabelled.iter().all(|&number| {
                skips_unlabelled
                    || self.is_plan_value(number)
                    || self.attach_amount(number).is_some()
            })
    }

    fn attach_level(&mut self, (name, level): (JugName, i128)) -> bool {
        let is_parameter = self.context.parameters().any(|value| value == level)
            || self.context.is_start_level(level);
        let is_between_plans = self.has_next_plan && self.step_count == self.plan.steps.len();
        let Some(step) = self.plan.steps[..self.step_count].last_mut() else { return is_parameter };
        if !(is_parameter && is_between_plans && self.line.steps().is_none()) {
            step.details.get_or_insert_default().levels.push((name, level));
        }
        true
    }

    /// Whether `number` is the plan's length, or the number of a step at this position.
    fn is_plan_value(&self, number: UnlabelledNumber) -> bool {
        let Some(Ok(value)) = number.value.map(usize::try_from) else { return false };
        let length = self.plan.steps.len();
        let is_after_plan = self.step_count == length;
        if let Some(steps) = self.line.steps() {
            let first = self.step_count.saturating_sub(steps.tokens.len());
            let is_target = self.context.parameters().last() == number.value;
            return (first..=self.step_count + 1).contains(&value) || (is_after_plan && is_target);
        }
        let is_length = value == length || (self.plan.lists_start && value == length + 1);
        let is_between_steps = self.step_count > 0 && !is_after_plan;
        let is_ordinal = !number.is_assigned || matches!(self.line.kind, LineKind::Ambiguous);
        let begins_plan = value <= 1 && (self.step_count == 0 || self.has_next_plan);
        is_length
            || (is_between_steps && value.abs_diff(self.step_count) <= 2)
            || (is_ordinal && begins_plan)
    }

    /// Treats `number` as the amount of the only move on this line, as in `pour A B (3)`.
    fn attach_amount(&mut self, number: UnlabelledNumber) -> Option<()> {
        let move_count = self.line.steps()?.tokens.iter().filter(|token| token.is_move()).count();
        let step = self.plan.steps[..self.step_count].last_mut().filter(|_| move_count == 1)?;
        let amount = u64::try_from(number.value?).ok()?;
        (*step.details.get_or_insert_default().amount.get_or_insert(amount) == amount).then_some(())
    }
}
