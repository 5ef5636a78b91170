//! The programs in `examples/` that the tests give to `check`.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use crate::get_repository_root;

/// They are built here, since Cargo does not build examples for a single test. Where there is no
/// compiler, as under Wine, `BUILT_EXAMPLES` names a directory that has them.
static DIRECTORY: LazyLock<PathBuf> =
    LazyLock::new(|| env::var_os("BUILT_EXAMPLES").map_or_else(build_examples, PathBuf::from));

fn build_examples() -> PathBuf {
    let directory = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("examples");
    for source in ["sample_solver.rs", "json_solver.rs", "echo.rs"] {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition", "2024", "--out-dir"]).arg(&directory);
        let status =
            rustc.arg(get_repository_root().join("crates/cli/examples").join(source)).status();
        assert!(status.unwrap().success());
    }
    directory
}

pub fn get_example_path(name: &str) -> PathBuf {
    DIRECTORY.join(name).with_extension(env::consts::EXE_EXTENSION)
}

pub fn get_sample_solver() -> PathBuf {
    get_example_path("sample_solver")
}

/// A value for `PATH` with `waterjug`, an `echo`, and any Python ahead of a version manager's shim.
/// A shim can take ten times as long to start, and it is started for each puzzle.
pub static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let waterjug = Path::new(env!("CARGO_BIN_EXE_waterjug")).parent().map(Path::to_owned);
    let echo = cfg!(windows).then(|| DIRECTORY.clone());
    let first = [waterjug, echo, find_python_directory()].into_iter().flatten();
    env::join_paths(first.chain(env::split_paths(&env::var_os("PATH").unwrap_or_default())))
        .unwrap()
});

fn find_python_directory() -> Option<PathBuf> {
    let arguments = ["-c", "import os, sys; print(end=os.path.dirname(sys.executable))"];
    let output = Command::new("python3").args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap().into())
}
