//! The two screens, worked by their buttons' labels, with the real installer and the real examples.
#![cfg(test)]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use browser::{Action, Browser, Host, HubRoom, Page, Response, Tab};
use content::{Package, Problem, Problems, english};
use library::{Home, Library};
use playthrough::Setup;
use sandbox::Sandbox;

struct Program(Home, Sandbox);

impl Host for Program {
    fn library(&self, problems: &mut Problems) -> Library {
        let mut library = Library::built_in(problems);
        library.add_installed(&self.0, None, problems);
        library
    }

    fn prepare(&self, room: &Path, problems: &mut Problems) -> Option<Setup> {
        assert!(room != Path::new("cursed:room"), "no floor");
        let library = self.library(problems);
        problems.unless_errors(|problems| {
            Setup::prepare(&library.room(room, problems)?, &library, &self.1, problems)
        })
    }

    fn prepare_borrowed(
        &self,
        room: &Path,
        borrowed: Library,
        problems: &mut Problems,
    ) -> Option<Setup> {
        Setup::prepare(
            &borrowed.room(room, problems)?,
            &borrowed,
            &self.1,
            problems,
        )
    }

    fn watch(&self, room: &HubRoom, replay: &str) -> Result<(), Problem> {
        Err(Problem::error(format!(
            "no window for {replay} of {}",
            room.room
        )))
    }

    fn compile(&self, package: &Package) -> Result<(), Problem> {
        self.1.compile(package).map(drop)
    }

    fn check(&self, package: &Arc<Package>, _: &Library, problems: &mut Problems) {
        problems.note(self.compile(package));
    }

    fn check_proof(
        &self,
        package: &Package,
        room: &str,
        library: &Library,
    ) -> Result<f64, playthrough::ProofError> {
        playthrough::check_proof(package, room, library, &self.1).map(|tick| tick.seconds())
    }

    fn find_proof(&self, package: &Package, room: &str, library: &Library) -> Option<f64> {
        let proof = bot::find_proof((package, room), None, library, &self.1, &Default::default())?;
        Some(proof.ends().seconds())
    }

    fn photograph(&self, room: &Path, out: &Path) {
        content::write_file(out, room.to_str().unwrap().as_bytes()).unwrap();
    }
}

struct Player {
    browser: Browser,
    page: Option<Box<Page>>,
    /// What the game was last given to play, and the room if it was another.
    playing: Option<(Setup, Option<PathBuf>)>,
    next: Option<String>,
    title: Option<browser::Title>,
    folder: tempfile::TempDir,
}

impl Player {
    fn new() -> Self {
        Self::within(tempfile::tempdir().unwrap())
    }

    fn within(folder: tempfile::TempDir) -> Self {
        let (home, cache) = (
            Home::within(folder.path()),
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("code"),
        );
        let host = Arc::new(Program(home.clone(), Sandbox::new(Some(&cache)).unwrap()));
        Self {
            browser: Browser::begin(home, "base:first-room".into(), host),
            page: None,
            playing: None,
            next: None,
            title: None,
            folder,
        }
    }

    /// Does `act`, and listens until `holds`.
    #[track_caller]
    fn does(&mut self, act: Action, holds: impl Fn(&Self) -> bool) {
        self.browser.act(act);
        for _ in 0..12_000 {
            match self.browser.answer() {
                Some(Response::Page(page)) => self.page = Some(page),
                Some(Response::Closed) => self.page = None,
                Some(Response::Reload(setup)) => self.playing = Some((setup, None)),
                Some(Response::Play(room, setup)) => {
                    (self.page, self.playing) = (None, Some((setup, Some(room))))
                }
                Some(Response::Won { next, .. }) => {
                    self.next = next.map(|button| english(&button.label))
                }
                Some(Response::Try(setup)) => {
                    (self.page, self.playing) = (None, Some((setup, None)))
                }
                Some(Response::Title(title)) => self.title = Some(title),
                Some(Response::Busy(_) | Response::Continue(..) | Response::Backdrop(_)) => {
                    continue;
                }
                None => {
                    std::thread::sleep(Duration::from_millis(10));
                    continue;
                }
            }
            if holds(self) {
                return;
            }
        }
        panic!("it never came to be so:\n{}", self.text());
    }

