//! The six characters that a host reads out. They are a digest of the host's public key, so they
//! both name the room and prove who its host is.

use std::fmt;
use std::str::FromStr;

use argon2::Argon2;

use super::encryption::PublicKey;

const LENGTH: usize = 6;
const ALPHABET: &[u8] = b"23456789ACDEFHJKMNPQRTVWXY";
/// Each is left out of the alphabet, and read as the one that it looks like.
const LOOK_ALIKES: [(char, char); 5] = [('Z', '2'), ('S', '5'), ('G', '6'), ('B', '8'), ('U', 'V')];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// A code has only 28 bits, so the digest is a password hash: trying keys until one fits a
    /// code would take months of a processor's time.
    pub(crate) fn of(key: &PublicKey) -> Self {
        let mut digest = [0; 8];
        Argon2::default()
            .hash_password_into(key, b"Night Falls co-op code", &mut digest)
            .expect("the lengths are within Argon2's limits");
        let (number, base) = (u64::from_le_bytes(digest), ALPHABET.len() as u64);
        let digits = (0..LENGTH as u32).map(|place| number / base.pow(place) % base);
        Self(
            digits
                .map(|digit| char::from(ALPHABET[digit as usize]))
                .collect(),
        )
    }

    /// The name of its room's channel on a relay.
    pub fn channel(&self) -> String {
        format!("nightfalls-{self}")
    }
}

impl FromStr for Code {
    type Err = String;

    /// In either case, and with any spaces or hyphens.
    fn from_str(typed: &str) -> Result<Self, String> {
        let signs = typed
            .chars()
            .filter(|sign| !sign.is_whitespace() && *sign != '-');
        let meant = signs.map(|sign| {
            let sign = sign.to_ascii_uppercase();
            LOOK_ALIKES
                .iter()
                .find(|(like, _)| *like == sign)
                .map_or(sign, |(_, meant)| *meant)
        });
        let code: String = meant.collect();
        let stranger = code
            .chars()
            .find(|sign| !u8::try_from(*sign).is_ok_and(|byte| ALPHABET.contains(&byte)));
        match (code.chars().count(), stranger) {
            (LENGTH, None) => Ok(Self(code)),
            (LENGTH, Some(sign)) => Err(format!(
                "no code has {sign:?} in it; ask the host to read it out again"
            )),
            (count, _) => Err(format!(
                "a code has {LENGTH} characters, and this has {count}"
            )),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
