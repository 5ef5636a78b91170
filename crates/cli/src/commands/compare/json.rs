//! A comparison for programs to read.

use serde::Serialize;
use serde_json::Result;
use waterjug_formats::{AnswerKeys, MoveList, PuzzleKeys};
use waterjug_harness::Compared;
use waterjug_model::{Costs, Plan, Puzzle};
use waterjug_verify::{Audit, Finding};

use super::pareto::ParetoFront;
use crate::commands::solve::MAX_MOVES_LISTED;

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    puzzle: PuzzleKeys<'a>,
    best_moves: Option<u128>,
    best_water: Option<u128>,
    best_moved: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_price: Option<u128>,
    results: Vec<Row<'a>>,
    pareto_front: Option<Vec<ParetoPoint>>,
    pareto_verdict: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    heuristics: Vec<Heuristic<'a>>,
}

#[derive(Serialize)]
struct ParetoPoint {
    moves: u128,
    water: u128,
    /// `null` if it is too long to list.
    plan: Option<MoveList>,
}

impl From<&Plan> for ParetoPoint {
    fn from(plan: &Plan) -> Self {
        let Costs { moves, water, .. } = plan.costs();
        Self { moves, water, plan: (moves <= MAX_MOVES_LISTED).then(|| MoveList(plan.clone())) }
    }
}

/// An audit. What it could not find out is `null`.
#[derive(Serialize)]
struct Heuristic<'a> {
    name: &'a str,
    expression: &'a str,
    admissible: Option<bool>,
    consistent: Option<bool>,
    mean_ratio: Option<f64>,
    overestimate: Option<&'a str>,
    inconsistency: Option<&'a str>,
}

impl<'a> From<&'a Audit> for Heuristic<'a> {
    fn from(audit: &'a Audit) -> Self {
        let is_audited = audit.puzzles > 0;
        Self {
            name: &audit.heuristic,
            expression: &audit.expression,
            admissible: is_audited.then_some(audit.inadmissible == 0),
            consistent: is_audited.then_some(audit.inconsistent == 0),
            mean_ratio: audit.ratio.mean(),
            overestimate: audit.overestimate.as_ref().map(|example| example.description.as_str()),
            inconsistency: audit.inconsistency.as_ref().map(|example| example.description.as_str()),
        }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    answer: AnswerKeys<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    local_minimum: Option<&'a [u64]>,
    time_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overhead_ns: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    overhead_dominates: Option<bool>,
    verdict: &'a str,
    branching_factor: Option<f64>,
}

pub fn to_string(
    puzzle: &Puzzle,
    results: &[Compared],
    audits: &[Audit],
    front: Option<&ParetoFront>,
) -> Result<String> {
    let best = results.first().map_or_default(|result| result.finding.best);
    let rows = results.iter().map(|Compared { name, finding, timing }| {
        let Finding { objective, status, costs, counters, .. } = *finding;
        Row {
            answer: AnswerKeys::new(name, objective, status, costs, counters),
            local_minimum: finding.local_minimum.as_deref().map(|state| &state[..]),
            time_ns: timing.as_ref().map(|timing| timing.subtract_overhead(timing.median_ns)),
            overhead_ns: timing.as_ref().and_then(|timing| timing.overhead_ns),
            overhead_dominates: timing
                .as_ref()
                .and_then(|it| it.overhead_ns.map(|_| it.is_dominated())),
            verdict: finding.verdict.name(),
            branching_factor: super::table::compute_branching_factor(finding),
        }
    });
    serde_json::to_string(&Document {
        puzzle: puzzle.into(),
        best_moves: best.moves,
        best_water: best.water,
        best_moved: best.moved,
        best_price: best.price,
        results: rows.collect(),
        pareto_front: front.map(|front| front.plans.iter().map(Into::into).collect()),
        pareto_verdict: front.map(|front| front.verdict.name()),
        heuristics: audits.iter().map(Into::into).collect(),
    })
}
