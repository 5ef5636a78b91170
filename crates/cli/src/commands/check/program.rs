//! The programs that the command line names.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use waterjug_answers::AnswerForm;
use waterjug_check::{JUDGES, MultiCase, OnlineJudge, Program, Protocol, PythonCall, Template};

use crate::args::{self, CommandLine, DialectArgs};

const DEFAULT_INTERPRETER: &str = if cfg!(windows) { "python" } else { "python3" };
pub const RUNNING_HEADING: &str = "Running the program";
const JUDGE_HEADING: &str = "As a contest's judge";
const FILE: &str = "{program}";
/// The options whose values `--judge` sets.
const FIXED_BY_JUDGE: [&str; 25] = [
    "protocol",
    "call",
    "stdin",
    "batch",
    "multi_case",
    "max_depth",
    "answer",
    "allow_suboptimal",
    "impossible",
    "possible",
    "state_pattern",
    "jug_names",
    "ignore_pattern",
    "impossible_exit",
    "jugs",
    "goal",
    "targets",
    "start",
    "rules",
    "minimize",
    "only",
    "moves",
    "puzzles",
    "with_zero",
    "with_large",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Encoding {
    /// --stdin in, and any usual spelling of an answer out
    Text,
    /// One JSON object in and one out, which may report counters and a time
    Json,
}

fn create_judge_parser() -> impl TypedValueParser<Value = &'static OnlineJudge> {
    PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name)).try_map(|name| {
        JUDGES.iter().find(|judge| judge.name == name).ok_or("it is not one of the possible values")
    })
}

#[derive(Debug, clap::Args)]
pub struct ProgramArgs {
    /// The form of the answers [default: settled from the first few]
    #[arg(long, value_name = "FORM", value_parser = args::create_enum_parser::<AnswerForm>())]
    pub answer: Option<AnswerForm>,

    /// Accept any legal plan, as for a DFS assignment
    #[arg(long)]
    pub allow_suboptimal: bool,

    /// The program and its arguments, in which {a}, {b}, … and {target} are replaced; no shell is involved
    #[arg(last = true, value_name = "PROGRAM", required_unless_present_any = ["python", "each"])]
    command: Vec<String>,

    /// Call a Python function, or Class.method, with the capacities and the target; with --call, just FILE
    #[arg(long, value_name = "FILE:FUNCTION", conflicts_with_all = ["command", "batch", "multi_case"])]
    python: Option<String>,

    /// Run these Python statements in FILE and judge the last expression, as in 'Jugs([{a}, {b}]).solve({target})'
    #[arg(long, value_name = "CODE", requires = "python", help_heading = RUNNING_HEADING)]
    call: Option<String>,

    /// The Python to run it with [default: python3, or python on Windows]
    #[arg(long, value_name = "PATH", requires = "python", help_heading = RUNNING_HEADING)]
    interpreter: Option<String>,

    /// Check each of these files in turn, as {program}, and write grades.csv
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with = "name")]
    each: Vec<String>,

    #[expect(
        clippy::doc_markdown,
        reason = "this is the help text, in which backticks would show"
    )]
    /// What the program reads, or the function's arguments: text with {a}, {b}, …, {capacities}, {target}, {target_a}, …, {goal},
    /// {start}, {rules}, {avoid}, {minimize} and \n [default: "{capacities} {target}"]
    #[arg(long, value_name = "TEMPLATE")]
    stdin: Option<String>,

    /// How puzzles and answers are written
    #[arg(long, value_enum, default_value = "text", help_heading = RUNNING_HEADING)]
    protocol: Encoding,

    /// Keep the program running: a line in and a line out for each puzzle
    #[arg(long, conflicts_with = "multi_case", help_heading = RUNNING_HEADING)]
    batch: bool,

    /// The program searches only this deep: its "no solution" means none so short, and a longer plan fails
    #[arg(long, value_name = "N", help_heading = RUNNING_HEADING)]
    pub max_depth: Option<u32>,

    /// How long one puzzle may take [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = args::parse_seconds, help_heading = RUNNING_HEADING)]
    timeout: Option<Duration>,

    /// The program's name in the results [default: its file's name]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new(), help_heading = RUNNING_HEADING)]
    name: Option<String>,

    /// Use this online judge's input, goal, output format and limits
    #[arg(long, value_name = "NAME", value_parser = create_judge_parser(), conflicts_with_all = FIXED_BY_JUDGE, help_heading = JUDGE_HEADING)]
    pub judge: Option<&'static OnlineJudge>,

    #[command(flatten)]
    multi_case: MultiCaseArgs,

    #[command(flatten)]
    dialect: DialectArgs,

    /// Read this exit code as "no solution"
    #[arg(long, value_name = "CODE", conflicts_with = "multi_case", value_parser = clap::value_parser!(u8).range(1..))]
    impossible_exit: Option<u8>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = JUDGE_HEADING)]
