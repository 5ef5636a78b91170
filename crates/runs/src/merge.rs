//! Joining the shards of a sweep.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use itertools::Itertools;
use waterjug_verify::Case;

use crate::{
    FORMAT, Integrity, Manifest, OverwritePolicy, Rows, Run, RunError, RunWriter, Shard,
    error::RunError::CannotMerge, layout::RESULTS, reader::CsvReader,
};

const MAX_MISSING_LISTED: usize = 20;

/// All the shards of one sweep, in order. Each has been validated.
pub struct Shards(Vec<Run>);

impl Shards {
    /// Opens the shards in `directories`, which may be in any order.
    pub fn open(directories: &[PathBuf]) -> Result<Self, RunError> {
        let shards = open_in_order(directories)?;
        shards.iter().try_for_each(ensure_intact)?;
        Ok(Self(shards))
    }

    /// The manifest of the first shard, which has the options of the whole sweep.
    pub fn manifest(&self) -> &Manifest {
        self.0[0].manifest()
    }

    /// The puzzles of the whole sweep, in order.
    pub fn read_cases(&self) -> Result<impl Iterator<Item = Result<Case, RunError>>, RunError> {
        let mut readers = self.open_readers()?;
        Ok(self.iter_owners()?.map(move |owner| {
            readers[owner].read_case()?.ok_or_else(|| create_order_error(&self.0[owner]))
        }))
    }

    /// Writes exactly the run that one machine would have made. It is returned with all its rows,
    /// ready to be finished.
    pub fn merge(
        &self,
        output_directory: &Path,
        overwrite: bool,
        command: &str,
    ) -> Result<RunWriter, RunError> {
        if self.0.iter().any(|shard| shard.is_in(output_directory)) {
            let name = output_directory.display();
            return Err(CannotMerge(format!("{name} is one of the shards; choose another --out")));
        }
        let mut readers = self.open_readers()?;
        let sweep = self.manifest();
        let command = format!("{}; …; {command}", sweep.command);
        let manifest = Manifest { format: FORMAT, shard: None, command, ..sweep.clone() };
        let overwrite_policy =
            if overwrite { OverwritePolicy::Overwrite } else { OverwritePolicy::Refuse };
        let mut writer = RunWriter::open(output_directory, manifest, overwrite_policy)?;
        for owner in self.iter_owners()? {
            let rows = &mut readers[owner];
            let read_row = |_| rows.read_row()?.ok_or_else(|| create_order_error(&self.0[owner]));
            let findings: Vec<_> = sweep.algorithms.iter().map(read_row).try_collect()?;
            writer.append_case(rows.case(), &findings)?;
        }
        Ok(writer)
    }

    /// For each puzzle of the sweep, the index of the shard that has it.
    fn iter_owners(&self) -> Result<impl Iterator<Item = usize>, RunError> {
        let sharding = get_shard(&self.0[0])?;
        let get_owner = move |puzzle| {
            usize::try_from(sharding.get_owner(puzzle) - 1).expect("it is one of these")
        };
        Ok((0..self.manifest().puzzles).map(get_owner))
    }

    fn open_readers(&self) -> Result<Vec<Rows>, RunError> {
        let reader = |shard: &Run| {
            let path = shard.directory().join(RESULTS);
            let source = Box::new(ReopenedFile { path: path.clone(), position: 0 });
            Rows::new(CsvReader::new(&path, source)?, shard.manifest())
        };
        self.0.iter().map(reader).collect()
    }
}

/// A file that is open only during a read. There can be more shards than a process may have files
/// open, and each read fills a whole buffer, so opening costs little.
struct ReopenedFile {
    path: PathBuf,
    position: u64,
}

impl Read for ReopenedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.position))?;
        let length = file.read(buffer)?;
        self.position += length as u64;
        Ok(length)
    }
}

/// Opens the shards and sorts them. Fails unless they are exactly the parts of one sweep.
fn open_in_order(directories: &[PathBuf]) -> Result<Vec<Run>, RunError> {
    let first =
        directories.first().ok_or_else(|| CannotMerge("no shards were given".to_owned()))?;
    let first = Run::open(first)?;
    let count = get_shard(&first)?.count;

    let mut shards = BTreeMap::new();
    for directory in directories {
        let run = Run::open(directory)?;
        ensure_same_sweep(&run, &first)?;
        let index = get_shard(&run)?.index;
        if let Some(duplicate) = shards.insert(index, run) {
            let names = format!("{} and {}", duplicate.directory().display(), directory.display());
            let problem =
                format!("shard {index}/{count} is given twice, as {names}; leave one out");
            return Err(CannotMerge(problem));
        }
    }

    let missing = (1..=count).filter(|index| !shards.contains_key(index));
    let missing =
        missing.take(MAX_MISSING_LISTED).map(|index| format!("{index}/{count}")).join(", ");
    if !missing.is_empty() {
        return Err(CannotMerge(format!(
            "shard {missing} is missing; give every shard's directory"
        )));
    }
    Ok(shards.into_values().collect())
}

fn get_shard(run: &Run) -> Result<Shard, RunError> {
    run.manifest().shard.ok_or_else(|| {
        let name = run.directory().display();
        CannotMerge(format!("{name} is a whole run; give only directories made with --shard"))
    })
}

fn ensure_same_sweep(run: &Run, first: &Run) -> Result<(), RunError> {
    let count = get_shard(run)?.count;
    let first_count = get_shard(first)?.count;
    let other_count = (count != first_count)
        .then(|| format!("it is one of {count} shards, not of {first_count}"));
    let Some(difference) = run.manifest().find_difference(first.manifest()).or(other_count) else {
        return Ok(());
    };
    let [name, first_name] = [run, first].map(|run| run.directory().display());
    Err(CannotMerge(format!("{name} is not from the same sweep as {first_name}: {difference}")))
}

/// Reads a whole shard, so that a damaged one is refused before anything is written.
fn ensure_intact(shard: &Run) -> Result<(), RunError> {
    let algorithms = shard.manifest().algorithms.len();
    if algorithms == 0 {
        return Err(create_order_error(shard));
    }
    let mut rows = shard.open_rows()?;
    for _ in 0..shard.manifest().count_own_puzzles() {
        for algorithm in 0..algorithms {
            if rows.read_row()?.is_none() || !rows.is_at(algorithm) {
                return Err(create_order_error(shard));
            }
        }
    }
    match rows.read_row()? {
        Some(_) => Err(create_order_error(shard)),
        None => match shard.check_integrity(rows.count(), shard.manifest().count_own_puzzles())? {
            Integrity::Intact => Ok(()),
            _ => Err(shard.create_rows_error("some values differ from those that the run wrote")),
        },
    }
}

fn create_order_error(run: &Run) -> RunError {
    run.create_rows_error("it does not have the rows that run.json lists, in their original order")
}
