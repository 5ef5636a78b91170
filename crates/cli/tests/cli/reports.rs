//! The report of unusual runs.

use std::fs;

use crate::{TestDirectory, assert_contains};

/// Sweeps with `options`, and returns the names of the charts drawn, and the page.
#[track_caller]
fn sweep_and_report(directory: &TestDirectory, code: i32, options: &str) -> (String, String) {
    directory.assert_exit_code(code, &format!("sweep {options} --no-report --out run --overwrite"));
    directory.assert_exit_code(0, "report run --formats svg");
    let mut charts = Vec::new();
    for path in fs::read_dir(directory.path("run/plots"))
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "svg"))
    {
        assert!(path.with_extension("csv").exists(), "{}", path.display());
        let svg = fs::read_to_string(&path).unwrap();
        assert!(
            svg.len() < 2_000_000 && !svg.contains("NaN") && !svg.contains("inf"),
            "{}",
            path.display()
        );
        charts.push(path.file_stem().unwrap().display().to_string());
    }
    charts.sort();
    (charts.join(" "), directory.read("run/report.html"))
}

#[test]
fn report_has_applicable_charts_and_explains_omissions() {
    let directory = TestDirectory::new();
    let runs = [
        (
            "--max 1",
            "cactus expanded max-frontier moves optimality profile scatter stored time water",
            "only one pair of capacities",
        ),
        (
            "--max 5 --algorithms all --no-timing",
            "expanded hardest max-frontier measurable moves optimality stored trade-off water",
            "the run has no times",
        ),
        (
            "--max 3 --algorithms bfs",
            "cactus expanded hardest max-frontier measurable moves optimality stored time water",
            "the times of two algorithms",
        ),
        (
            "--max 5 --jugs 3 --goal total --no-timing",
            "expanded max-frontier moves optimality stored trade-off water",
            "bezout solved none",
        ),
        (
            "--max 4 --start full,0,0 --rules pour --no-timing",
            "expanded max-frontier moves optimality stored",
            "never takes an extra move",
        ),
        ("--max 3 --targets 9", "measurable", "no algorithm solved any puzzle"),
        (
            "--max 300 --sample 900 --no-timing",
            "expanded max-frontier moves optimality stored trade-off water",
            "not a selection",
        ),
    ];
    for (options, expected, reason) in runs {
        let (charts, page) = sweep_and_report(&directory, 0, options);
        assert_eq!(charts, expected, "{options}");
        assert_contains(&page, reason);
    }
}

#[test]
fn scaling_benchmark_is_verified_and_separate_from_results() {
    let directory = TestDirectory::new();
    assert_contains(
        &directory.assert_exit_code(0, "sweep --max 6 --out full"),
        "in the scaling benchmark, all were verified.",
    );
    directory.assert_exit_code(0, "sweep --max 6 --no-report --out bare");
    assert_eq!(directory.read("full/results.csv"), directory.read("bare/results.csv"));
    assert_contains(&directory.read("full/plots/scaling-time.svg"), "bezout (slope ");
    assert!(!directory.read("full/plots/expanded.svg").contains(">\nbezout\n<"));

    let page = directory.read("full/report.html");
    let parts =
        ["Passed.", "<h2>Summary", "<h2>Findings", "<h2>Contents", "<figure id=\"scaling-time"];
    assert!(parts.map(|part| page.find(part).unwrap()).is_sorted());
    assert!((1..=5).contains(&page.matches("<li><strong>").count()));
    // The hardest is 5 6 with target 3, and 6 5 is the same puzzle.
    let hardest = directory.read("full/tables/hardest.csv");
    assert!(hardest.contains("\n5 6,3,") && !hardest.contains("\n6 5,3,"));

    directory.assert_exit_code(0, "report full --no-titles --formats svg --out plain");
    assert!(!directory.read("plain/plots/moves.svg").contains("Moves against capacity"));
    assert_contains(&directory.read("plain/report.html"), ". Moves against capacity. Over the");

    directory.write(
        "full/run.json",
        directory.read("full/run.json").replace("\"failed\": 0", "\"failed\": 1"),
    );
    directory.assert_exit_code(1, "sweep --max 6 --out full --resume");
}

