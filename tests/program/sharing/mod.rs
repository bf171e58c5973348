//! Keys, hubs and records, with each user and each hub in a process and a home of their own.

mod hub;
#[cfg(all(feature = "view", target_os = "linux"))]
mod in_windows;
mod records;
mod signatures;
mod site;

use crate::background::Background;
use crate::*;

/// Won by walking ahead.
const HALL: &str = r#"(format: 1, name: "The Hall", mods: { "base": "1" }, objects: [
    (id: "start", kind: "base:start", at: (0, 0, 4)),
    (id: "out", kind: "base:exit", at: (0, 0, -2)),
])"#;

impl Desk {
    /// With the mod `hall`, whose one room is `hall:hall`.
    fn of_an_author() -> Self {
        let desk = Self::with(&[("hall/rooms/hall.ron", HALL)]);
        desk.set_version("1.0.0");
        desk
    }

    fn set_version(&self, version: &str) {
        let manifest = format!(
            r#"(id: "hall", name: "Hall", version: "{version}", api: "1.1", description: "A short walk.", tags: ["tiny"], depends: {{ "base": "1" }})"#
        );
        self.write("hall/mod.ron", &manifest);
    }

    /// Records a win of `hall:hall` that begins with this many seconds of standing still.
    fn win(&self, delay: f32, more: &str) {
        self.write(
            "walk.ron",
            &format!(r#"[Wait({delay}), Hold(["forward"], 4), Expect(Won)]"#),
        );
        self.run(&format!("run hall:hall --script walk.ron {more}"))
            .succeeds();
    }

    fn key(&self) -> String {
        self.run("mod key")
            .succeeds()
            .out
            .split_whitespace()
            .nth(1)
            .unwrap()
            .into()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }
}

struct Hub {
    program: Background,
    url: String,
    desk: Desk,
}

impl Hub {
    fn begin(options: &str) -> Self {
        Self::at(Desk::with(&[]), options)
    }

    /// It serves the desk's folder `hub`.
    fn at(desk: Desk, options: &str) -> Self {
        let mut program = desk.start(&format!("hub hub --listen 0 {options}"));
        let url = program
            .first_line()
            .strip_prefix("listening at ")
            .unwrap()
            .into();
        Self { program, url, desk }
    }

    /// Kills it, and starts another on the same folder.
    fn again(self) -> Self {
        drop(self.program);
        Self::at(self.desk, "")
    }

    fn takes(&self, author: &Desk) -> Said {
        author.run(&format!("mod publish hall --to {}", self.url))
    }

    fn agent() -> ureq::Agent {
        ureq::Agent::config_builder()
            .http_status_as_error(false)
            .proxy(None)
            .build()
            .new_agent()
    }

    fn get(&self, path: &str) -> (u16, String) {
        let mut response = Self::agent()
            .get(format!("{}/{path}", self.url))
            .call()
            .unwrap();
        (
            response.status().as_u16(),
            String::from_utf8_lossy(&response.body_mut().read_to_vec().unwrap()).into(),
        )
    }

    /// Each as `id version`.
    fn listed(&self) -> Vec<String> {
        let index: Value = serde_json::from_str(&self.get("index.json").1).unwrap();
        let mods = index["mods"].as_array().unwrap().iter();
        mods.map(|listing| {
            format!(
                "{} {}",
                listing["id"].as_str().unwrap(),
                listing["version"].as_str().unwrap()
            )
        })
        .collect()
    }

    /// Every file in its folder, with its bytes.
    fn files(&self) -> std::collections::BTreeMap<PathBuf, Vec<u8>> {
        let entries = walkdir::WalkDir::new(self.desk.path("hub"))
            .into_iter()
            .flatten();
        entries
            .filter_map(|entry| Some((entry.path().into(), std::fs::read(entry.path()).ok()?)))
            .collect()
    }
}
