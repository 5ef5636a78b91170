//! The registry of algorithms. To add an algorithm, add its entry.

use itertools::join;
use waterjug_astar::{Heuristic, astar, astar_with, greedy, greedy_with, hill_climbing};
use waterjug_bfs::{Bidirectional, BreadthFirst};
use waterjug_dfs::{DepthFirst, DepthLimited, IterativeDeepening};
use waterjug_model::{Cost, OptimalityGuarantee, Solver, SolverSettings};
use waterjug_search::{Search, Searcher};
use waterjug_ucs::UniformCost;

use crate::peers::{Pathfinding, peer};

const MIN_WATER_BY_DEFAULT: OptimalityGuarantee =
    OptimalityGuarantee::MinCost { by_default: Cost::Water };

/// Every algorithm, in the order in which tables list them.
///
/// The colours are from the colour-blind-safe palettes of Okabe and Ito, and of Paul Tol. A peer
/// has the hollow marker of its counterpart.
// A `const` would compile every search again in each crate that names it.
pub static ALGORITHMS: &[Algorithm] = &[
    Algorithm {
        name: "bfs",
        guarantee: OptimalityGuarantee::MinMoves,
        peer: Some("pathfinding-bfs"),
        style: ChartStyle::solid(0x00_72B2, Marker::Circle),
        kind: Kind::Search,
        build: |settings| create_searcher(settings, BreadthFirst::default()),
    },
    Algorithm {
        name: "dfs",
        guarantee: OptimalityGuarantee::LegalPlan,
        peer: Some("pathfinding-dfs"),
        style: ChartStyle::solid(0xD5_5E00, Marker::Square),
        kind: Kind::DepthLimitedSearch(|settings, limit| {
            create_searcher(settings, DepthLimited { limit })
        }),
        build: |settings| create_searcher(settings, DepthFirst),
    },
    Algorithm {
        name: "ucs",
        guarantee: MIN_WATER_BY_DEFAULT,
        peer: Some("pathfinding-dijkstra"),
        style: ChartStyle::solid(0x00_9E73, Marker::TriangleUp),
        kind: Kind::Search,
        build: |settings| create_searcher(settings, UniformCost::default()),
    },
    Algorithm {
        name: "bezout",
        guarantee: OptimalityGuarantee::MinStandardCost,
        peer: Some("pathfinding-bfs"),
        style: ChartStyle::solid(0xE6_9F00, Marker::Diamond),
        kind: Kind::ClosedForm,
        build: |settings| Box::new(waterjug_bezout::solver(settings)),
    },
    Algorithm {
        name: "astar",
        guarantee: OptimalityGuarantee::MinCost { by_default: Cost::Moves },
        peer: Some("pathfinding-astar"),
        style: ChartStyle::solid(0xCC_79A7, Marker::Star),
        kind: Kind::InformedSearch(|settings, h| create_searcher(settings, astar_with(h))),
        build: |settings| create_searcher(settings, astar()),
    },
    Algorithm {
        name: "greedy",
        guarantee: OptimalityGuarantee::LegalPlan,
        peer: None,
        style: ChartStyle::solid(0x56_B4E9, Marker::TriangleDown),
        kind: Kind::InformedSearch(|settings, h| create_searcher(settings, greedy_with(h))),
        build: |settings| create_searcher(settings, greedy()),
    },
    Algorithm {
        name: "iddfs",
        guarantee: OptimalityGuarantee::MinMoves,
        peer: None,
        style: ChartStyle::solid(0x77_7777, Marker::Cross),
        kind: Kind::Search,
        build: |settings| create_searcher(settings, IterativeDeepening),
    },
    Algorithm {
        name: "bidirectional",
        guarantee: OptimalityGuarantee::MinMoves,
        peer: None,
        style: ChartStyle::solid(0x00_4488, Marker::TriangleLeft),
        kind: Kind::BidirectionalSearch,
        build: |settings| create_searcher(settings, Bidirectional),
    },
    Algorithm {
        name: "hill-climbing",
        guarantee: OptimalityGuarantee::LegalPlan,
        peer: None,
        style: ChartStyle::solid(0x99_7700, Marker::Pentagon),
        kind: Kind::LocalSearch(|settings, h| create_searcher(settings, hill_climbing(Some(h)))),
        build: |settings| create_searcher(settings, hill_climbing(None)),
    },
    Algorithm {
        name: "pathfinding-bfs",
        guarantee: OptimalityGuarantee::MinMoves,
        peer: None,
        style: ChartStyle::hollow(0x33_2288, Marker::Circle),
        kind: Kind::Search,
        build: |settings| peer(settings, Pathfinding::Bfs),
    },
    Algorithm {
        name: "pathfinding-dfs",
        guarantee: OptimalityGuarantee::LegalPlan,
        peer: None,
        style: ChartStyle::hollow(0x88_2255, Marker::Square),
        kind: Kind::Search,
        build: |settings| peer(settings, Pathfinding::Dfs),
    },
    Algorithm {
        name: "pathfinding-dijkstra",
        guarantee: MIN_WATER_BY_DEFAULT,
        peer: None,
        style: ChartStyle::hollow(0x99_9933, Marker::TriangleUp),
        kind: Kind::Search,
        build: |settings| peer(settings, Pathfinding::Dijkstra),
    },
    Algorithm {
        name: "pathfinding-astar",
        guarantee: OptimalityGuarantee::MinMoves,
        peer: None,
        style: ChartStyle::hollow(0x44_AA99, Marker::Star),
        kind: Kind::Search,
        build: |settings| peer(settings, Pathfinding::AStar(Box::default())),
    },
];

