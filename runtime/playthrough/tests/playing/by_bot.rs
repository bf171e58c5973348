use content::Skill;
use sim::Outcome;

use crate::*;

pub fn bot(setup: &Setup, skill: Skill, seed: u64, seconds: f32) -> Game {
    let mut game = Game {
        playthrough: Playthrough::begin(setup, seed, 1),
        warnings: Problems::default(),
    };
    Run {
        script: None,
        bot: Some(skill),
        seconds: Some(seconds),
    }
    .play(&mut game.playthrough, &mut game.warnings);
    game
}

#[track_caller]
pub fn assert_wins(setup: &Setup, seconds: f32) {
    for skill in [Skill::Novice, Skill::Fair, Skill::Expert] {
        let game = bot(setup, skill, 0, seconds);
        assert_eq!(
            game.playthrough.world().outcome,
            Outcome::Won,
            "{skill:?} is at {}",
            game.at()
        );
    }
}

#[test]
fn every_skill_wins_the_first_room_and_the_better_ones_sooner_and_unhurt() {
    let setup = first_room();
    for seed in 0..8 {
        let games =
            [Skill::Expert, Skill::Fair, Skill::Novice].map(|skill| bot(&setup, skill, seed, 60.0));
        assert!(
            games
                .iter()
                .all(|game| game.playthrough.world().outcome == Outcome::Won)
        );
        assert!(games.is_sorted_by_key(|game| game.playthrough.world().tick));
        assert_eq!(
            games.map(|game| game.life().health.now == 100.0),
            [true, true, false]
        );
    }
}

#[test]
fn it_backs_out_of_a_dead_end_to_get_round() {
    let pocket = [
        wall("n", (0.0, -3.0), (12.0, 3.0, 1.0)),
        wall("w", (-6.0, 1.0), (1.0, 3.0, 9.0)),
        wall("e", (6.0, 1.0), (1.0, 3.0, 9.0)),
    ];
    assert_wins(
        &field(&(pocket.concat() + &corruption("c", 0.0, -8.0))),
        40.0,
    );
}

#[test]
fn it_threads_a_maze_of_thin_walls_with_gaps_a_metre_wide() {
    let mut objects = wall("s", (0.0, 2.0), (12.0, 3.0, 0.1))
        + &wall("w", (-6.0, -8.0), (0.1, 3.0, 20.0))
        + &wall("e", (6.0, -8.0), (0.1, 3.0, 20.0));
    for (row, x) in [(1, 0.55), (2, -0.55), (3, 0.55), (4, -0.55)] {
        objects += &wall(
            &format!("row-{row}"),
            (x, -3.1 * row as f32),
            (11.0, 3.0, 0.1),
        );
    }
    assert_wins(&field(&(objects + &corruption("c", 0.0, -17.0))), 60.0);
}

#[test]
fn it_crosses_a_wide_field_and_climbs_steps() {
    assert_wins(&field(&corruption("c", 150.0, -90.0)), 90.0);
    let step = |n: u8| {
        wall(
            &format!("step-{n}"),
            (0.0, -12.0),
            (
                16.0 - 2.0 * f32::from(n),
                0.2 * f32::from(n),
                16.0 - 2.0 * f32::from(n),
            ),
        )
    };
    assert_wins(
        &field(
            &([1, 2, 3, 4].map(step).concat()
                + r#"(id: "c", kind: "base:corruption", at: (0, 0.8, -12))"#),
        ),
        30.0,
    );
}

#[test]
fn it_drops_from_a_height_to_reach_a_foe() {
    for height in [0.6, 3.0] {
        let start = format!(r#"(id: "start", kind: "base:start", at: (0, {height}, 0)),"#);
        assert_wins(
            &modded(
                &[],
                &(start
                    + &wall("w", (0.0, 0.0), (4.0, height, 4.0))
                    + &corruption("c", 0.0, -12.0)),
            ),
            20.0,
        );
    }
}

#[test]
fn it_purges_what_it_can_reach_and_leaves_what_it_cannot() {
    let setup = field(
        &(wall("keep", (0.0, -5.0), (7.0, 3.0, 7.0))
            + &corruption("sealed", 0.0, -5.0)
            + &corruption("open", 12.0, 0.0)),
    );
    let game = bot(&setup, Skill::Fair, 0, 120.0);
    assert_eq!(
        (game.health_of("sealed"), game.health_of("open")),
        (Some(3.0), None)
    );
    assert_eq!(game.playthrough.world().tick.0, 7200);
}

#[test]
fn it_plays_a_mod_it_has_never_met_and_the_base_rules_stay_out() {
    let files = [
        (
            "mod.ron",
            r#"(id: "farm", name: "Farm", version: "1.0.0", api: "1.0")"#,
        ),
        ("actions.ron", r#"[(id: "peck", keys: ["P"])]"#),
        ("kinds/nest.ron", r#"(name: "Nest", start: "farm:goose")"#),
        (
            "kinds/pot.ron",
            r#"(name: "Pot", body: (radius: 0.2, height: 0.4, team: "pots", health: 4))"#,
        ),
        (
            "kinds/goose.ron",
            r#"(name: "Goose", player: (controls: { "peck": Move("jab") }), body: (
                radius: 0.2, height: 0.8, team: "geese", health: 5, walk: 2,
                moves: { "jab": (seconds: 0.3, hits: [(at: 0.4, reach: 0.7, damage: 2)]) }))"#,
        ),
    ];
    let objects = r#"(id: "nest", kind: "farm:nest", at: (0, 0, 0)), (id: "pot", kind: "farm:pot", at: (0, 0, -6)),"#;
    let game = bot(
        &modded(&files, &(wall("w", (0.0, -3.0), (6.0, 2.0, 1.0)) + objects)),
        Skill::Expert,
        0,
        15.0,
    );
    assert_eq!(game.health_of("pot"), None);
    assert_eq!(
        (game.hud().len(), game.toasts().len(), game.score()),
        (0, 0, None)
    );
}
