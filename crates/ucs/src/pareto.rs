//! The Pareto front of moves against water, by the Bellman–Ford algorithm.

use std::ops::ControlFlow::{Break, Continue};

use waterjug_model::{Move, MoveOrder, Options, Plan, Puzzle};
use waterjug_search::{
    Action, GaveUp, Observer, Problem, Search, SearchResult, SparseArray, State, StateSpace,
    create_plan, run_search,
};

/// A plan for each pair of moves and water that no other plan beats in one and matches in the other,
/// by rising moves. It is empty if there is no plan, and `None` if the search gives up.
///
/// ```
/// use waterjug_model::{Options, Puzzle};
///
/// let front = waterjug_ucs::find_pareto_front(&Puzzle::classic(&[11, 11, 12], 6)?, &Options::default());
/// let costs = front.iter().flatten().map(|plan| (plan.costs().moves, plan.costs().water));
/// assert_eq!(Vec::from_iter(costs), [(20, 22), (22, 17)]);
/// # Ok::<(), waterjug_model::PuzzleError>(())
/// ```
pub fn find_pareto_front(puzzle: &Puzzle, options: &Options) -> Option<Vec<Plan>> {
    let mut search = ParetoSearch::default();
    if !options.precheck || puzzle.precheck().is_ok() {
        run_search(&mut search, puzzle, &MoveOrder::default(), options).ok()?;
    }
    Some(search.front)
}

/// A path to a state that draws less water than any with fewer moves. A state may have several.
#[derive(Clone, Copy)]
struct Label {
    state: State,
    /// In the puzzle's lowest terms.
    water: u128,
    parent: u32,
    action: Action,
}

#[derive(Clone, Default)]
struct ParetoSearch {
    front: Vec<Plan>,
}

impl Search for ParetoSearch {
    const IS_SPECIALIZED: bool = false;

    #[expect(clippy::cast_possible_truncation, reason = "the limit on states is a u32")]
    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        let setup = problem.puzzle().setup();
        // By rank, 1 + the index of each state's latest label, which has its least water so far.
        let mut latest = SparseArray::<u32>::default();
        latest.reset(problem.get_rank_count());
        let (space, statistics) = problem.into_parts();
        *latest.get_mut(space.start_rank()) = 1;
        let mut labels =
            vec![Label { state: space.start(), water: 0, parent: 0, action: Action::default() }];
        // Only a plan with less water than the last point can be the next.
        let mut water_limit = u128::MAX;

        // Layer k has the labels with k moves.
        let mut layer = 0..1;
        while !layer.is_empty() {
            let goals = layer.clone().filter(|&index| space.is_goal(labels[index].state));
            if let Some(goal) = goals.min_by_key(|&index| labels[index].water) {
                water_limit = labels[goal].water;
                self.front.push(create_plan(setup, list_moves_to(&labels, goal)));
            }
            for index in layer.clone() {
                let Label { state, water, .. } = labels[index];
                let (_, flow) = space.for_each_successor(state, |next| {
                    let is_fill = matches!(next.action.into(), Move::Fill(_));
                    let water = water + if is_fill { next.amount.into() } else { 0 };
                    let label = Label {
                        state: next.state,
                        water,
                        parent: index as u32,
                        action: next.action,
                    };
                    match (latest.get(next.rank) as usize).checked_sub(1) {
                        _ if water >= water_limit => {}
                        Some(known) if labels[known].water <= water => {}
                        Some(known) if known >= layer.end => labels[known] = label,
                        _ if statistics.store(1).is_err() => return Break(GaveUp),
                        _ => {
                            labels.push(label);
                            *latest.get_mut(next.rank) = labels.len() as u32;
                        }
                    }
                    Continue(())
                });
                flow.continue_ok()?;
            }
            layer = layer.end..labels.len();
        }
        Ok(None)
    }
}

fn list_moves_to(labels: &[Label], index: usize) -> impl Iterator<Item = Move> {
    let ancestors =
        std::iter::successors(Some(index), |&index| Some(labels[index].parent as usize));
    let reversed =
        ancestors.take_while(|&index| index != 0).map(|index| labels[index].action.into());
    Vec::from_iter(reversed).into_iter().rev()
}
