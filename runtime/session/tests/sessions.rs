//! A session, driven as the window, the editor and `serve` drive it, but with no display.
#![cfg(test)]

use std::path::Path;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use content::{ModFiles, Problems, Room, Source};
use library::{Home, Library};
use net::{Hosting, RelayChoice, Settings};
use playthrough::{Playthrough, SaveKind, Saves, Setup, Timeline, Written};
use sandbox::Sandbox;
use session::{Event, Role, Session};
use sim::Tick;

static SANDBOX: LazyLock<Sandbox> = LazyLock::new(|| {
    Sandbox::new(Some(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("code"))).unwrap()
});

/// Open ground with one far-off foe, so that a run stays undecided.
fn setup(name: &str) -> Setup {
    let text = format!(
        r#"(format: 1, name: "{name}", mods: {{ "base": "1" }}, objects: [
            (id: "start", kind: "base:start", at: (0, 0, 0)),
            (id: "foe", kind: "base:corruption", at: (0, 0, -90)),
        ])"#
    );
    let problems = &mut Problems::default();
    let source = Source::parse("room.ron".into(), text.as_bytes(), problems).unwrap();
    let (room, library) = (
        Room::read(source, problems).unwrap(),
        Library::built_in(problems),
    );
    Setup::prepare(&room, &library, &SANDBOX, problems).unwrap()
}

fn built_in_mods() -> net::OwnMods {
    Arc::new(|| {
        Ok((
            Library::built_in(&mut Problems::default()),
            SANDBOX.clone().into(),
        ))
    })
}

/// As many turns of a driver's loop, and the events that they gave.
fn play(session: &mut Session, turns: u32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..turns {
        session.receive();
        if session.is_running() {
            session.tick(Some(sim::Input::default()));
        }
        session.flush();
        events.extend(std::iter::from_fn(|| session.next_event()));
    }
    events
}

fn saved_ticks(home: &Home, room: &str) -> Vec<u64> {
    let saves = Saves::of(home, room.as_ref()).offers(&mut Problems::default());
    saves.iter().map(|offer| offer.save.tick().0).collect()
}

#[test]
fn a_pause_stops_the_world() {
    let mut session = Session::begin(&setup("Field"));
    play(&mut session, 5);
    session.is_paused = true;
    play(&mut session, 5);
    assert_eq!(session.world().tick, Tick(5));
}

#[test]
fn a_reload_goes_on_from_the_same_tick_and_a_restart_keeps_the_edit() {
    let mut session = Session::begin(&setup("Before"));
    play(&mut session, 30);
    session.reload(setup("After")).unwrap();
    assert!(matches!(session.next_event(), Some(Event::Reloaded)));
    assert_eq!(
        (&*session.world().room, session.world().tick),
        ("After", Tick(30))
    );
    session.restart();
    assert!(matches!(session.next_event(), Some(Event::NewWorld)));
    assert_eq!(
        (&*session.world().room, session.world().tick),
        ("After", Tick(0))
    );
}

#[test]
fn each_room_is_autosaved_under_its_own_name_when_it_is_left() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::within(folder.path());
    let mut session = Session::begin_saving(&setup("One"), home.clone(), "a:one".as_ref());

    play(&mut session, 700);
    session.enter("a:two".as_ref(), setup("Two"));
    play(&mut session, 650);
    drop(session);
    assert_eq!(
        [saved_ticks(&home, "a:one"), saved_ticks(&home, "a:two")],
        [[700], [650]]
    );
}

#[test]
fn a_save_is_reported_once_it_is_written_and_play_can_go_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut session = Session::begin(&setup("Field"));
    assert!(
        session
            .save()
            .unwrap_err()
            .message
            .contains("no home folder")
    );
    session = Session::begin_saving(
        &setup("Field"),
        Home::within(folder.path()),
        "a:field".as_ref(),
    );
    play(&mut session, 40);
    session.save().unwrap();
    let saves = session.saves(&mut Problems::default());
    let events = play(&mut session, 20);
    assert!(
        matches!(
            events[..],
            [Event::Written(Written::Save(SaveKind::Manual, _))]
        ),
        "{events:?}"
    );
    assert_eq!(session.resume(&saves[0]).all().count(), 0);
    assert_eq!(session.world().tick, Tick(40));
}

#[test]
fn playing_on_from_an_earlier_moment_drops_what_came_after_it() {
    let mut playthrough = Playthrough::begin(&setup("Field"), 0, 1);
    let timeline = Timeline::begin(&mut playthrough);
    let mut session = Session::rewindable(playthrough, timeline);
    let ends = |session: &Session| session.timeline().unwrap().ends();
    play(&mut session, 200);
    session.seek(Tick(50));
    play(&mut session, 3);
    assert_eq!(
        (session.world().tick, ends(&session)),
        (Tick(50), Tick(200))
    );
    assert!(session.is_rewound());
    session.is_paused = false;
    play(&mut session, 3);
    assert_eq!((session.world().tick, ends(&session)), (Tick(53), Tick(53)));
}

