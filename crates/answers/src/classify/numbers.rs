//! Finding the plan costs that a line claims, and the numbers that remain after its moves, states
//! and counts are parsed. Node counts and timings are not claims.

use waterjug_model::Cost;

use super::tokens::{
    PLACEHOLDER, TokenizedLine, get_suffix, has_digits, has_letters, parse_integer,
};
use crate::{
    Context,
    line::{Count, CountKind, UnlabelledNumber},
    vocabulary::{
        ANSWER_LABEL, ARROW, COST_WORDS, MOVE_NOUN, PUZZLE, SEARCH_STATISTIC, TRACE, UNIT,
        matches_any, pattern,
    },
};

const MAX_LABEL_BYTES: usize = 200;
/// Russian nouns for moves, in the forms that follow a number.
const RUSSIAN_MOVES: &str = r"шаг(?:а|ов)|ход(?:а|ов)|действи[яй]|переливани[яй]";

pattern!(
    /// A number, whose digits may be in groups of three.
    NUMBER = r"-?(?:[0-9]{{1,3}}(?:,[0-9]{{3}})+\b|[0-9]+)(?:\.[0-9]+)?"
);

#[derive(Default)]
pub struct Counts {
    pub valid: Vec<Count>,
    /// The byte offset of each number that was parsed as a count.
    pub offsets: Vec<usize>,
    /// The kind of each count that is negative or fractional.
    pub invalid: Vec<CountKind>,
}

/// `words` must be in lower case.
pub fn find_counts(words: &str, objective: Cost) -> Counts {
    pattern!(
        NO_MOVES = r"\bno (?:steps|moves)(?: are)?(?: needed| required|\W*$)|\balready (?:at|solved|met|has|satisf)|\b(?:goal|target)\b.*\balready"
    );
    let mut counts = Counts::default();
    if !has_letters(words) {
        return counts;
    }
    if NO_MOVES.is_match(words) {
        counts.valid.push(Count { value: 0, kind: CountKind::MOVES });
    }
    // A label may hold numbers of its own, as in "Steps to measure 4 litres: 6".
    let mut label_start = 0;
    for number in NUMBER.find_iter(words) {
        let before = get_suffix(&words[label_start..number.start()], MAX_LABEL_BYTES);
        let after = &words[number.end()..];
        let value = parse_integer(&number.as_str().replace(',', ""));
        let kind = match parse_unit_suffix(before, after, value) {
            Some(cost) => Some(CountKind::Named(cost)),
            None if follows_label(before, after) => classify_label(before, after, objective),
            None => continue,
        };
        label_start = number.end();
        let Some(kind) = kind else { continue };
        counts.offsets.push(number.start());
        // The dash in "steps -6" is punctuation, but the one in "steps: -6" is a sign.
        let is_dash = before.trim_end().ends_with(char::is_alphabetic);
        let value = value.map(|value| if is_dash { value.abs() } else { value });
        match value.and_then(|value| u128::try_from(value).ok()) {
            Some(value) => counts.valid.push(Count { value, kind }),
            None if kind == CountKind::Answer => {}
            None => counts.invalid.push(kind),
        }
    }
    counts
}

/// The cost in `6 steps`, `a 6-move plan` and `9 litres of water used`.
fn parse_unit_suffix(before: &str, after: &str, value: Option<i128>) -> Option<Cost> {
    pattern!(
        NOUN = r"^(?:(?P<moves>-{MOVE_NOUN}\b|\s*(?:total )?(?:{MOVE_NOUN}(?:s\b|\(s\))|{RUSSIAN_MOVES}))|(?P<singular> ?(?:step|move|operation|action|шаг|ход)\b)|\s*(?P<water>water|{UNIT}(?: of water)? (?:used|drawn))\b|\s*(?:{UNIT} )?moved\b)"
    );
    pattern!(
        LIMIT = r"\b(?:within|most|than|max|maximum|limit(?: of)?|explored|searched|tried)\W*$"
    );
    pattern!(OWN_VALUE = r"^\s*[:=]\s*-?[0-9]");
    let noun = NOUN.captures(after)?;
    let rest = &after[noun.get_match().end()..];
    let next_word = rest.trim_start().split(' ').next().unwrap_or_default();
    // In "Nodes: 13 Steps: 6" the noun is the label of the next number.
    let is_next_label = OWN_VALUE.is_match(rest);
    let is_about_search = LIMIT.is_match(before) || TRACE.is_match(next_word);
    match ["singular", "moves", "water"].into_iter().find(|group| noun.name(group).is_some()) {
        _ if is_next_label || is_about_search => None,
        Some("singular") => (value == Some(1)).then_some(Cost::Moves),
        Some("moves") => Some(Cost::Moves),
        Some(_) => Some(Cost::Water),
        None => Some(Cost::Moved),
    }
}

