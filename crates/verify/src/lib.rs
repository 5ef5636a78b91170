//! Decides whether an answer to a water jug puzzle is right.
//!
//! An answer is a [`Claim`]. [`verify_claim`] replays any plan in it, compares it with the optimum that
//! the [`Reference`] finds, and gives a [`Verdict`]. Nothing here is shared with a solver but the
//! puzzle's own types, so a bug is unlikely to be in both an answer and its verification.
//!
//! ```
//! use waterjug_model::{Cost, Puzzle};
//! use waterjug_verify::{Case, Claim, Reference, Verdict, verify_claim};
//!
//! let case = Case::new(Puzzle::classic(&[5, 3], 4)?, None);
//! let mut reference = Reference::new(case.puzzle.setup());
//! let finding = verify_claim(&case, Some(Cost::Moves), Claim::Cost(8), &mut reference);
//! assert_eq!(finding.verdict, Verdict::Suboptimal);
//! assert_eq!(finding.explanation.unwrap(), "it says 8 moves, but the best plan takes 6 moves");
//! # Ok::<(), waterjug_model::PuzzleError>(())
//! ```

mod audit;
mod case;
mod claim;
mod evidence;
mod finding;
mod reference;
mod replay;
mod state_graph;
mod verdict;
mod verifier;
mod written;

pub use audit::{Audit, Counterexample};
pub use case::Case;
pub use claim::Claim;
pub use finding::{Finding, ResultRow};
pub use reference::{Method, Reference, ReferenceResult};
pub use replay::{Remarks, Replayed};
pub use state_graph::{PathToGoal, StateGraph};
pub use verdict::{Fault, Verdict};
pub use verifier::{Contract, Verifier, verify_claim};
pub use written::{
    JugName, JugSet, StepDetails, WrittenMove, WrittenPlan, WrittenState, WrittenStep,
};
