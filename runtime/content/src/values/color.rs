//! A colour, written `"#rrggbb"`.

use std::str::FromStr;

use crate::value_error::ValueError;
use serde::{Deserialize, Serialize};

/// Red, green and blue, in sRGB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// The colour in linear light, from 0 to 1.
    pub fn linear(self) -> glam::Vec3 {
        let decode = |share: f32| {
            if share <= 0.04045 {
                share / 12.92
            } else {
                ((share + 0.055) / 1.055).powf(2.4)
            }
        };
        self.0.map(|byte| decode(f32::from(byte) / 255.0)).into()
    }

    pub fn from_linear(light: glam::Vec3) -> Self {
        let encode = |share: f32| {
            if share <= 0.003_130_8 {
                share * 12.92
            } else {
                1.055 * share.powf(1.0 / 2.4) - 0.055
            }
        };
        Self(
            light
                .to_array()
                .map(|share| (encode(share) * 255.0 + 0.5) as u8),
        )
    }
}

impl FromStr for Color {
    type Err = ValueError;

    /// Takes the forms that colour pickers give: either case, three digits or six, `#` or none.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        let digits = text.trim().trim_start_matches('#').chars();
        let digits: Option<Vec<u8>> = digits.map(|c| Some(c.to_digit(16)? as u8)).collect();
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self([r * 17, g * 17, b * 17])),
            Some(&[r, r2, g, g2, b, b2]) => Ok(Self([r * 16 + r2, g * 16 + g2, b * 16 + b2])),
            _ => Err(ValueError::new(
                format!("`{text}` is not a colour"),
                "write it as \"#c2185b\"",
            )),
        }
    }
}

impl TryFrom<String> for Color {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
