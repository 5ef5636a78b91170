//! Which algorithm to use, and why: a few conclusions, each with the measurements behind it.

mod advice;

use itertools::join;
use waterjug_charts::{format_compact, format_duration};
use waterjug_model::{format_count, format_thousands, get_objective_name};
use waterjug_runs::{GrowthPoint, Kind};

use self::advice::recommend_for_cost;
use crate::{
    describe_growth,
    format::{format_list, format_percent, format_ratio},
    statistics::{Gaps, RunStatistics, TradeOff},
};

const MAX_FINDING_COUNT: usize = 5;
/// Plans that average this many times the optimum are worth a warning.
const POOR_PLAN_RATIO: f64 = 1.25;
/// Slopes of time against size that differ by less than this are called alike.
const MIN_SLOPE_DIFFERENCE: f64 = 0.3;
/// A slope below this is hardly any growth.
const FLAT_SLOPE: f64 = 0.15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conclusion {
    /// What to do or to believe.
    pub claim: String,
    /// The measurements that support it.
    pub evidence: String,
}

/// A conclusion, and the ids on the page of the charts and tables that show its evidence.
pub(crate) type CitedConclusion = (Conclusion, &'static [&'static str]);

/// The most important first.
pub(crate) fn compute_all(stats: &RunStatistics) -> Vec<CitedConclusion> {
    let mut growth = stats.jug_counts.iter().filter_map(|&jugs| compare_growth(stats, jugs));
    let program_growth = describe_growth(&stats.manifest, &stats.algorithms, &stats.scaling);
    match stats.manifest.kind {
        Kind::Bench if program_growth.is_empty() => {
            return cite(growth.take(MAX_FINDING_COUNT), &["scaling-time"]).collect();
        }
        // A check is about one program, and its page opens with that program's score and failures.
        Kind::Bench | Kind::Check => return cite(program_growth, &["scaling-time"]).collect(),
        Kind::Sweep => {}
    }
    // One algorithm alone has nothing to be preferred to.
    let has_choice = stats.list_applicable().count() > 1;
    // Advice is on moves, and on the last cost: the one that the run asked for, or else water.
    let costs = stats.gaps.first().into_iter().chain(stats.gaps.last()).filter(|_| has_choice);
    let advice = costs.filter_map(|(cost, gaps)| recommend_for_cost(stats, *cost, gaps));
    let built_in_growth = growth.next().filter(|_| program_growth.is_empty());
    let findings = itertools::chain!(
        cite(warn_of_unsolved(stats), &["table-summary", "table-failures"]),
        cite(assess_heuristics(stats), &["table-heuristics", "estimates"]),
        cite(program_growth, &["scaling-time"]),
        cite(advice, &["optimality", "time", "scaling-time", "table-summary"]),
        cite(built_in_growth, &["scaling-time"]),
        cite(find_longest_plans(stats).filter(|_| has_choice), &["moves", "optimality"]),
        cite(describe_trade_off(stats), &["trade-off"]),
    );
    findings.take(MAX_FINDING_COUNT).collect()
}

fn cite(
    conclusions: impl IntoIterator<Item = Conclusion>,
    ids: &'static [&'static str],
) -> impl Iterator<Item = CitedConclusion> {
    conclusions.into_iter().map(move |conclusion| (conclusion, ids))
}

fn warn_of_unsolved(stats: &RunStatistics) -> Option<Conclusion> {
    let unsolved =
        stats.algorithms.iter().zip(&stats.unsolved).filter(|(_, each)| !each.is_empty());
    let names: Vec<&str> = unsolved.clone().map(|(name, _)| name.as_str()).collect();
    let kind = stats.manifest.kind;
    let counts = join(unsolved.map(|(name, each)| format!("{name} {}", each.describe(kind))), "; ");
    (!names.is_empty()).then(|| Conclusion {
        claim: format!("Do not rely on {}.", format_list(&names)),
        evidence: format!("Of {}, {counts}.", format_count(stats.puzzles, "puzzle")),
    })
}

fn assess_heuristics(stats: &RunStatistics) -> Option<Conclusion> {
    let audited = || stats.audits.iter().filter(|audit| audit.puzzles > 0);
    let claims = audited().map(|audit| match audit.inadmissible {
        0 => format!("{} is admissible on these puzzles", audit.heuristic),
        _ => format!("{} is not admissible", audit.heuristic),
    });
    let evidence = audited().map(|audit| {
        let [inadmissible, suboptimal] = [audit.inadmissible, audit.suboptimal]
            .map(|count| if count == 0 { "none".to_owned() } else { format_thousands(count) });
        let (puzzles, name) = (format_count(audit.puzzles, "puzzle"), &audit.heuristic);
        let example = audit.overestimate.as_ref().map_or_default(|it| format!(" For example, {}.", it.description));
        format!("Of {puzzles}, {name} overestimates in {inadmissible}, and A* misses the best plan in {suboptimal}.{example}")
    });
    audited().next().map(|_| Conclusion {
        claim: format!("The heuristic {}.", join(claims, "; ")),
        evidence: join(evidence, " "),
    })
}

