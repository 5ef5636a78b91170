//! The tables of a run.

use itertools::join;
use waterjug_model::{Rules, Status, format_count, format_thousands, format_tuple};
use waterjug_runs::{Manifest, Summary, Tally, Timing};
use waterjug_verify::{Case, Verdict};

use crate::{
    Cell, Table,
    charts::describe_solved_puzzles,
    describe_audit,
    gate::{build_slowdown_table, describe_ratios},
    statistics::{Overhead, RunStatistics, Times, format_overhead_note},
};

const SUMMARY: &str = "summary";
const HEURISTICS: &str = "heuristics";
const SLOWDOWNS: &str = "slowdowns";
const HARDEST: &str = "hardest";
const FAILURES: &str = "failures";

pub(crate) struct TitledTable {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) note: String,
    pub(crate) table: Table,
    /// Paragraphs that follow the note.
    pub(crate) remarks: Vec<String>,
}

/// The names of the tables that a run's report may have.
pub(crate) fn list_names(manifest: &Manifest) -> impl Iterator<Item = &'static str> {
    let heuristics = (!manifest.heuristics.is_empty()).then_some(HEURISTICS);
    [SUMMARY, HARDEST, FAILURES]
        .into_iter()
        .chain(heuristics)
        .chain(manifest.gate.as_ref().map(|_| SLOWDOWNS))
}

/// The tables that have any rows, with the summary first.
pub(crate) fn build_all(stats: &RunStatistics) -> Vec<TitledTable> {
    let builders =
        [build_summary, build_slowdowns, build_heuristics, build_hardest, build_failures];
    builders.iter().map(|build| build(stats)).filter(|titled| !titled.table.is_empty()).collect()
}

fn build_summary(stats: &RunStatistics) -> TitledTable {
    let mut notes = vec![match describe_solved_puzzles(stats) {
        Ok(puzzles) => format!("Means are over {puzzles}"),
        Err(reason) => format!("There are no means: {reason}."),
    }];
    notes.extend(describe_times(&stats.manifest, &stats.algorithms, &stats.times, &stats.timings));
    let note = notes.join(" ");
    let table =
        build_summary_table(&stats.algorithms, &stats.summary, &stats.times, &stats.timings);
    TitledTable { name: SUMMARY, title: "Summary", note, table, remarks: Vec::new() }
}

/// The summary that a sweep prints, and a note on its columns. It needs no second pass over the rows.
pub fn build_sweep_summary(
    manifest: &Manifest,
    summary: &Summary,
    timings: &[Timing],
) -> (Table, String) {
    // Without the rows it is not known which times are of wrong answers, so such an algorithm has none.
    let mut timings = timings.to_vec();
    for (algorithm, name) in manifest.algorithms.iter().enumerate() {
        let tally = summary.get_tally(algorithm);
        if tally.failed() > tally.count_verdict(Verdict::WrongKey) {
            timings.retain(|timing| timing.algorithm != *name);
        }
    }
    let times = Times::from_solved(&manifest.algorithms, &timings);
    let mut notes = vec!["Means are over the puzzles that each algorithm solved.".to_owned()];
    notes.extend(describe_times(manifest, &manifest.algorithms, &times, &timings));
    (build_summary_table(&manifest.algorithms, summary, &times, &timings), notes.join("\n"))
}

fn describe_times(
    manifest: &Manifest,
    algorithms: &[String],
    times: &Times,
    timings: &[Timing],
) -> Option<String> {
    let puzzles = format_count(times.puzzles.len(), "sampled puzzle");
    let names = Vec::from_iter(algorithms.iter().map(String::as_str));
    let overhead = format_overhead_note(manifest, timings, &names);
    (!times.puzzles.is_empty())
        .then(|| format!("Times are over those of {puzzles} that each algorithm solved.{overhead}"))
}

fn build_summary_table(
    algorithms: &[String],
    summary: &Summary,
    times: &Times,
    timings: &[Timing],
) -> Table {
    let mut table = Table::default();
    let overall = summary.compute_total();
    for (algorithm, name) in algorithms.iter().enumerate() {
        let tally = summary.get_tally(algorithm);
        // A count that is 0 for every algorithm leaves its column blank, and the column is then dropped.
        let count_if_any =
            |count: fn(&Tally) -> u64| Cell::count((count(&overall) > 0).then(|| count(&tally)));
        let overhead = Overhead::find(timings, name);
        let [time, overhead, mark] = Cell::time_with_overhead(
            times.compute_median(algorithm),
            overhead.map(|overhead| overhead.median_ns),
            overhead.is_some_and(|overhead| overhead.dominates_median),
        );
        table.push_with_headings([
            ("algorithm", Cell::text(name)),
            ("objective", Cell::text(tally.objective())),
            ("solved", Cell::count(Some(tally.solved()))),
            ("cut off", count_if_any(|rows| rows.count_status(Status::CutOff))),
            ("local minimum", count_if_any(|rows| rows.count_status(Status::LocalMinimum))),
            ("passed", Cell::count(Some(tally.passed()))),
            ("skipped", count_if_any(|rows| rows.count_verdict(Verdict::Skipped))),
            ("unverified", count_if_any(|rows| rows.count_verdict(Verdict::Unverified))),
            ("failed", Cell::count(Some(tally.failed()))),
            ("mean moves", Cell::mean(tally.means().moves)),
            ("mean water", Cell::mean(tally.means().water)),
            ("mean price", Cell::mean(tally.means().price)),
            ("mean expanded", Cell::mean(tally.mean_expanded())),
            ("median time", time),
            ("overhead", overhead),
            ("dominated by", mark),
        ]);
    }
    table.without_blank_columns()
}

