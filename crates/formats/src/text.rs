//! Decoding text, and quoting it in error messages.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use crate::error::{FileError, ReadError};

/// The maximum size of a puzzle file or a plan.
const MAX_FILE_MIB: u64 = 64;
const MAX_EXCERPT_CHARS: usize = 60;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and normalises line endings to `\n`.
///
/// Invalid bytes become U+FFFD, so they cause an error only if that part of the text is parsed.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads and decodes a file, or standard input if `path` is `-`.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    let to_file_error = |error| FileError { path: path.to_owned(), error: ReadError::new(error) };
    Ok(decode(&read_bytes(path).map_err(to_file_error)?))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let source: &mut dyn Read =
        if path.as_os_str() == "-" { &mut io::stdin() } else { &mut File::open(path)? };
    let mut bytes = Vec::new();
    let max_length = MAX_FILE_MIB << 20;
    if source.take(max_length + 1).read_to_end(&mut bytes)? as u64 > max_length {
        return Err(io::Error::other(format!("it is larger than {MAX_FILE_MIB} MiB; split it")));
    }
    Ok(bytes)
}

/// Yields each non-blank line, trimmed, with its 1-based number.
pub fn enumerate_nonblank_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Quotes the start of `text` for an error message.
pub fn format_excerpt(text: &str) -> String {
    let prefix: String = text.trim().chars().take(MAX_EXCERPT_CHARS).collect();
    let ellipsis = if prefix.len() < text.trim().len() { "…" } else { "" };
    format!("{prefix:?}{ellipsis}")
}

/// A suffix for an error message, which is empty unless `text` seems to have another encoding.
pub fn format_encoding_hint(text: &str) -> &'static str {
    if text.contains(['\u{FFFD}', '\0']) {
        "; the file is not UTF-8 text, so save it as UTF-8 (in a spreadsheet, \"CSV UTF-8\")"
    } else {
        ""
    }
}