/// The algorithms whose times grow least and most with size.
fn compare_growth(stats: &RunStatistics, jugs: usize) -> Option<Conclusion> {
    let mut lines = Vec::new();
    for (algorithm, name) in stats.algorithms.iter().enumerate() {
        let growth = stats.measure_growth(algorithm, jugs);
        lines.extend(growth.fit_exponent().map(|slope| (slope, name.as_str(), growth.0)));
    }
    let by_slope = |one: &&(f64, _, _), other: &&(f64, _, _)| one.0.total_cmp(&other.0);
    let flattest = lines.iter().min_by(by_slope)?;
    let steepest = lines.iter().max_by(by_slope)?;
    let describe = |(slope, name, groups): &(f64, &str, Vec<GrowthPoint>)| {
        let (first, last) = (groups[0], groups[groups.len() - 1]);
        let [first_size, last_size] =
            [first.size, last.size].map(|size| format_compact(size as f64));
        let [first_time, last_time] = [first.median, last.median].map(format_duration);
        format!(
            "Between capacities of {first_size} and {last_size}, {name} goes from {first_time} to {last_time} (slope {slope:.2})."
        )
    };
    let jugs = format_count(jugs, "jug");
    let flat_lines = lines.iter().filter(|line| line.0 - flattest.0 < MIN_SLOPE_DIFFERENCE);
    let names = format_list(&flat_lines.map(|line| line.1).collect::<Vec<_>>());
    let (max_slope, steepest_name, _) = *steepest;
    if max_slope - flattest.0 >= MIN_SLOPE_DIFFERENCE {
        let claim =
            format!("With {jugs}, larger capacities slow {steepest_name} far more than {names}.");
        let evidence = format!("{} {}", describe(flattest), describe(steepest));
        return Some(Conclusion { claim, evidence });
    }
    let trend = match max_slope {
        ..FLAT_SLOPE => "hardly grows with capacity".to_owned(),
        slope => format!("grows about as capacity to the power {slope:.1}"),
    };
    let claim = format!("With {jugs}, the time of {names} {trend}.");
    Some(Conclusion { claim, evidence: describe(steepest) })
}

/// Of the algorithms that promise no optimum, the one whose plans are longest, if they are much too long.
fn find_longest_plans(stats: &RunStatistics) -> Option<Conclusion> {
    let (_, gaps) = stats.gaps.first()?;
    let excess =
        |gaps: &Gaps| Some(gaps.actual.mean()? / gaps.best.mean().filter(|&best| best > 0.0)?);
    let has_no_objective =
        |&each: &usize| stats.summary.get_tally(each).objective() == get_objective_name(None);
    let candidates = (0..gaps.len()).filter(has_no_objective);
    let all = candidates.filter_map(|each| Some((excess(&gaps[each])?, each)));
    let (excess, worst) = all.max_by(|one, other| one.0.total_cmp(&other.0))?;
    let (name, gaps) = (&stats.algorithms[worst], &gaps[worst]);
    (excess >= POOR_PLAN_RATIO).then(|| Conclusion {
        claim: format!("Use {name} only if any plan will do."),
        evidence: format!(
            "Its plans average {} the fewest moves, and it finds a shortest one in {} of the puzzles.",
            format_ratio(excess),
            format_percent(gaps.count_optimal(), gaps.count_puzzles())
        ),
    })
}

fn describe_trade_off(stats: &RunStatistics) -> Option<Conclusion> {
    let TradeOff { puzzles, extra_moves, water_saved, .. } = stats.trade_off;
    let saving = water_saved.mean().zip(water_saved.max()).map_or_default(|(mean, max)| {
        format!(" It saves {} water on average, and at most {max}.", format_compact(mean))
    });
    let share = format_percent(extra_moves.count(), puzzles);
    let (mean, max) = (format_compact(extra_moves.mean()?), extra_moves.max()?);
    Some(Conclusion {
        claim: "Saving water can cost moves.".to_owned(),
        evidence: format!(
            "In {share} of {}, the least water takes extra moves: {mean} on average, and at most {max}.{saving}",
            format_count(puzzles, "puzzle")
        ),
    })
}
