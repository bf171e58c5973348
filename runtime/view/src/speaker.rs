//! What the player hears, played through the machine's usual output.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};
use std::time::Instant;

use bevy::prelude::*;
use content::{Catalogue, Problem, Problems, Task};
use forge::{Forge, Samples};
use kira::DefaultBackend;
use mixer::{Bank, Listener, Output};

use crate::graphics::CacheFolder;
use crate::settings::Preferences;
use crate::showing::{Showing, Step};

/// Missing sounds that are complained of. A mod can make up names without end.
const MOST_MISSED: usize = 100;

static BEGAN: LazyLock<Instant> = LazyLock::new(Instant::now);

pub fn plugin(app: &mut App) {
    // With no sound card, ALSA would otherwise print eight lines at every try. This holds for the
    // main thread, which is the speaker's.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    let CacheFolder(cache) = app.world().resource::<CacheFolder>().clone();
    app.insert_non_send(Speaker { cache, ..default() })
        .add_systems(Update, listen.in_set(Step::Decorate));
}

#[derive(Default)]
pub struct Speaker {
    /// Opened for the first sound, so that a silent game needs no device.
    output: Output<DefaultBackend>,
    listener: Listener,
    cache: Option<PathBuf>,
    /// The latest to have been built, or to be building.
    catalogue: Arc<Catalogue>,
    building: Option<Task<(Bank, Problems)>>,
    /// It goes on playing while the next is built.
    bank: Option<Bank>,
    missed: BTreeSet<String>,
    complaints: Vec<Problem>,
}

fn listen(showing: Res<Showing>, preferences: Res<Preferences>, mut speaker: NonSendMut<Speaker>) {
    let speaker = &mut *speaker;
    if showing.now.subject.is_some() {
        speaker.load_bank(&showing.catalogue);
    }
    if speaker.bank.is_none() {
        return;
    }
    let heard = speaker.listener.listen(&showing.now, &showing.catalogue);
    for id in heard
        .sounds()
        .filter(|id| showing.catalogue.sound(id).is_none())
    {
        if speaker.missed.len() < MOST_MISSED && speaker.missed.insert(id.clone()) {
            speaker.complaints.push(content::missing_sound(id));
        }
    }
    if !heard.is_silent() {
        speaker.open();
    }
    if let (Some(mixer), Some(bank)) = (speaker.output.mixer(BEGAN.elapsed()), &speaker.bank) {
        mixer.play(&heard, bank, preferences.settings().volumes);
    }
}

impl Speaker {
    /// What has gone wrong since this was last asked. Each thing is said once.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.complaints)
    }

    /// As [`mixer::Mixer::audition`].
    pub fn audition(&mut self, samples: Option<&Samples>, is_loop: bool) {
        if samples.is_some() {
            self.open();
        }
        if let Some(mixer) = self.output.mixer(BEGAN.elapsed()) {
            mixer.audition(samples, is_loop);
        }
    }

    fn open(&mut self) {
        if let Err(error) = self.output.open(BEGAN.elapsed()) {
            let message = format!("there will be no sound until there is a device for it: {error}");
            self.complaints.push(Problem::warning(message));
        }
    }

    /// Has `catalogue`'s sounds built on a thread, one bank at a time.
    fn load_bank(&mut self, catalogue: &Arc<Catalogue>) {
        if let Some(built) = self.building.as_mut().and_then(Task::poll) {
            self.building = None;
            match built {
                Ok((bank, problems)) => {
                    self.bank = Some(bank);
                    self.complaints.extend(problems.iter().cloned());
                }
                Err(bug) => self.complaints.push(bug),
            }
        }
        if self.building.is_none() && !Arc::ptr_eq(&self.catalogue, catalogue) {
            let (catalogue, cache) = (catalogue.clone(), self.cache.clone());
            self.catalogue = catalogue.clone();
            self.building = Some(Task::spawn("building the sounds", move || {
                let (forge, mut problems) = (Forge::new(cache), Problems::default());
                (Bank::of(&catalogue, &forge, &mut problems), problems)
            }));
        }
    }
}
