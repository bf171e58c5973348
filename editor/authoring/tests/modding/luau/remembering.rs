//! What a script keeps through a save, a rewind, an edit and an update.

use playthrough::Save;

use super::*;

/// It counts in a task's own local, and in its state.
const COUNTING: &str = "local state = nf.state({ kept = 0 })
    local function count(word)
        for lost = 1, math.huge do
            task.wait(0.5)
            state.kept += 1
            nf.hud.toast(`{word} {lost} {state.kept}`)
        end
    end
    function mod.start() count('first') end
    function mod.reload(saved_by) count(saved_by or 'again') end";

fn continued(run: &mut Playthrough, setup: &Setup) -> Playthrough {
    let file = Save::of(run, "a:room".as_ref()).bytes();
    let (run, changes) = Save::read(&file, "it").unwrap().resume(setup);
    assert_eq!(changes.left_out, [""; 0]);
    run
}

#[test]
fn tasks_wake_on_their_ticks_in_order_and_can_be_cancelled() {
    let body = "local function after(seconds, word) task.wait(seconds) nf.hud.toast(word) end
        function mod.start()
            task.spawn(after, 0.1, 'a')
            task.spawn(after, 0, 'next')
            task.cancel(task.spawn(after, 0.05, 'cancelled'))
            task.spawn(after, 0.1, 'b')
            task.spawn(function() task.cancel(coroutine.running()) after(0, 'cancelled itself') end)
            nf.hud.toast(task.wait_until(function() return nf.run.ticks() == 9 and 'until' end))
        end";
    assert_eq!(
        toasts(&after_ticks(&scripted(body), 20)),
        ["1 next", "6 a", "6 b", "9 until"]
    );
}

