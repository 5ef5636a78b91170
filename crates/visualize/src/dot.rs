//! The state graph and the search tree in Graphviz's DOT language.

use petgraph::{
    Graph,
    dot::{Config, Dot},
    graph::NodeIndex,
};
use waterjug::{Direction, MarkedGraph, NodeStatus, TraceTree};
use waterjug_model::{ProductionRules, format_tuple};

/// Graphviz's default layout does not finish on many more edges than this, since so many of them
/// lead back to the same few states.
const MAX_EDGES_FOR_DEFAULT_LAYOUT: usize = 100;
const PLAN_STYLE: &str = r##"color = "#D55E00" penwidth = 3"##;
const TREE_STYLE: &str = r##"color = "#0072B2" penwidth = 2"##;
const GOAL_STYLE: &str = r##"style = filled fillcolor = "#F8D97A""##;
const GRAY_STYLE: &str = "color = gray fontcolor = gray50";

/// A graph whose weights are DOT attribute lists.
type AttributeGraph = Graph<String, String>;

/// Formats the graph with its goal, plan and search.
pub fn graph_to_dot(marked: &MarkedGraph) -> String {
    let mut graph = AttributeGraph::new();
    for (index, state) in marked.graph.states().enumerate() {
        let order = marked.search.as_ref().and_then(|search| search.order[index]);
        let order = order.map_or_default(|order| format!("\\n#{order}"));
        let style = match index {
            _ if marked.is_goal(state) => GOAL_STYLE,
            0 => "peripheries = 2",
            _ => "",
        };
        graph.add_node(format!("label = \"{}{order}\" {style}", format_tuple(state)));
    }
    for (from, step, to) in marked.graph.edges() {
        let style = match &marked.search {
            _ if marked.plan_states.array_windows().any(|&edge| edge == [from, to]) => PLAN_STYLE,
            Some(search)
                if [from, to].iter().any(|&end| search.tree_edges[end] == Some([from, to])) =>
            {
                TREE_STYLE
            }
            _ => GRAY_STYLE,
        };
        let attributes = format!("label = \"{}\" {style}", step.action);
        graph.add_edge(NodeIndex::new(from), NodeIndex::new(to), attributes);
    }
    let is_large = graph.edge_count() > MAX_EDGES_FOR_DEFAULT_LAYOUT;
    format_dot(&graph, if is_large { "    layout = sfdp\n    overlap = scale\n" } else { "" })
}

pub fn tree_to_dot(tree: &TraceTree, rules: Option<&ProductionRules>) -> String {
    let mut graph = AttributeGraph::new();
    for (node, costs) in tree.nodes().iter().zip(tree.format_cost_labels()) {
        let order = node.order.map_or_default(|order| format!("#{order} "));
        let style = match node.status {
            NodeStatus::OnPlan => PLAN_STYLE,
            NodeStatus::Kept => "",
            NodeStatus::Duplicate | NodeStatus::Replaced | NodeStatus::Discarded => GRAY_STYLE,
        };
        let state = format_tuple(&node.state);
        let index = graph.add_node(format!("label = \"{order}{state}\\n{costs}\" {style}"));
        if let Some((parent, action)) = node.parent {
            let action = ProductionRules::cite(rules, action);
            let arrow = if node.direction == Direction::Backward { " dir = back" } else { "" };
            graph.add_edge(
                NodeIndex::new(parent),
                index,
                format!("label = \"{action}\" {style}{arrow}"),
            );
        }
    }
    format_dot(&graph, "    ordering = out\n    node [ shape = box ]\n")
}

fn format_dot(graph: &AttributeGraph, preamble: &str) -> String {
    // Labels are attributes here, since `petgraph` would left-justify a line break in its own.
    let body = Dot::with_attr_getters(
        graph,
        &[Config::GraphContentOnly, Config::NodeNoLabel, Config::EdgeNoLabel],
        &|_, edge| edge.weight().clone(),
        &|_, (_, attributes)| attributes.clone(),
    );
    format!("digraph {{\n{preamble}{body}}}\n")
}
