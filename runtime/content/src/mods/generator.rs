//! `generators.ron`: the scripts that a mod offers as tools of the editor.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::luau_file::LuauFile;
use crate::diagnostics::problem::{Problems, did_you_mean};
use crate::schema::Described;
use crate::syntax::source::Source;
use crate::values::property::{Property, Props};

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    /// The generator's name in the editor's Tools menu.
    pub name: String,
    /// A sentence or two that say what the generator makes. The editor shows them in the menu and above the options.
    #[serde(default)]
    pub doc: String,
    /// The path, within the mod, of a Luau script that returns a function. The function is given the options and the
    /// spot that was clicked, and whatever it spawns is placed.
    pub script: String,
    /// The options that a builder can set, by name. Each is declared as a property is.
    #[serde(default)]
    pub options: BTreeMap<String, Property>,
    #[serde(skip)]
    pub defaults: Props,
}

impl Generator {
    pub(crate) fn read_all(
        source: &Source,
        scripts: &BTreeMap<String, LuauFile>,
        problems: &mut Problems,
    ) -> Option<BTreeMap<String, Self>> {
        let mut all: BTreeMap<String, Self> = problems.note(source.top().read())?;
        problems.note(source.top().declares(all.len(), "generators"))?;
        for (id, generator) in &mut all {
            let spot = source.top().field(id);
            if !scripts.contains_key(&generator.script.to_lowercase()) {
                let problem = spot
                    .field("script")
                    .error(format!("this mod has no script `{}`", generator.script));
                problems.push(problem.help(did_you_mean(&generator.script, scripts.keys())));
            }
            let spot = spot.field("options");
            problems.note(spot.declares(generator.options.len(), "options"))?;
            for (name, option) in &mut generator.options {
                option.order = spot.position(name);
                let default = option.accept(name, &option.default);
                if let Some(value) = problems.note(
                    default.map_err(|problem| spot.field(name).field("default").mark(problem)),
                ) {
                    generator.defaults.set(name, value);
                }
            }
        }
        Some(all)
    }

    /// In the order of its file.
    pub fn listed_options(&self) -> Vec<(&String, &Property)> {
        let mut all = Vec::from_iter(&self.options);
        all.sort_by_key(|(_, option)| option.order);
        all
    }
}
