//! Turns a search into a solver, which dispatches it to the state space that suits each puzzle.

use std::sync::Arc;

use waterjug_model::{
    Answer, Cost, Event, GoalKind, Impossibility, MoveOrder, OptimalityGuarantee, Options, Outcome,
    Plan, Puzzle, Setup, Solver, SolverSettings,
};

use crate::{
    Problem, Search, SearchResult, Statistics, Stopped,
    goal_set::GoalSet,
    plans::create_plan_tree,
    problem::SearchBuffers,
    space::{
        ANY_NUMBER, DuplicateDetection, InternedSpace, Layout, PackedSpace, Representation,
        TableSpace,
    },
    sparse_array,
};

/// After a search that held more states than this, its buffers are freed rather than kept.
const MAX_STATES_KEPT: u64 = 250_000;

/// Solves one puzzle with `search`, whose objective is what `options` asks for, or else moves.
pub fn solve(search: impl Search, puzzle: &Puzzle, options: &Options) -> Answer {
    let promise = OptimalityGuarantee::MinCost { by_default: Cost::Moves };
    Searcher::new(SolverSettings::new("search", promise), search).solve(puzzle, options)
}

/// The [`Solver`] that runs a [`Search`]. It settles what it can without searching, and keeps the
/// search's buffers from one puzzle to the next.
pub struct Searcher<A> {
    settings: SolverSettings,
    search: A,
    /// The search as it was given, before it allocated anything.
    unused_search: A,
    workspace: Workspace,
}

impl<A: Search> Searcher<A> {
    /// A solver that runs `search`.
    pub fn new(settings: SolverSettings, search: A) -> Self {
        Self { settings, unused_search: search.clone(), search, workspace: Workspace::default() }
    }

    /// Prepares the workspace for the setup of `puzzle`, and returns the cost to count.
    #[inline]
    fn prepare(&mut self, puzzle: &Puzzle, options: &Options) -> Cost {
        let layout = &mut self.workspace.layout;
        layout.reset(puzzle.setup(), &self.settings.order, !A::IS_SPECIALIZED);
        if self.settings.is_tree_search {
            layout.intern(puzzle.setup(), DuplicateDetection::Nothing);
        }
        self.workspace.reset_statistics::<A>(puzzle.setup(), options);
        self.settings.guarantee.get_counted_cost(options.minimize)
    }

    /// Converts the result of the search that has just ended, and frees buffers that are large.
    #[inline]
    fn finish(&mut self, result: SearchResult) -> Answer {
        let statistics = &self.workspace.buffers.statistics;
        let (counters, states) = (statistics.counters(), statistics.stored());
        if states > MAX_STATES_KEPT {
            self.workspace = Workspace::default();
            self.search = self.unused_search.clone();
        }
        let outcome = match result {
            Ok(Some(plan)) => Outcome::Solved(plan),
            Ok(None) if self.settings.is_tree_search => Outcome::Impossible(Impossibility::NoPath),
            Ok(None) => Outcome::Impossible(self.search.explain_impossibility(states)),
            Err(Stopped::GaveUp) => Outcome::GaveUp,
            Err(Stopped::CutOff(depth)) => Outcome::CutOff(depth),
            Err(Stopped::LocalMinimum(path)) => Outcome::LocalMinimum(path),
            Err(Stopped::Error(message)) => Outcome::Error(message),
        };
        Answer { outcome, counters }
    }

    /// Answers `puzzles`, whose goals are all of one `kind` in one setup, from one traversal.
    fn solve_by_one_traversal(
        &mut self,
        puzzles: &[Puzzle],
        kind: GoalKind,
        options: &Options,
        on_answer: &mut dyn FnMut(Answer),
    ) {
        let setup = puzzles[0].setup();
        let objective = self.prepare(&puzzles[0], options);
        let Workspace { layout, buffers } = &mut self.workspace;
        layout.goal.defer_to_goal_set();
        buffers.goals.reset(setup, kind);
        buffers.parents.clear();
        let add_goal = |puzzle: &Puzzle| match settle_without_search(&self.search, puzzle, options)
        {
            Some(outcome) => Err(outcome),
            None => Ok(buffers.goals.insert(setup, puzzle.goal())),
        };
        let goal_indices: Vec<Result<usize, Outcome>> = puzzles.iter().map(add_goal).collect();
        let result = if buffers.goals.is_empty() {
            Ok(None)
        } else {
            self.workspace.dispatch(&mut self.search, &puzzles[0], objective)
        };

        let buffers = &mut self.workspace.buffers;
        let hits = buffers.goals.take_hits();
        let get_hit = |goal_index: &Result<usize, Outcome>| hits[*goal_index.as_ref().ok()?];
        let goal_nodes: Vec<_> =
            goal_indices.iter().filter_map(get_hit).map(|hit| hit.node).collect();
        let (tree, tree_nodes) = create_plan_tree(setup, &buffers.parents, &goal_nodes);
        let (tree, mut tree_nodes) = (Arc::new(tree), tree_nodes.into_iter());
        let final_answer = self.finish(result);

        for goal_index in goal_indices {
            on_answer(match goal_index.map(|index| hits[index]) {
                Err(outcome) => outcome.into(),
                Ok(None) => final_answer.clone(),
                Ok(Some(hit)) => {
                    let node = tree_nodes.next().expect("each hit has a node");
                    let plan = Plan::from_tree(&tree, node, tree.get_costs(node));
                    Answer { outcome: Outcome::Solved(plan), counters: hit.counters }
                }
            });
        }
    }
}

