//! The second pass: assembling classified lines into a claim.
//!
//! [`resolve`] reclassifies the lines that depend on their neighbours. [`grouping`] collects the
//! steps into sequences, [`traces`] removes those that only show a search, and [`plans`] converts
//! the rest. [`claim`] adds the [`numbers`] and the feasibility tokens.
//!
//! A line's *index* is its position among the classified lines. Its *number* is in the source text.

mod claim;
mod grouping;
mod numbers;
mod plans;
mod resolve;
mod traces;

pub use self::{claim::combine_claims, numbers::assign_counts};
use crate::{
    AnswerForm, Context, Reading,
    classify::classify_lines,
    line::{Count, CountKind, FeasibilityToken, Line},
};

pub fn parse_free_text(text: &str, context: Context) -> Reading {
    let mut lines = match classify_lines(text, context) {
        Ok(lines) => lines,
        Err(error) => return Reading::without_lines(Err(error)),
    };
    resolve::resolve_lines(&mut lines, context);
    let (sequences, counts) = grouping::group_steps(&lines, context);
    let has_named_count = counts.iter().any(|count| matches!(count.kind, CountKind::Named(_)));
    let document = Document::new(text, &lines, counts, context);
    let sequences = traces::remove_traces(sequences, &document);
    let last_step_index =
        sequences.iter().filter_map(|plan| Some(plan.entries.last()?.index)).max();
    let plans = plans::build_plans(sequences, &document);

    let error_form = plans.is_err().then_some(AnswerForm::States);
    let claim = claim::build_claim(plans, last_step_index, &document);
    let form =
        claim.as_ref().map_or(error_form, |claim| AnswerForm::from_claim(claim, has_named_count));
    Reading { claim, form, lines }
}

/// The classified text, with the claims that do not belong to one sequence of steps.
struct Document<'a> {
    context: Context<'a>,
    text: &'a str,
    lines: &'a [Line],
    counts: Vec<Count>,
    has_affirmation: bool,
    /// The last of the strongest denials, and the index of its line.
    denial: Option<(FeasibilityToken, usize)>,
}

impl<'a> Document<'a> {
    fn new(text: &'a str, lines: &'a [Line], counts: Vec<Count>, context: Context<'a>) -> Self {
        let resolve = |line: &Line| match line.feasibility? {
            FeasibilityToken::EmptyList if context.puzzle.is_solved_at_start() => {
                Some(FeasibilityToken::Yes)
            }
            FeasibilityToken::EmptyList => Some(FeasibilityToken::LabelledNone),
            token => Some(token),
        };
        let tokens =
            lines.iter().zip(0..).filter_map(|(line, index)| Some((resolve(line)?, index)));
        let has_affirmation = tokens.clone().any(|(token, _)| token == FeasibilityToken::Yes);
        let denial = tokens.max().filter(|(token, _)| token.is_denial());
        Self { context, text, lines, counts, has_affirmation, denial }
    }

    fn get_source_line(&self, number: usize) -> String {
        self.text.lines().nth(number - 1).unwrap_or_default().to_owned()
    }
}
