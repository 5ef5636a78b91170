//! A plan's steps as a table for people to read.

use std::{
    fmt::{self, Display},
    io::{self, Write},
};

use waterjug_model::{Jug, Levels, Move, Plan, ProductionRules, Setup, Step, format_thousands};

/// The first words of the list of all plans, which may follow the table.
pub const PLAN_LIST_START: &str = "Plans with";

/// How many steps are shown at each end of a plan that is too long to list.
const STEPS_AT_EACH_END: u128 = 5;

/// Writes a row for the start and for each move, or unless `is_whole`, for the first and last few.
pub fn write_step_table(
    out: &mut dyn Write,
    setup: &Setup,
    plan: &Plan,
    is_whole: bool,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    let moves = plan.costs().moves;
    // Widths come from the capacities, not from the rows, so the table can stream.
    let widths = Vec::from_iter(setup.capacities().iter().map(|it| it.to_string().len()));
    let step_width = moves.to_string().len().max("step".len());
    let amount_width = widths.iter().copied().fold("amount".len(), usize::max);

    let jugs = Vec::from_iter(Jug::first(setup.jugs()));
    let (jugs, start) = (align_cells(&jugs, &widths), align_cells(setup.start(), &widths));
    writeln!(out, "\n{:>step_width$}  move      {:>amount_width$}{jugs}  rule", "step", "amount")?;
    writeln!(out, "{:>step_width$}  start     {:>amount_width$}{start}", 0, "")?;
    let write_rows = |out: &mut dyn Write, after: u128, last: u128| {
        (after + 1..=last).zip(plan.walk_after(setup, after)).try_for_each(
            |(number, (step, state))| {
                let (action, amount) = (step.action.to_string(), step.amount);
                let (levels, rule) = (align_cells(&state, &widths), describe_rule(step, &state));
                let name = rules.map_or_default(|rules| format!("{}: ", rules.get_name(step.action)));
                writeln!(
                    out,
                    "{number:>step_width$}  {action:<8}  {amount:>amount_width$}{levels}  {name}{rule}"
                )
            },
        )
    };
    if is_whole {
        return write_rows(out, 0, moves);
    }
    write_rows(out, 0, STEPS_AT_EACH_END)?;
    let omitted = format_thousands(moves - 2 * STEPS_AT_EACH_END);
    writeln!(out, "… {omitted} more moves; --all-steps shows them")?;
    write_rows(out, moves - STEPS_AT_EACH_END, moves)
}

fn align_cells(cells: &[impl Display], widths: &[usize]) -> impl Display {
    fmt::from_fn(move |f| {
        cells.iter().zip(widths).try_for_each(|(cell, width)| write!(f, "  {cell:>width$}"))
    })
}

fn describe_rule(step: Step, after: &Levels) -> impl Display {
    fmt::from_fn(move |f| match step.action {
        Move::Fill(jug) => write!(f, "fill {jug} from the tap"),
        Move::Empty(jug) => write!(f, "empty {jug} down the drain"),
        Move::Pour(from, to) if after[from.index()] == 0 => {
            write!(f, "pour all of {from} into {to}")
        }
        Move::Pour(from, to) => write!(f, "pour from {from} until {to} is full"),
    })
}