#[inline]
fn settle_without_search(
    search: &impl Search,
    puzzle: &Puzzle,
    options: &Options,
) -> Option<Outcome> {
    if !search.applies_to(puzzle) {
        return Some(Outcome::Unsupported);
    }
    if puzzle.is_solved_at_start() {
        return Some(Outcome::Solved(Plan::from_steps(Vec::new())));
    }
    options.precheck.then(|| puzzle.precheck().err())?.map(Outcome::Impossible)
}

impl<A: Search> Solver for Searcher<A> {
    fn name(&self) -> &str {
        &self.settings.name
    }

    fn objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        self.settings.guarantee.objective(minimize)
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Answer {
        if let Some(outcome) = settle_without_search(&self.search, puzzle, options) {
            return outcome.into();
        }
        let objective = self.prepare(puzzle, options);
        self.workspace.layout.set_goal(puzzle);
        let result = self.workspace.dispatch(&mut self.search, puzzle, objective);
        self.finish(result)
    }

    fn solve_batch(
        &mut self,
        puzzles: &[Puzzle],
        options: &Options,
        on_answer: &mut dyn FnMut(Answer),
    ) {
        let can_share = |first: &Puzzle, second: &Puzzle| {
            first.setup() == second.setup() && first.goal().get_kind() == second.goal().get_kind()
        };
        for group in puzzles.chunk_by(can_share) {
            let has_keys = |&kind: &GoalKind| GoalSet::count_keys(group[0].setup(), kind).is_some();
            match group[0].goal().get_kind().filter(has_keys) {
                Some(kind) if A::IS_GOAL_INDEPENDENT && group.len() > 1 => {
                    self.solve_by_one_traversal(group, kind, options, on_answer);
                }
                _ => group.iter().for_each(|puzzle| on_answer(self.solve(puzzle, options))),
            }
        }
    }

    fn is_batched(&self) -> bool {
        A::IS_GOAL_INDEPENDENT
    }

    fn trace(
        &mut self,
        puzzle: &Puzzle,
        options: &Options,
        on_event: &mut dyn FnMut(Event),
    ) -> Option<Answer> {
        if let Some(outcome) = settle_without_search(&self.search, puzzle, options) {
            return Some(outcome.into());
        }
        // The observer takes most of the time, so one state space serves every puzzle.
        let objective = self.prepare(puzzle, options);
        if !self.settings.is_tree_search {
            self.workspace.layout.intern(puzzle.setup(), DuplicateDetection::All);
        }
        self.workspace.layout.set_goal(puzzle);
        self.workspace.reset_statistics::<A>(puzzle.setup(), options);
        let Workspace { layout, buffers } = &mut self.workspace;
        let space = InternedSpace(layout);
        let problem = Problem { puzzle, objective, space, buffers, observer: on_event };
        let result = self.search.search(problem);
        Some(self.finish(result))
    }

    fn max_depth(&self) -> Option<u32> {
        self.search.max_depth()
    }

    fn clear_cache(&mut self) {
        self.search.clear_cache();
    }
}

#[derive(Debug, Default)]
struct Workspace {
    layout: Layout,
    buffers: SearchBuffers,
}

impl Workspace {
    /// Starts the counters, with the limit on states that suits the layout.
    #[inline]
    fn reset_statistics<A: Search>(&mut self, setup: &Setup, options: &Options) {
        /// A node, its share of a frontier or a path that has just doubled, and a step of a plan.
        const NODE_BYTES: u32 = 64;
        /// A word of bits in a hash table that is doubling.
        const HASHED_BYTES: u32 = 56;
        let max_states = match self.layout.get_rank_count().filter(|_| A::IS_COMPACT) {
            Some(rank_count) if rank_count / 8 <= sparse_array::MAX_BYTES => {
                options.compute_state_limit(|| NODE_BYTES)
            }
            Some(_) => options.compute_state_limit(|| NODE_BYTES + HASHED_BYTES),
            None => options.get_state_limit(setup),
        };
        self.buffers.statistics = Statistics::new(setup, options, max_states);
    }

    /// Runs the copy of `search` that is compiled for the layout's representation.
    fn dispatch<A: Search>(
        &mut self,
        search: &mut A,
        puzzle: &Puzzle,
        objective: Cost,
    ) -> SearchResult {
        let Self { layout, buffers } = self;
        macro_rules! search_in {
            ($space:expr) => {
                search.search(Problem { puzzle, objective, space: $space, buffers, observer: () })
            };
        }
        if A::IS_SPECIALIZED {
            match layout.representation {
                Representation::TwoJugs => search_in!(PackedSpace::<2>::new(layout)),
                Representation::ThreeJugs => search_in!(PackedSpace::<3>::new(layout)),
                Representation::FourJugs => search_in!(PackedSpace::<4>::new(layout)),
                Representation::Packed => search_in!(PackedSpace::<ANY_NUMBER>::new(layout)),
                Representation::TwoJugTable => search_in!(TableSpace::<2>(layout)),
                Representation::Table => search_in!(TableSpace::<ANY_NUMBER>(layout)),
                Representation::Interned => search_in!(InternedSpace(layout)),
            }
        } else if layout.representation == Representation::Interned {
            search_in!(InternedSpace(layout))
        } else {
            search_in!(TableSpace::<ANY_NUMBER>(layout))
        }
    }
}

/// Runs `search` on the puzzle, even if it could be settled without one. The objective is what
/// `options` asks for, or else moves.
pub fn run_search<A: Search>(
    search: &mut A,
    puzzle: &Puzzle,
    order: &MoveOrder,
    options: &Options,
) -> SearchResult {
    let mut workspace = Workspace::default();
    workspace.layout.reset(puzzle.setup(), order, !A::IS_SPECIALIZED);
    workspace.layout.set_goal(puzzle);
    workspace.reset_statistics::<A>(puzzle.setup(), options);
    workspace.dispatch(search, puzzle, options.minimize.unwrap_or_default())
}
