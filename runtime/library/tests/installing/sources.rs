//! A mod is updated only from where it came from.

use crate::*;

impl Player {
    /// Publishes a release by "Stranger" in a second index, and adds that to the player's.
    fn meets_stranger(&self, release: &str) {
        let folder = self.path("other");
        std::fs::create_dir_all(&folder).unwrap();
        let zip = zip_of(release, r#"authors: ["Stranger"]"#, &[]);
        std::fs::write(folder.join(format!("{release}.zip")), zip).unwrap();
        library::write_index(&folder, &mut Problems::default()).unwrap();
        self.does(|installer, problems| installer.add_index(folder.to_str()?, problems).map(drop))
            .unwrap();
    }

    /// The preview of a plan, and its warnings.
    fn previews(&self, plan: impl FnOnce(&mut Installer, &mut Problems) -> Option<Plan>) -> String {
        let mut text = String::new();
        self.does(|installer, problems| {
            let changes = plan(installer, problems)?.changes;
            let lines = changes.iter().flat_map(|change| change.describe());
            text = lines
                .map(|line| content::english(&line) + "\n")
                .collect::<String>()
                + &said(problems);
            Some(())
        })
        .unwrap();
        text
    }

    /// Makes the ledger as release 1.0.0 left it.
    fn forgets_indexes(&self) {
        let file = self.path("data/mods/installed.ron");
        let text = std::fs::read_to_string(&file).unwrap();
        let lines = text
            .lines()
            .map(|line| match line.contains("Some(\"index+") {
                true => "source: None,",
                false => line,
            });
        std::fs::write(file, lines.collect::<Vec<_>>().join("\n")).unwrap();
    }
}

#[test]
fn an_own_mod_is_not_replaced_by_the_example_that_has_its_id() {
    let player = Player::with_index(&[]);
    let zip = player.path("own.zip");
    std::fs::write(&zip, zip_of("thorns 0.1.0", "", &[])).unwrap();
    player.installs(zip.to_str().unwrap()).unwrap();
    player.updates().unwrap();
    player.has("thorns 0.1.0");
    std::fs::remove_file(zip).unwrap();
    player.updates().unwrap();
    player.has("thorns 0.1.0");
}

#[test]
fn a_higher_version_in_another_index_is_told_of_and_passed_over() {
    let player = Player::with_index(&[("a 1.0.0", "")]);
    player.installs("a").unwrap();
    player.meets_stranger("a 9.0.0");
    player.publish("a 1.1.0", "", &[]);
    let told = player.previews(|installer, problems| installer.plan_update(&[], problems));
    assert!(
        told.contains("`a` 9.0.0 in the index") && told.contains("is skipped"),
        "{told}"
    );
    player.updates().unwrap();
    player.has("a 1.1.0");
    player.installs("a").unwrap();
    player.has("a 1.1.0");
}

#[test]
fn a_dependency_does_not_swap_an_installed_mod_for_a_strangers() {
    let player = Player::with_index(&[("a 1.0.0", ""), ("app 1.0.0", r#"depends: { "a": "9" }"#)]);
    player.installs("a").unwrap();
    player.meets_stranger("a 9.0.0");
    is_refused(
        player.installs("app"),
        &["is available only as 1.0.0", "is skipped"],
    );
    player.has("a 1.0.0");
}

#[test]
fn an_explicit_install_changes_source_and_its_preview_names_both_sources_and_authors() {
    let player = Player::with_index(&[("a 1.0.0", r#"authors: ["Maker"]"#)]);
    player.installs("a").unwrap();
    player.meets_stranger("a 9.0.0");
    let [own, other] = ["index", "other"].map(|name| player.path(name).display().to_string());
    let by_version = player.previews(|i, problems| i.plan_install(&words("a@9"), problems));
    let by_index = player.previews(|installer, problems| {
        installer.extra_indexes = vec![other.clone()];
        installer.plan_install(&words("a"), problems)
    });
    for preview in [by_version, by_index] {
        assert!(
            preview.contains(&format!("from the index {other}, by Stranger")),
            "{preview}"
        );
        let replaced = format!("in place of the `a` from the index {own}, by Maker");
        assert!(preview.contains(&replaced), "{preview}");
    }
    player.installs("a@9").unwrap();
    player.publish("a 10.0.0", "", &[]);
    player.meets_stranger("a 9.1.0");
    player.updates().unwrap();
    player.has("a 9.1.0");
}

#[test]
fn a_mod_with_no_recorded_index_follows_the_one_that_lists_its_very_files() {
    let player = Player::with_index(&[]);
    player.meets_stranger("a 1.0.0");
    player.installs("a").unwrap();
    player.forgets_indexes();
    // The first index has the same version, with other files.
    player.publish("a 1.0.0", "", &[]);
    player.publish("a 5.0.0", "", &[]);
    let zip = zip_of("a 1.2.0", "", &[]);
    std::fs::write(player.path("other/new.zip"), zip).unwrap();
    library::write_index(&player.path("other"), &mut Problems::default()).unwrap();
    player.updates().unwrap();
    player.has("a 1.2.0");
}

#[test]
fn one_that_no_index_lists_is_updated_only_by_an_explicit_install() {
    let player = Player::with_index(&[("a 1.0.0", "")]);
    player.installs("a").unwrap();
    player.forgets_indexes();
    std::fs::remove_file(player.path("index/a 1.0.0.zip")).unwrap();
    player.publish("a 2.0.0", "", &[]);
    let told = player.previews(|installer, problems| installer.plan_update(&[], problems));
    assert!(told.contains("nightfalls mod install a"), "{told}");
    player.updates().unwrap();
    player.has("a 1.0.0");
    player.installs("a").unwrap();
    player.has("a 2.0.0");
}

#[test]
fn a_new_index_that_mirrors_an_unrecorded_mod_does_not_get_it() {
    let player = Player::with_index(&[]);
    player.installs("thorns").unwrap();
    player.forgets_indexes();
    let installed = player.folders_of("thorns").remove(0);
    let files = Vec::from_iter(
        library::listing(&installed, &mut Problems::default())
            .into_iter()
            .map(|(name, _)| (std::fs::read(installed.join(&name)).unwrap(), name)),
    );
    let files = Vec::from_iter(files.iter().map(|(bytes, name)| (&**name, &**bytes)));
    std::fs::create_dir(player.path("other")).unwrap();
    std::fs::write(player.path("other/copy.zip"), zipped(&files)).unwrap();
    player.meets_stranger("thorns 9.0.0");
    player.updates().unwrap();
    player.has("thorns 1.0.0");
}

#[test]
fn a_profiles_file_cannot_give_an_installed_mod_another_source() {
    let player = Player::with_index(&[("a 1.0.0", "")]);
    player.installs("a").unwrap();
    let file = player.path("profile.ron");
    (player.does(|installer, problems| problems.note(installer.export_profile(&file)))).unwrap();
    let text = std::fs::read_to_string(&file).unwrap();
    let forged = text.replace(
        "source: None",
        r#"source: Some("http://127.0.0.1:9/a.zip")"#,
    );
    assert_ne!(text, forged);
    std::fs::write(&file, forged).unwrap();
    (player.applies(|i, problems| i.plan_import(&file, Some("theirs"), problems))).unwrap();
    player.publish("a 1.1.0", "", &[]);
    player.updates().unwrap();
    player.has("a 1.1.0");
}
