//! A classified line: the output of the first pass and the input of the second.

use std::{cell::Cell, ops::Deref, rc::Rc};

use waterjug_model::Cost;
use waterjug_verify::{JugName, WrittenMove, WrittenState};

/// A line of the text, or one field of a record such as `(6, [(0, 0), …])`. It dereferences to its
/// content, which equal lines share, since an output can repeat a few lines millions of times.
#[derive(Debug)]
pub struct Line {
    number: u32,
    /// Set by the second pass if the line's steps are a trace or a recap rather than a plan.
    pub is_skipped: Cell<bool>,
    pub content: Rc<Content>,
}

#[derive(Clone, Debug, Default)]
pub struct Content {
    pub kind: LineKind,
    pub counts: Box<[Count]>,
    pub feasibility: Option<FeasibilityToken>,
    /// Identifies the search algorithm that the line names.
    pub algorithm: Option<u8>,
    pub extra_numbers: Option<Box<ExtraNumbers>>,
}

/// The numbers of a line that are not part of a move, a state or a count.
#[derive(Clone, Debug)]
pub struct ExtraNumbers {
    /// As in `leaving 2 litres in A`.
    pub levels: Vec<(JugName, i128)>,
    pub unlabelled: Vec<UnlabelledNumber>,
}

#[derive(Clone, Copy, Debug)]
pub struct UnlabelledNumber {
    /// `None` for a fraction or an overflow.
    pub value: Option<i128>,
    /// Whether it is a value as in `N = 1`, rather than an ordinal as in `Turn 1`.
    pub is_assigned: bool,
}

#[derive(Clone, Debug, Default)]
pub enum LineKind {
    Steps(Steps),
    /// Only numbers: a state or a count, depending on the other lines.
    Numbers(WrittenState),
    /// The level of one jug. The following lines may give the others.
    Level(Box<(JugName, i128)>),
    Heading(Topic),
    /// Only punctuation, a step number, or one word that is a count or a feasibility token.
    #[default]
    Blank,
    /// A count or a yes among other words.
    Sentence,
    /// An echo of the puzzle, a table header or search statistics. It claims nothing.
    Metadata,
    Unknown(Box<UnknownText>),
    /// Either a step in an unknown spelling, or a comment on a step that is given elsewhere.
    Ambiguous,
    /// An invalid state or move count.
    Malformed,
}

#[derive(Clone, Debug, Default)]
pub struct Steps {
    /// The moves and states, in order. Never empty.
    pub tokens: Box<[StepToken]>,
    pub topic: Topic,
    /// Whether they are in one list, as in `[(0, 0), (5, 0)]`.
    pub is_list: bool,
    /// Whether the line is numbered 0 or 1, like the first line of a plan.
    pub is_numbered_first: bool,
}

#[derive(Clone, Debug, strum::EnumIs)]
pub enum StepToken {
    Move(Box<MoveToken>),
    State(WrittenState),
}

#[derive(Clone, Copy, Debug)]
pub struct MoveToken {
    pub action: WrittenMove,
    /// The claimed amount of water moved.
    pub amount: Option<u64>,
    /// Whether its jugs are named by letter. A number might be a capacity rather than a position.
    pub is_by_letter: bool,
    /// The written names of its first and second jug.
    pub jug_names: [Option<JugName>; 2],
}

impl StepToken {
    pub fn is_bare_verb(&self) -> bool {
        matches!(self, Self::Move(token) if token.action.is_only_a_verb())
    }

    pub fn state(&self) -> Option<&WrittenState> {
        if let Self::State(state) = self { Some(state) } else { None }
    }
}

/// The role of some steps, according to their label or heading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Topic {
    #[default]
    Unknown,
    Solution,
    /// The states that a search visited.
    Trace,
    /// The start, the goal or a repeated state, as in `Goal reached: (4, 3)`.
    Recap,
}

#[derive(Clone, Debug)]
pub struct UnknownText {
    /// The line without digits and whitespace, which is equal for all the steps of one plan.
    pub template: String,
    pub numbers: Vec<i128>,
    /// Whether it ends like a move, as in `spill B`.
    pub ends_with_jug: bool,
}

/// A number that may be a plan's cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub value: u128,
    pub kind: CountKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CountKind {
    /// As in `6 moves`.
    Named(Cost),
    /// As in `Cost: 6` or `Minimum: 6`.
    AnyCost,
    /// As in `Result: 6`, which may also be the measured amount.
    Answer,
    /// A bare number.
    Unnamed,
}

impl CountKind {
    pub const MOVES: Self = Self::Named(Cost::Moves);
}

/// A statement about whether a plan exists. The denials are ordered from weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FeasibilityToken {
    Yes,
    /// `[]`: an empty plan if the start meets the goal, and otherwise no plan.
    EmptyList,
    /// A bare `None`, which `print(solve())` also appends to a function's own output.
    BareNone,
    /// A denial that may cover only part of the search, as in `No solution at depth 3`.
    PartialNo,
    /// A field with no value, as in `path: None`.
    LabelledNone,
    No,
}

impl FeasibilityToken {
    pub fn is_denial(self) -> bool {
        self >= Self::BareNone
    }
}

impl LineKind {
    pub fn from_state(state: WrittenState) -> Self {
        Self::Steps(Steps { tokens: [StepToken::State(state)].into(), ..Steps::default() })
    }
}

impl Deref for Line {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}

impl Line {
    pub fn new(number: usize, content: Rc<Content>) -> Self {
        let number = number.try_into().expect("a text is at most 64 MiB");
        Self { number, is_skipped: Cell::new(false), content }
    }

    /// The 1-based line number. The fields of one record share it.
    pub fn number(&self) -> usize {
        self.number as usize
    }
}

impl Content {
    pub fn steps(&self) -> Option<&Steps> {
        if let LineKind::Steps(steps) = &self.kind { Some(steps) } else { None }
    }

    pub fn numbers(&self) -> Option<&[i128]> {
        if let LineKind::Numbers(numbers) = &self.kind { Some(numbers) } else { None }
    }

    pub fn level(&self) -> Option<(JugName, i128)> {
        if let LineKind::Level(level) = &self.kind { Some(**level) } else { None }
    }

    pub fn unknown_text(&self) -> Option<&UnknownText> {
        if let LineKind::Unknown(text) = &self.kind { Some(text) } else { None }
    }

    pub fn topic(&self) -> Option<Topic> {
        match &self.kind {
            LineKind::Heading(topic) | LineKind::Steps(Steps { topic, .. }) => Some(*topic),
            _ => None,
        }
    }

    pub fn has_only_moves(&self) -> bool {
        self.steps().is_some_and(|steps| steps.tokens.iter().all(StepToken::is_move))
    }

    pub fn is_solution_heading(&self) -> bool {
        matches!(self.kind, LineKind::Heading(Topic::Solution))
    }

    pub fn has_claim(&self) -> bool {
        !self.counts.is_empty() || self.feasibility.is_some()
    }
}
