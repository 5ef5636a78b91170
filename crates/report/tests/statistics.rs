//! The numbers behind the charts and sentences, against values worked out by hand from a few rows.

use std::fs;

use waterjug_charts::{Body, Size};
use waterjug_report::{Cell, Report, ReportOptions, Table};
use waterjug_runs::{FORMAT, Kind, Manifest, Run, SCALING, ScalingCounts};

/// `dfs` gives up on the fourth puzzle. No row has the least water of the second's shortest plans.
const RESULTS: &str = "\
a,b,start,rules,target,minimize,algorithm,objective,status,moves,water,moved,expanded,generated,stored,best_moves,best_water,best_moved,shortest_plan_water,verdict
4,3,0 0,fill empty pour,2,,ucs,water,solved,4,6,10,8,20,9,4,6,10,6,optimal
4,3,0 0,fill empty pour,2,,dfs,none,solved,6,10,18,6,12,7,4,6,10,6,valid
5,3,0 0,fill empty pour,4,,ucs,water,solved,8,9,23,13,46,15,6,9,19,10,optimal
5,3,0 0,fill empty pour,4,,dfs,none,solved,6,12,19,10,24,11,6,9,19,10,valid
5,3,0 0,fill empty pour,3,,ucs,water,solved,1,3,3,1,2,3,1,3,3,3,optimal
5,3,0 0,fill empty pour,3,,dfs,none,solved,10,8,8,2,2,3,1,3,3,3,valid
5,3,0 0,fill empty pour,1,,ucs,water,solved,4,6,11,7,22,9,4,6,11,6,optimal
5,3,0 0,fill empty pour,1,,dfs,none,gave_up,,,,900,900,900,4,6,11,6,skipped
5,3,0 0,fill empty pour,9,,ucs,water,impossible,,,,0,0,0,,,,,confirmed
5,3,0 0,fill empty pour,9,,dfs,none,impossible,,,,0,0,0,,,,,confirmed
";
const TIMING: &str = "\
a,b,start,rules,target,minimize,algorithm,status,median_ns,min_ns,max_ns,batch,rounds,rung,peak_bytes
4,3,0 0,fill empty pour,2,,ucs,solved,400,1,999,1,1,,
4,3,0 0,fill empty pour,2,,dfs,solved,100,1,999,1,1,,
5,3,0 0,fill empty pour,4,,ucs,solved,200,1,999,1,1,,
5,3,0 0,fill empty pour,4,,dfs,solved,300,1,999,1,1,,
5,3,0 0,fill empty pour,1,,ucs,solved,9000,1,9999,1,1,,
";

fn read_fixture(selected: &[&str]) -> Report {
    read_sweep(RESULTS, TIMING, selected)
}

fn read_sweep(results: &str, timing: &str, selected: &[&str]) -> Report {
    read_run(Kind::Sweep, results, timing, None, selected)
}

fn read_run(
    kind: Kind,
    results: &str,
    timing: &str,
    scaling: Option<&str>,
    selected: &[&str],
) -> Report {
    let directory = tempfile::tempdir().unwrap();
    let manifest = Manifest {
        format: FORMAT,
        kind,
        algorithms: vec!["ucs".into(), "dfs".into()],
        jugs: 2,
        scaling: scaling.map(|_| ScalingCounts { answers: 2, passed: 2, failed: 0 }),
        ..Manifest::default()
    };
    let rows = results.lines().count() as u64 - 1;
    let manifest = Manifest { rows, puzzles: rows / 2, complete: true, ..manifest };
    fs::write(directory.path().join("run.json"), serde_json::to_string(&manifest).unwrap())
        .unwrap();
    fs::write(directory.path().join("results.csv"), results).unwrap();
    fs::write(directory.path().join("timing.csv"), timing).unwrap();
    fs::write(directory.path().join(SCALING), scaling.unwrap_or_default()).unwrap();
    let options = ReportOptions {
        algorithms: selected.iter().map(|&name| name.to_owned()).collect(),
        ..ReportOptions::default()
    };
    Report::read(&Run::open(directory.path()).unwrap(), options).unwrap()
}

fn get_body(report: &Report, name: &str) -> Body {
    report.charts().iter().find(|chart| chart.name == name).unwrap().chart.body.clone()
}

/// The points of each series of one panel.
fn get_points(report: &Report, name: &str, panel: usize) -> Vec<Vec<(f64, f64)>> {
    let Body::Panels(panels) = get_body(report, name) else { panic!("{name} has no panels") };
    panels[panel].series.iter().map(|series| series.points.clone()).collect()
}

fn get_rows(report: &Report, name: &str, panel: usize) -> Vec<Vec<f64>> {
    let Body::Rows(panels) = get_body(report, name) else { panic!("{name} has no rows") };
    panels[panel]
        .rows
        .iter()
        .map(|(_, values)| values.iter().map(|value| value.round()).collect())
        .collect()
}

