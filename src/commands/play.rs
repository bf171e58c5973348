//! `nightfalls play`

#[cfg(feature = "view")]
use std::path::Path;
use std::path::PathBuf;

use content::{Problem, Problems};
#[cfg(feature = "view")]
use playthrough::{SaveFile, SaveKind, Saves};

use crate::arguments::language::LanguageChoice;
#[cfg(feature = "view")]
use crate::arguments::mods::FIRST_ROOM;
use crate::arguments::mods::Mods;
#[cfg(feature = "view")]
use crate::terminal::game_observer::Terminal;
#[cfg(feature = "view")]
use crate::terminal::printing;

#[derive(clap::Args, Default)]
pub struct Play {
    /// A room's file, or `mod:room` [default: base:first-room]
    room: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
    /// Print the state as `run --json` does, with `paused` added: a line each time it changes
    #[arg(long)]
    json: bool,
    /// Continue from the room's latest save, without being asked
    #[arg(long = "continue", group = "beginning")]
    continues: bool,
    /// Continue from this save, in the room that it was made in, unless you name another copy of that room
    #[arg(long, value_name = "FILE", group = "beginning")]
    load: Option<PathBuf>,
    /// Start fresh, without being offered the room's saves
    #[arg(long, group = "beginning")]
    new: bool,
    #[command(flatten)]
    choice: LanguageChoice,
    #[arg(skip)]
    #[cfg_attr(not(feature = "view"), expect(dead_code))]
    is_title: bool,
}

impl Play {
    pub fn title(safe: bool) -> Self {
        let mut play = Self {
            is_title: true,
            ..Self::default()
        };
        play.mods.safe = safe;
        play
    }

    /// The first room is what is left when they leave the host's.
    #[cfg(feature = "view")]
    pub fn as_a_guest(mods: Mods, json: bool) -> Self {
        Self {
            mods,
            json,
            new: true,
            ..Self::default()
        }
    }

    #[cfg(feature = "view")]
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        self.open(None, problems)
    }

    #[cfg(feature = "view")]
    pub fn open(self, joining: Option<net::Joining>, problems: &mut Problems) -> Option<()> {
        let home = library::Home::find();
        let (room, offer) = self.beginning(home.as_ref(), problems)?;
        let room = room.as_path();
        crate::terminal::install_offer::offer_what_is_lacking(room, &self.mods);
        let watcher = self.mods.watch_room(room);
        // With no home there is no browser to start a game from the title.
        let is_title = self.is_title && home.is_some();
        let setup = match is_title {
            true => browser::Host::prepare_borrowed(
                &self.mods,
                room,
                library::Library::built_in(problems),
                problems,
            ),
            false => self
                .mods
                .prepare_for(room, offer.as_ref().map(|offer| &offer.save), problems),
        };
        let setup = setup.or_else(|| {
            self.mention_saves(home.as_ref(), room, problems);
            None
        })?;
        let mut preferences = view::stage::Preferences::open(home.as_ref(), problems);
        preferences
            .language_for_now
            .clone_from(&self.choice.language);
        // The window makes its own translator. This is for the warnings.
        let translations = &setup.catalogue.translations;
        let language = preferences
            .language()
            .cloned()
            .unwrap_or_else(|| translations.system_language());
        crate::arguments::language::translator(&language, translations, problems);
        let browser = home.clone().map(|home| {
            browser::Browser::begin(home, room.into(), std::sync::Arc::new(self.mods.clone()))
        });
        let co_op = view::CoOp {
            settings: net::Settings::open(home.as_ref(), problems),
            own_mods: self.mods.for_a_guest(),
        };
        printing::problems(problems);
        let wants_editor = std::rc::Rc::default();
        let terminal = Terminal {
            json: self.json,
            mods: self.mods.clone(),
            room: room.into(),
            watcher,
            wants_editor: std::rc::Rc::clone(&wants_editor),
        };
        let start_mode = match offer {
            Some(offer) => view::StartMode::From(offer),
            None if is_title => view::StartMode::Title,
            None if self.new => view::StartMode::Fresh,
            None => view::StartMode::Asking,
        };
        let mut session = match home {
            Some(home) => session::Session::begin_saving(&setup, home, room),
            None => session::Session::begin(&setup),
        };
        if is_title {
            session.try_out(setup.clone());
        }
        if let Some(joining) = joining {
            session.net.take_role(session::Role::Guest(joining.into()));
        }
        problems.note(view::play(
            (session, start_mode),
            co_op,
            preferences,
            browser,
            Box::new(terminal),
        ))?;
        if let Some(room) = wants_editor.take() {
            let opened = self.become_editor(room.as_deref());
            problems.note(
                opened.map_err(|error| Problem::error(format!("can't open the editor: {error}"))),
            )?;
        }
        Some(())
    }

    /// The room, and the save to go on from if one was asked for.
    #[cfg(feature = "view")]
    fn beginning(
        &self,
        home: Option<&library::Home>,
        problems: &mut Problems,
    ) -> Option<(PathBuf, Option<SaveFile>)> {
        if let Some(path) = self.load.clone() {
            let save = crate::arguments::mods::open_save(&path, problems)?;
            let room = self
                .room
                .clone()
                .unwrap_or_else(|| save.room.clone().into());
            return Some((
                room,
                Some(SaveFile {
                    save,
                    sort: SaveKind::Manual,
                    path,
                }),
            ));
        }
        let room = self.room.clone().unwrap_or(FIRST_ROOM.into());
        if !self.continues {
            return Some((room, None));
        }
        let latest =
            home.and_then(|home| Saves::of(home, &room).offers(problems).into_iter().next());
        let lack = Problem::error(format!("`{}` has no save to continue", room.display()));
        let latest =
            problems.note(latest.ok_or(lack.help("leave out `--continue` to start fresh")))?;
        Some((room, Some(latest)))
    }

    /// For a room that can't be started, as when one of its mods has been removed.
    #[cfg(feature = "view")]
    fn mention_saves(&self, home: Option<&library::Home>, room: &Path, problems: &mut Problems) {
        let has_saves = home.is_some_and(|home| {
            !Saves::of(home, room)
                .offers(&mut Problems::ignored())
                .is_empty()
        });
        if has_saves && !self.continues && self.load.is_none() {
            let help = "`--continue` loads the latest save, leaving out any missing mod";
            problems.push(Problem::warning("this room has saves").help(help));
        }
    }

    /// A process can open its display only once, so the editor is this program started afresh.
    #[cfg(feature = "view")]
    fn become_editor(&self, room: Option<&Path>) -> std::io::Result<()> {
        let mut editor = std::process::Command::new(std::env::current_exe()?);
        editor
            .arg("edit")
            .args(self.mods.arguments())
            .arg("--")
            .args(room);
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut editor));
        // Waiting for it would leave the game's dead window open.
        #[cfg(not(unix))]
        editor.spawn().map(drop)
    }

    #[cfg(not(feature = "view"))]
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        problems.note(Err::<_, Problem>(super::no_graphics()))
    }
}
