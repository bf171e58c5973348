//! The room document, its edits, its checks and its files, with no window.
#![cfg(test)]

mod any_edits;
mod any_form_edits;
mod building;
mod clipboard;
mod completion;
mod files;
mod fixes;
mod generators;
#[path = "../../../../tests/support/gltf.rs"]
mod gltf;
mod importing;
mod jobs;
mod own_kinds;
mod prefabs;
mod projects;
mod reach;
mod space;
mod terrain;
mod text;
mod winning;

use std::sync::LazyLock;

use authoring::{AvailableMods, Document, Draft, Finding, Sketch, Target, Transform, Workbench};
use content::{ModFiles, Problem, Problems, Value};
use glam::{Vec3, vec3};
use library::Library;
use sandbox::Sandbox;

const DUEL: &str = r##"// Comments survive the editor.
(
    format: 1,
    name: "Duel",
    mods: { "base": "1" },
    objects: [
        (id: "start", kind: "base:start", at: (0, 0, 3.50)),

        // Walls.
        (id: "north", kind: "base:wall", at: (0, 0, -8), yaw: 0, size: (16, 4, 1)), // the far one
        (id: "left", kind: "base:corruption", at: (-3.6, 0, -1.5), props: { "health": 5 }),
        (id: "glow", kind: "base:light", at: (0, 2, 0), props: { "color": "#C2185B" }),
    ],
)
"##;

const LEVER: &str = r#"(
    name: "Lever",
    props: {
        "opens": (type: Object, default: ""),
        "note": (type: Text, default: ""),
        "side": (type: Choice(["left", "right"]), default: "left"),
    },
)"#;

static STOCK: LazyLock<AvailableMods> = LazyLock::new(|| {
    let mut problems = Problems::default();
    let mut library = Library::built_in(&mut problems);
    let manifest =
        r#"(id: "works", name: "Works", version: "2.3.0", api: "1.0", runs: WhereListed)"#;
    let files = [("mod.ron", manifest), ("kinds/lever.ron", LEVER)];
    library.add(ModFiles::of("works", files).unwrap(), &mut problems);
    assert_eq!(problems.iter().len(), 0);
    AvailableMods::of(library)
});

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| Sandbox::new(None).unwrap());

fn open(bytes: impl AsRef<[u8]>) -> Workbench {
    Workbench::new(
        Document::read("room.ron", bytes.as_ref()).unwrap(),
        STOCK.clone(),
    )
}

/// A room with a start, and these lines of objects.
fn room_with(objects: &str) -> Workbench {
    open(format!(
        "(\n    format: 1,\n    name: \"Test\",\n    mods: {{ \"base\": \"1\", \"works\": \"2\" }},\n    objects: [\n        (id: \"start\", kind: \"base:start\", at: (0, 0, 20)),\n{objects}\n    ],\n)\n"
    ))
}

fn sketch(kind: &str, at: Vec3) -> Sketch {
    Sketch::on(STOCK.kind(kind).unwrap(), at, 0.0)
}

trait Bench {
    fn text(&self) -> String;
    fn find(&self, name: &str) -> Target;
    fn step<T>(&mut self, change: impl FnOnce(&mut Draft) -> Result<T, Problem>) -> T;
    fn findings(&self) -> Vec<Finding>;
    fn at(&self, name: &str) -> Vec3;
    fn prop(&self, name: &str, property: &str) -> Value;
    fn assert_sound(&self);
}

impl Bench for Workbench {
    fn text(&self) -> String {
        self.document().contents().text()
    }

    #[track_caller]
    fn find(&self, name: &str) -> Target {
        let found = self.document().named(name);
        assert_eq!(found.len(), 1, "`{name}` in\n{}", self.text());
        found[0]
    }

    #[track_caller]
    fn step<T>(&mut self, change: impl FnOnce(&mut Draft) -> Result<T, Problem>) -> T {
        let made = self.edit("Edit", change).unwrap();
        self.commit();
        made
    }

    /// Most rooms here are scraps, so that one can't be won is left to the tests of that.
    fn findings(&self) -> Vec<Finding> {
        let review = authoring::review(
            self.document().contents(),
            "room.ron",
            self.available_mods(),
            &SANDBOX,
            |_| true,
        );
        let findings = review.findings.into_iter();
        findings
            .filter(|found| !found.problem.message.contains("no way to win"))
            .collect()
    }

    #[track_caller]
    fn at(&self, name: &str) -> Vec3 {
        self.document()
            .pose(self.find(name))
            .unwrap()
            .0
            .map(authoring::notation::tidy)
    }

    #[track_caller]
    fn prop(&self, name: &str, property: &str) -> Value {
        let thing = self.scene().things_of(self.find(name)).next().unwrap();
        thing
            .placement
            .as_ref()
            .unwrap()
            .props
            .get(property)
            .unwrap()
            .clone()
    }

    #[track_caller]
    fn assert_sound(&self) {
        let found: Vec<_> = self
            .findings()
            .iter()
            .map(|found| found.problem.to_string())
            .collect();
        assert!(
            found.is_empty(),
            "{}\nin\n{}",
            found.join("\n"),
            self.text()
        );
    }
}
