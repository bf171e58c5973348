//! The paths that mods are given, followed by the example stalker as it is built.

use playthrough::Save;
use sim::{CommandBuffer, World, level};

use crate::herding::*;
use crate::*;

fn hunting(objects: &str) -> Setup {
    let mut library = valid(|problems| Some(Library::built_in(problems)));
    let stalker = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/mods/stalker");
    valid(|problems| library.add_path(&stalker, problems));
    let text = format!(
        r#"(format: 1, name: "", mods: {{ "base": "1", "stalker": "1" }}, objects: [{objects}])"#
    );
    prepare(
        &library,
        &valid(|problems| Room::read(source(&text), problems)),
    )
}

fn stalker([x, y, z]: [f32; 3]) -> String {
    format!(
        r#"(id: "stalker", kind: "stalker:stalker", at: ({x}, {y}, {z}), props: {{ "creep": 4.4 }}),"#
    )
}

fn start(at: [f32; 3]) -> String {
    thing("start", "start", at, "")
}

/// The seconds until the knight is first hurt, if that is within a minute.
fn seconds_to_strike(setup: &Setup) -> Option<f64> {
    let mut game = Game::new(setup);
    while game.life().health.now == 100.0 && game.playthrough.world().tick.0 < 3600 {
        game.playthrough.step(&[]);
    }
    (game.life().health.now < 100.0).then(|| game.playthrough.world().tick.seconds())
}

/// The way that the first beast is given to `goal`, once the ground has been mapped.
fn way(world: &World, goal: Vec3) -> Vec<glam::Vec2> {
    let (beast, mut commands) = (
        beasts(world).next().unwrap(),
        CommandBuffer::by("herd".parse().unwrap()),
    );
    commands.path(world, beast.id, goal)
}

/// At tick 0, when there is time to map a small room at once.
fn first_way(objects: &str, goal: [f32; 3]) -> Vec<glam::Vec2> {
    way(herding(objects, 0, |_| Vec::new()).world(), goal.into())
}

fn length(from: glam::Vec2, corners: &[glam::Vec2]) -> f32 {
    let legs = corners.iter().scan(from, |last, corner| {
        Some(std::mem::replace(last, *corner).distance(*corner))
    });
    legs.sum()
}

#[test]
fn a_hunter_takes_the_stairs_to_a_player_overhead_and_drops_to_one_below() {
    let up =
        hunting(&(deck() + &stairs() + &start([0.0, 4.0, -16.0]) + &stalker([0.0, 0.0, -15.0])));
    // By the stairs it is about 44 m, at 4.4 m/s.
    assert!(
        seconds_to_strike(&up).is_some_and(|seconds| (8.0..14.0).contains(&seconds)),
        "{:?}",
        seconds_to_strike(&up)
    );
    let down = hunting(&(deck() + &start([0.0, 0.0, -16.0]) + &stalker([0.0, 4.0, -15.0])));
    assert!(
        seconds_to_strike(&down).is_some_and(|seconds| seconds < 8.0),
        "{:?}",
        seconds_to_strike(&down)
    );
}

#[test]
fn a_hunter_comes_through_200_metres_of_switchbacks() {
    let mut objects = start([0.0, 0.0, 2.0]) + &stalker([0.0, 0.0, -22.0]);
    for row in 0..6u8 {
        let x = if row % 2 == 0 { 1.5 } else { -1.5 };
        objects += &wall(
            &format!("row-{row}"),
            (x, -4.0 * f32::from(row)),
            (37.0, 3.0, 0.3),
        );
    }
    for (id, at, size) in [
        ("e", (20.0, -10.0), (0.3, 3.0, 29.0)),
        ("w", (-20.0, -10.0), (0.3, 3.0, 29.0)),
        ("n", (0.0, -24.0), (40.0, 3.0, 0.3)),
        ("s", (0.0, 4.0), (40.0, 3.0, 0.3)),
    ] {
        objects += &wall(id, at, size);
    }
    // Five lengths of 34 m and two halves, and 24 m across.
    let seconds = seconds_to_strike(&hunting(&objects));
    assert!(
        seconds.is_some_and(|seconds| (45.0..56.0).contains(&seconds)),
        "{seconds:?}"
    );
}

/// Four walls round the origin, 6 m apart, with a gap 3 m wide in the north one.
fn pen() -> String {
    wall("s", (0.0, 3.0), (7.0, 3.0, 1.0))
        + &wall("e", (3.0, 0.0), (1.0, 3.0, 7.0))
        + &wall("w", (-3.0, 0.0), (1.0, 3.0, 7.0))
        + &wall("ne", (2.5, -3.0), (2.0, 3.0, 1.0))
        + &wall("nw", (-2.5, -3.0), (2.0, 3.0, 1.0))
}

