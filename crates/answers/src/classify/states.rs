//! Extracting the states that are marked by brackets or labels.

use itertools::Itertools;
use regex::Captures;
use waterjug_verify::{JugName, WrittenState};

use super::{
    split::{STATE_CLOSE, STATE_OPEN},
    tokens::{
        PLACEHOLDER, StateMatch, TokenizedLine, find_integers, get_suffix, has_digits, has_letters,
        parse_integer,
    },
};
use crate::{
    Context,
    vocabulary::{
        ANSWER_LABEL, ARROW, NUMBER, PUZZLE, SEARCH_STATISTIC, STEP_LABEL, UNIT, matches_any,
        pattern,
    },
};

const MAX_CLAUSE_PREFIX_BYTES: usize = 40;

pattern!(
    /// One jug's name and its level, as in `A=5`, `Jug 1 (5L): 2/5` and `the 3L jug has 0`.
    LEVEL = r#"\b(?:(?:jug|bucket) *(?P<position>[0-9]+)|(?:(?:jug|bucket) *)?(?P<letter>[a-px-z])|(?P<capacity>[0-9]+)[ -]*{UNIT}(?: jug| bucket)?)(?: *\([^()]*\))?['"]?\s*(?:[:=]|\b(?:now )?(?:has|holds|contains)(?: now)?\b)\s*(?P<level>{NUMBER})(?:/[0-9]+)?(?: *{UNIT})?"#
);

pub fn extract_states(line: &mut TokenizedLine, context: Context) {
    pattern!(TRUNCATED = r"\x01.*[(\[]\s*-?[0-9][-0-9.,\s]*$");
    if context.dialect.state_pattern.is_some() {
        let matches = find_delimited_states(&line.text, context);
        line.has_malformed_state = matches.is_none();
        return line.add_states(matches.unwrap_or_default(), context);
    }
    if !has_digits(&line.text) {
        return;
    }
    let may_have_labels = has_letters(&line.text);
    if may_have_labels {
        line.add_states(find_labelled_states(&line.text, context), context);
        line.add_states(find_tagged_tuples(&line.text, context), context);
    }
    let (matches, has_invalid_tuple) = find_bracketed_states(&line.text, context);
    line.add_states(matches, context);
    line.add_states(find_state_after_move(&line.text, context), context);
    if may_have_labels && !line.has_steps() {
        line.add_states(find_key_value_state(&line.text, context), context);
    }
    let is_malformed = has_invalid_tuple || TRUNCATED.is_match(&line.text);
    line.has_malformed_state = is_malformed && context.parses_states();
}

/// Parses one comma-separated integer for each jug.
fn parse_state(text: &str, context: Context) -> Option<WrittenState> {
    let state: WrittenState = text.split(',').map(parse_integer).collect::<Option<_>>()?;
    (state.len() == context.jug_count()).then_some(state)
}

/// The matches of `--state-pattern`, or `None` if one of them is not a state.
fn find_delimited_states(text: &str, context: Context) -> Option<Vec<StateMatch>> {
    pattern!(DELIMITED = "{STATE_OPEN}([^{STATE_CLOSE}]*){STATE_CLOSE}");
    let parse =
        |found: Captures| Some((found.get_match().range(), parse_state(&found[1], context)?));
    DELIMITED.captures_iter(text).map(parse).collect()
}

/// Parses a match with the groups of [`LEVEL`], if the puzzle has that jug.
fn parse_level(captures: &Captures, context: Context) -> Option<(JugName, i128)> {
    let parse_group = |group: &str| captures.name(group)?.as_str().parse().ok();
    let name = match captures.name("letter") {
        Some(letter) => JugName::from_word(letter.as_str()),
        None => parse_group("position").map(JugName::Position),
    };
    let name = name.or_else(|| parse_group("capacity").map(JugName::Capacity))?;
    let is_in_puzzle = name.jugs(context.capacities()).first()?.index() < context.jug_count();
    Some((name, parse_integer(&captures["level"]).filter(|_| is_in_puzzle)?))
}

