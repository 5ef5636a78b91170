//! `--solver`, in `sweep` and `compare`.

use std::fs;

use crate::{TestDirectory, assert_contains, programs::get_example_path};

const BARE: &str = "--no-timing --no-report";

/// The command that runs a program of `examples/`, quoted for a shell.
pub fn format_command(example: &str, arguments: &str) -> String {
    let path = get_example_path(example);
    format!("{} {arguments}", shlex::try_quote(path.to_str().unwrap()).unwrap())
}

pub fn format_option(name: &str, arguments: &str) -> String {
    format!("--solver {}", shlex::try_quote(&format!("{name}={arguments}")).unwrap())
}

pub fn format_sample_option(name: &str, options: &str, arguments: &str) -> String {
    format_option(name, &format!("{options} -- {}", format_command("sample_solver", arguments)))
}

pub fn format_json_option(name: &str, arguments: &str) -> String {
    let command = format_command("json_solver", arguments);
    format_option(name, &format!("--batch --protocol json -- {command}"))
}

/// The cells of `column` in the rows of `algorithm`. No cell before it may have a comma.
pub fn read_column(csv: &str, algorithm: &str, column: &str) -> Vec<String> {
    let mut rows = csv.lines().map(|line| Vec::from_iter(line.split(',')));
    let index = rows.next().unwrap().iter().position(|&heading| heading == column).unwrap();
    rows.filter(|row| row.contains(&algorithm)).map(|row| row[index].to_owned()).collect()
}

#[test]
fn sweep_verifies_each_program_in_every_mode() {
    let directory = TestDirectory::new();
    let solvers = [
        format_option("plain", &format_command("sample_solver", "states")),
        format_sample_option("kept", "--batch", "moves"),
        format_sample_option("many", "--multi-case", "cost"),
    ];
    let command = format!("sweep --max 4 --algorithms bfs {} {BARE} --out run", solvers.join(" "));
    assert_contains(&directory.assert_exit_code(0, &command), "All 200 answers were verified.");
    let results = directory.read("run/results.csv");
    for name in ["plain", "kept", "many"] {
        assert_eq!(read_column(&results, name, "moves"), read_column(&results, "bfs", "moves"));
    }
}

#[test]
fn sweep_attributes_each_fault_to_its_program() {
    let directory = TestDirectory::new();
    let solvers = [
        format_sample_option("right", "--batch", "cost"),
        format_sample_option("crashes", "--batch", "cost crash"),
        format_sample_option("hangs", "--batch --timeout 1.5", "cost hang"),
    ];
    let solvers = solvers.join(" ");
    let command = format!("sweep --capacities 3,5 --algorithms none {solvers} {BARE} --out run");
    assert_contains(&directory.assert_exit_code(1, &command), "index out of range");
    let results = directory.read("run/results.csv");
    assert_eq!(results.lines().count(), 1 + 3 * 5);
    for (name, verdict) in [("right", "optimal"), ("crashes", "crashed"), ("hangs", "timeout")] {
        let expected = ["optimal", "optimal", "optimal", verdict, "optimal"];
        assert_eq!(read_column(&results, name, "verdict"), expected);
    }
}

#[test]
fn shards_and_resume_notice_a_changed_program() {
    let directory = TestDirectory::new();
    let copy = directory.path("solver").with_extension(std::env::consts::EXE_EXTENSION);
    fs::copy(get_example_path("sample_solver"), &copy).unwrap();
    let sweep = format!("sweep --max 6 --solver 'mine=--batch -- ./solver cost' {BARE}");
    for output in ["--out whole", "--shard 1/2 --out one", "--shard 2/2 --out two"] {
        directory.assert_exit_code(0, &format!("{sweep} {output}"));
    }
    directory.assert_exit_code(0, "merge one two --out merged --no-report");
    assert_eq!(directory.read("merged/results.csv"), directory.read("whole/results.csv"));
    directory.assert_exit_code(0, &format!("{sweep} --resume --out whole"));

    let cause = "the arguments or files of --solver mine have changed";
    let with_other_arguments = sweep.replace("cost", "moves");
    directory.assert_usage_error(&format!("{with_other_arguments} --resume --out whole"), cause);
    fs::write(&copy, [fs::read(&copy).unwrap(), vec![0]].concat()).unwrap();
    directory.assert_usage_error(&format!("{sweep} --resume --out whole"), cause);
    directory.assert_exit_code(0, &format!("{sweep} --shard 2/2 --out later"));
    directory.assert_usage_error("merge one later --out mixed", cause);
}

#[test]
fn report_has_each_programs_exponent_and_counters() {
    let directory = TestDirectory::new();
    let solvers = [format_json_option("slow", "10 2"), format_json_option("fast", "1000 1")];
    let command = format!("sweep --max 4 --algorithms bfs {} --out run", solvers.join(" "));
    let sentence = "slow grows as n^2.0, and fast as n^1.0";
    assert_contains(&directory.assert_exit_code(0, &command), sentence);
    assert_contains(&directory.read("run/report.html"), sentence);
    for chart in ["expanded", "time", "scaling-time"] {
        let svg = directory.read(&format!("run/plots/{chart}.svg"));
        assert!(svg.contains("slow") && svg.contains("fast"), "{chart}");
    }
    let results = directory.read("run/results.csv");
    assert_eq!(read_column(&results, "slow", "expanded").last().unwrap(), "4");
}

