//! The Pareto front, all plans, numbered rules, further searches and further goals, in each command.

use serde_json::{Value, json};

use crate::{TestDirectory, assert_contains};

const BARE: &str = "--no-timing --no-report --overwrite";

fn run_json(directory: &TestDirectory, code: i32, arguments: &str) -> Value {
    serde_json::from_str(&directory.assert_exit_code(code, &format!("{arguments} --format json")))
        .unwrap()
}

#[test]
fn compare_gives_the_pareto_front_in_each_format() {
    let directory = TestDirectory::new();
    let compare = "compare 11 11 12 --target 6 --no-timing --algorithms bfs";
    let json = run_json(&directory, 0, compare);
    let describe = |point: &Value| {
        json!([point["moves"], point["water"], point["plan"].as_array().unwrap().len()])
    };
    let points: Value = json["pareto_front"].as_array().unwrap().iter().map(describe).collect();
    assert_eq!(
        (points, &json["pareto_verdict"]),
        (json!([[20, 22, 20], [22, 17, 22]]), &json!("optimal"))
    );
    for format in ["text", "markdown", "html", "svg", "svg --chart pareto-front"] {
        assert_contains(
            &directory.assert_exit_code(0, &format!("{compare} --format {format}")),
            "(22, 17)",
        );
    }
    assert!(
        !directory
            .assert_exit_code(0, &format!("{compare} --format svg --chart algorithms"))
            .contains("Pareto")
    );
    assert_eq!(
        run_json(&directory, 3, "compare 6 4 --target 3 --no-timing")["pareto_front"],
        json!([])
    );
    directory.assert_usage_error(
        "compare 6 4 --target 3 --format svg --chart pareto-front",
        "impossible",
    );
}

#[test]
fn pareto_front_does_not_depend_on_the_algorithms() {
    let directory = TestDirectory::new();
    let compare = |jugs: &str| {
        directory.assert_exit_code(0, &format!("compare {jugs} --no-timing --algorithms bezout"))
    };
    assert_contains(&compare("301 283 277 --target 140"), "verified: (73, 831), (74, 807).");
    assert_contains(
        &compare("1000000007 999999937 --target 12345"),
        "The Pareto front is left out",
    );
}

#[test]
fn all_plans_are_counted_exactly_and_listed_up_to_the_limit() {
    let directory = TestDirectory::new();
    let json = run_json(&directory, 0, "solve 2 2 3 --target 1 --all-plans");
    assert_eq!(
        (&json["plan_count"], &json["plans"]),
        (&json!(2), &json!([["fill C", "pour C A"], ["fill C", "pour C B"]]))
    );
    let huge = "solve 1 1 1000 --target C=140 --all-plans --max-plans 2";
    let text = directory.assert_exit_code(0, &format!("{huge} --format json"));
    let digits = text.split("\"plan_count\":").nth(1).unwrap().split(',').next().unwrap();
    assert!(digits.len() > 40 && digits.bytes().all(|byte| byte.is_ascii_digit()), "{digits}");
    assert_contains(&directory.assert_exit_code(0, huge), "(verified). The list stops at 2;");
    assert_eq!(run_json(&directory, 3, "solve 6 4 --target 3 --all-plans")["plan_count"], 0);
    assert_eq!(
        run_json(&directory, 4, "solve 1000000007 999999937 --target 500000000 --all-plans")["plan_count"],
        Value::Null
    );
    let by_water =
        directory.assert_exit_code(0, "solve 3 2 1 --target total=3 --all-plans --minimize water");
    assert_contains(&by_water, "the least water and, among those, the fewest moves: 1");
    directory.assert_usage_error(
        "solve 5 3 --target 4 --all-plans --algorithm dfs",
        "does not guarantee",
    );
}

#[test]
fn plans_with_rules_and_lists_can_be_replayed() {
    let directory = TestDirectory::new();
    let puzzle = "5 3 2 7 --target 6 --avoid 5,3,2,7";
    for options in ["--all-plans", "--all-plans --format json", "--format csv"] {
        let plan = directory.assert_exit_code(0, &format!("solve {puzzle} --show-rules {options}"));
        assert_contains(&plan, "R1");
        directory.write("plan", plan);
        assert_contains(
            &directory.assert_exit_code(0, &format!("replay {puzzle} --plan plan")),
            "optimal",
        );
    }
    directory.write(
        "plan",
        directory.assert_exit_code(0, &format!("solve {puzzle} --all-plans --format csv")),
    );
    directory.assert_usage_error(&format!("replay {puzzle} --plan plan"), "list of plans");
}

#[test]
fn rules_are_cited_in_traces_trees_and_pictures() {
    let directory = TestDirectory::new();
    for command in [
        "solve --trace",
        "solve --format svg",
        "graph --tree",
        "graph --tree --format dot",
        "graph --tree --format svg",
    ] {
        assert_contains(
            &directory.assert_exit_code(0, &format!("{command} 4 3 --target 2 --show-rules")),
            "R6 pour B A",
        );
    }
}

