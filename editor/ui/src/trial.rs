//! Playing the room inside the viewport. The document and the editor's camera are never touched,
//! so stopping has nothing to put back.

use content::Problem;
use glam::Vec3;
use playthrough::Playthrough;
use sim::{Input, Object, ObjectId, World};

use crate::editor::Editor;
use crate::panels::Panel;

pub struct Trial {
    pub playthrough: Playthrough,
    pub paused: bool,
    /// The object that the Live panel shows.
    pub watched: Option<ObjectId>,
    /// Differs for each trial of a sitting.
    pub number: u64,
    /// Whether it has paused for the fault of the players' own mod.
    has_offered: bool,
    /// The panel that the Live panel came in front of.
    covered: Option<Panel>,
}

/// The bodies that the Live panel can be asked to show. It always shows the player's.
pub fn watchable(world: &World) -> impl Iterator<Item = &Object> {
    world
        .objects
        .iter()
        .filter(|object| object.life.is_some() && !world.is_player(object.id))
}

impl Trial {
    /// One tick, with no one at the keys.
    pub fn step(&mut self) {
        self.paused = true;
        let gaze = self.playthrough.world().players[0].input.gaze;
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
            std::sync::Arc::make_mut(&mut setup.layout).begin_at(at, self.viewport.camera.yaw);
        }
        self.trials += 1;
        let playthrough = Playthrough::begin(&setup, 0, 1);
        let (bench, world) = (self.bench(), playthrough.world());
        let name = bench
            .selected()
            .first()
            .map(|target| bench.document().name(*target));
        let selected = watchable(world).find(|body| name.as_deref() == Some(&body.name));
        self.trial = Some(Trial {
            watched: selected.map(|object| object.id),
            playthrough,
            paused: false,
            has_offered: false,
            number: self.trials,
            covered: self.dock.find_tab(&Panel::Live).and_then(|path| {
                let leaf = self.dock.leaf(path.node_path()).ok()?;
                leaf.tabs.get(leaf.active.0).copied()
            }),
        });
        self.notice = None;
        self.bring_forward(Panel::Viewport);
        self.bring_forward(Panel::Live);
    }

    /// Pauses when the players' own mod is stopped. The Live panel offers the last checkpoint.
    pub(crate) fn watch_trial(&mut self) {
        let Some(trial) = &mut self.trial else { return };
        let has_failed = trial.playthrough.owners_fault().is_some();
        if !std::mem::replace(&mut trial.has_offered, has_failed) && has_failed {
            trial.paused = true;
            self.bring_forward(Panel::Live);
        }
    }

    pub(crate) fn stop(&mut self) {
        if let Some(trial) = self.trial.take() {
            trial
                .covered
                .into_iter()
                .for_each(|panel| self.bring_forward(panel));
            self.bring_forward(Panel::Viewport);
        }
    }
}
