//! The failures of a sweep, by kind.

use std::collections::BTreeMap;

use waterjug_verify::{Case, Finding, ResultRow, Verdict};

/// For each algorithm and failing verdict: the number of rows, and the smallest example.
#[derive(Clone, Debug, Default)]
pub struct Failures(BTreeMap<(usize, Verdict), (u64, ResultRow)>);

impl Failures {
    /// Counts `finding` if it is a failure. Tells whether it is now the example of its kind.
    #[inline]
    pub fn add(&mut self, case: &Case, finding: &Finding) -> bool {
        finding.verdict.is_failure() && self.add_many(1, case, finding)
    }

    fn add_many(&mut self, count: u64, case: &Case, finding: &Finding) -> bool {
        let create_row = || ResultRow { case: case.clone(), finding: finding.clone() };
        let key = (finding.algorithm, finding.verdict);
        let (total, example) = self.0.entry(key).or_insert_with(|| (0, create_row()));
        let is_example = *total == 0 || case.get_example_key() < example.case.get_example_key();
        *total += count;
        if is_example {
            *example = create_row();
        }
        is_example
    }

    /// Counts all the failures of `other`.
    pub fn merge(&mut self, other: &Self) {
        for (count, example) in other.iter() {
            self.add_many(*count, &example.case, &example.finding);
        }
    }

    /// The count and the example of each kind.
    pub fn iter(&self) -> impl Iterator<Item = &(u64, ResultRow)> {
        self.0.values()
    }
}
