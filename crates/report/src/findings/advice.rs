//! Which algorithm to use for one cost.

use itertools::join;
use waterjug_charts::{format_compact, format_duration};
use waterjug_model::{Cost, format_count};
use waterjug_runs::Growth;

use super::Conclusion;
use crate::{
    format::{format_list, format_percent, format_ratio},
    growth::rank_at_common_size,
    statistics::{Gaps, RunStatistics},
};

/// Medians with a smaller ratio than this differ only by a timer's noise.
const MIN_SPEEDUP: f64 = 1.2;
/// Each size of the scaling benchmark has few puzzles, so its threshold is higher.
const MIN_SCALING_SPEEDUP: f64 = 2.0;

/// What to use for the least `cost`, on these puzzles and on huge ones.
pub(super) fn recommend_for_cost(
    stats: &RunStatistics,
    cost: Cost,
    gaps: &[Gaps],
) -> Option<Conclusion> {
    let (mut conclusion, choice) = recommend_from_run(stats, cost, gaps)?;
    conclusion.claim +=
        &recommend_for_huge_jugs(stats, cost, choice.as_deref()).unwrap_or_default();
    Some(conclusion)
}

/// This is from the automatic choice, since the run may not have the algorithm for this `cost`.
fn recommend_for_huge_jugs(
    stats: &RunStatistics,
    cost: Cost,
    choice: Option<&str>,
) -> Option<String> {
    let is_one_kind = !stats.manifest.options.contains_key("puzzles");
    let (case, _) = stats.hardest.first().filter(|_| is_one_kind)?;
    let algorithm = waterjug::choose_for_huge_jugs(&case.puzzle, cost);
    Some(match (algorithm.is_search(), cost) {
        (true, _) => format!(
            " For huge jugs, no closed form applies; try {}, which may give up.",
            algorithm.name
        ),
        _ if choice == Some(algorithm.name) => " The same goes for huge jugs.".to_owned(),
        (false, Cost::Moves) => format!(" For huge jugs, use {}.", algorithm.name),
        (false, _) => format!(" For huge jugs, use {} with --minimize {cost}.", algorithm.name),
    })
}

/// The fastest of the algorithms that answered everything correctly and always had the least `cost`:
/// the conclusion, and the choice that it makes for the largest puzzles.
fn recommend_from_run(
    stats: &RunStatistics,
    cost: Cost,
    gaps: &[Gaps],
) -> Option<(Conclusion, Option<String>)> {
    let puzzles = gaps.iter().map(Gaps::count_solved).max().filter(|&puzzles| puzzles > 0)?;
    // Without a tap, every plan draws no water.
    let is_always_free = gaps.iter().all(|gaps| gaps.actual.max().is_none_or(|max| max == 0));
    // The run does not record which algorithm was wrong in the scaling benchmark.
    if is_always_free || stats.manifest.scaling.is_some_and(|scaling| scaling.failed > 0) {
        return None;
    }
    let is_always_best =
        |&each: &usize| stats.unsolved[each].is_empty() && gaps[each].count_optimal() == puzzles;
    let always_best: Vec<usize> = (0..gaps.len()).filter(is_always_best).collect();
    let guarantees = |each: &usize| stats.summary.get_tally(*each).objective() == cost.name();
    let is_requested = cost == Cost::Moves
        || stats.is_minimized(cost)
        || (0..gaps.len()).any(|each| guarantees(&each));
    if always_best.is_empty() {
        return is_requested.then_some((describe_closest(stats, cost, gaps)?, None));
    }

    let optimum = cost.describe_optimum();
    let names = format_list(&stats.get_names(always_best.iter().copied()));
    let only = if always_best.len() < stats.list_applicable().count() { "Only" } else { "Here" };
    let evidence =
        format!("{only} {names} had {optimum} throughout, in {}.", format_count(puzzles, "puzzle"));
    let candidates: Vec<usize> = always_best.into_iter().filter(guarantees).collect();
    if candidates.is_empty() {
        let claim = format!(
            "None of these guarantees {optimum}, so other puzzles may find fault with {names}."
        );
        return is_requested.then_some((Conclusion { claim, evidence }, None));
    }

    let is_dominated =
        |&each: &usize| stats.find_overhead(each).is_some_and(|it| it.dominates_median);
    if candidates.iter().any(is_dominated) {
        let (choice, times) = find_fastest_beyond_overhead(stats, &candidates);
        let choice = choice.join(" or ");
        let claim = format!("For {optimum}, use {choice}.");
        let evidence = join([evidence].into_iter().chain(times), " ");
        return Some((Conclusion { claim, evidence }, Some(choice)));
    }
    let (fastest, times) = find_fastest(stats, &candidates);
    let mut choice = stats.get_names(fastest.iter().copied()).join(" or ");
    let mut claim = format!("For {optimum}, use {choice}.");
    let mut evidence = vec![evidence];
    evidence.extend(times);
    if let Some((name, times)) = find_fastest_at_scale(stats, &candidates, &fastest) {
        claim = format!(
            "For {optimum}, use {choice} on puzzles this small, and {name} on larger ones."
        );
        evidence.push(times);
        name.clone_into(&mut choice);
    }
    Some((Conclusion { claim, evidence: join(evidence, " ") }, Some(choice)))
}