/// Parses a line that is only one jug's level, such as `Jug 1: 5`.
pub fn parse_level_line(text: &str, context: Context) -> Option<(JugName, i128)> {
    if !context.parses_builtin_states() || !has_digits(text) || !has_letters(text) {
        return None;
    }
    let captures = LEVEL.captures(text)?;
    let span = captures.get_match().range();
    let mut rest = text[..span.start].chars().chain(text[span.end..].chars());
    rest.all(|c| !c.is_alphanumeric() && c != PLACEHOLDER)
        .then(|| parse_level(&captures, context))?
}

/// Extracts levels that are separate clauses, as in `pour A B, leaving 2 in A`.
pub fn extract_levels(line: &mut TokenizedLine, context: Context) {
    pattern!(
        IN_JUG = r"(?P<level>{NUMBER})(?: *{UNIT})?(?: of water)?(?: left| remain\w*)? in (?:the )?(?:(?:jug|bucket) *(?P<position>[0-9]+)|(?P<capacity>[0-9]+)[ -]*{UNIT}|(?:(?:jug|bucket) *)?(?P<letter>\p{{L}}+))"
    );
    pattern!(
        CLAUSE_START = r"(?:^|[,;:(.\x01]|{ARROW}|\b(?:leav\w+|and|so|now|are|is|have|get\w*|exactly))\s*(?:the )?$"
    );
    let text = &line.text;
    if !has_letters(text) || !has_digits(text) || parse_level_line(text, context).is_some() {
        return;
    }
    for pattern in [&IN_JUG, &LEVEL] {
        let parse = |captures: Captures| {
            let span = captures.get_match().range();
            let before = get_suffix(&line.text[..span.start], MAX_CLAUSE_PREFIX_BYTES);
            let level = parse_level(&captures, context)?;
            CLAUSE_START.is_match(before).then_some((span, level))
        };
        for (span, level) in pattern.captures_iter(&line.text).filter_map(parse).collect_vec() {
            line.levels.push(level);
            line.erase(span);
        }
    }
}

/// The states in tuples such as `('start', 0, 0)`. Their tags stay in the line.
fn find_tagged_tuples(text: &str, context: Context) -> Vec<StateMatch> {
    const TAG: &str = r#"(?:'[^']*'|"[^"]*"|none|null)"#;
    pattern!(
        TUPLE = r"[(\[]\s*(?:(?P<tag>{TAG})\s*,\s*(?P<after>{NUMBER}(?:\s*,\s*{NUMBER})+)|(?P<before>{NUMBER}(?:\s*,\s*{NUMBER})+)\s*,\s*{TAG})\s*[)\]]"
    );
    pattern!(BARE_POUR = r"^\W(?:pour|move|transfer)\W$");
    let mut matches = Vec::new();
    // The numbers in ('pour', 1, 2) are jugs, unless the other tuples have states there.
    let mut are_all_pours = true;
    for captures in TUPLE.captures_iter(text) {
        let Some(numbers) = captures.name("after").or(captures.name("before")) else { continue };
        let Some(state) = parse_state(numbers.as_str(), context) else { continue };
        are_all_pours &= captures.name("tag").is_some_and(|tag| BARE_POUR.is_match(tag.as_str()));
        matches.push((numbers.range(), state));
    }
    if are_all_pours { Vec::new() } else { matches }
}

/// A state such as `U=7, V=0`, which has a value for each jug, in order, under unknown keys.
fn find_key_value_state(text: &str, context: Context) -> Option<StateMatch> {
    pattern!(PAIR = r"\b(\p{{L}}+(?: [0-9])?) *[:=] *({NUMBER})(?: *{UNIT})?");
    pattern!(OTHER_KEY = r"^[fgh]$|steps|moves|length|water|target|goal|total|turn|index");
    let pairs = PAIR.captures_iter(text).collect_vec();
    let keys = || pairs.iter().map(|pair| &pair[1]);
    let is_other_key = |key: &str| {
        let is_step_label = STEP_LABEL.is_match(key) && key.len() > 1 && !key.contains("jug");
        is_step_label || matches_any(key, [&OTHER_KEY, &SEARCH_STATISTIC, &ANSWER_LABEL])
    };
    let has_key_per_jug =
        pairs.len() == context.jug_count().max(2) && keys().dedup().count() == context.jug_count();
    if !has_key_per_jug || keys().any(is_other_key) || PUZZLE.is_match(text) {
        return None;
    }
    let span = pairs[0].get_match().start()..pairs.last()?.get_match().end();
    Some((span, pairs.iter().map(|pair| parse_integer(&pair[2])).collect::<Option<_>>()?))
}

