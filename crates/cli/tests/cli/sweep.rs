//! `sweep`, `merge`, `diff` and `bench`.

use crate::{TestDirectory, assert_contains, copy_files, get_repository_root};

const BARE: &str = "--no-timing --no-report";

#[test]
fn default_sweep_verifies_every_answer_and_leaves_a_whole_run() {
    let directory = TestDirectory::new();
    assert_contains(&directory.assert_exit_code(0, "sweep"), "All 73,780 answers were verified.");
    let results = directory.read("results/sweep-001/results.csv");
    assert_eq!(results.lines().count(), 73_781);
    assert_contains(
        &results,
        "\n5,3,0 0,fill empty pour,4,,ucs,water,solved,8,9,23,13,46,15,6,9,19,optimal,graph,10,3\n",
    );
    for file in [
        "summary.csv",
        "timing.csv",
        "report.html",
        "plots/moves.png",
        "plots/time.svg",
        "tables/summary.tex",
    ] {
        assert!(directory.path("results/sweep-001").join(file).is_file(), "{file}");
    }
}

#[test]
fn plans_too_long_to_replay_pass_by_arithmetic_and_spot_checks() {
    let directory = TestDirectory::new();
    let options = "--max 1000000000000 --sample 1000 --algorithms bezout";
    assert_contains(
        &directory.assert_exit_code(0, &format!("sweep {options} {BARE} --out run")),
        "only spot checks",
    );
    let results = directory.read("run/results.csv");
    assert_contains(&results, ",spot_checked,arithmetic,");
    assert_contains(&results, ",confirmed,arithmetic,");
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let directory = TestDirectory::new();
    let results = |threads: u8| {
        directory.assert_exit_code(
            0,
            &format!("sweep --max 14 --algorithms all {BARE} --threads {threads} --out {threads}"),
        );
        [
            directory.read(&format!("{threads}/results.csv")),
            directory.read(&format!("{threads}/summary.csv")),
        ]
    };
    assert_eq!(results(1), results(7));
}

#[test]
fn every_kind_of_set_passes() {
    let directory = TestDirectory::new();
    for (options, answers) in [
        ("--jugs 3 --max 4 --goal total --minimize moved", "1,440"),
        ("--capacities 0..3,7 --goal B --targets 0..8", "144"),
        ("--start full,0,0 --rules pour --max 3 --algorithms astar,iddfs", "144"),
        ("--max 1000 --sample 10 --seed 5", "40"),
        ("--max 3 --start 2,0 --targets 1", "24"),
    ] {
        assert_contains(
            &directory.assert_exit_code(0, &format!("sweep {options} {BARE}")),
            &format!("All {answers} answers"),
        );
    }
}

#[test]
fn exit_code_reports_run_status() {
    let directory = TestDirectory::new();
    directory.write("keys.csv", "name,a,b,target,expected\n=1+1,5,3,4,8\nright,5,3,2,2\n");
    assert_contains(
        &directory.assert_exit_code(1, &format!("sweep --puzzles keys.csv {BARE} --out keys")),
        "expects 8, but the best plan takes 6 moves",
    );
    assert_contains(&directory.read("keys/results.csv"), ",wrong_key,graph,10,3,'=1+1,8\n");
    directory.assert_exit_code(4, &format!("sweep --max 9 --max-states 5 {BARE}"));
    assert_contains(
        &directory.assert_exit_code(
            4,
            &format!("sweep --jugs 3 --max 2 --goal total --algorithms bezout {BARE}"),
        ),
        "Nothing was checked",
    );
}

#[test]
fn bad_options_are_refused_before_anything_is_written() {
    let directory = TestDirectory::new();
    directory.write("bad.csv", "a,b,target\n5,3,4\n5,2.5,4\n");
    directory.assert_usage_error("sweep --puzzles bad.csv", "bad.csv: line 3, column b");
    directory.assert_usage_error("sweep --max 100000", "--sample");
    directory.assert_usage_error("sweep --goal C", "there is no jug C");
    directory.assert_usage_error("sweep --algorithms bfs,nope", "choose from bfs");
    directory.assert_usage_error("sweep --shard 0/2", "I from 1");
    assert!(!directory.path("results").exists());
}

