//! The speed gates of `bench` and `diff`, on a solver that reports its own times.

use crate::{
    TestDirectory, assert_contains,
    own_solvers::{format_command, format_json_option, format_sample_option, read_column},
};

/// Compares a solver that has `arguments` with one that takes 1 µs for each unit of capacity.
fn format_bench(arguments: &str) -> String {
    let (old, new) = (format_json_option("old", "1000 1"), format_json_option("new", arguments));
    format!("bench {old} {new} --baseline old --max-slowdown 1.5")
}

fn format_check(options: &str, arguments: &str) -> String {
    let command = format_command("json_solver", arguments);
    format!("check --batch --protocol json --no-report {options} -- {command}")
}

#[test]
fn bench_fails_only_a_slowdown_above_the_limit_or_a_wrong_answer() {
    let directory = TestDirectory::new();
    for (arguments, code, expected) in [
        ("1400 1", 0, "new is not over 1.5× as slow as old"),
        ("2000 1", 1, "it takes 2.00× as long as old (interval 2.00× to 2.00×)"),
        ("1 2", 1, "new is too slow: with 2 jugs of capacity 3,000"),
        ("1000 1 500", 1, "false_impossible"),
    ] {
        let command = format!("{} --no-report", format_bench(arguments));
        assert_contains(&directory.assert_exit_code(code, &command), expected);
    }
}

#[test]
fn report_has_the_gates_verdict_and_table() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(1, &format!("{} --out run", format_bench("2000 1")));
    assert_contains(&directory.read("run/report.html"), "new is too slow");
    assert_eq!(
        read_column(&directory.read("run/tables/slowdowns.csv"), "new", "ratio")[0],
        "2.000"
    );
}

#[test]
fn bench_does_not_pass_a_solver_whose_time_is_only_overhead() {
    let directory = TestDirectory::new();
    let solver = format_sample_option("new", "", "cost");
    let command = format!("bench {solver} --baseline bfs --max-slowdown 1.5 --max 10 --no-report");
    let output = directory.run(&command);
    // A sudden load could make the process's start look like a slow solve.
    let expected = if output.code == Some(1) { "is too slow" } else { "was not checked" };
    assert!(matches!(output.code, Some(1 | 4)) && output.stdout.contains(expected), "{output:?}");
}

#[test]
fn baseline_must_be_one_of_several_solvers() {
    let directory = TestDirectory::new();
    let solver = format_json_option("only", "1 1");
    directory.assert_usage_error(&format!("bench {solver} --baseline other"), "name one of only");
    directory.assert_usage_error(&format!("bench {solver} --baseline only"), "nothing to compare");
    directory.assert_usage_error("bench --max-slowdown 2", "--baseline");
}

#[test]
fn diff_of_checks_catches_a_slowdown_on_large_puzzles_only() {
    let directory = TestDirectory::new();
    let runs = [("old", "1000 1"), ("quadratic", "2 2"), ("limited", "1000 1 500")];
    for (run, arguments) in runs {
        let options = format!("--name mine --algorithms none --out {run}");
        directory.assert_exit_code(0, &format_check(&options, arguments));
    }
    directory.assert_exit_code(0, "diff old old --max-slowdown 1.5");
    directory.assert_exit_code(0, "diff old quadratic");
    let output = directory.assert_exit_code(1, "diff old quadratic --max-slowdown 1.5");
    assert_contains(&output, "too slow");
    directory.assert_exit_code(1, "diff old limited");
    directory.assert_exit_code(0, "diff limited limited");

    let options = "--name mine --algorithms none --capacities 5,3 --target 4 --out small";
    directory.assert_exit_code(0, &format_check(options, "1000 1"));
    let output = directory.assert_exit_code(0, "diff small old --max-slowdown 1.5");
    assert_contains(&output, "Times on large puzzles were not checked for 1 program");
}

#[test]
fn grades_have_each_programs_time_and_exponent() {
    let directory = TestDirectory::new();
    for exponent in ["1", "2"] {
        directory.write(exponent, "");
    }
    directory.assert_exit_code(0, &format_check("--capacities 5,3 --each 1 2", "100 {program}"));
    let grades = directory.read("grades.csv");
    for (program, expected) in [("1", ["800", "", "1.00"]), ("2", ["6400", "", "2.00"])] {
        let read_cell = |column| read_column(&grades, program, column).concat();
        assert_eq!(["time_ns", "overhead_ns", "exponent"].map(read_cell), expected);
    }
}
