//! What each sort of patch does.

use content::{Cell, Color, Control, Shape};

use super::*;

#[test]
fn structs_and_maps_merge_field_by_field_and_any_other_value_is_replaced() {
    let merged = patched(
        r#"(kind: "keep:guard", name: "Warder",
            body: (moves: { "jab": (hits: []), "spin": (seconds: 0.8) }),
            player: (controls: { "dodge": Move("spin") }, camera: (distance: 12)),
        )"#,
    )
    .clean();
    let guard = merged.guard();
    let (body, player) = (guard.body.as_ref().unwrap(), guard.player.as_ref().unwrap());
    assert_eq!((guard.name.as_str(), body.radius.0), ("Warder", 0.4));
    assert_eq!(Vec::from_iter(body.moves.keys()), ["duck", "jab", "spin"]);
    assert!(body.moves["jab"].hits.is_empty());
    assert_eq!(
        (player.camera.distance.0, player.camera.pitch.0),
        (12.0, 15.0)
    );
    let moves = |action: &str| Control::moves(&player.controls[action]);
    assert_eq!([moves("attack"), moves("dodge")], [["jab"], ["spin"]]);
    let solid = patched(r#"(kind: "keep:start", solids: [(shape: Box(1, 1, 1))])"#).clean();
    assert_eq!(solid.kind("keep:start").solids.len(), 1);
}

#[test]
fn a_bare_value_sets_a_default_and_a_struct_declares_a_property() {
    let merged = patched(
        r#"(kind: "keep:guard", body: (danger: "$reach"), props: {
            "health": 20, "reach": (type: Number(0, 9), default: 2),
        })"#,
    )
    .clean();
    assert_eq!(health(merged.guard()), Some(&number(20.0)));
    assert_eq!(merged.guard().defaults.get("reach"), Some(&number(2.0)));
}

#[test]
fn tags_are_added_and_remove_takes_out_what_a_path_names() {
    let merged = patched(
        r#"(kind: "keep:guard", tags: ["armed", "foe"],
            remove: ["tags.tall", "player.controls.dodge", "body.moves.duck", "sounds.Felled"])"#,
    )
    .clean();
    let guard = merged.guard();
    assert_eq!(Vec::from_iter(&guard.tags), ["armed", "foe"]);
    let controls = &guard.player.as_ref().unwrap().controls;
    assert_eq!(Vec::from_iter(controls.keys()), ["attack"]);
    assert_eq!(guard.body.as_ref().unwrap().moves.len(), 1);
    assert_eq!(guard.sounds.len(), 1);
}

#[test]
fn a_parts_name_matches_every_part_that_has_it_and_any_other_part_is_added() {
    let merged = patched_with(
        r#"(kind: "keep:guard", look: (parts: [
            (name: "horn", material: "ivory"), (name: "hat", shape: Sphere(0.5), material: "keep:hide"),
        ]))"#,
        &[("materials.ron", r#"{ "ivory": () }"#)],
    )
    .clean();
    let parts = merged.guard().look.all_parts().into_iter();
    let spheres = parts.filter_map(|part| match &part.shape {
        Some(Shape::Sphere(radius)) => Some((
            &*part.name,
            radius.0,
            part.material.as_ref()?.of(&merged.guard().defaults),
        )),
        _ => None,
    });
    let mut spheres: Vec<_> = spheres.collect();
    spheres.sort_by(|one, other| one.1.total_cmp(&other.1));
    assert_eq!(
        spheres,
        [
            ("horn", 0.1, "mine:ivory"),
            ("horn", 0.2, "mine:ivory"),
            ("hat", 0.5, "keep:hide"),
            ("trunk", 1.0, "hide"),
        ]
        .map(|(name, radius, material)| (name, radius, material.to_owned()))
    );
}

