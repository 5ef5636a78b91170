//! The examples in the manual and in `--help` work as shown.

use std::fs;

use crate::{
    TestDirectory, assert_contains, copy_files, get_repository_root, programs::SEARCH_PATH,
};

/// Each page runs in a directory of its own, with a copy of `examples/`.
#[test]
fn console_examples_print_what_the_manual_shows() {
    let directory = TestDirectory::new();
    let docs = fs::read_dir(get_repository_root().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let cases = trycmd::TestCases::new();
    cases.register_bin("waterjug", std::path::Path::new(env!("CARGO_BIN_EXE_waterjug")));
    cases.env("PATH", SEARCH_PATH.to_str().unwrap());
    for page in docs.chain([get_repository_root().join("README.md")]) {
        let copy = directory.0.path().join(page.file_name().unwrap());
        let mut text = fs::read_to_string(&page).unwrap();
        if cfg!(windows) {
            // The manual shows a POSIX shell's quoting, and PowerShell's differs for a comma.
            let repeat = "repeat:  waterjug check --capacities";
            text = text.replace(&format!("{repeat} 5,3"), &format!("{repeat} '5,3'"));
        }
        fs::write(&copy, text).unwrap();
        copy_files(
            &get_repository_root().join("examples"),
            &copy.with_extension("in").join("examples"),
        );
        cases.case(copy);
    }
    cases.run();
}

/// The commands that `waterjug --help` lists.
fn list_commands(directory: &TestDirectory) -> Vec<String> {
    let help = directory.assert_exit_code(0, "--help");
    let rows = help.split_once("Commands:\n").unwrap().1.lines().take_while(|row| !row.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split_once(' ')).map(|row| row.0);
    names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect()
}

fn list_help_examples(directory: &TestDirectory, command: &str) -> Vec<String> {
    let help = directory.assert_exit_code(0, &format!("{command} --help"));
    help.lines().filter(|line| line.starts_with("  waterjug ")).map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let directory = TestDirectory::new();
    let commands = list_commands(&directory);
    assert_eq!(commands.len(), 12, "{commands:?}");
    for command in commands {
        assert_contains(
            &list_help_examples(&directory, &command).concat(),
            &format!("waterjug {command} "),
        );
    }
    assert_contains(&directory.assert_exit_code(0, "completions bash"), "--allow-suboptimal");
}

/// Creates the files and runs that the examples name.
#[cfg(unix)]
const HELP_EXAMPLE_SETUP: &str = r#"
    printf '#!/bin/sh\nexec python3 jugs.py\n' > solver
    printf '#!/bin/sh\nexec python3 pour1.py\n' > pour1
    chmod +x solver pour1
    waterjug solve 5 3 --target 4 > homework.txt
    cat >> jugs.py <<END
class Jugs(list):
    def solve(self, target):
        return solve(*self, target)
END
    echo 'console.log(`${require("child_process").execSync("./solver", { input: process.argv.slice(2).join(" ") })}`)' > jugs.js
    mkdir -p submissions .local/share/bash-completion/completions
    cp jugs.py submissions
    waterjug sweep --max 5 --out results/baseline
    for copy in results/sweep-001 results/sweep-002 old new; do cp -r results/baseline $copy; done
    for part in 1 2 3; do waterjug sweep --max 5 --shard $part/3 --out part-$part; done
"#;

#[cfg(unix)]
#[test]
#[ignore = "needs Python and Node.js"]
fn help_examples_succeed() {
    let directory = TestDirectory::new();
    copy_files(&get_repository_root().join("examples"), &directory.path(""));
    copy_files(&get_repository_root().join("crates/cli/tests/data/judges"), &directory.path(""));
    let commands = [String::new()].into_iter().chain(list_commands(&directory));
    let examples = commands.flat_map(|command| list_help_examples(&directory, &command));
    for script in [HELP_EXAMPLE_SETUP.to_owned()].into_iter().chain(examples) {
        let output = directory.run_script(&script);
        assert_eq!(output.code, Some(0), "{script}: {output:?}");
    }
}
