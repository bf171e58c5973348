//! The forms of kinds, patches, tables and materials, and how their files are kept.

use super::project::RAT;
use super::*;

#[test]
fn a_kinds_form_writes_only_what_differs_and_keeps_the_comments() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.menu(&["Open the kind rat", "Open body"]);
    builder.enter("Set body.radius", "0.2");
    assert_eq!(
        builder.saves("kinds/rat.ron"),
        RAT.replace("for now\n", "for now\n    body: (radius: 0.2),\n")
    );
    let rat = builder
        .bench()
        .available_mods()
        .kind("den:rat")
        .unwrap()
        .clone();
    assert_eq!(rat.body.as_ref().unwrap().radius.0, 0.2);
    builder.click("Reset body.radius");
    assert_eq!(builder.saves("kinds/rat.ron"), RAT);
}

#[test]
fn a_hit_is_dragged_along_its_moves_timeline_as_one_step() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.menu(&["Open the kind rat", "The move or clip", "claw"]);
    let (grip, ruler) = (
        builder.widget("Drag hits.1.at").rect(),
        builder.widget("The timeline").rect(),
    );
    let to = Pos2::new(ruler.lerp_inside([0.8, 0.0]).x, grip.center().y);
    builder.drag_with(PointerButton::Primary, Modifiers::NONE, grip.center(), to);
    let text = builder.saves("kinds/rat.ron");
    assert!(
        text.contains("\"claw\"") && text.contains("at: 0.8,"),
        "{text}"
    );
    builder.press(CTRL, Key::Z);
    assert_eq!(builder.saves("kinds/rat.ron"), RAT);
}

#[test]
fn editing_another_mods_kind_writes_a_patch_and_shows_what_differs() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.click("Select way");
    builder.press(CTRL, Key::E);
    builder.enter("Set name", "Way out");
    assert_eq!(
        builder.saves("patches.ron"),
        "[\n    (\n        kind: \"base:exit\",\n        name: \"Way out\",\n    ),\n]\n"
    );
    assert!(builder.shows(r#"name is "Way out", not "Exit""#));
    assert_eq!(
        builder
            .bench()
            .available_mods()
            .kind("base:exit")
            .unwrap()
            .name,
        "Way out"
    );
}

#[test]
fn a_table_gains_rows_and_its_cells_follow_a_renamed_column() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.menu(&["New in the mod", "New table…"]);
    builder.names_it("prices");
    builder.click("Add a row");
    builder.enter("Set rows.2.amount", "7");
    builder.click("Columns");
    builder.enter("Rename columns.amount", "gold cost");
    let text = builder.saves("tables/prices.ron");
    assert!(
        text.contains("(id: \"first\", gold_cost: 1),\n        (id: \"row-2\", gold_cost: 7),"),
        "{text}"
    );
}

#[test]
fn a_material_is_edited_among_the_others_of_its_file() {
    let materials =
        "{\n    \"fur\": (color: \"#402010\"), // brown\n    \"eye\": (color: \"#ff0000\"),\n}\n";
    let mut builder = Builder::in_a_mod(&[("materials.ron", materials)]);
    builder.click("Open the material fur");
    builder.enter("Set roughness", "0.25");
    assert_eq!(
        builder.saves("materials.ron"),
        materials.replace("010\"", "010\", roughness: 0.25")
    );
}

#[test]
fn a_file_that_no_form_can_read_opens_as_text_and_is_never_rewritten() {
    let torn = "(\r\n  name: \"Torn\"\r\n  size: (1, 1, 1)\r\n)";
    let mut builder = Builder::in_a_mod(&[("kinds/torn.ron", torn)]);
    builder.click("Open the kind torn");
    assert!(builder.shows("No form: ") && builder.shows("Line 3: "));
    assert_eq!(builder.saves("kinds/torn.ron"), torn);
}

#[test]
fn an_outside_edit_is_taken_up_or_asked_about_and_unsaved_work_outlives_a_kill() {
    let mut builder = Builder::in_a_mod(&[]);
    builder.click("Open the kind rat");
    builder
        .desk
        .edit("den/kinds/rat.ron", "\"Rat\"", "\"Big rat\"");
    builder.waits_until("it is taken up", |builder| {
        builder
            .bench()
            .available_mods()
            .kind("den:rat")
            .unwrap()
            .name
            == "Big rat"
    });
    builder.waits_until("it is reloaded", |builder| builder.shows("is reloaded"));
    builder.enter("Set name", "My rat");
    builder
        .desk
        .edit("den/kinds/rat.ron", "Big rat", "Their rat");
    builder.waits_until("it asks", |builder| builder.shows("has changed on disk"));
    builder.click("Keep my edits");
    builder.waits_until("the work is kept", |builder| {
        let mut kept = std::fs::read_dir(builder.desk.path("home/data/recovery"))
            .into_iter()
            .flatten()
            .flatten();
        kept.any(|file| {
            std::fs::read_to_string(file.path()).is_ok_and(|text| text.contains("My rat"))
        })
    });
    let mut builder = builder.again();
    builder.click("Recover");
    assert_eq!(
        builder.saves("kinds/rat.ron"),
        RAT.replace("\"Rat\"", "\"My rat\"")
    );
}
