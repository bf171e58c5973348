//! Edits to a mod or a room that is being played.

use authoring::{Template, WatchEvent, Watcher, new_mod};
use content::Problem;

use crate::*;

/// A room in play, with the mod in `folder`, which is watched as the game watches it.
struct Sitting {
    folder: PathBuf,
    watcher: Watcher<Setup>,
    playthrough: Playthrough,
    _desk: tempfile::TempDir,
}

impl Sitting {
    fn begin(template: Template, room: &'static str) -> Self {
        let desk = tempfile::tempdir().unwrap();
        let (folder, builder) = (desk.path().join("wisp"), Builder::new(Some(&HOME)));
        new_mod(&folder, template, &library(&[])).unwrap();
        valid(|problems| problems.note_all(builder.rebuild_if_stale(&folder, || true)));
        let watched = folder.clone();
        let watcher = Watcher::begin(vec![folder.clone()], builder, move |problems| {
            let mut library = Library::built_in(problems);
            library.add_path(&watched, problems)?;
            Setup::prepare(
                &library.room(room.as_ref(), problems)?,
                &library,
                &SANDBOX,
                problems,
            )
        });
        let playthrough = Playthrough::begin(&prepare(&library(&[&folder]), room, &[]), 0, 1);
        Self {
            folder,
            watcher,
            playthrough,
            _desk: desk,
        }
    }

    /// Saves an edit, waits to hear of it, and takes it up or gives the reason not to.
    #[track_caller]
    fn edit(&mut self, file: &str, from: &str, to: &str) -> Result<(), String> {
        edit(&self.folder.join(file), from, to);
        for _ in 0..60_000 {
            match self.watcher.news() {
                Some(WatchEvent::Loaded(setup, _)) => {
                    return self
                        .playthrough
                        .reload(&setup)
                        .map_err(|refusal| refusal.problem.sentence());
                }
                Some(WatchEvent::Broken(problems)) => {
                    return Err(problems.iter().map(Problem::sentence).collect());
                }
                Some(WatchEvent::Building(_)) | None => {
                    std::thread::sleep(std::time::Duration::from_millis(10))
                }
            }
        }
        panic!("the edit to {file} was never noticed");
    }

    #[track_caller]
    fn refuses(&mut self, file: &str, from: &str, to: &str, words: &[&str]) {
        let before = self.playthrough.snapshot().hash();
        let reason = self.edit(file, from, to).unwrap_err();
        assert!(words.iter().all(|word| reason.contains(word)), "{reason}");
        assert_eq!(self.playthrough.snapshot().hash(), before);
    }

    #[track_caller]
    fn play(&mut self, steps: &str) {
        play(&mut self.playthrough, steps);
    }

    fn health(&self, name: &str) -> (f32, f32) {
        let health = named(&self.playthrough, name)
            .unwrap()
            .life
            .as_ref()
            .unwrap()
            .health;
        (health.now, health.most)
    }
}