fn build_slowdowns(stats: &RunStatistics) -> TitledTable {
    let (table, note) = stats.manifest.gate.as_ref().map_or_default(|gate| {
        let slowdowns = gate.list_slowdowns(&stats.algorithms, &stats.scaling);
        (build_slowdown_table(&slowdowns, gate.max_slowdown), describe_ratios(&gate.baseline))
    });
    TitledTable {
        name: SLOWDOWNS,
        title: "Time over the baseline",
        note,
        table,
        remarks: Vec::new(),
    }
}

fn build_heuristics(stats: &RunStatistics) -> TitledTable {
    let mut table = Table::default();
    for audit in &stats.audits {
        table.push_with_headings([
            ("heuristic", Cell::text(&audit.heuristic)),
            ("expression", Cell::text(&audit.expression)),
            ("puzzles", Cell::count(Some(audit.puzzles))),
            ("inadmissible", Cell::count(Some(audit.inadmissible))),
            ("inconsistent", Cell::count(Some(audit.inconsistent))),
            ("suboptimal", Cell::count(Some(audit.suboptimal))),
            ("mean ratio", Cell::mean(audit.ratio.mean())),
        ]);
    }
    let remarks = stats.audits.iter().map(|audit| describe_audit(audit).join(" ")).collect();
    let note = "Counts of puzzles. Suboptimal is where A* misses the best plan with it, and the ratio is of its estimate to the true distance.";
    TitledTable { name: HEURISTICS, title: "Heuristics", note: note.to_owned(), table, remarks }
}

fn build_hardest(stats: &RunStatistics) -> TitledTable {
    let mut table = Table::default();
    for (case, best) in &stats.hardest {
        let headings = ["fewest moves", "least water", "least moved"];
        let optima = headings.into_iter().zip(best.standard().map(Cell::count));
        table.push_with_headings(create_puzzle_cells(case).into_iter().chain(optima));
    }
    let table = table.without_blank_columns();
    let note = "Those whose shortest plan is longest, with the reference's optimum of each cost. The same jugs in another order are listed once.".to_owned();
    TitledTable { name: HARDEST, title: "Hardest puzzles", note, table, remarks: Vec::new() }
}

fn build_failures(stats: &RunStatistics) -> TitledTable {
    let mut table = Table::default();
    for (case, algorithm, finding) in &stats.failures {
        let cost = match finding.verdict {
            Verdict::WrongKey => case.get_objective_cost(),
            _ => finding.objective.unwrap_or_default(),
        };
        table.push_with_headings(create_puzzle_cells(case).into_iter().chain([
            ("algorithm", Cell::text(&stats.algorithms[*algorithm])),
            ("verdict", Cell::text(finding.verdict)),
            ("cost", Cell::text(cost.name())),
            ("answer", Cell::count(finding.costs.get(cost))),
            ("optimum", Cell::count(finding.best.get(cost))),
            ("key", Cell::text(case.expected.as_ref().map_or_default(|key| key.to_key()))),
        ]));
    }
    let table = table.without_blank_columns();
    let listed = format_count(stats.failures.len(), "failure");
    let failed = format_thousands(stats.summary.compute_total().failed());
    let note = format!("The {listed} on the smallest puzzles, out of {failed}.");
    TitledTable { name: FAILURES, title: "Failures", note, table, remarks: Vec::new() }
}

/// Blank where the puzzle has the default, so that a column of defaults disappears.
fn create_puzzle_cells(case: &Case) -> [(&'static str, Cell); 6] {
    let setup = case.puzzle.setup();
    let start = (!setup.starts_empty()).then(|| join(setup.start(), " "));
    let rules = (setup.rules() != Rules::ALL).then(|| join(setup.rules().names(), " "));
    [
        ("name", Cell::text(case.name.as_deref().unwrap_or_default())),
        ("capacities", Cell::text(join(setup.capacities(), " "))),
        ("start", Cell::text(start.unwrap_or_default())),
        ("rules", Cell::text(rules.unwrap_or_default())),
        ("avoid", Cell::text(join(setup.avoided().iter().map(|state| format_tuple(state)), " "))),
        ("target", Cell::text(case.puzzle.goal().to_string().replace(',', " "))),
    ]
}
