//! Numbers that carry their unit and their bounds, so that a negative radius is refused where it
//! is written.

use std::fmt;
use std::marker::PhantomData;

use glam::{EulerRot, Quat, Vec2, Vec3};
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::limits;

/// Declares a number that is refused, where it is written, if it is outside its bounds.
#[macro_export]
macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $what:literal, $low:expr, $high:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(try_from = "f32", into = "f32")]
        pub struct $name(pub f32);

        impl TryFrom<f32> for $name {
            type Error = $crate::ValueError;

            fn try_from(number: f32) -> Result<Self, $crate::ValueError> {
                if ($low..=$high).contains(&number) {
                    return Ok(Self(number));
                }
                Err($crate::ValueError::new(format!("{number} is out of range"), format!("use {} from {} to {}", $what, $low, $high)))
            }
        }

        impl From<$name> for f32 {
            fn from(quantity: $name) -> f32 {
                quantity.0
            }
        }

        impl $crate::Described for $name {
            fn schema() -> $crate::Schema {
                $crate::Schema::number($low, $high)
            }

            fn written(&self) -> Option<String> {
                Some(self.0.to_string())
            }
        }

impl $crate::FromValue for $name {
            fn from_value(value: &$crate::Value) -> Result<Self, $crate::ValueError> {
                match value {
                    $crate::Value::Number(number) => Self::try_from(*number),
                    _ => Err($crate::ValueError::new("expected a number", format!("use {} with no quotes, or \"$name\" to follow a property", $what))),
                }
            }
        }
    };
}

quantity!(
    /// Metres, above zero.
    Length, "a length in metres", 0.001, limits::METRES
);
quantity!(
    /// Health, effort, speed, light or anything else that can't be negative.
    Amount, "an amount", 0.0, 1e9
);
quantity!(
/// What a body has when it is whole. One with none would be dead without having died.
Health, "a health", 0.001, 1e9);
quantity!(Coordinate, "a number", -limits::METRES, limits::METRES);
quantity!(Seconds, "a time in seconds", 0.0, limits::SECONDS);
quantity!(Fraction, "a fraction", 0.0, 1.0);
quantity!(Degrees, "an angle in degrees", -36_000.0, 36_000.0);

/// `(x, y, z)`: a place or an offset in metres, or a turn in degrees about each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point(pub Vec3);

impl Point {
    /// This as a turn: about Z first, then X, then Y.
    pub fn rotation(self) -> Quat {
        let radians = self.0.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, radians.y, radians.x, radians.z)
    }
}

/// `(pitch, roll)` in degrees. Pitch lifts an object's front, and roll lifts its right side.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tilt(pub Vec2);

/// The turn of an object with this yaw, pitch and roll.
pub fn orientation(yaw: f32, tilt: Vec2) -> Quat {
    if tilt == Vec2::ZERO {
        return Quat::from_rotation_y(yaw.to_radians());
    }
    Point(Vec3::new(tilt.x, yaw, tilt.y)).rotation()
}

/// The yaw, pitch and roll that make this turn.
pub fn angles_of(turn: Quat) -> (f32, Vec2) {
    let (yaw, pitch, roll) = turn.to_euler(EulerRot::YXZ);
    (
        yaw.to_degrees(),
        Vec2::new(pitch, roll).map(f32::to_degrees),
    )
}

/// `(width, height, depth)`, each above zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size(pub Vec3);

impl Default for Size {
    fn default() -> Self {
        Self(Vec3::ONE)
    }
}

/// How far each axis of something turned by `rotation` is stretched when its owner is scaled.
pub fn stretch_along(rotation: Quat, scale: Vec3) -> Vec3 {
    Vec3::from_array(Vec3::AXES.map(|axis| (scale * (rotation * axis)).length()))
}

impl<'de> Deserialize<'de> for Point {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(Numbers::<Coordinate, 3>(TRIPLE, PhantomData))
            .map(|numbers| Self(numbers.into()))
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(Numbers::<Length, 3>(TRIPLE, PhantomData))
            .map(|numbers| Self(numbers.into()))
    }
}

impl<'de> Deserialize<'de> for Tilt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let expected = "a pitch and a roll in degrees, such as `(30, 0)`";
        deserializer
            .deserialize_any(Numbers::<Degrees, 2>(expected, PhantomData))
            .map(|numbers| Self(numbers.into()))
    }
}

const TRIPLE: &str = "three numbers, such as `(1, 2, 3.5)`";

/// `N` numbers in round or square brackets, and what an error calls them.
struct Numbers<T, const N: usize>(&'static str, PhantomData<T>);

impl<'de, T: Deserialize<'de> + Into<f32>, const N: usize> Visitor<'de> for Numbers<T, N> {
    type Value = [f32; N];

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<[f32; N], A::Error> {
        let mut numbers: Vec<f32> = Vec::with_capacity(N);
        while let Some(number) = items.next_element::<T>()? {
            numbers.push(number.into());
        }
        <[f32; N]>::try_from(&numbers[..])
            .map_err(|_| de::Error::invalid_length(numbers.len(), &self))
    }
}
