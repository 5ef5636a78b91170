//! The charts of a run. Each answers one question, or says why it does not apply.

mod capacity;
mod comparison;
mod heatmaps;
mod optimality;
mod scaling;
mod speed;

use std::collections::BTreeSet;

pub use comparison::{build_comparison_chart, build_pareto_chart};
use waterjug_charts::{Body, Chart, Label, Panel};
use waterjug_model::format_count;
use waterjug_runs::{Kind, Manifest, OptionalColumn};

use crate::{
    format::format_list,
    statistics::{Measure, RunStatistics},
};

const MAX_LINES_PER_PANEL: usize = 6;

/// A chart's body and the note under its title, or the reason that it is left out.
type Content = Result<(Body, String), String>;

#[derive(Clone, Debug)]
pub struct ReportChart {
    /// The stem of its files' names.
    pub name: &'static str,
    pub chart: Chart,
    pub(crate) question: &'static str,
    /// The broader question, under which the page puts it.
    pub(crate) topic: &'static str,
    /// Why it says nothing about this run, if so. It then has its files, but is not on the page.
    pub(crate) triviality: Option<&'static str>,
}

impl ReportChart {
    pub(crate) fn is_trivial(&self) -> bool {
        self.triviality.is_some()
    }
}

/// One of the charts that a report can have.
pub(crate) struct Definition {
    /// The name of its files.
    pub(crate) name: &'static str,
    title: &'static str,
    question: &'static str,
    build: fn(&RunStatistics) -> Content,
}

/// The charts, under the questions that they answer together.
const TOPICS: [(&str, &[Definition]); 5] = [
    (
        "Which is fastest, and how does that change with size?",
        &[
            Definition {
                name: "scaling-time",
                title: "Time against size",
                question: "How does time grow with capacity?",
                build: scaling::build_time_scaling,
            },
            Definition {
                name: "scaling-memory",
                title: "Memory against size",
                question: "How does memory grow with capacity?",
                build: scaling::build_memory_scaling,
            },
            Definition {
                name: "time",
                title: "Time per puzzle",
                question: "How long does one solve take, and how much does that vary?",
                build: speed::build_box_plot,
            },
            Definition {
                name: "profile",
                title: "Performance profile",
                question: "How often is each algorithm within a given factor of the fastest? Higher is better.",
                build: speed::build_profile,
            },
            Definition {
                name: "cactus",
                title: "Puzzles solved in a given time",
                question: "How long do an algorithm's quickest puzzles take together? Lower and longer is better.",
                build: speed::build_cactus,
            },
            Definition {
                name: "scatter",
                title: "One algorithm against another",
                question: "Which of two is faster, puzzle by puzzle?",
                build: speed::build_scatter,
            },
        ],
    ),
    (
        "Whose plans are best?",
        &[
            Definition {
                name: "moves",
                title: "Moves against capacity",
                question: "How long is each algorithm's plan?",
                build: |stats| capacity::build(stats, Measure::Moves),
            },
            Definition {
                name: "water",
                title: "Water against capacity",
                question: "How much does each algorithm's plan draw from the tap?",
                build: |stats| capacity::build(stats, Measure::Water),
            },
            Definition {
                name: "price",
                title: "Price against capacity",
                question: "What does each algorithm's plan cost at the prices given?",
                build: |stats| capacity::build(stats, Measure::Price),
            },
            Definition {
                name: "optimality",
                title: "Distance from the optimum",
                question: "How often is a plan the best one, and how far off is it otherwise?",
                build: optimality::build_gaps,
            },
            Definition {
                name: "trade-off",
                title: "Where the least water costs extra moves",
                question: "Is the least-water plan also a shortest one?",
                build: capacity::build_trade_off,
            },
        ],
    ),
    (
        "How good are the heuristics?",
        &[Definition {
            name: "estimates",
            title: "Estimate against true distance",
            question: "How close is each heuristic, and does it ever say too much?",
            build: optimality::build_estimates,
        }],
    ),
    (
        "How much does each search do?",
        &[
            Definition {
                name: "expanded",
                title: "States expanded against capacity",
                question: "How much work does each algorithm do?",
                build: |stats| capacity::build(stats, Measure::Expanded),
            },
            Definition {
                name: "stored",
                title: "States stored against capacity",
                question: "How many states does each algorithm hold at once?",
                build: |stats| capacity::build(stats, Measure::Stored),
            },
            Definition {
                name: "max-frontier",
                title: "Largest frontier against capacity",
                question: "How many nodes wait in each algorithm's queue or on its path?",
                build: |stats| capacity::build(stats, Measure::MaxFrontier),
            },
        ],
    ),
    (
        "Which puzzles are hard?",
        &[
            Definition {
                name: "hardest",
                title: "Fewest moves for the hardest target",
                question: "Which pairs of jugs make the longest puzzles?",
                build: heatmaps::build_hardest,
            },
            Definition {
                name: "measurable",
                title: "Share of targets that can be measured",
                question: "Which pairs of jugs can measure the most?",
                build: heatmaps::build_measurable,
            },
        ],
    ),
];

