//! Which relay this player uses, and the key by which hosts know them again.

use std::fs::File;

use base64::prelude::{BASE64_STANDARD, Engine};
use content::{Problem, Problems};
use library::{Home, SettingsFile, StoredSettings};
use serde::{Deserialize, Serialize};

use crate::host::hosting::RelayChoice;
use crate::protocol::encryption::Identity;
use crate::protocol::packets::MOST_PLAYERS;
use crate::realtime::{Endpoint, USUAL_PORT};

const URL: &str = "NIGHTFALLS_RELAY_URL";
const KEY: &str = "NIGHTFALLS_RELAY_KEY";

/// `co-op.ron`, which is written by hand.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Credentials {
    format: u32,
    url: String,
    key: String,
}

/// `guest-1.ron`, which the game writes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Secret {
    format: u32,
    secret: String,
}

impl StoredSettings for Credentials {
    const FORMAT: u32 = 1;
}

impl StoredSettings for Secret {
    const FORMAT: u32 = 1;
    const IS_SECRET: bool = true;
}

/// A fault in it is told with no line of it shown, since that line may hold a key.
fn open<T: StoredSettings>(
    home: Option<&Home>,
    name: &str,
    problems: &mut Problems,
) -> SettingsFile<T> {
    let mut found = Problems::default();
    let memory = SettingsFile::open(home.map(|home| home.config.join(name)), &mut found);
    if memory.is_from_a_later_release() {
        let problem = format!("`{name}` is from a later release, so the file is ignored");
        problems.push(Problem::warning(problem).help("update Night Falls to use it"));
    } else if let Some(first) = found.iter().next() {
        let place = first
            .position()
            .map_or(name.into(), |(file, line, column)| {
                format!("{file}:{line}:{column}")
            });
        problems.push(
            Problem::warning(format!(
                "`{place}` is not valid, so the whole file is ignored"
            ))
            .help(format!("docs/host/servers.md shows what `{name}` holds")),
        );
    }
    memory
}

#[derive(Clone)]
pub struct Settings {
    credentials: Credentials,
    home: Option<Home>,
}

impl Settings {
    /// The environment comes before the file, and the file's key goes only with the file's URL.
    pub fn open(home: Option<&Home>, problems: &mut Problems) -> Self {
        if let Some(home) = home {
            hide_secrets(home, problems);
        }
        let mut credentials = open::<Credentials>(home, "co-op.ron", problems)
            .value()
            .clone();
        let given = |name| {
            std::env::var(name)
                .ok()
                .filter(|text| !text.trim().is_empty())
        };
        if let Some(url) = given(URL).filter(|url| *url != credentials.url) {
            credentials = Credentials {
                url,
                ..Credentials::default()
            };
        }
        credentials.key = given(KEY).unwrap_or(credentials.key);
        Self {
            credentials,
            home: home.cloned(),
        }
    }

    /// The one at a `typed` address, or else the one that is set, if any is. The key is sent only
    /// to the relay that it was set with, or if it was set alone, to one that is typed as reached by TLS.
    fn relay(&self, typed: Option<&str>) -> Result<Option<Endpoint>, Problem> {
        let Credentials { url, key, .. } = &self.credentials;
        let set = (!url.trim().is_empty()).then(|| Endpoint::new(url, key));
        let Some(typed) = typed.filter(|typed| !typed.trim().is_empty()) else {
            return set.transpose();
        };
        let keyed = Endpoint::new(typed, key)?;
        let is_secure = ["https://", "wss://"]
            .iter()
            .any(|scheme| typed.trim().starts_with(scheme));
        match set.map_or(is_secure, |set| set.is_ok_and(|set| set == keyed)) {
            true => Ok(Some(keyed)),
            false => Endpoint::new(typed, "").map(Some),
        }
    }

    /// The same, for a host. With none, they run one that only their own computer can reach.
    pub fn relay_choice(&self, typed: Option<&str>) -> Result<RelayChoice, Problem> {
        Ok(self
            .relay(typed)?
            .map_or(RelayChoice::Own { is_open: false }, RelayChoice::Elsewhere))
    }

    /// The same, for a guest. With none, they look for a host on their own computer.
    pub fn relay_to_join(&self, typed: Option<&str>) -> Result<Endpoint, Problem> {
        Ok(self
            .relay(typed)?
            .unwrap_or_else(|| Endpoint::at(([127, 0, 0, 1], USUAL_PORT).into())))
    }

    /// The first of this computer's that no other guest is using. Each is made when it is first asked for.
    pub fn identity(&self, problems: &mut Problems) -> Identity {
        let claimed = self.home.as_ref().and_then(|home| {
            (1..=MOST_PLAYERS).find_map(|number| Some((number, claim(home, number)?)))
        });
        let Some((number, lock)) = claimed else {
            return Identity::random();
        };
        let mut memory =
            open::<Secret>(self.home.as_ref(), &format!("guest-{number}.ron"), problems);
        let kept = BASE64_STANDARD.decode(&memory.value().secret).ok();
        let key = kept
            .and_then(|bytes| bytes.try_into().ok())
            .unwrap_or_else(|| Identity::random().key);
        let secret = BASE64_STANDARD.encode(key);
        if !memory.is_from_a_later_release() {
            let format = Secret::FORMAT;
            problems.note(memory.keep(&Secret { format, secret }));
        }
        Identity {
            key,
            _lock: Some(lock.into()),
        }
    }
}

/// Keeps other users from reading guests' keys, however those files came to be there.
fn hide_secrets(home: &Home, problems: &mut Problems) {
    for entry in home.config.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with("guest-")
            && let Err(error) = content::make_private(&entry.path())
        {
            problems.push(Problem::warning(format!(
                "can't keep other users from reading `{}`: {error}",
                entry.path().display()
            )));
        }
    }
}

fn claim(home: &Home, number: usize) -> Option<File> {
    std::fs::create_dir_all(&home.cache).ok()?;
    let lock = File::create(home.cache.join(format!("guest-{number}.lock"))).ok()?;
    lock.try_lock().ok().map(|()| lock)
}
