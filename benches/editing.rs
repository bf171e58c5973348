//! What selecting, moving and undoing cost in a room of 10,000 objects, over what they cost in one
//! of 100: in the document alone, and in whole frames of the editor's panels.

use std::hint::black_box;
use std::time::Instant;

use authoring::{AvailableMods, OpenRoom, Opening, Plan, Shell, Transform, Workbench};
use content::Problems;
use editor::Editor;
use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use glam::{Vec3, vec3};

const SIZES: [usize; 2] = [100, 10_000];
const ROUNDS: usize = 300;
/// Metres between neighbours.
const SPACING: f32 = 4.0;

/// A square field of walls, foes, rocks and lights around the origin. A rock called `it` stands
/// there, and halfway down the file.
fn field(count: usize) -> String {
    let side = (count as f32).sqrt() as usize;
    let mut objects = String::new();
    for index in 0..count {
        let [x, z] =
            [index % side, index / side].map(|step| (step as f32 - (side / 2) as f32) * SPACING);
        let (id, kind) = match (index, (x, z)) {
            (0, _) => ("start".into(), "start"),
            (_, (0.0, 0.0)) => ("it".into(), "rock"),
            _ => (
                format!("thing-{index}"),
                [
                    "rubble",
                    "corruption",
                    "rock",
                    "light",
                    "pillar",
                    "rubble",
                    "rubble",
                ][index % 7],
            ),
        };
        objects += &format!("        (id: \"{id}\", kind: \"base:{kind}\", at: ({x}, 0, {z})),\n");
    }
    format!(
        "(\n    format: 1,\n    name: \"Field\",\n    mods: {{ \"base\": \"1\" }},\n    objects: [\n{objects}    ],\n)\n"
    )
}

fn open(count: usize) -> OpenRoom {
    let file = tempfile::NamedTempFile::new().expect("a temporary file");
    std::fs::write(&file, field(count)).expect("room to write");
    let available_mods = AvailableMods::of(library::Library::built_in(&mut Problems::default()));
    let (_, path) = file.keep().expect("a kept file");
    OpenRoom::open(&path, available_mods).expect("a sound room")
}

type Act<T> = (&'static str, fn(&mut T));

/// The median seconds that each of `acts` takes in each room. The rooms take turns, so that
/// both meet the same noise.
fn measure<T>(title: &str, mut rooms: [T; 2], acts: &[Act<T>]) -> [T; 2] {
    let mut times = vec![[Vec::new(), Vec::new()]; acts.len()];
    for _ in 0..ROUNDS {
        for (size, room) in rooms.iter_mut().enumerate() {
            for ((_, act), times) in acts.iter().zip(&mut times) {
                let began = Instant::now();
                act(room);
                times[size].push(began.elapsed().as_secs_f64());
            }
        }
    }
    for ((name, _), times) in acts.iter().zip(times) {
        let [small, large] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[ROUNDS / 2] * 1e6
        });
        println!(
            "{title:<9} {name:<7} {small:>9.1} µs {large:>9.1} µs {:>6.2}",
            large / small
        );
    }
    rooms
}

fn select(room: &mut OpenRoom) {
    let eye = vec3(0.0, 20.0, 10.0);
    let (seen, _) = room
        .bench
        .scene()
        .seen(eye, (Vec3::Y - eye).normalize(), |_| true)
        .expect("the rock");
    room.bench.select([seen.target]);
}

fn nudge(room: &mut OpenRoom) {
    let selection = room.bench.selection();
    let moved = room.bench.edit("Move", |draft| {
        draft.transform(&selection, Transform::Move(Vec3::X))
    });
    moved.expect("a move");
    room.bench.commit();
    black_box(room.bench.take_redrawn());
}

fn undo(room: &mut OpenRoom) {
    room.bench.undo();
    assert_eq!(room.bench.take_redrawn().len(), 1);
}

