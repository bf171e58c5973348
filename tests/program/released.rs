//! What was made with a release opens in this one. The files are in `tests/released`, and are never
//! made again: if a test here fails, the program is at fault.

use serde_json::json;

use crate::*;

/// Each release's folder, and a hash of all that is in it.
const RELEASES: [(&str, &str); 2] = [("1.0.0", "b6a1327af27d6018"), ("1.1.0", "afd46376d1128215")];

/// The replays in which a rule that has changed since mattered.
const CHANGED_BY_THE_RULES: [(&str, &str); 3] =
    [("1.0.0", "pair"), ("1.0.0", "serpent"), ("1.0.0", "valley")];

pub fn files_of(release: &str) -> Desk {
    let desk = Desk::with(&[]);
    desk.copy_in(&format!("tests/released/{release}"), ".");
    desk
}

fn each_release(test: impl Fn(Desk)) {
    for (release, _) in RELEASES {
        test(files_of(release));
    }
}

impl Desk {
    fn names_in(&self, folder: &str, ending: &str) -> Vec<String> {
        let files = self.path(folder).read_dir().unwrap();
        let names = files.filter_map(|file| {
            Some(
                file.unwrap()
                    .file_name()
                    .to_str()?
                    .strip_suffix(ending)?
                    .to_owned(),
            )
        });
        let names: Vec<_> = names.collect();
        assert!(!names.is_empty());
        names
    }

    /// The arguments that play with that release's own mods, the built-in ones too.
    fn own_mods(&self) -> String {
        let names = self.names_in("mods", ".zip");
        names
            .iter()
            .map(|name| format!(" --mod mods/{name}.zip"))
            .collect()
    }

    /// Whatever `name` has, `report` has too. The hash is no promise.
    #[track_caller]
    fn agrees(&self, name: &str, report: &Value) {
        let then: Value = serde_json::from_str(&self.read(name)).unwrap();
        for (field, value) in then
            .as_object()
            .unwrap()
            .iter()
            .filter(|(field, _)| *field != "hash")
        {
            assert!(
                holds(&report[field], value),
                "{name}: `{field}` was {value}, and is {}",
                report[field]
            );
        }
    }
}

/// Objects may gain fields.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(then)) => then.iter().all(|(field, then)| holds(&now[field], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn no_releases_files_have_changed() {
    for (release, hash) in RELEASES {
        let mut hasher = blake3::Hasher::new();
        for file in walkdir::WalkDir::new(checkout().join("tests/released").join(release))
            .sort_by_file_name()
        {
            let file = file.unwrap();
            if file.file_type().is_file() {
                hasher
                    .update(file.file_name().as_encoded_bytes())
                    .update(&std::fs::read(file.path()).unwrap());
            }
        }
        assert_eq!(
            &hasher.finalize().to_hex()[..16],
            hash,
            "put back the files of {release}"
        );
    }
}

#[test]
fn its_built_mods_still_pass_their_own_tests_and_proofs() {
    each_release(|desk| {
        // The larger games are played by their replays.
        for name in desk
            .names_in("mods", ".zip")
            .iter()
            .filter(|name| !["base", "keep", "serpent", "valley"].contains(&name.as_str()))
        {
            let zip = std::fs::File::open(desk.path(&format!("mods/{name}.zip"))).unwrap();
            zip::ZipArchive::new(zip)
                .unwrap()
                .extract(desk.path(name))
                .unwrap();
            let said = desk.run(&format!("mod test {name}")).succeeds();
            assert!(!said.out.contains("BLOCKED"), "{}", said.out);
            assert_eq!(
                desk.run(&format!("check mods/{name}.zip mods/base.zip"))
                    .succeeds()
                    .out,
                "no problems\n"
            );
        }
    });
}

#[test]
fn its_replays_play_to_their_end_and_those_of_the_first_room_as_they_did() {
    for (release, _) in RELEASES {
        let desk = files_of(release);
        for name in desk.names_in("replays", ".replay") {
            let said = desk.run(&format!(
                "replay replays/{name}.replay --json {}",
                desk.own_mods()
            ));
            assert!(!said.err.contains("different"), "{}", said.err);
            let (file, report) = (
                format!("replays/{name}.json"),
                serde_json::from_str(&said.out).unwrap(),
            );
            if CHANGED_BY_THE_RULES.contains(&(release, &name)) {
                let then: Value = serde_json::from_str(&desk.read(&file)).unwrap();
                assert!(
                    holds(
                        &report,
                        &json!({ "ticks": then["ticks"], "faults": then["faults"] })
                    ),
                    "{name}"
                );
                said.ends(
                    1,
                    &[
                        "differs from the recording at tick",
                        "the rules have changed",
                    ],
                );
            } else {
                said.succeeds();
                desk.agrees(&file, &report);
            }
        }
    }
}

