//! `--output`, and the files from which a document is made.

use std::fs;

use crate::{TestDirectory, assert_contains};

const COMMANDS: [(&str, &str); 5] = [
    ("solve 5 3 --target 4", "txt json csv md tex kum svg png pdf"),
    (
        "compare 5 3 --target 4 --no-timing --algorithms bfs,ucs",
        "txt csv json md tex svg png pdf html",
    ),
    ("graph 3 2 --target 1", "txt csv md tex dot svg png pdf"),
    ("graph 3 2 --target 1 --tree", "txt csv md tex dot svg png pdf"),
    ("amounts 9 6", "txt csv md tex"),
];

#[test]
fn extension_chooses_the_format() {
    let directory = TestDirectory::new();
    for (index, (command, extensions)) in COMMANDS.into_iter().enumerate() {
        for extension in extensions.split(' ') {
            let name = format!("out/{index}.{extension}");
            assert_eq!(directory.assert_exit_code(0, &format!("{command} --output {name}")), "");
            let bytes = fs::read(directory.path(&name)).unwrap();
            let format = match extension {
                "png" | "pdf" => {
                    assert!(bytes[1..4].eq_ignore_ascii_case(extension.as_bytes()), "{name}");
                    continue;
                }
                "txt" => "text",
                "md" => "markdown",
                "tex" => "latex",
                "kum" => "kumir",
                same => same,
            };
            assert_eq!(
                bytes,
                directory.assert_exit_code(0, &format!("{command} --format {format}")).as_bytes(),
                "{name}"
            );
        }
    }
    assert_contains(
        &directory.read("out/0.md"),
        "| step | move | amount | A | B |\n| ---: | --- | ---: | ---: | ---: |\n| 0 | start |",
    );
    assert_contains(&directory.read("out/4.tex"), "6 & 1 \\\\");
}

#[test]
fn existing_file_needs_overwrite_and_survives_a_failure() {
    let directory = TestDirectory::new();
    directory.write("plan.csv", "mine");
    directory.assert_usage_error("solve 5 3 --target 4 --output plan.csv", "--overwrite");
    directory.assert_usage_error(
        "solve 100003 99991 --target 5 --output plan.csv --overwrite",
        "--all-steps",
    );
    directory.assert_exit_code(3, "solve 6 4 --target 3 --output plan.csv --overwrite");
    assert_eq!(directory.read("plan.csv"), "mine");
    directory.assert_exit_code(0, "solve 5 3 --target 4 --output plan.csv --overwrite");
    assert_contains(&directory.read("plan.csv"), "1,fill A,5,5,0");
    assert_eq!(fs::read_dir(directory.path("")).unwrap().count(), 1);
}

#[test]
fn output_named_hyphen_is_stdout() {
    let directory = TestDirectory::new();
    let table = directory.assert_exit_code(0, "amounts 9 6 --format csv --output -");
    assert_contains(&table, "amount,moves\n");
    assert!(!directory.path("-").exists());
}

#[test]
fn unclear_format_is_refused() {
    let directory = TestDirectory::new();
    directory.assert_usage_error("amounts 9 6 --output a.png", "end it in .txt, .csv, .md, .tex");
    directory.assert_usage_error(
        "solve 5 3 --target 4 --format csv --output a.json",
        "leave out --format",
    );
    directory.assert_usage_error("solve 5 3 --target 4 --format png", "add --output");
    directory.assert_usage_error(
        "solve 1000003 1000001 --target 500000 --all-steps --output a.tex",
        "write it as CSV",
    );
    directory.assert_exit_code(0, "solve 5 3 --target 4 --format csv --output plan.dat");
}

#[test]
fn text_file_has_the_rules_and_the_trace_too() {
    let directory = TestDirectory::new();
    let command = "solve 5 3 --target 4 --show-rules --trace";
    directory.assert_exit_code(0, &format!("{command} --output plan.txt"));
    assert_eq!(directory.read("plan.txt"), directory.assert_exit_code(0, command));
}

#[test]
fn wide_latex_table_is_split_with_its_first_column_repeated() {
    let capacities = "999999999999999989 777777777777777773";
    let latex = TestDirectory::new().assert_exit_code(0, &format!("compare {capacities} --target 123456789012345678 --algorithms bezout --no-timing --format latex"));
    assert!(latex.matches("\nbezout &").count() > 2, "{latex}");
}

#[test]
fn each_chart_has_its_exact_size_its_data_and_links() {
    let directory = TestDirectory::new();
    directory.assert_exit_code(0, "sweep --max 8 --only sorted --no-report --out run");
    directory.assert_exit_code(0, "report run --formats svg --size 420x320");
    let page = directory.read("run/report.html");
    let files = fs::read_dir(directory.path("run/plots"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    for name in files.filter_map(|file| file.strip_suffix(".svg").map(str::to_owned)) {
        assert_contains(
            &directory.read(&format!("run/plots/{name}.svg")),
            r#"width="420" height="320""#,
        );
        assert!(directory.read(&format!("run/plots/{name}.csv")).lines().count() > 1, "{name}");
        assert_contains(&page, &format!(r#"href="plots/{name}.csv""#));
    }
    assert_contains(&directory.read("run/plots/hardest.csv"), "\n3,5,moves,6\n");
    assert_contains(
        &directory.read("run/plots/moves.csv"),
        "\nWorst case,bfs,largest capacity (units),5,moves,6,,,\n",
    );
    assert_contains(&page, r#"href="tables/summary.tex""#);
    assert_contains(&page, "--formats pdf");
    assert!(!page.contains(r#"<figure id="cactus""#));
}

#[test]
fn findings_advise_only_where_there_is_a_choice() {
    let directory = TestDirectory::new();
    let read_page = |options: &str| {
        directory.assert_exit_code(
            0,
            &format!("sweep --max 6 --no-timing --no-report --overwrite --out run {options}"),
        );
        directory.assert_exit_code(0, "report run --formats svg");
        directory.read("run/report.html")
    };
    let page = read_page("--heuristic 'abs(A-target)*3'");
    assert_contains(&page, "use ucs. For huge jugs, use bezout with --minimize water.");
    assert_contains(&page, "For example, in jugs");
    assert_contains(&page, r##"<a href="#optimality">Figure"##);
    assert_contains(
        &read_page("--jugs 3 --max-states 1000"),
        "For huge jugs, no closed form applies; try ucs",
    );
    assert!(!read_page("--algorithms bfs").contains("use bfs"));
}
