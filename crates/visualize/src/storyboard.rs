//! A plan as SVG, with a frame of jugs for each step.

use waterjug_charts::{Canvas, DrawResult, Font, HPos, Heading, RGBColor, colors::FOREGROUND};
use waterjug_model::{
    Goal, Jug, Levels, Place, Plan, ProductionRules, Puzzle, Setup, format_count,
};

use crate::capitalize;

const WATER_COLOR: RGBColor = RGBColor(0x56, 0xB4, 0xE9);
const GOAL_WATER_COLOR: RGBColor = RGBColor(0xE6, 0x9F, 0x00);
const BACKGROUND: RGBColor = RGBColor(0xF4, 0xF6, 0xF8);
const MAX_JUG_HEIGHT: f64 = 90.0;
const FRAME_HEIGHT: f64 = 180.0;
const GAP: f64 = 10.0;
const MIN_WIDTH: f64 = 444.0;
const MAX_WIDTH: f64 = 1000.0;
/// A longer plan is abridged to its first and last moves, unless `all_steps` is set.
const MAX_UNABRIDGED_MOVES: u128 = 47;
const MOVES_AT_EACH_END: u8 = 11;

/// A caption, and the state unless the frame stands for omitted moves.
type Frame = (String, Option<Levels>);

/// Renders `plan`, with `note` under its title.
pub fn render_storyboard(
    puzzle: &Puzzle,
    plan: &Plan,
    note: &str,
    all_steps: bool,
    rules: Option<&ProductionRules>,
) -> DrawResult<String> {
    let setup = puzzle.setup();
    let frames = list_frames(setup, plan, all_steps, rules);
    let labels = setup.capacities().iter().map(|capacity| format!("{capacity}/{capacity}"));
    let jug_spacing = Font::NOTE.measure_max_width(labels).max(42.0) + 10.0;
    let caption_width = Font::HEADING.measure_max_width(frames.iter().map(|(caption, _)| caption));
    let frame_width = (jug_spacing * setup.jugs() as f64).max(caption_width) + 16.0;
    let (column_stride, row_stride) = (frame_width + GAP, FRAME_HEIGHT + GAP);
    let fits = |&count: &usize| count as f64 * column_stride <= MAX_WIDTH;
    let row_count = frames.len().div_ceil((1..=frames.len()).rfind(fits).unwrap_or(1));
    let column_count = frames.len().div_ceil(row_count);

    let width = (column_count as f64 * column_stride - GAP).max(MIN_WIDTH);
    let heading = Heading::new(&capitalize(&puzzle.to_string()), note, width);
    heading.render_above(row_count as f64 * row_stride - GAP, |canvas| {
        for (index, frame) in frames.iter().enumerate() {
            let left = (index % column_count) as f64 * column_stride;
            let top = (index / column_count) as f64 * row_stride;
            let canvas = canvas.crop((left, top), frame_width, FRAME_HEIGHT);
            draw_frame(&canvas, puzzle, frame, jug_spacing)?;
        }
        Ok(())
    })
}

fn list_frames(
    setup: &Setup,
    plan: &Plan,
    all_steps: bool,
    rules: Option<&ProductionRules>,
) -> Vec<Frame> {
    let move_count = plan.costs().moves;
    let list_frames_after = |skipped: u128| {
        let steps = (skipped + 1..).zip(plan.walk_after(setup, skipped));
        steps.map(|(number, (step, state))| {
            (format!("{number}. {}", ProductionRules::cite(rules, step.action)), Some(state))
        })
    };
    let mut frames = vec![("start".to_owned(), Some(*setup.start()))];
    if all_steps || move_count <= MAX_UNABRIDGED_MOVES {
        frames.extend(list_frames_after(0));
    } else {
        frames.extend(list_frames_after(0).take(MOVES_AT_EACH_END.into()));
        let omitted_count = move_count - 2 * u128::from(MOVES_AT_EACH_END);
        frames.push((format_count(omitted_count, "more move"), None));
        frames.extend(list_frames_after(move_count - u128::from(MOVES_AT_EACH_END)));
    }
    frames
}

fn draw_frame(canvas: &Canvas, puzzle: &Puzzle, frame: &Frame, jug_spacing: f64) -> DrawResult {
    let (caption, state) = frame;
    let center = canvas.width / 2.0;
    canvas.fill(BACKGROUND)?;
    canvas.draw_text(caption, (center, 18.0), Font::HEADING, HPos::Center)?;
    let Some(state) = state else {
        return canvas.draw_text("…", (center, canvas.height / 2.0), Font::TITLE, HPos::Center);
    };

    let capacities = puzzle.setup().capacities();
    let max_capacity = Place::Any.get_capacity(capacities).max(1) as f64;
    let bottom = 40.0 + MAX_JUG_HEIGHT;
    for (jug, (&level, &capacity)) in Jug::first(state.len()).zip(state.iter().zip(capacities)) {
        let is_in_goal = |(location, amount)| match location {
            Place::Any => level == amount,
            Place::Total => true,
            Place::Jug(goal_jug) => goal_jug == jug,
        };
        let is_met_here = |goal: &Goal| goal.is_met_by(state) && goal.demands().any(is_in_goal);
        let (color, font) = if puzzle.goal().alternatives().iter().any(is_met_here) {
            (GOAL_WATER_COLOR, Font { is_bold: true, color: FOREGROUND, ..Font::NOTE })
        } else {
            (WATER_COLOR, Font::NOTE)
        };
        let x = center + jug_spacing * (jug.index() as f64 - (state.len() - 1) as f64 / 2.0);
        let [water_height, jug_height] =
            [level, capacity].map(|amount| MAX_JUG_HEIGHT * amount as f64 / max_capacity);
        let (left, right, top) = (x - 18.0, x + 18.0, bottom - jug_height.max(2.0));
        canvas.crop((left, bottom - water_height), right - left, water_height).fill(color)?;
        let outline = [(left, top), (left, bottom), (right, bottom), (right, top)];
        canvas.draw_line(&outline, FOREGROUND, 2.0)?;
        canvas.draw_text(&jug.to_string(), (x, bottom + 15.0), Font::LABEL, HPos::Center)?;
        canvas.draw_text(&format!("{level}/{capacity}"), (x, bottom + 33.0), font, HPos::Center)?;
    }
    Ok(())
}
