//! How a kind is drawn: a tree of simple parts, the clips that move them, and bursts of sparks.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

use super::clip::{Clip, Plays};
use super::effects::{Emitter, Light, Mist};
use super::model::Model;
use super::motion::Motion;
use crate::diagnostics::problem::did_you_mean;
use crate::limits;
use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::color::Color;
use crate::values::condition::Condition;
use crate::values::property::{Form, Props};
use crate::values::quantity::{Amount, Fraction, Length, Point, Seconds, Size};

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Look {
    pub parts: Vec<Part>,
    pub clips: BTreeMap<String, Clip>,
    /// Metres covered in one cycle of the `Walking` clips.
    pub stride: Length,
    pub bursts: Vec<Burst>,
    /// The glTF files whose animations it plays by their usual names. Left out, those of its own models.
    #[form(names = Model)]
    pub clips_from: Option<Vec<String>>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            parts: Vec::new(),
            clips: BTreeMap::new(),
            stride: Length(2.0),
            bursts: Vec::new(),
            clips_from: None,
        }
    }
}

/// A shape, a light, or just a joint for the parts inside it.
#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
#[form(blank = "(shape: Box(0.5, 0.5, 0.5))")]
pub struct Part {
    /// What clips call it. Parts that share a name move alike.
    #[form(inline)]
    pub name: String,
    /// It and the parts inside it are there only then.
    pub when: Condition,
    /// Its centre, from its parent's.
    pub at: Point,
    pub turn: Point,
    /// Stretches its own shape, and of the parts inside it, those that follow its bones and nodes.
    pub scale: Size,
    pub shape: Option<Shape>,
    /// A name in this mod's `materials.ron`, or `mod:name` in another's.
    #[form(names = Material)]
    pub material: Option<PropertyBinding<String>>,
    /// Replaces the material's colour and the colour of its glow.
    pub tint: Option<PropertyBinding<Option<Color>>>,
    pub light: Option<Light>,
    pub emitter: Option<Emitter>,
    pub fog: Option<Mist>,
    pub edge: Option<Edge>,
    /// One of the model of the part that it is in. Its `at` and `turn` are then from that bone.
    #[form(names = Bone)]
    pub bone: Option<String>,
    /// Shows one node alone: of its own model, or else taken out of that of the part that it is in.
    #[form(names = Node)]
    pub node: Option<String>,
    /// The nodes of its model that it shows, if not all, and those that it leaves out.
    #[form(names = Node)]
    pub only: Vec<String>,
    #[form(names = Node)]
    pub hide: Vec<String>,
    pub parts: Vec<Part>,
    /// `bone`'s place in the skeleton, and `shape`'s model, once the catalogue's assets have been
    /// linked.
    #[serde(skip)]
    pub(crate) follows: Option<usize>,
    #[serde(skip)]
    pub fitting: Option<BoundModel>,
    /// What the scale of the part that holds it multiplies its size and its `at` by.
    #[serde(skip)]
    pub(crate) held_scale: Option<f32>,
}

/// What a move's `blade` strikes with.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Edge {
    /// In its part's space, unscaled.
    pub from: Point,
    pub to: Point,
    #[serde(default)]
    pub width: Amount,
    /// The colour of the streak that the edge leaves while it can strike.
    #[serde(default)]
    pub trail: Option<Color>,
}

/// A model, with those of a look's motions that suit it.
#[derive(Clone, Debug)]
pub struct BoundModel {
    /// `mod:name`.
    pub id: String,
    pub model: Arc<Model>,
    /// By the look's name for each, and in the model's own bones.
    pub motions: BTreeMap<String, Arc<Motion>>,
}

/// Every shape but a model is centred on its part, and round ones stand along Y.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// Width, height and depth.
    Box(Length, Length, Length),
    /// Width, height and depth of a slope that rises towards -Z.
    Wedge(Length, Length, Length),
    /// A flight of `steps` that rises towards -Z. An object so tall that they couldn't be climbed gets more.
    Stairs { size: Size, steps: u8 },
    /// Radius.
    Sphere(Length),
    /// A name in this mod's `models`, or `mod:name`.
    Model(#[form(names = Model)] String),
    /// Radius, and length from end to end.
    Capsule(Length, Length),
    /// Radius, with twenty flat faces.
    Icosahedron(Length),
    /// A flat-sided column, cone or spike.
    Taper {
        bottom: Amount,
        top: Amount,
        height: Length,
        sides: u8,
    },
    /// A flat band that lies level. Radius and width.
    Ring(Length, Length),
    /// A lumpy, faceted stone that fills about `size`.
    Boulder {
        size: Size,
        #[serde(default)]
        seed: PropertyBinding<Amount>,
    },
    /// Courses of blocks that fill `size`. A stretched object gets more blocks, not longer ones.
    Masonry {
        size: Size,
        /// One block's length and height.
        block: (Length, Length),
        /// How much of the height has fallen, at the worst place.
        #[serde(default)]
        ruin: PropertyBinding<Fraction>,
        #[serde(default)]
        seed: PropertyBinding<Amount>,
    },
}

