//! How each node of a tree was reached.

use waterjug_model::Move;

use crate::Action;

/// A node's id. Nodes are numbered in the order that their states were first reached.
pub(crate) type NodeId = u32;

pub(crate) const ROOT: NodeId = 0;

/// The parent of each node but the root, and the move from there.
///
/// It holds no states: once a node has been expanded, its state is not needed.
#[derive(Debug, Default)]
pub(crate) struct Parents {
    /// Node n's link is at index n − 1.
    links: Vec<Link>,
    /// The buffer of `collect_moves_to`.
    reversed_moves: Vec<Action>,
}

/// These six bytes are nearly all the memory that a breadth-first search takes for a state.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(2))]
struct Link {
    parent: NodeId,
    action: Action,
}

impl Parents {
    /// Removes every node but the root.
    pub(crate) fn clear(&mut self) {
        self.links.clear();
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the limit on states is a u32")]
    pub(crate) fn last_id(&self) -> NodeId {
        self.links.len() as NodeId
    }

    /// Adds the child that `action` leads to from `parent`.
    #[inline(always)]
    pub(crate) fn add(&mut self, parent: NodeId, action: Action) -> NodeId {
        self.links.push(Link { parent, action });
        self.last_id()
    }

    /// Records a cheaper path to `node`.
    #[inline]
    pub(crate) fn replace(&mut self, node: NodeId, parent: NodeId, action: Action) {
        self.links[node as usize - 1] = Link { parent, action };
    }

    /// The parent of `node`, which must not be the root, and the move from there.
    #[inline]
    pub(crate) fn get(&self, node: NodeId) -> (NodeId, Action) {
        let Link { parent, action } = self.links[node as usize - 1];
        (parent, action)
    }

    pub(crate) fn collect_moves_to(&mut self, mut node: NodeId) -> impl Iterator<Item = Move> {
        self.reversed_moves.clear();
        while node != ROOT {
            let (parent, action) = self.get(node);
            self.reversed_moves.push(action);
            node = parent;
        }
        self.reversed_moves.iter().rev().map(|&action| action.into())
    }
}
