//! What rooms, zones and kinds say is to be heard.

use serde::{Deserialize, Serialize};

use crate::dial::{Dial, FromValue, KindCheck};
use crate::kind::Kind;
use crate::limits;
use crate::look::Moment;
use crate::problem::Problem;
use crate::property::{Props, Value};
use crate::quantity::{Fraction, Length, Seconds};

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
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Zone {
    pub bed: Dial<String>,
    /// With none, the music from outside goes on.
    pub music: Dial<String>,
    pub reverb: Dial<Seconds>,
    pub muffle: Dial<Fraction>,
    /// How long the change takes, going in or out.
    pub fade: Dial<Seconds>,
}

impl Default for Zone {
    fn default() -> Self {
        Self {
            bed: Dial::default(),
            music: Dial::default(),
            reverb: Dial::default(),
            muffle: Dial::default(),
            fade: Dial::Fixed(Seconds(1.0)),
        }
    }
}

/// A sound that comes from an object.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    pub when: Occasion,
    /// A name in this mod's `sounds`, or `mod:name`.
    pub play: Dial<String>,
    #[serde(default = "full")]
    pub volume: Dial<Fraction>,
    /// Metres within which it is at full volume, and from which on it isn't heard.
    #[serde(default = "near")]
    pub near: Dial<Length>,
    #[serde(default = "far")]
    pub far: Dial<Length>,
}

fn full() -> Dial<Fraction> {
    Dial::Fixed(Fraction(1.0))
}

fn near() -> Dial<Length> {
    Dial::Fixed(Length(Voice::NEAR))
}

fn far() -> Dial<Length> {
    Dial::Fixed(Length(40.0))
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Occasion {
    /// It loops for as long as the object is there.
    Always,
    /// It loops for as long as its mover travels, or its switch is on.
    Moving,
    WhileOn,
    /// Twice in each of its look's strides: on dry ground, and in water.
    Step,
    Wade,
    /// Once in each stride that it swims.
    Stroke,
    /// As this move begins.
    Move(String),
    /// This far through this move.
    At(String, Fraction),
    /// As a window of any of its blades opens.
    Swing,
    Struck,
    Felled,
    Blocks,
    Parries,
    /// As its switch goes so.
    On,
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
    fn from_value(value: &Value) -> Result<Self, String> {
        match value {
            Value::Text(text) | Value::Object(text) => Ok(text.clone()),
            _ => Err("expected a name; write it in quotes".into()),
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
            self.look_owner.qualify(name)
        }
    }

    /// Those that an object of it with these properties has.
    pub(crate) fn sound_names(
        &self,
        props: &Props,
    ) -> impl Iterator<Item = (&Dial<String>, String)> {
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
            [near, far]
                .into_iter()
                .for_each(|metres| check.dial(metres));
        }
        if let Some(Zone {
            bed,
            music,
            reverb,
            muffle,
            fade,
        }) = &self.zone
        {
            [bed, music].into_iter().for_each(|name| check.dial(name));
            [reverb, fade]
                .into_iter()
                .for_each(|seconds| check.dial(seconds));
            check.dial(muffle);
        }
    }
}

/// For a sound that was played as `id`, which no mod has.
pub fn missing_sound(id: &str) -> Problem {
    let (owner, name) = id.split_once(':').unwrap_or_default();
    let name = name.split('.').next().unwrap_or(name);
    Problem::warning(format!("nothing was heard of {}", sound_in_words(id))).help(format!(
        "the mod `{owner}` needs `sounds/{name}.wav`, `.ogg` or `.ron`, to be played as `{name}`"
    ))
}

pub fn sound_in_words(id: &str) -> String {
    let slip = if id.contains('.') {
        ", whose name should have no ending"
    } else {
        ""
    };
    format!("the sound `{id}`{slip}")
}
