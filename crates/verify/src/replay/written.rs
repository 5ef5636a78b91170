//! Replaying a plan that was parsed from text, in which a step may give its move, its state or both.

use std::mem::discriminant;

use waterjug_model::{Cost, Costs, Jug, Levels, Move, Puzzle, Step, format_tuple};

use super::simulator::{Simulator, check_count, check_goal, create_illegal_fault};
use crate::{Fault, JugName, WrittenMove, WrittenPlan, WrittenStep, reference::rules};

/// Details of a written plan that are worth reporting to its author.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    /// The steps that change nothing, counted from 1.
    pub idle_steps: Vec<u32>,
    /// The jug that each of the author's own names stood for.
    pub jug_names: Vec<(JugName, Jug)>,
    /// Whether the fault is that those names contradict the author's answers to other puzzles.
    pub depends_on_other_answers: bool,
    /// The number of the line that is at fault, from 1.
    pub fault_line: Option<usize>,
    /// The number of moves after which the goal was first met, if that was before the end.
    pub early_goal: Option<u128>,
    /// Whether a count is of the states listed, start included, and so one more than the moves.
    pub counts_states: bool,
}

/// The costs and the moves of `plan`, if it is legal and ends at a goal.
pub(super) fn replay_written(
    puzzle: &Puzzle,
    plan: &WrittenPlan,
    remarks: &mut Remarks,
) -> Result<(Costs, Vec<Move>), Fault> {
    let mut simulator = Simulator::new(puzzle);
    let all_moves = rules::list_moves(puzzle.setup());
    let mut moves = Vec::new();
    let mut names = NameBindings { capacities: puzzle.setup().capacities(), bindings: Vec::new() };
    for (number, step) in (1_u32..).zip(&plan.steps) {
        if remarks.early_goal.is_none() && rules::meets_goal(puzzle.goal(), &simulator.levels) {
            remarks.early_goal = Some((number - 1).into());
        }
        let before = simulator.levels;
        let line = step.line.map(|line| line as usize);
        let create_fault = |reason: String| create_illegal_fault(number.into(), line, &reason);
        let action = apply_step(&mut simulator, step, &all_moves).map_err(create_fault)?;
        moves.push(action);
        let is_idle = simulator.levels == before;
        remarks.idle_steps.extend(is_idle.then_some(number));
        let Some(details) = &step.details else { continue };
        // Several moves can change nothing, so such a step does not show its jugs.
        if !is_idle {
            names.bind_move(details.jug_names, action).map_err(create_fault)?;
        }
        names.check_levels(&details.levels, &simulator.levels).map_err(create_fault)?;
    }
    remarks.jug_names.extend(names.bindings);
    check_goal(puzzle, &simulator.levels)?;
    for &(cost, count) in &plan.counts {
        if plan.lists_start && cost == Cost::Moves && count == simulator.costs.moves + 1 {
            remarks.counts_states = true;
        } else {
            check_count(&simulator.costs, cost, count)?;
        }
    }
    Ok((simulator.costs, moves))
}

fn apply_step(
    simulator: &mut Simulator,
    step: &WrittenStep,
    all_moves: &[Move],
) -> Result<Move, String> {
    let before = simulator.levels;
    let stated = step.state.as_deref().map(|state| simulator.check_bounds(state)).transpose()?;
    let action = match step.action.and_then(WrittenMove::exactly) {
        Some(action) => action,
        None => infer_move(simulator, step.action, stated, all_moves)?,
    };
    let true_amount = try_move(simulator, action).map_or(0, |(amount, _)| amount);
    let amount = step.details.as_ref().and_then(|details| details.amount).unwrap_or(true_amount);
    simulator.try_apply([Step { action, amount }].into_iter())?;
    if let Some(stated) = stated.filter(|&stated| stated != simulator.levels) {
        let [before, after, stated] = [&before[..], &simulator.levels, &stated].map(format_tuple);
        return Err(format!("{action} from {before} gives {after}, not {stated}"));
    }
    Ok(action)
}

