//! Spellings to read besides the usual ones.

use clap::builder::NonEmptyStringValueParser;
use waterjug_answers::{Dialect, JugNames, Pattern};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Other spellings")]
pub struct DialectArgs {
    /// Read a line with this text as "no solution"; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    impossible: Vec<String>,

    /// Read a line with this text as "yes"; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    possible: Vec<String>,

    /// Read states by this regular expression, with a group for each jug, as in 'x=(\d+)\D+y=(\d+)'
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    state_pattern: Option<Pattern>,

    /// What the moves call the jugs, in order, such as 0,1 or red,blue; or capacities
    #[arg(long, value_name = "NAMES")]
    jug_names: Option<JugNames>,

    /// Skip the text that this regular expression matches; may be repeated
    #[arg(long, value_name = "REGEX", allow_hyphen_values = true)]
    ignore_pattern: Vec<Pattern>,
}

impl DialectArgs {
    pub fn create_dialect(&self) -> Dialect {
        Dialect {
            impossible: self.impossible.clone(),
            possible: self.possible.clone(),
            state_pattern: self.state_pattern.clone(),
            jug_names: self.jug_names.clone(),
            ignore_patterns: self.ignore_pattern.clone(),
            is_backwards: false,
        }
    }

    pub fn append_arguments(&self, command: &mut super::CommandLine) {
        command.option("--impossible", &self.impossible);
        command.option("--possible", &self.possible);
        command.option("--state-pattern", self.state_pattern.as_ref().map(Pattern::as_str));
        command.option("--jug-names", &self.jug_names);
        command.option("--ignore-pattern", self.ignore_pattern.iter().map(Pattern::as_str));
    }
}
