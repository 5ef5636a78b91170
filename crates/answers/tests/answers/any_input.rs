//! No input makes the parser panic, and whatever is accepted is well formed.

use proptest::{prelude::*, test_runner::RngSeed};
use strum::IntoEnumIterator;
use waterjug_answers::{AnswerForm, Dialect, Expect, read_answer};
use waterjug_verify::Claim;

use crate::create_case;

const PLAN_WORDS: &str = r#"(fill|pour|DROP|A|В|jug|[0-9]{1,40}|-|\(|\)|\[|\]|,|=|->| |\n|step move amount|start|алг|нач|кон|нц|кц|раз|наполни|\{"steps":|None|steps|Path:|Goal|5 0|\(2,3\)|no solution|\PC){0,30}"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn parsed_steps_have_a_move_or_a_complete_state(text in PLAN_WORDS, jugs in 1..4_usize) {
        let case = create_case(&[5, 3, 2][..jugs], 1);
        let with_pattern = Dialect { state_pattern: Some(r"(\w*)\W(\d)?".parse().unwrap()), ..Dialect::default() };
        let forms = AnswerForm::iter().flat_map(|form| [Expect::AtLeast(form), Expect::Only(form)]);
        let configurations = forms.chain([Expect::WrittenPlan]).map(|expect| (expect, Dialect::default()));
        for (expect, dialect) in configurations.chain([(Expect::AnyAnswer, with_pattern)]) {
            let reading = read_answer(&text, &case, &dialect, expect);
            prop_assert!(reading.describe_lines(|_| true).keys().all(|&line| line <= text.lines().count()));
            for part in reading.claim.iter().flat_map(Claim::parts) {
                let Claim::Written(plan) = part else { continue };
                prop_assert!(plan.steps.iter().all(|step| step.state.as_ref().map_or(step.action.is_some(), |state| state.len() == jugs)));
            }
        }
    }
}
