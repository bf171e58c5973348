//! A guest's copy of the world: as the host last told it, and as it will be once the guest's own
//! inputs have been played.

use std::collections::VecDeque;
use std::sync::Arc;

use content::Catalogue;
use glam::Vec3;
use playthrough::{RunView, Transcript};
use sim::{Frame, Input, Object, Sim, Tick};

use super::interpolation::InterpolationBuffer;
use crate::protocol::packets::MOST_INPUTS;

/// The share of a correction that is still hidden after a tick.
const EASING: f32 = 0.88;
/// A correction of more metres than this is shown at once.
const LEAP: f32 = 2.5;

pub struct Replica {
    pub(super) told: Sim,
    predicted: Sim,
    seat: usize,
    /// Those that the host isn't known to have played, and the number of the first.
    pub(super) unplayed: VecDeque<Input>,
    pub(super) first: u64,
    trail: InterpolationBuffer,
    heard: Transcript,
    /// From where the player's body is predicted to where it is drawn.
    slip: Vec3,
}

impl Replica {
    pub(super) fn new(told: Sim, seat: usize) -> Self {
        let mut replica = Self {
            predicted: told.clone(),
            told,
            seat,
            unplayed: VecDeque::new(),
            first: 0,
            trail: InterpolationBuffer::default(),
            heard: Transcript::default(),
            slip: Vec3::ZERO,
        };
        replica.take_note(Tick(0));
        replica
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
        (self.predicted, self.told, self.seat) = (told.clone(), told, seat);
        self.take_note(since);
        while self.first < played && self.unplayed.pop_front().is_some() {
            self.first += 1;
        }
        for input in self.unplayed.iter() {
            self.predicted.predict(seat, input);
        }
        self.slip = Some(self.slip + was - self.place())
            .filter(|slip| slip.length() < LEAP)
            .unwrap_or_default();
    }

    fn place(&self) -> Vec3 {
        self.predicted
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
            self.predicted.predict(self.seat, &input);
        }
        self.slip *= EASING;
        self.trail.advance();
    }

    /// The same, with an input that is chosen from the world in which it will be played, and the seat.
    pub fn play_by(&mut self, choose: impl FnOnce(RunView, usize) -> Input) {
        if !self.is_stalled() {
            let input = choose(self.predicted(), self.seat);
            self.play(input);
        }
    }

    /// The world as the host last told it.
    pub fn confirmed(&self) -> RunView<'_> {
        RunView {
            world: self.told.world(),
            heard: &self.heard,
            monitor: None,
            is_settled: true,
        }
    }

    /// The world in which the next input will be played, as far as that can be known.
    fn predicted(&self) -> RunView<'_> {
        RunView {
            world: self.predicted.world(),
            is_settled: self.unplayed.iter().all(Input::is_idle),
            ..self.confirmed()
        }
    }

    /// The player, and what they carry and are shown, as predicted; all else as it was a moment ago.
    pub fn frame(&self) -> Frame {
        let world = self.predicted.world();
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
            bursts,
            toast,
            ..
        } = frame;
        Frame {
            tick,
            poses,
            cues,
            noises,
            bursts,
            toast,
            ..own
        }
    }
}
