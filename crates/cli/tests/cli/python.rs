//! `check` on Python functions and scripts. These need Python, so they run only when asked for.

use crate::{TestDirectory, assert_contains, copy_files, get_repository_root};

/// A directory with the example solver as `jugs.py`.
fn create_directory() -> TestDirectory {
    let directory = TestDirectory::new();
    copy_files(&get_repository_root().join("examples"), &directory.path(""));
    directory
}

/// Checks a function `solve` that runs `body` with the best plan in `p`, and returns the report.
#[track_caller]
fn check_body(directory: &TestDirectory, code: i32, preamble: &str, body: &str) -> String {
    let source = format!(
        "import jugs\n{preamble}\ndef solve(*puzzle):\n    p = jugs.solve(*puzzle)\n    {body}\n"
    );
    directory.write("mine.py", source);
    directory.assert_exit_code(code, "check --python mine.py:solve --capacities 4..5,2..3")
}

#[test]
#[ignore = "needs Python"]
fn default_puzzles_catch_every_planted_bug() {
    let directory = TestDirectory::new();
    copy_files(&get_repository_root().join("crates/cli/tests/data/solvers"), &directory.path(""));
    let check = |bug: &str| {
        format!(
            "check --python planted_bugs.py --call 'solve({{a}}, {{b}}, {{target}}, \"{bug}\")'"
        )
    };
    directory.assert_exit_code(0, &check("none"));
    let bugs = [
        ("illegal", "pour overflows"),
        ("illegal", "pour ignores what is there"),
        ("illegal", "pour uses the wrong capacity"),
        ("illegal", "pour forgets to subtract"),
        ("illegal", "swaps the jugs"),
        ("illegal", "sorts the jugs"),
        ("illegal", "path reversed"),
        ("illegal", "labels one step late"),
        ("suboptimal", "no pour B A"),
        ("suboptimal", "no fill B"),
        ("suboptimal", "no empty A"),
        ("suboptimal", "fill empties the other"),
        ("suboptimal", "empties both at once"),
        ("suboptimal", "stack for queue"),
        ("suboptimal", "goal only in A"),
        ("suboptimal", "goal needs the other empty"),
        ("suboptimal", "start is never a goal"),
        ("suboptimal", "last state twice"),
        ("suboptimal", "states counted as moves"),
        ("false_impossible", "key x*10+y"),
        ("false_impossible", "key of the sum"),
        ("false_impossible", "key without order"),
        ("false_impossible", "key of four bits"),
        ("false_impossible", "depth cap 10"),
        ("false_impossible", "depth cap 50"),
        ("false_impossible", "gives up after 100 states"),
        ("false_impossible", "needs coprime jugs"),
        ("false_impossible", "target must fit both"),
        ("false_impossible", "target must be below the larger"),
        ("false_impossible", "equal jugs are hopeless"),
        ("false_possible", "says yes by parity"),
        ("false_possible", "says yes by the gcd alone"),
        ("false_possible", "zero for impossible"),
        ("missed_goal", "goal in total too"),
        ("missed_goal", "last state dropped"),
        ("miscounted", "count one short"),
        ("crashed", "table of 32 by 32"),
    ];
    let is_missed = |(verdict, bug): &(&str, &str)| {
        !directory.run(&check(bug)).stdout.contains(&format!("\n{verdict} × "))
    };
    assert_eq!(bugs.into_iter().filter(is_missed).collect::<Vec<_>>(), []);
}

