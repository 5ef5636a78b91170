//! The rules of a check that go beyond the verifier's.

use waterjug_answers::AnswerForm;
use waterjug_model::Cost;
use waterjug_verify::{Case, Claim, Contract, Finding, Reference, Verdict, verify_claim};

use crate::{jug_names::NameHistory, reading::ResponseReader};

impl ResponseReader {
    /// The cost that an answer must minimise, if any.
    pub(crate) fn get_objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        let is_yes_no = self.form() == Some(AnswerForm::YesNo);
        (!self.program.allow_suboptimal && !is_yes_no).then(|| minimize.unwrap_or_default())
    }

    /// The verdict on `claim`. `reference` must be that of the case's setup, and `names` is as in
    /// [`Self::apply_rules`].
    pub(crate) fn compute_verdict(
        &self,
        case: &Case,
        claim: Claim,
        reference: &mut Reference,
        names: &mut NameHistory,
    ) -> Verdict {
        let objective = self.get_objective(case.minimize);
        let contract = Contract { objective, max_depth: self.program.max_depth };
        let mut finding = verify_claim(case, contract, claim, reference);
        self.apply_rules(case, &mut finding, names);
        finding.verdict
    }

    /// The verdict on `claim` as if its case were the only one.
    pub(crate) fn compute_verdict_alone(&self, case: &Case, claim: Claim) -> Verdict {
        let mut reference = Reference::new(case.puzzle.setup());
        self.compute_verdict(case, claim, &mut reference, &mut NameHistory::default())
    }

    /// Revises the verifier's verdict. `names` has the earlier cases, and gets this one.
    pub(crate) fn apply_rules(&self, case: &Case, finding: &mut Finding, names: &mut NameHistory) {
        if !finding.verdict.is_unrefuted_answer() {
            return;
        }
        let rejects_idle_moves = self.program.judge.is_some_and(|judge| judge.rejects_idle_moves);
        let fault = finding.remarks.as_mut().and_then(|remarks| {
            if rejects_idle_moves && let Some(step) = remarks.idle_steps.first() {
                return Some(format!("step {step} moves no water, which this judge rejects"));
            }
            let fault =
                remarks.jug_names.iter().find_map(|&(name, jug)| names.add(name, jug, case).err());
            remarks.depends_on_other_answers = fault.is_some();
            fault
        });
        if fault.is_some() {
            finding.verdict = Verdict::Illegal;
            finding.explanation = fault;
        }
    }
}
