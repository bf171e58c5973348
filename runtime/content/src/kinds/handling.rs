//! What a kind tells the editor: how it is placed and found, and how its properties are listed.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kind::Kind;
use super::mechanism::WorkedBy;
use crate::schema::Described;
use crate::values::binding::KindCheck;
use crate::values::property::{Literal, Property, Props};
use crate::values::quantity::{Amount, Length};

/// How the editor places objects of a kind, and how the checks take them.
#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Handling {
    /// An object is placed this many metres above the floor that is clicked.
    pub lift: Amount,
    /// If true, a drag draws an object and stretches it along its width, as for a wall.
    pub drawn: bool,
    /// Set this to true if code takes the object's solids out of the way, or sends its mover from end to end. `check`
    /// then takes what is behind a gate, or at the top of a lift, to be within reach.
    pub opens: bool,
    /// What the kind is to the building tools. They build with the first kind in load order that has the role they
    /// need. A kind with a role should fill its `size`.
    pub role: Option<Role>,
    /// The values that the building tools give to the kind's properties, by name.
    pub props: BTreeMap<String, Literal>,
    /// The kind's heading in the palette. Left out, the heading is chosen from what the kind does.
    pub category: Option<String>,
    /// More words by which the palette's search finds the kind.
    pub words: Vec<String>,
}

/// What a kind is to the building tools. Each fills its size.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Described)]
pub enum Role {
    /// The kind is a wall, which the Room and Corridor tools build. Doorways and windows can be cut in any wall.
    Wall,
    /// The kind is a floor or a roof, which is dragged out as a rectangle.
    Floor,
    /// The kind is a plain block, which is dragged out as a rectangle. Doorways and windows can be cut in it.
    Block,
    /// `Doorway(width, height)` is a piece of wall with an opening of that size, in metres.
    Doorway(Length, Length),
    /// The kind is a piece of wall with a window in it.
    Window,
    /// The kind is a flight of stairs that rises the way that it faces.
    Stairs,
    /// The kind is a slope that rises the way that it faces.
    Ramp,
    /// The kind is a door. Clicking a doorway fits it into the opening.
    Door,
}

/// The groups that properties fall into by the fields that follow them, in the order that they are listed.
const GROUPS: [&str; 5] = ["", "Movement", "Behaviour", "Wiring", "Story"];

impl Kind {
    /// Its properties under their headings, each in the order of its file. The first heading is empty.
    pub fn grouped_props(&self) -> Vec<(&str, Vec<(&String, &Property)>)> {
        let mut all = Vec::from_iter(&self.props);
        all.sort_by_key(|(_, property)| property.order);
        let mut groups = Vec::from(GROUPS.map(|heading| (heading, Vec::new())));
        for (name, property) in all {
            let heading = property
                .group
                .as_deref()
                .unwrap_or_else(|| self.group_of(name));
            match groups.iter_mut().find(|(known, _)| *known == heading) {
                Some((_, group)) => group.push((name, property)),
                None => groups.push((heading, vec![(name, property)])),
            }
        }
        groups.retain(|(_, group)| !group.is_empty());
        groups
    }

    fn group_of(&self, property: &str) -> &'static str {
        let [mut movement, mut behaviour, mut wiring, mut story] = [const { Vec::new() }; 4];
        wiring.extend(self.wire_fields().map(|field| field.followed()));
        story.extend(self.flag_fields().map(|field| field.followed()));
        if let Some(switch) = &self.switch {
            wiring.extend([
                Some(switch.state.as_str()),
                switch.mode.followed(),
                switch.seconds.followed(),
                switch.delay.followed(),
            ]);
            story.extend([
                switch.when.followed(),
                switch.objective.followed(),
                switch.says.followed(),
                switch.toast.followed(),
                switch.hint.followed(),
            ]);
            match &switch.by {
                WorkedBy::Wires(needed) | WorkedBy::Count(needed) => wiring.push(needed.followed()),
                WorkedBy::Use { prompt, hint, .. } => {
                    story.extend([prompt.followed(), hint.followed()])
                }
                WorkedBy::Touch | WorkedBy::Weight => {}
            }
        }
        if let Some(mover) = &self.mover {
            let (x, y, z) = &mover.shift;
            movement.extend([x, y, z].map(|metres| metres.followed()));
            movement.extend([
                mover.seconds.followed(),
                mover.turn.followed(),
                mover.crush.followed(),
            ]);
        }
        if let Some(own) = &self.behaviour {
            let distances = [
                &own.sight,
                &own.hearing,
                &own.alerts,
                &own.leash,
                &own.keeps_away,
            ];
            behaviour.extend(distances.map(|metres| metres.followed()));
            behaviour
                .extend([&own.memory, &own.flees_for, &own.rest].map(|seconds| seconds.followed()));
            behaviour.extend([
                own.field_of_view.followed(),
                own.patrol.followed(),
                own.flees_at.followed(),
            ]);
        }
        let place = [movement, behaviour, wiring, story]
            .iter()
            .position(|names| names.contains(&Some(property)));
        GROUPS[place.map_or(0, |place| place + 1)]
    }

    pub(super) fn check_handling(&self, check: &mut KindCheck) {
        let spot = check.top.field("editor").field("props");
        Props::default().overlay(
            &self.id,
            &self.props,
            &self.editor.props,
            spot,
            check.problems,
        );
    }
}
