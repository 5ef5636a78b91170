//! `check`, on a sample solver with each of the usual faults.

use std::{process::Command, time::Duration};

use crate::{
    TestDirectory, assert_contains, copy_files, get_repository_root, programs::get_sample_solver,
};

pub fn check(options: &str, solver: &str) -> String {
    let program = get_sample_solver();
    format!("check {options} -- {} {solver}", shlex::try_quote(program.to_str().unwrap()).unwrap())
}

#[test]
fn correct_solvers_pass_in_every_form() {
    let directory = TestDirectory::new();
    for (form, read_as) in [
        ("moves", "moves"),
        ("states", "states"),
        ("cost", "cost"),
        ("yes-no", "yes-no"),
        ("one-zero", "yes-no"),
    ] {
        for mode in ["--max 1", "--batch --with-zero"] {
            assert_contains(
                &directory.assert_exit_code(0, &check(mode, form)),
                &format!("Answers were read as {read_as}:"),
            );
        }
    }
    directory.assert_exit_code(0, &check("--max 1", "states chatty"));
    directory.assert_exit_code(0, &check("--batch --allow-suboptimal", "moves dfs"));
}

#[test]
fn faults_report_smallest_puzzle_and_repeat_command() {
    let directory = TestDirectory::new();
    for (solver, verdict, smallest) in [
        ("moves dfs", "suboptimal", "1 2, target 1"),
        ("cost one-way", "suboptimal", "1 3, target 2"),
        ("states overflow", "illegal", "1 1, target 2"),
        ("yes-no parity", "false_possible", "3 3, target 1"),
        ("one-zero unbounded", "false_possible", "1 1, target 2"),
        ("cost zero", "false_impossible", "1 1, target 0"),
        ("states hang", "timeout", "3 5, target 4"),
        ("states crash", "crashed", "3 5, target 4"),
        ("states flood", "unreadable", "3 5, target 4"),
    ] {
        let timeout = if verdict == "timeout" { "--timeout 1.5" } else { "" };
        let report = directory.assert_exit_code(1, &check(&format!("--max 3 {timeout}"), solver));
        let heading =
            report.split(&format!("\n{verdict} × ")).nth(1).unwrap_or_else(|| panic!("{report}"));
        assert_contains(
            heading.lines().next().unwrap(),
            &format!("The smallest is jugs {smallest} in any jug."),
        );
        let repeat =
            heading.lines().find_map(|line| line.strip_prefix("  repeat:  waterjug ")).unwrap();
        assert_contains(&directory.assert_exit_code(1, repeat), &format!("\n{verdict} × 1."));
    }
}

#[test]
fn edge_cases_ignore_max() {
    assert_contains(
        &TestDirectory::new().assert_exit_code(1, &check("--max 1 --batch", "yes-no parity")),
        "jugs 6 9, target 1",
    );
}

#[test]
fn always_failing_program_stops_early() {
    let directory = TestDirectory::new();
    let report = directory.assert_exit_code(
        1,
        &check("--out run --name '=<mine>' --junit junit.xml --no-timing", "cost gibberish"),
    );
    assert_contains(&report, "Stopped early after 100 failures in a row; 363 puzzles not tried.");
    assert_contains(&directory.read("junit.xml"), "tests=\"463\"");
    assert_eq!(directory.read("junit.xml").matches("<failure ").count(), 100);
    assert_eq!(directory.read("run/results.csv").matches(",'=<mine>,").count(), 463);
    assert_contains(&directory.assert_exit_code(1, "diff run run"), "100 regressions");
    assert_contains(
        &directory.assert_exit_code(1, &check("--timeout 0.05", "cost always-hang")),
        "Stopped early after 10 failures in a row",
    );
}

#[test]
fn batch_mistakes_are_named() {
    let directory = TestDirectory::new();
    assert_contains(
        &directory.assert_exit_code(
            1,
            &check("--batch --capacities 5,3 --target 4 --timeout 0.5", "cost no-flush"),
        ),
        "flush each answer",
    );
    assert_contains(
        &directory
            .assert_exit_code(1, &check("--batch --capacities 5,3 --target 4", "states chatty")),
        "extra lines",
    );
}

#[test]
fn orphaned_children_are_killed() {
    let directory = TestDirectory::new();
    // The control: the same child, started outside a check, lives to write its file.
    let mut control = Command::new(get_sample_solver())
        .args(["linger", "control"])
        .current_dir(directory.path(""))
        .spawn()
        .unwrap();
    directory.assert_exit_code(
        0,
        &check("--capacities 3,5 --target 4 --answer cost", "cost orphan survivor"),
    );
    let hangs = "cost orphan-and-hang survivor";
    directory.assert_exit_code(1, &check("--capacities 3,5 --target 4 --timeout 0.3", hangs));
    std::thread::sleep(Duration::from_millis(1500));
    assert!(control.wait().unwrap().success() && directory.path("control").exists());
    assert!(!directory.path("survivor").exists());
}

#[test]
fn check_requires_executable_and_placeholders() {
    let directory = TestDirectory::new();
    directory.write("mixed.csv", "a,b,target,rules\n5,3,4,\n5,3,4,fill pour\n");
    directory.assert_usage_error("check -- ./missing", "cannot start ./missing");
    directory.assert_usage_error(&check("--stdin '{a} {target}'", "cost"), "put {b} in");
    directory
        .assert_usage_error(&check("--stdin '{a} {b} {t}'", "cost"), "{t}, which means nothing");
    directory
        .assert_usage_error(&check("--multi-case --header '{n}'", "cost"), "{n} means nothing");
    directory.assert_usage_error(&check("--puzzles mixed.csv", "cost"), "differ in their rules");
    directory.assert_usage_error(&check("--batch", "cost {a}"), "move the placeholders");
}

