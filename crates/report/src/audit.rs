//! The audit of a heuristic, in sentences.

use waterjug_charts::format_rounded;
use waterjug_model::{format_count, format_thousands};
use waterjug_verify::Audit;

/// Whether the heuristic is admissible and consistent, how close it is, and what it costs A*.
pub fn describe_audit(audit: &Audit) -> Vec<String> {
    let name = format!("The heuristic {} = {}", audit.heuristic, audit.expression);
    if audit.puzzles == 0 {
        return vec![format!("{name} was not audited, since there are too many states.")];
    }
    let scope = match audit.puzzles {
        1 => String::new(),
        puzzles => format!(" of {}", format_count(puzzles, "puzzle")),
    };
    let mut sentences = vec![format!("{name} was audited in every reachable state{scope}.")];
    for (property, violation_count, example) in [
        ("admissible", audit.inadmissible, &audit.overestimate),
        ("consistent", audit.inconsistent, &audit.inconsistency),
    ] {
        let puzzles = format_count(violation_count, "puzzle");
        let fault = example.as_ref().map(|example| &example.description);
        sentences.push(match (fault, audit.puzzles) {
            (None, 1) => format!("It is {property} here."),
            (None, _) => format!("It is {property} in all of them."),
            (Some(fault), 1) => format!("It is not {property}: {fault}."),
            (Some(fault), _) => {
                format!("It is not {property} in {puzzles}; the smallest: {fault}.")
            }
        });
    }
    if let Some(mean) = audit.ratio.mean().map(format_rounded) {
        sentences.push(format!("On average it is {mean} times the true distance."));
    }
    sentences.extend(describe_search_result(audit));
    if audit.too_large > 0 {
        let count = format_thousands(audit.too_large);
        sentences.push(format!("It was not audited in {count} more, with too many states."));
    }
    sentences
}

fn describe_search_result(audit: &Audit) -> Option<String> {
    let [solved, missed] = [audit.solved, audit.suboptimal].map(format_thousands);
    Some(match (audit.solved, audit.suboptimal) {
        (0, _) => return None,
        (1, 0) => "With it, A* finds a best plan.".to_owned(),
        (1, _) => "With it, A* misses the best plan.".to_owned(),
        (_, 0) => format!("With it, A* finds a best plan in all {solved} that it solves."),
        _ => {
            format!("With it, A* misses the best plan in {missed} of the {solved} that it solves.")
        }
    })
}
