//! What `mod new`, `test` and `pack` keep, refuse and leave out.

use crate::modding::TICK;
use crate::*;

impl Desk {
    fn names_in_zip(&self, name: &str) -> Vec<String> {
        let zip = zip::ZipArchive::new(std::fs::File::open(self.path(name)).unwrap()).unwrap();
        zip.file_names().map(String::from).collect()
    }

    /// With the home that [`Desk::build`] uses.
    fn as_builder(&self, arguments: &str) -> Said {
        Said::by((self.command(arguments)).env("NIGHTFALLS_HOME", env!("CARGO_TARGET_TMPDIR")))
    }
}

#[test]
fn a_new_mod_whose_id_is_taken_gets_a_warning_and_an_update_leaves_it_be() {
    let desk = Desk::with(&[]);
    assert_eq!(desk.run("mod new wisp --data").succeeds().err, "");
    desk.run("mod new thorns --data")
        .ends(0, &["`thorns` is taken", "the built-in examples"]);
    desk.run("mod install ./thorns").succeeds();
    let before = desk.json("mod list");
    desk.run("mod update").succeeds();
    assert_eq!(desk.json("mod list"), before);
    let preview = desk.run("mod install thorns@1 --dry-run").succeeds().out;
    assert!(
        preview.contains("in place of the `thorns` from /"),
        "{preview}"
    );
}

#[cfg(unix)]
#[test]
fn a_new_mod_that_cannot_be_written_whole_does_not_block_the_next_try() {
    // With the signal ignored, a write past the limit fails as on a full disk. Otherwise it kills.
    for (trap, is_killed) in [("trap '' XFSZ;", false), ("", true)] {
        let desk = Desk::with(&[]);
        let said = Said::by(
            Command::new("sh")
                .args([
                    "-c",
                    &format!("{trap} ulimit -c 0; ulimit -f 4; exec \"$0\" mod new wisp"),
                ])
                .arg(env!("CARGO_BIN_EXE_nightfalls"))
                .env("NIGHTFALLS_HOME", desk.path("home"))
                .current_dir(desk.path("")),
        );
        assert_eq!(said.code, (!is_killed).then_some(1), "{}", said.err);
        assert_eq!(desk.path("wisp").exists(), is_killed);
        desk.run("mod new wisp").succeeds();
        assert!(!desk.path("wisp/.nightfalls-new").exists());
    }
}

#[test]
fn a_zip_has_every_credit_and_licence_and_the_rest_is_named() {
    let desk = Desk::with(&[]);
    desk.run("mod new cave --data").succeeds();
    let kept = [
        "CREDITS.md",
        "ATTRIBUTION.txt",
        "COPYING",
        "models/License.txt",
        "sounds/pack/Read me - credits.pdf",
        "licenses/CC-BY-4.0.txt",
    ];
    for name in kept
        .iter()
        .chain(&["notes.txt", "art/knight.blend", "models/notice.blend"])
    {
        desk.write(&format!("cave/{name}"), "words");
    }
    desk.run("mod pack cave --out cave.zip").ends(
        0,
        &["left out of the zip: art/, models/notice.blend, notes.txt\n"],
    );
    let names = desk.names_in_zip("cave.zip");
    assert!(
        kept.iter().all(|name| names.contains(&(*name).into())),
        "{names:?}"
    );
    desk.run("mod install cave.zip").succeeds();
}

#[cfg(unix)]
#[test]
fn a_link_is_packed_only_if_it_stays_within_the_mod() {
    let desk = Desk::with(&[("secret", "hunter2")]);
    desk.run("mod new cave --data").succeeds();
    desk.write("cave/terms", "words");
    std::os::unix::fs::symlink("../secret", desk.path("cave/CREDITS.md")).unwrap();
    std::os::unix::fs::symlink("terms", desk.path("cave/LICENSE")).unwrap();
    desk.run("mod pack cave --out cave.zip")
        .ends(0, &["left out of the zip: CREDITS.md"]);
    assert!(desk.names_in_zip("cave.zip").contains(&"LICENSE".into()));
}

