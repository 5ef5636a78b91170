//! What `solve` prints: JSON, and the step table as text or as CSV.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use serde::{Deserialize, de::IgnoredAny};
use waterjug_formats::{PLAN_LIST_START, enumerate_nonblank_lines, is_rule_table_line};
use waterjug_model::{Cost, Jug, parse_amount};
use waterjug_verify::{Claim, WrittenPlan, WrittenState, WrittenStep};

use crate::{
    Context, Expect,
    assemble::{assign_counts, combine_claims, parse_free_text},
    classify::{find_counts, is_solve_heading, parse_single_move, strip_comment},
    error::{MAX_PLAN_MOVES, ParseError, ParseErrorKind},
};

/// A table's header must be among this many non-blank lines.
const MAX_HEADER_LINES: usize = 20;

#[derive(Deserialize)]
struct Document {
    status: Option<String>,
    moves: Option<u128>,
    water: Option<u128>,
    moved: Option<u128>,
    price: Option<u128>,
    steps: Option<Vec<Step>>,
}

#[derive(Deserialize)]
struct Step {
    #[serde(rename = "move")]
    action: Option<String>,
    amount: Option<u64>,
    state: Option<Box<[i128]>>,
}

/// Returns `None` unless `text` is an object with a `steps` or `status` key.
pub fn parse_json(text: &str, context: Context) -> Option<Result<Claim, ParseError>> {
    let is_json = text.trim_start().starts_with('{')
        && ["\"steps\"", "\"status\""].iter().any(|key| text.contains(key));
    // A program's own JSON may make claims under any key, so it is parsed as free text.
    (is_json && (context.is_strict() || has_solve_keys(text)))
        .then(|| parse_document(text, context))
}

/// Whether `text` has the key `capacities`, and only keys that `solve` writes.
fn has_solve_keys(text: &str) -> bool {
    const KEYS: &str = "capacities start rules avoid target algorithm objective status moves water \
        moved price expanded generated stored max_frontier reason local_minimum identity production_rules steps plan_count plan_count_verdict plans";
    let is_known = |key: &String| KEYS.split(' ').any(|known| known == key);
    #[expect(clippy::zero_sized_map_values, reason = "only a map deserialises from an object")]
    let keys = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(text);
    keys.is_ok_and(|keys| keys.contains_key("capacities") && keys.keys().all(is_known))
}

fn parse_document(text: &str, context: Context) -> Result<Claim, ParseError> {
    let Document { status, moves, water, moved, price, steps } =
        serde_json::from_str(text).map_err(ParseErrorKind::InvalidJson)?;
    let is_impossible = status.as_deref() == Some("impossible");
    if is_impossible && steps.as_ref().is_none_or(Vec::is_empty) {
        return Ok(Claim::Impossible);
    }
    if let Some(status) = status.filter(|status| !is_impossible && status != "solved") {
        return Err(ParseErrorKind::InvalidJsonStatus(status).into());
    }
    let steps = steps.ok_or(ParseErrorKind::MissingJsonSteps)?;
    (steps.len() <= MAX_PLAN_MOVES).ok_or(ParseErrorKind::TooManyMoves.at_line(1))?;
    let steps = (1..).zip(steps).map(|(number, step)| convert_step(step, number, context));
    let totals = Cost::measured(context.case.minimize).zip([moves, water, moved, price]);
    let plan = Claim::Written(WrittenPlan {
        steps: steps.collect::<Result<_, _>>()?,
        lists_start: false,
        counts: totals.filter_map(|(cost, total)| Some((cost, total?))).collect(),
    });
    Ok(if is_impossible { Claim::All(vec![plan, Claim::Impossible]) } else { plan })
}

fn convert_step(step: Step, number: usize, context: Context) -> Result<WrittenStep, ParseError> {
    if step.state.as_ref().is_some_and(|state| state.len() != context.jug_count()) {
        return Err(ParseErrorKind::InvalidJsonState { step: number }.into());
    }
    let action = match step.action {
        Some(text) if let Some(action) = parse_single_move(text.trim(), context) => Some(action),
        Some(text) => return Err(ParseErrorKind::InvalidJsonMove { step: number, text }.into()),
        None if step.state.is_some() => None,
        None => return Err(ParseErrorKind::EmptyJsonStep { step: number }.into()),
    };
    let state = step.state.map(Into::into);
    Ok(WrittenStep { action, state, ..WrittenStep::default() }.with_amount(step.amount))
}

