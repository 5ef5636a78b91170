//! Hill climbing: always move to the best successor, and stop where none is an improvement.

use waterjug_search::{Observer, Problem, Search, SearchResult, StateSpace, Walk};

use crate::{Heuristic, estimator::Estimator};

/// Steepest-ascent hill climbing, by `heuristic` or else the built-in bound. It finds a legal plan,
/// or ends at a [local minimum](waterjug_model::Outcome::LocalMinimum) of the estimate.
pub fn hill_climbing(heuristic: Option<Heuristic>) -> impl Search {
    HillClimbing(Estimator::new(heuristic))
}

#[derive(Clone)]
struct HillClimbing(Estimator);

impl Search for HillClimbing {
    const IS_SPECIALIZED: bool = false;

    fn search<S: StateSpace, O: Observer>(&mut self, problem: Problem<S, O>) -> SearchResult {
        self.0.run_with_heuristic(problem.puzzle(), problem.objective(), |h, _| {
            let mut walk = Walk::new(problem, h);
            while !walk.current().is_goal {
                let estimate = walk.current().estimate;
                // A goal is best whatever its estimate, and the first of equals wins.
                match walk.expand().min_by_key(|next| (!next.is_goal, next.estimate)) {
                    Some(best) if best.is_goal || best.estimate < estimate => walk.move_to(best)?,
                    _ => return Err(walk.stop_at_local_minimum()),
                }
            }
            Ok(Some(walk.create_plan()))
        })
    }

    fn clear_cache(&mut self) {
        self.0.clear_cache();
    }
}
