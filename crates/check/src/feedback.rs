//! A program's grade, for its author.

use itertools::join;
use waterjug_answers::{AnswerForm, Reading};
use waterjug_model::{format_count, format_thousands};
use waterjug_runs::{FailureFeedback, Feedback};
use waterjug_verify::{Case, Reference, Verdict};

use crate::{Example, Grade, Program};

/// A longer output is shown by its two ends, and the line that is at fault.
const LINES_SHOWN_AT_EACH_END: usize = 15;
const LINE_CHARS_SHOWN: usize = 160;
/// How a line was read stands in a column, unless the line is longer than this.
const MAX_COLUMN_WIDTH: usize = 40;
const MOVES_SHOWN: usize = 20;

/// What to tell the author of a program, in its own text, control characters and all.
/// `format_repeat_command` gives the command that checks just one example.
pub(crate) fn create_feedback(
    program: &Program,
    cases: &[Case],
    grade: &Grade,
    format_repeat_command: impl Fn(&Example) -> Option<String>,
) -> Feedback {
    let mut notes = vec![describe_scope(grade.form, program.allow_suboptimal)];
    if grade.form == Some(AnswerForm::YesNo) && grade.tally.count_verdict(Verdict::Unverified) > 0 {
        let asked = cases.iter().find_map(|case| case.minimize);
        notes.extend(asked.map(|cost| {
            format!("A yes does not show {}, so it is unverified.", cost.describe_optimum())
        }));
    }
    notes.extend(grade.notes.iter().cloned());
    if let Some(reason) = &grade.stopped {
        let untried = format_count(cases.len() - grade.results.len(), "puzzle");
        notes.push(format!("Stopped early after {reason}; {untried} not tried."));
    }
    let describe_failure = |example: &Example| {
        let mut details = vec![format!("fault:   {}", example.fault())];
        let labels = ["output:"].into_iter().chain(std::iter::repeat(""));
        let output = labels.zip(&example.annotated_output);
        details.extend(output.map(|(label, line)| format!("{label:<9}{line}")));
        details.push(format!("right:   {}", describe_expected_answer(&example.case)));
        details.extend(example.hint.iter().map(|hint| format!("hint:    {hint}")));
        let remarks = example.finding.remarks.as_ref();
        if !example.passes_alone && !remarks.is_some_and(|it| it.depends_on_other_answers) {
            details.extend(format_repeat_command(example).map(|line| format!("repeat:  {line}")));
        }
        let verdict = example.finding.verdict;
        let count = format_thousands(example.count);
        let title = format!("{verdict} × {count}. The smallest is {}.", example.case);
        FailureFeedback { title, details }
    };
    Feedback { notes, failures: grade.examples.iter().map(describe_failure).collect() }
}

impl Example {
    pub(crate) fn fault(&self) -> String {
        let reason = self.finding.explanation.as_deref().unwrap_or_default();
        let cause = ". It passes alone and fails only after other puzzles, so the program keeps \
            something from one puzzle to the next";
        reason.to_owned() + if self.passes_alone { cause } else { "" }
    }
}

/// The score of the program called `name`, in one sentence.
pub fn format_headline(name: &str, grade: &Grade) -> String {
    let tally = &grade.tally;
    let (passed, puzzles) =
        (format_thousands(tally.passed()), format_count(tally.rows(), "puzzle"));
    let others =
        [(tally.failed(), "failed"), (tally.count_verdict(Verdict::Unverified), "unverified")];
    let others = others.into_iter().filter(|&(count, _)| count > 0);
    let others = others.map(|(count, what)| format!(", {} {what}", format_thousands(count)));
    format!("{name}: {passed} of {puzzles} passed{}.", join(others, ""))
}

pub(crate) fn describe_scope(form: Option<AnswerForm>, allow_suboptimal: bool) -> String {
    let Some(form) = form else {
        return "No answer showed its form, so each was read as whatever it held; --answer settles that.".to_owned();
    };
    let checked = match (form, allow_suboptimal) {
        (AnswerForm::YesNo, _) => "only whether a plan exists was checked, not any plan or cost",
        (AnswerForm::Cost, false) => {
            "each cost was compared with the optimum, but no plan was checked"
        }
        (AnswerForm::Cost, true) => "no cost may be below the optimum, but no plan was checked",
        (_, false) => "each plan was replayed and compared with the optimum",
        (_, true) => "each plan was replayed, but optimality was not required",
    };
    format!("Answers were read as {form}: {checked}.")
}

/// The program's output, with how each line was read beside it.
pub(crate) fn annotate_output(
    text: &str,
    reading: Option<Reading>,
    at_fault: Option<usize>,
) -> Vec<String> {
    let text = text.trim_end();
    if text.is_empty() {
        return vec!["(nothing)".to_owned()];
    }
    let last = text.lines().count();
    let is_shown = |number: usize| {
        number <= LINES_SHOWN_AT_EACH_END
            || last.saturating_sub(number) < LINES_SHOWN_AT_EACH_END
            || Some(number) == at_fault
    };
    let descriptions = reading.map_or_default(|reading| reading.describe_lines(is_shown));
    let shown = (1..).zip(text.lines()).filter(|&(number, _)| is_shown(number));
    let shown: Vec<(usize, String)> =
        shown.map(|(number, line)| (number, truncate_line(line))).collect();
    let widths = shown.iter().map(|(_, line)| line.chars().count());
    let width = widths.filter(|&width| width <= MAX_COLUMN_WIDTH).max().unwrap_or(0);

    let mut lines = Vec::new();
    let mut previous = 0;
    for (number, line) in shown {
        if number > previous + 1 {
            lines.push(format!("… {} …", format_count(number - previous - 1, "line")));
        }
        previous = number;
        lines.push(match descriptions.get(&number) {
            Some(reading) => format!("{line:<width$}  ← {reading}"),
            None => line,
        });
    }
    lines
}

fn truncate_line(line: &str) -> String {
    let line = line.trim_end().replace('\t', "  ");
    match line.char_indices().nth(LINE_CHARS_SHOWN) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}

fn describe_expected_answer(case: &Case) -> String {
    let puzzle = &case.puzzle;
    let cost = case.get_objective_cost();
    if let Err(reason) = puzzle.precheck() {
        return format!("impossible: {reason}");
    }
    let mut reference = Reference::new(puzzle.setup());
    if let Some(plan) = reference.find_best_plan(puzzle.goal(), cost) {
        if plan.costs().moves == 0 {
            return "0 moves: the start meets the target".to_owned();
        }
        let moves = join(plan.steps_after(0).take(MOVES_SHOWN).map(|step| step.action), ", ");
        let more = if plan.steps_after(0).nth(MOVES_SHOWN).is_some() { ", …" } else { "" };
        return format!("{}: {moves}{more}", cost.format_amount(plan.costs().get(cost)));
    }
    let result = reference.query(puzzle.goal(), &[cost]);
    match (result.best(cost), result.is_possible()) {
        (Some(best), _) => format!("{}; solve gives the plan", cost.format_amount(best.cost)),
        (None, Some(true)) => "possible; solve gives a plan".to_owned(),
        (None, Some(false)) => "impossible".to_owned(),
        (None, None) => "not settled, as the puzzle is too large for the reference".to_owned(),
    }
}
