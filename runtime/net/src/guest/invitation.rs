//! Loading a host's room. It is slow, so it is done apart from the guest. No mod's code is run.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use content::{FileBytes, ModFiles, Package, Problem, Problems};
use library::Library;
use playthrough::{Mismatch, Origin, Setup};
use sandbox::Sandbox;

use crate::error::NetError;
use crate::protocol::mod_files::FileHash;

pub struct Invitation {
    pub(super) epoch: u32,
    pub(super) origin: Arc<Origin>,
    pub(super) received: Vec<Arc<ReceivedMod>>,
}

/// A mod that has come from the host. It is held in memory alone.
pub(super) struct ReceivedMod {
    pub name: String,
    pub files: Vec<(String, FileBytes)>,
    pub package: OnceLock<Arc<Package>>,
}

/// What comes of an [`Invitation`].
pub struct Loaded {
    pub(super) epoch: u32,
    pub(super) setup: Result<Setup, Lacking>,
}

pub(super) struct Lacking {
    pub mismatches: Vec<Mismatch>,
    /// The files of the guest's other copies of those mods, which needn't be sent.
    pub own_files: BTreeMap<FileHash, FileBytes>,
}

impl ReceivedMod {
    /// Within the limits of any other mod, and only if it has no errors.
    fn read(&self) -> Result<Arc<Package>, Problem> {
        if let Some(package) = self.package.get() {
            return Ok(package.clone());
        }
        let (mut files, mut problems) = (ModFiles::from(self.name.clone()), Problems::default());
        let (known, others): (Vec<_>, Vec<_>) = self
            .files
            .iter()
            .partition(|(path, _)| ModFiles::limit_of(path).is_some());
        for (path, bytes) in known {
            files.add(path, bytes.to_vec())?;
        }
        let wanted = files.wanted_side_files();
        for (path, bytes) in others.into_iter().filter(|(path, _)| wanted.contains(path)) {
            files.add_side_file(path, bytes.to_vec())?;
        }
        let package = problems
            .unless_errors(|problems| Package::read(files, problems))
            .ok_or_else(|| problems.first())?;
        Ok(self.package.get_or_init(|| package.into()).clone())
    }
}

impl Invitation {
    /// `library` is the guest's own.
    pub fn load(self, mut library: Library, sandbox: &Sandbox) -> Result<Loaded, NetError> {
        let Self {
            epoch,
            origin,
            received,
        } = self;
        for sent in &received {
            let package = sent
                .read()
                .map_err(|problem| NetError::Room(problem.sentence()))?;
            if origin.stamp(&package.manifest.id).is_some() {
                library.insert(package);
            }
        }
        let (mismatches, problems) = (origin.mismatches(&library), &mut Problems::default());
        let setup = if mismatches.is_empty() {
            Ok(origin
                .setup(&library, sandbox, problems)
                .ok_or_else(|| NetError::Room(problems.first().sentence()))?)
        } else if received.is_empty() {
            let copies = mismatches
                .iter()
                .filter_map(|mismatch| library.package(&mismatch.wanted.id));
            let own_files = copies
                .flat_map(|package| package.files.files.values())
                .map(|bytes| (blake3::hash(bytes).into(), bytes.clone()))
                .collect();
            Err(Lacking {
                mismatches,
                own_files,
            })
        } else {
            return Err(NetError::Room(
                "the mods that the host has sent aren't the ones that it plays with".into(),
            ));
        };
        Ok(Loaded { epoch, setup })
    }
}
