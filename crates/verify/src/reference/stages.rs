//! What each stage of the graph is certain of.

use waterjug_model::{Cost, Goal, PerCost, Setup, Step};

use super::{
    Method, ReferenceResult,
    graph::{Graph, MAX_STATE_COUNT, STAGE_SIZES},
    shortest_paths::ShortestPaths,
};

/// This many stages are cheap enough to build for a cost that no verdict depends on.
pub(super) const CHEAP_STAGES: usize = 4;
/// This many stages are built in the hope of settling a goal. The one after is only for a graph that
/// is sure to fit in it, so that an intractable puzzle does not pay for it.
pub(super) const SPECULATIVE_STAGES: usize = STAGE_SIZES.len() - 1;

#[derive(Debug)]
pub(super) struct StagedGraph {
    pub(super) graph: Graph,
    /// An upper bound on the size of the whole graph.
    max_size: u64,
    searches: PerCost<Option<ShortestPaths>>,
}

impl StagedGraph {
    pub(super) fn new(setup: &Setup) -> Self {
        let jug_count = setup.jugs() as u64;
        let max_size = setup.max_state_count().saturating_mul(jug_count * (jug_count + 2));
        Self { graph: Graph::new(setup), max_size, searches: PerCost::default() }
    }

    pub(super) fn is_sure_to_fit(&self, stage_count: usize) -> bool {
        self.max_size <= STAGE_SIZES[stage_count - 1] as u64
    }

    /// The number of stages that may be built.
    pub(super) fn count_stages(&self) -> usize {
        let fits = self.is_sure_to_fit(STAGE_SIZES.len())
            && self.graph.setup.max_state_count() <= MAX_STATE_COUNT;
        if fits { STAGE_SIZES.len() } else { SPECULATIVE_STAGES }
    }

    /// A graph that is known to be small is built in one stage.
    pub(super) fn get_first_stage(&self) -> usize {
        if self.is_sure_to_fit(CHEAP_STAGES) { CHEAP_STAGES - 1 } else { 0 }
    }

    /// Whether going on with `next_stage`, up to `stage_count`, could get `moves` deep. It cannot
    /// if that would take too much even with layers no wider than the last.
    pub(super) fn may_reach(&self, moves: u128, next_stage: usize, stage_count: usize) -> bool {
        let max_size = STAGE_SIZES[stage_count - 1];
        if next_stage == self.get_first_stage() {
            return moves <= max_size as u128 / 2;
        }
        // The search for the fewest moves has not paused if it has gone as deep as any goal so far.
        let pause =
            self.searches.moves.as_ref().and_then(|search| search.pauses.get(next_stage - 1));
        pause.is_none_or(|pause| {
            let end = self.graph.stage_ends[next_stage - 1];
            let layer_size = pause.group_size * end.size / end.state_count;
            let more_layers = (max_size / layer_size.max(1)) as u128;
            self.is_sure_to_fit(stage_count) || moves <= pause.moves + more_layers + 1
        })
    }

    /// Adds to `result` what `stage` shows of the least `cost` for `goal`.
    pub(super) fn settle(
        &mut self,
        goal: &Goal,
        cost: Cost,
        stage: usize,
        result: &mut ReferenceResult,
    ) {
        let search = &mut self.searches[cost];
        // There is one search for all prices.
        search.take_if(|search| search.cost != cost);
        let search = search.get_or_insert_with(|| ShortestPaths::new(cost, &self.graph));
        let optimum = search.find_optimum(&mut self.graph, goal, stage);
        if let Some(optimum) = optimum {
            result.set_best(cost, optimum.path_cost, Method::Graph);
        }
        if cost == Cost::Moves {
            match (optimum, search.pauses.get(stage)) {
                (Some(optimum), _) => result.shortest_plan_water = Some(optimum.water),
                (None, Some(pause)) => result.raise_least_moves(pause.moves + 1, Method::Graph),
                (None, None) => result.set_possible(false, Method::Graph),
            }
        }
    }

    /// The steps of a best plan for a `goal` whose least `cost` has been settled.
    pub(super) fn trace_best_plan(&self, goal: &Goal, cost: Cost) -> Option<Vec<Step>> {
        self.searches[cost].as_ref()?.trace_best_plan(&self.graph, goal)
    }
}
