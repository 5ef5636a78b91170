//! The state and cost of each node of a best-first search that is not expanded yet.

use waterjug_model::PathCost;

use crate::{State, parents::NodeId};

/// The cost of a path, and the moves that break a tie. Even 2^32 moves of 10^18 each fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub(crate) struct PackedCost(u128);

impl PackedCost {
    /// The cost after one more move. The moves are the low 32 bits, so one addition does both.
    #[inline]
    pub(crate) fn after_move(self, move_cost: u64) -> Self {
        Self(self.0 + (u128::from(move_cost) << 32 | 1))
    }

    #[inline]
    pub(crate) fn unpack(self) -> PathCost {
        PathCost { cost: self.0 >> 32, moves: self.0 & u128::from(u32::MAX) }
    }
}

/// Whether a node's path can still change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    /// A cheaper path may yet be found.
    Tentative,
    /// No cheaper path will be found, but the node is still in the frontier.
    Settled,
    /// It has left the frontier, but a cheaper path would put it back.
    Reopenable,
    /// It has left the frontier permanently.
    Closed,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenNode {
    pub(crate) state: State,
    pub(crate) cost: PackedCost,
    pub(crate) stage: Stage,
}

/// The nodes in the order of their ids. Old nodes are mostly closed, so those before the oldest
/// that is still open are dropped.
#[derive(Debug, Default)]
pub(crate) struct OpenNodes {
    nodes: Vec<OpenNode>,
    /// The id of the first of `nodes`.
    first_id: usize,
}

impl OpenNodes {
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.first_id = 0;
    }

    /// Adds the node with the next id.
    #[inline(always)]
    pub(crate) fn push(&mut self, node: OpenNode) {
        if self.nodes.len() == self.nodes.capacity() {
            self.drop_closed_and_grow();
        }
        self.nodes.push(node);
    }

    /// The node with this id, unless it is closed.
    #[inline(always)]
    pub(crate) fn get_mut(&mut self, id: NodeId) -> Option<&mut OpenNode> {
        let node = self.nodes.get_mut((id as usize).wrapping_sub(self.first_id))?;
        (node.stage != Stage::Closed).then_some(node)
    }

    #[cold]
    fn drop_closed_and_grow(&mut self) {
        let closed_count = self.nodes.iter().take_while(|node| node.stage == Stage::Closed).count();
        self.nodes.drain(..closed_count);
        self.first_id += closed_count;
        self.nodes.reserve_exact(self.nodes.len().max(256));
    }
}
