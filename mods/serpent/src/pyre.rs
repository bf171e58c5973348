//! Resting.

use mod_api::{Object, hud, objects, sounds, text, yaw_of};

use crate::foes::Foes;
use crate::menus;
use crate::pilgrim::Pilgrim;
use crate::rules::usable;

pub fn all() -> Vec<Object> {
    objects::tagged("pyre")
}

pub fn within_reach(body: Object) -> Option<Object> {
    usable(body, &all())
}

/// Says whether they could.
pub fn rest(body: Object, pilgrim: &mut Pilgrim, pyre: Object, foes: &Foes) -> bool {
    if foes.hunt(body) {
        hud::toast_for(body, text!("NO REST FOR THE HUNTED"));
        return false;
    }
    pilgrim.hearth = Some((body.position(), yaw_of(body.direction_to(pyre))));
    pilgrim.restore(body);
    sounds::play_at("kindle", pyre.position(), 1.0);
    mod_api::menus::show(body, &menus::pyre(pilgrim));
    true
}
