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
    /// The light's colour.
    pub color: PropertyBinding<Color>,
    /// The light's brightness, in lux on a surface one metre away.
    pub brightness: PropertyBinding<Amount>,
    /// The distance at which the light has faded to nothing, in metres.
    pub range: PropertyBinding<Length>,
    /// If true, the light casts shadows and shows in fog, which is costly to draw.
    #[serde(default)]
    pub shadows: PropertyBinding<bool>,
    /// Makes it a spot light that faces the way that its part does. Left out, it shines all round.
    #[serde(default)]
    pub beam: Option<Beam>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Beam {
    /// The degrees from one edge of the beam to the other.
    pub angle: PropertyBinding<Aperture>,
    /// The degrees that the beam points below the way that its part faces.
    #[serde(default)]
    pub dip: PropertyBinding<Degrees>,
}

/// Soft specks that leave upwards, one after another without end.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Emitter {
    /// How many particles there are at one time.
    pub count: PropertyBinding<Particles>,
    /// How many seconds each particle lasts.
    pub seconds: PropertyBinding<Lifetime>,
    /// The width, height and depth of the box in which particles begin, in metres. It is centred on the part.
    pub area: Size,
    /// The width of one particle as it begins, in metres.
    pub size: PropertyBinding<Length>,
    /// Multiplies a particle's width by the end of its life.
    pub grow: PropertyBinding<Amount>,
    /// A particle's colour as it begins.
    pub color: PropertyBinding<Color>,
    /// A particle's colour at the end of its life. Left out, it keeps its `color`.
    pub fade: Option<PropertyBinding<Color>>,
    /// How opaque a particle is at its strongest. Each fades in and out.
    pub opacity: PropertyBinding<Fraction>,
    /// Above 0, particles add this much light, as sparks do. At 0 they hide what is behind them, as smoke does.
    pub glow: PropertyBinding<Amount>,
    /// The speed at which particles leave upwards, in metres a second.
    pub speed: PropertyBinding<Amount>,
    /// The most degrees that a particle's path leans from straight up.
    pub spread: PropertyBinding<Spread>,
    /// How fast particles gain speed downwards, in m/s². Below 0 they gain it upwards.
    pub gravity: PropertyBinding<Coordinate>,
    /// How far particles sway to either side, in metres.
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
    /// The width, height and depth of the bank, in metres. The fog is thickest low down, and thins towards its top and
    /// sides.
    pub size: Size,
    /// The fog's colour, which tints the light that it catches.
    pub color: PropertyBinding<Color>,
    /// The share of the light that the fog catches in each metre.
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
