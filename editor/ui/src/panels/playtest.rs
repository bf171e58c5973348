//! The bot playing the room many times in the background, and what it found.

use std::path::Path;

use authoring::{Job, Revision};
use bot::playtest;
use bot::playtest::{Findings, GroupFindings, Plan, percent};
use content::{Choice, Problem, Problems, Skill, printable};
use egui::{ComboBox, DragValue, Grid, Ui};

use super::Panel;
use super::PanelState;
use crate::commands::Command;
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::{theme, widgets};
use crate::viewport::{Lens, deaths};

pub struct Playtest {
    runs: u64,
    /// `None` for each skill.
    bot: Option<Skill>,
    minutes: f32,
    /// The choices of the setting that is varied, if one is.
    by: Vec<Choice>,
    job: Option<Job<(Result<Findings, Problem>, Revision)>>,
    /// The latest findings, and the revision of the room that they are of.
    findings: Option<(Findings, Revision)>,
}

impl Default for Playtest {
    fn default() -> Self {
        Self {
            runs: 300,
            bot: Some(Skill::Fair),
            minutes: 5.0,
            by: Vec::new(),
            job: None,
            findings: None,
        }
    }
}

impl Playtest {
    pub fn command_label(&self) -> &'static str {
        if self.job.is_some() {
            "Cancel the playtest"
        } else {
            "Playtest"
        }
    }
}

impl Editor {
    /// Begins one, or cancels the one that is running.
    pub(crate) fn playtest(&mut self) {
        if self.panels.playtest.job.take().is_some() {
            return;
        }
        let Some(setup) = self.playable(None) else {
            return;
        };
        let (revision, state) = (self.bench().revision(), &mut self.panels.playtest);
        let plan = Plan {
            runs: state.runs,
            seed: 0,
            seconds: Some(state.minutes * 60.0),
            bots: state.bot.map_or(Skill::ALL.into(), |bot| vec![bot]),
            by: Vec::from_iter((!state.by.is_empty()).then(|| state.by.clone())),
            // One core is left for the editor.
            threads: std::thread::available_parallelism()
                .map_or(1, |cores| (cores.get() - 1).max(1)),
        };
        state.job = Some(Job::begin(move |progress| {
            let mut problems = Problems::default();
            (
                plan.play(&setup, None, progress, &mut problems)
                    .ok_or_else(|| problems.first()),
                revision,
            )
        }));
        self.bring_forward(Panel::Playtest);
    }

    pub(crate) fn write_report(&mut self, path: &Path) {
        let Some((findings, _)) = &self.panels.playtest.findings else {
            return;
        };
        match content::write_file(
            path,
            playtest::page(findings, &[self.room.file_name()]).as_bytes(),
        ) {
            Ok(()) => self.show_notice(format!("Wrote {}", path.display())),
            Err(error) => self.fail(
                "The report is not written",
                [&Problem::error(format!(
                    "can't write `{}`: {error}",
                    path.display()
                ))],
            ),
        }
    }

    /// For each setting of the room's mods that has a list of choices, those choices.
    fn variable_settings(&self) -> Vec<Vec<Choice>> {
        let setup = self
            .reviewer
            .latest()
            .and_then(|review| review.setup.as_deref());
        let mods = setup.iter().flat_map(|setup| {
            setup
                .origin
                .mods
                .iter()
                .filter_map(|stamp| Some((&stamp.id, setup.catalogue.settings(&stamp.id)?)))
        });
        let lists = mods.flat_map(|(id, settings)| {
            settings.declared.keys().filter_map(move |name| {
                let values = settings.values_of(id, name).ok()??;
                values
                    .iter()
                    .map(|value| format!("{id}:{name}={value}").parse().ok())
                    .collect()
            })
        });
        lists.collect()
    }
}

