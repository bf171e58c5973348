//! Whatever a script does wrong stops that mod alone, and says where.

use super::*;

/// Asserts that `body` is stopped with a cause that has each of `words`, and that the game goes on.
#[track_caller]
fn assert_stops(body: &str, words: &[&str]) {
    let mut run = after_ticks(&scripted(body), 30);
    let faults = run.world().mods.faults.clone();
    assert_eq!(
        Vec::from_iter(faults.iter().map(|fault| fault.culprit.as_ref())),
        ["wisp"],
        "{body}"
    );
    for words in words {
        assert!(
            faults[0].cause.contains(words),
            "wanted {words} in: {}",
            faults[0].cause
        );
    }
    assert!(bot_wins(&mut run), "{body}");
}

#[test]
fn an_error_a_loop_a_recursion_and_a_hoard_each_give_their_line_and_a_traceback() {
    for (work, cause) in [
        ("return ({}).a.b", "attempt to index nil with 'b'"),
        ("error('boom')", "failed: boom ("),
        ("local n = 0 while true do n += 1 end", "ran too long"),
        ("while true do pcall(error) end", "ran too long"),
        ("return 1 + work()", "stack overflow"),
        ("string.gsub('a', 'a', work)", "stack overflow"),
        (
            "table.insert(hoard, buffer.create(4e6))",
            "more than 64 MiB",
        ),
        (
            "nf.objects.spawn('base:corruptoin', vector.zero, 0)",
            "did you mean `base:corruption`?",
        ),
        (
            "nf.objects.players()[1]:steer(vector.one * 101)",
            "within 100 m/s",
        ),
    ] {
        let body = format!(
            "local hoard = {{}} local function work()\n{work}\nend\nfunction mod.tick() work() end"
        );
        assert_stops(
            &body,
            &[
                cause,
                "(at main.luau:3 in `work`, called from main.luau:5 in `tick`)",
            ],
        );
    }
}

#[test]
fn an_error_in_a_task_gives_the_tasks_own_line_and_pcall_round_spawn_does_not_hide_it() {
    let body = "local function cue() task.wait(0.1)\nerror('late') end\nfunction mod.start() pcall(task.spawn, cue) end";
    assert_stops(body, &["failed: late (at main.luau:3 in `cue`)"]);
}

#[test]
fn a_slip_in_a_name_or_an_argument_says_what_was_meant() {
    for (slip, words) in [
        (
            "nf.object.players()",
            "`nf` has no `object`; did you mean `objects`?",
        ),
        ("nf.objects.spwan()", "did you mean `spawn`?"),
        ("player:Position()", "did you mean `position`?"),
        ("nf.Timer.new():ring()", "did you mean `rings`?"),
        ("player.position()", "call it with a colon"),
        ("player.heal(5)", "call it with a colon"),
        (
            "player:heal('much')",
            "`amount` must be a number, not a string",
        ),
        ("player:heal(1, 2)", "takes 2 arguments"),
        (
            "player:place({ 0, 0, 0 }, 0)",
            "`at` must be a vector, not a table",
        ),
        ("nf.objects.positions({ player, 7 })", "item 2 is number"),
        ("nf.hud.show_veil(player, 'a', -1)", "from 0 to 4294967295"),
        (
            "nf.hud.show_text(player, 'a', 'Centre', '', nf.hud.Style.LABEL)",
            "did you mean `Center`?",
        ),
        (
            "nf.hud.show_text(player, 'a', 'Top', '', { colour = 1 })",
            "did you mean `color`?",
        ),
        (
            "nf.hud.show_text(player, 'a', 'Top', '', { typeface = 'Sans' })",
            "`style.size` must be a number, not nil",
        ),
        (
            "nf.messages.send('a', { print })",
            "`body[1]` is a function",
        ),
        ("task.wait(1)", "only a task can wait"),
    ] {
        let body =
            format!("local player = nf.objects.players()[1] function mod.tick()\n{slip}\nend");
        assert_stops(&body, &[words, "main.luau:3"]);
    }
    assert_stops(
        "nf.text('HI $name', { nam = 1 })",
        &["no argument for `$name`"],
    );
    assert_stops("mod = nil", &["`return mod`"]);
    assert_stops(
        "function mod.alter() return 'none' end function mod.start() local p = nf.objects.players()[1] p:strike(p, 1, '') end",
        &["`alter` must give a number"],
    );
}

