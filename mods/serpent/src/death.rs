//! Dying, rising at the Pyre, and going back for the ash that was dropped.

use mod_api::{Object, Timer, hud, menus, objects, run, sounds, text};

use crate::pilgrim::Pilgrim;
use crate::pyre;
use crate::rules::{rule, usable};

/// Ash from an earlier death is lost. So is the run, in a room with no Pyre.
pub fn fall(body: Object, pilgrim: &mut Pilgrim) {
    pilgrim.deaths += 1;
    sounds::play("dirge", 1.0);
    if !pilgrim.class.is_empty() {
        menus::close(body);
    }
    if pyre::all().is_empty() {
        return run::lose();
    }
    pilgrim.rising = Timer::after(rule("dead_seconds"));
    if let Some((heap, _)) = pilgrim.dropped.take() {
        heap.remove();
    }
    if pilgrim.ash > 0 {
        let heap = objects::spawn("ash", body.position(), 0.0);
        pilgrim.dropped = Some((heap, std::mem::take(&mut pilgrim.ash)));
    }
}

/// Says whether they have just risen.
pub fn tick(body: Object, pilgrim: &mut Pilgrim, is_survey: bool) -> bool {
    if pilgrim.rising.rings() {
        body.revive();
        if let Some((at, yaw)) = pilgrim.hearth {
            body.place(at, yaw);
        }
        pilgrim.restore(body);
        sounds::play("kindle", 0.7);
        return true;
    }
    if let Some((heap, ash)) = pilgrim
        .dropped
        .take_if(|(heap, _)| is_survey && usable(body, &[*heap]).is_some())
    {
        heap.remove();
        pilgrim.ash += ash;
        sounds::play("ash", 1.0);
        hud::toast_for(body, text!("ASH RECOVERED"));
    }
    false
}