#[test]
fn multi_case_uses_one_process() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &check("--multi-case --header '{count}'", "cost no-flush"));
    directory.assert_exit_code(0, &check("--multi-case", "moves"));
    directory.assert_exit_code(
        0,
        &check("--multi-case --footer '0 0 0' --answer-end success", "lines footer"),
    );
    assert_contains(
        &directory.assert_exit_code(1, &check("--multi-case --max 1", "lines")),
        "--answer-end names",
    );
    let report = directory.assert_exit_code(1, &check("--multi-case", "states crash"));
    assert_contains(&report, "crashed × 1. The smallest is jugs 3 5, target 4");
}

#[test]
fn state_leak_between_puzzles_is_reported() {
    let directory = TestDirectory::new();
    for (mode, fault) in
        [("--multi-case", "tires"), ("--multi-case", "wears-out"), ("--batch", "tires")]
    {
        let report = directory.assert_exit_code(1, &check(mode, &format!("cost {fault}")));
        assert_contains(&report, "fails only after other puzzles");
    }
    assert!(
        !directory
            .assert_exit_code(1, &check("--multi-case", "cost one-way"))
            .contains("only after")
    );
}

#[test]
fn failure_shows_annotated_output_and_hint() {
    let directory = TestDirectory::new();
    let report = directory.assert_exit_code(1, &check("--batch", "german"));
    assert_contains(&report, "The smallest is jugs 1 1, target 1 in any jug.");
    assert_contains(&report, "output:  lösbar  ← skipped");
    assert_contains(&report, "add --possible 'lösbar'");
    directory.assert_exit_code(
        0,
        &check("--batch --possible lösbar --impossible 'nicht lösbar'", "german"),
    );

    assert_contains(
        &directory.assert_exit_code(1, &check("--max 1", "cost exit-code")),
        "add --impossible-exit 3",
    );
    directory.assert_exit_code(0, &check("--max 1 --impossible-exit 3", "cost exit-code"));
    directory
        .assert_usage_error(&check(r"--state-pattern '(\d+)'", "states"), "1 group for 2 jugs");
}

#[cfg(unix)]
#[test]
fn sighup_ends_check_unless_ignored() {
    let directory = TestDirectory::new();
    let hangs_up = "check --capacities 5,3 --target 4 --answer cost -- sh -c 'kill -HUP $PPID; sleep 0.3; echo 6'";
    let exit_code = |launcher: &str| {
        let mut command = Command::new(launcher);
        command.arg(env!("CARGO_BIN_EXE_waterjug")).args(shlex::split(hangs_up).unwrap());
        command.current_dir(directory.path("")).output().unwrap().status.code()
    };
    assert_eq!(exit_code("nohup"), Some(0));
    // The tests may themselves be running under nohup.
    let survives = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    assert_eq!(exit_code("env"), Some(if survives { 0 } else { 129 }));
}

#[test]
fn program_that_always_says_no_fails_at_a_judges_sizes() {
    for goal in ["any", "total"] {
        let command = format!("check --goal {goal} --max 1000000000 --sample 20 -- echo NO");
        assert_contains(&TestDirectory::new().assert_exit_code(1, &command), "false_impossible × ");
    }
}

#[test]
fn sample_keeps_the_edge_cases_at_its_own_size() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(
        1,
        &check("--batch --max 40000 --sample 5 --out run --no-report", "yes-no parity"),
    );
    let results = directory.read("run/results.csv");
    for capacities in ["\n40000,40000,", "\n39999,40000,"] {
        assert_contains(&results, capacities);
    }
}

#[test]
fn yes_does_not_verify_a_cost_that_was_asked_for() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &check("--batch", "yes-no"));
    for cost in ["moves", "water"] {
        let report =
            directory.assert_exit_code(4, &check(&format!("--batch --minimize {cost}"), "yes-no"));
        assert_contains(&report, "204 unverified");
    }
}

#[test]
#[ignore = "needs Node.js"]
fn crash_in_node_shows_the_line_with_the_error() {
    let directory = TestDirectory::new();
    directory.write("crash.js", "console.log(findPlan());");
    let report =
        directory.assert_exit_code(1, "check --capacities 5,2 --target 1 -- node crash.js");
    assert_contains(&report, "ReferenceError: findPlan is not defined\n");
}

#[test]
fn stored_run_of_format_3_opens_whole() {
    let directory = TestDirectory::new();
    copy_files(
        &get_repository_root().join("crates/cli/tests/data/format-3"),
        &directory.path("old"),
    );
    directory.assert_exit_code(0, "report old --formats svg");
    let page = directory.read("old/report.html");
    for expected in ["1 of 5", "it says 2 moves, but the best plan takes 6 moves"] {
        assert_contains(&page, expected);
    }
    assert_contains(
        &directory.assert_exit_code(1, "diff old old"),
        "4 regressions; 25 rows matched.",
    );
    directory.assert_exit_code(
        1,
        "check --capacities 5,3 --targets 2..6 --out old --overwrite -- echo 2",
    );
}