#[test]
fn overwrite_removes_only_the_old_run() {
    let directory = TestDirectory::new();
    directory.write("theirs/results.csv", "precious");
    for flag in ["", "--overwrite", "--resume"] {
        directory.assert_usage_error(&format!("sweep --out theirs {flag}"), "not a run's");
    }
    assert_eq!(directory.read("theirs/results.csv"), "precious");

    directory.assert_exit_code(0, "sweep --max 2 --out run --overwrite");
    directory.write("run/plots/mine.png", "precious");
    directory.assert_usage_error("sweep --max 3 --out run", "--overwrite");
    directory.assert_usage_error("sweep --goal C --out run --overwrite", "no jug C");
    directory.assert_exit_code(0, &format!("sweep --max 2 --out run --resume {BARE}"));
    assert!(
        directory.path("run/timing.csv").exists() && directory.path("run/plots/moves.svg").exists()
    );
    directory.assert_exit_code(0, &format!("sweep --max 3 --out run --overwrite {BARE}"));
    assert!(
        ["timing.csv", "plots/moves.svg", "tables", "report.html"]
            .iter()
            .all(|old| !directory.path("run").join(old).exists())
    );
    assert_eq!(directory.read("run/plots/mine.png"), "precious");
}

#[test]
fn shards_merge_into_exactly_the_single_run() {
    let directory = TestDirectory::new();
    directory.write("named.csv", "name,a,b,c,target\n\"=a,\nb\",5,3,,4\n,8,5,3,A=1 B=2\n");
    for (run, options) in [("range", "--max 16"), ("file", "--puzzles named.csv")] {
        directory.assert_exit_code(0, &format!("sweep {options} {BARE} --out {run}"));
        for index in 1..=3 {
            directory.assert_exit_code(
                0,
                &format!("sweep {options} --shard {index}/3 --out {run}{index}"),
            );
        }
        directory.assert_exit_code(0, &format!("merge {run}3 {run}1 {run}2 --out {run}-merged"));
        for file in ["results.csv", "summary.csv"] {
            assert!(
                directory.read(&format!("{run}/{file}"))
                    == directory.read(&format!("{run}-merged/{file}")),
                "{run}: {file}"
            );
        }
        assert!(
            directory.path(&format!("{run}-merged/report.html")).exists()
                && !directory.path(&format!("{run}1/report.html")).exists()
        );
    }

    directory.assert_usage_error("merge range1 range3 --out no", "shard 2/3 is missing");
    directory.assert_usage_error(
        "merge range1 range2 range3 ./range2 --out no",
        "given twice, as range2 and ./range2",
    );
    directory.assert_usage_error(
        "merge range1 range2 file3 --out no",
        "file3 is not from the same sweep",
    );
    directory.assert_usage_error(
        "merge range1 range2 range3 --out range2 --overwrite",
        "is one of the shards",
    );
    directory.write(
        "range3/results.csv",
        directory.read("range3/results.csv").trim_end().rsplit_once('\n').unwrap().0,
    );
    directory.assert_usage_error("merge range1 range2 range3 --out no", "does not have the rows");
    directory.write(
        "range2/run.json",
        directory.read("range2/run.json").replace("\"complete\": true", "\"complete\": false"),
    );
    directory.assert_usage_error("merge range1 range2 range3 --out no", "range2 is incomplete");
    assert!(!directory.path("no").exists());
}

