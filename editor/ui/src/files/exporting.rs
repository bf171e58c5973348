//! Exporting the room as a mod. It is done in the background, since a win has to be found to prove it.

use std::path::{Path, PathBuf};

use authoring::{Exported, Job};
use content::{Problem, Problems};
use playthrough::clock;

use crate::editor::Editor;

pub type Exporting = Job<Result<(PathBuf, Exported), Problems>>;

impl Editor {
    pub(crate) fn export(&mut self, file: &Path) {
        let (text, library) = (
            self.bench().document().contents().text(),
            self.bench().available_mods().library.clone(),
        );
        let (sandbox, won, file) = (
            self.sandbox.clone(),
            self.play_history.won.clone(),
            file.to_owned(),
        );
        let (path, home) = (self.room.path().map(Path::to_owned), self.home.clone());
        self.exporting = Some(Job::begin(move |progress| {
            let mut problems = Problems::default();
            let exported = authoring::export_room(
                (&text, path.as_deref(), won.as_ref()),
                &library,
                &sandbox,
                &file,
                progress,
                &mut problems,
            );
            let exported = exported.filter(|_| {
                problems
                    .note(library::sign_zip(&file, home.as_ref()))
                    .is_some()
            });
            exported.map(|exported| (file, exported)).ok_or(problems)
        }));
        self.show_notice("Exporting, and looking for a replay that wins the room…");
    }

    pub(crate) fn poll_export(&mut self) -> Result<(), Problem> {
        if self.is_asking() {
            return Ok(());
        }
        match Job::finished(&mut self.exporting)? {
            Some(Ok((file, Exported { room, proof }))) => {
                let done = format!(
                    "Exported {}. Once it is installed, the room is {room}",
                    file.display()
                );
                match proof {
                    Some(tick) => self.show_notice(format!(
                        "{done}, proven by a win in {}",
                        clock(tick.seconds())
                    )),
                    None => self.show_problem(
                        &Problem::warning(format!(
                            "{done}, with no proof, as the bot can't win it"
                        ))
                        .help("win it yourself from its start, and export again"),
                    ),
                }
            }
            Some(Err(problems)) => self.fail("The room is not exported", problems.iter()),
            None => {}
        }
        Ok(())
    }
}