/// A room beside the rock, a doorway in it and a corridor out of it; and then all three are undone.
fn build(room: &mut OpenRoom) {
    type Planning = fn(&Workbench) -> Result<Plan, content::Problem>;
    let plans: [Planning; 3] = [
        |bench| bench.plan_room(vec3(2.0, 0.0, 2.0), vec3(10.0, 0.0, 10.0), Shell::default()),
        |bench| {
            bench.plan_opening(
                Opening::Doorway,
                (vec3(6.0, 9.0, 2.0), Vec3::NEG_Y),
                f32::round,
            )
        },
        |bench| bench.plan_corridor(vec3(6.0, 0.0, 6.0), vec3(16.0, 0.0, 6.0), Shell::default()),
    ];
    for plan in plans {
        let plan = plan(&room.bench).expect("a plan");
        room.bench
            .edit("Build", |draft| draft.build(&plan))
            .expect("room to build");
        room.bench.commit();
    }
    for _ in plans {
        room.bench.undo();
    }
    black_box(room.bench.take_redrawn());
}

/// The editor with all its panels, less the 3D picture.
struct Window {
    editor: Editor,
    context: egui::Context,
    frames: u32,
}

impl Window {
    fn of(room: OpenRoom) -> Self {
        let sandbox = sandbox::Sandbox::new(None).expect("a sandbox");
        let editor = Editor::new(room, sandbox.into(), None, &mut Problems::default());
        let mut window = Self {
            editor,
            context: egui::Context::default(),
            frames: 0,
        };
        // Close on the rock, so that both rooms show as many things.
        window.key(Modifiers::NONE, Key::F);
        while !window.editor.is_reviewed() {
            window.frame(Vec::new());
        }
        window
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                Pos2::ZERO,
                egui::vec2(1280.0, 720.0),
            )),
            time: Some(f64::from(self.frames) / 60.0),
            events,
            ..Default::default()
        };
        let output = self.context.run_ui(input, |ui| self.editor.show(ui));
        black_box(self.context.tessellate(output.shapes, 1.0));
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.frame(vec![Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }]);
        }
    }

    /// From the rock, by some metres to the east in four frames.
    fn drag(&mut self, metres: f32) {
        let lens = self.editor.lens();
        let at = |share: f32| {
            lens.project(vec3(metres * share - 0.7, 1.5, 0.0))
                .expect("in view")
        };
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(at(0.0)), button(at(0.0), true)]);
        [0.5, 1.0]
            .into_iter()
            .for_each(|share| self.frame(vec![Event::PointerMoved(at(share))]));
        self.frame(vec![button(at(1.0), false)]);
    }
}

fn main() {
    println!(
        "{:<17} {:>12} {:>12} {:>6}",
        "objects", SIZES[0], SIZES[1], "ratio"
    );
    let mut rooms = SIZES.map(open);
    rooms
        .iter_mut()
        .for_each(|room| _ = room.bench.take_redrawn());
    let rooms = measure(
        "document",
        rooms,
        &[
            ("select", select),
            ("move", nudge),
            ("undo", undo),
            ("build", build),
        ],
    );

    let windows = measure(
        "panels",
        rooms.map(Window::of),
        &[
            ("idle", |window| window.key(Modifiers::NONE, Key::Escape)),
            ("select", |window| window.drag(0.0)),
            ("move", |window| window.drag(1.0)),
            ("undo", |window| {
                assert!(window.editor.room().is_unsaved(), "the drag moved nothing");
                window.key(Modifiers::COMMAND, Key::Z);
            }),
        ],
    );

    let [small, large] = windows.map(|mut window| {
        // Straight after an edit, so that nothing is ready from the checks.
        window.drag(1.0);
        let began = Instant::now();
        window.key(Modifiers::NONE, Key::F5);
        assert!(window.editor.live().is_some());
        window.editor.room().path().map(std::fs::remove_file);
        began.elapsed().as_secs_f64() * 1e3
    });
    println!(
        "{:<17} {small:>9.1} ms {large:>9.1} ms {:>6.2}",
        "starting to play",
        large / small
    );
}
