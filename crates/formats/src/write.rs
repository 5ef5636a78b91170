//! Writing a plan for programs to read. Steps stream, so a plan may be of any length.
//!
//! The writers are not generic, so that they are compiled here, with more optimisation than the
//! program's own code gets.

use std::io::{self, Write};

use itertools::join;
use waterjug_model::{Jug, Move, Plan, ProductionRules, Puzzle, Setup};

/// Writes the step table: a row for the start, then one for each move. With `rules`, the last
/// column cites them.
pub fn write_csv(
    out: &mut dyn Write,
    setup: &Setup,
    plan: &Plan,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    write_csv_header(out, "", setup, rules)?;
    write_csv_rows(out, "", setup, plan, rules)
}

/// Writes the step tables of several plans as one, whose first column numbers them from 1.
pub fn write_numbered_csv(
    out: &mut dyn Write,
    setup: &Setup,
    plans: &mut dyn Iterator<Item = Plan>,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    write_csv_header(out, "plan,", setup, rules)?;
    (1_u64..).zip(plans).try_for_each(|(number, plan)| {
        write_csv_rows(out, &format!("{number},"), setup, &plan, rules)
    })
}

fn write_csv_header(
    out: &mut dyn Write,
    prefix: &str,
    setup: &Setup,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    let jug_columns = join(Jug::first(setup.jugs()).map(Jug::capacity_name), ",");
    writeln!(out, "{prefix}step,move,amount,{jug_columns}{}", rules.map_or("", |_| ",rule"))
}

fn write_csv_rows(
    out: &mut dyn Write,
    prefix: &str,
    setup: &Setup,
    plan: &Plan,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    writeln!(out, "{prefix}0,start,,{}{}", join(setup.start(), ","), rules.map_or("", |_| ","))?;
    for (number, (step, state)) in (1_u128..).zip(plan.walk(setup)) {
        write!(out, "{prefix}{number},{},{}", step.action, step.amount)?;
        state.iter().try_for_each(|level| write!(out, ",{level}"))?;
        rules.map_or(Ok(()), |rules| write!(out, ",{}", rules.get_name(step.action)))?;
        writeln!(out)?;
    }
    Ok(())
}

/// Writes a complete program for KuMir's Водолей. The puzzle must have at most three jugs.
pub fn write_kumir(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    plan: &Plan,
    rules: Option<&ProductionRules>,
) -> io::Result<()> {
    let setup = puzzle.setup();
    // Without a byte-order mark, KuMir reads a program as UTF-16.
    writeln!(out, "\u{FEFF}использовать Водолей")?;
    writeln!(out, "| Объёмы сосудов: {}", join(setup.capacities(), " "))?;
    writeln!(out, "| Налито вначале: {}", join(setup.start(), " "))?;
    writeln!(out, "| Отмерить: {}", puzzle.goal())?;
    writeln!(out, "алг\nнач")?;
    for step in plan.steps_after(0) {
        match step.action {
            Move::Fill(jug) => write!(out, "  наполни {jug}"),
            Move::Empty(jug) => write!(out, "  вылей {jug}"),
            Move::Pour(from, to) => write!(out, "  перелей из {from} в {to}"),
        }?;
        rules.map_or(Ok(()), |rules| write!(out, " | {}", rules.get_name(step.action)))?;
        writeln!(out)?;
    }
    writeln!(out, "кон")
}
