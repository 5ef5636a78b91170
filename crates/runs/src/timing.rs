//! `timing.csv`: how long each algorithm took on a sample of the puzzles.

use std::path::Path;

use waterjug_model::Status;
use waterjug_verify::Case;

use crate::{
    Manifest, RunError,
    cells::{CellBuffer, PuzzleFormat, push_text, unguard_formula},
    reader::CsvReader,
};

/// Waking a process can take this long, so no shorter solve is measured from outside it.
const MIN_RESOLUTION_NS: u64 = 200_000;

/// The columns that every format has.
const COLUMNS: [&str; 9] = [
    "algorithm",
    "status",
    "median_ns",
    "min_ns",
    "max_ns",
    "batch",
    "rounds",
    "rung",
    "peak_bytes",
];

/// One algorithm's time on one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    pub case: Case,
    pub algorithm: String,
    /// What it answered.
    pub status: Status,
    /// The time of one solve in the median round.
    pub median_ns: u64,
    /// The same in the fastest round.
    pub min_ns: u64,
    /// The same in the slowest round.
    pub max_ns: u64,
    /// The solves in one round.
    pub batch: u64,
    pub rounds: u64,
    /// In a scaling benchmark, the size of the puzzle's group.
    pub rung: Option<u64>,
    /// In a benchmark, the peak memory that one solve took.
    pub peak_bytes: Option<u64>,
    /// If the times were measured from outside a process: its time on a trivial puzzle, which they include.
    pub overhead_ns: Option<u64>,
}

impl Timing {
    /// Whether the solve is too short to be told from the overhead.
    pub fn is_dominated(&self) -> bool {
        is_dominated(self.median_ns, self.overhead_ns)
    }

    /// The median time without the overhead. Where that dominates, it is an upper bound.
    pub fn compute_solve_ns(&self) -> f64 {
        self.subtract_overhead(self.median_ns) as f64
    }

    /// As [`Self::compute_solve_ns`], for any round's `total_ns`.
    pub fn subtract_overhead(&self, total_ns: u64) -> u64 {
        let overhead_ns = self.overhead_ns.unwrap_or(0);
        let upper_bound = total_ns.min(get_resolution_ns(self.overhead_ns));
        total_ns.saturating_sub(overhead_ns).max(upper_bound).max(1)
    }
}

/// Whether a time of `total_ns`, which includes any `overhead_ns`, says little about the solve.
pub fn is_dominated(total_ns: u64, overhead_ns: Option<u64>) -> bool {
    total_ns.saturating_sub(overhead_ns.unwrap_or(0)) < get_resolution_ns(overhead_ns)
}

fn get_resolution_ns(overhead_ns: Option<u64>) -> u64 {
    overhead_ns.map_or(0, |overhead_ns| overhead_ns.max(MIN_RESOLUTION_NS))
}

/// The value that is `fraction` of the way through the sorted `values`, interpolating between
/// neighbours. `None` if there are none.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "an index in range")]
pub fn quantile(values: impl IntoIterator<Item = f64>, fraction: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    let position = values.len().checked_sub(1)? as f64 * fraction;
    let below = values[position.floor() as usize];
    let above = values[position.ceil() as usize];
    Some(below + (above - below) * position.fract())
}

pub(crate) fn to_csv(timings: &[Timing], manifest: &Manifest) -> Vec<u8> {
    let mut puzzle = PuzzleFormat::new(manifest);
    let header = format!("{},{}", puzzle.format_header(), COLUMNS.join(","));
    let mut text = format!("{header},overhead_ns,overhead_dominates\n").into_bytes();
    let mut buffer = CellBuffer::default();
    for timing in timings {
        text.extend(puzzle.format_cells(&timing.case));
        push_text(&mut text, &timing.algorithm);
        let mut cells = buffer.start();
        cells.push_text(timing.status.name());
        let counts = [timing.median_ns, timing.min_ns, timing.max_ns, timing.batch, timing.rounds];
        cells.push_numbers(counts.map(Some).into_iter().chain([timing.rung, timing.peak_bytes]));
        cells.push_numbers([timing.overhead_ns]);
        cells.push_text(&timing.overhead_ns.map_or_default(|_| timing.is_dominated().to_string()));
        text.extend(cells.into_bytes());
        text.pop();
        text.push(b'\n');
    }
    text
}

pub(crate) fn read(path: &Path) -> Result<Vec<Timing>, RunError> {
    let mut file = CsvReader::open(path)?;
    let [algorithm, status, median, min, max, batch, rounds, rung, peak] =
        file.find_columns(COLUMNS)?;
    let overhead = file.find_column("overhead_ns");
    let mut timings = Vec::new();
    while file.advance()? {
        timings.push(Timing {
            case: file.case().clone(),
            algorithm: unguard_formula(file.get_text(algorithm)).to_owned(),
            status: file.parse(status)?,
            median_ns: file.parse(median)?,
            min_ns: file.parse(min)?,
            max_ns: file.parse(max)?,
            batch: file.parse(batch)?,
            rounds: file.parse(rounds)?,
            rung: file.parse_optional(rung)?,
            peak_bytes: file.parse_optional(peak)?,
            overhead_ns: file.parse_optional(overhead)?,
        });
    }
    Ok(timings)
}
