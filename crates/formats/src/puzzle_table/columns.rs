//! Mapping the columns of a table to fields, and parsing one row.

use std::{collections::HashSet, fmt::Display, str::FromStr};

use csv::StringRecord;
use waterjug_model::{
    Goal, Jug, Levels, MAX_JUGS, Puzzle, PuzzleError, Setup, parse_amount, parse_capacity,
};
use waterjug_verify::{Case, Claim};

use crate::{Defaults, ReadError, format_encoding_hint, format_excerpt};

const NAMED_COLUMNS: [&str; 7] =
    ["target", "name", "start", "rules", "avoid", "minimize", "expected"];

pub(super) struct Columns {
    width: usize,
    jugs: Vec<usize>,
    named: [Option<usize>; NAMED_COLUMNS.len()],
    pub(super) ignored: Vec<String>,
}

impl Columns {
    pub(super) fn new(header: &StringRecord) -> Result<Self, ReadError> {
        let headings = normalize_headings(header);
        let find = |name: &str| headings.iter().position(|heading| heading == name);
        let jugs: Vec<usize> =
            Jug::first(MAX_JUGS).map_while(|jug| find(&jug.capacity_name())).collect();
        let named = NAMED_COLUMNS.map(find);
        let is_used = |column| jugs.contains(&column) || named.contains(&Some(column));

        let mut ignored = Vec::new();
        for (column, heading) in headings.iter().enumerate() {
            if heading.is_empty() || is_used(column) {
                continue;
            }
            if find(heading).is_some_and(is_used) {
                let message = "two columns have this heading; remove or rename one";
                return Err(ReadError::in_column(heading, message));
            }
            reject_misplaced_jug(heading, jugs.len())?;
            ignored.push(header[column].to_owned());
        }
        Ok(Self { width: header.len(), jugs, named, ignored })
    }

    /// `setups` interns the setups, so that rows with equal ones share their memory.
    pub(super) fn parse_row(
        &self,
        record: &StringRecord,
        defaults: &Defaults,
        setups: &mut HashSet<Setup>,
    ) -> Result<Case, ReadError> {
        if let Some(extra) = (self.width..record.len()).find(|&index| !record[index].is_empty()) {
            let message = format!(
                "{} has no heading; write lists with spaces (4 4 0), numbers without commas, and other text in quotes",
                format_excerpt(&record[extra])
            );
            return Err(ReadError::in_column(extra + 1, message));
        }
        let [target, name, start, rules, avoid, minimize, expected] =
            std::array::from_fn(|index| Cell {
                column: NAMED_COLUMNS[index],
                text: self.named[index].and_then(|column| record.get(column)).unwrap_or_default(),
            });

        let capacities = self.parse_capacities(record)?;
        let levels = start.parse()?.unwrap_or_else(|| defaults.start.clone());
        let setup = Setup::new(&capacities, &levels, rules.parse()?.unwrap_or(defaults.rules))
            .map_err(|error| start.to_error(error))?;
        let setup = match avoid.parse()? {
            Some(states) => setup.avoiding_exactly(&states),
            None => setup.avoiding(&defaults.avoid),
        };
        let setup = setup.map_err(|error| avoid.to_error(error))?;
        let setup = setups.get(&setup).cloned().unwrap_or_else(|| {
            setups.insert(setup.clone());
            setup
        });
        if name.text.contains('\u{FFFD}') {
            let message = format!("cannot read {}", format_excerpt(name.text));
            return Err(name.to_error(message + format_encoding_hint(name.text)));
        }
        Ok(Case {
            puzzle: Puzzle::new(setup, target.parse_goal()?)
                .map_err(|error| target.to_error(error))?,
            minimize: minimize.parse()?.or(defaults.minimize),
            name: Some(name.text).filter(|text| !text.is_empty()).map(Into::into),
            expected: expected.parse_answer_key()?.map(Into::into),
        })
    }

    fn parse_capacities(&self, record: &StringRecord) -> Result<Levels, ReadError> {
        let cells = self.jugs.iter().map(|&index| strip_quotes(record.get(index).unwrap_or("")));
        let jug_count = cells.clone().rposition(|text| !text.is_empty()).map_or(1, |last| last + 1);
        let parse = |(jug, text): (Jug, &str)| {
            let to_error =
                |message: &dyn Display| ReadError::in_column(jug.capacity_name(), message);
            match text {
                "" => Err(to_error(&"the capacity is missing; fill it in, with 0 for no jug")),
                _ => parse_capacity(text).map_err(|error| to_error(&error)),
            }
        };
        Jug::first(jug_count).zip(cells).map(parse).collect()
    }
}

