//! Puzzle tables and KuMir tasks, in the variants that people save.

use waterjug_formats::{Defaults, decode, read_puzzle_table, read_vod};
use waterjug_model::{Cost, Puzzle};
use waterjug_verify::{Case, Claim};

const TABLE: &str = "\
name,a,b,c,start,rules,target,minimize,expected
café,5,3,,,,4,water,9
split,8,5,3,full 0 0,pour,4 4 0,,7
,4,6,,,,A=3,,impossible
";

fn parse(bytes: impl AsRef<[u8]>) -> Result<Vec<Case>, String> {
    read_puzzle_table(&decode(bytes.as_ref()), &Defaults::default())
        .map(|file| file.cases)
        .map_err(|error| error.to_string())
}

fn map_lines(change: impl Fn(&str) -> String) -> String {
    TABLE.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn table_parses_every_column() {
    let cases = parse(TABLE).unwrap();
    let first = Case::new(Puzzle::classic(&[5, 3], 4).unwrap(), Some(Cost::Water));
    assert_eq!(
        cases[0],
        Case { name: Some("café".into()), expected: Some(Claim::Cost(9).into()), ..first }
    );
    assert_eq!(
        cases[1].to_string(),
        "split (jugs 8 5 3, start 8 0 0, pour only, target 4 in A, 4 in B, 0 in C)"
    );
    assert_eq!((cases.len(), cases[2].expected.as_deref()), (3, Some(&Claim::Impossible)));
}

#[test]
fn table_accepts_heading_and_answer_key_synonyms() {
    let canonical = parse("a,b,target,expected\n5,3,4,possible\n4,6,3,impossible\n").unwrap();
    for [yes, no] in [["yes", "No"], ["TRUE", "FALSE"], ["Y", "-1"]] {
        assert_eq!(
            parse(format!("x,y,z,expected\n5,3,4,{yes}\n4,6,3,{no}\n")),
            Ok(canonical.clone())
        );
    }
    assert_eq!(parse("a,b,target,goal,x\n5,3,4,learn,9\n"), parse("a,b,target\n5,3,4\n"));
    assert!(parse("jug0,jug1,jug2,target\n5,3,2,4\n").unwrap_err().contains("from jug1"));
}

#[test]
fn table_is_independent_of_delimiter_encoding_and_layout() {
    let texts = [
        ("semicolons", TABLE.replace(',', ";")),
        ("tabs", TABLE.replace(',', "\t")),
        ("a byte-order mark", format!("\u{FEFF}{TABLE}")),
        ("CRLF", TABLE.replace('\n', "\r\n")),
        ("CR", TABLE.replace('\n', "\r")),
        ("no last new line", TABLE.trim_end().to_owned()),
        (
            "header case",
            TABLE.replace(
                "name,a,b,c,start,rules,target,minimize",
                "Name,A,B,C,START,Rules,Target,Minimise",
            ),
        ),
        ("jugs by letter", TABLE.replace("a,b,c,", "Jug A,Jug B,jug_c,")),
        ("jugs by number", TABLE.replace("a,b,c,", "jug1,Jug 2,Jug 3 capacity,")),
        ("coordinates", TABLE.replace("a,b,c,", "x,y,z,").replace("target", "Goal")),
        ("stray spaces", TABLE.replace(',', " , ")),
        ("columns reversed", map_lines(|line| line.rsplit(',').collect::<Vec<_>>().join(","))),
        ("extra columns", map_lines(|line| format!("n,{line},notes,,"))),
        ("every cell quoted", map_lines(|line| format!("\"{}\"", line.replace(',', "\",\"")))),
        ("empty rows", TABLE.replace('\n', "\n\n,,,,,,,,\n")),
        ("a title", format!("Homework 3, part a\n\n{TABLE}")),
        ("a separator hint", format!("sep=;\n{}", TABLE.replace(',', ";"))),
        ("decimal points", TABLE.replace("5,3,,,,4,water,9", "5.0,3.00,,,,4.0,water,9.0")),
        (
            "commas in lists",
            TABLE.replace("full 0 0", "\"full,0,0\"").replace("4 4 0", "\"4,4,0\""),
        ),
    ];
    for (variant, text) in texts {
        assert_eq!(parse(text), parse(TABLE), "{variant}");
    }
    let units = || {
        format!("\u{FEFF}{}", TABLE.replace(',', "\t").replace('\n', "\r\n"))
            .encode_utf16()
            .collect::<Vec<_>>()
    };
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(parse(units().into_iter().flat_map(order).collect::<Vec<u8>>()), parse(TABLE));
    }
}

