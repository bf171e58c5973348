//! The parts of a kind that do something with no code: a switch, a mover and a staged shot.

use glam::{Vec2, Vec3};
use serde::Deserialize;

use super::kind::Kind;
use crate::limits;
use crate::looks::effects::Aperture;
use crate::schema::{Described, Schema};
use crate::value_error::ValueError;
use crate::values::binding::{FromValue, KindCheck, PropertyBinding};
use crate::values::flags::Flags;
use crate::values::property::{Form, Props, Value};
use crate::values::quantity::{Amount, Coordinate, Degrees, Length, Point, Seconds, orientation};
use crate::values::targets::Targets;

/// Turns one of its object's properties on and off, and does things as that goes on.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    /// The name of the `Flag` property that says whether the switch is on.
    pub state: String,
    /// What works the switch.
    pub by: WorkedBy,
    /// With `"once"`, the switch goes on when it is worked and stays on, and with `"toggle"`, each working turns it the
    /// other way. With `"held"`, it is on only while it is worked. A player who uses a held switch holds it until they
    /// leave its reach.
    #[serde(default)]
    pub mode: PropertyBinding<Mode>,
    /// If this is above 0, the switch goes off that many seconds after it went on. A held switch goes off that long
    /// after it was let go.
    #[serde(default)]
    pub seconds: PropertyBinding<Seconds>,
    /// The seconds that the switch takes to respond, both when it is worked and when it no longer is.
    #[serde(default)]
    pub delay: PropertyBinding<Seconds>,
    /// A `Wires` switch with nothing wired to it and no `when` is worked by a player in sight within this many metres.
    /// At 0, only code can change such a switch.
    #[serde(default)]
    pub near: PropertyBinding<Amount>,
    /// Nothing works the switch unless these story flags hold. For example, `"sword !horn"` holds if `sword` is set and
    /// `horn` isn't.
    #[serde(default)]
    pub when: PropertyBinding<Flags>,
    /// The text shown to a player inside a `Touch` switch while its `when` doesn't hold. A `Use` switch has a `hint` of
    /// its own.
    #[serde(default)]
    pub hint: PropertyBinding<String>,
    /// The id of the object that the switch is wired to, or a list such as `["gate", "bridge"]`. A signal crosses one
    /// wire in each tick.
    #[serde(default)]
    pub target: PropertyBinding<Targets>,
    /// The story flags that the switch sets as it goes on, where a `!` clears a flag. Unless its mode is `"once"`, it
    /// does the opposite as it goes off.
    #[serde(default)]
    pub sets: PropertyBinding<Flags>,
    /// The objective that every player is shown once the switch goes on. With none, the objective stays as it was.
    #[serde(default)]
    pub objective: PropertyBinding<String>,
    /// The dialogue that begins as the switch goes on: a name in this mod's `dialogue`, or `mod:name`. The player who
    /// worked the switch reads it, or every player if none did.
    #[serde(default)]
    #[form(names = Of(Dialogue))]
    pub says: PropertyBinding<String>,
    /// A page of text that is shown as the switch goes on, if it has no `says`.
    #[serde(default)]
    pub text: PropertyBinding<String>,
    /// A short message that every player is shown as the switch goes on.
    #[serde(default)]
    pub toast: PropertyBinding<String>,
    /// The health given to whoever works the switch. A player with full health doesn't work a `Touch` switch that
    /// heals.
    #[serde(default)]
    pub heals: PropertyBinding<Amount>,
    /// If true, the object becomes the place where players are revived when the switch goes on.
    #[serde(default)]
    pub checkpoint: bool,
    /// If true, the object is removed when the switch goes on. Its wires stay on.
    #[serde(default)]
    pub vanishes: bool,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub enum WorkedBy {
    /// `Use(action:, reach:, prompt:, hint:)` is worked by a player who presses an action nearby. For each action, a
    /// player is offered the nearest switch that is in reach and in sight.
    Use {
        /// The id of the input action to press, such as `"use"`.
        #[form(names = Of(Action))]
        action: String,
        /// How near the middle of the player's body must be to the object's box, in metres.
        reach: PropertyBinding<Length>,
        /// The text shown to a player in reach, such as "Pull the lever".
        prompt: PropertyBinding<String>,
        /// The text shown in place of the prompt while the switch's `when` doesn't hold.
        #[serde(default)]
        hint: PropertyBinding<String>,
    },
    /// The switch is worked while a player is inside the object's box.
    Touch,
    /// The switch is worked while any living body is inside the object's box.
    Weight,
    /// `Wires(count)` is worked while at least that many wires to the object are on. With nothing wired to it, it is
    /// worked while its `when` flags hold. If it has no `when` either, its `near` decides.
    Wires(PropertyBinding<Amount>),
    /// `Count(count)` is worked for one tick each time that wires to the object have gone on that many times. It counts
    /// only while its `when` flags hold.
    Count(PropertyBinding<Amount>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Each working turns it the other way.
    Toggle,
    #[default]
    Once,
    /// It is on while it is worked. One who uses it holds it for as long as they stay within reach.
    Held,
}

impl Described for Mode {
    fn schema() -> Schema {
        Schema::Choice(["once", "toggle", "held"].map(String::from).into())
    }

    fn written(&self) -> Option<String> {
        format!("{self:?}").to_lowercase().written()
    }
}

impl FromValue for Mode {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value.text().as_deref() {
            Some("toggle") => Ok(Self::Toggle),
            Some("once") => Ok(Self::Once),
            Some("held") => Ok(Self::Held),
            _ => Err(ValueError::new(
                "expected a mode",
                "write \"toggle\", \"once\" or \"held\"",
            )),
        }
    }
}

