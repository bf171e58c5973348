//! Bodies that a mod steers.

use glam::Vec2;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use sim::{Command, ObjectCommand, level};

use crate::herding::*;
use crate::*;

#[test]
fn a_steered_body_goes_as_fast_as_it_is_told_faces_that_way_and_stops_when_it_is_not() {
    let playthrough = herding(&put("goat", 0.0, 0.0, 0.0), 120, |world| {
        match world.tick.0 {
            0..60 => steer(world, |_| Vec2::new(-3.0, 0.0)),
            _ => Vec::new(),
        }
    });
    let goat = beasts(playthrough.world()).next().unwrap();
    assert_at(goat.at, -3.0, 0.0);
    assert_near(goat.yaw, 90.0, 0.01);
}

#[test]
fn it_slides_along_a_wall_climbs_a_step_and_falls_from_a_height() {
    let goat = put("goat", 0.0, 0.0, 0.0);
    let slid = walked(
        &(goat.clone() + &wall("w", (0.0, -2.0), (40.0, 3.0, 1.0))),
        Vec2::new(2.0, -2.0),
        120,
    );
    assert_near(slid.x, 4.0, 0.01);
    assert_near(slid.z, -1.2, 0.03);
    let north = Vec2::new(0.0, -2.0);
    assert_near(
        walked(
            &(goat.clone() + &wall("step", (0.0, -4.0), (4.0, 0.25, 4.0))),
            north,
            120,
        )
        .y,
        0.25,
        0.001,
    );
    assert_at(
        walked(
            &(goat + &wall("step", (0.0, -4.0), (4.0, 0.25, 4.0))),
            north,
            240,
        ),
        0.0,
        -8.0,
    );
    assert_at(walked(&put("goat", 0.0, 5.0, 0.0), north, 60), 0.0, -2.0);
}

#[test]
fn a_beam_stops_a_tall_body_and_not_a_short_one() {
    let under = |kind| {
        walked(
            &(put(kind, 0.0, 0.0, 0.0) + &put("beam", 0.0, 0.0, -4.0)),
            Vec2::new(0.0, -3.0),
            120,
        )
        .z
    };
    assert_near(under("goat"), -6.0, 0.01);
    assert!(under("ox") > -2.6);
}

#[test]
fn one_that_is_put_inside_a_wall_comes_out_on_the_nearer_side() {
    let freed = walked(
        &(put("goat", 0.0, 0.0, 0.2) + &wall("w", (0.0, 0.0), (9.0, 3.0, 1.0))),
        Vec2::ZERO,
        2,
    );
    assert_near(freed.z, 0.8, 0.03);
}

#[test]
fn no_crowd_at_any_speed_gets_out_of_a_pen_of_thin_walls() {
    let pen = |yaw: f32| {
        let sides = (0..3u8).map(|side| {
            let (turn, out) = (yaw + 120.0 * f32::from(side), sim::heading(yaw + 120.0 * f32::from(side)) * 3.0);
            format!(r#"(id: "{side}", kind: "base:wall", at: ({}, 0, {}), yaw: {turn}, size: (14, 3, 0.05)),"#, out.x, out.y)
        });
        sides.collect::<String>()
    };
    let holds = |(yaw, count, ways): (f32, usize, Vec<(f32, f32)>)| {
        let playthrough = herding(&pen(yaw), 240, move |world| {
            match (world.tick.0, ways[world.tick.0 as usize / 40]) {
                (0, _) => spawn_goats(world, count),
                (_, (yaw, speed)) => steer(world, |_| sim::heading(yaw) * speed),
            }
        });
        prop_assert_eq!(beasts(playthrough.world()).count(), count);
        for goat in beasts(playthrough.world()) {
            let farthest = [0.0, 120.0, 240.0]
                .map(|turn| level(goat.at).dot(sim::heading(yaw + turn)))
                .into_iter()
                .fold(0.0, f32::max);
            prop_assert!(farthest < 2.8, "{}", goat.at);
        }
        Ok(())
    };
    let ways = prop::collection::vec((0.0f32..360.0, prop_oneof![0.0f32..8.0, 8.0f32..100.0]), 7);
    TestRunner::new(seeded(24))
        .run(&(0.0f32..120.0, 1usize..120, ways), holds)
        .unwrap();
}

#[test]
fn a_heap_spreads_out_and_a_crowd_of_two_sizes_that_presses_inwards_keeps_apart() {
    let oxen = put("ox", 5.0, 0.0, 0.0) + &put("ox", 5.5, 0.0, 1.0) + &put("ox", -12.0, 0.0, 0.0);
    let playthrough = herding(&oxen, 900, |world| match world.tick.0 {
        0 => spawn_goats(world, 600),
        1..300 => steer(world, |_| Vec2::ZERO),
        _ => steer(world, |beast| -level(beast.at).normalize_or_zero() * 2.0),
    });
    let all: Vec<_> = beasts(playthrough.world())
        .map(|beast| (beast.at, beast.living().unwrap().radius.0))
        .collect();
    for (index, one) in all.iter().enumerate() {
        for other in &all[..index] {
            assert!(
                one.0.distance(other.0) > 0.6 * (one.1 + other.1),
                "{one:?} and {other:?}"
            );
        }
        assert!(one.0.length() < 14.0, "{one:?} was thrown out");
    }
}

#[test]
fn a_mod_that_spawns_without_end_is_stopped_and_what_it_spawned_goes() {
    let playthrough = herding(&put("ox", 9.0, 0.0, 0.0), 6, |world| {
        spawn_goats(world, 5_000)
    });
    let [fault] = &playthrough.world().mods.faults[..] else {
        panic!()
    };
    assert_eq!(
        (fault.tick.0, &*fault.cause),
        (4, "had more than 20000 spawned objects at once")
    );
    assert_eq!(beasts(playthrough.world()).count(), 1);
}

#[test]
fn a_flood_of_hits_is_cut_short_and_stops_no_mod_that_hears_of_it() {
    let oxen: String = (0..400u16)
        .map(|place| put("ox", f32::from(place) * 4.0, 0.0, 50.0))
        .collect();
    let playthrough = herding(&oxen, 3, |world| match world.tick.0 {
        0 => spawn_goats(world, 10_000),
        _ => {
            let hits = world
                .events
                .iter()
                .filter(|event| matches!(event, sim::Event::Hit(_)));
            assert_eq!(hits.count(), if world.tick.0 == 1 { 0 } else { 10_000 });
            let goats = world.with_kind(|kind| kind.id.name() == "goat");
            goats
                .map(|goat| Command::To(goat.id, ObjectCommand::Perform("bleat".into())))
                .collect()
        }
    });
    assert_eq!(playthrough.world().mods.faults, []);
}
