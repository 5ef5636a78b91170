//! Every algorithm against the reference under prices, forbidden states, orders, limits on depth and
//! heuristics of the user's own.

use itertools::join;
use proptest::prelude::*;
use waterjug::{Avoid, Event, MoveOrder, Prices, Request, SearchLists, Tuning, Visit};
use waterjug_model::{Cost, Options, Outcome, Puzzle, Setup, Status};
use waterjug_test_support::{create_config, parse_puzzle, solve_and_verify};
use waterjug_verify::{Case, Claim, Contract, Reference, Verdict, verify_claim};

use crate::properties::any_puzzle;

pub fn any_cost() -> impl Strategy<Value = Cost> {
    let price = || prop_oneof![4 => 0..4_u32, 1 => any::<u32>()];
    let prices = (price(), price(), price())
        .prop_map(|(fill, empty, pour)| Cost::Price(Prices { fill, empty, pour }));
    prop_oneof![prices, prop::sample::select(Cost::STANDARD.to_vec())]
}

pub fn any_order() -> impl Strategy<Value = MoveOrder> {
    let patterns = ["fill", "empty", "pour", "fill B", "empty A", "pour B", "pour B A", "pour A C"];
    prop::collection::vec(prop::sample::select(patterns.to_vec()), 1..4)
        .prop_map(|patterns| patterns.join(",").parse().unwrap())
}

/// The states to avoid are picked among the reachable ones, so that they matter.
pub fn puzzle_with_avoided_states() -> impl Strategy<Value = Puzzle> {
    let picks = prop::collection::vec(any::<prop::sample::Index>(), 0..4);
    (any_puzzle(), picks).prop_map(|(puzzle, picks)| {
        let graph = waterjug::graph(puzzle.setup()).unwrap();
        let near_start = graph.states().len().min(30);
        let state = |pick: &prop::sample::Index| join(graph.state(pick.index(near_start)), ",");
        let avoid: Avoid = picks.iter().map(|pick| state(pick).parse::<Avoid>().unwrap()).collect();
        Puzzle::new(puzzle.setup().clone().avoiding(&avoid).unwrap(), puzzle.goal().clone())
            .unwrap()
    })
}

fn heuristics(texts: &[&str]) -> Tuning {
    let texts: Vec<String> = texts.iter().map(ToString::to_string).collect();
    Tuning { heuristics: Tuning::parse_heuristics(&texts).unwrap(), ..Tuning::default() }
}

/// Admissible, since it is the bound or 0, but far from consistent.
const PATCHY: &str = "patchy=bound*mod(A,2)";

proptest! {
    #![proptest_config(create_config(1000))]

    #[test]
    fn every_solver_meets_its_guarantee(
        puzzle in puzzle_with_avoided_states(),
        cost in any_cost(),
        order in any_order(),
        max_depth in prop::option::of(0..12_u32),
        precheck: bool,
    ) {
        let tuning = Tuning { order, max_depth, ..heuristics(&["3*bound+A", PATCHY]) };
        let algorithms = tuning.algorithms(&["all"]).unwrap();
        let options = Options { precheck, ..Options::default() };
        let mut reference = Reference::new(puzzle.setup());
        let case = Case::new(puzzle, Some(cost));
        for algorithm in &algorithms {
            let finding = solve_and_verify(&mut *algorithm.solver(), &case, options, &mut reference);
            let name = algorithm.name();
            let does_not_apply = crate::properties::may_have_no_answer(&name, &case, &finding);
            prop_assert!(finding.verdict.is_pass() || does_not_apply, "{name} on {case}: {finding:?}");
            if name == "astar:patchy" {
                prop_assert_eq!(finding.costs.get(cost), finding.best.get(cost), "{}", case);
            }
            if let ("dfs", Some(limit), Some(fewest)) = (name.as_str(), max_depth, finding.best.moves) {
                prop_assert_eq!(finding.status == Some(Status::Solved), fewest <= limit.into());
            }
        }
    }

    #[test]
    fn state_shown_first_in_the_frontier_is_expanded_next(puzzle in puzzle_with_avoided_states(), cost in any_cost()) {
        let tuning = heuristics(&[PATCHY]);
        for algorithm in tuning.algorithms(&["bfs", "ucs", "astar", "greedy"]).unwrap() {
            let mut lists = SearchLists::default();
            algorithm.solver().trace(&puzzle, &Options::minimizing(cost), &mut |event| {
                if let Event::Expand { state, .. } = event && lists.explored() > 0 {
                    assert_eq!(lists.queue().next().unwrap().0, &state[..], "{} on {puzzle}", algorithm.name());
                }
                lists.update(&event);
            });
        }
    }
}

#[test]
fn astar_reopens_a_state_that_it_expanded_too_early() {
    let request = Request { tuning: heuristics(&[PATCHY]), ..Request::default() };
    let mut reopened = 0;
    for target in 1..23 {
        let puzzle = Puzzle::classic(&[23, 19, 5], target).unwrap();
        let mut count = |event| {
            reopened +=
                u32::from(matches!(event, Event::Generate { visit: Visit::Reopened(_), .. }));
        };
        let moves = |solution: waterjug::Solution| solution.into_plan().unwrap().costs().moves;
        assert_eq!(
            moves(request.trace(&puzzle, &mut count).unwrap()),
            moves(waterjug::solve(&puzzle))
        );
    }
    assert!(reopened > 0);
}

