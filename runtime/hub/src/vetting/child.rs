//! The child's side: it installs an upload into a temporary profile, or replays it.

use std::path::Path;
use std::sync::Arc;

use content::{ModId, Package, Problem, Problems, brief, limits};
use library::{Home, InstallHooks, Installer, Library, ListedZip, Signature};
use playthrough::{Journal, ProofError};
use sandbox::Sandbox;

use super::{JOB, Job, Subject, UPLOAD, VERDICT, VettedMod, VettedWin, read, write};
use crate::limits::Limits;

/// Of one entry in the index, which every player downloads whole.
const LISTING_BYTES: usize = 8 << 10;
const LONGEST_VERSION: usize = 64;

/// Notes all that is wrong with a mod, which is among the library's.
type Check<'a> = &'a dyn Fn(&Arc<Package>, &Library, &mut Problems);

struct Checker<'a> {
    folder: &'a Path,
    index: &'a Path,
    sandbox: &'a Sandbox,
    check: Check<'a>,
}

/// Does the job that a [`Vetter`](super::Vetter) has left in `folder`. It limits the whole process first.
pub fn vet_here(
    folder: &Path,
    sandbox: fn() -> Result<Arc<Sandbox>, Problem>,
    check: Check,
) -> Result<(), Problem> {
    let job: Job = read(&folder.join(JOB))?;
    limit_this_process(job.limits)
        .map_err(|error| Problem::error(format!("can't limit this process: {error}")))?;
    let upload = content::read_file(&folder.join(UPLOAD), limits::MOD_BYTES)?;
    let checker = Checker {
        folder,
        index: &job.index,
        sandbox: &*sandbox()?,
        check,
    };
    match job.subject {
        Subject::Mod(signature, name) => write(
            &folder.join(VERDICT),
            &checker.vet_mod(&upload, signature, name),
        ),
        Subject::Win => write(&folder.join(VERDICT), &checker.vet_win(&upload)),
    }
}

#[cfg(unix)]
fn limit_this_process(limits: Limits) -> std::io::Result<()> {
    use rlimit::Resource;
    // The parent keeps the time. This limit ends a child whose parent was killed.
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as u64;
    for (resource, most) in [
        (Resource::CORE, 0),
        (Resource::CPU, limits.vetting_seconds * cores + 1),
        (Resource::DATA, limits.vetting_bytes),
    ] {
        let most = most.min(resource.get_hard()?);
        resource.set(most, most)?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn limit_this_process(_: Limits) -> std::io::Result<()> {
    Ok(())
}

/// What `work` gives, or the first of its errors.
fn or_reason<T>(work: impl FnOnce(&mut Problems) -> Option<T>) -> Result<T, String> {
    let mut problems = Problems::default();
    problems
        .unless_errors(work)
        .ok_or_else(|| problems.first().sentence())
}

impl Checker<'_> {
    fn with_installer<T>(
        &self,
        work: impl FnOnce(Installer, &mut Problems) -> Option<T>,
    ) -> Result<T, String> {
        let home = Home::within(&self.folder.join("home"));
        let hooks = InstallHooks {
            code: &|package| self.sandbox.compile(package).map(drop),
            check: self.check,
            progress: Default::default(),
        };
        or_reason(|problems| work(Installer::open(&home, hooks, problems)?, problems))
    }

    /// The built-in mods, and `source` with what it needs from the hub.
    fn borrow(&self, source: String) -> Result<Library, String> {
        self.with_installer(|mut installer, problems| {
            installer.extra_indexes = vec![self.index.to_string_lossy().into_owned()];
            installer.borrow(&[source], problems)
        })
    }

    fn vet_mod(
        &self,
        zip: &[u8],
        signature: Signature,
        sender: String,
    ) -> Result<VettedMod, String> {
        let ListedZip {
            mut listing,
            about,
            picture,
        } = or_reason(|problems| ListedZip::read(zip, Some(signature), (None, UPLOAD), problems))?;
        let id = listing.terms.id.clone();
        let holder = self.with_installer(|installer, problems| {
            // Even one that could be installed under a built-in mod's id, since the two would share their records.
            problems.note(installer.built_in().check_installable(&id))?;
            Some(installer.holder_of(&id, problems))
        })?;
        if listing.blurb.authors.is_empty() && !sender.is_empty() {
            listing.blurb.authors.push(sender);
        }
        if listing.terms.version.to_string().len() > LONGEST_VERSION {
            return Err(format!(
                "its version is longer than {LONGEST_VERSION} characters"
            ));
        } else if serde_json::to_vec(&listing).is_ok_and(|json| json.len() > LISTING_BYTES) {
            return Err(format!(
                "its entry in the index would be over {} KiB; shorten its description, and say the rest in a README.md",
                LISTING_BYTES >> 10
            ));
        } else if holder.is_some() {
            return Err(format!(
                "the id `{id}` is that of an example that comes with the game; give your mod another"
            ));
        }
        let library = self.borrow(self.folder.join(UPLOAD).to_string_lossy().into_owned())?;
        let package = library.package(&id).ok_or("it can't be installed")?;
        let proofs = listing.blurb.rooms.iter().filter_map(|room| {
            let path = Package::proof_path(&room.name);
            let journal = playthrough::read_win(package.files.files.get(&path)?, &path).ok()?;
            self.replay(&journal, (package, &room.name), &library).ok()
        });
        Ok(VettedMod {
            proofs: proofs.collect(),
            picture: picture.map(|png| png.to_vec().into()),
            listing,
            about,
        })
    }

    fn vet_win(&self, replay: &[u8]) -> Result<VettedWin, String> {
        let not_a_win = |error: ProofError| format!("that replay is no win: {error}");
        let journal = playthrough::read_win(replay, "it").map_err(not_a_win)?;
        let origin = journal.origin();
        let named = origin
            .room_id
            .split_once(':')
            .and_then(|(id, room)| Some((origin.stamp(&id.parse::<ModId>().ok()?)?, room)));
        let (stamp, room) =
            named.ok_or("that replay isn't of a mod's room, so it has no records")?;
        let version = stamp
            .version
            .parse::<semver::Version>()
            .map_err(|_| "that replay is damaged")?;
        let mut library = Library::built_in(&mut Problems::ignored());
        if library.package(&stamp.id).is_none() {
            library = self.borrow(format!("{}@={version}", stamp.id))?;
        }
        let package = library
            .package(&stamp.id)
            .filter(|package| package.room_names().any(|name| name == room));
        let package =
            package.ok_or_else(|| format!("{stamp} has no room `{}`", brief(room, 64)))?;
        self.replay(&journal, (package, room), &library)
            .map_err(not_a_win)
    }

    fn replay(
        &self,
        journal: &Journal,
        (package, room): (&Arc<Package>, &str),
        library: &Library,
    ) -> Result<VettedWin, ProofError> {
        let won = playthrough::replay_win(journal, (package, room), library, self.sandbox)?;
        let replay = won.journal().bytes();
        if replay.len() as u64 > limits::PROOF_BYTES {
            return Err(format!("its recording is over {} MiB", limits::PROOF_BYTES >> 20).into());
        }
        Ok(VettedWin {
            id: package.manifest.id.clone(),
            version: package.manifest.version.clone(),
            is_built_in: library.is_built_in(package),
            room: room.into(),
            rules: sim::RULES,
            ticks: won.world().run_tick().0,
            replay,
        })
    }
}
