//! Each solver beside its peer, on small puzzles and on a large one.

use criterion::Criterion;
use waterjug_benches::{Workload, solver};
use waterjug_harness::Ranges;
use waterjug_model::Puzzle;

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let classic =
        |name, capacities: &[u64], target| Workload::new(name, Puzzle::classic(capacities, target));
    let workloads = [
        Workload::sweep("every two-jug puzzle up to 20", Ranges::up_to(20, 2)),
        classic("100003 70001 to 50000", &[100_003, 70_001], 50_000),
        classic("401 557 709 to 496", &[401, 557, 709], 496),
    ];
    for workload in &workloads {
        let mut group = criterion.benchmark_group(&workload.name);
        let mut names: Vec<&str> = waterjug_benches::pairs().flat_map(<[_; 2]>::from).collect();
        names.sort_unstable();
        names.dedup();
        for name in names {
            let mut solver = solver(name);
            group.bench_function(name, |bencher| {
                bencher.iter(|| workload.solve(solver.as_mut(), drop));
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
