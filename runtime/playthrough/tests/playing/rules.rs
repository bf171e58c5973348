//! Replays and proofs that were recorded under other rules.

use std::io::{Read, Write};

use ciborium::Value;
use content::Skill;
use playthrough::{Journal, Progress, ProofError, ReplayPlayer, Timeline};
use sim::Tick;

use crate::by_bot::bot;
use crate::*;

/// `journal` as if it had been recorded under these `rules`.
fn under(rules: u32, journal: &Journal) -> Vec<u8> {
    let bytes = journal.bytes();
    let (heading, mut rest) =
        bytes.split_at(bytes.iter().position(|byte| *byte == b'\n').unwrap() + 1);
    let mut plain = Vec::new();
    flate2::bufread::GzDecoder::new(&mut rest)
        .read_to_end(&mut plain)
        .unwrap();
    let mut opening: Value = ciborium::from_reader(&plain[..]).unwrap();
    let mut fields = opening.as_map_mut().unwrap().iter_mut();
    fields
        .find(|(name, _)| name.as_text() == Some("rules"))
        .unwrap()
        .1 = rules.into();
    let mut packer = flate2::write::GzEncoder::new(heading.to_vec(), Default::default());
    ciborium::into_writer(&opening, &mut packer).unwrap();
    packer.flush().unwrap();
    [&packer.finish().unwrap(), rest].concat()
}

/// A walk of 70 s with a kill on the way, in a room with a wall that ends half a metre short of `z`. Thickening the wall stands for a change of rules.
fn walled(z: f32) -> Setup {
    field(
        &(wall("w", (0.0, -50.0), (8.0, 3.0, 101.0 + 2.0 * z))
            + &corruption("near", 2.0, 0.0)
            + &corruption("far", 90.0, 0.0)),
    )
}

fn recorded(rules: u32) -> (Journal, Game) {
    let steps = r#"Hold(["attack"], 2), Hold(["forward"], 4), Hold(["right"], 3), Wait(41), Hold(["back"], 20)"#;
    let game = Game::after(&walled(-50.0), steps);
    (
        Journal::read(&under(rules, &game.playthrough.journal()), "")
            .unwrap()
            .0,
        game,
    )
}

#[test]
fn one_that_differs_plays_to_its_end_and_says_where_and_that_the_rules_have_changed() {
    let play = |rules, setup: &Setup| {
        let (mut player, mut playthrough) = ReplayPlayer::begin(&recorded(rules).0, setup);
        player.finish(&mut playthrough, &Progress::default());
        (
            playthrough.world().tick,
            player
                .difference()
                .map(|difference| difference.problem().message),
        )
    };
    assert_eq!(play(1, &walled(-50.0)), (Tick(4200), None));
    // He meets the wall after 3.6 s.
    let (end, said) = play(1, &walled(-6.0));
    assert_eq!(end, Tick(4200));
    assert!(
        said.as_ref()
            .unwrap()
            .contains("at tick 240 (4.00 s), and the rules have changed"),
        "{said:?}"
    );
    let (end, said) = play(sim::RULES, &walled(-6.0));
    assert!(end == Tick(240) && !said.unwrap().contains("rules"));
}

#[test]
fn watching_one_returns_to_each_keyframe_and_so_ends_as_it_did() {
    let (journal, game) = recorded(sim::RULES + 1);
    let (mut timeline, mut playthrough, difference) =
        Timeline::of(&journal, &walled(-6.0), &Progress::default());
    assert!(difference.is_some());
    let names = |playthrough: &Playthrough| {
        Vec::from_iter(
            playthrough
                .world()
                .objects
                .iter()
                .map(|object| object.name.clone()),
        )
    };
    assert_eq!(playthrough.world().body_of(0).unwrap().at, game.at());
    assert_eq!(names(&playthrough), names(&game.playthrough));
    assert_eq!(playthrough.world().published("base:score"), Some(1.0));
    for (tick, z) in [(1799, -5.13), (1800, -12.8), (900, -5.13)] {
        timeline.seek(&mut playthrough, Tick(tick));
        assert_near(playthrough.world().body_of(0).unwrap().at.z, z, 0.02);
    }
}

#[test]
fn a_keyframe_holds_no_scenery_that_play_has_left_alone() {
    let growth = |walls: u16| {
        let objects: String = (0..walls)
            .map(|number| {
                wall(
                    &format!("w{number}"),
                    (f32::from(number), 9.0),
                    (1.0, 1.0, 1.0),
                )
            })
            .collect();
        let mut game = Game::new(&field(&objects));
        let before = game.playthrough.journal().bytes().len();
        game.play("Wait(61)").playthrough.journal().bytes().len() - before
    };
    assert!(growth(1000) < growth(1) + 100);
}

#[test]
fn a_proof_holds_if_its_inputs_still_win_and_otherwise_is_known_to_be_from_earlier_rules() {
    let room = r#"(format: 1, name: "", mods: { "base": "1" }, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), (id: "foe", kind: "lair:foe", at: (0, 0, -5))])"#;
    let library_with = |health: u8, proof: &[u8]| {
        let kind = format!(
            r#"(like: "base:corruption", name: "", props: {{ "health": {health}, "reach": {} }})"#,
            f32::from(health) / 3.0 + 1.2
        );
        let manifest =
            r#"(id: "lair", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#;
        let room = room.replace(r#""base": "1""#, r#""base": "1", "lair": "1""#);
        let files = [
            ("mod.ron", manifest.as_bytes()),
            ("kinds/foe.ron", kind.as_bytes()),
            ("rooms/den.ron", room.as_bytes()),
            ("proofs/den.replay", proof),
        ];
        let mut library = valid(|problems| Some(Library::built_in(problems)));
        let package = valid(|problems| library.add(ModFiles::of("lair", files).unwrap(), problems));
        (library, package)
    };
    let sandbox = Sandbox::new(Some(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("code"))).unwrap();
    let (library, package) = library_with(3, b"");
    let won = bot(
        &playthrough::proof_setup(&package, "den", &library, &sandbox).unwrap(),
        Skill::Expert,
        0,
        60.0,
    );
    let check = |health, rules| {
        let (library, package) = library_with(health, &under(rules, &won.playthrough.journal()));
        playthrough::check_proof(&package, "den", &library, &sandbox)
    };
    assert!(check(2, 1).is_ok_and(|tick| tick < won.playthrough.world().tick));
    assert_eq!(check(4, 1), Err(ProofError::EarlierRules));
    assert!(matches!(check(4, sim::RULES), Err(ProofError::Fails(_))));
}
