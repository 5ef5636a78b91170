//! Formats the identity and the optimality proof of a closed form's plan.

use waterjug_model::{BezoutIdentity, Cost, Jug, OptimalityProof, Plan, Setup, format_thousands};

/// The identity, such as `4 = 2×5 − 2×3`, with the positive terms first.
pub fn format_identity(identity: &BezoutIdentity, setup: &Setup) -> String {
    let mut added = Vec::new();
    let mut subtracted = Vec::new();
    for jug in Jug::first(setup.jugs()) {
        let coefficient = identity.capacity_coefficients[jug.index()];
        let term = format!("{}×{}", coefficient.abs(), setup.capacities()[jug.index()]);
        match coefficient {
            1.. => added.push(term),
            0 => {}
            _ => subtracted.push(format!(" − {term}")),
        }
        if identity.start_coefficients[jug.index()] > 0 {
            added.push(format!("{} (the start of {jug})", setup.start()[jug.index()]));
        }
    }
    let added = if added.is_empty() { "0".to_owned() } else { added.join(" + ") };
    format!("{} = {added}{}", identity.compute_amount(setup), subtracted.concat())
}

/// Explains why `plan` minimises `cost`.
pub fn format_proof(identity: &BezoutIdentity, plan: &Plan, cost: Cost) -> String {
    match identity.proof {
        OptimalityProof::CheapestIdentity => format!(
            "any plan gives such a sum, whose terms each take a known least number of moves, and no sum takes fewer than {}",
            format_thousands(plan.costs().moves)
        ),
        OptimalityProof::BestRun => format!(
            "some best plan pours in one direction after its first two moves, and of all those this has {}",
            cost.describe_optimum()
        ),
    }
}
