//! The `pathfinding` crate's searches, as solvers to measure ours against.
//!
//! They get every advantage that ours have except the data structures: the same precheck, packed
//! states, goal test, successor function and bound, and the same limit on the states held.

mod vertex;

use std::{
    cell::Cell,
    ops::ControlFlow::{Break, Continue},
};

use pathfinding::prelude::{astar, bfs, dfs, dijkstra};
use waterjug_astar::{Bound, CoefficientTable};
use waterjug_model::{
    Answer, Cost, Jug, MAX_JUGS, Move, Options, Puzzle, Solver, SolverSettings, Step,
};
use waterjug_search::{
    Observer, Problem, Search, SearchResult, Searcher, State, StateSpace, Stopped, create_plan,
};

use self::vertex::{Counted, LIVE_COUNT, Vertex};

/// One of the library's searches.
#[derive(Clone)]
pub(crate) enum Pathfinding {
    Bfs,
    Dfs,
    Dijkstra,
    AStar(Box<CoefficientTable>),
}

/// The solver that runs one of the library's searches.
pub(crate) fn peer(settings: SolverSettings, algorithm: Pathfinding) -> Box<dyn Solver> {
    let search = PeerSearch { algorithm, packed: Vec::new(), narrow: Vec::new(), wide: Vec::new() };
    Box::new(Peer(Searcher::new(settings, search)))
}

/// A solver that has no trace, and does not report its memory, since the library hides its tables.
struct Peer(Searcher<PeerSearch>);

impl Solver for Peer {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn objective(&self, minimize: Option<Cost>) -> Option<Cost> {
        self.0.objective(minimize)
    }

    fn solve(&mut self, puzzle: &Puzzle, options: &Options) -> Answer {
        let mut answer = self.0.solve(puzzle, options);
        answer.counters.stored = None;
        answer.counters.max_frontier = None;
        answer
    }

    fn clear_cache(&mut self) {
        self.0.clear_cache();
    }
}

/// Room for the successors of one state, kept so that the library's calls allocate nothing.
type Successors<V> = Vec<(Step, V)>;

#[derive(Clone)]
struct PeerSearch {
    algorithm: Pathfinding,
    packed: Successors<State>,
    narrow: Successors<[u64; 4]>,
    wide: Successors<[u64; MAX_JUGS]>,
}

impl Search for PeerSearch {
    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        if O::IS_ENABLED {
            unreachable!("a peer has no trace");
        } else if S::IS_PACKED {
            self.algorithm.search(problem, &mut self.packed)
        } else if problem.puzzle().setup().reduced().jugs.len() <= 4 {
            self.algorithm.search(problem, &mut self.narrow)
        } else {
            self.algorithm.search(problem, &mut self.wide)
        }
    }

    fn clear_cache(&mut self) {
        if let Pathfinding::AStar(table) = &mut self.algorithm {
            table.clear_cache();
        }
    }
}

impl Pathfinding {
    fn search<V: Vertex>(
        &mut self,
        problem: Problem<impl StateSpace, impl Observer>,
        buffer: &mut Successors<V>,
    ) -> SearchResult {
        let puzzle = problem.puzzle();
        let objective = problem.objective();
        let (space, statistics) = problem.into_parts();
        let space = &space;
        let start = Counted::new(V::start(space));

        let blank = (Step { action: Move::Fill(Jug::A), amount: 0 }, start.vertex);
        buffer.resize(space.jug_count() * (space.jug_count() + 1), blank);
        // Cells let the library read the successors while this keeps the right to write them.
        let buffer = Cell::from_mut(&mut buffer[..]).as_slice_of_cells();

        // Only `dfs` takes our copy of the start for its table. The others make their own.
        let external_count = LIVE_COUNT.get() - u64::from(matches!(self, Self::Dfs));
        let gave_up = Cell::new(false);
        let mut successors = |node: &Counted<V>| {
            let held = LIVE_COUNT.get() - external_count;
            let mut count = 0;
            if statistics.store(held - statistics.stored()).is_ok() {
                count = list_successors(space, node.vertex, buffer);
                statistics.count_expansion(count);
            } else {
                gave_up.set(true);
            }
            buffer[..count as usize].iter().map(Cell::get)
        };
        // A search cannot be interrupted, but it does stop at whatever it takes for a goal.
        let should_stop = |node: &Counted<V>| node.vertex.is_goal(space) || gave_up.get();
        let unpriced = |(_, vertex)| Counted::new(vertex);

        let path = match self {
            Self::Bfs => bfs(&start, |node| successors(node).map(unpriced), should_stop),
            Self::Dfs => dfs(start, |node| successors(node).map(unpriced), should_stop),
            Self::Dijkstra => {
                // In one integer, a cost and its tie-break of one move add and compare at once.
                let price = |step| u128::from(objective.of(step)) << 32 | 1;
                let priced = |(step, vertex)| (Counted::new(vertex), price(step));
                dijkstra(&start, |node| successors(node).map(priced), should_stop)
                    .map(|found| found.0)
            }
            Self::AStar(table) => {
                let mut bound = Bound::new(puzzle, table);
                let estimate = |node: &Counted<V>| {
                    node.vertex.with_levels(space, |levels| bound.estimate_moves(levels))
                };
                let priced = |(_, vertex)| (Counted::new(vertex), 1);
                astar(&start, |node| successors(node).map(priced), estimate, should_stop)
                    .map(|found| found.0)
            }
        };
        if gave_up.get() {
            return Err(Stopped::GaveUp);
        }
        // The library returns states, so the moves between them have to be found again.
        let action = |[from, to]: &[Counted<V>; 2]| find_move(space, from.vertex, to.vertex);
        Ok(path.map(|path| create_plan(puzzle.setup(), path.array_windows().map(action))))
    }
}

/// Puts the successors of `vertex` at the front of `buffer`, and returns how many there are.
fn list_successors<V: Vertex>(
    space: &impl StateSpace,
    vertex: V,
    buffer: &[Cell<(Step, V)>],
) -> u32 {
    let mut count = 0;
    let _ = vertex.for_each_successor::<()>(
        space,
        #[inline(always)]
        |step, next| {
            buffer[count as usize].set((step, next));
            count += 1;
            Continue(())
        },
    );
    count
}

fn find_move<V: Vertex>(space: &impl StateSpace, from: V, to: V) -> Move {
    let flow = from.for_each_successor(
        space,
        #[inline(always)]
        |step, next| if next == to { Break(step.action) } else { Continue(()) },
    );
    flow.break_value().expect("each state on a path is a successor of the one before")
}