/// Carries its object away from where it was put, solids and all.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Mover {
    /// How far the mover is to travel, which usually follows a property, as in `"$on"`. A flag counts as 1 or 0.
    /// `seconds`, `shift` and `turn` are for each 1 of this travel.
    pub to: PropertyBinding<Travel>,
    /// The seconds that the mover takes to travel by 1.
    pub seconds: PropertyBinding<Seconds>,
    /// The metres that the object moves for each 1 of travel, along its own axes. X is to its right, Y is up and -Z is
    /// ahead.
    #[serde(default)]
    pub shift: (
        PropertyBinding<Coordinate>,
        PropertyBinding<Coordinate>,
        PropertyBinding<Coordinate>,
    ),
    /// The degrees that the object turns to its left for each 1 of travel.
    #[serde(default)]
    pub turn: PropertyBinding<Degrees>,
    /// The point that the object turns about, in metres from the middle of its foot. Left out, it is the origin of the
    /// first solid's `node`, or else the middle of the foot.
    #[serde(default)]
    pub pivot: Option<Point>,
    /// The health that the mover takes each second from a body that has nowhere to go and so stops it. The mover waits
    /// until that body has left or died.
    #[serde(default)]
    pub crush: PropertyBinding<Amount>,
    /// If true, the mover travels backwards when that takes it away from whoever worked its switch, as a door swings
    /// away from its opener.
    #[serde(default)]
    pub away: bool,
}

/// How far a mover is to go. A flag is 1 or 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Travel(pub f32);

impl Described for Travel {
    fn schema() -> Schema {
        Coordinate::schema()
    }
}

impl FromValue for Travel {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        let number = value.number().ok_or_else(|| {
            ValueError::new("expected a number or a flag", "write it with no quotes")
        })?;
        Ok(Self(Coordinate::try_from(number)?.0))
    }
}

crate::quantity!(ShotSeconds, "a time in seconds", 0.1, 60.0);

/// What players see from its object when that is switched on.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Staging {
    /// How many seconds the shot lasts.
    pub seconds: PropertyBinding<ShotSeconds>,
    /// The degrees from the top of the picture to the bottom.
    pub field_of_view: PropertyBinding<Aperture>,
    /// The degrees below the horizontal that the camera looks. It faces the way that the object does.
    #[serde(default)]
    pub dip: PropertyBinding<Degrees>,
    /// The degrees that the camera turns to its left over the whole shot.
    #[serde(default)]
    pub pan: PropertyBinding<Degrees>,
    /// The metres that the camera moves over the whole shot, the way that it looks at first.
    #[serde(default)]
    pub glide: PropertyBinding<Coordinate>,
    /// The text shown under the picture.
    #[serde(default)]
    pub caption: PropertyBinding<String>,
}

