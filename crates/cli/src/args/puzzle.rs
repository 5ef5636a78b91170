//! One puzzle on the command line.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use waterjug_formats::{Defaults, is_vod, read_puzzles};
use waterjug_model::{Avoid, Cost, Goal, Puzzle, Rules, Setup, Start, parse_capacity};
use waterjug_verify::Case;

const KIND_HEADING: &str = "Another kind of puzzle";

#[derive(Debug, clap::Args)]
pub struct RuleArgs {
    /// What the jugs hold at first, such as 8,0,0 or full,0,0 [default: all empty]
    #[arg(long, value_name = "LEVELS", allow_hyphen_values = true, help_heading = KIND_HEADING)]
    pub start: Option<Start>,

    /// The moves allowed; pour alone means no tap and no drain
    #[arg(long, default_value = "fill,empty,pour", help_heading = KIND_HEADING)]
    pub rules: Rules,

    /// A state that a plan may not enter, such as 0,full; may be repeated
    #[arg(long, value_name = "LEVELS", allow_hyphen_values = true, help_heading = KIND_HEADING)]
    avoid: Vec<Avoid>,

    /// The cost to minimise: moves, water (from the tap), moved (all water), or prices such as fill=2,empty=1,pour=1
    #[arg(long, value_name = "COST", help_heading = KIND_HEADING)]
    pub minimize: Option<Cost>,
}

impl RuleArgs {
    /// The setup of a single puzzle.
    pub fn create_setup(&self, capacities: &[u64], start: &Start) -> Result<Setup> {
        Ok(Setup::new(capacities, start, self.rules)?
            .avoiding_exactly(&self.create_defaults().avoid)?)
    }

    pub fn create_defaults(&self) -> Defaults {
        Defaults {
            start: self.start.clone().unwrap_or_default(),
            rules: self.rules,
            avoid: self.avoid.iter().cloned().collect(),
            minimize: self.minimize,
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct PuzzleArgs {
    /// The jugs' capacities, or a .vod task file
    #[arg(required = true, value_name = "CAPACITY", allow_negative_numbers = true)]
    capacities: Vec<String>,

    #[command(flatten)]
    pub rule: RuleArgs,
}

/// The help for `--target`.
pub const TARGET_HELP: &str = "The goal: 4 (in any jug), A=2, A=4,B=4, total=7, a whole state such as 4,4,0, or alternatives such as '2,0|0,2'";

impl PuzzleArgs {
    /// The setup, and the goal if a file gives one. `--start` overrides the file's.
    pub fn create_setup(&self) -> Result<(Setup, Option<Goal>)> {
        let defaults = self.rule.create_defaults();
        if let [path] = &self.capacities[..]
            && is_vod(Path::new(path))
        {
            let puzzle = read_puzzles(Path::new(path), &defaults)?.cases.remove(0).puzzle;
            let start =
                self.rule.start.clone().unwrap_or_else(|| Start::at(puzzle.setup().start()));
            let setup = self.rule.create_setup(puzzle.setup().capacities(), &start)?;
            return Ok((setup, Some(puzzle.goal().clone())));
        }
        let capacity = |text: &String| {
            ensure!(
                !text.contains(','),
                "{text:?} is ambiguous; put spaces between capacities, and write each in plain digits"
            );
            parse_capacity(text).context("bad capacity")
        };
        let capacities = self.capacities.iter().map(capacity).collect::<Result<Vec<u64>>>()?;
        Ok((self.rule.create_setup(&capacities, &defaults.start)?, None))
    }

    pub fn create_case(&self, target: Option<&Goal>) -> Result<Case> {
        let (setup, in_file) = self.create_setup()?;
        let goal = target
            .cloned()
            .or(in_file)
            .context("the target is missing; add one, such as --target 4")?;
        Ok(Case::new(Puzzle::new(setup, goal)?, self.rule.minimize))
    }
}
