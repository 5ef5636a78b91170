//! Extracting moves: a verb, followed by the names of its jugs among other words.

use std::ops::Range;

use itertools::Itertools;
use waterjug_model::Move;
use waterjug_verify::{JugName, JugSet, WrittenMove};

use super::{
    normalize::normalize_line,
    tokens::{PLACEHOLDER, TokenizedLine},
};
use crate::{
    Context, Dialect,
    line::{MoveToken, StepToken},
    vocabulary::{ARROW, UNIT, pattern},
};

/// Enough for a move with an amount and each jug's capacity in brackets.
const MAX_OPERANDS: usize = 8;

/// Words that do not change a move.
const STOP_WORDS: &str = "the jug bucket container bottle water of all some up down on with and \
    then it fill completely fully full , ; : .";
/// After these a verb is not a command, as in "A is empty", "the drain" and "pour A to fill B".
const NON_COMMAND_PREFIXES: &str = "is are to the an not can cannot can't jugs both";
const VERBS: [(Verb, &str); 4] = [
    (Verb::Fill, "fill filled filling refill наполнить наполняем"),
    (Verb::Empty, "empty emptied emptying drop dump drain опустошить опустошаем вылить выливаем"),
    (Verb::Pour, "pour poured pouring transfer transferred перелить переливаем"),
    (Verb::Move, "move"),
];

fn contains_word(words: &str, word: &str) -> bool {
    words.contains(word) && words.split(' ').any(|listed| listed == word)
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Verb {
    #[default]
    Fill,
    Empty,
    Pour,
    /// The verb of `MOVE A B`, which is more often a noun.
    Move,
}

/// An operand's grammatical role, which the preceding preposition or conjunction determines.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Object,
    Source,
    Destination,
    /// After a conjunction, such as B in "fill A and B".
    Extra,
}

/// How a phrase treats the next word.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum PhraseState {
    #[default]
    Open,
    /// The move is complete, and a comma or "and" has followed it.
    AfterConjunction,
    /// Inside a clause such as "until B is full".
    InCondition,
    Closed,
}

/// A verb and the words that belong to it.
#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "the flags are independent")]
struct Phrase {
    verb: Verb,
    /// The spans of the verb and of each further word of the move.
    spans: Vec<Range<usize>>,
    begins_clause: bool,
    state: PhraseState,
    role: Role,
    operands: Vec<(Role, JugName)>,
    /// Whether it has a condition other than that a jug is full or empty.
    is_partial: bool,
    mentions_tap: bool,
    mentions_drain: bool,
}

pub fn extract_moves(line: &mut TokenizedLine, context: Context) {
    pattern!(ARTICLE = r"\ba (?:jug|bucket|[0-9]+[ -]*{UNIT})");
    let has_state = line.has_state();
    let phrases = parse_phrases(&line.text, context);
    // In "fill a jug", the article was parsed as the letter A.
    let has_article = !phrases.is_empty() && ARTICLE.is_match(&line.text);
    for phrase in phrases {
        let Some(mut token) = phrase.to_token(context) else { continue };
        if has_article {
            token.jug_names = [None; 2];
        }
        line.has_ambiguous_move |= phrase.is_partial || phrase.has_second_move(context);
        // Beside a state, such a number may as well be one of its levels.
        token.amount = token.amount.or_else(|| phrase.find_amount(context).filter(|_| !has_state));
        for span in &phrase.spans[1..] {
            line.erase(span.clone());
        }
        line.add_step(phrase.spans[0].clone(), StepToken::Move(Box::new(token)));
    }
}

/// Parses a `text` that is exactly one unambiguous move, in the built-in spellings.
pub fn parse_single_move(text: &str, context: Context) -> Option<WrittenMove> {
    // This is how `solve` writes moves, so a long plan needs no regular expression.
    if let Some(action) = Move::parse_exactly(text) {
        return Some(action.into());
    }
    let context = Context { dialect: &Dialect::default(), ..context };
    let mut line = TokenizedLine::new(normalize_line(text, context));
    extract_moves(&mut line, context);
    let [(_, StepToken::Move(token))] = &line.steps[..] else { return None };
    let has_other_words = line.has_ambiguous_move || line.text.contains(char::is_alphanumeric);
    (!has_other_words && token.action.exactly().is_some()).then_some(token.action)
}

