//! Plans that a person writes for `replay`, in which every line must be recognised.

use waterjug_answers::{
    Dialect,
    Expect::{AnyAnswer, WrittenPlan},
    read_answer,
};

use crate::{assert_verdicts, create_case, format_verdict};

/// Each text must be the plan fill A, pour A B, empty B, which is one move too many for 2.
#[track_caller]
fn assert_three_moves(texts: &[&str]) {
    assert_verdicts(
        "suboptimal: the plan takes 3 moves",
        &create_case(&[5, 3], 2),
        WrittenPlan,
        texts,
    );
}

#[test]
fn moves_parse_in_online_judge_spellings() {
    assert_three_moves(&[
        "fill A\npour A B\nempty B\nsuccess",
        "My plan:\nFill the 5L jug\npour 5-gallon into 3-gallon until B is full\nempty B down the drain",
        "3\nFILL(1)\nPOUR(1,2)\nDROP(2)",
        "3 11\nFILL A\nMOVE A B\nEMPTY B",
        "1. fill a  # the large one\n2. pour A->B\n\n3. Empty jug 2",
        "fill A\nA -> B\nempty B",
        "fill A, then pour A B; empty B.",
        "['fill A', 'pour from A into B', 'empty B']",
        "использовать Водолей\nалг задача\nдано | пусто\nнадо\nнач\n наполни А; перелей из А в В | ещё\n вылей B\nкон\nалг тест\nнач\nчто-то\nкон",
    ]);
}

#[test]
fn states_parse_with_optional_start_and_labels() {
    assert_three_moves(&[
        "[(0, 0), (5, 0), (2, 3), (2, 0)]",
        "A,B\n1. 5 0\n2. 2 | 3\n3. 2 0",
        "0 0 0\n1 5 0\n2 2 3\n3 2 0",
        "x=5 y=0\nB=3 A=2\n5L jug: 2, 3L jug: 0",
        "[[5,0],[2,3],[2,0]]",
        "0 0\n5 0\n2 3\n2 0",
        "[('fill 5-gal', (5, 0)), ('pour 5→3', (2, 3)), ('empty 3', (2, 0))]",
        "(5, 0)  fill 5 (5)\n(2, 3)  pour 5→3 (3)\n(2, 0)  empty 3 (3)",
        "(0,0) -> (5,0)\n(5,0) -> (2,3)\n(2,3) -> (2,0)",
        "A=5 B=0\nA=2 B=3\nJug1: 2, Jug2: 0",
    ]);
}

#[test]
fn kumir_loops_unroll_up_to_the_move_limit() {
    let run_program = |body: &str| {
        format_verdict(
            &format!("алг\nнач\n{body}\nкон"),
            &create_case(&[5, 3], 0),
            &Dialect::default(),
            WrittenPlan,
        )
    };
    assert!(run_program("нц 2 раз\nнаполни A\nнц 2 раз вылей B кц\nкц").contains("takes 6 moves"));
    assert!(
        run_program("нц 0 раз\nнаполни A\nкц\nнц 99999999999999999999999 раз\nкц")
            .starts_with("optimal")
    );
    assert!(
        run_program("нц 99999 раз\nнц 99999 раз\nнаполни A\nкц\nкц")
            .contains("more than 5,000,000 moves")
    );
    assert!(run_program("нц пока да\nнаполни A\nкц").starts_with("unreadable: line 3"));
    assert!(run_program("нц 2 раз\nнаполни A").contains("never closed"));
}

#[test]
fn denials_and_empty_plans_parse() {
    let texts = ["-1", "impossible", "None", "No solution.", "impossible: gcd(4,6) = 2", "[]"];
    assert_verdicts("confirmed", &create_case(&[4, 6], 3), WrittenPlan, &texts);
    assert_verdicts(
        "optimal",
        &create_case(&[5, 3], 0),
        WrittenPlan,
        &["[]", "", "0", "(0, 0)", "success"],
    );
}

#[test]
fn unrecognized_line_is_an_error() {
    let assert_error_line = |line: usize, texts: &[&str]| {
        assert_verdicts(
            &format!("unreadable: line {line}:"),
            &create_case(&[5, 3], 2),
            WrittenPlan,
            texts,
        );
    };
    assert_error_line(1, &["[(5, 0), (2, 3), (2,", "fill 5\npour 5 3", "I cannot work this out"]);
    assert_error_line(
        2,
        &[
            "fill A\nshake A\npour A B",
            "fill A\npour A B twice",
            "fill A\npour A B for 2 steps please",
            "fill A\npour A",
            "fill A\nA B\npour A B",
            "fill A\nA <-> B\npour A B",
            "fill A\n2. stir\npour A B",
            "(5, 0)\n(2, 3, 1)",
            "(5, 0)\n2 3 1\n(2, 3)",
            "fill A\npour A B 1",
            "fill A\nSolver: empty A\npour A B",
            "fill A\nB = 0\npour A B",
            "fill A\nlevel B by 2\npour A B",
        ],
    );
    assert_error_line(3, &["fill A\npour A B\nimpossible"]);
    assert_verdicts("unreadable", &create_case(&[5, 3], 2), WrittenPlan, &["", "yes"]);
}

#[test]
fn ignored_lines_are_listed() {
    let text = "Goal state: (2, 0)\nMy plan:\nfill A\npour A B # done\nStir. Solution found";
    let reading = read_answer(text, &create_case(&[5, 3], 2), &Dialect::default(), WrittenPlan);
    assert_eq!(reading.list_ignored_lines(), [1, 2, 5]);
}

#[test]
fn arrow_is_a_pour_and_counts_are_verified() {
    assert_verdicts(
        "missed_goal",
        &create_case(&[5, 3], 5),
        WrittenPlan,
        &["fill A\nA -> B", "(5,0)\n(0,0)"],
    );
    let table = "Answer: 3 moves\nstep move amount A B\n1 fill A 5 5 0\n2 pour A B 3 2 3";
    assert_verdicts(
        "miscounted",
        &create_case(&[5, 3], 2),
        WrittenPlan,
        &["fill A\npour A B\n7", "fill A\n7\npour A B", table],
    );
}

#[test]
fn bare_pour_is_a_move_unless_it_follows_a_verb() {
    assert_three_moves(&[
        "fill A, A -> B, empty B",
        "['fill A', 'A -> B', 'empty B']",
        "fill A\npour: A -> B\nempty B",
        "fill A\npour water, A to B\nempty B",
        "fill A with 5 litres\npour A into B until B is full\nempty B, 3 litres",
    ]);
}

#[test]
fn extra_operands_and_wrong_amounts_are_rejected() {
    let case = create_case(&[5, 3], 2);
    for expect in [WrittenPlan, AnyAnswer] {
        let compound_moves = [
            "fill A and B\npour A B",
            "fill A, B\npour A B",
            "fill jug 1 and jug 2\npour A B",
            "fill A twice\npour A B",
            "fill A\npour A B and B A",
            "fill A\npour A B, then B to A",
            "fill A\npour A into B until B has 1",
        ];
        assert_verdicts("unreadable", &case, expect, &compound_moves);
        let wrong_amounts = ["fill A with 1 litre\npour A B", "fill A\npour A into B 1 litre"];
        assert_verdicts("illegal", &case, expect, &wrong_amounts);
    }
}
