//! The state of the room that is being played: the run's, the player's, and any one body's.

use authoring::notation::{self, tidy};
use egui::{CollapsingHeader, Grid, ScrollArea, Ui};
use sim::{Gauge, Object};

use crate::editor::Editor;
use crate::trial::watchable;
use crate::{theme, widgets};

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

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let Some(trial) = &mut editor.trial else {
        ui.weak("Play the room to see its state here.");
        return;
    };
    let world = trial.playthrough.world();
    readings(
        ui,
        [
            ("tick", world.tick.0.to_string()),
            ("seconds", format!("{:.2}", world.tick.seconds())),
            ("outcome", format!("{:?}", world.outcome).to_lowercase()),
        ],
    );
    for (owner, values) in &world.values {
        values
            .iter()
            .for_each(|(name, value)| _ = ui.label(format!("{owner}:{name} = {value}")));
    }
    super::meters::show(ui, trial);
    let world = trial.playthrough.world();
    world
        .body_of(0)
        .inspect(|player| body(ui, "Player", player));
    match trial.watched.map(|id| world.object(id)) {
        Some(Some(object)) => body(ui, &format!("Body {}", object.name), object),
        Some(None) => _ = ui.weak("The body that was watched is gone."),
        None => {}
    }

    ui.separator();
    widgets::search(ui, &mut editor.panels.live_search, "Search the bodies");
    let bodies: Vec<_> = watchable(world)
        .filter(|body| widgets::matches(&editor.panels.live_search, &[&body.name]))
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
            let row = super::label(ui, trial.watched == Some(object.id), &*object.name);
            widgets::name(&row, &format!("Watch {}", object.name));
            if row.clicked() {
                trial.watched = Some(object.id);
            }
        },
    );
}
