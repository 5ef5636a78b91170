//! No command removes or replaces a file that waterjug did not write for that run.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::{TestDirectory, assert_contains};

const SWEEP: &str = "sweep --max 2 --algorithms bfs";
const BARE: &str = "--no-timing --no-report";

/// The contents of every file below `directory`.
fn take_snapshot(directory: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(directory).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(take_snapshot(&path));
        } else {
            files.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    files
}

#[track_caller]
fn assert_usage_error_and_no_change(directory: &TestDirectory, arguments: &str, cause: &str) {
    let before = take_snapshot(&directory.path(""));
    directory.assert_usage_error(arguments, cause);
    assert!(take_snapshot(&directory.path("")) == before, "{arguments} changed a file");
}

#[test]
fn overwriting_keeps_a_users_files_that_have_a_reports_names() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} --shard 1/1 --out part"));
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    let theirs = ["run/report.html", "run/plots/moves.pdf", "run/tables/summary.tex"];
    for name in theirs {
        directory.write(name, "precious");
    }
    for command in [SWEEP, "merge part", "bench --jugs 2 --max 10 --algorithms bezout"] {
        let command = format!("{command} --out run --overwrite");
        assert_usage_error_and_no_change(&directory, &command, "report.html is in the way");
        assert_contains(
            &directory.assert_exit_code(0, &format!("{command} --no-report")),
            "The run is in run.",
        );
        assert_eq!(theirs.map(|name| directory.read(name)), ["precious"; 3]);
    }
}

#[test]
fn users_chart_in_another_format_is_neither_removed_nor_drawn_again() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    directory.write("run/plots/moves.pdf", "precious");
    directory.assert_exit_code(0, "report run --formats svg");
    assert_usage_error_and_no_change(
        &directory,
        "report run --formats pdf",
        "moves.pdf is in the way",
    );
    directory.assert_exit_code(0, &format!("{SWEEP} --no-timing --out run --overwrite"));
    assert_eq!(directory.read("run/plots/moves.pdf"), "precious");
    assert!(!directory.path("run/plots/water.pdf").exists());
}

#[test]
fn edited_report_file_is_kept() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    directory.assert_exit_code(0, "report run --formats svg");
    directory.assert_exit_code(0, "report run --formats svg --out variant");
    let edited = directory.read("run/tables/summary.tex").replace("bfs", "BFS");
    directory.write("run/tables/summary.tex", &edited);
    directory.write("variant/tables/summary.tex", &edited);

    for command in [
        "report run --formats svg --title new",
        "report run --formats svg --out variant --overwrite",
        &format!("{SWEEP} --out run --overwrite"),
    ] {
        assert_usage_error_and_no_change(&directory, command, "summary.tex is in the way");
    }
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run --overwrite"));
    assert_eq!(directory.read("run/tables/summary.tex"), edited);
    assert!(!directory.path("run/tables/summary.md").exists());
}

#[test]
fn foreign_timing_file_is_refused() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    directory.write("run/timing.csv", "precious");
    let again = format!("{SWEEP} {BARE} --out run --overwrite");
    assert_usage_error_and_no_change(&directory, &again, "timing.csv is in the way");
}

#[test]
fn run_without_checksums_opens_but_is_never_replaced() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    directory.assert_exit_code(0, "report run --formats svg");
    fs::remove_file(directory.path("run/.waterjug-files")).unwrap();
    for command in [&format!("{SWEEP} {BARE} --out run --overwrite"), "report run --title new"] {
        assert_usage_error_and_no_change(&directory, command, "choose another --out");
    }
    directory.assert_exit_code(0, "diff run run");
    directory.assert_exit_code(0, "report run --formats svg --out variant");
    assert_eq!(directory.read("variant/report.html"), directory.read("run/report.html"));
}

#[test]
fn edited_data_files_are_never_replaced() {
    let add_column = |text: &str| text.replace('\n', ",note\n");
    let add_key = |text: &str| text.replacen('{', "{\"note\": 1,", 1);
    for (name, edit, is_interrupted) in [
        ("results.csv", &add_column as &dyn Fn(&str) -> String, false),
        ("results.csv", &add_column, true),
        ("results.csv", &|text| text.replacen("optimal", "checked", 1), true),
        ("summary.csv", &add_column, false),
        ("run.json", &add_key, false),
    ] {
        let directory = TestDirectory::new();
        let sweep = format!("{SWEEP} {BARE} --out run");
        directory.assert_exit_code(0, &sweep);
        directory.write(&format!("run/{name}"), edit(&directory.read(&format!("run/{name}"))));
        let cause = format!("{name} is in the way: it has been edited");
        if is_interrupted {
            directory
                .write("run/run.json", directory.read("run/run.json").replace("true", "false"));
            assert_usage_error_and_no_change(&directory, &format!("{sweep} --resume"), &cause);
        }
        assert_usage_error_and_no_change(&directory, &format!("{sweep} --overwrite"), &cause);
    }
}

