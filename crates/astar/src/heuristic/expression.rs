//! The syntax tree of an expression, and its evaluation.

use std::ops::{Add, Div, Mul, Sub};

use waterjug_model::Jug;

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Number(f64),
    Variable(Variable),
    Negation(Box<Self>),
    Binary(Operator, Box<Self>, Box<Self>),
    Call(Function, Vec<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Variable {
    Level(Jug),
    Capacity(Jug),
    Target,
    /// The level that the goal gives a jug.
    TargetLevel(Jug),
    Bound,
}

/// How tightly an operator binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    None,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Sign,
    Power,
}

pub(super) type Operator = fn(f64, f64) -> f64;

/// The binary operators. A token precedes any other that is its prefix.
///
/// As in Python, 0 is false, and `and` and `or` return one of their operands.
#[expect(clippy::float_cmp, reason = "== in an expression is exact, as in any language")]
pub(super) const OPERATORS: [(&str, Precedence, Operator); 16] = [
    ("or", Precedence::Or, |x, y| if x == 0.0 { y } else { x }),
    ("and", Precedence::And, |x, y| if x == 0.0 { x } else { y }),
    ("<=", Precedence::Comparison, |x, y| (x <= y).into()),
    ("<", Precedence::Comparison, |x, y| (x < y).into()),
    ("==", Precedence::Comparison, |x, y| (x == y).into()),
    ("!=", Precedence::Comparison, |x, y| (x != y).into()),
    (">=", Precedence::Comparison, |x, y| (x >= y).into()),
    (">", Precedence::Comparison, |x, y| (x > y).into()),
    ("+", Precedence::Sum, f64::add),
    ("-", Precedence::Sum, f64::sub),
    ("**", Precedence::Power, f64::powf),
    ("^", Precedence::Power, f64::powf),
    ("*", Precedence::Product, f64::mul),
    ("//", Precedence::Product, divide_floor),
    ("/", Precedence::Product, f64::div),
    ("%", Precedence::Product, modulo),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumIter, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Function {
    Abs,
    Min,
    Max,
    Floor,
    Ceil,
    Round,
    Int,
    Sign,
    Log,
    Log2,
    Log10,
    Sqrt,
    Mod,
    Gcd,
}

impl Expression {
    pub(super) fn evaluate(&self, get_variable: &impl Fn(Variable) -> f64) -> f64 {
        let evaluate = |operand: &Self| operand.evaluate(get_variable);
        match self {
            Self::Number(number) => *number,
            Self::Variable(variable) => get_variable(*variable),
            Self::Negation(operand) => -evaluate(operand),
            Self::Binary(operator, left, right) => operator(evaluate(left), evaluate(right)),
            Self::Call(function, arguments) => function.apply(arguments.iter().map(evaluate)),
        }
    }
}

impl Variable {
    pub(super) fn from_name(name: &str) -> Option<Self> {
        let parse_jug = |name: &str| name.parse::<Jug>().ok().filter(|_| name.is_ascii());
        Some(match name {
            "target" => Self::Target,
            "bound" => Self::Bound,
            "x" => Self::Level(Jug::A),
            "y" => Self::Level(Jug::B),
            "z" => Self::Level(Jug::C),
            _ if let Some(jug) = name.strip_prefix("target_") => Self::TargetLevel(parse_jug(jug)?),
            _ if name.starts_with(char::is_uppercase) => Self::Level(parse_jug(name)?),
            _ => Self::Capacity(parse_jug(name)?),
        })
    }
}

impl Function {
    /// Fails with the usage unless it takes `count` arguments.
    pub(super) fn check_arguments(self, count: usize) -> Result<(), String> {
        let (allowed, usage) = match self {
            Self::Min | Self::Max => (1..=usize::MAX, "x,y,…"),
            Self::Mod | Self::Gcd => (2..=2, "x,y"),
            Self::Log => (1..=2, "x) or log(x,base"),
            _ => (1..=1, "x"),
        };
        if allowed.contains(&count) { Ok(()) } else { Err(format!("write {self}({usage})")) }
    }

    fn apply(self, mut arguments: impl Iterator<Item = f64>) -> f64 {
        let x = arguments.next().expect("every function has an argument");
        match self {
            Self::Abs => x.abs(),
            // Unlike `f64::min`, these keep a NaN, so that the error that caused it is reported.
            Self::Min => arguments.fold(x, |x, y| if y < x || y.is_nan() { y } else { x }),
            Self::Max => arguments.fold(x, |x, y| if y > x || y.is_nan() { y } else { x }),
            Self::Floor => x.floor(),
            Self::Ceil => x.ceil(),
            Self::Round => x.round_ties_even(),
            Self::Int => x.trunc(),
            Self::Sign if x == 0.0 => 0.0,
            Self::Sign => x.signum(),
            Self::Log => arguments.next().map_or(x.ln(), |base| compute_logarithm(base, x)),
            Self::Log2 => x.log2(),
            Self::Log10 => x.log10(),
            Self::Sqrt => x.sqrt(),
            Self::Mod => arguments.fold(x, modulo),
            Self::Gcd => arguments.fold(x, gcd),
        }
    }
}

/// Python's `x // y`, which rounds the exact quotient down. The rounded quotient can be too high:
/// `1 / 0.1` is 10, and `1 // 0.1` is 9.
fn divide_floor(x: f64, y: f64) -> f64 {
    let remainder = x % y;
    let quotient = (x - remainder) / y - f64::from(remainder * y < 0.0);
    // The subtraction makes the quotient an integer, apart from its rounding error.
    quotient.floor() + f64::from(quotient - quotient.floor() > 0.5)
}

/// The remainder that has the sign of `y`, as in Python.
fn modulo(x: f64, y: f64) -> f64 {
    let remainder = x % y;
    if remainder * y < 0.0 { remainder + y } else { remainder }
}

/// A quotient of logarithms can miss an integer by a rounding error, which `floor` and `ceil` amplify.
#[expect(clippy::float_cmp, reason = "it tests for an exact power")]
fn compute_logarithm(base: f64, x: f64) -> f64 {
    let exponent = x.log(base);
    if base.powf(exponent.round()) == x { exponent.round() } else { exponent }
}

fn gcd(mut x: f64, mut y: f64) -> f64 {
    if !x.is_finite() || !y.is_finite() {
        return f64::NAN;
    }
    while y != 0.0 {
        (x, y) = (y, x % y);
    }
    x.abs()
}
