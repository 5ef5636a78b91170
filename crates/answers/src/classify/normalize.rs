//! Rewriting a line into the canonical spelling that the tokenizer's patterns expect.

use std::borrow::Cow;

use regex::Captures;

use super::tokens::{PLACEHOLDER, get_suffix};
use crate::{
    Context,
    vocabulary::{ARROW, MOVE_NOUN, UNIT, pattern},
};

const BELOW_TWENTY: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\
    thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen";
const TENS: &str = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";
const MAX_VERB_DISTANCE_BYTES: usize = 40;

/// Converts to lower case, splits identifiers such as `pour1to2`, writes numbers in digits, and
/// inserts the verb that `A -> B` omits.
pub fn normalize_line(line: &str, context: Context) -> String {
    pattern!(SHORT_JUG = r"\bj ([0-9])");
    let line = if line.contains(|c: char| c.is_alphabetic() || "_$*`−\x01".contains(c)) {
        let words = split_identifiers(line);
        expand_bare_pours(&SHORT_JUG.replace_all(&convert_number_words(&words), "jug $1"))
    } else {
        line.to_owned()
    };
    if context.dialect.jug_names.is_some() { expand_named_pours(&line, context) } else { line }
}

fn split_identifiers(line: &str) -> String {
    pattern!(
        VERB_AND_JUGS = r"(?i)\b(fill|empty|pour)(?:(jug)|([a-dxyz])(?:(?:to|2)?([a-dxyz]))?\b)"
    );
    let mut words = String::with_capacity(line.len() + 8);
    let mut previous = ' ';
    for character in VERB_AND_JUGS.replace_all(line, "$1 $2$3 $4").chars() {
        let is_word_boundary = (previous.is_ascii_digit() && character.is_alphabetic())
            || (character.is_ascii_digit() && previous.is_alphabetic())
            || (previous.is_lowercase() && character.is_uppercase());
        if is_word_boundary {
            words.push(' ');
        }
        match character {
            '_' | PLACEHOLDER => words.push(' '),
            '’' => words.push('\''),
            '−' => words.push('-'),
            _ => words.extend(character.to_lowercase()),
        }
        previous = character;
    }
    words
}

/// Rewrites English number words, and numbers inside LaTeX or Markdown, as plain digits.
fn convert_number_words(line: &str) -> Cow<'_, str> {
    pattern!(
        WORDS = r"\b(?:{BELOW_TWENTY}|{TENS}|hundred|thousand)(?:[ -](?:{BELOW_TWENTY}|{TENS}|hundred|thousand)\b)*\b"
    );
    pattern!(
        MARKUP = r"\\(?:boxed|text\w*|math\w+)\s*\{{([^{{}}]*)\}}|[*`]+([0-9]+)[*`]+|\$|\\[()\[\]]"
    );
    pattern!(NOUN_AFTER = r"^[ -]+(?:more |total )?(?:{MOVE_NOUN}s?\b|{UNIT})");
    pattern!(LABEL_BEFORE = r"(?:{MOVE_NOUN}s|length|cost|answer)\b[^:=]*(?:[:=]|\bis) *$");
    let line = MARKUP.replace_all(line, "$1$2");
    if !WORDS.is_match(&line) {
        return line;
    }
    let convert = |captures: &Captures| {
        let words = captures.get_match();
        let value = parse_number_words(words.as_str());
        // "One", "two" and "three" are also names of jugs.
        let is_number = !(1..=3).contains(&value)
            || NOUN_AFTER.is_match(&line[words.end()..])
            || LABEL_BEFORE.is_match(&line[..words.start()]);
        if is_number { value.to_string() } else { words.as_str().to_owned() }
    };
    WORDS.replace_all(&line, convert).into_owned().into()
}

fn parse_number_words(words: &str) -> u32 {
    let find_index = |list: &str, word| {
        list.split('|').zip(0..).find_map(|(name, index)| (name == word).then_some(index))
    };
    words.split([' ', '-']).fold(0, |value: u32, word| match word {
        "hundred" => value.max(1).saturating_mul(100),
        "thousand" => value.max(1).saturating_mul(1000),
        _ if let Some(index) = find_index(TENS, word) => value.saturating_add(20 + 10 * index),
        _ => value.saturating_add(find_index(BELOW_TWENTY, word).unwrap_or(0)),
    })
}

/// Inserts `pour` before each `7 -> 5` whose operands are both in `--jug-names`.
fn expand_named_pours(line: &str, context: Context) -> String {
    pattern!(NAMED_POUR = r#"(^|[,;:.)'"\[])\s*(\w+)\s*(?:{ARROW}|\bto\b)\s*(\w+)"#);
    let rewrite = |captures: &Captures| {
        let (original, [delimiter, from, to]) = captures.extract();
        let is_pour = [from, to].iter().all(|name| context.resolve_jug_name(name).is_some());
        if is_pour { format!("{delimiter} pour {from} to {to}") } else { original.to_owned() }
    };
    NAMED_POUR.replace_all(line, rewrite).into_owned()
}

/// Inserts `pour` before each `A -> B` that is a move by itself.
fn expand_bare_pours(line: &str) -> String {
    pattern!(BARE_POUR = r#"(^|[,;:.)'"\[\n])\s*([a-dxyz]\s*(?:{ARROW}|\bto\b)\s*[a-dxyz]\b)"#);
    pattern!(POUR_VERB = r"pour|move|transfer|empt");
    pattern!(ENDS_IN_VERB = r"(?:pour|move|transfer|empt)\w*(?:\W+(?:water|all))*\W*$");
    pattern!(ITEM_END = r#"^\s*(?:$|[,;'"\]])"#);
    let has_pour_verb = POUR_VERB.is_match(line);
    let rewrite = |captures: &Captures| {
        let (original, [delimiter, jugs]) = captures.extract();
        let span = captures.get_match().range();
        let before = get_suffix(&line[..span.start], MAX_VERB_DISTANCE_BYTES);
        // Beside a verb it may be that verb's operands, unless it is a whole item of a list.
        let is_item = !matches!(delimiter, ":" | "." | ")") && ITEM_END.is_match(&line[span.end..]);
        let is_pour = !has_pour_verb || (is_item && !ENDS_IN_VERB.is_match(before));
        if is_pour { format!("{delimiter} pour {jugs}") } else { original.to_owned() }
    };
    BARE_POUR.replace_all(line, rewrite).into_owned()
}
