//! Answers under `--protocol json`.

use waterjug_answers::{AnswerForm, read_json_answer};
use waterjug_model::Cost;
use waterjug_verify::{Reference, verify_claim};

use crate::create_case;

/// The verdict on an answer for jugs 5 3 and target 2, or why it cannot be read.
fn format_verdict(text: &str, min_form: Option<AnswerForm>) -> String {
    let case = create_case(&[5, 3], 2);
    let mut reference = Reference::new(case.puzzle.setup());
    match read_json_answer(text, &case, min_form).claim {
        Ok(claim) => {
            verify_claim(&case, Some(Cost::Moves), claim, &mut reference).verdict.to_string()
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_claim_is_verified() {
    for (keys, expected) in [
        (r#""steps": ["fill A", "pour A B"]"#, "optimal"),
        (r#""steps": [[5, 0], [2, 3]], "cost": 2"#, "optimal"),
        (r#""steps": [[0, 0], [5, 0], [2, 3]]"#, "optimal"),
        (r#""cost": 2, "expanded": 3, "generated": 9, "stored": 5, "elapsed_ns": 70"#, "optimal"),
        (r#""cost": 3"#, "suboptimal"),
        (r#""steps": [[0, 0], [5, 0], [2, 3]], "cost": 3"#, "miscounted"),
        (r#""steps": [[2, 3]]"#, "illegal"),
        (r#""steps": ["fill A", "pour A C"]"#, "illegal"),
        (r#""steps": []"#, "missed_goal"),
    ] {
        let text = format!(r#"{{"status": "solved", {keys}}}"#);
        assert_eq!(format_verdict(&text, None), expected, "{text}");
    }
    assert_eq!(format_verdict(r#"{"status": "impossible"}"#, None), "false_impossible");
}

#[test]
fn nothing_is_guessed() {
    for (text, cause) in [
        ("2", "no JSON object"),
        (r#"["solved"]"#, "no JSON object"),
        (r#"{"cost": 2}"#, "missing field `status`"),
        (r#"{"status": "yes"}"#, "unknown variant `yes`"),
        (r#"{"status": "solved", "moves": 2}"#, "unknown field `moves`"),
        (r#"{"status": "solved", "cost": "2"}"#, "does not follow"),
        (r#"{"status": "solved", "expanded": -1}"#, "does not follow"),
        (r#"{"status": "solved"} {"status": "impossible"}"#, "trailing characters"),
        (r#"{"status": "solved", "steps": ["FILL(1)"]}"#, "step 1 is"),
        (r#"{"status": "solved", "steps": [[5, 0], [2]]}"#, "step 2 is"),
        (r#"{"status": "impossible", "cost": 2}"#, "there is no plan"),
    ] {
        let verdict = format_verdict(text, None);
        assert!(verdict.contains(cause), "{text}: {verdict}");
    }
}

#[test]
fn answer_needs_the_detail_of_its_programs_form() {
    let text = r#"{"status": "solved", "cost": 2}"#;
    assert_eq!(format_verdict(text, Some(AnswerForm::YesNo)), "optimal");
    assert!(format_verdict(text, Some(AnswerForm::Moves)).contains(r#"no "steps""#));
}
