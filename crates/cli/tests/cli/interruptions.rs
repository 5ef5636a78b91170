//! A sweep that is killed loses nothing and hides nothing.

use std::{process::Stdio, thread, time::Duration};

use crate::TestDirectory;

const SWEEP: &str = "sweep --max 48 --no-timing --no-report --threads 2";

#[test]
fn sweep_killed_at_several_points_resumes_to_the_same_bytes() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} --out whole"));
    let length =
        |run: &str| directory.path(run).join("results.csv").metadata().map_or(0, |file| file.len());

    let mut interruptions = 0;
    for eighths in [0, 1, 3, 5] {
        let mut child = directory
            .command(&format!("{SWEEP} --out cut --resume"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while length("cut") <= length("whole") * eighths / 8 && child.try_wait().unwrap().is_none()
        {
            thread::sleep(Duration::from_millis(1));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        if length("cut") < length("whole") {
            interruptions += 1;
            directory.assert_usage_error("diff whole cut", "incomplete");
            directory.assert_usage_error("report cut", "incomplete");
        }
    }
    assert!(interruptions > 0);
    directory.assert_exit_code(0, &format!("{SWEEP} --out cut --resume"));
    for file in ["results.csv", "summary.csv"] {
        assert!(
            directory.read(&format!("cut/{file}")) == directory.read(&format!("whole/{file}")),
            "{file}"
        );
    }
}

#[test]
fn resuming_refuses_other_options_and_an_edited_file() {
    let directory = TestDirectory::new();
    directory.write("set.csv", "a,b,target\n5,3,4\n");
    let sweep = "sweep --puzzles set.csv --no-timing --no-report --out run --resume";
    directory.assert_exit_code(0, sweep);
    let before = directory.read("run/results.csv");
    directory.assert_usage_error(
        &format!("{sweep} --minimize water"),
        "its option minimize is not given, not water",
    );
    directory.assert_usage_error(&format!("{sweep} --algorithms bfs"), "its algorithms are");
    directory.assert_usage_error(&format!("{sweep} --shard 1/2"), "--shard differs");
    directory.write("set.csv", "a,b,target\n5,3,2\n");
    directory.assert_usage_error(sweep, "its option puzzles");
    assert_eq!(directory.read("run/results.csv"), before);
}

/// A limit on the size of files makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn failed_write_leaves_an_incomplete_run_that_resumes() {
    let directory = TestDirectory::new();
    let sweep = "sweep --max 20 --no-timing --no-report --resume --out";
    assert_eq!(directory.run_limited("-f 400", &format!("{sweep} cut")).code, Some(2));
    directory.assert_usage_error("report cut", "incomplete");
    crate::assert_contains(&directory.run(&format!("{sweep} cut")).stderr, "continuing after");
    directory.assert_exit_code(0, &format!("{sweep} whole"));
    assert_eq!(directory.read("cut/results.csv"), directory.read("whole/results.csv"));
}