#[test]
fn bare_yes_does_not_verify_a_requested_cost() {
    let solver = format_json_option("yes", "1 1");
    let command = format!("sweep --max 3 --minimize water {solver} {BARE}");
    assert_contains(&TestDirectory::new().assert_exit_code(4, &command), "unverified");
}

#[test]
fn limit_on_size_beyond_the_sweeps_puzzles_is_shown_but_not_graded() {
    let solver = format_json_option("small", "1 1 50");
    let command = format!("sweep --max 2 --algorithms none {solver}");
    let output = TestDirectory::new().assert_exit_code(0, &command);
    assert_contains(&output, "false_impossible");
    assert_contains(&output, "not graded");
}

#[test]
fn multi_case_json_reports_counters_and_time() {
    let command = format_command("json_solver", "7 1");
    let solver = format_option("many", &format!("--multi-case --protocol json -- {command}"));
    let command = format!("compare 5 3 --target 4 --algorithms none {solver} --format csv");
    let table = TestDirectory::new().assert_exit_code(0, &command);
    assert_eq!(
        ["expanded", "time_ns"].map(|it| read_column(&table, "many", it).concat()),
        ["5", "56"]
    );
}

#[test]
fn overhead_has_a_column_only_where_it_is_measured() {
    let directory = TestDirectory::new();
    let solvers = [format_sample_option("text", "", "cost"), format_json_option("json", "7 1")];
    let command = format!("compare 5 3 --target 4 --algorithms bfs {}", solvers.join(" "));
    let table = directory.assert_exit_code(0, &format!("{command} --format csv"));
    let has_overhead = |name| !read_column(&table, name, "overhead_ns")[0].is_empty();
    assert_eq!(["text", "json", "bfs"].map(has_overhead), [true, false, false]);
    assert_eq!(read_column(&table, "json", "time_ns"), ["56"]);
    for format in ["text", "markdown", "latex", "json", "svg", "html"] {
        let output = directory.assert_exit_code(0, &format!("{command} --format {format}"));
        assert_contains(&output, "json");
    }
}

#[test]
fn compare_explains_a_wrong_answer() {
    let directory = TestDirectory::new();
    let solver = format_sample_option("mine", "--answer cost", "cost crash");
    let output = directory.assert_exit_code(1, &format!("compare 3 5 --target 4 {solver}"));
    assert_contains(&output, "mine, crashed: ");
}

#[test]
fn invalid_solver_options_are_refused_before_any_output() {
    let directory = TestDirectory::new();
    for (options, cause) in [
        ("--solver mine", "write NAME=ARGS"),
        ("--solver =echo", "must not be empty"),
        ("--solver a,b=echo", "or have a comma"),
        ("--solver mine=", "ARGS is empty"),
        (r#"--solver "mine=echo 'a""#, "unclosed quote"),
        ("--solver 'mine=--max 3 -- echo'", "--max is not allowed in ARGS"),
        ("--solver 'mine=--judge uva571 -- echo'", "--judge is not allowed in ARGS"),
        ("--solver 'mine=--bogus -- echo'", "--bogus"),
        ("--solver 'mine=--protocol json --stdin {a} -- echo'", "--stdin is for text"),
        ("--solver 'mine=--stdin {a} -- echo'", "--solver mine"),
        ("--solver mine=./missing", "--solver mine"),
        ("--solver bfs=echo", "two solvers are called \"bfs\""),
        ("--algorithms none", "leaves nothing to run"),
    ] {
        directory.assert_usage_error(&format!("sweep --max 3 {options} --out run"), cause);
        assert!(!directory.path("run").exists(), "{options}");
    }
}

#[test]
#[ignore = "needs Python"]
fn python_function_is_timed_in_its_process_and_reports_counters() {
    let directory = TestDirectory::new();
    directory.write(
        "mine.py",
        "def plain(a, b, target):\n    return 6\n\
         def counted(a, b, target):\n    \
         return {'status': 'solved', 'cost': 6, 'expanded': 11, 'elapsed_ns': 1234}\n",
    );
    let table = directory.assert_exit_code(
        0,
        "compare 5 3 --target 4 --algorithms none --format csv \
         --solver 'plain=--python mine.py:plain' --solver 'text=--python mine.py:counted' \
         --solver 'strict=--protocol json --python mine.py:counted'",
    );
    assert!(!table.contains("overhead"), "{table}");
    for name in ["text", "strict"] {
        let cells =
            ["moves", "expanded", "time_ns"].map(|it| read_column(&table, name, it).concat());
        assert_eq!(cells, ["6", "11", "1234"]);
    }
}
