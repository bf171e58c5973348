//! `when: { "weapon": ["sword", "mace"] }`: a move, part or clip that some objects of a kind lack.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::binding::KindCheck;
use super::property::{Form, Props, Value};
use crate::diagnostics::problem::did_you_mean;
use crate::syntax::source::ValueRef;

/// It holds if each of its properties has one of the choices that it lists.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Condition(BTreeMap<String, Vec<String>>);

impl Condition {
    pub fn holds(&self, props: &Props) -> bool {
        self.0.iter().all(|(name, choices)| matches!(props.get(name), Some(Value::Text(text)) if choices.contains(text)))
    }

    /// It is written somewhere in `within`.
    pub(crate) fn check(&self, within: ValueRef, check: &mut KindCheck) {
        for (name, choices) in &self.0 {
            let Some(Form::Choice(known)) = check.declared.get(name).map(|property| &property.form)
            else {
                let others = check
                    .declared
                    .iter()
                    .filter(|(_, property)| matches!(property.form, Form::Choice(_)));
                let problem = within.key_error(format!(
                    "a `when` here names `{name}`, which isn't a `Choice` property of this kind"
                ));
                check
                    .problems
                    .push(problem.help(did_you_mean(name, others.map(|(name, _)| name))));
                continue;
            };
            for choice in choices.iter().filter(|choice| !known.contains(choice)) {
                let problem = within
                    .string(choice)
                    .error(format!("`{name}` has no choice `{choice}`"));
                check
                    .problems
                    .push(problem.help(did_you_mean(choice, known)));
            }
        }
    }
}