#[test]
fn local_minimum_is_reported_with_its_state_and_is_no_failure() {
    let directory = TestDirectory::new();
    let heuristic = "--heuristic 'abs(x-2)+abs(y-2)'";
    let json = run_json(
        &directory,
        4,
        &format!("solve 4 3 --target A=2 --algorithm hill-climbing {heuristic}"),
    );
    assert_eq!(
        (&json["status"], &json["local_minimum"]),
        (&json!("local_minimum"), &json!([0, 3]))
    );
    let table =
        directory.assert_exit_code(0, &format!("compare 4 3 --target A=2 --no-timing {heuristic}"));
    assert_contains(&table, "hill-climbing:h1 at (0, 3)");

    let sweep = format!(
        "sweep --capacities 4,3 --goal A --algorithms bfs,hill-climbing:h1 {heuristic} --out run {BARE}"
    );
    assert_contains(
        &directory.assert_exit_code(0, &sweep),
        "In 2 rows the search stopped at a local minimum.",
    );
    assert_contains(&directory.read("run/results.csv"), ",skipped,replay,6,1,0 3\n");
    directory.assert_exit_code(0, "report run --formats svg");
    directory.assert_exit_code(0, "diff run run");
}

#[test]
fn bidirectional_search_is_drawn_from_both_ends() {
    let directory = TestDirectory::new();
    let puzzle = "4 3 --target '2,0|0,2' --algorithm bidirectional";
    assert_contains(
        &directory.assert_exit_code(0, &format!("solve {puzzle} --trace")),
        "the two searches meet",
    );
    let tree = directory.assert_exit_code(0, &format!("graph {puzzle} --tree --format csv"));
    assert_eq!(
        tree.lines().filter(|row| row.ends_with(",plan")).count(),
        7,
        "the meeting is in both trees"
    );
    directory.assert_exit_code(0, &format!("graph {puzzle} --format svg"));
    directory.assert_usage_error(
        "solve 4 3 --target 2 --algorithm bidirectional",
        "needs a whole state",
    );
    directory.assert_usage_error("graph 4 3 --algorithm bidirectional", "needs a whole state");
}

#[test]
fn tree_search_warns_of_zero_cost_cycles_and_of_searches_that_ignore_it() {
    let output = TestDirectory::new().run("compare 5 3 --target 4 --tree-search --algorithms bfs,ucs,pathfinding-bfs --max-states 1000");
    assert_contains(&output.stderr, "ucs may follow a cycle of cost 0");
    assert_contains(&output.stderr, "--tree-search has no effect on pathfinding-bfs.");
}

#[test]
fn sweep_takes_whole_states_and_hardest_targets() {
    let directory = TestDirectory::new();
    let states = format!(
        "sweep --max 4 --goal state --algorithms bfs,bidirectional --heuristic 'abs(A-target_a)' --out run {BARE}"
    );
    assert_contains(&directory.assert_exit_code(0, &states), "All 784 answers were verified.");
    directory.assert_exit_code(
        0,
        &format!("sweep --capacities 5,3..4 --targets hardest --algorithms bfs --out run {BARE}"),
    );
    let results = directory.read("run/results.csv");
    assert!(
        results.lines().skip(1).map(|row| row.split(',').nth(4).unwrap()).eq(["4", "2"]),
        "{results}"
    );
}

#[test]
fn puzzle_file_takes_alternatives_unless_a_comma_is_ambiguous() {
    let directory = TestDirectory::new();
    let sweep = format!("sweep --puzzles puzzles.csv --out run {BARE}");
    directory.write("puzzles.csv", "a,b,target,expected\n4,3,2 0|0 2,5\n");
    directory.assert_exit_code(0, &sweep);
    assert_contains(&directory.read("run/results.csv"), ",2 0|0 2,");
    directory.assert_exit_code(0, "diff run run");
    directory.write("puzzles.csv", "a;b;target\n4;3;2,5|1\n");
    directory.assert_usage_error(&sweep, "ambiguous");
}

#[test]
fn check_passes_each_goal_level_to_the_program() {
    let directory = TestDirectory::new();
    let solver =
        format!("-- '{}' solve {{a}} {{b}} --format json --target", env!("CARGO_BIN_EXE_waterjug"));
    let check = "check --capacities 3,2 --goal state --impossible-exit 3";
    assert_contains(
        &directory.assert_exit_code(0, &format!("{check} {solver} {{target_a}},{{target_b}}")),
        "12 puzzles",
    );
    directory
        .assert_usage_error(&format!("{check} --stdin '' {solver} {{target_a}},0"), "{target_b}");
    directory.assert_usage_error(&format!("check --max 2 {solver} {{target_a}}"), "--goal state");
    directory.assert_usage_error(&format!("{check} --stdin {{target_x}} {solver} 1"), "{target_x}");
    // Some edge cases are too small for any of these levels.
    directory.assert_usage_error(
        &format!("check --max 4 --goal state --targets 3..4 --stdin '' {solver} 1"),
        "differ in their target",
    );
}
