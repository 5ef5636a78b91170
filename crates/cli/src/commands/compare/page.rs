//! The page of `compare --format html`, and what each algorithm does on it.

use anyhow::{Context, Result};
use waterjug::{Heuristic, Options, Outcome, Puzzle, Setup, StateGraph, Status, TunedAlgorithm};
use waterjug_charts::Size;
use waterjug_harness::{Compared, Comparison};
use waterjug_model::{
    Answer, Cost, Move, OptimalityGuarantee, Plan, format_count, format_thousands,
};
use waterjug_report::build_pareto_chart;
use waterjug_verify::{Finding, Verdict};
use waterjug_visualize::{AlgorithmTrace, ComparisonPage, Recording};

use super::CompareOutput;
use crate::commands::solve::{format_answer, format_identity};

const MAX_STATE_COUNT: usize = 3_000;
const MAX_EDGE_COUNT: usize = 150_000;
/// Iterative deepening can expand each state a thousand times, which would make the page huge.
const MAX_EXPANSIONS: u64 = 10_000;
/// Narrow enough that its text is legible when it is scaled to a phone.
const CHART_SIZE: Size = Size::preferred(400, 330);

/// The graph that the page shows, unless it is too large.
pub fn build_graph(setup: &Setup) -> Result<StateGraph> {
    StateGraph::build(setup, MAX_STATE_COUNT, MAX_EDGE_COUNT).with_context(|| {
        format!(
            "the page holds up to {} states and {} moves, and this puzzle has more; take smaller jugs, or another --format",
            format_thousands(MAX_STATE_COUNT),
            format_thousands(MAX_EDGE_COUNT)
        )
    })
}

/// The whole HTML file.
pub fn render(output: &CompareOutput, table_html: String, remarks: &[String]) -> Result<String> {
    let &CompareOutput { comparison, algorithms, results, front, graph, .. } = output;
    let Comparison { case, options, .. } = comparison;
    let puzzle = &case.puzzle;
    let graph = graph.expect("the page's graph is built first");

    let (programs, built_ins) = results.split_at(results.len() - algorithms.len());
    let program_traces = programs.iter().map(|result| describe_program(result, puzzle, graph));
    let built_in_traces = algorithms.iter().zip(built_ins).map(|(algorithm, result)| {
        trace_algorithm(algorithm, &result.finding, puzzle, graph, options)
    });
    let traces = program_traces.chain(built_in_traces).collect();

    let front = front.filter(|front| front.plans.len() > 1);
    let chart = front.map(|front| build_pareto_chart(puzzle, &front.plans, String::new()));
    let chart_svg = chart.map(|chart| chart.to_svg(CHART_SIZE)).transpose()?;
    Ok(ComparisonPage { case, graph, traces, table_html, chart_svg, remarks }.to_string())
}

