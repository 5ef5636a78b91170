//! The trees of a bidirectional search: one grows from the start, and one backward from the goals.

use std::ops::{
    ControlFlow::{self, Break, Continue},
    Range,
};

use waterjug_model::{
    Direction::{self, Backward, Forward},
    Event, FrontierEntry, Levels, Move, Plan, Visit,
};

use crate::{
    Action, GaveUp, Observer, Problem, State, StateSpace, Successor, create_plan,
    problem::SearchBuffers,
    space::{count_predecessors, for_each_predecessor},
};

/// Neighbours are looked up this many at a time.
const CHUNK_SIZE: usize = u64::BITS as usize;

/// The predecessors of a larger frontier are estimated from this many of its nodes.
const MAX_SAMPLE_SIZE: usize = 1024;

/// One of the two trees.
#[derive(Debug, Default)]
pub(crate) struct Side {
    /// In breadth-first order.
    nodes: Vec<SideNode>,
    /// The index of the first node of the deepest layer, which is the frontier.
    layer_start: usize,
    depth: u32,
}

#[derive(Clone, Copy, Debug)]
struct SideNode {
    state: State,
    /// A root is its own parent.
    parent: u32,
    action: Action,
}

/// Two breadth-first trees, which grow a layer at a time until they have a state in common.
pub struct TwoTrees<'a, S, O> {
    problem: Problem<'a, S, O>,
    /// Distinct neighbours of the node that is being expanded, which are not yet looked up.
    neighbors: Vec<Successor>,
}

#[expect(clippy::cast_possible_truncation, reason = "the limit on states is a u32")]
impl<'a, S: StateSpace, O: Observer> TwoTrees<'a, S, O> {
    /// Trees that have only their roots: the start, and each of the `goals`. Those must be distinct,
    /// and must pass [the precheck](waterjug_model::Puzzle::precheck), or they would have no rank.
    pub fn new(problem: Problem<'a, S, O>, goals: &[Levels]) -> Result<Self, GaveUp> {
        let (space, reduced) = (problem.space, problem.puzzle.setup().reduced());
        problem.buffers.reached.reset(problem.get_rank_count().saturating_mul(2));
        problem.buffers.sides.resize_with(2, Side::default);
        problem.buffers.sides.iter_mut().for_each(Side::clear);
        let mut trees = Self { problem, neighbors: Vec::with_capacity(CHUNK_SIZE) };
        trees.add_root(Forward, space.start(), space.start_rank());
        for goal in goals {
            let statistics = &mut trees.problem.buffers.statistics;
            statistics.store(1)?;
            statistics.record_frontier(statistics.count_open());
            let state = space.encode(&reduced.in_units(goal).expect("it passes the precheck"));
            let index = trees.add_root(Backward, state, space.compute_rank(state));
            trees.problem.observer.notify(Event::AddGoal(*goal, create_entry(Backward, index, 0)));
        }
        Ok(trees)
    }

    /// Returns the root's index.
    fn add_root(&mut self, direction: Direction, state: State, rank: u64) -> usize {
        self.problem.buffers.reached.insert(get_key(direction, rank));
        let nodes = &mut self.problem.buffers.sides[direction as usize].nodes;
        nodes.push(SideNode { state, parent: nodes.len() as u32, action: Action::default() });
        nodes.len() - 1
    }

    fn get_side(&self, direction: Direction) -> &Side {
        &self.problem.buffers.sides[direction as usize]
    }

    /// Whether one tree has no frontier, so that the two can never meet.
    pub fn is_exhausted(&self) -> bool {
        self.problem.buffers.sides.iter().any(|side| side.get_frontier().is_empty())
    }

    /// The direction whose next layer generates fewer states. A state has a few successors, but may
    /// have very many predecessors, so the sizes of the frontiers would not tell.
    pub fn choose_direction(&self) -> Direction {
        let space = &self.problem.space;
        let forward_count = self.get_side(Forward).get_frontier().len() * space.jug_count().pow(2);
        let count = |node: &SideNode| {
            space.with_levels(node.state, |levels| count_predecessors(space.layout(), levels))
        };
        let frontier = self.get_side(Backward).get_frontier();
        let stride = frontier.len().div_ceil(MAX_SAMPLE_SIZE).max(1);
        let sample_count = frontier.iter().step_by(stride).map(count).fold(0, u64::saturating_add);
        if sample_count.saturating_mul(stride as u64) <= forward_count as u64 {
            Backward
        } else {
            Forward
        }
    }

    /// The indices of the frontier of one tree, all of which the caller is to expand.
    pub fn begin_layer(&mut self, direction: Direction) -> Range<usize> {
        let side = &mut self.problem.buffers.sides[direction as usize];
        side.depth += 1;
        std::mem::replace(&mut side.layer_start, side.nodes.len())..side.nodes.len()
    }