#[test]
fn sounds_merge_by_when_and_a_bare_name_is_the_patching_mods_own() {
    let merged = patched_with(
        r#"(kind: "keep:guard", sounds: [(when: Struck, play: "thud"), (when: Step, play: "keep:thud")])"#,
        &[("sounds/thud.ron", "()")],
    )
    .clean();
    let at = |path| merged.value(Referent::Kind, "keep:guard", path).unwrap();
    assert_eq!(
        [
            "sounds.Struck.play",
            "sounds.Struck.volume",
            "sounds.Felled.play"
        ]
        .map(at),
        [r#""mine:thud""#, "0.5", r#""thud""#]
    );
    assert_eq!(merged.guard().sounds.len(), 3);
}

#[test]
fn two_mods_can_extend_one_list() {
    let adding =
        |arm| format!(r#"[(kind: "keep:guard", extend: {{ "props.arm.type": ["{arm}"] }})]"#);
    let merged = merge_all(&[
        ("keep", &KEEP),
        ("axes", &[("patches.ron", &adding("axe"))]),
        ("bows", &[("patches.ron", &adding("bow"))]),
    ])
    .clean();
    assert_eq!(
        merged.guard().props["arm"].form,
        content::Form::Choice(["club", "axe", "bow"].map(String::from).into())
    );
    assert!(merged.catalogue.clashes().is_empty());
}

#[test]
fn a_material_keeps_the_fields_that_its_patch_leaves_out() {
    let merged = patched(r##"(material: "keep:hide", color: "#20f040")"##).clean();
    let hide = merged.catalogue.material_by_id("keep:hide").unwrap();
    assert_eq!((hide.base(), hide.metal.0), (Color([32, 240, 64]), 0.25));
}

#[test]
fn rows_merge_by_id_and_a_new_one_is_added() {
    let merged = patched_with(
        r#"(table: "keep:wares", remove: ["rows.salt"], rows: [
            (id: "bread", price: 3), (id: "ale", name: "Ale", price: 4, weight: 2, sold_by: "host"),
        ])"#,
        &[("kinds/host.ron", r#"(name: "Host")"#)],
    )
    .clean();
    let wares = merged.catalogue.table("keep:wares").unwrap();
    let ids: Vec<_> = wares.rows.iter().map(|row| &row.id).collect();
    assert_eq!(ids, ["bread", "ale"]);
    let cell = |row, column: &str| &wares.row(row).unwrap().cells[column];
    assert!(matches!(cell("bread", "price"), Cell::Number(3.0)));
    assert!(matches!(cell("bread", "name"), Cell::Text(name) if name == "Bread"));
    assert!(matches!(cell("ale", "sold_by"), Cell::Text(kind) if kind == "mine:host"));
}

#[test]
fn lines_of_dialogue_that_share_an_id_are_replaced_together() {
    let merged =
        patched(r#"(dialogue: "keep:porter", lines: [(id: "thanks", says: ["Much obliged."])])"#)
            .clean();
    let lines = &merged.catalogue.dialogue("keep:porter").unwrap().lines;
    let said: Vec<_> = lines.iter().map(|line| &line.says[0]).collect();
    assert_eq!(said, ["Toll?", "Much obliged."]);
}

#[test]
fn an_actions_keys_are_replaced_and_a_new_action_is_added() {
    let merged =
        patched(r#"(action: "dodge", keys: ["Ctrl"]), (action: "whistle", keys: ["X"])"#).clean();
    let actions = merged.catalogue.actions().iter();
    let keys: Vec<_> = actions
        .map(|action| format!("{} {}", action.id, action.keys[0]))
        .collect();
    assert_eq!(keys, ["attack J", "dodge Ctrl", "whistle X"]);
    assert_eq!(merged.catalogue.actions()[1].keys.len(), 1);
}

#[test]
fn a_rooms_objects_merge_by_id_and_its_sky_changes() {
    let mut merged = patched_with(
        r##"(room: "keep:yard", sky: (color: "#401010"), fog: (end: 50), remove: ["objects.left"], objects: [
            (id: "right", props: { "health": 2 }), (id: "stall", kind: "host", at: (0, 0, -6)),
        ])"##,
        &[("kinds/host.ron", r#"(name: "Host")"#)],
    );
    let yard = merged.yard().unwrap();
    let placed = yard.placements.iter();
    let placed: Vec<_> = placed
        .map(|object| {
            (
                object.kind.id.as_ref(),
                object.at.x,
                object.props.get("health"),
            )
        })
        .collect();
    assert_eq!(
        placed,
        [
            ("keep:start", 0.0, None),
            ("keep:guard", 3.0, Some(&number(2.0))),
            ("mine:host", 0.0, None),
        ]
    );
    let merged = merged.clean();
    let at = |path| merged.value(Referent::Room, "keep:yard", path).unwrap();
    assert_eq!(["fog.start", "fog.end"].map(at), ["7", "50"]);
    assert_eq!(yard.atmosphere.sky.color, Color([64, 16, 16]));
}

#[test]
fn a_replacement_stands_in_everywhere_and_can_be_replaced_in_its_turn() {
    let replacing = |old| format!(r#"[(replace: Sound("{old}"), with: "own")]"#);
    let (first, second) = (replacing("keep:thud"), replacing("one:own"));
    let merged = merge_all(&[
        ("keep", &KEEP),
        ("one", &[("patches.ron", &first), ("sounds/own.ron", "()")]),
        ("two", &[("patches.ron", &second), ("sounds/own.ron", "()")]),
    ])
    .clean();
    let heard = merged.catalogue.sound("keep:thud").unwrap();
    assert_eq!(heard.path, "two/sounds/own.ron");
}

#[test]
fn a_patch_written_for_an_earlier_version_follows_each_rename() {
    let renamed = GUARD
        .replace(r#"name: "Guard","#, r#"name: "Guard", was: ["sentry"],"#)
        .replace("default: 6)", r#"default: 6, was: ["hp"])"#);
    let patches = r#"[
        (kind: "keep:sentry", props: { "hp": 30 }, body: (poise: "$hp")),
        (table: "keep:wares", rows: [(id: "bread", adds: { "hp": 7 })]),
        (room: "keep:yard", objects: [(id: "left", props: { "hp": 4 })]),
    ]"#;
    let updated = [&KEEP[..], &[("kinds/guard.ron", &renamed)]].concat();
    let mut merged = merge_all(&[("keep", &updated), ("mine", &[("patches.ron", patches)])]);
    let left = &merged.yard().unwrap().placements[1];
    assert_eq!(left.props.get("health"), Some(&number(4.0)));
    let merged = merged.clean();
    assert_eq!(health(merged.guard()), Some(&number(30.0)));
    let adds = merged.value(Referent::Table, "keep:wares", "rows.bread.adds.health");
    assert_eq!(adds.unwrap(), "7");
}

#[test]
fn in_a_patch_for_api_1_0_a_bare_name_is_still_the_targets() {
    let crate_kind = r#"(name: "", props: { "lid": (type: Sound, default: "") })"#;
    let keep = [&KEEP[..], &[("kinds/crate.ron", crate_kind)]].concat();
    let old = [
        (
            "mod.ron",
            r#"(id: "mine", name: "", version: "1.0.0", api: "1.0")"#,
        ),
        (
            "patches.ron",
            r#"[(kind: "keep:crate", props: { "lid": "thud" })]"#,
        ),
    ];
    let merged = merge_all(&[("keep", &keep), ("mine", &old)]).clean();
    let lid = merged.value(Referent::Kind, "keep:crate", "lid");
    assert_eq!(lid.unwrap(), r#""thud""#);
}
