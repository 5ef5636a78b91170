//! The current state of a local search, which keeps no frontier and never backtracks.

use std::ops::ControlFlow::Continue;

use waterjug_model::{Direction, Event, FrontierEntry, Levels, Move, Plan, Visit};

use crate::{Estimate, GaveUp, HeuristicFn, Observer, Problem, StateSpace, Stopped, create_plan};

/// The current state of a [`Walk`], or one of its successors.
#[derive(Clone, Copy, Debug)]
pub struct WalkNode {
    /// The heuristic's value.
    pub estimate: Estimate,
    /// Whether the state meets the goal.
    pub is_goal: bool,
    /// The move from its parent, unless it is the start.
    action: Option<Move>,
    id: u64,
}

/// One path from the start, which only ever grows.
pub struct Walk<'a, S, O> {
    problem: Problem<'a, S, O>,
    heuristic: HeuristicFn<'a>,
    /// Those of `current`, in the puzzle's lowest terms.
    levels: Levels,
    current: WalkNode,
    successors: Vec<WalkNode>,
    moves: Vec<Move>,
}

impl<'a, S: StateSpace, O: Observer> Walk<'a, S, O> {
    /// A walk that is at the start.
    pub fn new(problem: Problem<'a, S, O>, heuristic: HeuristicFn<'a>) -> Self {
        let levels = problem.puzzle.setup().reduced().start;
        let (estimate, is_goal) = (heuristic(&levels), problem.space.are_goal(&levels));
        let current = WalkNode { estimate, is_goal, action: None, id: 0 };
        Self { problem, heuristic, levels, current, successors: Vec::new(), moves: Vec::new() }
    }

    /// The last node of the path.
    pub fn current(&self) -> WalkNode {
        self.current
    }

    /// Evaluates every successor of the current state.
    pub fn expand(&mut self) -> impl Iterator<Item = WalkNode> {
        let (space, statistics) = (&self.problem.space, &mut self.problem.buffers.statistics);
        self.successors.clear();
        let mut next = self.levels;
        let _ = space.for_each_step::<()>(&self.levels, |step| {
            step.apply(&mut next);
            let (estimate, is_goal) = ((self.heuristic)(&next), space.are_goal(&next));
            step.undo(&mut next);
            statistics.generated += 1;
            let (action, id) = (Some(step.action), statistics.generated);
            self.successors.push(WalkNode { estimate, is_goal, action, id });
            Continue(())
        });
        statistics.expanded += 1;
        self.successors.iter().copied()
    }

    /// Moves to one of the successors that [`Self::expand`] gave, or gives up at the limit on states.
    pub fn move_to(&mut self, successor: WalkNode) -> Result<(), GaveUp> {
        self.trace_expansion(Some(successor.id));
        self.problem.buffers.statistics.store(1)?;
        let action = successor.action.expect("a successor has a move");
        action.apply(&self.problem.puzzle.setup().reduced().capacities, &mut self.levels);
        self.moves.push(action);
        self.current = successor;
        Ok(())
    }

    /// Ends the walk at the state that it has just expanded.
    pub fn stop_at_local_minimum(mut self) -> Stopped {
        self.trace_expansion(None);
        Stopped::LocalMinimum(self.create_plan())
    }

    /// The plan that leads to the current state.
    pub fn create_plan(&self) -> Plan {
        create_plan(self.problem.puzzle.setup(), self.moves.iter().copied())
    }

    /// Reports the latest expansion, in which only the successor `chosen_id` is kept.
    fn trace_expansion(&mut self, chosen_id: Option<u64>) {
        if !O::IS_ENABLED {
            return;
        }
        let (setup, observer) = (self.problem.puzzle.setup(), &mut self.problem.observer);
        let (parent, from) = (self.current.id, setup.levels_from_units(&self.levels));
        let (cost, estimate) = (self.moves.len() as u128, Some(self.current.estimate.cost()));
        observer.notify(Event::Expand {
            node: parent,
            state: from,
            cost,
            estimate,
            direction: Direction::Forward,
        });
        for &WalkNode { estimate, action, id, .. } in &self.successors {
            let action = setup.reduced().name_move(action.expect("a successor has a move"));
            let mut to = from;
            action.apply(setup.capacities(), &mut to);
            let (estimate, priority) = (Some(estimate.cost()), Some([0; 3]));
            let entry = FrontierEntry { node: id, cost: cost + 1, estimate, priority };
            let visit = if chosen_id == Some(id) { Visit::New } else { Visit::Discarded }(entry);
            observer.notify(Event::Generate { parent, from, action, to, visit });
        }
    }
}
