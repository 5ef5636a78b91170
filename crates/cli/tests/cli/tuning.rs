//! The options for a course: heuristics, prices, forbidden states, orders and limits on depth.

use crate::{TestDirectory, assert_contains, copy_files, get_repository_root};

const BARE: &str = "--no-timing --no-report";
/// The options of the run that is stored in `data/format-2`.
const EVERY_OPTION: &str = "--capacities 3..4,5 --algorithms dfs,ucs --heuristic 'near=+abs(A-target)' \
    --minimize fill=2,empty=0,pour=1 --avoid 0,full --order pour --max-depth 4 --with-plans";

#[test]
fn textbook_heuristic_is_shown_inadmissible_with_its_state() {
    let directory = TestDirectory::new();
    let compare = "compare 4 3 --target A=2 --heuristic 'abs(x-2)+abs(y-2)' --no-timing";
    let example = "in jugs 4 3, target A=2, at (0, 1) it says 3, but 2 moves are enough";
    assert_contains(
        &directory.assert_exit_code(0, compare),
        &format!("It is not admissible: {example}."),
    );
    let json: serde_json::Value =
        serde_json::from_str(&directory.assert_exit_code(0, &format!("{compare} --format json")))
            .unwrap();
    assert_eq!(json["heuristics"][0]["overestimate"], example);
    // bfs generates 38 nodes for 6 moves, and 1.57 + 1.57² + … + 1.57⁶ is 38.
    assert!((json["results"][0]["branching_factor"].as_f64().unwrap() - 1.566).abs() < 0.001);
}

#[test]
fn invalid_heuristic_reports_column_and_remedy() {
    let directory = TestDirectory::new();
    let faults = [
        ("|A-2|", "at character 1: write abs(…) for |…|"),
        ("A + 2B", "at character 5: 2B is not a number"),
        ("A=2", "write == to compare"),
        ("min(A,B", "unexpected end of the expression"),
        ("print(A)", "unknown identifier \"print\""),
        ("C", "uses jug C, but the puzzle has 2 jugs"),
        ("A-target", "at (0, 0) the heuristic h1 is -4; an estimate cannot be negative"),
        ("0/A", "not a number"),
        ("1/A", "is infinite"),
    ];
    let sweep = "sweep --capacities 5,3 --targets 4 --out run";
    for (heuristic, cause) in faults {
        for command in
            ["solve 5 3 --target 4", "compare 5 3 --target 4", "graph 5 3 --target 4 --tree", sweep]
        {
            directory.assert_usage_error(&format!("{command} --heuristic '{heuristic}'"), cause);
        }
    }
    assert!(!directory.path("run").exists());
}

#[test]
fn option_that_would_do_nothing_is_refused() {
    let directory = TestDirectory::new();
    for (options, cause) in [
        ("--algorithm bfs --heuristic A", "bfs uses no heuristic"),
        ("--algorithm astar:far --heuristic near=A", "no heuristic named \"far\""),
        ("--heuristic A --heuristic B", "one search takes one heuristic"),
        ("--algorithm bfs --max-depth 3", "only dfs takes a limit"),
        ("--algorithm bezout --order pour", "no order of moves"),
        ("--order 'fill C'", "there is no jug C"),
        ("--avoid 0,4", "jug B"),
        ("--avoid 0,0,0", "state to avoid"),
    ] {
        directory.assert_usage_error(&format!("solve 5 3 --target 4 {options}"), cause);
    }
}

#[test]
fn cut_off_is_not_impossible() {
    let directory = TestDirectory::new();
    assert_contains(
        &directory.assert_exit_code(4, "solve 5 3 --target 4 --max-depth 5"),
        "cut off: no plan has 5 moves or fewer",
    );
    assert_contains(
        &directory.assert_exit_code(0, "solve 5 3 --target 4 --max-depth 6"),
        "6 moves",
    );
    assert_contains(
        &directory.assert_exit_code(3, "solve 4 2 --target 3 --max-depth 50 --no-precheck"),
        "impossible",
    );
    assert_contains(
        &directory.assert_exit_code(0, "compare 5 3 --target 4 --max-depth 5 --algorithms dfs"),
        "cut_off",
    );

    directory.assert_exit_code(0, &format!("sweep --max 5 --algorithms dfs {BARE} --out whole"));
    directory.assert_exit_code(
        0,
        &format!("sweep --max 5 --algorithms dfs --max-depth 2 {BARE} --out limited"),
    );
    assert_contains(&directory.assert_exit_code(1, "diff whole limited"), "solved → cut_off");
}

#[test]
fn long_trace_shortens_its_lists() {
    let trace =
        TestDirectory::new().assert_exit_code(0, "solve 11 7 5 --target 8 --algorithm bfs --trace");
    let last = |label: &str| trace.lines().rfind(|line| line.contains(label)).unwrap();
    assert!(last("frontier:").ends_with(" more") && last("explored:").contains(" earlier …"));
    assert_eq!(
        [last("frontier:"), last("explored:")].map(|line| line.matches('(').count()),
        [8, 8]
    );
}

#[test]
fn tree_has_a_node_for_each_successor_in_every_format() {
    let directory = TestDirectory::new();
    for algorithm in ["bfs", "dfs", "ucs", "astar", "greedy"] {
        let puzzle = format!("5 3 --target 4 --algorithm {algorithm} --order pour --avoid 5,3");
        let json: serde_json::Value = serde_json::from_str(
            &directory.assert_exit_code(0, &format!("solve {puzzle} --format json")),
        )
        .unwrap();
        let tree = |format: &str| {
            directory.assert_exit_code(0, &format!("graph {puzzle} --tree --format {format}"))
        };
        let moves_in = |text: String| {
            ["fill ", "empty ", "pour "]
                .map(|verb| text.matches(verb).count())
                .iter()
                .sum::<usize>()
        };
        for format in ["text", "csv", "dot", "svg"] {
            assert_eq!(json["generated"], moves_in(tree(format)), "{algorithm} as {format}");
        }
    }
    directory.assert_usage_error("graph 1009 997 --target 500 --tree", "more than 2,000 nodes");
}

