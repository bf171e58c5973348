//! Runs of many rooms: what goes along, what stays, and their saves, replays, rewinds and edits.

use playthrough::{Report, Save, Timeline};
use sim::{SeatChange, Tick};

use super::*;

fn room(name: &str, more: &str) -> String {
    format!(
        r#"(format: 1, name: "{name}", mods: {{ "base": "1" }}, objects: [
            (id: "start", kind: "base:start", at: (0, 0, 0)), (id: "foe", kind: "base:corruption", at: (0, 0, -9)), {more}
        ])"#
    )
}

/// The mod `wisp`, with this script and the rooms `east` and `west`, and with `more` files in place of those.
fn campaign(body: &str, more: Files) -> Library {
    let (script, east, west) = (main_of(body), room("East", ""), room("West", ""));
    let own = [
        ("main.luau", &*script),
        ("rooms/east.ron", &*east),
        ("rooms/west.ron", &*west),
    ];
    let kept = own
        .into_iter()
        .filter(|(name, _)| more.iter().all(|(other, _)| other != name));
    let files = Vec::from_iter(kept.chain(more.iter().copied()));
    library_of(&[("wisp", "", &files)], &mut Problems::ignored())
}

fn from_the_east(library: &Library, ticks: usize) -> Playthrough {
    after_ticks(&prepare(library, "wisp:east", &[]), ticks)
}

/// It asks to leave in the 10th tick of each stay, so each lasts 30.
const SHUTTLE: &str = "local state = nf.state({ ticks = 0, starts = 0, bag = { coins = 0 } })
local bag, here = state.bag, 0
function mod.start()
    state.starts += 1
    nf.objects.named('foe'):drain(1)
end
function mod.tick()
    state.ticks += 1
    bag.coins += 2
    here += 1
    for name, value in { ticks = state.ticks, starts = state.starts, coins = state.bag.coins, here = here } do
        nf.run.publish(name, value)
    end
    if nf.run.ticks() % 30 == 10 then
        nf.run.travel(if nf.run.room() == 'wisp:east' then 'west' else 'east')
    end
end";

#[test]
fn the_state_goes_along_while_each_room_keeps_its_own_clock_locals_and_objects() {
    let mut run = from_the_east(&campaign(SHUTTLE, &[]), 65);
    assert_eq!(
        ["ticks", "starts", "coins", "here"].map(|name| value(&run, name).unwrap()),
        [65.0, 2.0, 130.0, 35.0]
    );
    let report = Report::of(&mut run);
    assert_eq!(
        (report.room.as_str(), report.ticks, run.world().tick),
        ("wisp:east", Tick(65), Tick(35))
    );
    assert_eq!(
        named(&run, "foe")
            .unwrap()
            .life
            .as_ref()
            .unwrap()
            .health
            .now,
        2.0
    );
}

#[test]
fn the_picture_is_dark_as_the_room_changes() {
    let mut run = from_the_east(&campaign(SHUTTLE, &[]), 0);
    let mut darkness = |ticks| {
        go_on(&mut run, ticks);
        (run.frame().darkness, run.frame().journeys)
    };
    assert_eq!(
        [10, 10, 10, 6].map(&mut darkness),
        [(0.0, 0), (0.5, 0), (1.0, 1), (0.8, 1)]
    );
}

#[test]
fn a_task_waits_in_its_room_and_a_timer_in_the_state_runs_on_in_the_next() {
    let body = "local state = nf.state({ fuse = nf.Timer.new() })
    function mod.start()
        if nf.run.journeys() == 0 then
            state.fuse = nf.Timer.after(0.75)
            task.wait(0.75)
            nf.hud.toast('task')
        end
    end
    function mod.tick()
        if state.fuse:rings() then nf.hud.toast('timer') end
        if nf.run.ticks() == 10 then nf.run.travel(if nf.run.journeys() == 0 then 'west' else 'east') end
    end";
    assert_eq!(
        toasts(&from_the_east(&campaign(body, &[]), 90)),
        ["45 timer", "75 task"]
    );
}

#[test]
fn no_id_means_two_objects_and_players_keep_theirs() {
    let body = "local state = nf.state({})
    function mod.start()
        state.foe, state.player = state.foe or nf.objects.named('foe'), state.player or nf.objects.players()[1]
    end
    function mod.tick()
        if nf.run.has_arrived() then nf.hud.toast(`{state.foe:exists()} {state.player:is_player()}`) end
        if nf.run.ticks() == 1 then nf.run.travel(if nf.run.journeys() == 0 then 'west' else 'east') end
    end";
    assert_eq!(
        toasts(&from_the_east(&campaign(body, &[]), 50)),
        ["22 false true", "43 true true"]
    );
}

