//! The table of `--show-rules`, beside a result in any format.

use anyhow::Result;
use waterjug::{ProductionRule, ProductionRules, Setup};
use waterjug_formats::write_rule_table;
use waterjug_report::{Cell, Table};

use crate::destination::{Destination, Format};

/// Writes the table before the result, or on stderr. A JSON answer has the rules in itself.
pub fn write_rules(
    destination: &Destination,
    setup: &Setup,
    rules: &ProductionRules,
) -> Result<()> {
    match destination.format {
        Format::Json => Ok(()),
        format if format.is_markup() => {
            let mut table = Table::new(["rule", "move", "condition", "result"]);
            for ProductionRule { name, action, condition, result } in rules.list() {
                table.push([name, &action.to_string(), condition, result].map(Cell::text));
            }
            destination.write_markup(&table)?;
            destination.print(if format == Format::Latex { "\n\\medskip\n" } else { "\n" })
        }
        _ => destination.stream_aside(|out| write_rule_table(out, setup, rules)),
    }
}
