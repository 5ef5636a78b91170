//! The tree of a search that keeps the first path that it finds to each state.

use std::ops::ControlFlow::{self, Break, Continue};

use waterjug_model::{FrontierEntry, Levels, Plan, Visit};

use crate::{
    GaveUp, Observer, Problem, State, StateSpace, create_plan,
    goal_set::Hit,
    parents::{NodeId, ROOT},
    problem::SearchBuffers,
};

/// A node of a [`SearchTree`].
#[derive(Clone, Copy, Debug)]
pub struct Node {
    state: State,
    /// Its id, and in the bit above that whether it is a goal. A struct of two numbers is passed in
    /// registers, whereas one of three is copied through memory.
    id_and_goal: u64,
}

impl Node {
    #[inline]
    fn new(state: State, id: NodeId, is_goal: bool) -> Self {
        Self { state, id_and_goal: u64::from(id) | u64::from(is_goal) << NodeId::BITS }
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the id is the low bits")]
    fn id(self) -> NodeId {
        self.id_and_goal as NodeId
    }

    /// Whether its state meets the goal; in a batch, the last pending goal.
    #[inline]
    pub fn is_goal(self) -> bool {
        self.id_and_goal >> NodeId::BITS != 0
    }
}

/// A search tree with one node for each state that has been reached.
pub struct SearchTree<'a, S, O> {
    problem: Problem<'a, S, O>,
    /// The depth of each node, which is kept only for an observer.
    depths: Vec<u128>,
}

impl<'a, S: StateSpace, O: Observer> SearchTree<'a, S, O> {
    /// A tree that has only its root.
    #[inline]
    pub fn new(mut problem: Problem<'a, S, O>) -> Self {
        problem.reset_to_start();
        Self { problem, depths: if O::IS_ENABLED { vec![0] } else { Vec::new() } }
    }

    /// The node of the start.
    #[inline]
    pub fn root(&self) -> Node {
        let space = &self.problem.space;
        Node::new(space.start(), ROOT, space.is_goal(space.start()))
    }

    /// The level of each jug in the node's state.
    pub fn get_levels(&self, node: Node) -> Levels {
        self.problem.get_levels(node.state)
    }

    /// Calls `visit` with a child of `node` for each successor that has not been reached, until it
    /// breaks. Returns the value that it broke with, and gives up at the limit on states.
    #[inline(always)]
    pub fn expand<B>(
        &mut self,
        node: Node,
        mut visit: impl FnMut(Node) -> ControlFlow<B>,
    ) -> Result<Option<B>, GaveUp> {
        let Self { problem: Problem { space, buffers, .. }, depths } = self;
        let SearchBuffers { statistics, reached, parents, goals, .. } = &mut **buffers;
        let mut children = Vec::new();
        let space = &*space;
        let (generated, flow) = reached.for_each_candidate(
            space,
            node.state,
            #[inline(always)]
            |reached, next| {
                if !reached.insert(next.rank) {
                    return Continue(());
                }
                if O::IS_ENABLED {
                    let cost = depths[node.id() as usize] + 1;
                    let priority = Some([0, 0, depths.len() as u128]);
                    let entry =
                        FrontierEntry { node: next.state.0, cost, estimate: None, priority };
                    children.push((next.position, Visit::New(entry)));
                    depths.push(cost);
                }
                if statistics.store(1).is_err() {
                    return Break(Err(GaveUp));
                }
                let id = parents.add(node.id(), next.action);
                let create_hit =
                    || Hit { node: id, counters: statistics.get_counters_after(next.position) };
                let is_goal = goals.match_state(space, next.state) && goals.record_hit(create_hit);
                visit(Node::new(next.state, id, is_goal)).map_break(Ok)
            },
        );
        statistics.count_expansion(generated);
        statistics.record_frontier(statistics.count_open());
        if O::IS_ENABLED {
            let cost = depths[node.id() as usize];
            self.problem.trace_expansion(node.state, cost, None, 1..=generated, &children);
        }
        flow.break_value().transpose()
    }

    /// The plan that leads from the start to `node`.
    #[inline]
    pub fn create_plan(&mut self, node: Node) -> Plan {
        let Problem { puzzle, buffers, .. } = &mut self.problem;
        create_plan(puzzle.setup(), buffers.parents.collect_moves_to(node.id()))
    }
}
