//! `sounds/NAME.ron`: layers of tones, noise and other sounds, and what the result is to be.

use content::ValueError;
use content::{Fraction, Literal, Problems, Seconds, Source, Value, ValueRef, quantity};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Sources;
use super::curve::Curve;

const MOST_LAYERS: usize = 64;
const MOST_NOTES: usize = 512;
const MOST_FILTERS: usize = 4;
const MOST_VARIANTS: usize = 16;

quantity!(Hertz, "a frequency in hertz", 0.01, 20_000.0);
quantity!(Semitones, "a number of semitones", -72.0, 72.0);
quantity!(Decibels, "a gain in decibels", -60.0, 40.0);
quantity!(Loudness, "a loudness in LUFS", -60.0, -6.0);
quantity!(Sharpness, "a Q", 0.1, 50.0);
quantity!(Pan, "a stereo position", -1.0, 1.0);
quantity!(Decay, "a time in seconds", 0.1, 20.0);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    #[serde(default)]
    pub is: Purpose,
    #[serde(default)]
    pub variants: Variants,
    /// Each variant is brought to it. Left out, they are as their layers make them.
    #[serde(default)]
    pub loudness: Option<Loudness>,
    /// The longest that it may last.
    #[serde(default)]
    cap: Option<Seconds>,
    #[serde(default)]
    pub seed: u32,
    #[serde(default)]
    pub reverb: Option<Reverb>,
    pub layers: Vec<Layer>,
}

/// What it is for, which decides its lints.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Purpose {
    #[default]
    Effect,
    Hit,
    Swing {
        /// When it is loudest.
        peak: Seconds,
    },
    Loop {
        seconds: Seconds,
        /// How long its end takes to fade into its beginning.
        #[serde(default = "usual_seam")]
        seam: Seconds,
    },
}

