//! What the table of a comparison shows that is easy to miss.

use waterjug_harness::Compared;
use waterjug_model::{Cost, Options, Plan, Puzzle, Status, format_tuple};

use super::pareto::ParetoFront;
use crate::{commands::solve::describe_limit, console::sanitize_control_characters};

/// Why the puzzle is impossible, or whether the fewest moves and the least water go together.
pub fn describe_answers(
    puzzle: &Puzzle,
    results: &[Compared],
    front: Option<&ParetoFront>,
) -> Option<String> {
    if let Err(reason) = puzzle.precheck() {
        return Some(format!("Impossible: {reason}."));
    }
    let describe = |moves, water| {
        format!("{}, {}", Cost::Moves.format_amount(moves), Cost::Water.format_amount(water))
    };
    let describe_plan = |plan: &Plan| describe(plan.costs().moves, plan.costs().water);
    let finding = &results.first()?.finding;
    let only_point = match (front, ParetoFront::has_trade_off(finding)) {
        (Some(front), _) if let [first, .., last] = &front.plans[..] => {
            let [shortest, least_water] = [first, last].map(describe_plan);
            let front = front.describe();
            return Some(format!(
                "The shortest plan ({shortest}) is not the least-water plan ({least_water}).\n{front}"
            ));
        }
        (_, Some(false)) => describe(finding.best.moves?, finding.best.water?),
        (Some(front), _) if front.verdict.is_pass() => describe_plan(front.plans.first()?),
        (Some(front), _) => return (!front.plans.is_empty()).then(|| front.describe()),
        (None, _) => {
            return Some("The Pareto front is left out, since its search gave up.".to_owned());
        }
    };
    Some(format!("One plan ({only_point}) has both the fewest moves and the least water."))
}

/// Which limit each solver that gave up had reached.
pub fn describe_limits(puzzle: &Puzzle, results: &[Compared], options: &Options) -> Option<String> {
    let gave_up = results.iter().filter(|result| result.finding.status == Some(Status::GaveUp));
    let limits: Vec<String> = gave_up
        .filter_map(|result| {
            let limit = describe_limit(result.finding.counters?, puzzle.setup(), options);
            Some(format!("{} at {limit}", result.name))
        })
        .collect();
    (!limits.is_empty())
        .then(|| format!("Gave up: {}. --max-states raises these limits.", limits.join("; ")))
}

/// Where each local search stopped.
pub fn describe_local_minima(results: &[Compared]) -> Option<String> {
    let describe = |Compared { name, finding, .. }: &Compared| {
        Some(format!("{name} at {}", format_tuple(finding.local_minimum.as_deref()?)))
    };
    let minima: Vec<String> = results.iter().filter_map(describe).collect();
    (!minima.is_empty()).then(|| format!("Stopped at a local minimum: {}.", minima.join("; ")))
}

/// What is wrong with each answer that failed.
pub fn describe_failures(results: &[Compared]) -> impl Iterator<Item = String> {
    results.iter().filter_map(|Compared { name, finding, .. }| {
        let reason = finding.explanation.as_deref()?;
        Some(sanitize_control_characters(&format!("{name}, {}: {reason}.", finding.verdict)))
    })
}
