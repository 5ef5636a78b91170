//! One module for each command.

mod amounts;
mod bench;
mod check;
mod compare;
mod diff;
mod graph;
mod merge;
mod peak_memory;
mod replay;
mod report;
mod solve;
mod sweep;

use anyhow::Result;
use clap::CommandFactory;

use crate::{Cli, console, exit::Exit};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Compare(compare::Compare),
    Amounts(amounts::Amounts),
    Graph(graph::Graph),
    Replay(replay::Replay),
    Sweep(sweep::Sweep),
    Bench(bench::Bench),
    Report(report::Report),
    Check(Box<check::Check>),
    Diff(diff::Diff),
    Merge(merge::Merge),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  waterjug completions bash > ~/.local/share/bash-completion/completions/waterjug"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    #[command(hide = true)]
    PeakMemory(peak_memory::PeakMemory),
    #[command(hide = true)]
    ProgramMemory(peak_memory::ProgramMemory),
}

impl Command {
    pub fn run(&self) -> Result<Exit> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Amounts(command) => command.run(),
            Self::Graph(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Report(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::PeakMemory(command) => command.run(),
            Self::ProgramMemory(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "waterjug", &mut script);
                console::print(String::from_utf8_lossy(&script)).map(|()| Exit::DONE)
            }
        }
    }
}
