//! A mod's settings, as buttons that each change one.

use content::{Choice, Form, Literal, ModId, Value, brief, message, text};
use library::Library;

use crate::page::{Action, Button, Details};

/// A number's range is crossed in this many presses.
const STEPS: f32 = 18.0;
/// Characters of a name or a choice on a button.
const SHOWN: usize = 24;

pub(crate) fn add(owner: &ModId, library: &Library, details: &mut Details) {
    let (mut settings, choices) = (
        library.settings_of(owner).unwrap_or_default(),
        library.choices(),
    );
    for choice in choices.iter().filter(|choice| choice.owner == *owner) {
        _ = settings.choose(choice);
    }
    for (name, property) in &settings.declared {
        let Some(value) = settings.values.get(name) else {
            continue;
        };
        let mut offer = |label: String, typed: String| {
            let choice = Choice {
                owner: owner.clone(),
                name: name.clone(),
                value: Literal(Value::Text(typed)),
            };
            details
                .buttons
                .push(Button::new(label, Action::Set(choice)));
        };
        match (&property.form, value) {
            (Form::Flag, Value::Flag(is_on)) => offer(
                labelled(name, if *is_on { text!("on") } else { text!("off") }),
                (!is_on).to_string(),
            ),
            (Form::Choice(all), Value::Text(now)) => {
                let next = all
                    .iter()
                    .chain(all)
                    .skip_while(|choice| *choice != now)
                    .nth(1);
                offer(
                    labelled(name, &brief(now, SHOWN)),
                    next.unwrap_or(now).clone(),
                );
            }
            (Form::Number(low, high) | Form::Whole(low, high), Value::Number(now)) => {
                // One significant figure, so that the values are round.
                let step: f32 = format!("{:.0e}", (high - low) / STEPS)
                    .parse()
                    .unwrap_or(1.0);
                let step = if matches!(property.form, Form::Whole(..)) {
                    step.max(1.0)
                } else {
                    step
                };
                for (sign, by) in [('−', -step), ('+', step)] {
                    let next: f32 = format!("{:.5e}", now + by).parse().unwrap_or(*now);
                    offer(
                        format!("{} {now} {sign}", message::format(&brief(name, SHOWN), &[])),
                        next.max(*low).min(*high).to_string(),
                    );
                }
            }
            _ => details.lines.push(text!(
                "$name is $value; `nightfalls mod set` changes it.",
                name = brief(name, SHOWN),
                value = brief(&value.text().unwrap_or_default(), 200)
            )),
        }
        if !property.doc.is_empty() {
            details
                .lines
                .push(labelled(name, &brief(&property.doc, 200)));
        }
    }
}

fn labelled(name: &str, value: &str) -> String {
    text!("$name: $value", name = brief(name, SHOWN), value)
}
