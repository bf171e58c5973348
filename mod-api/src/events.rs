//! What has happened since the last tick, each in order. Every mod is told of each event once, in
//! [`Mod::tick`](crate::Mod::tick); what a command causes is told in the next one.

pub use crate::host::events::Meeting;
use crate::host::{self, events};
use crate::object::Object;
use crate::objects::from_ids;

/// A blow from a move, a projectile or a mod.
#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    /// Who made the move, or launched the projectile. It may be gone.
    pub attacker: Object,
    /// Who is struck.
    pub target: Object,
    /// The health that it takes.
    pub damage: f32,
    /// The move's name, the projectile's kind, or the name that a mod gave the blow.
    pub cause: String,
    /// One of some manifest's `damage_types`, if it has one.
    pub damage_type: Option<String>,
}

/// Something other than plain harm that came of a blow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clash {
    /// Whose blow it was. It may be gone.
    pub attacker: Object,
    /// Whom it was meant for.
    pub defender: Object,
    /// What came of it.
    pub how: Meeting,
}

/// A body whose health reached 0. It is still in the world during this call. Afterwards it is
/// removed, unless it is a player, its body `remains` or a mod revives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Death {
    /// Who died.
    pub object: Object,
    /// Who struck or drained it last, if anyone.
    pub killer: Option<Object>,
}

/// A body that came into a trigger, or that went out of it, died or was removed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    /// The object whose kind says `trigger: true`.
    pub trigger: Object,
    /// The body.
    pub body: Object,
}

/// A switch that went on or off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switching {
    /// The object whose kind has the switch.
    pub object: Object,
    /// The body that last worked it, if any has.
    pub user: Option<Object>,
    /// Whether it went on.
    pub on: bool,
}

pub(crate) fn hit(hit: host::types::Hit) -> Hit {
    Hit {
        attacker: Object(hit.attacker),
        target: Object(hit.target),
        damage: hit.damage,
        cause: hit.cause,
        damage_type: hit.damage_type,
    }
}

fn crossing(crossing: events::Crossing) -> Crossing {
    Crossing {
        trigger: Object(crossing.trigger),
        body: Object(crossing.body),
    }
}

/// The hits that landed, with their damage as mods left it.
pub fn hits() -> Vec<Hit> {
    events::hits().into_iter().map(hit).collect()
}

/// The clashes. A blow that also takes health is among the hits as well.
pub fn clashes() -> Vec<Clash> {
    let clash = |clash: events::Clash| Clash {
        attacker: Object(clash.attacker),
        defender: Object(clash.defender),
        how: clash.how,
    };
    events::clashes().into_iter().map(clash).collect()
}

/// The deaths.
pub fn deaths() -> Vec<Death> {
    let deaths = events::deaths().into_iter().map(|death| Death {
        object: Object(death.object),
        killer: death.killer.map(Object),
    });
    deaths.collect()
}

/// The bodies that came into triggers.
pub fn entered() -> Vec<Crossing> {
    events::entered().into_iter().map(crossing).collect()
}

/// The bodies that are no longer in them.
pub fn left() -> Vec<Crossing> {
    events::left().into_iter().map(crossing).collect()
}

/// The switches that went on or off.
pub fn switched() -> Vec<Switching> {
    let switching = |switching: events::Switching| Switching {
        object: Object(switching.object),
        user: switching.user.map(Object),
        on: switching.on,
    };
    events::switched().into_iter().map(switching).collect()
}

/// The objects that came into the world after the room began, projectiles among them.
pub fn spawned() -> Vec<Object> {
    from_ids(events::spawned())
}

/// The objects that are gone, for any reason.
pub fn removed() -> Vec<Object> {
    from_ids(events::removed())
}
