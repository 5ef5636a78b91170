//! What is shown while a command works, which only a terminal gets.

use std::process::Command;

use crate::{TestDirectory, assert_contains};

const SLOW_CHECK: &str =
    "check --capacities 5,3 --target 4 --answer cost -- sh -c 'sleep 2; echo 6'";

#[test]
fn status_is_shown_then_cleared() {
    let directory = TestDirectory::new();
    // `script` runs a command on a terminal of its own, and copies what that is sent.
    let mut script = Command::new("script");
    let command = format!("'{}' {SLOW_CHECK}", env!("CARGO_BIN_EXE_waterjug"));
    script.args(["--quiet", "--command", &command, "/dev/null"]).env("TERM", "xterm");
    let screen = TestDirectory::run_to_end(script.current_dir(directory.path(""))).stdout;
    assert_contains(&screen, "0/1 puzzles");
    let (_, after_last_clearing) = screen.rsplit_once("\x1b[2K").unwrap();
    assert!(after_last_clearing.starts_with("sh: 1 of 1 puzzle passed."), "{screen:?}");

    assert_eq!(directory.run(SLOW_CHECK).stderr, "Checking sh on 1 puzzle.\n");
}
