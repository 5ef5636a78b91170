//! The puzzles on which real solvers go wrong.

use itertools::Itertools;
use waterjug_model::{Cost, Levels, Setup};
use waterjug_verify::{Case, Reference};

use super::{Ranges, SetError, Span, hardest::check_scan_size};

/// Each order of two unequal jugs, equal jugs, and gcds of 2, 3 and 5, since some solvers test only
/// parity. Further jugs repeat the pair, which keeps the gcd.
const CAPACITIES: [[u64; 2]; 10] =
    [[2, 1], [1, 2], [2, 2], [5, 3], [3, 5], [4, 6], [6, 9], [9, 6], [10, 15], [15, 10]];

/// Plans of 30 to 74 moves, with levels of two digits. They catch a limit on depth, a small array,
/// and a key for visited states such as `x * 10 + y`.
const LONG_PLANS: [[u64; 2]; 3] = [[17, 23], [31, 18], [37, 40]];
/// With more jugs than this, those capacities have too many states for a classroom's solver.
const MAX_JUGS_FOR_LONG_PLANS: usize = 3;

const WITH_ZERO: [[u64; 2]; 3] = [[0, 0], [0, 3], [3, 0]];
/// Deep enough to overflow a recursive search, and to show one that is quadratic.
const LARGE: [[u64; 2]; 4] = [[1000, 999], [997, 1009], [4002, 5559], [10_007, 9973]];
const MAX_TARGET_COUNT: u128 = 32;
const LONG_PLAN_TARGET_COUNT: u128 = 16;

impl Ranges {
    /// Puzzles of this shape that catch common faults, whatever the ranges of capacities: target 0,
    /// each capacity, amounts between, and amounts above the larger jug and above the sum.
    /// Capacity 0 and large capacities are a choice, since many assignments rule them out.
    pub fn create_edge_cases(
        &self,
        with_zero: bool,
        with_large: bool,
    ) -> Result<Vec<Case>, SetError> {
        let ranges = self.clone().validate()?;
        let ranges = Self { with_out_of_range_targets: true, ..ranges };
        let optional =
            WITH_ZERO.iter().filter(|_| with_zero).chain(LARGE.iter().filter(|_| with_large));
        let has_few_jugs = ranges.capacities.len() <= MAX_JUGS_FOR_LONG_PLANS;
        let long_plans = LONG_PLANS.iter().filter(|_| has_few_jugs);
        let mut cases = Vec::new();
        for pair in CAPACITIES.iter().chain(long_plans).chain(optional) {
            let capacities: Vec<u64> =
                pair.iter().copied().cycle().take(ranges.capacities.len()).collect();
            let Ok(setup) = ranges.try_create_setup(&capacities) else { continue };
            if ranges.is_hardest_only {
                check_scan_size(ranges.count_targets(&capacities))?;
                cases.extend(ranges.find_hardest(&setup)?);
                continue;
            }
            let span = ranges.get_amount_span(&capacities);
            let max_target_count =
                if LONG_PLANS.contains(pair) { LONG_PLAN_TARGET_COUNT } else { MAX_TARGET_COUNT };
            let stride = usize::try_from(span.count().div_ceil(max_target_count).max(1))
                .unwrap_or(usize::MAX);
            let targets = (span.first..=span.last).step_by(stride).chain(*pair).chain([span.last]);
            cases.extend(targets.flat_map(|target| ranges.list_cases_with(&setup, target)));
        }
        self.filter.apply(cases)
    }

    /// The same kinds of puzzle at the largest capacity of these ranges, which a sample would miss:
    /// equal jugs, the longest plans in each order, and gcds of 2, of 3 and of a large number.
    pub fn create_scaled_edge_cases(&self) -> Result<Vec<Case>, SetError> {
        // They are a few chosen targets, and finding the hardest would take all.
        if self.is_hardest_only {
            return Ok(Vec::new());
        }
        let ranges = Self { with_out_of_range_targets: true, ..self.clone().validate()? };
        let max = ranges.get_max_capacities().into_iter().max().unwrap_or(1);
        let round_down = |factor: u64, steps: u64| (max / factor).saturating_sub(steps) * factor;
        let pairs = [
            [max, max],
            [max, round_down(1, 1)],
            [round_down(1, 1), max],
            [1, max],
            [max, 1],
            [round_down(2, 0), round_down(2, 1)],
            [round_down(3, 1), round_down(3, 0)],
            [max / 3 * 2, round_down(3, 0)],
        ];
        let jug_count = ranges.capacities.len();
        let mut cases = Vec::new();
        for pair @ [a, b] in pairs.into_iter().filter(|pair| !pair.contains(&0)) {
            let capacities: Vec<u64> = pair.into_iter().cycle().take(jug_count).collect();
            let Ok(setup) = ranges.try_create_setup(&capacities) else { continue };
            let span = ranges.get_amount_span(&capacities);
            let targets = [0, 1, max / 2, max / 2 + 1, a, b, a.max(b) + 1, a + b, span.last];
            // Three nearly equal jugs can be beyond the reference at a size where random ones are not.
            let mut reference = Reference::quick(&setup);
            let is_verifiable = |case: &Case| {
                let result = reference.query(case.puzzle.goal(), &[]);
                result.best(Cost::Moves).is_some() || result.is_possible() == Some(false)
            };
            let all = targets.into_iter().flat_map(|target| ranges.list_cases_with(&setup, target));
            if jug_count > 2 { cases.extend(all.filter(is_verifiable)) } else { cases.extend(all) }
        }
        self.filter.apply(cases)
    }

    /// The widest range of any amount in a goal.
    fn get_amount_span(&self, capacities: &[u64]) -> Span {
        let spans = self.list_target_spans(capacities).into_iter();
        spans.max_by_key(|span| span.last).expect("a goal has an amount")
    }

    /// The cases within these ranges whose goal has `amount`. A whole state has it in one jug, with
    /// the others all at their lowest level or all at their highest, or else in every jug.
    fn list_cases_with(&self, setup: &Setup, amount: u64) -> Vec<Case> {
        let spans = self.list_target_spans(setup.capacities());
        let mut goals = vec![spans.iter().map(|_| amount).collect::<Levels>()];
        for (jug, is_high) in itertools::iproduct!(0..spans.len(), [false, true]) {
            let get_end = |span: &Span| if is_high { span.last } else { span.first };
            goals.push_mut(spans.iter().map(get_end).collect())[jug] = amount;
        }
        let is_in_range =
            |goal: &Levels| spans.iter().zip(goal).all(|(span, &it)| span.contains(it));
        goals
            .into_iter()
            .unique()
            .filter(is_in_range)
            .map(|goal| self.create_case(setup, &goal))
            .collect()
    }
}
