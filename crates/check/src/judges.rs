//! The online judges' versions of the puzzle, as their statements define them.

use waterjug_answers::AnswerForm;
use waterjug_harness::{Filter, Property, PuzzleSet, Ranges, SetError, Span};
use waterjug_model::{Cost, GoalKind, Jug, Place};
use waterjug_verify::Case;

use crate::{MultiCase, Protocol};

/// Every pair of capacities up to this is checked.
const MAX_EXHAUSTIVE_CAPACITY: u64 = 6;

/// One judge's problem. Each has two jugs that start empty, and no capacity or target below 1.
#[derive(Debug)]
pub struct OnlineJudge {
    /// The value of `--judge`.
    pub name: &'static str,
    /// The maximum capacity, and the maximum target.
    pub max_value: u64,
    /// Whether the target is at most the larger capacity.
    is_target_within_capacity: bool,
    /// What the statement promises about each puzzle.
    properties: &'static [Property],
    /// Where the target must end up.
    pub place: Place,
    /// The states to avoid. The puzzles are asked once for each.
    avoid_variants: &'static [&'static str],
    /// The cost to minimise, if it is not moves.
    pub minimize: Option<Cost>,
    pub allows_suboptimal: bool,
    pub(crate) rejects_idle_moves: bool,
    /// The template of one puzzle's input.
    pub input: &'static str,
    /// For a program that reads many puzzles: its header, and the line that ends each answer.
    multi_case: Option<(Option<&'static str>, Option<&'static str>)>,
    pub form: AnswerForm,
    /// A regular expression for a whole answer. If it has the groups `moves`, `jug` and `other`,
    /// they are the cost and the final state.
    pub(crate) answer_pattern: &'static str,
    pub(crate) answer_description: &'static str,
    /// The Python function that the judge calls, if it calls one.
    pub python_function: Option<&'static str>,
    /// The Python modules whose names that function can use without importing them.
    pub(crate) python_imports: &'static [&'static str],
    /// The Python exception with which that function says that there is no plan.
    pub(crate) python_impossible_error: Option<&'static str>,
}

const DEFAULTS: OnlineJudge = OnlineJudge {
    name: "",
    max_value: 1000,
    is_target_within_capacity: false,
    properties: &[],
    place: Place::Any,
    avoid_variants: &[],
    minimize: None,
    allows_suboptimal: false,
    rejects_idle_moves: false,
    input: "{a} {b} {target}",
    multi_case: None,
    form: AnswerForm::Moves,
    answer_pattern: "",
    answer_description: "",
    python_function: None,
    python_imports: &[],
    python_impossible_error: None,
};

