mod json;
mod page;
mod pareto;
mod remarks;
mod table;

use anyhow::{Context, Result, ensure};
use itertools::join;
use waterjug::{Algorithm, StateGraph, TunedAlgorithm};
use waterjug_charts::{Body, Chart, Size};
use waterjug_harness::{Compared, Comparison, SolverFactory};
use waterjug_model::{Goal, Puzzle};
use waterjug_report::{build_comparison_chart, build_pareto_chart, escape_markdown};
use waterjug_runs::{RunStatus, Tally};
use waterjug_verify::Audit;

use self::pareto::ParetoFront;
use super::{check::SolverArgs, sweep::format_audits};
use crate::{
    args::{
        self, ExportArgs, PuzzleArgs, SearchArgs, TARGET_HELP, TuningArgs, create_format_parser,
    },
    console,
    destination::{Destination, Format},
    exit::Exit,
    status,
};

const MAX_SPECULATIVE_STATES: u32 = 500_000;

/// Run the algorithms side by side on one puzzle, verified and timed
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  waterjug compare 5 3 --target 4
  waterjug compare 5 3 --target 4 --output race.html
  waterjug compare 31 43 59 --target 7 --algorithms bfs,astar --format latex
  waterjug compare 4 3 --target A=2 --heuristic 'abs(x-2)+abs(y-2)'")]
pub struct Compare {
    #[arg(long, help = TARGET_HELP, value_name = "GOAL", allow_hyphen_values = true)]
    target: Option<Goal>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// The built-in algorithms, all or none [default: all but the peers, and bidirectional only for a whole state]
    #[arg(long, value_name = "NAMES")]
    algorithms: Option<String>,

    #[command(flatten)]
    solvers: SolverArgs,

    /// How to write the comparison; html is a page on which to watch the searches and play the puzzle [default: text]
    #[arg(long, value_parser = create_format_parser(&FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    export: ExportArgs,

    /// Draw only this chart [default: both, if moves and water are a trade-off]
    #[arg(long, value_enum)]
    chart: Option<ChartChoice>,

    /// The exact size of the picture, in pixels
    #[arg(long, value_name = "WxH", value_parser = args::parse_size)]
    size: Option<Size>,

    /// Leave out the times
    #[arg(long)]
    no_timing: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    tuning: TuningArgs,
}

const FORMATS: [Format; 9] = [
    Format::Text,
    Format::Csv,
    Format::Json,
    Format::Markdown,
    Format::Latex,
    Format::Svg,
    Format::Png,
    Format::Pdf,
    Format::Html,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum ChartChoice {
    /// Bars for each algorithm's costs and work
    Algorithms,
    /// Moves against water
    ParetoFront,
}

/// What has been found, for any format to write.
struct CompareOutput<'a> {
    comparison: &'a Comparison<'a>,
    algorithms: &'a [TunedAlgorithm],
    results: &'a [Compared],
    audits: &'a [Audit],
    front: Option<&'a ParetoFront>,
    /// It is there if the format is the page.
    graph: Option<&'a StateGraph>,
}

impl Compare {
    pub fn run(&self) -> Result<Exit> {
        self.export.write(self.format, &FORMATS, |out| self.run_to(out))
    }

    fn run_to(&self, destination: &Destination) -> Result<Exit> {
        let case = self.puzzle.create_case(self.target.as_ref())?;
        let tuning = self.tuning.create_tuning()?;
        tuning.check(&case.puzzle)?;
        let is_default = |algorithm: &&Algorithm| {
            let can_search_backward = case.puzzle.has_whole_state_goal() && !tuning.is_tree_search;
            !algorithm.is_peer() && (!algorithm.needs_whole_state() || can_search_backward)
        };
        let names =
            self.algorithms.clone().unwrap_or_else(|| args::format_algorithm_names(is_default));
        let algorithms = args::parse_algorithms(&names, &tuning)?;
        args::note_unused_tuning(
            &algorithms,
            &tuning,
            case.minimize.filter(|_| self.solvers.is_empty()),
        );
        let format = destination.format;
        console::note_unused_options([
            (
                self.chart.is_some() && !format.is_picture(),
                "--chart",
                "unless the format is a picture",
            ),
            (
                self.size.is_some() && !format.is_picture(),
                "--size",
                "unless the format is a picture",
            ),
        ]);
        // A puzzle that is too large for the page is refused before any search.
        let is_page = format == Format::Html;
        let graph = is_page.then(|| page::build_graph(case.puzzle.setup())).transpose()?;
        status::begin("Auditing");
        let audits = waterjug::audit(std::slice::from_ref(&case), &tuning)?;

        let factories = self.solvers.start(&algorithms, &vec![case.clone()].into())?.factories;
        let mut comparison = Comparison::new(&case, &factories, self.search.create_options(None));
        comparison.has_tree_search = tuning.is_tree_search;
        let results = self.measure(&comparison, &factories, is_page);
        let front = self.find_pareto_front(format, &comparison, &results);
        let text = self.render(
            format,
            &CompareOutput {
                comparison: &comparison,
                algorithms: &algorithms,
                results: &results,
                audits: &audits,
                front: front.as_ref(),
                graph: graph.as_ref(),
            },
        )?;
        if format.is_picture() {
            destination.write_picture(&text)
        } else {
            destination.print(text)
        }?;

        let tally: Tally = results.iter().map(|result| &result.finding).collect();
        let is_front_wrong = front.is_some_and(|front| front.verdict.is_failure());
        let status = if is_front_wrong { RunStatus::Failed } else { tally.compute_status() };
        let is_impossible = status == RunStatus::Passed
            && results.iter().any(|result| result.finding.shows_impossible());
        Ok(if is_impossible { Exit::IMPOSSIBLE } else { status.into() })
    }

