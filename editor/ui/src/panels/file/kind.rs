//! What the form of a kind offers besides its fields.

use authoring::{Item, Sort};
use content::Problem;
use egui::Ui;

use super::Subject;
use crate::editor::Editor;
use crate::panels::Panel;
use crate::style::theme;
use crate::tools::{Place, Stamp};

pub fn shortcuts(editor: &mut Editor, ui: &mut Ui, subject: &Subject) {
    ui.horizontal_wrapped(|ui| {
        let can_be_placed = |kind: &&std::sync::Arc<content::Kind>| {
            kind.player.is_none() && kind.projectile.is_none() && editor.play_mode.is_none()
        };
        if let Some(kind) = subject.kind.as_ref().filter(can_be_placed)
            && ui.button("Place it in the room").clicked()
        {
            editor
                .tools
                .take_up_as(|place: &mut Place| place.load(Stamp::One(kind.clone()), false));
            editor.bring_forward(Panel::Viewport);
        }
        if subject.view.top().get("switch").is_none() && subject.view.top().get("player").is_none()
        {
            let button = ui
                .button("Give it a line")
                .on_hover_text("A new dialogue, which it says once as a player comes near");
            if button.clicked() {
                let made = give_a_line(editor, subject);
                editor.show_made(made);
            }
        }
        if let Some(Ok(like)) = subject
            .view
            .own()
            .get("like")
            .map(|like| like.read::<String>())
        {
            ui.weak(format!("It is like {like}."));
        }
        if subject.view.inherits() {
            ui.colored_label(
                theme::SELECTED,
                if subject.item.sort == Sort::Patch {
                    "The patch changes the amber fields."
                } else {
                    "Amber fields differ from that kind."
                },
            );
        }
    });
    ui.separator();
}

fn give_a_line(editor: &mut Editor, subject: &Subject) -> Result<Item, Problem> {
    let speaker: String = subject.view.top().field("name").read().unwrap_or_default();
    editor.change_files(
        &format!("Give {} a line", subject.item.name),
        false,
        |plan, loaded| plan.give_a_line((&subject.item, &subject.view), &speaker, loaded),
    )
}
