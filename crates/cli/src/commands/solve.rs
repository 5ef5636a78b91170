mod all_plans;
mod identity;
mod rules;
mod text;
mod trace;

use anyhow::{Result, bail, ensure};
use waterjug::{Goal, Outcome, Plan, ProductionRules, Puzzle, Request, Solution};
use waterjug_formats::{
    JsonExtras, MAX_KUMIR_JUGS, PlanList, write_csv, write_json, write_kumir, write_numbered_csv,
};
use waterjug_model::{format_count, format_thousands};
use waterjug_runs::RunStatus;
use waterjug_visualize::render_storyboard;

use self::all_plans::AllPlans;
pub use self::{
    identity::format_identity,
    rules::write_rules,
    text::{describe_limit, describe_local_minimum, format_answer},
    trace::get_arrow,
};
use crate::{
    args::{
        ExportArgs, PuzzleArgs, SearchArgs, TARGET_HELP, TuningArgs, create_format_parser,
        note_zero_cost_cycles,
    },
    console,
    destination::{Destination, Format},
    exit::Exit,
    status,
};

/// A longer plan is written whole only on request.
pub const MAX_MOVES_LISTED: u128 = 10_000;

/// Find one plan
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  waterjug solve 5 3 --target 4
  waterjug solve 8 5 3 --start full,0,0 --rules pour --target 4,4,0 --output plan.svg
  waterjug solve 4 3 --target 2 --algorithm ucs --trace --show-rules
  waterjug solve 4 3 --target '2,0|0,2' --all-plans
  waterjug solve 4 3 --target A=2 --heuristic 'abs(x-2)' --order pour,empty --trace")]
#[expect(clippy::struct_excessive_bools, reason = "they are independent flags")]
pub struct Solve {
    #[arg(long, help = TARGET_HELP, value_name = "GOAL", allow_hyphen_values = true)]
    target: Option<Goal>,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    /// bfs, dfs, ucs, bezout, astar, greedy, iddfs, bidirectional, hill-climbing, … [default: the fastest that guarantees the optimum]
    #[arg(long, value_name = "NAME")]
    algorithm: Option<String>,

    /// How to write the plan [default: text]
    #[arg(long, value_parser = create_format_parser(&FORMATS))]
    format: Option<Format>,

    #[command(flatten)]
    export: ExportArgs,

    /// Show the search at work (on stderr, unless the format is text)
    #[arg(long)]
    trace: bool,

    /// Write every step, even of a plan past 10,000 moves
    #[arg(long)]
    all_steps: bool,

    /// Count the plans of least cost and then fewest moves exactly, and list them
    #[arg(long)]
    all_plans: bool,

    /// List at most this many of them
    #[arg(long, value_name = "N", default_value_t = 100, requires = "all_plans")]
    max_plans: usize,

    /// Number the production rules, and cite them at each step (their table goes to stderr if the format has no room for it)
    #[arg(long)]
    show_rules: bool,

    #[command(flatten)]
    search: SearchArgs,

    #[command(flatten)]
    tuning: TuningArgs,
}

const FORMATS: [Format; 9] = [
    Format::Text,
    Format::Json,
    Format::Csv,
    Format::Markdown,
    Format::Latex,
    Format::Kumir,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

/// What has been found, for any format to write.
struct SolveOutput<'a> {
    destination: &'a Destination,
    puzzle: &'a Puzzle,
    request: &'a Request,
    solution: &'a Solution,
    rules: Option<&'a ProductionRules>,
    all_plans: Option<&'a AllPlans>,
}

impl Solve {
    pub fn run(&self) -> Result<Exit> {
        self.export.write(self.format, &FORMATS, |out| self.run_to(out))
    }

    fn run_to(&self, destination: &Destination) -> Result<Exit> {
        let case = self.puzzle.create_case(self.target.as_ref())?;
        let (puzzle, format) = (&case.puzzle, destination.format);
        ensure!(
            format != Format::Kumir || puzzle.setup().jugs() <= MAX_KUMIR_JUGS,
            "KuMir's Водолей has only {MAX_KUMIR_JUGS} jugs; choose another --format"
        );
        ensure!(
            !self.all_plans || !(format == Format::Kumir || format.is_picture()),
            "this --format holds one plan; with --all-plans, choose text, json or a table"
        );
        let options = self.search.create_options_with_progress(case.minimize);
        let (algorithm, tuning) = self.tuning.select_algorithm(self.algorithm.as_deref())?;
        let request = &Request { algorithm, options, tuning };
        self.validate(request, puzzle)?;
        let rules = self.show_rules.then(|| ProductionRules::new(puzzle.setup()));
        let rules = rules.as_ref();
        rules.map_or(Ok(()), |rules| write_rules(destination, puzzle.setup(), rules))?;

        status::begin("Searching");
        let solution = &self.solve(destination, request, puzzle, rules)?;
        let outcome = &solution.answer.outcome;
        let max_listed_count = if outcome.plan().is_some_and(|plan| self.is_listed(plan)) {
            self.max_plans
        } else {
            0
        };
        let all_plans =
            self.all_plans.then(|| AllPlans::find(puzzle, request, solution, max_listed_count));
        status::begin("Writing");
        self.write(&SolveOutput {
            destination,
            puzzle,
            request,
            solution,
            rules,
            all_plans: all_plans.as_ref(),
        })?;

        Ok(match outcome {
            Outcome::Solved(_) => all_plans.map_or(Exit::DONE, |plans| plans.get_status().into()),
            Outcome::Impossible(_) => Exit::IMPOSSIBLE,
            Outcome::GaveUp | Outcome::CutOff(_) | Outcome::LocalMinimum(_) | Outcome::Error(_) => {
                RunStatus::Unsettled.into()
            }
            Outcome::Unsupported => bail!(
                "{} does not apply to {}; leave out --algorithm to get one that does",
                solution.algorithm,
                puzzle.setup().describe()
            ),
        })
    }