/// Exercism counts the first fill, which here is the start, and so says one move more.
#[test]
fn two_bucket_exercise_has_expected_answers() {
    let answers = [
        ([3, 5], 1, "one", Some(4)),
        ([3, 5], 1, "two", Some(8)),
        ([7, 11], 2, "one", Some(14)),
        ([7, 11], 2, "two", Some(18)),
        ([1, 3], 3, "two", Some(1)),
        ([2, 3], 3, "one", Some(2)),
        ([6, 15], 9, "one", Some(10)),
        ([6, 15], 5, "one", None),
        ([5, 7], 8, "one", None),
    ];
    for (capacities, target, first, expected) in answers {
        let [start, avoid] =
            if first == "one" { ["full,0", "0,full"] } else { ["0,full", "full,0"] };
        let free = parse_puzzle(&capacities, start, "", &target.to_string());
        let setup = free.setup().clone().avoiding(&avoid.parse().unwrap()).unwrap();
        let plan = waterjug::solve(&Puzzle::new(setup, free.goal().clone()).unwrap()).into_plan();
        assert_eq!(plan.map(|plan| plan.costs().moves + 1), expected, "{free}");
    }
}

fn verdict(puzzle: &Puzzle, claim: Claim) -> Verdict {
    let case = Case::new(puzzle.clone(), None);
    verify_claim(&case, Some(Cost::Moves), claim, &mut Reference::new(puzzle.setup())).verdict
}

#[test]
fn plan_through_a_forbidden_state_is_illegal_at_any_size() {
    for capacities in [[5, 3], [50_000_017, 30_000_001]] {
        let free = Puzzle::classic(&capacities, capacities[0] - capacities[1]).unwrap();
        let plan = waterjug::solve(&free).into_plan().unwrap();
        let setup =
            Setup::classic(&capacities).unwrap().avoiding(&"full,0".parse().unwrap()).unwrap();
        let restricted = Puzzle::new(setup, free.goal().clone()).unwrap();
        assert_eq!(verdict(&restricted, Claim::Plan(plan)), Verdict::Illegal);
        std::assert_matches!(
            waterjug_test_support::solve("bezout", &restricted, &Options::default()).outcome,
            Outcome::Unsupported
        );
    }
}

/// Arithmetic would say that every amount can be measured.
#[test]
fn forbidden_states_can_make_a_large_puzzle_impossible() {
    let setup = Setup::classic(&[1_000_000_007, 999_999_937]).unwrap();
    let setup = setup.avoiding(&"full,0|0,full".parse().unwrap()).unwrap();
    let puzzle = Puzzle::new(setup, "70".parse().unwrap()).unwrap();
    assert_eq!(verdict(&puzzle, Claim::Impossible), Verdict::Confirmed);
    assert_eq!(verdict(&puzzle, Claim::Cost(2)), Verdict::FalsePossible);
}

#[test]
fn cut_off_is_held_to_its_depth() {
    let puzzle = Puzzle::classic(&[5, 3], 4).unwrap();
    assert!(verdict(&puzzle, Claim::CutOff(5)).is_pass());
    assert_eq!(verdict(&puzzle, Claim::CutOff(6)), Verdict::FalseImpossible);
    assert!(verdict(&puzzle, Claim::Possible.within_depth(6)).is_pass());
    assert_eq!(verdict(&puzzle, Claim::Possible.within_depth(5)), Verdict::Illegal);
    let six_moves = waterjug::solve(&puzzle).answer.outcome.into();
    let contract = Contract { objective: None, max_depth: Some(5) };
    let mut reference = Reference::new(puzzle.setup());
    let finding = verify_claim(&Case::new(puzzle, None), contract, six_moves, &mut reference);
    assert_eq!(finding.verdict, Verdict::Illegal);
}

#[test]
fn compound_claim_needs_every_part_true() {
    let puzzle = Puzzle::classic(&[5, 3], 4).unwrap();
    assert_eq!(verdict(&puzzle, Claim::All(Vec::new())), Verdict::Unverified);
    let nested = Claim::All(vec![Claim::All(vec![Claim::Cost(6), Claim::Impossible])]);
    assert_eq!(verdict(&puzzle, nested), Verdict::FalseImpossible);
    let too_high = waterjug::verify(&puzzle, Claim::Cost(999), None);
    assert_eq!(too_high.finding.verdict, Verdict::Suboptimal);
}

proptest! {
    #![proptest_config(create_config(3000))]

    #[test]
    fn any_heuristic_is_refused_or_gives_a_plan_or_a_message(
        text in r"(A|b|x|target|bound|abs|min|gcd|mod|log|round|[0-9.]{1,3}|[-+*/^(),<>=!|&%\[\] ]|\PC){0,12}",
    ) {
        if let Ok(heuristics) = Tuning::parse_heuristics(&[text]) {
            let request = Request { tuning: Tuning { heuristics, ..Tuning::default() }, ..Request::default() };
            match request.solve(&Puzzle::classic(&[5, 3], 4).unwrap()) {
                Ok(solution) => prop_assert!(solution.into_plan().is_some()),
                Err(error) => prop_assert!(error.to_string().contains("the heuristic")),
            }
        }
    }
}
