//! The graph as counts, and as a table of its states.

use std::io::{self, Write};

use itertools::join;
use waterjug::MarkedGraph;
use waterjug_model::{Cost, Jug, Outcome, Place, Rules, Setup, format_count, format_thousands};

use crate::commands::solve::describe_local_minimum;

pub fn write_counts(out: &mut impl Write, marked: &MarkedGraph) -> io::Result<()> {
    let graph = &marked.graph;
    let states = graph.states().len();
    writeln!(out, "Setup:             {}", graph.setup().describe())?;
    let all_states = format_state_count(graph.setup());
    writeln!(out, "Reachable states:  {} of {all_states}", format_thousands(states))?;
    writeln!(out, "Edges:             {}", format_thousands(graph.edge_count()))?;
    writeln!(out, "Greatest distance: {}", format_count(graph.get_depth(states - 1), "move"))?;
    if let Some(goal) = &marked.goal {
        let goals = graph.states().filter(|state| marked.is_goal(state)).count();
        writeln!(out, "Goal states:       {} with {}", format_thousands(goals), goal.describe())?;
        let costs = marked.plan.as_ref().map(|plan| plan.costs().describe(Some(marked.cost)));
        writeln!(out, "Best plan:         {}", costs.as_deref().unwrap_or("impossible"))?;
    }
    if let Some(search) = &marked.search {
        let expanded = format_count(search.order.iter().flatten().count(), "state");
        let outcome_text = match &search.outcome {
            Outcome::CutOff(depth) => format!(", which was cut off at depth {depth}"),
            Outcome::LocalMinimum(path) => {
                format!(", which stopped at {}", describe_local_minimum(path, graph.setup()))
            }
            _ => String::new(),
        };
        writeln!(out, "Expanded:          {expanded} by {}{outcome_text}", search.algorithm)?;
    }
    Ok(())
}

pub fn write_csv(out: &mut dyn Write, marked: &MarkedGraph) -> io::Result<()> {
    let graph = &marked.graph;
    let mut plan_steps = vec![None; graph.states().len()];
    for (step, &state) in marked.plan_states.iter().enumerate() {
        plan_steps[state] = Some(step);
    }
    let least_costs = (marked.cost != Cost::Moves).then(|| graph.compute_least_costs(marked.cost));

    let columns = [
        Some("distance"),
        least_costs.as_ref().map(|_| marked.cost.name()),
        marked.goal.as_ref().map(|_| "goal,plan_step"),
        marked.search.as_ref().map(|_| "order"),
    ];
    let jugs = join(Jug::first(graph.setup().jugs()).map(Jug::capacity_name), ",");
    writeln!(out, "{jugs},{}", join(columns.into_iter().flatten(), ","))?;

    for (index, state) in graph.states().enumerate() {
        for level in state {
            write!(out, "{level},")?;
        }
        write!(out, "{}", graph.get_depth(index))?;
        if let Some(least_costs) = &least_costs {
            write!(out, ",{}", least_costs[index])?;
        }
        if marked.goal.is_some() {
            write!(out, ",{},{}", marked.is_goal(state), join(plan_steps[index], ""))?;
        }
        if let Some(search) = &marked.search {
            write!(out, ",{}", join(search.order[index], ""))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The number of states that fit the jugs. With pouring alone, only those with the start's total count.
fn format_state_count(setup: &Setup) -> String {
    if setup.rules() == Rules::POUR_ONLY
        && let Some(count) = setup.count_states_with_start_total()
    {
        let total = Place::Total.get_capacity(setup.start());
        return format!("the {} that sum to {total}", format_thousands(count));
    }
    let levels = || setup.capacities().iter().map(|&capacity| u128::from(capacity) + 1);
    match levels().try_fold(1, u128::checked_mul) {
        Some(count) => format_thousands(count),
        None => format!("about {:.2e}", levels().map(|levels| levels as f64).product::<f64>()),
    }
}
