//! What is known about one puzzle, and the verdict that follows for each claim.

use std::cmp::Ordering;

use itertools::Itertools;
use waterjug_model::{Cost, PerCost};

use crate::{
    Case, Claim, Finding, Method, Reference, ReferenceResult, Replayed, Verdict,
    reference::Requirements,
};

/// A verdict, with what settled it and, for a failure, what is wrong.
#[derive(Clone)]
pub(crate) struct VerdictDetail {
    pub(crate) verdict: Verdict,
    pub(crate) method: Option<Method>,
    pub(crate) reason: Option<String>,
}

impl VerdictDetail {
    pub(crate) const UNVERIFIED: Self = Self::new(Verdict::Unverified, None);

    const fn new(verdict: Verdict, method: Option<Method>) -> Self {
        Self { verdict, method, reason: None }
    }

    fn failure(verdict: Verdict, method: Option<Method>, reason: String) -> Self {
        Self { verdict, method, reason: Some(reason) }
    }
}

/// What the reference settled, and what the plans that replayed have shown.
pub(crate) struct Evidence {
    result: ReferenceResult,
    /// The minimum of each cost among the plans that replayed whole. Where the reference cannot
    /// settle a puzzle, these still prove wrong any answer that claims worse.
    achieved: PerCost<Option<u128>>,
    /// The cost that a bare number stands for.
    objective_cost: Cost,
}