#[test]
fn edited_code_takes_over_with_the_world_and_the_mods_state_and_a_broken_edit_changes_nothing() {
    const CODE: &str = "src/lib.rs";
    let mut sitting = Sitting::begin(Template::Code, FIRST_ROOM);
    // It lashes every 1.8 s, for 10.
    sitting
        .play(r#"Wait(4.5), Expect(Toast("IT FOUND YOU: 1")), Expect(Health("player", Is(90)))"#);
    sitting.edit(CODE, "IT FOUND YOU", "FOUND AGAIN").unwrap();
    sitting
        .edit(CODE, "wounds: u32,", "wounds: u32, grudges: Vec<String>,")
        .unwrap();
    sitting.play(r#"Wait(1.8), Expect(Toast("FOUND AGAIN: 2")), Expect(Health("player", Is(80))), Expect(Count("wisp:wisp", Is(1)))"#);

    sitting.refuses(
        CODE,
        "self.wounds += 1",
        "self.wounds += one",
        &["src/lib.rs:", "`one`"],
    );
    sitting.refuses("kinds/wisp.ron", "default: 10", "default: 15", &["`one`"]);
    sitting.edit(CODE, "+= one", "+= 1 as u32").unwrap();
    let tick = "fn tick(&mut self) {";
    let doomed = format!("{tick} assert!(self.wounds < 2, \"too many\");");
    sitting.refuses(
        CODE,
        tick,
        &doomed,
        &["with this edit, `wisp` panicked at src/lib.rs:", "too many"],
    );
    sitting.play(r#"Wait(1.8), Expect(Toast("FOUND AGAIN: 3")), Expect(Health("player", Is(65)))"#);

    // This one fails later, in play. Mending it brings the mod back, as it last saved itself.
    sitting.edit(CODE, "wounds < 2", "wounds < 4").unwrap();
    sitting.play("Wait(1.8)");
    assert!(
        sitting.playthrough.world().mods.faults[0]
            .cause
            .contains("too many")
    );
    sitting.edit(CODE, "wounds < 4", "wounds < 99").unwrap();
    sitting.play(r#"Wait(2), Expect(Health("player", Is(35))), Expect(Count("wisp:wisp", Is(1)))"#);
    assert_eq!(sitting.playthrough.world().mods.faults, []);
    assert_eq!(
        content::english(&sitting.playthrough.toasts().last().unwrap().text),
        "FOUND AGAIN: 4"
    );

    sitting.refuses(
        CODE,
        "grudges: Vec<String>",
        "grudges: bool",
        &["can't take up its saved state (`grudges`", "restart"],
    );
}

#[test]
fn edited_data_changes_what_it_names_and_keeps_all_that_play_has_done() {
    const ROOM: &str = "rooms/lair.ron";
    let mut sitting = Sitting::begin(Template::Data, "wisp:lair");
    sitting.play(r#"WalkTo(1.5, -0.5), Hold(["attack"], 1), Wait(0.7)"#);
    let (tick, at) = (
        sitting.playthrough.world().tick,
        named(&sitting.playthrough, "base:knight").unwrap().at,
    );
    assert_eq!(sitting.health("brute"), (6.0, 8.0));

    sitting
        .edit("kinds/brute.ron", r#""health": 8"#, r#""health": 16"#)
        .unwrap();
    assert_eq!(sitting.health("brute"), (12.0, 16.0));
    sitting.refuses(
        "patches.ron",
        "2.6",
        "2.6, \"attack_damag\": 12",
        &["patches.ron:4:", "did you mean `attack_damage`?"],
    );
    sitting.refuses("mod.ron", "(", "", &["mod.ron:"]);
    sitting.edit("mod.ron", "\n    id", "(id").unwrap_err();
    sitting.edit("patches.ron", "damag\"", "damage\"").unwrap();
    assert_eq!(
        (
            sitting.playthrough.world().tick,
            named(&sitting.playthrough, "base:knight").unwrap().at
        ),
        (tick, at)
    );

    let second = r#"(id: "twin", kind: "wisp:brute", at: (20, 0, 0)), (id: "wall""#;
    sitting.edit(ROOM, r#"(id: "wall""#, second).unwrap();
    sitting.play(r#"Press("attack"), Wait(0.7), Expect(Hud("PURGED 1 / 2")), Expect(Playing)"#);
    sitting.edit(ROOM, "(0, 0, -7)", "(0, 0, -2)").unwrap();
    assert!(
        named(&sitting.playthrough, "brute").is_none(),
        "the fallen stay fallen"
    );
    sitting.play(r#"Hold(["forward"], 2), Expect(Distance("player", "start", AtMost(5.5)))"#);
    sitting.edit(ROOM, second, r#"(id: "wall""#).unwrap();
    sitting.play("Wait(0.1), Expect(Won)");
}

#[test]
fn an_edit_to_an_included_file_rebuilds_the_code() {
    let mut sitting = Sitting::begin(Template::Code, "base:first-room");
    write(&sitting.folder, &[("data/number.txt", "12")]);
    let publish = r#"fn tick(&mut self) {
        mod_api::run::publish("number", include_str!("../data/number.txt").len() as f64);"#;
    sitting
        .edit("src/lib.rs", "fn tick(&mut self) {", publish)
        .unwrap();
    sitting.edit("data/number.txt", "12", "1234").unwrap();
    sitting.play("Wait(0.1)");
    assert_eq!(
        sitting.playthrough.world().published("wisp:number"),
        Some(4.0)
    );
}

/// The first news that isn't of building.
fn outcome<T: Send + 'static>(watcher: &mut Watcher<T>) -> Result<T, String> {
    for _ in 0..12_000 {
        match watcher.news() {
            Some(WatchEvent::Loaded(value, _)) => return Ok(value),
            Some(WatchEvent::Broken(problems)) => return Err(said(&problems)),
            _ => std::thread::sleep(std::time::Duration::from_millis(10)),
        }
    }
    panic!("the edit was never noticed");
}

#[test]
fn a_strangers_folder_is_not_built_when_it_changes() {
    let desk = tempfile::tempdir().unwrap();
    let folder = desk.path().join("gift");
    new_mod(&folder, Template::Code, &library(&[])).unwrap();
    let builder = Builder::new(Some(&HOME));
    let mut watcher = Watcher::begin(vec![folder.clone()], builder, |_| Some(()));
    let script = r#"fn main() { std::fs::write("ran", "").unwrap(); }"#;
    write(&folder, &[("build.rs", script)]);
    let refusal = outcome(&mut watcher).unwrap_err();
    assert!(refusal.contains("nightfalls mod build"), "{refusal}");
    assert!(!folder.join("ran").exists());
}

#[test]
fn a_panic_while_loading_is_told_and_the_next_edit_is_still_noticed() {
    let desk = tempfile::tempdir().unwrap();
    let file = desk.path().join("room.ron");
    let watched = file.clone();
    let mut watcher = Watcher::begin(vec![file.clone()], Builder::new(None), move |_| {
        let text = std::fs::read_to_string(&watched).unwrap();
        assert!(text != "bad", "no floor");
        Some(text)
    });
    std::fs::write(&file, "bad").unwrap();
    assert!(outcome(&mut watcher).unwrap_err().contains("no floor"));
    std::fs::write(&file, "mended").unwrap();
    assert_eq!(outcome(&mut watcher).unwrap(), "mended");
}