/// The stored run is never made again: it stands for the runs that users have on their disks.
#[test]
fn stored_run_of_format_1_opens_and_a_newer_format_is_refused() {
    let directory = TestDirectory::new();
    copy_files(
        &get_repository_root().join("crates/cli/tests/data/format-1"),
        &directory.path("old"),
    );
    assert_contains(
        &directory.assert_exit_code(0, "diff old old"),
        "No regressions; 16 rows matched.",
    );
    directory.assert_exit_code(0, "report old --formats svg");
    assert_contains(
        &directory.read("old/tables/hardest.csv"),
        "fair shares,8 5 3,8 0 0,pour,4 4 0,7,0,22\n",
    );
    assert!(directory.path("old/plots/time.svg").exists());

    // Today's run of the same puzzles matches it row for row, whichever is taken as the newer.
    copy_files(&get_repository_root().join("examples"), &directory.path("examples"));
    directory
        .assert_exit_code(0, &format!("sweep --puzzles examples/puzzles.csv {BARE} --out new"));
    for runs in ["old new", "new old"] {
        assert_eq!(
            directory.assert_exit_code(0, &format!("diff {runs}")),
            "No regressions; 16 rows matched.\n"
        );
    }

    directory.write(
        "old/run.json",
        directory.read("old/run.json").replace("\"format\": 1", "\"format\": 4"),
    );
    for command in ["report old", "diff old old", "sweep --out old --overwrite"] {
        directory.assert_usage_error(command, "upgrade waterjug");
    }
}

#[test]
fn diff_fails_on_a_regression_and_can_write_markdown() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("sweep --max 4 {BARE} --out old"));
    directory.assert_exit_code(0, &format!("sweep --max 4 --no-precheck {BARE} --out new"));
    assert_contains(
        &directory.assert_exit_code(1, "diff old new --format markdown"),
        "| more states expanded | bfs | 10 | jugs 2 2, target 1 in any jug | expanded 0 → 4 |",
    );
    directory.write("cut/run.json", directory.read("old/run.json"));
    directory.write(
        "cut/results.csv",
        directory.read("old/results.csv").trim_end().rsplit_once('\n').unwrap().0,
    );
    assert_contains(&directory.assert_exit_code(1, "diff old cut"), "row gone missing");
    directory.assert_usage_error("diff cut old", "only 199 of its 200 rows");
    directory.assert_exit_code(0, "report cut --formats svg");
    assert_contains(&directory.read("cut/report.html"), "only 199 of the 200 rows");
    assert_contains(&directory.assert_exit_code(0, "diff new old"), "fewer states expanded");
    assert_contains(
        &directory.assert_exit_code(4, "diff old old --max-slowdown 2"),
        "times were not checked",
    );
}

#[test]
fn bench_runs_only_bezout_at_the_largest_size() {
    let directory = TestDirectory::new();
    let table = directory.assert_exit_code(0, "bench --jugs 2 --sample 1 --budget 0.000000001 --algorithms bfs,pathfinding-bfs --out dropped --no-report");
    assert_eq!(
        (table.matches('×').count(), directory.read("dropped/timing.csv").lines().count()),
        (3, 3)
    );
    assert_contains(
        &directory.assert_exit_code(
            0,
            "bench --jugs 2 --sample 1 --budget 100 --algorithms bezout --out top",
        ),
        "1e18  bezout",
    );
    assert!(directory.path("top/plots/scaling-time.svg").exists());
}

#[cfg(unix)]
#[test]
fn merge_joins_more_shards_than_it_may_have_files_open() {
    let directory = TestDirectory::new();
    let sweep = format!("sweep --max 8 --algorithms bfs {BARE}");
    directory.assert_exit_code(0, &format!("{sweep} --out whole"));
    for index in 1..=24 {
        directory.assert_exit_code(0, &format!("{sweep} --shard {index}/24 --out part-{index}"));
    }
    let merged = directory.run_limited("-n 16", "merge part-* --no-report --out merged");
    assert_eq!(merged.code, Some(0), "{merged:?}");
    assert_eq!(directory.read("merged/results.csv"), directory.read("whole/results.csv"));
}

#[test]
fn sample_of_huge_empty_range_is_refused() {
    let options = "--goal A --capacities 0,1..1000000000000 --sample 5";
    TestDirectory::new().assert_usage_error(&format!("sweep {options}"), "leave no puzzle");
}

#[test]
fn scaling_failure_is_a_regression() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, "sweep --max 3 --no-timing --no-report --out run");
    let mut manifest: serde_json::Value =
        serde_json::from_str(&directory.read("run/run.json")).unwrap();
    manifest["ladder"] = serde_json::json!({"answers": 5, "passed": 3, "failed": 2});
    directory.write("run/run.json", manifest.to_string());
    assert_contains(
        &directory.assert_exit_code(1, "diff run run"),
        "2 wrong answers in its scaling benchmark",
    );
}
