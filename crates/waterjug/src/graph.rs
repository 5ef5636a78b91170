//! The graph of a setup's states, with a goal, a best plan and a search marked on it.

use waterjug_model::{
    Cost, Direction, Event, Goal, Options, Outcome, Place, Plan, Puzzle, PuzzleError, Setup,
    Status, Visit, format_thousands,
};
use waterjug_verify::StateGraph;

use crate::{Algorithm, TunedAlgorithm, Tuning, TuningError, algorithms::find_basic_search};

const MAX_STATE_COUNT: u32 = 4_000_000;
const MAX_EDGE_COUNT: usize = 24_000_000;
/// A search for this goal exhausts the state space.
const UNREACHABLE_GOAL: Goal = Goal::Amount(Place::Total, u64::MAX);

/// Why a graph cannot be made.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message documents its variant")]
pub enum GraphError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error(
        "the graph has more than {} states or {} edges; take smaller jugs, or use solve or amounts",
        format_thousands(.max_state_count),
        format_thousands(MAX_EDGE_COUNT)
    )]
    TooLarge { max_state_count: u32 },
    #[error("{0} has no search of its own to show; choose another algorithm, such as bfs")]
    NoSearch(&'static str),
    #[error("{0} gave up before the end of its search; take smaller jugs, or another algorithm")]
    GaveUp(String),
    #[error(
        "the tree has more than {} nodes; take smaller jugs, a nearer target, or a limit such as --max-depth 3",
        format_thousands(.max_node_count)
    )]
    TreeTooLarge { max_node_count: u32 },
    #[error("a heuristic needs a goal to estimate the way to; add one, such as --target 4")]
    NoGoal,
    #[error("{0} needs a whole state to search back from; add one, such as --target 4,0")]
    NoWholeState(&'static str),
    #[error("an order of moves changes only a search; name an algorithm, such as bfs")]
    NothingToOrder,
    #[error(transparent)]
    Tuning(#[from] TuningError),
    #[error("{0}")]
    Failed(String),
}

/// Every state that can be reached, and the moves between them.
///
/// ```
/// let graph = waterjug::graph(&waterjug::Setup::classic(&[4, 3])?)?;
/// assert_eq!(graph.states().len(), 14);
/// let moves_from_start = graph.edges().filter(|&(from, _, _)| from == 0);
/// let names: Vec<String> = moves_from_start.map(|(_, step, _)| step.action.to_string()).collect();
/// assert_eq!(names, ["fill A", "fill B"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn graph(setup: &Setup) -> Result<StateGraph, GraphError> {
    build_graph(setup, MAX_STATE_COUNT)
}

fn build_graph(setup: &Setup, max_state_count: u32) -> Result<StateGraph, GraphError> {
    // A search that keeps no edges reaches a limit many times sooner than building the graph would.
    let options =
        Options { precheck: false, max_states: Some(max_state_count), ..Options::default() };
    let puzzle = Puzzle::new(setup.clone(), UNREACHABLE_GOAL).expect("every setup has a total");
    let answer = find_basic_search(Cost::Moves).solver().solve(&puzzle, &options);
    let too_large = || GraphError::TooLarge { max_state_count };
    let gave_up = answer.outcome.status() == Status::GaveUp;
    if gave_up || answer.counters.generated > Some(MAX_EDGE_COUNT as u64) {
        return Err(too_large());
    }
    StateGraph::build(setup, max_state_count as usize, MAX_EDGE_COUNT).ok_or_else(too_large)
}

/// What to mark on a graph.
#[derive(Clone, Debug, Default)]
pub struct GraphRequest {
    /// The goal, whose states and best plan are marked.
    pub goal: Option<Goal>,
    /// The cost that the plan and the search minimise.
    pub minimize: Option<Cost>,
    /// The algorithm whose search is marked.
    pub algorithm: Option<Algorithm>,
    /// A lower limit on the number of states than the default.
    pub max_state_count: Option<u32>,
    /// Changes to the search. A heuristic implies `astar`, and a limit on depth `dfs`.
    pub tuning: Tuning,
}

/// A graph with what is marked on it. States are indices into the graph.
#[derive(Debug)]
pub struct MarkedGraph {
    /// The graph.
    pub graph: StateGraph,
    /// The goal.
    pub goal: Option<Goal>,
    /// The cost that the plan minimises.
    pub cost: Cost,
    /// A best plan, if there is a goal and it can be reached.
    pub plan: Option<Plan>,
    /// The states that the plan passes through, from the start.
    pub plan_states: Vec<usize>,
    /// What the algorithm did.
    pub search: Option<SearchRecord>,
}