impl Evidence {
    /// Asks the reference for what it takes to judge these claims, each with its objective.
    pub(crate) fn gather<'a>(
        case: &Case,
        claims: &(impl Iterator<Item = (&'a Claim, Option<Cost>)> + Clone),
        reference: &mut Reference,
    ) -> Self {
        let objective_cost = case.get_objective_cost();
        let mut requirements = Requirements { minimize: case.minimize, ..Requirements::default() };
        for (claim, objective) in claims.clone() {
            for part in claim.parts() {
                match (part, objective) {
                    (Claim::Replayed(plan), Some(cost)) => requirements.add(cost, plan.costs.moves),
                    (&Claim::Cost(moves), _) if objective_cost == Cost::Moves => {
                        requirements.add(objective_cost, moves);
                    }
                    (Claim::Cost(_), _) => requirements.add(objective_cost, 0),
                    (&Claim::CutOff(depth) | &Claim::PossibleWithin(depth), _) => {
                        requirements.add(Cost::Moves, depth.into());
                    }
                    (Claim::Possible, _) => requirements.possibility = true,
                    (Claim::Impossible, _) => {
                        requirements.possibility |= reference.may_be_exhausted();
                    }
                    _ => {}
                }
            }
        }
        let result = reference.query_with(case.puzzle.goal(), &requirements);

        let find_min_achieved = |cost: Cost| {
            if result.best(cost).is_some() {
                return None;
            }
            let parts = claims.clone().flat_map(|(claim, _)| claim.parts());
            let costs = parts.filter_map(|claim| match claim {
                Claim::Replayed(plan) if plan.is_whole => Some(plan.costs.get(cost)),
                _ => None,
            });
            costs.min()
        };
        let achieved = PerCost::from_fn(case.minimize, find_min_achieved);
        Self { result, achieved, objective_cost }
    }

    /// Sets the optima in `finding`, where they are settled.
    #[inline]
    pub(crate) fn write_optima(&self, finding: &mut Finding) {
        let get_optimum = |cost| self.result.best(cost).map(|best| best.cost);
        finding.best = PerCost::from_fn(Some(self.objective_cost), get_optimum);
        finding.shortest_plan_water = self.result.shortest_plan_water;
    }

    /// The verdict on a claim whose plans have been replayed. Of several parts, the first failure
    /// counts, or else the worst verdict.
    #[inline(always)]
    pub(crate) fn check_claim(&self, claim: &Claim, objective: Option<Cost>) -> VerdictDetail {
        if let Claim::All(parts) = claim {
            return self.check_parts(parts, objective);
        }
        let detail = self.check_with_reference(claim, objective);
        if detail.verdict == Verdict::Unverified {
            self.check_with_other_plans(claim, objective)
        } else {
            detail
        }
    }

    fn check_parts(&self, parts: &[Claim], objective: Option<Cost>) -> VerdictDetail {
        let details = parts.iter().map(|part| self.check_claim(part, objective));
        let until_failure = details.take_while_inclusive(|detail| !detail.verdict.is_failure());
        let worst = until_failure.max_by_key(|detail| detail.verdict);
        worst.unwrap_or(VerdictDetail::UNVERIFIED)
    }

    /// The verdict on a puzzle file's answer key.
    pub(crate) fn check_key(&self, key: &Claim) -> VerdictDetail {
        let detail = self.check_claim(key, Some(self.objective_cost));
        if !detail.verdict.is_failure() {
            return detail;
        }
        let fact = self.describe(self.objective_cost);
        let reason = format!("the file expects {}, but {fact}", key.to_key());
        VerdictDetail::failure(Verdict::WrongKey, detail.method, reason)
    }

    fn check_with_reference(&self, claim: &Claim, objective: Option<Cost>) -> VerdictDetail {
        let method = self.result.method_for_possibility();
        match (claim, self.result.is_possible()) {
            (Claim::Faulty(fault), _) => {
                let is_in_a_plan = fault.verdict < Verdict::Crashed;
                let method = is_in_a_plan.then_some(Method::Replay);
                VerdictDetail::failure(fault.verdict, method, fault.reason.clone())
            }
            (Claim::GaveUp | Claim::Unsupported, _) => VerdictDetail::new(Verdict::Skipped, None),
            (Claim::LocalMinimum(_), _) => {
                VerdictDetail::new(Verdict::Skipped, Some(Method::Replay))
            }
            (Claim::Replayed(_), Some(false)) => {
                let reason = "it gives a plan, but no plan exists".to_owned();
                VerdictDetail::failure(Verdict::FalsePossible, method, reason)
            }
            (Claim::Replayed(plan), _) => self.check_plan(plan, objective),
            (Claim::Impossible, Some(false)) => VerdictDetail::new(Verdict::Confirmed, method),
            (Claim::Impossible, Some(true)) => {
                self.refute(Verdict::FalseImpossible, method, "impossible")
            }
            (Claim::Possible, Some(true)) | (Claim::CutOff(_), Some(false)) => {
                VerdictDetail::new(Verdict::Valid, method)
            }
            (Claim::Possible | Claim::PossibleWithin(_), Some(false)) => {
                self.refute(Verdict::FalsePossible, method, "yes")
            }
            (&Claim::Cost(value), _) => self.check_cost(value, objective),
            (&Claim::CutOff(depth) | &Claim::PossibleWithin(depth), _) => {
                self.check_depth(claim, depth.into())
            }
            _ => VerdictDetail::UNVERIFIED,
        }
    }

    /// The verdict on a claim that some plan, or else none, has at most `depth` moves.
    fn check_depth(&self, claim: &Claim, depth: u128) -> VerdictDetail {
        let method = Some(self.result.method_for_moves());
        let may_have_plan = self.result.min_moves() <= depth;
        if may_have_plan && self.result.best(Cost::Moves).is_none() {
            return VerdictDetail::UNVERIFIED;
        }
        let (verdict, statement) = match claim {
            Claim::PossibleWithin(_) if !may_have_plan => (Verdict::Illegal, "it says yes"),
            Claim::CutOff(_) if may_have_plan => (Verdict::FalseImpossible, "it finds no plan"),
            _ => return VerdictDetail::new(Verdict::Valid, method),
        };
        let limit = Cost::Moves.format_amount(depth);
        let reason = format!("{statement} within {limit}, but {}", self.describe(Cost::Moves));
        VerdictDetail::failure(verdict, method, reason)
    }

    fn check_cost(&self, value: u128, objective: Option<Cost>) -> VerdictDetail {
        let method = self.result.method(self.objective_cost);
        let statement = || self.objective_cost.format_amount(value);
        let verdict = match self.result.best(self.objective_cost) {
            None if self.result.is_possible() == Some(false) => Verdict::FalsePossible,
            None if self.objective_cost == Cost::Moves && value < self.result.min_moves() => {
                return self.refute_as_too_few(&format!("it says {}", statement()));
            }
            None => return VerdictDetail::UNVERIFIED,
            Some(best) if value < best.cost => Verdict::Miscounted,
            Some(_) if objective.is_none() => Verdict::Valid,
            Some(best) if value > best.cost => Verdict::Suboptimal,
            Some(_) => Verdict::Optimal,
        };
        if verdict.is_failure() {
            return self.refute(verdict, method, &statement());
        }
        VerdictDetail::new(verdict, method)
    }

    fn check_plan(&self, plan: &Replayed, objective: Option<Cost>) -> VerdictDetail {
        if objective.is_none() && plan.is_whole {
            return VerdictDetail::new(Verdict::Valid, Some(Method::Replay));
        }
        let cost = objective.unwrap_or_default();
        let Some(best) = self.result.best(cost) else {
            if plan.costs.moves < self.result.min_moves() {
                let moves = Cost::Moves.format_amount(plan.costs.moves);
                return self.refute_as_too_few(&format!("the plan claims {moves}"));
            }
            return VerdictDetail::UNVERIFIED;
        };
        let method = self.result.method(cost);
        let mut own = plan.costs.path_cost(cost);
        if !plan.requires_min_moves {
            own.moves = best.moves;
        }
        let verdict = match own.cmp(&best) {
            Ordering::Equal if plan.is_whole => {
                return VerdictDetail::new(Verdict::Optimal, method);
            }
            Ordering::Equal => return VerdictDetail::new(Verdict::SpotChecked, method),
            Ordering::Greater if objective.is_none() => return VerdictDetail::UNVERIFIED,
            Ordering::Greater => Verdict::Suboptimal,
            Ordering::Less => Verdict::Miscounted,
        };
        // The moves are worth a mention only where they are what makes the difference.
        let [own, best] = [own, best].map(|path| {
            let amount = cost.format_amount(path.cost);
            let format_moves = || Cost::Moves.format_amount(path.moves);
            if own.cost == best.cost { format!("{amount} in {}", format_moves()) } else { amount }
        });
        let reason = format!("the plan takes {own}, but the best takes {best}");
        VerdictDetail::failure(verdict, method, reason)
    }

    /// The verdict on a claim that the reference could not settle.
    fn check_with_other_plans(&self, claim: &Claim, objective: Option<Cost>) -> VerdictDetail {
        let cost = objective.unwrap_or_default();
        let Some(min_cost) = self.achieved.get(cost) else { return VerdictDetail::UNVERIFIED };
        let is_beaten = |claimed: u128| objective.is_some() && claimed > min_cost;
        let has_plan_within =
            |depth: u32| self.achieved.moves.is_some_and(|moves| moves <= depth.into());
        let valid = VerdictDetail::new(Verdict::Valid, Some(Method::Replay));
        let verdict = match claim {
            Claim::Replayed(plan) if is_beaten(plan.costs.get(cost)) => Verdict::Suboptimal,
            Claim::Cost(value) if is_beaten(*value) => Verdict::Suboptimal,
            Claim::Impossible => Verdict::FalseImpossible,
            Claim::CutOff(depth) if has_plan_within(*depth) => Verdict::FalseImpossible,
            Claim::Possible => return valid,
            Claim::PossibleWithin(depth) if has_plan_within(*depth) => return valid,
            _ => return VerdictDetail::UNVERIFIED,
        };
        VerdictDetail::failure(verdict, Some(Method::Replay), self.describe(cost))
    }

    fn refute(&self, verdict: Verdict, method: Option<Method>, statement: &str) -> VerdictDetail {
        let reason = format!("it says {statement}, but {}", self.describe(self.objective_cost));
        VerdictDetail::failure(verdict, method, reason)
    }

    /// Refutes a number of moves that is below the reference's lower bound.
    fn refute_as_too_few(&self, claim: &str) -> VerdictDetail {
        let reason = format!("{claim}, but {}", self.describe_min_moves());
        VerdictDetail::failure(Verdict::Miscounted, Some(self.result.method_for_moves()), reason)
    }

    /// The most exact thing that is known about `cost`.
    fn describe(&self, cost: Cost) -> String {
        let best = self.result.best(cost).map(|best| cost.format_amount(best.cost));
        let achieved = self.achieved.get(cost).map(|amount| cost.format_amount(amount));
        match (best, achieved, self.result.is_possible()) {
            (Some(best), ..) => format!("the best plan takes {best}"),
            (_, Some(achieved), _) => format!("a plan that replays takes only {achieved}"),
            (.., Some(true)) => "a plan exists".to_owned(),
            (.., Some(false)) => "no plan exists".to_owned(),
            (.., None) => self.describe_min_moves(),
        }
    }

    fn describe_min_moves(&self) -> String {
        format!("any plan takes at least {}", Cost::Moves.format_amount(self.result.min_moves()))
    }
}
