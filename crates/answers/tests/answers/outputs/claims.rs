//! Counts, costs and feasibility claims, alone or beside a plan.

use waterjug_answers::{
    AnswerForm, Dialect, Expect::AnyAnswer, Expect::AtLeast, Expect::Only, read_answer,
};
use waterjug_model::Cost;
use waterjug_verify::Case;

use super::{MOVES, assert_output_verdicts, format_steps};
use crate::{assert_verdicts, create_case, format_verdict};

#[test]
fn count_must_match_the_plan() {
    assert_output_verdicts(
        "miscounted",
        &[
            "Minimum steps: 99\nSTATES",
            "STATES\nSolved in 5 moves.",
            "Found an 8-step solution:\nSTATES",
            "STATES\nThe number of steps required is 8",
            "STATES\nPath length = 8",
            "STATES\nSteps: 6\nCost: 99",
            "STATES\nExplored 13 states and took 9 steps",
            "STATES\n6 moves, 11 water, 19 moved",
            "99\nSTATES",
            "MOVES\n5",
            "7\nMOVES",
            "6 20\nMOVES",
            "47 LIST",
            "(47, LIST)",
            "(LIST, 47)",
            "{'steps': 999, 'path': LIST}",
            "{\"path\": LIST, \"num_moves\": 5}",
            "Result(path=LIST, cost=9)",
            "TRACE\nSteps: 9\nPath:\nSTATES",
        ],
    );
    assert_output_verdicts(
        "optimal",
        &[
            "Steps: 6\nSTATES",
            "STATES\nPath length: 7",
            "STATES\nSearch steps explored: 13\nNodes: 13, time: 2 ms\nMax depth: 20\n13 steps explored",
            "(6, LIST, 13)",
            "{'found': True, 'steps': 6, 'path': LIST, 'nodes': 13, 'visited': [(0, 0), (0, 3)]}",
            "STATES\nResult: 4 litres in jug A",
        ],
    );
}

#[test]
fn plan_with_a_denial_fails() {
    assert_output_verdicts(
        "false_impossible",
        &[
            "STATES\nNo solution",
            "No solution\nSTATES",
            "MOVES\n-1",
            "(False, LIST)",
            "True\nimpossible",
        ],
    );
    let impossible = create_case(&[4, 6], 3);
    assert_verdicts("illegal", &impossible, AnyAnswer, &["(4, 0)\n(3, 1)\nNo solution"]);
    assert_verdicts("false_possible", &impossible, AnyAnswer, &["Solution found\nNo solution"]);
}

#[test]
fn denials_parse_in_english_and_russian() {
    assert_verdicts(
        "confirmed",
        &create_case(&[4, 6], 3),
        AtLeast(AnswerForm::States),
        &[
            "NO",
            "False",
            "null",
            "Not possible",
            "It isn't solvable.",
            "No valid path found",
            "Solution does not exist",
            "Target cannot be reached",
            "Unable to measure 3 litres",
            "Goal not reachable",
            "NO_SOLUTION",
            "Failed",
            "No solution found within the depth limit",
            "Minimum steps: -1",
            "Solution: None",
            "Solvable: 0",
            "(-1, [])",
            "(None, 13)",
            "{'found': False, 'steps': 0}",
            "Can 3 be measured? False",
            "No, it can't.",
            "Нет решения",
            "Решения нет",
            "Решение не найдено",
            "Невозможно",
            "Задача не имеет решения",
            "НЕТ",
            "Нельзя отмерить",
        ],
    );
}

#[test]
fn parser_never_falls_back_to_a_weaker_form() {
    let unknown_states =
        format_steps(|n, _, x, y| format!("State {n}:\n/\\ wide = {x}\n/\\ slim = {y}"));
    assert_output_verdicts(
        "unreadable",
        &[
            "Iter : 1",
            "big = 0",
            "debug = true",
            "Error: cannot open file",
            "Checking if a solution exists",
            &unknown_states,
            &format!("{unknown_states}True"),
            &format!("{unknown_states}Steps: 6"),
            &format!("BFS:\nSTATES\nDFS:\n{unknown_states}"),
            "1. top up the wide one\n2. tip it\nSteps: 6",
            "fill A\nEmpty the blue jug\nMOVES",
            "STATES\n(4, 2.5)",
            "[[0.5,0.5],[5,0],[2,3]]",
            "5\n6",
        ],
    );
    for form in [AnswerForm::States, AnswerForm::Moves] {
        assert_verdicts(
            "unreadable",
            &create_case(&[5, 3], 4),
            AtLeast(form),
            &["6", "True", "Steps: 6"],
        );
    }
    assert_verdicts("unreadable", &create_case(&[5, 3], 4), AtLeast(AnswerForm::Cost), &["yes"]);
    assert_verdicts(
        "illegal",
        &create_case(&[5, 3], 4),
        AtLeast(AnswerForm::YesNo),
        &["True\n(9, 9)"],
    );
}