/// The first room, with a script that counts its runs in its storage, and publishes that count.
fn counting() -> Setup {
    let manifest = r#"(id: "tally", name: "", version: "1.0.0", api: "1.1")"#;
    let script = r#"
        local nf = require("@nightfalls")
        return { start = function()
            nf.storage.set("runs", (nf.storage.get("runs") or 0) + 1)
            nf.run.publish("runs", nf.storage.get("runs"))
        end }"#;
    let problems = &mut Problems::default();
    let mut library = Library::built_in(problems);
    let files = ModFiles::of("tally", [("mod.ron", manifest), ("main.luau", script)]);
    library.add(files.unwrap(), problems).unwrap();
    let room = library.room("base:first-room".as_ref(), problems).unwrap();
    Setup::prepare(&room, &library, &SANDBOX, problems).unwrap()
}

/// Plays a little and quits. Gives the script's count, and the events.
fn count_a_run(mut session: Session) -> (f64, Vec<Event>) {
    let events = play(&mut session, 5);
    (session.world().published("tally:runs").unwrap(), events)
}

#[test]
fn a_mods_storage_outlasts_restarts_and_the_program_but_a_run_in_the_editor_has_none() {
    let folder = tempfile::tempdir().unwrap();
    let (home, setup) = (Home::within(folder.path()), counting());
    let begin = || Session::begin_saving(&setup, home.clone(), "base:first-room".as_ref());
    assert_eq!(count_a_run(begin()).0, 1.0);
    let mut session = begin();
    play(&mut session, 1);
    session.restart();
    assert_eq!(count_a_run(session).0, 3.0);

    let mut playthrough = Playthrough::begin(&setup, 0, 1);
    let timeline = Timeline::begin(&mut playthrough);
    let mut in_editor = Session::rewindable(playthrough, timeline);
    in_editor.keep_replays(home.clone());
    assert_eq!(count_a_run(in_editor).0, 1.0);
    assert_eq!(count_a_run(begin()).0, 4.0);
}

#[test]
fn damaged_storage_is_reported_and_left_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::within(folder.path());
    let file = home.storage(&library::profile_in_use(&home));
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    std::fs::write(&file, "(format: 1, mods: {").unwrap();
    let session = Session::begin_saving(&counting(), home, "base:first-room".as_ref());
    let (count, events) = count_a_run(session);
    assert_eq!(count, 1.0);
    let is_failure = |event: &Event| matches!(event, Event::Written(Written::Failed(_)));
    assert!(events.iter().any(is_failure));
    assert_eq!(
        std::fs::read_to_string(file).unwrap(),
        "(format: 1, mods: {"
    );
}

/// Plays both in real time until `is_done` says so of the guest. After a minute it is a hang.
fn play_together(host: &mut Session, guest: &mut Session, is_done: impl Fn(&Session) -> bool) {
    let began = Instant::now();
    while !is_done(guest) {
        assert!(began.elapsed().as_secs() < 60, "{:?}", guest.net.failure);
        play(host, 1);
        play(guest, 1);
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_guest_follows_the_host_from_room_to_room_and_then_finds_their_own_run_as_it_was() {
    let relay_choice = RelayChoice::Listening("127.0.0.1:0".parse().unwrap());
    let hosting = Hosting::begin(&relay_choice, true).unwrap();
    let (code, address) = (
        hosting.host.code().to_string(),
        hosting.address().to_owned(),
    );
    let mut host = Session::begin(&setup("Hall"));
    host.net.take_role(Role::Host(hosting.into()));
    host.is_paused = true;
    assert!(!host.is_running());

    let mut guest = Session::begin(&setup("Own"));
    play(&mut guest, 7);
    let problems = &mut Problems::default();

    guest.net.join(
        (&code, &address),
        &Settings::open(None, problems),
        built_in_mods(),
        problems,
    );
    play_together(&mut host, &mut guest, |guest| guest.world().room == "Hall");
    assert!(
        guest.net.is_visiting() && host.is_running(),
        "a guest keeps a paused host's world going"
    );

    host.enter("a:yard".as_ref(), setup("Yard"));
    play_together(&mut host, &mut guest, |guest| guest.world().room == "Yard");
    guest.leave_co_op();
    guest.receive();
    assert!(!guest.net.is_visiting());
    assert_eq!((&*guest.world().room, guest.world().tick), ("Own", Tick(7)));
}

#[test]
fn a_mistyped_code_leaves_the_player_alone_with_the_reason() {
    let (mut session, problems) = (Session::begin(&setup("Own")), &mut Problems::default());
    let settings = Settings::open(None, problems);
    session
        .net
        .join(("?", "127.0.0.1:1"), &settings, built_in_mods(), problems);
    assert!(matches!(session.net.role(), Role::Alone));
    assert!(
        session
            .net
            .failure
            .as_ref()
            .unwrap()
            .0
            .message
            .contains("code")
    );
}

#[test]
fn a_room_that_is_tried_leaves_no_save_and_the_next_room_is_saved_again() {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::within(folder.path());
    let mut session = Session::begin_saving(&setup("Own"), home.clone(), "a:own".as_ref());
    play(&mut session, 700);
    session.try_out(setup("Tried"));
    session.try_out(setup("Tried again"));
    play(&mut session, 2000);
    assert!(session.save().is_err() && session.world().room == "Tried again");
    session.enter("a:next".as_ref(), setup("Next"));
    play(&mut session, 800);
    session.close();
    let ticks = |room: &str| {
        Vec::from_iter(
            Saves::of(&home, room.as_ref())
                .offers(&mut Problems::default())
                .iter()
                .map(|offer| offer.save.tick()),
        )
    };
    assert_eq!(
        (ticks("a:own"), ticks("a:next")),
        (vec![Tick(700)], vec![Tick(800)])
    );
}
