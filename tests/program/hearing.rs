//! The game's own mix, written to a file and measured.

use crate::forging::room;
use crate::*;

const RATE: f32 = 48_000.0;

const SOUNDS: [(&str, &str); 4] = [
    (
        "m/mod.ron",
        r#"(id: "m", name: "M", version: "1.0.0", api: "1.0")"#,
    ),
    (
        "m/sounds/low.ron",
        "(is: Loop(seconds: 1), layers: [(source: Sine(100), gain: -20)])",
    ),
    (
        "m/sounds/high.ron",
        "(is: Loop(seconds: 1), layers: [(source: Sine(4000), gain: -20)])",
    ),
    (
        "m/sounds/both.ron",
        "(is: Loop(seconds: 1), layers: [(source: Sine(100), gain: -20), (source: Sine(4000), gain: -20)])",
    ),
];

struct Mix(Vec<[f32; 2]>);

impl Mix {
    fn of(room: &str, script: &str) -> Self {
        let desk = Desk::with(&SOUNDS);
        desk.write("r.ron", room);
        desk.write("s.ron", script);
        assert_eq!(
            desk.run("run r.ron --mod m --script s.ron --audio heard.wav")
                .succeeds()
                .err,
            ""
        );
        let samples: Vec<_> = hound::WavReader::open(desk.path("heard.wav"))
            .unwrap()
            .samples::<i16>()
            .map(|sample| f32::from(sample.unwrap()) / 32768.0)
            .collect();
        Self(samples.as_chunks().0.into())
    }

    fn between(&self, from: f32, to: f32) -> &[[f32; 2]] {
        &self.0[(from * RATE) as usize..(to * RATE) as usize]
    }

    /// Decibels, of both ears.
    fn level(&self, from: f32, to: f32) -> f32 {
        let samples = self.between(from, to).as_flattened();
        10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32
            + 1e-12)
            .log10()
    }

    /// Decibels of one pitch in each ear, for a tenth of a second.
    fn tone(&self, hertz: f32, at: f32) -> [f32; 2] {
        let frames = self.between(at, at + 0.1);
        [0, 1].map(|ear| {
            let turns = frames.iter().zip(0..).map(|(frame, index)| {
                glam::Vec2::from_angle(std::f32::consts::TAU * hertz * index as f32 / RATE)
                    * frame[ear]
            });
            20.0 * (2.0 * turns.sum::<glam::Vec2>().length() / frames.len() as f32 + 1e-6).log10()
        })
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!(
        (actual - expected).abs() <= within,
        "{actual} is not within {within} of {expected}"
    );
}

#[test]
fn a_sound_halves_at_each_doubling_of_its_distance_ends_at_its_far_and_comes_from_its_side() {
    let heard = |x: f32, z: f32, script: &str| {
        let source = format!(
            r#"(id: "it", kind: "base:sound", at: ({x}, 0, {z}), props: {{ "sound": "m:high", "near": 2, "far": 30 }})"#
        );
        Mix::of(&room("", &source), script).tone(4000.0, 0.8)
    };
    for (metres, decibels) in [(1.0, -20.0), (4.0, -26.0), (8.0, -32.0)] {
        heard(0.0, -metres, "[Wait(1)]")
            .into_iter()
            .for_each(|ear| assert_near(ear, decibels, 0.3));
    }
    assert!(heard(0.0, -31.0, "[Wait(1)]")[0] < -100.0);
    let ([left, right], [turned_left, turned_right]) = (
        heard(4.0, 0.0, "[Wait(1)]"),
        heard(4.0, 0.0, "[Face(180), Wait(1)]"),
    );
    assert!(right > left + 6.0 && turned_left > turned_right + 6.0);
}

