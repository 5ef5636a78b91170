//! Plans as people write them, which may leave things out or get them wrong.

use std::sync::Arc;

use waterjug_model::{Cost, Jug, Move};

/// The level of each jug as it was written, which may be out of bounds either way.
pub type WrittenState = Arc<[i128]>;

/// A plan as it was written. None of it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenPlan {
    /// Its steps, without the start.
    pub steps: Vec<WrittenStep>,
    /// Whether it lists its start too, so that it has one more state than it has moves.
    pub lists_start: bool,
    /// Everything that it is said to cost.
    pub counts: Vec<(Cost, u128)>,
}

/// One step, given as a move, as the state that it leads to, or as both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WrittenStep {
    /// The line that it is on, if that is known.
    pub line: Option<u32>,
    /// The move.
    pub action: Option<WrittenMove>,
    /// The state afterwards.
    pub state: Option<WrittenState>,
    /// Boxed, since a plan can have millions of steps without any.
    pub details: Option<Box<StepDetails>>,
}

/// What a step may claim besides its move and its state.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StepDetails {
    /// The water that it is said to move.
    pub amount: Option<u64>,
    /// The levels that single jugs are said to have afterwards.
    pub levels: Vec<(JugName, i128)>,
    /// The writer's own names for the move's first and second jug, where the state decides which
    /// jugs those are.
    pub jug_names: [Option<JugName>; 2],
}

impl WrittenStep {
    /// A step on line `line_number` that claims nothing yet.
    pub fn at_line(line_number: usize) -> Self {
        Self { line: line_number.try_into().ok(), ..Self::default() }
    }

    /// The same step, said to move `amount`.
    #[must_use]
    pub fn with_amount(mut self, amount: Option<u64>) -> Self {
        if amount.is_some() {
            self.details.get_or_insert_default().amount = amount;
        }
        self
    }
}

/// A move whose jugs may be ambiguous. "Fill the 3-litre jug" fits either of two equal jugs, and a
/// bare "fill" fits any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum WrittenMove {
    /// Fills one of these jugs.
    Fill(JugSet),
    /// Empties one of these jugs.
    Empty(JugSet),
    /// Pours one of the first jugs into one of the second.
    Pour(JugSet, JugSet),
}

impl WrittenMove {
    /// `fill`, `empty` or `pour`.
    pub fn verb(self) -> &'static str {
        self.into()
    }

    /// The same kind of move, on any jugs.
    #[must_use]
    pub fn on_any_jugs(self) -> Self {
        match self {
            Self::Fill(_) => Self::Fill(JugSet::ANY),
            Self::Empty(_) => Self::Empty(JugSet::ANY),
            Self::Pour(..) => Self::Pour(JugSet::ANY, JugSet::ANY),
        }
    }

    /// Whether it says nothing about its jugs.
    pub fn is_only_a_verb(self) -> bool {
        self == self.on_any_jugs()
    }

    /// The move, if its jugs are unambiguous.
    pub fn exactly(self) -> Option<Move> {
        Some(match self {
            Self::Fill(jugs) => Move::Fill(jugs.only()?),
            Self::Empty(jugs) => Move::Empty(jugs.only()?),
            Self::Pour(from, to) => Move::Pour(from.only()?, to.only()?),
        })
    }

    /// Whether it could mean `action`.
    pub fn fits(self, action: Move) -> bool {
        match (self, action) {
            (Self::Fill(jugs), Move::Fill(jug)) | (Self::Empty(jugs), Move::Empty(jug)) => {
                jugs.contains(jug)
            }
            (Self::Pour(sources, sinks), Move::Pour(from, to)) => {
                sources.contains(from) && sinks.contains(to)
            }
            _ => false,
        }
    }
}

impl From<Move> for WrittenMove {
    fn from(action: Move) -> Self {
        match action {
            Move::Fill(jug) => Self::Fill(jug.into()),
            Move::Empty(jug) => Self::Empty(jug.into()),
            Move::Pour(from, to) => Self::Pour(from.into(), to.into()),
        }
    }
}

/// The jugs that a name could stand for, with one bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JugSet(u16);

impl JugSet {
    /// Every jug.
    pub const ANY: Self = Self(u16::MAX);

    /// The set of these jugs, unless there are none.
    pub fn of(jugs: impl IntoIterator<Item = Jug>) -> Option<Self> {
        let bits = jugs.into_iter().fold(0, |bits, jug| bits | Self::from(jug).0);
        (bits != 0).then_some(Self(bits))
    }

    /// The jug, if the set has just one.
    pub fn only(self) -> Option<Jug> {
        self.0.is_power_of_two().then(|| Jug::at(self.0.ilog2() as usize))
    }

    fn contains(self, jug: Jug) -> bool {
        self.0 & Self::from(jug).0 != 0
    }
}

impl From<Jug> for JugSet {
    fn from(jug: Jug) -> Self {
        Self(1 << jug.index())
    }
}

/// A name for a jug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum JugName {
    /// As in `B` or `y`.
    #[strum(transparent)]
    Letter(Jug),
    /// From 1, as in `jug 2` or `the second`.
    #[strum(transparent)]
    Position(u64),
    /// As in `the 5L jug`.
    #[strum(to_string = "{0}L")]
    Capacity(u64),
    /// As in `the big jug`.
    #[strum(to_string = "large")]
    Largest,
    /// As in `the small jug`.
    #[strum(to_string = "small")]
    Smallest,
}

impl JugName {
    /// The name that a word in lower case is, if it is one.
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "x" => Self::Letter(Jug::A),
            "y" => Self::Letter(Jug::B),
            "z" => Self::Letter(Jug::C),
            "first" | "one" | "left" => Self::Position(1),
            "second" | "two" | "right" => Self::Position(2),
            "third" | "three" => Self::Position(3),
            "big" | "bigger" | "large" | "larger" => Self::Largest,
            "small" | "smaller" | "little" => Self::Smallest,
            _ if word.chars().count() == 1 => Self::Letter(word.parse().ok()?),
            _ => return None,
        })
    }

    /// The jugs that it could stand for. A letter stands for its jug even if the puzzle lacks it,
    /// so that the move is judged illegal rather than unreadable.
    pub fn jugs(self, capacities: &[u64]) -> Vec<Jug> {
        let jugs = Jug::first(capacities.len());
        let capacity = match self {
            Self::Letter(jug) => return vec![jug],
            Self::Position(position) => {
                return jugs.filter(|jug| jug.index() as u64 + 1 == position).collect();
            }
            Self::Capacity(capacity) => Some(capacity),
            Self::Largest => capacities.iter().copied().max(),
            Self::Smallest => capacities.iter().copied().min(),
        };
        jugs.filter(|jug| Some(capacities[jug.index()]) == capacity).collect()
    }

    /// Whether it describes `jug` by its size. Such a name can stand for several equal jugs.
    pub(crate) fn matches_size(self, jug: Jug, capacities: &[u64]) -> bool {
        match self {
            Self::Letter(_) => false,
            Self::Position(number) => capacities[jug.index()] == number,
            _ => self.jugs(capacities).contains(&jug),
        }
    }
}
