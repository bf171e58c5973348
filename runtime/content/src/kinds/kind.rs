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
    /// The name that the editor and players see.
    pub name: String,
    /// A sentence or two that say what the kind is. The editor shows them in the palette and the inspector.
    #[serde(default)]
    pub doc: String,
    /// The names that the kind's file had in earlier versions. Rooms, saves and other mods can still use those names.
    #[serde(default)]
    pub(crate) was: Vec<String>,
    /// Words by which a mod's code finds the objects that its rules apply to.
    #[serde(default)]
    pub tags: BTreeSet<String>,
    /// The width, height and depth, in metres, at which `solids` and `look` are written. An object of another size
    /// stretches them, but not its `body`. Triggers, zones and switches use the box of the object's size.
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
    /// How the editor lists the kind, places it and builds with it.
    #[serde(default)]
    pub editor: Handling,
    /// The kind's properties, by name: typed values that each object can set for itself. Many fields can follow a
    /// property if they are written as `"$name"`. The inspector lists properties in the order of the file.
    #[serde(default)]
    pub props: BTreeMap<String, Property>,
    #[serde(skip)]
    pub defaults: Props,
    /// Makes each object a place where a player starts, and names the kind that is played there. The mod of that kind
    /// looks after the HUD, death and the outcome, as does the mod of any kind that it is `like`.
    #[serde(default)]
    pub start: Option<PropertyBinding<KindId>>,
    /// The shapes that stop bodies and the camera. A kind with a `body` can't have any.
    #[serde(default)]
    pub solids: Vec<Solid>,
    /// Makes each object a living thing: an upright capsule that has health and can walk and fight. A body stays
    /// exactly where it is put until code steers it, a move carries it, something pushes it or it has a `behaviour`.
    /// From then on it falls, walks among solids and keeps apart from other bodies.
    #[serde(default)]
    pub body: Option<Body>,
    /// Makes the kind one that a player can be, with controls and a camera. It needs a `body`.
    #[serde(default)]
    pub player: Option<Playable>,
    /// Makes the body act with no code: it guards or patrols, notices enemies, chases them, fights and gives up.
    /// `behaviour: ()` is enough for a simple foe.
    #[serde(default)]
    pub behaviour: Option<Behaviour>,
    /// What happens when the body dies and no mod revives it.
    #[serde(default)]
    pub death: Option<Death>,
    /// Makes each object a place that patrolling bodies walk to.
    #[serde(default)]
    pub patrol_point: Option<PatrolPoint>,
    /// Makes the kind a projectile, which a move or code can launch. It ends at the first foe, solid or ground that it
    /// meets, with its `Felled` bursts. It can't have a `body` or `solids`.
    #[serde(default)]
    pub projectile: Option<Projectile>,
    /// If true, mods' code is told when a body enters or leaves the object's box.
    #[serde(default)]
    pub trigger: bool,
    /// How the kind is drawn and animated.
    #[serde(default)]
    pub look: Look,
    /// The sounds that come from each object, and when each one plays. Of all the sounds that loop, the loudest 16 are
    /// heard.
    #[serde(default)]
    pub sounds: Vec<Voice>,
    /// Gives the object's box its own background sound, music and echo. The smallest zone that a player's head is in is
    /// the one that counts.
    #[serde(default)]
    pub zone: Option<Zone>,
    /// Spreads land over the object's width and depth. Where terrains overlap the highest counts, and nothing goes
    /// under the level ground.
    #[serde(default)]
    pub terrain: Option<Terrain>,
    /// Fills the object's width and depth with water, from the ground to the top of its box. Add a `mover` to change
    /// the level.
    #[serde(default)]
    pub water: Option<Water>,
    /// Makes each object a switch, which turns one of its `Flag` properties on and off. A player, a body's weight or
    /// wires from other objects can work it.
    #[serde(default)]
    pub switch: Option<Switch>,
    /// Moves the object, with its solids, away from where it was put. It carries the bodies that stand on it, and
    /// pushes aside those in its way.
    #[serde(default)]
    pub mover: Option<Mover>,
    /// Makes other objects while the kind's `switch` is on.
    #[serde(default)]
    pub spawner: Option<Spawner>,
    /// Takes every player to another room, or wins, when the kind's `switch` goes on. A player who arrives inside an
    /// exit must step out of it first.
    #[serde(default)]
    pub exit: Option<Exit>,
    /// Once a player turns the kind's `switch` on, the object follows them at this offset, `(x, y, z)` in metres from
    /// their feet. The kind can't be solid, land or water, or have a `mover`.
    #[serde(default)]
    pub carried: Option<Point>,
    /// A camera shot from the object, which every player watches when the kind's `switch` goes on, after any shots that
    /// are waiting. A player who watches takes no hits, and can skip the shot with Q.
    #[serde(default)]
    pub shot: Option<Staging>,
    /// The share of the sky's light that is kept from a player inside the object's box, as in a cave.
    #[serde(default)]
    pub gloom: Option<PropertyBinding<Fraction>>,
}

/// A volume that bodies and the camera can't enter.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Solid {
    /// The solid's shape, and its size in metres.
    #[form(inline)]
    pub shape: SolidShape,
    /// Where the solid's centre is, in metres from the middle of the object's foot.
    #[serde(default)]
    pub at: Point,
    /// The degrees that the solid is turned about X, Y and Z. Z is applied first, then X, then Y.
    #[serde(default)]
    pub turn: Point,
    /// Multiplies the solid's size along each of its own axes.
    #[serde(default)]
    pub scale: Size,
    /// Keeps only this node of a glTF `Model`, with the nodes inside it. The node stays where the file has it, and `at`
    /// and `turn` move it about its own origin.
    #[serde(default)]
    #[form(names = Node)]
    pub node: Option<String>,
    /// The nodes of a glTF `Model` that are solid, each with the nodes inside it. Left out, all of them are.
    #[serde(default)]
    #[form(names = Node)]
    pub only: Vec<String>,
    /// The nodes of a glTF `Model` that aren't solid, each with the nodes inside it.
    #[serde(default)]
    #[form(names = Node)]
    pub hide: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, Described)]
pub enum SolidShape {
    /// `Box(x, y, z)` is a box of that width, height and depth, in metres.
    Box(Length, Length, Length),
    /// `Cylinder(radius, height)` is an upright cylinder, in metres.
    Cylinder(Length, Length),
    /// `Wedge(x, y, z)` is a slope of that width, height and depth, in metres, which rises towards -Z.
    Wedge(Length, Length, Length),
    /// `Stairs(size:, steps:)` is a flight of steps that rises towards -Z.
    Stairs {
        /// The width, height and depth of the whole flight, in metres.
        size: Size,
        /// The number of steps. The flight gets more if these would be over 0.3 m high.
        steps: u8,
    },
    /// `Model("name")` is the collision shape of one of this mod's models, or of `mod:name`. The model's origin is at
    /// the solid's `at`.
    Model(#[form(names = Of(Model))] String),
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
                let problem = spot.key_error("a kind with `player` needs a `body`");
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
