//! Finding every problem in rooms and mods without playing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{Catalogue, MANIFEST_FILE, ModFiles, Package, Problem, Problems, Room};
use library::Library;
use playthrough::{Progress, ProofError, Setup};
use sandbox::Sandbox;

use crate::{checks, modding};

/// Each of `paths` is a room, or a mod's folder or zip. The mods among them can depend on one another,
/// and the rooms can use them.
pub fn check(paths: &[PathBuf], mut library: Library, sandbox: &Sandbox, problems: &mut Problems) {
    let mut packages = Vec::new();
    let mut rooms = Vec::new();
    for path in paths {
        match mod_folder(path) {
            Some(folder) => {
                packages.extend(library.add_path(folder, problems));
                check_freshness(folder, problems);
                modding::check_tests(folder, problems);
            }
            None => rooms.push(path),
        }
    }
    for package in &packages {
        check_mod(package, &library, sandbox, problems);
        check_proofs(package, &library, sandbox, problems);
    }
    for path in rooms {
        if let Some(room) = library.room(path, problems) {
            check_room(&room, &library, sandbox, problems);
        }
    }
}

/// The mod that `path` is, or is a part of, if it isn't a room.
fn mod_folder(path: &Path) -> Option<&Path> {
    let parent = path.parent().unwrap_or(path);
    let owner = if ModFiles::TOP.iter().any(|name| path.ends_with(name)) {
        Some(parent)
    } else {
        parent.parent().filter(|_| {
            ModFiles::FOLDERS
                .iter()
                .any(|folder| *folder != "rooms" && parent.ends_with(folder))
        })
    };
    let owner = owner.map(|owner| {
        if owner == Path::new("") {
            Path::new(".")
        } else {
            owner
        }
    });
    if let Some(owner) = owner.filter(|owner| path.is_file() && owner.join(MANIFEST_FILE).exists())
    {
        return Some(owner);
    }
    (path.is_dir() || Library::is_zip_name(path)).then_some(path)
}

/// Warns if the mod in `folder` has sources that its code wasn't built from.
pub fn check_freshness(folder: &Path, problems: &mut Problems) {
    if modding::is_stale(folder).unwrap_or(false) {
        let shown = folder.display();
        let problem = Problem::warning(format!(
            "the code in `{shown}` has changed since it was built"
        ));
        problems.push(problem.help(format!("run `nightfalls mod build {shown}`")));
    }
}

/// `package` is one of `library`'s.
pub fn check_mod(
    package: &Arc<Package>,
    library: &Library,
    sandbox: &Sandbox,
    problems: &mut Problems,
) {
    let (forge, mut catalogue) = (
        forge::Forge::new(library.cache.clone()),
        Catalogue::merge(&library.active_with(package, problems), problems),
    );
    catalogue.check_idle_entries(package, problems);
    package.check_translations(problems);
    sandbox.check_scripts(package, problems);
    problems.note(sandbox.compile(package));
    let made = forge.everything(package);
    for made in made.iter() {
        problems.extend(made.problems.clone());
    }
    forge.link_assets(&mut catalogue, problems);
    catalogue.check_model_sizes(package, problems);
    for name in package.room_names() {
        let id = package.manifest.id.qualify(name);
        let room = package.room(name, problems).and_then(|room| {
            let active = library.active_in(&room, problems);
            Catalogue::patch_room(room, &id, &active, problems)
        });
        if let Some(room) = room {
            check_room(&room, library, sandbox, problems);
        }
    }
    check_patched_rooms(package, library, sandbox, problems);
    if package.scripts.contains_key(content::MAIN_SCRIPT) {
        try_script(package, library, sandbox, problems);
    }
}