/// Every judge that `--judge` accepts.
pub const JUDGES: &[OnlineJudge] = &[
    // The statement asks for jug B in one paragraph and for either jug in another.
    OnlineJudge {
        name: "uva571",
        is_target_within_capacity: true,
        properties: &[Property::Coprime, Property::Sorted],
        allows_suboptimal: true,
        multi_case: Some((None, Some("success"))),
        answer_pattern: r"(?:(?:(?:fill|empty) [AB]|pour (?:A B|B A))\s*)*",
        answer_description: "lines such as fill A, empty B and pour A B, and then success",
        ..DEFAULTS
    },
    OnlineJudge {
        name: "poj3414",
        max_value: 100,
        is_target_within_capacity: true,
        answer_pattern: r"impossible|[0-9]+(?:\s+(?:(?:FILL|DROP)\([12]\)|POUR\((?:1,2|2,1)\)))+",
        answer_description: "the number of moves and then lines such as FILL(1), DROP(2) and POUR(1,2); or impossible",
        ..DEFAULTS
    },
    OnlineJudge {
        name: "spoj-pour1",
        max_value: 40_000,
        input: r"{a}\n{b}\n{target}",
        multi_case: Some((Some("{count}"), None)),
        form: AnswerForm::Cost,
        answer_pattern: "-1|[0-9]+",
        answer_description: "the number of moves, or -1",
        ..DEFAULTS
    },
    OnlineJudge {
        name: "cses3213",
        place: Place::Jug(Jug::A),
        minimize: Some(Cost::Moved),
        rejects_idle_moves: true,
        answer_pattern: r"-1|[0-9]+ +[0-9]+(?:\s+(?:(?:FILL|EMPTY) [AB]|MOVE (?:A B|B A)))+",
        answer_description: "the moves and the water moved, and then lines such as FILL A, EMPTY B and MOVE A B; or -1",
        ..DEFAULTS
    },
    OnlineJudge {
        name: "leetcode365",
        place: Place::Total,
        form: AnswerForm::YesNo,
        answer_pattern: "(?i)true|false|1|0",
        answer_description: "true or false",
        python_function: Some("Solution.canMeasureWater"),
        // The built-ins come last, since `math` and `operator` have names such as `pow` too.
        python_imports: &[
            "string",
            "re",
            "collections",
            "heapq",
            "bisect",
            "copy",
            "math",
            "random",
            "statistics",
            "itertools",
            "functools",
            "operator",
            "sys",
            "typing",
            "builtins",
        ],
        ..DEFAULTS
    },
    // The statement has no limits, and the exercise's tests go up to 15.
    OnlineJudge {
        name: "exercism-two-bucket",
        max_value: 40,
        avoid_variants: &["0,full", "full,0"],
        input: "{a} {b} {target} {start_bucket}",
        form: AnswerForm::Cost,
        answer_pattern: r"impossible|\W*(?P<moves>[0-9]+)\W+(?P<jug>one|two)\W+(?P<other>[0-9]+)\W*",
        answer_description: "the moves, the goal's bucket and the other's level, as in (4, 'one', 5); or a ValueError, or impossible",
        python_function: Some("measure"),
        python_impossible_error: Some("ValueError"),
        ..DEFAULTS
    },
];

impl OnlineJudge {
    /// How the judge gives a program its puzzles.
    pub fn create_protocol(&self) -> Protocol {
        self.multi_case.map_or(Protocol::PerPuzzle, |(header, answer_end)| {
            let answer_ends = answer_end.into_iter().map(str::to_owned).collect();
            let format = MultiCase::new(header.map(str::to_owned), None, answer_ends);
            Protocol::MultiCase(format.expect("the table's placeholders are valid"))
        })
    }

    /// The judge's puzzles with capacities up to `max_capacity`: all the small ones, the edge cases,
    /// and about `sample_size` random ones.
    pub fn create_cases(
        &self,
        max_capacity: u64,
        sample_size: u64,
        seed: u64,
    ) -> Result<Vec<Case>, SetError> {
        let mut cases = Vec::new();
        let variants = self.avoid_variants.iter().map(|state| state.parse());
        let mut variants = variants.collect::<Result<Vec<_>, _>>()?;
        variants.resize_with(variants.len().max(1), Default::default);
        for avoid in variants {
            let create_ranges = |max_capacity| Ranges {
                goal: GoalKind::Amount(self.place),
                minimize: self.minimize,
                avoid: Clone::clone(&avoid),
                filter: Filter { only: self.properties.to_vec(), moves: None },
                ..Ranges::up_to(max_capacity, 2)
            };
            let small = create_ranges(MAX_EXHAUSTIVE_CAPACITY);
            cases.extend(small.create_edge_cases(false, false)?);
            cases.extend(
                PuzzleSet::all(Ranges { with_out_of_range_targets: true, ..small }, 1.0)?.cases(),
            );
            let mut full_size = create_ranges(max_capacity);
            cases.extend(full_size.create_scaled_edge_cases()?);
            if self.place == Place::Total {
                full_size.targets = Some(Span { first: 1, last: max_capacity });
            }
            cases.extend(PuzzleSet::sampled(full_size, sample_size, seed)?.cases());
        }
        cases.retain(|case| self.is_within_limits(case, max_capacity));
        Ok(cases)
    }

    fn is_within_limits(&self, case: &Case, max_capacity: u64) -> bool {
        let larger_capacity = Place::Any.get_capacity(case.puzzle.setup().capacities());
        let max_target =
            if self.is_target_within_capacity { larger_capacity } else { self.max_value };
        larger_capacity <= max_capacity
            && case.puzzle.goal().amounts().all(|target| (1..=max_target).contains(&target))
    }
}
