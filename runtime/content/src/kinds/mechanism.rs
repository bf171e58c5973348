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
    /// A `Flag` property.
    pub state: String,
    pub by: WorkedBy,
    #[serde(default)]
    pub mode: PropertyBinding<Mode>,
    /// Above 0, it goes off this long after it went on; or if it is held, after it was let go.
    #[serde(default)]
    pub seconds: PropertyBinding<Seconds>,
    /// How long it takes to feel that it is worked, and that it no longer is.
    #[serde(default)]
    pub delay: PropertyBinding<Seconds>,
    /// Metres within which a player in sight works one that is worked by `Wires`, if it has no wire and no `when`.
    #[serde(default)]
    pub near: PropertyBinding<Amount>,
    /// Nothing works it unless these hold.
    #[serde(default)]
    pub when: PropertyBinding<Flags>,
    /// What a player in the box of one that is worked by `Touch` is told while its `when` doesn't hold.
    #[serde(default)]
    pub hint: PropertyBinding<String>,
    /// The objects that it is wired to.
    #[serde(default)]
    pub target: PropertyBinding<Targets>,
    /// Made so as it goes on. Unless its mode is `once`, they are taken back as it goes off.
    #[serde(default)]
    pub sets: PropertyBinding<Flags>,
    #[serde(default)]
    pub objective: PropertyBinding<String>,
    /// A name in this mod's `dialogue`, or `mod:name`.
    #[serde(default)]
    #[form(names = Dialogue)]
    pub says: PropertyBinding<String>,
    /// A page that is shown if it has no `says`.
    #[serde(default)]
    pub text: PropertyBinding<String>,
    /// A word to every player.
    #[serde(default)]
    pub toast: PropertyBinding<String>,
    /// Health for the one who works it. A player who is whole doesn't work it by `Touch`.
    #[serde(default)]
    pub heals: PropertyBinding<Amount>,
    /// Whether it becomes the place where players are revived.
    #[serde(default)]
    pub checkpoint: bool,
    /// Whether its object is removed. Its wires stay on.
    #[serde(default)]
    pub vanishes: bool,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub enum WorkedBy {
    /// A player who presses `action` within `reach` of its box. They are shown `prompt`, or while its
    /// `when` doesn't hold, `hint`.
    Use {
        #[form(names = Action)]
        action: String,
        reach: PropertyBinding<Length>,
        prompt: PropertyBinding<String>,
        #[serde(default)]
        hint: PropertyBinding<String>,
    },
    /// A player in its box.
    Touch,
    /// Any body in its box.
    Weight,
    /// This many of the switches that are wired to it being on. With no wires, its `when` works it.
    Wires(PropertyBinding<Amount>),
    /// For one tick, each time that wires to it have gone on this many times.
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
    pub to: PropertyBinding<Travel>,
    /// For each 1 that it travels: the time, the metres along its own axes, and the yaw.
    pub seconds: PropertyBinding<Seconds>,
    #[serde(default)]
    pub shift: (
        PropertyBinding<Coordinate>,
        PropertyBinding<Coordinate>,
        PropertyBinding<Coordinate>,
    ),
    #[serde(default)]
    pub turn: PropertyBinding<Degrees>,
    /// What it turns about, from the middle of its foot. Left out, the origin of its first solid's `node`, or else its foot.
    #[serde(default)]
    pub pivot: Option<Point>,
    /// Health a second that it takes from a body that blocks it. It waits for the body to go or to die.
    #[serde(default)]
    pub crush: PropertyBinding<Amount>,
    /// Whether it travels backwards when that takes it away from the one who worked its switch.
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
    pub seconds: PropertyBinding<ShotSeconds>,
    pub field_of_view: PropertyBinding<Aperture>,
    /// How far below the level it looks.
    #[serde(default)]
    pub dip: PropertyBinding<Degrees>,
    /// In all its time: the degrees that it turns left, and the metres that it goes the way it first looks.
    #[serde(default)]
    pub pan: PropertyBinding<Degrees>,
    #[serde(default)]
    pub glide: PropertyBinding<Coordinate>,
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
