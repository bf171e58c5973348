//! The editor's real window, driven by real key and mouse events.

use editor::Editor;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::display::Sitting;
use crate::*;

/// On that file, or on a new room.
pub fn windowless_editor(
    file: Option<&Path>,
    home: Option<library::Home>,
) -> Harness<'static, Editor> {
    let problems = &mut content::Problems::default();
    let available_mods = authoring::AvailableMods::of(library::Library::built_in(problems));
    let room = match file {
        Some(file) => authoring::OpenRoom::open(file, available_mods),
        None => authoring::OpenRoom::new(None, available_mods),
    };
    let editor = Editor::new(
        room.unwrap(),
        sandbox::Sandbox::new(None).unwrap().into(),
        home,
        problems,
    );
    let harness = Harness::builder().with_size([1280.0, 720.0]);
    let mut harness = harness.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor);
    harness.run_steps(20);
    harness
}

#[test]
fn a_room_is_built_played_and_saved_with_the_mouse_and_survives_a_kill() {
    // The same panels with no window say where each tile is.
    let plan = windowless_editor(None, None);
    let tile = |name: &str| {
        let centre = plan.get_by_label(&format!("Place {name}")).rect().center();
        format!(
            "mousemove {} {} click 1",
            centre.x as u32 - 8,
            centre.y as u32 - 8
        )
    };
    let (corruption, search) = (
        plan.get_by_label("Place Corruption").rect().center(),
        plan.get_by_label("Search the palette").rect().center(),
    );
    let mut sitting = Sitting::begin(Desk::with(&[]), "edit", (1280, 720));
    let title = |sitting: &Sitting| sitting.xdotool(&format!("getwindowname {}", sitting.window));
    let finds =
        |sitting: &Sitting, what: &str, (x, y): (usize, usize), is_it: fn([u8; 3]) -> bool| {
            let mut around = (0..36)
                .map(|step| (x - 12 + step % 6 * 5, y - 12 + step / 6 * 5))
                .cycle();
            eventually(what, || {
                around.next().filter(|(x, y)| is_it(sitting.pixel(*x, *y)))
            });
        };
    finds(
        &sitting,
        "the palette has its thumbnails",
        (corruption.x as usize, corruption.y as usize - 8),
        drawing::is_red,
    );

    // All at once, as if they came between two slow pictures.
    sitting.xdotool(
        &[
            &tile("Wall"),
            "mousemove 450 190 mousedown 1 mousemove 600 200 mousemove 800 190 mouseup 1",
            &tile("Corruption"),
            "mousemove 540 290 click 1",
            &format!(
                "mousemove {:.0} {:.0} click 1 key l i g h t Return",
                search.x, search.y
            ),
            "mousemove 740 400 click 1 key Escape key Escape",
        ]
        .join(" "),
    );
    finds(
        &sitting,
        "the corruption is drawn",
        (540, 280),
        drawing::is_red,
    );
    sitting.xdotool("key F5");
    finds(
        &sitting,
        "the game's vitality bar is drawn",
        (330, 520),
        drawing::is_red,
    );
    sitting.xdotool("key F5 key ctrl+s key Return");
    eventually("the room is saved", || {
        (sitting.desk.path("untitled.ron").exists()
            && title(&sitting).starts_with("untitled.ron -"))
        .then_some(())
    });

    let end = sitting.desk.json("run untitled.ron --bot fair");
    let kinds: Vec<_> = end["objects"]
        .as_array()
        .unwrap()
        .iter()
        .map(|object| object["kind"].as_str().unwrap())
        .collect();
    assert_eq!(
        (kinds, &end["outcome"]),
        (vec!["base:start", "base:wall", "base:light"], &"won".into())
    );
    let saved = sitting.desk.read("untitled.ron");
    assert!(
        saved.contains("size: (2"),
        "the wall was drawn, not clicked:\n{saved}"
    );

    sitting.xdotool("mousemove 540 280 click 1 key ctrl+c mousemove 700 290 key ctrl+v");
    eventually("the pasted one is kept", || {
        let mut kept = std::fs::read_dir(sitting.desk.path("home/data/recovery"))
            .ok()?
            .flatten();
        let is_whole = |entry: &std::fs::DirEntry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "ron")
        };
        kept.find(|entry| {
            is_whole(entry)
                && std::fs::read_to_string(entry.path())
                    .is_ok_and(|text| text.contains("corruption-2"))
        })
    });
    sitting.game.0.kill().unwrap();
    sitting.game.0.wait().unwrap();
    // ALSA says that there is no speaker, if the room's sounds were ready before play ended.
    assert_eq!(
        sitting
            .errors()
            .lines()
            .find(|line| !line.starts_with("ALSA lib")),
        None
    );
    let home = library::Home::within(&sitting.desk.path("home"));
    let mut next = windowless_editor(None, Some(home));
    next.get_by_label("Recover").click();
    next.run_steps(20);
    let text = next.state().bench().document().contents().text();
    assert!(text.contains("corruption-2"), "{text}");
    assert_eq!(next.state().title(), "untitled.ron* - Night Falls editor");
}
