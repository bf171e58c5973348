//! One item of the project: as a form if its schema can read it, and otherwise as text.

mod art;
mod kind;
mod manifest;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use authoring::{FormEdit, FormView, Item, Sort, ValuePath};
use content::{
    Catalogue, Described, Kind, KindId, MANIFEST_FILE, ModId, Problem, Problems, SETTINGS_FILE,
    Schema, Source,
};
use egui::{Label, RichText, ScrollArea, Sense, Ui, WidgetText};

use super::PanelState;
use crate::code::{CodeView, Mark};
use crate::editor::Editor;
use crate::forms::names::Offers;
use crate::forms::{self, Form};
use crate::project::{Jump, OpenMod};
use crate::style::theme;

pub use art::CastingForm;

const MOST_PROBLEMS: usize = 3;

#[derive(Default)]
pub struct FilePanel {
    /// The item whose text has been asked for in place of its form.
    as_text: Option<Item>,
    pub code: CodeView,
    pub casting: CastingForm,
    picture: manifest::PictureView,
}

/// The shown item, as its form has it.
pub struct Subject {
    pub item: Item,
    pub view: FormView,
    pub schema: Schema,
    pub owner: ModId,
    pub catalogue: Arc<Catalogue>,
    /// The kind that it is or patches, as it was last loaded.
    pub kind: Option<Arc<Kind>>,
}

fn schema_of(item: &Item) -> Option<Schema> {
    Some(match item.sort {
        Sort::Kind => Kind::schema(),
        Sort::Patch if item.name.parse::<KindId>().is_ok() => Kind::schema(),
        Sort::Dialogue => content::Dialogue::schema(),
        Sort::Material => content::Material::schema(),
        Sort::Generator => content::Generator::schema(),
        Sort::Table => Schema::Struct(Vec::new(), None),
        Sort::Other if item.path == MANIFEST_FILE => content::Manifest::schema(),
        Sort::Other if item.path == SETTINGS_FILE => {
            BTreeMap::<String, content::Property>::schema()
        }
        _ => return None,
    })
}

impl Subject {
    /// `None` for an item that has no form. An error says why its form can't read it.
    pub fn of(editor: &Editor, ui: &Ui) -> Option<Result<Arc<Self>, Problem>> {
        type Known = (
            Item,
            Arc<str>,
            Arc<Catalogue>,
            Result<Arc<Subject>, Problem>,
        );
        let (open, catalogue) = (
            editor.open_mod.as_ref()?,
            &editor.bench().available_mods().catalogue,
        );
        let (item, text, id) = (
            open.shown.as_ref()?,
            open.shown_file()?.text(),
            egui::Id::new("subject"),
        );
        let known = ui.data(|data| data.get_temp::<Known>(id));
        if let Some((.., subject)) = known.filter(|known| {
            known.0 == *item && *known.1 == *text && Arc::ptr_eq(&known.2, catalogue)
        }) {
            return Some(subject);
        }
        let subject = Self::read(open, (item, text), schema_of(item)?, catalogue).map(Arc::new);
        ui.data_mut(|data| {
            data.insert_temp::<Known>(
                id,
                (
                    item.clone(),
                    text.into(),
                    catalogue.clone(),
                    subject.clone(),
                ),
            )
        });
        Some(subject)
    }