    fn solve(
        &self,
        destination: &Destination,
        request: &Request,
        puzzle: &Puzzle,
        rules: Option<&ProductionRules>,
    ) -> Result<Solution> {
        if !self.trace {
            return Ok(request.solve(puzzle)?);
        }
        let mut solution = None;
        destination.stream_aside(|out| {
            let (result, written) = trace::write(out, request, puzzle, rules);
            solution = Some(result);
            written
        })?;
        Ok(solution.expect("the search has run")?)
    }

    /// Refuses a request before anything is searched or written.
    fn validate(&self, request: &Request, puzzle: &Puzzle) -> Result<()> {
        let search = request.select_search(puzzle)?;
        let (name, guarantee) = (search.name(), search.get_guarantee());
        ensure!(
            !search.algorithm.needs_whole_state() || puzzle.has_whole_state_goal(),
            "{name} needs a whole state as its target; give each jug's level, or leave out --algorithm"
        );
        ensure!(
            !self.all_plans || guarantee.objective(request.options.minimize).is_some(),
            "--all-plans lists optimal plans, which {name} does not guarantee; use bfs, or name no algorithm"
        );
        note_zero_cost_cycles(
            &name,
            search.is_tree_search,
            guarantee.get_counted_cost(request.options.minimize),
        );
        Ok(())
    }

    fn is_listed(&self, plan: &Plan) -> bool {
        self.all_steps || plan.costs().moves <= MAX_MOVES_LISTED
    }

    fn write(&self, output: &SolveOutput) -> Result<()> {
        let &SolveOutput { destination, puzzle, request, solution, rules, all_plans } = output;
        let answer = &solution.answer;
        let with_steps = matches!(&answer.outcome, Outcome::Solved(path) | Outcome::LocalMinimum(path) if self.is_listed(path));
        match (destination.format, &answer.outcome) {
            (Format::Json, _) => {
                let iter_plans = &|| Box::new(all_plans.into_iter().flat_map(AllPlans::iter)) as _;
                let plans =
                    all_plans.map(|plans| PlanList { count: plans.format_count(), iter_plans });
                let extras = JsonExtras { with_steps, rules, plans: plans.as_ref() };
                destination.stream(|out| write_json(out, puzzle, solution, &extras))
            }
            (_, Outcome::Unsupported) => Ok(()),
            (Format::Text, _) => destination.stream(|out| {
                text::write(out, puzzle, solution, request, with_steps, rules)?;
                all_plans.map_or(Ok(()), |plans| plans.write_text(out, rules))
            }),
            (_, Outcome::Solved(plan)) => self.write_plan(output, plan),
            _ => {
                console::note(text::format_answer(answer, puzzle.setup(), &request.options));
                Ok(())
            }
        }
    }

    fn write_plan(&self, output: &SolveOutput, plan: &Plan) -> Result<()> {
        let &SolveOutput { destination, puzzle, solution, rules, all_plans, .. } = output;
        let moves = format_count(plan.costs().moves, "move");
        if destination.format.is_picture() {
            ensure!(
                plan.costs().moves <= MAX_MOVES_LISTED,
                "a plan of {moves} is too long to draw; use --format csv --all-steps"
            );
            let costs = plan.costs().describe(solution.minimize);
            let note = format!("{costs}. By {}.", text::describe_guarantee(solution));
            return destination.write_picture(&render_storyboard(
                puzzle,
                plan,
                &note,
                self.all_steps,
                rules,
            )?);
        }
        ensure!(
            self.is_listed(plan),
            "the plan has {moves}, more than {}; add --all-steps to write them all",
            format_thousands(MAX_MOVES_LISTED)
        );
        match (destination.format, all_plans) {
            (Format::Kumir, _) => destination.stream(|out| write_kumir(out, puzzle, plan, rules)),
            (_, None) => destination.write_table(|out| write_csv(out, puzzle.setup(), plan, rules)),
            (_, Some(plans)) => {
                console::note(plans.describe());
                destination.write_table(|out| {
                    write_numbered_csv(out, puzzle.setup(), &mut plans.iter(), rules)
                })
            }
        }
    }
}