/// Returns `None` unless `text` has the table's header.
pub fn parse_table(text: &str, context: Context) -> Option<Result<Claim, ParseError>> {
    let jug_columns = Jug::first(context.jug_count()).map(Jug::capacity_name);
    let columns = chain!(["step", "move", "amount"].map(String::from), jug_columns).collect_vec();
    if let Some((line, _)) =
        enumerate_nonblank_lines(text).next().filter(|it| it.1.starts_with("plan,step,move,"))
    {
        return Some(Err(ParseErrorKind::NumberedPlans.at_line(line)));
    }
    let is_header = |&(_, line): &(usize, &str)| {
        split_words(line).take(columns.len()).map(str::to_lowercase).eq(columns.iter().cloned())
    };
    let (header_line, _) = enumerate_plan_lines(text).take(MAX_HEADER_LINES).find(is_header)?;
    Some(parse_rows(text, header_line, context))
}

/// The non-blank lines, without the table of `--show-rules` at their start or the list of
/// `--all-plans` at their end.
fn enumerate_plan_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    enumerate_nonblank_lines(text)
        .skip_while(|(_, line)| is_rule_table_line(line))
        .take_while(|(_, line)| !line.starts_with(PLAN_LIST_START))
}

fn parse_rows(text: &str, header_line: usize, context: Context) -> Result<Claim, ParseError> {
    let lenient_context = Context { expect: Expect::AnyAnswer, ..context };
    let parse_claim = |line| parse_free_text(line, lenient_context).claim.ok();
    let mut other_claims = Vec::new();
    let mut plan = WrittenPlan::default();
    let mut counts = Vec::new();
    for (number, line) in enumerate_plan_lines(text) {
        let line = strip_comment(line);
        let is_preamble = number < header_line;
        let is_heading = number == header_line || (is_preamble && is_solve_heading(line));
        if is_heading || split_words(line).next().is_none() {
            continue;
        }
        if is_preamble && line.starts_with("Answer:") {
            counts = find_counts(&line.to_lowercase(), context.case.get_objective_cost()).valid;
            other_claims.extend(parse_claim(line).filter(|claim| *claim == Claim::Impossible));
        } else if is_preamble && !context.is_strict() {
            other_claims.extend(parse_claim(line));
        } else {
            add_row(&mut plan.steps, number, line, context).map_err(|kind| kind.at_line(number))?;
        }
    }
    if plan.steps.is_empty() && !context.puzzle.is_solved_at_start() {
        return Err(ParseErrorKind::MissingRows.at_line(header_line));
    }
    assign_counts(std::slice::from_mut(&mut plan), &counts, context.case);
    Ok(combine_claims(chain!([Claim::Written(plan)], other_claims)))
}

fn add_row(
    steps: &mut Vec<WrittenStep>,
    number: usize,
    line: &str,
    context: Context,
) -> Result<(), ParseErrorKind> {
    match parse_row(number, line, context) {
        None if line.starts_with('…') => Err(ParseErrorKind::OmittedRows(line.to_owned())),
        None => Err(ParseErrorKind::InvalidRow(line.to_owned())),
        Some(WrittenStep { action: None, state: Some(state), .. }) => {
            (steps.is_empty() && context.is_start(&state)).ok_or(ParseErrorKind::WrongStartRow)
        }
        Some(step) => {
            steps.push(step);
            (steps.len() <= MAX_PLAN_MOVES).ok_or(ParseErrorKind::TooManyMoves)
        }
    }
}

/// Parses `2  pour A B  3  2 3`, or the start row, which has no amount. A comment may follow.
fn parse_row(number: usize, line: &str, context: Context) -> Option<WrittenStep> {
    let is_number =
        |word: &&str| word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
    let mut words = split_words(line).peekable();
    parse_amount(words.next()?).ok()?;
    let name = words.peeking_take_while(|word| !is_number(word)).join(" ");
    let mut numbers = words.take_while(is_number);

    let mut step = WrittenStep::at_line(number);
    if !name.eq_ignore_ascii_case("start") {
        step.action = Some(parse_single_move(&name, context)?);
        step = step.with_amount(Some(parse_amount(numbers.next()?).ok()?));
    }
    let levels = numbers.map(|word| word.trim_end_matches(".0").parse().ok());
    let state: WrittenState = levels.collect::<Option<_>>()?;
    (state.len() == context.jug_count()).then_some(WrittenStep { state: Some(state), ..step })
}

fn split_words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}
