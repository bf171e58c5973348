//! The keep's mod.

use crate::*;

#[test]
fn it_has_no_problems_or_lints_and_passes_its_own_tests() {
    examples::assert_sound_and_passes_its_own_tests(&checkout().join("mods/keep"));
}

#[test]
fn its_manifest_says_which_room_is_first() {
    let library = library(&[]);
    let keep = library.package(&"keep".parse().unwrap()).unwrap();
    assert_eq!(
        Vec::from_iter(keep.room_names()),
        ["gate", "cistern", "hall", "ramparts", "summit"]
    );
}
