//! The recipes of `docs/recipes.md`, run through a shell as they are printed.

use std::{collections::BTreeSet, fs};

use crate::{CommandOutput, TestDirectory, assert_contains, copy_files, get_repository_root};

/// The commands under a heading.
fn read_recipe(heading: &str) -> String {
    let page = fs::read_to_string(get_repository_root().join("docs/recipes.md")).unwrap();
    let (_, section) = page.split_once(&format!("# {heading}\n")).unwrap();
    let (_, block) = section.split_once("```sh\n").unwrap();
    block.split_once("```").unwrap().0.to_owned()
}

fn run_recipe(directory: &TestDirectory, heading: &str) -> CommandOutput {
    directory.run_script(&read_recipe(heading))
}

#[test]
fn lab_report_gets_its_figures_and_tables() {
    let directory = TestDirectory::new();
    let output = run_recipe(&directory, "A lab report");
    assert_eq!(output.code, Some(0), "{output:?}");
    assert_contains(&directory.read("trace.txt"), "frontier: (0, 3)");
    assert_contains(&directory.read("tree.svg"), "g=1 h=");
    assert_contains(&directory.read("table.tex"), "astar:near");
    assert_contains(&directory.read("lab/heuristics.csv"), "\nnear,2360,1492,2116,");
    assert!(directory.path("lab/plots/estimates.pdf").exists());
}

#[test]
fn worksheet_has_30_different_exercises_with_their_key() {
    let directory = TestDirectory::new();
    assert_eq!(run_recipe(&directory, "A worksheet").code, Some(0));
    let results = directory.read("worksheet/results.csv");
    let rows: BTreeSet<&str> = results.lines().skip(1).collect();
    assert_eq!(rows.len(), 30);
    for row in rows {
        let cells: Vec<&str> = row.split(',').collect();
        directory.write("key.txt", row.split('"').nth(1).unwrap());
        let replay = format!(
            "replay {} {} --target {} --plan key.txt --minimize moves",
            cells[0], cells[1], cells[4]
        );
        assert_contains(&directory.assert_exit_code(0, &replay), "8 moves");
    }
}

#[test]
#[ignore = "needs Python"]
fn class_is_graded_in_several_languages() {
    let directory = TestDirectory::new();
    copy_files(&get_repository_root().join("examples"), &directory.path("examples"));
    copy_files(
        &get_repository_root().join("crates/cli/tests/data/class"),
        &directory.path("submissions"),
    );
    directory.write("submissions/search.py", directory.read("examples/jugs.py"));
    assert_eq!(run_recipe(&directory, "A class in several languages").code, Some(1));
    let grades = directory.read("grades.csv");
    for row in ["gcd.c,passed,yes-no", "parity.sh,failed,yes-no", "search.py,passed,states"] {
        assert_contains(&grades, row);
    }
}

#[test]
#[ignore = "needs git and a C compiler"]
fn ci_gate_fails_a_wrong_or_slow_pull_request() {
    let linear = fs::read_to_string(get_repository_root().join("benches/gate/bfs.c")).unwrap();
    let quadratic = format!("#define IS_QUADRATIC 1\n{linear}");
    let wrong = linear.replace("result = depth - 1", "result = depth");
    for (base, head, code, expected) in [
        (&quadratic, &linear, 0, "new is not over 1.5× as slow as old"),
        (&linear, &quadratic, 1, "new is too slow"),
        (&linear, &wrong, 1, "suboptimal"),
    ] {
        let directory = TestDirectory::new();
        directory.write("solver.c", base);
        let commit = "git -c user.name=test -c user.email=test@example.invalid commit -m base";
        let setup = directory.run_script(&format!("git init -b main; git add .; {commit}"));
        assert_eq!(setup.code, Some(0), "{setup:?}");
        directory.write("solver.c", head);
        let output = directory.run_script(&format!("BASE=main\n{}", read_recipe("A CI gate")));
        assert_eq!(output.code, Some(code), "{output:?}");
        assert_contains(&output.stdout, expected);
    }
}
