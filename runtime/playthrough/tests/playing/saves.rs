use library::Home;
use playthrough::{Autosaver, Changes, Journal, Save, SaveKind, Saves, Truncation};
use sim::Tick;

use crate::*;

const ROOM: &str = "base:first-room";

pub fn saved(game: &mut Game) -> Save {
    Save::read(
        &Save::of(&mut game.playthrough, ROOM.as_ref()).bytes(),
        "it",
    )
    .unwrap()
}

pub fn resumed(save: &Save, setup: &Setup) -> (Game, Changes) {
    let (playthrough, changes) = save.resume(setup);
    (
        Game {
            playthrough,
            warnings: Problems::default(),
        },
        changes,
    )
}

#[test]
fn what_a_removed_mod_had_is_left_out_and_said_and_comes_back_with_it_many_saves_later() {
    let files = [
        (
            "mod.ron",
            r#"(id: "extra", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
        ),
        (
            "kinds/brute.ron",
            r#"(like: "base:corruption", name: "Brute")"#,
        ),
    ];
    let brutes = r#"(id: "slain", kind: "extra:brute", at: (0, 0, -1.5), props: { "health": 1 }), (id: "cut", kind: "extra:brute", at: (1.5, 0, 0)),"#;
    let (start, far) = (
        r#"(id: "start", kind: "base:start", at: (0, 0, 0)),"#,
        corruption("far", 30.0, 0.0),
    );
    let (with, without) = (modded(&files, &[start, brutes, &far].concat()), field(&far));
    let mut game = Game::after(&with, r#"Press("attack"), Wait(1)"#);
    assert_eq!(
        (game.health_of("slain"), game.health_of("cut")),
        (None, Some(2.0))
    );

    for _ in 0..3 {
        let changes;
        (game, changes) = resumed(&saved(&mut game), &without);
        assert!(
            changes
                .left_out
                .concat()
                .contains("no kind `extra:brute` now, so its objects (1)"),
            "{changes:?}"
        );
        game.play("Wait(1)");
        assert_eq!((game.health_of("cut"), game.score()), (None, Some(1.0)));
        assert!(game.hud().contains(&"PURGED 1 / 2".into()));
    }
    let (mut game, changes) = resumed(&saved(&mut game), &with);
    assert_eq!(
        (changes.left_out.len(), &changes.others[..]),
        (
            0,
            &[
                "the room has been edited since the save",
                "the mod `extra` 1.0.0 is back, and its saved data is restored"
            ]
            .map(String::from)[..]
        )
    );
    game.play("Wait(0.1)");
    assert_eq!(
        (game.health_of("slain"), game.health_of("cut")),
        (None, Some(2.0))
    );
    assert!(game.hud().contains(&"PURGED 1 / 3".into()));
}

#[test]
fn a_save_that_is_cut_or_has_any_byte_changed_is_refused_or_is_the_same_save() {
    let setup = first_room();
    let mut game = Game::after(&setup, r#"Hold(["attack"], 2)"#);
    let (bytes, hash) = (saved(&mut game).bytes(), game.playthrough.snapshot().hash());
    for place in 0..bytes.len() {
        assert!(
            Save::read(&bytes[..place], "it")
                .unwrap_err()
                .message
                .contains("cut short"),
            "{place}"
        );
        let mut changed = bytes.clone();
        changed[place] ^= 1 << (place % 8);
        if let Ok(save) = Save::read(&changed, "it") {
            assert_eq!(save.resume(&setup).0.snapshot().hash(), hash, "{place}");
        }
    }
}

/// Each number in a save is replaced in turn, and it is packed again with a sound checksum.
#[test]
fn a_save_that_play_could_not_have_made_is_refused_or_plays_on() {
    use ciborium::Value;
    fn replace(value: &mut Value, skip: &mut isize, wild: usize) {
        let is_it =
            matches!(value, Value::Float(_) | Value::Integer(_)) && (*skip -= 1, *skip == -1).1;
        match value {
            Value::Float(number) if is_it => *number = [f64::NAN, -3e38][wild],
            Value::Integer(number) if is_it => *number = [u64::MAX, u32::MAX.into()][wild].into(),
            Value::Array(items) => items.iter_mut().for_each(|item| replace(item, skip, wild)),
            Value::Map(fields) => fields
                .iter_mut()
                .for_each(|(_, field)| replace(field, skip, wild)),
            _ => {}
        }
    }
    let setup = field(&corruption("foe", 0.0, -1.0));
    let whole =
        Value::serialized(&saved(&mut Game::after(&setup, r#"Hold(["attack"], 1)"#))).unwrap();
    let (mut refused, mut played) = (0, 0);
    for (place, wild) in (0..).flat_map(|place| [(place, 0), (place, 1)]) {
        let (mut value, mut skip) = (whole.clone(), place);
        replace(&mut value, &mut skip, wild);
        if skip >= 0 {
            break;
        }
        let mut packer = flate2::write::GzEncoder::new(
            b"Night Falls save 1\n".to_vec(),
            flate2::Compression::none(),
        );
        ciborium::into_writer(&value, &mut packer).unwrap();
        let Ok(save) = Save::read(&packer.finish().unwrap(), "it") else {
            refused += 1;
            continue;
        };
        let mut playthrough = save.resume(&setup).0;
        let run = Run {
            bot: Some(content::Skill::Fair),
            seconds: Some(1.0),
            script: None,
        };
        run.play(&mut playthrough, &mut Problems::default());
        assert!(
            playthrough
                .frame()
                .poses
                .iter()
                .all(|pose| pose.at.is_finite()),
            "{place}"
        );
        played += 1;
    }
    assert!(refused > 50 && played > 10, "{refused} and {played}");
}

fn names(folder: &Path) -> Vec<String> {
    let names = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn each_save_keeps_the_one_before_and_never_touches_one_that_it_cannot_read() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::of(&Home::within(folder.path()), ROOM.as_ref());
    let mut game = Game::new(&first_room());
    let mut add = |sort| {
        game.play("Wait(1)");
        saves.add(&saved(&mut game), sort).unwrap()
    };
    let [_, _, damaged, newer] = [
        SaveKind::Manual,
        SaveKind::Auto,
        SaveKind::Auto,
        SaveKind::Manual,
    ]
    .map(&mut add);
    std::fs::write(&damaged, "Night Falls save 1\nbroken").unwrap();
    std::fs::write(&newer, "Night Falls save 3\nunknown").unwrap();
    let mut problems = Problems::default();
    let ticks: Vec<_> = saves
        .offers(&mut problems)
        .iter()
        .map(|offer| offer.save.tick().0)
        .collect();
    let said: Vec<_> = problems.iter().map(|problem| &problem.message).collect();
    assert_eq!(ticks, [120, 60]);
    assert!(
        said[0].contains("format 3, from a newer release") && said[1].contains("is damaged"),
        "{said:?}"
    );

    [SaveKind::Auto; 3]
        .into_iter()
        .for_each(|sort| _ = add(sort));
    assert_eq!(
        names(newer.parent().unwrap()),
        [
            "0001-manual-0.save",
            "0003-auto-0.save",
            "0004-manual-0.save",
            "0006-auto-0.save",
            "0007-auto-0.save"
        ]
    );
    assert_eq!(
        std::fs::read(&damaged).unwrap(),
        b"Night Falls save 1\nbroken"
    );
}

#[test]
fn a_players_run_is_autosaved_and_its_replay_is_on_disk_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let (home, setup) = (Home::within(folder.path()), first_room());
    let (mut autosaver, mut game) = (
        Autosaver::begin(home.clone(), ROOM.as_ref()),
        Game::new(&setup),
    );
    for _ in 0..33 {
        game.play(r#"Hold(["left"], 1)"#);
        autosaver.follow(&mut game.playthrough);
    }
    let latest = |autosaver: &Autosaver| {
        valid(|problems| autosaver.offers(problems).into_iter().next())
            .save
            .tick()
    };
    let replay = |name: &str| {
        Journal::open(&home.data.join("replays").join(name))
            .map(|(journal, truncation)| (journal.ends(), truncation))
            .unwrap()
    };
    assert_eq!(latest(&autosaver), Tick(30 * 60));
    assert_eq!(
        replay("0001-the-first-room.replay"),
        (Tick(30 * 60), Some(Truncation::Cut)),
        "as a crash would leave it"
    );

    autosaver.leave(&mut game.playthrough, None);
    assert_eq!(
        (latest(&autosaver), replay("0001-the-first-room.replay")),
        (Tick(33 * 60), (Tick(33 * 60), None))
    );

    // A moment's look at a new game doesn't take the old one's place.
    let mut brief = Game::after(&setup, "Wait(2)");
    autosaver.leave(&mut brief.playthrough, None);
    assert_eq!(
        (latest(&autosaver), replay("0002-the-first-room.replay")),
        (Tick(33 * 60), (Tick(120), None))
    );
}

#[test]
fn loading_an_early_save_or_trying_many_new_games_loses_neither_the_furthest_nor_a_manual_one() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, setup) = (
        Saves::of(&Home::within(folder.path()), ROOM.as_ref()),
        first_room(),
    );
    let add = |seed, ticks, sort| {
        let mut playthrough = Playthrough::begin(&setup, seed, 1);
        (0..ticks).for_each(|_| playthrough.step(&[]));
        saves
            .add(&Save::of(&mut playthrough, ROOM.as_ref()), sort)
            .unwrap();
    };
    let offered = || {
        Vec::from_iter(
            valid(|problems| Some(saves.offers(problems)))
                .iter()
                .map(|offer| offer.save.tick().0),
        )
    };
    add(0, 10, SaveKind::Manual);
    [400, 11, 12, 13]
        .into_iter()
        .for_each(|ticks| add(0, ticks, SaveKind::Auto));
    assert_eq!(offered(), [13, 400, 10]);
    (1..20).for_each(|seed| add(seed, 1, SaveKind::Auto));
    assert_eq!(offered(), [1, 1, 1, 1, 1, 1, 1, 10]);
}

#[test]
fn a_save_too_large_to_open_does_not_replace_one_that_opens() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut save) = (
        folder.path().join("it"),
        saved(&mut Game::after(&field(""), "")),
    );
    save.write(&path).unwrap();
    save.title = "a".repeat(256 << 20);
    let refusal = save.replace(&path).unwrap_err().to_string();
    assert!(refusal.contains("limit of 256 MiB"), "{refusal}");
    Save::open(&path).unwrap();
}
