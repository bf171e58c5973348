//! `nightfalls edit`

use std::path::PathBuf;

use content::Problems;

use crate::loading::Mods;

#[derive(clap::Args)]
pub struct Edit {
    /// A room's file, which need not exist yet, or `mod:room` for a copy of it [default: a new room]
    room: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
}

impl Edit {
    #[cfg(feature = "view")]
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        use authoring::OpenRoom;
        use library::{Home, Library};

        self.room
            .iter()
            .for_each(|room| crate::offering::offer_what_is_lacking(room, &self.mods));
        let sandbox = problems.note(crate::loading::sandbox())?;
        let compiler = sandbox.clone();
        let watcher = self.mods.watch(None, move |mods, problems| {
            mods.stock(problems)
                .inspect(|stock| stock.check(&compiler, problems))
        });
        let stock = self.mods.stock(problems)?;
        let is_new = |path: &std::path::Path| {
            let folder = std::path::absolute(path)
                .ok()
                .and_then(|path| path.parent().map(std::path::Path::is_dir));
            Library::names_a_file(path) && !path.exists() && folder == Some(true)
        };
        let opened = match self.room.as_deref() {
            Some(name) if !is_new(name) => OpenRoom::open(name, stock),
            path => OpenRoom::new(path, stock),
        };
        let room = opened.map_err(|found| problems.extend(found)).ok()?;
        let home = Home::find();
        let preferences = view::stage::Preferences::open(home.as_ref(), problems);
        let mut editor = editor::Editor::new(room, sandbox, home, problems);
        editor.follow(watcher);
        crate::printing::problems(problems);
        problems.note(editor::edit(editor, preferences))
    }

    #[cfg(not(feature = "view"))]
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        problems.note(Err(super::no_graphics()))
    }
}
