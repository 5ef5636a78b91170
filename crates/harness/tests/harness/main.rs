//! Puzzle sets, audits in parallel, and sweeps of broken solvers.

mod audit;
mod broken_batches;
mod broken_solvers;
mod sets;
