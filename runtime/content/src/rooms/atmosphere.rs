//! A room's sky, fog, light, ground and picture. Each has a default, which together make a moonlit night.

use serde::{Deserialize, Serialize};

use crate::diagnostics::problem::did_you_mean;
use crate::value_error::ValueError;
use crate::values::color::Color;
use crate::values::quantity::{Amount, Degrees, Fraction, Length};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Atmosphere {
    pub sky: Sky,
    pub fog: Fog,
    pub moon: Moon,
    pub ambient: Ambient,
    pub ground: Ground,
    pub picture: Picture,
}

crate::quantity!(Stops, "a number of stops", -16.0, 16.0);

/// How the light that reaches the camera becomes the picture.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Picture {
    pub tone_mapping: ToneMapping,
    /// Each doubles the light. It never adapts to what is seen.
    pub exposure: Stops,
    pub bloom: Fraction,
    /// Whether ambient light is kept out of corners and creases.
    pub occlusion: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum ToneMapping {
    Soft,
    Aces,
    Agx,
    Filmic,
    Reinhard,
}

impl ToneMapping {
    pub const ALL: [Self; 5] = [
        Self::Soft,
        Self::Aces,
        Self::Agx,
        Self::Filmic,
        Self::Reinhard,
    ];
}

impl From<ToneMapping> for &str {
    fn from(mapping: ToneMapping) -> Self {
        ["soft", "aces", "agx", "filmic", "reinhard"][mapping as usize]
    }
}

impl TryFrom<String> for ToneMapping {
    type Error = ValueError;

    fn try_from(name: String) -> Result<Self, ValueError> {
        let found = Self::ALL
            .into_iter()
            .find(|&known| name.trim().eq_ignore_ascii_case(known.into()));
        found.ok_or_else(|| {
            ValueError::new(
                format!("there is no tone mapping `{name}`"),
                did_you_mean(&name, Self::ALL.map(<&str>::from)),
            )
        })
    }
}

impl Default for Picture {
    fn default() -> Self {
        Self {
            tone_mapping: ToneMapping::Soft,
            exposure: Stops(0.0),
            bloom: Fraction(0.14),
            occlusion: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sky {
    pub color: Color,
    /// Overhead. With one, the sky shades up to it from `color`, and the moon or sun is seen in it.
    pub zenith: Option<Color>,
}

/// Things fade into the sky's colour between two distances from the camera, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Fog {
    pub start: Amount,
    pub end: Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Moon {
    pub color: Color,
    /// Lux.
    pub brightness: Amount,
    /// The way to face to see it.
    pub yaw: Degrees,
    /// Above the horizon.
    pub elevation: Degrees,
}

/// Light from every side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Ambient {
    pub color: Color,
    /// Lux.
    pub brightness: Amount,
}

/// The endless level floor at height 0.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Ground {
    pub color: Color,
}

impl Default for Sky {
    fn default() -> Self {
        Self {
            color: Color::hex(0x100c22),
            zenith: None,
        }
    }
}

impl Default for Fog {
    fn default() -> Self {
        Self {
            start: Amount(7.0),
            end: Length(32.0),
        }
    }
}

impl Default for Moon {
    fn default() -> Self {
        Self {
            color: Color::hex(0xcdc6f2),
            brightness: Amount(4.2),
            yaw: Degrees(125.0),
            elevation: Degrees(48.0),
        }
    }
}

impl Default for Ambient {
    fn default() -> Self {
        Self {
            color: Color::hex(0x9484cc),
            brightness: Amount(1.7),
        }
    }
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            color: Color::hex(0x403c41),
        }
    }
}
