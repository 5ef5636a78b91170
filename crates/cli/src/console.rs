//! Results go to stdout, and notes to stderr.

use std::{
    fmt::Display,
    io::{self, BufWriter, ErrorKind, Write},
};

use anyhow::{Context, Result};

use crate::status;

pub type Out = BufWriter<Stream>;

/// Stdout, stderr or a file. It takes the status off the screen before it writes there.
pub struct Stream {
    inner: Box<dyn Write>,
    /// A pipe may lead to the screen as well, so this is false only for a file.
    may_reach_screen: bool,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut write = || self.inner.write_all(bytes).and_then(|()| self.inner.flush());
        if self.may_reach_screen { status::suspend(write) } else { write() }?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Stdout with a buffer, which the caller must flush.
fn stdout() -> Out {
    let is_file = std::fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.is_file());
    let stream = Stream { inner: Box::new(io::stdout()), may_reach_screen: !is_file };
    BufWriter::with_capacity(1 << 16, stream)
}

/// A file with a buffer, which the caller must flush.
pub fn wrap_file(file: std::fs::File) -> Out {
    BufWriter::with_capacity(1 << 16, Stream { inner: Box::new(file), may_reach_screen: false })
}

/// Stderr with a buffer, which is flushed when it is dropped.
pub fn stderr() -> Out {
    BufWriter::new(Stream { inner: Box::new(io::stderr()), may_reach_screen: true })
}

/// Streams to stdout. If the reader goes away, this stops quietly and the command's exit code stands.
pub fn stream(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
    let mut out = stdout();
    check_output(write(&mut out).and_then(|()| out.flush()))
}

/// Explains a failure to write to stdout. A reader that stops early, such as `head`, is no failure.
fn check_output(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

pub fn print(text: impl Display) -> Result<()> {
    stream(|out| write!(out, "{text}"))
}

pub fn print_line(text: impl Display) -> Result<()> {
    stream(|out| writeln!(out, "{text}"))
}

pub fn note(text: impl Display) {
    // With stderr gone there is nowhere to report that it is.
    stderr().write_all(format!("{text}\n").as_bytes()).ok();
}

/// Notes each option that was given and has no effect. An entry is whether that is so, the option,
/// and the circumstance.
pub fn note_unused_options<const N: usize>(entries: [(bool, &str, &str); N]) {
    for (_, option, circumstance) in entries.into_iter().filter(|entry| entry.0) {
        note(format_args!("{option} has no effect {circumstance}."));
    }
}

/// Replaces the control characters in `text`, which a terminal would execute.
pub fn sanitize_control_characters(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}")
}
