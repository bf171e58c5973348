//! Claims about spawning, pushing, casting and shelter.

use mod_api::menus::{self, Item, Menu, Options};
use mod_api::objects::{self, Spawning};
use mod_api::{Vec3, space};

use crate::{Yard, health};

#[track_caller]
pub fn about(found: Vec3, expected: [f32; 3]) {
    assert!(found.abs_diff_eq(expected.into(), 0.02), "{found}");
}

pub fn spawning(Yard { player, near, .. }: Yard, tick: u64) -> bool {
    let [slab, ramp] = match tick {
        1 => {
            let size = Some(Vec3::new(2.0, 0.2, 6.0));
            let numbers = &[("seed", 7.0)];
            objects::spawn_with(
                "base:wall",
                Vec3::X * 20.0,
                0.0,
                Spawning {
                    size,
                    numbers,
                    ..Spawning::default()
                },
            );
            objects::spawn_with(
                "base:wall",
                Vec3::X * 30.0,
                0.0,
                Spawning {
                    size,
                    tilt: (30.0, 0.0),
                    ..Spawning::default()
                },
            );
            objects::spawn_with(
                "banner",
                Vec3::ZERO,
                0.0,
                Spawning {
                    texts: &[("motto", "onward")],
                    ..Spawning::default()
                },
            );
            return false;
        }
        // It has been saved and restored by now.
        ..30 => return false,
        _ => objects::of_kind("base:wall")[1..].try_into().unwrap(),
    };
    about(slab.size(), [2.0, 0.2, 6.0]);
    about(objects::sizes(&[near])[0], [0.8, 1.8, 0.8]);
    assert_eq!(
        (slab.number("seed"), ramp.number("seed")),
        (Some(7.0), Some(0.0))
    );
    assert_eq!(
        objects::of_kind("banner")[0].text("motto").as_deref(),
        Some("onward")
    );
    assert_eq!(
        (near.moves(), slab.moves()),
        (vec!["jab".to_owned()], vec![])
    );
    assert_eq!(player.moves(), ["attack", "dodge"]);
    let onto = |at: Vec3| space::cast(at + Vec3::Y * 9.0, at - Vec3::Y, 0.0, None).unwrap();
    let (flat, tilted) = (onto(Vec3::X * 20.0), onto(Vec3::new(30.0, 0.0, -1.0)));
    assert_eq!((flat.object, tilted.object), (Some(slab), Some(ramp)));
    about(flat.at, [20.0, 0.2, 0.0]);
    about(tilted.normal, [0.0, 0.866, 0.5]);
    true
}

pub fn casting(Yard { player, near, .. }: Yard) -> bool {
    let cast = |to: Vec3, radius, ignored| space::cast(Vec3::Y, Vec3::Y + to, radius, ignored);
    let wall = cast(Vec3::NEG_Z * 20.0, 0.5, Some(player)).unwrap();
    assert_eq!(wall.object, objects::named("screen"));
    about(wall.at, [0.0, 1.0, -4.9]);
    about(wall.normal * wall.distance, [0.0, 0.0, 4.4]);
    let body = cast(Vec3::X * 20.0, 0.0, Some(player)).unwrap();
    assert_eq!(body.object, Some(near));
    about(body.at + body.normal, [0.6, 1.0, 0.0]);
    assert_eq!(
        cast(Vec3::X * 20.0, 0.0, None).unwrap().object,
        Some(player)
    );
    let ground = cast(Vec3::new(0.0, -2.0, 8.0), 0.0, Some(player)).unwrap();
    assert_eq!(ground.object, None);
    about(ground.at + ground.normal, [0.0, 1.0, 4.0]);
    assert_eq!(cast(Vec3::Z * 20.0, 0.0, Some(player)), None);
    true
}

/// Gravity and friction each take 20 m/s in a second.
pub fn pushing(
    Yard {
        player,
        near,
        plate,
        ..
    }: Yard,
    tick: u64,
) -> bool {
    match tick {
        1 => {
            assert!(player.is_on_ground() && near.is_on_ground() && !plate.is_on_ground());
            player.push(Vec3::new(0.0, 10.0, 2.0));
            near.push(Vec3::X * 6.0);
            plate.push(Vec3::X);
        }
        16 => {
            assert!(!player.is_on_ground());
            about(player.velocity(), [0.0, 5.0, 2.0]);
            about(objects::velocities(&[plate])[0], [0.0; 3]);
        }
        // Each tick's speed is taken before its step, which costs a twelfth of a metre.
        31 => about(player.position(), [0.0, 2.5 - 1.0 / 12.0, 1.0]),
        90 => {
            assert!(player.is_on_ground());
            about(player.velocity(), [0.0; 3]);
            about(near.position(), [2.95, 0.0, 0.0]);
            about(plate.position(), [-4.0, 0.0, 0.0]);
        }
        _ => {}
    }
    tick == 90
}

pub fn sheltering(Yard { player, near, .. }: Yard, tick: u64) -> bool {
    let harm = || {
        near.strike(player, 10.0, "club", None);
        player.drain(5.0, None);
    };
    match tick {
        1 => {
            let menu = Menu::new("bag", "", vec![Item::new("one", ""), Item::new("two", "")]);
            let icons = vec![String::new(), "badge".into()];
            menus::show_with(
                player,
                &menu,
                &Options {
                    icons,
                    columns: Some(2),
                    shelters: true,
                },
            );
        }
        2 => {
            assert!(player.is_sheltered() && !near.is_sheltered());
            harm();
        }
        20 => {
            assert_eq!(health(player), 100.0);
            menus::close(player);
            harm();
        }
        21 => assert_eq!((health(player), player.is_sheltered()), (85.0, false)),
        _ => {}
    }
    tick == 21
}
