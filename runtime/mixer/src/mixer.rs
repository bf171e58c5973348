//! The tracks that sounds play on:
//!
//! ```text
//! effects ─▶ reverb ─┐
//! beds ──────────────┴─▶ muffle ─┐
//! music ─────────────────────────┴─▶ compressor ─▶ out
//! ```

use std::collections::BTreeMap;
use std::time::Duration;

use forge::Samples;
use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::{ReverbBuilder, ReverbHandle};
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Mix, Panning, Tween};
use serde::{Deserialize, Serialize};
use sim::ObjectId;

use crate::bank::{Bank, playable};
use crate::listener::{AudibleSound, Heard};
use crate::space::Space;
use crate::stream::{StreamData, StreamHandle};

/// Seconds that a loop takes to follow its object, and to come and go with it.
const FOLLOWING: f32 = 0.08;
const COMING: f32 = 0.3;
/// Hertz that pass with no muffle, and with all of it.
const OPEN: f64 = 20_000.0;
const MUFFLED: f64 = 350.0;
/// Seconds for one pass through the reverb's delays.
const ECHO: f64 = 0.031;

/// Each is from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    pub all: f32,
    pub effects: f32,
    pub ambience: f32,
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            all: 1.0,
            effects: 1.0,
            ambience: 1.0,
            music: 1.0,
        }
    }
}

struct Looping {
    sound: String,
    key: Option<[u8; 32]>,
    handle: Handle,
}

enum Handle {
    Whole(Box<StaticSoundHandle>),
    Stream(StreamHandle),
}

pub struct Mixer<B: Backend> {
    pub(crate) manager: AudioManager<B>,
    clock: ClockHandle,
    effects: TrackHandle,
    beds: TrackHandle,
    tunes: TrackHandle,
    _world: TrackHandle,
    reverb: ReverbHandle,
    muffle: FilterHandle,
    loops: BTreeMap<(ObjectId, usize), Looping>,
    bed: Option<Looping>,
    music: Option<Looping>,
    space: Option<Space>,
    volumes: Option<Volumes>,
    /// How many times each sound has been started, so that its variants take turns.
    turns: BTreeMap<String, usize>,
    audition: Option<StaticSoundHandle>,
}

fn over(seconds: f32, easing: Easing) -> Tween {
    Tween {
        duration: Duration::from_secs_f32(seconds),
        easing,
        ..Tween::default()
    }
}

fn decibels(strength: f32) -> Decibels {
    Decibels((20.0 * strength.log10()).max(Decibels::SILENCE.0))
}

impl Looping {
    /// Fades are straight in decibels, so these curves keep a cross-fade from dipping in its middle.
    const RISING: Easing = Easing::OutPowi(4);
    const FALLING: Easing = Easing::InPowi(4);

    /// What should be playing on `track` now, given what was. `share` of the way through is where
    /// a new one begins, so that several of one sound don't ring together.
    fn follow(
        was: Option<Self>,
        wanted: &AudibleSound,
        (share, fade): (f64, f32),
        bank: &Bank,
        track: &mut TrackHandle,
    ) -> Option<Self> {
        let built = bank.get(&wanted.sound).filter(|built| built.key.is_some());
        match was {
            Some(mut same)
                if built
                    .is_some_and(|built| (&same.sound, same.key) == (&wanted.sound, built.key)) =>
            {
                let (volume, tween) = (decibels(wanted.strength), over(FOLLOWING, Easing::Linear));
                match &mut same.handle {
                    Handle::Whole(handle) => {
                        handle.set_volume(volume, tween);
                        handle.set_panning(Panning(wanted.pan), tween);
                    }
                    Handle::Stream(handle) => handle.follow(volume, Panning(wanted.pan), tween),
                }
                return Some(same);
            }
            other => {
                if let Some(old) = other {
                    old.stop(fade);
                }
            }
        }
        let built = built?;
        let (volume, panning) = (decibels(wanted.strength), Panning(wanted.pan));
        let fade_in = Some(over(fade, Self::RISING));
        let handle = if let Some(file) = built.stream.clone() {
            let stream = StreamData {
                file,
                is_loop: true,
                volume,
                panning,
                fade_in,
            };
            Handle::Stream(track.play(stream).ok()?)
        } else {
            let take = &built.takes[(share * 1000.0) as usize % built.takes.len()];
            let sound = take
                .loop_region(..)
                .start_position(share * take.duration().as_secs_f64());
            let sound = sound.volume(volume).panning(panning).fade_in_tween(fade_in);
            Handle::Whole(track.play(sound).ok()?.into())
        };
        Some(Self {
            sound: wanted.sound.clone(),
            key: built.key,
            handle,
        })
    }

    fn stop(self, fade: f32) {
        let tween = over(fade, Self::FALLING);
        match self.handle {
            Handle::Whole(mut handle) => handle.stop(tween),
            Handle::Stream(handle) => handle.stop(tween),
        }
    }
}

