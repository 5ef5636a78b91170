//! A search as the tree of everything that it generated.

use std::collections::HashMap;

use waterjug_model::{Direction, Event, Levels, Move, Plan, Setup, Visit, format_costs};

/// The tree that a search's events make. Of iterative deepening, it is the last round.
///
/// A bidirectional search has a further root for each goal state.
#[derive(Clone, Debug, Default)]
pub struct TraceTree {
    /// The start is first, and each node comes after its parent and its earlier siblings.
    nodes: Vec<TraceNode>,
    /// The index of the latest node with each id.
    current: HashMap<u64, usize>,
    /// The id of each node's child with a given state.
    child_ids: HashMap<(u64, Levels), u64>,
    /// The id of each backward root.
    goal_ids: HashMap<Levels, u64>,
    expansions: usize,
    rounds: u64,
}

/// A node of a [`TraceTree`].
#[derive(Clone, Debug, Default)]
pub struct TraceNode {
    /// Its state.
    pub state: Levels,
    /// Its parent's index and the move from there, unless it is a root.
    pub parent: Option<(usize, Move)>,
    /// In a backward tree, the move leads from the node to its parent.
    pub direction: Direction,
    /// The moves from the root.
    pub depth: usize,
    /// The cost of its path, unless it is a duplicate.
    pub cost: Option<u128>,
    /// The estimate of the cost that is left, if the search made one.
    pub estimate: Option<f64>,
    /// Its position in the order of expansion, from 1.
    pub order: Option<usize>,
    /// Its final status.
    pub status: NodeStatus,
}

impl TraceNode {
    /// Whether the search dropped it without expanding it.
    pub fn is_skipped(&self) -> bool {
        matches!(self.status, NodeStatus::Duplicate | NodeStatus::Replaced | NodeStatus::Discarded)
    }
}

/// The final status of a [`TraceNode`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum NodeStatus {
    /// It was expanded, or was still in the frontier at the end.
    #[default]
    Kept,
    /// It is kept, and its state is on the plan that the search returned.
    #[strum(serialize = "plan")]
    OnPlan,
    /// Its state had been reached before, so it was skipped.
    Duplicate,
    /// A cheaper path to its state was found while it was in the frontier.
    Replaced,
    /// A local search did not move to it.
    Discarded,
}

impl TraceTree {
    /// The tree of a search that has only its start.
    pub fn new(start: &Levels) -> Self {
        let root = TraceNode { state: *start, cost: Some(0), ..TraceNode::default() };
        Self { nodes: vec![root], current: HashMap::from([(0, 0)]), ..Self::default() }
    }

    /// The nodes, of which the start's is the first.
    pub fn nodes(&self) -> &[TraceNode] {
        &self.nodes
    }

    /// The indices of the start, and of each goal from which the search ran backward.
    pub fn list_roots(&self) -> Vec<usize> {
        (0..self.nodes.len()).filter(|&index| self.nodes[index].parent.is_none()).collect()
    }

    /// Each node's children, in order.
    pub fn children(&self) -> Vec<Vec<usize>> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some((parent, _)) = node.parent {
                children[parent].push(index);
            }
        }
        children
    }

    /// How many rounds iterative deepening has begun; 0 for another search.
    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// Each node's cost and estimate, such as `g=2 h=3`. They are all empty if the search makes no
    /// estimates and counts only moves, which the depth shows.
    pub fn format_cost_labels(&self) -> Vec<String> {
        let is_informative = |node: &TraceNode| {
            node.estimate.is_some() || node.cost.is_some_and(|cost| cost != node.depth as u128)
        };
        let are_shown = self.nodes.iter().any(is_informative);
        let format_label = |node: &TraceNode| {
            node.cost.filter(|_| are_shown).map_or_default(|cost| format_costs(cost, node.estimate))
        };
        self.nodes.iter().map(format_label).collect()
    }

    /// Applies the next event.
    pub fn update(&mut self, event: &Event) {
        match *event {
            Event::Deepen(_) => {
                *self = Self { rounds: self.rounds + 1, ..Self::new(&self.nodes[0].state) }
            }
            Event::AddGoal(state, entry) => {
                self.current.insert(entry.node, self.nodes.len());
                let (cost, direction) = (Some(entry.cost), Direction::Backward);
                self.nodes.push(TraceNode { state, direction, cost, ..TraceNode::default() });
                self.goal_ids.insert(state, entry.node);
            }
            Event::Expand { node, estimate, .. } => {
                self.expansions += 1;
                let node = &mut self.nodes[self.current[&node]];
                node.order = Some(self.expansions);
                node.estimate = estimate;
            }
            Event::Generate { parent: parent_id, action, to, visit, .. } => {
                let (entry, status) = match visit {
                    Visit::Duplicate => (None, NodeStatus::Duplicate),
                    Visit::Discarded(entry) => (Some(entry), NodeStatus::Discarded),
                    kept => (kept.get_frontier_entry(), NodeStatus::Kept),
                };
                let parent = self.current[&parent_id];
                self.nodes.push(TraceNode {
                    state: to,
                    parent: Some((parent, action)),
                    direction: self.nodes[parent].direction,
                    depth: self.nodes[parent].depth + 1,
                    cost: entry.map(|entry| entry.cost),
                    estimate: entry.and_then(|entry| entry.estimate),
                    order: None,
                    status,
                });
                let Some(entry) = entry else { return };
                self.child_ids.insert((parent_id, to), entry.node);
                if let Some(earlier) = self.current.insert(entry.node, self.nodes.len() - 1)
                    && matches!(visit, Visit::Cheaper(_))
                {
                    self.nodes[earlier].status = NodeStatus::Replaced;
                }
            }
        }
    }

    /// Marks the plan that the search returned.
    pub fn mark(&mut self, plan: &Plan, setup: &Setup) {
        let states: Vec<Levels> = plan.walk(setup).map(|(_, state)| state).collect();
        self.mark_path(0, states.iter());
        if let Some(&goal_id) = states.last().and_then(|goal| self.goal_ids.get(goal)) {
            self.mark_path(goal_id, states.iter().rev().skip(1));
        }
    }

    /// Marks a root, and its descendants with these `states`, as far as its tree has them.
    fn mark_path<'a>(&mut self, root_id: u64, mut states: impl Iterator<Item = &'a Levels>) {
        let get_child = |&id: &u64| self.child_ids.get(&(id, *states.next()?)).copied();
        for id in std::iter::successors(Some(root_id), get_child) {
            self.nodes[self.current[&id]].status = NodeStatus::OnPlan;
        }
    }
}
