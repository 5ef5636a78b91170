//! The parser's result, its form, and its line-by-line description for diagnostics.

use std::collections::BTreeMap;

use itertools::{Itertools, chain};
use strum::{Display, EnumIter, EnumString, IntoStaticStr};
use waterjug_model::{format_count, format_thousands, format_tuple};
use waterjug_verify::Claim;

use crate::{
    ParseError,
    line::{CountKind, FeasibilityToken, Line, LineKind, StepToken, Topic},
};

/// A line with more moves and states than this is described by their counts.
const MAX_DESCRIBED_TOKENS: usize = 3;

#[derive(Debug)]
pub struct Reading {
    /// Everything that the text claims.
    pub claim: Result<Claim, ParseError>,
    /// The form of the answer, assuming an optimum of at least 2, so that `1` can only mean yes.
    /// `None` if the text does not determine it, as with `impossible`.
    pub form: Option<AnswerForm>,
    pub(crate) lines: Vec<Line>,
}

impl Reading {
    pub(crate) fn without_lines(claim: Result<Claim, ParseError>) -> Self {
        let form = claim.as_ref().ok().and_then(|claim| AnswerForm::from_claim(claim, false));
        Self { claim, form, lines: Vec::new() }
    }

    /// Describes each line whose 1-based number passes `filter`. Only free text has lines.
    pub fn describe_lines(&self, filter: impl Fn(usize) -> bool) -> BTreeMap<usize, String> {
        let lines = self.lines.chunk_by(|left, right| left.number() == right.number());
        lines
            .filter(|fields| filter(fields[0].number()))
            .map(|fields| (fields[0].number(), fields.iter().map(describe_line).join("; ")))
            .collect()
    }

    /// The numbers of the non-blank lines on which no verdict depends.
    pub fn list_ignored_lines(&self) -> Vec<usize> {
        let is_ignored = |line: &&Line| match line.kind {
            LineKind::Blank | LineKind::Level(_) => false,
            LineKind::Steps(_) => line.is_skipped.get(),
            LineKind::Sentence => line.counts.is_empty(),
            _ => !line.has_claim(),
        };
        self.lines.iter().filter(is_ignored).map(Line::number).dedup().collect()
    }

    /// The number of each line with a count or an unlabelled number, and whether it has steps too.
    pub fn list_lines_with_numbers(&self) -> impl Iterator<Item = (usize, bool)> {
        let has_numbers = |line: &&Line| {
            let has_unlabelled =
                line.extra_numbers.iter().any(|numbers| !numbers.unlabelled.is_empty());
            has_unlabelled || !line.counts.is_empty()
        };
        self.lines.iter().filter(has_numbers).map(|line| (line.number(), line.steps().is_some()))
    }
}

/// The kind of answer that a program gives, ordered from most to least informative.
#[derive(Display, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerForm {
    /// A plan, as the states that it passes through.
    States,
    /// A plan, as moves.
    Moves,
    /// Only the minimum cost.
    Cost,
    /// Only whether a plan exists.
    YesNo,
}

impl AnswerForm {
    pub fn is_plan(self) -> bool {
        matches!(self, Self::States | Self::Moves)
    }

    /// Assumes an optimum of at least 2, so that a `1` without a unit can only mean yes.
    pub(crate) fn from_claim(claim: &Claim, has_named_count: bool) -> Option<Self> {
        let plan_form = claim.parts().iter().find_map(|part| match part {
            Claim::Written(plan) if !plan.steps.is_empty() => {
                let has_every_state = plan.steps.iter().all(|step| step.state.is_some());
                Some(if has_every_state { Self::States } else { Self::Moves })
            }
            _ => None,
        });
        plan_form.or_else(|| match claim.parts().first()? {
            Claim::Cost(value) if *value > 1 || has_named_count => Some(Self::Cost),
            Claim::Cost(1) | Claim::Possible => Some(Self::YesNo),
            _ => None,
        })
    }
}

fn describe_line(line: &Line) -> String {
    let counts = line.counts.iter().map(|count| match count.kind {
        CountKind::Named(cost) => format!("a count of {}", cost.format_amount(count.value)),
        _ => format!("the number {}", format_thousands(count.value)),
    });
    let levels = line.extra_numbers.iter().flat_map(|numbers| &numbers.levels);
    let levels = levels.map(|(name, level)| format!("level {level} in jug {name}"));
    let feasibility = line.feasibility.map(|token| match token {
        FeasibilityToken::Yes => "yes",
        FeasibilityToken::EmptyList => "an empty list",
        FeasibilityToken::BareNone => "no solution, unless one is given",
        FeasibilityToken::No => "no solution",
        _ => "no solution, unless one follows",
    });
    chain!(describe_kind(line), counts, levels, feasibility.map(String::from)).join(", ")
}

/// Returns `None` if the line's claims describe it sufficiently.
fn describe_kind(line: &Line) -> Option<String> {
    let description = match &line.kind {
        _ if line.is_skipped.get() => "skipped, as no part of a plan",
        LineKind::Steps(steps) => return Some(describe_tokens(&steps.tokens)),
        LineKind::Ambiguous | LineKind::Malformed => "like a step, but not read",
        LineKind::Heading(Topic::Solution) => "a heading for the plan",
        LineKind::Heading(Topic::Trace) => "a heading for a trace",
        LineKind::Heading(_) => "a heading",
        LineKind::Level(_) => "part of the state above",
        _ if line.has_claim() => return None,
        _ if line.extra_numbers.is_some() => "other text with a number",
        LineKind::Metadata => "skipped, as about the puzzle or the search",
        _ => "skipped",
    };
    Some(description.to_owned())
}

fn describe_tokens(tokens: &[StepToken]) -> String {
    if tokens.len() > MAX_DESCRIBED_TOKENS {
        let state_count = tokens.iter().filter_map(StepToken::state).count();
        let counts = [(tokens.len() - state_count, "move"), (state_count, "state")];
        let nonzero_counts = counts.into_iter().filter(|&(count, _)| count > 0);
        return nonzero_counts.map(|(count, noun)| format_count(count, noun)).join(" and ");
    }
    let describe_token = |token: &StepToken| match token {
        StepToken::State(state) => format!("state {}", format_tuple(state)),
        StepToken::Move(token) if let Some(action) = token.action.exactly() => action.to_string(),
        StepToken::Move(token) => format!("{}, with the jugs in doubt", token.action.verb()),
    };
    tokens.iter().map(describe_token).join(", ")
}
