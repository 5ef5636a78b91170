//! The automatic choice of a search where the closed form does not apply or gives up.

use waterjug::Request;
use waterjug_model::{Options, Status};
use waterjug_test_support::{parse_puzzle, solve};

const EIGHT_JUGS: [u64; 8] = [1009, 1433, 2087, 2711, 3313, 3917, 4391, 4969];

#[test]
fn solve_searches_for_a_total_of_three_jugs() {
    let puzzle = parse_puzzle(&[5, 17, 8], "", "", "total=26");
    assert_eq!(waterjug::solve(&puzzle).into_plan().unwrap().costs().moves, 6);
}

#[test]
fn solve_falls_back_to_astar_when_bezout_gives_up() {
    let puzzle = parse_puzzle(&EIGHT_JUGS, "", "", "777");
    let options = Options { max_work: Some(400), ..Options::default() };
    let solution = Request { options, ..Request::default() }.solve(&puzzle).unwrap();
    assert_eq!(solution.algorithm, "astar");

    let expected = solve("bezout", &puzzle, &Options::default()).outcome;
    assert_eq!(solution.into_plan().unwrap().costs().moves, expected.plan().unwrap().costs().moves);
}

#[test]
fn solve_names_bezout_when_the_search_gives_up_too() {
    let puzzle = parse_puzzle(&EIGHT_JUGS, "", "", "777");
    let options = Options { max_states: Some(5), ..Options::default() };
    let solution = Request { options, ..Request::default() }.solve(&puzzle).unwrap();
    assert_eq!(solution.algorithm, "bezout");
    assert_eq!(solution.answer.outcome.status(), Status::GaveUp);
}