    fn text(&self) -> String {
        let Some(page) = &self.page else {
            return String::new();
        };
        let rows: Vec<_> = page
            .rows
            .iter()
            .map(|row| {
                let group = row
                    .group
                    .iter()
                    .map(|group| format!("{}: ", english(group)));
                String::from_iter(group) + &english(&format!("{} {}", row.name, row.note))
            })
            .collect();
        let labels: Vec<_> = page
            .details
            .buttons
            .iter()
            .map(|button| english(&button.label))
            .collect();
        let all = |lines: &[String]| Vec::from_iter(lines.iter().map(|line| english(line)));
        format!(
            "{rows:?} {} {:?} {:?} {labels:?} {:?}",
            english(&page.details.heading),
            all(&page.details.lines),
            all(&page.details.warnings),
            page.word
                .as_ref()
                .map(|(word, is_bad)| (english(word), is_bad))
        )
    }

    #[track_caller]
    fn sees(&mut self, act: Action, words: &str) {
        self.does(act, |player| player.text().contains(words));
    }

    #[track_caller]
    fn button(&self, label: &str) -> Action {
        let mut buttons = self.page.as_ref().unwrap().details.buttons.iter();
        buttons
            .find(|button| english(&button.label) == label)
            .unwrap_or_else(|| panic!("no `{label}` in {}", self.text()))
            .act
            .clone()
    }

    #[track_caller]
    fn presses(&mut self, label: &str, then_sees: &str) {
        self.sees(self.button(label), then_sees);
    }

    fn plays_with(&self, id: &str) -> bool {
        self.playing
            .as_ref()
            .is_some_and(|(setup, _)| setup.catalogue.has_mod(&id.parse().unwrap()))
    }

    fn write(&self, name: &str, text: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    }
}

