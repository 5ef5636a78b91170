//! A solver of one's own, held to the reference.

use waterjug_model::{Answer, Cost, Jug, Move, Options, Outcome, Plan, Puzzle, Solver};

/// Pours from A into B until the target turns up.
struct OneWay;

impl Solver for OneWay {
    fn name(&self) -> &'static str {
        "one-way"
    }

    /// Promising `Some(Cost::Moves)` here would fail: the other direction is often shorter.
    fn objective(&self, _minimize: Option<Cost>) -> Option<Cost> {
        None
    }

    fn solve(&mut self, puzzle: &Puzzle, _options: &Options) -> Answer {
        if let Err(proof) = puzzle.precheck() {
            return Outcome::Impossible(proof).into();
        }
        let capacities = puzzle.setup().capacities();
        let (mut levels, mut moves) = (*puzzle.setup().start(), Vec::new());
        while !puzzle.goal().is_met_by(&levels) {
            let next = match levels[..] {
                [0, _] => Move::Fill(Jug::A),
                [_, b] if b == capacities[1] => Move::Empty(Jug::B),
                _ => Move::Pour(Jug::A, Jug::B),
            };
            next.apply(capacities, &mut levels);
            moves.push(next);
        }
        Outcome::Solved(Plan::from_moves(puzzle.setup(), moves)).into()
    }
}

// In your own crate, this is a `#[test]`.
fn main() {
    waterjug_harness::assert_solver(|| OneWay);
}