/// Much that a compiler would find is found in a script only as it runs, so this plays its first tick: in the mod's
/// own first room, or else in the first that is at hand.
fn try_script(
    package: &Arc<Package>,
    library: &Library,
    sandbox: &Sandbox,
    problems: &mut Problems,
) -> Option<()> {
    let (id, told_elsewhere) = (&package.manifest.id, &mut Problems::ignored());
    let owners = [package.clone()].into_iter().chain(library.all());
    let mut names =
        owners.filter_map(|owner| Some(owner.manifest.id.qualify(owner.room_names().next()?)));
    let name = names.next()?;
    let mut room = library.room(Path::new(&name), told_elsewhere)?;
    room.run_with(id);
    let setup = Problems::default()
        .unless_errors(|found| Setup::prepare(&room, library, sandbox, found))?;
    let mut run = playthrough::Playthrough::begin(&setup, 0, 1);
    run.step(&[]);
    let fault = run
        .world()
        .mods
        .faults
        .iter()
        .find(|fault| fault.culprit == *id)?;
    problems.push(Problem::warning(format!("as `{name}` begins, {fault}")));
    Some(())
}

fn check_patched_rooms(
    package: &Arc<Package>,
    library: &Library,
    sandbox: &Sandbox,
    problems: &mut Problems,
) {
    for room in library.check_patched_rooms(std::slice::from_ref(package), problems) {
        let active = library.active_in(&room, &mut Problems::ignored());
        let id = &package.manifest.id;
        if package.runs_everywhere() || active.iter().any(|other| other.manifest.id == *id) {
            // An author's library has installed mods run only where they are listed.
            let mut room = room;
            room.run_with(id);
            check_room(&room, library, sandbox, problems);
        } else {
            let message = format!(
                "`{id}` patches the room \"{}\", but doesn't run in it",
                room.name
            );
            let problem = package.manifest_source.top().field("runs").warning(message);
            problems.push(problem.help("put `runs: Everywhere` in its manifest"));
        }
    }
}

/// Warns of each that doesn't hold, as after an edit to its room.
pub fn check_proofs(
    package: &Package,
    library: &Library,
    sandbox: &Sandbox,
    problems: &mut Problems,
) {
    let wanted: Vec<_> = package
        .room_names()
        .map(|room| Package::proof_path(room))
        .collect();
    for stray in package
        .files
        .files
        .keys()
        .filter(|path| path.ends_with(".replay") && !wanted.contains(path))
    {
        let problem = Problem::warning(format!(
            "`{}` is named after none of this mod's rooms",
            package.files.shown(stray)
        ));
        problems.push(problem.help(content::did_you_mean(stray, &wanted)));
    }
    for room in package.room_names() {
        let path = Package::proof_path(room);
        if !package.files.files.contains_key(&path) {
            continue;
        }
        let (file, name) = (
            package.files.shown(&path),
            package.manifest.id.qualify(room),
        );
        let is_won_again = || {
            bot::find_proof(
                (package, room),
                None,
                library,
                sandbox,
                &Progress::default(),
            )
            .is_some()
        };
        let message = match playthrough::check_proof(package, room, library, sandbox) {
            Ok(_) => continue,
            Err(ProofError::EarlierRules) if is_won_again() => continue,
            Err(ProofError::EarlierRules) => {
                format!(
                    "`{name}` was proven winnable only under earlier rules: `{file}` no longer wins it, and nor does the bot"
                )
            }
            Err(ProofError::Fails(reason)) => {
                format!("`{file}` doesn't prove that `{name}` can be won: {reason}")
            }
        };
        problems.push(Problem::warning(message).help(format!(
            "record a new one, as with `nightfalls run {name} --safe --mod DIR --bot expert --record DIR/{path}`"
        )));
    }
}

fn check_room(room: &Room, library: &Library, sandbox: &Sandbox, problems: &mut Problems) {
    if let Some(setup) = Setup::prepare(room, library, sandbox, problems) {
        for package in setup.catalogue.packages() {
            setup.catalogue.check_keys(package, problems);
        }
        checks::run_all(room, &setup, problems);
    }
}