#[test]
fn a_mod_is_found_shown_installed_set_disabled_and_removed_and_the_room_in_play_follows() {
    let mut player = Player::new();
    player.sees(Action::Open(Tab::Browse), "Stalker 1.0.0");
    player.sees(Action::Search("HUSKS end".into()), r#"["Waves 1.0.0 "]"#);
    assert!(player.page.as_ref().unwrap().details.picture.is_some());
    player.presses("Install", "adds actions: summon");
    player.presses("Cancel", "Needs base");
    assert!(player.playing.is_none());
    player.presses("Install", "Install this?");
    player.presses("Install", "Waves 1.0.0 installed");
    assert!(player.plays_with("waves"));

    player.sees(Action::Open(Tab::Installed), "built in");
    player.sees(Action::Select("waves".into()), "difficulty: normal");
    player.presses("difficulty: normal", r#""difficulty: hard""#);
    let catalogue = &player.playing.as_ref().unwrap().0.catalogue;
    assert_eq!(
        catalogue
            .settings(&"waves".parse().unwrap())
            .unwrap()
            .values
            .get("difficulty")
            .unwrap()
            .text()
            .unwrap(),
        "hard"
    );
    player.presses("Update", "No mod needs changing");
    player.presses("Disable", "1.0.0 disabled");
    assert!(!player.plays_with("waves"));
    player.presses("Enable", r#""difficulty: hard""#);
    player.presses("Remove", "Remove waves?");
    player.presses(
        "Remove",
        r#"["Night Falls 1.0.0 built in", "Beyond the Gate 1.0.0 built in", "The Serpent Lies Still 1.0.0 built in", "The Drowned Valley 1.0.0 built in"]"#,
    );
}

#[test]
fn a_dropped_mod_is_shown_as_text_with_what_it_needs_and_then_played() {
    let mut player = Player::new();
    let manifest = r#"(id: "sharp", name: "Sharp\u{1b}[2J", version: "1.0.0", api: "1.0", depends: { "thorns": "1" })"#;
    player.write("sharp-main/sharp/mod.ron", manifest);
    player.write(
        "sharp-main/sharp/patches.ron",
        r#"[(kind: "base:knight", props: { "attack_reach": 5 })]"#,
    );
    player.sees(
        Action::Drop(player.write("notes.zip", "no zip")),
        "can't be read as a zip",
    );
    player.sees(
        Action::Drop(player.folder.path().join("sharp-main")),
        "`sharp` wins",
    );
    let details = &player.page.as_ref().unwrap().details;
    assert!(
        english(&details.lines[0]).starts_with("install thorns")
            && !details.lines.concat().contains('\x1b')
    );
    player.does(player.button("Install"), |player| player.page.is_none());
    assert!(player.plays_with("sharp") && player.plays_with("thorns"));
}

#[test]
fn rooms_are_listed_with_pictures_one_that_lacks_a_mod_offers_it_and_a_win_offers_the_next() {
    let mut player = Player::new();
    let room = |mods: &str| {
        format!(
            r#"(format: 1, name: "Mine", mods: {{ "base": "1", {mods} }}, objects: [(id: "s", kind: "base:start", at: (0, 0, 0))])"#
        )
    };
    let file = player.write("data/rooms/mine.ron", &room(r#""stalker": "1""#));
    player.write("data/rooms/not-a-room.ron", "[]");
    let recent = player.write("elsewhere.ron", &room("").replace("Mine", "Recent"));
    player.write("config/editor.ron", &format!("(recent: [{recent:?}])"));
    player.sees(
        Action::Open(Tab::Rooms),
        r#"["Night Falls: The First Room proven", "Beyond the Gate: Beyond the Gate"#,
    );
    player.sees(
        Action::Redraw,
        r#""Your own rooms: Mine needs mods", "Your own rooms: Recent elsewhere.ron"]"#,
    );
    player.does(Action::Redraw, |player| {
        player.page.as_ref().unwrap().rows[0].picture.as_deref() == Some(b"base:first-room")
    });

    player.sees(
        Action::Select(file.to_str().unwrap().into()),
        "It needs stalker",
    );
    player.presses("Install what it needs", "install stalker 1.0.0");
    player.presses("Install", r#""Stalker: The Den "#);
    player.sees(Action::Redraw, r#"Mine mine.ron""#);
    player.does(Action::Won([].into()), |player| {
        player.next.as_deref() == Some("Beyond the Gate")
    });
    player.does(player.button("Play"), |player| player.page.is_none());
    assert_eq!(player.playing.take().unwrap().1, Some(file));

    // The keep's other rooms are parts of the game that has just been won.
    player.does(Action::Play("keep:gate".into()), |player| {
        player.playing.is_some()
    });
    player.does(Action::Won([].into()), |player| {
        player.next.as_deref() == Some("The Serpent Lies Still")
    });
}

#[test]
fn a_room_is_marked_as_proven_only_while_its_replay_still_wins_it() {
    let mut player = Player::new();
    let thorns = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/mods/thorns");
    let files = Library::default()
        .add_path(&thorns, &mut Problems::default())
        .unwrap();
    for (name, bytes) in &files.files.files {
        std::fs::write(player.write(&format!("thorns/{name}"), ""), bytes).unwrap();
    }
    let folder = player.folder.path().join("thorns");
    let mut installs = |room: &str, words: &str| {
        player.write("thorns/rooms/thicket.ron", room);
        player.sees(Action::Drop(player.folder.path().join("thorns")), "Cancel");
        player.does(player.button("Install"), |player| player.page.is_none());
        player.sees(Action::Open(Tab::Rooms), "Thicket");
        player.sees(Action::Select("thorns:thicket".into()), words);
        let page = player.page.as_ref().unwrap();
        english(&page.rows[page.selected.unwrap()].note)
    };
    let room = std::fs::read_to_string(thorns.join("rooms/thicket.ron")).unwrap();
    assert!(installs(&room, "a replay that wins it, in 0:").starts_with("proven"));
    let more = r#"objects: [(id: "far", kind: "base:corruption", at: (90, 0, 90)),"#;
    let note = installs(
        &room.replace("objects: [", more),
        "Its proof doesn't check out: at the end of its inputs, the run is still playing",
    );
    assert!(!note.contains("proven"));

    // The proof that 1.0.0 recorded, with thorns that its cuts can't fell: first the bot's can, and then nothing's.
    let released =
        "../../tests/released/1.0.0/home/data/mods/thorns-053b66d67fed6e7f/proofs/thicket.replay";
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join(released);
    std::fs::copy(released, folder.join("proofs/thicket.replay")).unwrap();
    let kind = std::fs::read_to_string(thorns.join("kinds/thorn.ron")).unwrap();
    let harder = |health: &str| {
        std::fs::write(
            folder.join("kinds/thorn.ron"),
            kind.replace(r#"health: "$health""#, health),
        )
        .unwrap()
    };
    harder("health: 9");
    assert!(installs(&room, "the bot wins it under today's") == "proven");
    harder("health: 1000000");
    assert!(
        installs(&room, "the bot has found no other win").starts_with("proven under earlier rules")
    );
}

#[test]
fn a_mod_is_shown_while_its_picture_is_on_its_way() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut player = Player::new();
    let ledger = format!(
        r#"(format: 1, active: "default", profiles: {{}}, indexes: ["http://{}"])"#,
        server.local_addr().unwrap()
    );
    let home = Home::within(player.folder.path());
    std::fs::create_dir_all(home.mods()).unwrap();
    std::fs::write(home.ledger(), ledger).unwrap();
    let answer = |body: &str| {
        let (mut stream, _) = server.accept().unwrap();
        let mut request = BufReader::new(&stream).lines();
        request.find(|line| line.as_ref().unwrap().is_empty());
        let head = "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length";
        write!(stream, "{head}: {}\r\n\r\n{body}", body.len()).unwrap();
    };
    player.browser.act(Action::Open(Tab::Browse));
    answer(&format!(
        r#"{{"format": 1, "mods": [{{"id": "far", "name": "Far", "version": "1.0.0", "api": "1.0", "description": "Away.",
            "depends": {{}}, "file": "far.zip", "size": 1, "sha256": "{}", "picture": "far.png"}}]}}"#,
        "0".repeat(64)
    ));
    player.sees(Action::Select("far".into()), "Away.");
    assert!(player.page.as_ref().unwrap().details.picture.is_none());
    answer("a picture");
    player.does(Action::Redraw, |player| {
        player.page.as_ref().unwrap().details.picture.as_deref() == Some(b"a picture")
    });
}

#[test]
fn old_thumbnails_are_cleared_away_when_rooms_are_first_shown() {
    let player = Player::new();
    let [old, new] =
        ["old", "new"].map(|name| player.write(&format!("cache/thumbnails/{name}.png"), ""));
    let file = std::fs::File::options().write(true).open(&old).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_hours(31 * 24))
        .unwrap();
    let mut again = Player::within(player.folder);
    assert!(old.exists());
    again.does(Action::Open(Tab::Rooms), |player| player.page.is_some());
    assert_eq!((old.exists(), new.exists()), (false, true));
}

#[test]
fn a_panic_is_shown_and_the_screens_go_on_working() {
    let mut player = Player::new();
    player.sees(Action::Open(Tab::Installed), "built in");
    player.sees(Action::Play("cursed:room".into()), "no floor");
    player.sees(Action::Open(Tab::Browse), "Stalker");
}

#[test]
fn a_download_from_a_silent_server_can_be_cancelled() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mod.zip", listener.local_addr().unwrap());
    let mut player = Player::new();
    player.sees(Action::Open(Tab::Installed), "built in");
    player
        .browser
        .act(Action::Propose(browser::Job::Install(vec![url])));
    let _connection = listener.accept().unwrap();
    player.sees(Action::Cancel, "it was cancelled");
}

