//! The options of the generator that is in hand.

use authoring::{FormEdit, FormView, Segment, ValuePath, notation};
use content::{Literal, Source};
use egui::{Label, RichText, Ui};

use super::PanelState;
use crate::editor::Editor;
use crate::forms::Form;
use crate::forms::names::Offers;
use crate::style::{theme, widgets};

#[derive(Default)]
pub struct GeneratorPanel;

impl PanelState for GeneratorPanel {
    const SCROLLS: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let catalogue = editor.bench().available_mods().catalogue.clone();
        let (Some(generating), Ok(Ok(view))) = (
            &mut editor.generating,
            Source::fragment("()").map(|empty| FormView::of(empty, ValuePath::default())),
        ) else {
            ui.weak("Choose a mod's generator in the Tools menu.");
            return;
        };
        let wanted = &mut generating.wanted;
        ui.heading(&wanted.generator.name);
        ui.add(Label::new(RichText::new(&wanted.generator.doc).weak()).wrap());
        let offers = Offers {
            catalogue: &catalogue,
            owner: &wanted.package.manifest.id,
            top: view.top(),
            kind: None,
        };
        let names = |names| offers.of(names);
        let (mut form, mut is_rolled) = (Form::new(&view, &names), false);
        widgets::form(ui, "options", |ui| {
            for (name, option) in wanted.generator.listed_options() {
                widgets::row(ui, name, &option.doc, false, |ui| {
                    form.unwritten(
                        ui,
                        &ValuePath::default().key(name),
                        &option.form.values(),
                        &notation::value(wanted.options.get(name)?),
                    );
                    ui.weak(&option.unit);
                    None::<()>
                });
            }
        });
        for (path, edit) in form.edits {
            if let ([Segment::Key(name)], FormEdit::Set(text)) = (&path.0[..], edit)
                && let Ok(value) = Source::fragment(&text).and_then(|source| {
                    wanted.generator.options[name].accept(name, &source.top().read::<Literal>()?)
                })
            {
                wanted.options.set(name, value);
            }
        }
        let row = ui.horizontal(|ui| {
            is_rolled = ui
                .button("Another")
                .on_hover_text("The same options, with a new seed")
                .clicked();
            ui.add_enabled(generating.is_ready(), egui::Button::new("Place them"))
                .clicked()
        });
        generating.wanted.seed += u64::from(is_rolled);
        match &generating.made {
            Ok(all) => ui.weak(format!(
                "{} objects. A click in the room moves them.",
                all.len()
            )),
            Err(problem) => {
                ui.add(Label::new(RichText::new(problem.sentence()).color(theme::ERROR)).wrap())
            }
        };
        if row.inner {
            editor.place_generated();
        }
    }
}
