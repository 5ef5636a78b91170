//! Why a file cannot be read.

use std::{fmt::Display, path::PathBuf};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{message}", self.format_location())]
pub struct ReadError {
    /// The 1-based line number, unless the error is about the whole text.
    pub line: Option<usize>,
    pub column: Option<String>,
    /// The cause and the remedy.
    pub message: String,
}

impl ReadError {
    pub(crate) fn new(message: impl Display) -> Self {
        Self { line: None, column: None, message: message.to_string() }
    }

    pub(crate) fn in_column(column: impl Display, message: impl Display) -> Self {
        Self { column: Some(column.to_string()), ..Self::new(message) }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    fn format_location(&self) -> String {
        let column = self.column.as_ref().map_or_default(|column| format!(", column {column}"));
        self.line.map_or_default(|line| format!("line {line}{column}: "))
    }
}

/// A [`ReadError`], and the file that caused it.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {error}")]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) error: ReadError,
}
