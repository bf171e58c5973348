//! Running a mod's generator in the sandbox, and placing what it spawns.

use std::sync::Arc;

use content::{
    CODE_FILE, Generator, MAIN_SCRIPT, Package, Placement, Problem, Problems, Props, Room, Source,
    Value,
};
use glam::{Vec2, Vec3};
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;

use crate::available_mods::AvailableMods;
use crate::document::{Contents, Draft, Target};
use crate::edits::Sketch;
use crate::text::notation::tidy;

/// The value that is published once the generator's function has returned.
const DONE: &str = "generated";

/// One use of a generator. The same gives the same objects in the same room.
#[derive(Clone)]
pub struct Generation {
    pub package: Arc<Package>,
    pub generator: Generator,
    pub options: Props,
    pub origin: Vec3,
    pub seed: u64,
}

/// Every byte but a letter or a digit is escaped, so that a text stays text.
fn luau_text(text: &str) -> String {
    let escaped = text.bytes().map(|byte| {
        if byte.is_ascii_alphanumeric() {
            char::from(byte).into()
        } else {
            format!("\\{byte:03}")
        }
    });
    format!("\"{}\"", String::from_iter(escaped))
}

impl Generation {
    /// What stands in for the mod's own code, which doesn't run.
    fn main_script(&self) -> String {
        let options = self.options.iter().map(|(name, value)| {
            let value = match value {
                Value::Number(number) => number.to_string(),
                Value::Flag(flag) => flag.to_string(),
                other => luau_text(&other.text().unwrap_or_default()),
            };
            format!("[{}] = {value}, ", luau_text(name))
        });
        let (options, script, Vec3 { x, y, z }) = (
            String::from_iter(options),
            luau_text(&format!("./{}", self.generator.script)),
            self.origin,
        );
        format!(
            "local generate = require({script})\n\
             assert(type(generate) == \"function\", \"a generator's script must return a function\")\n\
             return {{ start = function()\n\
             generate({{ {options}}}, vector.create({x}, {y}, {z}))\n\
             require(\"@nightfalls\").run.publish(\"{DONE}\", 1)\n\
             end }}\n"
        )
    }

    /// It runs as the room begins, so that it can ask about the floor and the walls.
    pub fn run(
        &self,
        room: &Contents,
        mods: &AvailableMods,
        sandbox: &Sandbox,
    ) -> Result<Vec<Placement>, Problem> {
        let (id, mut library, mut problems) = (
            &self.package.manifest.id,
            (*mods.library).clone(),
            Problems::default(),
        );
        let files = self.package.files.changed(&[
            (MAIN_SCRIPT.into(), Some(self.main_script().into())),
            (CODE_FILE.into(), None),
        ])?;
        let package = library
            .add(files, &mut problems)
            .ok_or_else(|| problems.first())?;
        package.inherit_assets(&self.package);
        let mut room = Room::read(Source::fragment(&room.text())?, &mut problems)
            .ok_or_else(|| problems.first())?;
        // A generator can spawn the kind that a builder chooses, whichever mod's it is.
        let chosen = self.options.iter().filter_map(|(_, value)| {
            if let Value::Kind(kind) = value {
                Some(kind.owner())
            } else {
                None
            }
        });
        for wanted in chosen.chain([id.clone()]) {
            room.run_with(&wanted);
        }
        sandbox.compile_among(&package, &library.active_with(&package, &mut problems))?;
        let setup = Setup::prepare(&room, &library, sandbox, &mut problems)
            .ok_or_else(|| problems.first())?;

        let run = Playthrough::begin(&setup, self.seed, 1);
        let world = run.world();
        if let Some(fault) = world.mods.faults.iter().find(|fault| fault.culprit == *id) {
            return Err(Problem::error(format!("the generator {}", fault.cause)));
        } else if world
            .mods
            .values
            .get(id)
            .is_none_or(|values| !values.contains_key(DONE))
        {
            return Err(
                Problem::error("the generator waits, but no time passes in a generator")
                    .help("remove the wait from its script"),
            );
        }
        let made = world
            .objects
            .iter()
            .filter(|object| object.maker.as_ref() == Some(id));
        let placed = made.map(|object| Placement {
            yaw: object.yaw,
            tilt: object.tilt,
            scale: object.scale,
            props: object.props.clone(),
            ..Placement::usual(&object.kind, object.at)
        });
        Ok(placed.collect())
    }
}

impl Draft<'_> {
    pub fn place_all(&mut self, all: &[Placement]) -> Result<Vec<Target>, Problem> {
        let place = |placed: &Placement| {
            let own = placed
                .props
                .iter()
                .filter(|(name, value)| placed.kind.defaults.get(name) != Some(*value));
            let props = own
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect();
            let target = self.place(&Sketch {
                at: placed.at,
                size: placed.size(),
                props,
                ..Sketch::on(&placed.kind, placed.at, placed.yaw)
            })?;
            if placed.tilt != Vec2::ZERO {
                self.set_tilt(target, placed.tilt.map(tidy))?;
            }
            Ok(target)
        };
        all.iter().map(place).collect()
    }
}
