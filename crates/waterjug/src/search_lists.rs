//! The frontier and the explored set, which textbooks also call OPEN and CLOSED.

use std::collections::{BTreeMap, HashMap, VecDeque};

use waterjug_model::{Event, FrontierEntry, Visit};

/// How many of the latest explored states are kept. The others are only counted, so that a trace
/// of millions of states takes no more memory than its frontier.
const MAX_EXPLORED_KEPT: usize = 64;

type State = Box<[u64]>;

/// A search's two lists, as its events leave them.
#[derive(Debug, Default)]
pub struct SearchLists {
    /// The frontier, by each node's priority.
    queue: BTreeMap<[u128; 3], (State, FrontierEntry)>,
    priorities: HashMap<u64, [u128; 3]>,
    /// The frontier of a depth-first search, which is its path from the start.
    stack: Vec<State>,
    latest_explored: VecDeque<State>,
    explored: usize,
}

impl SearchLists {
    /// Applies the next event.
    pub fn update(&mut self, event: &Event) {
        match event {
            Event::Deepen(_) => *self = Self::default(),
            Event::AddGoal(state, entry) => self.add_to_queue(state, *entry),
            Event::Expand { node, state, .. } => {
                self.remove_from_queue(*node);
                self.explored += 1;
                self.latest_explored.push_back(state[..].into());
                if self.latest_explored.len() > MAX_EXPLORED_KEPT {
                    self.latest_explored.pop_front();
                }
            }
            Event::Generate { from, to, visit, .. } => {
                while self.stack.last().is_some_and(|top| **top != from[..]) {
                    self.stack.pop();
                }
                if matches!(visit, Visit::Reopened(_)) {
                    self.explored -= 1;
                    self.latest_explored.retain(|state| **state != to[..]);
                }
                let Some(entry) = visit.get_frontier_entry() else { return };
                if entry.priority.is_none() {
                    self.stack.extend(self.stack.is_empty().then(|| from[..].into()));
                    self.stack.push(to[..].into());
                }
                self.add_to_queue(to, entry);
            }
        }
    }

    /// Adds a node, or replaces its earlier entry, unless it has no priority.
    fn add_to_queue(&mut self, state: &[u64], entry: FrontierEntry) {
        let Some(priority) = entry.priority else { return };
        self.remove_from_queue(entry.node);
        self.priorities.insert(entry.node, priority);
        self.queue.insert(priority, (state.into(), entry));
    }

    /// Notes that the search has run out of states. A depth-first one backs up without any event.
    pub fn clear_stack(&mut self) {
        self.stack.clear();
    }

    fn remove_from_queue(&mut self, node: u64) {
        if let Some(priority) = self.priorities.remove(&node) {
            self.queue.remove(&priority);
        }
    }

    /// The states in the queue, next first.
    pub fn queue(&self) -> impl ExactSizeIterator<Item = (&[u64], FrontierEntry)> {
        self.queue.values().map(|(state, entry)| (&state[..], *entry))
    }

    /// The path of a depth-first search, deepest first.
    pub fn stack(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.stack.iter().rev().map(|state| &state[..])
    }

    /// How many states are explored.
    pub fn explored(&self) -> usize {
        self.explored
    }

    /// The last `count` of those, in the order of their expansion.
    pub fn latest_explored(&self, count: usize) -> impl ExactSizeIterator<Item = &[u64]> {
        let skipped = self.latest_explored.len().saturating_sub(count);
        self.latest_explored.iter().skip(skipped).map(|state| &state[..])
    }
}