#[test]
fn a_hunter_waits_at_the_nearest_wall_until_a_gate_opens_and_a_save_changes_nothing() {
    let gate = thing("gate", "portcullis", [0.0, 0.0, -3.0], "")
        + &thing(
            "lever",
            "lever",
            [1.0, 0.0, 1.5],
            r#"props: { "target": "gate" }"#,
        );
    let setup = hunting(&(pen() + &gate + &start([0.0, 0.0, 1.5]) + &stalker([0.0, 0.0, 20.0])));
    let mut game = Game::after(&setup, "Wait(8)");
    let hunter = game
        .playthrough
        .world()
        .with_kind(|kind| kind.id.name() == "stalker")
        .next()
        .unwrap()
        .at;
    assert!(hunter.distance(Vec3::new(0.0, 0.0, 4.0)) < 0.6, "{hunter}");
    game.play(r#"Use("lever"), Wait(0.7)"#);

    let save = Save::read(
        &Save::of(&mut game.playthrough, "room".as_ref()).bytes(),
        "save",
    )
    .unwrap();
    let mut loaded = save.resume(&setup).0;
    for _ in 0..600 {
        game.playthrough.step(&[]);
        loaded.step(&[]);
    }
    assert!(game.life().health.now < 100.0);
    assert_eq!(loaded.snapshot().hash(), game.playthrough.snapshot().hash());
}

#[test]
fn a_slim_body_takes_a_gap_that_a_wide_one_goes_round_and_each_way_is_nearly_the_shortest() {
    let walls = wall("w", (-4.6, -5.0), (8.0, 4.0, 0.2)) + &wall("e", (4.6, -5.0), (8.0, 4.0, 0.2));
    let metres = |kind| {
        let corners = first_way(&(put(kind, 3.0, 0.0, 0.0) + &walls), [3.0, 0.0, -10.0]);
        assert_eq!(corners.last(), Some(&glam::Vec2::new(3.0, -10.0)));
        length(glam::Vec2::new(3.0, 0.0), &corners)
    };
    // Past (0.3, -5) and past (10.1, -5).
    assert_near(metres("goat"), 11.5, 0.4);
    assert_near(metres("ox"), 18.2, 0.9);
}

#[test]
fn a_way_goes_over_a_bridge_or_under_it_by_its_goals_height() {
    let objects = deck() + &stairs() + &put("goat", 0.0, 0.0, 0.0);
    assert_eq!(
        first_way(&objects, [0.0, 0.0, -16.0]),
        [glam::Vec2::new(0.0, -16.0)]
    );
    let over = first_way(&objects, [0.0, 4.0, -16.0]);
    assert!(
        over.iter().any(|corner| corner.x > 6.5)
            && over.last() == Some(&glam::Vec2::new(0.0, -16.0)),
        "{over:?}"
    );
}

/// Where the goat is after it has followed its paths to `goal` for so many seconds, while the mod gives `more` commands too.
fn herded_to(
    objects: &str,
    goal: Vec3,
    seconds: usize,
    more: fn(&World) -> Vec<sim::Command>,
) -> Vec<Vec3> {
    let setup = modded(
        &HERD,
        &(start([0.0, 0.0, 900.0]) + &put("goat", 0.0, 0.0, 0.0) + objects),
    );
    let mut playthrough = herded_with(&setup, move |world, commands| {
        let goat = beasts(world).next().unwrap();
        let mut ways = commands
            .path(world, goat.id, goal)
            .into_iter()
            .map(|corner| corner - level(goat.at));
        let way = ways.find(|way| way.length() > 0.15).unwrap_or_default();
        [steer(world, |_| way.normalize_or_zero() * 3.0), more(world)].concat()
    });
    let track = (0..seconds * 60).map(|_| {
        playthrough.step(&[]);
        beasts(playthrough.world()).next().unwrap().at
    });
    track.collect()
}

#[test]
fn a_way_allows_for_a_wall_that_is_spawned_across_it_and_for_water_that_rises() {
    let goal = Vec3::new(0.0, 0.0, -20.0);
    let widest = |track: &[Vec3]| {
        assert!(
            track.last().unwrap().distance(goal) < 0.2,
            "{:?}",
            track.last()
        );
        track.iter().map(|at| at.x.abs()).fold(0.0, f32::max)
    };
    let spawning = |world: &World| {
        let kind = world.catalogue.find("base:wall").unwrap();
        Vec::from_iter((world.tick.0 == 60).then(|| {
            sim::Command::Spawn(sim::Spawn::plain(
                kind.clone(),
                Vec3::new(0.0, 0.0, -10.0),
                0.0,
            ))
        }))
    };
    let pool = |rise: f32| {
        let props = format!(
            r#"size: (12, 0.2, 4), props: {{ "when": "!never", "rise": {rise}, "takes": 1 }}"#
        );
        thing("pool", "water", [0.0, 0.0, -10.0], &props)
    };
    assert_eq!(
        widest(&herded_to(&pool(0.0), goal, 12, |_| Vec::new())),
        0.0
    );
    assert_near(
        widest(&herded_to(&pool(2.0), goal, 12, |_| Vec::new())),
        6.4,
        0.4,
    );
    assert_near(widest(&herded_to(&pool(0.0), goal, 12, spawning)), 2.4, 0.4);
}
