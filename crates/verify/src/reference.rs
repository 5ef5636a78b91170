//! The reference: what is true of a puzzle, by its graph of states or else by arithmetic.
//!
//! It shares no search code, closed form or precheck with the solvers, and states the rules again
//! for itself, so that a bug is unlikely to be in both an answer and its verification.

mod amount_table;
mod arithmetic;
mod bidirectional;
mod bucket_queue;
mod enumeration;
mod face_table;
mod graph;
mod result;
pub(crate) mod rules;
mod shortest_paths;
mod stages;
pub(crate) mod states;

use num_bigint::BigUint;
pub use result::{Method, ReferenceResult};
use waterjug_model::{Cost, Goal, PerCost, Plan, Setup};

use self::{
    arithmetic::{Arithmetic, Effort},
    graph::{MAX_STATE_COUNT, STAGE_SIZES},
    stages::{CHEAP_STAGES, SPECULATIVE_STAGES, StagedGraph},
};

/// A graph that is sure to fit in this many stages is built in a fraction of a second.
const QUICK_STAGES: usize = CHEAP_STAGES + 1;

/// The states that a bidirectional search may hold, which take up to about 0.8 GiB.
const MAX_BIDIRECTIONAL_STATES: usize = 14_000_000;
const QUICK_BIDIRECTIONAL_STATES: usize = 200_000;

/// What the verdicts on one puzzle depend on. The whole budget is spent only on that.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Requirements {
    /// The cost that the puzzle asks for. Its price is measured too, if it is one.
    pub(crate) minimize: Option<Cost>,
    /// For each cost whose optimum is needed, the fewest moves that any claim about it has.
    pub(crate) optimum: PerCost<Option<u128>>,
    /// Whether it must be known if there is any plan.
    pub(crate) possibility: bool,
}

impl Requirements {
    pub(crate) fn add(&mut self, cost: Cost, claimed_moves: u128) {
        self.optimum[cost] = Some(self.optimum[cost].unwrap_or(u128::MAX).min(claimed_moves));
    }
}

/// The optimum of each cost, for every goal of one setup.
#[derive(Debug)]
pub struct Reference {
    setup: Setup,
    graph: StagedGraph,
    arithmetic: Arithmetic,
    max_stage_count: usize,
}

impl Reference {
    /// A reference that has explored nothing yet.
    pub fn new(setup: &Setup) -> Self {
        let graph = StagedGraph::new(setup);
        let max_stage_count = graph.count_stages();
        Self { setup: setup.clone(), graph, arithmetic: Arithmetic::default(), max_stage_count }
    }

    /// A reference with a small graph, which answers in a fraction of a second.
    pub fn quick(setup: &Setup) -> Self {
        Self { max_stage_count: QUICK_STAGES, ..Self::new(setup) }
    }

