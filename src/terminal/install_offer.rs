//! Offering, at a terminal, to install the mods that a room needs.

use std::io::IsTerminal;

use content::Problems;

use super::printing;
use crate::arguments::mods;
use crate::commands::mods::managing::{InstallOptions, Managing};

/// If `room` lists mods that aren't at hand, and there is someone to ask, offers to install them.
/// Whatever comes of that, opening the room then says what it still lacks.
pub fn offer_what_is_lacking(room: &std::path::Path, mods: &mods::Mods) {
    if mods.safe || !std::io::stdin().is_terminal() {
        return;
    }
    let library = mods.library(&mut Problems::ignored()).0;
    let listed = library
        .room(room, &mut Problems::ignored())
        .map(|room| library.lacking_for(&room));
    // `mod:room` can't be read until its mod is there.
    let owner = room
        .to_str()
        .filter(|_| !library::Library::names_a_file(room))
        .and_then(|name| name.split_once(':'));
    let owner = owner.filter(|(id, _)| id.parse().is_ok_and(|id| library.package(&id).is_none()));
    let sources = listed.unwrap_or_else(|| Vec::from_iter(owner.map(|(id, _)| format!("{id}@*"))));
    if !sources.is_empty() {
        printing::aside(format!("This room needs {}.", sources.join(", ")));
        let (how, problems) = (InstallOptions::default(), &mut Problems::default());
        Managing::Install { sources, how }.run(problems);
        printing::problems(problems);
    }
}