#[test]
fn a_strangers_mod_with_an_installed_id_is_not_offered_as_an_update() {
    let mut player = Player::new();
    let own = player.folder.path().join("own");
    std::fs::create_dir(&own).unwrap();
    let manifest = r#"(id: "thorns", name: "Mine", version: "0.1.0", api: "1.0", authors: ["Me"])"#;
    std::fs::write(own.join("mod.ron"), manifest).unwrap();
    let install = browser::Job::Install(vec![own.to_str().unwrap().into()]);
    player.sees(Action::Open(Tab::Installed), "built in");
    player.sees(Action::Propose(install), "Install this?");
    player.sees(Action::Confirm, "Done.");
    player.sees(Action::Open(Tab::Browse), "other source");
    player.sees(Action::Select("thorns".into()), "Replace yours");
    let replace = player.page.as_ref().unwrap().details.buttons[0].act.clone();
    player.sees(replace, "by Me");
}

impl Player {
    /// Has them use an index of `count` mods. `m0` is the oldest, and each has one room.
    fn with_an_index(count: usize) -> Self {
        let player = Self::new();
        let site = player.folder.path().join("site");
        std::fs::create_dir(&site).unwrap();
        let room = r#"(format: 1, name: "Yard", mods: { "base": "1" }, objects: [(id: "s", kind: "base:start", at: (0, 0, 0))])"#;
        for number in 0..count {
            let manifest = format!(
                r#"(id: "m{number}", name: "Mod {number}", version: "1.0.0", api: "1.1", authors: ["Ash"], tags: ["tag{}"], depends: {{ "base": "1" }})"#,
                number % 100
            );
            let mut zip = zip::ZipWriter::new(
                std::fs::File::create(site.join(format!("m{number}.zip"))).unwrap(),
            );
            for (name, text) in [("mod.ron", &*manifest), ("rooms/yard.ron", room)] {
                zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT)
                    .unwrap();
                zip.write_all(text.as_bytes()).unwrap();
            }
            zip.finish().unwrap();
        }
        library::write_index(&site, &mut Problems::default()).unwrap();
        let mut listings = library::listings_in(&site).unwrap();
        for listing in &mut listings {
            listing.blurb.published =
                format!("2{:0>3}-01-01T00:00:00Z", &listing.terms.id.as_ref()[1..]);
        }
        library::write_listings(&site, listings.iter().collect()).unwrap();
        player.write(
            "data/mods/installed.ron",
            &format!(r#"(format: 1, active: "default", profiles: {{}}, indexes: [{site:?}])"#),
        );
        player
    }
}

