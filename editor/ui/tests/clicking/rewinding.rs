//! The timeline, "Replay to here", the Playtest panel, and the proof in an export.

use super::*;

/// A corruption that fells a knight who stands at the start in 2 s.
fn deadly() -> String {
    DUEL.replace("(-3.6, 0, -1.5)", "(0, 0, 1)")
        .replace(r#""health": 5"#, r#""health": 5, "reach": 3, "drain": 50"#)
}

impl Builder {
    /// The tick, and the player's health.
    fn standing(&self) -> (u64, f32) {
        let world = self.editor().live().unwrap();
        (
            world.tick.0,
            world
                .body_of(0)
                .unwrap()
                .life
                .as_ref()
                .unwrap()
                .health
                .now
                .round(),
        )
    }

    pub fn plays_ticks(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.key_press(Key::F8);
            self.harness.step();
        }
        self.settle();
    }

    pub fn waits_for_work(&mut self) {
        self.waits_until("the work is done", |builder| !builder.editor().is_busy());
        self.settle();
    }

    fn drags_timeline_to(&mut self, share: f32) {
        let rail = self.widget("Timeline").rect();
        self.drag_with(
            PointerButton::Primary,
            Modifiers::NONE,
            rail.center(),
            rail.lerp_inside([share, 0.5]),
        );
    }
}

#[test]
fn the_timeline_goes_back_and_forth_until_play_takes_over() {
    let mut builder = Builder::with(&deadly());
    builder.key(Key::F5);
    builder.plays_ticks(60);
    assert_eq!(builder.standing(), (60, 50.0));
    for (share, standing) in [(0.0, (0, 100.0)), (1.0, (60, 50.0)), (0.5, (30, 75.0))] {
        builder.drags_timeline_to(share);
        assert_eq!(builder.standing(), standing);
    }
    assert!(builder.shows("0:00.5 / 0:01.0") && builder.shows("Paused"));
    builder.click("Take over");
    assert!(builder.shows("Playing."));
    builder.plays_ticks(6);
    assert!(builder.shows("0:00.6 / 0:00.6"));
}

#[test]
fn replay_to_here_plays_the_same_inputs_after_an_edit_to_a_mod_or_to_the_room() {
    let mut builder =
        Builder::with(&deadly().replace(r#""base": "1""#, r#""base": "1", "works": "1""#))
            .watching();
    builder.key(Key::F5);
    builder.plays_ticks(60);
    builder.desk.write(
        "works/patches.ron",
        r#"[(kind: "base:knight", props: { "health": 400 })]"#,
    );
    builder.waits_until("a reload keeps the share", |builder| {
        builder.standing() == (60, 200.0)
    });
    builder.click("Replay to here");
    builder.waits_for_work();
    assert_eq!(builder.standing(), (60, 350.0));

    builder.drags_timeline_to(0.5);
    builder.key(Key::F5);
    builder.click_at(vec3(0.0, 0.8, 1.0));
    builder.enter("Set drain", "20");
    builder.has(r#""drain": 20"#);
    builder.click("Replay to 0:00.5");
    builder.waits_for_work();
    assert_eq!(builder.standing(), (30, 390.0));
}

#[test]
fn a_playtest_runs_while_editing_goes_on_and_paints_its_deaths_on_the_floor() {
    let mut builder = Builder::with(&deadly());
    let captions = |builder: &Builder| {
        let shapes = builder.harness.output().shapes.iter();
        let texts = shapes.filter_map(|clipped| match &clipped.shape {
            egui::Shape::Text(text)
                if text.galley.text().ends_with(" died") && text.galley.text().len() < 12 =>
            {
                Some(text.pos)
            }
            _ => None,
        });
        texts.collect::<Vec<_>>()
    };
    builder.key(Key::F10);
    builder.click_at(vec3(0.0, 2.0, -8.0));
    builder.key(Key::Delete);
    builder.waits_for_work();
    assert_eq!(builder.steps(), ["Delete north"]);
    for words in [
        "fair: 300 runs",
        "Wins: 100%",
        "Wins without a death: 0%",
        "2.0 s of drain to die",
        "have changed since",
    ] {
        assert!(builder.shows(words), "{words}");
    }
    assert!(captions(&builder)[0].distance(builder.point(vec3(0.0, 0.0, 2.8))) < 80.0);
    builder.click("Save the report…");
    builder.key(Key::Enter);
    assert!(builder.desk.read("duel.html").contains("Where players die"));
    builder.click("Clear");
    assert_eq!(captions(&builder), []);

    builder.enter("Runs", "100000");
    builder.key(Key::F10);
    assert!(builder.editor().is_busy());
    builder.key(Key::F10);
    assert!(!builder.editor().is_busy() && !builder.shows("Wins: "));
}

#[test]
fn a_room_that_the_bot_cannot_win_is_exported_with_no_proof_and_says_so() {
    let mut builder = Builder::with(&DUEL.replace(r#""health": 5"#, r#""health": 999999"#));
    builder.menu(&["File", "Export as mod…"]);
    builder.key(Key::Enter);
    builder.waits_for_work();
    assert!(builder.shows("with no proof, as the bot can't win it"));
    let package = Library::default()
        .add_path(&builder.desk.path("duel.zip"), &mut Problems::default())
        .unwrap();
    assert_eq!(
        Vec::from_iter(package.files.files.keys()),
        ["mod.ron", "rooms/duel.ron"]
    );
}
