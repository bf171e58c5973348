//! A kind: something that can be placed in a room, declared once in `kinds/NAME.ron`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::behaviour::{Behaviour, Death, PatrolPoint};
use super::body::{Body, Control, Playable};
use super::handling::Handling;
use super::landscape::{Terrain, Water};
use super::mechanism::{Mover, Staging, Switch};
use super::progress::{Exit, Spawner};
use super::projectile::Projectile;
use super::sounds::{Voice, Zone};
use crate::diagnostics::problem::Problems;
use crate::ids::{KindId, ModId};
use crate::limits;
use crate::looks::clip::Clip;
use crate::looks::look::Look;
use crate::looks::model::Collider;
use crate::schema::Described;
use crate::syntax::source::Source;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::property::{Form, Property, Props};
use crate::values::quantity::{Fraction, Length, Point, Size};

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    #[serde(skip)]
    pub id: KindId,
    pub name: String,
    #[serde(default)]
    pub doc: String,
    /// Names that its file had in earlier versions, by which rooms and other mods can still name it.
    #[serde(default)]
    pub(crate) was: Vec<String>,
    /// Words by which a mod's code finds the objects that its rules apply to.
    #[serde(default)]
    pub tags: BTreeSet<String>,
    /// The size at which `solids` and `look` are written. An object of another size stretches them.
    #[serde(default)]
    pub size: Size,
    /// That of an object that gives none: `size`, unless a patch or a `like` has given another.
    #[serde(skip)]
    pub usual_size: Size,
    /// Whether it is a model with no kind's file, or is like one. Its `size` is then that model's.
    #[serde(skip)]
    pub(crate) is_sized_by_model: bool,
    /// The mod that wrote it whole: its own, or that of the kind that it is like in the end. The
    /// materials, models and sounds that it names with no `mod:` are that mod's.
    #[serde(skip)]
    pub author: ModId,
    /// Its own mod, and those of the kinds that it is like.
    #[serde(skip)]
    pub lineage: BTreeSet<ModId>,
    #[serde(default)]
    pub editor: Handling,
    #[serde(default)]
    pub props: BTreeMap<String, Property>,
    #[serde(skip)]
    pub defaults: Props,
    /// Makes this a place where a player of the given kind starts.
    #[serde(default)]
    pub start: Option<PropertyBinding<KindId>>,
    #[serde(default)]
    pub solids: Vec<Solid>,
    #[serde(default)]
    pub body: Option<Body>,
    #[serde(default)]
    pub player: Option<Playable>,
    #[serde(default)]
    pub behaviour: Option<Behaviour>,
    #[serde(default)]
    pub death: Option<Death>,
    #[serde(default)]
    pub patrol_point: Option<PatrolPoint>,
    #[serde(default)]
    pub projectile: Option<Projectile>,
    /// Whether mods are told when a body enters or leaves the box that an object of it fills.
    #[serde(default)]
    pub trigger: bool,
    #[serde(default)]
    pub look: Look,
    #[serde(default)]
    pub sounds: Vec<Voice>,
    #[serde(default)]
    pub zone: Option<Zone>,
    #[serde(default)]
    pub terrain: Option<Terrain>,
    #[serde(default)]
    pub water: Option<Water>,
    #[serde(default)]
    pub switch: Option<Switch>,
    #[serde(default)]
    pub mover: Option<Mover>,
    #[serde(default)]
    pub spawner: Option<Spawner>,
    #[serde(default)]
    pub exit: Option<Exit>,
    /// Where it hangs, from the foot of the one who switched it on.
    #[serde(default)]
    pub carried: Option<Point>,
    #[serde(default)]
    pub shot: Option<Staging>,
    /// The share of the sky's light that is kept from a player in its box.
    #[serde(default)]
    pub gloom: Option<PropertyBinding<Fraction>>,
}

/// A volume that bodies and the camera can't enter.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Solid {
    #[form(inline)]
    pub shape: SolidShape,
    /// Its centre, from the middle of the object's foot.
    #[serde(default)]
    pub at: Point,
    #[serde(default)]
    pub turn: Point,
    #[serde(default)]
    pub scale: Size,
    /// Of a model: one node alone, whose origin `at` and `turn` are then from.
    #[serde(default)]
    #[form(names = Node)]
    pub node: Option<String>,
    /// Of a model: the nodes that are solid, if not all, and those that aren't.
    #[serde(default)]
    #[form(names = Node)]
    pub only: Vec<String>,
    #[serde(default)]
    #[form(names = Node)]
    pub hide: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Described)]
