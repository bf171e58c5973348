//! Hosting and joining from the pause menu.

use super::*;
use crate::display::Sitting;

fn players(state: &Value) -> usize {
    state["players"].as_array().unwrap().len()
}

#[test]
fn the_host_reads_out_a_code_and_can_remove_the_guest_who_comes() {
    let sitting = Sitting::paused();
    sitting.click_row(3, 300);
    let join = eventually("the code is given", || {
        Some(
            sitting
                .errors()
                .split_once("To join: nightfalls ")?
                .1
                .split_once('\n')?
                .0
                .to_owned(),
        )
    });
    assert!(join.contains("--relay 127.0.0.1:"), "{join}");
    let desk = Desk::with(&[("walk.ron", "[Hold([\"forward\"], 600)]")]);
    let guest = desk.start(&format!("{join} --script walk.ron"));
    sitting.after(
        "version",
        "the guest walks while the host's menu is open",
        |state| {
            state["players"][1]["at"][2]
                .as_f64()
                .is_some_and(|z| z < 0.0)
        },
    );
    sitting.click_lit((180, 192));
    guest.finish().ends(1, &["the host has removed you"]);
    sitting.after(
        "key Escape sleep 1 key Escape",
        "the host plays on alone",
        |state| players(state) == 1,
    );
}

#[test]
fn a_guest_is_shown_the_hosts_mod_and_plays_with_it_after_a_yes() {
    let desk = Desk::with(&[]);
    desk.run("mod new cave --data").succeeds();
    let (_host, join) = desk.serve("cave:lair --mod cave --listen 127.0.0.1:0");
    let sitting = Sitting::begin(Desk::with(&[]), &format!("{join} --json"), (640, 360));
    sitting.has_a_panel_at((176, 170), true);
    sitting.click_lit((180, 211));
    sitting.after("version", "they are in the host's room", |state| {
        state["objects"].to_string().contains("cave:brute")
    });
}

#[test]
fn a_guest_types_the_code_pastes_the_address_plays_and_has_their_own_game_back() {
    let desk = Desk::with(&[("idle.ron", "[]"), ("duel.ron", DUEL)]);
    let (host, join) = desk.serve("duel.ron --listen 127.0.0.1:0 --script idle.ron");
    let words: Vec<_> = join.split(' ').collect();
    let sitting = Sitting::paused();
    sitting.click_lit((321, 197));
    sitting.has_a_panel_at((176, 170), true);
    let types = || _ = sitting.xdotool(&format!("key ctrl+a type {}", words[1]));
    let pastes = || sitting.paste(&format!(" {}\r\n", words[3]));
    for (row, fills) in [(170, &types as &dyn Fn()), (195, &pastes)] {
        sitting.click_lit((180, row));
        fills();
        let is_bright = |pixel: &&[u8; 3]| pixel.iter().all(|part| *part > 190);
        eventually("it is shown", || {
            (sitting
                .pixels(410..425, row - 6..row + 6)
                .iter()
                .filter(is_bright)
                .count()
                > 0)
            .then_some(())
        });
    }
    let joined = sitting.after("key Return", "they are in the host's room", |state| {
        players(state) == 2 && state["paused"] == false
    });
    assert_eq!(joined["objects"].as_array().unwrap().len(), 4);
    sitting.after("keydown w", "the host has them walk", |state| {
        state["players"][1]["at"][2].as_f64() < Some(2.0)
    });
    host.interrupt();
    sitting.after("keyup w", "their own game is back", |state| {
        players(state) == 1 && state["paused"] == true
    });
    assert!(sitting.errors().contains("the host has ended the game"));
}