/// Whether the number between these texts is the value of a label, as in `Steps: 6` or `length 6`.
fn follows_label(before: &str, after: &str) -> bool {
    pattern!(SEPARATOR = r"(?:[:=]|{ARROW}|\b(?:is|are|was))[\s\x01]*$");
    pattern!(PUZZLE_VALUE = r"\b(?:[a-z]|target)\s*=\s*$");
    pattern!(NOUN_LAST = r"\b(?:{MOVE_NOUN}s|length|cost|price|required|needed|taken)[\s-]*$");
    if SEPARATOR.is_match(before) {
        return !PUZZLE_VALUE.is_match(before);
    }
    let ends_clause = !after.trim_start().starts_with(char::is_alphanumeric);
    NOUN_LAST.is_match(before) && ends_clause
}

/// The kind of count that the label at the end of `before` announces, if it is a cost.
fn classify_label(before: &str, after: &str, objective: Cost) -> Option<CountKind> {
    pattern!(
        MOVES = r"\b(?:{MOVE_NOUN}(?:s| count)|{RUSSIAN_MOVES}|length|len|solution depth)\b|^\W*step\W*$"
    );
    pattern!(WATER = r"\bwater (?:used|drawn|consumed)|(?:used|drawn|least) water");
    pattern!(COST = r"\b(?:{COST_WORDS})\b");
    pattern!(OTHER_UNIT = r"^\s*(?:m?s|sec\w*|[kmg]b|%|{UNIT})(?:$|\W)");
    pattern!(NOT_STATISTIC = r"depth.first|solution depth|\([^()]*\)");
    pattern!(OTHER_COST = r"water|moved|\bprice\b");
    let known_labels = [&MOVES, &SEARCH_STATISTIC, &ANSWER_LABEL, &OTHER_COST];
    let label = before.rsplit([',', ';', '|']).find(|clause| matches_any(clause, known_labels))?;
    let mentions_water = label.contains("water");
    let is_water = if objective == Cost::Water { mentions_water } else { WATER.is_match(label) };
    let is_quantity = mentions_water || OTHER_UNIT.is_match(after);

    if SEARCH_STATISTIC.is_match(&NOT_STATISTIC.replace_all(label, "")) {
        None
    } else if label.contains("price") {
        // Without the prices there is nothing to check it against.
        objective.is_price().then_some(CountKind::Named(objective))
    } else if label.contains("moved") {
        Some(CountKind::Named(Cost::Moved))
    } else if MOVES.is_match(label) {
        Some(CountKind::MOVES)
    } else if is_water {
        Some(CountKind::Named(Cost::Water))
    } else if objective == Cost::Moves && is_quantity {
        None
    } else if COST.is_match(label) {
        Some(CountKind::AnyCost)
    } else {
        ANSWER_LABEL.is_match(label).then_some(CountKind::Answer)
    }
}

