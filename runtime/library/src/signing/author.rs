//! `author.ron`: the user's own secret key, and the name that goes on what they send.

use std::path::{Path, PathBuf};

use content::{FileLock, Problem, Problems, limits, read_file, write_file, write_private_file};
use minisign::{KeyAlgorithm, KeyPair, PublicKey, SecretKey};
use serde::{Deserialize, Serialize};

use super::key::AuthorKey;
use super::signature::{MOST_PREDECESSORS, Purpose, Signature};
use crate::user::home::Home;
use crate::user::settings_file::{read_ron, unwritable};

const FORMAT: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    #[serde(default)]
    name: String,
    /// The text of a minisign secret key that has no password.
    secret: String,
    /// Earlier keys' signatures of their successors, newest first.
    #[serde(default)]
    succession: Vec<String>,
}

#[derive(Clone)]
pub struct Author {
    stored: Stored,
    secret: SecretKey,
    key: AuthorKey,
}

fn failed(error: impl std::fmt::Display) -> Problem {
    Problem::error(format!("the author's key can't be used: {error}"))
}

fn lock(home: &Home) -> Result<FileLock, Problem> {
    let file = home.author();
    std::fs::create_dir_all(&home.config)
        .and_then(|()| FileLock::on(&file))
        .map_err(|error| unwritable(&file, error))
}

impl Author {
    /// Characters in a name.
    pub const LONGEST_NAME: usize = 32;

    fn of(stored: Stored) -> Result<Self, Problem> {
        let secret =
            SecretKey::from_unencrypted_box(stored.secret.clone().into()).map_err(failed)?;
        let key = PublicKey::from_secret_key(&secret)
            .map_err(failed)?
            .to_base64()
            .parse()
            .map_err(failed)?;
        Ok(Self {
            stored,
            secret,
            key,
        })
    }

    fn generate() -> Result<Self, Problem> {
        let pair = KeyPair::generate_unencrypted_keypair(KeyAlgorithm::Ed25519).map_err(failed)?;
        let secret = pair.sk.to_box(None).map_err(failed)?.into_string();
        Self::of(Stored {
            format: FORMAT,
            name: String::new(),
            secret,
            succession: Vec::new(),
        })
    }

    /// Its errors show none of the file's lines, since one of those is the secret.
    fn read(file: &Path) -> Result<Self, Problem> {
        let problems = &mut Problems::default();
        let author = read_ron(file, FORMAT, problems).and_then(|stored| Self::of(stored).ok());
        author.ok_or_else(|| match file.exists() {
            true => Problem::error(format!("`{}` is not an author's key that this release can read", file.display()))
                .help("bring back your backup with `nightfalls mod key restore FILE`, or update Night Falls"),
            false => problems.first(),
        })
    }

    fn write(&self, file: &Path) -> Result<(), Problem> {
        let text = ron::ser::to_string_pretty(&self.stored, Default::default()).map_err(failed)?;
        write_private_file(file, format!("{text}\n").as_bytes())
            .map_err(|error| unwritable(file, error))
    }

    /// `None` for a user who has no key yet.
    pub fn find(home: &Home) -> Result<Option<Self>, Problem> {
        let file = home.author();
        file.exists().then(|| Self::read(&file)).transpose()
    }

    /// And whether it is new. A `name` takes the place of the one that is kept.
    pub fn find_or_make(home: &Home, name: Option<&str>) -> Result<(Self, bool), Problem> {
        let name = name.map(Self::check_name).transpose()?;
        let _turn = lock(home)?;
        let found = Self::find(home)?;
        let is_new = found.is_none();
        let mut author = found.map_or_else(Self::generate, Ok)?;
        if is_new || name.is_some_and(|name| name != author.stored.name) {
            author.stored.name = name.unwrap_or_default().into();
            author.write(&home.author())?;
        }
        Ok((author, is_new))
    }

    /// Without the spaces round it.
    pub fn check_name(name: &str) -> Result<&str, Problem> {
        let name = name.trim();
        if name.chars().count() > Self::LONGEST_NAME || content::printable(name) != name {
            return Err(Problem::error(format!(
                "a name is up to {} characters of plain text",
                Self::LONGEST_NAME
            )));
        }
        Ok(name)
    }

