//! A script mod, from `mod new` to a friend's game, with no compiler to be found.

use crate::*;

impl Desk {
    fn run_alone(&self, arguments: &str) -> Said {
        Said::by(
            self.command(arguments)
                .env("PATH", "")
                .env_remove("NIGHTFALLS_GUEST_RUST"),
        )
    }
}

#[test]
fn a_new_script_mod_runs_as_it_stands_and_is_packed_and_installed_like_any_other() {
    let desk = Desk::with(&[]);
    desk.run_alone("mod new wisp --luau").succeeds();
    assert_eq!(desk.run_alone("check wisp").succeeds().out, "no problems\n");
    assert!(
        desk.run_alone("mod test wisp")
            .succeeds()
            .out
            .contains("1 passed")
    );
    let settings: Value = serde_json::from_str(&desk.read("wisp/.luaurc")).unwrap();
    let types = format!(
        "wisp/{}.luau",
        settings["aliases"]["nightfalls"].as_str().unwrap()
    );
    assert!(desk.read(&types).contains("export type Object"));

    desk.write("wisp/Words/Cry.luau", "return 'GOT YOU: $wounds'");
    desk.edit(
        "wisp/main.luau",
        r#""IT FOUND YOU: $wounds""#,
        r#"require("./Words/Cry")"#,
    );
    desk.run_alone("mod pack wisp").succeeds();
    let play = "run base:first-room --seconds 6 --record a.replay";
    let from_folder = desk.json(&format!("{play} --mod wisp"));
    assert_eq!(from_folder["toasts"][0]["text"], "GOT YOU: 1");
    std::fs::remove_dir_all(desk.path("wisp")).unwrap();
    let installed = desk
        .run_alone("mod install wisp-0.1.0.zip --yes")
        .succeeds();
    assert!((installed.out + &installed.err).contains("has code"));
    assert_eq!(desk.json("replay a.replay"), from_folder);
}

#[test]
fn a_scripts_mistakes_are_told_by_check_by_install_and_by_blame() {
    let desk = Desk::with(&[]);
    let late = "local nf = require('@nightfalls')\nreturn { tick = function() assert(nf.run.ticks() < 30, 'late') end }";
    desk.data_mod("m", "base", &[("main.lua", late)]);
    desk.run("check m").ends(0, &["did you mean `main.luau`?"]);
    std::fs::remove_file(desk.path("m/main.lua")).unwrap();

    desk.write("m/main.luau", &late.replace("end }", "}"));
    for command in [
        "check m",
        "mod install ./m --yes",
        "run base:first-room --mod m",
    ] {
        desk.run(command)
            .ends(1, &["m/main.luau:2:", "return { tick"]);
    }
    desk.write("m/main.luau", late);
    desk.run("run base:first-room --mod m --seconds 1 --record a.replay")
        .ends(0, &["`m` was stopped: it failed: late (at main.luau:2"]);
    let blamed = desk.run("replay a.replay --mod m --blame").succeeds();
    assert!(blamed.out.contains("`m`"), "{}", blamed.out);

    desk.write("m/mod.wasm", "");
    desk.run("check m")
        .ends(1, &["both `main.luau` and `mod.wasm`"]);
}

#[cfg(all(feature = "view", target_os = "linux"))]
#[test]
fn a_saved_script_shows_in_the_running_game_and_a_broken_one_leaves_it_running() {
    use crate::display::Sitting;
    use crate::reloading::has_toast;

    let desk = Desk::with(&[]);
    desk.run("mod new wisp --luau").succeeds();
    let sitting = Sitting::with_mod(desk, "--mod wisp");
    let shows = |text: &str| sitting.after("version", text, |state| has_toast(state, text));
    shows("IT FOUND YOU: 1");
    let edit = |from, to| sitting.desk.edit("wisp/main.luau", from, to);
    edit(
        "return mod",
        "function mod.reload() nf.hud.toast(`AGAIN {state.wounds > 0}`) end\nreturn mod",
    );
    shows("AGAIN true");
    edit("nf.events.hits()", "nf.events.hist()");
    sitting.waits_to_be_told("did you mean `hits`?");
    edit("`AGAIN", "`MENDED");
    edit("nf.events.hist()", "nf.events.hits()");
    assert_eq!(shows("MENDED true")["faults"], serde_json::json!([]));
}
