//! The answers of `--protocol json`, in which nothing is guessed.

use serde::Deserialize;
use serde_json::Value;
use waterjug_model::{Cost, Counters, Move};
use waterjug_verify::{Case, Claim, WrittenPlan, WrittenStep};

use crate::{AnswerForm, ParseErrorKind, Reading, error::MAX_PLAN_MOVES};

/// What a solver says about its own work. No verdict depends on it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Statistics {
    expanded: Option<u64>,
    generated: Option<u64>,
    stored: Option<u64>,
    max_frontier: Option<u64>,
    pub elapsed_ns: Option<u64>,
}

impl Statistics {
    /// Those in a JSON answer, or none if it is invalid.
    pub fn from_json(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    pub fn to_counters(self) -> Option<Counters> {
        let Self { expanded, generated, stored, max_frontier, .. } = self;
        Some(Counters { expanded: expanded?, generated, stored, max_frontier })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "the statistics are only validated here; `flatten` would lose u128")]
struct JsonAnswer {
    status: JsonStatus,
    steps: Option<Vec<Value>>,
    cost: Option<u128>,
    expanded: Option<u64>,
    generated: Option<u64>,
    stored: Option<u64>,
    max_frontier: Option<u64>,
    elapsed_ns: Option<u64>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum JsonStatus {
    Solved,
    Impossible,
}

/// Parses `text` as a JSON answer to `case`. It must be as detailed as `min_form`, if that is given.
pub fn read_json_answer(text: &str, case: &Case, min_form: Option<AnswerForm>) -> Reading {
    let (claim, form) = match parse_answer(text, case) {
        Ok((_, Some(form)))
            if let Some(min_form) = min_form.filter(|&it| is_less_detailed(form, it)) =>
        {
            let key = if min_form.is_plan() { "steps" } else { "cost" };
            (Err(ParseErrorKind::MissingProtocolKey(key)), None)
        }
        Ok((claim, form)) => (Ok(claim), form),
        Err(error) => (Err(error), None),
    };
    Reading { claim: claim.map_err(Into::into), form, lines: Vec::new() }
}

fn is_less_detailed(form: AnswerForm, other: AnswerForm) -> bool {
    !form.is_plan() && form > other
}

fn parse_answer(text: &str, case: &Case) -> Result<(Claim, Option<AnswerForm>), ParseErrorKind> {
    // `serde` would also take an array as the fields in order.
    text.trim_start().starts_with('{').ok_or(ParseErrorKind::MissingProtocolObject)?;
    let JsonAnswer { status, steps, cost, .. } =
        serde_json::from_str(text).map_err(ParseErrorKind::InvalidProtocolObject)?;
    if status == JsonStatus::Impossible {
        let has_plan = steps.is_some_and(|steps| !steps.is_empty()) || cost.is_some();
        return if has_plan {
            Err(ParseErrorKind::DeniedPlan)
        } else {
            Ok((Claim::Impossible, None))
        };
    }
    Ok(match (steps, cost) {
        (Some(steps), cost) => {
            let counts = Vec::from_iter(cost.map(|cost| (case.get_objective_cost(), cost)));
            let (plan, form) = convert_plan(&steps, counts, case)?;
            (Claim::Written(plan), Some(form))
        }
        (None, Some(cost)) => (Claim::Cost(cost), Some(AnswerForm::Cost)),
        (None, None) => (Claim::Possible, Some(AnswerForm::YesNo)),
    })
}

fn convert_plan(
    values: &[Value],
    counts: Vec<(Cost, u128)>,
    case: &Case,
) -> Result<(WrittenPlan, AnswerForm), ParseErrorKind> {
    let start = case.puzzle.setup().start();
    // No move that changes anything leads from the start to itself, so this is not a guess.
    let lists_start = values.first().is_some_and(|first| *first == Value::from(&start[..]));
    let values = &values[usize::from(lists_start)..];
    (values.len() <= MAX_PLAN_MOVES).ok_or(ParseErrorKind::TooManyMoves)?;
    let convert = |(step, value)| {
        convert_step(value, start.len())
            .ok_or_else(|| ParseErrorKind::InvalidProtocolStep { step, text: value.to_string() })
    };
    let steps: Vec<WrittenStep> = (1..).zip(values).map(convert).collect::<Result<_, _>>()?;
    let has_moves = steps.iter().any(|step| step.action.is_some());
    let form = if has_moves { AnswerForm::Moves } else { AnswerForm::States };
    // With `lists_start`, a count of the states would pass as the cost.
    Ok((WrittenPlan { steps, lists_start: false, counts }, form))
}

fn convert_step(value: &Value, jug_count: usize) -> Option<WrittenStep> {
    if let Some(text) = value.as_str() {
        let action = Some(Move::parse_exactly(text)?.into());
        return Some(WrittenStep { action, ..WrittenStep::default() });
    }
    let levels = value.as_array().filter(|levels| levels.len() == jug_count)?;
    let state = levels.iter().map(|level| level.as_i64().map(i128::from)).collect::<Option<_>>()?;
    Some(WrittenStep { state: Some(state), ..WrittenStep::default() })
}