/// The water that a legal move would move, and the state that it would lead to.
fn try_move(simulator: &Simulator, action: Move) -> Option<(u64, Levels)> {
    let setup = simulator.puzzle.setup();
    let mut levels = simulator.levels;
    let amount = rules::apply_move(setup.capacities(), setup.rules(), &mut levels, action).ok()?;
    Some((amount, levels))
}

/// The move that a step means, where it does not name its jugs unambiguously.
fn infer_move(
    simulator: &Simulator,
    written: Option<WrittenMove>,
    stated: Option<Levels>,
    all_moves: &[Move],
) -> Result<Move, String> {
    let fits = |&action: &Move| written.is_none_or(|written| written.fits(action));
    let Some(after) = stated else {
        // Of two equal jugs, it means the one on which the move does something.
        let amount = |&action: &Move| try_move(simulator, action).map(|(amount, _)| amount);
        let best_match = all_moves.iter().copied().filter(fits).rev().max_by_key(amount);
        return best_match.ok_or_else(|| "there is no such move with these jugs".to_owned());
    };

    // All the moves that lead from one state to the same next one cost the same.
    let leads_to_stated =
        |&action: &Move| try_move(simulator, action).is_some_and(|(_, to)| to == after);
    let mut candidates = all_moves.iter().copied().filter(leads_to_stated);
    if let Some(action) = candidates.clone().find(fits) {
        return Ok(action);
    }
    let change = format!("from {} to {}", format_tuple(&simulator.levels), format_tuple(&after));
    let Some((written, action)) = written.zip(candidates.next()) else {
        return Err(format!("no legal move leads {change}"));
    };
    Err(format!("it says {}, but the move {change} is {action}", written.verb()))
}

/// The jug that each of a writer's own names has stood for so far in one plan. They must map to the
/// jugs one to one.
struct NameBindings<'a> {
    capacities: &'a [u64],
    bindings: Vec<(JugName, Jug)>,
}

impl NameBindings<'_> {
    /// Binds `names` to the jugs of `action`. Fails if that contradicts an earlier step.
    fn bind_move(&mut self, names: [Option<JugName>; 2], action: Move) -> Result<(), String> {
        let jugs = match action {
            Move::Fill(jug) | Move::Empty(jug) => [jug, jug],
            Move::Pour(from, to) => [from, to],
        };
        for (name, jug) in names.into_iter().zip(jugs) {
            let Some(name) = name.filter(|name| !name.matches_size(jug, self.capacities)) else {
                continue;
            };
            // One jug may have a letter and a number, but not two letters.
            let is_conflict = |(other_name, other_jug): &&(JugName, Jug)| {
                discriminant(other_name) == discriminant(&name)
                    && (*other_name == name) != (*other_jug == jug)
            };
            if let Some((other_name, other_jug)) = self.bindings.iter().find(is_conflict) {
                return Err(format!(
                    "the move is {action}, so \"{name}\" stands for jug {jug}, but before that \
                     \"{other_name}\" stood for jug {other_jug}"
                ));
            }
            if !self.bindings.contains(&(name, jug)) {
                self.bindings.push((name, jug));
            }
        }
        Ok(())
    }

    /// Fails unless each jug in `claimed` has its level in `levels`.
    fn check_levels(&self, claimed: &[(JugName, i128)], levels: &[u64]) -> Result<(), String> {
        for &(name, level) in claimed {
            let binding = self.bindings.iter().find(|(bound_name, _)| *bound_name == name);
            let jugs = binding.map_or_else(|| name.jugs(self.capacities), |&(_, jug)| vec![jug]);
            let mut actual = jugs.iter().filter_map(|jug| levels.get(jug.index()));
            if !actual.any(|&actual| i128::from(actual) == level) {
                let claim = format!("it says that jug {name} holds {level}");
                return Err(format!("{claim}, but the state is {}", format_tuple(levels)));
            }
        }
        Ok(())
    }
}
