//! One search as a tree of everything that it generated.

use waterjug_model::{Cost, Outcome, Setup, Status};

use crate::{
    GraphError, GraphRequest, TraceTree, algorithms::find_basic_search, graph::trace_search,
};

/// One search, as a tree of the nodes that it generated.
#[derive(Clone, Debug)]
pub struct TracedSearch {
    /// The algorithm's name.
    pub algorithm: String,
    /// The cost that its nodes count.
    pub cost: Cost,
    /// The nodes.
    pub tree: TraceTree,
    /// How it ended.
    pub outcome: Outcome,
}

/// The tree of the search that `request` names, by default `bfs` or for another cost `ucs`. It
/// needs no graph, so the jugs may be of any size if the tree has at most `max_node_count`.
pub fn search_tree(
    setup: &Setup,
    request: &GraphRequest,
    max_node_count: u32,
) -> Result<TracedSearch, GraphError> {
    let basic_search = find_basic_search(request.minimize.unwrap_or_default());
    let algorithm = request
        .tuning
        .get_implied_algorithm(request.algorithm, request.minimize)
        .unwrap_or(basic_search);
    let algorithm = request.tuning.tune_alone(algorithm)?;
    let mut tree = TraceTree::new(setup.start());
    let mut is_too_large = false;
    let outcome = trace_search(&algorithm, setup, request, max_node_count, &mut |event| {
        if !is_too_large {
            tree.update(&event);
            is_too_large = tree.nodes().len() > max_node_count as usize;
        }
    })?;
    if is_too_large || outcome.status() == Status::GaveUp {
        return Err(GraphError::TreeTooLarge { max_node_count });
    }
    if let Some(plan) = outcome.plan() {
        tree.mark(plan, setup);
    }
    let cost = algorithm.get_guarantee().get_counted_cost(request.minimize);
    Ok(TracedSearch { algorithm: algorithm.name(), cost, tree, outcome })
}
