use super::*;

impl Builder {
    fn delete(&mut self, name: &str) {
        self.click(&format!("Select {name}"));
        self.key(Key::Delete);
    }

    /// The file is looked at twice a second.
    fn change_on_disk(&mut self, text: &str) {
        self.desk.write("duel.ron", text);
        self.harness.run_steps(40);
    }
}

#[test]
fn unsaved_edits_are_asked_about_before_anything_replaces_them() {
    let mut builder = Builder::with(DUEL);
    builder.delete("glow");
    assert_eq!(builder.editor().title(), "duel.ron* - Night Falls editor");
    builder.press(CTRL, Key::Q);
    builder.click("Cancel");
    assert!(!builder.editor().has_quit());
    builder.press(CTRL, Key::N);
    builder.click("Save changes");
    assert_eq!(
        builder.editor().title(),
        "untitled.ron - Night Falls editor"
    );
    assert!(!builder.desk.read("duel.ron").contains("glow"));

    builder.menu(&[
        "File",
        "Open recent",
        &builder
            .desk
            .path("duel.ron")
            .canonicalize()
            .unwrap()
            .to_string_lossy(),
    ]);
    builder.delete("left");
    builder.menu(&["File", "Quit Ctrl+Q", "Don't save"]);
    assert!(builder.editor().has_quit() && builder.desk.read("duel.ron").contains("left"));
    assert!(!builder.again().shows("Recover"));
}

#[test]
fn save_as_and_open_go_through_the_file_dialog_and_a_backup_can_be_restored() {
    let mut builder = Builder::with(DUEL);
    builder.delete("glow");
    builder.press(CTRL | Modifiers::SHIFT, Key::S);
    builder.send(Event::Text("other".into()));
    builder.key(Key::Enter);
    assert_eq!(
        (
            builder.desk.read("other.ron"),
            builder.desk.read("duel.ron")
        ),
        (builder.text(), DUEL.into())
    );

    builder.press(CTRL | Modifiers::SHIFT, Key::S);
    builder.press(CTRL, Key::A);
    builder.send(Event::Text("duel".into()));
    builder.key(Key::Enter);
    assert!(builder.shows("Replace duel.ron?"));
    builder.click("Cancel");
    builder.press(CTRL, Key::O);
    builder.menu(&["duel.ron", "🗀  Open"]);
    builder.delete("left");
    builder.press(CTRL, Key::S);
    builder.menu(&["File", "Restore a backup", "Replaced 20"]);
    assert!(builder.text() == DUEL && builder.editor().room().is_unsaved());

    builder.menu(&["File", "Open a copy of", "base:first-room", "Don't save"]);
    assert!(builder.editor().room().path().is_none() && builder.text().contains("The First Room"));
}

#[test]
fn a_failed_save_says_so_and_does_not_quit() {
    let mut builder = Builder::with(DUEL);
    builder.delete("glow");
    let mut permissions = builder
        .desk
        .path("duel.ron")
        .metadata()
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(builder.desk.path("duel.ron"), permissions).unwrap();
    builder.press(CTRL, Key::Q);
    builder.click("Save changes");
    assert!(builder.shows("The room is not saved") && builder.shows("it is read-only"));
    assert!(!builder.editor().has_quit() && builder.editor().room().is_unsaved());
    assert_eq!(builder.desk.read("duel.ron"), DUEL);
}

#[test]
fn a_change_on_disk_reloads_or_asks() {
    let mut builder = Builder::with(DUEL);
    builder.change_on_disk(&DUEL.replace("Duel", "Second"));
    builder.has("Second");
    builder.change_on_disk("(format: 1 name");
    builder.harness.run_steps(500);
    assert!(builder.shows("On disk:") && builder.text().contains("Second"));
    builder.delete("glow");
    builder.change_on_disk(&DUEL.replace("Duel", "The third"));
    builder.click("Keep my edits");
    builder.has("Second");
    builder.change_on_disk(&DUEL.replace("Duel", "And a fourth"));
    builder.click("Reload");
    builder.has("fourth");
    builder.press(CTRL, Key::Z);
    assert!(builder.text().contains("Second") && !builder.text().contains("glow"));
}

