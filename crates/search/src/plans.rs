//! Turning the nodes of a search into plans.

use waterjug_model::{Move, Plan, PlanTree, Setup, Step};

use crate::parents::{NodeId, Parents, ROOT};

/// The plan that makes these moves, which name the jugs of the setup in its lowest terms.
#[inline]
pub fn create_plan(setup: &Setup, moves: impl Iterator<Item = Move>) -> Plan {
    let reduced = setup.reduced();
    if reduced.jugs.len() == setup.jugs() {
        Plan::from_moves(setup, moves)
    } else {
        Plan::from_moves(setup, moves.map(|action| reduced.name_move(action)))
    }
}

/// What a node of the search becomes in a [`PlanTree`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It is on no plan.
    Unused,
    /// It is within the steps of a tree node.
    Interior,
    /// A plan ends or the plans branch there, so a tree node will end there.
    Boundary,
    /// This tree node ends there.
    Exported(u32),
}

/// The tree of the plans that lead to `goal_nodes`, and the index in it of each of those.
#[expect(clippy::cast_possible_truncation, reason = "the tree has no more nodes than the search")]
pub(crate) fn create_plan_tree(
    setup: &Setup,
    parents: &Parents,
    goal_nodes: &[NodeId],
) -> (PlanTree, Vec<usize>) {
    let mut roles = assign_roles(parents, goal_nodes);
    let mut tree = PlanTree::with_capacity(goal_nodes.len());
    let (capacities, reduced) = (&setup.capacities()[..], setup.reduced());
    let mut node_levels = Vec::with_capacity(goal_nodes.len() + 4);
    node_levels.push(*setup.start());
    let mut path = Vec::with_capacity(128);

    let export_path = |&goal_node: &NodeId| {
        let mut node = goal_node;
        let mut tree_node = loop {
            if let Role::Exported(tree_node) = roles[node as usize] {
                break tree_node as usize;
            }
            let (parent, action) = parents.get(node);
            path.push((node, action));
            node = parent;
        };
        while let Some(boundary) =
            path.iter().rposition(|link| roles[link.0 as usize] == Role::Boundary)
        {
            let boundary_node = path[boundary].0;
            let levels = &mut node_levels.push_mut(node_levels[tree_node])[..];
            let moves = path.drain(boundary..).rev().map(|link| reduced.name_move(link.1.into()));
            let steps = moves.map(|action| Step::take(action, capacities, levels));
            tree_node = tree.add_node(tree_node, steps);
            roles[boundary_node as usize] = Role::Exported(tree_node as u32);
        }
        tree_node
    };
    let tree_nodes = goal_nodes.iter().map(export_path).collect();
    (tree, tree_nodes)
}

/// Walks up from each goal node until it joins an earlier plan.
fn assign_roles(parents: &Parents, goal_nodes: &[NodeId]) -> Vec<Role> {
    let mut roles = vec![Role::Unused; parents.last_id() as usize + 1];
    roles[ROOT as usize] = Role::Boundary;
    for &goal_node in goal_nodes {
        let mut node = goal_node;
        while roles[node as usize] == Role::Unused {
            roles[node as usize] = Role::Interior;
            node = parents.get(node).0;
        }
        roles[node as usize] = Role::Boundary;
        roles[goal_node as usize] = Role::Boundary;
    }
    roles[ROOT as usize] = Role::Exported(0);
    roles
}
