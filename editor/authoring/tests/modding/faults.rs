//! Whatever a mod does wrong, and in whichever call, it alone stops. The faults are in `guests/wrecker`.

use sim::Tick;

use crate::*;

/// Plays the first room with one fault, holds the game to its promises, and gives the cause.
#[track_caller]
fn survive(when: &str, how: &str) -> String {
    let choices = [
        &*format!("wrecker:when={when}"),
        &format!("wrecker:how={how}"),
    ];
    let mut playthrough = Playthrough::begin(&prepare(&WRECKER, FIRST_ROOM, &choices), 0, 1);
    // The corruption behind the start is in reach, and a cut takes 1 of its 3.
    play(
        &mut playthrough,
        r#"Press("attack"), Wait(0.7), Expect(Health("back", Is(2)))"#,
    );
    let moment = playthrough.snapshot();
    playthrough.restore(&moment);
    assert!(bot_wins(&mut playthrough), "{how} in {when}");

    let (world, frame) = (playthrough.world(), playthrough.frame());
    let [fault] = &frame.faults[..] else {
        panic!("{how} in {when}: {:?}", frame.faults)
    };
    let tick = match when {
        "start" | "save" => 0,
        "alter" => 14,
        "tick" => 31,
        _ => moment.tick().0,
    };
    assert_eq!(
        (fault.culprit.as_ref(), fault.tick),
        ("wrecker", Tick(tick)),
        "{how} in {when}"
    );
    assert_eq!(
        (
            world.published("wrecker:leak"),
            world.published("base:score")
        ),
        (None, Some(3.0))
    );
    assert!(frame.hud.iter().all(|shown| shown.owner != fault.culprit));
    assert!(
        world
            .objects
            .iter()
            .all(|object| object.maker.is_none() && object.at.is_finite())
    );
    assert!(playthrough.checkpoint_before_fault().is_none());
    let log = playthrough.monitor().lines_after(0);
    assert!(
        log.iter()
            .any(|line| ["last words", "again"].contains(&&*line.text))
            || (when, how) == ("save", "oversized")
    );
    fault.cause.clone()
}

fn each_fault_in(when: &str) {
    let source = include_str!("guests/wrecker/src/lib.rs");
    let line = 1 + source
        .lines()
        .position(|line| line.contains("the wrecker strikes"))
        .unwrap();
    let has_world = !["save", "load"].contains(&when);
    let in_the_world = |cause| {
        if has_world {
            cause
        } else {
            "used the world while it was saving or loading"
        }
    };
    for (how, cause) in [
        ("loop", "as an endless loop does"),
        (
            "panic",
            &format!("panicked at src/lib.rs:{line}: the wrecker strikes"),
        ),
        ("allocation", "needed more than 256 MiB of memory"),
        ("recursion", "as endless recursion does"),
        ("commands", in_the_world("more than 100000 commands")),
        ("queries", in_the_world("asked too much of the game")),
        ("log", "logged more than 20000 lines"),
        ("oversized", "more than 16 MiB at once"),
    ] {
        let given = survive(when, how);
        assert!(given.contains(cause), "{how} in {when}: {given}");
    }
}

#[test]
fn the_game_outlives_each_fault_at_start_up() {
    each_fault_in("start");
}

#[test]
fn the_game_outlives_each_fault_in_a_tick() {
    each_fault_in("tick");
}

#[test]
fn the_game_outlives_each_fault_while_a_hit_is_altered() {
    each_fault_in("alter");
}

#[test]
fn the_game_outlives_each_fault_in_a_save() {
    each_fault_in("save");
}

#[test]
fn the_game_outlives_each_fault_in_a_load() {
    each_fault_in("load");
}

#[test]
fn a_wild_number_an_unknown_name_or_a_flood_stops_the_mod_and_says_which() {
    for (how, cause) in [
        ("spawns", "asked too much"),
        ("paths", "asked too much"),
        ("sounds", "more than 100000 commands"),
        ("messages", "more than 256 messages"),
        ("nan-spawn", "(NaN, NaN, NaN) as a place"),
        ("nan-place", "(NaN, NaN, NaN) as a place"),
        ("far-place", "(inf, 0, 0) as a place"),
        ("nan-face", "NaN as a yaw"),
        ("nan-steer", "(NaN, NaN) as a velocity"),
        ("nan-strike", "inf as a hit's damage"),
        ("nan-number", "`health` must be from 0.01 to 1000000"),
        ("nan-path", "(NaN, NaN, NaN) as a place"),
        ("uneven-steer", "2 numbers to steer 2 objects"),
        ("no-projectile", "`base:rock`, which has no `projectile`"),
        ("kind", "did you mean `base:rock`?"),
        ("move", "did you mean `attack`?"),
        ("action", "did you mean `dodge`?"),
        ("setting", "did you mean `after`?"),
        ("property", "did you mean `health`?"),
    ] {
        let given = survive("tick", how);
        assert!(given.contains(cause), "{how}: {given}");
    }
}

