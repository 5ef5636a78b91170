//! The templates for a program's input and arguments.

use std::sync::LazyLock;

use itertools::join;
use serde_json::json;
use waterjug_model::{Goal, Jug, Place};
use waterjug_verify::Case;

use crate::CheckError;

/// Text with placeholders such as `{a}` and `{target}`. Any other braces are plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    pieces: Vec<Piece>,
    /// What stands between the numbers of a placeholder such as `{capacities}`.
    separator: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Field(Field),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Field {
    #[strum(disabled)]
    Capacity(Jug),
    Capacities,
    Target,
    /// `{target_a}`, `{target_b}` and so on: the level that the goal gives a jug.
    #[strum(disabled)]
    TargetLevel(Jug),
    Goal,
    Start,
    Rules,
    Avoid,
    Minimize,
    /// Exercism's `one` or `two`: the jug that is empty in the state to avoid, and so is filled first.
    StartBucket,
}

impl Field {
    fn from_name(name: &str) -> Option<Self> {
        let parse_jug =
            |name: &str| name.parse().ok().filter(|jug: &Jug| jug.capacity_name() == name);
        let level = name.strip_prefix("target_").and_then(parse_jug).map(Self::TargetLevel);
        parse_jug(name).map(Self::Capacity).or(level).or(name.parse().ok())
    }

    pub(crate) fn format_value(self, case: &Case, separator: &str) -> String {
        let puzzle = &case.puzzle;
        let setup = puzzle.setup();
        match self {
            Self::Capacity(jug) => join(setup.capacities().get(jug.index()), ""),
            Self::Capacities => join(setup.capacities(), separator),
            Self::Target => join(puzzle.goal().amounts(), separator),
            Self::TargetLevel(jug) => join(puzzle.goal().find_level(jug), ""),
            Self::Goal => puzzle.goal().to_string(),
            Self::Start => join(setup.start(), separator),
            Self::Rules => setup.rules().to_string(),
            Self::Avoid => join(setup.avoided().iter().flatten(), separator),
            Self::Minimize => case.get_objective_cost().to_string(),
            Self::StartBucket => {
                let is_first = setup.avoided().first().is_none_or(|state| state[0] == 0);
                (if is_first { "one" } else { "two" }).to_owned()
            }
        }
    }
}

impl Template {
    /// Text that is passed on as it is.
    pub fn literal(text: &str) -> Self {
        Self { pieces: vec![Piece::Text(text.to_owned())], separator: " " }
    }

    pub fn argument(text: &str) -> Self {
        let mut pieces = Vec::new();
        for (index, part) in text.split('{').enumerate() {
            let field =
                part.split_once('}').and_then(|(name, rest)| Some((Field::from_name(name)?, rest)));
            match field {
                _ if index == 0 => pieces.push(Piece::Text(part.to_owned())),
                Some((field, rest)) => {
                    pieces.extend([Piece::Field(field), Piece::Text(rest.to_owned())]);
                }
                None => pieces.push(Piece::Text(format!("{{{part}"))),
            }
        }
        Self { pieces, separator: " " }
    }

    /// An argument in which `name` stands for `text`. Braces in that text are plain text.
    pub fn argument_with(word: &str, name: &str, text: &str) -> Self {
        let parts: Vec<_> = word.split(name).map(|part| Self::argument(part).pieces).collect();
        Self { pieces: parts.join(&Piece::Text(text.to_owned())), separator: " " }
    }

    /// Source code, in which a placeholder for several numbers has commas between them.
    pub fn code(text: &str) -> Self {
        Self { separator: ", ", ..Self::argument(text) }
    }

    /// What a program reads unless it is given another input.
    pub(crate) fn get_default_input() -> &'static Self {
        static DEFAULT: LazyLock<Template> =
            LazyLock::new(|| Template::argument("{capacities} {target}\n"));
        &DEFAULT
    }

    /// A program's input, in which `\n` and `\t` are a new line and a tab. It ends with a new line.
    pub fn input(text: &str) -> Result<Self, CheckError> {
        if let Some(unknown) = list_placeholders(text).find(|name| Field::from_name(name).is_none())
        {
            return Err(CheckError::UnknownPlaceholder(unknown.to_owned()));
        }
        Ok(Self::argument(&unescape_line_breaks(text)))
    }

    pub(crate) fn fill(&self, case: &Case) -> String {
        let text = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Field(field) => field.format_value(case, self.separator),
        };
        self.pieces.iter().map(text).collect()
    }

    /// Its text, if it has no placeholder.
    pub(crate) fn to_literal(&self) -> Option<String> {
        let get_text =
            |piece: &Piece| if let Piece::Text(text) = piece { Some(text.clone()) } else { None };
        self.pieces.iter().map(get_text).collect()
    }

    pub(crate) fn fields(&self) -> impl Iterator<Item = Field> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Field(field) => Some(*field),
            Piece::Text(_) => None,
        })
    }
}

/// Each word in `text` that stands between braces.
pub(crate) fn list_placeholders(text: &str) -> impl Iterator<Item = &str> {
    let names = text.split('{').skip(1).filter_map(|part| Some(part.split_once('}')?.0));
    names.filter(|name| {
        !name.is_empty() && name.trim_prefix("target_").chars().all(char::is_alphabetic)
    })
}

/// Text in which `\n` and `\t` are a new line and a tab, and which ends with a new line.
pub(crate) fn unescape_line_breaks(text: &str) -> String {
    let text = text.replace("\\n", "\n").replace("\\t", "\t");
    format!("{}\n", text.trim_suffix('\n'))
}

/// The line that a program reads under `--protocol json`.
pub(crate) fn format_json_puzzle(case: &Case) -> String {
    let setup = case.puzzle.setup();
    let target = match case.puzzle.goal() {
        Goal::Amount(Place::Any, amount) => json!(amount),
        goal => json!(goal.to_string()),
    };
    let object = json!({
        "capacities": setup.capacities()[..],
        "start": setup.start()[..],
        "rules": Vec::from_iter(setup.rules().names()),
        "avoid": Vec::from_iter(setup.avoided().iter().map(|state| &state[..])),
        "target": target,
        "minimize": case.get_objective_cost().to_string(),
    });
    format!("{object}\n")
}