#[test]
fn table_error_names_line_column_and_cause() {
    let rows = [
        ("2.5,3,,1", "column a: \"2.5\" is a fraction; scale every amount"),
        ("5,3,,\"2,5\"", "column target: \"2,5\" is ambiguous"),
        ("5000,3,,\"1,000\"", "column target: \"1,000\" is ambiguous"),
        ("5,3,,\"1,234,567\"", "column target: \"1,234,567\" is ambiguous"),
        ("5,1.5E+03,,1", "column b: \"1.5E+03\" may have been rounded"),
        ("1500,700,,1\u{A0}200", "column target: \"1\\u{a0}200\" is ambiguous"),
        ("5,-3,,1", "column b: \"-3\" is negative"),
        ("5,3,6 0,1", "column start: jug A starts with 6 but holds only 5"),
        ("5,3,,C=1", "column target: there is no jug C"),
        (",3,,1", "column a: the capacity is missing"),
        ("5,3,,", "column target: the target is missing"),
        ("5,3,,2,5", "column 5: \"5\" has no heading"),
    ];
    for (row, message) in rows {
        let error =
            parse(format!("Title\r\na,b,start,target\r\n5,3,,4\r\n\r\n\r\n{row}\r\n")).unwrap_err();
        assert!(error.starts_with(&format!("line 6, {message}")), "{error}");
    }
    let files: [(&[u8], &str); 6] = [
        (b"a,target,name\n5,5,\"x\n7,7,y\n", "line 2: a quote is opened here and never closed"),
        (b"a,b,target\n", "no puzzles follow"),
        (b"p,q,want\n5,3,4\n", "no row has the headings a and target"),
        (b"a,b,B,target\n5,3,3,4\n", "two columns have this heading"),
        (b"a,c,target\n5,3,4\n", "with no gaps"),
        (b"name,a,target\ncaf\xE9,5,5\n", "save it as UTF-8"),
    ];
    for (file, message) in files {
        assert!(parse(file).unwrap_err().contains(message), "{message}");
    }
}

#[test]
fn vod_goal_is_the_first_need_in_any_jug() {
    let parse = |text: &str| {
        read_vod(&decode(text.as_bytes()), &Defaults::default())
            .map(|puzzle| puzzle.to_string())
            .map_err(|error| error.to_string())
    };
    assert_eq!(
        parse("; sizes\r\n7 4 2\r\n\r\n1 0 0\r\n3 9 9").unwrap(),
        "jugs 7 4 2, start 1 0 0, target 3 in any jug"
    );
    assert_eq!(parse("5 3 0\n0 0 0\n4 0 0\n").unwrap(), "jugs 5 3, target 4 in any jug");
    assert!(parse("5 3 0\n0 0 1\n4 0 0\n").unwrap_err().starts_with("line 2: jug C starts with 1"));
    assert!(parse("5 3 0\n0 0 0\n").unwrap_err().contains("the need is missing"));
}

#[test]
fn totals_row_is_skipped_only_if_its_sums_match() {
    let count_cases = |last_row: &str| {
        let text = format!("name,a,b,target\none,5,3,4\ntwo,7,2,1\n{last_row}");
        read_puzzle_table(&text, &Defaults::default()).unwrap().cases.len()
    };
    assert_eq!([count_cases("Total,12,5,5"), count_cases("Sum:,,,5")], [2, 2]);
    assert_eq!(
        [
            count_cases("total,12,5,total=5"),
            count_cases("total,9,4,6"),
            count_cases("three,12,5,5")
        ],
        [3, 3, 3]
    );
}
