//! Mods that are read from zips.
#![cfg(test)]

use std::io::Write;

use content::Problems;
use library::Library;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const MANIFEST: &[u8] = br#"(id: "m", name: "", version: "1.0.0", api: "1.0")"#;
const KIND: &[u8] = br#"(name: "Post")"#;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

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
    ] {
        assert_eq!(read(&zipped(files)).unwrap(), ["kinds/post.ron", "mod.ron"]);
    }
}

#[test]
fn a_zip_that_is_no_one_mod_or_is_too_large_is_refused_with_the_cause() {
    let (whole, blanks) = (zipped(&[("mod.ron", MANIFEST)]), vec![b' '; (16 << 20) + 1]);
    for (zip, cause) in [
        (whole[..whole.len() - 9].to_vec(), "as a zip"),
        (zipped(&[("readme.txt", b"")]), "has no `mod.ron`"),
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
            "is there twice",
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