#[test]
fn a_wrong_use_of_each_command_of_api_1_1_stops_the_mod_and_says_why() {
    let cases = [
        ("flat-spawn", "0 as a size"),
        ("tilted-body", "stays upright"),
        ("spawn-property", "did you mean `seed`?"),
        ("solids", "more than 20000 solids"),
        ("nan-push", "NaN"),
        ("nan-cast", "NaN"),
        ("socket", "did you mean `sword`?"),
        ("attached-body", "is solid or moves by itself"),
        ("attached-to-itself", "itself"),
        ("nan-attach", "NaN"),
        ("shown-part", "did you mean `cape`?"),
        ("tint", "`red`"),
        ("clip", "did you mean `swing`?"),
        ("nan-loop", "NaN"),
        ("burst", "200"),
        ("nan-camera", "NaN"),
        ("pitch-limits", "pitch"),
        ("camera-reset", "-1"),
        ("shake", "strength"),
        ("aim", "inf"),
        ("sky-field", "did you mean `sky.color`?"),
        ("sky-form", "`sky.color`"),
        ("nan-fog", "`fog.end`"),
        ("music", "did you mean `base:hum`?"),
        ("sky-reset", "inf"),
        ("image", "`wrecker:sword`"),
        ("nan-widget", "NaN"),
        ("idle-field", "`gap`"),
        ("stray-mark", "map"),
        ("deep-widget", "16"),
        ("nodes", "4000"),
        ("labels", "more than 2000 labels"),
        ("nan-label", "NaN"),
        ("endless-label", "could never be taken down"),
        ("long-label", "bytes"),
        ("hidden", "write `mod:title`"),
        ("icon", "`wrecker:sword`"),
        ("columns", "columns"),
        ("long-room", "bytes"),
        ("long-start", "bytes"),
        ("luggage", "16 MiB"),
        ("storage", "64 KiB"),
        ("detaches", "asked too much"),
        ("stops", "asked too much"),
    ];
    let given = cases.map(|(how, cause)| (how, cause, survive("tick", how)));
    let wrong = given
        .iter()
        .filter(|(_, cause, said)| !said.contains(cause));
    assert_eq!(Vec::from_iter(wrong), Vec::<&_>::new());
}

#[test]
fn when_the_players_own_mod_stops_there_is_a_checkpoint_to_go_back_to() {
    let folder = tempfile::tempdir().unwrap();
    let room = r#"(format: 1, name: "", mods: { "wrecker": "1" }, objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "wrecker:pawn" }),
    ])"#;
    write(folder.path(), &[("room.ron", room)]);
    // It fails at 11 s. The checkpoint at 10 s would leave no time to do anything else.
    let setup = prepare(
        &WRECKER,
        folder.path().join("room.ron"),
        &["wrecker:after=659"],
    );
    let mut playthrough = Playthrough::begin(&setup, 0, 1);
    play(&mut playthrough, r#"Hold(["forward"], 10)"#);
    assert!(playthrough.checkpoint_before_fault().is_none());
    play(&mut playthrough, r#"Hold(["forward"], 60)"#);
    assert_eq!(
        playthrough.checkpoint_before_fault().unwrap().tick(),
        Tick(300)
    );

    playthrough.go_back();
    play(
        &mut playthrough,
        r#"Wait(1), Expect(Value("wrecker:ticks", Is(360))), Expect(Hud("WRECKER"))"#,
    );
    assert_eq!(playthrough.world().mods.faults, []);
    assert!((playthrough.world().body_of(0).unwrap().at.z + 5.0 * 3.2).abs() < 0.01);
}

#[test]
fn each_mods_time_fuel_and_memory_are_metered() {
    let setup = prepare(&WRECKER, FIRST_ROOM, &["wrecker:how=loop"]);
    let mut playthrough = Playthrough::begin(&setup, 0, 1);
    play(&mut playthrough, "Wait(0.6)");
    let [base, wrecker] = playthrough.monitor().meters() else {
        panic!()
    };
    assert!(
        (1..sandbox::FUEL / 100).contains(&base.fuel())
            && base.memory >= 1 << 20
            && !base.time().is_zero()
    );
    assert!(wrecker.fuel() >= sandbox::FUEL && wrecker.memory == 0);
    assert_eq!(wrecker.log[0].to_string(), "[wrecker 0.52 s] last words");
}
