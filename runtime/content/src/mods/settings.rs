//! `settings.ron`: what a player can choose about a mod. Each is declared as a property is.

use std::collections::BTreeMap;

use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::ModId;
use crate::syntax::source::Source;
use crate::value_error::ValueError;
use crate::values::property::{Form, Literal, Property, Props, Value, find};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub declared: BTreeMap<String, Property>,
    /// Each one's default, until it is chosen.
    pub values: Props,
}

impl Settings {
    pub(crate) fn read(source: &Source, problems: &mut Problems) -> Option<Self> {
        let declared: BTreeMap<String, Property> = problems.note(source.top().read())?;
        let mut values = Props::default();
        for (name, property) in &declared {
            let spot = source.top().field(name).field("default");
            if property.rows_of.is_some() && !matches!(property.form, Form::Choice(_)) {
                let problem = source.top().field(name).field("rows_of");
                let problem = problem.key_error("only a `Choice` can have `rows_of`");
                problems.push(problem.help("remove it, or write `type: Choice([...])`"));
            }
            let default = property.accept(name, &property.default);
            if let Some(value) = problems.note(default.map_err(|problem| spot.mark(problem))) {
                values.set(name, value);
            }
        }
        Some(Self { declared, values })
    }

    fn declaration(&self, owner: &ModId, name: &str) -> Result<(&String, &Property), Problem> {
        find(&self.declared, name).ok_or_else(|| {
            Problem::error(format!("the mod `{owner}` has no setting `{name}`"))
                .help(did_you_mean(name, self.declared.keys()))
        })
    }

    /// All that one of `owner`'s settings can be, as they are typed, if it is a choice or a flag.
    pub fn values_of(&self, owner: &ModId, name: &str) -> Result<Option<Vec<String>>, Problem> {
        Ok(match &self.declaration(owner, name)?.1.form {
            Form::Choice(choices) => Some(choices.clone()),
            Form::Flag => Some(vec!["false".into(), "true".into()]),
            _ => None,
        })
    }

    /// Takes a player's choice, if the setting allows it.
    pub fn choose(&mut self, choice: &Choice) -> Result<(), Problem> {
        let Choice { owner, name, value } = choice;
        let (name, property) = self.declaration(owner, name)?;
        // What is typed outside a file has no quotes to tell text by, so the setting's type does.
        let literal = match (&property.form, &value.0) {
            (Form::Number(..) | Form::Whole(..) | Form::Flag, Value::Text(typed)) => {
                ron::from_str(typed).unwrap_or_else(|_| value.clone())
            }
            _ => value.clone(),
        };
        let (name, value) = (name.clone(), property.accept(name, &literal)?);
        self.values.set(&name, value);
        Ok(())
    }
}

/// A value for one mod's setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub owner: ModId,
    pub name: String,
    pub value: Literal,
}

impl Choice {
    /// `mod:name`.
    pub fn setting(&self) -> String {
        format!("{}:{}", self.owner, self.name)
    }

    /// Its value, as it is typed outside a file.
    pub fn typed(&self) -> String {
        match &self.value.0 {
            Value::Number(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            other => other.text().unwrap_or_default(),
        }
    }

    /// `setting` is `mod:name`.
    pub fn of(setting: &str, value: Literal) -> Result<Self, ValueError> {
        let (owner, name) = (setting.trim().split_once(':')).ok_or_else(|| {
            ValueError::new(
                format!("`{setting}` is not a setting's name"),
                "write `mod:setting`",
            )
        })?;
        Ok(Self {
            owner: owner.parse()?,
            name: name.into(),
            value,
        })
    }
}

impl std::str::FromStr for Choice {
    type Err = ValueError;

    /// `mod:name=value`.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        let (setting, value) = text
            .split_once('=')
            .ok_or_else(|| ValueError::new("it has no value", "write `mod:setting=value`"))?;
        Self::of(setting, Literal(Value::Text(value.trim().into())))
    }
}