#[test]
fn cost_is_found_among_other_numbers() {
    assert_output_verdicts(
        "optimal",
        &[
            "6",
            "6.",
            "Minimum steps: 6",
            "Jugs 5 and 3 need 6 moves",
            "Enter a: Enter b: 6",
            "6\ntook 0.01 s",
            "Case #1: 6",
            "Steps: 6\nSearch steps explored: 13",
            "Minimum steps to measure 4 litres is 6",
            "Nodes: 13 Steps: 6",
            "Yes, in 6 steps",
            "(True, 6)",
            "Iter: 1\nIter: 2\nIter: 3\nAnswer = 6",
            "Количество шагов: 6",
            "No solution at depth 5\nSteps: 6",
            "6\nNone",
        ],
    );
    assert_output_verdicts("suboptimal", &["Steps: 6\nMinimum moves: 7"]);
    let output = "Steps: 8, nodes: 13\nWater used: 9\nTime cost: 0\nPour 3 into 5";
    let by_water = Case { minimize: Some(Cost::Water), ..create_case(&[5, 3], 4) };
    assert_verdicts("optimal", &by_water, Only(AnswerForm::Cost), &[output, "Depot: 9"]);
}

#[test]
fn feasibility_parses_from_words_and_digits() {
    let yes_no = AtLeast(AnswerForm::YesNo);
    let yes = [
        "True",
        "YES",
        "1",
        "Result: 1",
        "It is possible",
        "Possible: true",
        "Can 4 be measured? True",
        "Да",
    ];
    assert_verdicts("valid", &create_case(&[5, 3], 4), yes_no, &yes);
    assert_verdicts(
        "false_impossible",
        &create_case(&[5, 3], 4),
        yes_no,
        &["0", "It is not possible", "Possible: no"],
    );
}

#[test]
fn form_is_inferred_from_the_claim() {
    let forms = [
        ("2\nfill A\npour A B", Some(AnswerForm::Moves)),
        ("fill A (5, 0)\npour A B (2, 3)", Some(AnswerForm::States)),
        ("2", Some(AnswerForm::Cost)),
        ("Steps: 1", Some(AnswerForm::Cost)),
        ("1", Some(AnswerForm::YesNo)),
        ("Can 2 be measured? True", Some(AnswerForm::YesNo)),
        ("-1", None),
    ];
    for (text, form) in forms {
        let reading = read_answer(text, &create_case(&[5, 3], 2), &Dialect::default(), AnyAnswer);
        assert_eq!(reading.form, form, "{text}");
    }
}

#[test]
fn count_labels_accept_move_synonyms() {
    assert_output_verdicts(
        "miscounted",
        &[
            "STATES\nStep :9",
            "STATES\nNumber of transitions: 9",
            "STATES\nTotal pourings: 9",
            "STATES\nSolution depth: 9",
            "STATES\npath cost 9",
            "STATES\nOptimal steps (max depth 20): 9",
            "Solved in 9 step(s)\nSTATES",
            "99 moves: LIST",
            "Cost: 4\nSTATES",
        ],
    );
    assert_output_verdicts("unreadable", &["STATES\nSteps: 6.5", "STATES\nSteps: -4"]);
    assert_output_verdicts("optimal", &["Result: 4\nSTATES", "Solution for 5, 3 -> 4:\nMOVES"]);
}

#[test]
fn running_total_is_not_a_claim() {
    let texts = ["(0, 0) steps=0\n(5, 0) steps=1", "Step: 0\n(0, 0)\nStep: 1\n(5, 0)"];
    assert_verdicts("optimal", &create_case(&[5, 3], 5), AnyAnswer, &texts);
    assert_output_verdicts("miscounted", &["Initial state: (0, 0)\nSteps: 0\nMOVES"]);
}

#[test]
fn weak_denial_after_a_plan_contradicts_it() {
    assert_output_verdicts(
        "false_impossible",
        &[
            "STATES\nNo solution within the depth limit",
            "STATES\nGoal not reached",
            "MOVES\nSolution: None",
        ],
    );
    assert_verdicts(
        "missed_goal",
        &create_case(&[4, 6], 3),
        AnyAnswer,
        &["Path: [(0,0), (4,0)]\nNo solution"],
    );
}