/// The charts that a run of this kind may have, each with its topic.
pub(crate) fn list_definitions(
    manifest: &Manifest,
) -> impl Iterator<Item = (&'static str, &'static Definition)> {
    let all = TOPICS.iter().flat_map(|(topic, charts)| charts.iter().map(|chart| (*topic, chart)));
    all.filter(|(_, chart)| match chart.name {
        "scaling-time" => true,
        "scaling-memory" => manifest.kind == Kind::Bench,
        // A benchmark's sizes are too far apart for the other charts.
        _ if manifest.kind == Kind::Bench => false,
        "estimates" => !manifest.heuristics.is_empty(),
        "price" => manifest.has(OptionalColumn::Price),
        _ => true,
    })
}

/// The charts that apply to a run, and the titles of the others with the reasons.
pub(crate) fn build_all(stats: &RunStatistics) -> (Vec<ReportChart>, Vec<(&'static str, String)>) {
    let mut charts = Vec::new();
    let mut omitted_charts = Vec::new();
    for (topic, &Definition { name, title, question, build }) in list_definitions(&stats.manifest) {
        match build(stats) {
            Ok((body, note)) => {
                let chart = Chart { title: title.to_owned(), note, body };
                charts.push(ReportChart {
                    name,
                    chart,
                    question,
                    topic,
                    triviality: explain_triviality(name, stats),
                });
            }
            Err(reason) => omitted_charts.push((title, reason)),
        }
    }
    (charts, omitted_charts)
}

fn explain_triviality(chart_name: &str, stats: &RunStatistics) -> Option<&'static str> {
    let solves_all =
        |algorithm| stats.times.iter_solved(algorithm).count() == stats.times.puzzles.len();
    let mut all_gaps = stats.gaps.iter().flat_map(|(_, gaps)| gaps);
    match chart_name {
        "cactus" if stats.list_applicable().all(solves_all) => {
            Some("every algorithm solved every timed puzzle")
        }
        "optimality" if all_gaps.all(|gaps| gaps.count_optimal() == gaps.count_puzzles()) => {
            Some("every plan is optimal")
        }
        "measurable" if stats.solvable == stats.puzzles => Some("every target can be measured"),
        _ => None,
    }
}

/// `panel`, or small multiples of it if its lines are too many to tell apart. An algorithm then
/// shares a panel with its peer, or else with the next that has none.
fn split_crowded_panel(panel: Panel) -> Vec<Panel> {
    if panel.series.len() <= MAX_LINES_PER_PANEL {
        return vec![panel];
    }
    let get_name = |index: usize| panel.series[index].label.name.as_str();
    let mut remaining = Vec::from_iter(0..panel.series.len());
    let (mut groups, mut unpaired) = (Vec::new(), Vec::new());
    while !remaining.is_empty() {
        let first = remaining.remove(0);
        let peer = waterjug::find(get_name(first)).ok().and_then(|algorithm| algorithm.peer);
        match remaining.iter().position(|&other| Some(get_name(other)) == peer) {
            Some(position) => groups.push(vec![first, remaining.remove(position)]),
            None => unpaired.push(first),
        }
    }
    groups.extend(unpaired.chunks(2).map(<[usize]>::to_vec));
    panel.split(&groups)
}

/// An algorithm's label. It says what the algorithm failed or gave up on, since a chart of its
/// other answers alone would be biased.
fn create_label(stats: &RunStatistics, algorithm: usize) -> Label {
    let label = Label::for_algorithm(&stats.algorithms[algorithm], &stats.manifest.algorithms);
    Label { caveat: stats.unsolved[algorithm].describe(stats.manifest.kind), ..label }
}

/// Which puzzles the averages are over, such as `the 3 puzzles that each algorithm solved.`, or why
/// there are none.
pub(crate) fn describe_solved_puzzles(stats: &RunStatistics) -> Result<String, String> {
    let count_solved = |algorithm| stats.summary.get_tally(algorithm).solved();
    let counts: BTreeSet<u64> = stats.list_successful().map(count_solved).collect();
    let puzzles = match Vec::from_iter(counts)[..] {
        [] => return Err("no algorithm solved any puzzle".to_owned()),
        [count] => format_count(count, "puzzle"),
        _ => "puzzles".to_owned(),
    };
    let others =
        stats.get_names((0..stats.algorithms.len()).filter(|&each| count_solved(each) == 0));
    let exception = (!others.is_empty()).then(|| format!(" {} solved none.", format_list(&others)));
    Ok(format!("the {puzzles} that each algorithm solved.{}", exception.unwrap_or_default()))
}
