//! A mod as the project: its list of files, importing, the map, testing and packing.

use super::gltf::Gltf;
use super::*;

const HALL: &str = r#"(
    format: 1,
    name: "Hall",
    mods: { "base": "1", "den": "1" },
    objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0)),
        (id: "rat", kind: "den:rat", at: (0, 0, -40)),
        (id: "way", kind: "base:exit", at: (5, 0, 0)),
    ],
)
"#;

pub const RAT: &str =
    "// It bites.\n(\n    like: \"base:ghoul\",\n    name: \"Rat\", // for now\n)\n";

impl Builder {
    /// With the mod `den` open, which has these files too.
    pub fn in_a_mod(files: &[(&str, &str)]) -> Self {
        let manifest =
            r#"(id: "den", name: "Den", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#;
        let mut builder = Self::with(DUEL);
        let usual = [
            ("mod.ron", manifest),
            ("rooms/hall.ron", HALL),
            ("kinds/rat.ron", RAT),
        ];
        for (path, text) in usual.iter().chain(files) {
            builder.desk.write(&format!("den/{path}"), text);
        }
        builder.drops("den");
        builder
    }

    fn drops(&mut self, name: &str) {
        let path = Some(self.desk.path(name));
        let file = egui::DroppedFile {
            path,
            ..Default::default()
        };
        self.harness.input_mut().dropped_files.push(file);
        self.settle();
        self.waits_for_work();
    }

    /// Answers a question with a name.
    pub fn names_it(&mut self, name: &str) {
        self.press(CTRL, Key::A);
        self.send(Event::Text(name.into()));
        self.key(Key::Enter);
        self.waits_for_work();
    }

    /// Gives what that file of the mod then holds.
    #[track_caller]
    pub fn saves(&mut self, path: &str) -> String {
        self.press(CTRL, Key::S);
        self.waits_for_work();
        self.desk.read(&format!("den/{path}"))
    }
}

