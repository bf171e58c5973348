//! The editor, clicked through with no window.
#![cfg(test)]

mod arranging;
mod building;
mod choosing;
mod files;
mod forge;
mod forms;
#[path = "../../../../tests/support/gltf.rs"]
mod gltf;
mod landscape;
mod panels;
mod project;
mod reloading;
mod rewinding;
mod scripts;
mod viewport;

use std::path::{Path, PathBuf};

use authoring::{AvailableMods, OpenRoom, Workbench};
use content::Problems;
use editor::Editor;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, Node};
use glam::{Vec3, vec3};
use library::{Home, Library};
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;

const CTRL: Modifiers = Modifiers::COMMAND;

const WORKS: [(&str, &str); 2] = [
    (
        "works/mod.ron",
        r#"(id: "works", name: "Works", version: "1.0.0", api: "1.0", runs: WhereListed)"#,
    ),
    (
        "works/kinds/lever.ron",
        r#"(name: "Lever", doc: "It opens things.", props: {
            "opens": (type: Object, default: ""),
            "note": (type: Text, default: ""),
            "side": (type: Choice(["left", "right"]), default: "left"),
        })"#,
    ),
];

const DUEL: &str = r##"// Comments survive the editor.
(
    format: 1,
    name: "Duel",
    mods: { "base": "1" },
    objects: [
        (id: "start", kind: "base:start", at: (0, 0, 3.5)),
        (id: "north", kind: "base:wall", at: (0, 0, -8), yaw: 0, size: (16, 4, 1)),
        (id: "left", kind: "base:corruption", at: (-3.6, 0, -1.5), props: { "health": 5 }),
        (id: "glow", kind: "base:light", at: (0, 2, 0), props: { "color": "#c2185b" }),
    ],
)
"##;

/// Waits for a state, never for a time; after two minutes it is a hang.
#[track_caller]
fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = std::time::Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(
            began.elapsed().as_secs() < 120,
            "gave up waiting until {what}"
        );
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

fn sandbox() -> Sandbox {
    Sandbox::new(Some(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("code"))).unwrap()
}

/// An empty folder to work in, with a home of its own.
struct Desk {
    folder: tempfile::TempDir,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self {
            folder: tempfile::tempdir().unwrap(),
        };
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old));
        self.write(name, &self.read(name).replace(old, new));
    }

    fn home(&self) -> Home {
        Home::within(&self.path("home"))
    }

    fn library(&self, problems: &mut Problems) -> Library {
        let mut library = Library::built_in(problems);
        library.add_installed(&self.home(), None, problems);
        library.add_own(&self.home(), problems);
        library.add_path(&self.path("works"), problems);
        library
    }

    /// A run of `duel.ron` as it is on disk, with no editor. It must load with no problem.
    #[track_caller]
    fn play(&self) -> Playthrough {
        begin(
            &self.path("duel.ron"),
            self.library(&mut Problems::default()),
        )
    }
}

#[track_caller]
fn begin(room: &Path, library: Library) -> Playthrough {
    let problems = &mut Problems::default();
    let room = library.room(room, problems);
    let setup = room.and_then(|room| Setup::prepare(&room, &library, &sandbox(), problems));
    assert_eq!(
        Vec::from_iter(problems.iter().map(ToString::to_string)),
        [""; 0]
    );
    Playthrough::begin(&setup.unwrap(), 0, 1)
}

/// The kind and the health of each body but the player's.
fn foes(playthrough: &Playthrough) -> Vec<(&str, f32)> {
    let world = playthrough.world();
    let others = world
        .objects
        .iter()
        .filter(|object| !world.is_player(object.id));
    others
        .filter_map(|object| Some((object.kind.id.as_ref(), object.life.as_ref()?.health.now)))
        .collect()
}

/// Someone at the editor, with `duel.ron` on their desk and the mod `works` at hand.
struct Builder {
    harness: Harness<'static, Editor>,
    desk: Desk,
}

impl Builder {
    fn with(room: &str) -> Self {
        let desk = Desk::with(&WORKS);
        desk.write("duel.ron", room);
        Self::at(desk)
    }

