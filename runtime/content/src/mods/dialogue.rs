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
    /// The name that is shown above each page.
    #[serde(default)]
    pub speaker: String,
    /// If true, nothing can hurt a player while they read the dialogue. The game goes on meanwhile and a reader can't
    /// move or fight, so use this for a dialogue that opens among foes.
    #[serde(default)]
    pub shelters: bool,
    /// All the lines that can be said. The dialogue opens with the first line that has no `id` and whose `when` holds.
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r#"(says: [""])"#)]
pub struct Line {
    /// The name by which a `then` leads to this line. Of the lines that share an id, the first whose `when` holds is
    /// said. A line with no id can open the dialogue.
    #[serde(default)]
    #[form(inline)]
    pub id: String,
    /// The line is said only if these story flags hold. For example, `"paid !angry"` holds if `paid` is set and `angry`
    /// isn't.
    #[serde(default)]
    pub when: Flags,
    /// The name that is shown above this line. Left out, it is the dialogue's `speaker`.
    #[serde(default)]
    pub speaker: Option<String>,
    /// The line's text, with one item for each page.
    pub says: Vec<String>,
    /// The story flags that are set as the line begins. A `!` clears a flag.
    #[serde(default)]
    pub sets: Flags,
    /// The objective that every player is shown once the line begins. With none, the objective stays as it was.
    #[serde(default)]
    pub objective: String,
    /// Up to 8 answers, which are offered on the line's last page. The dialogue's own mod is told which one is chosen,
    /// and the bot takes the first.
    #[serde(default)]
    pub choices: Vec<Reply>,
    /// The id of the line that follows, if no choice is offered. Left out, the dialogue ends.
    #[serde(default)]
    #[form(names = Line)]
    pub then: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r#"(id: "yes", text: "Yes.")"#)]
pub struct Reply {
    /// The name by which test scripts and code know the choice. Each of a line's choices needs its own.
    pub id: String,
    /// The answer, as the player reads it.
    #[form(inline)]
    pub text: String,
    /// The choice is offered only if these story flags hold.
    #[serde(default)]
    pub when: Flags,
    /// The story flags that are set when the choice is made. A `!` clears a flag.
    #[serde(default)]
    pub sets: Flags,
    /// The id of the line that follows the choice. Left out, the dialogue ends.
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
                        .help("an opening line is one with no `id`"),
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
                .help("move some to a later line"),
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
