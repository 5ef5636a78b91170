//! No input makes a puzzle file parser panic.

use proptest::{prelude::*, test_runner::RngSeed};
use waterjug_formats::{Defaults, decode, read_puzzle_table, read_vod};

const CELLS: &str = r#"([0-9]{1,20}|,|;|\n|\r|"|full|A=|pour| |\.|\PC){0,30}"#;

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn error_line_is_within_the_file(rows in CELLS, bytes: Vec<u8>) {
        for text in [decode(format!("a,b,target,start\n{rows}").as_bytes()), decode(rows.as_bytes()), decode(&bytes)] {
            let errors = [read_puzzle_table(&text, &Defaults::default()).err(), read_vod(&text, &Defaults::default()).err()];
            for error in errors.into_iter().flatten() {
                // Only an error about the file as a whole has no line, and it has no column either.
                let is_inside = |line| (1..=text.lines().count()).contains(&line);
                prop_assert!(error.line.map_or(error.column.is_none(), is_inside), "{error}");
            }
        }
    }
}
