//! `nightfalls room set`

use crate::*;

fn set(desk: &Desk, edit: [&str; 3]) -> Said {
    Said::by(desk.command("room set duel.ron").args(edit))
}

#[test]
fn one_edit_changes_one_value_and_keeps_a_backup() {
    for (edit, old, new) in [
        (["left", "at", "(1, 0, 2)"], "(-3.6, 0, -1.5)", "(1, 0, 2)"),
        (
            ["left", "at", "-1,0,2.50"],
            "(-3.6, 0, -1.5)",
            "(-1, 0, 2.5)",
        ),
        (["north", "yaw", "-90"], "yaw: 0", "yaw: -90"),
        (["north", "size", "[8, 4, 1]"], "(16, 4, 1)", "(8, 4, 1)"),
        (["left", "health", "9"], ": 5 }", ": 9 }"),
        (
            ["left", "props.reach", "2."],
            ": 5 }",
            r#": 5, "reach": 2 }"#,
        ),
        (["glow", "color", "#FA0"], "#c2185b", "#ffaa00"),
        (["glow", "color", "\"#112233\""], "#c2185b", "#112233"),
        (
            ["glow", "shadows", "true"],
            "5b\" }",
            r#"5b", "shadows": true }"#,
        ),
        (["left", "id", "foe"], "\"left\"", "\"foe\""),
        (["north", "kind", "base:rock"], "base:wall", "base:rock"),
    ] {
        let desk = Desk::with(&[("duel.ron", DUEL)]);
        let said = set(&desk, edit).succeeds();
        assert_eq!(
            (said.out + &said.err, desk.read("duel.ron")),
            (String::new(), DUEL.replace(old, new))
        );
        let only = |folder: PathBuf| {
            std::fs::read_dir(folder)
                .unwrap()
                .next()
                .unwrap()
                .unwrap()
                .path()
        };
        assert_eq!(
            std::fs::read_to_string(only(only(desk.path("home/data/backups")))).unwrap(),
            DUEL
        );
    }
}

#[test]
fn a_wrong_edit_is_explained_and_changes_nothing() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    for (edit, words) in [
        (["lefy", "yaw", "1"], "did you mean `left`?"),
        (["left", "helth", "1"], "did you mean `health`?"),
        (["left", "health", "-1"], "must be from 0.01 to"),
        (["left", "health", "lots"], "must be a number"),
        (["left", "health", "NaN"], "must be from"),
        (["left", "at", "(1, 2)"], "three numbers"),
        (["left", "at", "(1, 2, 99999)"], "out of range"),
        (["left", "yaw", "1), (id: \"x\""], "won't do for `yaw`"),
        (["north", "size", "(0, 1, 1)"], "out of range"),
        (["left", "id", "glow"], "already called"),
        (["left", "kind", "base:rok"], "did you mean `base:rock`?"),
        (
            ["start", "player", "base:night"],
            "did you mean `base:knight`?",
        ),
        (["left", "prefab", "shrine"], "no prefab"),
    ] {
        set(&desk, edit).ends(1, &[words]);
        assert_eq!(desk.read("duel.ron"), DUEL);
    }
    desk.run("room set absent.ron left yaw 1")
        .ends(1, &["no file `absent.ron`"]);
    desk.run("room set base:first-room left yaw 1")
        .ends(1, &["nightfalls edit base:first-room"]);
    desk.run("room set duel.ron left yaw").ends(2, &["VALUE"]);
}

#[test]
fn an_ambiguous_or_unreadable_object_is_refused_and_its_neighbours_are_not() {
    let twice = DUEL
        .replace("\"glow\"", "\"left\"")
        .replace("yaw: 0", "yew: 0");
    let desk = Desk::with(&[("duel.ron", &twice)]);
    set(&desk, ["left", "yaw", "1"]).ends(1, &["2 objects called `left`"]);
    set(&desk, ["north", "yaw", "1"]).ends(1, &["duel.ron:8:", "did you mean `yaw`?"]);
    set(&desk, ["start", "at", "(1, 0, 3.5)"]).succeeds();
    assert_eq!(
        desk.read("duel.ron"),
        twice.replace("(0, 0, 3.5)", "(1, 0, 3.5)")
    );
}

#[test]
fn a_missing_mods_object_can_be_set_with_a_warning() {
    let room = DUEL.replace("base:corruption", "gone:thing");
    let desk = Desk::with(&[("duel.ron", &room)]);
    set(&desk, ["left", "health", "7"]).ends(0, &["wasn't checked"]);
    assert_eq!(desk.read("duel.ron"), room.replace(": 5 }", ": 7 }"));
}

#[cfg(feature = "view")]
#[test]
fn the_editor_with_no_display_or_a_broken_room_says_so() {
    let desk = Desk::with(&[("broken.ron", &DUEL.replace("objects", "objcts"))]);
    desk.run("edit")
        .ends(1, &["there is no display", "room set"]);
    desk.run("edit broken.ron")
        .ends(1, &["broken.ron:6:5", "did you mean `objects`?"]);
    desk.run("edit base:first-rom")
        .ends(1, &["did you mean `base:first-room`?"]);
    desk.run("edit no/folder/new.ron").ends(1, &["no file"]);
}

#[test]
fn edits_that_are_made_at_once_are_all_kept() {
    let desk = Desk::with(&[("duel.ron", DUEL)]);
    for yaw in 11..16 {
        let edits = ["start", "north", "left", "glow"].map(|id| {
            let mut command = desk.command(&format!("room set duel.ron {id} yaw {yaw}"));
            command.spawn().unwrap()
        });
        assert!(
            edits
                .into_iter()
                .all(|mut edit| edit.wait().unwrap().success())
        );
        assert_eq!(
            desk.read("duel.ron")
                .matches(&format!("yaw: {yaw}"))
                .count(),
            4
        );
    }
}