impl Mover {
    /// Where an object with these properties is after `travel` from a place and a yaw, and its yaw there.
    pub fn carry(
        &self,
        (at, yaw): (Vec3, f32),
        (tilt, scale): (Vec2, Vec3),
        travel: f32,
        props: &Props,
    ) -> (Vec3, f32) {
        let (x, y, z) = &self.shift;
        let shift = Vec3::from_array([x, y, z].map(|metres| metres.of(props).0));
        let mut at = at + orientation(yaw, tilt) * shift * travel;
        let turned = yaw + self.turn.of(props).0 * travel;
        if let Some(Point(pivot)) = self.pivot {
            at += orientation(yaw, tilt) * (pivot * scale)
                - orientation(turned, tilt) * (pivot * scale);
        }
        (
            at.clamp(Vec3::splat(-limits::METRES), Vec3::splat(limits::METRES)),
            turned,
        )
    }
}

impl Switch {
    pub fn is_on(&self, props: &Props) -> bool {
        props.get(&self.state) == Some(&Value::Flag(true))
    }

    fn check(&self, check: &mut KindCheck) {
        check.form(&self.state, &Form::Flag, &self.state);
        check.follows(&self.when, &[Form::Flags]);
        check.follows(&self.sets, &[Form::Flags]);
        check.follows(&self.target, &[Form::Object, Form::Objects]);
        check.follows(&self.says, &[Form::Dialogue]);
        check.dial(&self.mode);
        for seconds in [&self.seconds, &self.delay] {
            check.dial(seconds);
        }
        for amount in [&self.near, &self.heals] {
            check.dial(amount);
        }
        for text in [&self.objective, &self.hint, &self.text, &self.toast] {
            check.dial(text);
        }
        match &self.by {
            WorkedBy::Use {
                reach,
                prompt,
                hint,
                ..
            } => {
                check.dial(reach);
                for text in [prompt, hint] {
                    check.dial(text);
                }
            }
            WorkedBy::Wires(needed) | WorkedBy::Count(needed) => check.dial(needed),
            WorkedBy::Touch | WorkedBy::Weight => {}
        }
    }
}

impl Kind {
    /// Whether it notices the bodies in its box.
    pub fn is_trigger(&self) -> bool {
        self.trigger
            || matches!(
                self.switch,
                Some(Switch {
                    by: WorkedBy::Touch | WorkedBy::Weight,
                    ..
                })
            )
    }

    /// The dialogue that an object of it with these properties begins, as `mod:name`.
    pub fn dialogue_id(&self, props: &Props) -> Option<String> {
        let name = self.switch.as_ref()?.says.of(props);
        (!name.is_empty()).then(|| self.author.qualify(&name))
    }

    pub(crate) fn check_mechanisms(&self, check: &mut KindCheck) {
        if let Some(switch) = &self.switch {
            switch.check(check);
        }
        if let Some(Mover {
            to,
            seconds,
            shift: (x, y, z),
            turn,
            crush,
            ..
        }) = &self.mover
        {
            check.dial(crush);
            check.dial(to);
            check.dial(seconds);
            check.dial(turn);
            for metres in [x, y, z] {
                check.dial(metres);
            }
        }
        if let Some(Staging {
            seconds,
            field_of_view,
            dip,
            pan,
            glide,
            caption,
        }) = &self.shot
        {
            check.dial(seconds);
            check.dial(field_of_view);
            for angle in [dip, pan] {
                check.dial(angle);
            }
            check.dial(glide);
            check.dial(caption);
        }
        let mut refuse = |field: &str, reason: &str, help: &str| {
            if let Some(spot) = check.top.get(field) {
                check.problems.push(
                    spot.key_error(format!("a kind with `{field}` {reason}"))
                        .help(help),
                );
            }
        };
        for field in ["shot", "carried", "spawner", "exit"]
            .into_iter()
            .filter(|_| self.switch.is_none())
        {
            refuse(
                field,
                "needs a `switch` to set it going",
                "add `switch: (...)`",
            );
        }
        for field in ["mover", "carried", "terrain", "water"]
            .into_iter()
            .filter(|_| self.body.is_some() || self.projectile.is_some())
        {
            refuse(
                field,
                "can't have a `body` or be a `projectile`",
                "make it a kind of its own",
            );
        }
        if self.is_physical() || self.mover.is_some() {
            refuse(
                "carried",
                "can't be solid, land or water, or have a `mover`",
                "remove one of the two",
            );
        }
    }
}
