//! A search's events, grouped by expansion for the page's scripts.

use serde::Serialize;
use waterjug::{SearchLists, StateGraph};
use waterjug_model::{Direction, Event, FrontierEntry, Visit, format_costs};

/// The expansions of one search. States are indices into the state graph.
#[derive(Debug, Default, Serialize)]
pub struct Recording {
    expansions: Vec<Expansion>,
    /// The goal states from which it searches backward.
    goals: Vec<FrontierUpdate>,
    #[serde(skip)]
    lists: SearchLists,
    /// The depth limit of a round that has no expansion yet.
    #[serde(skip)]
    pending_depth_limit: Option<u64>,
    #[serde(skip)]
    has_estimates: bool,
    /// Whether it has met a state that is not in the graph, as a backward search can.
    #[serde(skip)]
    has_left_graph: bool,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
struct Expansion {
    node: u64,
    state: usize,
    /// Such as `g=2 h=3`.
    costs: String,
    is_backward: bool,
    /// The depth limit of the round of iterative deepening that starts with this expansion.
    new_depth_limit: Option<u64>,
    /// The running total of generated successors.
    generated_count: u64,
    frontier_updates: Vec<FrontierUpdate>,
    /// The successors that a local search evaluated and did not move to.
    discarded: Vec<FrontierUpdate>,
    /// The top of a depth-first search's stack, which is its frontier.
    stack_top: Option<usize>,
}

/// A state that joined the frontier, or whose cost decreased.
#[derive(Debug, Serialize)]
struct FrontierUpdate {
    node: u64,
    state: usize,
    /// A goal from which a search runs backward has none.
    parent: Option<usize>,
    costs: String,
    /// The least is expanded first; a depth-first search has none. It is a string that sorts
    /// numerically, since JavaScript's numbers have only 53 bits.
    priority: Option<String>,
}

impl Recording {
    /// Records the next event of a search of `graph`.
    pub fn record(&mut self, graph: &StateGraph, event: &Event) {
        self.lists.update(event);
        self.has_left_graph |= self.try_record(graph, event).is_none();
    }

    /// Whether every state of the search is in the graph, so that the page can show it.
    pub fn is_complete(&self) -> bool {
        !self.has_left_graph
    }

    /// Whether the search uses a heuristic.
    pub fn has_estimates(&self) -> bool {
        self.has_estimates
    }

    fn try_record(&mut self, graph: &StateGraph, event: &Event) -> Option<()> {
        match *event {
            Event::Deepen(depth_limit) => {
                self.mark_exhausted();
                self.pending_depth_limit = Some(depth_limit);
            }
            Event::AddGoal(state, entry) => {
                self.goals.push(FrontierUpdate::new(graph.find(&state)?, None, entry));
            }
            Event::Expand { node, state, cost, estimate, direction } => {
                self.has_estimates |= estimate.is_some();
                self.expansions.push(Expansion {
                    node,
                    state: graph.find(&state)?,
                    costs: format_costs(cost, estimate),
                    is_backward: direction == Direction::Backward,
                    new_depth_limit: self.pending_depth_limit.take(),
                    generated_count: self.expansions.last().map_or(0, |last| last.generated_count),
                    frontier_updates: Vec::new(),
                    discarded: Vec::new(),
                    stack_top: None,
                });
            }
            Event::Generate { from, to, visit, .. } => {
                let expansion = self.expansions.last_mut()?;
                expansion.generated_count += 1;
                expansion.stack_top = self.lists.stack().next().and_then(|top| graph.find(top));
                let create_update =
                    |entry| Some(FrontierUpdate::new(graph.find(&to)?, graph.find(&from), entry));
                if let Visit::Discarded(entry) = visit {
                    expansion.discarded.push(create_update(entry)?);
                } else if let Some(entry) = visit.get_frontier_entry() {
                    expansion.frontier_updates.push(create_update(entry)?);
                }
            }
        }
        Some(())
    }

    /// Records that the frontier is empty, which no event reports.
    pub fn mark_exhausted(&mut self) {
        if let Some(last) = self.expansions.last_mut() {
            last.stack_top = None;
        }
    }
}

impl FrontierUpdate {
    fn new(state: usize, parent: Option<usize>, entry: FrontierEntry) -> Self {
        let priority = entry.priority.map(|keys| keys.map(encode_sort_key).concat());
        Self { node: entry.node, state, parent, costs: entry.format_costs(), priority }
    }
}

/// Hexadecimal with a length prefix, so that longer numbers sort later.
fn encode_sort_key(number: u128) -> String {
    let digits = format!("{number:x}");
    let length = char::from_digit(u32::try_from(digits.len()).unwrap_or(0), 36);
    format!("{}{digits}", length.expect("there are at most 32 digits"))
}
