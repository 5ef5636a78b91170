use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error(transparent)]
    Run(#[from] waterjug_runs::RunError),
    #[error("{0} holds another run; choose another directory for --out")]
    AnotherRun(PathBuf),
    #[error("{0} holds files that are not a report's; choose an empty or new directory for --out")]
    Foreign(PathBuf),
    #[error("{0} holds a report; choose another directory, or add --overwrite to replace it")]
    Occupied(PathBuf),
    #[error("the run has no algorithm {name:?}; it has {known}")]
    NoSuchAlgorithm { name: String, known: String },
    #[error(transparent)]
    Draw(#[from] waterjug_charts::DrawError),
    #[error("cannot write the page: {0}")]
    Page(#[from] askama::Error),
}
