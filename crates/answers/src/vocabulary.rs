//! The built-in vocabulary, as patterns for lower-case text.

use std::sync::LazyLock;

use regex::Regex;

/// Declares a lazily compiled [`Regex`] from the arguments of `format!`.
macro_rules! pattern {
    ($(#[$meta:meta])* $visibility:vis $name:ident = $($format:tt)+) => {
        $(#[$meta])*
        $visibility static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| {
                regex::Regex::new(&format!($($format)+)).expect("the patterns are constants")
            });
    };
}
pub(crate) use pattern;

pub fn matches_any<const N: usize>(text: &str, patterns: [&LazyLock<Regex>; N]) -> bool {
    patterns.iter().any(|pattern| pattern.is_match(text))
}

/// A unit of water.
pub const UNIT: &str = r"(?:l|lt?r?s?|gal|gallons?|lit(?:re|er)s?|units?|л)\b";
pub const NUMBER: &str = r"-?[0-9]+(?:\.[0-9]+)?";
/// A word for one move.
pub const MOVE_NOUN: &str = "(?:step|move|operation|action|pour|pouring|transfer|transition)";
/// Labels that call a number a cost, without saying of what.
pub const COST_WORDS: &str = "cost|count|min|minimum|minimal|shortest|optimal|best|distance";
pub const ARROW: &str = r"(?:-+>|=+>|→|⇒)";

/// A regular expression for lower-case words that describe a search rather than its plan. Its
/// syntax is valid in both Rust and Python.
pub const SEARCH_STATISTIC_WORDS: &str = "node|visit|explor|expan|generat|iter|seen|closed|\
    travers|queue|frontier|fringe|stack|time|elapsed|duration|memory|calls|tried|trying|checked|\
    checking|examined";

pattern!(pub SEARCH_STATISTIC = r"(?:^|[^a-z])(?:{SEARCH_STATISTIC_WORDS}|runtime|states|search steps|depth|level|round|max|limit|heuristic|branching|узл|врем|посещ|состояний)");

pattern!(
    /// States or moves that a program lists, but not as its plan.
    pub TRACE = r"visit|explor|expan|generat|travers|\btrace|trying|checking|queue|frontier|fringe|stack|\b(?:open|closed|seen)\b|successor|neighbou?r|children|parent|backtrack|skipp|available|allowed|production rules|^\W*rules\W*$|посещ"
);
pattern!(
    /// A heading with these words announces the plan.
    pub SOLUTION = r"\b(?:solution|path|plan|route|steps|moves|actions|sequence|answer|result|found|reached|решение|путь|шаги|ответ)\b"
);
pattern!(
    /// With these, words for the solution only say that the search for it is in progress.
    pub IN_PROGRESS = r"\b(?:searching|looking|finding|solving|starting|running|computing|ищем)\b"
);
pattern!(pub PUZZLE = r"capacit|\bsizes?\b|volume|\binput|solving|puzzle|problem|\bgcd|ёмкост|емкост|объ[её]м");
pattern!(
    /// A state with these words says where the plan begins, ends or already is.
    pub RECAP = r"initial|\bstart|goal|final|reached|result|target|found|solution|\bfrom\b|before|начальн|цел[ье]"
);
pattern!(
    /// The label of one step of a plan.
    pub STEP_LABEL = r"\b(?:step|move|action|operation|rule|r|state|jugs?|шаг|правило|состояние)\b"
);

/// Identifies the first search algorithm in `words`, by the index of its capture group.
pub fn find_algorithm(words: &str) -> Option<u8> {
    pattern!(
        ALGORITHMS = r"\b(?:(bfs|breadth)|(dfs|depth.first)|(ucs|dijkstra|uniform.cost)|(iddfs|ids)|(greedy))\b|\b(astar\b|a\*)"
    );
    ALGORITHMS.captures(words)?.iter().skip(1).position(|group| group.is_some())?.try_into().ok()
}

pattern!(pub DENIAL = r"\b(?:{})", [
    "impossible|unsolvable|unsolved|insoluble|unreachable|infeasible|unfeasible|unachievable|unattainable",
    r"no (?:(?:valid|such|possible|feasible|optimal|shortest) )?(?:solutions?|soln?|paths?|plans?|way|answer|sequence|result|route)\b",
    r"(?:not|\w+n't|never) (?:be |been )?(?:possible|solvable|solved|reachable|reached|measurable|feasible|achievable|obtainable|attainable)",
    r"(?:solution|path|plan|goal|target|answer)s?(?: state)? (?:was |is )?(?:not found|not available|(?:does |do )?(?:not|\w+n't) exist)",
    r"(?:not|\w+n't) (?:have|find) an?y? (?:solution|path)",
    r"(?:can ?not|can'?t|could ?not|couldn't|unable to|not able to|failed to) (?:be )?(?:measur|reach|solv|obtain|achiev|get|ma[kd]e|done|find|found|produc)",
    r"^(?:not found|(?:search )?fail(?:ed|ure)?)\W*$",
    r"невозможн|нельзя|неразрешим|недостижим|не ?решаем|не имеет решени|не удалось|не может быть|не реша[ею]тся",
    r"(?:нет|не существует|не найдено) (?:решени|пути|ответа)",
    r"(?:решени\w+|пут[иь]|ответа?) (?:нет|не найден|не существует|отсутству)",
].join("|"));
pattern!(pub AFFIRMATION = r"{}", [
    r"^(?:it is |it's )?(?:possible|solvable|solved|reachable|feasible|success|возможно|можно)\W*$",
    r"\bis (?:possible|solvable|reachable|achievable|measurable|feasible)",
    r"\bcan (?:be )?(?:measur|reach|solv|obtain|achiev|get|done)",
    r"\b(?:solution|path|goal|target)(?: state)? (?:is |was )?(?:found|exists|reached|achieved)",
    r"\bfound a (?:solution|path)|решение (?:найдено|существует|есть)",
].join("|"));
pattern!(
    /// A yes or no with these words is a question, or is about some other plan.
    pub HYPOTHETICAL = r"\b(?:if|whether|fewer|shorter|better|если)\b|\?\s*$"
);
pattern!(
    /// A no with these words may be about one branch or one round of a search.
    pub PARTIAL = r"\b(?:within|limit|depth|further|from|backtrack\w*|dead|yet|move|rule|not reached)\b"
);
pattern!(
    /// The label of a boolean answer, as in `Solvable: 0`.
    pub FEASIBILITY_LABEL = r"possible|solv|reachable|measur|feasible|found|exists|success|\bcan\b|\?|возможно"
);
pattern!(
    /// The label of the minimum cost, or of a sentinel for no plan.
    pub ANSWER_LABEL = r"\b(?:answer|ans|result|output|solution|{COST_WORDS}|case|ответ|результат|решение)\b"
);
