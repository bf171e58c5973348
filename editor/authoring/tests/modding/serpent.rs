//! The church's mod: its own tests, and what they can't see.

use content::Props;
use playthrough::Save;

use crate::*;

fn begin(room: &str, choices: &[&str]) -> Playthrough {
    let room = checkout().join(format!("mods/serpent/tests/rooms/{room}.ron"));
    Playthrough::begin(&prepare(&library(&[]), room, choices), 0, 1)
}

fn props(playthrough: &Playthrough) -> Props {
    playthrough.world().body_of(0).unwrap().props.clone()
}

#[test]
fn it_has_no_problems_or_lints_and_passes_its_own_tests() {
    examples::assert_sound_and_passes_its_own_tests(&checkout().join("mods/serpent"));
}

#[test]
fn each_of_the_four_trees_has_eight_nodes_that_can_be_learnt_and_change_the_pilgrim() {
    for tree in ["wrath", "bulwark", "guile", "rot"] {
        let mut game = begin("hearth", &["serpent:class=sellsword"]);
        let levels = r#"Choose("level"),"#.repeat(11);
        play(
            &mut game,
            &format!(
                r#"Press("attack"), Wait(1), WalkTo(0, 0), Press("use"), {levels} Choose("skills"), Choose("{tree}")"#
            ),
        );
        let world = game.world();
        let items = world.menu_of(&world.players[0]).unwrap().items.clone();
        assert_eq!(items.len(), 8 + 1);
        for skill in &items[..8] {
            let before = props(&game);
            play(&mut game, &format!(r#"Choose("{}")"#, skill.id));
            assert_ne!(props(&game), before, "{}", skill.id);
            assert_ne!(skill.detail, ".", "{}", skill.id);
        }
    }
}

#[test]
fn a_save_keeps_the_class_the_level_the_gear_and_the_ash() {
    let mut game = begin("hearth", &[]);
    play(
        &mut game,
        r#"Choose("hexborn"), Press("attack"), Wait(1), WalkTo(0, 0), Press("use"), Choose("level"), Choose("weapons"), Choose("mace"), Choose("")"#,
    );
    let bytes = Save::of(&mut game, "hearth".as_ref()).bytes();
    let (mut again, _) = Save::read(&bytes, "it").unwrap().resume(game.setup());
    play(
        &mut again,
        r#"Press("use"), Expect(Hud("Hexborn · level 2 · 9630 ash"))"#,
    );
    assert_eq!(props(&again), props(&game));
}

#[test]
fn second_wind_gives_back_what_a_parry_costs() {
    let after_a_parry = |last_skill: &str| {
        let mut game = begin("bout", &["serpent:class=sellsword"]);
        play(
            &mut game,
            &format!(
                r#"Press("attack"), Wait(1), WalkTo(0, 0), Press("use"), Choose("level"), Choose("level"), Choose("level"),
            Choose("skills"), Choose("guile"), Choose("light-feet"), Choose("gap-in-the-mail"), Choose("{last_skill}"), Choose(""),
            Face(90), WalkTo(-9.5, 0), Wait(0.6), Press("parry"), Wait(0.4)"#
            ),
        );
        let life = game.world().body_of(0).unwrap().life.as_ref().unwrap();
        (
            life.health.most - life.health.now,
            life.effort.most - life.effort.now,
        )
    };
    assert_eq!(after_a_parry("gleaner"), (0.0, 14.0));
    assert_eq!(after_a_parry("second-wind"), (0.0, 0.0));
}

#[test]
fn at_levels_ten_to_twelve_the_warden_dies_to_four_falling_cleaves_and_the_sellsword_to_three() {
    for (class, expected) in [("warden", 4), ("sellsword", 3)] {
        for level in 10..=12 {
            let mut game = begin(
                "cleave",
                &[
                    &format!("serpent:class={class}"),
                    &format!("serpent:level={level}"),
                ],
            );
            let mut cleaves = 0;
            while game.world().outcome == Outcome::Playing && game.world().tick.0 < 60 * 600 {
                // The cleave is his answer to one who keeps away.
                let world = game.world();
                let bishop = world.objects.iter().find(|o| &*o.name == "bishop").unwrap();
                let away = sim::level(world.body_of(0).unwrap().at - bishop.at);
                let mut input = sim::Input::idle(world.players[0].input.gaze);
                if bishop.under_way().is_none() && away.length() < 5.0 {
                    input.steer(away.normalize());
                }
                game.step(&[input]);
                cleaves += game
                    .world()
                    .combat
                    .losses
                    .iter()
                    .filter(|harm| harm.dealt > 0.0)
                    .count();
            }
            assert_eq!(
                (game.world().outcome, cleaves),
                (Outcome::Lost, expected),
                "{class} {level}"
            );
        }
    }
}

#[test]
fn a_replaced_clip_times_the_moves_that_played_the_old_one_and_a_replaced_texture_is_given() {
    let desk = tempfile::tempdir().unwrap();
    let manifest =
        r#"(id: "m", name: "", version: "1.0.0", api: "1.1", depends: { "serpent": "1" })"#;
    let patches = r#"[
        (replace: Clip("serpent:slow-cut"), with: "serpent:slow-flurry"),
        (replace: Texture("serpent:ashlar"), with: "serpent:cloth"),
    ]"#;
    write(
        desk.path(),
        &[("mod.ron", manifest), ("patches.ron", patches)],
    );
    let [plain, patched] = [&[][..], &[desk.path()]]
        .map(|mods| prepare(&library(mods), "serpent:trial", &[]).catalogue);
    let seconds = |catalogue: &content::Catalogue, name: &str| {
        let penitent = catalogue.find("serpent:penitent").unwrap();
        format!("{:?}", penitent.body.as_ref().unwrap().moves[name].seconds)
    };
    assert_ne!(seconds(&plain, "cut"), seconds(&plain, "flurry"));
    assert_eq!(seconds(&patched, "cut"), seconds(&plain, "flurry"));
    let (_, texture) = patched.texture("serpent:ashlar").unwrap();
    assert!(texture.path.ends_with("cloth.ron"));
}
