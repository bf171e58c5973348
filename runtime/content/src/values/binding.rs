//! A field of a kind that is either fixed or follows a property: `3`, or `"$health"`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::{Deserializer, Error};

use super::color::Color;
use super::property::{Form, Literal, Property, Props, Value};
use crate::diagnostics::problem::{Problems, did_you_mean};
use crate::ids::KindId;
use crate::syntax::source::ValueRef;
use crate::value_error::ValueError;

#[derive(Clone, Debug, PartialEq)]
pub enum PropertyBinding<T> {
    Fixed(T),
    Property(String),
}

/// What a property binding can hold.
pub trait FromValue: Clone + Default {
    fn from_value(value: &Value) -> Result<Self, ValueError>;
}

impl<T: FromValue> PropertyBinding<T> {
    /// The value for an object with these properties. Reading a kind proves that every value
    /// which the property allows suits the field.
    pub fn of(&self, props: &Props) -> T {
        match self {
            Self::Fixed(value) => value.clone(),
            Self::Property(name) => (props.get(name))
                .and_then(|value| T::from_value(value).ok())
                .unwrap_or_default(),
        }
    }
}

impl<T> PropertyBinding<T> {
    /// The property that it follows.
    pub fn followed(&self) -> Option<&str> {
        match self {
            Self::Fixed(_) => None,
            Self::Property(name) => Some(name),
        }
    }
}

impl<T: Default> Default for PropertyBinding<T> {
    fn default() -> Self {
        Self::Fixed(T::default())
    }
}

impl<'de, T: FromValue> Deserialize<'de> for PropertyBinding<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Literal::deserialize(deserializer)?.0 {
            Value::Text(text) if text.starts_with('$') => Ok(Self::Property(text[1..].into())),
            value => T::from_value(&value)
                .map(Self::Fixed)
                .map_err(Error::custom),
        }
    }
}

impl FromValue for Color {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Color(color) => Ok(*color),
            Value::Text(text) => text.parse(),
            _ => Err(ValueError::new(
                "expected a colour",
                "write it as \"#c2185b\"",
            )),
        }
    }
}

impl FromValue for KindId {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Kind(kind) => Ok(kind.clone()),
            Value::Text(text) => text.parse(),
            _ => Err(ValueError::new(
                "expected a kind's id",
                "write it as \"mod:kind\"",
            )),
        }
    }
}

/// Empty text is none.
impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Text(text) if text.is_empty() => Ok(None),
            _ => T::from_value(value).map(Some),
        }
    }
}

impl FromValue for bool {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Flag(flag) => Ok(*flag),
            _ => Err(ValueError::new(
                "expected `true` or `false`",
                "write it with no quotes",
            )),
        }
    }
}

/// Checks the references inside one kind's file.
pub(crate) struct KindCheck<'a> {
    pub declared: &'a BTreeMap<String, Property>,
    pub top: ValueRef<'a>,
    pub problems: &'a mut Problems,
}

impl KindCheck<'_> {
    pub fn dial<T: FromValue>(&mut self, dial: &PropertyBinding<T>) {
        let PropertyBinding::Property(name) = dial else {
            return;
        };
        let spot = || self.top.string(&format!("${name}"));
        let Some(property) = self.declared.get(name) else {
            let problem = spot().error(format!("this kind has no property `{name}`"));
            let help = did_you_mean(name, self.declared.keys());
            return self.problems.push(problem.help(help));
        };
        let misfit = (property.extremes().iter()).find_map(|value| T::from_value(value).err());
        if let Some(reason) = misfit {
            let problem = spot().error(format!("the property `{name}` doesn't suit this field"));
            let help = format!("change its type or range, because {reason}");
            self.problems.push(problem.help(help));
        }
    }

    /// Checks that any property which `field` follows has one of these types. Its help names the first.
    pub fn follows<T>(&mut self, field: &PropertyBinding<T>, forms: &[Form]) {
        let Some(name) = field.followed() else { return };
        if self
            .declared
            .get(name)
            .is_none_or(|property| !forms.contains(&property.form))
        {
            self.form(name, &forms[0], &format!("${name}"));
        }
    }

    /// Checks that the property `name`, which is written at `spot`, can be counted down to 0.
    pub fn counter(&mut self, spot: ValueRef, name: &str) {
        let counts = self
            .declared
            .iter()
            .filter(|(_, property)| matches!(property.form, Form::Whole(0.0, _)));
        let counts = Vec::from_iter(counts.map(|(name, _)| name.as_str()));
        self.name(
            spot,
            "property of the type `Whole(0, ...)` called",
            name,
            &counts,
        );
    }

    /// Checks that the property `name`, which the file has `written` so, is of this type.
    pub fn form(&mut self, name: &str, form: &Form, written: &str) {
        if self
            .declared
            .get(name)
            .is_none_or(|property| property.form != *form)
        {
            let problem = self
                .top
                .string(written)
                .error(format!("this kind has no `{form:?}` property `{name}`"));
            let alike = self
                .declared
                .iter()
                .filter(|(_, property)| property.form == *form);
            let alike: Vec<_> = alike.map(|(name, _)| name).collect();
            self.problems.push(problem.help(
                match crate::diagnostics::problem::nearest(name, &alike) {
                    Some(meant) => format!("did you mean `{meant}`?"),
                    None => format!("declare it in `props`, with `type: {form:?}`"),
                },
            ));
        }
    }

    /// Checks the `count` of some `things` in the field at `spot`.
    pub fn at_most(&mut self, spot: ValueRef, count: usize, most: usize, things: &str) {
        if count > most {
            let problem = spot.key_error(format!("there are {count} {things}"));
            self.problems.push(problem.help(format!("keep to {most}")));
        }
    }

    /// Checks that `name`, written somewhere in `within`, is one of the kind's `known` `what`s.
    pub fn name(&mut self, within: ValueRef, what: &str, name: &str, known: &[&str]) {
        if !known.contains(&name) {
            let problem = within
                .string(name)
                .error(format!("this kind has no {what} `{name}`"));
            self.problems.push(problem.help(did_you_mean(name, known)));
        }
    }
}
