//! The room's own settings: its name, its sky, light and sound, and the mods that it lists.

use content::{Color, ToneMapping, Value, limits};
use egui::Ui;

use super::PanelState;
use crate::editor::Editor;
use crate::style::theme;
use crate::style::widgets;
use crate::style::widgets::NumberField;

enum Setting {
    Color(Color),
    Number(f32, NumberField<'static>),
    Sound(String),
    Flag(bool),
    ToneMapping(ToneMapping),
}

#[derive(Default)]
pub struct RoomPanel;

impl PanelState for RoomPanel {
    const SCROLLS: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let room = editor.bench().document().room();
        let (name, air, scape) = (room.name.clone(), room.atmosphere, room.soundscape.clone());
        let number = |value: f32, usual, range, unit| {
            Setting::Number(value, NumberField::around(usual, range, unit))
        };
        // The fog must start before it ends.
        let (latest, earliest) = (
            (air.fog.end.0 - 0.1).max(0.0),
            (air.fog.start.0 + 0.1).min(limits::METRES),
        );
        let sections = [
            (
                "Moon",
                "moon",
                vec![
                    ("color", "", Setting::Color(air.moon.color)),
                    (
                        "brightness",
                        "",
                        number(air.moon.brightness.0, 4.0, 0.0..=1e5, "lux"),
                    ),
                    (
                        "yaw",
                        "The moon's direction, as a yaw.",
                        number(air.moon.yaw.0, 100.0, -360.0..=360.0, "°"),
                    ),
                    (
                        "elevation",
                        "Above the horizon.",
                        number(air.moon.elevation.0, 50.0, 0.0..=90.0, "°"),
                    ),
                ],
            ),
            (
                "Ambient light",
                "ambient",
                vec![
                    ("color", "", Setting::Color(air.ambient.color)),
                    (
                        "brightness",
                        "Light from every side.",
                        number(air.ambient.brightness.0, 2.0, 0.0..=1e5, "lux"),
                    ),
                ],
            ),
            (
                "Fog",
                "fog",
                vec![
                    (
                        "start",
                        "From the camera.",
                        number(air.fog.start.0, 10.0, 0.0..=latest, "m"),
                    ),
                    (
                        "end",
                        "The distance at which fog hides everything.",
                        number(air.fog.end.0, 30.0, earliest..=limits::METRES, "m"),
                    ),
                ],
            ),
            (
                "Sky",
                "sky",
                vec![
                    ("color", "Sky and fog.", Setting::Color(air.sky.color)),
                    (
                        "zenith",
                        "The colour overhead. Setting it also shows the moon or sun.",
                        Setting::Color(air.sky.zenith.unwrap_or(air.sky.color)),
                    ),
                ],
            ),
            (
                "Ground",
                "ground",
                vec![("color", "", Setting::Color(air.ground.color))],
            ),
            (
                "Picture",
                "picture",
                vec![
                    (
                        "tone_mapping",
                        "How bright light is fitted into the picture.",
                        Setting::ToneMapping(air.picture.tone_mapping),
                    ),
                    (
                        "exposure",
                        "Each stop doubles the light.",
                        number(air.picture.exposure.0, 2.0, -16.0..=16.0, "stops"),
                    ),
                    (
                        "bloom",
                        "The glow around bright things.",
                        number(air.picture.bloom.0, 0.3, 0.0..=1.0, ""),
                    ),
                    (
                        "occlusion",
                        "Keeps ambient light out of corners.",
                        Setting::Flag(air.picture.occlusion),
                    ),
                ],
            ),
            (
                "Sound",
                "sound",
                vec![
                    (
                        "bed",
                        "A loop that is heard everywhere, such as wind.",
                        Setting::Sound(scape.bed),
                    ),
                    ("music", "", Setting::Sound(scape.music)),
                    (
                        "reverb",
                        "How long an echo takes to die away.",
                        number(scape.reverb.0, 2.0, 0.0..=20.0, "s"),
                    ),
                    (
                        "muffle",
                        "Dulls sounds; 1 is like being under water.",
                        number(scape.muffle.0, 1.0, 0.0..=1.0, ""),
                    ),
                ],
            ),
        ];

        widgets::form(ui, "name", |ui| {
            let field = |ui: &mut Ui| widgets::text(ui, "Room name", Some(&name), 170.0).1;
            if let Some(Some(name)) = widgets::row(ui, "name", "", false, field) {
                editor.edit("Rename the room", |draft| {
                    draft.set_setting(&["name"], Some(&Value::Text(name)))
                });
            }
        });
        for (title, section, settings) in sections {
            ui.separator();
            ui.strong(title);
            widgets::form(ui, section, |ui| {
                for (field, about, setting) in settings {
                    let top = editor.bench().document().room().source.top();
                    let is_set = top
                        .get(section)
                        .and_then(|section| section.get(field))
                        .is_some();
                    let label = format!("{section} {field}");
                    let change = widgets::row(ui, field, about, is_set, |ui| match setting {
                        Setting::Color(color) => {
                            widgets::color(ui, &label, color, false).map(Value::Color)
                        }
                        Setting::Flag(mut flag) => {
                            let checkbox = ui.add(egui::Checkbox::without_text(&mut flag));
                            widgets::name(&checkbox, &label);
                            checkbox.changed().then_some(Value::Flag(flag))
                        }
                        Setting::ToneMapping(current) => {
                            let all = || {
                                ToneMapping::ALL
                                    .map(|mapping| <&str>::from(mapping).into())
                                    .into()
                            };
                            widgets::choice(ui, &label, current.into(), all).map(Value::Text)
                        }
                        Setting::Sound(id) => {
                            super::fields::sound(editor, ui, &label, &id).map(Value::Text)
                        }
                        Setting::Number(value, dial) => {
                            widgets::number(ui, &label, [value].into_iter(), &dial)
                                .map(|change| Value::Number(change.of(value)))
                        }
                    });
                    if let Some(value) = change {
                        editor.edit(&format!("Set {label}"), |draft| {
                            draft.set_setting(&[section, field], value.as_ref())
                        });
                    }
                }
            });
        }
        ui.separator();
        ui.strong("Mods");
        mods(editor, ui);
    }
}

fn mods(editor: &mut Editor, ui: &mut Ui) {
    let (listed, library) = (
        &editor.bench().document().room().mods,
        &editor.bench().available_mods().library,
    );
    let mut all: Vec<_> = editor
        .bench()
        .available_mods()
        .packages
        .iter()
        .map(|package| package.manifest.id.clone())
        .collect();
    all.extend(
        listed
            .keys()
            .filter(|id| library.package(id).is_none())
            .cloned(),
    );
    let mut change = None;
    for id in all {
        let mut is_listed = listed.contains_key(&id);
        let text = match library.package(&id) {
            Some(package) => egui::RichText::new(format!("{id} {}", package.manifest.version)),
            None => egui::RichText::new(format!("{id} (missing)")).color(theme::ERROR),
        };
        if ui.checkbox(&mut is_listed, text).changed() {
            change = Some((id, is_listed));
        }
    }
    match change {
        Some((id, true)) => {
            _ = editor.edit(&format!("Add the mod {id}"), |draft| draft.list_mod(&id))
        }
        Some((id, false)) => {
            _ = editor.edit(&format!("Remove the mod {id}"), |draft| {
                draft.unlist_mod(&id)
            })
        }
        None => {}
    }
}
