//! A heuristic that the user writes as an expression.

mod expression;
mod parser;

use std::{fmt, sync::Arc};

use itertools::Itertools;
use waterjug_model::{Cost, Jug, Puzzle, format_count, format_tuple};

use self::expression::{Expression, Variable};
use crate::{CoefficientTable, bound::CostBound};

/// A named expression that estimates the remaining cost.
///
/// ```
/// use waterjug_astar::{Heuristic, astar_with};
/// use waterjug_model::{Options, Puzzle};
///
/// let near = Heuristic::parse("near=min(abs(A-target), abs(B-target))", "h1")?;
/// let puzzle = Puzzle::classic(&[5, 3], 4)?;
/// let answer = waterjug_search::solve(astar_with(near), &puzzle, &Options::default());
/// assert_eq!(answer.outcome.plan().map(|plan| plan.costs().moves), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heuristic {
    name: String,
    text: String,
    expression: Arc<Expression>,
    variables: Vec<Variable>,
}

/// Why a heuristic cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum HeuristicError {
    #[error("cannot parse the heuristic {text:?} at character {column}: {message}")]
    Syntax { text: String, column: usize, message: String },
    #[error(
        "the heuristic {name} uses jug {jug}, but the puzzle has {}; leave that jug out of it",
        format_count(.jugs, "jug")
    )]
    NoSuchJug { name: String, jug: Jug, jugs: usize },
    #[error(
        "the heuristic {name} uses target, but the goal {goal} has several amounts; use target_a, target_b, … for a whole state, or write the numbers"
    )]
    SeveralTargets { name: String, goal: String },
    #[error(
        "the heuristic {name} uses the target level of jug {jug}, which the goal {goal} does not give; use target, or write the number"
    )]
    NoTargetLevel { name: String, jug: Jug, goal: String },
    #[error("in {puzzle}, at {state} the heuristic {name} is {value}; {remedy}")]
    BadValue { name: String, puzzle: String, state: String, value: String, remedy: &'static str },
}

impl Heuristic {
    /// Parses `NAME=EXPRESSION`, or a bare expression, which gets the `default_name`.
    pub fn parse(text: &str, default_name: &str) -> Result<Self, HeuristicError> {
        let is_name =
            |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        let is_named = |&(name, rest): &(&str, &str)| {
            // A=2 is how a target is written, and here it is more likely a typo for A==2.
            let is_target =
                Variable::from_name(name.trim()).is_some() && rest.trim().parse::<u64>().is_ok();
            is_name(name.trim()) && !rest.starts_with('=') && !is_target
        };
        let (name, source) = text.split_once('=').filter(is_named).unwrap_or((default_name, text));
        let text = source.trim().to_owned();
        let (expression, variables) = parser::parse(&text)?;
        Ok(Self { name: name.trim().to_owned(), text, expression: Arc::new(expression), variables })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its expression, as it was written.
    pub fn expression(&self) -> &str {
        &self.text
    }

    /// Fails unless each of its variables is defined in `puzzle`.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), HeuristicError> {
        let jugs = puzzle.setup().jugs();
        let get_name = || self.name.clone();
        for &variable in &self.variables {
            match variable {
                Variable::Level(jug) | Variable::Capacity(jug) if jug.index() >= jugs => {
                    return Err(HeuristicError::NoSuchJug { name: get_name(), jug, jugs });
                }
                Variable::Target if !puzzle.goal().amounts().all_equal() => {
                    let goal = puzzle.goal().to_string();
                    return Err(HeuristicError::SeveralTargets { name: get_name(), goal });
                }
                Variable::TargetLevel(jug) if puzzle.goal().find_level(jug).is_none() => {
                    let goal = puzzle.goal().to_string();
                    return Err(HeuristicError::NoTargetLevel { name: get_name(), jug, goal });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Binds the heuristic to one puzzle. The variable `bound` is the built-in bound on `cost`.
    pub fn create_evaluator<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        cost: Cost,
        table: &'a mut CoefficientTable,
    ) -> Result<Evaluator<'a>, HeuristicError> {
        self.check(puzzle)?;
        let uses_bound = self.variables.contains(&Variable::Bound);
        let bound = uses_bound.then(|| CostBound::new(puzzle, cost, table));
        Ok(Evaluator { heuristic: self, puzzle, bound })
    }
}

impl fmt::Display for Heuristic {
    /// Formats it in the syntax of `--heuristic`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.expression())
    }
}

/// A [`Heuristic`] in one puzzle.
pub struct Evaluator<'a> {
    heuristic: &'a Heuristic,
    puzzle: &'a Puzzle,
    bound: Option<CostBound<'a>>,
}

impl Evaluator<'_> {
    /// Its value in a state, whose levels are in the puzzle's lowest terms. It must be finite and
    /// not negative.
    pub fn estimate(&mut self, in_units: &[u64]) -> Result<f64, HeuristicError> {
        let (setup, goal) = (self.puzzle.setup(), self.puzzle.goal());
        let levels = setup.levels_from_units(in_units);
        let bound = self.bound.as_mut().map_or(0.0, |bound| bound.estimate(in_units).cost());
        let value = self.heuristic.expression.evaluate(&|variable| match variable {
            Variable::Level(jug) => levels[jug.index()] as f64,
            Variable::Capacity(jug) => setup.capacities()[jug.index()] as f64,
            Variable::Target => goal.amounts().next().map_or(0.0, |amount| amount as f64),
            Variable::TargetLevel(jug) => goal.find_level(jug).map_or(0.0, |level| level as f64),
            Variable::Bound => bound,
        });

        let (description, remedy) = if value.is_nan() {
            ("not a number (NaN)", "look for 0/0, or the root or log of a negative number")
        } else if value.is_infinite() {
            ("infinite", "look for a division by 0, and guard it as in x/max(y,1)")
        } else if value < 0.0 {
            (&*value.to_string(), "an estimate cannot be negative, so use abs(…) or max(…,0)")
        } else {
            // This turns −0 into 0.
            return Ok(value.abs());
        };
        Err(HeuristicError::BadValue {
            name: self.heuristic.name.clone(),
            puzzle: self.puzzle.describe_briefly(),
            state: format_tuple(&levels),
            value: description.to_owned(),
            remedy,
        })
    }
}
