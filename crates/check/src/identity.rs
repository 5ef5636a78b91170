//! A program's checksum, so that a run does not mix the rows of two versions.

use std::{
    env,
    path::{Path, PathBuf},
};

use waterjug_runs::{compute_file_checksum, compute_value_checksum};

use crate::{Program, Protocol, Template};

impl Program {
    /// A checksum of its options, and of each file that its command names. If it names none, the
    /// executable is looked for on the `PATH`; an interpreter there is not part of a script.
    pub fn compute_checksum(&self) -> String {
        let words: Vec<String> = self.command.iter().filter_map(Template::to_literal).collect();
        let mut paths: Vec<PathBuf> =
            words.iter().filter_map(|word| find_file(word.as_ref())).collect();
        if let Protocol::Python { file, .. } = &self.protocol {
            paths = vec![file.into()];
        }
        if let Some(executable) = words.first().filter(|_| paths.is_empty()) {
            let search_path = env::var_os("PATH").unwrap_or_default();
            paths.extend(
                env::split_paths(&search_path).find_map(|it| find_file(&it.join(executable))),
            );
        }
        let files = paths.iter().map(|path| compute_file_checksum(path, None).unwrap_or_default());
        compute_value_checksum(files.chain([format!("{self:?}")]))
    }
}

/// Windows adds the extension of an executable by itself.
fn find_file(path: &Path) -> Option<PathBuf> {
    let candidates = [path.to_owned(), path.with_added_extension(env::consts::EXE_EXTENSION)];
    candidates.into_iter().find(|path| path.is_file())
}
