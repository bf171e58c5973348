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
    let (id, _) = problems.note(new::names(&out.with_extension("")))?;
    let room = problems.unless_errors(|problems| {
        Room::read(
            Source::parse("the room".into(), text.as_bytes(), problems)?,
            problems,
        )
    })?;
    let is_built_in = Library::built_in(problems).package(&id).is_some();
    if id.as_ref() == OWN_MOD || room.mods.contains_key(&id) || is_built_in {
        let problem = Problem::error(format!("there is already a mod called `{id}`"));
        return problems.note(Err(problem.help("give the file another name")));
    }
    let files = mod_of(&room, (&id, &next_version(out, &id)), library);
    let files = problems.note(ModFiles::of(id.as_ref(), files))?;
    let mut library = library.clone();
    library.quieten();
    let package = problems.unless_errors(|problems| {
        let package = library.add(files, problems)?;
        crate::check_mod(&package, &library, sandbox, problems);
        Some(package)
    })?;

    let proof = playthrough::find_proof((&package, id.as_ref()), won, &library, sandbox, headway);
    let mut files = package.files.files.clone();
    let proof_path = Package::proof_path(id.as_ref());
    files.extend(
        proof
            .as_ref()
            .map(|proof| (proof_path, proof.bytes().into())),
    );
    problems.note(pack::write_zip(&files, out))?;
    Some(Exported {
        room: id.qualify(id.as_ref()),
        proof: proof.map(|proof| proof.ends()),
    })
}

/// Each file's text, by its path.
fn mod_of(
    room: &Room,
    (id, version): (&ModId, &str),
    library: &Library,
) -> BTreeMap<String, String> {
    let (mut text, mut files) = (room.source.text().to_owned(), BTreeMap::new());
    let mut depends = room.mods.clone();
    let own = room.mods.keys().find(|listed| listed.as_ref() == OWN_MOD);
    if let Some(own) = own.and_then(|own| library.package(own)) {
        let listed = room.source.top().field("mods").field(OWN_MOD);
        text.replace_range(listed.extent(), &format!("\"{id}\": \"*\""));
        files = used_by(&text, own);
        depends.remove(&own.manifest.id);
        for (needed, range) in &own.manifest.depends {
            if files
                .values()
                .any(|text| text.contains(&format!("\"{needed}:")))
            {
                depends
                    .entry(needed.clone())
                    .or_insert_with(|| range.clone());
            }
        }
    }
    files.insert(format!("rooms/{id}.ron"), text);
    for text in files.values_mut() {
        *text = text.replace(&format!("\"{OWN_MOD}:"), &format!("\"{id}:"));
    }
    let depends =
        (depends.iter()).map(|(id, range)| format!("\"{id}\": {}", quoted(&range.0.to_string())));
    let fields = [
        format!("id: \"{id}\""),
        format!("name: {}", quoted(&room.name)),
        format!("version: \"{version}\""),
        format!("api: \"{API}\""),
        format!("depends: {{ {} }}", Vec::from_iter(depends).join(", ")),
    ];
    files.insert(
        MANIFEST_FILE.into(),
        format!("(\n    {},\n)\n", fields.join(",\n    ")),
    );
    files
}

/// The user's `own` materials, and those of their kinds that the `room` names, or that one of those does.
fn used_by(room: &str, own: &Package) -> BTreeMap<String, String> {
    let all = (own.files.files.iter())
        .map(|(path, bytes)| (path.clone(), String::from_utf8_lossy(bytes).into_owned()));
    let mut unused: BTreeMap<_, _> = all.collect();
    let mut used = BTreeMap::from_iter(unused.remove_entry("materials.ron"));
    let mut unread = vec![room.to_owned()];
    while let Some(text) = unread.pop() {
        for named in text.split(&format!("\"{OWN_MOD}:")).skip(1) {
            let name = named.split('"').next().unwrap_or_default();
            let now = own.kind_now(name);
            if let Some((path, kind)) = unused.remove_entry(&format!("kinds/{now}.ron")) {
                unread.push(kind.clone());
                used.insert(path, kind);
            }
        }
    }
    used
}

fn next_version(out: &Path, id: &ModId) -> String {
    let earlier = Library::default().add_path(out, &mut Problems::default());
    let earlier = earlier.filter(|package| package.manifest.id == *id);
    earlier.map_or("1.0.0".into(), |package| {
        let version = &package.manifest.version;
        format!("{}.{}.0", version.major, version.minor.saturating_add(1))
    })
}
