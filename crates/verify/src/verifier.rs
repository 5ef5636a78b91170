//! Giving each claim its verdict.

use waterjug_model::{Cost, Counters, Status};

use crate::{
    Case, Claim, Fault, Finding, Reference, Verdict,
    evidence::{Evidence, VerdictDetail},
    replay::Replayer,
};

/// What a solver's claims are held to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contract {
    /// The cost that its plans must minimise, if any.
    pub objective: Option<Cost>,
    /// The maximum number of moves in a plan, for a depth-limited search.
    pub max_depth: Option<u32>,
}

impl From<Option<Cost>> for Contract {
    fn from(objective: Option<Cost>) -> Self {
        Self { objective, max_depth: None }
    }
}

/// Verifies one claim about `case`. `reference` must be that of the case's setup.
pub fn verify_claim(
    case: &Case,
    contract: impl Into<Contract>,
    claim: Claim,
    reference: &mut Reference,
) -> Finding {
    let mut verifier = Verifier::new(1, false);
    verifier.add_claim((0, 0), case, contract.into(), claim, None);
    std::mem::take(&mut verifier.compute_verdicts(0, case, reference)[0])
}

/// Verifies the claims of several algorithms about each case of a batch.
///
/// Each plan is replayed as it is added, so that only one is in memory at a time. A case's verdicts
/// are computed together at the end, so that the reference is queried only once.
#[derive(Debug)]
pub struct Verifier {
    algorithm_count: usize,
    /// By case, and then by algorithm. The elements are large, so each batch overwrites them in place.
    claims: Vec<Claim>,
    findings: Vec<Finding>,
    replayer: Replayer,
}

impl Verifier {
    /// With `keeps_plans`, each finding gets its [`Finding::plan`].
    pub fn new(algorithm_count: usize, keeps_plans: bool) -> Self {
        let replayer = Replayer::new(keeps_plans);
        Self { algorithm_count, claims: Vec::new(), findings: Vec::new(), replayer }
    }

    /// Sets the claim of one algorithm about one case. Returns its finding, which has no verdict yet.
    #[inline]
    pub fn add_claim(
        &mut self,
        (case_index, algorithm): (usize, usize),
        case: &Case,
        contract: Contract,
        claim: Claim,
        counters: Option<Counters>,
    ) -> &Finding {
        let index = case_index * self.algorithm_count + algorithm;
        if index >= self.claims.len() {
            let length = (case_index + 1) * self.algorithm_count;
            self.claims.resize(length, Claim::GaveUp);
            self.findings.resize_with(length, Finding::default);
        }
        self.claims[index] = claim;
        let (claim, finding) = (&mut self.claims[index], &mut self.findings[index]);
        finding.algorithm = algorithm;
        finding.objective = contract.objective;
        finding.status = claim.status();
        finding.counters = counters.filter(|_| finding.status != Some(Status::Unsupported));
        finding.plan = None;
        finding.local_minimum = None;
        finding.remarks = None;

        // A solver's row shows the costs that it stated, even if they turn out to be wrong.
        let has_stated_costs = claim.write_costs(case.get_objective_cost(), &mut finding.costs);
        self.replayer.replay_plans(&case.puzzle, claim, finding);
        if !has_stated_costs {
            claim.write_costs(case.get_objective_cost(), &mut finding.costs);
        }
        if let Some(limit) = contract.max_depth
            && let Some(moves) = finding.costs.moves.filter(|&moves| moves > limit.into())
        {
            let reason =
                format!("it takes {}, but the limit is {limit}", Cost::Moves.format_amount(moves));
            *claim = Claim::Faulty(Fault::new(Verdict::Illegal, reason));
        }
        let get_line =
            |part: &Claim| if let Claim::Faulty(fault) = part { fault.line } else { None };
        if let Some(line) = claim.parts().iter().find_map(get_line) {
            finding.remarks.get_or_insert_default().fault_line = Some(line);
        }
        finding
    }

    /// Completes the findings for the case at `case_index`, which has a claim from every algorithm.
    pub fn compute_verdicts(
        &mut self,
        case_index: usize,
        case: &Case,
        reference: &mut Reference,
    ) -> &mut [Finding] {
        let indices = case_index * self.algorithm_count..(case_index + 1) * self.algorithm_count;
        let (claims, findings) = (&self.claims[indices.clone()], &mut self.findings[indices]);
        let key = case.expected.as_deref();
        let objectives = findings.iter().map(|finding| finding.objective);
        let keys = key.into_iter().map(|key| (key, Some(case.get_objective_cost())));
        let evidence =
            Evidence::gather(case, &claims.iter().zip(objectives).chain(keys), reference);
        let key_detail = key.map(|key| evidence.check_key(key)).filter(|it| !it.verdict.is_pass());

        for (claim, finding) in claims.iter().zip(findings.iter_mut()) {
            let mut detail = evidence.check_claim(claim, finding.objective);
            // A bare yes says nothing about a cost that was asked for.
            if case.minimize.is_some_and(|cost| finding.costs.get(cost).is_none())
                && finding.status == Some(Status::Solved)
                && detail.verdict.is_unrefuted_answer()
            {
                detail = VerdictDetail::UNVERIFIED;
            }
            // A wrong key is reported only in the rows that have no fault of their own.
            if let Some(key_detail) = &key_detail
                && !detail.verdict.is_failure()
                && key_detail.verdict > detail.verdict
            {
                detail = key_detail.clone();
            }
            evidence.write_optima(finding);
            finding.verdict = detail.verdict;
            finding.settled_by = detail.method;
            finding.explanation = detail.reason;
        }
        findings
    }
}
