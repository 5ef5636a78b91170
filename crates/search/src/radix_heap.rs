//! The open list for large frontiers.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, VecDeque},
};

use crate::{
    open_list::{Entry, OpenList, Priority, pack_entry},
    parents::NodeId,
};

/// Comes after every entry.
const NONE: Entry = u64::MAX;

/// An entry with `value > current`.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(8))]
struct BucketEntry {
    value: u128,
    entry: Entry,
}

/// One large binary heap would spend its time on cache misses. But most searches never return to
/// a lower value. So only the nodes of the current value are kept in order, and those of higher
/// values stay unsorted in a *radix heap*. With three jugs or more, that makes the whole search 1.4
/// to 2.6 times as fast.
#[derive(Clone, Debug, Default)]
pub(crate) struct RadixHeap {
    current: u128,
    /// The entries whose value is below the current one, as in weighted A*.
    lower: BinaryHeap<Reverse<(u128, Entry)>>,
    /// The entries that were in a bucket when their value became current, sorted in descending order.
    sorted: Vec<Entry>,
    /// Entries of the current value that have arrived since in order, as most do.
    in_order: VecDeque<Entry>,
    /// Those that have arrived out of order.
    out_of_order: BinaryHeap<Reverse<Entry>>,
    /// Bucket b holds the nodes whose value first differs from the current one at bit b.
    buckets: Vec<Vec<BucketEntry>>,
    /// A bit for each bucket that holds anything.
    occupied: u128,
}

impl OpenList for RadixHeap {
    #[inline]
    fn reset(&mut self, root: NodeId, priority: Priority) {
        self.buckets.resize_with(u128::BITS as usize, Vec::new);
        while let Some(bucket) = self.take_lowest_bucket() {
            self.buckets[bucket].clear();
        }
        self.lower.clear();
        self.sorted.clear();
        self.in_order.clear();
        self.out_of_order.clear();
        self.current = priority.value;
        self.push(root, priority);
    }

    #[inline(always)]
    fn push(&mut self, node: NodeId, priority: Priority) {
        let entry = pack_entry(node, priority);
        if priority.value > self.current {
            self.push_to_bucket(BucketEntry { value: priority.value, entry });
        } else if priority.value < self.current {
            self.push_lower(priority.value, entry);
        } else if self.in_order.back().is_none_or(|&last| last <= entry) {
            self.in_order.push_back(entry);
        } else {
            self.out_of_order.push(Reverse(entry));
        }
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the node is an entry's low bits")]
    fn pop(&mut self) -> Option<NodeId> {
        if !self.lower.is_empty() {
            return self.pop_lower().map(|entry| entry as NodeId);
        }
        let sorted = self.sorted.last().copied().unwrap_or(NONE);
        let in_order = self.in_order.front().copied().unwrap_or(NONE);
        let out_of_order = self.out_of_order.peek().map_or(NONE, |entry| entry.0);
        let entry = if in_order < sorted.min(out_of_order) {
            self.in_order.pop_front()
        } else if out_of_order < sorted {
            self.out_of_order.pop().map(|entry| entry.0)
        } else {
            self.sorted.pop().or_else(|| self.pop_next_value())
        };
        entry.map(|entry| entry as NodeId)
    }
}

impl RadixHeap {
    #[cold]
    fn push_lower(&mut self, value: u128, entry: Entry) {
        self.lower.push(Reverse((value, entry)));
    }

    #[cold]
    fn pop_lower(&mut self) -> Option<Entry> {
        self.lower.pop().map(|Reverse((_, entry))| entry)
    }

    #[inline(always)]
    fn push_to_bucket(&mut self, node: BucketEntry) {
        let bucket = (node.value ^ self.current).ilog2();
        self.buckets[bucket as usize].push(node);
        self.occupied |= 1 << bucket;
    }

    #[inline]
    fn take_lowest_bucket(&mut self) -> Option<usize> {
        if self.occupied == 0 {
            return None;
        }
        let bucket = self.occupied.trailing_zeros();
        self.occupied &= self.occupied - 1;
        Some(bucket as usize)
    }

    /// Advances to the next value, which is the minimum in the lowest bucket.
    #[inline(always)]
    fn pop_next_value(&mut self) -> Option<Entry> {
        let lowest = self.take_lowest_bucket()?;
        if let [only] = self.buckets[lowest][..] {
            self.buckets[lowest].clear();
            self.current = only.value;
            return Some(only.entry);
        }
        self.split_bucket(lowest);
        self.sorted.pop()
    }

    /// Makes the minimum value in a bucket current. Its other nodes all move to lower buckets.
    #[inline(never)]
    fn split_bucket(&mut self, bucket: usize) {
        let mut nodes = std::mem::take(&mut self.buckets[bucket]);
        self.current = nodes.iter().fold(u128::MAX, |min, node| min.min(node.value));
        for &node in &nodes {
            if { node.value } == self.current {
                self.sorted.push(node.entry);
            } else {
                self.push_to_bucket(node);
            }
        }
        self.sorted.sort_unstable_by_key(|&entry| Reverse(entry));
        // The emptied bucket keeps its memory.
        nodes.clear();
        self.buckets[bucket] = nodes;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::open_list::SortedList;

    fn assert_matches_binary_heap(mut open_list: impl OpenList) {
        let mut random = fastrand::Rng::with_seed(1);
        for max_value in [3, 40, u128::MAX].repeat(20) {
            let mut heap = BinaryHeap::new();
            for node in 0..300 {
                let value = random.u128(..=max_value);
                let tie_break = random.u128(..4);
                heap.push(Reverse((value, tie_break, node)));
                if node == 0 {
                    open_list.reset(node, Priority { value, tie_break });
                } else {
                    open_list.push(node, Priority { value, tie_break });
                }
                for _ in 0..random.u8(..3) {
                    assert_eq!(open_list.pop(), heap.pop().map(|Reverse((.., node))| node));
                }
            }
        }
    }

    #[test]
    fn open_lists_pop_in_priority_order() {
        assert_matches_binary_heap(SortedList::default());
        assert_matches_binary_heap(RadixHeap::default());
    }
}