#[test]
#[ignore = "needs Python"]
fn whatever_a_function_returns_is_judged_whole() {
    let directory = create_directory();
    let preamble = "from collections import namedtuple\nfrom dataclasses import dataclass\n\
        Result = namedtuple('Result', 'path cost')\n\
        @dataclass\nclass Record:\n    path: object\n    nodes: int = 12\n\
        class Node:\n    def __init__(self, state, parent=None):\n        self.state, self.parent, self.cost = state, parent, 0\n\
        class Flag:\n    def __init__(self, value):\n        self.tolist = lambda: value\n\
        explored, elapsed = 12, 0.5";
    for right in [
        "(len(p) - 1, p) if p else (-1, [])",
        "(len(p), p) if p else (0, None)",
        "p, explored, elapsed",
        "p, {(0, 0), (1, 1)}",
        "{'found': bool(p), 'path': p or []}",
        "bool(p), len(p or []) - 1",
        "p and tuple(p)",
        "iter(p or [])",
        "Result(p, len(p) - 1 if p else 0)",
        "Record(path=p)",
        "p and [Node(state, Node(None)) for state in p]",
        "p and [(float(x), float(y)) for x, y in p]",
        "float(len(p) - 1) if p else float('inf')",
        "Flag(bool(p))",
    ] {
        check_body(&directory, 0, preamble, &format!("return {right}"));
    }
    for (wrong, verdict) in [
        ("(len(p) + 41, p) if p else (-1, [])", "miscounted"),
        ("p and (p, 99)", "miscounted"),
        ("p and {'steps': 999, 'path': p}", "miscounted"),
        ("p and {'path': p, 'depth': 99}", "miscounted"),
        ("Result(p, 99)", "miscounted"),
        ("p and [('empty B', state) for state in p[1:]]", "illegal"),
        ("False, p", "false_impossible"),
        ("p, explored, 0.5", "unreadable"),
    ] {
        assert_contains(
            &check_body(&directory, 1, preamble, &format!("return {wrong}")),
            &format!("\n{verdict} × "),
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn function_that_always_returns_none_is_judged_by_what_it_prints() {
    let directory = create_directory();
    let report = check_body(&directory, 0, "", "print(*(p or ['Решения нет']), sep='\\n')");
    assert_contains(&report, "what it prints was judged");
    check_body(&directory, 1, "", "print(p and p[:-1])");
    check_body(&directory, 0, "", "print((9, 9), 'steps: 3'); return p");
    assert_contains(&check_body(&directory, 1, "", "pass"), "false_impossible");
}

#[test]
#[ignore = "needs Python"]
fn pass_says_what_it_did_not_judge() {
    let directory = create_directory();
    let report = check_body(&directory, 0, "", "print(p and p[:-1]); return bool(p)");
    assert_contains(&report, "The function also prints");
    directory.assert_exit_code(1, "check --python mine.py --call '_ = solve({a}, {b}, {target})'");
    let report = check_body(&directory, 1, "", "print(p); p and print('N =', 99)");
    assert_contains(&report, "unreadable × ");
}

#[test]
#[ignore = "needs Python"]
fn banner_only_output_is_an_empty_plan() {
    let directory = create_directory();
    let steps = "print(*(p[1:] if p else ['impossible']), sep='\\n')";
    check_body(&directory, 0, "", &format!("print('Measuring', puzzle[2], 'litres'); {steps}"));
    let report =
        check_body(&directory, 1, "", &format!("puzzle[2] or print('Bad target'); {steps}"));
    assert_contains(&report, "add --possible 'Bad target'");
}

#[test]
#[ignore = "needs Python"]
fn each_puzzle_gets_fresh_globals() {
    let directory = create_directory();
    directory.write("helper.py", "CALLS = []\n");
    let once = "once.CALLS.append(1); used.append(1); return p if once.CALLS == used == [1] and fresh() else None";
    let preamble = "import helper as once\nused = []\ndef fresh(calls=[]):\n    calls.append(1)\n    return calls == [1]";
    check_body(&directory, 0, preamble, once);
    check_body(&directory, 0, &format!("{preamble}\nimport time\ntime.sleep(0.1)"), once);
}

#[test]
#[ignore = "needs Python"]
fn call_reaches_constructors_globals_and_input() {
    let directory = create_directory();
    directory.write("mine.py", "import jugs\nclass Puzzle:\n    def __init__(self, sizes):\n        self.sizes = sizes\n    def answer(self, t):\n        return jugs.solve(*self.sizes, t)\ndef from_globals():\n    return jugs.solve(A, B, T)\ndef main():\n    print(jugs.solve(int(input()), int(input()), int(input())))\n");
    let check = |options: &str| format!("check --max 2 --python mine.py {options}");
    directory.assert_exit_code(0, &check("--call 'Puzzle([{capacities}]).answer({target})'"));
    directory.assert_exit_code(0, &check("--call 'A, B, T = {a}, {b}, {target}; from_globals()'"));
    directory.assert_exit_code(0, &check(r"--call 'main()' --stdin '{a}\n{b}\n{target}'"));
    directory
        .assert_usage_error(&check("--call 'Puzzle([{a}, {b}]).answer({target}'"), "SyntaxError");
    directory
        .assert_usage_error(&check("--call 'Puzzle([{a}, {b}]).answer(4)'"), "put {target} in");
    directory.assert_usage_error(&check(""), "or else --call");
    assert_contains(
        &directory.assert_exit_code(1, "check --python mine.py:from_globals"),
        "--call says how",
    );
}

#[test]
#[ignore = "needs Python"]
fn loader_handles_packages_and_partial_loads() {
    let directory = create_directory();
    for shadow in ["numbers.py", "json.py", "ast.py"] {
        directory.write(shadow, "raise SystemExit('shadowed')\n");
    }
    for name in ["course/lab", "loose"] {
        copy_files(&get_repository_root().join("examples"), &directory.path(name));
        directory.write(&format!("{name}/mine.py"), "from .jugs import solve\n");
    }
    directory.write("course/__init__.py", "");
    directory.write("course/lab/__init__.py", "");
    directory.write("course/lab/absolute.py", "from course.lab.jugs import solve\n");
    for file in ["jugs.py", "course/lab/mine.py", "course/lab/absolute.py", "loose/mine.py"] {
        directory.assert_exit_code(0, &format!("check --max 1 --python {file}:solve"));
    }
    directory.write("asks.py", "a = int(input())\nfrom jugs import solve\n");
    directory.assert_usage_error("check --python asks.py:solve", "cut short at line 1 by input()");
    directory.write("asks.py", "from jugs import solve\nprint('hi')\ninput()\n");
    assert_contains(
        &directory.assert_exit_code(0, "check --python asks.py:solve"),
        "cut short at line 3 by input()",
    );
    directory.assert_usage_error("check --python jugs.py:slove", "defines no slove; it has: solve");
}

#[test]
#[ignore = "needs Python"]
fn functions_are_graded_and_scripts_timed() {
    let directory = create_directory();
    directory.write("raises.py", "def solve(a, b, t):\n    return 1 // t and None\n");
    directory.write("typo.py", "def solve(:\n");
    directory.write("leet.py", "import jugs\nclass Solution:\n    def can(self, a, b, t):\n        return bool(jugs.solve(a, b, t))\n");
    directory.assert_exit_code(0, "check --python leet.py:Solution.can");
    directory.assert_exit_code(0, "check --batch --out run -- python3 jugs.py");
    assert_contains(&directory.read("run/report.html"), "Process overhead is subtracted");

    directory
        .assert_exit_code(2, "check --python {program}:solve --each typo.py jugs.py raises.py");
    let grades = directory.read("grades.csv");
    for row in ["typo.py,not_started,", "jugs.py,passed,states,", "raises.py,failed,"] {
        assert_contains(&grades, row);
    }
    assert_contains(
        &directory.assert_exit_code(1, "check --python raises.py:solve"),
        "by zero (line 2)",
    );
}

#[test]
#[ignore = "needs Python"]
fn module_may_replace_or_close_stdout() {
    let directory = create_directory();
    for preamble in [
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.detach())",
        "import sys\nsys.stdout = open(sys.stdout.fileno(), 'w', encoding='utf-8')",
        "import sys\nsys.stdout.reconfigure(encoding='utf-8')",
    ] {
        check_body(&directory, 0, preamble, "print('solving'); return p");
        check_body(&directory, 0, preamble, "print(p or 'impossible')");
        check_body(&directory, 1, preamble, "print(p and p[:-1])");
    }
    check_body(&directory, 0, "import sys\nsys.stdout.close()", "return p");
}

#[test]
#[ignore = "needs Python"]
fn function_may_use_multiprocessing_with_any_start_method() {
    let directory = create_directory();
    let preamble = "import multiprocessing\ndef identity(value):\n    return value";
    for method in if cfg!(unix) { &["spawn", "fork", "forkserver"][..] } else { &["spawn"] } {
        let pool = format!("multiprocessing.get_context('{method}').Pool(1)");
        let source = format!(
            "import jugs\n{preamble}\ndef solve(*puzzle):\n    with {pool} as pool:\n        return pool.apply(identity, [jugs.solve(*puzzle)])\n"
        );
        directory.write("mine.py", source);
        directory
            .assert_exit_code(0, "check --python mine.py:solve --capacities 5,3 --targets 3..4");
    }
}

#[test]
#[ignore = "needs Python"]
fn labelled_tuple_is_a_state() {
    let body = "return p and [('mossa' if i else 'inizio', *state) for i, state in enumerate(p)]";
    check_body(&create_directory(), 0, "", body);
}

#[test]
#[ignore = "needs Python"]
fn jug_names_must_not_change_from_one_puzzle_to_the_next() {
    let directory = create_directory();
    let preamble = "def name(old, new, names):\n    rises = [n for n, x, y in zip(names, old, new) if y > x]\n    \
        falls = [n for n, x, y in zip(names, old, new) if y < x]\n    \
        return ' '.join(['pour' if rises and falls else 'fill' if rises else 'empty', *falls, *rises])";
    let create_body = |names: &str| {
        format!("return p and [(name(old, new, {names}), new) for old, new in zip(p, p[1:])]")
    };
    check_body(&directory, 0, preamble, &create_body("'AB'"));
    let report =
        check_body(&directory, 1, preamble, &create_body("'AB' if puzzle[0] == 4 else 'BA'"));
    assert_contains(&report, "illegal × ");
}

#[test]
fn missing_interpreter_names_the_option() {
    let directory = create_directory();
    directory.assert_usage_error(
        "check --python jugs.py:solve --interpreter no-python",
        "--interpreter",
    );
}
