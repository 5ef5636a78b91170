//! The `waterjug` command.

mod args;
mod commands;
mod console;
mod destination;
mod exit;
mod provenance;
mod status;

use std::process::ExitCode;

use clap::Parser;

use crate::exit::Exit;

/// Solves, sweeps, verifies and charts water jug puzzles.
#[derive(Debug, Parser)]
#[command(
    name = "waterjug",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  waterjug solve 5 3 --target 4
  waterjug sweep --max 30

Exit codes: 0 all is well; 1 a verification, check or diff failed; 2 bad usage, bad input or an \
I/O error; 3 the puzzle is impossible; 4 a solver gave up, an answer is unverified, or nothing was checked."
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    // The shells of Windows leave it to the program to expand a pattern such as *.py.
    let command = Cli::parse_from(wild::args_os()).command;
    let exit = status::run_with_status(|| command.run()).unwrap_or_else(|error| {
        console::note(format_args!("error: {error:#}"));
        Exit::BAD_INPUT
    });
    exit.into()
}