fn usual_seam() -> Seconds {
    Seconds(0.5)
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
pub(super) struct Variants(pub usize);

impl Default for Variants {
    fn default() -> Self {
        Self(1)
    }
}

impl TryFrom<f32> for Variants {
    type Error = ValueError;

    fn try_from(count: f32) -> Result<Self, ValueError> {
        let whole = (1..=MOST_VARIANTS).find(|whole| *whole as f32 == count);
        whole.map(Self).ok_or_else(|| {
            ValueError::new(
                format!("{count} is out of range"),
                format!("use a whole number from 1 to {MOST_VARIANTS}"),
            )
        })
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Reverb {
    /// To die away by 60 dB.
    pub seconds: Decay,
    pub mix: Fraction,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Layer {
    pub source: Origin,
    /// Curves run from each note's beginning, and the note ends with this one's last point.
    #[serde(default)]
    pub level: Option<Curve<Fraction>>,
    #[serde(default)]
    pub bend: Option<Curve<Semitones>>,
    #[serde(default)]
    pub filters: Vec<Filter>,
    /// When each begins, and how far it is transposed. With none, there is one at the beginning.
    #[serde(default)]
    pub notes: Vec<(Seconds, Semitones)>,
    #[serde(default)]
    pub gain: Decibels,
    /// Into a soft clipper, before the filters.
    #[serde(default)]
    pub drive: Option<Decibels>,
    #[serde(default)]
    pub pan: Pan,
    /// Each variant's pitch and filters are up to this far off, either way.
    #[serde(default)]
    pub vary: Semitones,
}

#[derive(Debug, Deserialize)]
pub(super) enum Origin {
    Sine(Pitch),
    Triangle(Pitch),
    Saw(Pitch),
    Square(Pitch),
    Bell(Pitch),
    White,
    Pink,
    Brown,
    /// Another of this mod's sounds. Each variant has one of its variants.
    Sound(String),
    /// The same, with one of these to each variant.
    Takes(Vec<String>),
}

#[derive(Debug, Deserialize)]
pub(super) enum Filter {
    Low(Curve<Hertz>, Sharpness),
    High(Curve<Hertz>, Sharpness),
    Band(Curve<Hertz>, Sharpness),
}

/// In hertz. It is written as a number, or as a note such as `"D#3"`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pitch(pub f32);

impl<'de> Deserialize<'de> for Pitch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let hertz = match Literal::deserialize(deserializer)?.0 {
            Value::Number(hertz) => Some(hertz),
            other => other.text().and_then(|name| note(&name)),
        };
        let hertz = hertz.ok_or_else(|| {
            Error::custom(ValueError::new(
                "this is not a pitch",
                "write hertz, or a note such as \"D#3\" or \"Bb2\"",
            ))
        })?;
        Ok(Self(Hertz::try_from(hertz).map_err(Error::custom)?.0))
    }
}

fn note(name: &str) -> Option<f32> {
    let mut letters = name.trim().chars();
    let natural = "C_D_EF_G_A_B".find(
        letters
            .next()
            .filter(char::is_ascii_alphabetic)?
            .to_ascii_uppercase(),
    )?;
    let rest = letters.as_str();
    let (shift, octave) = match (rest.strip_prefix(['#', '♯']), rest.strip_prefix(['b', '♭'])) {
        (Some(octave), _) => (1.0, octave),
        (_, Some(octave)) => (-1.0, octave),
        _ => (0.0, rest),
    };
    let from_a4 =
        natural as f32 + shift - 9.0 + 12.0 * (f32::from(octave.parse::<u8>().ok()?) - 4.0);
    Some(440.0 * (from_a4 / 12.0).exp2())
}

impl Origin {
    /// The other sounds that it is made of.
    pub fn names(&self) -> &[String] {
        match self {
            Self::Sound(name) => std::slice::from_ref(name),
            Self::Takes(names) => names,
            _ => &[],
        }
    }
}

impl Layer {
    /// Whether it sounds all through a loop, rather than in notes.
    pub fn is_steady(&self, sort: Purpose) -> bool {
        matches!(sort, Purpose::Loop { .. }) && self.notes.is_empty()
    }

    pub fn notes(&self) -> &[(Seconds, Semitones)] {
        if self.notes.is_empty() {
            &[(Seconds(0.0), Semitones(0.0))]
        } else {
            &self.notes
        }
    }

    /// The longest that a note lasts if it is transposed by `shift`, unless it is steady.
    pub fn note_seconds(&self, shift: f32, sources: &Sources) -> f32 {
        let takes = self
            .source
            .names()
            .iter()
            .flat_map(|name| &sources[name].takes);
        let recorded = takes.map(|take| take.samples.seconds()).reduce(f32::max);
        // Lowering a recording stretches it.
        let lowest = shift - self.vary.0.abs() + self.bend.as_ref().map_or(0.0, Curve::least);
        let stretched = recorded.map(|seconds| seconds * (-lowest / 12.0).exp2());
        let shaped = self
            .level
            .as_ref()
            .map(Curve::seconds)
            .filter(|seconds| *seconds > 0.0);
        stretched
            .into_iter()
            .chain(shaped)
            .reduce(f32::min)
            .unwrap_or(0.0)
    }

    fn check(&self, sort: Purpose, spot: ValueRef, problems: &mut Problems) {
        for (field, count, most) in [
            ("notes", self.notes.len(), MOST_NOTES),
            ("filters", self.filters.len(), MOST_FILTERS),
            ("takes", self.source.names().len(), MOST_VARIANTS),
        ] {
            if count > most {
                problems.push(
                    spot.field(field)
                        .key_error(format!("there are {count} {field}"))
                        .help(format!("keep to {most}")),
                );
            }
        }
        if let Purpose::Loop { seconds, .. } = sort
            && let Some(late) = self.notes.iter().position(|(at, _)| at.0 >= seconds.0)
        {
            let problem = spot.field("notes").item(late).error(format!(
                "this note begins after the loop's end, at {} s",
                seconds.0
            ));
            problems.push(problem.help("move it earlier, or lengthen the loop"));
        }
        let is_shaped = self
            .level
            .as_ref()
            .is_some_and(|level| level.seconds() > 0.0);
        if matches!(&self.source, Origin::Takes(names) if names.is_empty()) {
            problems.push(
                spot.field("source")
                    .error("this names no sounds")
                    .help("write it like `Takes([\"step-1\", \"step-2\"])`"),
            );
        } else if self.source.names().is_empty() && !is_shaped && !self.is_steady(sort) {
            let problem = spot.field("level").error("this layer would never end");
            problems.push(
                problem
                    .help("give it a `level` that ends, such as `[(0, 0), (0.01, 1), (0.4, 0)]`"),
            );
        }
    }
}

impl Recipe {
    pub fn read(source: &Source, problems: &mut Problems) -> Option<Self> {
        let top = source.top();
        problems.unless_errors(|problems| {
            let recipe: Self = problems.note(top.read())?;
            let count = recipe.layers.len();
            if !(1..=MOST_LAYERS).contains(&count) {
                problems.push(top.field("layers").key_error(format!("there are {count} layers")).help(format!("give it from 1 to {MOST_LAYERS}")));
            }
            if matches!(recipe.is, Purpose::Loop { seconds, seam } if seconds.0 < 0.1 || seam.0 > seconds.0) {
                problems.push(top.field("is").error("this loop is too short").help("make its `seconds` at least 0.1, and at least its `seam`"));
            }
            for (layer, spot) in recipe.layers.iter().zip(top.field("layers").items()) {
                layer.check(recipe.is, spot, problems);
            }
            Some(recipe)
        })
    }

    /// Seconds.
    pub fn cap(&self) -> f32 {
        let usual = match self.is {
            Purpose::Hit | Purpose::Swing { .. } => 2.0,
            Purpose::Effect => 8.0,
            Purpose::Loop { .. } => content::limits::SOUND_SECONDS as f32,
        };
        self.cap.map_or(usual, |cap| cap.0)
    }

    /// The most that one variant lasts, before any reverb.
    pub fn dry_seconds(&self, sources: &Sources) -> f32 {
        if let Purpose::Loop { seconds, .. } = self.is {
            return seconds.0;
        }
        let ends = self.layers.iter().flat_map(|layer| {
            layer
                .notes()
                .iter()
                .map(|(at, shift)| at.0 + layer.note_seconds(shift.0, sources))
        });
        ends.fold(0.0, f32::max)
    }

    /// Over all its variants: the most seconds that they last, and the seconds of all their notes.
    pub fn extent(&self, sources: &Sources) -> (f32, f32) {
        let dry = self.dry_seconds(sources);
        let tail = self
            .reverb
            .filter(|_| !matches!(self.is, Purpose::Loop { .. }))
            .map_or(0.0, |reverb| reverb.seconds.0);
        let work = self
            .layers
            .iter()
            .map(|layer| match layer.is_steady(self.is) {
                true => dry,
                // Even the shortest note has to be set up.
                false => layer
                    .notes()
                    .iter()
                    .map(|(_, shift)| layer.note_seconds(shift.0, sources).max(0.05))
                    .sum(),
            });
        (
            (dry + tail) * self.variants.0 as f32,
            (work.sum::<f32>() + dry + tail) * self.variants.0 as f32,
        )
    }
}
