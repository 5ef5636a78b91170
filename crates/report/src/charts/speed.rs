//! Charts of the timed sample, in which a puzzle that an algorithm failed or gave up on is unsolved.

use itertools::Itertools;
use waterjug_charts::{Body, Dimension, Label, Panel, PanelKind, RowKind, RowPanel, Series, Unit};
use waterjug_model::format_count;
use waterjug_runs::quantile;

use super::{Content, create_label, split_crowded_panel};
use crate::statistics::{RunStatistics, Times};

/// The ends of the whiskers, the ends of the box, and the median between them.
const BOX_QUANTILES: [f64; 5] = [0.05, 0.25, 0.5, 0.75, 0.95];

/// A box plot for each algorithm, over the puzzles that it solved.
pub(super) fn build_box_plot(stats: &RunStatistics) -> Content {
    let algorithms = select_timed_algorithms(stats, 1)?;
    let times = &stats.times;
    let row = |&algorithm: &usize| {
        let quantiles =
            BOX_QUANTILES.iter().filter_map(|&at| quantile(times.iter_solved(algorithm), at));
        (create_time_label(stats, algorithm), quantiles.collect())
    };
    let panel = RowPanel {
        heading: String::new(),
        rows: algorithms.iter().map(row).collect(),
        kind: RowKind::Boxes(Dimension::log("time per puzzle", Unit::Nanoseconds)),
    };
    let note = format!(
        "Over those of {} that each algorithm solved, on one thread.{} The median is labelled; a box holds the middle half, and its whiskers the middle 90%.",
        format_count(times.puzzles.len(), "sampled puzzle"),
        stats.format_overhead_note(&algorithms)
    );
    Ok((Body::Rows(vec![panel]), note))
}

/// Dolan and Moré's performance profile: for each factor, the share of all the puzzles that an
/// algorithm solved within that factor of the fastest. Its line ends at the share that it solved.
pub(super) fn build_profile(stats: &RunStatistics) -> Content {
    let algorithms = select_timed_algorithms(stats, 2)?;
    let times = &stats.times;
    let all_ratios = algorithms.iter().flat_map(|&each| compute_ratios(times, each));
    let end = all_ratios.fold(1.0, f64::max) * 1.1;
    let to_percent = |puzzles: usize| 100.0 * puzzles as f64 / times.puzzles.len() as f64;

    let mut series = Vec::new();
    for &algorithm in &algorithms {
        let ratios = compute_ratios(times, algorithm);
        let wins = ratios.partition_point(|&ratio| ratio <= 1.0);
        let mut points = vec![(1.0, to_percent(wins))];
        for (within, &ratio) in ratios.iter().enumerate().skip(wins) {
            points.push((ratio, to_percent(within)));
            points.push((ratio, to_percent(within + 1)));
        }
        points.push((end, to_percent(ratios.len())));
        series.push(Series::new(create_time_label(stats, algorithm), points));
    }
    let x = Dimension::log("time over the fastest", Unit::Factor);
    let y = Dimension::linear("puzzles within this factor", Unit::Percent);
    let body = Body::Panels(split_crowded_panel(Panel::new("", series, x, y.extend_to(100.0))));
    Ok((body, describe_sample(stats, &algorithms, "so a line ends at the share solved")))
}

/// An algorithm's time over the fastest time, for each puzzle that it solved, in ascending order.
fn compute_ratios(times: &Times, algorithm: usize) -> Vec<f64> {
    let ratios = times.puzzles.iter().filter_map(|puzzle| {
        let fastest = puzzle.iter().flatten().copied().reduce(f64::min)?;
        Some(puzzle[algorithm]? / fastest)
    });
    ratios.sorted_by(f64::total_cmp).collect()
}