    fn read(
        open: &OpenMod,
        (item, text): (&Item, &str),
        schema: Schema,
        catalogue: &Arc<Catalogue>,
    ) -> Result<Self, Problem> {
        let mut problems = Problems::default();
        let source = problems
            .unless_errors(|problems| Source::parse(item.path.clone(), text.as_bytes(), problems))
            .ok_or_else(|| problems.first())?;
        let root = item
            .root(source.top())
            .ok_or_else(|| Problem::error(format!("`{}` is no longer in this file", item.name)))?;
        let owner = open
            .loaded
            .package
            .as_ref()
            .map(|package| package.manifest.id.clone())
            .unwrap_or_default();
        let mut view = FormView::of(source, root)?;
        if !forms::fits(&schema, view.own()) {
            return Err(Problem::error(format!(
                "this text isn't a valid {}",
                item.sort.words().0
            )));
        }
        let id = |name: &str| owner.qualify(name).parse::<KindId>().ok();
        let (kind, base) = match item.sort {
            Sort::Kind => (id(&item.name), view.own().get("like")),
            Sort::Patch => (id(&item.name), view.own().get("kind")),
            _ => (None, None),
        };
        if let Some(name) = base.map(|name| name.read::<String>()).transpose()? {
            let base = id(&name).and_then(|id| catalogue.unpatched_kind(&id));
            view = view.over(
                base.ok_or_else(|| Problem::error(format!("there is no kind `{name}`")))?,
                &owner,
            )?;
        }
        let kind = kind.and_then(|id| catalogue.kind(&id)).cloned();
        Ok(Self {
            item: item.clone(),
            view,
            schema,
            owner,
            catalogue: catalogue.clone(),
            kind,
        })
    }

    /// Shows a form with `show`, and gives what was done in it.
    pub fn form(&self, show: impl FnOnce(&mut Form)) -> Vec<(ValuePath, FormEdit)> {
        let offers = Offers {
            catalogue: &self.catalogue,
            owner: &self.owner,
            top: self.view.top(),
            kind: self.kind.as_deref(),
        };
        let names = |names| offers.of(names);
        let mut form = Form::new(&self.view, &names);
        show(&mut form);
        form.edits
    }

    /// Makes these edits in its file. A drag is one step.
    pub fn apply(&self, editor: &mut Editor, edits: &[(ValuePath, FormEdit)]) {
        let (Some((path, edit)), Some(file)) = (
            edits.first(),
            editor.open_mod.as_mut().and_then(OpenMod::shown_file_mut),
        ) else {
            return;
        };
        let verb = match edit {
            FormEdit::Set(_) => "Set",
            FormEdit::Remove => "Remove",
            FormEdit::Reset => "Reset",
            FormEdit::Rename(_) => "Rename",
            FormEdit::Raise => "Move up",
        };
        if let Err(problem) = self
            .view
            .edited(edits)
            .and_then(|text| file.set_text(&format!("{verb} {path}"), text))
        {
            editor.show_problem(&problem.unplaced());
        }
    }
}

impl PanelState for FilePanel {
    const WORKS_IN_PLAY: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let Some((open, item)) = editor
            .open_mod
            .as_mut()
            .and_then(|open| Some((open.shown.clone()?, open)))
            .map(|(item, open)| (open, item))
        else {
            ui.weak("Pick something in the Mod panel to edit it here.");
            return;
        };
        editor.stage.is_file_shown = true;
        if !item.is_text() {
            return art::show(&mut self.casting, editor, ui, &item);
        } else if let Err(problem) = open.project.open_file(&item.path) {
            ui.colored_label(theme::ERROR, problem.sentence());
            return;
        }
        let jump = open.jump.take();
        if matches!(jump, Some(Jump::Line(_))) {
            self.as_text = Some(item.clone());
        }
        let subject = Subject::of(editor, ui);
        if matches!(subject, Some(Err(_))) {
            // It stays so while it is mended, or the text would go as soon as it could be read.
            self.as_text = Some(item.clone());
        }
        self.heading(ui, &item, subject.as_ref());
        let marks = self.problems(editor, ui, &item);
        match subject
            .and_then(Result::ok)
            .filter(|_| self.as_text.as_ref() != Some(&item))
        {
            Some(subject) => self.form(editor, ui, &subject),
            None => {
                let file = editor.open_mod.as_mut().and_then(OpenMod::shown_file_mut);
                if let Some(Err(problem)) = file.map(|file| self.code.show(ui, file, &marks, jump))
                {
                    editor.show_problem(&problem);
                }
            }
        }
    }

    fn title(editor: &Editor) -> Option<WidgetText> {
        let open = editor.open_mod.as_ref()?;
        let mark = if open.shown_file().is_some_and(|file| file.is_unsaved()) {
            "*"
        } else {
            ""
        };
        Some(
            format!(
                "{}{mark}",
                content::brief(open.shown.as_ref()?.path.rsplit('/').next()?, 32)
            )
            .into(),
        )
    }
}

