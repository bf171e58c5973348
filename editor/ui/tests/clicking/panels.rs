use super::*;

#[test]
fn the_palette_searches_every_mod_and_placing_lists_the_mod() {
    let mut builder = Builder::with(DUEL);
    assert!(builder.shows("Place Wall ×4") && !builder.shows("Place Knight"));
    builder.write("Search the palette", "OPENS things");
    assert!(!builder.shows("Place Wall"));
    builder.click("Place Lever");
    builder.click_at(vec3(3.1, 0.0, 1.9));
    builder.has(r#"(id: "lever", kind: "works:lever", at: (3, 0, 2)),"#);
    builder.has(r#"mods: { "base": "1", "works": "1" }"#);
    assert_eq!(
        (builder.steps(), builder.selected()),
        (vec!["Place Lever"], vec!["lever".into()])
    );
}

#[test]
fn the_outliner_searches_selects_renames_hides_and_locks() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select start");
    builder.click_with(Modifiers::SHIFT, "Select left");
    builder.click_with(CTRL, "Select north");
    assert_eq!(builder.selected(), ["start", "left"]);

    builder.click("Lock north");
    builder.click("Hide left");
    builder.click("Select north");
    for at in [vec3(5.0, 2.0, -7.5), vec3(-3.6, 0.8, -1.5)] {
        builder.click_at(at);
        assert_eq!(builder.selected(), [""; 0]);
    }
    builder.menu(&["Unlock north", "Show left"]);
    builder.click_at(vec3(-3.6, 0.8, -1.5));
    builder.key(Key::F2);
    builder.send(Event::Text("foe".into()));
    builder.key(Key::Enter);
    assert_eq!(builder.text(), DUEL.replace("\"left\"", "\"foe\""));

    builder.write("Search the objects", "wall");
    assert!(builder.shows("Select north") && !builder.shows("Select foe"));
    builder.key(Key::Enter);
    builder.press(CTRL, Key::A);
    assert_eq!(builder.selected(), ["north"]);
}

#[test]
fn the_inspector_edits_each_type_of_property() {
    let lever = "        (id: \"lever\", kind: \"works:lever\", at: (5, 0, 5)),\n    ],";
    let mut builder = Builder::with(&DUEL.replace("    ],", lever));
    builder.click("Select glow");
    builder.enter("Set range", "900");
    builder.enter("Set color", "#0AF");
    builder.click("Set shadows");
    builder.enter("At y", "2.25");
    builder.enter("Yaw", "-30");
    builder.has(r##"at: (0, 2.25, 0), yaw: -30, props: { "color": "#00aaff", "range": 200, "shadows": true })"##);
    builder.menu(&["Reset color", "Reset range", "Reset shadows"]);
    builder.has("at: (0, 2.25, 0), yaw: -30),");

    builder.click("Pick Set color");
    let square = builder
        .harness
        .get_all_by_label("Pick Set color")
        .next()
        .unwrap()
        .rect()
        .left_bottom()
        + egui::vec2(0.0, 90.0);
    builder.drag_with(
        PointerButton::Primary,
        Modifiers::NONE,
        square,
        square + egui::vec2(30.0, 30.0),
    );
    builder.has("yaw: -30, props: { \"color\": \"#");
    builder.key(Key::Escape);

    builder.menu(&["Select lever", "Set opens", "north", "Set side", "right"]);
    // What is typed is kept, for the object that it was typed for, when another is clicked.
    builder.write("Set note", "pull \"me\"");
    builder.click("Select north");
    builder.has(r#"props: { "opens": "north", "side": "right", "note": "pull \"me\"" }"#);
    builder.enter("Id", "far");
    builder.has(r#""opens": "far""#);
    builder.enter("Set seed", "3.7");
    // What is typed searches the list, and is no shortcut.
    builder.click("Kind");
    builder.key(Key::H);
    builder.send(Event::Text("pill".into()));
    builder.key(Key::Enter);
    builder.has(
        r#"kind: "base:pillar", at: (0, 0, -8), yaw: 0, size: (16, 4, 1), props: { "seed": 4 })"#,
    );
}

#[test]
fn the_inspector_edits_many_objects_at_once_and_a_drag_is_one_step() {
    let other = "        (id: \"right\", kind: \"base:corruption\", at: (4, 0, 1)),\n    ],";
    let mut builder = Builder::with(&DUEL.replace("    ],", other));
    builder.click("Select left");
    builder.click_with(CTRL, "Select right");
    builder.click("Set health");
    builder.key(Key::Enter);
    assert_eq!(builder.steps(), [""; 0], "only looking changes nothing");
    builder.enter("Set health", "5");
    builder.enter("At z", "2");
    builder.has(r#"at: (-3.6, 0, 2), props: { "health": 5 }"#);
    builder.has(r#"at: (4, 0, 2), props: { "health": 5 }"#);

    let dial = builder.widget("Set reach").rect().center();
    builder.drag_with(
        PointerButton::Primary,
        Modifiers::NONE,
        dial,
        dial + egui::vec2(60.0, 0.0),
    );
    assert_eq!(
        builder.text().matches("\"reach\": 2.").count(),
        2,
        "{}",
        builder.text()
    );
    let steps = ["health", "place", "reach"].map(|what| format!("Set {what} of 2 objects"));
    assert_eq!(builder.steps(), steps);
    let dash = builder.widget("At x").rect().center();
    builder.drag_with(
        PointerButton::Primary,
        Modifiers::NONE,
        dash,
        dash + egui::vec2(40.0, 0.0),
    );
    let places: Vec<_> = builder
        .bench()
        .selected_things()
        .map(|thing| thing.at.x)
        .collect();
    assert!(
        places[0] > -3.0 && (places[1] - places[0] - 7.6).abs() < 0.01,
        "{places:?}"
    );
    builder.click_with(CTRL, "Select glow");
    assert!(builder.shows("At x") && !builder.shows("Set health"));
}

#[test]
fn the_room_panel_sets_the_name_the_light_and_the_mods() {
    let mut builder = Builder::with(DUEL);
    builder.click("Room tab");
    let settings = [
        ("Room name", "Dawn"),
        ("moon brightness", "9"),
        ("ambient color", "#102030"),
        ("fog start", "99"),
        ("ground color", "fff"),
    ];
    settings
        .iter()
        .for_each(|(field, text)| builder.enter(field, text));
    builder.click("works 1.0.0");
    builder.has(
        r##"
    name: "Dawn",
    mods: { "base": "1", "works": "1" },
    fog: (start: 31.9),
    moon: (brightness: 9),
    ambient: (color: "#102030"),
    ground: (color: "#ffffff"),
    objects: ["##,
    );
}

#[test]
fn a_problem_selects_its_object_and_its_button_mends_it() {
    let mut builder = Builder::with(&DUEL.replace("\"health\"", "\"helth\""));
    builder.wait_for_checks();
    builder.click("left: `base:corruption` has no property `helth`");
    assert_eq!(builder.selected(), ["left"]);
    builder.click("Change to \"health\"");
    builder.wait_for_checks();
    assert!(builder.shows("No problems") && builder.text() == DUEL);

    builder.click("Select start");
    builder.key(Key::Delete);
    builder.key(Key::F5);
    assert!(
        builder.editor().live().is_none()
            && builder.shows("can't be played: this room has no start")
    );
    builder.wait_for_checks();
    builder.click("Add a start");
    builder.key(Key::F5);
    assert!(builder.editor().live().is_some());
}

#[test]
fn an_object_that_cannot_be_read_is_mended_as_text() {
    let mut builder = Builder::with(&DUEL.replace("(0, 2, 0)", "(0, 2)"));
    builder.click("Select glow");
    builder.write(
        "Its text",
        r#"(id: "glow", kind: "base:light", at: (0, 3, 0))"#,
    );
    builder.click("Apply");
    builder.has(r#"at: (0, 3, 0)),"#);
    assert!(builder.shows("Set brightness"));
}

#[test]
fn the_history_names_each_step_and_goes_to_any() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select left");
    builder.press(CTRL, Key::D);
    let doubled = builder.text();
    builder.key(Key::PageUp);
    builder.key(Key::Delete);
    assert_eq!(
        builder.steps(),
        ["Duplicate left", "Nudge left-2", "Delete left-2"]
    );
    builder.menu(&["History tab", "Duplicate left"]);
    assert_eq!(builder.text(), doubled);
    builder.menu(&["Edit", "Redo: Nudge left-2"]);
    builder.has("(-2.6, 0.5, -0.5)");
    builder.press(CTRL, Key::Z);
    builder.press(CTRL, Key::Z);
    assert_eq!(builder.text(), DUEL);
    builder.press(CTRL | Modifiers::SHIFT, Key::Z);
    assert_eq!(builder.text(), doubled);
}

#[test]
fn playing_shows_live_state_steps_by_ticks_and_leaves_the_room_and_the_camera() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select left");
    builder.enter("Set reach", "9");
    let (text, lens) = (builder.text(), builder.editor().lens());
    builder.menu(&["Room tab", "▶ Play", "⏸ Pause", "Step a tick", "Watch left"]);
    (0..5).for_each(|_| builder.key(Key::F8));
    assert_eq!(builder.editor().live().unwrap().tick.0, 6);
    // Seven a second, for a tenth of a second, by the edit that was never saved.
    assert!(builder.shows("99.3 of 100") && builder.shows("5 of 5"));
    builder.key(Key::Delete);
    builder.click("⏹ Stop");
    assert!(builder.editor().live().is_none() && builder.shows("Room name"));
    assert_eq!(
        (builder.text(), builder.editor().lens(), builder.selected()),
        (text, lens, vec!["left".into()])
    );

    builder.send(Event::PointerMoved(builder.point(vec3(6.0, 0.0, -3.0))));
    builder.key(Key::F6);
    let player = builder.editor().live().unwrap().body_of(0).unwrap();
    assert!(
        player.at.distance(vec3(6.0, 0.0, -3.0)) < 0.05,
        "{}",
        player.at
    );
}

#[test]
fn a_prefabs_copies_follow_an_edit_of_any_one() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select left");
    builder.click_with(CTRL, "Select glow");
    builder.click("Save as prefab…");
    builder.enter("New name", "nest");
    builder.click("Place nest");
    builder.click_at(vec3(6.0, 0.0, 1.0));
    builder.key(Key::Escape);
    builder.has(r#"(id: "nest-2", prefab: "nest", at: (6, 0, 1)),"#);

    let foe = builder.point(vec3(-3.6, 0.8, -1.5));
    for pressed in [true, false, true, false] {
        builder.button(PointerButton::Primary, pressed, foe, Modifiers::NONE);
    }
    builder.settle();
    assert_eq!(builder.selected(), ["nest/left"]);
    builder.enter("Set health", "2");
    builder.press(CTRL, Key::S);
    assert_eq!(foes(&builder.desk.play()), [("base:corruption", 2.0); 2]);
}

#[test]
fn a_new_kind_joins_the_palette_and_plays_outside_the_editor() {
    let mut builder = Builder::with(DUEL);
    builder.menu(&["Select left", "Save as new kind…"]);
    builder.enter("New name", " ");
    assert!(builder.shows("a kind needs a name"));
    builder.enter("New name", "Hulk");
    builder.press(CTRL, Key::S);

    let mut builder = builder.again();
    builder.write("Search the palette", "hulk");
    builder.click("Place Hulk");
    builder.click_at(vec3(4.0, 0.0, 0.0));
    builder.press(CTRL, Key::S);
    let mut playthrough = builder.desk.play();
    assert_eq!(foes(&playthrough)[1], ("mine:hulk", 5.0));
    let by_bot = bot::Run {
        bot: Some(content::Skill::Fair),
        ..Default::default()
    };
    by_bot.play(&mut playthrough, &mut Problems::default());
    assert_eq!(playthrough.world().published("base:score"), Some(2.0));
}

#[test]
fn a_field_says_why_it_does_not_take_what_was_typed() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select glow");
    for (field, text, words) in [
        ("Set color", "reddish", "not a colour"),
        ("At x", "1,5", "`1,5` is not a number"),
        ("Id", "left", "already called"),
    ] {
        builder.enter(field, text);
        assert!(builder.shows(words) && builder.text() == DUEL, "{field}");
    }
}

#[test]
fn a_propertys_tip_gives_its_meaning_its_range_and_who_set_its_default() {
    let desk = Desk::with(&WORKS);
    desk.write(
        "works/patches.ron",
        r#"[(kind: "base:corruption", props: { "reach": 2 })]"#,
    );
    desk.write(
        "duel.ron",
        &DUEL.replace(r#""base": "1""#, r#""base": "1", "works": "1""#),
    );
    let mut builder = Builder::at(desk);
    builder.click("Select left");
    builder.widget("reach").hover();
    builder.harness.run_steps(60);
    assert!(builder.shows(
        "It drains players who are within this distance.\nFrom 0 to 100 m\nDefault: 1.25 by base, then 2 by works"
    ));
}

#[test]
fn playing_names_the_mods_that_join_in_without_being_listed() {
    let mut builder = Builder::with(DUEL);
    builder.key(Key::F5);
    assert!(builder.editor().live().is_some() && !builder.shows("Also playing"));
    builder
        .desk
        .edit("works/mod.ron", "WhereListed", "Everywhere");
    let mut builder = builder.again();
    builder.key(Key::F5);
    assert!(builder.shows("Also playing, as in every room: works"));
}

#[test]
fn the_inspector_tilts_a_wall_and_offers_no_tilt_for_a_body() {
    let mut builder = Builder::with(DUEL);
    builder.click("Select north");
    builder.enter("Pitch", "30");
    builder.enter("Roll", "-5");
    builder.has("yaw: 0, tilt: (30, -5), size: (16, 4, 1)");
    builder.click("Reset tilt");
    assert_eq!(builder.text(), DUEL);
    builder.click("Select left");
    assert!(builder.harness.query_by_label("Pitch").is_none());
}

#[test]
fn the_inspector_says_what_each_mod_changes_and_where_two_disagree() {
    let desk = Desk::with(&WORKS);
    let patch = |radius| format!(r#"[(kind: "base:corruption", body: (radius: {radius}))]"#);
    desk.edit("works/mod.ron", "WhereListed", "Everywhere");
    desk.write("works/patches.ron", &patch(1));
    let own = desk.home().own_mod();
    std::fs::create_dir_all(&own).unwrap();
    let manifest = r#"(id: "mine", name: "", version: "1.0.0", api: "1.1", runs: Everywhere)"#;
    std::fs::write(own.join("mod.ron"), manifest).unwrap();
    std::fs::write(own.join("patches.ron"), patch(2)).unwrap();
    desk.write("duel.ron", DUEL);
    let mut builder = Builder::at(desk);
    builder.click("Select north");
    assert!(!builder.shows("Changed by mods"));
    builder.click("Select left");
    assert!(
        builder.shows("mine sets body.radius to 2") && builder.shows("works sets body.radius to 1")
    );
    assert!(builder.shows("`mine` and `works` each patch `body.radius`"));
}

/// It needs a font with Chinese and Japanese, which `script/test` installs.
#[test]
fn letters_that_the_editors_fonts_lack_come_from_the_systems() {
    let has = |builder: &Builder| {
        let context = &builder.harness.ctx;
        context.fonts_mut(|fonts| fonts.has_glyphs(&egui::FontId::default(), "夜よる"))
    };
    assert!(!has(&Builder::with(DUEL)));
    let mut builder = Builder::with(&DUEL.replace(r#"id: "left""#, r#"id: "夜よる""#));
    builder.harness.run_steps(4);
    assert!(has(&builder));
}