#[test]
fn page_refuses_too_many_states_and_keeps_an_expression_as_text() {
    let directory = TestDirectory::new();
    directory
        .assert_usage_error("compare 1009 997 --target 500 --format html", "up to 3,000 states");
    let page =
        directory.assert_exit_code(0, "compare 5 3 --target 4 --heuristic 'A<b' --format html");
    assert!(page.contains("A&#60;b") && page.matches("</script>").count() == 2);
}

#[test]
fn replay_and_check_hold_a_plan_to_forbidden_states_and_prices() {
    let directory = TestDirectory::new();
    directory.write("plan.txt", "fill A\npour A B\n");
    let replay = "replay 5 3 --target 2 --plan plan.txt";
    assert_contains(&directory.assert_exit_code(1, &format!("{replay} --avoid full,0")), "(5, 0)");
    assert_contains(
        &directory.assert_exit_code(0, &format!("{replay} --minimize fill=2,empty=1,pour=1")),
        "the lowest price",
    );

    directory.write("puzzles.csv", "a,b,target,avoid\n5,3,2,\n5,3,2,full 0\n");
    directory.assert_usage_error("check --puzzles puzzles.csv -- echo 2", "{avoid}");
    assert_contains(
        &directory.assert_exit_code(1, "check --puzzles puzzles.csv --stdin '{avoid}' -- echo 2"),
        if cfg!(windows) { "--avoid '5,0'" } else { "--avoid 5,0" },
    );
    directory
        .assert_exit_code(0, "check --capacities 5,3 --target 4 --max-depth 5 -- echo impossible");
    directory
        .assert_exit_code(1, "check --capacities 5,3 --target 4 --max-depth 6 -- echo impossible");
}

#[test]
fn shards_merge_into_the_same_plans_and_audit() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, &format!("sweep {EVERY_OPTION} {BARE} --out whole"));
    for shard in 1..=2 {
        directory.assert_exit_code(
            0,
            &format!("sweep {EVERY_OPTION} --shard {shard}/2 --out part-{shard}"),
        );
    }
    directory.assert_exit_code(0, "merge part-2 part-1 --out merged --no-report");
    for file in ["results.csv", "summary.csv", "heuristics.csv", "estimates.csv"] {
        assert_eq!(
            directory.read(&format!("merged/{file}")),
            directory.read(&format!("whole/{file}"))
        );
    }
    // A spreadsheet would run an expression that begins with a sign.
    assert_contains(&directory.read("whole/heuristics.csv"), ",'+abs(A-target),");
}

#[test]
fn edited_audit_is_not_overwritten() {
    let directory = TestDirectory::new();
    let sweep = format!("sweep {EVERY_OPTION} {BARE} --out run --overwrite");
    directory.assert_exit_code(0, &sweep);
    directory.assert_exit_code(0, &sweep);
    directory.write("run/heuristics.csv", "my notes");
    let output = directory.run(&sweep);
    assert_eq!((output.code, directory.read("run/heuristics.csv").as_str()), (Some(2), "my notes"));
    assert!(directory.path("run/results.csv").exists());
}

#[test]
fn stored_run_of_format_2_opens_whole() {
    let directory = TestDirectory::new();
    copy_files(
        &get_repository_root().join("crates/cli/tests/data/format-2"),
        &directory.path("old"),
    );
    directory.assert_exit_code(0, "report old --formats svg");
    assert_contains(&directory.read("old/tables/heuristics.csv"), "near,'+abs(A-target),10,");
    assert_contains(&directory.read("old/tables/hardest.csv"), "(0, 5)");
    for chart in ["estimates", "price", "time"] {
        assert!(directory.path(&format!("old/plots/{chart}.svg")).exists());
    }
    directory.assert_exit_code(0, &format!("sweep {EVERY_OPTION} {BARE} --out new"));
    assert_eq!(directory.assert_exit_code(0, "diff old new"), "No regressions; 40 rows matched.\n");
}

#[test]
fn search_that_gives_up_names_the_limit_that_it_reached() {
    let directory = TestDirectory::new();
    let deep = "solve 31 37 41 --target 10,20,0 --max-depth 5000 --max-states 9000";
    assert_contains(&directory.assert_exit_code(4, deep), "its limit of 90,000 expansions");
    let both = "compare 3001 4003 --target 2000 --algorithms bfs,iddfs,bezout --max-states 2000";
    assert_contains(
        &directory.assert_exit_code(4, both),
        "Gave up: bfs at 2,000 states; iddfs at 20,000 expansions.",
    );
}

#[test]
fn audit_of_no_state_still_has_its_headers() {
    let directory = TestDirectory::new();
    let options = "--capacities 1000000,999999 --targets 1 --heuristic 0 --algorithms bezout";
    directory.assert_exit_code(0, &format!("sweep {options} --max-states 100 {BARE} --out run"));
    let estimates = directory.read("run/estimates.csv");
    assert_eq!(estimates, "heuristic,distance,states,mean_estimate,min_estimate,max_estimate\n");
    assert_contains(&directory.read("run/heuristics.csv"), "\nh1,0,0,0,0,0,1,0,,,,0,,\n");
}
