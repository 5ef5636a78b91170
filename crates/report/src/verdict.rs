//! The verdict on a run, in sentences.

use itertools::join;
use waterjug_model::{Status, format_count, format_thousands};
use waterjug_runs::{Integrity, Kind, Manifest, RunStatus, ScalingCounts, Tally};
use waterjug_verify::Verdict;

use crate::{format_gate_verdicts, statistics::RunStatistics};

/// The verdict on a set of answers, in a sentence or two.
pub fn format_verdict(tally: &Tally) -> String {
    let unsupported = tally.count_status(Status::Unsupported);
    let local_minima = tally.count_status(Status::LocalMinimum);
    let answer_count = tally.rows().saturating_sub(unsupported + local_minima);
    let answers = format_count(answer_count, "answer");
    let others = format_other_counts(tally);
    let mut sentences = vec![match tally.compute_status() {
        RunStatus::Passed if tally.passed() == 1 => "The one answer was verified.".to_owned(),
        RunStatus::Passed => format!("All {answers} were verified."),
        RunStatus::Unsettled if answer_count == 0 => "Nothing was checked.".to_owned(),
        RunStatus::Unsettled => format!("Of {answers}: {others}. None failed."),
        RunStatus::Failed => {
            let failed = format_thousands(tally.failed());
            format!("{failed} of {answers} failed ({}); {others}.", format_failure_counts(tally))
        }
    }];
    if let count @ 1.. = tally.count_verdict(Verdict::SpotChecked) {
        let plans = format_count(count, "plan");
        sentences.push(format!("Being too long to replay, {plans} had only spot checks and a comparison with the optimum."));
    }
    if unsupported > 0 {
        let rows = format_count(unsupported, "row");
        sentences.push(format!("In {rows} the algorithm does not apply."));
    }
    if local_minima > 0 {
        let rows = format_count(local_minima, "row");
        sentences.push(format!("In {rows} the search stopped at a local minimum."));
    }
    sentences.join(" ")
}

/// The verdict on the answers of a sweep's scaling benchmark.
pub fn format_scaling_verdict(manifest: &Manifest) -> Option<String> {
    let ScalingCounts { answers, passed, failed } = manifest.scaling?;
    let summary = match failed {
        0 if passed == answers => "all were verified".to_owned(),
        _ => format!(
            "{} were verified, {} failed, and any others were given up or too large",
            format_thousands(passed),
            format_thousands(failed)
        ),
    };
    let is_ungraded = failed > 0 && manifest.get_scaling_status() == RunStatus::Passed;
    let note = if is_ungraded { " Those sizes are not graded; bench grades them." } else { "" };
    let answers = format_count(answers, "more answer");
    Some(format!("Of {answers} in the scaling benchmark, {summary}.{note}"))
}

pub(crate) fn describe_scope(stats: &RunStatistics) -> String {
    let puzzles = format_count(stats.puzzles, "puzzle");
    let [solvable, impossible] = [stats.solvable, stats.impossible].map(format_thousands);
    format!(
        "The run has {puzzles}: {solvable} shown to be solvable and {impossible} shown to be impossible."
    )
}

/// Such as `3 suboptimal, 1 illegal`.
fn format_failure_counts(tally: &Tally) -> String {
    let counts = Verdict::failures().map(|verdict| (tally.count_verdict(verdict), verdict));
    let present = counts.filter(|&(count, _)| count > 0);
    join(present.map(|(count, verdict)| format!("{} {verdict}", format_thousands(count))), ", ")
}

/// Such as `90 verified, 2 given up`.
fn format_other_counts(tally: &Tally) -> String {
    let mut counts = vec![format!("{} verified", format_thousands(tally.passed()))];
    for (count, label) in [
        (tally.count_verdict(Verdict::Unverified), "too large to verify"),
        (tally.count_status(Status::GaveUp), "given up"),
    ] {
        if count > 0 {
            counts.push(format!("{} {label}", format_thousands(count)));
        }
    }
    counts.join(", ")
}

/// A run's status, and the sentences that open its page. An edited run cannot have passed.
pub(crate) fn assess_run(stats: &RunStatistics) -> (RunStatus, String) {
    let manifest = &stats.manifest;
    let overall = stats.summary.compute_total();
    let mut status = overall.compute_status().max(manifest.get_scaling_status());
    let mut sentences = Vec::new();
    match stats.integrity {
        Integrity::Intact => {}
        Integrity::RowsMissing(row_count) => sentences.push(format!(
            "results.csv has only {} of the {} that the run wrote, and this page covers those.",
            format_thousands(row_count),
            format_count(manifest.rows, "row")
        )),
        Integrity::ValuesEdited => sentences.push(
            "Values in results.csv have been edited since the run, and this page shows them as edited."
                .to_owned(),
        ),
    }
    if stats.integrity != Integrity::Intact {
        status = status.max(RunStatus::Unsettled);
    }
    if let Some(program) = stats.find_checked_program() {
        let tally = stats.summary.get_tally(program);
        status = status.max(tally.compute_status());
        sentences.push(describe_score(&stats.algorithms[program], &tally));
    } else {
        sentences.push(format_verdict(&overall));
    }
    // A check's own notes say what its scaling benchmark found.
    sentences.extend(format_scaling_verdict(manifest).filter(|_| manifest.kind != Kind::Check));
    if let Some(gate) = &manifest.gate {
        status = status.max(gate.compute_status(&manifest.algorithms, &stats.scaling));
        sentences.extend(format_gate_verdicts(gate, &manifest.algorithms, &stats.scaling));
    }
    for (name, &count) in manifest.algorithms.iter().zip(&stats.omitted_failure_counts) {
        if count > 0 {
            status = RunStatus::Failed;
            let puzzles = format_count(count, "puzzle");
            sentences.push(format!("This report omits {name}, which failed {puzzles}."));
        }
    }
    (status, join(sentences, " "))
}

/// A checked program's own result, without the built-in algorithms beside it.
fn describe_score(name: &str, tally: &Tally) -> String {
    let puzzles = format_count(tally.rows(), "puzzle");
    let mut sentences =
        vec![format!("{name} passed {} of {puzzles}.", format_thousands(tally.passed()))];
    if tally.failed() > 0 {
        sentences.push(format!("Failures: {}.", format_failure_counts(tally)));
    }
    for (count, label) in [
        (tally.count_verdict(Verdict::Unverified), "Unverified"),
        (tally.count_status(Status::GaveUp), "Not tried after the early stop"),
    ] {
        sentences.extend((count > 0).then(|| format!("{label}: {}.", format_thousands(count))));
    }
    sentences.join(" ")
}
