//! A command that is put together for the user to type.

use std::fmt::{self, Display};

use waterjug_check::format_arguments;

/// The arguments of a `waterjug` command. It displays as a shell would take it.
pub struct CommandLine(pub Vec<String>);

impl CommandLine {
    /// Adds the option once for each of its values, and so not at all for `None`.
    pub fn option(&mut self, name: &str, values: impl IntoIterator<Item = impl Display>) {
        for value in values {
            let value = value.to_string();
            if value.starts_with('-') {
                // As a separate argument, it would be parsed as another option.
                self.0.push(format!("{name}={value}"));
            } else {
                self.0.extend([name.to_owned(), value]);
            }
        }
    }

    pub fn flag(&mut self, name: &str, is_set: bool) {
        self.0.extend(is_set.then(|| name.to_owned()));
    }
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "waterjug {}", format_arguments(&self.0))
    }
}