pub enum SolidShape {
    /// Width, height and depth.
    Box(Length, Length, Length),
    /// Radius and height.
    Cylinder(Length, Length),
    /// Width, height and depth of a slope that rises towards -Z.
    Wedge(Length, Length, Length),
    /// As the look's shape of this name.
    Stairs { size: Size, steps: u8 },
    /// The colliders of a model, whose origin is at the solid's `at`.
    Model(#[form(names = Model)] String),
    /// A model's collider, once the catalogue's assets have been linked.
    #[serde(skip)]
    Built(Arc<Collider>),
}

impl Kind {
    pub(crate) fn read(id: KindId, source: &Source, problems: &mut Problems) -> Option<Self> {
        let top = source.top();
        let mut kind: Self = problems.note(top.read())?;
        (kind.author, kind.usual_size) = (id.owner(), kind.size);
        (kind.lineage, kind.id) = ([id.owner()].into(), id);
        let moves = kind.body.as_ref().map_or(0, |body| body.moves.len());
        for (field, what, count) in [
            ("props", "properties", kind.props.len()),
            ("body", "moves", moves),
            ("look", "clips", kind.look.clips.len()),
        ] {
            problems.note(top.field(field).declares(count, what))?;
        }
        for (name, property) in &mut kind.props {
            property.order = top.field("props").position(name);
        }
        for (name, property) in kind.props.clone() {
            let spot = top.field("props").field(&name).field("default");
            if property.rows_of.is_some() {
                let problem = top.field("props").field(&name).field("rows_of");
                let problem = problem.key_error("only a setting can have `rows_of`");
                problems.push(problem.help("list the choices in its `type`"));
            }
            let default = property.accept(&name, &property.default);
            if let Some(value) = problems.note(default.map_err(|p| spot.mark(p))) {
                kind.defaults.set(&name, value);
            }
        }
        kind.look.name_nodes();
        kind.check(&mut KindCheck {
            declared: &kind.props,
            top,
            problems,
        });
        for (name, action) in kind.body.iter().flat_map(|body| &body.moves) {
            if let Some(motion) = &action.motion {
                kind.look
                    .clips
                    .entry(name.clone())
                    .or_insert_with(|| Clip::during(name))
                    .motion
                    .get_or_insert(motion.clone());
            }
        }
        Some(kind)
    }

    /// Whether it is solid, land or water.
    pub fn is_physical(&self) -> bool {
        !self.solids.is_empty() || self.terrain.is_some() || self.water.is_some()
    }

    /// Whether its objects can't be tilted.
    pub fn stays_upright(&self) -> bool {
        self.body.is_some()
            || self.start.is_some()
            || self.terrain.is_some()
            || self.water.is_some()
    }

    /// How many plain solids its own count as, towards a limit.
    pub fn solid_weight(&self) -> usize {
        let weight = |solid: &Solid| match &solid.shape {
            SolidShape::Built(built) => {
                1 + (built.points.len() + built.triangles.len()) / limits::DETAIL_PER_SOLID
            }
            SolidShape::Stairs { steps, .. } => usize::from(*steps).max(1),
            _ => 1,
        };
        self.solids.iter().map(weight).sum()
    }

    /// The damage types that it absorbs, and those that it deals with any of its choices.
    pub(crate) fn damage_types(&self) -> BTreeSet<String> {
        let moves = self.body.iter().flat_map(|body| body.moves.values());
        let forces = moves
            .flat_map(|action| action.forces())
            .chain(self.projectile.iter().map(|flying| &flying.force));
        let dealt = forces.flat_map(|force| match &force.damage_type {
            PropertyBinding::Property(name)
                if let Some(Form::Choice(choices)) =
                    self.props.get(name).map(|property| &property.form) =>
            {
                choices.clone()
            }
            dial => vec![dial.of(&self.defaults)],
        });
        let absorbed = self
            .body
            .iter()
            .flat_map(|body| body.absorbs.keys().cloned());
        dealt
            .chain(absorbed)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// What the property that has or had this name is called now.
    pub fn name_now<'a>(&'a self, property: &'a str) -> &'a str {
        crate::values::property::find(&self.props, property).map_or(property, |(now, _)| now)
    }

    fn check(&self, check: &mut KindCheck) {
        if let Some(player) = &self.start {
            check.dial(player);
        }
        check.at_most(
            check.top.field("solids"),
            self.solids.len(),
            limits::SOLIDS,
            "solids in this kind",
        );
        let mut moves = Vec::new();
        if let Some(body) = &self.body {
            body.check(check);
            moves.extend(body.moves.keys().map(String::as_str));
            let has_edge = self.look.all_parts().iter().any(|part| part.edge.is_some());
            for (name, _) in body
                .moves
                .iter()
                .filter(|(_, action)| action.blade.is_some() && !has_edge)
            {
                let problem = check
                    .top
                    .field("body")
                    .field("moves")
                    .field(name)
                    .field("blade")
                    .key_error("no part of this kind's look has an `edge` to strike with");
                check
                    .problems
                    .push(problem.help("give one `edge: (from: (0, 0, 0), to: (0, 1, 0))`"));
            }
            if !self.solids.is_empty() {
                let problem = (check.top.field("solids"))
                    .key_error("a kind with a `body` can't have `solids`");
                check.problems.push(problem.help("remove one of the two; a patch, or a kind with `like`, does so with `remove: [\"solids\"]`"));
            }
        }
        if let Some(projectile) = &self.projectile {
            projectile.check(check);
            if self.body.is_some() || !self.solids.is_empty() {
                let problem = (check.top.field("projectile"))
                    .key_error("a projectile can't have a `body` or `solids`");
                check
                    .problems
                    .push(problem.help("make it a kind of its own"));
            }
        }
        if let Some(player) = &self.player {
            let spot = check.top.field("player");
            if self.body.is_none() {
                let problem = spot.key_error("a kind that is played needs a `body`");
                check.problems.push(problem.help("add `body: (...)`"));
            }
            for name in player.controls.values().flat_map(Control::moves) {
                check.name(spot, "move", name, &moves);
            }
        }
        self.look.check(&moves, check);
        self.check_sounds(&moves, check);
        self.check_mechanisms(check);
        self.check_behaviour(&moves, check);
        self.check_progress(check);
        self.check_handling(check);
        if let Some(terrain) = &self.terrain {
            check.dial(&terrain.heights);
        }
        if let Some(water) = &self.water {
            water.check(check);
        }
        if let Some(gloom) = &self.gloom {
            check.dial(gloom);
        }
    }
}
