//! Dependencies, optional ones and conflicts; updates and rollbacks; profiles.

use crate::*;

#[test]
fn dependencies_come_too_in_the_newest_versions_that_fit_and_load_first() {
    let player = Player::with_index(&[
        (
            "app 1.0.0",
            r#"depends: { "zed": "1", "lib": "*" }, optional: { "extra": "1" }"#,
        ),
        ("zed 1.0.0", ""),
        ("zed 1.4.0", r#"depends: { "lib": "<3" }"#),
        ("zed 1.5.0", r#"depends: { "gone": "1" }"#),
        ("zed 2.0.0", ""),
        ("lib 2.0.0", ""),
        ("lib 2.1.0-beta", ""),
        ("lib 3.0.0", r#"conflicts: { "app": "*" }"#),
        ("extra 1.0.0", ""),
        ("extra 2.0.0", ""),
    ]);
    player.installs("app").unwrap();
    player.has("lib 2.0.0, zed 1.4.0, app 1.0.0");
    player.installs("EXTRA").unwrap();
    player.has("extra 1.0.0, lib 2.0.0, zed 1.4.0, app 1.0.0");
}

#[test]
fn what_cannot_be_solved_is_said_in_sentences_and_changes_nothing() {
    let player = Player::with_index(&[
        ("old 1.0.0", ""),
        ("keen 1.0.0", r#"depends: { "old": "2" }"#),
        ("lost 1.0.0", r#"depends: { "gone": "1" }"#),
        ("foe 1.0.0", r#"conflicts: { "old": "1" }"#),
        ("picky 1.0.0", r#"optional: { "old": "3" }"#),
        ("ahead 1.0.0", r#"depends: { "base": "9" }"#),
        ("hen 1.0.0", r#"depends: { "egg": "1" }"#),
        ("egg 1.0.0", r#"depends: { "hen": "1" }"#),
        ("base 2.0.0", ""),
    ]);
    player.installs("old").unwrap();
    for (source, reasons) in [
        (
            "keen",
            &[
                "`keen` 1.0.0 needs `old` ^2",
                "`old` is in use, and is available only as 1.0.0",
            ][..],
        ),
        (
            "lost",
            &["`lost` 1.0.0 needs `gone` ^1", "`gone` is missing"],
        ),
        ("foe", &["`foe` 1.0.0 conflicts with `old` ^1"]),
        ("picky", &["`picky` 1.0.0 works only with `old` ^3"]),
        ("ahead", &["needs `base` ^9"]),
        ("hen", &["go round in a circle"]),
        ("base", &["the game already has a mod called `base`"]),
        ("old@4", &["`old` ^4 was asked for"]),
        ("pickey", &["did you mean `picky`?"]),
    ] {
        is_refused(player.installs(source), reasons);
        player.has("old 1.0.0");
    }
    assert_eq!(player.folders_of("hen").len(), 0);
}

#[test]
fn an_update_goes_as_far_as_others_allow_and_a_rollback_undoes_it() {
    let player = Player::with_index(&[
        ("lib 1.0.0", ""),
        ("app 1.0.0", r#"depends: { "lib": "1" }"#),
    ]);
    player.installs("app").unwrap();
    let rolls_back = |id: &str| {
        player.applies(|installer, problems| installer.plan_rollback(&words(id), problems))
    };
    is_refused(rolls_back("lib"), &["no earlier version"]);
    for release in ["lib 1.1.0", "lib 2.0.0"] {
        player.publish(release, "", &[]);
    }
    player.installs("filler").unwrap();
    player.has("filler 0.0.1, lib 1.0.0, app 1.0.0");
    player.updates().unwrap();
    player.has("filler 0.0.1, lib 1.1.0, app 1.0.0");
    for version in ["1.0.0", "1.1.0"] {
        rolls_back("lib").unwrap();
        player.has(&format!("filler 0.0.1, lib {version}, app 1.0.0"));
    }

    player.publish("app 2.0.0", r#"depends: { "lib": "2" }"#, &[]);
    player.updates().unwrap();
    player.has("filler 0.0.1, lib 2.0.0, app 2.0.0");
    is_refused(rolls_back("lib"), &["`app` 2.0.0 needs `lib` ^2"]);
    assert_eq!(
        player.folders_of("lib").len(),
        2,
        "only the version before is kept"
    );
    rolls_back("lib app").unwrap();
    player.has("filler 0.0.1, lib 1.1.0, app 1.0.0");
}

#[test]
fn what_is_asked_for_comes_in_its_newest_version_whatever_its_name() {
    for id in ["aaa", "zed"] {
        let [old, new] = [1, 2].map(|major| {
            (
                format!("{id} {major}.0.0"),
                format!(r#"depends: {{ "lib": "{major}" }}"#),
            )
        });
        let player = Player::with_index(&[
            ("lib 1.0.0", ""),
            ("lib 1.0.5", ""),
            ("lib 2.0.0", ""),
            (&old.0, &old.1),
            (&new.0, &new.1),
        ]);
        player.installs("lib@v1.0.0").unwrap();
        player.has("lib 1.0.0");
        player.installs(id).unwrap();
        player.has(&format!("lib 2.0.0, {id} 2.0.0"));
    }
}

#[test]
fn an_update_that_would_break_another_mod_is_refused_unless_it_says_what_it_renamed() {
    let player = Player::with_index(&[]);
    let kind = |was: &str| {
        format!(
            r#"(name: "", {was} props: {{ "health": (type: Number(1, 9), default: 1, was: ["hp"]) }})"#
        )
    };
    player.publish("lib 1.0.0", "", &[("kinds/ogre.ron", &kind(""))]);
    player.publish(
        "app 1.0.0",
        r#"depends: { "lib": "1" }"#,
        &[(
            "kinds/king.ron",
            r#"(like: "lib:ogre", name: "", props: { "hp": 2 })"#,
        )],
    );
    player.installs("app").unwrap();
    player.publish("lib 1.1.0", "", &[("kinds/brute.ron", &kind(""))]);
    is_refused(
        player.updates(),
        &["there is no kind `lib:ogre`", "`app` couldn't run"],
    );
    player.has("lib 1.0.0, app 1.0.0");
    player.publish(
        "lib 1.2.0",
        "",
        &[("kinds/brute.ron", &kind(r#"was: ["ogre"],"#))],
    );
    player.updates().unwrap();
    player.has("lib 1.2.0, app 1.0.0");
}

#[test]
fn a_mod_that_others_need_stays_and_enabling_one_enables_what_it_needs() {
    let needs = r#"depends: { "lib": "1" }"#;
    let player = Player::with_index(&[("lib 1.0.0", ""), ("a 1.0.0", needs), ("b 1.0.0", needs)]);
    player.installs("a b").unwrap();
    let removes =
        |ids| player.does(|installer, problems| problems.note(installer.remove(&words(ids))));
    let disables =
        |ids| player.does(|installer, problems| problems.note(installer.disable(&words(ids))));
    is_refused(removes("lib"), &["needed by `a`, `b`"]);
    is_refused(disables("lib a"), &["needed by `b`"]);
    is_refused(removes("base"), &["built in"]);
    is_refused(removes("lbi"), &["did you mean `lib`?"]);
    disables("lib a b").unwrap();
    player.has("");
    player
        .applies(|installer, problems| installer.plan_enable(&words("b"), problems))
        .unwrap();
    player.has("lib 1.0.0, b 1.0.0");
    removes("a b lib").unwrap();
    assert_eq!(player.folders_of("lib").len(), 0);
}

#[test]
fn a_profile_carries_exact_mods_to_another_home_or_says_which_cannot_be_had() {
    let mods = [
        ("lib 1.0.0", ""),
        ("app 1.0.0", r#"depends: { "lib": "1" }"#),
    ];
    let (player, friend) = (Player::with_index(&mods), Player::with_index(&mods));
    player.installs("app").unwrap();
    let file = player.path("set.ron");
    player
        .does(|installer, problems| problems.note(installer.export_profile(&file)))
        .unwrap();
    let imports =
        |name| friend.applies(|installer, problems| installer.plan_import(&file, name, problems));

    friend.publish("lib 1.9.0", "", &[]);
    friend.installs("filler").unwrap();
    is_refused(imports(None), &["already a profile `default`"]);
    friend.publish("lib 1.0.0", r#"description: "Not the same""#, &[]);
    is_refused(
        imports(Some("theirs")),
        &["`lib` 1.0.0 can't be had", "another hash"],
    );
    friend.has("filler 0.0.1");
    friend.publish("lib 1.0.0", "", &[]);
    imports(Some("theirs")).unwrap();
    friend.has("lib 1.0.0, app 1.0.0");

    friend
        .does(|installer, problems| {
            problems.note(
                installer
                    .new_profile("copy", true)
                    .and_then(|()| installer.delete_profile("theirs")),
            )
        })
        .unwrap();
    friend.has("lib 1.0.0, app 1.0.0");
    friend
        .does(|installer, problems| problems.note(installer.use_profile("default")))
        .unwrap();
    friend.has("filler 0.0.1");
}