#[test]
fn work_that_an_editor_left_is_offered_until_it_is_answered() {
    let mut builder = Builder::with(DUEL);
    builder.delete("glow");
    let work = builder.text();
    let mut builder = builder.again();
    builder.click("Not now");
    let mut builder = builder.again();
    builder.menu(&["Not now", "File", "Recover unsaved work…", "Recover"]);
    assert!(builder.text() == work && builder.editor().room().is_unsaved());
    let mut builder = builder.again();
    builder.click("Discard");
    assert!(builder.text() == DUEL && !builder.again().shows("Recover"));
}

#[test]
fn the_docking_and_the_tools_settings_are_remembered_and_damage_costs_only_those() {
    let mut builder = Builder::with(DUEL);
    let [tab, usual] = ["Outliner tab", "Live tab"].map(|tab| builder.widget(tab).rect().center());
    builder.drag_with(PointerButton::Primary, Modifiers::NONE, tab, usual);
    builder.menu(&["Work light", "Grid step", "2 m"]);
    let docked = builder.widget("Outliner tab").rect();
    assert!(docked.left() > 900.0);

    let mut builder = builder.again();
    assert_eq!(builder.widget("Outliner tab").rect(), docked);
    builder.click("Select start");
    builder.key(Key::ArrowRight);
    builder.has("(2, 0, 3.5)");
    builder.press(CTRL, Key::Z);
    assert!(
        builder
            .desk
            .read("home/config/editor.ron")
            .contains("work_light: true")
    );

    for damaged in [
        "(arrangement: Tabs([Palette, Palette], 7), grid_metres: NaN)",
        "(recent: ",
    ] {
        builder.desk.write("home/config/editor.ron", damaged);
        builder = builder.again();
        assert_eq!(builder.widget("Outliner tab").rect().center(), tab);
    }
}

#[test]
fn work_is_offered_by_an_editor_that_began_before_the_last_had_ended() {
    let mut first = Builder::with(DUEL);
    first.delete("glow");
    let mut second = Builder::at(first.desk);
    assert!(!second.shows("Recover"));
    drop(first.harness);
    second.harness.run_steps(40);
    second.click("Recover");
    assert!(!second.text().contains("glow"));
}

#[test]
fn a_panel_can_be_closed_and_brought_back() {
    let mut builder = Builder::with(DUEL);
    builder.widget("Outliner tab").click_secondary();
    builder.settle();
    builder.click("Close");
    assert!(!builder.shows("Select left"));
    builder.menu(&["View", "Show Outliner", "Select left"]);
    assert_eq!(builder.selected(), ["left"]);
}

#[test]
fn a_room_is_exported_as_a_mod_with_its_dependencies_and_the_users_own_kinds() {
    let room = DUEL
        .replace(
            r#""base": "1""#,
            r#""base": "1", "works": "1", "mine": "1""#,
        )
        .replace("base:corruption", "mine:brute");
    let desk = Desk::with(&WORKS);
    desk.write("home/data/mine/mod.ron", r#"(id: "mine", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1", "valley": "1" }, runs: WhereListed)"#);
    desk.write(
        "home/data/mine/kinds/private.ron",
        r#"(like: "valley:goat", name: "Unused")"#,
    );
    desk.write(
        "home/data/mine/kinds/brute.ron",
        r#"(like: "base:corruption", name: "Brute")"#,
    );
    desk.write("duel.ron", &room);
    let mut builder = Builder::at(desk);
    builder.menu(&["File", "Export as mod…"]);
    builder.key(Key::Enter);
    builder.waits_until("it is exported", |builder| {
        builder.shows("the room is duel:duel, proven by a win")
    });

    let problems = &mut Problems::default();
    let mut friends = Desk::with(&WORKS).library(problems);
    let exported = friends
        .add_path(&builder.desk.path("duel.zip"), problems)
        .unwrap();
    assert_eq!(
        exported.manifest.depends[&"works".parse().unwrap()]
            .0
            .to_string(),
        "^1"
    );
    let playthrough = begin("duel:duel".as_ref(), friends);
    let catalogue = &playthrough.world().catalogue;
    assert!(catalogue.kind(&"duel:private".parse().unwrap()).is_none());
    assert_eq!(foes(&playthrough), [("duel:brute", 5.0)]);
}
