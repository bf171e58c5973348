//! A room's sky, fog, light and ground. Each has a default, which together make a moonlit night.

use serde::{Deserialize, Serialize};

use crate::color::Color;
use crate::quantity::{Amount, Degrees, Length};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Atmosphere {
    pub sky: Sky,
    pub fog: Fog,
    pub moon: Moon,
    pub ambient: Ambient,
    pub ground: Ground,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Sky {
    pub color: Color,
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
