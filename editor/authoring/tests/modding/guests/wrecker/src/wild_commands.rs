//! A wrong use of each command that API 1.1 added.

use mod_api::camera::{self, View};
use mod_api::hud::{self, Pin};
use mod_api::looks::{self, Burst};
use mod_api::menus::{self, Item, Menu, Options};
use mod_api::objects::{self, Spawning};
use mod_api::{Object, Vec3, environment, log, run, space, storage};

pub fn give(how: &str, player: Object, foe: Object) {
    let spawn = |kind, how| _ = objects::spawn_with(kind, Vec3::ZERO, 0.0, how);
    let rune = || objects::named("rune").unwrap();
    let over = Pin {
        object: Some(foe),
        ..Pin::default()
    };
    let menu = |options| {
        menus::show_with(
            player,
            &Menu::new("", "", vec![Item::new("", "")]),
            &options,
        )
    };
    let long = "x".repeat(2_000);
    match how {
        "flat-spawn" => spawn(
            "base:rock",
            Spawning {
                size: Some(Vec3::X),
                ..Spawning::default()
            },
        ),
        "tilted-body" => spawn(
            "base:corruption",
            Spawning {
                tilt: (5.0, 0.0),
                ..Spawning::default()
            },
        ),
        "spawn-property" => spawn(
            "base:rock",
            Spawning {
                numbers: &[("sed", 1.0)],
                ..Spawning::default()
            },
        ),
        "solids" => (0..20_001).for_each(|_| _ = objects::spawn("base:wall", Vec3::X * 99.0, 0.0)),
        "nan-push" => player.push(Vec3::NAN),
        "nan-cast" => _ = space::cast(Vec3::ZERO, Vec3::X, f32::NAN, None),
        "socket" => rune().attach(player, "swrod", Vec3::ZERO, Vec3::ZERO),
        "attached-body" => foe.attach(player, "", Vec3::ZERO, Vec3::ZERO),
        "attached-to-itself" => rune().attach(rune(), "", Vec3::ZERO, Vec3::ZERO),
        "nan-attach" => rune().attach(player, "", Vec3::ZERO, Vec3::NAN),
        "shown-part" => player.show_part("cap", Some(false)),
        "tint" => player.tint_part("cape", Some("red")),
        "clip" => player.play_clip("swign", None),
        "nan-loop" => player.loop_clip("swing", Some(f32::NAN)),
        "burst" => looks::emit(
            Vec3::ZERO,
            &Burst {
                count: Some(u32::MAX),
                ..Burst::new("#fff")
            },
        ),
        "nan-camera" => camera::set(
            player,
            View {
                distance: Some(f32::NAN),
                ..View::default()
            },
            0.0,
        ),
        "pitch-limits" => camera::set(
            player,
            View {
                pitch_limits: Some((9.0, 1.0)),
                ..View::default()
            },
            0.0,
        ),
        "camera-reset" => camera::reset(player, -1.0),
        "shake" => camera::shake(None, 2.0, 1.0),
        "aim" => _ = camera::aim(player, f32::INFINITY),
        "sky-field" => environment::set_text("sky.colour", "#fff", 0.0),
        "sky-form" => environment::set_number("sky.color", 1.0, 0.0),
        "nan-fog" => environment::set_number("fog.end", f32::NAN, 0.0),
        "music" => environment::set_text("sound.music", "base:hmu", 0.0),
        "sky-reset" => environment::reset(f32::INFINITY),
        "image" => hud::show(player, "", &hud::image("sword")),
        "nan-widget" => hud::show(player, "", &hud::bar().size(f32::NAN, 1.0)),
        "idle-field" => hud::show(player, "", &hud::text("").gap(1.0)),
        "stray-mark" => hud::show(player, "", &hud::row([hud::bar().object(foe)])),
        "deep-widget" => hud::show(
            player,
            "",
            &(0..16).fold(hud::bar(), |inner, _| hud::row([inner])),
        ),
        "nodes" => ["one", "two"]
            .into_iter()
            .for_each(|name| hud::show(player, name, &hud::row(vec![hud::bar(); 2_000]))),
        "labels" => {
            (0..2_001).for_each(|name| hud::show_label(&name.to_string(), over, &hud::bar()))
        }
        "nan-label" => hud::show_label(
            "",
            Pin {
                seconds: Some(f32::NAN),
                ..over
            },
            &hud::bar(),
        ),
        "endless-label" => hud::show_label("", over, &hud::bar()),
        "long-label" => hud::hide_label(&long),
        "hidden" => hud::set_hidden(player, "title", true),
        "icon" => menu(Options {
            icons: vec!["sword".into()],
            ..Options::SHELTER
        }),
        "columns" => menu(Options {
            columns: Some(0),
            ..Options::SHELTER
        }),
        "long-room" => run::travel(&long, None),
        "long-start" => run::travel_afresh("base:first-room", Some(&long)),
        "luggage" => mod_api::bindings::nightfalls::api::run::carry(&vec![0; (16 << 20) + 1]),
        "storage" => (0..40).for_each(|key| storage::set(&key.to_string(), &long)),
        // These have nothing to get wrong but their number.
        "detaches" => crate::forever(|| rune().detach()),
        "stops" => crate::forever(|| foe.stop_clip()),
        other => log!("no such fault: {other}"),
    }
}
