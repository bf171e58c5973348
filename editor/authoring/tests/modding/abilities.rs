//! Each part of the API, through the SDK, the WIT and the sandbox. The claims are in `guests/prover`,
//! and again in `guests/claims.luau`.

use authoring::{Verdict, test_one};

use crate::*;

static PROVER: LazyLock<Library> = LazyLock::new(|| with_guest("prover"));

/// The same mod, with the script in place of its code.
static SCRIPTED: LazyLock<Library> = LazyLock::new(|| {
    let built = PROVER.package(&"prover".parse().unwrap()).unwrap();
    let data = (built.files.files.iter())
        .map(|(name, bytes)| (name.as_str(), &**bytes))
        .filter(|(name, _)| *name != content::CODE_FILE);
    let script = (
        content::MAIN_SCRIPT,
        &include_bytes!("guests/claims.luau")[..],
    );
    let mut library = library(&[]);
    let files = content::ModFiles::of("prover", data.chain([script])).unwrap();
    valid(|problems| library.add(files, problems));
    library
});

/// In both languages, as `mod test` would, so each is also saved and restored on the way.
#[track_caller]
fn prove(claim: &str, steps: &str) {
    for library in [&PROVER, &SCRIPTED] {
        prove_with(library, claim, steps);
    }
}

#[track_caller]
fn prove_with(library: &Library, claim: &str, steps: &str) {
    let folder = tempfile::tempdir().unwrap();
    let test =
        format!(r#"(settings: {{ "prover:claim": "{claim}" }}, script: [{steps}, Expect(Won)])"#);
    write(folder.path(), &[("test.ron", &test)]);
    let package = library.package(&"prover".parse().unwrap()).unwrap();
    let tested = test_one(
        &folder.path().join("test.ron"),
        package,
        FIRST_ROOM,
        library,
        &SANDBOX,
    );
    assert_eq!(
        tested.verdict,
        Verdict::Passed,
        "{}",
        said(&tested.problems)
    );
}

#[test]
fn a_mod_finds_and_reads_objects_settings_and_the_run() {
    prove("reading", "Wait(0.1)");
}

#[test]
fn it_makes_changes_and_removes_objects_and_one_that_is_gone_is_harmless() {
    prove("making", "Wait(0.1)");
}

#[test]
fn it_makes_moves_deals_hits_and_alters_them() {
    prove("fighting", "Wait(0.25)");
}

#[test]
fn it_turns_a_body_to_its_target_raises_its_guard_and_hears_of_the_clash() {
    prove("defending", "Wait(1)");
}

#[test]
fn its_menu_holds_a_player_until_they_choose() {
    prove(
        "choosing",
        r#"Wait(0.1), Hold(["forward"], 0.5), Expect(Hud("Bread")), Choose("bread"), Expect(Toast("bread from the stall"))"#,
    );
}

#[test]
fn the_bot_takes_what_its_menu_suggests() {
    prove(
        "choosing",
        r#"Wait(0.1), Bot(Fair, 2), Expect(Toast("salt from the stall"))"#,
    );
}

#[test]
fn it_sets_flags_works_switches_stages_shots_and_hears_what_is_chosen_in_its_dialogue() {
    prove(
        "story",
        r#"Wait(0.3), Expect(Hud("Mind the lever")), Talk(["night"])"#,
    );
}

#[test]
fn it_feels_for_floors_land_and_water() {
    prove("land", "Wait(0.1)");
}

#[test]
fn its_texts_carry_arguments_and_plurals() {
    prove(
        "texts",
        r#"Wait(0.1), Expect(Toast("1 BELL AND 2 BELLS, FOR $5"))"#,
    );
}

#[test]
fn it_reads_its_tables() {
    prove("tables", "Wait(0.1)");
}

#[test]
fn its_projectiles_end_at_a_foe_a_wall_the_ground_or_their_time() {
    prove("shooting", "Wait(0.6)");
}

#[test]
fn it_sees_walls_and_walks_the_short_way_round_them() {
    prove("walls", "Wait(3.5)");
}

#[test]
fn it_hears_once_of_each_body_that_enters_or_leaves_a_trigger() {
    prove("triggers", "Wait(0.15)");
}

#[test]
fn it_reads_its_own_input_action() {
    prove(
        "input",
        r#"Face(40), Wait(0.1), Hold(["wave"], 0.5), Wait(0.1)"#,
    );
}

#[test]
fn the_bot_goes_to_the_first_of_its_goals_that_can_be_reached_and_presses_there() {
    prove("goals", "Bot(Fair, 30)");
}

#[test]
fn its_timers_ring_on_their_tick() {
    prove("time", "Wait(1)");
}

#[test]
fn its_messages_arrive_once_and_one_that_does_not_fit_is_passed_over() {
    prove("messages", "Wait(0.1)");
    prove_with(
        &PROVER,
        "messages",
        r#"Wait(0.1), Expect(Log("passed over a message from `prover`"))"#,
    );
}

#[test]
fn its_chance_follows_the_seed() {
    for library in [&PROVER, &SCRIPTED] {
        let setup = prepare(library, "prover:yard", &["prover:claim=time"]);
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let mut playthrough = Playthrough::begin(&setup, seed, 1);
            playthrough.step(&[]);
            playthrough.world().published("prover:roll").unwrap()
        });
        assert!(first == again && first != other);
    }
}

