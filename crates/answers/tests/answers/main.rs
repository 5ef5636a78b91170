//! Sample answers, each parsed and then verified.

mod any_input;
mod errors;
mod outputs;
mod protocol;
mod written_plans;

use waterjug_answers::{Dialect, Expect, read_answer};
use waterjug_model::{Cost, Puzzle};
use waterjug_verify::{Case, Reference, verify_claim};

fn create_case(capacities: &[u64], target: u64) -> Case {
    Case::new(Puzzle::classic(capacities, target).unwrap(), None)
}

/// The verdict on a text and its explanation, or why the text cannot be read.
fn format_verdict(text: &str, case: &Case, dialect: &Dialect, expect: Expect) -> String {
    match read_answer(text, case, dialect, expect).claim {
        Ok(claim) => {
            let mut reference = Reference::new(case.puzzle.setup());
            let objective = case.minimize.or(Some(Cost::Moves));
            let finding = verify_claim(case, objective, claim, &mut reference);
            format!("{}: {}", finding.verdict, finding.explanation.unwrap_or_default())
        }
        Err(error) => format!("unreadable: {error}"),
    }
}

/// Fails with every text whose verdict does not begin with `expected`.
#[track_caller]
fn assert_verdicts(expected: &str, case: &Case, expect: Expect, texts: &[&str]) {
    let mut mismatches = Vec::new();
    for text in texts {
        let actual = format_verdict(text, case, &Dialect::default(), expect);
        if !actual.starts_with(expected) {
            let lines =
                read_answer(text, case, &Dialect::default(), expect).describe_lines(|_| true);
            mismatches.push(format!("{text:?}\n  is {actual}\n  {lines:?}"));
        }
    }
    assert!(mismatches.is_empty(), "these should be {expected}:\n{}", mismatches.join("\n"));
}
