//! Hidden commands with which `bench` measures one solve in a process of its own, where no earlier
//! work has left memory to reuse.

use std::process::Command;

use anyhow::{Context, Result, ensure};
use waterjug::Algorithm;
use waterjug_model::{Goal, Options, Puzzle};
use waterjug_runs::Timing;

use super::check::Solvers;
use crate::{
    args::{PuzzleArgs, SearchArgs},
    console,
    exit::Exit,
};

#[derive(Debug, clap::Args)]
pub struct PeakMemory {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[arg(long)]
    target: Goal,

    #[arg(long, value_parser = waterjug::find)]
    algorithm: Algorithm,

    #[command(flatten)]
    search: SearchArgs,
}

impl PeakMemory {
    pub fn run(&self) -> Result<Exit> {
        let case = self.puzzle.create_case(Some(&self.target))?;
        let options = self.search.create_options(case.minimize);
        // A tiny puzzle of the same shape pages the code in, so that only data is counted.
        let tiny = Puzzle::classic(&[7, 5, 3].repeat(6)[..case.puzzle.setup().jugs()], 1)?;
        self.algorithm.solver().solve(&tiny, &options);

        let before = read_status_bytes("RssAnon:")?;
        let code = read_status_bytes("VmRSS:")? - before;
        let answer = self.algorithm.solver().solve(&case.puzzle, &options);
        let code = code.max(read_status_bytes("RssFile:")?);
        let peak =
            read_status_bytes("VmHWM:")?.saturating_sub(code).max(read_status_bytes("RssAnon:")?);
        drop(answer);
        console::print(peak.saturating_sub(before)).map(|()| Exit::DONE)
    }
}

/// Runs a program, and ends stderr with a line that has its peak memory in bytes.
#[derive(Debug, clap::Args)]
pub struct ProgramMemory {
    #[arg(last = true, required = true)]
    command: Vec<String>,
}

impl ProgramMemory {
    pub fn run(&self) -> Result<Exit> {
        let mut child = Command::new(&self.command[0]).args(&self.command[1..]).spawn()?;
        let own_peak = read_status_bytes("VmHWM:")?;
        ensure!(child.wait()?.success(), "the program failed");
        // A child's peak begins at that of its parent, which is why this small process starts it.
        let peak = read_children_peak().filter(|&peak| peak > own_peak + own_peak / 8);
        console::note(format!("\n{}", peak.context("the program's peak is too low to measure")?));
        Ok(Exit::DONE)
    }
}

#[cfg(target_os = "linux")]
fn read_children_peak() -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};
    u64::try_from(getrusage(UsageWho::RUSAGE_CHILDREN).ok()?.max_rss() * 1024).ok()
}

#[cfg(not(target_os = "linux"))]
fn read_children_peak() -> Option<u64> {
    None
}

fn read_status_bytes(field: &str) -> Result<u64> {
    let status =
        std::fs::read_to_string("/proc/self/status").context("only Linux reports peak memory")?;
    let kibibytes = status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse::<u64>().ok());
    Ok(kibibytes.context("this kernel does not report peak memory")? * 1024)
}

/// The peak memory of the solve that was timed, on systems that report it.
pub fn measure(solvers: &Solvers, timing: &Timing, options: &Options) -> Option<u64> {
    let own_path = std::env::current_exe().ok().filter(|_| cfg!(target_os = "linux"))?;
    let mut programs = solvers.runners.iter().map(|runner| runner.program());
    if let Some(program) = programs.find(|program| program.name == timing.algorithm) {
        return program
            .measure_peak_memory(&timing.case, &[own_path.to_str()?, "program-memory", "--"]);
    }
    let puzzle = &timing.case.puzzle;
    let output = Command::new(own_path)
        .args(["peak-memory", "--algorithm", &timing.algorithm])
        .args(["--target", &puzzle.goal().to_string()])
        .args(puzzle.setup().capacities().iter().map(u64::to_string))
        .args(timing.case.minimize.map(|cost| format!("--minimize={cost}")))
        .args(options.max_states.map(|limit| format!("--max-states={limit}")))
        .output();
    String::from_utf8(output.ok()?.stdout).ok()?.parse().ok()
}