/// Reruns an algorithm with tracing. It is deterministic, so the result matches `finding`.
fn trace_algorithm(
    algorithm: &TunedAlgorithm,
    finding: &Finding,
    puzzle: &Puzzle,
    graph: &StateGraph,
    options: &Options,
) -> AlgorithmTrace {
    let expanded = finding.counters.map_or(0, |counters| counters.expanded);
    let mut solver = algorithm.solver();
    let mut recording = Recording::default();
    let mut observer = |event| recording.record(graph, &event);
    let traced = (expanded <= MAX_EXPANSIONS)
        .then(|| solver.trace(puzzle, options, &mut observer))
        .flatten();
    let is_traced = traced.is_some();
    let answer = traced.unwrap_or_else(|| solver.solve(puzzle, options));
    let outcome = &answer.outcome;
    if matches!(outcome.status(), Status::Impossible | Status::CutOff) {
        recording.mark_exhausted();
    }

    let is_complete = recording.is_complete();
    if !is_complete {
        recording = Recording::default();
    }

    let identity = outcome.plan().and_then(|plan| plan.compute_identity(puzzle.setup()));
    let note = match identity {
        Some(identity) => format!("No search: {}", format_identity(&identity, puzzle.setup())),
        _ if expanded == 0 => "No search.".to_owned(),
        _ if expanded > MAX_EXPANSIONS => {
            format!("{} are too many to show.", format_count(expanded, "expansion"))
        }
        _ if !is_complete => {
            "It searches backward through states that the start cannot reach.".to_owned()
        }
        _ if !is_traced => "A library hides this search.".to_owned(),
        _ => String::new(),
    };
    let path = match outcome {
        Outcome::Solved(path) | Outcome::LocalMinimum(path) => graph.list_plan_states(path),
        _ => Vec::new(),
    };
    let heuristic_formula = algorithm.heuristic.as_ref().map(Heuristic::expression);
    let guarantee = algorithm.get_guarantee();
    let counted_cost = guarantee.get_counted_cost(options.minimize);
    let objective = if guarantee == OptimalityGuarantee::Attempt {
        format!("Minimises {} if h never overestimates.", get_cost_noun(counted_cost))
    } else {
        describe_objective(finding.objective)
    };
    AlgorithmTrace {
        name: algorithm.name(),
        objective,
        definitions: format_definitions(counted_cost, heuristic_formula, &recording),
        recording,
        is_tree_search: algorithm.is_tree_search,
        note,
        path,
        is_local_minimum: outcome.status() == Status::LocalMinimum,
        result: format_result(&describe_answer(&answer, puzzle, options), finding),
    }
}

/// An external program, of which only the answer is known.
fn describe_program(compared: &Compared, puzzle: &Puzzle, graph: &StateGraph) -> AlgorithmTrace {
    let finding = &compared.finding;
    let plan = finding.plan.as_deref().map(|text| {
        Plan::from_moves(puzzle.setup(), text.split(", ").filter_map(Move::parse_exactly))
    });
    let answer = match (&plan, finding.status) {
        (Some(plan), _) => plan.costs().describe(finding.objective),
        (None, Some(Status::Solved)) if finding.verdict.is_failure() => "no legal plan".to_owned(),
        (None, Some(Status::Solved)) => "solvable; the program gave no plan".to_owned(),
        (None, status) => status.map_or("none", Status::name).to_owned(),
    };
    AlgorithmTrace {
        name: compared.name.clone(),
        objective: describe_objective(finding.objective),
        note: "An external program does not show its search.".to_owned(),
        path: plan.map_or_default(|plan| graph.list_plan_states(&plan)),
        result: format_result(&answer, finding),
        ..AlgorithmTrace::default()
    }
}

fn get_cost_noun(cost: Cost) -> &'static str {
    if cost == Cost::Moved { "water moved" } else { cost.name() }
}

fn describe_objective(objective: Option<Cost>) -> String {
    format!("Minimises {}.", objective.map_or("no cost", get_cost_noun))
}

/// Such as `g = moves so far; h = abs(A-2).`
fn format_definitions(
    cost: Cost,
    heuristic_formula: Option<&str>,
    recording: &Recording,
) -> String {
    let built_in = recording.has_estimates().then_some("the built-in bound");
    let estimate =
        heuristic_formula.or(built_in).map_or_default(|formula| format!("; h = {formula}"));
    format!("g = {} so far{estimate}.", get_cost_noun(cost))
}

fn describe_answer(answer: &Answer, puzzle: &Puzzle, options: &Options) -> String {
    match answer.outcome {
        Outcome::Unsupported => "it does not apply to this puzzle".to_owned(),
        // The top of the page gives the precheck's reason.
        Outcome::Impossible(reason) if puzzle.precheck() == Err(reason) => "impossible".to_owned(),
        _ => format_answer(answer, puzzle.setup(), options),
    }
}

fn format_result(answer: &str, finding: &Finding) -> String {
    let objective = finding.objective.filter(|_| finding.verdict == Verdict::Optimal);
    let optimum = objective.map_or_default(|cost| format!(" ({})", cost.describe_optimum()));
    format!("Answer: {answer}. Verdict: {}{optimum}.", finding.verdict)
}
