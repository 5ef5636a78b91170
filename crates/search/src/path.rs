//! The current path of a depth-first search.

use std::ops::{
    ControlFlow::{Break, Continue},
    RangeInclusive,
};

use waterjug_model::{Event, FrontierEntry, Plan, Visit};

use crate::{
    Action, GaveUp, Observer, PathNode, Problem, State, StateSpace, Successor, create_plan,
    goal_set::Hit, parents::ROOT, problem::SearchBuffers, space::DuplicateDetection,
};

/// When the path of a graph search may enter a state again. It never enters the start again.
///
/// A tree search may always enter a state that is not on the path, and stores nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reentry {
    /// Each state is entered once.
    Never,
    /// Once in each round, at the depth at which it was first reached.
    EachRound,
    /// Whenever it is reached in fewer moves than before, in a search to this depth.
    WhenShallower { limit: u32 },
}

/// The nodes from the root to the one being explored. It replaces the call stack of a
/// recursive search, which a path of millions of moves would overflow.
pub struct SearchPath<'a, S, O> {
    problem: Problem<'a, S, O>,
    reentry: Reentry,
    is_at_goal: bool,
}

impl<'a, S: StateSpace, O: Observer> SearchPath<'a, S, O> {
    /// A path that has only the root.
    #[inline(always)]
    pub fn new(mut problem: Problem<'a, S, O>) -> Self {
        problem.reset_to_start();
        if problem.is_tree_search() {
            problem.space.layout().interner.borrow_mut().detection = DuplicateDetection::Path;
        }
        let mut path = Self { problem, reentry: Reentry::Never, is_at_goal: false };
        path.go_to_root();
        path
    }

    /// A path for a depth-limited search. A state that was first reached near the limit may have a
    /// goal just beyond, so the path enters it again when it finds a shorter path to it.
    pub fn to_depth(problem: Problem<'a, S, O>, limit: u32) -> Self {
        let rank_count = problem.get_rank_count();
        problem.buffers.depths.reset(rank_count);
        Self { reentry: Reentry::WhenShallower { limit }, ..Self::new(problem) }
    }

    /// The maximum of the states' minimum known depths. It is only for a path that was
    /// made with [`Self::to_depth`].
    pub fn compute_max_depth(&self) -> u64 {
        let SearchBuffers { statistics, depths, .. } = &self.problem.buffers;
        if self.problem.is_tree_search() {
            return statistics.stored() - 1;
        }
        depths.values().max().unwrap_or(0).into()
    }

    /// Begins a round of iterative deepening, which is to search to depth `limit`.
    ///
    /// Each state may then be entered once more, but only at the depth at which it was first
    /// reached. If the limits were 1, 2, 3 and so on, that is its distance from the start.
    pub fn begin_round(&mut self, limit: u32) -> Result<(), GaveUp> {
        let rank_count = self.problem.get_rank_count();
        let SearchBuffers { statistics, reached, depths, .. } = self.problem.buffers;
        statistics.check_expansion_limit()?;
        statistics.report_progress();
        if self.reentry != Reentry::EachRound {
            self.reentry = Reentry::EachRound;
            depths.reset(rank_count);
        }
        reached.clear();
        reached.insert(self.problem.space.start_rank());
        self.go_to_root();
        self.problem.observer.notify(Event::Deepen(limit.into()));
        Ok(())
    }

    #[inline(always)]
    fn go_to_root(&mut self) {
        let state = self.problem.space.start();
        self.is_at_goal = self.problem.space.is_goal(state);
        let SearchBuffers { path, saved_ids, .. } = self.problem.buffers;
        saved_ids.clear();
        path.clear();
        path.push(PathNode { state, action: Action::default(), generated: 0 });
    }