    /// The front, if the output shows it and its search does not give up.
    fn find_pareto_front(
        &self,
        format: Format,
        comparison: &Comparison,
        results: &[Compared],
    ) -> Option<ParetoFront> {
        let has_trade_off =
            results.iter().find_map(|result| ParetoFront::has_trade_off(&result.finding));
        let mut options = comparison.options;
        match (format, self.chart.filter(|_| format.is_picture()), has_trade_off) {
            (Format::Csv | Format::Latex, ..) | (_, Some(ChartChoice::Algorithms), _) => {
                return None;
            }
            (_, Some(ChartChoice::ParetoFront), _)
            | (Format::Json, _, Some(_))
            | (.., Some(true)) => {}
            (.., Some(false)) => return None,
            // No algorithm has needed the least water, so a long search would be out of proportion.
            (.., None) => options.max_states = options.max_states.min(Some(MAX_SPECULATIVE_STATES)),
        }
        status::begin("Finding the Pareto front");
        ParetoFront::find(&comparison.case.puzzle, &options)
    }

    /// Verifies and times the algorithms, and shows each row on a terminal as it comes.
    fn measure(
        &self,
        comparison: &Comparison,
        factories: &[SolverFactory],
        with_plans: bool,
    ) -> Vec<Compared> {
        let mut rows: Vec<_> =
            factories.iter().map(|create| (create().name().to_owned(), None)).collect();
        status::begin("Solving and verifying");
        status::show_lines(|| table::format_partial(&rows));
        let mut results = comparison.verify(with_plans, |finding| {
            rows[finding.algorithm].1 = Some(finding.clone());
            status::show_lines(|| table::format_partial(&rows));
        });
        if !self.no_timing {
            status::begin("Timing");
            status::show_lines(|| table::format_partial(&rows));
            comparison.time(&mut results);
        }
        results
    }

    fn build_chart(
        &self,
        puzzle: &Puzzle,
        results: &[Compared],
        front: Option<&ParetoFront>,
    ) -> Result<Chart> {
        let is_requested = self.chart == Some(ChartChoice::ParetoFront);
        let is_impossible = front.is_some_and(|front| front.plans.is_empty());
        ensure!(
            !(is_requested && is_impossible),
            "the puzzle is impossible, so it has no Pareto front; leave out --chart"
        );
        let front = front.filter(|front| is_requested || front.plans.len() > 1);
        let front = front.map(|front| build_pareto_chart(puzzle, &front.plans, front.describe()));
        if is_requested {
            return front.context("the search for the Pareto front gave up; raise --max-states");
        }
        let bars = results.iter().map(|it| (&*it.name, &it.finding, it.timing.as_ref()));
        let chart = build_comparison_chart(puzzle, &Vec::from_iter(bars));
        let Some(front) = front else { return Ok(chart) };
        let note = format!("{} {}", chart.note, front.note);
        Ok(Chart { note, body: Body::Stack(vec![chart.body, front.body]), ..chart })
    }

    /// The output as text, which for any picture is SVG.
    fn render(&self, format: Format, output: &CompareOutput) -> Result<String> {
        let &CompareOutput { comparison, results, audits, front, .. } = output;
        let Comparison { case, options, .. } = comparison;
        let puzzle = &case.puzzle;
        let table = table::create(results);
        let own_remarks = [
            remarks::describe_answers(puzzle, results, front),
            remarks::describe_limits(puzzle, results, options),
            remarks::describe_local_minima(results),
        ];
        let failures = || remarks::describe_failures(results);
        let remarks: Vec<String> = own_remarks
            .into_iter()
            .flatten()
            .chain(failures())
            .chain(format_audits(audits))
            .collect();
        let remark = join(remarks.iter().map(|text| format!("\n{text}\n")), "");
        if matches!(format, Format::Csv | Format::Latex) || format.is_picture() {
            failures().chain(format_audits(audits)).for_each(console::note);
        }
        Ok(match format {
            Format::Text => {
                format!("Puzzle: {puzzle}\n\n{}{remark}", table.without_blank_columns().to_text())
            }
            Format::Markdown => {
                table.without_blank_columns().to_markdown() + &escape_markdown(&remark)
            }
            Format::Latex => {
                let (answers, work) = table::split_by_topic(table);
                format!("{}\n\\medskip\n{}", answers.to_latex(), work.to_latex())
            }
            Format::Html => {
                page::render(output, table.without_blank_columns().to_html(), &remarks)?
            }
            Format::Csv => table.to_csv(),
            Format::Json => json::to_string(puzzle, results, audits, front)? + "\n",
            _ => self.build_chart(puzzle, results, front)?.to_svg(self.size.unwrap_or_default())?,
        })
    }
}
