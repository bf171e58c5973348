//! `dialogue/NAME.ron`: what someone says, according to the story's flags, and what can be answered.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::diagnostics::problem::Problems;
use crate::limits;
use crate::schema::Described;
use crate::syntax::source::{Source, ValueRef};
use crate::values::flags::Flags;

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Dialogue {
    #[serde(default)]
    pub speaker: String,
    /// Whether nothing can hurt a player while they read it.
    #[serde(default)]
    pub shelters: bool,
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r#"(says: [""])"#)]
pub struct Line {
    /// Of lines that share one, the first whose `when` holds is said. Those with none open the talk.
    #[serde(default)]
    #[form(inline)]
    pub id: String,
    #[serde(default)]
    pub when: Flags,
    /// In place of the dialogue's.
    #[serde(default)]
    pub speaker: Option<String>,
    /// Page by page.
    pub says: Vec<String>,
    /// The flags and the objective take effect as the line begins.
    #[serde(default)]
    pub sets: Flags,
    #[serde(default)]
    pub objective: String,
    /// Offered on its last page.
    #[serde(default)]
    pub choices: Vec<Reply>,
    /// The line that follows, if no choice is offered.
    #[serde(default)]
    #[form(names = Line)]
    pub then: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r#"(id: "yes", text: "Yes.")"#)]
pub struct Reply {
    /// What scripts and code call it.
    pub id: String,
    #[form(inline)]
    pub text: String,
    #[serde(default)]
    pub when: Flags,
    #[serde(default)]
    pub sets: Flags,
    #[serde(default)]
    #[form(names = Line)]
    pub then: Option<String>,
}

impl Dialogue {
    /// Offered at one time.
    const MOST_CHOICES: usize = 8;

    pub(crate) fn read(source: &Source, problems: &mut Problems) -> Option<Self> {
        let dialogue: Self = problems.note(source.top().read())?;
        let list = source.top().field("lines");
        problems.unless_errors(|problems| {
            let ids: BTreeSet<_> = dialogue.lines.iter().map(|line| line.id.as_str()).collect();
            if !ids.contains("") {
                problems.push(
                    list.key_error("no line opens this dialogue")
                        .help("leave the `id` out of those that can"),
                );
            }
            if dialogue.lines.len() > limits::ROWS {
                problems.push(
                    list.key_error(format!("there are more than {} lines", limits::ROWS))
                        .help("split it into several"),
                );
            }
            check_length(&dialogue.speaker, source.top(), problems);
            for (index, line) in dialogue.lines.iter().enumerate() {
                line.check(&ids, list.item(index), problems);
            }
            Some(())
        })?;
        Some(dialogue)
    }

    /// The place of the line with this id that is to be said.
    pub fn line_for(&self, id: &str, flags: &BTreeSet<String>) -> Option<usize> {
        self.lines
            .iter()
            .position(|line| line.id == id && line.when.hold_in(flags))
    }
}

fn check_length(text: &str, within: ValueRef, problems: &mut Problems) {
    if text.len() > limits::LINE_BYTES {
        problems.push(
            within
                .string(text)
                .error(format!(
                    "this text has more than {} bytes",
                    limits::LINE_BYTES
                ))
                .help("shorten it, or split it into pages"),
        );
    }
}

impl Line {
    fn check(&self, ids: &BTreeSet<&str>, spot: ValueRef, problems: &mut Problems) {
        if self.says.is_empty() {
            problems.push(
                spot.field("says")
                    .error("this line says nothing")
                    .help("give it a page: `says: [\"...\"]`"),
            );
        }
        let list = spot.field("choices");
        if self.choices.len() > Dialogue::MOST_CHOICES {
            return problems.push(
                list.key_error(format!(
                    "there are more than {} choices",
                    Dialogue::MOST_CHOICES
                ))
                .help("put some behind another"),
            );
        }
        let texts = self
            .choices
            .iter()
            .flat_map(|choice| [&choice.id, &choice.text]);
        for text in texts
            .chain(&self.says)
            .chain(&self.speaker)
            .chain([&self.objective])
        {
            check_length(text, spot, problems);
        }
        let mut onward = vec![(&self.then, spot)];
        for (index, choice) in self.choices.iter().enumerate() {
            if self.choices[..index]
                .iter()
                .any(|other| other.id == choice.id)
            {
                problems.push(
                    list.item(index)
                        .field("id")
                        .error(format!("another choice is already called `{}`", choice.id))
                        .help("give each its own id"),
                );
            }
            onward.push((&choice.then, list.item(index)));
        }
        for (then, spot) in onward {
            if let Some(id) = then.as_deref().filter(|id| !ids.contains(id)) {
                problems.push(
                    spot.field("then")
                        .error(format!("there is no line `{id}`"))
                        .meaning_text(id, ids.iter().filter(|id| !id.is_empty())),
                );
            }
        }
    }
}