#[test]
fn large_heatmaps_and_huge_numbers_stay_small_and_finite() {
    let directory = TestDirectory::new();
    assert_contains(
        &sweep_and_report(&directory, 0, "--max 150 --targets 1 --algorithms bezout --no-timing").0,
        "hardest",
    );
    assert_contains(
        &sweep_and_report(
            &directory,
            0,
            "--capacities 1..3,1..500 --targets 1 --algorithms bezout --no-timing",
        )
        .1,
        "Each cell covers 1 × 4 pairs",
    );
    assert_contains(
        &sweep_and_report(
            &directory,
            4,
            "--max 1000000000000000000 --sample 5 --minimize water --algorithms bezout --no-timing",
        )
        .1,
        "Not fully checked",
    );
}

#[test]
fn report_leads_with_failures_and_escapes_names() {
    let directory = TestDirectory::new();
    directory.write(
        "set.csv",
        "name,a,b,target,expected\n<script>x</script> & 5%_,5,3,4,7\nright,4,3,2,4\n",
    );
    let (_, page) = sweep_and_report(&directory, 1, "--puzzles set.csv --no-timing");
    assert!(page.find("4 of 8 answers failed").unwrap() < page.find("<svg").unwrap());
    assert!(!page.contains("<script") && page.contains("x&#60;/script"));
    assert_contains(
        &directory.read("run/tables/failures.tex"),
        r"\& 5\%\_ & 5 3 & 4 & bfs & wrong\_key",
    );

    directory.assert_exit_code(0, "report run --title '<b>&' --algorithms bfs --size 500x300 --formats svg,png,pdf --out variant");
    let svg = directory.read("variant/plots/moves.svg");
    assert!(
        svg.contains("&lt;b&gt;&amp;: Moves")
            && svg.contains("width=\"500\"")
            && !svg.contains("dfs")
    );
    assert!(fs::read(directory.path("variant/plots/moves.pdf")).unwrap().starts_with(b"%PDF"));
    assert_eq!(directory.read("run/report.html"), page);
    directory.write("theirs/report.html", "precious");
    directory.assert_usage_error("report run --out theirs --overwrite", "not a report's");
    directory.assert_usage_error("report run --out variant", "--overwrite");
    directory.assert_usage_error("report run --algorithms astar", "it has bfs, dfs");
}

#[test]
fn advice_is_limited_to_measured_results() {
    let directory = TestDirectory::new();
    for (code, options, expected, unexpected) in [
        (4, "--algorithms bfs,ucs --max-states 12", "None of these can be trusted", "in 100% of"),
        (0, "--algorithms greedy,dfs", "None of these guarantees the fewest moves", "use greedy"),
        (0, "--algorithms dfs,bezout", "use bezout. The same goes for huge jugs.", "For huge jugs"),
        (0, "--algorithms bfs", "answers were verified", "For the fewest moves"),
        (0, "--minimize moved", "For the least water moved, use", "trusted for the least water"),
        (
            0,
            "--start full,0 --rules pour --algorithms bfs,ucs",
            "For the fewest moves",
            "For the least water",
        ),
        (0, "--only solvable", "keeps only solvable puzzles", r#"id="measurable""#),
    ] {
        let (_, page) =
            sweep_and_report(&directory, code, &format!("--max 8 --no-timing {options}"));
        assert_contains(&page, expected);
        assert!(!page.contains(unexpected), "{options}");
    }
}

#[test]
fn pdf_bytes_are_reproducible() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, "sweep --max 4 --no-timing --no-report --out run");
    let draw_pdf = |name: &str| {
        directory.assert_exit_code(0, &format!("report run --formats pdf --out {name}"));
        fs::read(directory.path(name).join("plots/moves.pdf")).unwrap()
    };
    let first = draw_pdf("first");
    assert!(first.starts_with(b"%PDF"));
    assert!(["second", "third", "fourth"].iter().all(|directory| draw_pdf(directory) == first));
}