fn create_searcher(settings: SolverSettings, search: impl Search + 'static) -> Box<dyn Solver> {
    Box::new(Searcher::new(settings, search))
}

/// An entry of [`ALGORITHMS`].
#[derive(Clone, Copy, Debug)]
pub struct Algorithm {
    /// The name in commands, tables and files.
    pub name: &'static str,
    /// What it promises about its plans.
    pub guarantee: OptimalityGuarantee,
    /// The name of the `pathfinding` crate's search that its speed is measured against.
    pub peer: Option<&'static str>,
    /// Its colour and marker in every chart.
    pub style: ChartStyle,
    pub(crate) kind: Kind,
    pub(crate) build: fn(SolverSettings) -> Box<dyn Solver>,
}

/// Which parts of a [`Tuning`](crate::Tuning) an algorithm accepts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// It accepts an order of moves.
    Search,
    /// The same, but it needs its visited sets, and a goal that is a whole state.
    BidirectionalSearch,
    /// It also accepts a heuristic, with this constructor.
    InformedSearch(fn(SolverSettings, Heuristic) -> Box<dyn Solver>),
    /// The same, but it may end at a local minimum.
    LocalSearch(fn(SolverSettings, Heuristic) -> Box<dyn Solver>),
    /// It also accepts a depth limit, with this constructor.
    DepthLimitedSearch(fn(SolverSettings, u32) -> Box<dyn Solver>),
    /// It does not search, and accepts none.
    ClosedForm,
}

impl Algorithm {
    /// A fresh solver. Keep it for many puzzles, since it reuses its memory.
    pub fn solver(&self) -> Box<dyn Solver> {
        (self.build)(SolverSettings::new(self.name, self.guarantee))
    }

    pub(crate) fn accepts_heuristic(&self) -> bool {
        matches!(self.kind, Kind::InformedSearch(_) | Kind::LocalSearch(_))
    }

    /// Whether it may end at a [local minimum](crate::Outcome::LocalMinimum).
    pub fn is_local_search(&self) -> bool {
        matches!(self.kind, Kind::LocalSearch(_))
    }

    /// Whether it is a search, and so has an order of moves.
    pub fn is_search(&self) -> bool {
        !matches!(self.kind, Kind::ClosedForm)
    }

    /// Whether [`Tuning::max_depth`](crate::Tuning::max_depth) applies to it.
    pub fn accepts_depth_limit(&self) -> bool {
        matches!(self.kind, Kind::DepthLimitedSearch(_))
    }

    /// Whether [`Tuning::is_tree_search`](crate::Tuning::is_tree_search) applies to it.
    pub fn accepts_tree_search(&self) -> bool {
        self.is_search() && !self.is_peer() && !self.needs_whole_state()
    }

    /// Whether it applies only to a goal that gives the level of every jug.
    pub fn needs_whole_state(&self) -> bool {
        matches!(self.kind, Kind::BidirectionalSearch)
    }

    /// Whether this is another library's search, which is here only to measure ours against.
    pub fn is_peer(&self) -> bool {
        ALGORITHMS.iter().any(|ours| ours.peer == Some(self.name))
    }
}

/// A name that is not in [`ALGORITHMS`].
#[derive(Debug, thiserror::Error)]
#[error("there is no algorithm {0:?}; choose from {names}", names = join(names(), ", "))]
pub struct UnknownAlgorithm(String);

/// The name of every algorithm.
pub fn names() -> impl Iterator<Item = &'static str> {
    ALGORITHMS.iter().map(|algorithm| algorithm.name)
}

/// The most basic search that guarantees the least `cost`.
pub(crate) fn find_basic_search(cost: Cost) -> Algorithm {
    get_built_in(if cost == Cost::Moves { "bfs" } else { "ucs" })
}

pub(crate) fn get_built_in(name: &str) -> Algorithm {
    find(name).expect("the table has this name")
}

/// The algorithm with this name, in either case.
pub fn find(name: &str) -> Result<Algorithm, UnknownAlgorithm> {
    let found = ALGORITHMS.iter().find(|algorithm| algorithm.name.eq_ignore_ascii_case(name));
    found.copied().ok_or_else(|| UnknownAlgorithm(name.to_owned()))
}

/// The colour and marker of a series in a chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChartStyle {
    /// The colour, as `0xRRGGBB`.
    pub color: u32,
    /// The marker's shape.
    pub marker: Marker,
    /// Whether the marker is only an outline.
    pub is_hollow: bool,
}

impl ChartStyle {
    /// A style with a filled marker.
    pub const fn solid(color: u32, marker: Marker) -> Self {
        Self { color, marker, is_hollow: false }
    }

    /// A style with an outlined marker.
    pub const fn hollow(color: u32, marker: Marker) -> Self {
        Self { color, marker, is_hollow: true }
    }
}

/// The shape of a marker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant is the name of a shape")]
pub enum Marker {
    Circle,
    Square,
    Diamond,
    TriangleUp,
    TriangleDown,
    TriangleRight,
    TriangleLeft,
    Pentagon,
    Star,
    Cross,
}
