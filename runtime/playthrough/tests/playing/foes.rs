//! Behaviours, through the base mod's foes and a data mod's own.

use sim::Outcome;

use crate::by_bot::assert_wins;
use crate::saves::{resumed, saved};
use crate::*;

fn foe(kind: &str, at: [f32; 3], props: &str) -> String {
    thing("foe", kind, at, &format!("props: {{ {props} }}"))
}

impl Game {
    #[track_caller]
    fn foe(&self) -> &Object {
        let mut objects = self.playthrough.world().objects.iter();
        objects.find(|object| &*object.name == "foe").unwrap()
    }

    fn lost(&self) -> f32 {
        100.0 - self.life().health.now
    }

    /// Plays a tick at a time until something is so, and gives the seconds that it took.
    #[track_caller]
    fn until(&mut self, most: f32, is_so: impl Fn(&Self) -> bool) -> f32 {
        let ticks = (0..(most / TICK) as u32).find(|_| is_so(self.play("Wait(0.01)")));
        ticks.expect("it never came to be so") as f32 * TICK
    }
}

/// A room with a kind of a data mod's as its foe.
fn own_foe(kind: &str, at: [f32; 3]) -> Setup {
    let files = [
        (
            "mod.ron",
            r#"(id: "extra", name: "", version: "1.0.0", api: "1.1", depends: { "base": "1" })"#,
        ),
        ("kinds/own.ron", kind),
    ];
    modded(
        &files,
        &(thing("start", "start", [0.0; 3], "") + &foe("own", at, "").replace("base:", "extra:")),
    )
}

#[test]
fn a_ghoul_rushes_one_whom_it_sees_and_leaves_one_who_is_too_far_or_hidden() {
    let mut game = Game::new(&field(&foe("ghoul", [0.0, 0.0, -12.0], "")));
    assert!(game.until(5.0, |game| game.lost() > 0.0) > 1.5);
    assert_eq!(game.lost(), 8.0);
    for room in [
        foe("ghoul", [0.0, 0.0, -16.0], ""),
        foe("ghoul", [0.0, 0.0, -8.0], "") + &wall("screen", (0.0, -4.0), (6.0, 4.0, 1.0)),
    ] {
        let setup = field(&room);
        assert_eq!(
            Game::after(&setup, "Wait(5)").foe().at,
            Game::new(&setup).foe().at
        );
    }
}

