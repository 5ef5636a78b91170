use std::path::PathBuf;

use waterjug_model::Jug;

#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    #[error("cannot start {program}: {problem}")]
    CannotStart { program: String, problem: String },
    #[error(
        "the puzzles differ in their {what}, which is not passed to the program; put {placeholder} in --stdin, --call or its arguments, or check one kind of puzzle at a time"
    )]
    MissingPlaceholder { what: String, placeholder: String },
    #[error(
        "{{{0}}} stands for a jug that some of the puzzles lack; use {{capacities}}, or set --jugs"
    )]
    NoSuchJug(String),
    #[error("{{target_{}}} stands for a level of jug {jug}, which the target {goal} does not give; add --goal state, or use {{target}}", jug.capacity_name())]
    NoTargetLevel { jug: Jug, goal: String },
    #[error(
        "--stdin has {{{0}}}, which means nothing; use {{a}}, {{b}}, …, {{capacities}}, {{target}}, {{target_a}}, …, {{goal}}, {{start}}, {{rules}}, {{avoid}} or {{minimize}}"
    )]
    UnknownPlaceholder(String),
    #[error("{{{0}}} means nothing before or after the puzzles; use {{count}} for their number")]
    UnknownFramePlaceholder(String),
    #[error(
        "a program that gets many puzzles cannot get one in its arguments; move the placeholders to --stdin"
    )]
    PuzzleInArguments,
    #[error("{0} is a built-in algorithm's name; choose another with --name")]
    NameTaken(String),
    #[error("{0} exists; add --overwrite to replace it, or choose another --out")]
    GradesExist(PathBuf),
    #[error(
        "{0} holds other files; choose an empty or new directory for --out, or add --overwrite"
    )]
    BatchDirectoryInUse(PathBuf),
    #[error("{0} holds a run that is not of this class; move it, or choose another --out")]
    ForeignRun(PathBuf),
    #[error("there is no file {0}, so the earlier grades were kept; correct --each")]
    MissingSubmission(PathBuf),
    #[error("none of the programs could be started, so the earlier grades were kept")]
    NoneStarted,
    #[error(
        "{0} is not a JUnit report from waterjug, or has been edited: it does not end with its checksum; move it, or choose another file for --junit"
    )]
    ForeignJunit(PathBuf),
    #[error(transparent)]
    Dialect(#[from] waterjug_answers::DialectError),
    #[error(transparent)]
    Run(#[from] waterjug_runs::RunError),
}