#[test]
fn under_water_the_highs_go_and_the_lows_and_the_music_stay() {
    let pool = r#"(id: "pool", kind: "base:zone", at: (0, 0, 0), props: { "bed": "m:both", "muffle": 1 })"#;
    let (dry, wet) = (
        Mix::of(&room("", &pool.replace("1 }", "0 }")), "[Wait(2)]"),
        Mix::of(&room("", pool), "[Wait(2)]"),
    );
    assert!(wet.tone(4000.0, 1.8)[0] < dry.tone(4000.0, 1.8)[0] - 30.0);
    assert_near(wet.tone(100.0, 1.8)[0], dry.tone(100.0, 1.8)[0], 1.5);
    assert_near(
        Mix::of(
            &room(r#"sound: (music: "m:high", muffle: 1),"#, ""),
            "[Wait(2)]",
        )
        .tone(4000.0, 1.8)[0],
        -20.0,
        0.3,
    );
}

#[test]
fn an_echo_lasts_as_long_as_its_space_says() {
    let swing = |reverb: f32| {
        Mix::of(
            &room(&format!("sound: (reverb: {reverb}),"), ""),
            r#"[Press("attack"), Wait(2)]"#,
        )
    };
    let (field, hall, cave) = (swing(0.0), swing(2.0), swing(6.0));
    assert!(field.level(0.15, 0.3) > -30.0 && field.level(0.6, 0.8) < -100.0);
    // 60 dB in its time, and sooner for the highs, which it damps.
    let fall = |mix: &Mix| mix.level(0.6, 0.8) - mix.level(1.1, 1.3);
    assert!(
        (14.0..21.0).contains(&fall(&hall)) && (4.0..11.0).contains(&fall(&cave)),
        "{} and {}",
        fall(&hall),
        fall(&cave)
    );
}

#[test]
fn beds_cross_fade_at_a_zones_edge() {
    // At 3.2 m/s, its edge is reached 1 s into the walk.
    let zone = r#"(id: "hall", kind: "base:zone", at: (0, 0, -13.2), size: (20, 4, 20), props: { "bed": "m:high", "fade": 2 })"#;
    let mix = Mix::of(
        &room(r#"sound: (bed: "m:low"),"#, zone),
        r#"[Wait(1), Hold(["forward"], 1.2), Wait(2.5)]"#,
    );
    let beds = |at: f32| (mix.tone(100.0, at)[0], mix.tone(4000.0, at)[0]);
    assert!(
        beds(1.7).0 > -21.0 && beds(1.7).1 < -55.0,
        "{:?}",
        beds(1.7)
    );
    assert!(
        [beds(3.0).0, beds(3.0).1]
            .iter()
            .all(|level| (-27.0..-21.5).contains(level)),
        "{:?}",
        beds(3.0)
    );
    assert!(
        beds(4.4).0 < -70.0 && beds(4.4).1 > -21.0,
        "{:?}",
        beds(4.4)
    );
}

#[test]
fn the_first_room_has_wind_and_a_hum_and_its_steps_swings_cuts_and_purges_are_heard() {
    let first = std::fs::read_to_string(checkout().join("mods/base/rooms/first-room.ron")).unwrap();
    let (near, far) = (
        Mix::of(&first, "[Wait(2)]"),
        Mix::of(
            &first.replace("at: (0, 0, 3.5)", "at: (0, 0, 60)"),
            "[Wait(2)]",
        ),
    );
    assert!(
        far.level(1.0, 2.0) > -45.0 && near.level(1.0, 2.0) > far.level(1.0, 2.0) + 2.0,
        "{} and {}",
        near.level(1.0, 2.0),
        far.level(1.0, 2.0)
    );

    let walk = Mix::of(&room("", ""), r#"[Hold(["forward"], 1), Wait(1)]"#);
    assert!(walk.level(0.0, 1.0) > -45.0 && walk.level(1.3, 2.0) < -100.0);
    let strike = |z: i8, health: u8| {
        Mix::of(
            &room(
                "",
                &format!(
                    r#"(id: "it", kind: "base:corruption", at: (0, 0, {z}), props: {{ "health": {health} }})"#
                ),
            ),
            r#"[Press("attack"), Wait(2)]"#,
        )
    };
    let (miss, cut, purge) = (strike(-3, 3), strike(-2, 3), strike(-2, 1));
    assert!(
        cut.level(0.23, 0.35) > miss.level(0.23, 0.35) + 3.0
            && purge.level(0.45, 0.8) > cut.level(0.45, 0.8) + 6.0
    );
}