struct MultiCaseArgs {
    /// Give one process many puzzles and then the end of its input
    #[arg(long)]
    multi_case: bool,

    /// What it reads before the puzzles, with {count} for their number
    #[arg(long, value_name = "TEXT", requires = "multi_case", allow_hyphen_values = true)]
    header: Option<String>,

    /// What it reads after them, such as '0 0 0'
    #[arg(long, value_name = "TEXT", requires = "multi_case", allow_hyphen_values = true)]
    footer: Option<String>,

    /// The line that ends an answer, such as success, or '' for an empty one; may be repeated [default: an answer is one line]
    #[arg(long, value_name = "LINE", requires = "multi_case", allow_hyphen_values = true)]
    answer_end: Vec<String>,
}

impl ProgramArgs {
    pub fn has_submissions(&self) -> bool {
        !self.each.is_empty()
    }

    pub fn create_programs(&self) -> Result<Vec<Program>> {
        if self.protocol == Encoding::Json {
            let mut text_options = CommandLine(Vec::new());
            self.dialect.append_arguments(&mut text_options);
            text_options.option("--stdin", self.stdin.as_ref().filter(|_| self.python.is_none()));
            text_options.option("--impossible-exit", self.impossible_exit);
            if let Some(option) = text_options.0.first() {
                bail!("{option} is for text, and --protocol json fixes the format; leave one out");
            }
        }
        let mentions_file = self.command.iter().chain(&self.python).any(|word| word.contains(FILE));
        if !self.has_submissions() {
            ensure!(
                !mentions_file,
                "{FILE} stands for the files of --each; add those, or name the file itself"
            );
            return Ok(vec![self.create_program(None)?]);
        }
        let is_bare = self.command.is_empty() && self.python.is_none();
        ensure!(
            mentions_file || is_bare,
            "--each needs {FILE} where the file goes, as in --python {FILE}:solve or -- python3 {FILE}"
        );
        self.each.iter().map(|file| self.create_program(Some(file))).collect()
    }

    /// `file` is the program's file among those of `--each`.
    fn create_program(&self, file: Option<&str>) -> Result<Program> {
        let program = match self.get_python_target(file) {
            Some(python) => self.create_python_program(&python)?,
            None => self.create_command_program(file)?,
        };
        let input = self.judge.map(|judge| judge.input).or(self.stdin.as_deref());
        Ok(Program {
            name: self.name.clone().or(file.map(str::to_owned)).unwrap_or(program.name),
            uses_json: self.protocol == Encoding::Json,
            input: input.map(Template::input).transpose()?,
            timeout: self.timeout.unwrap_or(program.timeout),
            dialect: self.dialect.create_dialect(),
            form: self.judge.map(|judge| judge.form).or(self.answer),
            allow_suboptimal: self.judge.map_or(self.allow_suboptimal, |it| it.allows_suboptimal),
            impossible_exit: self.impossible_exit.map(i32::from),
            max_depth: self.max_depth,
            file: file.map(Into::into),
            judge: self.judge,
            ..program
        })
    }

