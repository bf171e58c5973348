//! Signed zips, and installed mods that are pinned to their authors' keys.

use super::*;

fn publishes_to_site(author: &Desk, version: &str, site: &Path) {
    author.set_version(version);
    author
        .run(&format!("mod pack hall --out {}/", site.display()))
        .succeeds();
    author
        .run(&format!("mod index {}", site.display()))
        .succeeds();
}

#[test]
fn minisign_verifies_what_pack_signs_even_after_a_change_of_key() {
    let author = Desk::of_an_author();
    author.run("mod pack hall").succeeds();
    assert!(!author.path("hall-1.0.0.zip.minisig").exists());
    let verifies = |key: &str| {
        let mut minisign = Command::new("minisign");
        minisign
            .args(["-Vm", "hall-1.0.0.zip", "-P", key])
            .current_dir(author.path(""));
        minisign
            .output()
            .expect("this test needs minisign")
            .status
            .success()
    };
    let [first, second] = ["new", "replace"].map(|how| {
        author.run(&format!("mod key {how}")).succeeds();
        author.run("mod pack hall").ends(0, &["signed by your key"]);
        assert!(verifies(&author.key()));
        author.key()
    });
    assert!(!verifies(&first));
    author.write_bytes(
        "hall-1.0.0.zip",
        &[author.bytes("hall-1.0.0.zip"), vec![0]].concat(),
    );
    assert!(!verifies(&second));
    Desk::with(&[])
        .run(&format!(
            "mod install {}",
            author.path("hall-1.0.0.zip").display()
        ))
        .ends(1, &["has been altered"]);
}

#[test]
fn an_unsigned_mod_installs_and_says_so() {
    let desk = Desk::of_an_author();
    desk.run("mod pack hall").succeeds();
    assert!(
        desk.run("mod install hall-1.0.0.zip")
            .succeeds()
            .out
            .contains("unsigned")
    );
    assert!(
        desk.run("mod list")
            .succeeds()
            .out
            .contains("Hall (unsigned)")
    );
}

#[test]
fn an_index_can_hand_over_a_successors_version_but_not_a_strangers_or_an_unsigned_one() {
    let [author, thief, nobody] = [(); 3].map(|()| Desk::of_an_author());
    let player = Desk::with(&[]);
    let site = player.path("site");
    let version = || {
        player
            .json("mod list")
            .as_array()
            .unwrap()
            .iter()
            .find(|listed| listed["id"] == "hall")
            .unwrap()["version"]
            .clone()
    };
    for desk in [&author, &thief] {
        desk.run("mod key new").succeeds();
    }
    publishes_to_site(&author, "1.0.0", &site);
    player.run("mod indexes add site").succeeds();
    assert!(
        player
            .run("mod install hall")
            .succeeds()
            .out
            .contains("signed by the key")
    );
    for (desk, number, reason) in [
        (&thief, "1.5.0", "is signed by another key"),
        (&nobody, "1.6.0", "is unsigned"),
    ] {
        publishes_to_site(desk, number, &site);
        player.run("mod update").ends(0, &[reason]);
        player
            .run(&format!("mod install hall@{number}"))
            .ends(1, &[reason, "mod remove hall"]);
        assert_eq!(version(), "1.0.0");
    }
    author.run("mod key replace").succeeds();
    publishes_to_site(&author, "1.1.0", &site);
    player.run("mod update").succeeds();
    assert_eq!(version(), "1.1.0");
}

#[cfg(unix)]
#[test]
fn a_key_is_private_comes_back_from_a_backup_and_is_never_written_over() {
    use std::os::unix::fs::PermissionsExt;
    let (old, new) = (Desk::with(&[("notes.txt", "mine")]), Desk::with(&[]));
    old.run("mod key").ends(1, &["no key yet"]);
    old.run("mod key new --name Ash").succeeds();
    old.run("mod key backup notes.txt")
        .ends(1, &["is there already"]);
    old.run("mod key backup copy.ron").succeeds();
    for name in ["copy.ron", "home/config/author.ron"] {
        assert_eq!(
            old.path(name).metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
    new.run("mod key new").succeeds();
    let displaced = new.key();
    new.write(
        "copy.ron",
        &format!("\u{feff}{}", old.read("copy.ron").replace('\n', "\r\n")),
    );
    new.run("mod key restore copy.ron")
        .ends(0, &["author-1.ron"]);
    assert_eq!(new.key(), old.key());
    new.run("mod key restore home/config/author-1.ron")
        .succeeds();
    assert_eq!(new.key(), displaced);
}