impl FilePanel {
    fn heading(
        &mut self,
        ui: &mut Ui,
        item: &Item,
        subject: Option<&Result<Arc<Subject>, Problem>>,
    ) {
        ui.horizontal(|ui| {
            ui.strong(match item.sort {
                Sort::Patch => format!("Patch to {}", item.name),
                Sort::Material | Sort::Generator => format!("{}: {}", item.path, item.name),
                _ => item.path.clone(),
            });
            let Some(subject) = subject else { return };
            let is_text = self.as_text.as_ref() == Some(item);
            if ui
                .add_enabled(subject.is_ok(), egui::Button::selectable(!is_text, "Form"))
                .clicked()
            {
                self.as_text = None;
            }
            if ui.selectable_label(is_text, "Text").clicked() {
                self.as_text = Some(item.clone());
            }
            if let Err(problem) = subject {
                ui.add(
                    Label::new(RichText::new(format!("No form: {}", problem.message)).weak())
                        .truncate(),
                );
            }
        });
    }

    /// Lists the first few of the file's problems under it, and gives them all.
    fn problems(&mut self, editor: &mut Editor, ui: &mut Ui, item: &Item) -> Vec<Mark> {
        let Some(open) = &mut editor.open_mod else {
            return Vec::new();
        };
        let own = open.problems().filter_map(|problem| {
            let (_, line, _) = open
                .project
                .place_of(problem)
                .filter(|(path, ..)| *path == item.path)?;
            Some((
                line,
                problem.severity,
                problem.clone().unplaced().sentence(),
            ))
        });
        let is_as_it_ran = open.shown_file().is_some_and(|file| !file.is_unsaved());
        let faults = editor
            .log
            .marks_in(&item.path, open)
            .filter(|_| is_as_it_ran);
        let marks = Vec::from_iter(own.chain(faults));
        if !marks.is_empty() {
            egui::Panel::bottom("problems of the file").show_inside(ui, |ui| {
                for (line, severity, text) in marks.iter().take(MOST_PROBLEMS) {
                    let label = Label::new(
                        RichText::new(format!("Line {line}: {text}")).color(theme::of(*severity)),
                    )
                    .sense(Sense::click());
                    if ui.add(label.wrap()).clicked() {
                        open.jump = Some(Jump::Line(*line));
                    }
                }
            });
        }
        marks
    }

    fn form(&mut self, editor: &mut Editor, ui: &mut Ui, subject: &Subject) {
        let (item, top) = (&subject.item, ValuePath::default());
        if let Some(file) = editor
            .open_mod
            .as_mut()
            .and_then(OpenMod::shown_file_mut)
            .filter(|_| !ui.input(|input| input.pointer.any_down()))
        {
            file.commit();
        }
        if item.sort == Sort::Table {
            return subject.apply(editor, &table::show(ui, subject));
        }
        let area = ScrollArea::vertical().id_salt(item).auto_shrink(false);
        area.show(ui, |ui| {
            let is_manifest = item.path == MANIFEST_FILE;
            if subject.schema.field("look").is_some() {
                kind::shortcuts(editor, ui, subject);
            } else if is_manifest {
                self.picture.show(editor, ui);
            }
            let edits = subject.form(|form| {
                form.open_levels = if item.sort == Sort::Dialogue {
                    4
                } else {
                    usize::from(is_manifest || item.sort == Sort::Generator)
                };
                form.show(ui, &top, &subject.schema);
            });
            subject.apply(editor, &edits);
        });
    }
}
