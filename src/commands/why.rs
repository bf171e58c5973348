//! `nightfalls why`

use std::path::{Path, PathBuf};

use bot::Run;
use clap::ValueEnum;
use content::{
    Catalogue, Edit, Explanation, Kind, Problems, Referent, Skill, Target, Verb, printable,
};
use library::Library;
use playthrough::{Playthrough, Setup};

use super::show::Sort;
use crate::arguments::merged::Merged;
use crate::arguments::mods;
use crate::terminal::printing;

/// How long the bot plays each room, to see whether code sets a property, and in how many rooms.
const SECONDS_WATCHED: f32 = 10.0;
const ROOMS_WATCHED: usize = 3;

#[derive(clap::Args)]
pub struct Why {
    /// `mod:kind`, or the id of a material, a table, a room, a dialogue or an action
    #[arg(value_name = "KIND")]
    id: String,
    /// One of its properties, or a dotted path such as `player.camera.distance`
    path: String,
    /// Which sort of thing the id means, if several share it [default: the first of these that matches]
    #[arg(long)]
    sort: Option<Sort>,
    #[command(flatten)]
    merged: Merged,
}

impl Why {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let target = |sort: &Sort| Target::new((*sort).into(), &self.id);
        let first = target(&self.sort.unwrap_or(Sort::Kind));
        let (library, catalogue) = self.merged.catalogue(&first, problems)?;
        let mut others = Sort::value_variants().iter().map(target);
        let named =
            others.find(|target| self.sort.is_none() && catalogue.has(&catalogue.current(target)));
        let target = named.unwrap_or(first);
        let explained = problems.note(catalogue.explain(&target, &self.path))?;
        let mut lines = self.describe(&explained);
        if let (Referent::Kind, [props, property, _]) = (target.sort, &explained.path[..])
            && props == "props"
        {
            let kind = problems.note(catalogue.find(&self.id))?;
            lines.extend(self.set_by_code(kind, property, &catalogue, &library));
        }
        let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
        problems.note(printing::result(&lines.join("\n")))
    }

    fn describe(
        &self,
        Explanation {
            path,
            value,
            edits,
            is_unbound,
        }: &Explanation,
    ) -> Vec<String> {
        let head = match value {
            Some(value) => format!("{} {} = {value}", self.id, self.path),
            None if edits.is_empty() => format!(
                "{} {} has its default: no file gives it",
                self.id, self.path
            ),
            None => format!("{} {} has been removed", self.id, self.path),
        };
        let line = |edit: &Edit| {
            let (by, value, place) = (&edit.by, &edit.value, edit.place());
            match (edit.verb, edit.name()) {
                (Verb::Sets, _) if edit.path == *path => format!("  {by} sets {value} at {place}"),
                (Verb::Sets, name) => format!("  {by} sets {name} to {value} at {place}"),
                (Verb::Adds, name) => format!("  {by} adds {value} to {name} at {place}"),
                (Verb::Removes, name) => format!("  {by} removes {name} at {place}"),
            }
        };
        let unbound = is_unbound.then(|| {
            "  a patch replaced the field that read this property, so only code uses it".into()
        });
        [head]
            .into_iter()
            .chain(edits.iter().map(line))
            .chain(unbound)
            .collect()
    }

    /// What is known of code that sets `property` in play, over its default.
    fn set_by_code(
        &self,
        kind: &Kind,
        property: &str,
        catalogue: &Catalogue,
        library: &Library,
    ) -> Vec<String> {
        let own = catalogue
            .packages()
            .filter(|package| package.has_code() && kind.lineage.contains(&package.manifest.id));
        let own = own.flat_map(|package| {
            package
                .room_names()
                .map(|name| package.manifest.id.qualify(name).into())
        });
        let rooms: Vec<PathBuf> = match &self.merged.room {
            Some(room) => vec![room.clone()],
            None => own.take(ROOMS_WATCHED).collect(),
        };
        let seen = rooms.iter().find_map(|room| {
            let value = value_in_play(kind, property, room, library)?;
            Some(format!(
                "  in play, code sets it: to {value} in {}",
                room.display()
            ))
        });
        let tables = catalogue.tables_with_amounts_of(kind, property);
        let tables = (!tables.is_empty()).then(|| {
            format!("  in play, code takes amounts for this property from the tables {}; patch their rows to change it", tables.join(", "))
        });
        seen.into_iter().chain(tables).collect()
    }
}

/// The first value that an object of `kind` is seen with, and that no file gave it.
fn value_in_play(kind: &Kind, property: &str, room: &Path, library: &Library) -> Option<String> {
    let (ignored, sandbox) = (&mut Problems::ignored(), mods::sandbox().ok()?);
    let setup = Setup::prepare(&library.room(room, ignored)?, library, &sandbox, ignored)?;
    let placed = setup
        .layout
        .placements
        .iter()
        .filter(|placed| placed.kind.id == kind.id);
    let given: Vec<_> = (placed.map(|placed| &placed.props).chain([&kind.defaults]))
        .filter_map(|props| props.get(property))
        .collect();
    // A switch's state is the engine's doing.
    if kind
        .switch
        .as_ref()
        .is_some_and(|switch| switch.state == property)
    {
        return None;
    }
    let run = Run {
        script: None,
        bot: Some(Skill::Fair),
        seconds: Some(SECONDS_WATCHED),
    };
    let mut seen = None;
    run.play_while(
        &mut Playthrough::begin(&setup, 0, 1),
        ignored,
        |_, world| {
            let objects = world
                .objects
                .iter()
                .filter(|object| object.kind.id == kind.id);
            let mut values = objects.filter_map(|object| object.props.get(property));
            seen = values
                .find(|value| !given.contains(value))
                .map(authoring::notation::value);
            seen.is_none()
        },
    );
    seen
}
