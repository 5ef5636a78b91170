//! The spellings of steps, and separating a plan from the text around it.

use waterjug_answers::{AnswerForm, Dialect, Expect::AnyAnswer, Expect::AtLeast};
use waterjug_verify::Case;

use super::{MOVES, assert_output_verdicts, format_steps};
use crate::{assert_verdicts, create_case, format_verdict};

#[test]
fn states_parse_in_builtin_spellings() {
    type Spelling = fn(usize, &str, u64, u64) -> String;
    let spellings: &[Spelling] = &[
        |_, _, x, y| format!("< {x} , {y} >"),
        |_, _, x, y| format!("{{{x},{y}}}"),
        |_, _, x, y| format!("\x1b[32m({x}, {y})\x1b[0m"),
        |_, _, x, y| format!("({x}L; {y}L)"),
        |_, _, x, y| format!("{x}-{y}"),
        |_, _, x, y| format!("| {x} | {y} |"),
        |_, _, x, y| format!("R{}\t{x}\t{y}", x + y),
        |_, _, x, y| format!("{x} {y} Rule {x}"),
        |_, _, x, y| format!("State {x} {y}"),
        |_, _, x, y| format!("Jugs: ({x}.0, {y}.0)"),
        |_, _, x, y| format!("State(big={x}, small={y})"),
        |_, _, x, y| format!("{{'jug1': {x}, 'jug2': {y}}}"),
        |_, _, x, y| format!("Jug A has {x} litres and jug B has {y} litres"),
        |_, _, x, y| format!("Jug 1 (5L): {x}/5 | Jug 2 (3L): {y}/3"),
        |n, _, x, y| format!("Turn {n}: U={x}, V={y}"),
        |_, _, x, y| format!("('mossa', {x}, {y})"),
        |n, _, x, y| format!("Turn {n}\n({x}, {y})"),
        |n, _, x, y| format!("Step {n}:\nCurrent state:\n({x}, {y})\n-----"),
        |n, _, x, y| format!("({x}, {y}) steps={n}, nodes explored: {x}"),
        |n, _, x, y| format!("({x}, {y})\ng = {n}, h = {y}"),
        |n, action, x, y| format!("Step {n}: {action} -> ({x}, {y})"),
        |n, action, x, y| format!("{n} {action} {x} {y}"),
        |_, action, x, y| format!("{action} -> {x} {y}"),
        |_, action, x, y| format!("({x}, {y}) {action}"),
        |_, action, x, y| format!("({x}, {y}, '{action}')"),
        |_, action, x, y| format!("['{action}', [{x}, {y}]]"),
        |_, action, x, y| format!("Action: {action}\nResult: ({x}, {y})"),
        |_, action, x, y| format!("{{\"move\": \"{action}\", \"state\": [{x}, {y}]}}"),
    ];
    let texts: Vec<String> = spellings.iter().map(format_steps).collect();
    assert_output_verdicts("optimal", &texts.iter().map(String::as_str).collect::<Vec<_>>());
    assert_output_verdicts(
        "optimal",
        &[
            "0-0 -> 5-0 -> 2-3 -> 2-0 -> 0-2 -> 5-2 -> 4-3",
            "Path: 0,0 5,0 2,3 2,0 0,2 5,2 4,3",
            "0 0, 5 0, 2 3, 2 0, 0 2, 5 2, 4 3",
            "(0,0) fill\n(5,0) pour\n(2,3) empty\n(2,0) pour\n(0,2) fill\n(5,2) pour\n(4,3)",
            "[\n [\n 5,\n 0\n ],\n [2,3],[2,0],[0,2],[5,2],[4,3]\n]",
        ],
    );
}

#[test]
fn moves_parse_in_builtin_spellings() {
    assert_output_verdicts(
        "optimal",
        &[
            "[fill1,pour1to2,empty2,pour1to2,fill1,pour1to2]",
            "fill X\npour X Y\nempty Y\npour X Y\nfill X\npour X Y",
            "fillA pourAtoB emptyB pourAB fill_a POUR_A_B",
            "FillJug1, Pour J1->J2, Empty J2, pour(jug1, jug2), fill(1), transfer 1 to 2",
            "[('fill', 'A'), ('pour', 'A', 'B'), ('empty', 2), ('pour', 1, 2), ('fill', 1), ('pour', 1, 2)]",
            "Fill the 5-litre bucket completely.\nPour from the 5-litre bucket into the 3-litre bucket until it is full.\nEmpty the 3-litre bucket.\nPour 2 litres from the 5-litre bucket to the 3-litre bucket.\nFill a 5 gallon jug.\nPour into the 3L jug from the 5L jug.",
            "Fill the big jug from the tap\nFill B from A\nPour B on the ground\nEmpty A into B\nPour water from the tap into A\nPour the first jug into the second",
        ],
    );
    let total = Case::new(
        waterjug_model::Puzzle::new(
            create_case(&[3, 3], 0).puzzle.setup().clone(),
            "total=6".parse().unwrap(),
        )
        .unwrap(),
        None,
    );
    assert_verdicts("optimal", &total, AnyAnswer, &["Fill the 3L jug\nFill the 3L jug"]);
}

