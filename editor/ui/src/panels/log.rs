//! What mods printed and how they failed in the latest play, or what testing and packing found. A click goes to the line.

use std::collections::VecDeque;

use authoring::{Item, luau};
use content::{Problem, Severity, printable};
use egui::{RichText, ScrollArea, Ui};
use playthrough::Playthrough;

use super::PanelState;
use crate::code::Mark;
use crate::editor::Editor;
use crate::project::{Jump, OpenMod};
use crate::style::theme;

/// Older ones are dropped.
const MOST_ENTRIES: usize = 2_000;

#[derive(Default)]
pub struct Log {
    entries: VecDeque<Entry>,
    /// The number of the latest line of the play that is followed, and how many faults it had.
    heard: (u64, usize),
}

struct Entry {
    severity: Option<Severity>,
    text: String,
    problem: Option<Problem>,
}

impl Entry {
    /// The project's file that it is about, and the line.
    fn place(&self, open: &OpenMod) -> Option<(String, usize)> {
        let marked = self
            .problem
            .as_ref()
            .and_then(|problem| open.project.place_of(problem));
        let package = open.loaded.package.as_ref()?;
        let is_own = || {
            self.text.starts_with(&format!("[{} ", package.manifest.id))
                || self.text.contains(&format!("`{}`", package.manifest.id))
        };
        marked
            .map(|(path, line, _)| (path, line))
            .or_else(|| luau::line_of(&self.text, package).filter(|_| is_own()))
    }
}

impl Log {
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    fn push(&mut self, entry: Entry) {
        if self.entries.len() == MOST_ENTRIES {
            self.entries.pop_front();
        }
        self.entries.push_back(entry);
    }

    pub fn say(&mut self, severity: Option<Severity>, text: String) {
        self.push(Entry {
            severity,
            text: printable(&text),
            problem: None,
        });
    }

    pub fn tell_of(&mut self, problem: &Problem) {
        self.push(Entry {
            severity: Some(problem.severity),
            text: problem.sentence(),
            problem: Some(problem.clone()),
        });
    }

    /// Takes in what is new in a run, and says whether a mod has failed.
    pub fn follow(&mut self, run: &Playthrough) -> bool {
        for line in run.monitor().lines_after(self.heard.0) {
            self.heard.0 = line.number;
            self.say(None, line.to_string());
        }
        let faults = &run.world().mods.faults;
        let new = faults
            .get(std::mem::replace(&mut self.heard.1, faults.len())..)
            .unwrap_or_default();
        new.iter()
            .for_each(|fault| self.say(Some(Severity::Error), fault.to_string()));
        !new.is_empty()
    }

    /// Those of its failures that are at lines of the script at `path`, and that the mod's latest edit hasn't outdated.
    pub fn marks_in<'a>(
        &'a self,
        path: &'a str,
        open: &'a OpenMod,
    ) -> impl Iterator<Item = Mark> + 'a {
        let failures = self
            .entries
            .iter()
            .filter(|entry| entry.severity == Some(Severity::Error) && entry.problem.is_none());
        failures.filter_map(move |entry| {
            Some((
                entry.place(open).filter(|(own, _)| own == path)?.1,
                Severity::Error,
                entry.text.clone(),
            ))
        })
    }

    /// The mods have been edited, so no failure so far need be theirs now.
    pub fn outdate(&mut self) {
        for entry in self
            .entries
            .iter_mut()
            .filter(|entry| entry.problem.is_none())
        {
            entry.severity = entry.severity.map(|_| Severity::Warning);
        }
    }
}

#[derive(Default)]
pub struct LogPanel;

impl PanelState for LogPanel {
    const WORKS_IN_PLAY: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let (entries, mut wanted) = (&editor.log.entries, None);
        if entries.is_empty() {
            ui.weak("What scripts print in play, and what tests find, is listed here.");
        }
        let folder = editor.open_mod.as_ref().map(|open| {
            format!(
                "{}{}",
                open.project.folder().display(),
                std::path::MAIN_SEPARATOR
            )
        });
        super::list(
            ui,
            ScrollArea::vertical().stick_to_bottom(true),
            entries.len(),
            |ui, index| {
                let Entry { severity, text, .. } = &entries[index];
                let text = folder
                    .as_ref()
                    .map_or(text.clone(), |folder| text.replace(folder, ""));
                if super::label(
                    ui,
                    false,
                    RichText::new(&text)
                        .color(severity.map_or(ui.visuals().text_color(), theme::of)),
                )
                .on_hover_text(text)
                .clicked()
                {
                    wanted = editor
                        .open_mod
                        .as_ref()
                        .and_then(|open| entries[index].place(open));
                }
            },
        );
        if let Some((path, line)) = wanted {
            editor.show_item(Item::at(&path), Some(Jump::Line(line)));
        }
    }
}
