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
    /// The parts that the kind is drawn with. Each can have a shape, a light, particles, fog and more parts inside it.
    pub parts: Vec<Part>,
    /// The look's animations, by name. The tracks of clips that play together add up, and their motions blend.
    pub clips: BTreeMap<String, Clip>,
    /// The metres that the body covers in one cycle of its `Walking` clips, which is two footsteps.
    pub stride: Length,
    /// The showers of shards that fly from the object, as when it is struck.
    pub bursts: Vec<Burst>,
    /// The glTF files in `models` or `clips` whose animations play by their usual names, such as idle, walk and attack.
    /// Left out, the look's own models give them. With `[]`, none are taken.
    #[form(names = Of(Model))]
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
    /// The name by which clips, patches and code find the part. Parts that share a name move alike. Left out, a part
    /// with a `node` has that node's name.
    #[form(inline)]
    pub name: String,
    /// The part, with those inside it, is there only on objects whose `Choice` properties have one of the listed
    /// values, as in `{ "weapon": ["sword"] }`. Left out, it is always there.
    pub when: Condition,
    /// Where the part's centre is, in metres from the centre of the part that it is in, or else from the middle of the
    /// object's foot.
    pub at: Point,
    /// The degrees that the part is turned about X, Y and Z. Z is applied first, then X, then Y.
    pub turn: Point,
    /// Multiplies the size of the part's own shape along each axis. Of the parts inside it, only those that follow its
    /// bones or nodes are scaled too.
    pub scale: Size,
    /// The shape that is drawn. Every shape but a model is centred on the part, and round ones stand along Y. Left out,
    /// the part can still give light or hold other parts.
    pub shape: Option<Shape>,
    /// What the shape is made of: a name in this mod's `materials.ron`, or `mod:name`. In a model, it covers only the
    /// meshes that have no material of their own. Left out, the shape is plain grey.
    #[form(names = Of(Material))]
    pub material: Option<PropertyBinding<String>>,
    /// A colour that takes the place of the `material`'s colour, and of the colour of its glow.
    pub tint: Option<PropertyBinding<Option<Color>>>,
    /// Makes the part give off light.
    pub light: Option<Light>,
    /// Makes the part give off particles, such as sparks or smoke. Up to 10,000 particles are drawn in one picture.
    pub emitter: Option<Emitter>,
    /// Puts a bank of fog round the part. It is lit by the moon, and by lights that cast shadows.
    pub fog: Option<Mist>,
    /// Makes the part something that a move's `blade` strikes with. The edge is swept along the animation, so even a
    /// window that is shorter than a tick strikes.
    pub edge: Option<Edge>,
    /// Makes the part follow this bone of the model of the part that it is in. Its `at` and `turn` are then measured
    /// from the bone. It takes the outer part's `scale` too, except in a mod with `api: "1.0"`.
    #[form(names = Bone)]
    pub bone: Option<String>,
    /// Shows only this node of the part's glTF model, where the file has it, or with a `bone`, at that bone. `at` and
    /// `turn` move the node about its own origin. A part with no `shape` takes the node out of the model of the part
    /// that it is in, and follows the node's animation.
    #[form(names = Node)]
    pub node: Option<String>,
    /// The nodes of the part's glTF model that are drawn, each with the nodes inside it. Left out, all of them are.
    #[form(names = Node)]
    pub only: Vec<String>,
    /// The nodes of the part's glTF model that aren't drawn, each with the nodes inside it.
    #[form(names = Node)]
    pub hide: Vec<String>,
    /// The parts inside this one, which move and turn with it.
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
    /// One end of the edge, in metres from the part's centre. The part's `scale` doesn't apply.
    pub from: Point,
    /// The other end of the edge, in metres from the part's centre. The part's `scale` doesn't apply.
    pub to: Point,
    /// How thick the edge is, in metres. It strikes a body that comes within half of this.
    #[serde(default)]
    pub width: Amount,
    /// The colour of the streak that the edge leaves while it can strike. Left out, it leaves none.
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
    /// `Box(x, y, z)` is a box of that width, height and depth, in metres.
    Box(Length, Length, Length),
    /// `Wedge(x, y, z)` is a slope of that width, height and depth, in metres, which rises towards -Z.
    Wedge(Length, Length, Length),
    /// `Stairs(size:, steps:)` is a flight of steps that rises towards -Z.
    Stairs {
        /// The width, height and depth of the whole flight, in metres.
        size: Size,
        /// The number of steps. The flight gets more if these would be over 0.3 m high.
        steps: u8,
    },
    /// `Sphere(radius)` is a ball, with its radius in metres.
    Sphere(Length),
    /// `Model("name")` is one of this mod's `models`, or `mod:name`. The model's origin is at the part's centre.
    Model(#[form(names = Of(Model))] String),
    /// `Capsule(radius, length)` is a rod with round ends, in metres. The length is from tip to tip.
    Capsule(Length, Length),
    /// `Icosahedron(radius)` is a ball with twenty flat faces, with its radius in metres.
    Icosahedron(Length),
    /// `Taper(bottom:, top:, height:, sides:)` is a flat-sided column, cone or spike.
    Taper {
        /// The radius at the bottom, in metres.
        bottom: Amount,
        /// The radius at the top, in metres. 0 makes a point.
        top: Amount,
        /// The height, in metres.
        height: Length,
        /// The number of flat sides, which must be at least 3.
        sides: u8,
    },
    /// `Ring(radius, width)` is a flat band that lies level, in metres. The radius is to the middle of the band.
    Ring(Length, Length),
    /// `Boulder(size:, seed:)` is a lumpy, faceted stone.
    Boulder {
        /// The width, height and depth that the stone roughly fills, in metres.
        size: Size,
        /// Each whole number gives a stone of another shape.
        #[serde(default)]
        seed: PropertyBinding<Amount>,
    },
    /// `Masonry(size:, block:, ruin:, seed:)` is a wall of blocks laid in courses. A stretched object gets more blocks,
    /// not longer ones.
    Masonry {
        /// The width, height and depth that the blocks fill, in metres.
        size: Size,
        /// The length and the height of one block, in metres.
        block: (Length, Length),
        /// The share of the height that has fallen away at the worst place.
        #[serde(default)]
        ruin: PropertyBinding<Fraction>,
        /// Each whole number lays and breaks the blocks in another way.
        #[serde(default)]
        seed: PropertyBinding<Amount>,
    },
}

/// Shards that fly from an object and fade.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    /// When the shards fly.
    pub when: Moment,
    /// What the shards are made of: a name in this mod's `materials.ron`, or `mod:name`.
    #[form(names = Of(Material))]
    pub material: String,
    /// The number of shards.
    pub count: u8,
    /// Where the shards start, in metres from the middle of the object's foot. The point turns with the object.
    pub at: Point,
    /// About how wide one shard is, in metres.
    pub size: Length,
    /// The speed of the fastest shards as they start, in metres a second.
    pub speed: Amount,
    /// How many seconds the shards last.
    pub seconds: Seconds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, Described)]
pub enum Moment {
    /// A hit lands on the body and isn't blocked.
    Struck,
    /// The body dies, or the projectile ends.
    Felled,
    /// The body blocks a hit.
    Blocks,
    /// The body parries a hit.
    Parries,
    /// The object's `switch` goes on.
    On,
    /// The object's `switch` goes off.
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
