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
