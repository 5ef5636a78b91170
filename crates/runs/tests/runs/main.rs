//! Writing, reading, resuming and comparing runs.

mod diff;
mod files;
mod scaling;

use std::path::Path;

use waterjug_model::{Cost, Counters, PerCost, Puzzle, Status};
use waterjug_runs::{FORMAT, Manifest, OverwritePolicy, Run, RunWriter, Timing};
use waterjug_verify::{Case, Finding, Method, Verdict};

fn manifest(algorithms: &[&str]) -> Manifest {
    let algorithms = algorithms.iter().map(|&name| name.to_owned()).collect();
    Manifest { format: FORMAT, algorithms, jugs: 2, has_names: true, ..Manifest::default() }
}

fn case(target: u64) -> Case {
    Case::new(Puzzle::classic(&[5, 3], target).unwrap(), None)
}

const OPTIMAL: Finding = Finding {
    algorithm: 0,
    objective: Some(Cost::Moves),
    status: Some(Status::Solved),
    costs: PerCost { moves: Some(6), water: Some(10), moved: Some(19), price: None },
    counters: Some(Counters {
        expanded: 100,
        generated: Some(300),
        stored: None,
        max_frontier: Some(7),
    }),
    best: PerCost { moves: Some(6), water: Some(9), moved: None, price: None },
    shortest_plan_water: Some(10),
    verdict: Verdict::Optimal,
    settled_by: Some(Method::Graph),
    plan: None,
    local_minimum: None,
    explanation: None,
    remarks: None,
};

/// A run of the one algorithm `bfs`.
fn write_run(directory: &Path, rows: &[(Case, Finding)], timings: &[Timing]) -> Run {
    let mut writer =
        RunWriter::open(directory, manifest(&["bfs"]), OverwritePolicy::Refuse).unwrap();
    for (case, finding) in rows {
        writer.append_case(case, std::slice::from_ref(finding)).unwrap();
    }
    writer.finish(timings).unwrap().0
}