/// What to say when no algorithm always had the least `cost`.
fn describe_closest(stats: &RunStatistics, cost: Cost, gaps: &[Gaps]) -> Option<Conclusion> {
    let (name, closest) =
        stats.algorithms.iter().zip(gaps).max_by_key(|(_, gaps)| gaps.count_optimal())?;
    (closest.count_optimal() > 0).then(|| Conclusion {
        claim: format!("None of these can be trusted for {}.", cost.describe_optimum()),
        evidence: format!(
            "The closest is {name}, which found a best plan in {} of {}.",
            format_percent(closest.count_optimal(), closest.count_puzzles()),
            format_count(closest.count_puzzles(), "puzzle")
        ),
    })
}

/// The candidates that are as fast as any, with a sentence on their times. Without times, it is all.
fn find_fastest(stats: &RunStatistics, candidates: &[usize]) -> (Vec<usize>, Option<String>) {
    let times = &stats.times;
    let mut timed: Vec<(f64, usize)> =
        candidates.iter().filter_map(|&each| Some((times.compute_median(each)?, each))).collect();
    timed.sort_by(|one, other| one.0.total_cmp(&other.0));
    let [(min_time, first), (next_time, second), ..] = timed[..] else {
        return (candidates.to_vec(), None);
    };
    let as_fast = timed.iter().take_while(|(time, _)| *time < MIN_SPEEDUP * min_time);
    let overhead = stats.format_overhead_note(&[first, second]);
    let (first, second) = (&stats.algorithms[first], &stats.algorithms[second]);
    let (time, ratio) = (format_duration(min_time), format_ratio(next_time / min_time));
    let sentence =
        format!("In the median, {first} takes {time}, and {second} {ratio} as long.{overhead}");
    (as_fast.map(|&(_, each)| each).collect(), Some(sentence))
}

/// As [`find_fastest`], by the scaling benchmark. An upper bound cannot rule a candidate out, but
/// a measurement at a larger size can.
fn find_fastest_beyond_overhead<'a>(
    stats: &'a RunStatistics,
    candidates: &[usize],
) -> (Vec<&'a str>, Option<String>) {
    let names = stats.get_names(candidates.iter().copied());
    let Some(&jugs) = stats.jug_counts.first() else { return (names, None) };
    let ranking = rank_at_common_size(&names, &stats.scaling, jugs);
    let Some((points, sentence)) = ranking.filter(|(points, _)| points.len() > 1) else {
        return (names, None);
    };
    let measure = |name| Growth::measure_time(&stats.scaling, name, jugs);
    let fastest = measure(points[0].0);
    let as_fast = points.iter().filter(|&&(name, common)| {
        let growth = measure(name);
        let first_resolved = growth.iter_resolved().find(|point| point.size >= common.size);
        first_resolved.is_none_or(|point| {
            let other = fastest.find_point(point.size);
            other.is_none_or(|other| point.median < MIN_SCALING_SPEEDUP * other.median)
        })
    });
    (as_fast.map(|&(name, _)| name).collect(), Some(sentence))
}

/// The candidate that is clearly faster than all the `chosen` at their largest size, if any.
fn find_fastest_at_scale<'a>(
    stats: &'a RunStatistics,
    candidates: &[usize],
    chosen: &[usize],
) -> Option<(&'a str, String)> {
    let jugs = *stats.jug_counts.first()?;
    let get_groups = |each: usize| stats.measure_growth(each, jugs).0;
    let max_size = chosen.iter().filter_map(|&each| Some(get_groups(each).last()?.size)).max()?;
    let find_fastest_at_max_size = |among: &[usize]| {
        let get_time_at_max_size = |&each: &usize| {
            let group = get_groups(each).into_iter().find(|group| group.size >= max_size)?;
            Some((group.median, stats.algorithms[each].as_str()))
        };
        among.iter().filter_map(get_time_at_max_size).min_by(|one, other| one.0.total_cmp(&other.0))
    };
    let (chosen_time, chosen_name) = find_fastest_at_max_size(chosen)?;
    let (time, name) = find_fastest_at_max_size(candidates)?;
    let [faster, slower] = [time, chosen_time].map(format_duration);
    let size = format_compact(max_size as f64);
    let sentence =
        format!("At a capacity of {size}, {name} takes {faster} and {chosen_name} {slower}.");
    (time * MIN_SCALING_SPEEDUP < chosen_time).then_some((name, sentence))
}
