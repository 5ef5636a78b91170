//! What a solver, a program, a person or an answer key says about a puzzle.

use waterjug_model::{Cost, Outcome, PerCost, Plan, Status};

use crate::{Fault, Replayed, Verdict, WrittenPlan};

/// An answer that has no verdict yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// A solver's plan. It is held to its objective, and to the fewest moves among equals.
    Plan(Plan),
    /// A plan that was read from text. It is held to its objective alone.
    Written(WrittenPlan),
    /// A plan that has been replayed, of which only the costs are left to judge.
    Replayed(Replayed),
    /// This is the least cost.
    Cost(u128),
    /// Some plan exists.
    Possible,
    /// Some plan has this many moves or fewer.
    PossibleWithin(u32),
    /// No plan exists.
    Impossible,
    /// None has this many moves or fewer.
    CutOff(u32),
    /// Several claims in one answer, each of which must hold.
    All(Vec<Claim>),
    /// No answer: the solver reached its limit.
    GaveUp,
    /// No answer: these steps lead to a state that is no goal, where a local search stopped.
    LocalMinimum(Plan),
    /// No answer: the solver does not apply to such puzzles.
    Unsupported,
    /// An answer that is known to be at fault, or none because of a crash or a timeout.
    Faulty(Fault),
}

impl Claim {
    /// The answer key that is written as `possible`, `impossible` or the least cost in digits.
    pub fn from_key(text: &str) -> Option<Self> {
        match text {
            "possible" => Some(Self::Possible),
            "impossible" => Some(Self::Impossible),
            digits => digits.parse().ok().map(Self::Cost),
        }
    }

    /// The claim as an answer key is written. A plan shows only that one is possible.
    pub fn to_key(&self) -> String {
        match self {
            Self::Cost(value) => value.to_string(),
            Self::Impossible => "impossible".to_owned(),
            _ => "possible".to_owned(),
        }
    }

    /// What kind of answer it is, if it is one.
    #[inline]
    pub fn status(&self) -> Option<Status> {
        match self {
            Self::Impossible => Some(Status::Impossible),
            Self::CutOff(_) => Some(Status::CutOff),
            Self::GaveUp => Some(Status::GaveUp),
            Self::LocalMinimum(_) => Some(Status::LocalMinimum),
            Self::Unsupported => Some(Status::Unsupported),
            Self::Faulty(_) => None,
            _ => Some(Status::Solved),
        }
    }

    /// The meaning of this claim from a program that searches only `limit` moves deep. Its "yes" then says
    /// that a plan is so short, and its "no solution" only that none is.
    #[must_use]
    pub fn within_depth(self, limit: u32) -> Self {
        match self {
            Self::Possible => Self::PossibleWithin(limit),
            Self::Impossible => Self::CutOff(limit),
            Self::All(claims) => {
                Self::All(claims.into_iter().map(|claim| claim.within_depth(limit)).collect())
            }
            other => other,
        }
    }

    /// Sets `costs` to those that it states, or to the worst of several, and tells whether it states
    /// any. A bare number is the `objective_cost` cost.
    #[inline(always)]
    pub(crate) fn write_costs(
        &self,
        objective_cost: Cost,
        costs: &mut PerCost<Option<u128>>,
    ) -> bool {
        match self {
            Self::Plan(plan) => *costs = plan.costs().measured(Some(objective_cost)),
            Self::Replayed(plan) => *costs = plan.costs.measured(Some(objective_cost)),
            Self::Cost(value) => *costs = PerCost::only(objective_cost, *value),
            _ => *costs = self.find_worst_costs(objective_cost),
        }
        costs.get(objective_cost).is_some()
    }

    fn find_worst_costs(&self, objective_cost: Cost) -> PerCost<Option<u128>> {
        let Self::All(parts) = self else { return PerCost::default() };
        let get_costs = |part: &Self| {
            let mut costs = PerCost::default();
            part.write_costs(objective_cost, &mut costs);
            costs
        };
        let all_costs = parts.iter().map(get_costs);
        all_costs.max_by_key(|costs| costs[objective_cost]).unwrap_or_default()
    }

    /// The claims that make it up: those of [`Claim::All`], or else itself.
    #[inline]
    pub fn parts(&self) -> &[Self] {
        if let Self::All(claims) = self { claims } else { std::slice::from_ref(self) }
    }
}

impl From<Plan> for Claim {
    fn from(plan: Plan) -> Self {
        Self::Plan(plan)
    }
}

impl From<Outcome> for Claim {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved(plan) => Self::Plan(plan),
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::GaveUp => Self::GaveUp,
            Outcome::Unsupported => Self::Unsupported,
            Outcome::CutOff(depth) => Self::CutOff(depth),
            Outcome::LocalMinimum(path) => Self::LocalMinimum(path),
            Outcome::Error(problem) => Self::Faulty(Fault::new(Verdict::Crashed, problem)),
        }
    }
}
