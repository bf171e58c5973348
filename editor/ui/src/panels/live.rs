//! The state of the room that is being played: the run's, the player's, and any one body's.

use std::any::Any;
use std::sync::LazyLock;

use authoring::notation::{self, tidy};
use bevy::reflect::{Reflect, TypeRegistry};
use bevy_inspector_egui::inspector_egui_impls::{InspectorEguiImpl, InspectorPrimitive};
use bevy_inspector_egui::reflect_inspector::{InspectorUi, ui_for_value_readonly};
use egui::{CollapsingHeader, ScrollArea, Ui};
use sim::{Gauge, Object};

use crate::editor::Editor;
use crate::trial::watchable;
use crate::{theme, widgets};

/// The views below are drawn by reflection, so a field that is added to one simply shows.
static TYPES: LazyLock<TypeRegistry> = LazyLock::new(|| {
    let mut types = TypeRegistry::new();
    types.register::<Reading>();
    types.register_type_data::<Reading, InspectorEguiImpl>();
    types
});

/// A value as text.
#[derive(Reflect, Clone, Default, PartialEq)]
#[reflect(no_auto_register)]
struct Reading(String);

impl InspectorPrimitive for Reading {
    fn ui(&mut self, ui: &mut Ui, options: &dyn Any, id: egui::Id, env: InspectorUi) -> bool {
        self.ui_readonly(ui, options, id, env);
        false
    }

    fn ui_readonly(&self, ui: &mut Ui, _: &dyn Any, _: egui::Id, _: InspectorUi) {
        ui.strong(&self.0);
    }
}

#[derive(Reflect)]
#[reflect(no_auto_register)]
struct Run {
    tick: Reading,
    seconds: Reading,
    outcome: Reading,
}

#[derive(Reflect)]
#[reflect(no_auto_register)]
struct Body {
    kind: Reading,
    at: Reading,
    yaw: Reading,
    health: Reading,
    effort: Reading,
    doing: Reading,
}

impl Body {
    fn of(object: &Object) -> Option<Self> {
        let life = object.life.as_ref()?;
        let gauge = |gauge: Gauge| Reading(format!("{} of {}", tidy(gauge.now), gauge.most));
        Some(Self {
            kind: Reading(object.kind.id.to_string()),
            at: Reading(notation::triple(object.at.map(tidy))),
            yaw: Reading(format!("{:.0}°", object.yaw)),
            health: gauge(life.health),
            effort: gauge(life.effort),
            doing: Reading(life.doing().unwrap_or("nothing").into()),
        })
    }
}

fn body(ui: &mut Ui, title: &str, object: &Object) {
    ui.separator();
    ui.push_id(title, |ui| {
        ui.colored_label(theme::ACCENT, title);
        Body::of(object).inspect(|body| ui_for_value_readonly(body, ui, &TYPES));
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
    let run = Run {
        tick: Reading(world.tick.0.to_string()),
        seconds: Reading(format!("{:.2}", world.tick.seconds())),
        outcome: Reading(format!("{:?}", world.outcome).to_lowercase()),
    };
    ui_for_value_readonly(&run, ui, &TYPES);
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
