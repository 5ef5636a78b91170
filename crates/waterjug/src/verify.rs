//! Holding an answer, or a heuristic, against the reference.

use waterjug_astar::{CoefficientTable, HeuristicError, OptimalPlans};
use waterjug_model::{Cost, Options, Plan, Puzzle, Setup};
use waterjug_verify::{
    Audit, Case, Claim, Finding, Reference, ResultRow, StateGraph, Verdict, verify_claim,
};

use crate::{Tuning, algorithms::get_built_in, measures_every_multiple};

/// Verifies a [`Plan`](crate::Plan), or any other [`Claim`], against the reference.
///
/// With a cost to `minimize`, a plan must have the least of it. Without one, any legal plan that
/// reaches the goal is [valid](crate::Verdict::Valid), and one with the fewest moves is [optimal](crate::Verdict::Optimal).
///
/// ```
/// use waterjug::{Claim, Jug, Move, Plan, Puzzle, Verdict, verify};
///
/// let puzzle = Puzzle::classic(&[5, 3], 2)?;
/// let plan = Plan::from_moves(puzzle.setup(), [Move::Fill(Jug::A), Move::Pour(Jug::A, Jug::B)]);
/// assert_eq!(verify(&puzzle, plan, None).finding.verdict, Verdict::Optimal);
///
/// let finding = verify(&puzzle, Claim::Impossible, None).finding;
/// assert_eq!(finding.explanation.unwrap(), "it says impossible, but the best plan takes 2 moves");
/// # Ok::<(), waterjug::PuzzleError>(())
/// ```
pub fn verify(puzzle: &Puzzle, claim: impl Into<Claim>, minimize: Option<Cost>) -> ResultRow {
    let case = Case::new(puzzle.clone(), minimize);
    let claim: Claim = claim.into();
    let mut reference = Reference::new(puzzle.setup());
    let mut finding =
        verify_claim(&case, Some(case.get_objective_cost()), claim.clone(), &mut reference);
    // A bare cost claims to be the minimum, so it is always held to that.
    let states_a_cost = claim.parts().iter().any(|part| matches!(part, Claim::Cost(_)));
    if minimize.is_none() && !states_a_cost && !finding.verdict.is_pass() {
        // It is not known to be optimal, but that was not required.
        finding =
            Finding { best: finding.best, ..verify_claim(&case, None, claim, &mut reference) };
    }
    ResultRow { case, finding }
}

/// Verifies that the plans of `front` are legal, and that their costs are the whole Pareto front of
/// moves against water, as [`find_pareto_front`](crate::find_pareto_front) lists it.
pub fn verify_pareto_front(puzzle: &Puzzle, front: &[Plan]) -> Verdict {
    let (case, mut reference) = (Case::new(puzzle.clone(), None), Reference::new(puzzle.setup()));
    for plan in front {
        let verdict = verify_claim(&case, None, plan.clone().into(), &mut reference).verdict;
        if verdict.is_failure() {
            return verdict;
        }
    }
    let points = front.iter().map(|plan| (plan.costs().moves, plan.costs().water));
    match reference.find_pareto_front(puzzle.goal()) {
        None => Verdict::Unverified,
        Some(expected) if !points.eq(expected.iter().copied()) => Verdict::Suboptimal,
        Some(_) if front.is_empty() => Verdict::Confirmed,
        Some(_) => Verdict::Optimal,
    }
}

/// Verifies the number of `plans` with the least `cost`, if a small graph can: that takes a fraction
/// of a second.
pub fn verify_plan_count(puzzle: &Puzzle, cost: Cost, plans: &OptimalPlans) -> Verdict {
    match Reference::quick(puzzle.setup()).count_optimal_plans(puzzle.goal(), cost) {
        None => Verdict::Unverified,
        Some(count) if count == *plans.count() => Verdict::Valid,
        Some(_) => Verdict::Miscounted,
    }
}

const MAX_STATES: usize = 1_000_000;
const MAX_EDGES: usize = 8_000_000;

/// Holds each of the heuristics of `tuning` against the true distances, in every reachable state of
/// every case. The distances are in each case's own cost. Cases of one setup should be neighbours.
///
/// ```
/// use waterjug::{Case, Puzzle, Setup, Tuning};
///
/// let heuristics = Tuning::parse_heuristics(&["abs(x-2)+abs(y-2)".to_owned()])?;
/// let puzzle = Puzzle::new(Setup::classic(&[4, 3])?, "A=2".parse()?)?;
/// let tuning = Tuning { heuristics, ..Tuning::default() };
/// let audits = waterjug::audit(&[Case::new(puzzle, None)], &tuning)?;
/// assert_eq!((audits[0].puzzles, audits[0].inadmissible), (1, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn audit(cases: &[Case], tuning: &Tuning) -> Result<Vec<Audit>, HeuristicError> {
    let mut auditors = Vec::new();
    for heuristic in &tuning.heuristics {
        let name = heuristic.name().to_owned();
        let expression = heuristic.expression().to_owned();
        let audit = Audit { heuristic: name, expression, ..Audit::default() };
        let astar = tuning.tune(get_built_in("astar"), Some(heuristic)).solver();
        auditors.push((heuristic, astar, audit));
    }
    if auditors.is_empty() {
        return Ok(Vec::new());
    }

    let mut table = CoefficientTable::default();
    for cases in cases.chunk_by(|one, next| one.puzzle.setup() == next.puzzle.setup()) {
        let setup = cases[0].puzzle.setup();
        let graph = build_graph(setup);
        for case in cases {
            let cost = case.get_objective_cost();
            let distances =
                graph.as_ref().map(|graph| graph.compute_costs_to_goal(case.puzzle.goal(), cost));
            for (heuristic, astar, audit) in &mut auditors {
                heuristic.check(&case.puzzle)?;
                let Some((graph, distances)) = graph.as_ref().zip(distances.as_ref()) else {
                    audit.too_large += 1;
                    continue;
                };
                let mut evaluator = heuristic.create_evaluator(&case.puzzle, cost, &mut table)?;
                let estimate = |state: &[u64]| {
                    let in_units = setup.reduced().in_units(state);
                    evaluator.estimate(&in_units.expect("every amount is a multiple of the unit"))
                };
                let estimates: Vec<f64> = graph.states().map(estimate).collect::<Result<_, _>>()?;
                let answer = astar.solve(&case.puzzle, &Options::minimizing(cost));
                let found = answer.outcome.plan().map(|plan| plan.costs().get(cost));
                audit.add(case, graph, &estimates, distances, found);
            }
        }
    }
    Ok(auditors.into_iter().map(|(_, _, audit)| audit).collect())
}

fn build_graph(setup: &Setup) -> Option<StateGraph> {
    // With all three rules nearly every candidate state is reachable, so the graph would not fit.
    let is_far_too_large =
        measures_every_multiple(setup) && setup.max_state_count() > 2 * MAX_STATES as u64;
    if is_far_too_large { None } else { StateGraph::build(setup, MAX_STATES, MAX_EDGES) }
}
