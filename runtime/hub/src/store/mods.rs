//! Adding a version, and withdrawing one.

use std::path::Path;

use content::{Problem, Problems};
use library::hub_api::{Published, Withdrawal};
use library::{Listing, Signature, Signer, unwritable};

use super::{Store, ledger};
use crate::refusal::Refusal;
use crate::vetting::VettedMod;

const MOST_VERSIONS: usize = 200;

pub(super) fn write(file: &Path, bytes: &[u8]) -> Result<(), Problem> {
    content::write_file(file, bytes).map_err(|error| unwritable(file, error))
}

impl Store {
    /// Takes in an entry that `mod index` wrote, unless it knows that version.
    pub(super) fn adopt(&mut self, listing: Listing, problems: &mut Problems) -> Option<()> {
        let (id, version) = (listing.terms.id.clone(), &listing.terms.version);
        let known = self.mods.get(&id);
        if known.is_some_and(|stored| {
            stored
                .versions
                .iter()
                .any(|known| known.listing.terms.version == *version)
        }) {
            return Some(());
        }
        let mut stored = known.cloned().unwrap_or_default();
        let zip = library::read_listed_zip(&self.folder, &listing.file, problems)?;
        if !zip.listing.is_of_the_same_zip(&listing) {
            let problem = Problem::error(format!(
                "`{}` is not the zip that the index lists",
                listing.file
            ));
            return problems.note(Err(
                problem.help("run `nightfalls mod index` on the folder first")
            ));
        }
        let mut fresh = zip.listing;
        fresh.picture = listing.picture;
        if !listing.blurb.published.is_empty() {
            fresh.blurb.published = listing.blurb.published;
        }
        problems.note(ledger::write(&self.about_file(&fresh), &zip.about))?;
        stored.owner = fresh.key.clone().or(stored.owner);
        stored.add(fresh);
        problems.note(self.write_mod(&id, stored))
    }

    pub(crate) fn publish(
        &mut self,
        zip: &[u8],
        vetted: VettedMod,
        signer: &Signer,
    ) -> Result<Published, Refusal> {
        let _turn = self.begin_change_by(signer)?;
        let VettedMod {
            listing,
            about,
            picture,
            proofs,
        } = vetted;
        let (id, version) = (listing.terms.id.clone(), listing.terms.version.clone());
        let mut stored = match self.mods.get(&id) {
            Some(stored) if stored.is_removed => return Err(Refusal::Removed(id)),
            Some(stored) if !stored.is_owned_by(signer) => return Err(Refusal::SomeoneElses(id)),
            known => known.cloned().unwrap_or_default(),
        };
        // Some file systems don't tell capitals from small letters.
        let same = stored.versions.iter().find(|known| {
            known.listing.terms.version.cmp_precedence(&version).is_eq()
                || known.listing.file.eq_ignore_ascii_case(&listing.file)
        });
        let is_new = match same {
            Some(known) if known.is_withdrawn || !known.listing.is_of_the_same_zip(&listing) => {
                return Err(Refusal::VersionExists(id, version));
            }
            None if stored.versions.len() >= MOST_VERSIONS => {
                return Err(Refusal::Invalid(format!(
                    "`{id}` has {MOST_VERSIONS} versions, which is as many as a hub keeps"
                )));
            }
            known => known.is_none(),
        };
        let before = self.mods.get(&id).cloned();
        if is_new {
            let file = self.folder.join(&listing.file);
            let signature = listing
                .signature
                .iter()
                .map(|signature| (Signature::beside(&file), signature.text().as_bytes()));
            let picture = listing
                .picture
                .iter()
                .zip(&picture)
                .map(|(name, png)| (self.folder.join(name), &png[..]));
            for (file, bytes) in signature.chain(picture).chain([(file.clone(), zip)]) {
                self.set_aside(&file)?;
                write(&file, bytes)?;
            }
            ledger::write(&self.about_file(&listing), &about)?;
            self.enter_proofs(&listing, proofs)?;
            stored.add(listing);
        }
        stored.owner = Some(signer.key.clone());
        self.write_mod(&id, stored)?;
        if let Err(problem) = self.write_public_files(std::slice::from_ref(&id)) {
            // As when the index is full: the hub must go on being able to write it.
            self.write_mod(
                &id,
                before.unwrap_or(ledger::StoredMod {
                    owner: Some(signer.key.clone()),
                    ..Default::default()
                }),
            )?;
            _ = self.write_public_files(&[id]);
            return Err(problem.into());
        }
        self.note_succession(signer)?;
        Ok(Published {
            id,
            version,
            is_new,
        })
    }

    pub(crate) fn withdraw(
        &mut self,
        Withdrawal { hub, id, version }: Withdrawal,
        signer: &Signer,
    ) -> Result<(), Refusal> {
        let _turn = self.begin_change_by(signer)?;
        if hub != self.state.id {
            return Err(Refusal::Malformed(
                "that withdrawal was meant for another hub".into(),
            ));
        }
        let unknown = || Refusal::NotFound(format!("`{id}` {version}"));
        let mut stored = self.mods.get(&id).cloned().ok_or_else(unknown)?;
        if !stored.is_owned_by(signer) {
            return Err(Refusal::SomeoneElses(id));
        }
        let known = stored
            .versions
            .iter_mut()
            .find(|known| known.listing.terms.version == version);
        known.ok_or_else(unknown)?.is_withdrawn = true;
        self.write_mod(&id, stored)?;
        self.write_public_files(&[id])?;
        Ok(self.note_succession(signer)?)
    }
}
