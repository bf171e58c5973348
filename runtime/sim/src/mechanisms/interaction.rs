//! Things to use: which a player is offered, and their pressing for one.

use std::collections::BTreeMap;

use content::{Mode, WorkedBy};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::story::cut;
use crate::collision::solids::{PlacedSolid, Solids};
use crate::world::object::{Object, ObjectId};
use crate::world::{Player, World};

/// What a player is told that they can do, or why they can't yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prompt {
    pub object: ObjectId,
    /// Its place in the catalogue's list; `None` for a hint.
    pub action: Option<usize>,
    pub text: String,
}

impl Solids {
    /// The metres to `thing` from the middle of a body of this `height` that stands `at` a place, if
    /// the body can use it from there.
    pub(crate) fn reach_to(&self, at: Vec3, height: f32, thing: &Object) -> Option<f32> {
        let WorkedBy::Use { reach, .. } = &thing.kind.switch.as_ref()?.by else {
            return None;
        };
        let (own, hand) = (PlacedSolid::from(thing), at + Vec3::Y * height / 2.0);
        let metres = own.nearest(hand).distance(hand);
        // What is on a shelf is hidden from the hand, but not from the eye.
        let mut views = [hand, at + Vec3::Y * height * 0.85].into_iter();
        (metres <= reach.of(&thing.props).0
            && views.any(|from| !self.screens(from, own.nearest(from), thing.id)))
        .then_some(metres)
    }
}

impl World {
    /// The metres from the middle of `user` to `thing`, if it can use that from where it is.
    pub fn reach_to(&self, user: &Object, thing: &Object) -> Option<f32> {
        self.collision
            .solids
            .reach_to(user.at, user.living()?.height.0, thing)
    }

    /// For each action, the nearest thing that it would work; with none, the nearest hint.
    pub fn prompts(&self, player: &Player) -> Vec<Prompt> {
        let Some(user) = self.object(player.body).filter(|_| self.is_free(player)) else {
            return Vec::new();
        };
        let mut found: Vec<_> = self
            .objects
            .iter()
            .filter_map(|thing| self.offer(user, thing))
            .collect();
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut nearest: BTreeMap<_, _> = found
            .into_iter()
            .map(|(_, prompt)| (prompt.action, prompt))
            .collect();
        if nearest.len() > 1 {
            nearest.remove(&None);
        }
        nearest.into_values().collect()
    }

    fn offer(&self, user: &Object, thing: &Object) -> Option<(f32, Prompt)> {
        let (switch, props) = (
            thing.mechanism.as_ref().and(thing.kind.switch.as_ref())?,
            &thing.props,
        );
        let WorkedBy::Use {
            action,
            prompt,
            hint,
            ..
        } = &switch.by
        else {
            let is_barred = matches!(switch.by, WorkedBy::Touch)
                && !thing.is_on()
                && thing.holds(user.at, user.size().y)
                && !switch.when.of(props).hold_in(&self.mechanisms.story.flags);
            let text = is_barred
                .then(|| cut(&switch.hint.of(props)))
                .filter(|hint| !hint.is_empty())?;
            return Some((
                0.0,
                Prompt {
                    object: thing.id,
                    action: None,
                    text,
                },
            ));
        };
        if thing.id == user.id || thing.is_on() && switch.mode.of(props) != Mode::Toggle {
            return None;
        }
        let metres = self.reach_to(user, thing)?;
        let (action, text) = match switch.when.of(props).hold_in(&self.mechanisms.story.flags) {
            true => (Some(self.catalogue.action(action)?), prompt.of(props)),
            false => (None, Some(hint.of(props)).filter(|hint| !hint.is_empty())?),
        };
        Some((
            metres,
            Prompt {
                object: thing.id,
                action,
                text: cut(&text),
            },
        ))
    }

    /// Has the player in `seat` use whatever they have pressed for in this tick.
    pub(crate) fn use_pressed(&mut self, seat: usize) {
        let Player { body, input, .. } = self.players[seat];
        if input.pressed.0 != 0 {
            for prompt in self.prompts(&self.players[seat]) {
                if let Some(index) = self.index_of(prompt.object).filter(|_| {
                    prompt
                        .action
                        .is_some_and(|action| input.pressed.contains(action))
                }) {
                    self.objects[index].ask(body);
                }
            }
        }
    }
}

impl Object {
    /// Has `user` use it, when switches are next worked.
    pub(crate) fn ask(&mut self, user: ObjectId) {
        if let Some(mechanism) = &mut self.mechanism {
            (mechanism.user, mechanism.is_asked) = (Some(user), true);
        }
    }
}
