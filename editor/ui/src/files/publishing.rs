//! Sending the open mod, or else the open room, to a hub. It is done in the background.

use std::path::{Path, PathBuf};

use authoring::Job;
use content::{Problem, Problems};
use egui::{TextEdit, Ui};
use library::{Author, Home, HubClient, unwritable};
use playthrough::Progress;

use crate::editor::Editor;
use crate::prompts::{Prompt, choose};
use crate::style::{theme, widgets};

/// What to tell the author, and the file of their key if that is new.
pub type Publishing = Job<(Result<String, Problems>, Option<PathBuf>)>;

/// Writes the zip at a path.
type Packer = Box<dyn FnOnce(&Path, &Progress, &mut Problems) -> Option<()> + Send>;

pub struct PublishForm {
    hub: String,
    name: String,
    refusal: Option<Problem>,
}

impl PublishForm {
    /// `Some` once it has been answered.
    pub fn ask(&mut self, editor: &mut Editor, ui: &mut Ui) -> Option<()> {
        let (heading, about) = match editor.open_mod {
            Some(_) => (
                "Publish the mod",
                "It is checked, packed, signed with your key and uploaded. A version that is published can't be changed, so raise the version in the manifest for each update.",
            ),
            None => (
                "Publish the room",
                "It becomes a mod that is named after its file, and is signed with your key and uploaded. Publishing it again raises its version.",
            ),
        };
        ui.heading(heading);
        ui.label(about);
        match editor.play_history.won {
            Some(_) => ui.label("Your last win goes with it as the time to beat, if that run still wins."),
            None => ui.colored_label(theme::WARNING, "You haven't won it in the editor yet. To set the time to beat, first play it with F5 and win."),
        };
        egui::Grid::new("publish").show(ui, |ui| {
            for (label, text, hint) in [
                ("Hub", &mut self.hub, "Its address"),
                (
                    "Your name",
                    &mut self.name,
                    "Shown if the mod lists no authors",
                ),
            ] {
                ui.label(label);
                let field = ui.add_sized([320.0, 20.0], TextEdit::singleline(text).hint_text(hint));
                widgets::name(&field, &format!("Set {}", label.to_lowercase()));
                if ui.memory(|memory| memory.focused().is_none()) && label == "Hub" {
                    field.request_focus();
                }
                ui.end_row();
            }
        });
        if let Some(problem) = &self.refusal {
            ui.colored_label(theme::ERROR, problem.sentence());
        }
        match choose(ui, &["Upload", "Cancel"])? {
            0 => editor
                .publish(&self.hub, &self.name)
                .map_err(|problem| self.refusal = Some(problem))
                .ok(),
            _ => Some(()),
        }
    }
}

impl Editor {
    pub(crate) fn ask_to_publish(&mut self) {
        let author = self.home.as_ref().and_then(|home| Author::find(home).ok()?);
        let name = author
            .map(|author| author.name().to_owned())
            .unwrap_or_default();
        self.prompt = Some(Prompt::Publish(PublishForm {
            hub: self.preferences.hub.clone(),
            name,
            refusal: None,
        }));
    }

    /// The name of the zip, and what writes it.
    fn packer(&mut self) -> Result<(PathBuf, Packer), Problem> {
        let (won, sandbox) = (self.play_history.won.clone(), self.sandbox.clone());
        if self.open_mod.is_some() {
            self.save_first(true)?;
        }
        if let Some(open) = &self.open_mod {
            let verifier = open.project.verifier(&open.others, &sandbox);
            let pack: Packer = Box::new(move |zip, progress, problems| {
                verifier.pack_with_proof(won.as_ref(), zip, progress, problems)
            });
            // No id has a space, so this is no room's zip.
            return Ok(("last mod.zip".into(), pack));
        }
        let path = self
            .room
            .path()
            .map(Path::to_owned)
            .ok_or_else(|| Problem::error("the room has no name yet").help("save it first"))?;
        let (text, library) = (
            self.bench().document().contents().text(),
            self.bench().available_mods().library.clone(),
        );
        let name = Path::new(path.file_name().unwrap_or_default()).with_extension("zip");
        let export: Packer = Box::new(move |zip, progress, problems| {
            authoring::export_room(
                (&text, Some(&path), won.as_ref()),
                &library,
                &sandbox,
                zip,
                progress,
                problems,
            )
            .map(drop)
        });
        Ok((name, export))
    }

    fn publish(&mut self, address: &str, name: &str) -> Result<(), Problem> {
        let home: Home = self.home.clone().ok_or_else(|| {
            Problem::error("there is no home folder to keep your key in")
                .help("set NIGHTFALLS_HOME")
        })?;
        let (hub, name) = (
            HubClient::at(address)?,
            Author::check_name(name)?.to_owned(),
        );
        let ((zip, pack), folder) = (self.packer()?, home.data.join("published"));
        std::fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, error))?;
        self.preferences.hub = address.trim().into();
        self.show_notice(format!("Checking it, and sending it to {hub}…"));
        self.publishing = Some(Job::begin(move |progress| {
            let (zip, mut problems, mut new_key) = (folder.join(zip), Problems::default(), None);
            let said = pack(&zip, progress, &mut problems).and_then(|()| {
                let (author, is_new) = problems.note(Author::find_or_make(&home, Some(&name)))?;
                new_key = is_new.then(|| home.author());
                problems.note(authoring::publish_zip(&zip, &hub, &author))
            });
            (said.ok_or(problems), new_key)
        }));
        Ok(())
    }

    pub(crate) fn poll_publishing(&mut self) -> Result<(), Problem> {
        if self.is_asking() {
            return Ok(());
        }
        let Some((said, new_key)) = Job::finished(&mut self.publishing)? else {
            return Ok(());
        };
        let advice = new_key.map(|file| format!("You now have a key, and only it can update what you publish. Keep a copy of {} somewhere safe, and show it to no one.", file.display()));
        match said {
            Ok(said) => {
                self.show_notice(&said);
                self.prompt = Some(Prompt::Published(
                    [said].into_iter().chain(advice).collect(),
                ));
            }
            Err(problems) => {
                advice
                    .into_iter()
                    .for_each(|advice| self.log.say(None, advice));
                self.show_problem(&Problem::error("it is not published"));
                self.fail(
                    "It is not published",
                    problems
                        .iter()
                        .filter(|problem| problem.severity == content::Severity::Error),
                );
            }
        }
        Ok(())
    }
}