#[test]
fn a_waiting_task_survives_a_save_a_rewind_and_an_edit_of_data() {
    let setup = scripted(COUNTING);
    let mut run = after_ticks(&setup, 40);
    let moment = run.snapshot();
    let mut from_file = continued(&mut run, &setup);
    go_on(&mut from_file, 20);
    assert_eq!(toasts(&from_file), ["60 first 2 2"]);

    go_on(&mut run, 100);
    run.restore(&moment);
    let files = [
        ("main.luau", &*main_of(COUNTING)),
        ("kinds/new.ron", r#"(name: "")"#),
    ];
    run.reload(&setup_of(&[("wisp", "", &files)])).unwrap();
    go_on(&mut run, 20);
    assert_eq!(toasts(&run), ["30 first 1 1", "60 first 2 2"]);
}

#[test]
fn after_an_edit_or_an_update_the_state_is_kept_and_the_script_is_told() {
    let mut run = after_ticks(&scripted(COUNTING), 40);
    let updated = setup_of(&[(
        "wisp",
        r#"version: "2.0.0""#,
        &[("main.luau", &main_of(COUNTING))],
    )]);
    let mut later = continued(&mut run, &updated);
    go_on(&mut later, 40);
    assert_eq!(toasts(&later), ["71 1.0.0 1 2"]);

    run.reload(&scripted(&COUNTING.replace("again", "edited")))
        .unwrap();
    go_on(&mut run, 40);
    assert_eq!(toasts(&run), ["30 first 1 1", "71 edited 1 2"]);
    let refused = run.reload(&scripted("function mod.tick() error('broken') end"));
    assert!(
        refused
            .unwrap_err()
            .problem
            .message
            .contains("broken (at main.luau:2")
    );
}

#[test]
fn the_state_alone_keeps_every_sort_of_value_and_takes_only_new_defaults() {
    let first = r#"local state = nf.state({ gone = 1, boss = { phase = 1 } })
        function mod.start()
            local player, shared = nf.objects.players()[1], { 0.1, -3, 2 ^ 60, false, "\255", "é" }
            state.gone, state.boss.phase = nil, 2
            state.one, state.other, state.itself = shared, shared, state
            state.by = { [player] = vector.create(1, 2.5, 3), [7] = buffer.fromstring("ab"), [true] = math.huge }
            state.timer, state.route = nf.Timer.after(1), nf.space.Route.new()
        end"#;
    let second = r#"local state = nf.state({ gone = 1, new = "new", boss = { phase = 1, rage = 5 } })
        local player = nf.objects.players()[1]
        function mod.reload()
            local one, by = state.one, state.by
            assert(state.gone == nil and state.new == "new" and state.boss.phase == 2 and state.boss.rage == 5, "defaults")
            assert(one == state.other and state.itself == state, "sharing")
            assert(one[1] == 0.1 and one[2] == -3 and one[3] == 2 ^ 60 and one[4] == false and one[5] .. one[6] == "\255é", "list")
            assert(by[player] == vector.create(1, 2.5, 3) and buffer.tostring(by[7]) == "ab" and by[true] == math.huge, "map")
            nf.hud.toast(`{state.timer:seconds_left()} {state.route:towards(player, vector.zero).z}`)
        end"#;
    let mut later = continued(&mut after_ticks(&scripted(first), 29), &scripted(second));
    go_on(&mut later, 1);
    assert_eq!(toasts(&later), ["30 0.5 -1"]);
}

#[test]
fn saving_changes_nothing_that_a_script_can_see() {
    let body = "local state, weak = nf.state({ all = {} }), setmetatable({}, { __mode = 'k' })
        function mod.tick()
            state.all[nf.run.ticks() % 50] = table.create(math.random(300), 'x')
            weak[{}] = math.random()
            nf.hud.toast(`{next(weak)} {select(2, next(weak))} {gcinfo()}`)
        end";
    let setup = scripted(body);
    let mut often = Playthrough::begin(&setup, 0, 1);
    for tick in 0..400 {
        go_on(&mut often, 1);
        let moment = often.snapshot();
        if tick % 7 == 0 {
            often.restore(&moment);
        }
    }
    assert_eq!(toasts(&often), toasts(&after_ticks(&setup, 400)));
}

#[test]
fn a_replays_keyframes_hold_no_images() {
    let bytes = |setup: &Setup| after_ticks(setup, 3700).journal().bytes().len();
    assert!(bytes(&scripted("function mod.tick() end")) < bytes(&setup_of(&[])) + 2000);
}

#[test]
fn what_is_fetched_and_sent_in_batches_is_what_one_at_a_time_would_be() {
    let body = "function mod.start()
            for x = 1, 9 do nf.objects.spawn('base:corruption', vector.create(x * 2, 0, 30), x):set_number('reach', x) end
        end
        function mod.tick()
            local all = nf.objects.of_kind('base:corruption')
            for _, place in { 4, 5, 6, 12, 11, 4, 9, 10 } do
                local one = all[place]
                assert(one:position() == nf.objects.positions({ one })[1] and one:number('reach') == place - 3, place)
                assert(one:yaw() == nf.objects.yaws({ one })[1] and one:vitals().health.now == 3, place)
            end
            local last = all[#all]
            last:steer(vector.create(60, 0, 0))
            nf.objects.steer({ last }, { vector.create(0, 0, 6) })
            if nf.run.ticks() == 11 then nf.hud.toast(`{math.round(last:position().x)} {math.round(last:position().z)}`) end
        end";
    assert_eq!(toasts(&after_ticks(&scripted(body), 11)), ["11 18 31"]);
}

#[test]
fn a_message_passes_between_a_script_and_a_mod_in_rust() {
    let body = "function mod.tick()
        for _, message in nf.messages.received('waves:began') do nf.hud.toast(`{message.sender} {message.body}`) end
    end";
    let mut library = valid(|problems| {
        Some(library_of(
            &[("wisp", "", &[("main.luau", &main_of(body))])],
            problems,
        ))
    });
    valid(|problems| library.add_path(&checkout().join("examples/mods/waves"), problems));
    let mut run = Playthrough::begin(&prepare(&library, "waves:arena", &[]), 0, 1);
    play(
        &mut run,
        r#"Wait(0.1), Press("summon"), Wait(0.1), Expect(Toast("waves 1"))"#,
    );
}

#[test]
fn an_edit_that_ends_tasks_for_good_is_told_of_in_the_log() {
    let mut run = after_ticks(&scripted("function mod.start() task.wait(9) end"), 5);
    run.reload(&scripted("function mod.start() task.wait(8) end"))
        .unwrap();
    play(
        &mut run,
        r#"Wait(0.1), Expect(Log("no `reload` to start them"))"#,
    );
}

#[test]
fn a_large_state_is_kept_and_one_past_the_limit_is_told_so() {
    let filling = |count: u32| {
        scripted(&format!(
            "local state = nf.state({{ all = {{}} }})
            function mod.tick()
                for _ = 1, math.min({count} - #state.all, 2000) do table.insert(state.all, {{ at = vector.one }}) end
            end
            function mod.reload() nf.hud.toast(#state.all) end"
        ))
    };
    let mut later = continued(&mut after_ticks(&filling(300_000), 150), &filling(0));
    go_on(&mut later, 1);
    assert_eq!(toasts(&later), ["151 300000"]);

    let mut run = after_ticks(&filling(340_000), 170);
    run.snapshot();
    let cause = &run.world().mods.faults[0].cause;
    assert!(cause.contains("past a million keys and values"), "{cause}");
}