/// For each n, the total time of an algorithm's n fastest solves.
pub(super) fn build_cactus(stats: &RunStatistics) -> Content {
    let algorithms = select_timed_algorithms(stats, 1)?;
    let mut series = Vec::new();
    for &algorithm in &algorithms {
        let times = stats.times.iter_solved(algorithm).sorted_by(f64::total_cmp);
        let points = times.scan((0.0, 0.0), |point, time| {
            *point = (point.0 + 1.0, point.1 + time);
            Some(*point)
        });
        series.push(Series::new(create_time_label(stats, algorithm), points.collect()));
    }
    let x = Dimension::linear("puzzles solved, quickest first", Unit::Count);
    let x = x.extend_to(stats.times.puzzles.len() as f64);
    let y = Dimension::log("total time", Unit::Nanoseconds);
    let body = Body::Panels(split_crowded_panel(Panel::new("", series, x, y)));
    Ok((body, describe_sample(stats, &algorithms, "so a line ends at the number solved")))
}

/// The first algorithm against its peer in the registry, or else against the second.
pub(super) fn build_scatter(stats: &RunStatistics) -> Content {
    let algorithms = select_timed_algorithms(stats, 2)?;
    let first = algorithms[0];
    let first_name = &stats.algorithms[first];
    let peer = waterjug::find(first_name).ok().and_then(|algorithm| algorithm.peer);
    let is_peer = |&other: &usize| Some(stats.algorithms[other].as_str()) == peer;
    let second = algorithms.iter().copied().find(is_peer).unwrap_or(algorithms[1]);
    let second_name = &stats.algorithms[second];
    if !stats.times.has_solved(first) && !stats.times.has_solved(second) {
        return Err(format!("neither {first_name} nor {second_name} solved a timed puzzle"));
    }
    for (algorithm, name) in [(first, first_name), (second, second_name)] {
        if stats.find_overhead(algorithm).is_some_and(|overhead| overhead.dominates_median) {
            return Err(format!("process overhead dominates the times of {name}"));
        }
    }

    let time = |time: Option<f64>| time.unwrap_or(f64::INFINITY);
    let puzzles = stats.times.puzzles.iter();
    let points: Vec<_> = puzzles.map(|times| (time(times[first]), time(times[second]))).collect();
    let wins = points.iter().filter(|(x, y)| x < y).count();
    let [x, y] = [first_name, second_name]
        .map(|name| Dimension::log(format!("time of {name}"), Unit::Nanoseconds));
    let series = vec![Series::new(Label::NONE, points)];
    let panel = Panel { kind: PanelKind::ScatterWithDiagonal, ..Panel::new("", series, x, y) };
    let note = format!(
        "{} Above the line, {first_name} is faster than {second_name}: on {wins} of them.",
        describe_sample(stats, &[first, second], "and is drawn at the far end of its axis")
    );
    Ok((Body::Panels(vec![panel]), note))
}

fn create_time_label(stats: &RunStatistics, algorithm: usize) -> Label {
    let label = create_label(stats, algorithm);
    let is_bound = stats.find_overhead(algorithm).is_some_and(|overhead| overhead.dominates_any);
    let caveats = [label.caveat.as_str(), if is_bound { "upper bound" } else { "" }];
    Label { caveat: caveats.into_iter().filter(|text| !text.is_empty()).join(", "), ..label }
}

/// The algorithms that a chart of times shows, or why there are fewer than `min_count`.
fn select_timed_algorithms(stats: &RunStatistics, min_count: usize) -> Result<Vec<usize>, String> {
    let algorithms: Vec<usize> = stats.list_applicable().collect();
    if stats.timings.is_empty() {
        Err("the run has no times".to_owned())
    } else if !algorithms.iter().any(|&algorithm| stats.times.has_solved(algorithm)) {
        Err("no timed puzzle was solved".to_owned())
    } else if algorithms.len() < min_count {
        Err("it needs the times of two algorithms".to_owned())
    } else {
        Ok(algorithms)
    }
}

/// What a chart of the whole sample covers. `consequence` says how it shows an unsolved puzzle.
fn describe_sample(stats: &RunStatistics, algorithms: &[usize], consequence: &str) -> String {
    let puzzles = stats.times.puzzles.len();
    let mut note = format!("Over {}, on one thread.", format_count(puzzles, "sampled puzzle"));
    if algorithms.iter().any(|&algorithm| stats.times.iter_solved(algorithm).count() < puzzles) {
        note = format!("{note} A puzzle without a right answer is unsolved, {consequence}.");
    }
    note + &stats.format_overhead_note(algorithms)
}
