//! Faults that only `solve_batch` can have are caught, and are charged to the right rows.

use std::{collections::BTreeMap, sync::Arc};

use waterjug_harness::{PuzzleSet, check_solver};
use waterjug_model::{Answer, Cost, Costs, Options, Outcome, Plan, PlanTree, Puzzle, Solver, Step};
use waterjug_test_support::solve;
use waterjug_verify::{Case, Verdict};

type Mutation = fn(&mut Vec<Answer>);

/// A solver whose `solve` is right, and whose batches of several puzzles are mutated.
struct BrokenBatch(Mutation);

impl Solver for BrokenBatch {
    fn name(&self) -> &'static str {
        "broken"
    }

    fn objective(&self, _: Option<Cost>) -> Option<Cost> {
        Some(Cost::Moves)
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Answer {
        solve("bfs", puzzle, options)
    }

    fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        on_answer: &mut dyn FnMut(Answer),
    ) {
        let mut answers = solve_with_bfs(puzzles, options);
        if puzzles.len() == 5 {
            self.0(&mut answers);
        }
        answers.into_iter().for_each(on_answer);
    }
}

fn solve_with_bfs(puzzles: &[Puzzle], options: &Options) -> Vec<Answer> {
    let mut answers = Vec::new();
    let mut solver = waterjug::find("bfs").unwrap().solver();
    solver.solve_batch(puzzles, options, &mut |answer| answers.push(answer));
    answers
}

/// The targets 1 to 5. For jugs 5 and 3, the plans for 5 and 2 and 4 begin with the same step.
fn create_puzzles(capacities: &[u64]) -> Vec<Puzzle> {
    (1..=5).map(|target| Puzzle::classic(capacities, target).unwrap()).collect()
}

/// Replaces each plan in a tree by what `rebuild` makes of its tree, node and costs.
fn rebuild_plans(answers: &mut [Answer], rebuild: impl Fn(&Arc<PlanTree>, usize, Costs) -> Plan) {
    for answer in answers {
        let plan = answer.outcome.plan().unwrap();
        if let Some((tree, node)) = plan.get_tree_node() {
            answer.outcome = Outcome::Solved(rebuild(tree, node, plan.costs()));
        }
    }
}

/// A copy of `tree` in which `edit` has changed each edge.
fn edit_tree(tree: &PlanTree, edit: impl Fn(&mut usize, &mut Vec<Step>)) -> Arc<PlanTree> {
    let mut copy = PlanTree::with_capacity(0);
    for (mut parent, steps) in tree.iter_edges() {
        let mut steps = steps.to_vec();
        edit(&mut parent, &mut steps);
        copy.add_node(parent, steps);
    }
    Arc::new(copy)
}

/// The number of failures of each kind on these setups.
fn count_failures(setups: &[[u64; 2]], mutation: Mutation) -> Vec<(Verdict, u64)> {
    let puzzles = setups.iter().flat_map(|capacities| create_puzzles(capacities));
    let set = PuzzleSet::from(puzzles.map(|puzzle| Case::new(puzzle, None)).collect::<Vec<_>>());
    let (tally, failures) = check_solver(|| Box::new(BrokenBatch(mutation)), &set);
    assert_eq!(tally.passed() + tally.failed(), set.count());
    let counts: BTreeMap<_, _> =
        failures.iter().map(|(count, row)| (row.finding.verdict, *count)).collect();
    counts.into_iter().collect()
}

#[test]
fn each_fault_in_a_batch_gets_its_verdict() {
    let faults: [(Mutation, &[(Verdict, u64)]); 8] = [
        (|_| {}, &[]),
        (|answers| answers.swap(0, 2), &[(Verdict::MissedGoal, 2)]),
        (|answers| drop(answers.pop()), &[(Verdict::Crashed, 1)]),
        (|_| panic!("out of range"), &[(Verdict::Crashed, 1)]),
        (
            |answers| rebuild_plans(answers, |tree, _, costs| Plan::from_tree(tree, 99, costs)),
            &[(Verdict::Crashed, 4)],
        ),
        (
            |answers| {
                rebuild_plans(answers, |tree, node, _| {
                    Plan::from_tree(tree, node, Costs::default())
                });
            },
            &[(Verdict::Miscounted, 4)],
        ),
        // The first step of one branch is wrong, and so is every plan that shares it.
        (
            |answers| {
                rebuild_plans(answers, |tree, node, costs| {
                    let misstate = |parent: &mut usize, steps: &mut Vec<Step>| {
                        steps[0].amount +=
                            u64::from(*parent == PlanTree::ROOT && steps[0].amount == 5);
                    };
                    Plan::from_tree(&edit_tree(tree, misstate), node, costs)
                });
            },
            &[(Verdict::Illegal, 2)],
        ),
        (
            |answers| {
                rebuild_plans(answers, |tree, node, costs| {
                    Plan::from_tree(
                        &edit_tree(tree, |parent, _| *parent = PlanTree::ROOT),
                        node,
                        costs,
                    )
                });
            },
            &[(Verdict::Illegal, 2)],
        ),
    ];
    for (index, (mutation, expected)) in faults.into_iter().enumerate() {
        let mut expected = expected.to_vec();
        expected.sort_unstable();
        assert_eq!(count_failures(&[[5, 3]], mutation), expected, "fault {index}");
    }
}

#[test]
fn tree_that_is_reused_for_another_setup_is_replayed_again() {
    static STALE: std::sync::LazyLock<Vec<Answer>> =
        std::sync::LazyLock::new(|| solve_with_bfs(&create_puzzles(&[5, 3]), &Options::default()));
    let failures = count_failures(&[[5, 3], [7, 4]], |answers| answers.clone_from(&STALE));
    assert_eq!(failures, [(Verdict::Illegal, 5)]);
}
