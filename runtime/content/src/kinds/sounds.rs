//! What rooms, zones and kinds say is to be heard.

use serde::{Deserialize, Serialize};

use super::kind::Kind;
use crate::diagnostics::problem::Problem;
use crate::limits;
use crate::looks::look::Moment;
use crate::schema::Described;
use crate::value_error::ValueError;
use crate::values::binding::{FromValue, KindCheck, PropertyBinding};
use crate::values::property::{Props, Value};
use crate::values::quantity::{Fraction, Length, Seconds};

/// How a place sounds. Each sound is `mod:name`, or empty for none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Soundscape {
    /// A loop that is heard alike everywhere in it, such as wind.
    pub bed: String,
    pub music: String,
    /// How long an echo takes to die away.
    pub reverb: Seconds,
    /// 1 is as under water.
    pub muffle: Fraction,
}

/// Gives the box that an object fills a soundscape of its own.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Zone {
    /// A sound that loops and is heard equally all through the zone, such as wind. It is a name in this mod's `sounds`,
    /// or `mod:name`.
    #[form(names = Of(Sound))]
    pub bed: PropertyBinding<String>,
    /// The music that loops in the zone. With none, the music from outside goes on.
    #[form(names = Of(Sound))]
    pub music: PropertyBinding<String>,
    /// The seconds that an echo takes to die away.
    pub reverb: PropertyBinding<Seconds>,
    /// How much everything but the music is muffled. 1 sounds like being under water.
    pub muffle: PropertyBinding<Fraction>,
    /// The seconds that the change of sound takes as a player goes in or out.
    pub fade: PropertyBinding<Seconds>,
}

impl Default for Zone {
    fn default() -> Self {
        Self {
            bed: PropertyBinding::default(),
            music: PropertyBinding::default(),
            reverb: PropertyBinding::default(),
            muffle: PropertyBinding::default(),
            fade: PropertyBinding::Fixed(Seconds(1.0)),
        }
    }
}

/// A sound that comes from an object.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r#"(when: Struck, play: "")"#)]
pub struct Voice {
    /// When the sound plays.
    #[form(inline)]
    pub when: Occasion,
    /// The sound to play: a name in this mod's `sounds`, or `mod:name`. It is heard from the object's direction.
    #[form(names = Of(Sound))]
    #[form(inline)]
    pub play: PropertyBinding<String>,
    /// How loud the sound is. 1 is as it was recorded.
    #[serde(default = "full")]
    pub volume: PropertyBinding<Fraction>,
    /// The sound is at full volume within this many metres. The volume halves each time that the distance doubles.
    #[serde(default = "near")]
    pub near: PropertyBinding<Length>,
    /// The sound has faded to nothing at this many metres.
    #[serde(default = "far")]
    pub far: PropertyBinding<Length>,
}

fn full() -> PropertyBinding<Fraction> {
    PropertyBinding::Fixed(Fraction(1.0))
}

fn near() -> PropertyBinding<Length> {
    PropertyBinding::Fixed(Length(Voice::NEAR))
}

fn far() -> PropertyBinding<Length> {
    PropertyBinding::Fixed(Length(40.0))
}

