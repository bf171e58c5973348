//! The questions about the project's files.

use authoring::{Item, Sort};
use content::{KindId, MAIN_SCRIPT, Problem};
use egui::Ui;

use crate::editor::Editor;
use crate::prompts::{ask_name, choose};
use crate::style::widgets;

const A_BOX: &str = "(a plain box)";

pub enum ModPrompt {
    /// What is being named, what is typed, and why that won't do.
    Name(ModNaming, String, Option<Problem>),
    Patch,
    /// A file's path, and what it holds on the disk.
    Conflict(String, Vec<u8>),
}

pub enum ModNaming {
    /// With the kind that a new kind is to be like.
    New(Sort, Option<KindId>),
    Rename(Item),
    Test,
}

impl ModPrompt {
    pub fn new_item(editor: &Editor, sort: Sort) -> Self {
        let lacks_main = editor.open_mod.iter().any(|open| {
            open.loaded
                .items
                .iter()
                .all(|item| item.path != MAIN_SCRIPT)
        });
        match sort {
            Sort::Patch => Self::Patch,
            Sort::Script if lacks_main => {
                Self::Name(ModNaming::New(sort, None), "main".into(), None)
            }
            _ => Self::Name(ModNaming::New(sort, None), String::new(), None),
        }
    }

    /// `Some` once it has been answered.
    pub fn ask(&mut self, editor: &mut Editor, ui: &mut Ui) -> Option<()> {
        match self {
            Self::Name(naming, name, refusal) => {
                let verb = naming.introduce(editor, ui);
                ask_name(ui, verb, (name, refusal), |name| {
                    naming.answer(editor, name)
                })
            }
            Self::Patch => {
                ui.heading("New patch");
                ui.label("A patch changes another mod's kind wherever this mod runs.");
                let Some(kind) =
                    choose_kind(editor, ui, "The kind to change", "Choose a kind", false)
                else {
                    return choose(ui, &["Cancel"])
                        .filter(|_| !editor.has_popup)
                        .map(drop);
                };
                kind.into_iter().for_each(|kind| editor.edit_kind(&kind));
                Some(())
            }
            Self::Conflict(path, bytes) => {
                ui.heading(format!("{path} has changed on disk"));
                ui.label("The text in the editor differs from the file. Reloading can be undone, and saving backs up the file on disk.");
                let answer = choose(ui, &["Keep my edits", "Reload"])?;
                let file = editor
                    .open_mod
                    .as_mut()
                    .and_then(|open| open.project.open_file(path).ok());
                match (answer, file) {
                    (0, Some(file)) => file.overrule(bytes),
                    (_, Some(file)) => {
                        file.reload("Reload from disk", bytes)
                            .unwrap_or_else(|problem| {
                                editor.fail("The file can't be reloaded", [&problem])
                            })
                    }
                    _ => {}
                }
                Some(())
            }
        }
    }
}

/// `Some(None)` is [`A_BOX`], which is offered `for_a_copy`. Otherwise the project's own kinds aren't.
fn choose_kind(
    editor: &Editor,
    ui: &mut Ui,
    label: &str,
    current: &str,
    for_a_copy: bool,
) -> Option<Option<KindId>> {
    let mods = editor.bench().available_mods();
    let list = || {
        let kinds = mods
            .catalogue
            .kind_ids()
            .filter(|id| for_a_copy || Some(id.owner()) != mods.library.project);
        for_a_copy
            .then(|| A_BOX.into())
            .into_iter()
            .chain(kinds.map(ToString::to_string))
            .collect()
    };
    Some(widgets::choice(ui, label, current, list)?.parse().ok())
}

impl ModNaming {
    /// Shows its heading, and gives the word on its button.
    fn introduce(&mut self, editor: &Editor, ui: &mut Ui) -> &'static str {
        match self {
            Self::New(sort, like) => {
                ui.heading(format!("New {}", sort.words().0));
                if *sort == Sort::Script {
                    ui.label("The mod's code begins in the script that is called main.");
                } else if *sort == Sort::Kind {
                    ui.horizontal(|ui| {
                        ui.label("Like");
                        if let Some(chosen) = choose_kind(
                            editor,
                            ui,
                            "The kind that it is like",
                            like.as_ref().map_or(A_BOX, AsRef::as_ref),
                            true,
                        ) {
                            *like = chosen;
                        }
                    });
                }
                "Create"
            }
            Self::Rename(item) => {
                ui.heading(format!("Rename the {} {}", item.sort.words().0, item.name));
                ui.label("This mod's references are updated. Unsaved edits are saved first.");
                "Rename"
            }
            Self::Test => {
                ui.heading("Save this run as a test");
                ui.label("The test plays the same inputs, and expects the same outcome, room, health, flags and published values.");
                "Create"
            }
        }
    }

    fn answer(&self, editor: &mut Editor, name: &str) -> Result<(), Problem> {
        let (sort, like) = match self {
            Self::New(sort, like) => (*sort, like),
            Self::Rename(item) => return editor.rename_item(item, name),
            Self::Test => return editor.record_test(name),
        };
        let item = editor.change_files(
            &format!("New {} {name}", sort.words().0),
            false,
            |plan, loaded| match like {
                Some(like) => plan.create_kind_like(name, like, &[], loaded),
                None => plan.create(sort, name, loaded),
            },
        )?;
        if let Some(open) = editor
            .open_mod
            .as_ref()
            .filter(|_| matches!(sort, Sort::Script | Sort::Generator))
        {
            open.project.write_script_types()?;
        }
        editor.show_item(item, None);
        Ok(())
    }
}

impl Editor {
    /// Opens a kind of the project's own, or the project's patch to another mod's.
    pub(crate) fn edit_kind(&mut self, kind: &KindId) {
        let is_own = self.bench().available_mods().library.project == Some(kind.owner());
        let own = self
            .open_mod
            .iter()
            .flat_map(|open| &open.loaded.items)
            .find(|item| matches!(item.sort, Sort::Kind | Sort::Model) && item.name == kind.name());
        let made = match own.filter(|_| is_own) {
            Some(item) => Ok(item.clone()),
            None => self.change_files(&format!("New patch to {kind}"), false, |plan, loaded| {
                plan.patch(kind, loaded)
            }),
        };
        self.show_made(made);
    }
}