/// What one search did. For iterative deepening, it is the last iteration.
#[derive(Clone, Debug)]
pub struct SearchRecord {
    /// The algorithm's name.
    pub algorithm: String,
    /// For each state, the states at both ends of the move by which the search reached it.
    pub tree_edges: Vec<Option<[usize; 2]>>,
    /// For each state, its position in the order of expansion, from 1. A reopened state has its last.
    pub order: Vec<Option<usize>>,
    /// How it ended.
    pub outcome: Outcome,
}

impl MarkedGraph {
    /// Builds the graph of `setup`, and marks it.
    pub fn new(setup: &Setup, request: GraphRequest) -> Result<Self, GraphError> {
        if let Some(goal) = &request.goal {
            Puzzle::new(setup.clone(), goal.clone())?;
        }
        let algorithm = request.tuning.get_implied_algorithm(request.algorithm, request.minimize);
        let algorithm = algorithm.map(|named| request.tuning.tune_alone(named)).transpose()?;
        if algorithm.is_none() && !request.tuning.order.is_usual() {
            return Err(GraphError::NothingToOrder);
        }
        let graph = build_graph(setup, request.max_state_count.unwrap_or(MAX_STATE_COUNT))?;

        let cost = request.minimize.unwrap_or_default();
        let steps = request.goal.as_ref().and_then(|goal| graph.find_best_path(goal, cost));
        let plan = steps.map(Plan::from_steps);
        let plan_states = plan.as_ref().map_or_default(|plan| graph.list_plan_states(plan));
        let record = |algorithm| SearchRecord::new(&algorithm, &request, &graph);
        let search = algorithm.map(record).transpose()?;
        Ok(Self { graph, goal: request.goal, cost, plan, plan_states, search })
    }

    /// Whether there is a goal, and `state` meets it.
    pub fn is_goal(&self, state: &[u64]) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.is_met_by(state))
    }
}

impl SearchRecord {
    fn new(
        algorithm: &TunedAlgorithm,
        request: &GraphRequest,
        graph: &StateGraph,
    ) -> Result<Self, GraphError> {
        let mut tree_edges = vec![None; graph.states().len()];
        let mut order = vec![None; graph.states().len()];
        let (mut expanded, mut is_backward) = (0, false);
        // The states that the current iteration has reached, so that the next can reset just those.
        let mut reached = Vec::new();
        // A backward search may visit states that cannot be reached, which are not in the graph.
        let mut observer = |event| match event {
            Event::Deepen(_) => {
                expanded = 0;
                for state in reached.drain(..) {
                    (tree_edges[state], order[state]) = (None, None);
                }
            }
            Event::Expand { state, direction, .. } => {
                expanded += 1;
                is_backward = direction == Direction::Backward;
                graph.find(&state).into_iter().for_each(|index| order[index] = Some(expanded));
            }
            Event::Generate { from, to, visit, .. }
                if visit.get_frontier_entry().is_some()
                    && let Some((from, to)) = graph.find(&from).zip(graph.find(&to)) =>
            {
                // A tree search reaches a state many times, of which the first is shown.
                let is_known = order[to].is_some() || tree_edges[to].is_some();
                if !is_known || matches!(visit, Visit::Cheaper(_) | Visit::Reopened(_)) {
                    tree_edges[to] = Some(if is_backward { [to, from] } else { [from, to] });
                    reached.push(to);
                }
            }
            Event::Generate { .. } | Event::AddGoal(..) => {}
        };
        let outcome =
            trace_search(algorithm, graph.setup(), request, MAX_STATE_COUNT, &mut observer)?;
        if outcome.status() == Status::GaveUp {
            return Err(GraphError::GaveUp(algorithm.name()));
        }
        Ok(Self { algorithm: algorithm.name(), tree_edges, order, outcome })
    }
}

/// Runs a search without the precheck, and passes each event to `observer`.
pub(crate) fn trace_search(
    algorithm: &TunedAlgorithm,
    setup: &Setup,
    request: &GraphRequest,
    max_state_count: u32,
    observer: &mut dyn FnMut(Event),
) -> Result<Outcome, GraphError> {
    let puzzle = Puzzle::new(setup.clone(), request.goal.clone().unwrap_or(UNREACHABLE_GOAL))?;
    request.tuning.check(&puzzle)?;
    let needs_goal = !request.tuning.heuristics.is_empty() || algorithm.algorithm.is_local_search();
    if request.goal.is_none() && needs_goal {
        return Err(GraphError::NoGoal);
    }
    let (minimize, max_states) = (request.minimize, Some(max_state_count));
    let options = Options { minimize, max_states, precheck: false, ..Options::default() };
    let answer = algorithm.solver().trace(&puzzle, &options, observer);
    match answer.ok_or(GraphError::NoSearch(algorithm.algorithm.name))?.outcome {
        Outcome::Error(message) => Err(GraphError::Failed(message)),
        Outcome::Unsupported => Err(GraphError::NoWholeState(algorithm.algorithm.name)),
        outcome => Ok(outcome),
    }
}