    /// Gives the node at `index` a child for each neighbour that its tree has not reached. Stops at
    /// one that the other tree has, and returns it.
    #[inline]
    pub fn expand(&mut self, direction: Direction, index: usize) -> Result<Option<State>, GaveUp> {
        let (space, side) = (self.problem.space, self.get_side(direction));
        let state = side.nodes[index].state;
        if O::IS_ENABLED {
            let (node, cost) = (get_id(direction, index), (side.depth - 1).into());
            let state = self.problem.get_levels(state);
            self.problem.observer.notify(Event::Expand {
                node,
                state,
                cost,
                estimate: None,
                direction,
            });
        }
        let add_neighbor = |next| {
            self.neighbors.push(next);
            if self.neighbors.len() < CHUNK_SIZE {
                Continue(())
            } else {
                self.add_children(direction, index)
            }
        };
        let mut flow = match direction {
            Forward => space.for_each_successor(state, add_neighbor).1,
            Backward => for_each_predecessor(&space, state, add_neighbor),
        };
        if flow.is_continue() {
            flow = self.add_children(direction, index);
        }
        let statistics = &mut self.problem.buffers.statistics;
        statistics.expanded += 1;
        statistics.record_frontier(statistics.count_open());
        flow.break_value().transpose()
    }

    /// Turns the new ones among `neighbors` into children of the node at `parent`.
    #[inline(never)]
    fn add_children(
        &mut self,
        direction: Direction,
        parent: usize,
    ) -> ControlFlow<Result<State, GaveUp>> {
        // In a loop of nothing but loads, the processor overlaps their cache misses.
        let reached = &self.problem.buffers.reached;
        let is_known = |next: &Successor| reached.contains(get_key(direction, next.rank));
        let known_bits = self
            .neighbors
            .iter()
            .rev()
            .fold(0_u64, |bits, next| bits << 1 | u64::from(is_known(next)));

        for (position, next) in self.neighbors.drain(..).enumerate() {
            let is_new = known_bits >> position & 1 == 0;
            let key = get_key(direction, next.rank);
            let is_meeting = is_new && self.problem.buffers.reached.contains(key ^ 1);
            if O::IS_ENABLED {
                let Side { nodes, depth, .. } = &self.problem.buffers.sides[direction as usize];
                let entry = create_entry(direction, nodes.len(), *depth);
                let visit = match (is_new, is_meeting) {
                    (false, _) => Visit::Duplicate,
                    (true, false) => Visit::New(entry),
                    (true, true) => Visit::Meeting(entry),
                };
                let action = self.problem.puzzle.setup().reduced().name_move(next.action.into());
                let [from, to] =
                    [nodes[parent].state, next.state].map(|state| self.problem.get_levels(state));
                let parent = get_id(direction, parent);
                self.problem.observer.notify(Event::Generate { parent, from, action, to, visit });
            }
            let SearchBuffers { statistics, reached, sides, .. } = self.problem.buffers;
            statistics.generated += 1;
            if !is_new {
                continue;
            }
            if statistics.store(1).is_err() {
                return Break(Err(GaveUp));
            }
            reached.insert(key);
            let child = SideNode { state: next.state, parent: parent as u32, action: next.action };
            sides[direction as usize].nodes.push(child);
            if is_meeting {
                return Break(Ok(next.state));
            }
        }
        Continue(())
    }

    /// The plan that leads through a state that both trees have reached.
    pub fn create_plan(&self, meeting: State) -> Plan {
        let to_meeting = self.get_side(Forward).list_moves_to_root(meeting).into_iter().rev();
        let from_meeting = self.get_side(Backward).list_moves_to_root(meeting);
        create_plan(self.problem.puzzle.setup(), to_meeting.chain(from_meeting))
    }
}

impl Side {
    fn clear(&mut self) {
        self.nodes.clear();
        (self.layer_start, self.depth) = (0, 0);
    }

    fn get_frontier(&self) -> &[SideNode] {
        &self.nodes[self.layer_start..]
    }

    fn list_moves_to_root(&self, state: State) -> Vec<Move> {
        let index = self.nodes.iter().rposition(|node| node.state == state);
        let mut index = index.expect("the tree has reached the state");
        let mut moves = Vec::new();
        while let SideNode { parent, action, .. } = self.nodes[index]
            && parent as usize != index
        {
            moves.push(action.into());
            index = parent as usize;
        }
        moves
    }
}

/// Each state has a bit for each tree in the reached set. They are adjacent, so that one load gives both.
#[inline]
fn get_key(direction: Direction, rank: u64) -> u64 {
    2 * rank + direction as u64
}

/// A node's id in a trace, which is unique in both trees together.
fn get_id(direction: Direction, index: usize) -> u64 {
    2 * index as u64 + direction as u64
}

fn create_entry(direction: Direction, index: usize, depth: u32) -> FrontierEntry {
    let priority = Some([direction as u128, 0, index as u128]);
    FrontierEntry { node: get_id(direction, index), cost: depth.into(), estimate: None, priority }
}
