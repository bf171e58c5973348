//! What a part can give off: light, particles and fog.

use serde::Deserialize;

use crate::color::Color;
use crate::dial::{Dial, KindCheck};
use crate::quantity::{Amount, Coordinate, Degrees, Fraction, Length, Size};

crate::quantity!(Spread, "an angle in degrees", 0.0, 180.0);
crate::quantity!(Aperture, "an angle in degrees", 1.0, 170.0);
crate::quantity!(Particles, "a number of particles", 0.0, 1000.0);
crate::quantity!(Lifetime, "a time in seconds", 0.05, 600.0);
crate::quantity!(Density, "a share of the light for each metre", 0.0, 10.0);

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    pub color: Dial<Color>,
    /// Lux on a surface one metre away.
    pub brightness: Dial<Amount>,
    pub range: Dial<Length>,
    #[serde(default)]
    pub shadows: Dial<bool>,
    /// Makes it a spot light.
    #[serde(default)]
    pub beam: Option<Beam>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beam {
    /// From one edge to the other.
    pub angle: Dial<Aperture>,
    /// How far below the way that its part faces.
    #[serde(default)]
    pub dip: Dial<Degrees>,
}

/// Soft specks that leave upwards, one after another without end.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Emitter {
    /// How many there are at a time.
    pub count: Dial<Particles>,
    /// How long each lasts.
    pub seconds: Dial<Lifetime>,
    /// The box that they begin in.
    pub area: Size,
    /// Across one of them, and what that is multiplied by at its end.
    pub size: Dial<Length>,
    pub grow: Dial<Amount>,
    pub color: Dial<Color>,
    /// The colour that each has at its end; left out, the same.
    pub fade: Option<Dial<Color>>,
    pub opacity: Dial<Fraction>,
    /// Above 0 they add this much light, as sparks do. At 0 they hide what is behind them, as smoke does.
    pub glow: Dial<Amount>,
    /// Metres a second, and the most that one leans from straight up.
    pub speed: Dial<Amount>,
    pub spread: Dial<Spread>,
    /// Metres a second, each second. Below 0 they rise.
    pub gravity: Dial<Coordinate>,
    /// Metres that they sway to either side.
    pub wander: Dial<Amount>,
}

impl Default for Emitter {
    fn default() -> Self {
        Self {
            count: Dial::Fixed(Particles(30.0)),
            seconds: Dial::Fixed(Lifetime(2.0)),
            area: Size(glam::Vec3::splat(0.1)),
            size: Dial::Fixed(Length(0.1)),
            grow: Dial::Fixed(Amount(1.0)),
            color: Dial::Fixed(Color([255; 3])),
            fade: None,
            opacity: Dial::Fixed(Fraction(1.0)),
            glow: Dial::Fixed(Amount(1.0)),
            speed: Dial::Fixed(Amount(1.0)),
            spread: Dial::Fixed(Spread(15.0)),
            gravity: Dial::default(),
            wander: Dial::default(),
        }
    }
}

/// A bank of fog that fills a box and thins towards its sides. Lights that cast shadows
/// show as glows and shafts in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mist {
    pub size: Size,
    pub color: Dial<Color>,
    pub density: Dial<Density>,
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
        self.fade
            .iter()
            .chain([&self.color])
            .for_each(|color| check.dial(color));
        [&self.grow, &self.glow, &self.speed, &self.wander]
            .into_iter()
            .for_each(|amount| check.dial(amount));
    }
}

impl Mist {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        check.dial(&self.color);
        check.dial(&self.density);
    }
}
