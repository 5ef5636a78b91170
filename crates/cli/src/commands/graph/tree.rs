//! A search as a tree, in each format.

use std::io::{self, Write};

use anyhow::Result;
use itertools::join;
use waterjug::{
    GraphRequest, Jug, NodeStatus, Outcome, ProductionRules, Setup, TraceTree, TracedSearch,
};
use waterjug_model::{format_count, format_decimal, format_tuple};
use waterjug_runs::RunStatus;
use waterjug_visualize::{render_tree, tree_to_dot};

use crate::{
    commands::solve::{describe_local_minimum, get_arrow, write_rules},
    destination::{Destination, Format},
    exit::Exit,
};

/// A larger tree is unreadable, except as CSV for a program.
const MAX_DRAWN_NODES: u32 = 2_000;
const MAX_CSV_NODES: u32 = 200_000;

pub fn print_tree(
    setup: &Setup,
    request: &GraphRequest,
    destination: &Destination,
    rules: Option<&ProductionRules>,
) -> Result<Exit> {
    let format = destination.format;
    let max_node_count = if format == Format::Csv { MAX_CSV_NODES } else { MAX_DRAWN_NODES };
    let search = waterjug::search_tree(setup, request, max_node_count)?;
    let goal = request.goal.as_ref();
    let tree = &search.tree;
    let summary = &format_summary(&search, setup, goal.is_some());
    rules.map_or(Ok(()), |rules| write_rules(destination, setup, rules))?;
    match format {
        Format::Text => destination.stream(|out| write_text(out, tree, summary, rules)),
        Format::Dot => destination.print(tree_to_dot(tree, rules)),
        _ if format.is_table() => destination.write_table(|out| write_csv(out, tree, setup, rules)),
        _ => destination.write_picture(&render_tree(tree, setup, goal, summary, rules)?),
    }?;
    Ok(match search.outcome {
        Outcome::Impossible(_) if goal.is_some() => Exit::IMPOSSIBLE,
        Outcome::CutOff(_) | Outcome::LocalMinimum(_) if goal.is_some() => {
            RunStatus::Unsettled.into()
        }
        _ => Exit::DONE,
    })
}

fn format_summary(search: &TracedSearch, setup: &Setup, has_goal: bool) -> String {
    let nodes = search.tree.nodes();
    let expanded = format_count(nodes.iter().filter(|node| node.order.is_some()).count(), "node");
    let outcome_text = match &search.outcome {
        Outcome::Solved(plan) => {
            format!("finds a plan of {}", plan.costs().describe(Some(search.cost)))
        }
        Outcome::CutOff(depth) => format!("is cut off at depth {depth}"),
        Outcome::LocalMinimum(path) => format!("stops at {}", describe_local_minimum(path, setup)),
        _ if has_goal => "finds no plan".to_owned(),
        _ => "reaches every state".to_owned(),
    };
    let mut sentences =
        vec![format!("In this tree, {} expands {expanded} and {outcome_text}.", search.algorithm)];
    if search.tree.list_roots().len() > 1 {
        sentences.push("Below a goal, each move leads from a node to its parent.".to_owned());
    }
    if search.tree.rounds() > 1 {
        sentences
            .push(format!("It is the last of {}.", format_count(search.tree.rounds(), "round")));
    }
    if search.tree.format_cost_labels().iter().any(|costs| !costs.is_empty()) {
        let has_estimates = nodes.iter().any(|node| node.estimate.is_some());
        let estimates = if has_estimates { ", and h estimates the rest" } else { "" };
        sentences.push(format!("Here g counts the {} so far{estimates}.", search.cost.name()));
    }
    sentences.join(" ")
}

fn write_text(
    out: &mut impl Write,
    tree: &TraceTree,
    summary: &str,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    let nodes = tree.nodes();
    let costs = tree.format_cost_labels();
    let children = tree.children();
    // The nodes still to write, each with what goes before its own line and before its children's.
    let roots = tree.list_roots().into_iter().rev();
    let mut stack = Vec::from_iter(roots.map(|root| (root, String::new(), String::new())));
    while let Some((index, branch, indent)) = stack.pop() {
        let node = &nodes[index];
        let action = node.parent.map_or_default(|(_, action)| {
            format!("{} {} ", ProductionRules::cite(rules, action), get_arrow(node.direction))
        });
        let order = node.order.map_or_default(|order| format!("#{order}"));
        let status = if node.status == NodeStatus::Kept { "" } else { node.status.into() };
        let fields = [&format_tuple(&node.state), &order, &costs[index], status];
        let fields = fields.iter().filter(|text| !text.is_empty());
        writeln!(out, "{branch}{action}{}", join(fields, "  "))?;
        for (from_last, &child) in children[index].iter().rev().enumerate() {
            let (branch, continuation) =
                if from_last == 0 { ("└ ", "  ") } else { ("├ ", "│ ") };
            stack.push((child, format!("{indent}{branch}"), format!("{indent}{continuation}")));
        }
    }
    writeln!(out, "\n{summary}")
}

fn write_csv(
    out: &mut dyn Write,
    tree: &TraceTree,
    setup: &Setup,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    let jugs = join(Jug::first(setup.jugs()).map(Jug::capacity_name), ",");
    writeln!(
        out,
        "node,parent,move,{jugs},depth,cost,estimate,order,fate{}",
        rules.map_or("", |_| ",rule")
    )?;
    for (index, node) in tree.nodes().iter().enumerate() {
        let (parent, action) = node.parent.unzip();
        let rule = rules.map_or_default(|rules| {
            format!(",{}", action.map_or("", |action| rules.get_name(action)))
        });
        let (parent, action, state) = (join(parent, ""), join(action, ""), join(node.state, ","));
        write!(out, "{index},{parent},{action},{state},{},", node.depth)?;
        let (cost, estimate) = (join(node.cost, ""), join(node.estimate.map(format_decimal), ""));
        writeln!(
            out,
            "{cost},{estimate},{},{}{rule}",
            join(node.order, ""),
            <&str>::from(node.status)
        )?;
    }
    Ok(())
}