#[test]
fn a_mod_that_no_one_could_install_is_not_packed() {
    let desk = Desk::with(&[]);
    for id in ["base", "mine"] {
        let manifest = format!(r#"(id: "{id}", name: "", version: "2.0.0", api: "1.0")"#);
        desk.write("m/mod.ron", &manifest);
        desk.run("mod pack m --out m.zip")
            .ends(1, &["already has a mod called"]);
        assert!(!desk.path("m.zip").exists());
    }
    desk.run("mod pack m --built-in --out m.zip").succeeds();
}

#[test]
fn a_published_version_is_never_replaced_by_other_bytes() {
    let desk = Desk::with(&[]);
    for command in [
        "new cave --data",
        "pack cave --out site/",
        "index site",
        "pack cave --out site/",
    ] {
        desk.run(&format!("mod {command}")).succeeds();
    }
    let zip = || std::fs::read(desk.path("site/cave-0.1.0.zip")).unwrap();
    let published = zip();
    desk.write("cave/README.md", "Changed");
    for out in ["site/", "site/cave-0.1.0.zip", "site/other.zip"] {
        desk.run(&format!("mod pack cave --out {out}"))
            .ends(1, &["already lists `cave` 0.1.0", "raise the `version`"]);
    }
    desk.edit("cave/mod.ron", "0.1.0", "0.2.0");
    desk.run("mod pack cave --out site/cave-0.1.0.zip")
        .ends(1, &["another name"]);
    desk.run("mod pack cave --out site/").succeeds();
    assert!(zip() == published);
}

#[test]
fn a_strangers_build_script_runs_only_after_mod_build() {
    let desk = Desk::with(&[]);
    // The same path as one that this user did make.
    desk.as_builder("mod new gift").succeeds();
    std::fs::remove_dir_all(desk.path("gift")).unwrap();
    desk.run("mod new gift").succeeds();
    let script = r#"fn main() { std::fs::write("../ran", "").unwrap(); }"#;
    desk.write("gift/build.rs", script);
    for command in ["test", "pack"] {
        desk.as_builder(&format!("mod {command} gift"))
            .ends(1, &["outside the sandbox", "nightfalls mod build gift"]);
    }
    assert!(!desk.path("ran").exists());
    desk.build("gift").succeeds();
    assert!(desk.path("ran").exists());

    // A script that names no files may have read any.
    desk.write("gift/numbers.txt", "1");
    desk.build("gift").succeeds();
    desk.write("gift/numbers.txt", "2");
    desk.run("check gift")
        .ends(0, &["has changed since it was built"]);
    desk.as_builder("mod test gift").succeeds();
    assert_eq!(desk.run("check gift").succeeds().out, "no problems\n");
}

#[test]
fn a_zip_has_code_that_was_built_from_the_files_it_includes_as_they_are_now() {
    let desk = Desk::with(&[("shared words.txt", "1")]);
    desk.as_builder("mod new wisp").succeeds();
    let publish =
        r#"mod_api::run::publish("n", include_str!("../../shared words.txt").len() as f64);"#;
    desk.edit("wisp/src/lib.rs", TICK, &format!("{TICK} {publish}"));
    for text in ["1", "123"] {
        desk.write("shared words.txt", text);
        // As when it is unpacked from an archive.
        let file = std::fs::File::options()
            .write(true)
            .open(desk.path("shared words.txt"));
        file.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        desk.as_builder("mod pack wisp --out wisp.zip").succeeds();
        let report = desk.json("run base:first-room --mod wisp.zip --seconds 0.1");
        assert_eq!(report["values"]["wisp:n"], text.len());
    }
    let code = std::fs::read(desk.path("wisp/mod.wasm")).unwrap();
    assert!(!String::from_utf8_lossy(&code).contains(desk.path("").to_str().unwrap()));
}

#[test]
fn code_in_c_is_stale_once_a_header_outside_its_sources_changes() {
    let desk = Desk::with(&[("shrine/tuning.h", "#define RATE 1\n")]);
    desk.copy_in("examples/mods/shrine", "shrine");
    desk.write(
        "shrine/src/more.c",
        "#include \"../tuning.h\"\nint rate = RATE;\n",
    );
    desk.build("shrine").succeeds();
    assert_eq!(desk.run("check shrine").succeeds().out, "no problems\n");
    desk.write("shrine/tuning.h", "#define RATE 2\n");
    desk.run("mod install shrine")
        .ends(0, &["has changed since it was built"]);
}
