//! The inspector's list of what mods' patches have changed in the selected object's kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Catalogue, KindId, Referent, Target, Verb, brief};
use egui::{Id, Label, RichText, Ui};

use crate::editor::Editor;
use crate::style::theme;

const MOST_LINES: usize = 40;
const MOST_CHARACTERS: usize = 120;

#[derive(Default)]
pub struct KindHistory {
    /// By property: each default that it has had, and who gave it.
    pub defaults: BTreeMap<String, String>,
    changes: Vec<String>,
    clashes: Vec<String>,
}

/// It is worked out again only for another kind or other mods.
pub fn of_kind(editor: &Editor, ui: &Ui, kind: &KindId) -> Arc<KindHistory> {
    type Known = (Arc<Catalogue>, KindId, Arc<KindHistory>);
    let (id, catalogue) = (Id::new("kind history"), editor.bench().catalogue());
    let known = ui.data(|data| data.get_temp::<Known>(id));
    if let Some((.., history)) =
        known.filter(|(of, known, _)| Arc::ptr_eq(of, catalogue) && known == kind)
    {
        return history;
    }
    let history = Arc::new(KindHistory::of(catalogue, kind));
    ui.data_mut(|data| {
        data.insert_temp::<Known>(id, (catalogue.clone(), kind.clone(), history.clone()))
    });
    history
}

impl KindHistory {
    fn of(catalogue: &Catalogue, kind: &KindId) -> Self {
        let target = Target::new(Referent::Kind, kind);
        let names = catalogue
            .kind(kind)
            .into_iter()
            .flat_map(|kind| kind.props.keys());
        let defaults = names.filter_map(|name| {
            let edits = catalogue.explain(&target, name).ok()?.edits;
            let each = edits
                .iter()
                .map(|edit| format!("{} by {}", brief(&edit.value, 80), edit.by));
            Some((name.clone(), each.collect::<Vec<_>>().join(", then ")))
        });
        let changes = catalogue.edits_to(&target).into_iter().map(|edit| {
            let (by, path, value) = (&edit.by, edit.name(), &edit.value);
            let line = match edit.verb {
                Verb::Sets => format!("{by} sets {path} to {value}"),
                Verb::Adds => format!("{by} adds {value} to {path}"),
                Verb::Removes => format!("{by} removes {path}"),
            };
            brief(&line, MOST_CHARACTERS)
        });
        let clashes = catalogue.clashes_in(&target);
        Self {
            defaults: defaults.collect(),
            changes: changes.collect(),
            clashes: clashes
                .iter()
                .map(|clash| brief(&clash.warning().message, 300))
                .collect(),
        }
    }
}

pub fn show(editor: &Editor, ui: &mut Ui, kind: &KindId) {
    let history = of_kind(editor, ui, kind);
    if history.changes.is_empty() {
        return;
    }
    ui.separator();
    ui.strong("Changed by mods");
    for clash in &history.clashes {
        ui.add(Label::new(RichText::new(clash).color(theme::WARNING)).wrap());
    }
    for change in history.changes.iter().take(MOST_LINES) {
        ui.add(Label::new(RichText::new(change).weak()).wrap());
    }
    if let more @ 1.. = history.changes.len().saturating_sub(MOST_LINES) {
        ui.weak(format!("and {more} more"));
    }
}
