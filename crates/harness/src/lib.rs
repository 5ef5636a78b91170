//! Runs solvers over sets of puzzles: in parallel, verified and timed.
//!
//! To test a solver of your own, implement [`Solver`](waterjug_model::Solver) and call
//! [`assert_solver`], whose page has a whole example. For more control, [`sweep`] runs any solvers
//! over a [`PuzzleSet`], and a [`SweepJob`] writes such a sweep to a run's directory.
//!
//! ```
//! use waterjug_harness::{PuzzleSet, Ranges, check_solver};
//!
//! let puzzles = PuzzleSet::all(Ranges::up_to(10, 2), 1.0)?;
//! let dfs = waterjug::find("dfs")?;
//! let (tally, _failures) = check_solver(|| dfs.solver(), &puzzles);
//! assert_eq!(tally.passed(), puzzles.count());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod affinity;
mod audit;
mod batches;
mod compare;
mod failures;
mod memory;
mod record;
mod reference_cache;
mod scaling;
mod scheduler;
mod sets;
mod solver;
mod sweep;
mod testing;
mod timing;

pub use affinity::Affinity;
pub use audit::audit_all;
pub use compare::{Compared, Comparison, verify_case};
pub use failures::Failures;
pub use record::{SweepEvent, SweepJob};
pub use scaling::{
    MemoryProbe, ScalingBenchmark, ScalingResults, ScalingSeries, SizeGroup, run_short_benchmark,
};
pub use scheduler::lock;
pub use sets::{Filter, Property, PuzzleSet, Ranges, SetError, Span};
pub use solver::{
    BoxedSolver, CountedClaim, SolverFactory, borrow_factory, create_factories, create_factory,
};
pub use sweep::{Settings, sweep};
pub use testing::{assert_solver, check_solver};
pub use timing::time_sample;
