//! What `check` prints as it goes.

use anyhow::Result;
use itertools::join;
use waterjug_answers::AnswerForm;
use waterjug_check::{Assignment, Checked, Example, Observer, Program, format_headline};
use waterjug_model::{Rules, format_count};
use waterjug_report::{Cell, Table};
use waterjug_runs::Run;

use super::Check;
use crate::{
    args::CommandLine,
    commands::sweep::format_growth,
    console::{self, sanitize_control_characters},
    status,
};

pub struct Printer<'a> {
    pub args: &'a Check,
    pub assignment: &'a Assignment,
}

impl Observer for Printer<'_> {
    type Error = anyhow::Error;

    fn begin(&mut self, program: &Program) {
        let puzzles = self.assignment.cases.len();
        let name = sanitize_control_characters(&program.name);
        console::note(format_args!("Checking {name} on {}.", format_count(puzzles, "puzzle")));
        status::begin_counted("Checking", 0, puzzles as u64);
    }

    fn advance(&mut self) {
        status::advance(1);
    }

    fn begin_timing(&mut self) {
        status::begin("Timing");
    }

    fn end(&mut self, _index: usize, checked: &Checked) -> Result<()> {
        let grade = match &checked.grade {
            Ok(grade) => grade,
            Err(problem) => {
                console::note(format_args!("error: {}", sanitize_control_characters(problem)));
                return Ok(());
            }
        };
        let mut lines = vec![format_headline(&checked.name, grade)];
        lines.extend(checked.feedback.notes.iter().cloned());
        for failure in &checked.feedback.failures {
            lines.extend([String::new(), failure.title.clone()]);
            lines.extend(failure.details.iter().map(|line| format!("  {line}")));
        }
        let lines = lines.iter().map(|line| sanitize_control_characters(line));
        console::print_line(join(lines, "\n"))?;
        let is_unused = self.args.program.allow_suboptimal && grade.form == Some(AnswerForm::YesNo);
        let circumstance = "on answers that are only yes or no";
        console::note_unused_options([(is_unused, "--allow-suboptimal", circumstance)]);
        if let Some(directory) = &checked.run {
            let run = Run::open(directory)?;
            format_growth(&run)?.into_iter().try_for_each(console::print_line)?;
            console::print_line(self.args.output.ensure_report(&run)?)?;
        }
        Ok(())
    }

    fn format_repeat_command(&self, index: usize, example: &Example) -> Option<String> {
        let setup = example.case.puzzle.setup();
        let mut command = CommandLine(vec!["check".to_owned()]);
        command.option("--capacities", [join(setup.capacities(), ",")]);
        command.option("--target", [example.case.puzzle.goal()]);
        command.option("--start", (!setup.starts_empty()).then(|| join(setup.start(), ",")));
        command.option("--rules", Some(setup.rules()).filter(|&rules| rules != Rules::ALL));
        command.option("--avoid", setup.avoided().iter().map(|state| join(state, ",")));
        if self.args.program.judge.is_none() {
            command.option("--minimize", example.case.minimize);
            command.option("--answer", example.form_to_repeat);
        }
        command.flag("--allow-suboptimal", self.args.program.allow_suboptimal);
        self.args.program.append_arguments(index, &mut command);
        Some(command.to_string())
    }
}

/// The few columns of a class's grades that fit a terminal.
pub fn create_overview(all: &[Checked]) -> Table {
    let mut table = Table::new(["program", "result", "passed", "failed", "smallest failure"]);
    for checked in all {
        let grade = checked.grade.as_ref().ok();
        let example = grade.and_then(|grade| grade.find_smallest_example());
        table.push([
            Cell::text(&checked.name),
            Cell::text(checked.get_result_name()),
            Cell::count(Some(grade.map_or(0, |grade| grade.tally.passed()))),
            Cell::count(Some(grade.map_or(0, |grade| grade.tally.failed()))),
            Cell::text(join(example.map(|example| &example.case), "")),
        ]);
    }
    table.without_blank_columns()
}