/// Shards that fly from an object and fade.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    pub when: Moment,
    #[form(names = Material)]
    pub material: String,
    pub count: u8,
    /// Where they leave, from the middle of the object's foot.
    pub at: Point,
    pub size: Length,
    /// Metres a second.
    pub speed: Amount,
    pub seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, Described)]
pub enum Moment {
    Struck,
    Felled,
    Blocks,
    Parries,
    /// Its switch goes so.
    On,
    Off,
}

impl Look {
    /// Every part, each before the parts inside it.
    pub fn all_parts(&self) -> Vec<&Part> {
        fn gather<'a>(parts: &'a [Part], all: &mut Vec<&'a Part>) {
            for part in parts {
                all.push(part);
                gather(&part.parts, all);
            }
        }
        let mut all = Vec::new();
        gather(&self.parts, &mut all);
        all
    }

    /// Gives each part that shows a node and has no name the node's.
    pub(crate) fn name_nodes(&mut self) {
        let mut waiting: Vec<_> = self.parts.iter_mut().collect();
        while let Some(part) = waiting.pop() {
            if let Some(node) = part.node.as_ref().filter(|_| part.name.is_empty()) {
                part.name.clone_from(node);
            }
            waiting.extend(&mut part.parts);
        }
    }

    /// Whether it has this clip, and any motion that the clip names.
    pub fn can_play(&self, name: &str) -> bool {
        let is_fitted = |motion: &String| {
            self.all_parts()
                .iter()
                .flat_map(|part| &part.fitting)
                .any(|fitting| fitting.motions.contains_key(motion))
        };
        self.clips
            .get(name)
            .is_some_and(|clip| clip.motion.as_ref().is_none_or(is_fitted))
    }

    /// Those that an object with these properties has.
    pub(crate) fn materials(&self, props: &Props) -> impl Iterator<Item = String> {
        let of_parts = self.all_parts().into_iter().flat_map(|part| &part.material);
        let of_parts = of_parts.map(|material| material.of(props));
        of_parts.chain(self.bursts.iter().map(|burst| burst.material.clone()))
    }

    pub(crate) fn check(&self, moves: &[&str], check: &mut KindCheck) {
        let spot = check.top.field("look");
        let parts = self.all_parts();
        if parts.len() > limits::PARTS {
            let message = format!("this look has more than {} parts", limits::PARTS);
            let problem = spot.key_error(message).help("split it into several kinds");
            return check.problems.push(problem);
        }
        for part in parts.iter() {
            part.check(check);
        }
        let names = parts.iter().map(|part| part.name.as_str());
        let names: Vec<&str> = names.filter(|name| !name.is_empty()).collect();
        for (name, clip) in &self.clips {
            let spot = spot.field("clips").field(name);
            check.dial(&clip.strength);
            clip.when.check(spot, check);
            match &clip.plays {
                Plays::During(name) => check.name(spot, "move", name, moves),
                Plays::Walking(speed) => check.dial(speed),
                Plays::Always(_)
                | Plays::Struck(_)
                | Plays::Wounded
                | Plays::Guarding
                | Plays::Afloat(_)
                | Plays::Swimming(_)
                | Plays::Moved
                | Plays::Airborne
                | Plays::OnRequest(_)
                | Plays::Dead(_) => {}
            }
            for part in clip.tracks.keys().filter(|p| !names.contains(&p.as_str())) {
                let problem = (spot.field("tracks").field(part))
                    .key_error(format!("this kind has no part `{part}`"));
                check
                    .problems
                    .push(problem.help(did_you_mean(part, &names)));
            }
            if let Some(trail) = &clip.trail {
                check.name(spot.field("trail"), "part", &trail.part, &names);
            }
        }
    }
}

impl Part {
    fn check(&self, check: &mut KindCheck) {
        self.when
            .check(check.top.field("look").field("parts"), check);
        if let Some(material) = &self.material {
            check.follows(material, &[Form::Material]);
        }
        if let Some(tint) = &self.tint {
            check.dial(tint);
        }
        if let Some(light) = &self.light {
            light.check(check);
        }
        if let Some(emitter) = &self.emitter {
            emitter.check(check);
        }
        if let Some(fog) = &self.fog {
            fog.check(check);
        }
        match &self.shape {
            Some(Shape::Taper {
                bottom, top, sides, ..
            }) if *sides < 3 || bottom.0.max(top.0) < 0.001 => {
                let problem = check
                    .top
                    .field("look")
                    .key_error("a `Taper` in this look has no volume");
                check
                    .problems
                    .push(problem.help("give it at least 3 sides, and a radius at one end"));
            }
            Some(Shape::Boulder { seed, .. }) => check.dial(seed),
            Some(Shape::Masonry { ruin, seed, .. }) => {
                check.dial(ruin);
                check.dial(seed);
            }
            _ => {}
        }
    }
}