#[test]
fn line_omits_capacities_with_give_ups() {
    let report = read_fixture(&[]);
    assert_eq!(
        get_points(&report, "moves", 0),
        [vec![(4.0, 4.0), (5.0, 13.0 / 3.0)], vec![(4.0, 6.0)]]
    );
    assert_eq!(get_points(&report, "moves", 1), [vec![(4.0, 4.0), (5.0, 8.0)], vec![(4.0, 6.0)]]);
    assert_eq!(get_points(&report, "water", 0), [vec![(4.0, 6.0), (5.0, 6.0)], vec![(4.0, 10.0)]]);
    assert_eq!(
        get_points(&report, "expanded", 0),
        [vec![(4.0, 8.0), (5.0, 7.0)], vec![(4.0, 6.0)]]
    );
    assert_eq!(get_points(&report, "stored", 1), [vec![(4.0, 9.0), (5.0, 15.0)], vec![(4.0, 7.0)]]);
}

#[test]
fn statistics_are_independent_of_other_algorithms() {
    let (both, alone) = (read_fixture(&[]), read_fixture(&["ucs"]));
    for chart in ["moves", "water", "expanded", "cactus"] {
        assert_eq!(get_points(&both, chart, 0)[0], get_points(&alone, chart, 0)[0], "{chart}");
    }
    assert_eq!(get_rows(&both, "time", 0)[0], get_rows(&alone, "time", 0)[0]);
}

#[test]
fn gaps_and_trade_off_use_reference_optimum() {
    let report = read_fixture(&[]);
    // In moves, ucs has 1, 1.33, 1 and 1 times the optimum. dfs has 1.5, 1 and 10, and gives up.
    assert_eq!(
        get_rows(&report, "optimality", 0),
        [[75.0, 0.0, 25.0, 0.0, 0.0, 0.0, 0.0, 0.0], [25.0, 0.0, 25.0, 0.0, 0.0, 25.0, 25.0, 0.0]]
    );
    assert_eq!(
        get_rows(&report, "optimality", 1),
        [[100.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 25.0, 25.0, 25.0, 0.0, 25.0, 0.0]]
    );
    assert_eq!(get_points(&report, "trade-off", 0), [[(4.0, 0.0), (5.0, 100.0 / 3.0)]]);
    assert_eq!(get_points(&report, "trade-off", 1), [[(2.0, 1.0)]]);
}

#[test]
fn heatmaps_have_a_cell_for_each_pair() {
    let cells = |name| {
        if let Body::Heatmap(heatmap) = get_body(&read_fixture(&[]), name) {
            heatmap.cells
        } else {
            Vec::new()
        }
    };
    assert_eq!(cells("hardest"), [([4, 3], Some(4.0)), ([5, 3], Some(6.0))]);
    assert_eq!(cells("measurable"), [([4, 3], Some(100.0)), ([5, 3], Some(75.0))]);
}

#[test]
fn box_plot_covers_only_solved_puzzles() {
    let report = read_fixture(&[]);
    assert_eq!(
        get_rows(&report, "time", 0),
        [[220.0, 300.0, 400.0, 4700.0, 8140.0], [110.0, 150.0, 200.0, 250.0, 290.0]]
    );
}

#[test]
fn time_charts_count_give_up_as_unsolved() {
    let report = read_fixture(&[]);
    let third = 100.0 / 3.0;
    let profile = get_points(&report, "profile", 0);
    assert_eq!(profile[0].last(), Some(&(4.4, 100.0)));
    assert_eq!(profile[1], [(1.0, third), (1.5, third), (1.5, 2.0 * third), (4.4, 2.0 * third)]);
    assert_eq!(
        get_points(&report, "cactus", 0),
        [vec![(1.0, 200.0), (2.0, 600.0), (3.0, 9600.0)], vec![(1.0, 100.0), (2.0, 400.0)]]
    );
    assert_eq!(
        get_points(&report, "scatter", 0),
        [[(400.0, 100.0), (200.0, 300.0), (9000.0, f64::INFINITY)]]
    );
}

/// Where each line of the performance profile ends.
fn get_solved_percentages(report: &Report) -> Vec<f64> {
    get_points(report, "profile", 0).iter().map(|line| line.last().unwrap().1.round()).collect()
}

#[test]
fn profile_counts_untimed_puzzle_as_unsolved() {
    let results = RESULTS
        .replace("solved,4,6,11,7,22,9,4,6,11,6,optimal", "gave_up,,,,9,9,9,4,6,11,6,skipped");
    let timing = TIMING.trim_end().rsplit_once('\n').unwrap().0;
    assert_eq!(get_solved_percentages(&read_sweep(&results, timing, &[])), [67.0, 67.0]);
}

