//! `heuristics.csv` and `estimates.csv`: the audit of each of a sweep's heuristics.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use waterjug_model::Accumulator;
use waterjug_verify::{Audit, Counterexample};

use crate::{
    RunError,
    error::WithPath,
    guard_formula,
    layout::{ESTIMATES, HEURISTICS},
    unguard_formula,
};

/// A row of `heuristics.csv`. The fields are the columns, and [`Audit`] explains them.
#[derive(Default, Serialize, Deserialize)]
struct HeuristicRow {
    heuristic: String,
    puzzles: u64,
    inadmissible: u64,
    inconsistent: u64,
    solved: u64,
    suboptimal: u64,
    too_large: u64,
    states: u64,
    mean_ratio: Option<f64>,
    min_ratio: Option<f64>,
    max_ratio: Option<f64>,
    expression: String,
    overestimate: Option<String>,
    inconsistency: Option<String>,
}

/// A row of `estimates.csv`: one heuristic in the states at one true distance.
#[derive(Default, Serialize, Deserialize)]
struct EstimateRow {
    heuristic: String,
    distance: u128,
    states: u64,
    mean_estimate: Option<f64>,
    min_estimate: Option<f64>,
    max_estimate: Option<f64>,
}

pub(crate) fn to_files(audits: &[Audit]) -> [(String, Vec<u8>); 2] {
    let get_description = |example: &Option<Counterexample>| {
        example.as_ref().map(|example| example.description.clone())
    };
    let heuristics = audits.iter().map(|audit| HeuristicRow {
        heuristic: audit.heuristic.clone(),
        puzzles: audit.puzzles,
        inadmissible: audit.inadmissible,
        inconsistent: audit.inconsistent,
        solved: audit.solved,
        suboptimal: audit.suboptimal,
        too_large: audit.too_large,
        states: audit.ratio.count(),
        mean_ratio: audit.ratio.mean(),
        min_ratio: audit.ratio.min(),
        max_ratio: audit.ratio.max(),
        expression: guard_formula(&audit.expression).into_owned(),
        overestimate: get_description(&audit.overestimate),
        inconsistency: get_description(&audit.inconsistency),
    });
    let estimates = audits.iter().flat_map(|audit| {
        audit.by_distance.iter().map(|(&distance, estimates)| EstimateRow {
            heuristic: audit.heuristic.clone(),
            distance,
            states: estimates.count(),
            mean_estimate: estimates.mean(),
            min_estimate: estimates.min(),
            max_estimate: estimates.max(),
        })
    });
    [(HEURISTICS.to_owned(), to_csv(heuristics)), (ESTIMATES.to_owned(), to_csv(estimates))]
}

fn to_csv<Row: Default + Serialize>(rows: impl Iterator<Item = Row>) -> Vec<u8> {
    let mut rows = rows.peekable();
    // The library writes the header only with the first row, so a table with none borrows one.
    let placeholder = rows.peek().is_none().then(Row::default);
    let is_empty = placeholder.is_some();
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows.chain(placeholder) {
        writer.serialize(row).expect("writing to memory");
    }
    let bytes = writer.into_inner().expect("writing to memory");
    let header = bytes.split_inclusive(|&byte| byte == b'\n').next();
    header.filter(|_| is_empty).map(<[u8]>::to_vec).unwrap_or(bytes)
}

pub(crate) fn read(directory: &Path) -> Result<Vec<Audit>, RunError> {
    let restore = |count: u64, statistics: [Option<f64>; 3]| {
        let [mean, min, max] = statistics.map(Option::unwrap_or_default);
        Accumulator::from_parts(count, mean * count as f64, min, max)
    };
    let example = |description| Counterexample { description, case: None };
    let mut by_heuristic = BTreeMap::<String, BTreeMap<u128, _>>::new();
    for row in read_rows::<EstimateRow>(&directory.join(ESTIMATES))? {
        let estimates =
            restore(row.states, [row.mean_estimate, row.min_estimate, row.max_estimate]);
        by_heuristic.entry(row.heuristic).or_default().insert(row.distance, estimates);
    }
    let audit = |row: HeuristicRow| Audit {
        by_distance: by_heuristic.get(&row.heuristic).cloned().unwrap_or_default(),
        heuristic: row.heuristic,
        expression: unguard_formula(&row.expression).to_owned(),
        puzzles: row.puzzles,
        too_large: row.too_large,
        inadmissible: row.inadmissible,
        inconsistent: row.inconsistent,
        solved: row.solved,
        suboptimal: row.suboptimal,
        ratio: restore(row.states, [row.mean_ratio, row.min_ratio, row.max_ratio]),
        overestimate: row.overestimate.map(example),
        inconsistency: row.inconsistency.map(example),
    };
    Ok(read_rows(&directory.join(HEURISTICS))?.into_iter().map(audit).collect())
}

fn read_rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, RunError> {
    let rows = csv::Reader::from_path(path).with_path(path)?.into_deserialize();
    rows.collect::<Result<_, _>>().with_path(path)
}
