//! Choosing a directory for a run, and clearing one.

use std::{
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use crate::{
    Inventory, Kind, Manifest, RunError,
    error::WithPath,
    layout::{INVENTORY, LOCK, MANIFEST, RESULTS, SUMMARY, TIMING, is_run_file},
    storage::LockedDirectory,
    storage::replace::{HIDDEN_PREFIX, is_file, remove_if_present},
};

/// What to do with a directory that already holds a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OverwritePolicy {
    /// Fail without changing it.
    Refuse,
    /// Replace the run, and remove its report.
    Overwrite,
    /// Continue after its last complete puzzle.
    Resume,
}

/// Whether `directory` holds a run, of any format.
pub fn is_run(directory: &Path) -> bool {
    !matches!(Manifest::read(directory), Err(RunError::NotARun(_)))
}

/// Makes the next unused directory of the form `parent/prefix-001`.
pub fn create_numbered_directory(parent: &Path, prefix: &str) -> Result<PathBuf, RunError> {
    fs::create_dir_all(parent).with_path(parent)?;
    let parse_number = |entry: fs::DirEntry| -> Option<u32> {
        entry.file_name().to_str()?.strip_prefix(prefix)?.strip_prefix('-')?.parse().ok()
    };
    let highest = fs::read_dir(parent).with_path(parent)?.flatten().filter_map(parse_number).max();
    let mut number = u64::from(highest.unwrap_or(0));
    loop {
        number += 1;
        let directory = parent.join(format!("{prefix}-{number:03}"));
        match fs::create_dir(&directory) {
            // Another process has just taken this number.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result.with_path(&directory).map(|()| directory),
        }
    }
}

/// Whether `directory` is absent, empty, or holds only what a run killed in its first instant leaves.
pub fn is_directory_empty(directory: &Path) -> Result<bool, RunError> {
    let is_startup_file = |entry: fs::DirEntry| {
        let name = entry.file_name();
        let is_empty = entry.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
        name.to_string_lossy().starts_with(HIDDEN_PREFIX) || (name == RESULTS && is_empty)
    };
    match fs::read_dir(directory) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(true),
        entries => Ok(entries.with_path(directory)?.all(|entry| entry.is_ok_and(is_startup_file))),
    }
}

/// Fails if a run could not be written in `directory`, and otherwise gives the description of the run
/// that is there, if any. It changes nothing, so several directories can be checked before any is used.
pub fn ensure_usable(
    directory: &Path,
    overwrite_policy: OverwritePolicy,
) -> Result<Option<Manifest>, RunError> {
    if is_directory_empty(directory)? {
        return Ok(None);
    }
    let old = Manifest::read(directory).map_err(|error| match error {
        RunError::NotARun(directory) => RunError::Foreign(directory),
        other => other,
    })?;
    if overwrite_policy == OverwritePolicy::Refuse {
        let can_resume = !old.complete && old.kind == Kind::Sweep;
        let create_error = if can_resume { RunError::Interrupted } else { RunError::Occupied };
        return Err(create_error(directory.to_owned()));
    }
    let inventory = Inventory::read(directory)?;
    if old.complete {
        inventory.ensure_writable(RESULTS)?;
        inventory.ensure_writable(MANIFEST)?;
    } else {
        inventory.ensure_prefixes_match(RESULTS)?;
        is_file(&directory.join(MANIFEST))?;
    }
    // Even a run that is not timed needs the name timing.csv, or it would be read as having times.
    inventory.ensure_writable(SUMMARY)?;
    inventory.ensure_writable(TIMING)?;
    Ok(Some(old))
}

/// Fails if replacing the runs in or below `output_directory` would delete the file `input`.
pub fn ensure_input_is_kept(input: &Path, output_directory: &Path) -> Result<(), RunError> {
    let (Ok(path), Ok(root)) = (input.canonicalize(), output_directory.canonicalize()) else {
        return Ok(());
    };
    for directory in path.ancestors().skip(1).take_while(|parent| parent.starts_with(&root)) {
        let name = path.strip_prefix(directory).unwrap_or(&path);
        if is_run(directory) && is_run_file(&name.to_string_lossy().replace('\\', "/")) {
            return Err(RunError::InputInOutput(input.to_owned()));
        }
    }
    Ok(())
}

/// Removes a run and its report, and then its directory unless a user's files are in it.
///
/// It refuses a link to a run, a directory that is not a run's, an edited run, and a run that is
/// being written.
pub fn remove_run(directory: &Path) -> Result<(), RunError> {
    if directory.is_symlink() {
        return Err(RunError::NotADirectory(directory.to_owned()));
    }
    let Some(manifest) = ensure_usable(directory, OverwritePolicy::Overwrite)? else {
        return Ok(());
    };
    let mut locked = LockedDirectory::lock(directory)?;
    clear_run(&mut locked, manifest)?;
    remove_if_present(&directory.join(MANIFEST))?;
    remove_if_present(&directory.join(INVENTORY))?;
    drop(locked);
    remove_if_present(&directory.join(LOCK))?;
    fs::remove_dir(directory).ok();
    Ok(())
}

/// Removes all of a run but its `run.json`, which is first marked incomplete.
pub(crate) fn clear_run(directory: &mut LockedDirectory, old: Manifest) -> Result<(), RunError> {
    Manifest { complete: false, ..old }.write(directory.path())?;
    remove_if_present(&directory.path().join(RESULTS))?;
    directory.remove(is_run_file)?;
    directory.remove_empty_subdirectories();
    Ok(())
}
