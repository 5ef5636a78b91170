//! How the times of a run's external programs grow, in sentences.

use waterjug_charts::format_duration;
use waterjug_model::{format_count, format_thousands};
use waterjug_runs::{Growth, GrowthPoint, Manifest, Timing};

use crate::{Conclusion, format::format_list};

/// For each number of jugs in `timings`, the exponent of each of the `algorithms` that is a program,
/// and the times of them all.
pub fn describe_growth(
    manifest: &Manifest,
    algorithms: &[String],
    timings: &[Timing],
) -> Vec<Conclusion> {
    let names = Vec::from_iter(algorithms.iter().map(String::as_str));
    let mut jug_counts = Vec::from_iter(timings.iter().map(|it| it.case.puzzle.setup().jugs()));
    jug_counts.dedup();
    let describe = |&jugs: &usize| {
        let (mut exponents, mut dominated) = (Vec::new(), Vec::new());
        for &name in names.iter().filter(|&&name| manifest.programs.contains_key(name)) {
            let growth = Growth::measure_time(timings, name, jugs);
            let verb = if exponents.is_empty() { " grows" } else { "" };
            match growth.fit_exponent() {
                // Adding 0 turns a rounded -0.0 into 0.0.
                Some(slope) => exponents
                    .push(format!("{name}{verb} as n^{:.1}", (slope * 10.0).round() / 10.0 + 0.0)),
                None if growth.0.iter().any(|point| point.is_dominated) => dominated.push(name),
                None => {}
            }
        }
        let mut claims = Vec::new();
        if let Some((last, others)) = exponents.split_last() {
            let others =
                if others.is_empty() { String::new() } else { others.join(", ") + ", and " };
            claims
                .push(format!("With {} of capacity n, {others}{last}.", format_count(jugs, "jug")));
        }
        if !dominated.is_empty() {
            claims.push(format!("Process overhead hides how {} grows.", format_list(&dominated)));
        }
        let evidence = rank_at_common_size(&names, timings, jugs).map_or_default(|it| it.1);
        (!claims.is_empty()).then(|| Conclusion { claim: claims.join(" "), evidence })
    };
    jug_counts.iter().filter_map(describe).collect()
}

/// The `algorithms` that were timed, fastest first, at the largest size that all of them reached,
/// and a sentence with those times.
pub(crate) fn rank_at_common_size<'a>(
    algorithms: &[&'a str],
    timings: &[Timing],
    jugs: usize,
) -> Option<(Vec<(&'a str, GrowthPoint)>, String)> {
    let growths = algorithms.iter().map(|&name| (name, Growth::measure_time(timings, name, jugs)));
    let growths = Vec::from_iter(growths);
    let size = growths.iter().filter_map(|(_, growth)| Some(growth.0.last()?.size)).min()?;
    let points =
        growths.iter().filter_map(|(name, growth)| Some((*name, *growth.find_point(size)?)));
    let mut points = Vec::from_iter(points);
    points.sort_by(|one, other| one.1.median.total_cmp(&other.1.median));
    let times = points.iter().enumerate().map(|(index, (name, point))| {
        let verb = if index == 0 { " takes" } else { "" };
        let bound = if point.is_dominated { "under " } else { "" };
        format!("{name}{verb} {bound}{}", format_duration(point.median))
    });
    let sentence = format!(
        "At a capacity of {}, {}.",
        format_thousands(size),
        format_list(&Vec::from_iter(times))
    );
    Some((points, sentence))
}
