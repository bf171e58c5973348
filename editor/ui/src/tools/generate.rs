//! A mod's generator in hand: it is run in the background for each change, and what it makes is shown until it is placed.

use std::sync::Arc;

use authoring::{Generation, Job, Revision, figure_of};
use content::{ModId, Placement, Problem, Props};
use egui::{Key, Response, Ui};
use glam::Vec3;

use super::{Flow, Mode, Tool};
use crate::editor::Editor;
use crate::panels::Panel;

pub struct Generating {
    /// Its key in its mod's file.
    id: String,
    pub wanted: Generation,
    /// What the latest run was, or is being, made from.
    run_for: Option<(Props, Vec3, u64, Revision)>,
    job: Option<Job<Result<Vec<Placement>, Problem>>>,
    pub made: Result<Vec<Placement>, Problem>,
}

impl Generating {
    pub fn is_busy(&self) -> bool {
        let Generation {
            options,
            origin,
            seed,
            ..
        } = &self.wanted;
        self.job.is_some()
            || self
                .run_for
                .as_ref()
                .is_none_or(|run| (&run.0, &run.1, &run.2) != (options, origin, seed))
    }

    pub fn is_ready(&self) -> bool {
        !self.is_busy() && self.made.as_ref().is_ok_and(|all| !all.is_empty())
    }
}

#[derive(Default)]
pub struct Generate;

impl Tool for Generate {
    /// It is taken up in the Tools menu.
    fn modes(&self) -> &'static [Mode] {
        &[]
    }

    fn hint(&self) -> &'static str {
        "Click to move what the generator makes · Enter places it · Esc puts it down"
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, has_keys: bool) -> Flow {
        let (floor, step, catalogue) = (
            editor.viewport.pointed_floor(editor.bench(), 0.0),
            editor.grid_step(),
            editor.bench().available_mods().catalogue.clone(),
        );
        let Some(generating) = &mut editor.generating else {
            return Flow::PutDown;
        };
        if let Some(at) = floor.filter(|_| response.clicked()) {
            generating.wanted.origin = ((at / step).round() * step).with_y(at.y);
        }
        editor.viewport.ghosts.extend(
            generating
                .made
                .iter()
                .flatten()
                .map(|placed| figure_of(placed, &catalogue)),
        );
        if has_keys && generating.is_ready() && ui.input(|input| input.key_pressed(Key::Enter)) {
            editor.place_generated();
        }
        Flow::Keep
    }
}

impl Editor {
    pub(crate) fn take_up_generator(&mut self, owner: &ModId, id: &str) {
        self.load_mod_now();
        let Some(package) = self
            .bench()
            .available_mods()
            .library
            .package(owner)
            .cloned()
        else {
            return;
        };
        let Some(generator) = package.generators.get(id).cloned() else {
            return;
        };
        let origin = self.viewport.camera.focus.round().with_y(0.0);
        let wanted = Generation {
            package,
            options: generator.defaults.clone(),
            generator,
            origin,
            seed: 0,
        };
        self.generating = Some(Generating {
            id: id.into(),
            wanted,
            run_for: None,
            job: None,
            made: Ok(Vec::new()),
        });
        self.tools.take_up_as(|_: &mut Generate| {});
        self.bring_forward(Panel::Viewport);
        self.bring_forward(Panel::Generator);
    }

    pub(crate) fn place_generated(&mut self) {
        if let Some(Generating {
            wanted,
            made: Ok(all),
            ..
        }) = self.generating.take()
        {
            self.edit_and_select(&format!("Generate {}", wanted.generator.name), |draft| {
                draft.place_all(&all)
            });
            self.bring_forward(Panel::Inspector);
        }
    }

    /// Once in each frame.
    pub(crate) fn follow_generator(&mut self) -> Result<(), Problem> {
        self.generating
            .take_if(|_| self.tools.held_as::<Generate>().is_none());
        let (Some(generating), bench) = (&mut self.generating, &self.room.bench) else {
            return Ok(());
        };
        if let Some(made) = Job::finished(&mut generating.job)? {
            generating.made = made;
        }
        let (wanted, mods) = (&mut generating.wanted, bench.available_mods());
        // Its mod may have been edited meanwhile.
        if let Some(package) = mods
            .library
            .package(&wanted.package.manifest.id)
            .filter(|package| !Arc::ptr_eq(package, &wanted.package))
            && let Some(generator) = package.generators.get(&generating.id)
        {
            let chosen = std::mem::replace(&mut wanted.options, generator.defaults.clone());
            for (name, value) in chosen.iter().filter(|(name, value)| {
                generator
                    .options
                    .get(*name)
                    .is_some_and(|option| option.allows(value))
            }) {
                wanted.options.set(name, value.clone());
            }
            (wanted.package, wanted.generator) = (package.clone(), generator.clone());
        }
        let key = Some((
            wanted.options.clone(),
            wanted.origin,
            wanted.seed,
            bench.revision(),
        ));
        if generating.job.is_none() && generating.run_for != key {
            let (wanted, room, mods, sandbox) = (
                wanted.clone(),
                bench.document().contents().clone(),
                mods.clone(),
                self.sandbox.clone(),
            );
            (generating.run_for, generating.job) = (
                key,
                Some(Job::begin(move |_| wanted.run(&room, &mods, &sandbox))),
            );
        }
        Ok(())
    }
}