    /// Whether the search has backtracked past the root.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.problem.buffers.path.is_empty()
    }

    /// Whether the last node meets the goal; in a batch, the last pending goal.
    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.is_at_goal
    }

    /// The number of moves from the root to the last node.
    #[inline]
    pub fn depth(&self) -> usize {
        self.problem.buffers.path.len() - 1
    }

    /// Descends to a child of the last node.
    #[inline(always)]
    pub fn push(&mut self, child: PathNode) {
        if self.problem.is_tree_search() {
            self.problem.space.layout().interner.borrow_mut().push_latest();
        }
        let Problem { space, buffers, .. } = &mut self.problem;
        buffers.path.push(child);
        buffers.statistics.record_frontier(buffers.path.len() as u64);
        self.is_at_goal = buffers.goals.match_state(space, child.state) && record_hit(buffers);
    }

    /// Backtracks to the last node's parent.
    #[inline]
    pub fn pop(&mut self) {
        if self.problem.is_tree_search() {
            self.problem.space.layout().interner.borrow_mut().pop();
        }
        let SearchBuffers { path, saved_ids, .. } = self.problem.buffers;
        path.pop();
        saved_ids.truncate(path.len());
        self.is_at_goal = false;
    }

    /// Returns the last node's next successor that the path may enter, and records it as reached.
    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "depths fit a u32, and successors a u16")]
    pub fn find_next_child(&mut self) -> Result<Option<PathNode>, GaveUp> {
        let (reentry, is_tree_search) = (self.reentry, self.problem.is_tree_search());
        let SearchBuffers { statistics, reached, path, depths, .. } = self.problem.buffers;
        let child_depth = path.len() as u32;
        let Some(node) = path.last_mut() else { return Ok(None) };
        let (state, cursor) = (node.state, u32::from(node.generated));
        let (depths, reached) = (&*depths, &*reached);

        let (generated, flow) = self.problem.space.for_each_successor(
            state,
            #[inline(always)]
            move |next| {
                // Only in a new round may a state be entered again at the same depth.
                let is_too_deep = || {
                    let known_depth = depths.get(next.rank);
                    known_depth != 0
                        && known_depth + u32::from(reentry == Reentry::EachRound) <= child_depth
                };
                let is_skipped = next.position <= cursor
                    || is_tree_search && next.rank < child_depth.into()
                    || reached.contains(next.rank)
                    || reentry != Reentry::Never && is_too_deep();
                if is_skipped { Continue(()) } else { Break(next) }
            },
        );
        let mut advance_cursor = || {
            node.generated = generated as u16;
            statistics.expanded += u64::from(cursor == 0);
            statistics.generated += u64::from(generated - cursor);
        };
        // Branching first keeps the successor in registers.
        let Break(child @ Successor { action, rank, .. }) = flow else {
            advance_cursor();
            self.trace_generation(state, cursor + 1..=generated, None);
            return Ok(None);
        };
        advance_cursor();
        self.trace_generation(state, cursor + 1..=generated, Some(child));

        let SearchBuffers { statistics, reached, depths, .. } = self.problem.buffers;
        if is_tree_search || matches!(reentry, Reentry::WhenShallower { .. }) {
            statistics.check_expansion_limit()?;
        } else {
            reached.insert(rank);
        }
        let is_newly_stored = if is_tree_search {
            statistics.stored() == child_depth.into()
        } else {
            reentry == Reentry::Never || std::mem::replace(depths.get_mut(rank), child_depth) == 0
        };
        if is_newly_stored {
            statistics.store(1)?;
        }
        Ok(Some(PathNode { state: child.state, action, generated: 0 }))
    }

    /// The plan that leads along the path.
    #[inline(always)]
    pub fn create_plan(&self) -> Plan {
        let moves = self.problem.buffers.path[1..].iter().map(|node| node.action.into());
        create_plan(self.problem.puzzle.setup(), moves)
    }

    fn trace_generation(
        &mut self,
        state: State,
        positions: RangeInclusive<u32>,
        child: Option<Successor>,
    ) {
        if !O::IS_ENABLED {
            return;
        }
        let cost = self.depth() as u128;
        let node = child.map_or(0, |child| child.state.0);
        let entry = FrontierEntry { node, cost: cost + 1, estimate: None, priority: None };
        let get_visit = |rank| match (self.reentry, self.problem.buffers.depths.get(rank)) {
            (Reentry::Never | Reentry::EachRound, _) | (_, 0) => Visit::New(entry),
            // A state at the limit was not expanded.
            (Reentry::WhenShallower { limit }, depth) if depth == limit => Visit::Cheaper(entry),
            _ => Visit::Reopened(entry),
        };
        let child = child.map(|child| (child.position, get_visit(child.rank)));
        self.problem.trace_expansion(state, cost, None, positions, child.as_slice());
    }
}

/// Calls `GoalSet::record_hit` for the last node of the path, which it copies to `parents`.
#[cold]
fn record_hit(buffers: &mut SearchBuffers) -> bool {
    let SearchBuffers { statistics, parents, goals, path, saved_ids, .. } = buffers;
    goals.record_hit(|| {
        for node in &path[saved_ids.len()..] {
            let id = saved_ids.last().map_or(ROOT, |&parent| parents.add(parent, node.action));
            saved_ids.push(id);
        }
        Hit { node: saved_ids[path.len() - 1], counters: statistics.counters() }
    })
}
