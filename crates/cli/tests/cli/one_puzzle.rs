//! `solve`, `compare`, `amounts`, `graph` and `replay`.

use std::{io::Read, process::Stdio};

use crate::{TestDirectory, assert_contains};

const HUGE: &str = "solve 999999999999999989 999999999999999877 --target 123456789";

#[test]
fn replay_accepts_every_format_that_holds_a_plan() {
    let directory = TestDirectory::new();
    directory.write("task.vod", ";jugs\n7 4 0\n1 0 0\n2 0 0\n");
    for puzzle in [
        "5 3 --target 4",
        "5 3 --target 0",
        "9 --target 9",
        "8 5 3 --start full,0,0 --rules pour --target 4,4,0",
        "task.vod",
    ] {
        for format in ["text", "json", "csv", "kumir"] {
            directory.write(
                "plan",
                directory.assert_exit_code(0, &format!("solve {puzzle} --format {format}")),
            );
            assert_contains(
                &directory
                    .assert_exit_code(0, &format!("replay {puzzle} --plan plan --minimize moves")),
                "Verdict: optimal",
            );
        }
    }
    for format in ["text", "json"] {
        directory.write(
            "plan",
            directory.assert_exit_code(3, &format!("solve 4 6 --target 3 --format {format}")),
        );
        assert_contains(
            &directory.assert_exit_code(0, "replay 4 6 --target 3 --plan plan"),
            "Verdict: confirmed",
        );
    }
}

#[test]
fn replay_names_the_first_fault() {
    let directory = TestDirectory::new();
    let plans = [
        ("fill A\n\npour A C", "step 2 (line 3): pour A C: there is no jug C"),
        ("(5, 0)\n(-1, 4)", "step 2 (line 2): (-1, 4) is out of bounds"),
        ("(5, 0)\n(1, 3)", "no legal move leads from (5, 0) to (1, 3)"),
        ("fill B -> (5, 0)", "fill B from (0, 0) gives (0, 3), not (5, 0)"),
        ("fill B\n(5, 0)", "fill B from (0, 0) gives (0, 3), not (5, 0)"),
        ("fill A\npour A B\nempty A", "The goal was already met after 2 moves."),
        ("3\nfill A\npour A B", "claims 3 moves but takes 2 moves"),
        ("impossible", "false_impossible"),
    ];
    for (plan, fault) in plans {
        directory.write("plan", plan);
        assert_contains(&directory.assert_exit_code(1, "replay 5 3 --target 2 --plan plan"), fault);
    }
    directory.write("plan", "fill A\nfill A\npour A B");
    assert_contains(
        &directory.assert_exit_code(0, "replay 5 3 --target 2 --plan plan"),
        "Step 2 changes nothing",
    );
    directory.assert_exit_code(0, "replay 5 3 --target 2 --plan plan --minimize water");
    directory.assert_exit_code(1, "replay 5 3 --target 2 --plan plan --minimize moves");
    assert_contains(
        &directory.assert_exit_code(1, "replay 5 3 --target 2 --plan plan --rules pour"),
        "do not allow filling",
    );
    directory.write("plan", "fill A\nstir\npour A B");
    directory.assert_usage_error("replay 5 3 --target 2 --plan plan", "plan: line 2: cannot read");
}

#[test]
fn long_plan_is_exact_and_is_written_whole_only_on_request() {
    let directory = TestDirectory::new();
    let json = directory.assert_exit_code(0, &format!("{HUGE} --format json"));
    assert_contains(&json, "\"water\":419642857143959379383928571416446776,");
    assert_contains(&json, "\"steps\":null");
    directory.assert_usage_error(&format!("{HUGE} --format csv"), "--all-steps");
    assert_eq!(
        directory
            .assert_exit_code(0, "solve 1 20000 --target 9000 --format csv --all-steps")
            .lines()
            .count(),
        18_002
    );
}

