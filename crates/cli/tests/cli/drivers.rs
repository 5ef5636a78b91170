//! The drivers in `examples/`, for functions that have no `main`.

use std::process::Command;

use crate::{TestDirectory, assert_contains, copy_files, get_repository_root};

fn create_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    for source in ["examples", "crates/cli/tests/data/functions"] {
        copy_files(&get_repository_root().join(source), &directory.path(""));
    }
    directory
}

#[track_caller]
fn assert_functions_pass(directory: &TestDirectory, driver: &str) {
    for (function, form) in [("findStates", "states"), ("countMoves", "cost")] {
        let report =
            directory.assert_exit_code(0, &format!("check --batch -- {driver} {function}"));
        assert_contains(&report, &format!("Answers were read as {form}:"));
    }
}

#[test]
#[ignore = "needs Java"]
fn java_driver_calls_a_method() {
    let directory = create_directory();
    let mut javac = Command::new("javac");
    javac.args(["-Xlint:all", "-Werror", "-d", "classes", "Driver.java", "Solution.java"]);
    assert!(javac.current_dir(directory.path("")).status().unwrap().success());
    let driver = "java -cp classes Driver Solution";
    assert_functions_pass(&directory, driver);
    for (method, error) in [("divideByZero", "/ by zero"), ("missing", "NoSuchMethodException")] {
        let command = format!("check --batch --capacities 5,3 --target 4 -- {driver} {method}");
        assert_contains(&directory.assert_exit_code(1, &command), error);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_driver_calls_a_function_whether_exported_or_not() {
    let directory = create_directory();
    assert_functions_pass(&directory, "node driver.mjs solution.js");
    directory.write("module.mjs", "export const solve = async (a, b, target) => target === 4;");
    let command = "check --batch --capacities 5,3 --target 4 -- node driver.mjs module.mjs solve";
    directory.assert_exit_code(0, command);
}
