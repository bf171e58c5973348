//! A host and its guests on one channel, a tick at a time.

use std::collections::VecDeque;
use std::time::Duration;

use bot::Pilot;
use net::{Code, Guest, Host, Identity, NetError, Replica, RosterEvent};
use playthrough::{Playthrough, Report};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::Value;
use sim::World;

use crate::*;

/// The ticks that a broadcast takes, and the share of them that each listener misses.
#[derive(Clone, Copy)]
pub struct Weather(pub u32, pub f64);

pub const CALM: Weather = Weather(1, 0.0);
pub const FOUL: Weather = Weather(9, 0.1);

pub struct Chair<'a> {
    pub guest: Guest,
    pub pilot: Pilot<'a>,
    sat: u32,
    /// They neither hear nor are heard.
    pub is_cut_off: bool,
}

pub struct Table<'a> {
    pub host: Host,
    pub playthrough: Playthrough,
    pub pilot: Option<Pilot<'a>>,
    pub chairs: Vec<Chair<'a>>,
    /// The mods that the guests have.
    pub library: &'static Library,
    is_metered: bool,
    pub is_standing_still: bool,
    /// Each broadcast so far, and the chair that it came from if it wasn't the host's.
    pub said: Vec<(Option<usize>, Value)>,
    weather: Weather,
    chance: Pcg32,
    /// When each arrives, and its place in `said`.
    under_way: VecDeque<(u32, usize)>,
    ticks: u32,
}

fn time(ticks: u32) -> Duration {
    Duration::from_secs(1) * ticks / 60
}

impl<'a> Table<'a> {
    /// With a host who plays `run`, or with none who only serves.
    pub fn new(setup: &Setup, run: Option<&'a Run>, weather: Weather) -> Self {
        Self {
            host: Host::new(run.is_some(), false),
            playthrough: Playthrough::begin(setup, 0, 1),
            pilot: run.map(Pilot::new),
            chairs: Vec::new(),
            library: &LIBRARY,
            is_metered: false,
            is_standing_still: false,
            said: Vec::new(),
            weather,
            chance: Pcg32::seed_from_u64(1),
            under_way: VecDeque::new(),
            ticks: 0,
        }
    }

    /// The same, on a relay that counts its messages. Every guest is to have an uplink.
    pub fn metered(setup: &Setup, run: Option<&'a Run>, weather: Weather) -> Self {
        let mut host = Host::new(run.is_some(), true);
        host.set_uplinks(1..=net::MOST_PLAYERS);
        Self {
            host,
            is_metered: true,
            ..Self::new(setup, run, weather)
        }
    }

    pub fn now(&self) -> Duration {
        time(self.ticks)
    }

    pub fn world(&self) -> &World {
        self.playthrough.world()
    }

    /// Gives their chair's number.
    pub fn knock(&mut self, code: Code, identity: Identity, run: &'a Run) -> usize {
        let guest = Guest::new(code, identity, self.is_metered);
        self.chairs.push(Chair {
            guest,
            pilot: Pilot::new(run),
            sat: self.ticks,
            is_cut_off: false,
        });
        self.chairs.len() - 1
    }

    /// Until they have a seat or a refusal.
    pub fn seat_as(&mut self, identity: Identity, run: &'a Run) -> usize {
        let chair = self.knock(self.host.code().clone(), identity, run);
        self.until(20, |table| {
            table.chairs[chair].guest.replica().is_some() || table.error(chair).is_some()
        });
        chair
    }

    pub fn seat(&mut self, run: &'a Run) -> usize {
        self.seat_as(Identity::random(), run)
    }

    pub fn replica(&self, chair: usize) -> &Replica {
        self.chairs[chair].guest.replica().unwrap()
    }

    pub fn error(&self, chair: usize) -> Option<NetError> {
        self.chairs[chair]
            .guest
            .error(time(self.ticks - self.chairs[chair].sat))
    }

    pub fn news(&mut self) -> Vec<RosterEvent> {
        std::iter::from_fn(|| self.host.news()).collect()
    }

    /// Everyone hears it at once.
    pub fn shout(&mut self, payload: &Value) {
        self.host.handle_packet(self.now(), payload);
        for chair in &mut self.chairs {
            chair
                .guest
                .handle_packet(time(self.ticks - chair.sat), payload);
        }
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
        self.deliver();
        let (now, problems) = (self.now(), &mut Problems::default());
        if !self.is_standing_still {
            let own = self
                .pilot
                .as_mut()
                .map(|pilot| pilot.next(self.playthrough.scene(), 0, problems));
            self.host.step(&mut self.playthrough, own);
        }
        let mut said = Vec::from_iter(
            self.host
                .transmit(now, &self.playthrough)
                .map(|payload| (None, payload)),
        );
        for (
            number,
            Chair {
                guest,
                pilot,
                sat,
                is_cut_off,
            },
        ) in self.chairs.iter_mut().enumerate()
        {
            if let Some(invitation) = guest.invitation() {
                guest.enter(invitation.load(self.library.clone(), &SANDBOX).unwrap());
            }
            guest
                .replica_mut()
                .into_iter()
                .for_each(|replica| replica.play_by(|run, seat| pilot.next(run, seat, problems)));
            said.extend(
                guest
                    .transmit(time(self.ticks - *sat))
                    .filter(|_| !*is_cut_off)
                    .map(|payload| (Some(number), payload)),
            );
        }
        assert_eq!(problems.iter().next().map(ToString::to_string), None);
        for broadcast in said {
            self.under_way
                .push_back((self.ticks + self.weather.0, self.said.len()));
            self.said.push(broadcast);
        }
    }

    fn deliver(&mut self) {
        while let Some((_, place)) = self.under_way.pop_front_if(|(due, _)| *due <= self.ticks) {
            let (from, payload) = &self.said[place];
            let mut arrives =
                || f64::from(self.chance.next_u32()) >= self.weather.1 * f64::from(u32::MAX);
            if from.is_some() && arrives() {
                self.host.handle_packet(time(self.ticks), payload);
            }
            for (number, chair) in self.chairs.iter_mut().enumerate() {
                if *from != Some(number) && !chair.is_cut_off && arrives() {
                    chair
                        .guest
                        .handle_packet(time(self.ticks - chair.sat), payload);
                }
            }
        }
    }

    pub fn wait(&mut self, seconds: u32) {
        (0..seconds * 60).for_each(|_| self.tick());
    }

    #[track_caller]
    pub fn until(&mut self, seconds: u32, holds: impl Fn(&Self) -> bool) {
        let last = self.ticks + seconds * 60;
        while !holds(self) {
            assert!(
                self.ticks < last,
                "it wasn't so after {seconds} s; the flags are {:?}",
                self.world().mechanisms.story.flags
            );
            self.tick();
        }
    }

    /// The host ends the game, and the guests in `chairs` must then have its world exactly.
    #[track_caller]
    pub fn ends_in_agreement(&mut self, chairs: &[usize]) {
        self.is_standing_still = true;
        self.host.close();
        self.until(3, |table| {
            chairs
                .iter()
                .all(|chair| table.error(*chair) == Some(NetError::Closed))
        });
        let report = |scene| Report {
            toasts: Vec::new(),
            ..Report::of_scene(scene)
        };
        for &chair in chairs {
            let [theirs, hosts] = [self.replica(chair).confirmed(), self.playthrough.scene()]
                .map(|scene| serde_json::to_value(report(scene)).unwrap());
            assert_eq!(theirs, hosts);
        }
    }
}