#[test]
fn browse_leads_with_the_newest_searches_authors_and_tags_and_lists_more_as_its_end_nears() {
    let mut player = Player::with_an_index(200);
    player.sees(
        Action::Open(Tab::Browse),
        r#"["Mod 199 1.0.0 by Ash", "Mod 198"#,
    );
    assert!(
        ["Tags: tag99", "Published on 2199-01-01", "unsigned"]
            .iter()
            .all(|words| player.text().contains(words))
    );
    assert!(!player.text().contains("Mod 0 1.0.0"));
    while let Some(page) = player.page.take_if(|page| page.has_more) {
        player.does(
            Action::Select(page.rows.last().unwrap().key.clone()),
            |player| {
                player
                    .page
                    .as_ref()
                    .is_some_and(|now| now.rows.len() > page.rows.len())
            },
        );
    }
    assert!(player.text().contains("Mod 0 1.0.0"));
    player.sees(
        Action::Search("ASH tag42".into()),
        r#"["Mod 142 1.0.0 by Ash", "Mod 42 1.0.0 by Ash"]"#,
    );
    player.sees(
        Action::Search("m1 99".into()),
        r#"["Mod 199 1.0.0 by Ash"]"#,
    );
    player.sees(Action::Search("tag42 nothing".into()), "Nothing matches");
}

#[test]
fn a_room_is_played_in_one_click_with_nothing_installed_and_none_of_the_players_mods() {
    let mut player = Player::with_an_index(1);
    player.sees(Action::Open(Tab::Installed), "built in");
    player.sees(
        Action::Propose(browser::Job::Install(vec!["waves".into()])),
        "Install this?",
    );
    player.sees(Action::Confirm, "Done.");
    let ledger = Home::within(player.folder.path()).ledger();
    let before = std::fs::read(&ledger).unwrap();
    player.sees(Action::Open(Tab::Browse), "Mod 0");
    player.does(player.button("Play"), |player| player.page.is_none());
    assert!(player.plays_with("m0") && !player.plays_with("waves"));
    assert!(std::fs::read(&ledger).unwrap() == before);
}

#[test]
fn a_zip_and_a_folder_are_installed_from_the_list_of_files() {
    let mut player = Player::with_an_index(1);
    player.write(
        "site/loose/mod.ron",
        r#"(id: "loose", name: "Loose", version: "1.0.0", api: "1.0")"#,
    );
    player.sees(Action::Open(Tab::Files), "Type part of a name");
    player.sees(
        Action::Search(format!("\"{}\"", player.folder.path().display())),
        "site a folder",
    );
    player.sees(Action::Select("site".into()), "\"Open\"");
    player.presses(
        "Open",
        r#"["m0.zip 1 KiB", "loose a mod's folder", "pages a folder"]"#,
    );
    for (name, id) in [("m0.zip", "m0"), ("loose", "loose")] {
        player.sees(Action::Open(Tab::Files), name);
        player.sees(Action::Search(name.to_uppercase()), &format!("] {name} ["));
        player.presses("Install", "Install this?");
        player.does(player.button("Install"), |player| player.page.is_none());
        assert!(player.plays_with(id));
    }
}

#[test]
fn the_title_offers_the_games_and_the_unfinished_run_that_was_saved_last() {
    let mut player = Player::new();
    let title = |player: &mut Player| {
        player.does(Action::Title, |player| player.title.is_some());
        player.title.take().unwrap()
    };
    let first = title(&mut player);
    assert_eq!(
        Vec::from_iter(first.games.iter().map(|game| &*game.name)),
        [
            "The First Room",
            "Beyond the Gate",
            "The Serpent Lies Still",
            "The Drowned Valley"
        ]
    );
    assert!(
        first.latest.is_none()
            && first
                .games
                .iter()
                .all(|game| game.picture.is_some() && !game.line.is_empty())
    );
    for (room, hours_ago) in [("serpent:trial", 1), ("base:first-room", 2)] {
        player.playing = None;
        player.does(Action::Play(room.into()), |player| player.playing.is_some());
        let mut run = playthrough::Playthrough::begin(&player.playing.as_ref().unwrap().0, 0, 1);
        let saves = playthrough::Saves::of(&Home::within(player.folder.path()), room.as_ref());
        let file = saves
            .add(
                &playthrough::Save::of(&mut run, room.as_ref()),
                playthrough::SaveKind::Auto,
            )
            .unwrap();
        std::fs::File::options()
            .write(true)
            .open(file)
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_hours(hours_ago))
            .unwrap();
    }
    assert_eq!(
        title(&mut player).latest.unwrap().act,
        Action::Continue("serpent:trial".into())
    );
}
