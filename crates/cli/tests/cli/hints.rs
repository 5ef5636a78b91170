//! A hint names an option under which the failures go away, and no other.

use crate::{TestDirectory, assert_contains, check::check};

/// A check of the puzzle 7, 5 for 2 on a program that prints `output`.
fn check_output(options: &str, output: &str) -> String {
    let output = shlex::try_quote(output).unwrap();
    format!("check --capacities 7,5 --target 2 {options} -- echo {output}")
}

fn find_hint(report: &str) -> Option<&str> {
    report.lines().find_map(|line| line.strip_prefix("  hint:    "))
}

#[test]
fn hinted_option_makes_the_program_pass() {
    let directory = TestDirectory::new();
    for (output, expected_option) in [
        ("fill 7\n7 -> 5", "--jug-names capacities"),
        ("fill 0\npour 0 1", "--jug-names"),
        ("(0, 0)\n(7, 0)\n(2, 5)\nsearch cost: 11", "--ignore-pattern"),
        ("fill B\nempty B\nfill A\npour A B", "--allow-suboptimal"),
    ] {
        let report = directory.assert_exit_code(1, &check_output("", output));
        let options = find_hint(&report).unwrap().rsplit_once(": add ").unwrap().1;
        assert_contains(options, expected_option);
        directory.assert_exit_code(0, &check_output(options, output));
    }
}

#[test]
fn hint_prefers_goal_to_allow_suboptimal() {
    let directory = TestDirectory::new();
    let report = directory.assert_exit_code(1, &check("--batch --goal B", "moves"));
    assert_contains(find_hint(&report).unwrap(), "add --goal any");
}

#[test]
fn reversed_plan_gets_a_hint() {
    let report =
        TestDirectory::new().assert_exit_code(1, &check_output("", "(2, 5)\n(7, 0)\n(0, 0)"));
    assert_contains(find_hint(&report).unwrap(), "printed backwards");
}

#[test]
fn wrong_answer_fails_with_no_hint() {
    let directory = TestDirectory::new();
    for output in [
        "fill A\npour A B\nThe number of moves is $\\boxed{9}$",
        "fill A\npour A B\nThat took nine steps",
        "fill A\npour A B, leaving 99 liters in A",
        "Fill jug B -> (7, 0)\nPour jug A into jug B -> (2, 5)",
    ] {
        assert_eq!(
            find_hint(&directory.assert_exit_code(1, &check_output("", output))),
            None,
            "{output}"
        );
    }
    assert_eq!(find_hint(&directory.assert_exit_code(1, &check("--batch", "yes-no parity"))), None);
}

#[test]
fn prompt_is_not_offered_as_an_answer() {
    let command = "check --capacities 2,4 --target 3 -- echo Type both sizes and the amount";
    let report = TestDirectory::new().assert_exit_code(1, command);
    assert_contains(&report, "unreadable × 1");
    assert_eq!(find_hint(&report), None);
}
