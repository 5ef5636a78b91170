//! Which algorithms run, and within what limits.

use itertools::join;
use waterjug::{ALGORITHMS, Algorithm, TunedAlgorithm, Tuning, TuningError};
use waterjug_model::{Cost, Options};

use crate::{console, provenance::OptionValues, status};

/// The four that a sweep runs unless others are named.
pub const DEFAULT_ALGORITHMS: &str = "bfs,dfs,ucs,bezout";

/// Leaves out every built-in algorithm.
pub const NO_ALGORITHMS: &str = "none";

/// The value of `--algorithms` that names each registered algorithm that `is_chosen`.
pub fn format_algorithm_names(is_chosen: impl Fn(&&Algorithm) -> bool) -> String {
    join(ALGORITHMS.iter().filter(is_chosen).map(|algorithm| algorithm.name), ",")
}

/// The algorithms that a value of `--algorithms` names, which depend on the heuristics of `tuning`.
pub fn parse_algorithms(names: &str, tuning: &Tuning) -> Result<Vec<TunedAlgorithm>, TuningError> {
    tuning.algorithms(&Vec::from_iter(names.split(',').filter(|_| names != NO_ALGORITHMS)))
}

/// Notes the options that none of `algorithms` uses.
pub fn note_unused_tuning(algorithms: &[TunedAlgorithm], tuning: &Tuning, minimize: Option<Cost>) {
    let has_search = algorithms.iter().any(|tuned| tuned.algorithm.is_search());
    let follows_cost =
        |tuned: &TunedAlgorithm| Some(tuned.get_guarantee().get_counted_cost(minimize)) == minimize;
    // The audit of a heuristic measures distances in that cost.
    let is_cost_unused =
        minimize.is_some() && tuning.heuristics.is_empty() && !algorithms.iter().any(follows_cost);
    let graph_searches =
        algorithms.iter().filter(|tuned| tuned.algorithm.is_search() && !tuned.is_tree_search);
    let graph_searches = join(graph_searches.map(TunedAlgorithm::name), ", ");
    let is_tree_search_unused =
        tuning.is_tree_search && (!graph_searches.is_empty() || !has_search);
    let unaffected = format!(
        "on {}",
        if has_search { &graph_searches } else { "bezout, which does not search" }
    );
    for tuned in algorithms {
        note_zero_cost_cycles(
            &tuned.name(),
            tuned.is_tree_search,
            tuned.get_guarantee().get_counted_cost(minimize),
        );
    }
    console::note_unused_options([
        (!tuning.order.is_usual() && !has_search, "--order", "on bezout, which does not search"),
        (is_tree_search_unused, "--tree-search", &unaffected),
        (is_cost_unused, "--minimize", "on the plans of these algorithms; ucs follows it"),
    ]);
}

/// Warns of a tree search for a `cost` under which it can follow a cycle for ever.
pub fn note_zero_cost_cycles(name: &str, is_tree_search: bool, cost: Cost) {
    let has_free_cycles = match cost {
        Cost::Moves | Cost::Moved => false,
        Cost::Water => true,
        Cost::Price(prices) => prices.pour == 0 || (prices.fill, prices.empty) == (0, 0),
    };
    if is_tree_search && has_free_cycles {
        console::note(format_args!(
            "With --tree-search, {name} may follow a cycle of cost 0 until it gives up; --minimize moves or moved has none."
        ));
    }
}

#[derive(Debug, clap::Args)]
pub struct SearchArgs {
    /// Give up a search that would hold more states than this [default: what fits in 3 GiB, from 18000000 for two jugs down to 3000000; less in compare and bench]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=4_000_000_000), help_heading = "Limits")]
    max_states: Option<u32>,

    /// Search even where arithmetic proves the puzzle impossible
    #[arg(long, help_heading = "Limits")]
    pub no_precheck: bool,
}

impl SearchArgs {
    pub fn create_options(&self, minimize: Option<Cost>) -> Options {
        let Self { max_states, no_precheck } = *self;
        Options { minimize, max_states, precheck: !no_precheck, ..Options::default() }
    }

    /// As [`Self::create_options`], for one search that shows its progress.
    pub fn create_options_with_progress(&self, minimize: Option<Cost>) -> Options {
        Options { on_progress: Some(status::show_search), ..self.create_options(minimize) }
    }

    pub fn record(&self, values: &mut OptionValues) {
        values.record("max-states", self.max_states);
        values.record("precheck", self.no_precheck.then_some("off"));
    }
}
