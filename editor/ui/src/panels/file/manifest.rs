//! What the manifest's form offers besides its fields: the mod's picture, and the buttons that test and pack it.

use std::sync::Arc;

use egui::{ColorImage, TextureHandle, Ui, vec2};

use crate::commands::{Command, menus};
use crate::editor::Editor;

#[derive(Default)]
pub struct PictureView {
    /// A PNG file, and its texture if it can be read.
    shown: Option<(Arc<[u8]>, Option<TextureHandle>)>,
}

impl PictureView {
    pub fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let file = editor
            .open_mod
            .as_ref()
            .and_then(|open| open.loaded.package.as_ref()?.picture());
        if self.shown.as_ref().map(|(known, _)| known) != file.as_ref() {
            self.shown = file.map(|file| {
                let image = forge::Picture::decode(&file).map(|picture| {
                    ColorImage::from_rgba_unmultiplied(
                        [picture.width, picture.height],
                        &picture.bytes,
                    )
                });
                (
                    file,
                    image.ok().map(|image| {
                        ui.ctx()
                            .load_texture("the mod's picture", image, Default::default())
                    }),
                )
            });
        }
        ui.horizontal(|ui| {
            if let Some((_, Some(texture))) = &self.shown {
                ui.add(
                    egui::Image::new(texture)
                        .max_size(vec2(224.0, 126.0))
                        .corner_radius(4.0)
                        .alt_text("The mod's picture"),
                );
            }
            ui.vertical(|ui| {
                for command in [Command::TakePicture, Command::TestMod, Command::PackMod] {
                    menus::button(editor, ui, command);
                }
            });
        });
        ui.separator();
    }
}
