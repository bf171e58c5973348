//! A guest on a relay's channel, in real time.

use std::sync::Arc;
use std::time::{Duration, Instant};

use content::{Problem, Task};
use library::Library;
use sandbox::Sandbox;

use super::{Guest, Loaded};
use crate::error::NetError;
use crate::protocol::code::Code;
use crate::protocol::encryption::Identity;
use crate::protocol::timing::{BEAT, PARTING};
use crate::realtime::channels::Channels;
use crate::realtime::{Endpoint, LinkState};

/// Gives the guest's own mods, and a sandbox to load a room with. It is called on a thread of its own.
pub type OwnMods = Arc<dyn Fn() -> Result<(Library, Arc<Sandbox>), Problem> + Send + Sync>;

/// Dropping it tells the host, which takes a moment.
pub struct Joining {
    pub guest: Guest,
    channels: Channels,
    /// When the channel was first joined.
    began: Option<Instant>,
    own_mods: OwnMods,
    loading: Option<Task<Result<Loaded, NetError>>>,
    /// Whether it takes the host's mods without asking.
    pub always_agrees: bool,
}

impl Joining {
    pub fn begin(endpoint: &Endpoint, code: Code, identity: Identity, own_mods: OwnMods) -> Self {
        Self {
            channels: Channels::open(endpoint, &code),
            guest: Guest::new(code, identity, endpoint.is_metered()),
            began: None,
            own_mods,
            loading: None,
            always_agrees: false,
        }
    }

    fn now(&self) -> Duration {
        self.began.map(|began| began.elapsed()).unwrap_or_default()
    }

    /// Whether the host has been silent for a while, though not yet for good.
    pub fn is_cut_off(&self) -> bool {
        self.guest.is_cut_off(self.now())
    }

    /// Takes in what has come, and loads any new room. An error is the end. Call it before playing.
    pub fn receive(&mut self) -> Result<(), NetError> {
        self.handle_packet();
        match self.channels.link_state() {
            LinkState::Failed(error) => return Err(error),
            LinkState::Connecting => return Ok(()),
            LinkState::Joined | LinkState::Reconnecting(_) => {
                self.began.get_or_insert_with(Instant::now)
            }
        };
        if let Some(loaded) = self.loading.as_mut().and_then(Task::poll) {
            self.loading = None;
            self.guest
                .enter(loaded.map_err(|bug| NetError::Room(bug.message))??);
        }
        if self.always_agrees {
            self.guest.answer(true);
        }
        if self.loading.is_none()
            && let Some(invitation) = self.guest.invitation()
        {
            let own_mods = self.own_mods.clone();
            self.loading = Some(Task::spawn("loading it", move || {
                let (library, sandbox) =
                    own_mods().map_err(|problem| NetError::Room(problem.sentence()))?;
                invitation.load(library, &sandbox)
            }));
        }
        match (self.guest.error(self.now()), self.channels.complaint()) {
            // It is the relay that has fallen silent, and not the host.
            (Some(NetError::Silent | NetError::WrongCode(_)), Some(cause)) => Err(cause.clone()),
            (error, _) => error.map_or(Ok(()), Err),
        }
    }

    /// Whether the relay has lately given a reason for closing the channel.
    pub fn has_a_complaint(&self) -> bool {
        self.channels.complaint().is_some()
    }

    /// The next thing that the guest should be told, if there is one.
    pub fn news(&mut self) -> Option<String> {
        self.channels.news()
    }

    fn handle_packet(&mut self) {
        for payload in self.channels.receive() {
            self.guest.handle_packet(self.now(), &payload);
        }
        if let Some(number) = self.guest.uplink() {
            self.channels.open_uplink(number);
        }
    }

    /// Sends what is due, and gives whether anything was. Call it after playing.
    pub fn transmit(&mut self) -> bool {
        let payload = self.began.and_then(|_| self.guest.transmit(self.now()));
        payload
            .map(|payload| self.channels.send(self.guest.uplink(), payload))
            .is_some()
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        let is_known = self.guest.is_welcomed() || self.guest.held_as().is_some();
        let (deadline, mut has_said) = (Instant::now() + PARTING, !is_known);
        self.guest.leave();
        while !(has_said && self.guest.is_excused(self.now())) && Instant::now() < deadline {
            has_said |= self.transmit();
            std::thread::sleep(BEAT / 4);
            self.handle_packet();
        }
    }
}
