//! Mods that are read from zips.

use crate::*;

const MANIFEST: &[u8] = br#"(id: "m", name: "", version: "1.0.0", api: "1.0")"#;
const KIND: &[u8] = br#"(name: "Post")"#;

/// The files that the game takes from it, or the first reason that it can't.
fn read(zip: &[u8]) -> Result<Vec<String>, String> {
    let (folder, mut problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let path = folder.path().join("Mod.ZIP");
    std::fs::write(&path, zip).unwrap();
    let package = problems.unless_errors(|problems| Library::default().add_path(&path, problems));
    package
        .map(|package| package.files.files.keys().cloned().collect())
        .ok_or_else(|| problems.first().message)
}

#[test]
fn a_zip_gives_the_same_mod_however_it_is_wrapped_and_whatever_else_it_holds() {
    for files in [
        &[("mod.ron", MANIFEST), ("kinds/post.ron", KIND)][..],
        &[
            ("m-main/mod.ron", MANIFEST),
            ("m-main/kinds/post.ron", KIND),
            ("m-main/tests/other/mod.ron", b""),
        ],
        &[
            ("a\\m\\mod.ron", MANIFEST),
            ("a\\m\\kinds\\post.ron", KIND),
            ("a\\m\\Thumbs.db", b""),
        ],
        &[
            ("__MACOSX/m/._mod.ron", b""),
            ("m/mod.ron", MANIFEST),
            ("m/kinds/._post.ron", b""),
            ("m/kinds/post.ron", KIND),
        ],
        &[
            ("./M/Mod.RON", MANIFEST),
            ("./M/Kinds/Post.ron", KIND),
            (".DS_Store", b""),
        ],
    ] {
        assert_eq!(read(&zipped(files)).unwrap(), ["kinds/post.ron", "mod.ron"]);
    }
}

#[test]
fn a_zip_that_is_no_one_mod_or_is_too_large_is_refused_with_the_cause() {
    let (whole, blanks) = (zipped(&[("mod.ron", MANIFEST)]), vec![b' '; (16 << 20) + 1]);
    let beside = |name| zipped(&[("mod.ron", MANIFEST), (name, b"")]);
    let mut twice = beside("mod.rom");
    for at in 0..twice.len() {
        if twice[at..].starts_with(b"mod.rom") {
            twice[at + 6] = b'n';
        }
    }
    let mut linked = ZipWriter::new_append(std::io::Cursor::new(whole.clone())).unwrap();
    linked
        .add_symlink("kinds/post.ron", "../notes", SimpleFileOptions::default())
        .unwrap();
    for (zip, cause) in [
        (whole[..whole.len() - 9].to_vec(), "as a zip"),
        (zipped(&[("readme.txt", b"")]), "has no `mod.ron`"),
        (zipped(&[("m.zip", &whole)]), "but has `m.zip`"),
        (
            zipped(&[("mod.ron", MANIFEST), ("Cargo.toml", b"")]),
            "sources, but not the `mod.wasm`",
        ),
        (
            zipped(&[("mod.ron", MANIFEST), ("notes", b""), ("NOTES", b"")]),
            "names that collide",
        ),
        (twice, "holds `mod.ron` twice"),
        (linked.finish().unwrap().into_inner(), "is a link"),
        (beside("../up.txt"), "leaves its folder"),
        (beside("kinds\\..\\..\\up.txt"), "leaves its folder"),
        (beside("/root.txt"), "leaves its folder"),
        (beside("C:\\root.txt"), "leaves its folder"),
        (
            zipped(&[("a/mod.ron", MANIFEST), ("b/mod.ron", MANIFEST)]),
            "holds two mods",
        ),
        (
            zipped(&[
                ("mod.ron", MANIFEST),
                ("kinds/post.ron", KIND),
                ("kinds\\post.ron", KIND),
            ]),
            "names that collide",
        ),
        (
            zipped(&[("mod.ron", MANIFEST), ("kinds/post.ron", &blanks)]),
            "larger than the limit of 16 MiB",
        ),
    ] {
        let reason = read(&zip).unwrap_err();
        assert!(reason.contains(cause), "{reason}");
    }
}

#[test]
fn a_version_that_is_typed_loosely_is_the_version_that_was_meant() {
    let player = Player::with_index(&[
        ("a v1.2", ""),
        ("b 3", r#"depends: { "a": " v1.2 " }"#),
        ("c 1.0-rc.1", ""),
    ]);
    player.installs("b c").unwrap();
    player.has("a 1.2.0, b 3.0.0, c 1.0.0-rc.1");
}

/// A zip of a manifest, which says that it is packed by `method`. So short a text deflates alike
/// by the methods 8 and 9.
fn packed_by(method: u8) -> Vec<u8> {
    let mut zip = zipped(&[("mod.ron", MANIFEST)]);
    let directory = zip
        .windows(4)
        .rposition(|four| four == b"PK\x01\x02")
        .unwrap();
    (zip[8], zip[directory + 10]) = (method, method);
    zip
}

#[test]
fn windows_deflate64_is_read_and_a_method_that_is_not_gets_the_true_cause() {
    assert_eq!(read(&packed_by(9)).unwrap(), ["mod.ron"]);
    let refusal = read(&packed_by(14)).unwrap_err();
    assert!(
        refusal.contains("can't unpack") && refusal.contains("ompression"),
        "{refusal}"
    );
}