#[test]
fn a_value_that_cannot_be_saved_is_named_in_the_tick_that_it_is_stored() {
    for (value, words) in [
        ("print", "`state.foes[2].brain` is a function"),
        (
            "coroutine.create(print)",
            "`state.foes[2].brain` is a thread",
        ),
        (
            "setmetatable({}, {})",
            "`state.foes[2].brain` has a metatable",
        ),
        (
            "{ [{}] = 1 }",
            "`state.foes[2].brain` has a key that is a table",
        ),
    ] {
        let body = format!(
            "local state = nf.state({{ foes = {{ 1 }} }})
            function mod.tick() if nf.run.ticks() == 7 then state.foes[2] = {{ brain = {value} }} end end"
        );
        assert_stops(&body, &[words]);
        assert_eq!(
            after_ticks(&scripted(&body), 9).world().mods.faults[0]
                .tick
                .0,
            7
        );
    }
}

#[test]
fn check_gives_each_files_syntax_error_with_its_line_and_its_text() {
    let files = [
        ("main.luau", "local é = 1\nreturn {}"),
        ("Foes/Ghoul.luau", "local a = 1\r\n\r\nif a then return"),
        ("loops.luau", "local x = 1\nlocal y = = 2"),
        ("compiled.luau", "\u{6}\u{3}\0\u{1}"),
    ];
    let mut problems = Problems::default();
    let library = library_of(&[("wisp", "", &files)], &mut problems);
    let package = library.package(&"wisp".parse().unwrap()).unwrap();
    authoring::check_mod(package, &library, &SANDBOX, &mut problems);
    let places = problems.iter().map(|problem| problem.position().unwrap());
    assert_eq!(
        Vec::from_iter(places.map(|(file, line, _)| (file, line))),
        [
            ("wisp/compiled.luau", 1),
            ("wisp/Foes/Ghoul.luau", 3),
            ("wisp/loops.luau", 2),
            ("wisp/main.luau", 1)
        ]
    );
    for words in [
        "not bytecode",
        "Expected 'end'",
        "local y = = 2",
        "loops.luau:2:11",
    ] {
        assert!(said(&problems).contains(words), "{}", said(&problems));
    }
}

#[test]
fn a_script_has_its_libraries_but_no_files_clock_or_loadstring() {
    let body = r#"function mod.start()
        for _, name in { "io", "os", "loadstring", "load", "dofile", "getfenv", "package" } do
            assert(_G[name] == nil, name)
        end
        assert(not pcall(function() string.rep = nil end) and not pcall(function() nf.run.win = nil end))
        local is_well, thrown = pcall(function() task.wait(0.05) error({ code = 7 }) end)
        local bytes = buffer.fromstring(utf8.char(233))
        nf.hud.toast(`{is_well} {thrown.code} {buffer.len(bytes)} {table.concat(("a b"):split(" "))} {math.clamp(5, 0, 2)}`)
    end"#;
    assert_eq!(
        toasts(&after_ticks(&scripted(body), 4)),
        ["3 false 7 2 ab 2"]
    );
}

#[test]
fn a_function_that_the_game_will_never_call_is_told_of_in_the_log() {
    for (body, words) in [
        ("function mod.Tick() end", "did you mean `tick`?"),
        (
            "function mod.tick() end function start() end",
            "did you mean `function mod.start`?",
        ),
    ] {
        let mut run = after_ticks(&scripted(body), 0);
        play(&mut run, &format!("Wait(0.1), Expect(Log({words:?}))"));
        assert_eq!(run.world().mods.faults, []);
    }
}

#[test]
fn check_warns_of_a_script_that_cannot_start_or_that_is_never_run() {
    for (file, text, words) in [
        ("main.luau", "function start() end", "`return mod`"),
        (
            "main.luau",
            "require('@lib')",
            "no such mod is in `depends`",
        ),
        ("src/main.luau", "return {}", "beside `mod.ron`"),
        ("mian.luau", "return {}", "beside `mod.ron`"),
    ] {
        let mut problems = Problems::default();
        let library = library_of(&[("wisp", "", &[(file, text)])], &mut problems);
        let package = library.package(&"wisp".parse().unwrap()).unwrap();
        authoring::check_mod(package, &library, &SANDBOX, &mut problems);
        assert!(said(&problems).contains(words), "{}", said(&problems));
    }
}
