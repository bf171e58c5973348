//! Publishing from the editor, and playing and submitting in the game.

use editor::Editor;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::display::Sitting;
use crate::editing::windowless_editor;

fn click(editor: &mut Harness<Editor>, labels: &[&str]) {
    for label in labels {
        editor.get_by_label(label).click();
        editor.run_steps(6);
    }
}

/// Fills in the form that is open, and waits for the editor to show `words`.
#[track_caller]
fn upload(editor: &mut Harness<Editor>, address: &str, words: &str) {
    editor.event(egui::Event::Text(address.into()));
    editor.run_steps(2);
    click(editor, &["Upload"]);
    eventually("the upload ends", || {
        editor.step();
        (!editor.state().is_busy()).then_some(())
    });
    editor.run_steps(6);
    assert!(
        editor.query_all_by_label_contains(words).next().is_some(),
        "{:?}",
        editor.root()
    );
    click(editor, &["OK"]);
}

#[test]
fn the_editor_publishes_a_mod_remembers_the_hub_and_shows_a_refusal() {
    let (hub, author) = (Hub::begin(""), Desk::of_an_author());
    let mut editor = windowless_editor(None, Some(library::Home::within(&author.path("home"))));
    editor.state_mut().open_mod(&author.path("hall")).unwrap();
    editor.run_steps(20);
    click(&mut editor, &["Publish"]);
    upload(&mut editor, &hub.url, "You now have a key");
    assert_eq!(hub.listed(), ["hall 1.0.0"]);
    author.write("hall/README.md", "Changed");
    click(&mut editor, &["Publish"]);
    upload(&mut editor, "", "raise the `version`");
}

#[test]
fn a_room_that_is_published_from_the_editor_is_found_played_and_timed_in_another_players_game() {
    let (hub, author) = (Hub::begin(""), Desk::with(&[("hall.ron", HALL)]));
    let mut editor = windowless_editor(
        Some(&author.path("hall.ron")),
        Some(library::Home::within(&author.path("home"))),
    );
    for (address, version) in [(&*hub.url, "hall 1.0.0"), ("", "hall 1.1.0")] {
        click(&mut editor, &["File", "Publish to a hub… "]);
        upload(&mut editor, address, version);
    }

    let sitting = Sitting::paused();
    sitting.open_mods();
    let (browse, first_button) = ((108, 26), (254, 76));
    let word_is_green = || sitting.shows_green(30..200, 320..336).then_some(());
    sitting.click_lit(browse);
    eventually("the examples fill the list", || {
        (sitting.pixel(40, 270) != sitting.pixel(20, 270)).then_some(())
    });
    sitting.paste(&hub.url);
    eventually("no row is left", || {
        (sitting.pixel(40, 60) == sitting.pixel(20, 60)).then_some(())
    });
    sitting.click_lit(first_button);
    eventually("the hub is added", word_is_green);
    eventually("Play, which is the second button, lights up", || {
        (310..325)
            .any(|edge| sitting.click_if_lit((edge, 76), 338))
            .then_some(())
    });
    sitting.after("version", "the room begins", |state| {
        state["room"] == "hall:hall" && state["paused"] == false
    });
    sitting.after("keydown w", "it is won", |state| state["outcome"] == "won");
    sitting.xdotool("keyup w");
    eventually("the records are offered", || {
        sitting.shows_green(200..440, 100..120).then_some(())
    });
    let holders = || {
        let boards = author.json(&format!("records hall:hall --from {}", hub.url));
        Vec::from_iter(
            boards[0]["records"]
                .as_array()
                .unwrap()
                .iter()
                .map(|record| (record["name"].clone(), record["is_authors"].clone())),
        )
    };
    sitting.after("key F2", "the records open", |state| {
        state["paused"] == true
    });
    sitting.has_a_panel_at((20, 200), true);
    assert_eq!(holders().len(), 1, "nothing is sent unasked");
    sitting.xdotool("type Bo");
    sitting.click_lit(first_button);
    eventually("the time is ranked", word_is_green);
    assert!(
        holders().contains(&("Bo".into(), false.into()))
            && holders().contains(&("".into(), true.into()))
    );
    assert!(!sitting.desk.run("mod list").succeeds().out.contains("hall"));
}
