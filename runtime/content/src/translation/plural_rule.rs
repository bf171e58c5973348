//! A gettext file's `Plural-Forms`: an expression in C that picks a form for the count `n`.

use std::iter::Peekable;
use std::vec::IntoIter;

/// Bytes in the expression, less its spaces. It bounds how deeply the parser recurses.
const LONGEST: usize = 512;
pub(super) const MOST_FORMS: usize = 10;

/// From those that bind least to those that bind most.
const OPERATORS: [&[&str]; 6] = [
    &["||"],
    &["&&"],
    &["==", "!="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Debug)]
pub(super) struct PluralRule {
    pub forms: usize,
    expression: Expression,
}

#[derive(Debug)]
enum Expression {
    Count,
    Number(u64),
    Not(Box<Self>),
    Binary(&'static str, Box<[Self; 2]>),
    Choice(Box<[Self; 3]>),
}

/// English's, which gettext takes when a file gives none.
impl Default for PluralRule {
    fn default() -> Self {
        let sides = [Expression::Count, Expression::Number(1)];
        Self {
            forms: 2,
            expression: Expression::Binary("!=", sides.into()),
        }
    }
}

impl PluralRule {
    /// `header` is like `nplurals=2; plural=n > 1;`.
    pub fn parse(header: &str) -> Option<Self> {
        let header: String = header.split_whitespace().collect();
        let setting = |name| header.split(';').find_map(|part| part.strip_prefix(name));
        let forms = setting("nplurals=")?
            .parse()
            .ok()
            .filter(|forms| (1..=MOST_FORMS).contains(forms))?;
        let mut parser = Parser(
            tokens(setting("plural=").filter(|text| text.len() <= LONGEST)?)
                .into_iter()
                .peekable(),
        );
        let expression = parser.choice()?;
        parser
            .0
            .next()
            .is_none()
            .then_some(Self { forms, expression })
    }

    /// `None` if it divides by zero.
    pub fn form_for(&self, count: u64) -> Option<usize> {
        self.expression.value(count)?.try_into().ok()
    }
}

impl Expression {
    fn value(&self, n: u64) -> Option<u64> {
        Some(match self {
            Self::Count => n,
            Self::Number(number) => *number,
            Self::Not(inner) => (inner.value(n)? == 0).into(),
            Self::Choice(all) => all[if all[0].value(n)? == 0 { 2 } else { 1 }].value(n)?,
            Self::Binary(operator, sides) => {
                let (left, right) = (sides[0].value(n)?, || sides[1].value(n));
                match *operator {
                    "||" => (left != 0 || right()? != 0).into(),
                    "&&" => (left != 0 && right()? != 0).into(),
                    "==" => (left == right()?).into(),
                    "!=" => (left != right()?).into(),
                    "<=" => (left <= right()?).into(),
                    ">=" => (left >= right()?).into(),
                    "<" => (left < right()?).into(),
                    ">" => (left > right()?).into(),
                    "+" => left.wrapping_add(right()?),
                    "-" => left.wrapping_sub(right()?),
                    "*" => left.wrapping_mul(right()?),
                    "/" => left.checked_div(right()?)?,
                    _ => left.checked_rem(right()?)?,
                }
            }
        })
    }
}

fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let operator = OPERATORS
            .concat()
            .into_iter()
            .find(|operator| text.starts_with(operator));
        let digits = text
            .find(|c: char| !c.is_ascii_digit())
            .unwrap_or(text.len());
        let (token, rest) = text.split_at(operator.map_or(digits.max(first.len_utf8()), str::len));
        tokens.push(token);
        text = rest;
    }
    tokens
}

struct Parser<'a>(Peekable<IntoIter<&'a str>>);

impl Parser<'_> {
    fn choice(&mut self) -> Option<Expression> {
        let condition = self.binary(0)?;
        if self.0.next_if_eq(&"?").is_none() {
            return Some(condition);
        }
        let if_so = self.choice()?;
        self.0.next_if_eq(&":")?;
        Some(Expression::Choice(
            [condition, if_so, self.choice()?].into(),
        ))
    }

    /// With the operators from this `level` of [`OPERATORS`] on.
    fn binary(&mut self, level: usize) -> Option<Expression> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) =
            (operators.iter()).find(|operator| self.0.next_if_eq(*operator).is_some())
        {
            left = Expression::Binary(operator, [left, self.binary(level + 1)?].into());
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Expression> {
        match self.0.next()? {
            "n" => Some(Expression::Count),
            "!" => Some(Expression::Not(self.operand()?.into())),
            "(" => self.choice().filter(|_| self.0.next() == Some(")")),
            number => number.parse().ok().map(Expression::Number),
        }
    }
}