#[test]
fn wrong_answer_counts_as_failure_everywhere() {
    let results = RESULTS.replace(
        "ucs,water,solved,1,3,3,1,2,3,1,3,3,3,optimal",
        "ucs,water,solved,,,,1,2,3,1,3,3,3,missed_goal",
    );
    let timing = format!("{TIMING}5,3,0 0,fill empty pour,3,,ucs,solved,1,1,1,1,1,,\n");
    let report = read_sweep(&results, &timing, &[]);

    assert_eq!(get_rows(&report, "optimality", 1)[0], [75.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 25.0]);
    assert_eq!(get_solved_percentages(&report), [75.0, 50.0]);
    assert_eq!(get_points(&report, "cactus", 0)[0][0], (1.0, 200.0));
    let Body::Panels(panels) = get_body(&report, "moves") else { panic!("moves has no panels") };
    let caveats: Vec<&str> =
        panels[0].series.iter().map(|line| line.label.caveat.as_str()).collect();
    assert_eq!(caveats, ["failed 1", "gave up on 1"]);

    let findings = get_findings(&report).join("\n");
    assert!(
        findings.starts_with("Do not rely on ucs and dfs. Of 5 puzzles, ucs failed 1;"),
        "{findings}"
    );
    assert!(!findings.contains("use ucs") && !findings.contains("use dfs"), "{findings}");
}

#[test]
fn plan_for_impossible_puzzle_counts_as_failure() {
    let results = RESULTS.replace(
        "ucs,water,impossible,,,,0,0,0,,,,,confirmed",
        "ucs,water,solved,,,,0,0,0,,,,,false_possible",
    );
    let timing = format!("{TIMING}5,3,0 0,fill empty pour,9,,ucs,solved,1,1,1,1,1,,\n");
    let report = read_sweep(&results, &timing, &[]);
    assert_eq!(get_rows(&report, "optimality", 1)[0], [80.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 20.0]);
    assert_eq!(get_solved_percentages(&report), [100.0, 67.0]);
}

#[test]
fn advice_ignores_failures_of_other_algorithms() {
    let results = RESULTS.replace(
        "dfs,none,impossible,,,,0,0,0,,,,,confirmed",
        "dfs,none,solved,,,,0,0,0,,,,,false_possible",
    );
    assert!(
        get_findings(&read_sweep(&results, TIMING, &[]))[2]
            .starts_with("For the least water, use ucs.")
    );
}

fn get_findings(report: &Report) -> Vec<String> {
    report
        .findings()
        .iter()
        .map(|finding| format!("{} {}", finding.claim, finding.evidence))
        .collect()
}

#[test]
fn findings_match_chart_values() {
    assert_eq!(
        get_findings(&read_fixture(&[])),
        [
            "Do not rely on dfs. Of 5 puzzles, dfs gave up on 1.",
            "None of these can be trusted for the fewest moves. For huge jugs, use bezout. The closest is ucs, which found a best plan in 75.0% of 4 puzzles.",
            "For the least water, use ucs. For huge jugs, use bezout with --minimize water. Only ucs had the least water throughout, in 4 puzzles.",
            "Use dfs only if any plan will do. Its plans average 2.00× the fewest moves, and it finds a shortest one in 25.0% of the puzzles.",
            "Saving water can cost moves. In 25.0% of 4 puzzles, the least water takes extra moves: 2 on average, and at most 2. It saves 1 water on average, and at most 1.",
        ]
    );
}

#[test]
fn long_plan_warning_skips_water_objective() {
    let results = RESULTS.replace("ucs,water,solved,8,9", "ucs,water,solved,80,9");
    assert!(
        !get_findings(&read_sweep(&results, TIMING, &["ucs"]))
            .concat()
            .contains("any plan will do")
    );
}

#[test]
fn advice_prefers_faster_optimal_algorithm() {
    let rows: Vec<&str> = RESULTS.lines().take(3).collect();
    let results = rows.join("\n").replace("solved,6,10,18", "solved,4,6,10");
    let advice = &get_findings(&read_sweep(&results, TIMING, &[]))[0];
    assert!(advice.starts_with("None of these guarantees the fewest moves"), "{advice}");

    let results = results.replace(",water,solved", ",moves,solved").replace(",none,", ",moves,");
    assert_eq!(
        get_findings(&read_sweep(&results, TIMING, &[]))[0],
        "For the fewest moves, use dfs. For huge jugs, use bezout. \
         Here ucs and dfs had the fewest moves throughout, in 1 puzzle. \
         In the median, dfs takes 100 ns, and ucs 4.00× as long."
    );
    let svg = read_sweep(&results, TIMING, &[])
        .charts()
        .iter()
        .find(|chart| chart.name == "moves")
        .unwrap()
        .chart
        .to_svg(Size::default());
    assert!(svg.unwrap().contains("ucs = dfs"));
}

