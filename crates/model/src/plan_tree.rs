//! Plans that share their prefixes.

use crate::{Costs, Step};

/// The plans for several goals of one setup. Each node is a run of steps that continues its
/// parent's, so a verifier can replay every plan by replaying each node once.
#[derive(Clone, Debug)]
pub struct PlanTree {
    nodes: Vec<Node>,
    /// The steps of all the nodes, in the order of the nodes.
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    parent: usize,
    /// The index in `steps` after the node's last step.
    end: usize,
    /// The costs of the path from the root.
    costs: Costs,
}

impl PlanTree {
    /// The index of the root, which is the start and has no steps.
    pub const ROOT: usize = 0;

    /// A tree that has only its root, with room for about `plan_count` plans.
    pub fn with_capacity(plan_count: usize) -> Self {
        let mut nodes = Vec::with_capacity(plan_count + 4);
        nodes.push(Node::default());
        Self { nodes, steps: Vec::with_capacity(4 * plan_count) }
    }

    /// Adds a child of `parent`, and returns its index. The steps' amounts are not verified.
    ///
    /// # Panics
    ///
    /// If `parent` is not the index of a node.
    #[inline]
    pub fn add_node(&mut self, parent: usize, steps: impl IntoIterator<Item = Step>) -> usize {
        let mut costs = self.nodes[parent].costs;
        self.steps.extend(steps.into_iter().inspect(|&step| costs.count(step)));
        self.nodes.push(Node { parent, end: self.steps.len(), costs });
        self.nodes.len() - 1
    }

    /// The costs of the path from the root to `node`.
    #[inline]
    pub fn get_costs(&self, node: usize) -> Costs {
        self.nodes[node].costs
    }

    /// The parent and the steps of each node after the root, in order. A parent precedes its children.
    #[inline]
    pub fn iter_edges(&self) -> impl ExactSizeIterator<Item = (usize, &[Step])> {
        (1..self.nodes.len()).map(|node| (self.nodes[node].parent, self.get_steps(node)))
    }

    pub(crate) fn iter_path(&self, node: usize) -> impl Iterator<Item = Step> {
        let ancestors = std::iter::successors(Some(node), |&node| Some(self.nodes[node].parent));
        let path: Vec<usize> = ancestors.take_while(|&node| node != Self::ROOT).collect();
        path.into_iter().rev().flat_map(|node| self.get_steps(node)).copied()
    }

    #[inline]
    fn get_steps(&self, node: usize) -> &[Step] {
        &self.steps[self.nodes[node - 1].end..self.nodes[node].end]
    }
}
