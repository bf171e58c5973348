//! What guests see and do, and what it costs.

use net::Identity;
use playthrough::{Journal, Playthrough, Progress, ReplayPlayer};
use sim::{Outcome, level};

use crate::table::{CALM, FOUL, Table};
use crate::*;

#[test]
fn bots_purge_the_courtyard_in_foul_weather_and_the_replay_has_them_come_and_go() {
    let setup = shipped("base:first-room");
    let mut table = Table::new(&setup, None, FOUL);
    let [one, other, idler] = [&*BOT, &BOT, &IDLE].map(|run| table.seat(run));
    table.chairs[idler].guest.leave();
    table.chairs[other].is_cut_off = true;
    table.wait(3);
    table.chairs[other].is_cut_off = false;
    table.until(120, |table| table.world().outcome == Outcome::Won);
    table.wait(1);
    table.ends_in_agreement(&[one, other]);
    assert_eq!(table.world().players.len(), 2);
    let toast = table.replica(one).frame().toast.unwrap();
    assert_eq!(toast.text, "CORRUPTION PURGED");

    let (journal, truncation) = Journal::read(&table.playthrough.journal().bytes(), "").unwrap();
    let (mut replaying, mut again) = ReplayPlayer::begin(&journal, &setup);
    replaying.finish(&mut again, &Progress::default());
    assert_eq!((truncation, replaying.difference()), (None, None));
    assert_eq!(again.snapshot().hash(), table.playthrough.snapshot().hash());
}

#[test]
#[ignore = "it takes over a minute"]
fn two_guests_cross_the_valley_in_foul_weather() {
    let setup = shipped("valley:drowned-valley");
    let run = scripted(
        include_str!("../../../../mods/valley/tests/pair.ron"),
        &setup,
    );
    let mut table = Table::new(&setup, None, FOUL);
    table.is_standing_still = true;
    let chairs = [(); 2].map(|()| {
        let chair = table.knock(table.host.code().clone(), Identity::random(), &run);
        table.wait(3);
        chair
    });
    table.is_standing_still = false;
    table.wait(100);
    table.chairs[chairs[1]].is_cut_off = true;
    table.wait(2);
    table.chairs[chairs[1]].is_cut_off = false;
    table.until(1500, |table| table.world().outcome == Outcome::Won);
    table.wait(2);
    table.ends_in_agreement(&chairs);
    assert!(
        table
            .chairs
            .iter()
            .all(|chair| chair.pilot.unfinished().is_none())
    );
    assert!(
        ["drained", "spillway", "pair"].iter().all(|flag| table
            .world()
            .mechanisms
            .story
            .flags
            .contains(*flag))
    );
}

#[test]
fn a_guest_moves_at_once_and_ends_where_the_host_has_them() {
    let setup = field(r#"(id: "wall", kind: "base:wall", at: (0, 0, -6), size: (16, 4, 1))"#);
    let run = scripted(r#"[Press("dodge"), Hold(["forward"], 3)]"#, &setup);
    let mut table = Table::new(&setup, Some(&IDLE), FOUL);
    let guest = table.seat(&run);
    let drawn = |table: &Table| {
        let frame = table.replica(guest).frame();
        frame.pose(frame.subject.unwrap()).unwrap().at
    };
    (0..5).for_each(|_| table.tick());
    assert!(
        drawn(&table).z < -0.5,
        "a dodge is 7.5 m/s, and it is drawn at {}",
        drawn(&table)
    );
    assert!(
        table.world().body_of(1).unwrap().at.z.abs() < 0.001,
        "the host can't know yet"
    );
    for _ in 0..300 {
        let before = drawn(&table);
        table.tick();
        assert!(
            drawn(&table).distance(before) < 0.25,
            "it jumped from {before} to {}",
            drawn(&table)
        );
    }
    let at = table.world().body_of(1).unwrap().at;
    assert!(
        (-5.5..-5.0).contains(&at.z),
        "the wall stops them, but they are at {at}"
    );
    assert!(drawn(&table).distance(at) < 0.001);
}

#[test]
fn others_move_a_little_in_each_tick_though_broadcasts_are_few_and_some_are_lost() {
    let setup = field("");
    let run = scripted(r#"[Hold(["forward"], 60)]"#, &setup);
    let mut table = Table::new(&setup, Some(&run), FOUL);
    let guest = table.seat(&IDLE);
    table.wait(3);
    let (body, before) = (
        table.world().players[0].body,
        table.world().body_of(0).unwrap().at,
    );
    table.tick();
    let stride = table.world().body_of(0).unwrap().at.distance(before);
    let places: Vec<_> = (0..600)
        .map(|_| {
            table.tick();
            level(table.replica(guest).frame().pose(body).unwrap().at)
        })
        .collect();
    let steps: Vec<_> = places
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]) / stride)
        .collect();
    assert!(steps.iter().all(|step| *step < 1.3), "{steps:?}");
    assert!(
        steps.iter().filter(|step| **step < 0.7).count() < 12,
        "{steps:?}"
    );
}

