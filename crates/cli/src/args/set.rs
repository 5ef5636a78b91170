//! Many puzzles on the command line.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    str::FromStr,
};

use anyhow::{Result, ensure};
use itertools::join;
use waterjug::{Case, Claim};
use waterjug_formats::read_puzzles;
use waterjug_harness::{Filter, Property, PuzzleSet, Ranges, Span};
use waterjug_model::{GoalKind, Jug, MAX_CAPACITY, Rules, Start, format_count};

use super::{RuleArgs, create_enum_parser};
use crate::{
    console::{note, sanitize_control_characters},
    provenance::OptionValues,
    status,
};

const CHOICE_HEADING: &str = "Choosing among them";

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Puzzles")]
pub struct SetArgs {
    /// Take every capacity from 1 to N [default: 30 for sweep, 6 for check]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=MAX_CAPACITY))]
    pub max: Option<u64>,

    /// The number of jugs [default: 2, or as many as --start has]
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(1..=16))]
    jugs: Option<u8>,

    /// An inclusive range or one value for each jug, such as 1..50,7,10..20
    #[arg(long, value_name = "RANGES", value_delimiter = ',', conflicts_with_all = ["max", "jugs"])]
    pub capacities: Vec<Span>,

    /// Where the amount must end up: any, total, or a jug's letter; or state, for every whole state [default: any]
    #[arg(long, value_name = "KIND")]
    goal: Option<GoalKind>,

    /// The amounts, such as 0..5, or hardest for each setup's costliest [default: all that the goal can hold; for check also 0 and those too large]
    #[arg(long, value_name = "RANGE")]
    targets: Option<Targets>,

    #[command(flatten)]
    pub rule: RuleArgs,

    /// Keep only such puzzles: solvable, coprime, sorted (capacities not decreasing), distinct (no two equal)
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = create_enum_parser::<Property>(), hide_possible_values = true, help_heading = CHOICE_HEADING)]
    only: Vec<Property>,

    /// Keep only puzzles whose shortest plan has this many moves, such as 8 or 6..8
    #[arg(long, value_name = "RANGE", help_heading = CHOICE_HEADING)]
    moves: Option<Span>,

    /// Take only N of the puzzles that are left, at random
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), help_heading = CHOICE_HEADING)]
    pub sample: Option<u64>,

    /// The seed of the sample [default: 0]
    #[arg(long, value_name = "S", requires = "sample", help_heading = CHOICE_HEADING)]
    pub seed: Option<u64>,

    /// Take the puzzles from a CSV or .vod file; --start, --rules, --avoid and --minimize fill its blanks
    #[arg(long, value_name = "FILE", conflicts_with_all = ["max", "jugs", "capacities", "goal", "targets"], help_heading = CHOICE_HEADING)]
    pub puzzles: Option<PathBuf>,
}

/// The value of `--targets`.
#[derive(Clone, Copy, Debug)]
enum Targets {
    Within(Span),
    Hardest,
}

impl FromStr for Targets {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.eq_ignore_ascii_case("hardest") {
            return Ok(Self::Hardest);
        }
        text.parse().map(Self::Within).map_err(|error| format!("{error}; or write hardest"))
    }
}

impl SetArgs {
    /// Whether the puzzles are of the classic kind: from empty, with all rules, one amount in any jug.
    pub fn is_classic(&self) -> bool {
        let ranges = self.create_ranges(1);
        let is_free = ranges.rules == Rules::ALL && ranges.avoid.is_empty();
        is_free
            && self.rule.start.is_none()
            && ranges.goal == GoalKind::default()
            && self.puzzles.is_none()
    }

