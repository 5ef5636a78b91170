//! An answer as JSON. Steps and plans stream, so they may be of any length.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use waterjug_model::{
    Answer, Cost, Counters, Outcome, PerCost, Plan, ProductionRule, ProductionRules, Puzzle, Setup,
    Solution, Status, get_objective_name,
};
use waterjug_verify::Verdict;

/// The JSON keys that describe a puzzle.
#[derive(Debug, Serialize)]
pub struct PuzzleKeys<'a> {
    capacities: &'a [u64],
    start: &'a [u64],
    rules: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<&'a [u64]>,
    target: String,
}

impl<'a> From<&'a Puzzle> for PuzzleKeys<'a> {
    fn from(puzzle: &'a Puzzle) -> Self {
        let setup = puzzle.setup();
        Self {
            capacities: setup.capacities(),
            start: setup.start(),
            rules: setup.rules().names().collect(),
            avoid: setup.avoided().iter().map(|state| &state[..]).collect(),
            target: puzzle.goal().to_string(),
        }
    }
}

/// The JSON keys that describe an algorithm's answer.
#[derive(Debug, Serialize)]
pub struct AnswerKeys<'a> {
    algorithm: &'a str,
    objective: &'a str,
    status: Option<&'a str>,
    moves: Option<u128>,
    water: Option<u128>,
    moved: Option<u128>,
    #[serde(skip_serializing_if = "Option::is_none")]
    price: Option<u128>,
    expanded: Option<u64>,
    generated: Option<u64>,
    stored: Option<u64>,
    max_frontier: Option<u64>,
}

impl<'a> AnswerKeys<'a> {
    /// A `None` is written as `null`.
    pub fn new(
        algorithm: &'a str,
        objective: Option<Cost>,
        status: Option<Status>,
        PerCost { moves, water, moved, price }: PerCost<Option<u128>>,
        counters: Option<Counters>,
    ) -> Self {
        let [expanded, generated, stored, max_frontier] = Counters::columns(counters);
        Self {
            algorithm,
            objective: get_objective_name(objective),
            status: status.map(Status::name),
            moves,
            water,
            moved,
            price,
            expanded,
            generated,
            stored,
            max_frontier,
        }
    }
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    puzzle: PuzzleKeys<'a>,
    #[serde(flatten)]
    answer: AnswerKeys<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    local_minimum: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    identity: Option<Identity>,
    #[serde(skip_serializing_if = "Option::is_none")]
    production_rules: Option<Vec<Rule<'a>>>,
    steps: Option<Steps<'a>>,
    #[serde(flatten)]
    plans: Option<PlanKeys<'a>>,
}

#[derive(Serialize)]
struct Rule<'a> {
    #[serde(rename = "rule")]
    name: &'a str,
    #[serde(rename = "move")]
    action: String,
    condition: &'a str,
    result: &'a str,
}

impl<'a> From<&'a ProductionRule> for Rule<'a> {
    fn from(ProductionRule { name, action, condition, result }: &'a ProductionRule) -> Self {
        Self { name, action: action.to_string(), condition, result }
    }
}

#[derive(Serialize)]
struct PlanKeys<'a> {
    /// It can have any number of digits.
    plan_count: Option<Box<RawValue>>,
    plan_count_verdict: Option<&'a str>,
    plans: &'a PlanList<'a>,
}

impl<'a> From<&'a PlanList<'a>> for PlanKeys<'a> {
    fn from(plans: &'a PlanList<'a>) -> Self {
        let (digits, verdict) = plans.count.clone().unzip();
        let plan_count =
            digits.map(|digits| RawValue::from_string(digits).expect("digits are JSON"));
        Self { plan_count, plan_count_verdict: verdict.map(Verdict::name), plans }
    }
}

/// The optimal plans of a puzzle.
pub struct PlanList<'a> {
    /// Their number in decimal digits, and its verdict, unless the search gave up.
    pub count: Option<(String, Verdict)>,
    /// Makes those that are to be listed.
    pub iter_plans: &'a dyn Fn() -> Box<dyn Iterator<Item = Plan> + 'a>,
}

impl Serialize for PlanList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((self.iter_plans)().map(MoveList))
    }
}

/// A plan as an array of its moves, such as `["fill A", "pour A B"]`.
pub struct MoveList(pub Plan);

impl Serialize for MoveList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.steps_after(0).map(|step| step.action.to_string()))
    }
}

/// The optional parts of an answer.
pub struct JsonExtras<'a> {
    /// Without this, `steps` is `null`.
    pub with_steps: bool,
    pub rules: Option<&'a ProductionRules>,
    pub plans: Option<&'a PlanList<'a>>,
}

/// The amount is the sum of each coefficient times its jug's capacity, or its jug's start.
#[derive(Serialize)]
struct Identity {
    amount: i128,
    coefficients: Vec<i64>,
    start_coefficients: Vec<i64>,
}

/// A plan's steps, which are computed as they are written.
struct Steps<'a> {
    plan: &'a Plan,
    setup: &'a Setup,
    rules: Option<&'a ProductionRules>,
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Step<'a> {
            #[serde(rename = "move")]
            action: String,
            amount: u64,
            state: Vec<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            rule: Option<&'a str>,
        }
        serializer.collect_seq(self.plan.walk(self.setup).map(|(step, state)| Step {
            action: step.action.to_string(),
            amount: step.amount,
            state: state.to_vec(),
            rule: self.rules.map(|rules| rules.get_name(step.action)),
        }))
    }
}

/// Writes one JSON object.
pub fn write_json<'a>(
    out: &mut dyn Write,
    puzzle: &'a Puzzle,
    solution: &'a Solution,
    &JsonExtras { with_steps, rules, plans }: &JsonExtras<'a>,
) -> io::Result<()> {
    let Solution { algorithm, objective, answer: Answer { outcome, counters }, .. } = solution;
    let (setup, plan) = (puzzle.setup(), outcome.plan());
    let costs = plan.map_or_default(|plan| plan.costs().measured(solution.minimize));
    let status = Some(outcome.status());
    let document = Document {
        puzzle: puzzle.into(),
        answer: AnswerKeys::new(algorithm, *objective, status, costs, Some(*counters)),
        reason: match outcome {
            Outcome::Impossible(proof) => Some(proof.to_string()),
            _ => None,
        },
        local_minimum: match outcome {
            Outcome::LocalMinimum(path) => Some(path.compute_final_state(setup).to_vec()),
            _ => None,
        },
        identity: plan.and_then(|plan| plan.compute_identity(setup)).map(|identity| Identity {
            amount: identity.compute_amount(setup),
            coefficients: identity.capacity_coefficients.to_vec(),
            start_coefficients: identity.start_coefficients.to_vec(),
        }),
        production_rules: rules.map(|rules| rules.list().iter().map(Rule::from).collect()),
        steps: plan.filter(|_| with_steps).map(|plan| Steps { plan, setup, rules }),
        plans: plans.map(PlanKeys::from),
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}
