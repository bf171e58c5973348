//! One mod's changes to what another declares.

mod any_order;
mod explaining;
mod merging;
mod mistakes;
mod variants;

use content::{Kind, Referent, Target};

use crate::*;

const GUARD: &str = r##"(
    name: "Guard",
    tags: ["foe", "tall"],
    props: {
        "health": (type: Number(1, 50), default: 6),
        "arm": (type: Choice(["club"]), default: "club"),
    },
    solids: [],
    body: (radius: 0.4, height: 2, team: "keep", health: "$health", moves: {
        "jab": (seconds: 1, hits: [(at: 0.5, reach: 2, damage: 1)]),
        "duck": (seconds: 0.3),
    }),
    player: (controls: { "attack": Move("jab"), "dodge": Move("duck") }, camera: (distance: 5, height: 1, pitch: 15, field_of_view: 55)),
    look: (
        parts: [
            (name: "trunk", shape: Sphere(1), material: "hide", parts: [
                (name: "horn", shape: Sphere(0.1), material: "hide"),
                (parts: [(name: "horn", shape: Sphere(0.2), material: "hide")]),
            ]),
        ],
        clips: { "sway": (plays: Always(2), tracks: { "horn": (grow: [(0, 1), (1, 2)]) }) },
    ),
    sounds: [(when: Struck, play: "thud", volume: 0.5), (when: Felled, play: "thud")],
)"##;

/// The mod that is patched.
const KEEP: [(&str, &str); 8] = [
    ("kinds/guard.ron", GUARD),
    ("kinds/start.ron", r#"(name: "Start", start: "keep:guard")"#),
    (
        "materials.ron",
        r##"{ "hide": (color: "#804020", metal: 0.25) }"##,
    ),
    ("sounds/thud.ron", "()"),
    (
        "actions.ron",
        r#"[(id: "attack", keys: ["J"]), (id: "dodge", keys: ["Space"])]"#,
    ),
    (
        "tables/wares.ron",
        r#"(columns: { "name": Text, "price": Number, "weight": Number, "sold_by": Kind, "adds": Amounts("guard") }, rows: [
            (id: "bread", name: "Bread", price: 2, weight: 1, adds: { "health": 1 }),
            (id: "salt", name: "Salt", price: 5, weight: 1),
        ])"#,
    ),
    (
        "dialogue/porter.ron",
        r#"(speaker: "Porter", lines: [
            (says: ["Toll?"], then: "thanks"),
            (id: "thanks", when: "paid", says: ["Obliged."]),
            (id: "thanks", says: ["Hm."]),
        ])"#,
    ),
    (
        "rooms/yard.ron",
        r##"(format: 1, name: "Yard", sky: (color: "#000010"), fog: (start: 7, end: 32), objects: [
            (id: "start", kind: "keep:start", at: (0, 0, 0)),
            (id: "left", kind: "keep:guard", at: (-3, 0, 0), props: { "health": 9 }),
            (id: "right", kind: "keep:guard", at: (3, 0, 0), yaw: 90),
        ])"##,
    ),
];

type Files<'a> = &'a [(&'a str, &'a str)];

/// Mods that have been merged, and what was said of them.
struct Merged {
    packages: Vec<Arc<Package>>,
    catalogue: Catalogue,
    problems: Problems,
}

/// Each is an id and its files, in load order.
fn merge_all(mods: &[(&str, Files)]) -> Merged {
    let mut problems = Problems::default();
    let read = mods.iter().map(|(id, files)| {
        let manifest = format!(r#"(id: "{id}", name: "", version: "1.0.0", api: "1.1")"#);
        let all = [("mod.ron", &*manifest)]
            .into_iter()
            .chain(files.iter().copied());
        let files = ModFiles::of(id, std::collections::BTreeMap::from_iter(all)).unwrap();
        Arc::new(Package::read(files, &mut problems).unwrap())
    });
    let packages: Vec<_> = read.collect();
    Merged {
        catalogue: Catalogue::merge(&packages, &mut problems),
        packages,
        problems,
    }
}

/// `keep`, and a mod `mine` with these patches and files.
fn patched_with(patches: &str, more: Files) -> Merged {
    let list = format!("[{patches}]");
    let files = [&[("patches.ron", &*list)], more].concat();
    merge_all(&[("keep", &KEEP), ("mine", &files)])
}

fn patched(patches: &str) -> Merged {
    patched_with(patches, &[])
}

impl Merged {
    fn said(&self) -> String {
        let each = self.problems.iter().map(|problem| format!("{problem}\n"));
        each.collect()
    }

    #[track_caller]
    fn clean(self) -> Self {
        assert_eq!(self.said(), "");
        self
    }

    fn kind(&self, id: &str) -> &Kind {
        self.catalogue.find(id).unwrap()
    }

    fn guard(&self) -> &Kind {
        self.kind("keep:guard")
    }

    fn yard(&mut self) -> Option<Layout> {
        let problems = &mut self.problems;
        let room = self.packages[0].room("yard", problems)?;
        let room = Catalogue::patch_room(room, "keep:yard", &self.packages, problems)?;
        Layout::of(&room, &self.catalogue, problems)
    }

    /// The value at a dotted path, as `why` gives it.
    #[track_caller]
    fn value(&self, sort: Referent, id: &str, path: &str) -> Option<String> {
        let explained = self.catalogue.explain(&Target::new(sort, id), path);
        explained.unwrap().value
    }
}

fn health(kind: &Kind) -> Option<&content::Value> {
    kind.defaults.get("health")
}

fn number(value: f32) -> content::Value {
    content::Value::Number(value)
}
