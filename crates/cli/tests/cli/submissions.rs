//! The files that `check` writes for a class and for CI, and those that it must leave alone.

use crate::{TestDirectory, assert_contains, check::check};

/// Grades the sample solver once for each file, with the fault that the file is named after.
fn grade(options: &str, files: &str) -> String {
    let few = "--batch --capacities 5,3 --no-timing --no-report";
    check(&format!("{few} {options} --each {files}"), "cost {program}")
}

fn create_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    directory.write("sound", "");
    directory.write("zero", "");
    directory
}

#[test]
fn each_submission_gets_a_grade_row() {
    let directory = create_directory();
    directory.assert_exit_code(2, &grade("", "sound zero absent"));
    let grades = directory.read("grades.csv");
    assert_contains(&grades, "\nsound,passed,cost,10,10,0,0,");
    assert_contains(
        &grades,
        "\nzero,failed,cost,10,9,1,0,0,0,0,0,0,1,0,0,0,0,0,\"jugs 5 3, target 0 in any jug\",",
    );
    assert_contains(&grades, "\nabsent,not_started,");
    directory.assert_usage_error(&grade("", "sound"), "--overwrite");

    directory.write("grades.csv", grades.replacen("zero,failed", "zero,passed", 1));
    directory.assert_usage_error(&grade("--overwrite", "sound"), "it has been edited");
    directory.write("grades.csv", grades);
    directory.assert_exit_code(0, &grade("--overwrite", "sound"));
}

#[test]
fn grades_with_non_ascii_names_start_with_a_byte_order_mark() {
    let directory = create_directory();
    directory.assert_exit_code(0, &grade("", "sound"));
    assert!(directory.read("grades.csv").is_ascii());

    directory.write("sound-é", "");
    directory.assert_exit_code(0, &grade("--overwrite", "sound-é"));
    let grades = directory.read("grades.csv");
    assert!(grades.starts_with('\u{FEFF}'), "{grades}");
    assert_contains(&grades, "\nsound-é,passed,");
    directory.assert_exit_code(0, &grade("--overwrite", "sound"));
}

#[test]
fn overwrite_removes_only_the_earlier_batch() {
    let directory = create_directory();
    directory.assert_exit_code(0, "sweep --max 2 --no-timing --no-report --out results/sweep");
    directory.assert_exit_code(
        0,
        &check("--batch --max 1 --no-timing --no-report --out results/other", "cost"),
    );
    directory.assert_exit_code(
        0,
        &check("--batch --max 1 --no-timing --no-report --out results/03-zero", "cost"),
    );
    let regrade = |files| grade("--out results --overwrite", files);
    directory.assert_exit_code(1, &regrade("sound zero"));
    directory.write("results/02-zero/notes.txt", "mine");
    directory.assert_usage_error(&regrade("sound zero zero"), "not of this class");
    directory.assert_exit_code(0, &regrade("sound"));

    assert!(!directory.path("results/02-zero/results.csv").exists());
    for kept in
        ["sweep/results.csv", "other/results.csv", "03-zero/results.csv", "02-zero/notes.txt"]
    {
        assert!(directory.path("results").join(kept).exists(), "{kept}");
    }
}

#[test]
fn usage_error_keeps_the_earlier_batch() {
    let directory = create_directory();
    directory.assert_exit_code(1, &grade("--out class", "sound zero"));
    let files = ["class/grades.csv", "class/01-sound/results.csv", "class/02-zero/results.csv"];
    let before = files.map(|file| directory.read(file));
    let again = "--out class --overwrite";
    for mistake in [
        grade(again, "'*.pyy'"),
        grade(again, "sound absent"),
        grade(&format!("{again} --stdin '{{a}} {{b}}'"), "sound zero"),
        grade(&format!("{again} --junit class/grades.csv"), "sound zero"),
        format!("check {again} --each sound zero -- ./no-such-interpreter {{program}}"),
    ] {
        directory.assert_exit_code(2, &mistake);
        assert_eq!(files.map(|file| directory.read(file)), before, "{mistake}");
    }
}

#[test]
fn junit_replaces_only_its_own_report() {
    let directory = TestDirectory::new();
    let report = |file: &str| {
        check(&format!("--batch --capacities 5,3 --name a\u{FFFE}b --junit {file}"), "cost zero")
    };
    directory.assert_exit_code(1, &report("junit.xml"));
    directory.assert_exit_code(1, &report("junit.xml"));
    let xml = directory.read("junit.xml");
    assert_contains(
        &xml,
        ">false_impossible: it says impossible, but the best plan takes 0 moves</failure>",
    );
    assert!(!xml.contains('\u{FFFE}'));
    let has_time = |line: &str| line.contains(" time=\"");
    assert_eq!(xml.lines().filter(|line| line.contains("<test") && has_time(line)).count(), 12);
    directory.write("junit.xml", xml.replace("<failure", "<skipped"));
    directory.assert_usage_error(&report("junit.xml"), "has been edited");

    let pytest = r#"<?xml version="1.0"?><testsuites><testsuite name="pytest"/></testsuites>"#;
    directory.write("pytest.xml", pytest);
    directory.assert_usage_error(&report("pytest.xml"), "not a JUnit report from waterjug");
    assert_eq!(directory.read("pytest.xml"), pytest);
}

#[cfg(unix)]
#[test]
fn braces_in_the_name_of_a_submission_are_no_placeholder() {
    let directory = TestDirectory::new();
    directory.write("x{a}.sh", "echo 6");
    directory
        .assert_exit_code(0, "check --capacities 5,3 --target 4 --each x{a}.sh -- sh {program}");
}
