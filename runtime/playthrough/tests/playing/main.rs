//! The base game, played through scripts with its real component. Expected values are the game's
//! stated rules, never what the code happened to give.
#![cfg(test)]

mod by_bot;
mod camera;
mod combat;
mod courtyard;
mod crowds;
mod duelling;
mod dungeons;
mod effort;
mod foes;
mod footing;
mod frames;
mod herding;
mod landscape;
mod leaping;
mod movement;
mod movers;
mod paths;
mod playtests;
mod progress;
mod reach;
mod repeatability;
mod replays;
mod rules;
mod saves;
mod slopes;
mod stories;

use std::path::Path;

use bot::Run;
use content::{ModFiles, Problems, Room, Script, Source, english};
use glam::Vec3;
use library::Library;
use playthrough::{Playthrough, Setup};
use proptest::test_runner::{Config, RngSeed};
use sandbox::Sandbox;
use sim::{BodyState, Object};

const TICK: f32 = 1.0 / 60.0;

fn valid<T>(work: impl FnOnce(&mut Problems) -> Option<T>) -> T {
    let mut problems = Problems::default();
    let value = work(&mut problems);
    let said: Vec<_> = problems.iter().map(ToString::to_string).collect();
    assert!(said.is_empty(), "{}", said.join("\n"));
    value.unwrap()
}

fn source(text: &str) -> Source {
    valid(|problems| Source::parse("test.ron".into(), text.as_bytes(), problems))
}

fn prepare(library: &Library, room: &Room) -> Setup {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("code");
    let sandbox = Sandbox::new(Some(&cache)).unwrap();
    valid(|problems| Setup::prepare(room, library, &sandbox, problems))
}

fn first_room() -> Setup {
    let library = valid(|problems| Some(Library::built_in(problems)));
    prepare(
        &library,
        &valid(|problems| library.room(Path::new("base:first-room"), problems)),
    )
}

/// Open ground with a start at the origin, and `objects`.
fn field(objects: &str) -> Setup {
    modded(
        &[],
        &format!(r#"(id: "start", kind: "base:start", at: (0, 0, 0)), {objects}"#),
    )
}

/// A room of `objects`, with one more mod made of `files` if there are any.
fn modded(files: &[(&str, &str)], objects: &str) -> Setup {
    let mut library = valid(|problems| Some(Library::built_in(problems)));
    if !files.is_empty() {
        let files = ModFiles::of("extra", files.iter().copied()).unwrap();
        valid(|problems| library.add(files, problems));
    }
    let text =
        format!(r#"(format: 1, name: "Test", mods: {{ "base": "1" }}, objects: [{objects}])"#);
    prepare(
        &library,
        &valid(|problems| Room::read(source(&text), problems)),
    )
}

fn corruption(id: &str, x: f32, z: f32) -> String {
    format!(r#"(id: "{id}", kind: "base:corruption", at: ({x}, 0, {z})),"#)
}

fn wall(id: &str, (x, z): (f32, f32), (width, height, depth): (f32, f32, f32)) -> String {
    format!(
        r#"(id: "{id}", kind: "base:wall", at: ({x}, 0, {z}), size: ({width}, {height}, {depth})),"#
    )
}

/// An object of one of the base mod's kinds. `more` is any further fields.
fn thing(id: &str, kind: &str, [x, y, z]: [f32; 3], more: &str) -> String {
    format!(r#"(id: "{id}", kind: "base:{kind}", at: ({x}, {y}, {z}), {more}),"#)
}

fn block(id: &str, at: [f32; 3], [x, y, z]: [f32; 3]) -> String {
    thing(id, "wall", at, &format!("size: ({x}, {y}, {z})"))
}

/// A floor 4 m up, from z = -6 to -26 and x = -10 to 10.
fn deck() -> String {
    block("deck", [0.0, 3.7, -16.0], [20.0, 0.3, 20.0])
}

/// Up to that floor, from (8, 0, 2).
fn stairs() -> String {
    thing("lower", "steps", [8.0, 0.0, 0.0], "") + &thing("upper", "steps", [8.0, 2.0, -4.0], "")
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

struct Game {
    playthrough: Playthrough,
    warnings: Problems,
}

impl Game {
    fn new(setup: &Setup) -> Self {
        Self {
            playthrough: Playthrough::begin(setup, 0, 1),
            warnings: Problems::default(),
        }
    }

    fn after(setup: &Setup, steps: &str) -> Self {
        let mut game = Self::new(setup);
        game.play(steps);
        game
    }

    fn play(&mut self, steps: &str) -> &Self {
        let catalogue = &self.playthrough.world().catalogue;
        let script = Some(valid(|problems| {
            Script::read(source(&format!("[{steps}]")), catalogue, problems)
        }));
        Run {
            script,
            ..Run::default()
        }
        .play(&mut self.playthrough, &mut self.warnings);
        assert_eq!(self.playthrough.world().mods.faults, []);
        self
    }

    fn knight(&self) -> &Object {
        self.playthrough.world().body_of(0).unwrap()
    }

    fn at(&self) -> Vec3 {
        self.knight().at
    }

    fn life(&self) -> &BodyState {
        self.knight().life.as_ref().unwrap()
    }

    /// `None` once it is gone.
    fn health_of(&self, id: &str) -> Option<f32> {
        let object = self
            .playthrough
            .world()
            .objects
            .iter()
            .find(|o| &*o.name == id)?;
        Some(object.life.as_ref().unwrap().health.now)
    }

    fn toasts(&self) -> Vec<(u64, &str)> {
        self.playthrough
            .toasts()
            .map(|toast| (toast.tick.0, toast.text.as_str()))
            .collect()
    }

    fn score(&self) -> Option<f64> {
        let base = self
            .playthrough
            .world()
            .mods
            .values
            .get(&"base".parse().unwrap())?;
        base.get("score").copied()
    }

    /// Every text on the HUD; a bar is its label and its readout.
    fn hud(&self) -> Vec<String> {
        let texts = self
            .playthrough
            .frame()
            .hud
            .into_iter()
            .filter_map(|shown| match shown.element {
                sim::Element::Text(text, _) => Some(text),
                sim::Element::Bar { label, readout, .. } => Some(format!("{label} {readout}")),
                sim::Element::Veil(_) | sim::Element::Widget(_) | sim::Element::Mask => None,
            });
        let actions = self.playthrough.world().catalogue.actions();
        texts
            .map(|text| {
                content::Bindings::default().spell(&english(&text), actions, false, &english)
            })
            .collect()
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!(
        (actual - expected).abs() <= within,
        "{actual} is not within {within} of {expected}"
    );
}

#[track_caller]
fn assert_at(actual: Vec3, x: f32, z: f32) {
    assert!(
        actual.distance(Vec3::new(x, 0.0, z)) < 0.002,
        "{actual} is not ({x}, 0, {z})"
    );
}
