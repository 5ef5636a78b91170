use anyhow::{Result, ensure};
use itertools::Itertools;
use waterjug_model::{Cost, Goal, Place, Puzzle, format_count, format_thousands};
use waterjug_report::{Cell, Table};
use waterjug_runs::RunStatus;

use crate::{
    args::{ExportArgs, PuzzleArgs, SearchArgs, create_format_parser},
    console,
    destination::{Destination, Format},
    exit::Exit,
    status,
};

/// More amounts than this are given as a rule, where there is one.
const MAX_LISTED: u64 = 10_000;

/// List every amount that can be measured, with its least cost
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  waterjug amounts 9 6
  waterjug amounts 8 5 3 --start full,0,0 --rules pour --goal B --output amounts.tex")]
pub struct Amounts {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Where the amount must end up: any, total, or a jug's letter
    #[arg(long, value_name = "PLACE", default_value = "any")]
    goal: Place,

    /// How to write the list [default: text]
    #[arg(long, value_parser = create_format_parser(&FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    export: ExportArgs,

    /// List the amounts even if there are more than 10,000
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    search: SearchArgs,
}

const FORMATS: [Format; 4] = [Format::Text, Format::Csv, Format::Markdown, Format::Latex];

impl Amounts {
    pub fn run(&self) -> Result<Exit> {
        self.export.write(self.format, &FORMATS, |out| self.run_to(out))
    }

    fn run_to(&self, destination: &Destination) -> Result<Exit> {
        let (setup, _) = self.puzzle.create_setup()?;
        Puzzle::new(setup.clone(), Goal::Amount(self.goal, 0))?;
        let options = self.search.create_options_with_progress(self.puzzle.rule.minimize);
        let unit = setup.reduced().unit;
        let max_amount = self.goal.get_capacity(setup.capacities());
        let rule = format!("every multiple of {unit} up to {}", format_thousands(max_amount));
        let (jugs, place) = (setup.describe(), self.goal.describe());
        let heading = format!("With {jugs}, the amounts that can be measured {place} are");
        let is_text = destination.format == Format::Text;
        console::note_unused_options([
            (self.search.no_precheck, "--no-precheck", "in amounts, which has no target to check"),
            (self.all && !is_text, "--all", "on a table, which lists every amount"),
        ]);

        if max_amount / unit > MAX_LISTED && waterjug::measures_every_multiple(&setup) {
            if is_text && !self.all {
                let advice = "For the least cost of one, use solve; --all lists them.";
                return destination
                    .print(format!("{heading} {rule}.\n{advice}\n"))
                    .map(|()| Exit::DONE);
            }
            let limit = options.get_state_limit(&setup);
            ensure!(
                max_amount / unit < limit.into(),
                "the amounts are {rule}, too many to list; use solve for one of them"
            );
        }

        status::begin("Searching");
        let found = waterjug::amounts(&setup, self.goal, &options)?;
        status::begin("Writing");
        let count = found.least.len() as u64;
        let is_listed = self.all || count <= MAX_LISTED + 1;
        let these = if is_listed { "these " } else { "" };
        let summary = match found.is_complete {
            true if count == max_amount / unit + 1 => format!("{heading} {rule}"),
            true => format!("{heading} {these}{}", format_thousands(count)),
            false => format!("{heading} at least {these}{}", format_thousands(count)),
        };
        // The moves are shown beside another cost, as its tie-break.
        let other_cost = options.minimize.filter(|&cost| cost != Cost::Moves).map(Cost::name);
        let columns = ["amount"].into_iter().chain(other_cost).chain(["moves"]).collect_vec();
        let mut rows = found.least.iter().map(|&(amount, least)| {
            [amount.into(), least.cost, least.moves].into_iter().take(columns.len())
        });
        if is_text && !is_listed {
            destination.print(summary + ".\nAdd --all to list them.\n")?;
        } else if is_text {
            let mut table = Table::new(columns.clone());
            rows.for_each(|row| table.push(row.map(Some).map(Cell::count)));
            destination.print(format!("{summary}:\n\n{}", table.to_text()))?;
        } else {
            destination.write_table(|out| {
                writeln!(out, "{}", columns.join(","))?;
                rows.try_for_each(|row| writeln!(out, "{}", row.format(",")))
            })?;
        }
        if found.is_complete {
            return Ok(Exit::DONE);
        }
        let limit = format_count(options.get_state_limit(&setup), "state");
        console::note(format_args!(
            "The search gave up at {limit}, so costlier amounts may be missing; raise --max-states."
        ));
        Ok(RunStatus::Unsettled.into())
    }
}
