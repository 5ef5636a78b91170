//! The parser of expressions.
//!
//! The operators bind as Python's do, since that is where most heuristics come from. The libraries
//! for expressions do not: they parse x*y/z as x*(y/z), or -x^2 as (-x)^2, or have no min(x,y,z).

use itertools::join;
use strum::IntoEnumIterator;

use super::expression::{Expression, Function, OPERATORS, Operator, Precedence, Variable};
use crate::HeuristicError;

const MAX_LENGTH: usize = 1000;
/// Each level of brackets or signs takes a level of recursion, so they are limited.
const MAX_DEPTH: usize = 64;

/// The expression that is the whole of `text`, and the variables in it.
pub(super) fn parse(text: &str) -> Result<(Expression, Vec<Variable>), HeuristicError> {
    let mut parser = Parser { text, rest: text.trim_start(), depth: 0, variables: Vec::new() };
    if text.chars().count() > MAX_LENGTH {
        let message = format!("the expression is longer than {MAX_LENGTH} characters; shorten it");
        return Err(parser.create_error_at(MAX_LENGTH + 1, message));
    }
    let expression = parser.parse_expression(Precedence::None)?;
    if !parser.rest.is_empty() {
        return Err(parser.report_unexpected("expected an operator; write * for a product"));
    }
    Ok((expression, parser.variables))
}

struct Parser<'a> {
    text: &'a str,
    /// The unparsed suffix of `text`. It never begins with a space.
    rest: &'a str,
    depth: usize,
    variables: Vec<Variable>,
}

