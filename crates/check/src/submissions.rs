//! The files of a batch of submissions: `grades.csv`, with a row for each program, and each one's run.

use std::path::{Path, PathBuf};

use itertools::join;
use waterjug_runs::{
    Inventory, OverwritePolicy, Run, RunStatus, ensure_usable, guard_formula, is_directory_empty,
    remove_run, unguard_formula, write_recorded_file,
};
use waterjug_verify::Verdict;

use crate::{CheckError, Checked, Grade, Program};

const GRADES: &str = "grades.csv";
const FIRST_COLUMNS: [&str; 7] =
    ["program", "result", "answer", "puzzles", "passed", "failed", "not_tried"];
const LAST_COLUMNS: [&str; 5] = ["smallest_failure", "fault", "time_ns", "overhead_ns", "exponent"];

/// Where the files of `check --each` are written.
#[derive(Clone, Debug)]
pub struct SubmissionBatch {
    /// The directory of its grades and runs. Without one, the grades go in the current directory.
    pub directory: Option<PathBuf>,
    pub overwrite: bool,
}

impl SubmissionBatch {
    pub fn grades_path(&self) -> PathBuf {
        self.directory.clone().unwrap_or_default().join(GRADES)
    }

    fn get_directory(&self) -> &Path {
        self.directory.as_deref().unwrap_or(Path::new("."))
    }

    /// The name of the directory for the run of the program at `index`.
    pub(crate) fn format_run_name(index: usize, file: &str) -> String {
        // Submissions often differ only in their directory's name.
        let last_parts = file.split(['/', '\\']).rev().take(2).filter(|part| !part.is_empty());
        let last_parts: Vec<&str> = last_parts.collect();
        let name = format!("{:02}-{}", index + 1, join(last_parts.iter().rev(), "-"));
        // Windows forbids the colon of a drive, as in C:\jugs.py, in a directory's name.
        if cfg!(windows) { name.replace(':', "") } else { name }
    }

    /// The runs of the earlier batch that `programs` would replace, if there is one. Fails if
    /// it may not be replaced.
    pub(crate) fn find_earlier_runs(
        &self,
        programs: &[Program],
    ) -> Result<Option<Vec<PathBuf>>, CheckError> {
        let path = self.grades_path();
        Inventory::read(self.get_directory())?.ensure_writable(GRADES)?;
        let Some(names) = read_program_names(&path) else {
            return match &self.directory {
                Some(directory) if !self.overwrite && !is_directory_empty(directory)? => {
                    Err(CheckError::BatchDirectoryInUse(directory.clone()))
                }
                _ => Ok(None),
            };
        };
        if !self.overwrite {
            return Err(CheckError::GradesExist(path));
        }
        // A mistyped pattern arrives as the name of a file that does not exist.
        let mut files = programs.iter().filter_map(|program| program.file.as_ref());
        if let Some(missing) = files.find(|file| !file.exists()) {
            return Err(CheckError::MissingSubmission(missing.clone()));
        }
        let directory = self.get_directory();
        let run_of = |(index, name): (usize, String)| {
            let path = directory.join(Self::format_run_name(index, &name));
            let run = Run::open(&path).ok().filter(|_| !path.is_symlink())?;
            (run.manifest().checked_program == Some(name)).then_some(path)
        };
        // Without a directory no run is written, so none is replaced.
        let runs =
            names.into_iter().enumerate().filter(|_| self.directory.is_some()).filter_map(run_of);
        let runs: Vec<PathBuf> = runs.collect();
        for run in &runs {
            ensure_usable(run, OverwritePolicy::Overwrite)?;
        }
        Ok(Some(runs))
    }

    /// Writes the grades, and only then removes the `earlier_runs` batch's runs that no new one replaced.
    pub(crate) fn record(
        &self,
        all: &[Checked],
        puzzles: usize,
        earlier_runs: Option<Vec<PathBuf>>,
    ) -> Result<(), CheckError> {
        if earlier_runs.is_some() && all.iter().all(|checked| checked.grade.is_err()) {
            return Err(CheckError::NoneStarted);
        }
        write_recorded_file(self.get_directory(), GRADES, format_grades(all, puzzles as u64))?;
        for run in earlier_runs.into_iter().flatten() {
            if all.iter().all(|checked| checked.run.as_ref() != Some(&run)) {
                remove_run(&run)?;
            }
        }
        Ok(())
    }
}

/// The first column of the grades at `path`, if that file exists.
fn read_program_names(path: &Path) -> Option<Vec<String>> {
    let mut reader = csv::Reader::from_path(path).ok()?;
    reader.records().map(|row| Some(unguard_formula(row.ok()?.get(0)?).to_owned())).collect()
}

impl Checked {
    /// `passed`, `failed`, `unverified` or `not_started`.
    pub fn get_result_name(&self) -> &'static str {
        match self.compute_status() {
            Some(RunStatus::Passed) => "passed",
            Some(RunStatus::Unsettled) => "unverified",
            Some(RunStatus::Failed) => "failed",
            None => "not_started",
        }
    }
}

/// Excel reads UTF-8 only after a byte-order mark. ASCII needs none, which spares other readers.
fn add_byte_order_mark(text: Vec<u8>) -> Vec<u8> {
    if text.is_ascii() { text } else { ["\u{FEFF}".as_bytes(), &text].concat() }
}

fn format_grades(all: &[Checked], puzzles: u64) -> Vec<u8> {
    let verdicts = || [Verdict::Unverified].into_iter().chain(Verdict::failures());
    let header = FIRST_COLUMNS.into_iter().chain(verdicts().map(Verdict::name)).chain(LAST_COLUMNS);
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header).expect("writing to memory");

    let no_grade = Grade::default();
    for checked in all {
        let grade = checked.grade.as_ref().unwrap_or(&no_grade);
        let tally = &grade.tally;
        let example = grade.find_smallest_example();
        let fault = match (&checked.grade, example) {
            (Err(problem), _) => problem.clone(),
            (_, Some(example)) => {
                format!("{}: {}", example.finding.verdict, example.fault())
            }
            _ => String::new(),
        };
        let counts = [puzzles, tally.passed(), tally.failed(), puzzles - tally.rows()];
        let counts =
            counts.into_iter().chain(verdicts().map(|verdict| tally.count_verdict(verdict)));

        let mut row =
            vec![checked.name.clone(), checked.get_result_name().to_owned(), join(grade.form, "")];
        row.extend(counts.map(|count| count.to_string()));
        row.extend([join(example.map(|example| &example.case), ""), fault]);
        let speed = grade.speed.unwrap_or_default();
        let numbers = [(speed.time_ns, 0), (speed.overhead_ns, 0), (speed.exponent, 2)]
            .map(|(value, digits)| value.map_or_default(|value| format!("{value:.digits$}")));
        let cells = row.iter().map(|cell| guard_formula(cell).into_owned()).chain(numbers);
        writer.write_record(cells).expect("writing to memory");
    }
    add_byte_order_mark(writer.into_inner().expect("writing to memory"))
}
