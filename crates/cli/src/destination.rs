//! Writing a command's result, in any format, to stdout or to a file that appears whole or not at all.

use std::{
    cell::OnceCell,
    fmt::Display,
    fs::File,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use waterjug_report::Table;
use waterjug_runs::{Replacement, is_file};

use crate::console::{self, Out};

/// A table for a document is built in memory, and may have this many bytes as CSV.
const MAX_TABLE_BYTES: usize = 4 << 20;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    Csv,
    Markdown,
    Latex,
    Svg,
    Png,
    Pdf,
    Html,
    Dot,
    Kumir,
}

impl Format {
    /// The extensions of its files, the usual one first.
    pub fn list_extensions(self) -> &'static [&'static str] {
        match self {
            Self::Text => &["txt"],
            Self::Json => &["json"],
            Self::Csv => &["csv"],
            Self::Markdown => &["md", "markdown"],
            Self::Latex => &["tex"],
            Self::Svg => &["svg"],
            Self::Png => &["png"],
            Self::Pdf => &["pdf"],
            Self::Html => &["html", "htm"],
            Self::Dot => &["dot", "gv"],
            Self::Kumir => &["kum"],
        }
    }

    pub fn is_binary(self) -> bool {
        matches!(self, Self::Png | Self::Pdf)
    }

    pub fn is_picture(self) -> bool {
        self == Self::Svg || self.is_binary()
    }

    /// Whether it sets tables for a document.
    pub fn is_markup(self) -> bool {
        matches!(self, Self::Markdown | Self::Latex)
    }

    pub fn is_table(self) -> bool {
        self == Self::Csv || self.is_markup()
    }
}

pub struct Destination {
    pub format: Format,
    file: Option<OutputFile>,
}

struct OutputFile {
    path: PathBuf,
    overwrite: bool,
    /// The temporary file, from the first write.
    pending: OnceCell<(Replacement, File)>,
}

impl Destination {
    pub fn stdout(format: Format) -> Self {
        Self { format, file: None }
    }

    pub fn file(format: Format, path: &Path, overwrite: bool) -> Result<Self> {
        ensure!(
            !is_file(path)? || overwrite,
            "{} exists; add --overwrite to replace it",
            path.display()
        );
        Ok(Self {
            format,
            file: Some(OutputFile { path: path.to_owned(), overwrite, pending: OnceCell::new() }),
        })
    }

    /// Appends what `write` writes.
    pub fn stream(&self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
        let Some(OutputFile { path, pending, .. }) = &self.file else {
            return console::stream(write);
        };
        let (_, file) = if let Some(opened) = pending.get() {
            opened
        } else {
            let created = Replacement::create(path)?;
            pending.get_or_init(|| created)
        };
        let written = file.try_clone().and_then(|file| {
            let mut out = console::wrap_file(file);
            write(&mut out).and_then(|()| out.flush())
        });
        written.with_context(|| format!("cannot write {}", path.display()))
    }

    /// Streams what accompanies a result: with it if that is text, and otherwise to stderr.
    pub fn stream_aside(&self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
        if self.format == Format::Text {
            return self.stream(write);
        }
        // If stderr cannot be written, there is nowhere to say so.
        write(&mut console::stderr()).ok();
        Ok(())
    }

    pub fn print(&self, text: impl Display) -> Result<()> {
        self.stream(|out| write!(out, "{text}"))
    }

    /// Writes `svg` as the picture format.
    pub fn write_picture(&self, svg: &str) -> Result<()> {
        let bytes = self.format.to_string().parse::<waterjug_charts::Format>()?.export(svg)?;
        self.stream(|out| out.write_all(&bytes))
    }

    /// Writes the table that `write_csv` writes, in the table format.
    pub fn write_table(
        &self,
        write_csv: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        if self.format == Format::Csv {
            return self.stream(|out| write_csv(out));
        }
        let mut buffer = io::Cursor::new(vec![0; MAX_TABLE_BYTES].into_boxed_slice());
        let is_too_long =
            write_csv(&mut buffer).is_err_and(|error| error.kind() == ErrorKind::WriteZero);
        ensure!(!is_too_long, "the table is too long for a document; write it as CSV");
        self.write_markup(&Table::from_csv(
            &buffer.get_ref()[..usize::try_from(buffer.position())?],
        )?)
    }

    pub fn write_markup(&self, table: &Table) -> Result<()> {
        self.print(if self.format == Format::Latex {
            table.to_latex()
        } else {
            table.to_markdown()
        })
    }

    /// Puts the file in place, unless nothing was written, as for the picture of an impossible plan.
    pub fn finish(self) -> Result<()> {
        let Some(OutputFile { path, overwrite, pending }) = self.file else { return Ok(()) };
        let Some((replacement, file)) = pending.into_inner() else {
            console::note(format_args!("{} was not written.", path.display()));
            return Ok(());
        };
        file.sync_data().with_context(|| format!("cannot write {}", path.display()))?;
        drop(file);
        Ok(if overwrite { replacement.commit() } else { replacement.commit_new() }?)
    }
}
