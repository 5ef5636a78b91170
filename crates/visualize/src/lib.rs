//! Pictures of one puzzle, and the interactive page.
//!
//! | Shows | As SVG | As Graphviz DOT |
//! |---|---|---|
//! | the state graph | [`render_graph`] | [`graph_to_dot`] |
//! | a search tree | [`render_tree`] | [`tree_to_dot`] |
//! | a plan | [`render_storyboard`] | |
//!
//! [`ComparisonPage`] is the page of `compare --format html`. It has the same layout of states as
//! [`render_graph`].
//!
//! ```
//! use waterjug::{GraphRequest, MarkedGraph, Setup};
//!
//! let marked = MarkedGraph::new(&Setup::classic(&[4, 3])?, GraphRequest::default())?;
//! let svg = waterjug_visualize::render_graph(&marked)?.expect("the graph is small");
//! assert!(svg.contains("14 reachable states"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![expect(missing_docs, reason = "in an internal crate, a comment must say more than the name")]

mod comparison_page;
mod dot;
mod graph;
mod layout;
mod painter;
mod storyboard;
mod tree;
mod tree_layout;

pub use comparison_page::{AlgorithmTrace, ComparisonPage, Recording};
pub use dot::{graph_to_dot, tree_to_dot};
pub use graph::render_graph;
pub use storyboard::render_storyboard;
pub use tree::render_tree;
use waterjug_model::{Goal, Setup};

fn format_title(setup: &Setup, goal: Option<&Goal>) -> String {
    let target = goal.map_or_default(|goal| format!(", target {}", goal.describe()));
    capitalize(&setup.describe()) + &target
}

fn capitalize(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}
