//! The window's own loop, at four pictures a second.

use content::{ModFiles, Problems, Room, Source};
use library::Library;
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;
use sim::{Gaze, Input};
use view::stage::{Controls, Showing};

const FILES: [(&str, &str); 2] = [
    (
        "mod.ron",
        r#"(id: "m", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#,
    ),
    // Its window opens after the first picture, and closes before the second.
    (
        "kinds/fencer.ron",
        r#"(
        name: "",
        body: (radius: 0.4, height: 1.8, team: "players", health: 1, moves: {
            "cut": (seconds: 1, blade: (damage: 1, windows: [(0.35, 0.4)])),
        }),
        player: (controls: { "attack": Move("cut") }),
        look: (
            parts: [(name: "arm", at: (0, 1, 0), edge: (from: (0, 0, 0), to: (0, 0, -4)))],
            clips: { "cut": (plays: During("cut"), tracks: { "arm": (turn: [(0.35, (0, -80, 0)), (0.4, (0, 80, 0))]) }) },
        ),
    )"#,
    ),
];

const ROOM: &str = r#"(format: 1, name: "", mods: { "base": "1" }, objects: [
    (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "m:fencer" }),
    (id: "foe", kind: "base:corruption", at: (0, 0, -3.5)),
])"#;

#[test]
fn a_window_of_a_twentieth_of_a_second_still_hits_at_four_pictures_a_second() {
    let problems = &mut Problems::default();
    let mut library = Library::built_in(problems);
    library
        .add(ModFiles::of("m", FILES).unwrap(), problems)
        .unwrap();
    let room = Room::read(
        Source::parse("room".into(), ROOM.as_bytes(), problems).unwrap(),
        problems,
    )
    .unwrap();
    let setup = Setup::prepare(&room, &library, &Sandbox::new(None).unwrap(), problems).unwrap();

    let mut game = Playthrough::begin(&setup, 0, 1);
    let mut press = Input::default();
    press.press(game.world().catalogue.action("attack").unwrap());
    game.step(&[press]);
    let mut game = session::Session::of(game);
    let mut showing = Showing::of(&game);
    let healths = [(); 3].map(|()| {
        showing.advance(&mut game, &mut Controls::new(Gaze::default()), 0.25);
        let foe = game
            .world()
            .objects
            .iter()
            .find(|object| &*object.name == "foe");
        foe.unwrap().life.as_ref().unwrap().health.now
    });
    assert_eq!(healths, [3.0, 2.0, 2.0]);
}
