//! The state of the room that is being played: the run's, the player's, and any one body's.

use authoring::notation::{self, tidy};
use egui::{CollapsingHeader, Grid, ScrollArea, Ui};
use sim::{Gauge, Object};

use super::PanelState;
use crate::editor::Editor;
use crate::play_mode::watchable;
use crate::style::{theme, widgets};

/// Names beside their values.
fn readings<const N: usize>(ui: &mut Ui, rows: [(&str, String); N]) {
    Grid::new(ui.next_auto_id()).show(ui, |ui| {
        for (name, value) in rows {
            ui.label(name);
            ui.strong(value);
            ui.end_row();
        }
    });
}

fn vitals(ui: &mut Ui, object: &Object) {
    let Some(life) = &object.life else { return };
    let gauge = |gauge: Gauge| format!("{} of {}", tidy(gauge.now), gauge.most);
    readings(
        ui,
        [
            ("kind", object.kind.id.to_string()),
            ("at", notation::triple(object.at.map(tidy))),
            ("yaw", format!("{:.0}°", object.yaw)),
            ("health", gauge(life.health)),
            ("effort", gauge(life.effort)),
            ("doing", life.doing().unwrap_or("nothing").into()),
        ],
    );
}

fn body(ui: &mut Ui, title: &str, object: &Object) {
    ui.separator();
    ui.push_id(title, |ui| {
        ui.colored_label(theme::ACCENT, title);
        vitals(ui, object);
        CollapsingHeader::new("Properties").show(ui, |ui| {
            for (name, value) in object.props.iter() {
                ui.label(format!("{name}: {}", notation::value(value)));
            }
        });
    });
}

#[derive(Default)]
pub struct Live {
    search: String,
}

impl PanelState for Live {
    const SCROLLS: bool = true;
    const WORKS_IN_PLAY: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let Some(play_mode) = &mut editor.play_mode else {
            ui.weak("Play the room to see its state here.");
            return;
        };
        let world = play_mode.session.world();
        readings(
            ui,
            [
                ("tick", world.run_tick().0.to_string()),
                ("seconds", format!("{:.2}", world.run_tick().seconds())),
                ("outcome", format!("{:?}", world.outcome).to_lowercase()),
            ],
        );
        for (owner, values) in &world.mods.values {
            for (name, value) in values.iter() {
                _ = ui.label(format!("{owner}:{name} = {value}"));
            }
        }
        super::meters::show(ui, play_mode);
        let world = play_mode.session.world();
        if let Some(player) = &world.body_of(0) {
            body(ui, "Player", player);
        }
        match play_mode.watched.map(|id| world.object(id)) {
            Some(Some(object)) => body(ui, &format!("Body {}", object.name), object),
            Some(None) => _ = ui.weak("The body that was watched is gone."),
            None => {}
        }

        ui.separator();
        widgets::search(ui, &mut self.search, "Search the bodies");
        let bodies: Vec<_> = watchable(world)
            .filter(|body| widgets::matches(&self.search, &[&body.name]))
            .collect();
        super::list(
            ui,
            ScrollArea::vertical().max_height(160.0),
            bodies.len(),
            |ui, index| {
                let (object, health) = (
                    bodies[index],
                    bodies[index]
                        .life
                        .as_ref()
                        .map_or(0.0, |life| life.health.now),
                );
                ui.weak(format!("{} health", tidy(health)));
                let row = super::label(ui, play_mode.watched == Some(object.id), &*object.name);
                widgets::name(&row, &format!("Watch {}", object.name));
                if row.clicked() {
                    play_mode.watched = Some(object.id);
                }
            },
        );
    }
}
