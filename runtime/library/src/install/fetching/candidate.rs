//! One version of a mod that could be installed, and getting its files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use content::{Manifest, ModId, Package, Problem, Problems, limits};
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize};

use super::download::{fetch, is_url};
use super::index::Blurb;
use super::provenance::Provenance;
use super::signed::{signature_of, signer_of};
use crate::install::installed_mods::Hash;
use crate::install::installer::{InstallHooks, InstallProgress};
use crate::library::Library;
use crate::signing::key::{AuthorKey, Signer};
use crate::signing::signature::Signature;
use crate::sources::archive;

/// What is known of a version before it is fetched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct VersionInfo {
    pub id: ModId,
    pub version: Version,
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub depends: BTreeMap<ModId, VersionReq>,
    #[serde(default)]
    pub optional: BTreeMap<ModId, VersionReq>,
    #[serde(default)]
    pub conflicts: BTreeMap<ModId, VersionReq>,
}

impl From<&Manifest> for VersionInfo {
    fn from(manifest: &Manifest) -> Self {
        let [depends, optional, conflicts] =
            [&manifest.depends, &manifest.optional, &manifest.conflicts].map(|ranges| {
                ranges
                    .iter()
                    .map(|(id, range)| (id.clone(), range.0.clone()))
                    .collect()
            });
        Self {
            id: manifest.id.clone(),
            version: manifest.version.clone(),
            name: manifest.name.clone(),
            description: manifest.description.clone(),
            depends,
            optional,
            conflicts,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Candidate {
    pub terms: VersionInfo,
    pub files: Files,
    pub source: Provenance,
    /// For a zip that an index lists, this is only a claim until [`Candidate::package`] has checked it.
    pub signer: Option<Signer>,
}

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "nearly all are listed")]
pub(crate) enum Files {
    AtHand(Arc<Package>),
    /// A zip that an index lists.
    Listed {
        place: String,
        size: u64,
        sha256: Hash,
        picture: Option<String>,
        signature: Option<Signature>,
        blurb: Blurb,
    },
}

/// A version that an index has.
#[derive(Clone, Serialize)]
pub struct Found {
    #[serde(flatten)]
    pub terms: VersionInfo,
    #[serde(flatten)]
    pub blurb: Blurb,
    /// The key that its index says it is signed by. An install checks that.
    pub key: Option<AuthorKey>,
    #[serde(skip)]
    pub source: Provenance,
    /// Whether a mod from somewhere or someone else is installed under its id. It is no update of that one.
    #[serde(skip)]
    pub is_a_stranger: bool,
    #[serde(skip)]
    pub(crate) files: Files,
}

impl Found {
    /// What a search looks through, in small letters.
    pub fn searched_text(&self) -> String {
        let (
            VersionInfo {
                id,
                name,
                description,
                ..
            },
            Blurb { authors, tags, .. },
        ) = (&self.terms, &self.blurb);
        format!(
            "{id} {name} {description} {} {}",
            authors.join(" "),
            tags.join(" ")
        )
        .to_lowercase()
    }
    pub fn has_a_picture_to_fetch(&self) -> bool {
        matches!(
            self.files,
            Files::Listed {
                picture: Some(_),
                ..
            }
        )
    }

    /// A PNG file's bytes, if it has one that needs no fetching.
    pub fn picture_at_hand(&self) -> Option<Arc<[u8]>> {
        match &self.files {
            Files::AtHand(package) => package.picture(),
            Files::Listed { .. } => None,
        }
    }

    /// As `picture_at_hand`, fetched if need be. One that can't be is no loss.
    pub fn picture(&self) -> Option<Arc<[u8]>> {
        match &self.files {
            Files::Listed {
                picture: Some(place),
                ..
            } => fetch(place, limits::PICTURE_BYTES, &InstallProgress::default())
                .ok()
                .map(Arc::from),
            _ => self.picture_at_hand(),
        }
    }
}

impl Candidate {
    pub fn of(package: Arc<Package>, source: Provenance) -> Self {
        Self {
            terms: VersionInfo::from(&package.manifest),
            files: Files::AtHand(package),
            source,
            signer: None,
        }
    }

