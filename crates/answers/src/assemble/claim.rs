//! Combining the plans, the counts and the feasibility tokens into one claim.

use itertools::{Itertools, chain};
use waterjug_model::Cost;
use waterjug_verify::{Claim, WrittenPlan};

use super::{Document, assign_counts, numbers::assign_extra_numbers};
use crate::{
    AnswerForm, Expect,
    error::{MAX_PLAN_MOVES, ParseError, ParseErrorKind},
    line::{Count, CountKind, FeasibilityToken, Line, LineKind},
};

/// An error in `plans` is the index of a line that is part of a plan but cannot be parsed.
pub fn build_claim(
    plans: Result<Vec<WrittenPlan>, usize>,
    last_step_index: Option<usize>,
    document: &Document,
) -> Result<Claim, ParseError> {
    let is_strict = document.context.is_strict();
    let unknown_index = is_strict.then(|| find_unknown_line(document.lines)).flatten();
    match (unknown_index, plans) {
        (Some(index), _) | (None, Err(index)) => {
            let number = document.lines[index].number();
            let text = document.get_source_line(number);
            let start = document.context.puzzle.setup().start().to_vec();
            Err(ParseErrorKind::UnrecognizedLine { text, start, is_strict }.at_line(number))
        }
        (None, Ok(plans)) if plans.is_empty() => Ok(build_claim_without_steps(document)?),
        (None, Ok(plans)) => build_plan_claim(plans, last_step_index, document),
    }
}

pub fn combine_claims(claims: impl IntoIterator<Item = Claim>) -> Claim {
    claims.into_iter().exactly_one().unwrap_or_else(|claims| Claim::All(claims.collect()))
}

/// In a person's plan every line must be recognised, and metadata must precede the steps.
fn find_unknown_line(lines: &[Line]) -> Option<usize> {
    let mut is_after_step = false;
    lines.iter().position(|line| {
        is_after_step |= line.steps().is_some() && !line.is_skipped.get();
        match line.kind {
            LineKind::Unknown(_) | LineKind::Ambiguous | LineKind::Malformed => true,
            LineKind::Metadata => is_after_step,
            _ => false,
        }
    })
}

fn build_plan_claim(
    mut plans: Vec<WrittenPlan>,
    last_step_index: Option<usize>,
    document: &Document,
) -> Result<Claim, ParseError> {
    let Document { lines, context, .. } = *document;
    if plans.iter().any(|plan| plan.steps.len() > MAX_PLAN_MOVES) {
        return Err(ParseErrorKind::TooManyMoves.at_line(lines.last().map_or(1, Line::number)));
    }
    assign_counts(&mut plans, &document.counts, context.case);
    assign_extra_numbers(&mut plans, lines, context).map_err(|number| {
        ParseErrorKind::UncheckedNumber(document.get_source_line(number)).at_line(number)
    })?;
    let is_denied = match document.denial {
        Some((_, index)) if context.is_strict() => {
            return Err(ParseErrorKind::DeniedPlan.at_line(lines[index].number()));
        }
        Some((FeasibilityToken::No, _)) => true,
        None | Some((FeasibilityToken::BareNone, _)) => false,
        // Before the plan is complete, a weaker denial may refer to a failed branch or iteration.
        Some((_, index)) => last_step_index.is_some_and(|last_index| index > last_index),
    };
    let claims = plans.into_iter().map(Claim::Written);
    Ok(combine_claims(claims.chain(is_denied.then_some(Claim::Impossible))))
}