#[test]
fn every_press_is_played_once_whatever_is_lost() {
    let setup =
        field(r#"(id: "foe", kind: "base:corruption", at: (0, 0, -1.5), props: { "health": 50 })"#);
    let run = scripted(
        &format!(
            "[WalkTo(1.3, 1.3), WalkTo(1, -0.2), {}]",
            r#"Press("attack"), Wait(1.5),"#.repeat(20)
        ),
        &setup,
    );
    let mut table = Table::new(&setup, Some(&IDLE), table::Weather(9, 0.4));
    let guest = table.seat(&run);
    table.until(120, |table| {
        table.chairs[guest].pilot.unfinished().is_none() && table.now().as_secs() > 30
    });
    let foe = &table.world().objects[1];
    assert_eq!(foe.life.as_ref().unwrap().health.now, 30.0);
}

/// Supabase counts a broadcast once as it is sent, and once for each who gets it.
#[test]
fn up_to_four_players_stay_within_the_free_tier_with_or_without_a_server() {
    let setup = shipped("base:first-room");
    for (host, guests) in [(Some(&*BOT), 1), (None, 2), (Some(&BOT), 3), (None, 4)] {
        let mut table = Table::metered(&setup, host, CALM);
        (0..guests).for_each(|_| _ = table.seat(&BOT));
        let before = table.said.len();
        table.wait(10);
        assert!(
            table
                .chairs
                .iter()
                .all(|chair| chair.guest.uplink().is_some())
        );
        let counted: usize = (table.said[before..].iter())
            .map(|(from, _)| if from.is_none() { 1 + guests } else { 2 })
            .sum();
        assert!((590..950).contains(&counted), "{counted} in ten seconds");
    }
}

#[test]
fn at_the_slowest_pace_every_press_and_step_is_played_and_no_one_jumps() {
    let setup =
        field(r#"(id: "foe", kind: "base:corruption", at: (0, 0, -1.5), props: { "health": 50 })"#);
    let presses = r#"Press("attack"), Wait(1.5),"#.repeat(10);
    let run = scripted(
        &format!(r#"[Wait(8), WalkTo(1.3, 1.3), WalkTo(1, -0.2), {presses} Hold(["back"], 10)]"#),
        &setup,
    );
    let mut table = Table::metered(&setup, None, table::Weather(4, 0.0));
    let guest = table.seat(&run);
    let others = [(); 3].map(|()| table.seat(&IDLE));
    let health = |table: &Table| table.world().objects[1].life.as_ref().unwrap().health.now;
    table.until(90, |table| health(table) == 40.0);
    table.wait(4);
    let body = table.world().players[table.replica(guest).seat()].body;
    let drawn = |table: &Table| {
        [guest, others[0]].map(|chair| table.replica(chair).frame().pose(body).unwrap().at)
    };
    for _ in 0..300 {
        let before = drawn(&table);
        table.tick();
        for (before, after) in before.into_iter().zip(drawn(&table)) {
            let strides = before.distance(after) / (3.2 / 60.0);
            assert!((0.6..1.4).contains(&strides), "{strides}");
        }
    }
    assert_eq!(health(&table), 40.0);
}

#[test]
fn a_room_too_large_for_one_message_reaches_four_guests_in_pieces() {
    let scattered = (0..6000u32).map(|n| {
        let [x, z] =
            [2_654_435_761u32, 2_246_822_519].map(|odd| f64::from(n.wrapping_mul(odd)) / 1e7);
        format!(
            r#"(id: "rock-{n}", kind: "base:rock", at: ({x:.4}, 0, {z:.4}), yaw: {:.3}),"#,
            x % 180.0
        )
    });
    let setup = field(&scattered.skip(1).collect::<String>());
    let mut table = Table::new(&setup, None, FOUL);
    let chairs =
        [(); 4].map(|()| table.knock(table.host.code().clone(), Identity::random(), &IDLE));
    table.until(20, |table| {
        table
            .chairs
            .iter()
            .all(|chair| chair.guest.replica().is_some())
    });
    table.wait(1);
    table.ends_in_agreement(&chairs);
    let largest = table
        .said
        .iter()
        .map(|(_, payload)| payload.to_string().len())
        .max()
        .unwrap();
    assert!((100_000..200_000).contains(&largest), "{largest}");
}

#[test]
fn guests_follow_the_host_through_a_restart_and_into_another_room() {
    let (courtyard, church) = (shipped("base:first-room"), shipped("serpent:church"));
    let mut table = Table::new(&courtyard, Some(&BOT), FOUL);
    let guest = table.seat(&IDLE);
    let score = |table: &Table| {
        table
            .replica(guest)
            .confirmed()
            .world
            .published("base:score")
    };
    table.until(60, |table| score(table) >= Some(1.0));
    table.playthrough = Playthrough::begin(&courtyard, 1, 1);
    table.until(2, |table| score(table) == Some(0.0));
    assert_eq!(table.replica(guest).seat(), 1);

    (table.playthrough, table.pilot) = (Playthrough::begin(&church, 2, 1), None);
    table.until(5, |table| {
        table.chairs[guest]
            .guest
            .replica()
            .is_some_and(|replica| replica.frame().menu.is_some())
    });
    assert_eq!(
        table.replica(guest).frame().menu,
        sim::Frame::of(table.world(), 1).unwrap().menu
    );
    table.chairs[guest].guest.leave();
    table.wait(2);
    assert_eq!(
        (table.world().players.len(), &table.world().mods.faults),
        (1, &Vec::new())
    );
}
