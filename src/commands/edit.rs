//! `nightfalls edit`

use std::path::PathBuf;

use content::Problems;

use crate::arguments::mods::Mods;

#[derive(clap::Args)]
pub struct Edit {
    /// A mod's folder; a room's file, which need not exist yet; or `mod:room` for a copy of it [default: a new room]
    #[arg(value_name = "DIR|ROOM")]
    room: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
}

impl Edit {
    #[cfg(feature = "view")]
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        use authoring::OpenRoom;
        use library::{Home, Library};

        let is_a_mod =
            |path: &&std::path::Path| path.is_dir() || path.ends_with(content::MANIFEST_FILE);
        let project = self.room.as_deref().filter(is_a_mod);
        let room = self.room.as_deref().filter(|_| project.is_none());
        if let Some(room) = room {
            crate::terminal::install_offer::offer_what_is_lacking(room, &self.mods)
        }
        let sandbox = problems.note(crate::arguments::mods::sandbox())?;
        let compiler = sandbox.clone();
        let watcher = self.mods.watch(None, move |mods, problems| {
            let available_mods = mods.available_mods(problems)?;
            available_mods.check(&compiler, problems);
            Some(available_mods)
        });
        let available_mods = self.mods.available_mods(problems)?;
        let is_new = |path: &std::path::Path| {
            let folder = std::path::absolute(path)
                .ok()
                .and_then(|path| path.parent().map(std::path::Path::is_dir));
            Library::names_a_file(path) && !path.exists() && folder == Some(true)
        };
        let opened = match room {
            Some(name) if !is_new(name) => OpenRoom::open(name, available_mods),
            path => OpenRoom::new(path, available_mods),
        };
        let room = opened.map_err(|found| problems.extend(found)).ok()?;
        let home = Home::find();
        let preferences = view::stage::Preferences::open(home.as_ref(), problems);
        let mut editor = editor::Editor::new(room, sandbox, home, problems);
        editor.follow(watcher);
        if let Some(folder) = project {
            problems.note(editor.open_mod(folder))?;
        }
        crate::terminal::printing::problems(problems);
        problems.note(editor_window::edit(editor, preferences))
    }

    #[cfg(not(feature = "view"))]
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        problems.note(Err(super::no_graphics()))
    }
}