/// The numbers that may be claims about a plan, except the counts at `count_offsets`.
pub fn find_unlabelled(
    line: &TokenizedLine,
    count_offsets: &[usize],
    has_feasibility: bool,
    context: Context,
) -> Vec<UnlabelledNumber> {
    pattern!(ASSIGNMENT = r"(?:[:=]|\b(?:is|are|was))\W*$");
    pattern!(OPEN_TUPLE = r"[(\[][-0-9, ]*$");
    let words = &line.text;
    if line.bare_numbers.is_some() || !has_digits(words) {
        return Vec::new();
    }
    let mut unlabelled = Vec::new();
    for number in NUMBER.find_iter(words) {
        let before = get_suffix(&words[..number.start()], MAX_LABEL_BYTES);
        let after = &words[number.end()..];
        // The dash in "jug-1" and in "5-3" is not a sign.
        let has_dash = before.ends_with(char::is_alphanumeric);
        let digits = if has_dash { number.as_str().trim_prefix('-') } else { number.as_str() };
        let value = parse_integer(&digits.replace(',', ""));
        let is_flag = has_feasibility && matches!(value, Some(0 | 1));
        let is_parameter =
            value.is_some_and(|value| is_parameter(value, before, after, line, context));
        let is_count = count_offsets.binary_search(&number.start()).is_ok();
        // With `--state-pattern`, a state in a built-in spelling is skipped.
        let is_in_tuple = context.dialect.state_pattern.is_some() && OPEN_TUPLE.is_match(before);
        let is_explained = is_count || is_flag || is_parameter || is_in_tuple;
        if !is_explained && !has_unrelated_label(before, after) {
            unlabelled.push(UnlabelledNumber { value, is_assigned: ASSIGNMENT.is_match(before) });
        }
    }
    unlabelled
}

/// Whether the number between these texts is labelled as something other than the plan: a
/// search statistic, a heuristic, a time, or the number of a rule, a jug or a test case.
fn has_unrelated_label(before: &str, after: &str) -> bool {
    pattern!(
        IDENTIFIER = r"\b(?:jug|bucket|container|vessel|case|test|solution|method|option|problem|task|lab|exercise|assignment|question|part|version|v)[ #-]*$|\b(?:rule|r|правило)\b[^0-9,;]*$"
    );
    pattern!(ESTIMATE = r"\b[fgh](?: ?\(n\))?\W*[:=]\s*$|\b(?:priority|estimate|gcd)\b");
    pattern!(WATER_LEVEL = r"(?:water|final|jug|new) levels?");
    pattern!(
        OTHER_UNIT = r"^\s*(?:%|(?:[mnuµ]?s|\w*sec\w*|[kmg]i?b|bytes|jugs|buckets|solutions?)\b)"
    );
    pattern!(NEXT_WORDS = r"^(?:\s+\p{{L}}+){{1,2}}");
    let clause = before.rsplit([',', ';', '|', PLACEHOLDER]).next().unwrap_or_default();
    let is_statistic =
        |words| matches_any(words, [&SEARCH_STATISTIC, &TRACE]) && !WATER_LEVEL.is_match(words);
    matches_any(before, [&IDENTIFIER, &ESTIMATE])
        || OTHER_UNIT.is_match(after)
        || is_statistic(clause)
        || NEXT_WORDS.find(after).is_some_and(|next| is_statistic(next.as_str()))
}

/// Whether `value` only repeats a capacity, the start or the target. Beside a step or a word for
/// moves it could be a level or a count by chance, so there its label must show that.
fn is_parameter(
    value: i128,
    before: &str,
    after: &str,
    line: &TokenizedLine,
    context: Context,
) -> bool {
    pattern!(LABEL = r"(?:/|\b(?:target|goal|measur\w*|got|reached|found)\b[^0-9,;]*)$");
    pattern!(JUG_AFTER = r"^[ -]*(?:{UNIT}\s*)?(?:jug|bucket|container)");
    pattern!(COUNT_WORD = r"\b(?:{MOVE_NOUN}s|length)\b");
    pattern!(UNIT_AFTER = r"^[ -]*{UNIT}");
    let is_start = context.is_start_level(value) && !COUNT_WORD.is_match(before);
    if !is_start && context.parameters().all(|parameter| parameter != value) {
        return false;
    }
    let is_labelled = matches_any(before, [&LABEL, &PUZZLE]) || JUG_AFTER.is_match(after);
    let is_heading = line.text.trim_end().ends_with(':');
    let may_be_count = COUNT_WORD.is_match(before) && !is_heading && !UNIT_AFTER.is_match(after);
    is_labelled || (!line.has_steps() && !may_be_count)
}
