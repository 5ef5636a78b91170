//! A puzzle's moves as the numbered production rules of a textbook.

use itertools::join;

use crate::{Jug, Move, Setup, format_tuple};

/// A rule for each move that a setup allows: its fills, its empties and then its pours.
///
/// ```
/// use waterjug_model::{Jug, Move, ProductionRules, Setup};
///
/// let rules = ProductionRules::new(&Setup::classic(&[4, 3])?);
/// assert_eq!(rules.get_name(Move::Pour(Jug::A, Jug::B)), "R5");
/// let first = &rules.list()[0];
/// assert_eq!((&*first.condition, &*first.result), ("A < 4", "(4, B)"));
/// # Ok::<(), waterjug_model::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProductionRules(Vec<ProductionRule>);

/// One move as a condition and a result, in which a jug's letter stands for its level.
#[derive(Clone, Debug)]
pub struct ProductionRule {
    /// Such as `R1`.
    pub name: String,
    /// The move.
    pub action: Move,
    /// When the move changes the state, such as `A < 4`. It must also not lead to a forbidden one.
    pub condition: String,
    /// The state after it, such as `(4, B)`.
    pub result: String,
}

impl ProductionRules {
    /// The rules of `setup`.
    pub fn new(setup: &Setup) -> Self {
        let moves = setup.rules().list_moves(setup.jugs());
        Self((1..).zip(moves).map(|(number, action)| create_rule(setup, number, action)).collect())
    }

    /// The rules, in order.
    pub fn list(&self) -> &[ProductionRule] {
        &self.0
    }

    /// The name of the rule for `action`, which is empty if the setup does not allow it.
    pub fn get_name(&self, action: Move) -> &str {
        self.0
            .binary_search_by_key(&action, |rule| rule.action)
            .map_or("", |index| &self.0[index].name)
    }

    /// `action`, after the name of its rule if there are `rules`: `R1 fill A`.
    pub fn cite(rules: Option<&Self>, action: Move) -> String {
        rules.map_or_else(
            || action.to_string(),
            |rules| format!("{} {action}", rules.get_name(action)),
        )
    }
}

fn create_rule(setup: &Setup, number: usize, action: Move) -> ProductionRule {
    let get_capacity = |jug: Jug| setup.capacities()[jug.index()];
    let mut levels: Vec<String> = Jug::first(setup.jugs()).map(|jug| jug.to_string()).collect();
    let (source, sink) = match action {
        Move::Fill(jug) => {
            levels[jug.index()] = get_capacity(jug).to_string();
            (None, Some(jug))
        }
        Move::Empty(jug) => {
            levels[jug.index()] = 0.to_string();
            (Some(jug), None)
        }
        Move::Pour(from, to) => {
            levels[from.index()] = format!("max(0, {from} + {to} - {})", get_capacity(to));
            levels[to.index()] = format!("min({from} + {to}, {})", get_capacity(to));
            (Some(from), Some(to))
        }
    };
    let has_water = source.map(|jug| format!("{jug} > 0"));
    let has_room = sink.map(|jug| format!("{jug} < {}", get_capacity(jug)));
    let condition = join(has_water.into_iter().chain(has_room), " and ");
    ProductionRule { name: format!("R{number}"), action, condition, result: format_tuple(&levels) }
}
