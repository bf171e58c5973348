//! The bot playing the room many times in the background, and what it found.

use std::path::Path;

use authoring::{Job, Revision};
use content::{Choice, Problem, Problems, Skill, printable};
use egui::{ComboBox, DragValue, Grid, Ui};
use playthrough::playtest::{self, Findings, GroupFindings, Plan, percent};

use super::Panel;
use crate::commands::Command;
use crate::editor::Editor;
use crate::{menus, theme, widgets};

pub struct Playtest {
    runs: u64,
    /// `None` for each skill.
    bot: Option<Skill>,
    minutes: f32,
    /// The choices of the setting that is varied, if one is.
    by: Vec<Choice>,
    pub job: Option<Job<(Result<Findings, Problem>, Revision)>>,
    /// And the revision of the room that they are of.
    pub findings: Option<(Findings, Revision)>,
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
        state.job = Some(Job::begin(move |headway| {
            let mut problems = Problems::default();
            (
                plan.play(&setup, None, headway, &mut problems)
                    .ok_or_else(|| problems.first()),
                revision,
            )
        }));
        self.bring_forward(Panel::Playtest);
    }

    pub(crate) fn hear_of_playtest(&mut self) -> Result<(), Problem> {
        match Job::finished(&mut self.panels.playtest.job)? {
            Some((Ok(findings), revision)) => {
                let figures = &findings.figures;
                self.say(format!(
                    "The bot won {} of {} runs, and died {} times",
                    figures.wins, figures.runs, figures.deaths
                ));
                self.panels.playtest.findings = Some((findings, revision));
            }
            Some((Err(problem), _)) => self.tell(&problem),
            None => {}
        }
        Ok(())
    }

    pub(crate) fn write_report(&mut self, path: &Path) {
        let Some((findings, _)) = &self.panels.playtest.findings else {
            return;
        };
        match content::write_file(
            path,
            playtest::page(findings, &[self.room.file_name()]).as_bytes(),
        ) {
            Ok(()) => self.say(format!("Wrote {}", path.display())),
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

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let (variable, state) = (editor.variable_settings(), &mut editor.panels.playtest);
    Grid::new("playtest")
        .num_columns(2)
        .show(ui, |ui| options(state, &variable, ui));
    ui.horizontal(|ui| {
        menus::button(editor, ui, Command::Playtest);
        editor
            .panels
            .playtest
            .job
            .as_ref()
            .inspect(|job| _ = ui.add(widgets::bar(job.headway())));
    });
    let Some((findings, revision)) = &editor.panels.playtest.findings else {
        ui.weak("The bot plays the room as it is now, while you go on editing. Its deaths are then painted on the floor.");
        return;
    };
    if *revision != editor.bench().revision() {
        ui.colored_label(theme::WARNING, "The room or its mods have changed since.");
    }
    findings.groups.iter().for_each(|group| results(group, ui));
    ui.separator();
    ui.horizontal(|ui| {
        if ui.button("Save the report…").clicked() {
            editor.choose_report();
        }
        if ui.button("Clear").clicked() {
            editor.panels.playtest.findings = None;
        }
    });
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
            all.for_each(|bot| _ = ui.selectable_value(&mut state.bot, bot, skill(bot)))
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
                all.for_each(|choices| {
                    _ = ui.selectable_value(&mut state.by, choices.clone(), setting(&choices))
                })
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
    figures
        .rows()
        .into_iter()
        .for_each(|(name, value, note)| row(name, value, note));
    for source in &figures.damage {
        row(
            &printable(&source.source),
            percent(source.share.0),
            format!("{} to die", source.lethality()),
        );
    }
    for trouble in &figures.faults {
        ui.colored_label(
            theme::ERROR,
            printable(&format!("In {} runs, {}", trouble.runs, trouble.fault)),
        );
    }
}
