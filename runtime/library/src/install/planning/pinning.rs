//! An installed mod that is signed can be replaced only by its author.

use content::Problem;

use crate::install::fetching::candidate::Candidate;
use crate::install::installed_mods::{Entry, Hash};
use crate::signing::key::AuthorKey;

impl Entry {
    /// The key that it is pinned to. Going back to an unsigned version doesn't lose that.
    pub(crate) fn pin(&self) -> Option<&AuthorKey> {
        self.now
            .key
            .as_ref()
            .or_else(|| self.before.as_ref()?.key.as_ref())
    }

    pub(crate) fn check_pin(&self, offer: &Candidate) -> Result<(), Problem> {
        let (id, version, signer) = (&offer.terms.id, &offer.terms.version, offer.signer.as_ref());
        let Some(pin) = self
            .pin()
            .filter(|pin| !signer.is_some_and(|signer| signer.speaks_for(pin)))
        else {
            return Ok(());
        };
        let theirs = signer.map_or("is unsigned".into(), |signer| {
            format!("is signed by another key, {}", signer.key.fingerprint())
        });
        Err(Problem::error(format!(
            "`{id}` {version} from {} {theirs}, but your `{id}` is signed by the key {}",
            offer.source,
            pin.fingerprint()
        ))
        .help(format!(
            "it may be someone else's mod; to use it anyway, first run `nightfalls mod remove {id}`"
        )))
    }
}

/// The key to record for `offer`, whose files have this `hash`, in place of the `old` entry.
pub(super) fn key_for(
    offer: &Candidate,
    hash: &Hash,
    old: Option<&Entry>,
) -> Result<Option<AuthorKey>, Problem> {
    let mut releases = old
        .iter()
        .flat_map(|old| [&old.now].into_iter().chain(&old.before));
    match (
        old.map_or(Ok(()), |old| old.check_pin(offer)),
        releases.find(|release| release.hash == *hash),
    ) {
        (Ok(()), _) => Ok(offer.signer.as_ref().map(|signer| signer.key.clone())),
        // The very files that were installed before. Whoever offers them now gains no hold on the id.
        (Err(_), Some(known)) => Ok(known.key.clone()),
        (Err(problem), None) => Err(problem),
    }
}