    fn at(desk: Desk) -> Self {
        let problems = &mut Problems::default();
        let (home, library) = (desk.home(), desk.library(problems));
        let room = OpenRoom::open(&desk.path("duel.ron"), AvailableMods::of(library)).unwrap();
        let editor = Editor::new(room, sandbox().into(), Some(home), problems);
        let harness = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(0.02);
        let mut builder = Self {
            harness: harness.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor),
            desk,
        };
        builder.settle();
        builder
    }

    /// Ends this editor unasked, and starts another.
    fn again(self) -> Self {
        drop(self.harness);
        Self::at(self.desk)
    }

    fn editor(&self) -> &Editor {
        self.harness.state()
    }

    fn bench(&self) -> &Workbench {
        &self.editor().room().bench
    }

    fn text(&self) -> String {
        self.bench().document().contents().text()
    }

    fn selected(&self) -> Vec<String> {
        self.bench()
            .selected()
            .iter()
            .map(|target| self.bench().document().name(*target))
            .collect()
    }

    fn steps(&self) -> Vec<&str> {
        let history = self.bench().document().history();
        (0..history.done())
            .filter_map(|step| history.name(step))
            .collect()
    }

    #[track_caller]
    fn has(&self, text: &str) {
        assert!(
            self.text().contains(text),
            "wanted `{text}` in\n{}",
            self.text()
        );
    }

    /// Long enough for one click not to double the last.
    fn settle(&mut self) {
        self.harness.run_steps(4);
        let later = self.harness.ctx.input(|input| input.time) + 0.4;
        self.harness.input_mut().time = Some(later);
        self.harness.step();
        self.harness.input_mut().time = None;
        self.harness.run_steps(2);
    }

    fn wait_for_checks(&mut self) {
        eventually("the checks have run", || {
            self.harness.step();
            self.editor().is_reviewed().then_some(())
        });
        self.settle();
    }

    fn shows(&self, words: &str) -> bool {
        self.harness
            .query_all_by_label_contains(words)
            .next()
            .is_some()
    }

    /// The topmost widget with this label; failing that, one that starts with it.
    #[track_caller]
    fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let exact = self.harness.query_all_by_label(label).last();
        exact.unwrap_or_else(|| self.harness.get_by_label_contains(label))
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.click_with(Modifiers::NONE, label);
    }

    #[track_caller]
    fn click_with(&mut self, modifiers: Modifiers, label: &str) {
        self.widget(label).scroll_to_me();
        self.settle();
        self.widget(label).click_modifiers(modifiers);
        self.settle();
    }

    #[track_caller]
    fn menu(&mut self, labels: &[&str]) {
        labels.iter().for_each(|label| self.click(label));
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.settle();
    }

    /// Types over what a field holds.
    #[track_caller]
    fn write(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press(CTRL, Key::A);
        self.send(Event::Text(text.into()));
    }

    #[track_caller]
    fn enter(&mut self, label: &str, text: &str) {
        self.write(label, text);
        self.key(Key::Enter);
    }

    /// Where a point of the room shows.
    fn point(&self, at: Vec3) -> Pos2 {
        self.editor().lens().project(at).unwrap()
    }

    fn button(&mut self, button: PointerButton, pressed: bool, pos: Pos2, modifiers: Modifiers) {
        self.harness.input_mut().modifiers = modifiers;
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.harness.step();
    }

    fn drag_with(&mut self, button: PointerButton, modifiers: Modifiers, from: Pos2, to: Pos2) {
        self.button(button, true, from, modifiers);
        for share in [0.3, 0.6, 1.0] {
            self.harness.hover_at(from.lerp(to, share));
            self.harness.step();
        }
        self.button(button, false, to, modifiers);
        self.harness.input_mut().modifiers = Modifiers::NONE;
        self.settle();
    }

    fn drag(&mut self, from: Vec3, to: Vec3) {
        self.drag_with(
            PointerButton::Primary,
            Modifiers::NONE,
            self.point(from),
            self.point(to),
        );
    }

    fn click_at(&mut self, at: Vec3) {
        self.drag(at, at);
    }
}
