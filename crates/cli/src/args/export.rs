//! The format of one command's result, and whether it goes to stdout or to a file.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use itertools::join;
use waterjug_charts::Size;

use crate::{
    console,
    destination::{Destination, Format},
    exit::Exit,
};

#[derive(Debug, clap::Args)]
pub struct ExportArgs {
    /// Write to this file, in the format that its extension names; - is stdout
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Replace that file if it exists
    #[arg(long)]
    overwrite: bool,
}

impl ExportArgs {
    /// Runs a `command` that writes its result, and keeps its file unless it fails with an error.
    pub fn write(
        &self,
        requested: Option<Format>,
        supported: &[Format],
        command: impl FnOnce(&Destination) -> Result<Exit>,
    ) -> Result<Exit> {
        let destination = self.open(requested, supported)?;
        let exit = command(&destination)?;
        destination.finish().map(|()| exit)
    }

    /// Where to write, and in which of the `supported` formats: the `requested` one, or else that
    /// of the file's extension, or else text.
    fn open(&self, requested: Option<Format>, supported: &[Format]) -> Result<Destination> {
        let Some(path) = self.output.as_ref().filter(|&path| path != "-") else {
            console::note_unused_options([(self.overwrite, "--overwrite", "without --output")]);
            let format = requested.unwrap_or(Format::Text);
            ensure!(!format.is_binary(), "{format} is not text; add --output FILE.{format}");
            return Ok(Destination::stdout(format));
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let implied = supported
            .iter()
            .copied()
            .find(|format| format.list_extensions().contains(&&*extension));
        let format = match (requested, implied) {
            (Some(requested), Some(implied)) if requested != implied && implied != Format::Text => {
                bail!(
                    "{} is named as {implied}, but --format is {requested}; leave out --format",
                    path.display()
                )
            }
            (Some(format), _) | (None, Some(format)) => format,
            (None, None) => bail!(
                "the name {} does not give a format of this command; end it in .{}, or add --format",
                path.display(),
                join(supported.iter().map(|format| format.list_extensions()[0]), ", .")
            ),
        };
        Destination::file(format, path, self.overwrite)
    }
}

/// Reads the name of one of the `supported` formats, and lists them in `--help`.
pub fn create_format_parser(supported: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    PossibleValuesParser::new(supported.iter().map(<&str>::from))
        .try_map(|name| name.parse::<Format>())
}

pub fn parse_size(text: &str) -> Result<Size, String> {
    let range_error = || "write a size from 400x300 to 4000x4000".to_owned();
    let parse_side = |text: &str, min: u16| {
        text.trim().parse().ok().filter(|side| (min..=4000).contains(side)).ok_or_else(range_error)
    };
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or_else(range_error)?;
    Ok(Size::exact(parse_side(width, 400)?, parse_side(height, 300)?))
}
