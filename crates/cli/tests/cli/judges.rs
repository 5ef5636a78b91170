//! `check --judge`, on a right and a wrong solution for each judge.

use crate::{TestDirectory, assert_contains, copy_files, get_repository_root};

fn create_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    copy_files(&get_repository_root().join("crates/cli/tests/data/judges"), &directory.path(""));
    directory
}

/// Checks the solution in `file`, and then each mutation of it: the text to replace, its
/// replacement, and the expected verdict.
#[track_caller]
fn assert_judged(options: &str, file: &str, mutations: &[(&str, &str, &str)]) {
    let directory = create_directory();
    let command = format!("check --judge {options} {file}");
    directory.assert_exit_code(0, &command);
    let source = directory.read(file);
    for (original, replacement, verdict) in mutations {
        assert_contains(&source, original);
        directory.write(file, source.replace(original, replacement));
        assert_contains(&directory.assert_exit_code(1, &command), &format!("\n{verdict} × "));
    }
}

#[test]
#[ignore = "needs Python"]
fn uva571_accepts_either_jug_and_is_checked_at_full_size() {
    let mutations = [
        ("or []:", "[:200]:", "missed_goal"),
        ("print(verb,", "print(verb.upper(),", "unreadable"),
    ];
    assert_judged("uva571 -- python3", "uva571.py", &mutations);
    let directory = create_directory();
    directory
        .write("uva571.py", directory.read("uva571.py").replace("state[1] == n", "n in state"));
    directory.assert_exit_code(0, "check --judge uva571 -- python3 uva571.py");
}

#[test]
#[ignore = "needs Python"]
fn poj3414_requires_the_right_count() {
    let mutations = [("print(len(plan))", "print(len(plan) + 1)", "miscounted")];
    assert_judged("poj3414 --sample 5 -- python3", "poj3414.py", &mutations);
}

#[test]
#[ignore = "needs Python"]
fn spoj_pour1_requires_the_fewest_moves() {
    let mutations =
        [("min(count_moves(a, b, c), count_moves(b, a, c))", "count_moves(a, b, c)", "suboptimal")];
    assert_judged("spoj-pour1 -- python3", "pour1.py", &mutations);
}

#[test]
#[ignore = "needs Python"]
fn cses3213_requires_the_least_water_moved_and_no_idle_move() {
    let mutations = [
        ("by_water_moved=True", "by_water_moved=False", "suboptimal"),
        ("else:\n", "else:\n    plan.insert(0, ('empty', (0,), 0, (0, 0)))\n", "illegal"),
    ];
    assert_judged("cses3213 --sample 5 -- python3", "cses.py", &mutations);
}

#[test]
#[ignore = "needs Python"]
fn leetcode365_imports_the_standard_modules() {
    let mutations = [("<= x + y", "<= max(x, y)", "false_impossible")];
    assert_judged("leetcode365 --python", "leetcode365.py", &mutations);
    let directory = create_directory();
    directory
        .write("bare.py", directory.read("leetcode365.py").replace("from math import gcd", ""));
    directory.assert_exit_code(0, "check --judge leetcode365 --python bare.py");
    let report = directory
        .assert_exit_code(1, "check --goal total --python bare.py:Solution.canMeasureWater");
    assert_contains(&report, "NameError");
}

#[test]
#[ignore = "needs Python"]
fn exercism_two_bucket_checks_all_three_values() {
    let mutations = [
        ("forbidden=other_full", "forbidden=None", "miscounted"),
        ("\"one\", two)", "\"one\", two + 1)", "missed_goal"),
    ];
    assert_judged("exercism-two-bucket --python", "two_bucket.py", &mutations);
}

#[test]
fn judge_refuses_an_option_that_it_sets_itself() {
    let directory = TestDirectory::new();
    directory.assert_usage_error("check --judge poj3414 --goal B -- echo", "--goal");
    directory.assert_usage_error("check --judge poj -- echo", "poj3414");
}
