//! A mod that goes wrong when and how its settings say.

mod wild_commands;

use std::hint::black_box;

use mod_api::{Hit, Mod, Object, Vec3, hud, log, messages, objects, run, settings, sounds, space};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Default)]
struct Wrecker {
    when: String,
    how: String,
    ticks: u32,
}

mod_api::export_mod!(Wrecker);

impl Mod for Wrecker {
    fn start(&mut self) {
        (self.when, self.how) = (settings::text("when"), settings::text("how"));
        self.wreck_in_the_world("start");
    }

    fn alter(&mut self, _: &Hit) -> Option<f32> {
        self.wreck_in_the_world("alter");
        // Were this obeyed by a call that fails, the first cut would do nothing.
        Some(if self.when == "alter" { 0.0 } else { 1.0 })
    }

    fn tick(&mut self) {
        self.ticks += 1;
        run::publish("ticks", self.ticks);
        hud::show_text(
            objects::players()[0],
            "sign",
            hud::Anchor::Left,
            "WRECKER",
            hud::Style::LABEL,
        );
        if self.ticks as f32 > settings::number("after") {
            self.wreck_in_the_world("tick");
        }
    }
}

impl Serialize for Wrecker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.when == "save" && self.how == "oversized" {
            return serializer.serialize_bytes(&vec![0; (16 << 20) + 1]);
        }
        self.wreck("save");
        (&self.when, &self.how, self.ticks).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Wrecker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (when, how, ticks) = Deserialize::deserialize(deserializer)?;
        let loaded = Self { when, how, ticks };
        loaded.wreck("load");
        Ok(loaded)
    }
}

impl Wrecker {
    /// With commands before the fault, none of which may be obeyed.
    fn wreck_in_the_world(&self, when: &str) {
        if self.when == when {
            run::lose();
            run::publish("leak", 1);
            objects::spawn("base:corruption", Vec3::ZERO, 0.0);
            self.wreck(when);
        }
    }

    fn wreck(&self, when: &str) {
        if self.when != when {
            return;
        }
        log!("last words");
        let player = || objects::players()[0];
        let foe = || objects::tagged("corruption")[0];
        match self.how.as_str() {
            "loop" => forever(|| ()),
            "panic" => panic!("the wrecker strikes"),
            "allocation" => {
                forever(|| std::mem::forget(black_box(Vec::<u8>::with_capacity(1 << 20))))
            }
            "recursion" => _ = deeper(0),
            "commands" => forever(run::win),
            "queries" => forever(|| _ = run::ticks()),
            "log" => forever(|| log!("again")),
            "oversized" => {
                mod_api::bindings::nightfalls::api::messages::send("big", &vec![0; (16 << 20) + 1])
            }
            "spawns" => forever(|| _ = objects::spawn("base:rock", Vec3::ZERO, 0.0)),
            "paths" => forever(|| _ = space::path(player(), Vec3::new(500.0, 0.0, 0.0))),
            "sounds" => forever(|| sounds::play("bang", 1.0)),
            "messages" => forever(|| messages::send("news", &1)),
            "nan-spawn" => _ = objects::spawn("base:rock", Vec3::NAN, 0.0),
            "nan-place" => player().place(Vec3::NAN, 0.0),
            "far-place" => player().place(Vec3::ZERO.with_x(f32::INFINITY), 0.0),
            "nan-face" => foe().face(f32::NAN),
            "nan-steer" => foe().steer(Vec3::NAN),
            "nan-strike" => foe().strike(player(), f32::INFINITY, "", None),
            "nan-number" => foe().set_number("health", f32::NAN),
            "nan-path" => _ = space::path(player(), Vec3::NAN),
            "uneven-steer" => objects::steer(&[foe(), foe()], [Vec3::X]),
            "no-projectile" => _ = player().launch("base:rock", Vec3::Y, Vec3::X),
            "kind" => _ = objects::spawn("base:rok", Vec3::ZERO, 0.0),
            "move" => Object::perform(player(), "atack"),
            "action" => _ = player().pressed("dodg"),
            "setting" => _ = settings::number("aftr"),
            "property" => foe().set_number("helth", 1.0),
            other => wild_commands::give(other, player(), foe()),
        }
    }
}

fn forever(mut work: impl FnMut()) {
    while black_box(true) {
        work();
    }
}

fn deeper(depth: u32) -> u32 {
    if black_box(true) {
        black_box(deeper(depth + 1)) ^ depth
    } else {
        depth
    }
}
