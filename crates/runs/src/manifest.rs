//! `run.json`: what was run, where, and whether it finished.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::ErrorKind,
    path::Path,
};

use serde::{Deserialize, Serialize};
use waterjug_model::MAX_JUGS;

use crate::{Gate, Machine, RunError, RunStatus, Shard, layout::MANIFEST, storage::replace_file};

/// The version of the directory's format that this release writes.
pub const FORMAT: u64 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u64,
    /// The release of waterjug that made it.
    pub version: String,
    /// A hash of the program that made it.
    pub build: String,
    /// The command that made it.
    pub kind: Kind,
    /// That command as it was typed.
    pub command: String,
    /// Every option that decides what is in `results.csv`.
    pub options: BTreeMap<String, String>,
    /// The algorithms, in the order of their rows.
    pub algorithms: Vec<String>,
    /// The number of capacity columns.
    pub jugs: usize,
    /// Whether `results.csv` has the columns `name` and `expected`.
    pub has_names: bool,
    /// The other columns that it has only where they are needed. Format 1 has none.
    #[serde(default)]
    pub optional_columns: BTreeSet<OptionalColumn>,
    /// The user's heuristics, each as `name=expression`. Format 1 has none.
    #[serde(default)]
    pub heuristics: Vec<String>,
    /// The number of puzzles, in all shards together.
    pub puzzles: u64,
    /// The rows in `results.csv`, once it is complete.
    pub rows: u64,
    /// A checksum of the lines of `results.csv` that does not depend on their order. Formats 1
    /// and 2 have none.
    pub rows_checksum: Option<String>,
    /// Which part of the puzzles this directory holds, if not all.
    pub shard: Option<Shard>,
    /// For a check, the algorithm that is the checked program.
    #[serde(rename = "outside")]
    pub checked_program: Option<String>,
    /// A checksum of the options and files of each algorithm that is an external program. Formats 1
    /// and 2 have none.
    #[serde(default)]
    pub programs: BTreeMap<String, String>,
    pub gate: Option<Gate>,
    /// The results of the short scaling benchmark, if it has one. Format 1 has none.
    #[serde(rename = "ladder")]
    pub scaling: Option<ScalingCounts>,
    /// For a check, what the terminal showed about the program. Formats 1 and 2 have none.
    pub feedback: Option<Feedback>,
    pub machine: Machine,
    /// Whether every file is complete.
    pub complete: bool,
}

/// What `check` tells a program's author.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feedback {
    /// Sentences on what was checked, and how.
    pub notes: Vec<String>,
    /// One entry for each failing verdict that occurred.
    pub failures: Vec<FailureFeedback>,
}

/// One kind of failure, shown by its smallest puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FailureFeedback {
    /// The verdict, its count and the puzzle.
    pub title: String,
    /// Preformatted lines: the fault, the output, the right answer, any hint, and a command.
    pub details: Vec<String>,
}

/// The answers in a sweep's scaling benchmark. They are not in `results.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScalingCounts {
    /// All of them.
    pub answers: u64,
    /// Those that were verified.
    pub passed: u64,
    /// Those that are wrong.
    pub failed: u64,
}

/// A column of `results.csv` that only some runs have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OptionalColumn {
    /// The puzzle's forbidden states. `timing.csv` has it too.
    Avoid,
    /// The plan's price, with `best_price` beside it.
    Price,
    Plan,
    /// The state at which a local search stopped.
    LocalMinimum,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// `waterjug sweep`, or `merge`.
    #[default]
    Sweep,
    Bench,
    Check,
}

impl Manifest {
    /// Whether `results.csv` has this column.
    pub fn has(&self, column: OptionalColumn) -> bool {
        self.optional_columns.contains(&column)
    }

    /// The status of the scaling benchmark. Some solvers are expected to give up in it, so only a
    /// wrong answer counts. A user's program is not graded on sizes that the user did not ask for.
    pub fn get_scaling_status(&self) -> RunStatus {
        let has_failure = self.programs.is_empty() && self.scaling.is_some_and(|it| it.failed > 0);
        if has_failure { RunStatus::Failed } else { RunStatus::Passed }
    }

    /// The number of puzzles that belong in this directory.
    pub fn count_own_puzzles(&self) -> u64 {
        self.shard.map_or(self.puzzles, |shard| shard.count_share(self.puzzles))
    }

    pub(crate) fn read(directory: &Path) -> Result<Self, RunError> {
        #[derive(Deserialize)]
        struct VersionFields {
            format: u64,
            #[serde(rename = "version")]
            _version: String,
        }

        let path = directory.join(MANIFEST);
        let not_a_run = || RunError::NotARun(directory.to_owned());
        let text = fs::read(&path).map_err(|error| match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => not_a_run(),
            _ => RunError::Io { path: path.clone(), error },
        })?;
        let format =
            serde_json::from_slice::<VersionFields>(&text).map_err(|_| not_a_run())?.format;
        if format > FORMAT {
            return Err(RunError::NewerFormat { path: directory.to_owned(), format });
        }
        let manifest: Self =
            serde_json::from_slice(&text).map_err(|error| RunError::damaged(&path, error))?;
        let is_valid = |shard: Shard| shard.block > 0 && (1..=shard.count).contains(&shard.index);
        if manifest.jugs > MAX_JUGS || !manifest.shard.is_none_or(is_valid) {
            return Err(RunError::damaged(&path, "its jugs or shard are out of range"));
        }
        Ok(manifest)
    }

    pub(crate) fn write(&self, directory: &Path) -> Result<(), RunError> {
        replace_file(&directory.join(MANIFEST), self.to_json().as_bytes())
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a manifest is plain data") + "\n"
    }

    /// The first way in which `other` would give other rows than this run, shards aside.
    pub(crate) fn find_difference(&self, other: &Self) -> Option<String> {
        let options: BTreeSet<&String> = self.options.keys().chain(other.options.keys()).collect();
        let mut changed = Vec::new();
        for option in options {
            let own_value = self.options.get(option).map_or("not given", String::as_str);
            let other_value = other.options.get(option).map_or("not given", String::as_str);
            if own_value != other_value {
                changed.push(format!("its option {option} is {own_value}, not {other_value}"));
            }
        }
        if self.kind != other.kind {
            Some("it was made by another command".to_owned())
        } else if !changed.is_empty() {
            Some(changed.join("; "))
        } else if self.heuristics != other.heuristics {
            Some("it has other heuristics".to_owned())
        } else if self.algorithms != other.algorithms {
            let [own_value, other_value] = [self, other].map(|run| run.algorithms.join(","));
            Some(format!("its algorithms are {own_value}, not {other_value}"))
        } else if self.version != other.version || self.build != other.build {
            Some("it was made by another build of waterjug".to_owned())
        } else {
            let is_changed = |name: &&String| self.programs.get(*name) != other.programs.get(*name);
            let name = self.algorithms.iter().find(is_changed)?;
            Some(format!("the arguments or files of --solver {name} have changed"))
        }
    }
}
