//! Names the player's own keys wherever a mod's text has an action in braces.

use bevy::prelude::*;
use sim::Element;

use crate::showing::{Showing, Step};

/// Which keys prompts and hints name.
#[derive(Resource, Default)]
pub struct Legend {
    pub bindings: content::Bindings,
    /// A gamepad was used more lately than the keyboard.
    pub is_on_a_pad: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Legend>()
        .add_systems(Update, spell.in_set(Step::Place));
}

fn spell(mut showing: ResMut<Showing>, legend: Res<Legend>) {
    let Showing { catalogue, now, .. } = showing.bypass_change_detection();
    let spell = |text: &mut String| {
        if text.contains('{') {
            *text = (legend.bindings).spell(text, catalogue.actions(), legend.is_on_a_pad);
        }
    };
    for shown in &mut now.hud {
        match &mut shown.element {
            Element::Text(text, _) => spell(text),
            Element::Bar { label, readout, .. } => [label, readout].into_iter().for_each(spell),
            Element::Veil(_) => {}
        }
    }
    if let Some(menu) = &mut now.menu {
        let items = (menu.items.iter_mut())
            .flat_map(|item| [&mut item.label, &mut item.note, &mut item.detail]);
        items
            .chain([&mut menu.title, &mut menu.text])
            .for_each(spell);
    }
    (now.prompts.iter_mut().map(|prompt| &mut prompt.text))
        .chain(now.toast.as_mut().map(|toast| &mut toast.text))
        .chain(now.shot.as_mut().map(|shot| &mut shot.caption))
        .chain([&mut now.objective.text])
        .for_each(spell);
}
