//! An author's public key, and the keys that they had before it.

use std::fmt;
use std::str::FromStr;

use content::ValueError;
use minisign::{KeyAlgorithm, PublicKey};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// In Base64, as `minisign -P` takes it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AuthorKey(pub(super) String);

impl AuthorKey {
    /// For people to compare. It is a hash, since whoever makes a key chooses how its text begins.
    pub fn fingerprint(&self) -> String {
        let digest = Sha256::digest(&self.0);
        let groups = digest[..8]
            .chunks(2)
            .map(|two| format!("{:02X}{:02X}", two[0], two[1]));
        Vec::from_iter(groups).join("-")
    }
}

impl FromStr for AuthorKey {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let key = PublicKey::from_base64(text)
            .ok()
            .filter(|key| key.algorithm() == KeyAlgorithm::Ed25519);
        key.map(|key| Self(key.to_base64())).ok_or_else(|| {
            ValueError::new(
                "this is not an author's key",
                "a key is 56 characters long, and begins with `RW`",
            )
        })
    }
}

impl TryFrom<String> for AuthorKey {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl From<AuthorKey> for String {
    fn from(key: AuthorKey) -> Self {
        key.0
    }
}

impl fmt::Display for AuthorKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signer {
    pub key: AuthorKey,
    /// Newest first. Each has named the one before it in this list as its successor, and the first has named `key`.
    pub predecessors: Vec<AuthorKey>,
}

impl Signer {
    /// Its key, and then its predecessors.
    pub fn lineage(&self) -> impl Iterator<Item = &AuthorKey> {
        [&self.key].into_iter().chain(&self.predecessors)
    }

    /// Whether it is `key`, or has succeeded it.
    pub fn speaks_for(&self, key: &AuthorKey) -> bool {
        self.lineage().any(|own| own == key)
    }
}

impl From<AuthorKey> for Signer {
    fn from(key: AuthorKey) -> Self {
        Self {
            key,
            predecessors: Vec::new(),
        }
    }
}