    #[must_use]
    pub fn signed_by(self, signer: Option<Signer>) -> Self {
        Self { signer, ..self }
    }

    pub fn blurb(&self) -> Blurb {
        match &self.files {
            Files::AtHand(package) => Blurb::of(package),
            Files::Listed { blurb, .. } => blurb.clone(),
        }
    }

    /// It sorts the newest first, and every release before any pre-release.
    pub fn age(&self) -> impl Ord + use<> {
        std::cmp::Reverse((
            self.terms.version.pre.is_empty(),
            self.terms.version.clone(),
        ))
    }

    /// The zip at a URL, or the zip or folder at a path.
    pub fn at(source: &str, helpers: &InstallHooks, problems: &mut Problems) -> Option<Self> {
        let whole = match std::path::absolute(source) {
            Ok(path) if !is_url(source) => path.to_string_lossy().into_owned(),
            _ => source.into(),
        };
        if is_url(source)
            || Path::new(source).is_file() && !Path::new(source).ends_with(content::MANIFEST_FILE)
        {
            let zip = problems.note(fetch(source, limits::MOD_BYTES, &helpers.progress))?;
            let signer = problems.note(
                signature_of(source, &helpers.progress)
                    .and_then(|signature| signer_of(&zip, signature.as_ref(), source)),
            )?;
            return Some(
                Self::of(unzip(&zip, source, problems)?, Provenance::Address(whole))
                    .signed_by(signer),
            );
        }
        let path = unwrapped(Path::new(source));
        if crate::has_sources(&path) && !path.join(content::CODE_FILE).exists() {
            let problem = Problem::error(format!("`{source}` has code that was never built"));
            return problems.note(Err(problem.help("run `nightfalls mod build` in it first")));
        }
        let package =
            problems.unless_errors(|problems| Library::default().add_path(&path, problems))?;

        Some(Self::of(package, Provenance::Address(whole)))
    }

    pub fn package(&self, helpers: &InstallHooks, problems: &mut Problems) -> Option<Arc<Package>> {
        let (place, size, sha256, signature) = match &self.files {
            Files::AtHand(package) => return Some(package.clone()),
            Files::Listed {
                place,
                size,
                sha256,
                signature,
                ..
            } => (place, *size, sha256, signature),
        };
        let unlike = |how: &str| {
            Problem::error(format!("`{place}` is not what its index lists: {how}")).help(
                "try again; if it persists, the index's owner should run `nightfalls mod index`",
            )
        };
        let zip = problems.note(
            fetch(place, size.min(limits::MOD_BYTES), &helpers.progress).map_err(|problem| {
                problem.help("try again; if it persists, the index may be out of date")
            }),
        )?;
        if Hash::of([&*zip]) != *sha256 {
            return problems.note(Err(unlike("its SHA-256 hash is wrong")));
        }
        problems.note(signer_of(&zip, signature.as_ref(), place))?;
        let package = unzip(&zip, place, problems)?;
        let VersionInfo {
            name, description, ..
        } = self.terms.clone();
        if (VersionInfo {
            name,
            description,
            ..VersionInfo::from(&package.manifest)
        }) != self.terms
        {
            return problems.note(Err(unlike("its id, version or dependencies differ")));
        }
        Some(package)
    }
}

pub(crate) fn unzip(zip: &[u8], origin: &str, problems: &mut Problems) -> Option<Arc<Package>> {
    let files = archive::read(zip, origin, problems)?;
    problems
        .unless_errors(|problems| Package::read(files, problems))
        .map(Arc::new)
}

/// The one mod inside a folder that is none itself, as unpacking a zip often leaves it.
fn unwrapped(path: &Path) -> std::path::PathBuf {
    let is_a_mod = |folder: &Path| folder.join(content::MANIFEST_FILE).is_file();
    let inner = path
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    match &inner.filter(|folder| is_a_mod(folder)).collect::<Vec<_>>()[..] {
        [only] if !is_a_mod(path) => only.clone(),
        _ => path.into(),
    }
}
