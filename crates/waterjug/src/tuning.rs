//! What a course changes in a textbook search: the order of moves, a limit on depth, the heuristic,
//! the visited set.

use itertools::Itertools;
use waterjug_astar::{Heuristic, HeuristicError};
use waterjug_model::{
    Cost, MoveOrder, OptimalityGuarantee, Puzzle, PuzzleError, Solver, SolverSettings,
};

use crate::{
    ALGORITHMS, Algorithm, UnknownAlgorithm,
    algorithms::{Kind, find_basic_search},
    find,
};

/// Changes to the searches. The default changes nothing.
///
/// ```
/// use waterjug::{Puzzle, Request, Tuning};
///
/// let tuning = Tuning { order: "fill B".parse()?, max_depth: Some(8), ..Tuning::default() };
/// let solution = Request { tuning, ..Request::default() }.solve(&Puzzle::classic(&[5, 3], 4)?)?;
/// assert_eq!(solution.algorithm, "dfs");
/// assert_eq!(solution.into_plan().map(|plan| plan.costs().moves), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// The order in which every search tries moves.
    pub order: MoveOrder,
    /// The depth at which `dfs` backs up.
    pub max_depth: Option<u32>,
    /// Heuristics for `astar`, `greedy` and `hill-climbing`.
    pub heuristics: Vec<Heuristic>,
    /// Whether the searches keep no visited set. `dfs` and `iddfs` then check only their path.
    pub is_tree_search: bool,
}

/// Why some algorithms cannot be tuned as they were asked to be.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum TuningError {
    #[error(transparent)]
    Unknown(#[from] UnknownAlgorithm),
    #[error(transparent)]
    Heuristic(#[from] HeuristicError),
    #[error("in the order of moves, {0}")]
    Order(PuzzleError),
    #[error("two heuristics are named {0}; give each its own name, as in near=…")]
    SameName(String),
    #[error("there is no heuristic named {0:?}; give one with --heuristic {0}=…")]
    NoSuchHeuristic(String),
    #[error("{0} uses no heuristic; choose astar, greedy or hill-climbing")]
    Uninformed(&'static str),
    #[error(
        "one search takes one heuristic; give just one, or name it as in --algorithm astar:{0}"
    )]
    SeveralHeuristics(String),
    #[error("only dfs takes a limit on depth; choose it as an algorithm, or leave the limit out")]
    NoDepthFirst,
    #[error(
        "bezout does not search, and so has no order of moves; choose another algorithm, such as bfs"
    )]
    NoOrder,
    #[error("{0} cannot run as a tree search; choose another algorithm, such as bfs")]
    NoTreeSearch(&'static str),
}

/// An algorithm with its [`Tuning`].
#[derive(Clone, Debug)]
pub struct TunedAlgorithm {
    /// The algorithm.
    pub algorithm: Algorithm,
    order: MoveOrder,
    max_depth: Option<u32>,
    /// The user's heuristic that guides it, if any.
    pub heuristic: Option<Heuristic>,
    /// Whether it keeps no visited set.
    pub is_tree_search: bool,
}

impl TunedAlgorithm {
    /// The name in tables and files, such as `bfs` or `astar:near`.
    pub fn name(&self) -> String {
        let Some(heuristic) = &self.heuristic else { return self.algorithm.name.to_owned() };
        format!("{}:{}", self.algorithm.name, heuristic.name())
    }

    /// What it promises. With a user's heuristic, A\* tries to minimise the cost, but guarantees only
    /// a legal plan.
    pub fn get_guarantee(&self) -> OptimalityGuarantee {
        match (&self.heuristic, self.algorithm.guarantee) {
            (Some(_), OptimalityGuarantee::MinCost { .. }) => OptimalityGuarantee::Attempt,
            (_, guarantee) => guarantee,
        }
    }

    /// A fresh solver.
    pub fn solver(&self) -> Box<dyn Solver> {
        let settings = SolverSettings {
            name: self.name(),
            guarantee: self.get_guarantee(),
            order: self.order.clone(),
            is_tree_search: self.is_tree_search,
        };
        match (self.algorithm.kind, self.heuristic.clone(), self.max_depth) {
            (Kind::InformedSearch(build) | Kind::LocalSearch(build), Some(heuristic), _) => {
                build(settings, heuristic)
            }
            (Kind::DepthLimitedSearch(build), _, Some(limit)) => build(settings, limit),
            _ => (self.algorithm.build)(settings),
        }
    }
}

impl Tuning {
    /// Reads heuristics as `--heuristic` takes them. Those with no name are `h1`, `h2` and so on.
    pub fn parse_heuristics(texts: &[String]) -> Result<Vec<Heuristic>, TuningError> {
        let mut heuristics: Vec<Heuristic> = Vec::new();
        for (number, text) in (1..).zip(texts) {
            let heuristic = Heuristic::parse(text, &format!("h{number}"))?;
            if heuristics.iter().any(|other| other.name() == heuristic.name()) {
                return Err(TuningError::SameName(heuristic.name().to_owned()));
            }
            heuristics.push(heuristic);
        }
        Ok(heuristics)
    }

    /// Whether it changes at most the order of moves. The other changes may suit only some puzzles.
    pub fn suits_any_puzzle(&self) -> bool {
        self.heuristics.is_empty() && self.max_depth.is_none() && !self.is_tree_search
    }

