//! The Bézout identity behind a plan that was found without a search.

use tinyvec::ArrayVec;

use crate::{MAX_JUGS, Setup};

/// An amount as an integer combination of the capacities and the start, such as 4 = 2×5 − 2×3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BezoutIdentity {
    /// The coefficient of each jug's capacity.
    pub capacity_coefficients: ArrayVec<[i64; MAX_JUGS]>,
    /// The coefficient of each jug's start level, which is 0 or 1.
    pub start_coefficients: ArrayVec<[i64; MAX_JUGS]>,
    /// Why the plan is optimal.
    pub proof: OptimalityProof,
}

/// The proof that a closed form's plan is optimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptimalityProof {
    /// Every plan gives an identity, whose cost is a lower bound on its moves. This is the cheapest.
    CheapestIdentity,
    /// With two jugs, some optimal plan is at most two moves and then one run. This is the best such.
    BestRun,
}

impl BezoutIdentity {
    /// The amount that the terms sum to.
    pub fn compute_amount(&self, setup: &Setup) -> i128 {
        let capacity_terms = self.capacity_coefficients.iter().zip(setup.capacities());
        let start_terms = self.start_coefficients.iter().zip(setup.start());
        let terms = capacity_terms.chain(start_terms);
        terms.map(|(&coefficient, &amount)| i128::from(coefficient) * i128::from(amount)).sum()
    }

    /// The same identity, with a start term only for the jugs that start partly full.
    pub(crate) fn simplify(mut self, setup: &Setup) -> Self {
        for (jug, (&level, &capacity)) in setup.start().iter().zip(setup.capacities()).enumerate() {
            let start_coefficient = &mut self.start_coefficients[jug];
            if level == 0 {
                *start_coefficient = 0;
            } else if level == capacity {
                self.capacity_coefficients[jug] += std::mem::take(start_coefficient);
            }
        }
        self
    }
}
