//! The tree of a search that keeps the cheapest path that it finds to each state.

use std::ops::ControlFlow::{Break, Continue};

use waterjug_model::{Cost, FrontierEntry, Levels, PathCost, Plan, Visit};

use crate::{
    Estimate, GaveUp, Observer, Priority, Problem, State, StateSpace, Successor, create_plan,
    goal_set::Hit,
    open_nodes::{OpenNode, PackedCost, Stage},
    parents::{NodeId, ROOT},
    problem::SearchBuffers,
};

/// Estimates the remaining cost, from the levels in the puzzle's lowest terms.
pub type HeuristicFn<'a> = &'a mut dyn FnMut(&[u64]) -> Estimate;

/// A node of a [`CostTree`], with the cheapest path to it so far.
#[derive(Clone, Copy, Debug)]
pub struct CostNode {
    pub(crate) id: NodeId,
    state: State,
    cost: PackedCost,
    estimate: Estimate,
}

impl CostNode {
    /// Its state.
    pub fn state(self) -> State {
        self.state
    }

    /// The cost of the path from the start, which textbooks call g.
    #[inline]
    pub fn path_cost(self) -> PathCost {
        self.cost.unpack()
    }

    /// The heuristic's estimate of the remaining cost, which textbooks call h. It is computed
    /// only for a node that is about to enter the frontier.
    #[inline]
    pub fn estimate(self) -> Estimate {
        self.estimate
    }
}

/// A search tree in which a node changes its parent when a cheaper path to its state is found.
///
/// A state counts as reached only once it is *settled*: no cheaper path to it will be found.
/// From then on, a successor that leads there is rejected by one bit, without computing its cost.
pub struct CostTree<'a, S, O> {
    problem: Problem<'a, S, O>,
    heuristic: Option<HeuristicFn<'a>>,
    cost_model: CostModel,
    /// A move that costs less than this settles the state that it leads to.
    settles_below: u64,
    reopens: bool,
}

impl<'a, S: StateSpace, O: Observer> CostTree<'a, S, O> {
    /// A tree for a search that expands nodes in the order of their path costs.
    ///
    /// Such a search can never improve on a child that it reached by the cheapest possible move,
    /// since every later parent costs at least as much. So the child is settled at once,
    /// which makes a search for the least water up to 1.3 times as fast.
    #[inline]
    pub fn in_cost_order(problem: Problem<'a, S, O>) -> Self {
        let mut tree = Self::new(problem, None);
        tree.settles_below = tree.cost_model.get_min_cost() + 1;
        tree
    }

    /// A tree whose nodes carry the estimates of `heuristic`.
    #[inline]
    pub fn informed(problem: Problem<'a, S, O>, heuristic: HeuristicFn<'a>) -> Self {
        Self::new(problem, Some(heuristic))
    }

    /// With `reopens`, a cheaper path puts an expanded node back in the frontier. A\* needs that
    /// to find the optimum if its heuristic is admissible but not consistent.
    #[must_use]
    pub fn with_reopening(self, reopens: bool) -> Self {
        Self { reopens, ..self }
    }

    #[inline]
    fn new(mut problem: Problem<'a, S, O>, heuristic: Option<HeuristicFn<'a>>) -> Self {
        problem.reset_to_start();
        let rank_count = problem.get_rank_count();
        let cost_model = CostModel::new(problem.objective, problem.puzzle.setup().reduced().unit);
        let SearchBuffers { open, ids, has_id, .. } = problem.buffers;
        ids.reset(rank_count);
        has_id.reset(rank_count);
        open.clear();
        let (state, cost) = (problem.space.start(), PackedCost::default());
        open.push(OpenNode { state, cost, stage: Stage::Settled });
        Self { problem, heuristic, cost_model, settles_below: 0, reopens: false }
    }

    #[inline]
    pub(crate) fn root(&mut self) -> CostNode {
        let space = &self.problem.space;
        let state = space.start();
        let estimate = compute_estimate(&mut self.heuristic, space, state);
        CostNode { id: ROOT, state, cost: PackedCost::default(), estimate }
    }

    /// Closes a node that has left the frontier. Returns `None` if it is closed already.
    #[inline(always)]
    pub(crate) fn close(&mut self, id: NodeId) -> Option<CostNode> {
        let SearchBuffers { reached, open, .. } = self.problem.buffers;
        let node = open.get_mut(id)?;
        node.stage = match node.stage {
            Stage::Reopenable => return None,
            Stage::Tentative if self.reopens => Stage::Reopenable,
            Stage::Tentative => {
                reached.insert(self.problem.space.compute_rank(node.state));
                Stage::Closed
            }
            Stage::Settled | Stage::Closed => Stage::Closed,
        };
        Some(CostNode { id, state: node.state, cost: node.cost, estimate: Estimate::default() })
    }

    /// Whether the state of a node that has just been closed meets the goal; in a batch, the last
    /// pending goal.
    #[inline(always)]
    pub fn is_goal(&mut self, node: CostNode) -> bool {
        let SearchBuffers { goals, statistics, .. } = self.problem.buffers;
        goals.match_state(&self.problem.space, node.state)
            && goals.record_hit(move || Hit { node: node.id, counters: statistics.counters() })
    }

    /// A node that has just been closed, with its estimate.
    pub fn with_estimate(&mut self, node: CostNode) -> CostNode {
        CostNode {
            estimate: compute_estimate(&mut self.heuristic, &self.problem.space, node.state),
            ..node
        }
    }

    /// The level of each jug in the node's state.
    pub fn get_levels(&self, node: CostNode) -> Levels {
        self.problem.get_levels(node.state)
    }

