//! A room as a mod of its own, in one zip, with its dependencies declared.

use std::collections::BTreeMap;
use std::path::Path;

use content::{
    API, MANIFEST_FILE, ModFiles, ModId, Package, Problem, Problems, Room, Source, quoted,
};
use library::{Library, OWN_MOD};
use playthrough::{Headway, Inputs};
use sandbox::Sandbox;

use super::{new, pack};

pub struct Exported {
    /// `mod:room`.
    pub room: String,
    /// The tick at which its proof wins, if it has one.
    pub proof: Option<sim::Tick>,
}

/// Writes the room whose text this is to `out`, as a mod named after that file. The user's own kinds
/// go with it, as its own, and so does a proof: a run that someone `won` with, if it still wins, or
/// else the bot's. Exporting over an earlier export raises the version.
pub fn export_room(
    (text, won): (&str, Option<&Inputs>),
    library: &Library,
    sandbox: &Sandbox,
    out: &Path,
    headway: &Headway,
    problems: &mut Problems,
) -> Option<Exported> {
    problems.unless_errors(|problems| {
        let (id, _) = problems.note(new::names(&out.with_extension("")))?;
        let room = Room::read(Source::parse("the room".into(), text.as_bytes(), problems)?, problems)?;
        if id.as_ref() == OWN_MOD || room.mods.contains_key(&id) || Library::built_in(problems).package(&id).is_some() {
            return problems.note(Err(Problem::error(format!("there is already a mod called `{id}`")).help("give the file another name")));
        }
        let own = room.mods.keys().find(|listed| listed.as_ref() == OWN_MOD).and_then(|own| library.package(own));
        let as_own = |text: &str| text.replace(&format!("\"{OWN_MOD}:"), &format!("\"{id}:"));

        let mut text = text.to_owned();
        let mut files = BTreeMap::new();
        let mut depends: BTreeMap<&ModId, String> = room.mods.iter().map(|(id, range)| (id, range.0.to_string())).collect();
        if let Some(own) = own {
            let listed = room.source.top().field("mods").field(OWN_MOD);
            text.replace_range(listed.extent(), &format!("\"{id}\": \"*\""));
            depends.remove(&own.manifest.id);
            for (needed, range) in &own.manifest.depends {
                depends.entry(needed).or_insert_with(|| range.0.to_string());
            }
            let kept = own.files.files.iter().filter(|(name, _)| name.starts_with("kinds/") || *name == "materials.ron");
            files.extend(kept.map(|(name, bytes)| (name.clone(), as_own(&String::from_utf8_lossy(bytes)))));
        }
        files.insert(format!("rooms/{id}.ron"), as_own(&text));
        let depends: Vec<_> = depends.iter().map(|(id, range)| format!("\"{id}\": {}", quoted(range))).collect();
        let (name, version, depends) = (quoted(&room.name), next_version(out, &id), depends.join(", "));
        let manifest = format!("(\n    id: \"{id}\",\n    name: {name},\n    version: \"{version}\",\n    api: \"{API}\",\n    depends: {{ {depends} }},\n)\n");
        files.insert(MANIFEST_FILE.into(), manifest);

        let mut library = library.clone();
        library.quieten();
        let files = problems.note(ModFiles::of(id.as_ref(), files))?;
        let package = problems.unless_errors(|problems| {
            library.add(files, problems).inspect(|package| crate::check_mod(package, &library, sandbox, problems))
        })?;
        let mut files = package.files.files.clone();
        let proof = playthrough::find_proof((&package, id.as_ref()), won, &library, sandbox, headway);
        files.extend(proof.iter().map(|proof| (Package::proof_path(id.as_ref()), proof.bytes().into())));
        problems.note(pack::write_zip(&files, out))?;
        Some(Exported { room: id.qualify(id.as_ref()), proof: proof.map(|proof| proof.ends()) })
    })
}

fn next_version(out: &Path, id: &ModId) -> String {
    let earlier = Library::default().add_path(out, &mut Problems::default());
    let earlier = earlier.filter(|package| package.manifest.id == *id);
    earlier.map_or("1.0.0".into(), |package| {
        let version = &package.manifest.version;
        format!("{}.{}.0", version.major, version.minor.saturating_add(1))
    })
}
