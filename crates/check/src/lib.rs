//! Checks solvers that are programs of their own, in any language.
//!
//! A [`Program`] says how to start one and how to talk to it. An [`Assignment`] asks one or more of
//! them its puzzles, reads what they print, has each answer verified, and writes the files that
//! were asked for.
//!
//! ```
//! # #[cfg(unix)] {
//! use waterjug_check::{Assignment, Program, Protocol, Template};
//! use waterjug_model::Puzzle;
//! use waterjug_verify::Case;
//!
//! let cases = vec![Case::new(Puzzle::classic(&[5, 3], 4)?, None)];
//! let command = vec![Template::argument("echo"), Template::argument("6")];
//! let program = Program::new("always six", command, Protocol::PerPuzzle);
//! let checked = Assignment::new(cases).check(&[program], &mut ())?;
//! assert_eq!(checked[0].grade.as_ref().unwrap().tally.passed(), 1);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod assignment;
mod check;
mod error;
mod feedback;
mod grade;
mod grader;
mod hint;
mod identity;
mod input;
mod judges;
mod jug_names;
mod junit;
mod memory;
mod multi_case;
mod placeholders;
mod process;
mod process_group;
mod program;
mod python;
mod reading;
mod runner;
mod session;
mod shell;
mod speed;
mod stderr;
mod submissions;
mod template;

pub use assignment::{Assignment, Checked, Observer, RunOutput};
pub use error::CheckError;
pub use feedback::format_headline;
pub use grade::{Example, Grade};
pub use judges::{JUDGES, OnlineJudge};
pub use multi_case::MultiCase;
pub use process_group::kill_programs_on_signal;
pub use program::{Program, Protocol};
pub use python::PythonCall;
pub use reading::MAX_CASES_SEARCHED;
pub use runner::ProgramRunner;
pub use shell::format_arguments;
pub use submissions::SubmissionBatch;
pub use template::Template;
