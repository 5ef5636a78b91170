//! A puzzle's production rules as a table for people to read.

use std::io::{self, Write};

use itertools::join;
use waterjug_model::{ProductionRule, ProductionRules, Setup, format_tuple};

const HEADER_START: &str = "rule  move      condition";
const AVOID_START: &str = "No rule applies if its result is";

/// Writes the `rules` of `setup`, and a blank line.
pub fn write_rule_table(
    out: &mut dyn Write,
    setup: &Setup,
    rules: &ProductionRules,
) -> io::Result<()> {
    let heading_width = "condition".len();
    let width =
        rules.list().iter().map(|rule| rule.condition.len()).fold(heading_width, usize::max);
    writeln!(out, "{HEADER_START}{:padding$}  result", "", padding = width - heading_width)?;
    for ProductionRule { name, action, condition, result } in rules.list() {
        writeln!(out, "{name:<4}  {:<8}  {condition:<width$}  {result}", action.to_string())?;
    }
    if !setup.avoided().is_empty() {
        let states = setup.avoided().iter().map(|state| format_tuple(state));
        writeln!(out, "{AVOID_START} {}.", join(states, " or "))?;
    }
    writeln!(out)
}

/// Whether [`write_rule_table`] could have written `line`.
pub fn is_rule_table_line(line: &str) -> bool {
    let number = line.strip_prefix('R').and_then(|rest| rest.split_once(' '));
    let is_row = number
        .is_some_and(|(number, rest)| number.parse::<u16>().is_ok() && rest.contains(['<', '>']));
    is_row || line.starts_with(HEADER_START) || line.starts_with(AVOID_START)
}
