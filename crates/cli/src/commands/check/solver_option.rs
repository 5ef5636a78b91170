//! `--solver NAME=ARGS`, with which other commands run a program as `check` does.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use clap::{Args, FromArgMatches, parser::ValueSource};
use itertools::Itertools;
use waterjug::TunedAlgorithm;
use waterjug_check::{MAX_CASES_SEARCHED, Program, ProgramRunner, kill_programs_on_signal};
use waterjug_harness::{PuzzleSet, SolverFactory, create_factories};
use waterjug_runs::Manifest;

use super::{Check, program::ProgramArgs};
use crate::{
    console::{self, sanitize_control_characters},
    status,
};

#[derive(Debug, clap::Args)]
pub struct SolverArgs {
    /// Add your own solver, with the arguments that check takes to run it, as in 'mine=./mine',
    /// 'fast=--batch -- ./fast' or 'py=--python jugs.py:solve'; may be repeated
    #[arg(long = "solver", value_name = "NAME=ARGS", value_parser = parse_solver)]
    programs: Vec<Program>,
}

/// A command's programs, followed by its built-in algorithms.
pub struct Solvers {
    pub runners: Vec<Arc<ProgramRunner>>,
    pub factories: Vec<SolverFactory<'static>>,
}

impl SolverArgs {
    pub fn is_empty(&self) -> bool {
        self.programs.is_empty()
    }

    pub fn count_programs(&self) -> usize {
        self.programs.len()
    }

    pub fn has_program(&self, name: &str) -> bool {
        self.programs.iter().any(|program| program.name == name)
    }

    /// Starts each program. Fails if one cannot start, or cannot be given the puzzles of `set`.
    pub fn start(&self, built_ins: &[TunedAlgorithm], set: &PuzzleSet) -> Result<Solvers> {
        let names = self.programs.iter().map(|program| program.name.clone());
        let duplicate = names.chain(built_ins.iter().map(TunedAlgorithm::name)).duplicates().next();
        if let Some(name) = duplicate {
            return Err(anyhow!(
                "two solvers are called {name:?}; give each --solver a name of its own"
            ));
        }
        ensure!(
            !(self.is_empty() && built_ins.is_empty()),
            "--algorithms none leaves nothing to run; add --solver NAME=ARGS"
        );
        let mut runners = Vec::new();
        if !self.is_empty() {
            kill_programs_on_signal()?;
            status::begin("Starting the solvers");
            let first_cases = set.cases().take(MAX_CASES_SEARCHED).collect_vec();
            let varied_cases = [&first_cases[..], &set.list_representative_cases()].concat();
            for program in &self.programs {
                let context = || format!("--solver {}", program.name);
                program.validate(&varied_cases).with_context(context)?;
                runners.push(ProgramRunner::start(program, &first_cases).with_context(context)?);
            }
        }
        for runner in &runners {
            let name = &runner.program().name;
            runner.list_notes().for_each(|note| {
                console::note(sanitize_control_characters(&format!("{name}: {note}")));
            });
        }
        let factories = runners.iter().map(ProgramRunner::create_factory);
        Ok(Solvers { factories: factories.chain(create_factories(built_ins)).collect(), runners })
    }
}

impl Solvers {
    pub fn record_checksums(&self, manifest: &mut Manifest) {
        let programs = self.runners.iter().map(|runner| runner.program());
        manifest.programs.extend(programs.map(|it| (it.name.clone(), it.compute_checksum())));
    }

    /// Notes each program that timed out so often that it was given no more puzzles.
    pub fn note_stopped_programs(&self) {
        for runner in self.runners.iter().filter(|runner| runner.is_stopped()) {
            let name = &runner.program().name;
            console::note(format!(
                "{name} timed out too often, so its other puzzles were skipped."
            ));
        }
    }
}

fn parse_solver(text: &str) -> Result<Program, String> {
    create_program(text).map_err(|error| format!("{error:#}"))
}

fn create_program(text: &str) -> Result<Program> {
    let (name, arguments) = text.split_once('=').context("write NAME=ARGS, such as mine=./mine")?;
    let is_allowed = |c: char| !c.is_control() && c != ',';
    ensure!(
        !name.trim().is_empty() && name.chars().all(is_allowed) && !["all", "none"].contains(&name),
        "the name before = must not be empty, all or none, or have a comma or a control character"
    );
    let mut words =
        shlex::split(arguments).context("ARGS has an unclosed quote, or ends with a backslash")?;
    let first =
        words.first().context("ARGS is empty; give a command, or --python FILE:FUNCTION")?;
    if !first.starts_with('-') {
        words.insert(0, "--".to_owned());
    }

    // The options of a program refer to others of `check`, so they are parsed among those.
    let parser = clap::Command::new("--solver").no_binary_name(true).disable_help_flag(true);
    let matches =
        Check::augment_args(parser.clone()).try_get_matches_from(words).map_err(|error| {
            let message = error.to_string();
            let cause = message.split("\n\n").next().unwrap_or_default().trim_prefix("error: ");
            anyhow!("{cause}; ARGS are as for check, with -- between the options and the command")
        })?;
    let program_parser = ProgramArgs::augment_args(parser.clone());
    for option in Check::augment_args(parser).get_arguments() {
        let id = option.get_id();
        let is_about_program = program_parser.get_arguments().any(|it| it.get_id() == id)
            && !["each", "name", "judge"].contains(&id.as_str());
        ensure!(
            is_about_program || matches.value_source(id.as_str()) != Some(ValueSource::CommandLine),
            "--{} is not allowed in ARGS, which only say how to run one program; remove it",
            option.get_long().unwrap_or_default()
        );
    }
    let program = ProgramArgs::from_arg_matches(&matches)?.create_programs()?.remove(0);
    Ok(Program { name: name.to_owned(), ..program })
}