    /// Fails if it speaks of a jug or a target that `puzzle` does not have.
    pub fn check(&self, puzzle: &Puzzle) -> Result<(), TuningError> {
        self.order.check(puzzle.setup().jugs()).map_err(TuningError::Order)?;
        Ok(self.heuristics.iter().try_for_each(|heuristic| heuristic.check(puzzle))?)
    }

    /// The algorithms with these names, such as `bfs`, `astar:near` or `all`, each once. A heuristic
    /// that no name mentions adds both `astar` and `greedy`, and `hill-climbing` if that is named.
    pub fn algorithms(
        &self,
        names: &[impl AsRef<str>],
    ) -> Result<Vec<TunedAlgorithm>, TuningError> {
        let mut named = Vec::new();
        for name in names.iter().map(|name| name.as_ref().trim()) {
            if name == "all" {
                named.extend(ALGORITHMS.iter().map(|&algorithm| self.tune(algorithm, None)));
            } else {
                let (algorithm, heuristic) = self.find(name)?;
                named.push(self.tune(algorithm, heuristic));
            }
        }
        let has_local_search = named.iter().any(|tuned| tuned.algorithm.is_local_search());
        let is_added = |algorithm: &&Algorithm| {
            algorithm.accepts_heuristic() && (has_local_search || !algorithm.is_local_search())
        };
        for heuristic in &self.heuristics {
            let mut used = named.iter().filter_map(|tuned| tuned.heuristic.as_ref());
            if !used.any(|used| used.name() == heuristic.name()) {
                let informed = ALGORITHMS.iter().filter(is_added);
                named.extend(informed.map(|&algorithm| self.tune(algorithm, Some(heuristic))));
            }
        }
        let has_depth_first = named.iter().any(|tuned| tuned.algorithm.accepts_depth_limit());
        if self.max_depth.is_some() && !has_depth_first {
            return Err(TuningError::NoDepthFirst);
        }
        Ok(named.into_iter().unique_by(TunedAlgorithm::name).collect())
    }

    /// The algorithm with a name such as `bfs` or `astar:near`. The latter drops the other heuristics.
    pub fn select(&mut self, name: &str) -> Result<Algorithm, TuningError> {
        let (algorithm, heuristic) = self.find(name)?;
        if let Some(heuristic) = heuristic {
            self.heuristics = vec![heuristic.clone()];
        }
        Ok(algorithm)
    }

    fn find(&self, name: &str) -> Result<(Algorithm, Option<&Heuristic>), TuningError> {
        let Some((algorithm, heuristic_name)) = name.split_once(':') else {
            return Ok((find(name)?, None));
        };
        let algorithm = find(algorithm)?;
        algorithm.accepts_heuristic().ok_or(TuningError::Uninformed(algorithm.name))?;
        let found = self.heuristics.iter().find(|heuristic| heuristic.name() == heuristic_name);
        let heuristic = found.ok_or_else(|| TuningError::NoSuchHeuristic(heuristic_name.into()))?;
        Ok((algorithm, Some(heuristic)))
    }

    /// The algorithm that is `named`, or else the one that a heuristic, a limit on depth or a tree
    /// search for the cost to `minimize` implies.
    pub(crate) fn get_implied_algorithm(
        &self,
        named: Option<Algorithm>,
        minimize: Option<Cost>,
    ) -> Option<Algorithm> {
        let is_implied = |algorithm: &Algorithm| match self.heuristics[..] {
            [] => self.max_depth.is_some() && algorithm.accepts_depth_limit(),
            _ => algorithm.accepts_heuristic(),
        };
        let tree_search =
            self.is_tree_search.then(|| find_basic_search(minimize.unwrap_or_default()));
        named.or_else(|| ALGORITHMS.iter().copied().find(is_implied)).or(tree_search)
    }

    /// Tunes an algorithm that runs alone. Fails if it cannot use a part of the tuning.
    pub(crate) fn tune_alone(&self, algorithm: Algorithm) -> Result<TunedAlgorithm, TuningError> {
        let has_unused_limit = self.max_depth.is_some() && !algorithm.accepts_depth_limit();
        match &self.heuristics[..] {
            [_, ..] if !algorithm.accepts_heuristic() => {
                Err(TuningError::Uninformed(algorithm.name))
            }
            [first, _, ..] => Err(TuningError::SeveralHeuristics(first.name().to_owned())),
            _ if has_unused_limit => Err(TuningError::NoDepthFirst),
            _ if !self.order.is_usual() && !algorithm.is_search() => Err(TuningError::NoOrder),
            _ if self.is_tree_search && !algorithm.accepts_tree_search() => {
                Err(TuningError::NoTreeSearch(algorithm.name))
            }
            heuristics => Ok(self.tune(algorithm, heuristics.first())),
        }
    }

    pub(crate) fn tune(
        &self,
        algorithm: Algorithm,
        heuristic: Option<&Heuristic>,
    ) -> TunedAlgorithm {
        let order = self.order.clone();
        let heuristic = heuristic.cloned();
        let is_tree_search = self.is_tree_search && algorithm.accepts_tree_search();
        TunedAlgorithm { algorithm, order, max_depth: self.max_depth, heuristic, is_tree_search }
    }
}
