//! The frontier of a best-first search.

use crate::parents::NodeId;

/// A node's key in an open list. The lowest is expanded first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Priority {
    /// What is compared first. An open list is fastest if a child's is never below its parent's.
    pub value: u128,
    /// What is compared among equal values. It must be below 2^32.
    pub tie_break: u128,
}

/// A tie-break and a node, packed so that one comparison orders both.
pub(crate) type Entry = u64;

#[inline]
#[expect(clippy::cast_possible_truncation, reason = "a tie-break is below 2^32")]
pub(crate) fn pack_entry(node: NodeId, priority: Priority) -> Entry {
    (priority.tie_break as u64) << NodeId::BITS | u64::from(node)
}

/// Nodes by priority: the lowest first, and among equals the one whose state was reached first.
pub(crate) trait OpenList {
    /// Makes `root` the only node.
    fn reset(&mut self, root: NodeId, priority: Priority);

    fn push(&mut self, node: NodeId, priority: Priority);

    fn pop(&mut self) -> Option<NodeId>;
}

/// A list that is sorted by insertion, with the first node last. It is the fastest open list for two
/// jugs, whose graph is a few cycles, so that a frontier has only a few nodes.
#[derive(Clone, Debug, Default)]
pub(crate) struct SortedList(Vec<(u128, Entry)>);

impl OpenList for SortedList {
    #[inline]
    fn reset(&mut self, root: NodeId, priority: Priority) {
        self.0.clear();
        self.push(root, priority);
    }

    #[inline(always)]
    fn push(&mut self, node: NodeId, priority: Priority) {
        let key = (priority.value, pack_entry(node, priority));
        let mut index = self.0.len();
        self.0.push(key);
        while index > 0 && self.0[index - 1] < key {
            self.0[index] = self.0[index - 1];
            index -= 1;
        }
        self.0[index] = key;
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "the node is an entry's low bits")]
    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop().map(|(_, entry)| entry as NodeId)
    }
}