    fn create_python_program(&self, python: &str) -> Result<Program> {
        let (path, call) = if let Some(code) = &self.call {
            let names_function = python.contains(".py:") && !Path::new(python).exists();
            ensure!(
                !names_function,
                "with --call, --python takes just the file; leave out :FUNCTION"
            );
            (python, PythonCall::Code(Template::code(code)))
        } else {
            let judge_function = self.judge.map(|judge| {
                judge.python_function.with_context(|| {
                    format!("{} runs a whole program; write -- {DEFAULT_INTERPRETER} FILE in place of --python", judge.name)
                })
            });
            let judge_function = judge_function.transpose()?;
            let (path, name) = python
                .rsplit_once(':')
                // In C:\jugs.py, the colon is a drive's.
                .filter(|(_, name)| !name.is_empty() && !name.contains(['/', '\\']))
                .or(judge_function.map(|name| (python, name)))
                .context("--python needs FILE:FUNCTION, such as jugs.py:solve, or else --call")?;
            (path, PythonCall::Function(name.to_owned()))
        };
        let interpreter =
            Template::literal(self.interpreter.as_deref().unwrap_or(DEFAULT_INTERPRETER));
        Ok(Program::new(
            &get_file_name(path),
            vec![interpreter],
            Protocol::Python { file: path.to_owned(), call },
        ))
    }

    fn create_command_program(&self, file: Option<&str>) -> Result<Program> {
        let protocol = if let Some(judge) = self.judge {
            judge.create_protocol()
        } else if self.batch {
            Protocol::Batch
        } else if self.multi_case.multi_case {
            let MultiCaseArgs { header, footer, answer_end, .. } = &self.multi_case;
            Protocol::MultiCase(MultiCase::new(header.clone(), footer.clone(), answer_end.clone())?)
        } else {
            Protocol::PerPuzzle
        };
        let words = self.list_arguments(file);
        // In `python3 jugs.py`, the script is the better name.
        let script = words[1..].iter().find(|word| Path::new(word).is_file()).unwrap_or(&words[0]);
        let template = |(word, path): (&str, String)| Template::argument_with(word, FILE, &path);
        let command = self.iter_arguments(file).map(template).collect();
        Ok(Program::new(&get_file_name(script), command, protocol))
    }

    /// Each word of the command, with the path that `{program}` stands for in it. With no command,
    /// the files of `--each` are the executables.
    fn iter_arguments(&self, file: Option<&str>) -> impl Iterator<Item = (&str, String)> {
        let file = file.unwrap_or(FILE);
        let words = self.command.iter().map(String::as_str);
        let words = words.chain(self.command.is_empty().then_some(FILE));
        words.enumerate().map(move |(index, word)| {
            // An executable with a bare file name would be looked for on the PATH.
            let directory = if index == 0 && word == FILE { "." } else { "" };
            (word, Path::new(directory).join(file).display().to_string())
        })
    }

    fn list_arguments(&self, file: Option<&str>) -> Vec<String> {
        self.iter_arguments(file).map(|(word, path)| word.replace(FILE, &path)).collect()
    }

    fn get_python_target(&self, file: Option<&str>) -> Option<String> {
        self.python.as_ref().map(|python| python.replace(FILE, file.unwrap_or(FILE)))
    }

    /// Adds the arguments that name the program at `index` again.
    pub fn append_arguments(&self, index: usize, command: &mut CommandLine) {
        let file = self.each.get(index).map(String::as_str);
        command.option("--judge", self.judge.map(|judge| judge.name));
        self.dialect.append_arguments(command);
        command.option("--impossible-exit", self.impossible_exit);
        command.option("--max-depth", self.max_depth);
        command.option("--stdin", &self.stdin);
        command.option("--timeout", self.timeout.map(|timeout| timeout.as_secs_f64()));
        command.option("--interpreter", &self.interpreter);
        command.option("--python", self.get_python_target(file));
        command.option("--call", &self.call);
        command.option("--protocol", (self.protocol == Encoding::Json).then_some("json"));
        command.flag("--batch", self.batch);
        command.flag("--multi-case", self.multi_case.multi_case);
        command.option("--header", &self.multi_case.header);
        command.option("--footer", &self.multi_case.footer);
        command.option("--answer-end", &self.multi_case.answer_end);
        if self.python.is_none() {
            command.0.extend(["--".to_owned()].into_iter().chain(self.list_arguments(file)));
        }
    }
}

fn get_file_name(path: &str) -> String {
    Path::new(path).file_name().map_or(path.to_owned(), |name| name.display().to_string())
}
