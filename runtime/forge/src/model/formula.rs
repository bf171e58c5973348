//! A recipe's numbers, each written plainly or as a formula of its parameters: `"height / 2"`.
//!
//! Formulas are worked out as the file is read, so that a bad result is marked where it is written.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use content::ValueError;
use content::{Literal, Problem, Value, ValueRef, did_you_mean};
use exmex::{BinOp, Express, FlatEx, MakeOperators, Operator};
use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

const MOST_CHARACTERS: usize = 120;

pub(super) type Params = BTreeMap<String, f32>;

thread_local! {
    /// Those of the file that is being read. serde has no other way to hand them down.
    static PARAMS: RefCell<Params> = RefCell::default();
}

pub(super) fn read<T: DeserializeOwned>(spot: ValueRef, params: &Params) -> Result<T, Problem> {
    PARAMS.set(params.clone());
    spot.read()
}

#[derive(Clone, Debug)]
struct Arithmetic;

impl MakeOperators<f32> for Arithmetic {
    fn make<'a>() -> Vec<Operator<'a, f32>> {
        let binary = |apply, prio| BinOp {
            apply,
            prio,
            is_commutative: false,
        };
        vec![
            Operator::make_bin("+", binary(|a, b| a + b, 0)),
            Operator::make_bin_unary("-", binary(|a, b| a - b, 1), |a| -a),
            Operator::make_bin("*", binary(|a, b| a * b, 2)),
            Operator::make_bin("/", binary(|a, b| a / b, 3)),
            Operator::make_unary("sin", |degrees| libm::sinf(degrees.to_radians())),
            Operator::make_unary("cos", |degrees| libm::cosf(degrees.to_radians())),
            Operator::make_unary("sqrt", f32::sqrt),
            Operator::make_unary("round", f32::round),
        ]
    }
}

fn work_out(text: &str, params: &Params) -> Result<f32, ValueError> {
    if text.len() > MOST_CHARACTERS {
        return Err(ValueError::new(
            "this formula is too long",
            format!("keep to {MOST_CHARACTERS} characters"),
        ));
    }
    let unreadable = |_| {
        ValueError::new(
            format!("`{text}` is not a formula"),
            "use numbers, parameters, brackets, `+ - * /`, `sin`, `cos`, `sqrt` and `round`",
        )
    };
    // A kind's file marks a property with `$`, and the habit carries over.
    let formula = FlatEx::<f32, Arithmetic>::parse(&text.replace('$', "")).map_err(unreadable)?;
    let value = |name: &String| {
        params.get(name).copied().ok_or_else(|| {
            ValueError::new(
                format!("this recipe has no parameter `{name}`"),
                did_you_mean(name, params.keys()),
            )
        })
    };
    let values: Vec<f32> = formula
        .var_names()
        .iter()
        .map(value)
        .collect::<Result<_, _>>()?;
    formula.eval(&values).map_err(unreadable)
}

/// A number within the bounds of `T`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Number<T>(pub f32, PhantomData<T>);

impl<T> Number<T> {
    pub const fn new(value: f32) -> Self {
        Self(value, PhantomData)
    }

    /// To the nearest whole one.
    pub fn count(self) -> usize {
        self.0.round() as usize
    }
}

impl<'de, T: TryFrom<f32, Error = ValueError>> Deserialize<'de> for Number<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = match Literal::deserialize(deserializer)?.0 {
            Value::Number(number) => Ok(number),
            Value::Text(text) => PARAMS.with_borrow(|params| work_out(&text, params)),
            _ => Err(ValueError::new(
                "expected a number",
                "write one, or a formula in quotes",
            )),
        };
        value
            .and_then(|value| T::try_from(value).map(|_| Self::new(value)))
            .map_err(Error::custom)
    }
}

/// `N` of them, in round or square brackets.
#[derive(Clone, Copy, Debug)]
pub(super) struct Numbers<T, const N: usize>(pub [f32; N], PhantomData<T>);

impl<T, const N: usize> Numbers<T, N> {
    pub const fn all(value: f32) -> Self {
        Self([value; N], PhantomData)
    }

    pub fn get<V: From<[f32; N]>>(&self) -> V {
        self.0.into()
    }
}

impl<T, const N: usize> Default for Numbers<T, N> {
    fn default() -> Self {
        Self::all(0.0)
    }
}

impl<'de, T: TryFrom<f32, Error = ValueError>, const N: usize> Deserialize<'de> for Numbers<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de, T: TryFrom<f32, Error = ValueError>, const N: usize> Visitor<'de> for Numbers<T, N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{N} numbers in brackets")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self, A::Error> {
        let mut numbers = Vec::new();
        while let Some(number) = items.next_element::<Number<T>>()? {
            numbers.push(number.0);
        }
        let count = numbers.len();
        Ok(Self(
            numbers
                .try_into()
                .map_err(|_| Error::invalid_length(count, &self))?,
            PhantomData,
        ))
    }
}