    /// Expands `node`: calls `visit` with a child for each successor that is new, or that is still
    /// open and has a cheaper path through `node`. A trace shows their priorities under `f`.
    #[inline(always)]
    pub(crate) fn expand(
        &mut self,
        node: CostNode,
        f: &dyn Fn(CostNode) -> Priority,
        mut visit: impl FnMut(CostNode),
    ) -> Result<(), GaveUp> {
        let (space, heuristic) = (&self.problem.space, &mut self.heuristic);
        let cost_model = &self.cost_model;
        let settles_below = self.settles_below;
        let SearchBuffers { statistics, reached, parents, open, ids, has_id, .. } =
            self.problem.buffers;
        let mut children = Vec::new();
        let traced_children = &mut children;
        if self.reopens {
            statistics.check_expansion_limit()?;
        }

        let (generated, flow) = reached.for_each_candidate(
            space,
            node.state,
            #[inline(always)]
            move |settled, next| {
                if settled.contains(next.rank) {
                    return Continue(());
                }
                let move_cost = cost_model.get_cost(next);
                let cost = node.cost.after_move(move_cost);
                let stage =
                    if move_cost < settles_below { Stage::Settled } else { Stage::Tentative };
                let child = OpenNode { state: next.state, cost, stage };

                let mut id = if has_id.contains(next.rank) { ids.get(next.rank) } else { ROOT };
                let create_visit: CreateVisit = if id == ROOT {
                    if statistics.store(1).is_err() {
                        return Break(GaveUp);
                    }
                    id = parents.add(node.id, next.action);
                    open.push(child);
                    if stage == Stage::Tentative {
                        has_id.insert(next.rank);
                        *ids.get_mut(next.rank) = id;
                    }
                    Visit::New
                } else if let Some(known) = open.get_mut(id)
                    && cost < known.cost
                {
                    let is_reopened = known.stage == Stage::Reopenable;
                    statistics.reopened += u64::from(is_reopened);
                    *known = child;
                    parents.replace(id, node.id, next.action);
                    if is_reopened { Visit::Reopened } else { Visit::Cheaper }
                } else {
                    return Continue(());
                };
                if stage == Stage::Settled {
                    settled.insert(next.rank);
                }
                let estimate = compute_estimate(heuristic, space, next.state);
                let child = CostNode { id, state: next.state, cost, estimate };
                if O::IS_ENABLED {
                    traced_children.push((next.position, child, create_visit));
                }
                visit(child);
                Continue(())
            },
        );
        // The successor that exceeded the limit does not count.
        let generated = generated - u32::from(flow.is_break());
        let statistics = &mut self.problem.buffers.statistics;
        statistics.count_expansion(generated);
        statistics.record_frontier(statistics.stored() + statistics.reopened - statistics.expanded);
        if O::IS_ENABLED {
            self.trace_expansion(node, generated, &children, f);
        }
        flow.continue_value().ok_or(GaveUp)
    }

    /// The plan that leads from the start to `node`.
    pub fn create_plan(&mut self, node: CostNode) -> Plan {
        let Problem { puzzle, buffers, .. } = &mut self.problem;
        create_plan(puzzle.setup(), buffers.parents.collect_moves_to(node.id))
    }

    /// Reports an expansion, whose `children` each have their position and the constructor of their [`Visit`].
    fn trace_expansion(
        &mut self,
        node: CostNode,
        generated: u32,
        children: &[(u32, CostNode, CreateVisit)],
        f: &dyn Fn(CostNode) -> Priority,
    ) {
        let estimate = self.with_estimate(node).estimate;
        let report = |estimate: Estimate| self.heuristic.is_some().then(|| estimate.cost());
        let to_visit = |&(position, child, create_visit): &(u32, CostNode, CreateVisit)| {
            let Priority { value, tie_break } = f(child);
            let priority = Some([value, tie_break, child.id.into()]);
            let (cost, estimate) = (child.path_cost().cost, report(child.estimate));
            (
                position,
                create_visit(FrontierEntry { node: child.state.0, cost, estimate, priority }),
            )
        };
        let visits: Vec<_> = children.iter().map(to_visit).collect();
        let cost = node.path_cost().cost;
        self.problem.trace_expansion(node.state, cost, report(estimate), 1..=generated, &visits);
    }
}

type CreateVisit = fn(FrontierEntry) -> Visit;

#[inline(always)]
fn compute_estimate(
    heuristic: &mut Option<HeuristicFn>,
    space: &impl StateSpace,
    state: State,
) -> Estimate {
    let Some(heuristic) = heuristic else { return Estimate::default() };
    space.with_levels(state, heuristic)
}

/// An objective as a cost for each move and for each unit of water, indexed by
/// [`Action::kind_index`](crate::Action::kind_index). Applying it needs no branch on the objective.
#[derive(Clone, Copy)]
struct CostModel {
    per_move: [u64; 3],
    per_unit: [u64; 3],
}

impl CostModel {
    fn new(objective: Cost, unit: u64) -> Self {
        let (per_move, per_unit) = match objective {
            Cost::Moves => ([1; 3], [0; 3]),
            Cost::Water => ([0; 3], [unit, 0, 0]),
            Cost::Moved => ([0; 3], [unit; 3]),
            Cost::Price(prices) => ([prices.fill, prices.empty, prices.pour], [0; 3]),
        };
        Self { per_move: per_move.map(u64::from), per_unit }
    }

    #[inline]
    fn get_cost(&self, next: Successor) -> u64 {
        let kind = next.action.kind_index();
        self.per_move[kind] + self.per_unit[kind] * next.amount
    }

    /// No move costs less than this.
    fn get_min_cost(&self) -> u64 {
        (0..3).map(|kind| self.per_move[kind] + self.per_unit[kind]).fold(u64::MAX, u64::min)
    }
}