#[test]
fn one_that_looks_away_can_be_crept_up_on_but_hears_a_run() {
    let setup = field(&foe("ghoul", [0.0, 0.0, -8.0], r#""view": 120"#));
    let crept = Game::after(&setup, "WalkTo(0, -5), Wait(3)");
    assert_eq!((crept.lost(), crept.foe().at.z), (0.0, -8.0));
    assert!(Game::after(&setup, r#"Hold(["forward", "run"], 0.9), Wait(3)"#).lost() > 0.0);
}

#[test]
fn one_that_is_roused_calls_its_neighbours_and_comes_round_walls_and_up_stairs() {
    let blind = thing(
        "blind",
        "ghoul",
        [3.0, 0.0, -12.0],
        r#"props: { "sight": 0, "hearing": 0 }"#,
    );
    let game = Game::after(
        &field(&(foe("ghoul", [0.0, 0.0, -12.0], "") + &blind)),
        "Wait(2)",
    );
    let mut objects = game.playthrough.world().objects.iter();
    assert!(
        objects
            .find(|object| &*object.name == "blind")
            .unwrap()
            .at
            .z
            > -8.0
    );

    let room = thing("start", "start", [0.0, 4.0, -6.5], "")
        + &deck()
        + &stairs()
        + &foe("ghoul", [0.0, 0.0, 4.0], r#""hearing": 60"#);
    let mut game = Game::new(&modded(&[], &room));
    game.play(r#"Hold(["attack"], 5)"#);
    assert!(
        game.health_of("foe").is_none() || game.foe().at.y > 3.9,
        "{}",
        game.foe().at
    );
}

#[test]
fn it_gives_up_past_its_leash_and_goes_back_to_its_post() {
    let room = thing(
        "foe",
        "ghoul",
        [0.0, 0.0, -14.0],
        r#"yaw: 90, props: { "leash": 6 }"#,
    );
    let mut game = Game::new(&field(&room));
    game.until(3.0, |game| game.foe().at.z > -8.5);
    game.play(r#"Hold(["back", "run"], 5), Wait(5)"#);
    assert!(
        game.foe().at.distance(Vec3::new(0.0, 0.0, -14.0)) < 0.5,
        "{}",
        game.foe().at
    );
    assert_eq!((game.foe().yaw, game.lost()), (90.0, 0.0));
}

#[test]
fn it_patrols_its_points_in_turn_and_then_begins_again() {
    let room = foe("brute", [0.0, 0.0, -30.0], r#""patrol": "a""#)
        + &thing(
            "a",
            "patrol-point",
            [6.0, 0.0, -30.0],
            r#"props: { "next": "b", "pause": 2 }"#,
        )
        + &thing("b", "patrol-point", [6.0, 0.0, -36.0], "")
        + &wall("between", (3.0, -30.0), (1.0, 3.0, 3.0));
    let mut game = Game::new(&field(&room));
    for (x, z) in [(6.0, -30.0), (6.0, -36.0), (0.0, -30.0), (6.0, -30.0)] {
        game.until(12.0, |game| {
            game.foe().at.distance(Vec3::new(x, 0.0, z)) < 0.45
        });
    }
    let there = game.play("Wait(0.2)").foe().at;
    assert_eq!(game.play("Wait(1.5)").foe().at, there);
}

#[test]
fn an_archer_backs_away_and_shoots_and_can_aim_down_from_a_ledge_that_it_stays_on() {
    let mut game = Game::new(&field(&foe("archer", [0.0, 0.0, -3.0], "")));
    game.play("Wait(8)");
    assert!(
        (5.5..7.0).contains(&game.foe().at.length()),
        "{}",
        game.foe().at
    );
    assert!([30.0, 40.0].contains(&game.lost()), "{}", game.lost());

    let tower =
        block("tower", [0.0, 0.0, -5.0], [1.5, 3.0, 1.5]) + &foe("archer", [0.0, 3.0, -5.0], "");
    let game = Game::after(&field(&tower), "Wait(6)");
    assert!(
        game.lost() >= 20.0 && game.foe().at.y > 2.9,
        "{} {}",
        game.lost(),
        game.foe().at
    );
}

#[test]
fn a_brutes_slam_comes_a_second_after_it_begins_and_misses_one_who_has_left_by_then() {
    let setup = field(&foe("brute", [0.0, 0.0, -5.0], ""));
    let is_slamming = |game: &Game| game.foe().life.as_ref().unwrap().doing() == Some("slam");
    let mut game = Game::new(&setup);
    game.until(5.0, is_slamming);
    assert_near(game.until(2.0, |game| game.lost() > 0.0), 1.2, 0.05);
    assert_eq!(game.lost(), 28.0);

    let mut game = Game::new(&setup);
    game.until(5.0, is_slamming);
    assert_eq!(game.play(r#"Wait(0.5), Hold(["back"], 1)"#).lost(), 0.0);
}

#[test]
fn a_wounded_one_flees_for_a_while_and_then_fights_again() {
    let mut game = Game::new(&field(&foe(
        "ghoul",
        [0.0, 0.0, -1.5],
        r#""flees_at": 0.5"#,
    )));
    game.play(r#"Press("attack")"#);
    game.until(4.0, |game| game.foe().at.length() > 8.0);
    game.until(8.0, |game| game.foe().at.length() < 2.0);
}

#[test]
fn one_line_makes_a_data_mods_foe_chase() {
    let setup = own_foe(
        r#"(like: "base:corruption", name: "Crawler", behaviour: ())"#,
        [0.0, 0.0, -9.0],
    );
    let game = Game::after(&setup, "Wait(4)");
    assert!(game.foe().at.length() < 1.25 && game.lost() > 0.0);
}

#[test]
fn moves_are_chosen_by_range_health_and_weight() {
    let kind = r#"(name: "", body: (radius: 0.4, height: 1.8, team: "them", health: 5, moves: {
            "jab": (seconds: 0.1, hits: [(at: 0.5, reach: 2, damage: 0.0001)]),
            "hook": (seconds: 0.1, hits: [(at: 0.5, reach: 2, damage: 0.0001)]),
            "rage": (seconds: 0.1), "throw": (seconds: 0.1), "unlisted": (seconds: 0.1, hits: [(at: 0.5, reach: 2, damage: 1)]),
        }), behaviour: (rest: 0, moves: { "jab": (weight: 3), "hook": (), "rage": (below: 0.5), "throw": (beyond: 5) }))"#;
    let mut game = Game::new(&own_foe(kind, [0.0, 0.0, -1.2]));
    let mut counts = std::collections::BTreeMap::<String, f32>::new();
    for _ in 0..2400 {
        let doing = game
            .play("Wait(0.01)")
            .foe()
            .life
            .as_ref()
            .unwrap()
            .doing()
            .map(String::from);
        *counts.entry(doing.unwrap_or_default()).or_default() += 1.0;
    }
    assert_eq!(Vec::from_iter(counts.keys()), ["", "hook", "jab"]);
    assert_near(counts["jab"] / (counts["jab"] + counts["hook"]), 0.75, 0.08);
}

#[test]
fn all_three_count_towards_purging_and_the_bot_beats_them() {
    let room = thing("a", "ghoul", [-6.0, 0.0, -10.0], "")
        + &thing("b", "archer", [0.0, 0.0, -20.0], "")
        + &thing("c", "brute", [14.0, 0.0, -14.0], "");
    let setup = field(&room);
    assert!(Game::new(&setup).hud().contains(&"PURGED 0 / 3".into()));
    assert_wins(&setup, 120.0);
}

#[test]
fn a_save_at_any_moment_of_a_fight_goes_on_as_the_run_does() {
    let room = thing(
        "a",
        "ghoul",
        [-6.0, 0.0, -10.0],
        r#"props: { "target": "count" }"#,
    ) + &thing("b", "archer", [0.0, 0.0, -14.0], "")
        + &thing(
            "c",
            "brute",
            [30.0, 0.0, -14.0],
            r#"props: { "patrol": "point" }"#,
        )
        + &thing("point", "patrol-point", [12.0, 0.0, -4.0], "")
        + &thing(
            "pit",
            "spawner",
            [4.0, 0.0, 6.0],
            r#"props: { "target": "count" }"#,
        )
        + &thing(
            "count",
            "counter",
            [0.0; 3],
            r#"props: { "count": 2, "target": "wait" }"#,
        )
        + &thing("wait", "delay", [0.0; 3], r#"props: { "sets": "done" }"#)
        + &wall("cover", (-3.0, -5.0), (3.0, 1.0, 1.0));
    let (setup, second) = (field(&room), r#"Hold(["attack"], 1)"#);
    let (mut straight, mut broken) = (Game::new(&setup), Game::new(&setup));
    for _ in 0..25 {
        straight.play(second);
        broken.play(second);
        broken = resumed(&saved(&mut broken), &setup).0;
        assert_eq!(
            broken.playthrough.snapshot().hash(),
            straight.playthrough.snapshot().hash()
        );
    }
    assert!(
        straight.score() >= Some(3.0) && straight.playthrough.world().outcome == Outcome::Playing
    );
}