#[derive(Clone, Debug, PartialEq, Deserialize, Described)]
pub enum Occasion {
    /// The sound loops for as long as the object exists.
    Always,
    /// The sound loops while the object's `mover` travels.
    Moving,
    /// The sound loops while the object's `switch` is on.
    WhileOn,
    /// The sound plays at each footstep, which is twice in each `stride` of the look.
    Step,
    /// The sound plays at each footstep in water, in place of the `Step` sounds.
    Wade,
    /// The sound plays once in each `stride` that the body swims.
    Stroke,
    /// `Move("name")` plays the sound as that move begins.
    Move(#[form(names = Move)] String),
    /// `At("name", moment)` plays the sound at that moment of that move, from 0 to 1.
    At(#[form(names = Move)] String, Fraction),
    /// The sound plays as a window of any move's `blade` opens.
    Swing,
    /// The sound plays when a hit lands on the body and isn't blocked.
    Struck,
    /// The sound plays when the body dies, or the projectile ends.
    Felled,
    /// The sound plays when the body blocks a hit.
    Blocks,
    /// The sound plays when the body parries a hit.
    Parries,
    /// The sound plays as the object's `switch` goes on.
    On,
    /// The sound plays as the object's `switch` goes off.
    Off,
}

impl From<Moment> for Occasion {
    fn from(moment: Moment) -> Self {
        match moment {
            Moment::Struck => Self::Struck,
            Moment::Felled => Self::Felled,
            Moment::Blocks => Self::Blocks,
            Moment::Parries => Self::Parries,
            Moment::On => Self::On,
            Moment::Off => Self::Off,
        }
    }
}

impl FromValue for String {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Text(text) | Value::Object(text) => Ok(text.clone()),
            _ => Err(ValueError::new("expected a name", "write it in quotes")),
        }
    }
}

impl Voice {
    /// Metres, unless it says otherwise.
    pub const NEAR: f32 = 5.0;
}

impl Zone {
    /// For an object of `kind` with these properties.
    pub fn scape(&self, kind: &Kind, props: &Props) -> Soundscape {
        Soundscape {
            bed: kind.sound_id(&self.bed.of(props)),
            music: kind.sound_id(&self.music.of(props)),
            reverb: self.reverb.of(props),
            muffle: self.muffle.of(props),
        }
    }
}

impl Kind {
    /// What it means by `name`: `mod:name`, or empty for none.
    pub fn sound_id(&self, name: &str) -> String {
        if name.is_empty() {
            String::new()
        } else {
            self.author.qualify(name)
        }
    }

    /// The sounds that an object of this kind with these properties has.
    pub(crate) fn sound_names(
        &self,
        props: &Props,
    ) -> impl Iterator<Item = (&PropertyBinding<String>, String)> {
        let of_zone = self.zone.iter().flat_map(|zone| [&zone.bed, &zone.music]);
        let dials = self.sounds.iter().map(|voice| &voice.play).chain(of_zone);
        dials
            .map(|dial| (dial, dial.of(props)))
            .filter(|(_, name)| !name.is_empty())
    }

    pub(crate) fn check_sounds(&self, moves: &[&str], check: &mut KindCheck) {
        let spot = check.top.field("sounds");
        check.at_most(
            spot,
            self.sounds.len(),
            limits::VOICES,
            "sounds in this kind",
        );
        for Voice {
            when,
            play,
            volume,
            near,
            far,
        } in &self.sounds
        {
            if let Occasion::Move(name) | Occasion::At(name, _) = when {
                check.name(spot, "move", name, moves);
            }
            check.dial(play);
            check.dial(volume);
            for metres in [near, far] {
                check.dial(metres);
            }
        }
        if let Some(Zone {
            bed,
            music,
            reverb,
            muffle,
            fade,
        }) = &self.zone
        {
            for name in [bed, music] {
                check.dial(name);
            }
            for seconds in [reverb, fade] {
                check.dial(seconds);
            }
            check.dial(muffle);
        }
    }
}

/// For a sound that was played as `id`, which no mod has.
pub fn missing_sound(id: &str) -> Problem {
    let (owner, name) = id.split_once(':').unwrap_or_default();
    let name = name.split('.').next().unwrap_or(name);
    Problem::warning(format!("no mod has {}", sound_in_words(id))).help(format!(
        "the mod `{owner}` needs `sounds/{name}.wav`, `.ogg` or `.ron`, to be played as `{name}`"
    ))
}

pub fn sound_in_words(id: &str) -> String {
    let slip = if id.contains('.') {
        ", whose name should have no file extension"
    } else {
        ""
    };
    format!("the sound `{id}`{slip}")
}
