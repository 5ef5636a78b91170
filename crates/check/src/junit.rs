//! A report for CI and autograders: a suite for each program, and a test for each puzzle.

use std::{fs, path::Path, time::Duration};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use waterjug_runs::{compute_checksum, is_file, replace_file};
use waterjug_verify::Case;

use crate::{CheckError, Checked, grade::CaseResult};

const REPORT_NAME: &str = "waterjug check";

/// The last line of a report, which records the checksum of the `xml` before it. A report can go in
/// any directory, so it carries its checksum itself.
fn format_checksum_comment(xml: &str) -> String {
    format!("<!-- waterjug checksum {} -->\n", compute_checksum(xml.as_bytes()))
}

/// Fails unless the file at `path` is absent or empty, or matches its recorded checksum.
pub(crate) fn ensure_replaceable(path: &Path) -> Result<(), CheckError> {
    let is_unmodified = |text: String| {
        let (xml, comment) = text.split_at(text.rfind("<!--").unwrap_or(0));
        text.is_empty() || comment == format_checksum_comment(xml)
    };
    let is_replaceable = !is_file(path)? || fs::read_to_string(path).is_ok_and(is_unmodified);
    is_replaceable.ok_or_else(|| CheckError::ForeignJunit(path.to_owned()))
}

pub(crate) fn write(path: &Path, all: &[Checked], cases: &[Case]) -> Result<(), CheckError> {
    let mut report = Report::new(REPORT_NAME);
    report.add_test_suites(all.iter().map(|checked| create_suite(checked, cases)));
    report.set_time(report.test_suites.iter().filter_map(|suite| suite.time).sum());
    let xml = report.to_string().expect("writing to memory");
    // The library lets these two through, and XML forbids them.
    let xml = xml.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}");
    // The check itself may have written a file of this name since it began.
    ensure_replaceable(path)?;
    Ok(replace_file(path, (xml.clone() + &format_checksum_comment(&xml)).as_bytes())?)
}

fn create_suite(checked: &Checked, cases: &[Case]) -> TestSuite {
    let mut suite = TestSuite::new(&checked.name);
    let mut add = |title: String, status, elapsed| {
        let mut test = TestCase::new(title, status);
        // Jenkins splits a class name at its last dot.
        test.set_classname(checked.name.replace('.', "_")).set_time(elapsed);
        suite.add_test_case(test);
    };
    match &checked.grade {
        Ok(grade) => {
            for (index, case) in cases.iter().enumerate() {
                let result = grade.results.get(index);
                let elapsed = result.map_or_default(|result| result.elapsed);
                add(case.to_string(), create_status(result), elapsed);
            }
        }
        Err(problem) => {
            let error = TestCaseStatus::non_success(NonSuccessKind::Error);
            let status = with_reason(error, "not_started", problem);
            add("the program starts".to_owned(), status, Duration::ZERO);
        }
    }
    suite.set_time(suite.test_cases.iter().filter_map(|test| test.time).sum());
    suite
}

fn create_status(result: Option<&CaseResult>) -> TestCaseStatus {
    let skipped = TestCaseStatus::skipped();
    let failure = TestCaseStatus::non_success(NonSuccessKind::Failure);
    match result.map(|result| (result.verdict, &result.explanation)) {
        Some((verdict, _)) if verdict.is_pass() => TestCaseStatus::success(),
        Some((verdict, Some(reason))) => with_reason(failure, verdict.name(), reason),
        Some((verdict, None)) => {
            with_reason(skipped, verdict.name(), "the answer was not verified")
        }
        None => with_reason(skipped, "not_tried", "the check stopped early"),
    }
}

/// Some viewers show an element's message, and others, such as GitLab, only its content.
fn with_reason(mut status: TestCaseStatus, kind: &str, reason: &str) -> TestCaseStatus {
    status.set_type(kind).set_message(reason).set_description(format!("{kind}: {reason}"));
    status
}
