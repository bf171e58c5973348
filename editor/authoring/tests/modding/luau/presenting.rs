//! How several mods' changes to the camera, the sky and the HUD combine, and when they end.

use super::*;

/// The mod `early` runs this in its start, and `late`, which loads after it, that. `late` fails at tick 10.
fn both(early: &str, late: &str) -> Playthrough {
    let script = |body: &str, more: &str| {
        main_of(&format!(
            "function mod.start() local player = nf.objects.players()[1] {body} end {more}"
        ))
    };
    let fails = "function mod.tick() assert(nf.run.ticks() < 10) end";
    let setup = setup_of(&[
        ("early", "", &[("main.luau", &script(early, ""))]),
        (
            "late",
            r#"depends: { "early": "1" }"#,
            &[("main.luau", &script(late, fails))],
        ),
    ]);
    after_ticks(&setup, 9)
}

#[test]
fn the_later_mod_has_its_way_with_each_field_of_a_camera_until_it_is_stopped() {
    let mut run = both(
        "nf.camera.set(player, { distance = 8, field_of_view = 40 })",
        "nf.camera.set(player, { distance = 2 }) nf.camera.shake(nil, 1, 60)",
    );
    let camera = run.frame().camera;
    assert_eq!(
        (camera.distance, camera.field_of_view, camera.shake > 0.99),
        (2.0, 40.0, true)
    );
    go_on(&mut run, 1);
    let camera = run.frame().camera;
    assert_eq!(
        (camera.distance, camera.field_of_view, camera.shake),
        (8.0, 40.0, 0.0)
    );
}

#[test]
fn so_it_has_with_the_sky_and_the_music_and_what_it_hid_comes_back() {
    let mut run = both(
        "nf.environment.set({ sky = { color = '#010101' }, sound = { music = 'base:hum' } })",
        "nf.environment.set({ sky = { color = '#020202' }, sound = { music = '' }, fog = { end_ = 3 } })
        nf.hud.set_hidden(player, 'base:*', true)
        nf.hud.show_label('sign', { object = player }, nf.hud.text('HERE'))",
    );
    let seen = |frame: sim::Frame| {
        let (air, shown) = (frame.atmosphere, (frame.hud.is_empty(), frame.labels.len()));
        assert!(air.fog.start.0 < air.fog.end.0);
        (
            air.sky.color.0[0],
            air.fog.end.0,
            frame.soundscape.music,
            shown,
        )
    };
    assert_eq!(seen(run.frame()), (2, 3.0, String::new(), (true, 1)));
    go_on(&mut run, 1);
    assert_eq!(seen(run.frame()), (1, 32.0, "base:hum".into(), (false, 0)));
}

#[test]
fn a_change_that_is_asked_for_in_every_tick_still_ends_on_time_and_one_that_keeps_changing_follows()
{
    let body = "function mod.tick()
        nf.camera.set(nf.objects.players()[1], { distance = 9 }, 0.5)
        nf.camera.set(nf.objects.players()[1], { field_of_view = 90 + nf.run.ticks() % 2 }, 0.1)
    end";
    let camera = after_ticks(&scripted(body), 31).frame().camera;
    assert_eq!(camera.distance, 9.0);
    assert!((89.0..91.0).contains(&camera.field_of_view), "{camera:?}");
}

#[test]
fn no_other_mod_can_push_drain_or_hit_a_player_in_a_menu_that_shelters() {
    let shelter = "function mod.start()
        local menu = nf.menus.Menu.new('rest', '', {})
        menu.shelters = true
        nf.menus.show(nf.objects.players()[1], menu)
    end";
    let harm = "function mod.tick()
        local player = nf.objects.players()[1]
        player:push(vector.create(1, 1, 0)) player:drain(0.1) player:add_effort(-1) player:perform('dodge')
        nf.objects.named('left'):strike(player, 0.1, 'spit')
    end";
    let setup = setup_of(&[
        ("inn", "", &[("main.luau", &main_of(shelter))]),
        ("wisp", "", &[("main.luau", &main_of(harm))]),
    ]);
    let state = |run: &Playthrough| {
        let body = run.world().body_of(0).unwrap();
        let life = body.life.as_ref().unwrap();
        [
            body.at.x == 0.0,
            life.health.now == 100.0,
            life.effort.now == 100.0,
        ]
    };
    let mut run = after_ticks(&setup, 60);
    assert_eq!(state(&run), [true; 3]);
    run.step(&[sim::Input {
        answer: Some(sim::Answer::Dismiss),
        ..Default::default()
    }]);
    go_on(&mut run, 5);
    assert_eq!(state(&run), [false; 3]);
}

#[test]
fn a_script_can_build_twenty_thousand_solids_of_their_own_sizes() {
    let body = "function mod.start()
        for place = 1, 20000 do
            local at = vector.create(20 + place % 100 * 2, 0, place // 100 * 2)
            nf.objects.spawn_with('base:wall', at, 0, { size = vector.create(1, 1 + place % 7, 1) })
        end
    end";
    let run = after_ticks(&scripted(body), 1);
    assert_eq!(run.world().mods.faults, []);
    assert_eq!(
        run.world()
            .objects
            .iter()
            .filter(|object| object.maker.is_some())
            .count(),
        20_000
    );
}
