//! A page on which to watch searches side by side, replay their plans, and play the puzzle.
//!
//! Its scripts implement no rule and no search. They display data from the solvers' traces and the
//! reference's graph, whose types `page/types.d.ts` declares for them.

mod data;
mod recording;

use askama::Template;
pub use recording::Recording;
use serde::Serialize;
use waterjug::{Case, StateGraph};
use waterjug_model::{Cost, Prices, format_count};

use self::data::PageData;
use crate::{format_title, layout::Projection};

const STYLE_SHEETS: [&str; 3] = [
    include_str!("../page/style.css"),
    include_str!("../page/watch.css"),
    include_str!("../page/jugs.css"),
];
/// In dependency order.
const SCRIPTS: &[&str] = &[
    include_str!("../page/common.js"),
    include_str!("../page/fragment.js"),
    include_str!("../page/stepper.js"),
    include_str!("../page/jugs.js"),
    include_str!("../page/steps.js"),
    include_str!("../page/geometry.js"),
    include_str!("../page/routes.js"),
    include_str!("../page/graph.js"),
    include_str!("../page/picture.js"),
    include_str!("../page/snapshot.js"),
    include_str!("../page/panel.js"),
    include_str!("../page/watch.js"),
    include_str!("../page/replay.js"),
    include_str!("../page/game.js"),
    include_str!("../page/play.js"),
    include_str!("../page/main.js"),
];

/// The page for some algorithms on one puzzle. It displays as one self-contained HTML file.
#[derive(Template)]
#[template(path = "comparison.html")]
pub struct ComparisonPage<'a> {
    pub case: &'a Case,
    pub graph: &'a StateGraph,
    /// What each algorithm did.
    pub traces: Vec<AlgorithmTrace>,
    /// The table of results, as HTML that is already escaped.
    pub table_html: String,
    /// A chart to follow the remarks.
    pub chart_svg: Option<String>,
    /// Paragraphs of plain text to follow the table.
    pub remarks: &'a [String],
}

/// One algorithm's search and answer.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct AlgorithmTrace {
    pub name: String,
    /// A sentence that names the cost that it minimises.
    pub objective: String,
    /// What g and h stand for in its search.
    pub definitions: String,
    /// The search; empty if there is none to show.
    #[serde(flatten)]
    pub recording: Recording,
    /// Whether the search keeps no explored set.
    pub is_tree_search: bool,
    /// The text to show instead of a search, such as a Bézout identity.
    pub note: String,
    /// The graph's indices of the states from the start to a goal or a local minimum; empty if the
    /// algorithm reached neither.
    pub path: Vec<usize>,
    /// Whether `path` ends at a local minimum, and so is not a plan.
    pub is_local_minimum: bool,
    /// The answer and its verdict, as text.
    pub result: String,
}

impl ComparisonPage<'_> {
    fn format_title(&self) -> String {
        format_title(self.graph.setup(), Some(self.case.puzzle.goal()))
    }

    fn describe_layout(&self) -> &'static str {
        match Projection::for_setup(self.graph.setup()) {
            Projection::Lattice => "A grows to the right, and B upward.",
            Projection::Triangle => "B grows to the right and C upward; A holds the rest.",
            Projection::Layers => "Each row is one move further from the start.",
        }
    }

    fn describe_prices(&self) -> Option<String> {
        let Cost::Price(Prices { fill, empty, pour }) = self.case.minimize? else { return None };
        Some(format!("A plan's price is {fill} per fill, {empty} per empty and {pour} per pour."))
    }

    /// Why the puzzle has no plan, if it has none.
    fn describe_impossibility(&self) -> Option<String> {
        let puzzle = &self.case.puzzle;
        if let Err(reason) = puzzle.precheck() {
            return Some(format!("Impossible: {reason}."));
        }
        let has_goal = self.graph.states().any(|levels| puzzle.goal().is_met_by(levels));
        let states = format_count(self.graph.states().len(), "reachable state");
        (!has_goal).then(|| format!("Impossible: the target is not among the {states}."))
    }

    /// The remarks, except one that repeats the top of the page.
    fn list_remarks(&self) -> impl Iterator<Item = &String> {
        let impossibility = self.describe_impossibility();
        self.remarks.iter().filter(move |&remark| Some(remark) != impossibility.as_ref())
    }

    fn collect_data(&self) -> PageData<'_> {
        PageData::new(self)
    }
}