#[test]
fn overwrite_never_deletes_the_puzzle_file() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    let options = format!("--puzzles run/results.csv {BARE} --out ./run --overwrite");
    for command in [format!("sweep {options}"), format!("check {options} -- echo 1")] {
        assert_usage_error_and_no_change(&directory, &command, "results.csv is an input");
    }
    directory.write("run/mine.csv", "a,b,target\n5,3,4\n");
    directory
        .assert_exit_code(0, &format!("sweep --puzzles run/mine.csv {BARE} --out run --overwrite"));
}

#[test]
fn inventory_cannot_escape_its_directory() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
    directory.write("summary.csv", directory.read("run/summary.csv"));
    let list = directory.read("run/.waterjug-files");
    directory.write("run/.waterjug-files", list.replace("summary", "../summary") + &list);
    directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run --overwrite"));
    assert!(directory.path("summary.csv").exists());
}

#[test]
fn resume_of_finished_run_changes_nothing() {
    let directory = TestDirectory::new();
    let sweep = "sweep --max 4 --algorithms bfs --max-states 5 --out run";
    let printed = directory.assert_exit_code(4, &format!("{sweep} --no-report"));
    directory.assert_exit_code(0, "report run --formats svg --title 'Lab 3'");
    let before = take_snapshot(&directory.path("run"));
    let printed_again = directory.assert_exit_code(4, &format!("{sweep} --resume"));
    assert_eq!(take_snapshot(&directory.path("run")), before);
    assert_contains(&printed_again, printed.split("The run is in").next().unwrap());
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::symlink;

    use super::*;

    #[test]
    fn nothing_is_written_or_removed_through_a_symbolic_link() {
        let directory = TestDirectory::new();
        directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out other"));
        directory.assert_exit_code(0, "report other --formats svg");
        let before = take_snapshot(&directory.path("other"));
        for name in ["results.csv", "run.json", "summary.csv", "report.html", "plots"] {
            let run = format!("linked-{name}");
            directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out {run}"));
            directory.assert_exit_code(0, &format!("report {run} --formats svg"));
            let link = directory.path(&run).join(name);
            fs::rename(&link, directory.path(&format!("moved-{name}"))).unwrap();
            symlink(directory.path("other").join(name), &link).unwrap();

            let again = format!("sweep --max 3 --out {run} --overwrite");
            assert_usage_error_and_no_change(&directory, &again, &format!("{name} is in the way"));
            let is_report_file = ["report.html", "plots"].contains(&name);
            let [report_code, sweep_code] = if is_report_file { [2, 0] } else { [0, 2] };
            directory
                .assert_exit_code(report_code, &format!("report {run} --formats svg --title new"));
            directory.assert_exit_code(sweep_code, &format!("{again} {BARE}"));
            assert!(take_snapshot(&directory.path("other")) == before, "{name}");
        }
    }

    #[test]
    fn backup_made_of_hard_links_keeps_its_contents() {
        for flag in ["--overwrite", "--resume"] {
            let directory = TestDirectory::new();
            let sweep = format!("{SWEEP} {BARE} --out run");
            directory.assert_exit_code(0, &sweep);
            let whole = directory.read("run/results.csv");
            directory.write("run/results.csv", &whole[..whole.len() - 100]);
            directory
                .write("run/run.json", directory.read("run/run.json").replace("true", "false"));
            fs::create_dir(directory.path("backup")).unwrap();
            for path in take_snapshot(&directory.path("run")).keys() {
                fs::hard_link(path, directory.path("backup").join(path.file_name().unwrap()))
                    .unwrap();
            }

            let before = take_snapshot(&directory.path("backup"));
            directory.assert_exit_code(0, &format!("{sweep} {flag}"));
            assert!(take_snapshot(&directory.path("backup")) == before, "{flag}");
            assert_eq!(directory.read("run/results.csv"), whole);
        }
    }

    /// A limit on the size of files lets the charts be written, but not the page that holds them all.
    #[test]
    fn failed_write_keeps_the_old_report() {
        let directory = TestDirectory::new();
        directory.assert_exit_code(0, &format!("{SWEEP} {BARE} --out run"));
        directory.assert_exit_code(0, "report run --formats svg");
        let before = take_snapshot(&directory.path("run"));
        let blocks = directory.read("run/report.html").len() / 512 / 2;
        let output =
            directory.run_limited(&format!("-f {blocks}"), "report run --formats svg --title new");
        assert_eq!(output.code, Some(2));
        assert_contains(&output.stderr, "report.html");
        assert_eq!(take_snapshot(&directory.path("run")), before);
    }
}

#[test]
fn refused_merge_keeps_the_existing_run() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, "sweep --max 4 --no-timing --no-report --out kept");
    let before = directory.read("kept/results.csv");
    directory.assert_exit_code(
        1,
        "sweep --max 4 --algorithms bfs --heuristic 'abs(A-target)-1' --shard 1/1 --out part",
    );
    directory.assert_usage_error("merge part --out kept --overwrite", "cannot be negative");
    assert_eq!(directory.read("kept/results.csv"), before);
    directory.assert_exit_code(0, "diff kept kept");
}