#[test]
fn the_player_is_told_when_it_wins_or_loses_the_run() {
    for (claim, expected) in [
        ("reading", r#"Expect(Hud("WON IN 0:00.0"))"#),
        (
            "losing",
            r#"Expect(Lost), Expect(Hud("THE NIGHT HAS FALLEN"))"#,
        ),
    ] {
        let setup = prepare(&PROVER, "prover:yard", &[&format!("prover:claim={claim}")]);
        play(
            &mut Playthrough::begin(&setup, 0, 1),
            &format!("Wait(2), {expected}"),
        );
    }
}

/// Proves a claim, and gives the run in each language half a second after its first tick.
#[track_caller]
fn proved_runs(claim: &str) -> [Playthrough; 2] {
    prove(claim, "Wait(1.5)");
    [&PROVER, &SCRIPTED].map(|library| {
        let setup = prepare(library, "prover:yard", &[&format!("prover:claim={claim}")]);
        let mut run = Playthrough::begin(&setup, 0, 1);
        (0..31).for_each(|_| run.step(&[]));
        run
    })
}

#[test]
fn it_spawns_with_a_size_a_tilt_and_properties_and_reads_sizes_and_moves() {
    prove("spawning", "Wait(0.6)");
}

#[test]
fn a_cast_tells_which_solid_body_or_ground_it_met_and_where() {
    prove("casting", "Wait(0.1)");
}

#[test]
fn it_pushes_a_player_and_a_foe_and_reads_their_velocities() {
    prove("pushing", "Wait(1.6)");
}

#[test]
fn a_menu_can_be_a_grid_with_icons_and_can_shelter_its_player() {
    for run in proved_runs("sheltering") {
        let mut early = Playthrough::begin(run.setup(), 0, 1);
        early.step(&[]);
        let menu = early.frame().menu.unwrap();
        let icons = Vec::from_iter(menu.items.iter().map(|item| item.icon.as_deref()));
        assert_eq!(
            (menu.columns, icons),
            (Some(2), vec![None, Some("prover:badge")])
        );
    }
}

#[test]
fn it_moves_and_shakes_a_camera_and_reads_where_that_is_and_what_it_sees() {
    for mut run in proved_runs("viewing") {
        assert_eq!(run.frame().camera.field_of_view, 70.0);
        (31..64).for_each(|_| run.step(&[]));
        let camera = run.frame().camera;
        assert_eq!(
            (camera.field_of_view, camera.distance, camera.shake),
            (55.0, 0.0, 0.5)
        );
    }
}

#[test]
fn it_shows_widgets_and_labels_and_hides_another_mods_element() {
    let [built, scripted] = proved_runs("showing").map(|run| run.frame());
    assert_eq!(built.hud, scripted.hud);
    let names = Vec::from_iter(built.hud.iter().map(|shown| shown.id.as_str()));
    assert!(
        names.contains(&"room") && !names.contains(&"title"),
        "{names:?}"
    );
    let panel = built.hud.iter().find(|shown| shown.id == "panel").unwrap();
    let sim::Element::Widget(widget) = &panel.element else {
        panic!()
    };
    assert_eq!(Vec::from_iter(widget.children_of(0)), [1, 2]);
    assert_eq!(Vec::from_iter(widget.children_of(2)), [3, 4, 5]);
    assert_eq!(
        widget.0[1].shape,
        sim::NodeShape::Image("prover:badge".into())
    );
    assert_eq!(widget.0[6].mark.as_ref().unwrap().of, sim::Marked::Foes);
    assert_eq!((panel.anchor, widget.0[0].clips), (sim::Anchor::Left, true));
    for frame in [built, scripted] {
        let texts = frame.labels.iter().flat_map(|label| label.widget.texts());
        assert_eq!(Vec::from_iter(texts), ["NEAR"]);
    }
}

#[test]
fn it_changes_the_sky_the_fog_and_the_music_at_once_or_with_a_fade() {
    for run in proved_runs("weather") {
        let sim::Frame {
            atmosphere: air,
            soundscape,
            sound_fade,
            ..
        } = run.frame();
        // The fog is halfway from 32 m to 12.
        assert_eq!(
            (air.sky.color.0, air.fog.end.0, air.moon.brightness.0),
            ([0x40, 0x10, 0x10], 22.0, 4.2)
        );
        assert_eq!(
            (soundscape.music.as_str(), sound_fade),
            ("base:hum", Some(3.0))
        );
    }
}

#[test]
fn it_attaches_hides_tints_and_animates_and_throws_particles() {
    for run in proved_runs("dressing") {
        let frame = run.frame();
        let knight = frame.pose(frame.subject.unwrap()).unwrap();
        let tints = &knight.appearance.as_ref().unwrap().tints;
        assert_eq!(
            Vec::from_iter(tints),
            [(&"head".into(), &content::Color([255, 0, 0]))]
        );
        let activity = knight.activity(frame.tick.seconds());
        assert_eq!(activity.requested, Some(("swing", 0.25)));
        let look = &run.world().body_of(0).unwrap().kind.look;
        let posed = look.pose(&activity, &knight.props);
        let is_shown = |name| {
            posed[look
                .all_parts()
                .iter()
                .position(|part| part.name == name)
                .unwrap()]
            .is_shown
        };
        assert_eq!(["head", "cape", "hem"].map(is_shown), [true, false, false]);
        // A quarter of the way through its swing, the sword is over the knight's shoulder.
        assert!(look.place_of(look.socket("sword").unwrap(), &posed).0.y > 1.5);
        assert_eq!(
            Vec::from_iter(frame.bursts.iter().map(|burst| burst.count)),
            [9]
        );
    }
}

#[test]
fn it_stores_reads_and_removes_values() {
    prove("storing", "Wait(0.6)");
}

#[test]
fn it_takes_the_players_to_other_rooms_with_their_health_flags_and_what_it_carries() {
    prove(
        "travelling",
        r#"Wait(0.5), Expect(Room("prover:yonder")), Wait(0.7)"#,
    );
}
