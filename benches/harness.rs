//! The work of a sweep that is not solving: verification, and writing rows.

use criterion::Criterion;
use waterjug_benches::solver;
use waterjug_model::{Cost, Options, Puzzle};
use waterjug_runs::{Manifest, RowFormat};
use waterjug_verify::{Case, Claim, Reference, verify_claim};

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let case = Case::new(Puzzle::classic(&[97, 61], 40).expect("a valid puzzle"), None);
    let answer = solver("bfs").solve(&case.puzzle, &Options::default());
    let plan = answer.outcome.plan().expect("the capacities are coprime");
    let verify = |reference: &mut Reference| {
        verify_claim(&case, Some(Cost::Moves), Claim::Plan(plan.clone()), reference)
    };

    let mut reference = Reference::new(case.puzzle.setup());
    criterion.bench_function("build the reference and verify", |b| {
        b.iter(|| verify(&mut Reference::new(case.puzzle.setup())));
    });
    criterion
        .bench_function("verify with the reference built", |b| b.iter(|| verify(&mut reference)));

    let findings = vec![verify(&mut reference); 4];
    let manifest = Manifest { jugs: 2, algorithms: vec!["bfs".to_owned()], ..Manifest::default() };
    let (mut format, mut rows) = (RowFormat::new(&manifest), Vec::new());
    criterion.bench_function("write four rows", |bencher| {
        bencher.iter(|| {
            rows.clear();
            format.append_rows(&mut rows, &case, &findings);
            rows.len()
        });
    });
    criterion.final_summary();
}
