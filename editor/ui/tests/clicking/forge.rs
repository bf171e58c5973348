//! The Forge panel, and the room's picture and sound.

use super::*;

impl Builder {
    fn previews(&mut self, name: &str, words: &str) {
        self.write("Search the forge", name);
        self.waits_until("it is listed", |builder| builder.shows(name));
        self.click(name);
        self.waits_until(words, |builder| {
            builder.shows(words) && builder.shows("Preview")
        });
    }
}

#[test]
fn the_forge_panel_previews_each_thing_with_its_lints_and_follows_its_file() {
    let mut builder = Builder::with(DUEL).watching();
    builder.desk.write(
        "works/models/post.ron",
        "(rig: Humanoid, parts: [(shape: Box(1, 2, 3))])",
    );
    builder.desk.write(
        "works/clips/grab.ron",
        "(seconds: 1, keys: [(at: 0, right_hand: (0.2, 1.4, -2))])",
    );
    builder.click("Forge tab");
    builder.previews("works:models/post", "1.00 × 2.00 × 3.00 m; 12 triangles");
    builder.previews("base:sounds/swing", "LUFS");
    assert!(builder.shows("Play 4"));
    builder.previews("works:clips/grab", "grab.ron:1:41: reach");
    builder.menu(&["Play it on", "works:models/post"]);

    builder
        .desk
        .write("works/clips/grab.ron", "(seconds: 2, keys: [(at: 0)])");
    builder.waits_until("it passes", |builder| {
        builder.shows("2.00 s; 61 frames") && !builder.shows("reach")
    });
    builder
        .desk
        .write("works/clips/grab.ron", "(seconds: 2, keys: [])");
    builder.waits_until("it is broken", |builder| builder.shows("there are 0 keys"));
    std::fs::remove_file(builder.desk.path("works/clips/grab.ron")).unwrap();
    builder.waits_until("it is gone", |builder| !builder.shows("broken"));
}

#[test]
fn the_room_panel_sets_the_picture_and_the_sound() {
    let mut builder = Builder::with(DUEL);
    builder.menu(&[
        "Room tab",
        "picture tone_mapping",
        "aces",
        "picture occlusion",
    ]);
    builder.has(r#"picture: (tone_mapping: "aces", occlusion: true)"#);
    builder.widget("sound bed").scroll_to_me();
    builder.settle();
    builder.click("sound bed");
    builder.enter("Search the choices", "base:wind");
    builder.has(r#"sound: (bed: "base:wind")"#);
}
