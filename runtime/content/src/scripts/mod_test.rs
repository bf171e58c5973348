//! A file in a mod's `tests`: a script, alone or with the room and settings to play it with.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::catalogue::Catalogue;
use crate::diagnostics::problem::Problems;
use crate::ids::{KindId, ModId};
use crate::kinds::sounds::sound_in_words;
use crate::mods::settings::Choice;
use crate::syntax::source::Source;
use crate::values::property::Literal;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModTest {
    /// `mod:room`, or a path from the test's own folder.
    #[serde(default)]
    pub room: Option<String>,
    #[serde(default)]
    pub seed: u64,
    /// The name of a replay beside it, whose inputs are played before its script, with that replay's seed.
    #[serde(default)]
    pub inputs: Option<String>,
    /// By `mod:name`.
    #[serde(default)]
    settings: BTreeMap<String, Literal>,
    #[serde(default)]
    pub needs: Vec<Need>,
    /// Read as a [`Script`](crate::Script), once the room's actions are known.
    #[serde(rename = "script")]
    _script: IgnoredAny,
    /// Likewise: the steps of a second player.
    #[serde(rename = "partner", default)]
    _partner: IgnoredAny,
}

/// An asset without which a test proves nothing, whatever its expectations say.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Need {
    /// A kind, and a clip of its look.
    Clip(KindId, String),
    /// `mod:name`.
    Sound(String),
    Kind(KindId),
    /// Another mod, which must run in the room.
    Mod(ModId),
}

impl ModTest {
    pub fn read(source: &Source, problems: &mut Problems) -> Option<Self> {
        if source.top().names().next().is_none() {
            return Some(Self::default());
        }
        problems.note(source.top().read())
    }

    /// `source` is the one that it was read from.
    pub fn choices(&self, source: &Source, problems: &mut Problems) -> Vec<Choice> {
        let choices = self.settings.iter().map(|(setting, value)| {
            let spot = source.top().field("settings").field(setting);
            Choice::of(setting, value.clone()).map_err(|reason| spot.key_error(reason))
        });
        choices.filter_map(|choice| problems.note(choice)).collect()
    }
}

impl Need {
    /// What it is, in words, if `catalogue` lacks it.
    pub fn lacking_from(&self, catalogue: &Catalogue) -> Option<String> {
        match self {
            Self::Clip(kind, clip) => {
                let known = catalogue.kind(kind);
                (known.is_none_or(|kind| !kind.look.can_play(clip)))
                    .then(|| format!("the clip `{clip}` of `{kind}`"))
            }
            Self::Sound(name) => (catalogue.sound(name).is_none()).then(|| sound_in_words(name)),
            Self::Mod(id) => {
                (!catalogue.has_mod(id)).then(|| format!("the mod `{id}`, which `--mod` adds"))
            }
            Self::Kind(kind) => {
                (catalogue.kind(kind).is_none()).then(|| format!("the kind `{kind}`"))
            }
        }
    }
}
