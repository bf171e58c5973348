//! Playing the room inside the viewport. The document and the editor's camera are never touched,
//! so stopping has nothing to put back.

use authoring::Target;
use content::Problem;
use glam::Vec3;
use playthrough::Playthrough;
use sim::{Input, ObjectId};

use crate::editor::Editor;
use crate::panels::Panel;

pub struct Trial {
    pub playthrough: Playthrough,
    pub paused: bool,
    /// The object that the Live panel shows.
    pub watched: Option<ObjectId>,
    /// Differs for each trial of a sitting.
    pub number: u64,
}

impl Trial {
    /// One tick, with no one at the keys.
    pub fn step(&mut self) {
        self.paused = true;
        let gaze = self.playthrough.world().players[0].gaze;
        self.playthrough.step(&[Input::idle(gaze)]);
    }
}

impl Editor {
    /// From the room's start, or from `here`, facing the way the camera does.
    pub(crate) fn play(&mut self, here: Option<Vec3>) {
        self.room.bench.commit();
        let mut setup = match self
            .reviewer
            .setup(&self.room.bench, &self.room.file_name())
        {
            Ok(setup) => setup,
            Err(problem) => {
                self.bring_forward(Panel::Problems);
                return self.tell(&Problem::error(format!(
                    "the room can't be played: {}",
                    problem.message
                )));
            }
        };
        if let Some(at) = here {
            setup.layout.begin_at(at, self.viewport.camera.yaw);
        }
        self.trials += 1;
        let playthrough = Playthrough::begin(&setup, 0, 1);
        let names: Vec<_> = self
            .room
            .bench
            .selection()
            .into_iter()
            .take(1)
            .map(|target: Target| self.room.bench.document().name(target))
            .collect();
        let world = playthrough.world();
        let selected = world.objects.iter().find(|object| {
            object.life.is_some() && names.iter().any(|name| **name == *object.name)
        });
        self.trial = Some(Trial {
            watched: selected.map(|object| object.id),
            playthrough,
            paused: false,
            number: self.trials,
        });
        self.notice = None;
        self.bring_forward(Panel::Viewport);
        self.bring_forward(Panel::Live);
    }

    pub(crate) fn stop(&mut self) {
        if self.trial.take().is_some() {
            self.bring_forward(Panel::Inspector);
            self.bring_forward(Panel::Viewport);
        }
    }
}