fn parse_phrases(text: &str, context: Context) -> Vec<Phrase> {
    pattern!(ANY_VERB = "fill|empt|drop|dump|drain|pour|transfer|move|наполн|опустош|выли|перели");
    pattern!(
        WORD = r"[0-9]+(?:\.[0-9]+)?(?:[ -]*{UNIT})?|\p{{L}}+(?:'[ts]\b)?|{ARROW}|[>,;:.\x01]"
    );
    let mut phrases: Vec<Phrase> = Vec::new();
    if !ANY_VERB.is_match(text) {
        return phrases;
    }
    let mut previous = "";
    for word in WORD.find_iter(text) {
        let is_spelling = |&(_, spellings): &(Verb, &str)| contains_word(spellings, word.as_str());
        if let Some((verb, _)) = VERBS.into_iter().find(is_spelling)
            && phrases.last().is_none_or(|last| last.state != PhraseState::InCondition)
            && !contains_word(NON_COMMAND_PREFIXES, previous)
        {
            let begins_clause = !previous.starts_with(char::is_alphabetic);
            let spans = vec![word.range()];
            phrases.push(Phrase { verb, spans, begins_clause, ..Phrase::default() });
        } else if let Some(phrase) = phrases.last_mut() {
            phrase.add_word(word.as_str(), previous, word.range(), context);
        }
        previous = word.as_str();
    }
    phrases
}

impl Phrase {
    /// Consumes `word` if it is part of the move. Any other word stays in the line.
    fn add_word(&mut self, word: &str, previous: &str, span: Range<usize>, context: Context) {
        use PhraseState::{AfterConjunction, Closed, InCondition};
        const LIMITS: &str = "full filled fills empty emptied empties capacity";
        if word.starts_with(PLACEHOLDER) || self.operands.len() == MAX_OPERANDS {
            self.state = Closed;
        }
        let role = if self.state == AfterConjunction { Role::Extra } else { self.role };
        match (self.state, word) {
            (Closed, _) => return,
            (InCondition, "," | ";" | ":" | "." | "then") => self.state = Closed,
            (InCondition, _) => self.is_partial &= !contains_word(LIMITS, word),
            (_, "until" | "till") => (self.state, self.is_partial) = (InCondition, true),
            (_, "," | ";" | "and" | "then") if self.is_complete() => self.state = AfterConjunction,
            (_, "from" | "из") => self.role = Role::Source,
            (_, "to" | "into" | "in" | "onto") => self.role = Role::Destination,
            // The Russian "into" is also the letter of jug B.
            (_, "в") if self.role == Role::Source && !self.operands.is_empty() => {
                self.role = Role::Destination;
            }
            (_, "tap" | "pump" | "faucet" | "well") => self.mentions_tap = true,
            (_, "out" | "away" | "ground" | "drain" | "floor") => self.mentions_drain = true,
            _ if contains_word(STOP_WORDS, word) => {}
            _ if word.ends_with(['>', '→', '⇒']) => self.role = Role::Destination,
            _ => match self.parse_operand(word, previous, context) {
                Some(name) => self.operands.push((role, name)),
                // After the jugs, an unknown word ends the move, as in "fill A, B is empty".
                None if self.is_complete() => {
                    self.state = Closed;
                    return self.operands.retain(|&(role, _)| role != Role::Extra);
                }
                None => return,
            },
        }
        self.spans.push(span);
    }

    /// Returns the jug that `word` names, unless it is a bare number that the move does not need.
    fn parse_operand(&self, word: &str, previous: &str, context: Context) -> Option<JugName> {
        let digits = word.trim_end_matches(|c: char| !c.is_ascii_digit());
        let name = match digits.parse() {
            Ok(number) if digits == word => JugName::Position(number),
            Ok(number) => JugName::Capacity(number),
            Err(_) => context.resolve_jug_name(word).or_else(|| JugName::from_word(word))?,
        };
        let is_role_filled = self.list_operands(self.role).next().is_some();
        let is_surplus =
            matches!(name, JugName::Position(_)) && self.is_complete() && is_role_filled;
        let is_another_jug = self.state == PhraseState::AfterConjunction && previous == "jug";
        (!is_surplus || is_another_jug).then_some(name)
    }

