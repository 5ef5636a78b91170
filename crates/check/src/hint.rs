//! Hints: options under which a program's failures go away.
//!
//! Each candidate is verified by judging the captured responses again, so a hint is never a guess.

mod candidates;

use itertools::join;
use waterjug_model::{Goal, Place, Puzzle, format_count};
use waterjug_verify::{Case, Reference, Verdict};

use self::candidates::{Adjustment, list_candidates};
use crate::{
    Assignment, Program, format_arguments,
    grade::Attempt,
    jug_names::NameHistory,
    program::{Response, Termination},
    reading::{Probe, ResponseReader},
};

const MAX_ADJUSTMENTS: usize = 4;

/// Options that have been verified to remove some failures.
pub(crate) struct Hint {
    pub(crate) text: String,
    /// The verdicts that no puzzle has under those options.
    pub(crate) removed_verdicts: Vec<Verdict>,
}

/// A check's captured responses, ready to be judged again.
pub(crate) struct HintSearch<'a> {
    pub(crate) assignment: &'a Assignment,
    pub(crate) reader: &'a ResponseReader,
    pub(crate) probes: &'a [Probe],
    pub(crate) attempts: &'a [Attempt<'a>],
}

/// The index in the attempts of each failure, with its verdict.
type Failures = Vec<(usize, Verdict)>;

impl HintSearch<'_> {
    /// A hint that makes every puzzle pass. Failing that, one that only changes how the output is
    /// read, and removes all the failures of some kind. Another goal or a laxer standard would
    /// hide a real fault if it were offered on less evidence.
    pub(crate) fn find_hint(&self) -> Option<Hint> {
        let verdicts = (0..).zip(self.attempts.iter().map(|attempt| attempt.verdict));
        let original: Failures = verdicts.filter(|(_, verdict)| verdict.is_failure()).collect();
        let (mut adjustments, mut remaining) = self.minimize_failures(&original, |_| true);
        if !remaining.is_empty() && !adjustments.iter().all(Adjustment::is_about_spelling) {
            (adjustments, remaining) =
                self.minimize_failures(&original, Adjustment::is_about_spelling);
        }
        let is_removed = |verdict: &Verdict| {
            let mut same_kind_failures = original.iter().filter(|failure| failure.1 == *verdict);
            same_kind_failures.all(|failure| remaining.iter().all(|other| other.0 != failure.0))
        };
        (!adjustments.is_empty()).then(|| Hint {
            text: describe_hint(&adjustments, remaining.len()),
            removed_verdicts: Verdict::failures().filter(is_removed).collect(),
        })
    }

    /// Greedily adds the adjustment that leaves the fewest failures, while any helps.
    fn minimize_failures(
        &self,
        original: &Failures,
        is_allowed: fn(&Adjustment) -> bool,
    ) -> (Vec<Adjustment>, Failures) {
        let mut chosen = Vec::new();
        let mut failures = original.clone();
        while !failures.is_empty() && chosen.len() < MAX_ADJUSTMENTS {
            let examples = pick_examples(&failures);
            let mut candidates = Vec::new();
            for candidate in list_candidates(self, &examples).into_iter().filter(is_allowed) {
                if !chosen.contains(&candidate) && !candidates.contains(&candidate) {
                    candidates.push(candidate);
                }
            }
            let evaluate = |candidate: Adjustment| {
                let adjustments = [&chosen[..], &[candidate]].concat();
                // Most candidates change nothing, which the examples alone show.
                let fixes_example =
                    self.rejudge(&adjustments, &examples, &failures)?.len() < examples.len();
                let all: Vec<usize> = (0..self.attempts.len()).filter(|_| fixes_example).collect();
                let remaining = self.rejudge(&adjustments, &all, &failures)?;
                fixes_example.then_some((adjustments, remaining))
            };
            let best = candidates.into_iter().filter_map(evaluate).min_by_key(|it| it.1.len());
            let Some(best) = best else { break };
            (chosen, failures) = best;
        }
        (chosen, failures)
    }

    /// The failures among the attempts at `indices` under `adjustments`. It is `None` as soon as
    /// one fails that is not among the `known` failures.
    fn rejudge(
        &self,
        adjustments: &[Adjustment],
        indices: &[usize],
        known: &Failures,
    ) -> Option<Failures> {
        let mut program = self.reader.program.clone();
        for adjustment in adjustments {
            adjustment.apply(&mut program);
        }
        let reader = ResponseReader::from_probes(program, self.probes);
        let place = adjustments.iter().rev().find_map(Adjustment::get_place);
        let mut names = NameHistory::default();
        let mut last_reference = None;
        let mut failures = Failures::new();
        for &index in indices {
            let Attempt { case, ref response, .. } = self.attempts[index];
            let case = place.map_or_else(|| Some(case.clone()), |place| move_goal(case, place))?;
            let reference = Reference::reuse(&mut last_reference, case.puzzle.setup());
            let claim = reader.parse_response(&reinterpret_exit(response, &reader.program), &case);
            let verdict = reader.compute_verdict(&case, claim, reference, &mut names);
            if verdict.is_failure() {
                known.binary_search_by_key(&index, |failure| failure.0).ok()?;
                failures.push((index, verdict));
            }
        }
        Some(failures)
    }
}

fn describe_hint(adjustments: &[Adjustment], remaining_count: usize) -> String {
    let result = match remaining_count {
        0 => "no puzzle that was tried fails".to_owned(),
        count => format!("these pass, and {} still fail", format_count(count, "other puzzle")),
    };
    let conditions = join(adjustments.iter().filter_map(Adjustment::describe), " and ");
    let arguments: Vec<String> = adjustments.iter().flat_map(Adjustment::to_arguments).collect();
    let options = format_arguments(&arguments);
    if !adjustments.contains(&Adjustment::Backwards) {
        return format!("{result} if {conditions}: add {options}");
    }
    let options = if arguments.is_empty() { options } else { format!("and with {options}, ") };
    format!("the plan is printed backwards; in reverse order, {options}{result}")
}

/// The first and the last failure of each kind, in order. The first is often a trivial puzzle.
fn pick_examples(failures: &Failures) -> Vec<usize> {
    let mut examples = Vec::new();
    for verdict in Verdict::failures() {
        let mut indices = failures.iter().filter(|it| it.1 == verdict).map(|it| it.0);
        examples.extend(indices.next().into_iter().chain(indices.next_back()));
    }
    examples.sort_unstable();
    examples
}

/// `case` with its one amount in `place`.
fn move_goal(case: &Case, place: Place) -> Option<Case> {
    let Goal::Amount(_, amount) = *case.puzzle.goal() else { return None };
    let puzzle = Puzzle::new(case.puzzle.setup().clone(), Goal::Amount(place, amount)).ok()?;
    Some(Case { puzzle, ..case.clone() })
}

/// `response` as it would be recorded under the `--impossible-exit` of `program`.
fn reinterpret_exit(response: &Response, program: &Program) -> Response {
    let mut response = response.clone();
    if let Termination::Exited(code, fault) = response.termination {
        response.termination = program.classify_exit_code(code, fault);
    }
    response
}