#[test]
fn its_saves_go_on_as_they_did_and_lose_nothing_with_the_games_as_they_are_now() {
    each_release(|desk| {
        for name in desk.names_in("saves", ".save") {
            let file = format!("saves/{name}.save");
            let room = playthrough::Save::open(&desk.path(&file)).unwrap().room;
            let run = format!("run {room} --load {file} --safe --seconds 2");
            desk.agrees(
                &format!("saves/{name}.json"),
                &desk.json(&format!("{run} --mod mods/{name}.zip")),
            );
            let said = desk.run(&run).succeeds();
            assert!(
                !said.err.contains("left out") && !said.err.contains("afresh"),
                "{}",
                said.err
            );
        }
    });
}

#[test]
fn its_room_checks_takes_an_edit_that_changes_nothing_else_and_plays_its_script() {
    each_release(|desk| {
        assert_eq!(desk.run("check room.ron").succeeds().out, "no problems\n");
        desk.agrees(
            "room.json",
            &desk.json("run room.ron --script script.ron --safe --mod mods/base.zip"),
        );
        let before = desk.read("room.ron");
        desk.run("room set room.ron start yaw 15").succeeds();
        assert_eq!(
            desk.read("room.ron"),
            before.replacen("yaw: 0", "yaw: 15", 1)
        );
    });
}

#[test]
fn its_home_keeps_its_mods_settings_and_saves_and_its_profile_can_be_imported() {
    each_release(|desk| {
        let enabled = || {
            let listed = desk.json("mod list");
            let enabled = listed
                .as_array()
                .unwrap()
                .iter()
                .filter(|entry| entry["enabled"] == true);
            Value::from_iter(enabled.map(|entry| entry["id"].clone()))
        };
        let has_both = |ids: Value| {
            ["thorns", "waves"]
                .iter()
                .all(|id| ids.as_array().unwrap().contains(&json!(id)))
        };
        // On `hard`, the first wave has five.
        let husks = || {
            desk.json("run waves:arena --seconds 5.2")
                .to_string()
                .matches(r#""kind":"waves:husk""#)
                .count()
        };
        assert!(has_both(enabled()) && husks() == 5);
        desk.run("mod profile new bare").succeeds();
        assert!(!has_both(enabled()));
        desk.run("mod profile import profile.ron --name again")
            .succeeds();
        assert!(has_both(enabled()) && husks() == 5);

        let (home, problems) = (
            library::Home::within(&desk.path("home")),
            &mut content::Problems::default(),
        );
        assert_eq!(
            playthrough::Saves::of(&home, "base:first-room".as_ref())
                .offers(problems)
                .len(),
            1
        );
        #[cfg(feature = "view")]
        {
            let settings = view::stage::Preferences::open(Some(&home), problems)
                .settings()
                .clone();
            assert_eq!(
                (settings.invert, settings.brightness, settings.volumes.music),
                (true, 0.4, 0.5)
            );
            assert_ne!(settings.keys, Default::default());
        }
        assert_eq!(problems.iter().len(), 0);
    });
}

#[test]
fn storage_from_1_1_0_still_unlocks_what_it_did() {
    let report =
        files_of("1.1.0").json("run keep:gate --seconds 1 --storage home/data/storage/default.ron");
    assert_eq!(report["flags"], json!(["whirlwind"]));
}

#[test]
fn a_mod_can_be_installed_from_its_index() {
    each_release(|desk| {
        // The index that is named comes before the examples, so this is its zip or nothing.
        let install = "mod install stalker@1.0.0 --index mods";
        std::fs::rename(desk.path("mods/stalker.zip"), desk.path("away")).unwrap();
        desk.run(install).ends(1, &["stalker.zip"]);
        std::fs::rename(desk.path("away"), desk.path("mods/stalker.zip")).unwrap();
        desk.run(install).succeeds();
        desk.run("run stalker:den --seconds 1").succeeds();
    });
}

#[test]
fn the_source_of_a_mod_that_used_all_of_its_sdk_builds_with_this_one() {
    each_release(|desk| {
        desk.run("mod new prover").succeeds();
        desk.write("prover/src/lib.rs", &desk.read("prover.rs.txt"));
        desk.build("prover").succeeds();
    });
}
