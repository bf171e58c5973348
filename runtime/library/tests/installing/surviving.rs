//! Kills, races and damage.

use std::cell::Cell;
use std::process::Command;

use crate::*;

const NEEDS_LIB: &str = r#"depends: { "lib": "*" }"#;

/// It runs itself again as the process to be killed, with the home and the step in `DOOMED`.
#[test]
fn a_kill_at_each_step_of_an_update_leaves_the_old_mods_or_the_new_whole() {
    if let Ok(doomed) = std::env::var("DOOMED") {
        let (steps, root) = doomed.split_once(' ').unwrap();
        let left = Cell::new(steps.parse::<u32>().unwrap());
        let tell = |_: Stage| {
            left.set(
                left.get()
                    .checked_sub(1)
                    .unwrap_or_else(|| std::process::exit(137)),
            )
        };
        let update = |installer: &mut Installer, problems: &mut Problems| {
            let plan = installer.plan_update(&[], problems)?;
            problems.note(installer.apply(plan))
        };
        return sitting(root.as_ref(), patient(&tell), update).unwrap();
    }
    let mut seen = Vec::new();
    for step in 0.. {
        let player = Player::with_index(&[("lib 1.0.0", ""), ("app 1.0.0", NEEDS_LIB)]);
        player.installs("app").unwrap();
        player.publish("lib 2.0.0", "", &[("kinds/new.ron", r#"(name: "")"#)]);
        player.publish("app 2.0.0", r#"depends: { "lib": "2" }"#, &[]);
        let mut child = Command::new(std::env::current_exe().unwrap());
        child
            .arg("a_kill_at_each_step")
            .env("DOOMED", format!("{step} {}", player.0.path().display()));
        let code = child.output().unwrap().status.code();
        let (mods, warnings) = player.starts();
        assert_eq!(warnings, "");
        seen.push(mods);
        player.updates().unwrap();
        player.has("lib 2.0.0, app 2.0.0");
        if code != Some(137) {
            assert_eq!(code, Some(0));
            break;
        }
    }
    // Checking, staging and shelving each of two, and the switch; then the sweep, and no kill.
    assert_eq!(
        seen,
        [
            &["lib 1.0.0, app 1.0.0"; 7][..],
            &["lib 2.0.0, app 2.0.0"; 2]
        ]
        .concat()
    );
}

#[test]
fn installs_at_once_all_take_effect() {
    let names = ["a 1.0.0", "b 1.0.0", "c 1.0.0", "d 1.0.0"];
    let player = Player::with_index(
        &[
            &names.map(|name| (name, NEEDS_LIB))[..],
            &[("lib 1.0.0", "")],
        ]
        .concat(),
    );
    let player = &player;
    std::thread::scope(|scope| {
        names
            .iter()
            .for_each(|name| _ = scope.spawn(move || player.installs(&name[..1]).unwrap()))
    });
    player.has(&format!("lib 1.0.0, {}", names.join(", ")));
}

#[test]
fn a_plan_that_something_else_has_overtaken_is_not_applied() {
    let (player, mut stale) = (Player::with_index(&[("a 1.0.0", "")]), None);
    player
        .does(|installer, problems| {
            installer
                .plan_install(&words("a"), problems)
                .map(|plan| stale = Some(plan))
        })
        .unwrap();
    player.installs("filler").unwrap();
    is_refused(player.applies(|_, _| stale), &["has changed since"]);
    player.has("filler 0.0.1");
}

#[test]
fn a_damaged_mod_takes_out_only_what_needs_it_and_installing_it_again_mends_that() {
    let player = Player::with_index(&[
        ("lib 1.0.0", ""),
        ("app 1.0.0", NEEDS_LIB),
        ("other 1.0.0", ""),
    ]);
    player.installs("app filler").unwrap();
    std::fs::write(
        player.folders_of("lib")[0].join("mod.ron"),
        "(id: \"lib\", na",
    )
    .unwrap();
    let (mods, warnings) = player.starts();
    assert_eq!(mods, "filler 0.0.1");
    assert!(
        warnings.contains("`lib` is left out: its files") && warnings.contains("`app` is left out"),
        "{warnings}"
    );
    player.installs("other").unwrap();
    player.installs("lib").unwrap();
    player.has("filler 0.0.1, lib 1.0.0, app 1.0.0, other 1.0.0");
    assert_eq!(
        player.folders_of("lib").len(),
        2,
        "the changed copy is set aside"
    );
}

#[test]
fn nothing_is_installed_that_would_keep_the_first_room_from_loading() {
    let player = Player::with_index(&[]);
    let patch = r#"[(kind: "base:start", props: { "player": "base:wall" })]"#;
    player.publish(
        "wall 1.0.0",
        r#"depends: { "base": "1" }"#,
        &[("patches.ron", patch)],
    );
    is_refused(
        player.installs("wall"),
        &["`base:wall` can't be played", "`wall` couldn't run"],
    );
    // Its optional mod is there, but runs only where it is listed.
    player.publish(
        "lib 1.0.0",
        "runs: WhereListed",
        &[("kinds/post.ron", r#"(name: "")"#)],
    );
    player.publish(
        "app 1.0.0",
        r#"optional: { "lib": "1" }"#,
        &[("kinds/pole.ron", r#"(like: "lib:post", name: "")"#)],
    );
    is_refused(player.installs("lib app"), &["there is no kind `lib:post`"]);
    player.has("");
}

#[test]
fn a_mod_that_the_users_own_kinds_need_is_not_removed() {
    let player = Player::with_index(&[("lib 1.0.0", "")]);
    player.installs("lib").unwrap();
    std::fs::create_dir(player.path("data/mine")).unwrap();
    std::fs::write(
        player.path("data/mine/mod.ron"),
        format!(r#"(id: "mine", name: "", version: "1.0.0", api: "1.0", {NEEDS_LIB})"#),
    )
    .unwrap();
    is_refused(
        player.does(|installer, problems| problems.note(installer.remove(&words("lib")))),
        &["needed by `mine`"],
    );
}

#[test]
fn a_list_that_cannot_be_read_costs_a_warning_and_is_never_written_over() {
    let player = Player::with_index(&[]);
    player.installs("filler").unwrap();
    let file = player.path("data/mods/installed.ron");
    let whole = std::fs::read_to_string(&file).unwrap();
    for damaged in [
        whole[..whole.len() / 2].to_owned(),
        whole.replace("format: 1", "format: 2"),
    ] {
        std::fs::write(&file, &damaged).unwrap();
        assert!(player.starts().1.contains("so none is used"));
        is_refused(player.installs("filler"), &["installed.ron"]);
        assert_eq!(std::fs::read_to_string(&file).unwrap(), damaged);
    }
}