/// `results.csv` with its rows sorted by one column, and with a column of notes.
fn sort_and_annotate(results: &str, column: usize) -> String {
    let mut lines: Vec<&str> = results.lines().collect();
    lines[1..].sort_by_key(|line| std::cmp::Reverse(line.split(',').nth(column).unwrap()));
    format!("\u{FEFF}{},notes\r\n", lines.join(",notes\r\n"))
}

#[test]
fn sorted_results_give_the_same_report() {
    let directory = TestDirectory::new();
    let sweep = "sweep --max 6 --no-timing --no-report --out run";
    let summary = directory.assert_exit_code(0, sweep);
    let results = directory.read("run/results.csv");
    directory.assert_exit_code(0, "report run --formats svg --out original");
    for column in [1, 4, 6, 9, 12] {
        directory.write("run/results.csv", sort_and_annotate(&results, column));
        directory.assert_exit_code(0, "report run --formats svg");
        assert!(
            directory.read("run/report.html") == directory.read("original/report.html"),
            "{column}"
        );
        let resumed = directory.assert_exit_code(0, &format!("{sweep} --resume"));
        assert_contains(&resumed, summary.split("The run is in").next().unwrap());
    }
}

#[test]
fn edited_results_never_pass() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, "sweep --max 6 --no-timing --no-report --out run");
    let results = directory.read("run/results.csv");
    directory.write("run/results.csv", results.replacen(",solved,4,", ",solved,3,", 1));
    directory.assert_exit_code(0, "report run --formats svg");
    assert_contains(
        &directory.read("run/report.html"),
        "Not fully checked.</strong>\nValues in results.csv",
    );

    directory.write("run/results.csv", format!("{results}{}\n", results.lines().last().unwrap()));
    directory.assert_usage_error("report run", "it has 645 rows, but the run wrote 644");
    directory.write("run/results.csv", results.replacen("\n1,1,", "\n9,1,", 1));
    directory.assert_usage_error("report run", "it has 162 puzzles, but the run wrote 161");
}

#[test]
fn trade_off_uses_the_least_water_among_the_shortest_plans() {
    let directory = TestDirectory::new();
    assert_contains(
        &directory.assert_exit_code(0, "compare 11 11 12 --target 6 --no-timing"),
        "The shortest plan (20 moves, 22 water) is not the least-water plan (22 moves, 17 water).",
    );
    let (_, page) =
        sweep_and_report(&directory, 0, "--capacities 11,11,12 --targets 6 --no-timing");
    assert_contains(&page, "It saves 5 water on average");
}

#[test]
fn scatter_pairs_each_algorithm_with_its_peer() {
    let directory = TestDirectory::new();
    for (algorithm, peer) in [("ucs", "pathfinding-dijkstra"), ("bezout", "pathfinding-bfs")] {
        let (_, page) = sweep_and_report(
            &directory,
            0,
            &format!("--max 3 --algorithms {algorithm},dfs,{peer}"),
        );
        assert_contains(&page, &format!("{algorithm} is faster than {peer}"));
    }
}

#[test]
fn check_report_is_about_the_checked_solver() {
    let directory = TestDirectory::new();
    let command = crate::check::check("--batch --no-timing --name mine --out run", "moves shallow");
    let terminal = directory.assert_exit_code(1, &command);
    let page = directory.read("run/report.html");
    let passed = terminal.strip_prefix("mine: ").unwrap().split(' ').next().unwrap();
    assert_contains(&page, &format!("Failed.</strong>\nmine passed {passed} of 463 puzzles."));
    let (_, failure) = terminal.split_once("\n\n").unwrap();
    for line in failure.lines().take(4) {
        assert_contains(page.split("<h2>Summary").next().unwrap(), line.trim());
    }

    directory.assert_exit_code(0, "report run --formats svg --algorithms bfs --out alone");
    let get_bfs_row = |name: &str| {
        let summary = directory.read(&format!("{name}/tables/summary.csv"));
        let row = summary.lines().find(|line| line.starts_with("bfs,")).unwrap().to_owned();
        row.rsplit(',').take(3).collect::<Vec<_>>().join(",")
    };
    assert_eq!(get_bfs_row("run"), get_bfs_row("alone"));
    assert_contains(&directory.read("alone/report.html"), "This report omits mine, which failed");
}
