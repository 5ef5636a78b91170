//! Replaying all the plans in a tree, each shared step once.

use std::sync::Arc;

use waterjug_model::{Costs, PlanTree, Puzzle, Setup};

use super::simulator::{Simulator, check_goal};
use crate::Fault;

/// Where each node of one tree leads.
#[derive(Debug, Default)]
pub(super) struct TreeReplay {
    /// The tree, and the setup that it was replayed in. Holding it keeps its address unique.
    key: Option<(Arc<PlanTree>, Setup)>,
    /// For each node, the costs of its path, or the first illegal step on it.
    results: Vec<Result<Costs, Box<Fault>>>,
    /// The levels at each node, one node after another.
    levels: Vec<u64>,
}

impl TreeReplay {
    /// The costs of the path to `node`, if it is legal and ends at the goal of `puzzle`.
    #[inline]
    pub(super) fn replay_path(
        &mut self,
        puzzle: &Puzzle,
        tree: &Arc<PlanTree>,
        node: usize,
    ) -> Result<&Costs, Box<Fault>> {
        let is_same = |key: &(_, Setup)| Arc::ptr_eq(&key.0, tree) && key.1 == *puzzle.setup();
        if !self.key.as_ref().is_some_and(is_same) {
            self.replay_tree(puzzle, tree);
        }
        let costs = self.results[node].as_ref().map_err(Clone::clone)?;
        let jug_count = puzzle.setup().jugs();
        check_goal(puzzle, &self.levels[node * jug_count..][..jug_count])?;
        Ok(costs)
    }

    fn replay_tree(&mut self, puzzle: &Puzzle, tree: &Arc<PlanTree>) {
        let mut simulator = Simulator::new(puzzle);
        let jug_count = puzzle.setup().jugs();
        self.key = Some((Arc::clone(tree), puzzle.setup().clone()));
        self.results.clear();
        self.results.push(Ok(simulator.costs));
        self.levels.clear();
        self.levels.extend_from_slice(&simulator.levels);
        for (parent, steps) in tree.iter_edges() {
            let result = match &self.results[parent] {
                Ok(costs) => {
                    simulator.costs = *costs;
                    let parent_levels = &self.levels[parent * jug_count..][..jug_count];
                    simulator.levels.copy_from_slice(parent_levels);
                    simulator.apply_steps(steps.iter().copied()).map_err(Box::new)
                }
                Err(fault) => Err(fault.clone()),
            };
            self.results.push(result.map(|()| simulator.costs));
            self.levels.extend_from_slice(&simulator.levels);
        }
    }
}