/// Converts each heading to lower case, and each synonym to its canonical name.
pub(super) fn normalize_headings(header: &StringRecord) -> Vec<String> {
    let written: Vec<String> =
        header.iter().map(|cell| strip_quotes(cell).to_lowercase()).collect();
    // A canonical heading takes precedence, and its synonym is then an unrelated column.
    let normalize = |heading: &String| {
        let canonical = find_canonical_name(heading).filter(|name| !written.contains(name));
        canonical.unwrap_or_else(|| heading.clone())
    };
    let mut headings: Vec<String> = written.iter().map(normalize).collect();
    if !headings.iter().any(|heading| heading == "a") {
        // In "x, y, z" with no other target, z is the amount to measure.
        let has_target = headings.iter().any(|heading| heading == "target");
        let third = if has_target { "c" } else { "target" };
        for (name, canonical) in [("x", "a"), ("y", "b"), ("z", third)] {
            for heading in headings.iter_mut().filter(|heading| *heading == name) {
                canonical.clone_into(heading);
            }
        }
    }
    headings
}

/// The canonical name for a heading such as `Jug A`, `jug1`, `capacity_2` or `goal`.
fn find_canonical_name(heading: &str) -> Option<String> {
    match heading {
        "goal" => return Some("target".to_owned()),
        "minimise" => return Some("minimize".to_owned()),
        _ => {}
    }
    let alphanumeric: String = heading.chars().filter(|c| c.is_alphanumeric()).collect();
    let name = alphanumeric.trim_suffix("capacity");
    let name = ["jug", "bucket", "capacity"].iter().find_map(|noun| name.strip_prefix(noun))?;
    let jug = match name.parse::<usize>() {
        Ok(position @ 1..=MAX_JUGS) => Jug::at(position - 1),
        _ => name.parse().ok()?,
    };
    Some(jug.capacity_name())
}

/// A quote after a space is not special to a CSV reader, though it is to the person who typed it.
fn strip_quotes(cell: &str) -> &str {
    cell.strip_circumfix('"', '"').map_or(cell, str::trim)
}

/// Rejects a heading that looks like a jug's, but is not among the first `jug_count`.
fn reject_misplaced_jug(heading: &str, jug_count: usize) -> Result<(), ReadError> {
    if heading.replace([' ', '_'], "") == "jug0" {
        return Err(ReadError::in_column(heading, "number the jugs from jug1; rename them"));
    }
    // A letter far past the last jug, such as n, is an unrelated column.
    let mut next_letters = ('a'..).skip(jug_count).take(2).map(String::from);
    if next_letters.any(|letter| letter == heading) {
        let message = format!(
            "jugs are the columns a, b, c, … with no gaps, {MAX_JUGS} at most; rename this one"
        );
        return Err(ReadError::in_column(heading, message));
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Cell<'a> {
    column: &'static str,
    text: &'a str,
}

impl Cell<'_> {
    fn to_error(self, message: impl Display) -> ReadError {
        ReadError::in_column(self.column, message)
    }

    fn parse_answer_key(self) -> Result<Option<Claim>, ReadError> {
        let text = strip_quotes(self.text);
        let key = match text.to_lowercase().as_str() {
            "" => return Ok(None),
            "yes" | "y" | "true" | "solvable" | "да" => Some(Claim::Possible),
            "no" | "n" | "false" | "unsolvable" | "no solution" | "none" | "-1" | "-1.0"
            | "нет" => Some(Claim::Impossible),
            // A spreadsheet may write a small optimum as 6.0.
            other => Claim::from_key(other)
                .or_else(|| Some(Claim::Cost(parse_amount(other).ok()?.into()))),
        };
        let remedy = "write the optimum in plain digits, possible or impossible";
        key.map(Some).ok_or_else(|| self.to_error(format!("{text:?} is not an answer; {remedy}")))
    }

    fn parse<T: FromStr<Err = PuzzleError>>(self) -> Result<Option<T>, ReadError> {
        let text = Some(strip_quotes(self.text)).filter(|text| !text.is_empty());
        text.map(str::parse).transpose().map_err(|error| self.to_error(error))
    }

    /// A spreadsheet puts commas in numbers, so in a file a comma may not be a list separator.
    fn parse_goal(self) -> Result<Goal, ReadError> {
        for text in strip_quotes(self.text).split('|').map(str::trim) {
            let parts: Vec<&str> = text.split(',').collect();
            let is_digits =
                |part: &&str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
            let may_be_fraction = parts.len() == 2;
            let may_be_thousands = parts[1..].iter().all(|part| part.len() == 3);
            let is_one_number = may_be_fraction || may_be_thousands;
            if parts.len() > 1 && is_one_number && parts.iter().all(is_digits) {
                return Err(self.to_error(format!(
                    "{text:?} is ambiguous; write a whole state with spaces ({}), a large number in plain digits, \
                     and for a fraction scale every amount in the puzzle until all are whole numbers",
                    parts.join(" ")
                )));
            }
        }
        self.parse()?.ok_or_else(|| self.to_error("the target is missing; fill it in"))
    }
}
