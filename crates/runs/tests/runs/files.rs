use std::{fs, path::Path};

use proptest::{prelude::*, test_runner::RngSeed};
use waterjug_model::PerCost;
use waterjug_runs::{OverwritePolicy, Run, RunError, RunWriter, Shard, Summary};
use waterjug_verify::{Case, Claim, Finding};

use crate::{OPTIMAL, case, manifest, write_run};

fn create_named_case(target: u64, name: &str) -> Case {
    Case { name: Some(name.into()), expected: Some(Claim::Cost(12).into()), ..case(target) }
}

fn read_all(directory: &Path) -> Result<Vec<(Case, Finding)>, RunError> {
    let mut rows = Run::open(directory)?.open_rows()?;
    let mut all = Vec::new();
    while let Some(finding) = rows.read_row()? {
        all.push((rows.case().clone(), finding));
    }
    Ok(all)
}

#[test]
fn names_round_trip_and_never_begin_a_formula() {
    let directory = tempfile::tempdir().unwrap();
    let huge = Finding { costs: PerCost::from_fn(None, |_| Some(u128::MAX)), ..OPTIMAL };
    let rows = ["=1+1", "'=x", "@a", "-", "'tis", "a,\"b\"\nc"]
        .map(|name| (create_named_case(4, name), huge.clone()));
    write_run(directory.path(), &rows, &[]);
    assert_eq!(read_all(directory.path()).unwrap(), rows);
    let text = fs::read_to_string(directory.path().join("results.csv")).unwrap();
    assert!(text.contains(",optimal,graph,10,7,'=1+1,12\n") && text.contains(",'@a,"));
}

#[test]
fn mean_is_exact_past_128_bits() {
    let mut summary = Summary::default();
    (0..4).for_each(|_| {
        summary.add(&Finding { costs: PerCost::from_fn(None, |_| Some(1 << 127)), ..OPTIMAL });
    });
    assert_eq!(summary.get_tally(0).means().water, Some(2_f64.powi(127)));
}

#[test]
fn truncated_run_resumes_to_the_same_files() {
    let directory = tempfile::tempdir().unwrap();
    let cases = [
        create_named_case(1, "one\nline more"),
        create_named_case(1, "twice"),
        create_named_case(1, "twice"),
        case(2),
    ];
    let resume = || {
        let mut writer =
            RunWriter::open(directory.path(), manifest(&["bfs", "dfs"]), OverwritePolicy::Resume)
                .unwrap();
        let resumed_count = usize::try_from(writer.count_resumed_puzzles()).unwrap();
        for case in &cases[resumed_count..] {
            writer.append_case(case, &[OPTIMAL, Finding { algorithm: 1, ..OPTIMAL }]).unwrap();
        }
        std::assert_matches!(Run::open(directory.path()), Err(RunError::Incomplete(_)));
        writer.finish(&[]).unwrap();
        (
            resumed_count,
            ["results.csv", "summary.csv"]
                .map(|name| fs::read(directory.path().join(name)).unwrap()),
        )
    };
    let (_, whole) = resume();
    let mut max_resumed_count = 0;
    let header_length = whole[0].iter().position(|&byte| byte == b'\n').unwrap() + 1;
    for length in (header_length..=whole[0].len()).step_by(3) {
        let manifest = manifest(&["bfs", "dfs"]);
        drop(RunWriter::open(directory.path(), manifest, OverwritePolicy::Overwrite).unwrap());
        // A power failure can leave zeros where the last writes should be.
        let zeros = vec![0; length % 2 * 40];
        fs::write(directory.path().join("results.csv"), [&whole[0][..length], &zeros].concat())
            .unwrap();
        let (resumed_count, files) = resume();
        assert_eq!(files, whole, "cut at {length}");
        max_resumed_count = max_resumed_count.max(resumed_count);
    }
    assert_eq!(max_resumed_count, 3);
}

#[test]
fn open_refuses_a_second_writer_and_another_build() {
    let directory = tempfile::tempdir().unwrap();
    let writer =
        RunWriter::open(directory.path(), manifest(&["bfs"]), OverwritePolicy::Refuse).unwrap();
    for overwrite_policy in [OverwritePolicy::Overwrite, OverwritePolicy::Resume] {
        std::assert_matches!(
            RunWriter::open(directory.path(), manifest(&["bfs"]), overwrite_policy).err(),
            Some(RunError::Locked(_))
        );
    }
    drop(writer);
    let other = waterjug_runs::Manifest { build: "other".to_owned(), ..manifest(&["bfs"]) };
    let error = RunWriter::open(directory.path(), other, OverwritePolicy::Resume).err().unwrap();
    assert!(error.to_string().contains("another build"), "{error}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn shards_divide_the_puzzles_evenly(count in 1..9_u64, puzzles in 0..5000_u64) {
        for shard in (1..=count).map(|index| Shard::new(index, count, puzzles)) {
            let owned = (0..puzzles).filter(|&puzzle| shard.get_owner(puzzle) == shard.index).count() as u64;
            prop_assert_eq!(shard.count_share(puzzles), owned);
            prop_assert!(owned.abs_diff(puzzles / count) <= shard.block);
        }
    }

    #[test]
    fn damaged_file_gives_rows_or_an_error_that_names_it(in_manifest: bool, index: prop::sample::Index, junk in r#"[0-9,"\n a-c-]{0,45}|\PC"#) {
        let directory = tempfile::tempdir().unwrap();
        write_run(directory.path(), &[(case(1), OPTIMAL), (case(2), OPTIMAL)], &[]);
        let path = directory.path().join(if in_manifest { "run.json" } else { "results.csv" });
        let mut bytes = fs::read(&path).unwrap();
        let index = index.index(bytes.len());
        bytes.splice(index..=index, junk.bytes());
        fs::write(&path, bytes).unwrap();
        match read_all(directory.path()) {
            Ok(rows) => prop_assert!(rows.len() <= 2),
            Err(error) => prop_assert!(error.to_string().contains(directory.path().to_str().unwrap())),
        }
    }
}
