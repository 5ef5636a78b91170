//! What a course changes in a textbook search.

use anyhow::Result;
use waterjug::{Algorithm, MoveOrder, Tuning};

use crate::provenance::OptionValues;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Your own search")]
pub struct TuningArgs {
    /// Guide astar, greedy and hill-climbing by this estimate, such as 'near=abs(A-target)'; may be repeated. It may use the levels A, B, …
    /// (or x, y, z), the capacities a, b, …, target or target_a, …, and bound for waterjug's own estimate
    #[arg(long, value_name = "[NAME=]EXPR", allow_hyphen_values = true)]
    #[expect(
        clippy::doc_markdown,
        reason = "this is the help text, in which backticks would show"
    )]
    heuristic: Vec<String>,

    /// Try these moves first, such as pour,empty or 'fill B,pour B A' [default: fill,empty,pour]
    #[arg(long, value_name = "MOVES")]
    order: Option<MoveOrder>,

    /// Make dfs depth-limited: it backs up after this many moves
    #[arg(long, value_name = "N")]
    max_depth: Option<u32>,

    /// Keep no visited set; dfs and iddfs check only their current path
    #[arg(long)]
    tree_search: bool,
}

impl TuningArgs {
    pub fn create_tuning(&self) -> Result<Tuning> {
        Ok(Tuning {
            order: self.order.clone().unwrap_or_default(),
            max_depth: self.max_depth,
            heuristics: Tuning::parse_heuristics(&self.heuristic)?,
            is_tree_search: self.tree_search,
        })
    }

    /// The algorithm of this name, if one is named, and its tuning.
    pub fn select_algorithm(&self, name: Option<&str>) -> Result<(Option<Algorithm>, Tuning)> {
        let mut tuning = self.create_tuning()?;
        let algorithm = name.map(|name| tuning.select(name)).transpose()?;
        Ok((algorithm, tuning))
    }

    pub fn record(&self, values: &mut OptionValues) {
        values.record("order", self.order.as_ref());
        values.record("max-depth", self.max_depth);
        values.record("tree-search", self.tree_search.then_some("on"));
    }
}