impl<'a> Parser<'a> {
    /// Parses operands for as long as the operators between them bind more tightly than `outer`.
    /// This is precedence climbing.
    fn parse_expression(&mut self, outer: Precedence) -> Result<Expression, HeuristicError> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(self.create_error("the expression is nested too deeply; simplify it"));
        }
        let mut left = self.parse_operand()?;
        let mut previous = Precedence::None;
        while let Some((token, precedence, operator)) = self.peek_operator()
            && precedence > outer
        {
            if precedence == Precedence::Comparison && previous == precedence {
                return Err(self.create_error("comparisons do not chain; write 0<x and x<3"));
            }
            self.consume(token);
            // Powers group from the right, so the exponent may be another power.
            let inner = if precedence == Precedence::Power { Precedence::Sign } else { precedence };
            let right = self.parse_expression(inner)?;
            left = Expression::Binary(operator, Box::new(left), Box::new(right));
            previous = precedence;
        }
        self.depth -= 1;
        Ok(left)
    }

    fn peek_operator(&self) -> Option<(&'static str, Precedence, Operator)> {
        let is_next = |token: &str| match self.peek_word() {
            "" => self.rest.starts_with(token),
            word => word == token,
        };
        OPERATORS.into_iter().find(|(token, ..)| is_next(token))
    }

    fn parse_operand(&mut self) -> Result<Expression, HeuristicError> {
        let word = self.peek_word();
        if self.consume("-") {
            Ok(Expression::Negation(Box::new(self.parse_expression(Precedence::Sign)?)))
        } else if self.consume("+") {
            self.parse_expression(Precedence::Sign)
        } else if self.consume("(") {
            let inside = self.parse_expression(Precedence::None)?;
            self.expect_closing_bracket()?;
            Ok(inside)
        } else if word.is_empty() {
            Err(self.report_unexpected("expected a number, a variable or a bracket"))
        } else if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
            self.parse_number(word)
        } else if let Some(variable) = Variable::from_name(word) {
            self.consume(word);
            self.variables.push(variable);
            Ok(Expression::Variable(variable))
        } else {
            self.parse_call(word)
        }
    }

    fn parse_number(&mut self, word: &str) -> Result<Expression, HeuristicError> {
        let is_plain = word.chars().all(|c| c.is_ascii_digit() || c == '.');
        let Some(number) = word.parse().ok().filter(|_| is_plain) else {
            let remedy = "write plain digits, and * for a product, as in 2*A";
            return Err(self.create_error(&format!("{word} is not a number; {remedy}")));
        };
        self.consume(word);
        Ok(Expression::Number(number))
    }

    fn parse_call(&mut self, name: &str) -> Result<Expression, HeuristicError> {
        let Ok(function) = name.parse::<Function>() else {
            return Err(self.create_error(&format!(
                "unknown identifier {name:?}; expected a level (A, B, … or x, y, z), a capacity \
                 (a, b, …), target, target_a, …, bound, or one of the functions {}",
                join(Function::iter(), ", ")
            )));
        };
        let column = self.get_column();
        self.consume(name);
        if !self.consume("(") {
            let message = format!("{name} needs brackets, as in {name}(…)");
            return Err(self.create_error_at(column, message));
        }
        let mut arguments = Vec::new();
        let mut has_argument = !self.rest.starts_with(')');
        while has_argument {
            arguments.push(self.parse_expression(Precedence::None)?);
            has_argument = self.consume(",");
        }
        self.expect_closing_bracket()?;
        function
            .check_arguments(arguments.len())
            .map_err(|usage| self.create_error_at(column, usage))?;
        Ok(Expression::Call(function, arguments))
    }

    fn expect_closing_bracket(&mut self) -> Result<(), HeuristicError> {
        let message = "expected an operator or a closing bracket; write * for a product";
        self.consume(")").ok_or_else(|| self.report_unexpected(message))
    }

    /// The next identifier or number, or "" if the next token is neither.
    fn peek_word(&self) -> &'a str {
        let is_in_word = |c: char| c.is_alphabetic() || c.is_ascii_digit() || c == '_' || c == '.';
        self.rest.split(|c| !is_in_word(c)).next().unwrap_or_default()
    }

    /// Consumes `expected` if it is the next token, and returns whether it was.
    fn consume(&mut self, expected: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(expected) else { return false };
        self.rest = rest.trim_start();
        true
    }

    /// The error for an unexpected character, with a specific hint for the common ones.
    fn report_unexpected(&self, default_message: &str) -> HeuristicError {
        self.create_error(match self.rest.chars().next() {
            None => "unexpected end of the expression; close each bracket, and end with a value",
            Some(_) if self.rest.starts_with("||") || self.rest.starts_with('&') => "write and, or",
            Some('|') => "write abs(…) for |…|",
            Some('=') => "write == to compare, and only letters, digits and _ in a name",
            Some('−' | '×' | '·' | '÷' | '²') => "write the operators as -, *, / and ^",
            Some('[' | '{') => "write round brackets",
            Some(')') if self.depth == 0 => "unmatched closing bracket",
            _ => default_message,
        })
    }

    fn create_error(&self, message: &str) -> HeuristicError {
        self.create_error_at(self.get_column(), message.to_owned())
    }

    /// `column` counts characters from 1.
    fn create_error_at(&self, column: usize, message: String) -> HeuristicError {
        HeuristicError::Syntax { text: self.text.to_owned(), column, message }
    }

    fn get_column(&self) -> usize {
        self.text[..self.text.len() - self.rest.len()].chars().count() + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn expressions_evaluate_as_in_python() {
        for (text, expected) in [
            ("floor(22*15/22)", 15.0),
            ("ceil(25*7/25)", 7.0),
            ("-3^2", -9.0),
            ("2**3**2", 512.0),
            ("2^-1*6", 3.0),
            ("10-4-3", 3.0),
            ("2*5%3", 1.0),
            ("-7//2 + -7%3 + mod(7,-3)", -4.0),
            ("sign(0) + sign(-2)", -1.0),
            ("1+1==2 and 3>4 or 5", 5.0),
            ("max(1, min(4,2,3)) * gcd(12,18)", 12.0),
            ("log(81,3) + log10(1000) + log2(8)", 10.0),
            ("1//0.1", 9.0),
            ("-1//0.1", -10.0),
            ("1//-0.3", -4.0),
            ("6//2 + -7//2", -1.0),
            ("log(8)", 8.0_f64.ln()),
            ("round(2.5) + round(3.5)", 6.0),
        ] {
            let Ok((expression, _)) = parse(text) else { panic!("{text} does not parse") };
            assert_eq!(
                expression.evaluate(&|_| f64::NAN).total_cmp(&expected),
                std::cmp::Ordering::Equal,
                "{text}"
            );
        }
    }

    /// A plain quotient of logarithms is slightly above 3 for the first, and below 5 for the second.
    #[test]
    fn logarithm_of_an_exact_power_is_an_integer() {
        let Ok((expression, _)) = parse("log(125,5)==3 and log(243,3)==5") else { panic!() };
        assert!(expression.evaluate(&|_| f64::NAN) > 0.0);
    }

    #[test]
    fn parse_error_has_column_and_message() {
        for (text, expected_column, expected_message) in [
            ("1 + sqrt()", 5, "write sqrt(x)"),
            ("0<A<3", 4, "do not chain"),
            ("A(2)", 2, "write * for a product"),
            ("A)", 2, "unmatched closing bracket"),
            ("é+", 1, "unknown identifier"),
            (&"(".repeat(100), 65, "too deeply"),
        ] {
            let error = parse(text).expect_err(text);
            let HeuristicError::Syntax { column, message, .. } = error else { panic!("{text}") };
            assert!(column == expected_column && message.contains(expected_message), "{text}");
        }
    }
}