    /// The reference in `slot`, which is first replaced unless it is for `setup`.
    pub fn reuse<'a>(slot: &'a mut Option<Self>, setup: &Setup) -> &'a mut Self {
        slot.take_if(|reference| reference.setup != *setup);
        slot.get_or_insert_with(|| Self::new(setup))
    }

    /// What can be said of `goal`, spending the whole budget only on the `needed` costs.
    ///
    /// The result depends only on the arguments, however far earlier calls have grown the graph.
    pub fn query(&mut self, goal: &Goal, needed: &[Cost]) -> ReferenceResult {
        let minimize = needed.iter().copied().find(|cost| cost.is_price());
        let mut requirements = Requirements { minimize, ..Requirements::default() };
        for &cost in needed {
            requirements.add(cost, 0);
        }
        self.query_with(goal, &requirements)
    }

    /// Whether `goal` has a plan. With `max_moves`, also its fewest moves if they are within that.
    ///
    /// This is for choosing among many puzzles, so it tries arithmetic before even a small graph.
    pub fn query_feasibility(&mut self, goal: &Goal, max_moves: Option<u128>) -> ReferenceResult {
        if self.setup.reduced().jugs.len() > 1 {
            let effort = Effort::UpTo(max_moves.unwrap_or(0));
            let result = self.arithmetic.evaluate_goal(&self.setup, goal, effort, false);
            let needs_no_moves = max_moves.is_none_or(|max| result.min_moves() > max);
            if result.settles(Cost::Moves) || (result.is_possible().is_some() && needs_no_moves) {
                return result;
            }
        }
        self.query(goal, &[Cost::Moves])
    }

    pub(crate) fn query_with(
        &mut self,
        goal: &Goal,
        requirements: &Requirements,
    ) -> ReferenceResult {
        let mut result = ReferenceResult::default();
        if !self.graph.is_sure_to_fit(QUICK_STAGES) {
            let effort = requirements.optimum.moves.map_or(Effort::Little, Effort::ToTest);
            let needs_bound =
                !self.graph.is_sure_to_fit(self.max_stage_count.min(SPECULATIVE_STAGES));
            result = self.arithmetic.evaluate_goal(&self.setup, goal, effort, needs_bound);
            if requirements.optimum.moves.is_some() || requirements.possibility {
                self.try_bidirectional_search(goal, &mut result);
            }
        }

        for stage in self.graph.get_first_stage()..self.max_stage_count {
            let stage_count = self.count_useful_stages(&result, requirements);
            if stage >= stage_count || !self.graph.may_reach(result.min_moves(), stage, stage_count)
            {
                break;
            }
            for cost in Cost::measured(requirements.minimize) {
                let is_affordable = stage < SPECULATIVE_STAGES
                    || cost == Cost::Moves
                    || requirements.optimum[cost].is_some();
                if is_affordable && result.method(cost) != Some(Method::Graph) {
                    self.graph.settle(goal, cost, stage, &mut result);
                }
            }
        }
        result
    }

    /// Searches from both ends where that is likely to be quicker than the graph, or to get further.
    fn try_bidirectional_search(&self, goal: &Goal, result: &mut ReferenceResult) {
        let is_quick = self.max_stage_count == QUICK_STAGES;
        let max_state_count =
            if is_quick { QUICK_BIDIRECTIONAL_STATES } else { MAX_BIDIRECTIONAL_STATES };
        let is_promising = match self.setup.reduced().jugs.len() {
            // The layers do not grow, so two shallow searches are no smaller than one deep one.
            ..=2 => false,
            3 => !self.graph.is_sure_to_fit(self.max_stage_count),
            _ => !self.graph.is_sure_to_fit(self.max_stage_count.min(SPECULATIVE_STAGES)),
        };
        let may_reach = result.min_moves() <= max_state_count.isqrt() as u128;
        if is_promising && may_reach && !result.settles(Cost::Moves) {
            bidirectional::settle_moves(&self.setup, goal, max_state_count, result);
        }
    }

    /// The stages to build: all if a verdict needs an unsettled cost, the cheap ones if only a
    /// `best_` column needs it, and otherwise none.
    fn count_useful_stages(&self, result: &ReferenceResult, requirements: &Requirements) -> usize {
        let mut unsettled =
            Cost::measured(requirements.minimize).filter(|&cost| !result.settles(cost));
        // The graph cannot hold a path that has more moves than it has states.
        let is_needed = |cost: Cost| {
            requirements.optimum[cost]
                .is_some_and(|moves| moves <= self.get_max_state_count().into())
        };
        if unsettled.clone().any(is_needed)
            || (requirements.possibility && result.is_possible().is_none())
        {
            self.max_stage_count
        } else if unsettled.next().is_some() {
            CHEAP_STAGES
        } else {
            0
        }
    }

    /// No graph within the budget holds more states than this.
    fn get_max_state_count(&self) -> u64 {
        // Each state adds at least 4 to a graph's size: two levels and two edges.
        let stage_count = self.max_stage_count.max(SPECULATIVE_STAGES);
        (STAGE_SIZES[stage_count - 1] as u64 / 4).min(MAX_STATE_COUNT)
    }

    /// Whether the budget could stretch to every reachable state. Where it cannot, the graph
    /// cannot confirm an "impossible", and there is no point in trying hard.
    pub(crate) fn may_be_exhausted(&self) -> bool {
        // With all three rules, two jugs can measure every multiple of their gcd.
        let capacities = &self.setup.reduced().capacities;
        let is_too_large =
            capacities.len() > 1 && capacities.iter().any(|&c| c > self.get_max_state_count());
        !(is_too_large && self.setup.is_unrestricted() && self.setup.starts_empty())
    }

    /// How many plans have the least `cost`, and among those the fewest moves, if the graph settles that.
    pub fn count_optimal_plans(&mut self, goal: &Goal, cost: Cost) -> Option<BigUint> {
        if self.query_feasibility(goal, None).is_possible() == Some(false) {
            return Some(BigUint::ZERO);
        }
        enumeration::count_optimal_plans(
            &mut self.graph.graph,
            self.max_stage_count - 1,
            goal,
            cost,
        )
    }

    /// The moves and the water of each point of the Pareto front, by rising moves, if the graph settles that.
    pub fn find_pareto_front(&mut self, goal: &Goal) -> Option<Vec<(u128, u128)>> {
        if self.query_feasibility(goal, None).is_possible() == Some(false) {
            return Some(Vec::new());
        }
        enumeration::find_pareto_front(&mut self.graph.graph, self.max_stage_count - 1, goal)
    }

    /// A plan with the least `cost`, if the graph settles that.
    pub fn find_best_plan(&mut self, goal: &Goal, cost: Cost) -> Option<Plan> {
        let result = self.query(goal, &[cost]);
        if result.method(cost) != Some(Method::Graph) {
            return None;
        }
        self.graph.trace_best_plan(goal, cost).map(Plan::from_steps)
    }
}
