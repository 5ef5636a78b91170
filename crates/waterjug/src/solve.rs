//! Solving one puzzle, with a named algorithm or the best one for it.

use itertools::Either;
use waterjug_model::{
    Answer, Cost, Event, OptimalityGuarantee, Options, Outcome, Puzzle, Solution, Solver, Status,
};

use crate::{
    Algorithm, TunedAlgorithm, Tuning, TuningError, UnknownAlgorithm, algorithms::get_built_in,
    choice::list_candidates, find,
};

/// Why a puzzle was not solved as it was asked to be.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum SolveError {
    #[error(transparent)]
    Unknown(#[from] UnknownAlgorithm),
    #[error("{algorithm} cannot promise {}; use the algorithm ucs, or name none", cost.describe_optimum())]
    CannotGuarantee { algorithm: &'static str, cost: Cost },
    #[error("{0} has no search of its own to trace; choose another algorithm, such as bfs")]
    NoTrace(&'static str),
    #[error(transparent)]
    Tuning(#[from] TuningError),
    #[error("{0}")]
    Failed(String),
}

/// Finds a plan with the fewest moves, by the fastest algorithm that guarantees one.
pub fn solve(puzzle: &Puzzle) -> Solution {
    Request::default().solve(puzzle).expect("the algorithm is chosen to keep the promise")
}

/// Solves a puzzle with the algorithm of this name, which is one of [`ALGORITHMS`](crate::ALGORITHMS).
pub fn solve_with(algorithm: &str, puzzle: &Puzzle) -> Result<Solution, SolveError> {
    Request { algorithm: Some(find(algorithm)?), ..Request::default() }.solve(puzzle)
}

/// How to solve a puzzle.
///
/// ```
/// use waterjug::{Cost, Options, Puzzle, Request};
///
/// let request = Request { options: Options::minimizing(Cost::Water), ..Request::default() };
/// let solution = request.solve(&Puzzle::classic(&[8, 11, 31], 21)?)?;
/// assert_eq!(solution.algorithm, "ucs");
/// assert_eq!(solution.into_plan().map(|plan| plan.costs().water), Some(21));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// The algorithm. By default it is `astar` for a heuristic, `dfs` for a limit on depth, and
    /// otherwise the fastest that guarantees the optimum.
    pub algorithm: Option<Algorithm>,
    /// The cost to minimise, and the limits.
    pub options: Options,
    /// The order of moves, a limit on depth, or a heuristic.
    pub tuning: Tuning,
}

impl Request {
    /// Solves `puzzle`, unless the algorithm cannot promise the cost that is asked for.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Solution, SolveError> {
        let minimize = self.options.minimize;
        if self.is_algorithm_automatic() && minimize.is_some_and(Cost::is_uniform_price) {
            let options = Options { minimize: Some(Cost::Moves), ..self.options };
            let solution = Self { options, ..self.clone() }.solve(puzzle)?;
            return Ok(Solution { minimize, objective: minimize, ..solution });
        }
        let mut first_to_give_up = None;
        for algorithm in self.list_algorithms(puzzle, !self.tuning.order.is_usual()) {
            let algorithm = self.tune(algorithm, puzzle)?;
            let solution =
                self.create_solution(&algorithm, algorithm.solver().solve(puzzle, &self.options))?;
            if solution.answer.outcome.status() != Status::GaveUp {
                return Ok(solution);
            }
            // If all give up, the fastest one's limit is the one that is worth raising.
            first_to_give_up.get_or_insert(solution);
        }
        Ok(first_to_give_up.expect("some search applies to every puzzle"))
    }

    /// As [`Request::solve`], by a search that calls `on_event` at each step.
    pub fn trace(
        &self,
        puzzle: &Puzzle,
        on_event: &mut dyn FnMut(Event),
    ) -> Result<Solution, SolveError> {
        let algorithm = self.select_search(puzzle)?;
        let answer = algorithm.solver().trace(puzzle, &self.options, on_event);
        let answer = answer.ok_or(SolveError::NoTrace(algorithm.algorithm.name))?;
        self.create_solution(&algorithm, answer)
    }

    /// The algorithm that [`Request::trace`] runs. It fails as that would, but without solving.
    pub fn select_search(&self, puzzle: &Puzzle) -> Result<TunedAlgorithm, SolveError> {
        let algorithm = self.list_algorithms(puzzle, true).next();
        self.tune(algorithm.expect("some search applies to every puzzle"), puzzle)
    }

    /// Whether the choice of algorithm is left to the library.
    pub fn is_algorithm_automatic(&self) -> bool {
        self.tuning.get_implied_algorithm(self.algorithm, None).is_none()
    }

    /// The algorithm that is named or implied, or else those to try in turn.
    fn list_algorithms(
        &self,
        puzzle: &Puzzle,
        needs_search: bool,
    ) -> impl Iterator<Item = Algorithm> {
        let minimize = self.options.minimize;
        let Some(named) = self.tuning.get_implied_algorithm(self.algorithm, minimize) else {
            let candidates = list_candidates(puzzle, minimize.unwrap_or_default());
            return Either::Left(
                candidates.filter(move |algorithm| algorithm.is_search() || !needs_search),
            );
        };
        Either::Right(std::iter::once(named))
    }

    fn tune(&self, algorithm: Algorithm, puzzle: &Puzzle) -> Result<TunedAlgorithm, SolveError> {
        self.tuning.check(puzzle)?;
        let minimize = self.options.minimize;
        let tuned = self.tuning.tune_alone(algorithm)?;
        let guarantee = tuned.get_guarantee();
        if let Some(cost) = minimize
            && guarantee != OptimalityGuarantee::Attempt
            && guarantee.objective(minimize) != minimize
        {
            return Err(SolveError::CannotGuarantee { algorithm: algorithm.name, cost });
        }
        Ok(tuned)
    }

    fn create_solution(
        &self,
        algorithm: &TunedAlgorithm,
        answer: Answer,
    ) -> Result<Solution, SolveError> {
        if let Outcome::Error(problem) = answer.outcome {
            return Err(SolveError::Failed(problem));
        }
        let minimize = self.options.minimize;
        let objective = algorithm.get_guarantee().objective(minimize);
        Ok(Solution { algorithm: algorithm.name(), minimize, objective, answer })
    }

    /// The cost that the events of a trace count.
    pub fn traced_cost(&self) -> Cost {
        let minimize = self.options.minimize;
        let objective =
            self.algorithm.and_then(|algorithm| algorithm.guarantee.objective(minimize));
        objective.or(minimize).unwrap_or_default()
    }
}

/// A function that finds a puzzle's fewest moves, or 0 if it finds no plan. It keeps its tables, so
/// it is quick on many targets for the same jugs.
pub fn create_move_counter() -> impl FnMut(&Puzzle) -> u128 {
    let mut solvers = ["bezout", "astar"].map(|name| get_built_in(name).solver());
    move |puzzle| {
        let moves = |solver: &mut Box<dyn Solver>| {
            solver.solve(puzzle, &Options::default()).outcome.plan().map(|plan| plan.costs().moves)
        };
        solvers.iter_mut().find_map(moves).unwrap_or(0)
    }
}
