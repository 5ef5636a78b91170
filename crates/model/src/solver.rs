//! What an algorithm is, and what it guarantees.

use crate::{Answer, Cost, Event, MoveOrder, Options, Puzzle};

/// An algorithm for jug puzzles.
///
/// A solver may keep buffers between puzzles, but its answer must depend only on the puzzle and
/// the options. Threads never share a solver.
///
/// `A` is the type of its answers. Only the harness uses another than [`Answer`], since an external
/// program may answer with just a cost or a "yes".
pub trait Solver<A = Answer>: Send {
    /// The name in tables and files.
    fn name(&self) -> &str;

    /// The cost that its plans are guaranteed to minimise when asked for `minimize`, with ties going
    /// to fewer moves. `None` guarantees only a legal plan.
    fn objective(&self, minimize: Option<Cost>) -> Option<Cost>;

    /// Solves one puzzle.
    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> A;

    /// Calls `on_answer` with the answer to each of `puzzles` in turn. Each must be the answer that
    /// [`Self::solve`] gives, counters included.
    ///
    /// A sweep passes all the targets of one setup, which a solver may answer from one traversal.
    /// Plans that are paths in one [`PlanTree`](crate::PlanTree) are then verified together.
    fn solve_batch(&mut self, puzzles: &[Puzzle], options: &Options, on_answer: &mut dyn FnMut(A)) {
        for puzzle in puzzles {
            on_answer(self.solve(puzzle, options));
        }
    }

    /// Whether [`Self::solve_batch`] takes little longer for many targets than for one, so that a
    /// sweep should not split a setup's targets among its threads.
    fn is_batched(&self) -> bool {
        false
    }

    /// Solves one puzzle and calls `on_event` at each step. `None` if it cannot be traced.
    fn trace(
        &mut self,
        _puzzle: &Puzzle,
        _options: &Options,
        _on_event: &mut dyn FnMut(Event),
    ) -> Option<A> {
        None
    }

    /// The maximum number of moves in its plans, if it is a depth-limited search.
    fn max_depth(&self) -> Option<u32> {
        None
    }

    /// Clears what it has cached from earlier puzzles, so that a timing includes that work.
    fn clear_cache(&mut self) {}

    /// The time of its latest solve, if it stands for an external program. A caller's clock would
    /// also count the parsing of the answer. It is `Some` even before the first solve.
    fn get_external_time(&self) -> Option<ExternalTime> {
        None
    }
}

/// How long an external program took over one puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExternalTime {
    /// The time, in nanoseconds.
    pub nanoseconds: u64,
    /// Whether it was measured from outside the process, and so includes its start or its pipes.
    pub includes_overhead: bool,
}

/// What an algorithm guarantees about its plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptimalityGuarantee {
    /// A legal plan, of any cost.
    LegalPlan,
    /// A legal plan, from a search that counts the cost asked for and may miss its least.
    Attempt,
    /// The fewest moves, whatever cost is asked for.
    MinMoves,
    /// The least of the cost that is asked for.
    MinCost {
        /// The cost to minimise when none is asked for.
        by_default: Cost,
    },
    /// The least of the standard cost that is asked for, and otherwise the fewest moves.
    MinStandardCost,
}

impl OptimalityGuarantee {
    /// The cost that is minimised when `minimize` is asked for; see [`Solver::objective`].
    #[inline]
    pub fn objective(self, minimize: Option<Cost>) -> Option<Cost> {
        match self {
            Self::LegalPlan | Self::Attempt => None,
            Self::MinMoves => Some(Cost::Moves),
            Self::MinCost { by_default } => Some(minimize.unwrap_or(by_default)),
            Self::MinStandardCost => {
                Some(minimize.filter(|cost| !cost.is_price()).unwrap_or_default())
            }
        }
    }

    /// The cost that the search counts as it goes, whether or not it guarantees the minimum.
    #[inline]
    pub fn get_counted_cost(self, minimize: Option<Cost>) -> Cost {
        if self == Self::Attempt { minimize } else { self.objective(minimize) }.unwrap_or_default()
    }
}

/// What a built-in solver is made from. Unlike [`Options`], this is the same for every puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolverSettings {
    /// See [`Solver::name`].
    pub name: String,
    /// What it guarantees, from which [`Solver::objective`] follows.
    pub guarantee: OptimalityGuarantee,
    /// The order in which a search tries moves.
    pub order: MoveOrder,
    /// Whether a search keeps no visited set.
    pub is_tree_search: bool,
}

impl SolverSettings {
    /// The settings of a graph search that tries moves in the usual order.
    pub fn new(name: &str, guarantee: OptimalityGuarantee) -> Self {
        let order = MoveOrder::default();
        Self { name: name.to_owned(), guarantee, order, is_tree_search: false }
    }
}
