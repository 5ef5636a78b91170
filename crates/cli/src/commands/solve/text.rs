//! A plan for people to read. `replay` reads it back.

use std::io::{self, Write};

use waterjug::Request;
use waterjug_formats::write_step_table;
use waterjug_model::{
    Answer, Counters, Options, Outcome, Plan, ProductionRules, Puzzle, Setup, Solution,
    format_count, format_tuple,
};

use super::identity::{format_identity, format_proof};

pub fn format_answer(answer: &Answer, setup: &Setup, options: &Options) -> String {
    match &answer.outcome {
        Outcome::Solved(plan) => plan.costs().describe(options.minimize),
        Outcome::Impossible(reason) => format!("impossible: {reason}"),
        Outcome::CutOff(depth) => {
            let moves = format_count(depth, "move");
            format!("cut off: no plan has {moves} or fewer; raise --max-depth to look further")
        }
        Outcome::LocalMinimum(path) => format!(
            "stopped at {}, where no move lowers the estimate; a plan may exist, so try greedy or astar",
            describe_local_minimum(path, setup)
        ),
        Outcome::Error(problem) => problem.clone(),
        Outcome::GaveUp | Outcome::Unsupported => {
            let limit = describe_limit(answer.counters, setup, options);
            format!("gave up at its limit of {limit}; raise --max-states, or try another algorithm")
        }
    }
}

/// Such as `the local minimum (4, 0) after 1 move`.
pub fn describe_local_minimum(path: &Plan, setup: &Setup) -> String {
    let state = format_tuple(&path.compute_final_state(setup));
    format!("the local minimum {state} after {}", format_count(path.costs().moves, "move"))
}

/// The limit at which a solver gave up, given its `counters`.
pub fn describe_limit(counters: Counters, setup: &Setup, options: &Options) -> String {
    let max_work = options.get_work_limit(setup);
    match counters.expanded {
        // Only a closed form gives up without expanding anything.
        0 => format_count(max_work, "step"),
        expanded if expanded > max_work => format_count(max_work, "expansion"),
        // The default limit depends on the search, and one that gives up holds exactly that many.
        _ => format_count(
            counters.stored.unwrap_or_else(|| options.get_state_limit(setup).into()),
            "state",
        ),
    }
}

pub fn describe_guarantee(solution: &Solution) -> String {
    match solution.objective {
        Some(cost) => {
            format!("{}, which guarantees {}", solution.algorithm, cost.describe_optimum())
        }
        None => format!("{}, which promises only a legal plan", solution.algorithm),
    }
}

pub fn write(
    out: &mut impl Write,
    puzzle: &Puzzle,
    solution: &Solution,
    request: &Request,
    all_steps: bool,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    let answer = &solution.answer;
    writeln!(out, "Puzzle: {puzzle}")?;
    writeln!(out, "Answer: {}", format_answer(answer, puzzle.setup(), &request.options))?;
    write!(out, "Solver: {}", describe_guarantee(solution))?;
    if request.tuning.is_tree_search {
        write!(out, " (as a tree search)")?;
    } else if request.is_algorithm_automatic() {
        write!(out, " (chosen as the fastest that does)")?;
    }
    if answer.counters.expanded > 0 {
        write!(out, "; {} expanded", format_count(answer.counters.expanded, "state"))?;
    }
    writeln!(out)?;
    let (Outcome::Solved(plan) | Outcome::LocalMinimum(plan)) = &answer.outcome else {
        return Ok(());
    };
    if let Some(identity) = plan.compute_identity(puzzle.setup()) {
        writeln!(out, "Bézout: {}", format_identity(&identity, puzzle.setup()))?;
        let proof = format_proof(&identity, plan, solution.objective.unwrap_or_default());
        writeln!(out, "Proof:  {proof}")?;
    }
    write_step_table(out, puzzle.setup(), plan, all_steps, rules)
}
