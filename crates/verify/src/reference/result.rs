//! What the reference knows about one goal, and how it knows it.

use strum::{Display, EnumIter, EnumString, IntoStaticStr};
use waterjug_model::{Cost, PathCost, PerCost};

/// How a verdict was settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Method {
    /// By shortest paths in the graph of states.
    Graph,
    /// By the reference's own arithmetic, where that graph would be large.
    Arithmetic,
    /// By the reference's own search from both ends, where that graph would be large.
    Bidirectional,
    /// By replaying alone: the answer's own plan, or another answer's that does better.
    Replay,
}

/// What the reference knows about one goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReferenceResult {
    possibility: Option<(bool, Method)>,
    best: PerCost<Option<PathCost>>,
    /// The least water among the plans with the fewest moves.
    pub(crate) shortest_plan_water: Option<u128>,
    min_moves: u128,
    /// Only the moves can be settled by anything but the graph.
    moves_method: Option<Method>,
}

impl ReferenceResult {
    /// Whether any plan exists, if that is settled.
    pub fn is_possible(&self) -> Option<bool> {
        self.possibility.map(|(is_possible, _)| is_possible)
    }

    /// The least `cost`, with the fewest moves that achieve it, if that is settled.
    pub fn best(&self, cost: Cost) -> Option<PathCost> {
        self.best[cost]
    }

    /// No plan has fewer moves than this.
    pub fn min_moves(&self) -> u128 {
        self.min_moves
    }

    /// What settled the least `cost`, or showed that there is no plan.
    pub fn method(&self, cost: Cost) -> Option<Method> {
        match self.possibility {
            Some((false, method)) => Some(method),
            _ if cost == Cost::Moves && self.best.moves.is_some() => Some(self.method_for_moves()),
            _ => self.best(cost).map(|_| Method::Graph),
        }
    }

    pub(crate) fn method_for_possibility(&self) -> Option<Method> {
        self.possibility.map(|(_, method)| method)
    }

    /// What gave [`Self::min_moves`].
    pub(crate) fn method_for_moves(&self) -> Method {
        self.moves_method.unwrap_or(Method::Graph)
    }

    pub(super) fn settles(&self, cost: Cost) -> bool {
        self.is_possible() == Some(false) || self.best(cost).is_some()
    }

    pub(super) fn set_possible(&mut self, is_possible: bool, method: Method) {
        self.possibility = Some((is_possible, method));
    }

    pub(super) fn set_best(&mut self, cost: Cost, best: PathCost, method: Method) {
        self.set_possible(true, method);
        self.best[cost] = Some(best);
        if cost == Cost::Moves {
            self.min_moves = best.moves;
            self.moves_method = Some(method);
        }
    }

    pub(super) fn raise_least_moves(&mut self, moves: u128, method: Method) {
        if moves > self.min_moves && self.best.moves.is_none() {
            self.min_moves = moves;
            self.moves_method = Some(method);
        }
    }
}