fn build_claim_without_steps(document: &Document) -> Result<Claim, ParseErrorKind> {
    use AnswerForm::{Cost, Moves, States, YesNo};
    use Expect::{AnyAnswer, AtLeast, Only};
    let costs = list_cost_candidates(document);
    if has_effective_denial(document, &costs) {
        // A count beside "no solution" is a placeholder, or a count of the steps tried.
        let has_both = document.has_affirmation && !document.context.puzzle.is_solved_at_start();
        let affirmation = has_both.then_some(Claim::Possible);
        return Ok(combine_claims(chain!([Claim::Impossible], affirmation)));
    }
    match document.context.expect {
        Expect::WrittenPlan | AtLeast(States | Moves) | Only(States | Moves) => {
            build_empty_plan(document)
        }
        AtLeast(YesNo) | Only(YesNo) => build_feasibility_claim(document, &costs),
        _ if costs.len() > 1 && costs[0].kind == CountKind::Unnamed => {
            Err(ParseErrorKind::AmbiguousCost)
        }
        _ if !costs.is_empty() => {
            Ok(combine_claims(costs.iter().map(|cost| Claim::Cost(cost.value))))
        }
        AtLeast(Cost) | Only(Cost) => Err(ParseErrorKind::MissingCost),
        AnyAnswer if document.has_affirmation => Ok(Claim::Possible),
        AnyAnswer if document.text.trim().is_empty() => Err(ParseErrorKind::EmptyOutput),
        AnyAnswer => Err(ParseErrorKind::MissingAnswer),
    }
}

/// An affirmation or a cost can override a weak denial.
fn has_effective_denial(document: &Document, costs: &[Count]) -> bool {
    let Some((token, index)) = document.denial else { return false };
    let is_later_cost = |line: &Line| {
        line.number() > document.lines[index].number()
            && line.counts.iter().any(|count| count.value > 0)
    };
    match token {
        FeasibilityToken::No => true,
        _ if document.has_affirmation => false,
        FeasibilityToken::BareNone => costs.is_empty(),
        FeasibilityToken::PartialNo => !document.lines.iter().any(is_later_cost),
        _ => true,
    }
}

/// The counts that may be the judged cost. Bare numbers are only a fallback.
fn list_cost_candidates(document: &Document) -> Vec<Count> {
    let select = |kind| document.counts.iter().copied().filter(move |count| count.kind == kind);
    let judged_kind = CountKind::Named(document.context.case.get_objective_cost());
    let kinds = [judged_kind, CountKind::AnyCost, CountKind::Answer];
    let mut costs = kinds.into_iter().flat_map(select).collect_vec();
    if costs.is_empty() {
        costs.extend(select(CountKind::Unnamed));
    }
    if costs.is_empty() && document.context.expect == Expect::Only(AnswerForm::Cost) {
        // `--answer cost` asserts that there is a cost, so any label is accepted.
        let numbers = document.lines.iter().filter_map(|line| line.unknown_text()?.numbers.last());
        let values = numbers.filter_map(|&number| u128::try_from(number).ok());
        costs.extend(values.map(|value| Count { value, kind: CountKind::Unnamed }));
    }
    costs.dedup_by_key(|count| count.value);
    costs
}

fn build_feasibility_claim(document: &Document, costs: &[Count]) -> Result<Claim, ParseErrorKind> {
    let mut claims = Vec::from_iter(document.has_affirmation.then_some(Claim::Possible));
    for count in costs {
        let may_be_boolean = !matches!(count.kind, CountKind::Named(_));
        match count.value {
            0 if may_be_boolean && !document.has_affirmation => claims.push(Claim::Impossible),
            1 if may_be_boolean => claims.push(Claim::Possible),
            _ if document.context.expect == Expect::Only(AnswerForm::YesNo) => {}
            value => claims.push(Claim::Cost(value)),
        }
    }
    (!claims.is_empty()).then(|| combine_claims(claims)).ok_or(ParseErrorKind::MissingFeasibility)
}

/// A text without steps is an empty plan if it claims zero moves, or if the start meets the goal
/// and no unknown text may mean otherwise.
fn build_empty_plan(document: &Document) -> Result<Claim, ParseErrorKind> {
    let Document { lines, ref counts, context, .. } = *document;
    let is_zero = |count: &Count| count.value == 0 && count.kind != CountKind::Named(Cost::Water);
    let is_affirmed =
        document.has_affirmation || lines.iter().any(|line| line.is_solution_heading());
    let is_unambiguous = is_affirmed || lines.iter().all(|line| line.unknown_text().is_none());
    let is_trivial = context.puzzle.is_solved_at_start() && is_unambiguous;
    (is_trivial || counts.iter().any(is_zero)).ok_or(ParseErrorKind::MissingPlan)?;
    let mut plan = WrittenPlan::default();
    assign_counts(std::slice::from_mut(&mut plan), counts, context.case);
    Ok(Claim::Written(plan))
}
