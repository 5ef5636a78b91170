//! User-supplied spellings for one program's output.

use std::{borrow::Cow, fmt, str::FromStr};

use itertools::Itertools;
use regex::{Captures, Regex, RegexBuilder};
use waterjug_model::format_count;

/// Spellings to accept besides the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// Phrases that mean that no plan exists.
    pub impossible: Vec<String>,
    /// Phrases that mean that a plan exists.
    pub possible: Vec<String>,
    /// Matches one state, with a capture group for each jug. It replaces the built-in spellings.
    pub state_pattern: Option<Pattern>,
    pub jug_names: Option<JugNames>,
    pub ignore_patterns: Vec<Pattern>,
    /// Whether each plan is listed from its last step to its first.
    pub is_backwards: bool,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DialectError {
    #[error(
        "--jug-names has {} for {}; give one for each jug",
        format_count(name_count, "name"),
        format_count(jug_count, "jug")
    )]
    WrongNameCount { name_count: usize, jug_count: usize },
    #[error(
        r"--state-pattern has {} for {}; put one (\d+) for each jug, and write any other group as (?:…)",
        format_count(group_count, "group"), format_count(jug_count, "jug")
    )]
    WrongGroupCount { group_count: usize, jug_count: usize },
    #[error(
        "write a different word or number for each jug, such as 0,1 or red,blue, or write capacities"
    )]
    InvalidJugNames,
}

impl Dialect {
    /// Fails unless the dialect applies to puzzles with `jug_count` jugs.
    pub fn check(&self, jug_count: usize) -> Result<(), DialectError> {
        if let Some(JugNames::List(names)) = &self.jug_names
            && names.len() != jug_count
        {
            return Err(DialectError::WrongNameCount { name_count: names.len(), jug_count });
        }
        let Some(Pattern(regex)) = &self.state_pattern else { return Ok(()) };
        let group_count = regex.captures_len() - 1;
        (group_count == jug_count).ok_or(DialectError::WrongGroupCount { group_count, jug_count })
    }

    /// Removes the matches of `ignore_patterns`, preserving line numbers.
    pub(crate) fn remove_ignored_text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let keep_line_breaks = |captures: &Captures| captures[0].replace(|c| c != '\n', "");
        self.ignore_patterns.iter().fold(text.into(), |text, Pattern(regex)| {
            regex.replace_all(&text, keep_line_breaks).into_owned().into()
        })
    }
}

/// A regular expression that may span lines, and in which `^` and `$` match at each line.
#[derive(Clone, Debug)]
pub struct Pattern(pub(crate) Regex);

impl Pattern {
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }
}

impl FromStr for Pattern {
    type Err = regex::Error;

    fn from_str(text: &str) -> Result<Self, regex::Error> {
        RegexBuilder::new(text).multi_line(true).build().map(Self)
    }
}

/// A program's names for the jugs in its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JugNames {
    /// Each jug is named by its capacity, as in `fill 5`.
    Capacities,
    /// A word or a number for each jug, in order and in lower case.
    List(Vec<String>),
}

impl fmt::Display for JugNames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Capacities => f.write_str("capacities"),
            Self::List(names) => f.write_str(&names.join(",")),
        }
    }
}

impl FromStr for JugNames {
    type Err = DialectError;

    fn from_str(text: &str) -> Result<Self, DialectError> {
        if ["capacities", "{capacities}"].contains(&text) {
            return Ok(Self::Capacities);
        }
        let names = text.split(',').map(|name| name.trim().to_lowercase()).collect_vec();
        let is_word = |name: &str| !name.is_empty() && name.chars().all(char::is_alphabetic);
        let are_valid = names.iter().all(|name| is_word(name) || name.parse::<u64>().is_ok());
        (are_valid && names.iter().all_unique()).ok_or(DialectError::InvalidJugNames)?;
        Ok(Self::List(names))
    }
}