    pub fn key(&self) -> &AuthorKey {
        &self.key
    }

    /// Empty until they give one.
    pub fn name(&self) -> &str {
        &self.stored.name
    }

    fn sign_alone(&self, bytes: &[u8], purpose: Purpose) -> Result<String, Problem> {
        let signed = minisign::sign(
            None,
            &self.secret,
            bytes,
            Some(&purpose.comment(&self.key)),
            Some("Night Falls"),
        );
        Ok(signed.map_err(failed)?.into_string())
    }

    pub fn sign(&self, bytes: &[u8], purpose: Purpose) -> Result<Signature, Problem> {
        (self.sign_alone(bytes, purpose)? + &self.stored.succession.concat())
            .parse()
            .map_err(failed)
    }

    /// Writes a copy, unless that would replace any other file.
    pub fn back_up(&self, file: &Path) -> Result<(), Problem> {
        if file.exists() && !Self::read(file).is_ok_and(|there| there.key == self.key) {
            return Err(
                Problem::error(format!("`{}` is there already", file.display()))
                    .help("give another name"),
            );
        }
        self.write(file)
    }

    /// Makes this the user's key. Gives where the one that they had is kept, if it was another.
    fn take_over(&self, home: &Home) -> Result<Option<PathBuf>, Problem> {
        let (file, mut aside) = (home.author(), None);
        if file.exists() && !Self::read(&file).is_ok_and(|there| there.key == self.key) {
            let mut names = (1..).map(|number| home.config.join(format!("author-{number}.ron")));
            let free = names.find(|name| !name.exists()).unwrap_or_default();
            write_private_file(&free, &read_file(&file, limits::TEXT_BYTES)?)
                .map_err(|error| unwritable(&free, error))?;
            aside = Some(free);
        }
        self.write(&file).map(|()| aside)
    }

    /// From a backup. Also gives where the key that the user had is kept, if it was another.
    pub fn restore(home: &Home, backup: &Path) -> Result<(Self, Option<PathBuf>), Problem> {
        let (author, _turn) = (Self::read(backup)?, lock(home)?);
        let aside = author.take_over(home)?;
        Ok((author, aside))
    }

    /// Makes a new key, which this one names as its successor. Also gives where this one is kept.
    pub fn replace(&self, home: &Home) -> Result<(Self, Option<PathBuf>), Problem> {
        if self.stored.succession.len() >= MOST_PREDECESSORS {
            return Err(Problem::error(format!(
                "your key has been replaced {MOST_PREDECESSORS} times, the most that a signature can record"
            )));
        }
        let (mut next, _turn) = (Self::generate()?, lock(home)?);
        let naming = self.sign_alone(next.key.0.as_bytes(), Purpose::Successor)?;
        next.stored.succession = [naming]
            .into_iter()
            .chain(self.stored.succession.clone())
            .collect();
        next.stored.name.clone_from(&self.stored.name);
        let aside = next.take_over(home)?;
        Ok((next, aside))
    }
}

/// Signs a mod's zip that has just been written, if the user has a key, and gives that key. With none, it removes
/// a signature that was of the zip's earlier contents.
pub fn sign_zip(zip: &Path, home: Option<&Home>) -> Result<Option<AuthorKey>, Problem> {
    let (bytes, file) = (read_file(zip, limits::MOD_BYTES)?, Signature::beside(zip));
    let old = std::fs::read_to_string(&file)
        .ok()
        .and_then(|text| text.parse::<Signature>().ok());
    let signer = old
        .as_ref()
        .and_then(|old| old.verify(&bytes, Purpose::Mod));
    let Some(author) = home.map(Author::find).transpose()?.flatten() else {
        if old.is_some() && signer.is_none() {
            std::fs::remove_file(&file).map_err(|error| unwritable(&file, error))?;
        }
        return Ok(None);
    };
    if signer.is_none_or(|signer| signer.key != author.key) {
        write_file(&file, author.sign(&bytes, Purpose::Mod)?.text().as_bytes())
            .map_err(|error| unwritable(&file, error))?;
    }
    Ok(Some(author.key))
}