#[test]
fn text_around_a_plan_is_skipped() {
    assert_output_verdicts(
        "optimal",
        &[
            "Solving for jugs (5, 3), target 4\nSteps:\nSTATES\nGoal reached: (4, 3)\nNone",
            "Initial state: (0, 0)\nGoal state: (4, 0) or (0, 4)\nSTATES",
            "Initial state: (0, 0)\nMOVES\nFinal state: (4, 3)",
            "Jug1 = 5, Jug2 = 3, Target = 4\nSTATES\nTrue",
            "5 3 4\nSTATES\nCapacities: (5, 3)",
            "Enter a: Enter b: Enter target: STATES",
            "Jug 1 capacity: Jug 2 capacity: Target amount: MOVES",
            "Searching for a solution...\nSTATES\nSolution found!",
            "You may fill, empty or pour.\nSTATES\nThis cannot be done in fewer moves.",
            "(5,0)\n(2,3)\n(2,0)\n(0,2)\n(5,2)\nSolution found!\n(4,3)",
            "Empty jugs: (0, 0)\nMOVES\nsuccess",
            "No solution at depth 4\nNo solution at depth 5\nSTATES",
            "Action: None\nSTATES\nParent: None",
        ],
    );
}

#[test]
fn trace_before_the_solution_is_skipped() {
    assert_output_verdicts(
        "optimal",
        &[
            "TRACE\nSolution path:\nSTATES",
            "TRACE\nSolution found!\nMOVES",
            "TRACE\nPath: LIST",
            "TRACE\n*** Path ***\nStep Jug1 Jug2\n0 0 0\n1 5 0\n2 2 3\n3 2 0\n4 0 2\n5 5 2\n6 4 3",
            "Explored:\nTRACE\nBFS:\nSTATES",
            "Visiting (0, 0)\nVisiting (0, 3)\nResult: LIST",
            "BFS:\nTRACE\nPath:\nSTATES\nA*:\nTRACE\nPath:\nSTATES",
            "STATES\nVisited: [(0, 0), (0, 3)]",
        ],
    );
    assert_output_verdicts("illegal", &["TRACE", "STATES\nSolution:\nTRACE"]);
    let failed_search = ["trying (0, 0)\nNo solution exists", "(0,0)\n(4,0)\n(0,6)\nNo solution"];
    assert_verdicts(
        "confirmed",
        &create_case(&[4, 6], 3),
        AtLeast(AnswerForm::States),
        &failed_search,
    );
    assert_verdicts(
        "optimal",
        &create_case(&[5, 3], 3),
        AnyAnswer,
        &["(0,0)\n(5,0)\n(0,3)\nPath:\n(0,3)"],
    );
}

#[test]
fn multiple_plans_are_each_verified() {
    assert_output_verdicts(
        "optimal",
        &[
            "BFS:\nSTATES\nDFS:\nSTATES",
            "STATES\nSTATES",
            "LIST\nLIST",
            "=== BFS ===\nMOVES\n=== A* ===\nMOVES",
            "6\nMOVES\n6\nMOVES",
            "Path:\nSTATES\nActions:\nMOVES",
        ],
    );
    assert_output_verdicts(
        "suboptimal",
        &[
            "BFS:\nSTATES\nDFS:\nLONGER",
            "DFS solution:\nLONGER\nBFS solution:\nSTATES",
            "STATES\nLONGER\nBFS steps: 6\nDFS steps: 8",
        ],
    );
    assert_output_verdicts(
        "missed_goal",
        &["DFS:\nfill B\nBFS:\nMOVES", "BFS:\nSTATES\nDFS:\n(0, 0)", "[(0,0), (0,3), (3,0)]\nLIST"],
    );
    assert_output_verdicts("miscounted", &["BFS: 8 steps\nSTATES\nDFS: 6 steps\nLONGER"]);
    assert_output_verdicts("false_impossible", &["BFS:\nSTATES\nDFS:\nNo solution"]);
}

#[test]
fn verb_must_match_the_state_transition() {
    let before = format_steps(|_, _, x, y| format!("empty B ({x}, {y})"));
    let after = format_steps(|_, _, x, y| format!("({x}, {y}) Fill the jug"));
    assert_output_verdicts(
        "illegal: step 1 (line 1): it says empty, but the move from (0, 0) to (5, 0) is fill A",
        &[&before],
    );
    assert_output_verdicts(
        "illegal",
        &[
            &after,
            "LIST\n['fill', 'fill', 'fill', 'fill', 'fill', 'fill']",
            "fill A\nPour 4 litres from A to B",
            "Round : 1\nroute < 0 , 0 > < 9 , 9 >",
        ],
    );
    let other_names = format_steps(|_, action, x, y| {
        format!("{} ({x}, {y})", action.replace('A', "5").replace('B', "1"))
    });
    assert_output_verdicts("optimal", &[&other_names]);
}