impl<B: Backend<Settings: Default>> Mixer<B> {
    pub fn open() -> Result<Self, B::Error> {
        let compressor = CompressorBuilder::new()
            .threshold(-6.0)
            .ratio(10.0)
            .attack_duration(Duration::from_millis(1));
        let main_track_builder = MainTrackBuilder::new().with_effect(compressor);
        let mut manager = AudioManager::<B>::new(AudioManagerSettings {
            main_track_builder,
            ..Default::default()
        })?;
        let (mut world, mut effects) = (TrackBuilder::new(), TrackBuilder::new());
        let muffle = world.add_effect(FilterBuilder::new().cutoff(OPEN).mix(Mix::DRY));
        let reverb = effects.add_effect(ReverbBuilder::new().damping(0.4).mix(Mix::DRY));
        let room = "a new mixer has room for four tracks";
        let mut world = manager.add_sub_track(world).expect(room);
        let clock = manager.add_clock(ClockSpeed::TicksPerSecond(1000.0));
        let mut clock = clock.expect("a new mixer has room for a clock");
        clock.start();
        Ok(Self {
            clock,
            effects: world.add_sub_track(effects).expect(room),
            beds: world.add_sub_track(TrackBuilder::new()).expect(room),
            tunes: manager.add_sub_track(TrackBuilder::new()).expect(room),
            _world: world,
            manager,
            reverb,
            muffle,
            loops: BTreeMap::new(),
            bed: None,
            music: None,
            space: None,
            volumes: None,
            turns: BTreeMap::new(),
            audition: None,
        })
    }

    /// The milliseconds of sound that have been taken from it.
    pub(crate) fn clock(&self) -> u64 {
        self.clock.time().ticks
    }

    /// A sound that `bank` lacks is silent.
    pub fn play(&mut self, heard: &Heard, bank: &Bank, volumes: Volumes) {
        self.set_volumes(volumes);
        let fade = heard
            .space
            .fade_from(self.space.as_ref().unwrap_or(&Space::default()));
        self.enter(&heard.space, fade);
        let scape = &heard.space.scape;
        for (playing, sound, track) in [
            (&mut self.bed, &scape.bed, &mut self.beds),
            (&mut self.music, &scape.music, &mut self.tunes),
        ] {
            let wanted = AudibleSound {
                sound: sound.clone(),
                strength: 1.0,
                pan: 0.0,
            };
            *playing = Looping::follow(playing.take(), &wanted, (0.0, fade), bank, track);
        }
        let mut ended = std::mem::take(&mut self.loops);
        for (voice, wanted) in &heard.loops {
            let share = (f64::from(voice.0.0) * 0.618).fract();
            let playing = Looping::follow(
                ended.remove(voice),
                wanted,
                (share, COMING),
                bank,
                &mut self.effects,
            );
            self.loops.extend(playing.map(|playing| (*voice, playing)));
        }
        for looping in ended.into_values() {
            looping.stop(COMING);
        }
        for (shot, built) in heard
            .shots
            .iter()
            .filter_map(|shot| Some((shot, bank.get(&shot.sound)?)))
        {
            let turn = self.turns.entry(shot.sound.clone()).or_default();
            let take = &built.takes[*turn % built.takes.len()];
            *turn += 1;
            let (volume, panning) = (decibels(shot.strength), Panning(shot.pan));
            // With as many playing as it can mix, one more is not missed.
            if let Some(file) = built.stream.clone() {
                _ = self.effects.play(StreamData {
                    file,
                    is_loop: false,
                    volume,
                    panning,
                    fade_in: None,
                });
            } else {
                _ = self.effects.play(take.volume(volume).panning(panning));
            }
        }
    }

    /// Plays `samples` just as they are, in place of the last that were; with `None`, stops those.
    pub fn audition(&mut self, samples: Option<&Samples>, is_loop: bool) {
        if let Some(mut old) = self.audition.take() {
            old.stop(Tween::default());
        }
        let sound = samples.map(playable).map(|sound| {
            if is_loop {
                sound.loop_region(..)
            } else {
                sound
            }
        });
        self.audition = sound.and_then(|sound| self.manager.play(sound).ok());
    }

    fn set_volumes(&mut self, volumes: Volumes) {
        if self.volumes.replace(volumes) == Some(volumes) {
            return;
        }
        // Squared, so that a slider's middle sounds about half as loud.
        let level = |volume: f32| decibels(volume * volume);
        self.manager
            .main_track()
            .set_volume(level(volumes.all), Tween::default());
        for (track, volume) in [
            (&mut self.effects, volumes.effects),
            (&mut self.beds, volumes.ambience),
            (&mut self.tunes, volumes.music),
        ] {
            track.set_volume(level(volume), Tween::default());
        }
    }

    fn enter(&mut self, space: &Space, fade: f32) {
        let before = self.space.replace(space.clone());
        if before.as_ref() == Some(space) {
            return;
        }
        let tween = over(before.map_or(0.0, |_| fade), Easing::Linear);
        let (seconds, muffle) = (
            f64::from(space.scape.reverb.0.min(20.0)),
            space.scape.muffle.0,
        );
        self.reverb
            .set_feedback(0.001f64.powf(ECHO / seconds.max(ECHO)), tween);
        self.reverb
            .set_mix(Mix(0.2 * seconds.min(1.5) as f32 / 1.5), tween);
        self.muffle
            .set_cutoff(OPEN * (MUFFLED / OPEN).powf(muffle.into()), tween);
        self.muffle
            .set_mix(if muffle > 0.0 { Mix::WET } else { Mix::DRY }, tween);
    }
}