/// States such as `A=5 B=0`, `Jug 1: 5, Jug 2: 0` and `5L jug has 2, 3L jug has 0`.
fn find_labelled_states(text: &str, context: Context) -> Vec<StateMatch> {
    let mut matches = Vec::new();
    let mut levels = vec![None; context.jug_count()];
    let mut state_start = None;
    for captures in LEVEL.captures_iter(text) {
        let Some((name, level)) = parse_level(&captures, context) else { continue };
        let jugs = name.jugs(context.capacities());
        // Of two equal jugs, the first label refers to the first.
        let jug = jugs.iter().find(|jug| levels[jug.index()].is_none()).unwrap_or(&jugs[0]);
        levels[jug.index()] = Some(level);
        let start = *state_start.get_or_insert(captures.get_match().start());
        if let Some(state) = levels.iter().copied().collect() {
            matches.push((start..captures.get_match().end(), state));
            levels.fill(None);
            state_start = None;
        }
    }
    matches
}

/// States such as `(5, 0)`, `<5 0>` and `State(big=5, small=0)`, and whether any other tuple has
/// the wrong length or a fraction.
fn find_bracketed_states(text: &str, context: Context) -> (Vec<StateMatch>, bool) {
    const KEY: &str = r#"(?:['"]?[a-z][a-z ]*['"]?\s*[:=]\s*)?"#;
    pattern!(
        BRACKETS = r"([a-z]*)[(\[<{{]\s*({KEY}{NUMBER}(?: *{UNIT})?(?:(?:\s*[,;|]\s*|\s+(?:\.\s+)?){KEY}{NUMBER}(?: *{UNIT})?)*)\s*,?\s*[)\]>}}]"
    );
    pattern!(CALL = r"^(?:fill|empty|drop|pour|move|transfer|gcd)$");
    pattern!(OTHER_KEY = r"steps|moves|length|water|target|\b[fgh]\s*=");
    pattern!(ANY_NUMBER = "{NUMBER}");
    let mut matches = Vec::new();
    let mut has_invalid_tuple = false;
    for captures in BRACKETS.captures_iter(text) {
        let (_, [name, items]) = captures.extract();
        if CALL.is_match(name) || matches_any(items, [&OTHER_KEY, &SEARCH_STATISTIC, &ANSWER_LABEL])
        {
            continue;
        }
        let numbers =
            ANY_NUMBER.find_iter(items).map(|number| parse_integer(number.as_str())).collect_vec();
        let span = captures.get_match().start() + name.len()..captures.get_match().end();
        match numbers.iter().copied().collect::<Option<WrittenState>>() {
            Some(state) if state.len() == context.jug_count() => matches.push((span, state)),
            Some(numbers) if context.is_echo(&numbers) => {}
            _ => has_invalid_tuple |= numbers.len() > 1,
        }
    }
    (matches, has_invalid_tuple)
}

/// The bare state that ends a line such as `empty B -> 2 0`, whose numbers are not the move's jugs.
fn find_state_after_move(text: &str, context: Context) -> Option<StateMatch> {
    pattern!(SUFFIX = r"(?:fill|empt|pour).*(?:[:=|\t]|{ARROW})\s*([0-9]+(?:[ ,\t|]+[0-9]+)+)\s*$");
    let numbers = SUFFIX.captures(text)?.get(1)?;
    let state = find_integers(numbers.as_str());
    (state.len() == context.jug_count()).then(|| (numbers.range(), state.into()))
}
