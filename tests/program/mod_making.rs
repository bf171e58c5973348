//! From nothing to a mod's zip, in the editor's real window.

use editor::Editor;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::{Vec3, vec3};

use crate::display::Sitting;
use crate::editing::windowless_editor;
use crate::*;

const SECOND_PHASE: &str = r#"local nf = require("@nightfalls")
local mod = {}
function mod.tick()
	for _, foe in nf.objects.of_kind("sentinel-foe") do
		if foe:vitals().health:fraction() <= 0.5 then
			foe:set_number("speed", 7)
			nf.run.publish("phase", 2)
		end
	end
end
return mod
"#;

/// The window, and an editor with no window that is given the same input and so can say where each widget is.
struct Twins {
    real: Sitting,
    plan: Harness<'static, Editor>,
    _desk: Desk,
}

impl Twins {
    /// Each has `model` in its folder `work`.
    fn with(model: &[u8]) -> Self {
        let [real, desk] = [(); 2].map(|()| Desk::with(&[("work/duel.ron", DUEL)]));
        for desk in [&real, &desk] {
            desk.write_bytes("work/sentinel.glb", model);
        }
        Self {
            real: Sitting::begin(real, "edit work/duel.ron", (1280, 720)),
            plan: windowless_editor(Some(&desk.path("work/duel.ron")), None),
            _desk: desk,
        }
    }

    /// The press of a key that does nothing gives the window a frame to lay out what is new.
    fn settle(&mut self, events: &str) {
        self.real
            .xdotool(&format!("{events} key F12 key F12 sleep 0.4"));
        self.plan.run_steps(6);
        eventually("the work is done", || {
            self.plan.step();
            (!self.plan.state().is_busy()).then_some(())
        });
    }

    fn click_point(&mut self, pos: Pos2) {
        self.plan.event(Event::PointerMoved(pos));
        for pressed in [true, false] {
            self.plan.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle(&format!(
            "mousemove {:.0} {:.0} key F12 click 1",
            pos.x, pos.y
        ));
    }

    #[track_caller]
    fn click(&mut self, labels: &[&str]) {
        for label in labels {
            let exact = self.plan.query_all_by_label(label).last();
            let rect = exact
                .unwrap_or_else(|| self.plan.get_by_label_contains(label))
                .rect();
            self.click_point(rect.center());
        }
    }

    fn place_at(&mut self, at: Vec3) {
        self.click_point(self.plan.state().lens().project(at).unwrap());
        self.press("Escape");
    }

    /// As xdotool names them.
    fn press(&mut self, keys: &str) {
        let modifiers = Modifiers {
            shift: keys.contains("shift"),
            ..if keys.contains("ctrl") {
                Modifiers::COMMAND
            } else {
                Modifiers::NONE
            }
        };
        self.plan.key_press_modifiers(
            modifiers,
            Key::from_name(keys.rsplit('+').next().unwrap()).unwrap(),
        );
        self.settle(&format!("key {keys}"));
    }

    fn enter(&mut self, word: &str) {
        self.press("ctrl+a");
        self.plan.event(Event::Text(word.into()));
        self.real.xdotool(&format!("type {word}"));
        self.press("Return");
    }

    #[track_caller]
    fn wait_for(&self, path: &str, words: &str) {
        eventually(&format!("`{path}` has `{words}`"), || {
            let bytes = std::fs::read(self.real.desk.path("work").join(path)).ok()?;
            String::from_utf8_lossy(&bytes)
                .contains(words)
                .then_some(())
        });
    }

    fn place_a_foe_and_an_exit(&mut self) {
        self.click(&["Open the kind sentinel-foe", "Place it in the room"]);
        self.place_at(vec3(0.0, 0.0, -4.0));
        self.click(&["Palette", "Search the palette"]);
        self.enter("exit");
        self.place_at(vec3(0.0, 0.0, -9.0));
        self.press("Escape");
    }
}

#[test]
fn a_model_becomes_a_scripted_foe_in_two_linked_rooms_of_a_packed_mod() {
    let forge = Desk::with(&[]);
    forge.copy_in("examples/mods/ruins", "ruins");
    forge.run("forge ruins --out out").succeeds();
    let mut both = Twins::with(&std::fs::read(forge.path("out/models/sentinel.glb")).unwrap());
    both.press("ctrl+shift+n");
    both.enter("den");
    both.wait_for("den/mod.ron", "den");
    both.click(&[
        "Import",
        "sentinel.glb",
        "🗀  Open",
        "As tall as the player",
        "Make it a foe",
    ]);
    both.wait_for("den/kinds/sentinel-foe.ron", "Model");
    both.click(&["Give it a line", "Set lines.1.says.1"]);
    both.enter("Halt");
    both.click(&["Add a script", "Create", "The text"]);
    both.press("ctrl+a");
    both.real.paste(SECOND_PHASE);
    both.click(&["Add a room"]);
    both.enter("vault");
    both.wait_for("den/main.luau", "phase");

    both.place_a_foe_and_an_exit();
    both.press("ctrl+s");
    both.wait_for("den/rooms/vault.ron", "base:exit");
    both.click(&["Mod tab", "Open the room entrance"]);
    both.place_a_foe_and_an_exit();
    both.click(&["Select exit", "Set to", "den:vault"]);
    both.press("ctrl+s");
    both.wait_for("den/rooms/entrance.ron", "vault");

    both.press("F5");
    eventually("the game's health bar is drawn", || {
        both.real
            .pixels(300..400, 500..540)
            .into_iter()
            .find(|pixel| drawing::is_red(*pixel))
    });
    both.press("F5");
    both.click(&[
        "Mod tab",
        "Open the manifest",
        "Take its picture from the viewport",
    ]);
    both.wait_for("den/picture.png", "IEND");
    both.click(&["Pack"]);
    both.press("Return");
    both.wait_for("den-0.1.0.zip", "picture.png");

    let desk = &both.real.desk;
    assert!(
        desk.read("work/den/dialogue/sentinel-foe.ron")
            .contains("\"Halt\"")
    );
    desk.run("mod install work/den-0.1.0.zip").succeeds();
    let end = desk.json("run den:entrance --bot expert");
    assert_eq!(
        (&end["room"], &end["outcome"], &end["values"]["den:phase"]),
        (&"den:vault".into(), &"won".into(), &2.into()),
        "{end}"
    );
}