#[test]
fn closed_pipe_ends_quietly() {
    let directory = TestDirectory::new();
    for format in ["text", "json", "csv", "kumir"] {
        let mut command = directory.command(&format!("{HUGE} --all-steps --format {format}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let directory = TestDirectory::new();
    for (arguments, cause) in [
        ("solve 5 3", "add one, such as --target 4"),
        ("solve 2.5 3 --target 1", "scale every amount"),
        ("solve 5 -3 --target 1", "negative"),
        ("solve 5,3 --target 1", "put spaces between capacities"),
        ("solve 5 3 --target C=1", "there is no jug C"),
        (
            "solve 5 3 --target 4 --algorithm bfs --minimize water",
            "bfs cannot promise the least water",
        ),
        ("solve 5 3 2 --target total=4 --algorithm bezout", "does not apply"),
        ("solve 5 3 --target 4 --algorithm bezout --trace", "no search of its own"),
        ("solve 5 3 2 2 --target 4 --format kumir", "only 3 jugs"),
        ("solve missing.vod", "missing.vod"),
        ("graph 101 103 107 --format svg", "--format csv"),
        ("amounts 1 1000000000000 --format csv", "too many to list"),
    ] {
        directory.assert_usage_error(arguments, cause);
    }
}

#[test]
fn closed_form_prints_identity_that_replay_skips() {
    let directory = TestDirectory::new();
    for (puzzle, identity) in [
        ("5 3 --target 4 --minimize water", "4 = 3×3 − 1×5"),
        ("5 3 --target total=7", "7 = 2×5 − 1×3"),
        ("70 110 130 --start 3,0,full --target B=23", "23 = 3 (the start of A) + 1×130 − 1×110"),
    ] {
        let output = directory.assert_exit_code(0, &format!("solve {puzzle}"));
        assert_contains(&output, &format!("\nBézout: {identity}\n"));
        directory.write("plan.txt", output);
        let replayed = directory.assert_exit_code(0, &format!("replay {puzzle} --plan plan.txt"));
        assert!(replayed.contains("Verdict: optimal") && !replayed.contains("not read"));
    }
    assert_contains(
        &directory
            .assert_exit_code(0, "solve 40000003 55555553 71000011 --target 1234567 --format json"),
        r#""moves":6600,"#,
    );
}

#[test]
fn giving_up_and_impossibility_have_their_own_exit_codes() {
    let directory = TestDirectory::new();
    assert_contains(
        &directory.assert_exit_code(
            4,
            "solve 101 97 --target 50 --algorithm bfs --max-states 9 --format json",
        ),
        "\"gave_up\"",
    );
    assert_contains(
        &directory.assert_exit_code(3, "solve 4 6 --target 3 --algorithm bfs --no-precheck"),
        "all reachable states (10)",
    );
    assert_contains(&directory.assert_exit_code(3, "compare 4 6 --target 3"), "confirmed");
    assert_contains(
        &directory.assert_exit_code(4, "amounts 101 97 --max-states 9"),
        "at least these",
    );
}

#[test]
fn compare_writes_the_same_figures_in_every_format() {
    let directory = TestDirectory::new();
    for (format, figures) in [
        ("csv", "ucs,water,solved,8,9,23,"),
        (
            "json",
            "\"algorithm\":\"ucs\",\"objective\":\"water\",\"status\":\"solved\",\"moves\":8,\"water\":9,",
        ),
        ("markdown", "| ucs | water | solved | 8 | 9 | 23 |"),
        ("latex", "ucs & water & solved & 8 & 9 & 23 &"),
        ("svg", "Algorithms on jugs 5 3"),
    ] {
        assert_contains(
            &directory.assert_exit_code(0, &format!("compare 5 3 --target 4 --format {format}")),
            figures,
        );
    }
}

#[test]
fn other_programs_can_open_what_is_written_for_them() {
    let directory = TestDirectory::new();
    assert!(
        directory
            .assert_exit_code(0, "solve 5 3 --target 4 --format kumir")
            .starts_with("\u{FEFF}использовать")
    );
    assert_contains(&directory.assert_exit_code(0, "graph 20 19 --format dot"), "layout = sfdp");
    assert!(!directory.assert_exit_code(0, "graph 4 3 --format dot").contains("layout"));
}

#[test]
fn iterative_deepening_numbers_only_its_last_round() {
    let table = TestDirectory::new()
        .assert_exit_code(0, "graph 4 3 --target A=2 --algorithm iddfs --format csv");
    let last_cells = table.lines().skip(1).filter_map(|row| row.rsplit(',').next());
    let mut order: Vec<usize> = last_cells.filter_map(|cell| cell.parse().ok()).collect();
    order.sort_unstable();
    assert!(order.len() > 5 && order.iter().copied().eq(1..=order.len()), "{order:?}");
}

#[test]
fn graph_marks_goals_plan_and_order_in_every_format() {
    let directory = TestDirectory::new();
    let graph = |options: &str| {
        directory.assert_exit_code(0, &format!("graph {options} --target 2 --algorithm bfs"))
    };
    assert!(
        graph("5 3 --format csv")
            .starts_with("a,b,distance,goal,plan_step,order\n0,0,0,false,0,1\n5,0,1,false,1,2\n")
    );
    assert_eq!(graph("5 3 --format dot").matches(" -> ").count(), 58);
    assert_contains(&graph("5 3 --format svg"), "Grey states cannot be reached");
    assert_contains(
        &graph("8 5 3 --start 8,0,0 --rules pour --format svg"),
        "B grows to the right",
    );
    assert_contains(&graph("1 2 3 --format svg"), "Each row is one move");
}
