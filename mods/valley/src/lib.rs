//! The Drowned Valley: the rules that its room's wires and its dialogue don't already say.
//!
//! The story is flags. Switches and dialogue set most of them, and `tables` say what follows.

mod arrivals;
mod companion;
mod ending;
mod foes;
mod goats;
mod guide;
mod hud;
mod roaming;
mod tide;
mod traveller;
mod verbs;
mod warden;
mod windings;

use std::collections::BTreeMap;

use mod_api::{Hit, Mod, Object, Vec3, events, objects, run, space, story, text};
use serde::{Deserialize, Serialize};

use companion::Companion;
use ending::Votes;
use foes::Foes;
use goats::Goats;
use guide::Guide;
use tide::Tide;
use traveller::Traveller;
use windings::Windings;

/// Ticks between looks at what changes slowly.
const SURVEY: u64 = 6;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Valley {
    travellers: BTreeMap<Object, Traveller>,
    /// Where the fallen and the lost come back to.
    waymark: Option<Vec3>,
    companion: Companion,
    goats: Goats,
    foes: Foes,
    windings: Windings,
    tide: Tide,
    guide: Guide,
    votes: Votes,
}

mod_api::export_mod!(Valley);

impl Mod for Valley {
    fn alter(&mut self, hit: &Hit) -> Option<f32> {
        (!hit.target.has_tag(goats::TAG) && !self.companion.is_at_post(hit.target))
            .then_some(hit.damage)
    }

    fn tick(&mut self) {
        let (players, is_survey) = (objects::players(), run::ticks() % SURVEY == 1);
        for switching in events::switched() {
            self.notice(switching);
        }
        self.foes
            .tick(&players, self.companion.fighter(), is_survey);
        self.windings.tick(is_survey);
        // Its foes and its works go in anyone's room. The rest is the travellers' story.
        if !run::owns_players() {
            return;
        }
        let waymark = *self.waymark.get_or_insert_with(|| {
            run::publish("put-back", 0);
            players[0].position()
        });
        for &body in &players {
            let traveller = self.travellers.entry(body).or_default();
            traveller.tick(body, waymark, is_survey);
        }
        for fall in events::entered() {
            if fall.trigger.has_tag("drop") {
                self.catch(fall.body, waymark);
            }
        }
        let leader = &self.travellers[&players[0]];
        self.companion.tick(players[0], leader.behind(), is_survey);
        self.goats.tick(is_survey);
        self.votes.tick(&players);
        self.guide.keep_time(players[0]);
        if is_survey {
            self.travellers.retain(|body, _| players.contains(body));
            if players.len() > 1 {
                story::set_flags("pair companion");
            } else if story::holds("pair !wren !osk") {
                // The sluice takes two, and the way back to the beacon may be under water.
                story::set_flags("!pair wren");
            } else {
                story::set_flags("!pair");
            }
            self.tide.follow();
            self.guide.follow(self.companion.name());
            players.iter().for_each(|&body| hud::show(body, self));
        }
    }
}

impl Valley {
    fn notice(&mut self, events::Switching { object, user, on }: events::Switching) {
        if object.has_tag(windings::TAG) {
            self.windings.switch(object, on);
        }
        if let Some(traveller) = user.and_then(|user| self.travellers.get_mut(&user))
            && object.has_tag("wheel")
        {
            traveller.wheel = on.then_some(object);
        }
        if !on {
            return;
        }
        if object.has_tag(arrivals::TAG) {
            arrivals::bring(object);
        } else if object.has_tag("waymark") {
            let at = object.position();
            if self.waymark.is_none_or(|last| at.z < last.z) {
                self.waymark = Some(at.with_y(at.y.max(space::floor(at))));
            }
        } else if let Some(user) = user.filter(|_| object.has_tag(verbs::RING)) {
            verbs::throw(user, object.position() + Vec3::Y * verbs::RING_HEIGHT);
        }
    }

    /// Deals with one who has fallen into a chasm.
    fn catch(&mut self, body: Object, waymark: Vec3) {
        match self.travellers.get_mut(&body) {
            Some(traveller) => {
                traveller.put_back(body, waymark, text!("YOU CLIMB BACK TO THE ROAD"))
            }
            None if body.has_tag(foes::TAG) => body.remove(),
            None => body.place(waymark, 0.0),
        }
    }
}

/// The object that a property of `object` names.
fn linked(object: Object, property: &str) -> Option<Object> {
    objects::named(&object.text(property)?)
}

/// Of `among`, the nearest to `body` that is within `metres`.
fn nearest(body: Object, among: impl IntoIterator<Item = Object>, metres: f32) -> Option<Object> {
    let here = body.position();
    let near = among
        .into_iter()
        .map(|other| (other.position().distance(here), other))
        .filter(|(away, _)| *away <= metres);
    Some(near.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

/// Sets the flag `name`, or clears it.
fn flag(name: &str, is_set: bool) {
    story::set_flags(&format!("{}{name}", if is_set { "" } else { "!" }));
}

/// Sets a property whose choices are "yes" and "no", if it isn't so already.
fn choose(object: Object, property: &str, is_yes: bool) {
    let wanted = if is_yes { "yes" } else { "no" };
    if object.text(property).is_some_and(|now| now != wanted) {
        object.set_text(property, wanted);
    }
}
