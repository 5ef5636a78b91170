mod tables;
mod tree;

use anyhow::{Context, Result, bail};
use waterjug::{GraphError, GraphRequest, MarkedGraph, ProductionRules};
use waterjug_model::Goal;
use waterjug_runs::RunStatus;
use waterjug_visualize::{graph_to_dot, render_graph};

use crate::{
    args::{ExportArgs, PuzzleArgs, TuningArgs, create_format_parser},
    console,
    destination::{Destination, Format},
    exit::Exit,
    status,
};

const MAX_DRAWN_STATES: u32 = 2_000;
const TOO_LARGE_TO_DRAW: &str =
    "the graph is too large to read as a picture; use --format csv for its states";

/// Show the graph of reachable states
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  waterjug graph 4 3
  waterjug graph 5 3 --target 4 --algorithm bfs --output graph.svg
  waterjug graph 5 3 --target 4 --algorithm astar --tree --output tree.pdf")]
pub struct Graph {
    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// Mark the states that meet this goal, and a best plan
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    target: Option<Goal>,

    /// Number the states in this search's order of expansion
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,

    /// Show the search as a tree from the top down, in place of the graph [default search: bfs, or ucs for another cost]
    #[arg(long)]
    tree: bool,

    /// Number the production rules, and cite them in the tree (their table goes to stderr if the format has no room for it)
    #[arg(long, requires = "tree")]
    show_rules: bool,

    /// Counts, a table of the states, Graphviz's language, or a picture [default: text]
    #[arg(long, value_parser = create_format_parser(&FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    export: ExportArgs,

    #[command(flatten)]
    tuning: TuningArgs,
}

const FORMATS: [Format; 8] = [
    Format::Text,
    Format::Csv,
    Format::Markdown,
    Format::Latex,
    Format::Dot,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

impl Graph {
    pub fn run(&self) -> Result<Exit> {
        self.export.write(self.format, &FORMATS, |out| self.run_to(out))
    }

    fn run_to(&self, destination: &Destination) -> Result<Exit> {
        let (setup, goal_in_file) = self.puzzle.create_setup()?;
        let format = destination.format;
        let is_drawn = format == Format::Dot || format.is_picture();
        let (algorithm, tuning) = self.tuning.select_algorithm(self.algorithm.as_deref())?;
        let has_search = self.tree || algorithm.is_some() || !tuning.suits_any_puzzle();
        let has_goal = self.target.is_some() || goal_in_file.is_some();
        let shows_cost = has_search || has_goal || format.is_table();
        let minimize = self.puzzle.rule.minimize;
        let is_cost_unused = minimize.is_some() && !shows_cost;
        console::note_unused_options([(is_cost_unused, "--minimize", "without --target")]);
        let request = GraphRequest {
            goal: self.target.clone().or(goal_in_file),
            minimize,
            algorithm,
            tuning,
            max_state_count: is_drawn.then_some(MAX_DRAWN_STATES),
        };
        status::begin("Exploring the graph");
        if self.tree {
            let rules = self.show_rules.then(|| ProductionRules::new(&setup));
            return tree::print_tree(&setup, &request, destination, rules.as_ref());
        }
        let marked = match MarkedGraph::new(&setup, request) {
            Err(GraphError::TooLarge { .. }) if is_drawn => bail!(TOO_LARGE_TO_DRAW),
            Err(error @ GraphError::GaveUp(_)) => {
                console::note(format_args!("{error}."));
                return Ok(RunStatus::Unsettled.into());
            }
            result => result?,
        };

        status::begin("Writing");
        match format {
            Format::Text => destination.stream(|out| tables::write_counts(out, &marked)),
            Format::Dot => destination.print(graph_to_dot(&marked)),
            _ if format.is_table() => {
                destination.write_table(|out| tables::write_csv(out, &marked))
            }
            _ => destination.write_picture(&render_graph(&marked)?.context(TOO_LARGE_TO_DRAW)?),
        }?;
        let is_impossible = marked.goal.is_some() && marked.plan.is_none();
        Ok(if is_impossible { Exit::IMPOSSIBLE } else { Exit::DONE })
    }
}