#[test]
fn a_mod_that_carries_nothing_has_a_state_and_a_hud_for_each_room() {
    let body = "function mod.tick()
        if nf.run.total_ticks() == 1 then nf.objects.named('foe'):drain(9) end
        if nf.run.ticks() == 5 then nf.run.travel(if nf.run.journeys() == 0 then 'west' else 'east') end
    end";
    let mut run = from_the_east(&campaign(body, &[]), 0);
    play(
        &mut run,
        r#"Wait(0.1), Expect(Won), Wait(0.4), Expect(Playing), Expect(Hud("WEST")), Expect(Hud("PURGED 0 / 1")),
        Wait(0.4), Expect(Won), Expect(Hud("EAST")), Expect(Hud("PURGED 1 / 1"))"#,
    );
}

#[test]
fn a_journey_to_a_room_that_is_missing_or_broken_leaves_everyone_where_they_are_and_says_why() {
    let broken = room("West", r#"(id: "well", kind: "base:wel", at: (0, 0, 0))"#);
    for (arguments, reason) in [
        (
            "'wets'",
            "can't travel to `wisp:wets`: no mod at hand has that room; did you mean `wisp:west`?",
        ),
        (
            "'west'",
            "can't travel to `wisp:west`: it has an error, which `nightfalls check` shows: there is no kind `base:wel`",
        ),
        (
            "'east', 'strat'",
            "can't travel to `wisp:east`: it has no start `strat`; did you mean `start`?",
        ),
        (
            "'/etc/room.ron'",
            "can't travel to `/etc/room.ron`: the first room isn't saved as a file",
        ),
    ] {
        let body = format!("function mod.tick() nf.run.travel({arguments}) end");
        let library = campaign(&body, &[("rooms/west.ron", &broken)]);
        let run = from_the_east(&library, 60);
        assert_eq!(
            (run.warnings(), run.frame().darkness),
            (&[reason.to_owned()][..], 0.0)
        );
        assert_eq!(
            (run.room().as_str(), &run.world().mods.faults[..]),
            ("wisp:east", &[][..])
        );
        // It fails in a replay too, even once the room has been mended.
        if arguments == "'west'" {
            let mended = campaign(&body, &[]);
            let setup = run
                .journal()
                .setup(&mended, &SANDBOX, &mut Problems::default())
                .unwrap();
            let (_, again, difference) = Timeline::of(&run.journal(), &setup, &Default::default());
            assert_eq!((again.room().as_str(), difference), ("wisp:east", None));
        }
    }
}

#[test]
fn a_room_that_is_a_file_leads_to_the_files_beside_it_and_to_no_others() {
    let desk = tempfile::tempdir().unwrap();
    let (one, two) = (room("One", ""), room("Two", ""));
    write(
        desk.path(),
        &[
            ("rooms/one.ron", &one),
            ("rooms/two.ron", &two),
            ("secret.ron", &two),
        ],
    );
    let body = "function mod.tick()
        local room = ({ [1] = '../secret.ron', [2] = 'two.ron', [30] = 'one.ron' })[nf.run.total_ticks()]
        if room then nf.run.travel(room) end
    end";
    let library = valid(|problems| {
        Some(library_of(
            &[("wisp", "", &[("main.luau", &main_of(body))])],
            problems,
        ))
    });
    let mut run = after_ticks(
        &prepare(&library, desk.path().join("rooms/one.ron"), &[]),
        25,
    );
    assert!(run.warnings()[0].ends_with("must be in the same folder as the first"));
    assert_eq!(Path::new(&run.room()), desk.path().join("rooms/two.ron"));
    go_on(&mut run, 35);
    assert_eq!(
        (run.world().room.as_str(), run.world().tick),
        ("One", Tick(32))
    );
    drop(desk);
    assert_eq!(
        replayed(&run, &library).snapshot().hash(),
        run.snapshot().hash()
    );
}

#[test]
fn a_run_its_replay_and_a_save_from_any_tick_of_a_journey_end_alike() {
    let library = campaign(SHUTTLE, &[]);
    let mut unbroken = from_the_east(&library, 100);
    let hash = unbroken.snapshot().hash();
    assert_eq!(replayed(&unbroken, &library).snapshot().hash(), hash);
    for split in [9, 10, 11, 29, 30, 31, 45, 60, 61] {
        let file = Save::of(&mut from_the_east(&library, split), "wisp:east".as_ref()).bytes();
        let (mut late, changes) = Save::read(&file, "it")
            .unwrap()
            .resume(unbroken.first_setup());
        assert_eq!(Vec::from_iter(changes.all()), [""; 0]);
        go_on(&mut late, 100 - split);
        assert_eq!(late.snapshot().hash(), hash, "saved at {split}");
        assert_eq!(
            replayed(&late, &library).snapshot().hash(),
            hash,
            "saved at {split}"
        );
    }
}

#[test]
fn any_moment_in_any_room_can_be_sought() {
    let library = campaign(SHUTTLE, &[]);
    let mut run = from_the_east(&library, 0);
    let mut timeline = Timeline::begin(&mut run);
    for _ in 0..400 {
        run.step(&[]);
        timeline.follow(&mut run);
    }
    for tick in [395, 31, 180, 29, 330, 0] {
        timeline.seek(&mut run, Tick(tick as u64));
        assert_eq!(
            run.snapshot().hash(),
            from_the_east(&library, tick).snapshot().hash(),
            "at {tick}"
        );
    }
}

#[test]
fn an_edit_is_taken_up_in_the_room_that_the_players_are_in_and_in_those_that_they_have_left() {
    let mut run = from_the_east(&campaign(SHUTTLE, &[]), 35);
    let rock = r#"(id: "rock", kind: "base:rock", at: (9, 0, 9))"#;
    let rooms = [
        ("rooms/east.ron", &*room("East", rock)),
        ("rooms/west.ron", &*room("West", rock)),
    ];
    let edited = campaign(&SHUTTLE.replace("+= 2", "+= 10"), &rooms);
    run.reload(&prepare(&edited, "wisp:east", &[])).unwrap();
    let in_the_west = named(&run, "rock").unwrap().id;
    go_on(&mut run, 30);
    assert_eq!(
        (run.room().as_str(), value(&run, "coins")),
        ("wisp:east", Some(370.0))
    );
    assert!(named(&run, "rock").unwrap().id > in_the_west);

    go_on(&mut run, 30);
    let refusal = run.reload(&prepare(
        &campaign(SHUTTLE, &[("rooms/west.ron", "(")]),
        "wisp:east",
        &[],
    ));
    assert!(
        refusal
            .unwrap_err()
            .problem
            .message
            .contains("`wisp:west` can't be played")
    );
}

#[test]
fn a_save_goes_on_in_its_own_copy_of_a_room_that_has_since_been_spoilt() {
    let save = Save::of(
        &mut from_the_east(&campaign(SHUTTLE, &[]), 35),
        "wisp:east".as_ref(),
    );
    let spoilt = prepare(
        &campaign(SHUTTLE, &[("rooms/west.ron", "(")]),
        "wisp:east",
        &[],
    );
    let (run, changes) = save.resume(&spoilt);
    assert!(changes.left_out[0].starts_with("play continues in the save's copy of `wisp:west`"));
    assert_eq!(
        (run.world().room.as_str(), value(&run, "coins")),
        ("West", Some(70.0))
    );
}

#[test]
fn everyone_comes_along_and_a_room_hears_of_those_who_joined_while_it_stood_empty() {
    let listens = "here += 1
        if nf.run.has_arrived() then nf.run.publish('newcomers', #nf.events.spawned()) end";
    let mut run = from_the_east(&campaign(&SHUTTLE.replace("here += 1", listens), &[]), 35);
    run.reseat_and_step(&[SeatChange::Join], &[]);
    go_on(&mut run, 25);
    let world = run.world();
    let [one, two] = [0, 1].map(|seat| world.body_of(seat).unwrap());
    assert_eq!(
        (run.room().as_str(), one.at),
        ("wisp:east", [0.0; 3].into())
    );
    assert!((1.0..2.0).contains(&one.at.distance(two.at)));
    assert_eq!(value(&run, "newcomers"), Some(1.0));
    assert!(
        world
            .hud_of(&world.players[1])
            .any(|shown| shown.id == "title")
    );
}

#[test]
fn a_mod_that_was_stopped_in_one_room_stays_so_in_the_next() {
    let (east, west, shuttle) = (room("East", ""), room("West", ""), main_of(SHUTTLE));
    let files = [
        ("main.luau", &*shuttle),
        ("rooms/east.ron", &*east),
        ("rooms/west.ron", &*west),
    ];
    let fails = main_of(
        "function mod.start() nf.hud.toast('start') end function mod.tick() assert(nf.run.total_ticks() < 40) end",
    );
    let mods = [
        ("wisp", "", &files[..]),
        ("frail", "", &[("main.luau", &*fails)]),
    ];
    let library = valid(|problems| Some(library_of(&mods, problems)));
    let run = from_the_east(&library, 100);
    let [fault] = &run.world().mods.faults[..] else {
        panic!()
    };
    assert_eq!((fault.tick, run.toasts().count()), (Tick(40), 2));
    assert_eq!(
        replayed(&run, &library).world().mods.faults,
        run.world().mods.faults
    );
}

#[test]
fn a_replay_holds_a_room_that_is_far_larger_than_a_page() {
    // Numbers that don't repeat, so that it is still large when it is packed.
    let notes = (1..300_000u64)
        .map(|number| format!("{:x}", number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 16));
    let large = format!("// {}\n{}", String::from_iter(notes), room("West", ""));
    let library = campaign(SHUTTLE, &[("rooms/west.ron", &large)]);
    let mut run = from_the_east(&library, 310);
    assert!(run.journal().bytes().len() > 1 << 20);
    assert_eq!(
        replayed(&run, &library).snapshot().hash(),
        run.snapshot().hash()
    );
}
