//! The program, run as its users run it.

mod check;
mod coursework;
mod drivers;
mod export;
mod gate;
mod hints;
mod interruptions;
mod judges;
mod manual;
mod one_puzzle;
mod overwriting;
mod own_solvers;
mod programs;
mod python;
#[cfg(unix)]
mod recipes;
mod reports;
#[cfg(unix)]
mod slurm;
mod submissions;
mod sweep;
#[cfg(target_os = "linux")]
mod terminal;
mod tuning;
mod unused_options;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// An empty directory to run commands in.
struct TestDirectory(tempfile::TempDir);

#[derive(Debug)]
struct CommandOutput {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl TestDirectory {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// `arguments` are split as a shell would split them.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_waterjug"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("PATH", &*programs::SEARCH_PATH);
        command
    }

    fn run(&self, arguments: &str) -> CommandOutput {
        Self::run_to_end(&mut self.command(arguments))
    }

    /// Runs a command under a `ulimit` option. Past a limit on size, a write fails as on a full disk.
    #[cfg(unix)]
    fn run_limited(&self, limit: &str, arguments: &str) -> CommandOutput {
        let script = format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_waterjug")]).current_dir(self.0.path());
        Self::run_to_end(&mut shell)
    }

    /// Runs `script` in a shell that has `waterjug` on its path, and stops at the first failure.
    #[cfg(unix)]
    fn run_script(&self, script: &str) -> CommandOutput {
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).env("PATH", &*programs::SEARCH_PATH).current_dir(self.0.path());
        Self::run_to_end(shell.env("HOME", self.0.path()))
    }

    fn run_to_end(command: &mut Command) -> CommandOutput {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        CommandOutput { code: output.status.code(), stdout, stderr }
    }

    /// Runs a command that must end with `code`, and returns its results.
    #[track_caller]
    fn assert_exit_code(&self, code: i32, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.code, Some(code), "{arguments}\n{}{}", output.stdout, output.stderr);
        output.stdout
    }

    /// Runs a command that must be refused, with `cause` in its message and no results.
    #[track_caller]
    fn assert_usage_error(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments);
        assert!(
            output.code == Some(2) && output.stdout.is_empty() && output.stderr.contains(cause),
            "{arguments}: {output:?}"
        );
    }
}

#[track_caller]
fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn get_repository_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Copies the files that are directly in one directory to another.
fn copy_files(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for file in
        fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
    {
        fs::copy(&file, to.join(file.file_name().unwrap())).unwrap();
    }
}