impl PanelState for Playtest {
    const SCROLLS: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let variable = editor.variable_settings();
        Grid::new("playtest")
            .num_columns(2)
            .show(ui, |ui| options(self, &variable, ui));
        ui.horizontal(|ui| {
            menus::labelled_button(editor, ui, Command::Playtest, self.command_label());
            if let Some(job) = &self.job {
                ui.add(widgets::bar(job.progress()));
            }
        });
        let Some((findings, revision)) = &self.findings else {
            ui.weak("The bot plays the room as it is now, while you go on editing. Its deaths are then painted on the floor.");
            return;
        };
        if *revision != editor.bench().revision() {
            ui.colored_label(theme::WARNING, "The room or its mods have changed since.");
        }
        for group in findings.groups.iter() {
            results(group, ui);
        }
        ui.separator();
        ui.horizontal(|ui| {
            if ui.button("Save the report…").clicked() {
                editor.choose_report();
            }
            if ui.button("Clear").clicked() {
                self.findings = None;
            }
        });
    }

    fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    fn poll(&mut self) -> Result<Option<String>, Problem> {
        let Some((findings, revision)) = Job::finished(&mut self.job)? else {
            return Ok(None);
        };
        let figures = &self.findings.insert((findings?, revision)).0.figures;
        Ok(Some(format!(
            "The bot won {} of {} runs, and died {} times",
            figures.wins, figures.runs, figures.deaths
        )))
    }

    fn paint(&self, painter: &egui::Painter, lens: &Lens) {
        if let Some((findings, _)) = &self.findings {
            deaths::paint(&findings.figures, painter, lens);
        }
    }
}

fn options(state: &mut Playtest, variable: &[Vec<Choice>], ui: &mut Ui) {
    let mut row = |name: &str, widget: &mut dyn FnMut(&mut Ui) -> egui::Response| {
        ui.label(name);
        widgets::name(&widget(ui), name);
        ui.end_row();
    };
    row("Runs", &mut |ui| {
        ui.add(DragValue::new(&mut state.runs).range(1..=100_000))
    });
    row("Give up after", &mut |ui| {
        ui.add(
            DragValue::new(&mut state.minutes)
                .range(0.1..=60.0)
                .speed(0.1)
                .suffix(" min"),
        )
    });
    let skill = |bot: Option<Skill>| bot.map_or("each skill".into(), |bot| bot.to_string());
    row("Bot", &mut |ui| {
        let list = ComboBox::from_id_salt("bot").selected_text(skill(state.bot));
        let all = Skill::ALL.map(Some).into_iter().chain([None]);
        list.show_ui(ui, |ui| {
            for bot in all {
                _ = ui.selectable_value(&mut state.bot, bot, skill(bot));
            }
        })
        .response
    });
    let setting = |choices: &[Choice]| {
        choices
            .first()
            .map_or("no setting".into(), |choice| printable(&choice.setting()))
    };
    if !variable.is_empty() || !state.by.is_empty() {
        row("Vary", &mut |ui| {
            let list = ComboBox::from_id_salt("by").selected_text(setting(&state.by));
            let all = std::iter::once(Vec::new()).chain(variable.iter().cloned());
            list.show_ui(ui, |ui| {
                for choices in all {
                    _ = ui.selectable_value(&mut state.by, choices.clone(), setting(&choices))
                }
            })
            .response
        });
    }
}

fn results(group: &GroupFindings, ui: &mut Ui) {
    let figures = &group.figures;
    ui.separator();
    ui.colored_label(
        theme::ACCENT,
        printable(&format!("{}: {} runs", group.label(), figures.runs)),
    );
    let mut row = |name: &str, value: String, note: String| {
        ui.horizontal_wrapped(|ui| {
            ui.strong(format!("{name}: {value}"));
            ui.weak(note);
        });
    };
    for (name, value, note) in figures.rows() {
        row(name, value, note);
    }
    for source in &figures.damage {
        row(
            &printable(&source.source),
            percent(source.share.0),
            format!("{} to die", source.lethality()),
        );
    }
    for count in &figures.stuck {
        ui.colored_label(theme::WARNING, printable(&count.to_string()));
    }
    for trouble in &figures.faults {
        ui.colored_label(
            theme::ERROR,
            printable(&format!("In {} runs, {}", trouble.runs, trouble.fault)),
        );
    }
}
