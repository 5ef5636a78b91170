//! A heuristic held against the true distances, in every reachable state.

use std::collections::BTreeMap;

use waterjug_model::{Accumulator, Cost, Step, format_decimal, format_tuple, keep_leading_digits};

use crate::{Case, StateGraph, reference::rules};

/// The relative rounding error that an estimate may have without counting as too high.
const TOLERANCE: f64 = 1e-12;
/// True distances from here on are grouped by their two leading digits.
const FIRST_GROUPED_DISTANCE: u128 = 100;

/// What is known of one heuristic, over some puzzles.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The heuristic's name.
    pub heuristic: String,
    /// Its expression.
    pub expression: String,
    /// The puzzles that were audited.
    pub puzzles: u64,
    /// The others, whose graphs are too large.
    pub too_large: u64,
    /// The puzzles in which some estimate is above the true distance.
    pub inadmissible: u64,
    /// The puzzles in which it falls by more than a move costs, or is not 0 at a goal.
    pub inconsistent: u64,
    /// The puzzles for which A* found a plan with it.
    pub solved: u64,
    /// Those of them where that plan is not a best one.
    pub suboptimal: u64,
    /// The estimate over the true distance, in the states where that is above 0 and finite.
    pub ratio: Accumulator<f64>,
    /// The estimates at each true distance.
    pub by_distance: BTreeMap<u128, Accumulator<f64>>,
    /// The smallest puzzle in which it is not admissible.
    pub overestimate: Option<Counterexample>,
    /// The smallest puzzle in which it is not consistent.
    pub inconsistency: Option<Counterexample>,
}

/// A state in which a heuristic violates a property.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// The violation, with its puzzle and state.
    pub description: String,
    /// The puzzle, unless the description was read from a file.
    pub case: Option<Case>,
}

impl Audit {
    /// Adds one puzzle. `estimates` and `distances` have an entry for each state of its `graph`,
    /// and `found` is the cost of the plan that A* found, if it found one.
    pub fn add(
        &mut self,
        case: &Case,
        graph: &StateGraph,
        estimates: &[f64],
        distances: &[Option<u128>],
        found: Option<u128>,
    ) {
        self.puzzles += 1;
        self.solved += u64::from(found.is_some());
        self.suboptimal += u64::from(found.is_some() && found != distances[0]);
        for (&estimate, &distance) in estimates.iter().zip(distances) {
            let Some(distance) = distance else { continue };
            let group = keep_leading_digits(distance, FIRST_GROUPED_DISTANCE);
            self.by_distance.entry(group).or_default().add(estimate);
            if distance > 0 {
                self.ratio.add(estimate / distance as f64);
            }
        }

        let evaluation = Evaluation { case, graph, estimates, distances };
        if let Some(description) = evaluation.find_overestimate() {
            self.inadmissible += 1;
            keep_smallest(&mut self.overestimate, case, description);
        }
        if let Some(description) = evaluation.find_inconsistency() {
            self.inconsistent += 1;
            keep_smallest(&mut self.inconsistency, case, description);
        }
    }

    /// Adds all the puzzles of another audit of the same heuristic.
    pub fn merge(&mut self, other: Self) {
        self.puzzles += other.puzzles;
        self.too_large += other.too_large;
        self.inadmissible += other.inadmissible;
        self.inconsistent += other.inconsistent;
        self.solved += other.solved;
        self.suboptimal += other.suboptimal;
        self.ratio.merge(other.ratio);
        for (distance, estimates) in other.by_distance {
            self.by_distance.entry(distance).or_default().merge(estimates);
        }
        if let Some(Counterexample { description, case: Some(case) }) = other.overestimate {
            keep_smallest(&mut self.overestimate, &case, description);
        }
        if let Some(Counterexample { description, case: Some(case) }) = other.inconsistency {
            keep_smallest(&mut self.inconsistency, &case, description);
        }
    }
}

fn keep_smallest(kept: &mut Option<Counterexample>, case: &Case, description: String) {
    let kept_case = kept.as_ref().and_then(|example| example.case.as_ref());
    if kept_case.is_none_or(|kept| case.get_example_key() < kept.get_example_key()) {
        *kept = Some(Counterexample { description, case: Some(case.clone()) });
    }
}

fn exceeds(estimate: f64, limit: f64) -> bool {
    estimate > limit + TOLERANCE * limit.max(1.0)
}

/// One heuristic in one puzzle. States are known by their index, so the first is nearest the start.
struct Evaluation<'a> {
    case: &'a Case,
    graph: &'a StateGraph,
    estimates: &'a [f64],
    distances: &'a [Option<u128>],
}

impl Evaluation<'_> {
    /// Describes the first state whose estimate is above its true distance.
    fn find_overestimate(&self) -> Option<String> {
        let is_too_high = |(&estimate, distance): (&f64, &Option<u128>)| {
            distance.is_some_and(|distance| exceeds(estimate, distance as f64))
        };
        let state = self.estimates.iter().zip(self.distances).position(is_too_high)?;
        Some(self.describe_overestimate(state))
    }

    /// Describes the first inconsistent edge, or else the first goal whose estimate is above 0.
    fn find_inconsistency(&self) -> Option<String> {
        for (from, Step { action, amount }, to) in self.graph.edges() {
            let cost = rules::compute_cost(self.case.get_objective_cost(), action, amount);
            if exceeds(self.estimates[from], cost as f64 + self.estimates[to]) {
                let next = format_tuple(self.graph.state(to));
                let estimate = format_decimal(self.estimates[to]);
                let statement = self.describe_estimate(from);
                let fact = format!("{action} costs {cost} and leads to {next}");
                return Some(format!("{statement}, but {fact}, where it says {estimate}"));
            }
        }
        let is_fault = |&state: &usize| exceeds(self.estimates[state], 0.0) && self.is_goal(state);
        (0..self.estimates.len()).find(is_fault).map(|goal| self.describe_overestimate(goal))
    }

    fn is_goal(&self, state: usize) -> bool {
        rules::meets_goal(self.case.puzzle.goal(), self.graph.state(state))
    }

    /// Such as "in jugs 4 1, target 4, at (0, 0) it says 4".
    fn describe_estimate(&self, state: usize) -> String {
        let puzzle = self.case.puzzle.describe_briefly();
        let estimate = format_decimal(self.estimates[state]);
        format!("in {puzzle}, at {} it says {estimate}", format_tuple(self.graph.state(state)))
    }

    fn describe_overestimate(&self, state: usize) -> String {
        let statement = self.describe_estimate(state);
        if self.is_goal(state) {
            return format!("{statement}, but that is a goal");
        }
        let cost = self.case.get_objective_cost();
        let distance = self.distances[state].unwrap_or_default();
        let verb = if cost == Cost::Moves && distance > 1 { "are" } else { "is" };
        format!("{statement}, but {} {verb} enough", cost.format_amount(distance))
    }
}
