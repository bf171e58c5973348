//! What a part can give off: light, particles and fog.

use serde::Deserialize;

use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::color::Color;
use crate::values::quantity::{Amount, Coordinate, Degrees, Fraction, Length, Size};

crate::quantity!(Spread, "an angle in degrees", 0.0, 180.0);
crate::quantity!(Aperture, "an angle in degrees", 1.0, 170.0);
crate::quantity!(Particles, "a number of particles", 0.0, 1000.0);
crate::quantity!(Lifetime, "a time in seconds", 0.05, 600.0);
crate::quantity!(Density, "a share of the light for each metre", 0.0, 10.0);

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r##"(color: "#ffd8a0", brightness: 20, range: 8)"##)]
pub struct Light {
    pub color: PropertyBinding<Color>,
    /// Lux on a surface one metre away.
    pub brightness: PropertyBinding<Amount>,
    pub range: PropertyBinding<Length>,
    #[serde(default)]
    pub shadows: PropertyBinding<bool>,
    /// Makes it a spot light.
    #[serde(default)]
    pub beam: Option<Beam>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Beam {
    /// From one edge to the other.
    pub angle: PropertyBinding<Aperture>,
    /// How far below the way that its part faces.
    #[serde(default)]
    pub dip: PropertyBinding<Degrees>,
}

/// Soft specks that leave upwards, one after another without end.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Emitter {
    /// How many there are at a time.
    pub count: PropertyBinding<Particles>,
    /// How long each lasts.
    pub seconds: PropertyBinding<Lifetime>,
    /// The box that they begin in.
    pub area: Size,
    /// Across one of them, and what that is multiplied by at its end.
    pub size: PropertyBinding<Length>,
    pub grow: PropertyBinding<Amount>,
    pub color: PropertyBinding<Color>,
    /// The colour that each has at its end; left out, the same.
    pub fade: Option<PropertyBinding<Color>>,
    pub opacity: PropertyBinding<Fraction>,
    /// Above 0 they add this much light, as sparks do. At 0 they hide what is behind them, as smoke does.
    pub glow: PropertyBinding<Amount>,
    /// Metres a second, and the most that one leans from straight up.
    pub speed: PropertyBinding<Amount>,
    pub spread: PropertyBinding<Spread>,
    /// Metres a second, each second. Below 0 they rise.
    pub gravity: PropertyBinding<Coordinate>,
    /// Metres that they sway to either side.
    pub wander: PropertyBinding<Amount>,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            count: PropertyBinding::Fixed(Particles(30.0)),
            seconds: PropertyBinding::Fixed(Lifetime(2.0)),
            area: Size(glam::Vec3::splat(0.1)),
            size: PropertyBinding::Fixed(Length(0.1)),
            grow: PropertyBinding::Fixed(Amount(1.0)),
            color: PropertyBinding::Fixed(Color([255; 3])),
            fade: None,
            opacity: PropertyBinding::Fixed(Fraction(1.0)),
            glow: PropertyBinding::Fixed(Amount(1.0)),
            speed: PropertyBinding::Fixed(Amount(1.0)),
            spread: PropertyBinding::Fixed(Spread(15.0)),
            gravity: PropertyBinding::default(),
            wander: PropertyBinding::default(),
        }
    }
}

/// A bank of fog that fills a box and thins towards its sides. Lights that cast shadows
/// show as glows and shafts in it.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Mist {
    pub size: Size,
    pub color: PropertyBinding<Color>,
    pub density: PropertyBinding<Density>,
}

impl Light {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        check.dial(&self.color);
        check.dial(&self.brightness);
        check.dial(&self.range);
        check.dial(&self.shadows);
        if let Some(beam) = &self.beam {
            check.dial(&beam.angle);
            check.dial(&beam.dip);
        }
    }
}

impl Emitter {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        check.dial(&self.count);
        check.dial(&self.seconds);
        check.dial(&self.size);
        check.dial(&self.opacity);
        check.dial(&self.spread);
        check.dial(&self.gravity);
        for color in self.fade.iter().chain([&self.color]) {
            check.dial(color);
        }
        for amount in [&self.grow, &self.glow, &self.speed, &self.wander] {
            check.dial(amount);
        }
    }
}

impl Mist {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        check.dial(&self.color);
        check.dial(&self.density);
    }
}
