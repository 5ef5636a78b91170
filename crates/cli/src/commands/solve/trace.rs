//! Prints each expansion of a search, with the frontier and the explored states.

use std::io::{self, Write};

use itertools::join;
use waterjug::{
    Cost, Direction, Event, Levels, ProductionRules, Puzzle, Request, SearchLists, Solution,
    SolveError, Status, Visit,
};
use waterjug_model::{format_decimal, format_thousands, format_tuple};

/// A longer list of states is shortened.
const MAX_STATES_SHOWN: usize = 8;

/// Solves the puzzle, writing each event. Also returns how the writing went: the search goes on
/// to its answer even if nobody reads the trace.
pub fn write(
    out: &mut dyn Write,
    request: &Request,
    puzzle: &Puzzle,
    rules: Option<&ProductionRules>,
) -> (Result<Solution, SolveError>, io::Result<()>) {
    let mut writer = TraceWriter {
        out,
        puzzle,
        rules,
        cost: request.traced_cost(),
        has_explored_set: !request.tuning.is_tree_search,
        expanded: 0,
        current: None,
        direction: Direction::Forward,
        lists: SearchLists::default(),
    };
    let mut written = Ok(());
    let solution = request.trace(puzzle, &mut |event| {
        if written.is_ok() {
            written = writer.show(&event);
        }
    });
    let status = solution.as_ref().map(|solution| solution.answer.outcome.status());
    if matches!(status, Ok(Status::Impossible | Status::CutOff)) {
        writer.lists.clear_stack();
    }
    if written.is_ok() && writer.expanded > 0 {
        written = writer.show_lists().and_then(|()| writeln!(writer.out));
    }
    (solution, written.and_then(|()| writer.out.flush()))
}

struct TraceWriter<'a> {
    out: &'a mut dyn Write,
    puzzle: &'a Puzzle,
    rules: Option<&'a ProductionRules>,
    cost: Cost,
    has_explored_set: bool,
    expanded: u64,
    /// The state whose successors are being listed.
    current: Option<Levels>,
    direction: Direction,
    lists: SearchLists,
}

/// The arrow between a move and the state that it generates.
pub fn get_arrow(direction: Direction) -> char {
    if direction == Direction::Forward { '→' } else { '←' }
}

impl TraceWriter<'_> {
    fn show(&mut self, event: &Event) -> io::Result<()> {
        if matches!(event, Event::Deepen(_)) {
            self.lists.clear_stack();
        }
        // An expansion is over when the next begins.
        if !matches!(event, Event::Generate { .. }) {
            self.show_lists()?;
        }
        self.lists.update(event);
        match *event {
            Event::Deepen(depth) => writeln!(self.out, "search to depth {depth}"),
            Event::AddGoal(state, _) => {
                writeln!(self.out, "search backward from {} too", format_tuple(&state))
            }
            Event::Expand { state, cost, estimate, direction, .. } => {
                self.expanded += 1;
                self.direction = direction;
                self.current = Some(state);
                let estimate = estimate
                    .map_or_default(|left| format!(", estimate {} more", format_decimal(left)));
                let (state, cost) = (format_tuple(&state), self.cost.format_amount(cost));
                let distance = match direction {
                    Direction::Forward => format!(": {cost} so far{estimate}"),
                    Direction::Backward => format!(" backward: {cost} from the goal"),
                };
                writeln!(self.out, "{}. expand {state}{distance}", self.expanded)
            }
            Event::Generate { from, action, to, visit, .. } => {
                if self.current.replace(from) != Some(from) {
                    writeln!(self.out, "   back to {}", format_tuple(&from))?;
                }
                let status = match visit {
                    Visit::New(_) if self.puzzle.goal().is_met_by(&to) => "new, and a goal",
                    Visit::New(_) => "new",
                    Visit::Meeting(_) => "the two searches meet",
                    Visit::Cheaper(_) => "cheaper than before",
                    Visit::Reopened(_) => "cheaper than before, reopened",
                    Visit::Discarded(entry) => &format!("{}, discarded", entry.format_costs()),
                    Visit::Duplicate => "duplicate, skipped",
                };
                let (action, arrow) =
                    (ProductionRules::cite(self.rules, action), get_arrow(self.direction));
                let longest_name = self.rules.and_then(|rules| rules.list().last());
                let width = "pour A B".len() + longest_name.map_or(0, |rule| rule.name.len() + 1);
                writeln!(self.out, "     {action:<width$} {arrow} {}  {status}", format_tuple(&to))
            }
        }
    }

    fn show_lists(&mut self) -> io::Result<()> {
        let explored = self.lists.explored();
        if explored == 0 {
            return Ok(());
        }
        let queued = self.lists.queue().map(|(state, queued)| {
            let is_plain = queued.estimate.is_none() && self.cost == Cost::Moves;
            if is_plain {
                format_tuple(state)
            } else {
                format!("{} {}", format_tuple(state), queued.format_costs())
            }
        });
        let on_stack = self.lists.stack().map(format_tuple);
        let count = queued.len() + on_stack.len();
        let mut frontier: Vec<String> = queued.chain(on_stack).take(MAX_STATES_SHOWN).collect();
        match count.checked_sub(MAX_STATES_SHOWN) {
            Some(more @ 1..) => frontier.push(format!("… {} more", format_thousands(more))),
            _ if count == 0 => frontier.push("empty".to_owned()),
            _ => {}
        }
        writeln!(self.out, "   frontier: {}", frontier.join(", "))?;
        if !self.has_explored_set {
            return Ok(());
        }

        let latest = self.lists.latest_explored(MAX_STATES_SHOWN);
        let earlier = explored - latest.len();
        let earlier = (earlier > 0).then(|| format!("{} earlier …", format_thousands(earlier)));
        let explored = earlier.into_iter().chain(latest.map(format_tuple));
        writeln!(self.out, "   explored: {}", join(explored, ", "))
    }
}
