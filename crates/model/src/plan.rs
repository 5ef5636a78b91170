//! Plans: lists of steps, paths in a tree of plans, or a few numbers that yield the steps.

use std::{fmt::Debug, sync::Arc};

use crate::{BezoutIdentity, Costs, Levels, Move, PlanTree, Setup, Step};

/// A plan that computes its steps on demand, and so can be of any length.
pub trait LazyPlan: Debug + Send + Sync {
    /// The state after the first `moves` moves, without making them one by one.
    fn state_after(&self, moves: u128) -> Levels;

    /// The steps that follow the first `moves` moves, in constant memory.
    fn steps_after(&self, moves: u128) -> Box<dyn Iterator<Item = Step> + '_>;

    /// The arithmetic that it came from, if it has any to show.
    fn compute_identity(&self) -> Option<BezoutIdentity> {
        None
    }
}

/// A sequence of steps, and what its solver says that they cost.
#[derive(Clone, Debug)]
pub struct Plan {
    costs: Costs,
    steps: Steps,
}

#[derive(Clone, Debug)]
enum Steps {
    Listed(Vec<Step>),
    InTree(Arc<PlanTree>, usize),
    Lazy(Arc<dyn LazyPlan>),
}

impl PartialEq for Plan {
    /// A lazy plan may be too long to walk, so it equals only its own clones.
    fn eq(&self, other: &Self) -> bool {
        self.costs == other.costs
            && match (&self.steps, &other.steps) {
                (Steps::Lazy(own), Steps::Lazy(others)) => Arc::ptr_eq(own, others),
                (Steps::Lazy(_), _) | (_, Steps::Lazy(_)) => false,
                _ => self.steps_after(0).eq(other.steps_after(0)),
            }
    }
}

impl Eq for Plan {}

impl Plan {
    /// The plan that makes these moves from the start. They must name only the setup's jugs.
    pub fn from_moves(setup: &Setup, moves: impl IntoIterator<Item = Move>) -> Self {
        // Arrays of `MAX_JUGS` need no bounds checks.
        let mut levels = setup.start().into_inner();
        let capacities = setup.capacities().into_inner();
        let mut costs = Costs::default();
        let take = |action| {
            let step = Step::take(action, &capacities, &mut levels);
            costs.count(step);
            step
        };
        let steps = moves.into_iter().map(take).collect();
        Self { costs, steps: Steps::Listed(steps) }
    }

    /// The plan of these steps. Their amounts are not verified.
    pub fn from_steps(steps: Vec<Step>) -> Self {
        let mut costs = Costs::default();
        for &step in &steps {
            costs.count(step);
        }
        Self { costs, steps: Steps::Listed(steps) }
    }

    /// A plan whose steps are made on demand. Its costs are not verified.
    #[inline]
    pub fn lazy(plan: impl LazyPlan + 'static, costs: Costs) -> Self {
        Self { costs, steps: Steps::Lazy(Arc::new(plan)) }
    }

    /// The path from the root of `tree` to `node`. Its costs are not verified.
    #[inline]
    pub fn from_tree(tree: &Arc<PlanTree>, node: usize, costs: Costs) -> Self {
        Self { costs, steps: Steps::InTree(Arc::clone(tree), node) }
    }

    /// The tree and the node, if the plan was made by [`Self::from_tree`].
    #[inline]
    pub fn get_tree_node(&self) -> Option<(&Arc<PlanTree>, usize)> {
        if let Steps::InTree(tree, node) = &self.steps { Some((tree, *node)) } else { None }
    }

    /// What the plan costs.
    #[inline]
    pub fn costs(&self) -> Costs {
        self.costs
    }

    /// All the steps, if the plan has a list of its own.
    #[inline]
    pub fn listed(&self) -> Option<&[Step]> {
        if let Steps::Listed(steps) = &self.steps { Some(steps) } else { None }
    }

    /// The arithmetic that the plan came from, if it came from a closed form.
    pub fn compute_identity(&self, setup: &Setup) -> Option<BezoutIdentity> {
        let Steps::Lazy(plan) = &self.steps else { return None };
        plan.compute_identity().map(|identity| identity.simplify(setup))
    }

    /// The steps that follow the first `moves` moves.
    pub fn steps_after(&self, moves: u128) -> Box<dyn Iterator<Item = Step> + '_> {
        match &self.steps {
            Steps::Listed(steps) => Box::new(steps.iter().copied().skip(saturate(moves))),
            Steps::InTree(tree, node) => Box::new(tree.iter_path(*node).skip(saturate(moves))),
            Steps::Lazy(plan) => plan.steps_after(moves),
        }
    }

    /// The state after the first `moves` moves.
    pub fn state_after(&self, setup: &Setup, moves: u128) -> Levels {
        if let Steps::Lazy(plan) = &self.steps {
            return plan.state_after(moves);
        }
        let mut levels = *setup.start();
        for step in self.steps_after(0).take(saturate(moves)) {
            step.action.apply(setup.capacities(), &mut levels);
        }
        levels
    }

    /// The state after all the moves.
    pub fn compute_final_state(&self, setup: &Setup) -> Levels {
        self.state_after(setup, self.costs.moves)
    }

    /// Each step that follows the first `moves` moves, with the state that it leads to.
    pub fn walk_after(&self, setup: &Setup, moves: u128) -> impl Iterator<Item = (Step, Levels)> {
        let mut levels = self.state_after(setup, moves);
        self.steps_after(moves).map(move |step| {
            step.action.apply(setup.capacities(), &mut levels);
            (step, levels)
        })
    }

    /// Each step, with the state that it leads to.
    pub fn walk(&self, setup: &Setup) -> impl Iterator<Item = (Step, Levels)> {
        self.walk_after(setup, 0)
    }
}

fn saturate(moves: u128) -> usize {
    usize::try_from(moves).unwrap_or(usize::MAX)
}