#[test]
fn advice_names_fastest_algorithm_at_scale() {
    let rows: Vec<&str> = RESULTS.lines().take(3).collect();
    let results = rows.join("\n").replace("none,solved,6,10,18", "moves,solved,4,6,10");
    let results = results.replace(",water,solved", ",moves,solved");
    let format_row = |algorithm, nanoseconds| {
        format!("97,89,0 0,fill empty pour,4,,{algorithm},solved,{nanoseconds},1,1,1,1,100,\n")
    };
    let scaling =
        [TIMING.lines().next().unwrap(), "\n", &format_row("ucs", 500), &format_row("dfs", 9000)]
            .concat();
    let report = read_run(Kind::Sweep, &results, TIMING, Some(&scaling), &[]);
    let advice = &report.findings()[0];
    assert_eq!(
        advice.claim,
        "For the fewest moves, use dfs on puzzles this small, and ucs on larger ones. \
         For huge jugs, use bezout."
    );
    assert!(advice.evidence.ends_with("At a capacity of 100, ucs takes 500 ns and dfs 9 µs."));
}

#[test]
fn times_that_overhead_dominates_decide_nothing() {
    let rows: Vec<&str> = RESULTS.lines().take(3).collect();
    let results = rows.join("\n").replace("none,solved,6,10,18", "moves,solved,4,6,10");
    let results = results.replace(",water,solved", ",moves,solved");
    // `ucs` stands for a program that takes 1 ms to start.
    let format_rows = |size: &str, program_ns: u64, built_in_ns: u64| {
        let puzzle = "4,3,0 0,fill empty pour,2,";
        format!(
            "{puzzle},ucs,solved,{program_ns},1,1,1,1,{size},,1000000\n\
             {puzzle},dfs,solved,{built_in_ns},1,1,1,1,{size},,\n"
        )
    };
    let header = TIMING.lines().next().unwrap().to_owned() + ",overhead_ns\n";
    let timing = header.clone() + &format_rows("", 1_000_000, 100);
    for (program_ns, choice) in [(6_000_000, "dfs or ucs"), (50_000_000, "dfs")] {
        let (small, large) =
            (format_rows("10", 1_000_000, 100), format_rows("1000", program_ns, 4_000_000));
        let scaling = [&*header, &small, &large].concat();
        let report = read_run(Kind::Sweep, &results, &timing, Some(&scaling), &[]);
        assert_eq!(
            report.findings()[0].claim,
            format!("For the fewest moves, use {choice}. For huge jugs, use bezout.")
        );
        assert!(report.charts().iter().all(|chart| chart.name != "scatter"));
    }
}

#[test]
fn scaling_chart_has_medians_band_and_slope() {
    let row = |algorithm, size: u64, nanoseconds: u64| {
        format!(
            "{size},{size},0 0,fill empty pour,4,,{algorithm},solved,{nanoseconds},1,1,1,1,{size},\n"
        )
    };
    let mut timing = TIMING.lines().next().unwrap().to_owned() + "\n";
    for size in [10, 100, 1000] {
        timing.extend([1, 2, 7].map(|factor| row("ucs", size, factor * size * size)));
        timing += &row("dfs", size, 50);
    }
    let report = read_run(Kind::Bench, RESULTS, &timing, None, &[]);
    let Body::Panels(panels) = get_body(&report, "scaling-time") else {
        panic!("it has no panels")
    };
    let ucs = &panels[0].series[0];
    assert_eq!((ucs.points[1], ucs.band[1]), ((100.0, 20_000.0), (10_000.0, 70_000.0)));
    assert_eq!(
        [&ucs.label.caveat, &panels[0].series[1].label.caveat],
        ["slope 2.00", "slope 0.00"]
    );
    assert_eq!(
        report.findings()[0].claim,
        "With 2 jugs, larger capacities slow ucs far more than dfs."
    );
}

#[test]
fn table_escapes_text_in_every_markup() {
    let mut table = Table::new(["name", "median time"]);
    table.push([Cell::text("=<b>|*a*\n\\input{x}_%"), Cell::time(Some(1500.0))]);
    assert!(table.to_markdown().ends_with("| =&lt;b&gt;\\|\\*a\\* \\\\input{x}\\_% | 1.5 µs |\n"));
    let latex = r"=\textless{}b\textgreater{}\textbar{}{*}a{*} \textbackslash{}input\{x\}\_\% & 1.5 $\mu$s \\";
    assert!(table.to_latex().contains(latex));
    assert_eq!(table.to_csv(), "name,median_time_ns\n'=<b>|*a* \\input{x}_%,1500\n");
}
