//! Edits to a mod's files while the editor is open.

use authoring::Watcher;

use super::*;

impl Builder {
    /// Watches `works`, as `edit --mod works` does.
    pub fn watching(mut self) -> Self {
        let (folder, sandbox) = (
            self.desk.path("works"),
            sandbox::Sandbox::new(None).unwrap(),
        );
        let watcher = Watcher::begin(
            vec![folder.clone()],
            authoring::Builder::new(None),
            move |problems| {
                let mut library = Library::built_in(problems);
                library.add_path(&folder, problems)?;
                Some(AvailableMods::of(library))
                    .inspect(|available_mods| available_mods.check(&sandbox, problems))
            },
        );
        self.harness.state_mut().follow(watcher);
        self
    }

    pub fn waits_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        eventually(what, || {
            self.harness.step();
            holds(self).then_some(())
        });
    }

    fn most_health(&self) -> f32 {
        self.editor()
            .live()
            .unwrap()
            .body_of(0)
            .unwrap()
            .life
            .as_ref()
            .unwrap()
            .health
            .most
    }
}

#[test]
fn an_edited_mod_reaches_the_checks_and_the_room_in_play_and_a_broken_one_is_shown_and_not_used() {
    let bell = r#"(id: "bell", kind: "works:bell", at: (4, 0, 4)), (id: "glow""#;
    let room = DUEL
        .replace(r#""base": "1""#, r#""base": "1", "works": "1""#)
        .replace(r#"(id: "glow""#, bell);
    let mut builder = Builder::with(&room).watching();
    builder.wait_for_checks();
    assert!(builder.shows("there is no kind `works:bell`"));
    builder
        .desk
        .write("works/kinds/bell.ron", r#"(name: "Bell")"#);
    builder.waits_until("the kind is found", |builder| {
        !builder.shows("there is no kind")
    });

    builder.harness.key_press(Key::F5);
    builder.settle();
    assert_eq!(builder.most_health(), 100.0);
    let patch = |value| format!(r#"[(kind: "base:knight", props: {{ "health": {value} }})]"#);
    builder.desk.write("works/patches.ron", &patch("250"));
    builder.waits_until("the patch is in play", |builder| {
        builder.most_health() == 250.0
    });

    builder.desk.write("works/patches.ron", &patch("-4000"));
    builder.waits_until("the error shows", |builder| builder.shows("patches.ron:1:"));
    assert_eq!(builder.most_health(), 250.0);
    builder.desk.write("works/patches.ron", &patch("40"));
    builder.waits_until("it is mended", |builder| builder.most_health() == 40.0);
    builder.settle();
    assert!(!builder.shows("patches.ron") && builder.steps().is_empty());

    builder.harness.key_press(Key::Escape);
    builder.settle();
    builder.harness.get_by_label("Mod base").click();
    builder.settle();
    assert!(builder.shows("ms a tick") && builder.shows("of 256 MiB"));
}

#[test]
fn a_room_whose_mod_is_missing_offers_to_install_it_and_says_first_what_it_does() {
    let mut builder =
        Builder::with(&DUEL.replace(r#""base": "1""#, r#""base": "1", "thorns": "1""#));
    builder.click("Install thorns@^1…");
    builder.waits_until("it asks", |builder| {
        builder.shows("sets base:knight attack_reach = 2.8")
    });
    let library = builder.desk.library(&mut Problems::default());
    assert!(library.package(&"thorns".parse().unwrap()).is_none());
    builder.settle();
    builder.click("Install");
    builder.waits_until("it is done", |builder| builder.shows("Installed."));
    builder.desk.play();
}