#[test]
fn empty_plan_parses_if_the_start_is_a_goal() {
    let texts = [
        "",
        "[]",
        "0",
        "Path:",
        "(0, 0)",
        "[(0, 0)]",
        "Steps: 1\n(0, 0)",
        "Already at the goal",
        "(0, [])",
        "Initial: (0, 0)\nGoal: (0, 0)",
    ];
    assert_verdicts("optimal", &create_case(&[5, 3], 0), AtLeast(AnswerForm::States), &texts);
    assert_verdicts(
        "unreadable",
        &create_case(&[5, 3], 0),
        AtLeast(AnswerForm::States),
        &["Invalid input"],
    );
}

#[test]
fn heading_that_names_a_method_is_not_a_trace() {
    assert_output_verdicts(
        "optimal",
        &[
            "BFS using a queue:\nSTATES",
            "Generated solution:\nSTATES",
            "Running BFS:\nTRACE\nBFS path:\nSTATES",
            "Rules:\nfill A\nfill B\nempty A\nempty B\npour A B\npour B A\nSTATES",
        ],
    );
    assert_output_verdicts(
        "illegal",
        &["DFS (stack):\n(0, 0)\n(4, 0)\nTrue", "DFS:\n(0, 0)\n(4, 0)\nBFS path:\nSTATES"],
    );
}

#[test]
fn state_may_span_one_line_per_jug() {
    let plan = format_steps(|_, _, x, y| format!("Jug 1: {x}\nJug 2: {y}"));
    let backwards = format_steps(|_, _, x, y| format!("y = {y}\nx = {x}"));
    assert_output_verdicts("optimal", &[&plan, &backwards]);
    assert_output_verdicts("illegal", &[&plan.replace("Jug 1: 4", "Jug 1: 3")]);
}

#[test]
fn puzzle_echo_is_not_a_step() {
    assert_output_verdicts(
        "optimal",
        &[
            "a = 5, b = 3\nSTATES",
            "Sizes are Jug1(5L) and Jug2(3L)\nSTATES",
            "Jug1(5L) and Jug2(3L)\nSTATES",
            "Jug 1: 5\nJug 2: 3\nTarget: 4\nMOVES",
            "{\"jugs\": [5, 3], \"target\": 4, \"path\": LIST, \"length\": 6}",
        ],
    );
    let no_plan = ["{\"jugs\": [4, 6], \"path\": null}", "{}", "#f"];
    assert_verdicts("confirmed", &create_case(&[4, 6], 3), AtLeast(AnswerForm::States), &no_plan);
}

#[test]
fn move_synonyms_parse_and_unknown_verbs_fail() {
    let russian = "Наполнить A\nПерелить из A в B\nВылить B\nПерелить из А в В\nНаполнить A\nПерелить из A в B";
    let sides = MOVES.replace('A', "left").replace('B', "right");
    assert_output_verdicts("optimal", &[russian, &sides]);
    assert_output_verdicts(
        "illegal",
        &[&format_steps(|_, _, x, y| format!("Опустошить A ({x}, {y})"))],
    );
    assert_output_verdicts("unreadable", &[&MOVES.replace("empty", "spill")]);
}

#[test]
fn jug_names_must_map_to_the_jugs_one_to_one() {
    let case = create_case(&[5, 3], 2);
    let inconsistent = [
        "Fill jug B -> (5, 0)\nPour jug A into jug B -> (2, 3)",
        "fill 1 (5, 0)\npour 2 1 (2, 3)",
        "fill A (5, 0)\npour A A (2, 3)",
        "fill A (5, 0)\npour C B (2, 3)",
    ];
    assert_verdicts("illegal: step 2", &case, AnyAnswer, &inconsistent);
    let consistent = [
        "Fill jug B -> (5, 0)\nPour jug B into jug A -> (2, 3)",
        "fill 0 (5, 0)\npour 0 1 (2, 3)",
        "fill A (5, 0)\npour 1 2 (2, 3)",
        "[('start', 0, 0), ('fill A', 5, 0), ('pour', 2, 3)]",
    ];
    assert_verdicts("optimal", &case, AnyAnswer, &consistent);
}

#[test]
fn jug_names_option_defines_the_names_in_moves() {
    for (names, text, expected) in [
        ("0,1", "fill 0\npour 0 1", "optimal"),
        ("0,1", "fill(1)\npour(1, 0)", "missed_goal"),
        ("0,1", "fill 1 (5, 0)\npour 1 0 (2, 3)", "illegal"),
        ("capacities", "fill 5\n5 -> 3", "optimal"),
        ("5,3", "fill(5), pour 3 from 5 to 3", "optimal"),
        ("Red,blue", "fill red\nred -> blue", "optimal"),
    ] {
        let dialect = Dialect { jug_names: names.parse().ok(), ..Dialect::default() };
        let actual = format_verdict(text, &create_case(&[5, 3], 2), &dialect, AnyAnswer);
        assert!(actual.starts_with(expected), "{text}: {actual}");
    }
}
