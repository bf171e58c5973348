//! A guest's copy of the world: as the host last told it, and as it will be once the guest's own
//! inputs have been played.

use std::collections::VecDeque;
use std::sync::Arc;

use content::{Catalogue, Problems};
use glam::Vec3;
use playthrough::{Heard, Pilot, Scene};
use sim::{Frame, Input, Object, Sim, Tick};

use super::trail::Trail;
use crate::letters::MOST_INPUTS;

/// The share of a correction that is still hidden after a tick.
const EASING: f32 = 0.88;
/// A correction of more metres than this is shown at once.
const LEAP: f32 = 2.5;

pub struct Mirror {
    pub(super) told: Sim,
    foreseen: Sim,
    seat: usize,
    /// Those that the host isn't known to have played, and the number of the first.
    pub(super) unplayed: VecDeque<Input>,
    pub(super) first: u64,
    trail: Trail,
    heard: Heard,
    /// From where the player's body is foreseen to where it is drawn.
    slip: Vec3,
}

impl Mirror {
    pub(super) fn new(told: Sim, seat: usize) -> Self {
        let mut mirror = Self {
            foreseen: told.clone(),
            told,
            seat,
            unplayed: VecDeque::new(),
            first: 0,
            trail: Trail::default(),
            heard: Heard::default(),
            slip: Vec3::ZERO,
        };
        mirror.take_note(Tick(0));
        mirror
    }

    fn take_note(&mut self, first: Tick) {
        self.heard.take(self.told.world(), first);
        if let Some(frame) = Frame::of(self.told.world(), self.seat) {
            self.trail.add(frame);
        }
    }

    /// Takes a newer world from the host, in which `played` of the guest's inputs have been.
    pub(super) fn correct(&mut self, told: Sim, seat: usize, played: u64) {
        let (was, since) = (self.place(), Tick(self.told.world().tick.0 + 1));
        (self.foreseen, self.told, self.seat) = (told.clone(), told, seat);
        self.take_note(since);
        while self.first < played && self.unplayed.pop_front().is_some() {
            self.first += 1;
        }
        self.unplayed
            .iter()
            .for_each(|input| self.foreseen.foresee(seat, input));
        self.slip = Some(self.slip + was - self.place())
            .filter(|slip| slip.length() < LEAP)
            .unwrap_or_default();
    }

    fn place(&self) -> Vec3 {
        self.foreseen
            .world()
            .body_of(self.seat)
            .map_or(Vec3::ZERO, |body| body.at)
    }

    pub fn seat(&self) -> usize {
        self.seat
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.told.world().catalogue
    }

    /// Whether it is so far ahead of the host that it takes no more inputs.
    fn is_stalled(&self) -> bool {
        self.unplayed.len() >= MOST_INPUTS
    }

    /// One tick of the guest's.
    pub fn play(&mut self, input: Input) {
        if !self.is_stalled() {
            self.unplayed.push_back(input);
            self.foreseen.foresee(self.seat, &input);
        }
        self.slip *= EASING;
        self.trail.advance();
    }

    /// The same, with a script or the bot at the keys.
    pub fn play_by(&mut self, pilot: &mut Pilot, problems: &mut Problems) {
        if !self.is_stalled() {
            let input = pilot.next(self.foreseen(), self.seat, problems);
            self.play(input);
        }
    }

    /// The world as the host last told it.
    pub fn told(&self) -> Scene<'_> {
        Scene {
            world: self.told.world(),
            heard: &self.heard,
            monitor: None,
            is_settled: true,
        }
    }

    /// The world in which the next input will be played, as far as that can be known.
    fn foreseen(&self) -> Scene<'_> {
        Scene {
            world: self.foreseen.world(),
            is_settled: self.unplayed.iter().all(Input::is_idle),
            ..self.told()
        }
    }

    /// The player, and what they carry and are shown, as foreseen; all else as it was a moment ago.
    pub fn frame(&self) -> Frame {
        let world = self.foreseen.world();
        let (own, mut frame) = (
            Frame::of(world, self.seat).unwrap_or_default(),
            self.trail.frame().unwrap_or_default(),
        );
        let is_own = |object: &&Object| {
            own.subject
                .is_some_and(|body| object.id == body || object.carrier() == Some(body))
        };
        for object in world.objects.iter().filter(is_own) {
            if let (Ok(place), Some(pose)) = (
                frame.poses.binary_search_by_key(&object.id, |pose| pose.id),
                own.pose(object.id),
            ) {
                frame.poses[place].clone_from(pose);
                frame.poses[place].at += self.slip;
            }
        }
        let Frame {
            tick,
            poses,
            cues,
            noises,
            toast,
            ..
        } = frame;
        Frame {
            tick,
            poses,
            cues,
            noises,
            toast,
            ..own
        }
    }
}