    fn has_second_move(&self, context: Context) -> bool {
        // A number with a unit is more likely an amount than a jug.
        let mut extra =
            self.list_operands(Role::Extra).filter(|name| !matches!(name, JugName::Capacity(_)));
        match (self.verb, self.operands.first()) {
            (Verb::Fill | Verb::Empty, Some((_, first))) => extra
                .any(|name| name.jugs(context.capacities()) != first.jugs(context.capacities())),
            _ => extra.count() >= 2,
        }
    }

    /// The amount in "fill A with 2 litres": the only number with a unit that is no jug's capacity.
    fn find_amount(&self, context: Context) -> Option<u64> {
        let amounts = self.operands.iter().skip(1).filter_map(|&(_, name)| match name {
            JugName::Capacity(amount) if !context.capacities().contains(&amount) => Some(amount),
            _ => None,
        });
        amounts.exactly_one().ok()
    }

    fn is_complete(&self) -> bool {
        match self.verb {
            Verb::Fill | Verb::Empty => !self.operands.is_empty(),
            Verb::Pour | Verb::Move => self.find_pour_operands().is_some(),
        }
    }

    fn list_operands(&self, role: Role) -> impl Iterator<Item = JugName> {
        self.operands.iter().filter(move |operand| operand.0 == role).map(|operand| operand.1)
    }

    fn find_pour_operands(&self) -> Option<(JugName, JugName)> {
        let has_source = self.list_operands(Role::Source).next().is_some();
        let mut leading = self.list_operands(if has_source { Role::Source } else { Role::Object });
        let source = leading.next()?;
        Some((source, self.list_operands(Role::Destination).chain(leading).next()?))
    }

    /// Returns `None` if the verb is only a word in a sentence.
    fn to_token(&self, context: Context) -> Option<MoveToken> {
        let roles = [Role::Object, Role::Source, Role::Destination];
        let [object, source, destination] = roles.map(|role| self.list_operands(role).next());
        let (from, to) = self.find_pour_operands().unzip();
        let is_command = match self.verb {
            Verb::Move => from.is_some(),
            _ => self.begins_clause || !self.operands.is_empty(),
        };

        // A number is resolved only now, since it could have been an amount.
        let resolve = |name: Option<JugName>| match name? {
            JugName::Position(number) => context.resolve_jug_name(&number.to_string()).or(name),
            _ => name,
        };
        let find_jugs = |name| JugSet::of(resolve(name)?.jugs(context.capacities()));
        let unary = |constructor: fn(JugSet) -> WrittenMove, name| {
            (constructor(find_jugs(name).unwrap_or(JugSet::ANY)), [resolve(name), None])
        };
        let fill = |name| unary(WrittenMove::Fill, name);
        let empty = |name| unary(WrittenMove::Empty, name);
        let pour = |from, to| {
            let jugs = find_jugs(from).zip(find_jugs(to)).unwrap_or((JugSet::ANY, JugSet::ANY));
            (WrittenMove::Pour(jugs.0, jugs.1), [resolve(from), resolve(to)])
        };
        // The verb is not decisive: "fill B from A" is a pour, and "pour A away" is not.
        let (action, jug_names) = match self.verb {
            _ if !is_command => return None,
            Verb::Fill if object.and(source).is_some() && destination.is_none() => {
                pour(source, object)
            }
            Verb::Fill => fill(object.or(destination)),
            Verb::Empty if find_jugs(destination).is_some() && object.or(source).is_some() => {
                pour(source.or(object), destination)
            }
            Verb::Empty => empty(source.or(object)),
            _ if self.mentions_tap && source.is_none() => fill(destination.or(object)),
            _ if self.mentions_drain && destination.is_none() => empty(source.or(object)),
            _ => pour(from, to),
        };
        // In "pour 2 litres from A to B", the number before "from" is not a jug.
        let amount = match object.filter(|_| self.verb == Verb::Pour && source.is_some()) {
            Some(JugName::Capacity(amount) | JugName::Position(amount)) => Some(amount),
            _ => None,
        };
        let is_by_letter = jug_names.iter().any(|name| matches!(name, Some(JugName::Letter(_))));
        Some(MoveToken { action, amount, is_by_letter, jug_names })
    }
}
