//! A room as a mod of its own, in one zip, with its dependencies declared.

use std::path::Path;

use content::{Catalogue, ModFiles, ModId, Package, Problem, Problems, Room, Source};
use library::{Library, OWN_MOD};
use playthrough::{Inputs, Progress};
use sandbox::Sandbox;

use super::extraction::Extraction;
use super::{credits, linked_rooms, new, pack};

pub struct Exported {
    /// `mod:room`.
    pub room: String,
    /// The tick at which its proof wins, if it has one.
    pub proof: Option<sim::Tick>,
}

/// Writes the room whose text this is to `out`, as a mod named after that file. The rooms beside its `path`
/// that its exits lead to go with it. So does what they use of the user's own mod, as its own, and a proof: a run that someone `won` with, if it still wins, or
/// else the bot's. Exporting over an earlier export raises the version.
pub fn export_room(
    (text, path, won): (&str, Option<&Path>, Option<&Inputs>),
    library: &Library,
    sandbox: &Sandbox,
    out: &Path,
    progress: &Progress,
    problems: &mut Problems,
) -> Option<Exported> {
    let (id, _) = problems.note(new::names(&out.with_extension("")))?;
    let room = problems.unless_errors(|problems| {
        Room::read(
            Source::parse("the room".into(), text.as_bytes(), problems)?,
            problems,
        )
    })?;
    let every_kind = Catalogue::merge(&library.all(), &mut Problems::ignored());
    let rooms = linked_rooms::gather(room, path, &id, &every_kind, problems)?;
    // The mod depends on all that any of them lists.
    let mut room = rooms[0].room.clone();
    for (id, range) in rooms.iter().flat_map(|linked| &linked.room.mods) {
        room.mods.entry(id.clone()).or_insert_with(|| range.clone());
    }
    if room.mods.contains_key(&id) || library.check_installable(&id).is_err() {
        let problem = Problem::error(format!("there is already a mod called `{id}`"));
        return problems.note(Err(problem.help("give the file another name")));
    }
    let mut library = library.clone();
    library.quieten();
    // What is wrong with the room is found when the new mod is checked, and told in its names.
    let (active, catalogue) = {
        let told_later = &mut Problems::ignored();
        let active = library.active_in(&room, told_later);
        let catalogue = Catalogue::merge(&active, told_later);
        (active, catalogue)
    };
    let own = (active.iter().map(|package| &**package))
        .find(|package| package.manifest.id.as_ref() == OWN_MOD);
    let version = next_version(out, &id);
    let files = Extraction::of((&room, &rooms), (&id, &version), &catalogue, own, problems);
    let files = problems.note(ModFiles::of(id.as_ref(), files))?;
    // So that a name which still leads to the user's own mod is an error here, as it would be for others.
    if let Some(own) = own {
        library.remove(&own.manifest.id);
    }
    let package = problems.unless_errors(|problems| {
        let package = library.add(files, problems)?;
        crate::check_mod(&package, &library, sandbox, problems);
        Some(package)
    })?;

    let proof = bot::find_proof((&package, id.as_ref()), won, &library, sandbox, progress);
    let mut files = package.files.files.clone();
    let proof_path = Package::proof_path(id.as_ref());
    files.extend(
        proof
            .as_ref()
            .map(|proof| (proof_path, proof.bytes().into())),
    );
    if let Some(own) = own {
        files.extend(problems.note(credits::read(own.files.origin.as_ref()))?);
    }
    problems.note(pack::write_zip(&files, &package.manifest, out))?;
    Some(Exported {
        room: id.qualify(id.as_ref()),
        proof: proof.map(|proof| proof.ends()),
    })
}

fn next_version(out: &Path, id: &ModId) -> String {
    let earlier = Library::default().add_path(out, &mut Problems::ignored());
    let earlier = earlier.filter(|package| package.manifest.id == *id);
    earlier.map_or("1.0.0".into(), |package| {
        let version = &package.manifest.version;
        format!("{}.{}.0", version.major, version.minor.saturating_add(1))
    })
}