    pub fn create_ranges(&self, default_max: u64) -> Ranges {
        let start_jug_count = self.rule.start.as_ref().and_then(Start::jugs);
        let jugs = self.jugs.map(usize::from).or(start_jug_count).unwrap_or(2);
        let mut ranges = Ranges::up_to(self.max.unwrap_or(default_max), jugs);
        if !self.capacities.is_empty() {
            ranges.capacities.clone_from(&self.capacities);
        }
        let defaults = self.rule.create_defaults();
        Ranges {
            goal: self.goal.unwrap_or_default(),
            targets: if let Some(Targets::Within(span)) = self.targets { Some(span) } else { None },
            is_hardest_only: matches!(self.targets, Some(Targets::Hardest)),
            start: defaults.start,
            rules: defaults.rules,
            avoid: defaults.avoid,
            minimize: defaults.minimize,
            filter: Filter { only: self.only.clone(), moves: self.moves },
            ..ranges
        }
    }

    /// The puzzles of the file or of `ranges`, and the options that chose them.
    pub fn create_set(
        &self,
        ranges: &Ranges,
        rows_per_puzzle: f64,
    ) -> Result<(PuzzleSet, OptionValues)> {
        let mut values = OptionValues::default();
        let seed = self.seed.unwrap_or(0);
        values.record("start", self.rule.start.as_ref());
        values.record("rules", Some(self.rule.rules));
        values.record("minimize", self.rule.minimize);
        values.record("avoid", (!ranges.avoid.is_empty()).then_some(&ranges.avoid));
        values.record("only", (!self.only.is_empty()).then(|| join(&self.only, ",")));
        values.record("moves", self.moves);
        values.record("sample", self.sample);
        values.record("seed", self.sample.map(|_| seed));

        status::begin("Choosing the puzzles");
        let set = if let Some(path) = &self.puzzles {
            let cases = self.read_cases(path)?;
            let checksum = waterjug_runs::compute_value_checksum(cases.iter().map(|case| {
                let expected = case.expected.as_deref().map(Claim::to_key);
                (&case.puzzle, case.minimize, &case.name, expected)
            }));
            values.record("puzzles", Some(format!("a file with checksum {checksum}")));
            let all = PuzzleSet::from(ranges.filter.apply(cases)?);
            let size = self.sample.map(|size| usize::try_from(size).unwrap_or(usize::MAX));
            size.map_or(all.clone(), |size| all.sample(size, seed))
        } else {
            values.record("capacities", Some(join(&ranges.capacities, ",")));
            values.record("goal", Some(ranges.goal));
            values.record("targets", ranges.targets);
            values.record("targets", ranges.is_hardest_only.then_some("hardest"));
            let set = match self.sample {
                Some(size) => PuzzleSet::sampled(ranges.clone(), size, seed)?,
                None => PuzzleSet::all(ranges.clone(), rows_per_puzzle)?,
            };
            note_skipped_capacities(ranges);
            set
        };
        let (is_filtered, count) = (!ranges.filter.keeps_all(), set.count());
        let remedy =
            if is_filtered { "ask less with --only and --moves" } else { "add --targets 0" };
        ensure!(count > 0, "these options leave no puzzle; raise the capacities, or {remedy}");
        if is_filtered && self.sample.is_some_and(|size| count < size) {
            note(format!("The sample is all that is left: {}.", format_count(count, "puzzle")));
        }
        Ok((set, values))
    }

    fn read_cases(&self, path: &Path) -> Result<Vec<Case>> {
        let read = || read_puzzles(path, &self.rule.create_defaults());
        // The user may be typing the puzzles.
        let is_typed = path == Path::new("-") && io::stdin().is_terminal();
        let file = if is_typed { status::suspend(read) } else { read() }?;
        if !file.ignored_columns.is_empty() {
            let columns = sanitize_control_characters(&file.ignored_columns.join(", "));
            note(format!("Columns not read: {columns}."));
        }
        Ok(file.cases)
    }
}

fn note_skipped_capacities(ranges: &Ranges) {
    for (jug, span) in Jug::first(ranges.capacities.len()).zip(&ranges.capacities) {
        let level = ranges.start.get_min_capacity(jug);
        if level > span.first {
            note(format!("Jug {jug} starts with {level}, so its smaller capacities are left out."));
        }
    }
}
