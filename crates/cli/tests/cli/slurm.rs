//! `scripts/slurm-sweep.sh`, with a stand-in for `sbatch`. `scripts/test-slurm.sh` uses a real one.

use std::{fs, os::unix::fs::PermissionsExt, process::Command};

use crate::{CommandOutput, TestDirectory, assert_contains, get_repository_root};

/// Submits four shards. `sbatch` logs its arguments in `jobs`, and then runs `reply`.
fn submit(directory: &TestDirectory, options: &str, reply: &str) -> CommandOutput {
    directory.write("jobs", "");
    directory.write("bin/sbatch", format!("#!/bin/sh\necho \"$*\" >>jobs\n{reply}\n"));
    fs::set_permissions(directory.path("bin/sbatch"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", directory.path("bin").display(), std::env::var("PATH").unwrap());
    let mut script = Command::new("bash");
    script.arg(get_repository_root().join("scripts/slurm-sweep.sh")).args(["4", "big"]);
    script.args(options.split_whitespace()).current_dir(directory.path(""));
    TestDirectory::run_to_end(
        script.env("PATH", path).env("WATERJUG", env!("CARGO_BIN_EXE_waterjug")),
    )
}

#[test]
fn array_option_throttles_the_shards_and_never_reaches_the_merge() {
    let directory = TestDirectory::new();
    for option in ["--array=1-4%1", "--array 1-4%1", "-a 1-4%1", "-a1-4%1", "--array=%1"] {
        let output =
            submit(&directory, &format!("{option} --time=5 -- --max 9"), "echo '7;cluster'");
        assert_eq!(output.code, Some(0), "{output:?}");
        let jobs = directory.read("jobs");
        let (shards, merge) = jobs.split_once('\n').unwrap();
        assert_contains(shards, "--time=5 --array=1-4%1 ");
        assert_contains(merge, "--time=5 --dependency=afterok:7 ");
        assert!(!merge.contains("%1"), "{merge}");
    }
    assert_contains(&submit(&directory, "--array=1-2", "echo 7").stderr, "write --array=1-4%N");
    assert_eq!(directory.read("jobs"), "");
}

#[test]
fn script_fails_when_sbatch_does() {
    let directory = TestDirectory::new();
    for (reply, message) in [
        ("exit 1", "did not take the shards"),
        ("echo no number", "did not take the shards"),
        ("case $* in *merge.sh*) exit 1;; esac; echo 7", "job 7, but not the merge"),
    ] {
        let output = submit(&directory, "", reply);
        assert_eq!((output.code, output.stdout.as_str()), (Some(2), ""));
        assert_contains(&output.stderr, message);
    }
}

#[test]
fn users_script_is_not_replaced() {
    let directory = TestDirectory::new();
    directory.write("big/merge.sh", "precious");
    assert_contains(&submit(&directory, "", "echo 7").stderr, "merge.sh is in the way");
    assert_eq!(directory.read("big/merge.sh"), "precious");
}