#[test]
fn dialect_adds_spellings() {
    let dialect = Dialect {
        impossible: vec!["keine Lösung".to_owned(), "0".to_owned()],
        possible: vec!["Lösung".to_owned(), "reachable".to_owned()],
        state_pattern: Some(r"wide = (\d+)\D+slim = (\d+)".parse().unwrap()),
        ..Dialect::default()
    };
    let format_verdict =
        |text: &str| format_verdict(text, &create_case(&[5, 3], 4), &dialect, AnyAnswer);
    let plan =
        format_steps(|n, _, x, y| format!("State {n} (9, 9):\n/\\ wide = {x}\n/\\ slim = {y}"));
    assert!(format_verdict(&plan).starts_with("optimal"), "{}", format_verdict(&plan));
    assert!(
        format_verdict(&plan.replace("wide = 4", "wide = 3"))
            .starts_with("illegal: step 6 (line 17)")
    );
    assert!(format_verdict("Eine LÖSUNG").starts_with("valid"));
    for text in ["Es gibt keine Lösung.", "0", "not reachable"] {
        assert!(format_verdict(text).starts_with("false_impossible"), "{text}");
    }
    assert!(dialect.check(2).is_ok() && dialect.check(3).is_err());
    let moves_only = format!("{MOVES}\n(9, 9)");
    assert_verdicts("optimal", &create_case(&[5, 3], 4), Only(AnswerForm::Moves), &[&moves_only]);
}

#[test]
fn claims_beside_a_table_or_in_json_are_verified() {
    let case = create_case(&[5, 3], 2);
    let table = "step,move,amount,a,b\n1,fill A,5,5,0\n2,pour A B,3,2,3";
    assert_verdicts("optimal", &case, AnyAnswer, &[&format!("Welcome\n{table}")]);
    let denials = [&format!("Answer: impossible\n{table}"), &format!("No solution\n{table}")];
    assert_verdicts("false_impossible", &case, AnyAnswer, &denials.map(String::as_str));

    let steps = r#""steps":[{"move":"fill A"},{"move":"pour A B"}]"#;
    let json = |claim: &str| format!(r#"{{"capacities":[5,3],{claim},{steps}}}"#);
    assert_verdicts("optimal", &case, AnyAnswer, &[&json(r#""moves":2"#)]);
    assert_verdicts("miscounted", &case, AnyAnswer, &[&json(r#""cost":99"#)]);
    assert_verdicts("false_impossible", &case, AnyAnswer, &[&json(r#""status":"no solution""#)]);
}

#[test]
fn negative_or_fractional_cost_is_unreadable() {
    assert_output_verdicts(
        "unreadable",
        &["MOVES\nCost: 2.5", "MOVES\nWater used: -5", "MOVES\nSteps: 2.5"],
    );
}

#[test]
fn extra_number_is_verified_or_unreadable() {
    assert_output_verdicts(
        "miscounted",
        &[
            "MOVES\nThe number of moves is $\\boxed{9}$",
            "MOVES\nThat takes nine steps.",
            "MOVES\nSolved in twenty-six moves",
            "MOVES\nNumber of steps: two",
            "It takes **9** moves.\nSTATES",
        ],
    );
    assert_output_verdicts(
        "illegal",
        &[
            "MOVES, leaving 99 liters in A",
            "MOVES, leaving 3 in A",
            "MOVES, leaving five litres in the big jug",
            "MOVES (A now has 5)",
            "MOVES\nJug A now holds 99 litres.",
            "MOVES\nB = 1",
            "MOVES (99)",
        ],
    );
    assert_output_verdicts(
        "unreadable",
        &[
            "STATES\nN = 99",
            "STATES\n$\\boxed{9}$ it is",
            "Total 12\nMOVES",
            "STATES 99",
            "MOVES\nN = 1",
        ],
    );
    assert_output_verdicts(
        "optimal",
        &[
            "MOVES\nThe number of moves is $\\boxed{6}$",
            "MOVES\nThat takes six steps.",
            "MOVES, leaving 4 liters in A and 3 in B",
            "MOVES (A now has 4)",
            "MOVES (1 litre)",
            "Fill the five-litre jug\nPour jug one into jug two\nempty B\npour A B\nfill A\npour A B",
            "STATES\nN = 6",
            "Solution 1 for 2 jugs\nSTATES\nFinished in 0.02 s with 13 nodes",
            "Searching:\n(0, 0)\nfoo 77\nTRACE\nPath:\nSTATES",
        ],
    );
}

#[test]
fn ignore_pattern_removes_text_and_keeps_line_numbers() {
    let ignore_patterns = vec![r"^search cost: \d+$".parse().unwrap()];
    let dialect = Dialect { ignore_patterns, ..Dialect::default() };
    let get_verdict =
        |text: String| format_verdict(&text, &create_case(&[5, 3], 4), &dialect, AnyAnswer);
    assert_eq!(get_verdict(format!("{MOVES}\nsearch cost: 11")), "optimal: ");
    assert!(get_verdict(format!("search cost: 11\n{MOVES} (9)")).contains("(line 7)"));
}