#[test]
fn a_new_mod_is_named_in_the_dialog_and_opens_on_a_room_that_can_be_played() {
    let mut builder = Builder::with(DUEL);
    builder.press(CTRL | Modifiers::SHIFT, Key::N);
    builder.names_it("Black Keep");
    assert!(
        builder.editor().title().contains("Black Keep"),
        "{}",
        builder.editor().title()
    );
    assert!(
        builder
            .desk
            .read("Black Keep/mod.ron")
            .contains(r#"id: "black-keep""#)
    );
    builder.key(Key::F5);
    assert!(builder.editor().live().is_some());
}

#[test]
fn an_item_is_renamed_duplicated_and_deleted_from_the_list_and_each_is_undone() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.menu(&["More for the kind rat", "Rename…"]);
    builder.names_it("mouse");
    builder.has(r#"(id: "rat", kind: "den:mouse""#);
    builder.menu(&[
        "More for the kind mouse",
        "Duplicate",
        "More for the kind mouse-2",
        "Delete",
    ]);
    assert!(!builder.shows("Open the kind mouse-2"));
    builder.press(CTRL, Key::Z);
    assert!(
        builder
            .desk
            .read("den/kinds/mouse-2.ron")
            .contains("Rat (copy)")
    );
    builder.menu(&["Undo in the mod", "Undo in the mod"]);
    assert_eq!(
        (builder.text(), builder.desk.read("den/kinds/rat.ron")),
        (HALL.into(), RAT.into())
    );
}

#[test]
fn a_dropped_character_becomes_a_foe_with_a_line_that_is_placed_and_fought() {
    let mut builder = Builder::in_a_mod(&[]);
    std::fs::write(
        builder.desk.path("Guard.glb"),
        Gltf::humanoid(gltf::with_suffixes, 0.0).glb(),
    )
    .unwrap();
    builder.drops("Guard.glb");
    assert!(builder.shows("no licence was found"));
    builder.enter("The kind's name", "Sentry");
    builder.click("Make it a foe");
    builder.click("Give it a line");
    builder.enter("Set lines.1.says.1", "Halt, \"friend\".");
    builder.menu(&["Open the kind sentry", "Place it in the room"]);
    builder.click_at(vec3(0.0, 0.0, -4.0));
    builder.has(r#"kind: "den:sentry""#);

    // Nothing has been saved since the line was typed.
    builder.key(Key::F5);
    builder.plays_ticks(30);
    let frame = sim::Frame::of(builder.editor().live().unwrap(), 0).unwrap();
    assert!(format!("{frame:?}").contains("friend"));
    builder.plays_ticks(300);
    let reader = builder.editor().live().unwrap().body_of(0).unwrap().id;
    assert!(builder.editor().live().unwrap().is_sheltered(reader));
}

#[test]
fn paint_offers_the_mods_own_plain_material() {
    let mut builder =
        Builder::in_a_mod(&[("materials.ron", r##"{ "brass": (color: "#b08030") }"##)]);
    builder.menu(&["Paint", "Material to paint"]);
    builder.send(egui::Event::Text("brass".into()));
    builder.settle();
    assert!(builder.shows("den:brass"));
}

#[test]
fn the_map_shows_where_each_exit_leads_and_opens_a_room() {
    let hall = HALL.replace("(5, 0, 0)", r#"(5, 0, 0), props: { "to": "vault" }"#);
    let mut builder = Builder::in_a_mod(&[("rooms/hall.ron", &hall)]);
    builder.click("Map");
    assert!(builder.shows("den:vault leads to []. No such room"));
    builder.click("Add a room");
    builder.names_it("Vault");
    builder.menu(&["Map", "den:hall leads to [den:vault]"]);
    assert_eq!(builder.text(), hall);
}

#[test]
fn a_run_becomes_a_test_that_passes_until_the_mod_changes_what_happens() {
    let hall = HALL.replace("(0, 0, -40)", "(0, 0, -1.5)");
    let mut builder = Builder::in_a_mod(&[("rooms/hall.ron", &hall)]);
    builder.key(Key::F5);
    builder.key(Key::F7);
    builder.plays_ticks(150);
    builder.key(Key::F5);
    builder.menu(&["Mod", "Save this run as a test…"]);
    builder.names_it("bitten");
    let test = builder.desk.read("den/tests/bitten.ron");
    assert!(
        test.contains("Expect(Health(\"player\"") && !test.contains("Is(100)"),
        "{test}"
    );
    builder.click("Test");
    builder.waits_for_work();
    assert!(builder.shows("1 passed, 0 failed"));

    builder.desk.edit(
        "den/kinds/rat.ron",
        "// for now",
        r#"props: { "damage": 1 },"#,
    );
    builder.click("Test");
    builder.waits_for_work();
    assert!(builder.shows("tests/bitten.ron failed"));
}

#[test]
fn the_manifests_form_and_picture_are_in_the_zip_and_a_mod_with_errors_is_not_packed() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.click("Open the manifest");
    builder.enter("Set description", "Rats.");
    builder.click("Take its picture from the viewport");
    assert!(builder.editor().wants_picture());
    let picture = ::forge::Picture {
        width: 320,
        height: 320,
        bytes: vec![90; 320 * 320 * 4],
    };
    builder.harness.state_mut().take_picture(picture);
    builder.click("Pack");
    builder.key(Key::Enter);
    builder.waits_for_work();
    let (problems, mut library) = (&mut Problems::default(), Library::default());
    let packed = library
        .add_path(&builder.desk.path("den-1.0.0.zip"), problems)
        .unwrap();
    let picture = ::forge::Picture::decode(&packed.picture().unwrap()).unwrap();
    assert_eq!(
        (&*packed.manifest.description, picture.width, picture.height),
        ("Rats.", 320, 180)
    );

    builder
        .desk
        .edit("den/kinds/rat.ron", "base:ghoul", "base:ghool");
    builder.click("Pack");
    builder.names_it("broken");
    assert!(builder.shows("is not packed") && !builder.desk.path("broken.zip").exists());
}

#[test]
fn a_generator_is_previewed_with_its_options_and_lands_as_one_step() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.menu(&["New in the mod", "New generator…"]);
    builder.names_it("Rocks");
    builder.menu(&["Tools", "Generate Rocks"]);
    builder.enter("Set count", "5");
    builder.waits_until("it is previewed", |builder| builder.shows("5 objects"));
    assert_eq!(builder.text(), HALL);
    builder.click("Place them");
    assert_eq!(
        (
            builder.text().matches("base:rock").count(),
            builder.steps().len()
        ),
        (5, 1)
    );
}
